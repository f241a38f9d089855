//! A *zone* is the locations that can always be walked between, both ways, with nothing happening
//! on the way that bears on the goal. A search takes it for one spot.

use foldhash::HashMap;

use super::places::{Places, components};
use super::slice::Slice;
use crate::model::Direction;

pub struct Zones {
    /// For each location, the first of its zone.
    first: Vec<usize>,
    members: HashMap<usize, Vec<usize>>,
    free_exits: Vec<Vec<(Direction, usize)>>,
}

impl Zones {
    pub fn new(places: &Places, slice: &Slice) -> Self {
        let free_exits = places.free_exits(|rule| slice.role(rule).is_some());
        let links = free_exits.iter().map(|exits| exits.iter().map(|&(_, to)| to));
        let first: Vec<_> =
            if places.shortcuts.zones { components(links) } else { (0..links.len()).collect() };
        let mut members: HashMap<_, Vec<_>> = HashMap::default();
        for (place, &zone) in first.iter().enumerate() {
            members.entry(zone).or_default().push(place);
        }
        Self { first, members, free_exits }
    }

    /// The location that stands for a place's zone.
    pub fn of(&self, place: usize) -> usize {
        self.first[place]
    }

    /// The locations of a place's zone.
    pub fn around(&self, place: usize) -> &[usize] {
        &self.members[&self.of(place)]
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    /// Whether an exit only leads to another part of its zone.
    pub fn is_inner(&self, place: usize, way: Direction) -> bool {
        self.free_exits[place].iter().any(|&(it, to)| it == way && self.of(to) == self.of(place))
    }
}
