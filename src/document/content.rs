//! What is being edited: an adventure with its maps, or one map alone.
//! A clone shares every part, and a change copies only the part that it touches.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{
    Adventure, Bundle, Card, Destination, Ending, EndingId, Location, LocationId, Map, Mention,
};

/// Something that has a card in the graph. Of several with one id, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Location(LocationId),
    Ending(EndingId),
}

impl Node {
    pub fn of(destination: Destination) -> Option<Self> {
        match destination {
            Destination::Nowhere => None,
            Destination::Location(id) => Some(Self::Location(id)),
            Destination::Ending(id) => Some(Self::Ending(id)),
        }
    }

    pub fn destination(self) -> Destination {
        match self {
            Self::Location(id) => Destination::Location(id),
            Self::Ending(id) => Destination::Ending(id),
        }
    }

    pub const fn mention<'a>(self) -> Mention<'a> {
        match self {
            Self::Location(id) => Mention::Location(id),
            Self::Ending(id) => Mention::Ending(id),
        }
    }

    pub fn location(self) -> Option<LocationId> {
        match self {
            Self::Location(id) => Some(id),
            Self::Ending(_) => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The adventure, less its locations.
    outline: Arc<Adventure>,
    locations: Arc<Vec<Arc<Location>>>,
    /// Where in `locations` each id first appears.
    index: Arc<BTreeMap<LocationId, usize>>,
    maps: Arc<BTreeMap<String, Arc<Map>>>,
}

impl Document {
    /// What a map that belongs to no adventure is called inside its document.
    pub const LONE_MAP: &str = "";

    pub fn of_map(map: Map) -> Self {
        let mut document = Self::default();
        document.set_map(Self::LONE_MAP, map);
        document
    }

    pub fn of_bundle(Bundle { mut adventure, maps }: Bundle) -> Self {
        let locations = std::mem::take(&mut adventure.locations);
        let maps = maps.into_iter().map(|(name, map)| (name, Arc::new(map))).collect();
        let mut document =
            Self { outline: Arc::new(adventure), maps: Arc::new(maps), ..Self::default() };
        document.change_locations(|list| list.extend(locations.into_iter().map(Arc::new)));
        document
    }

    /// The map, if that is all there is.
    pub fn lone_map(&self) -> Option<&Arc<Map>> {
        self.map(Self::LONE_MAP).filter(|_| self.locations.is_empty())
    }

    /// A copy to play, check or save. A map that no location uses any more is left out.
    pub fn bundle(&self) -> Bundle {
        if let Some(map) = self.lone_map() {
            return Bundle::of_map(Map::clone(map));
        }
        let used = self.locations().filter_map(|location| location.map.as_ref());
        let maps = used.filter_map(|name| Some((name.clone(), Map::clone(self.map(name)?))));
        Bundle { adventure: self.adventure(), maps: maps.collect() }
    }

    /// Any exit wins a lone map.
    pub fn has_a_winning_end(&self) -> bool {
        self.lone_map().is_some() || self.outline.has_a_winning_end()
    }

    pub fn adventure(&self) -> Adventure {
        let mut adventure = Adventure::clone(&self.outline);
        adventure.locations = self.locations().cloned().collect();
        adventure
    }

    /// The title, start, endings, things and rules. Its list of locations is always empty.
    pub fn outline(&self) -> &Adventure {
        &self.outline
    }

    pub fn outline_mut(&mut self) -> &mut Adventure {
        Arc::make_mut(&mut self.outline)
    }

    pub fn start(&self) -> Option<LocationId> {
        self.outline.start.or_else(|| self.index.keys().next().copied())
    }

    pub fn locations(&self) -> impl ExactSizeIterator<Item = &Location> {
        self.locations.iter().map(Arc::as_ref)
    }

    pub fn location(&self, id: LocationId) -> Option<&Location> {
        Some(&self.locations[*self.index.get(&id)?])
    }

    /// Changes a location, if there is one. Its id stays: see [`Self::renumber`].
    pub fn change_location(&mut self, id: LocationId, change: impl FnOnce(&mut Location)) {
        if let Some(&index) = self.index.get(&id) {
            let location = Arc::make_mut(&mut Arc::make_mut(&mut self.locations)[index]);
            change(location);
            location.id = id;
        }
    }

    pub fn change_ending(&mut self, id: EndingId, change: impl FnOnce(&mut Ending)) {
        if let Some(ending) = self.outline_mut().endings.iter_mut().find(|ending| ending.id == id) {
            change(ending);
        }
    }

    /// Adds, removes or renumbers locations.
    pub(super) fn change_locations(&mut self, change: impl FnOnce(&mut Vec<Arc<Location>>)) {
        change(Arc::make_mut(&mut self.locations));
        let places = self.locations.iter().enumerate().rev();
        self.index = Arc::new(places.map(|(index, location)| (location.id, index)).collect());
    }

    pub(super) fn highest_location(&self) -> Option<LocationId> {
        self.index.keys().next_back().copied()
    }

    /// Every location, then every ending.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        let endings = self.outline.endings.iter().map(|ending| Node::Ending(ending.id));
        self.index.keys().copied().map(Node::Location).chain(endings)
    }

    pub fn has(&self, node: Node) -> bool {
        match node {
            Node::Location(id) => self.index.contains_key(&id),
            Node::Ending(id) => self.outline.ending(id).is_some(),
        }
    }

    /// Where the author put a node's card, if anywhere.
    pub fn card(&self, node: Node) -> Option<Card> {
        match node {
            Node::Location(id) => self.location(id)?.card,
            Node::Ending(id) => self.outline.ending(id)?.card,
        }
    }

    pub fn map(&self, name: &str) -> Option<&Arc<Map>> {
        self.maps.get(name)
    }

    pub fn map_of(&self, id: LocationId) -> Option<&Arc<Map>> {
        self.map(self.location(id)?.map.as_ref()?)
    }

    pub fn map_names(&self) -> impl Iterator<Item = &str> {
        self.maps.keys().map(String::as_str)
    }

    pub fn set_map(&mut self, name: &str, map: Map) {
        if self.map(name).is_none_or(|old| **old != map) {
            Arc::make_mut(&mut self.maps).insert(name.to_owned(), Arc::new(map));
        }
    }

    /// Whether everything but the maps is the same in both.
    pub fn has_same_graph(&self, other: &Self) -> bool {
        let same_locations = || {
            let mut pairs = self.locations.iter().zip(other.locations.iter());
            self.locations.len() == other.locations.len() && pairs.all(|(a, b)| same(a, b))
        };
        same(&self.outline, &other.outline)
            && (Arc::ptr_eq(&self.locations, &other.locations) || same_locations())
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.maps == other.maps && self.has_same_graph(other)
    }
}

fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}
