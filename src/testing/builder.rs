//! Small adventures for tests, written a way at a time. Naming a location or ending creates it.

use crate::format::adventure::{File, PartialAdventure};
use crate::model::{
    Bundle, Destination, Direction, Ending, EndingId, EndingKind, Exit, Item, ItemId, ItemKind,
    Light, Location, LocationId, Map, Marker,
};

pub const END: i64 = -1;
pub const DEATH: i64 = -2;

#[derive(Clone)]
pub struct AdventureBuilder(pub Bundle);

impl AdventureBuilder {
    pub fn new() -> Self {
        Self(Bundle::default())
    }

    pub fn way(self, from: i64, way: Direction, to: i64) -> Self {
        self.exit(from, way, to, None)
    }

    pub fn both(self, from: i64, way: Direction, to: i64) -> Self {
        self.way(from, way, to).way(to, way.opposite(), from)
    }

    pub fn gated(self, from: i64, way: Direction, to: i64, item: &str) -> Self {
        self.exit(from, way, to, Some(ItemId(item.to_owned())))
    }

    pub fn map(mut self, at: i64, drawing: &str) -> Self {
        let file = format!("{at}.map");
        self.0.maps.insert(file.clone(), Map::drawn(drawing));
        self.location(at).map = Some(file);
        self
    }

    pub fn named(mut self, at: i64, name: &str) -> Self {
        self.location(at).name = name.into();
        self
    }

    pub fn dark(mut self, at: i64) -> Self {
        self.location(at).ambient_light = Light::DARK;
        self
    }

    /// Lays an item in a location, on marker 1 if that has a map.
    pub fn item(mut self, id: &str, at: i64) -> Self {
        let home = self.location(at);
        let (location, marker) = (Some(home.id), home.map.as_ref().and(Marker::new(1)));
        self.0.adventure.items.push(Item {
            id: ItemId(id.to_owned()),
            location,
            marker,
            ..Item::default()
        });
        self
    }

    /// Scenery, on this marker if its location has a map.
    pub fn scenery(self, id: &str, at: i64, marker: u8) -> Self {
        self.item(id, at)
            .last_item(|it| (it.kind, it.marker) = (ItemKind::Scenery, Marker::new(marker)))
    }

    pub fn person(self, id: &str, at: i64) -> Self {
        self.item(id, at).last_item(|it| it.kind = ItemKind::Person)
    }

    pub fn carried(self, id: &str) -> Self {
        self.item(id, 1).last_item(|it| (it.location, it.marker) = (None, None))
    }

    pub fn nowhere(self, id: &str) -> Self {
        self.item(id, 1).last_item(|it| it.location = Some(Item::NOWHERE))
    }

    pub fn last_item(mut self, change: impl FnOnce(&mut Item)) -> Self {
        change(self.0.adventure.items.last_mut().unwrap());
        self
    }

    /// Reads a `rules.json`, and declares the endings that it leads to.
    pub fn rules(mut self, json: &str) -> Self {
        let mut partial = PartialAdventure::default();
        partial.add(File::Rules, None, json.as_bytes().into()).unwrap();
        assert_eq!(partial.refusal, None);
        for rule in &partial.adventure.rules {
            if let Some(Destination::Ending(id)) = rule.destination() {
                self.ending(-i64::from(id.0));
            }
        }
        self.0.adventure.rules = partial.adventure.rules;
        self
    }

    pub fn lamp(self, at: i64) -> Self {
        self.item("lamp", at).last_item(|it| it.light = Some(Light::LAMP))
    }

    fn exit(mut self, from: i64, way: Direction, to: i64, requires: Option<ItemId>) -> Self {
        let destination = if to > 0 {
            Destination::Location(self.location(to).id)
        } else {
            Destination::Ending(self.ending(to))
        };
        let exit = Exit { requires, description: "A way.".into(), ..Exit::new(way, destination) };
        self.location(from).exits.push(exit);
        self
    }

    fn ending(&mut self, number: i64) -> EndingId {
        let id = EndingId(number.unsigned_abs() as u32);
        let kind = if number == END { EndingKind::End } else { EndingKind::Death };
        if self.0.adventure.ending(id).is_none() {
            self.0.adventure.endings.push(Ending { id, kind, ..Ending::default() });
        }
        id
    }

    fn location(&mut self, id: i64) -> &mut Location {
        let (id, locations) = (LocationId(id as u32), &mut self.0.adventure.locations);
        let index = locations.iter().position(|location| location.id == id).unwrap_or_else(|| {
            locations.push(Location { id, ..Location::default() });
            locations.len() - 1
        });
        &mut locations[index]
    }
}
