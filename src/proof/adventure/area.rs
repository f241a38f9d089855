//! An *area* is all the spots that the party can walk between and back from, with every chore in
//! them done. Searches go from area to area, by the steps that are real choices.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashSet;

use super::Result;
use super::game::{Change, Game, Manner, Spot, State, Step};
use super::variables::Value;

pub struct Area {
    /// At the first of its spots.
    pub state: State,
    /// In order.
    pub spots: Vec<Spot>,
    /// Every step that does something, in an order that doesn't depend on how the party came here.
    pub links: Vec<Link>,
}

pub struct Link {
    pub from: Spot,
    pub step: Step,
    pub change: Change,
    /// Whether it only walks to another spot of the area.
    pub is_inner: bool,
}

/// Tells areas apart.
pub type Key = (Rc<Vec<Value>>, Spot);

impl Area {
    pub fn around(start: &State, game: &Game, manner: Manner) -> Result<Self> {
        game.meter.spend(2 + start.values.len() as u32 / 64)?;
        let mut state = start.clone();
        let mut spots = vec![start.spot];
        loop {
            let mut known = HashSet::default();
            for spot in std::mem::take(&mut spots) {
                let spot = game.normal(spot, &state, manner)?;
                spots.extend(known.insert(spot).then_some(spot));
            }
            let (mut links, before) = (Vec::new(), state.values.clone());
            let mut index = 0;
            while let Some(&from) = spots.get(index) {
                state.spot = game.normal(from, &state, manner)?;
                let (from, values) = (state.spot, state.values.clone());
                known.insert(from);
                index += 1;
                let first_link = links.len();
                for step in game.steps(&state, manner)? {
                    state.spot = from;
                    let Some(change) = game.attempt(&state, &step, manner)? else { continue };
                    // A spot in a maze may have been named when the maze was less open.
                    let is_known = |spot: Spot, state: &State| {
                        let mut beside = spots.iter().filter(|it| it.place == spot.place);
                        known.contains(&spot)
                            || game.maze_of(spot.place).is_some()
                                && beside.any(|&it| game.normal(it, state, manner) == Ok(spot))
                    };
                    let after = change
                        .to
                        .filter(|_| is_chore(&change, manner))
                        .map(|_| state.after(&change));
                    let may_return = |to: Spot| {
                        game.places.shortcuts.areas
                            && game.places.could_return(to.place, from.place)
                    };
                    let way_back = match after {
                        Some(after) if is_known(after.spot, &after) || may_return(after.spot) => {
                            way_back(after, is_known, game, manner)?
                        }
                        _ => None,
                    };
                    let is_inner = way_back.is_some();
                    if let Some((after, path)) = way_back {
                        state = after;
                        spots.extend(path.into_iter().filter(|&spot| known.insert(spot)));
                    }
                    links.push(Link { from, step, change, is_inner });
                    // What is at hand in a dungeon depends on what has been done.
                    if game.maze_of(from.place).is_some() && !Rc::ptr_eq(&values, &state.values) {
                        index -= 1;
                        break;
                    }
                }
                let has_won = links[first_link..].iter().any(|link| link.change.wins);
                if manner.is_hasty && (has_won || game.has_seen_all()) {
                    state.spot = game.normal(from, &state, manner)?;
                    return Ok(Self { state, spots: Vec::new(), links });
                }
            }
            if Rc::ptr_eq(&before, &state.values) {
                spots.sort_unstable();
                links.sort_by_key(|link| link.from);
                state.spot = spots[0];
                return Ok(Self { state, spots, links });
            }
        }
    }

    pub fn key(&self) -> Key {
        (self.state.values.clone(), self.state.spot)
    }

    /// The steps that lead out of it, or win.
    pub fn choices(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| !link.is_inner || link.change.wins)
    }
}

/// Whether a change may be made without being chosen.
pub fn is_chore(change: &Change, manner: Manner) -> bool {
    change.is_harmless && change.writes.iter().all(|&(id, _)| !manner.watches(id))
}

/// Looks for a way to a spot that `is_goal`, doing only chores. Gives the state there, and the
/// spots on the way.
pub fn way_back(
    start: State,
    is_goal: impl Fn(Spot, &State) -> bool,
    game: &Game,
    manner: Manner,
) -> Result<Option<(State, Vec<Spot>)>> {
    if is_goal(start.spot, &start) {
        return Ok(Some((start.clone(), vec![start.spot])));
    }
    let mut met = HashSet::from_iter([start.spot]);
    // Each spot that has been reached, with the one before it.
    let mut trail: Vec<(Spot, Option<usize>)> = vec![(start.spot, None)];
    let mut pending = VecDeque::from([(start, 0)]);
    while let Some((state, index)) = pending.pop_front() {
        let (mut onward, mut here) = (Vec::new(), None);
        for step in game.steps(&state, manner)?.iter().rev() {
            let change = game.attempt(&state, step, manner)?;
            let Some(change) = change.filter(|it| it.to.is_some() && is_chore(it, manner)) else {
                continue;
            };
            let after = state.after(&change);
            if is_goal(after.spot, &after) {
                let path = std::iter::successors(Some(index), |&index| trail[index].1);
                let path = path.map(|index| trail[index].0).chain([after.spot]).collect();
                return Ok(Some((after, path)));
            }
            if after.spot.place == state.spot.place
                && !change.writes.is_empty()
                && !change.outcome.has_arrived()
            {
                here = Some(after.clone());
            }
            onward.push(after);
        }
        // A chore here may open a way, so it comes before going on.
        if let Some(after) =
            here.filter(|after| game.normal(state.spot, after, manner) == Ok(after.spot))
        {
            met.insert(after.spot);
            pending.push_front((after, index));
            continue;
        }
        for after in onward {
            if met.insert(after.spot)
                && game.places.could_return(after.spot.place, state.spot.place)
            {
                trail.push((after.spot, Some(index)));
                pending.push_back((after, trail.len() - 1));
            }
        }
    }
    Ok(None)
}
