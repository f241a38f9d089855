//! A quick look round, as a curious player would take it: always the nearest thing that has never
//! been done. It proves nothing about what it misses, but all that it sees can really happen.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::Result;
use super::game::{Action, Change, Game, Manner, State, Step};
use super::slice::VariableId;
use super::variables::Value;

const MANNER: Manner = Manner::THOROUGH;

struct Tour<'a> {
    game: &'a Game<'a>,
    /// Every value that a variable has been given.
    done: HashSet<(VariableId, Value)>,
    /// What it has passed by, and comes back to when it has nothing better to do: the state after
    /// each, and what that wrote.
    passed: Vec<(State, Vec<(VariableId, Value)>)>,
}

/// Leaves what it saw in `game.seen`.
pub fn tour(game: &Game) -> Result<()> {
    let mut tour = Tour { game, done: HashSet::default(), passed: Vec::new() };
    let mut next = Some(game.start()?);
    while let Some(state) = next {
        next = tour.do_the_nearest(state)?.or_else(|| tour.go_back());
    }
    Ok(())
}

impl Tour<'_> {
    /// Walks to the nearest spot where something new can be done, and gives the state after that.
    fn do_the_nearest(&mut self, start: State) -> Result<Option<State>> {
        let game = self.game;
        let mut met = HashSet::from_iter([start.spot]);
        let mut pending = VecDeque::from([start]);
        while let Some(state) = pending.pop_front() {
            game.look_at(&state);
            let mut news = Vec::new();
            for step in game.steps(&state, MANNER)? {
                let Some(change) = game.attempt(&state, &step, MANNER)? else { continue };
                let Some(to) = change.to.filter(|_| !change.only_lets_go()) else { continue };
                let can_return = game.places.could_return(to.place, state.spot.place);
                match (self.is_new(&change), can_return) {
                    (true, true) => news.push((step, change)),
                    (true, false) => self.passed.push((state.after(&change), change.writes)),
                    (false, true) if met.insert(to) => pending.push_front(state.after(&change)),
                    (false, false) if met.insert(to) => pending.push_back(state.after(&change)),
                    (false, _) => {}
                }
            }
            if !news.is_empty() {
                return self.choose(&state, news).map(Some);
            }
        }
        Ok(None)
    }

    /// Does all of the `news` that are chores, since those hide nothing, or else only the first.
    fn choose(&mut self, state: &State, mut news: Vec<(Step, Change)>) -> Result<State> {
        let game = self.game;
        let is_a_chore = |it: &Change| it.is_harmless && it.to == Some(state.spot);
        news.sort_by_key(|(_, it)| (it.to != Some(state.spot), !it.is_harmless));
        let (first, mut now) = (&news[0].1, state.after(&news[0].1));
        self.done.extend(&first.writes);
        let goes_on = is_a_chore(first) && !game.places.is_followed(state.spot.place);
        for (step, _) in news[1..].iter().take_while(|(_, it)| goes_on && is_a_chore(it)) {
            if let Action::Story(made) = &step.action
                && game.is_at_hand(made, step.place, &now)?
                && let Some(change) = game.attempt(&now, step, MANNER)?.filter(is_a_chore)
            {
                self.done.extend(&change.writes);
                now.take(&change);
            }
        }
        for (_, change) in news.into_iter().rev() {
            if self.is_new(&change) {
                self.passed.push((state.after(&change), change.writes));
            }
        }
        Ok(now)
    }

    /// The state after the last thing that it passed by, of those that it has still never done.
    fn go_back(&mut self) -> Option<State> {
        while let Some((state, writes)) = self.passed.pop() {
            if writes.iter().any(|write| !self.done.contains(write)) {
                self.done.extend(writes);
                return Some(state);
            }
        }
        None
    }

    fn is_new(&self, change: &Change) -> bool {
        change.writes.iter().any(|write| !self.done.contains(write))
    }
}
