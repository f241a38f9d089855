//! Lays locations out on a grid so that exits point the way they say. Each gets a slot of its own,
//! and every search is bounded, so the time grows with the number of exits and no faster.
//!
//! Locations joined by compass exits that lead back form rigid districts. The districts are set
//! down one by one where their other exits want them, and then nudged until none can do better.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::{Adventure, Destination, Direction, LocationId};

/// A column and a row; rows grow southwards.
type Slot = (i32, i32);

/// How far from its ideal place a district looks for room before it goes to the outskirts.
const REACH: i32 = 9;
const NUDGES: usize = 6;

/// A distinct slot for each location that is `shown`, with the first of them at (0, 0).
pub(crate) fn by_compass(
    adventure: &Adventure,
    shown: impl Fn(LocationId) -> bool,
) -> BTreeMap<LocationId, Slot> {
    let mut ids: Vec<_> =
        adventure.locations.iter().map(|location| location.id).filter(|&id| shown(id)).collect();
    let start = adventure.first_location();
    ids.sort_by_key(|&id| (Some(id) != start, id));
    ids.dedup();

    let links = links(adventure, &ids);
    let (districts, district_of) = districts(&links);
    let mut board = Board {
        slots: vec![None; ids.len()],
        taken: HashMap::new(),
        links,
        district_of,
        right: -2,
    };
    let order = board.settle(&districts);
    for _ in 0..NUDGES {
        if order.iter().filter(|&&index| board.nudge(&districts[index])).count() == 0 {
            break;
        }
    }
    let slots: Vec<Slot> = board.slots.into_iter().flatten().collect();
    let origin = slots.first().copied().unwrap_or_default();
    ids.into_iter().zip(slots.into_iter().map(|slot| minus(slot, origin))).collect()
}

/// An exit, as seen from either of its ends.
#[derive(Clone, Copy)]
struct Link {
    other: usize,
    way: Direction,
    /// Whether the opposite exit leads back.
    mutual: bool,
}

impl Link {
    fn is_rigid(self) -> bool {
        self.mutual && self.way.compass().is_some()
    }

    /// The step that it would like to take.
    fn step(self) -> Slot {
        self.way.compass().unwrap_or(match self.way {
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
            Direction::Enter => (1, 0),
            _ => (-1, 0),
        })
    }

    /// How bad it looks when its far end is `offset` away.
    fn strain(self, offset: Slot) -> i32 {
        let (step, length) = (self.step(), offset.0.abs() + offset.1.abs());
        let astray = (offset.0.signum() - step.0).abs() + (offset.1.signum() - step.1).abs();
        let insistence = if self.way.compass().is_some() { 5 } else { 2 };
        (astray * insistence + length * 3) * if self.mutual { 2 } else { 1 }
    }
}

fn links(adventure: &Adventure, ids: &[LocationId]) -> Vec<Vec<Link>> {
    let index: HashMap<_, _> = ids.iter().enumerate().map(|(index, &id)| (id, index)).collect();
    let mut leads = vec![[None; Direction::ALL.len()]; ids.len()];
    let column = |way: Direction| usize::from(way.code() - 1);
    for location in &adventure.locations {
        let Some(&from) = index.get(&location.id) else { continue };
        for exit in &location.exits {
            if let Destination::Location(to) = exit.destination {
                leads[from][column(exit.direction)] = index.get(&to).copied();
            }
        }
    }
    let mut links = vec![Vec::new(); ids.len()];
    for from in 0..ids.len() {
        for way in Direction::ALL {
            let Some(other) = leads[from][column(way)].filter(|&to| to != from) else { continue };
            let mutual = leads[other][column(way.opposite())] == Some(from);
            links[from].push(Link { other, way, mutual });
            if !mutual {
                links[other].push(Link { other: from, way: way.opposite(), mutual });
            }
        }
    }
    links
}

/// Locations, each with its offset from the first.
type District = Vec<(usize, Slot)>;

/// The districts, and the one that each location belongs to.
fn districts(links: &[Vec<Link>]) -> (Vec<District>, Vec<usize>) {
    let mut district_of = vec![None; links.len()];
    let mut districts = Vec::new();
    for founder in 0..links.len() {
        if district_of[founder].is_some() {
            continue;
        }
        district_of[founder] = Some(districts.len());
        let mut members = vec![(founder, (0, 0))];
        let mut taken = HashMap::from([((0, 0), founder)]);
        let mut next = 0;
        while let Some(&(member, offset)) = members.get(next) {
            next += 1;
            for link in links[member].iter().filter(|link| link.is_rigid()) {
                let slot = plus(offset, link.step());
                if district_of[link.other].is_none() && !taken.contains_key(&slot) {
                    district_of[link.other] = Some(districts.len());
                    taken.insert(slot, link.other);
                    members.push((link.other, slot));
                }
            }
        }
        districts.push(members);
    }
    (districts, district_of.into_iter().flatten().collect())
}

struct Board {
    links: Vec<Vec<Link>>,
    district_of: Vec<usize>,
    slots: Vec<Option<Slot>>,
    taken: HashMap<Slot, usize>,
    /// No slot is taken beyond this column.
    right: i32,
}

impl Board {
    /// Sets every district down, neighbours first, and returns the order that it took.
    fn settle(&mut self, districts: &[District]) -> Vec<usize> {
        let mut order = Vec::new();
        let mut done = vec![false; districts.len()];
        let mut loners = 0;
        for first in 0..districts.len() {
            let mut queue = VecDeque::from([first]);
            while let Some(index) = queue.pop_front() {
                if std::mem::replace(&mut done[index], true) {
                    continue;
                }
                let district = &districts[index];
                let ties = self.ties(district);
                let origin = match self.best_origin(district, &ties) {
                    Some((_, origin)) => origin,
                    None => self.outskirts(district, &mut loners),
                };
                self.put(district, origin);
                order.push(index);
                for link in district.iter().flat_map(|&(member, _)| &self.links[member]) {
                    match self.district_of[link.other] {
                        next if done[next] => {}
                        next if link.mutual => queue.push_front(next),
                        next => queue.push_back(next),
                    }
                }
            }
        }
        order
    }

    /// Where a district with no room or no neighbour goes. Lone locations stack in columns.
    fn outskirts(&self, district: &District, loners: &mut i32) -> Slot {
        const COLUMN: i32 = 12;
        let below_the_last = (self.right, *loners % COLUMN);
        if district.len() == 1 && below_the_last.1 > 0 && !self.taken.contains_key(&below_the_last)
        {
            *loners += 1;
            return below_the_last;
        }
        *loners = i32::from(district.len() == 1);
        let left = district.iter().map(|&(_, offset)| offset.0).min().unwrap_or_default();
        (self.right + 2 - left, 0)
    }

    /// Moves a district if it would look better elsewhere.
    fn nudge(&mut self, district: &District) -> bool {
        let Some(old) = self.slots[district[0].0] else { return false };
        for &(member, offset) in district {
            self.taken.remove(&plus(old, offset));
            self.slots[member] = None;
        }
        let ties = self.ties(district);
        let present = self.cost(district, &ties, old);
        let better = self.best_origin(district, &ties).filter(|&(cost, _)| Some(cost) < present);
        self.put(district, better.map_or(old, |(_, origin)| origin));
        better.is_some()
    }

    /// The links from a district to what is already down: where each starts within the district,
    /// and where it ends on the board.
    fn ties(&self, district: &District) -> Vec<(Slot, Link, Slot)> {
        const ENOUGH: usize = 48;
        let links = district.iter().flat_map(|&(member, offset)| {
            self.links[member].iter().map(move |&link| (offset, link))
        });
        let down = links.filter_map(|(offset, link)| Some((offset, link, self.slots[link.other]?)));
        down.take(ENOUGH).collect()
    }

    fn best_origin(&self, district: &District, ties: &[(Slot, Link, Slot)]) -> Option<(i32, Slot)> {
        let wishes = ties.iter().map(|&(offset, link, end)| minus(minus(end, link.step()), offset));
        let (mut columns, mut rows): (Vec<_>, Vec<_>) = wishes.unzip();
        columns.sort_unstable();
        rows.sort_unstable();
        let ideal = (*columns.get(ties.len() / 2)?, rows[ties.len() / 2]);

        let (mut best, mut last_ring) = (None, REACH);
        for radius in 0..=REACH {
            let priced = ring(radius)
                .map(|step| plus(ideal, step))
                .filter_map(|origin| Some((self.cost(district, ties, origin)?, origin)));
            best = best.into_iter().chain(priced).min_by_key(|&(cost, _)| cost);
            if best.is_some() {
                last_ring = last_ring.min(radius + 2);
            }
            if radius == last_ring {
                break;
            }
        }
        best
    }

    /// How bad a district would look at `origin`, if it fits there.
    fn cost(&self, district: &District, ties: &[(Slot, Link, Slot)], origin: Slot) -> Option<i32> {
        const OVER_A_CARD: i32 = 7;
        let is_taken = |slot: Slot| self.taken.contains_key(&slot);
        if district.iter().any(|&(_, offset)| is_taken(plus(origin, offset))) {
            return None;
        }
        let tie_cost = |&(offset, link, end): &(Slot, Link, Slot)| {
            let start = plus(origin, offset);
            let crossed = between(start, end).filter(|&slot| is_taken(slot)).count();
            link.strain(minus(end, start)) + OVER_A_CARD * crossed as i32
        };
        Some(ties.iter().map(tie_cost).sum())
    }

    fn put(&mut self, district: &District, origin: Slot) {
        for &(member, offset) in district {
            let slot = plus(origin, offset);
            self.slots[member] = Some(slot);
            self.taken.insert(slot, member);
            self.right = self.right.max(slot.0);
        }
    }
}

/// The steps that are exactly `radius` away, as a king moves.
pub(crate) fn ring(radius: i32) -> impl Iterator<Item = Slot> {
    let sides = (-radius..radius)
        .flat_map(move |n| [(n, -radius), (radius, n), (-n, radius), (-radius, -n)]);
    sides.chain((radius == 0).then_some((0, 0)))
}

/// The first few slots that a straight line passes over between two others.
fn between(start: Slot, end: Slot) -> impl Iterator<Item = Slot> {
    let span = minus(end, start);
    let steps = span.0.abs().max(span.1.abs());
    let along = move |length: i32, n: i32| (2 * length * n + steps).div_euclid(2 * steps);
    (1..steps.min(5)).map(move |n| plus(start, (along(span.0, n), along(span.1, n))))
}

fn plus(a: Slot, b: Slot) -> Slot {
    (a.0 + b.0, a.1 + b.1)
}

fn minus(a: Slot, b: Slot) -> Slot {
    (a.0 - b.0, a.1 - b.1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::model::{Exit, Location};
    use Direction::*;

    fn adventure(count: u32, exits: &[(u32, Direction, u32)]) -> Adventure {
        let location = |id| Location {
            id: LocationId(id),
            exits: (exits.iter().filter(|exit| exit.0 == id))
                .map(|&(_, way, to)| Exit::new(way, Destination::Location(LocationId(to))))
                .collect(),
            ..Location::default()
        };
        Adventure { locations: (1..=count).map(location).collect(), ..Adventure::default() }
    }

    #[test]
    fn exits_point_the_way_they_say() {
        let exits = [(1, North, 2), (2, South, 1), (2, East, 3), (1, Southwest, 4), (5, Up, 1)];
        let slots: Vec<_> = by_compass(&adventure(5, &exits), |_| true).into_values().collect();
        assert_eq!(slots, [(0, 0), (0, -1), (1, -1), (-1, 1), (0, 1)]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(48))]

        #[test]
        fn every_shown_location_has_a_slot_of_its_own(
            exits in prop::collection::vec((1..40u32, prop::sample::select(&Direction::ALL[..]), 1..44u32), 0..120),
        ) {
            let back = exits.iter().step_by(2).map(|&(from, way, to)| (to, way.opposite(), from));
            let exits: Vec<_> = exits.iter().copied().chain(back).collect();
            let slots = by_compass(&adventure(40, &exits), |id| id.0 % 10 != 0);
            prop_assert_eq!(slots.len(), 36);
            prop_assert_eq!(slots.values().collect::<BTreeSet<_>>().len(), 36);
        }
    }
}
