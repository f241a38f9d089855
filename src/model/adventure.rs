//! The location graph, with its items and endings. It may be flawed: ids can repeat and exits
//! can dangle, so that the editor can hold a broken adventure while it is mended.

use std::collections::BTreeMap;
use std::fmt;

use strum::{EnumIter, EnumString, IntoStaticStr};

use super::rule::Rule;
use super::{Cell, Direction, Icon, Map, Marker, Origin, Origins, Text, Unread};

/// Names a location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationId(pub u32);

/// Names a death or an end. Files and messages show it as a negative number: this is its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EndingId(pub u32);

/// Names an item.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub String);

/// How much light there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Light(pub u8);

impl Light {
    /// Nothing can be seen.
    pub const DARK: Self = Self(0);
    /// What a lamp gives.
    pub const LAMP: Self = Self(2);
    /// A location's own light, unless its author says otherwise.
    pub const DAY: Self = Self(6);
}

impl Default for Light {
    fn default() -> Self {
        Self::DAY
    }
}

/// A whole adventure, apart from its maps and pictures.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Adventure {
    /// What the title screen calls it.
    pub title: Text,
    /// Where it starts. With none, it starts at the lowest id.
    pub start: Option<LocationId>,
    /// Its locations, in the author's order.
    pub locations: Vec<Location>,
    /// Its death and end screens.
    pub endings: Vec<Ending>,
    /// Its things: what can be carried, scenery and people.
    pub items: Vec<Item>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) about: About,
    /// Values in its files that made no sense. Saving keeps each until it is removed from here.
    pub(crate) unread: Vec<Unread>,
    pub(crate) origins: Origins,
}

/// What a player is shown of an adventure before choosing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct About {
    pub author: Text,
    pub blurb: Text,
    /// The file name of a picture.
    pub cover: Option<String>,
}

impl About {
    pub fn is_blank(&self) -> bool {
        self.author.is_blank() && self.blurb.is_blank() && self.cover.is_none()
    }
}

impl Adventure {
    /// Whether a bare list of locations holds all of it.
    pub(crate) fn is_only_locations(&self) -> bool {
        !self.needs_a_header() && self.endings.is_empty()
    }

    /// Whether it has anything that belongs in `adventure.json`.
    pub(crate) fn needs_a_header(&self) -> bool {
        let Self { title, start, items, about, .. } = self;
        !(title.is_blank() && start.is_none() && items.is_empty() && about.is_blank())
    }

    /// Its own cover, or else the first picture that a player would see.
    pub(crate) fn cover(&self) -> Option<&str> {
        let places = self.first_location().and_then(|id| self.location(id)).into_iter();
        let mut pictures =
            places.chain(&self.locations).filter_map(|it| it.appearance(Light::DAY).1);
        self.about.cover.as_deref().or_else(|| pictures.next())
    }

    /// Where play begins, unless there is no location at all.
    pub fn first_location(&self) -> Option<LocationId> {
        self.start.or_else(|| self.locations.iter().map(|location| location.id).min())
    }

    /// The first location with this id.
    pub fn location(&self, id: LocationId) -> Option<&Location> {
        self.locations.iter().find(|location| location.id == id)
    }

    pub(crate) fn has_a_winning_end(&self) -> bool {
        self.endings.iter().any(|ending| ending.kind == EndingKind::End)
    }

    /// The first death or end with this id.
    pub fn ending(&self, id: EndingId) -> Option<&Ending> {
        self.endings.iter().find(|ending| ending.id == id)
    }

    /// The first item with this id.
    pub fn item(&self, id: &ItemId) -> Option<&Item> {
        self.items.iter().find(|item| item.id == *id)
    }

    /// Whether going to `id` kills or wins. One that isn't declared kills.
    pub(crate) fn ending_kind(&self, id: EndingId) -> EndingKind {
        self.ending(id).map_or(EndingKind::Death, |ending| ending.kind)
    }
}

/// A place in the adventure: a dungeon if it has a map, and otherwise a scene.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// What exits call it.
    pub id: LocationId,
    /// What players call it.
    pub name: Text,
    /// What it looks like, when `descriptions` is empty.
    pub description: Text,
    /// What it looks like at each level of light.
    pub descriptions: Vec<LitDescription>,
    /// Its own light.
    pub ambient_light: Light,
    /// The file name of its map.
    pub map: Option<String>,
    /// The file name of its picture, where no entry of `descriptions` gives one.
    pub picture: Option<String>,
    /// What plays here.
    pub music: Option<Music>,
    /// The ways out.
    pub exits: Vec<Exit>,
    /// Where the author dragged its card in the editor.
    pub(crate) card: Option<Card>,
    pub(crate) origin: Origin,
}

impl Location {
    /// The first exit in this direction.
    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.direction == direction)
    }

    /// The text and picture for `light`: those of the highest level not above it, else the lowest.
    pub(crate) fn appearance(&self, light: Light) -> (&Text, Option<&str>) {
        let entries = || self.descriptions.iter();
        let entry =
            (entries().filter(|entry| entry.light <= light).max_by_key(|entry| entry.light))
                .or_else(|| entries().min_by_key(|entry| entry.light));
        let picture = entry.and_then(|entry| entry.picture.as_deref()).or(self.picture.as_deref());
        (entry.map_or(&self.description, |entry| &entry.description), picture)
    }
}

/// The place of a card in the editor's graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    pub x: i32,
    pub y: i32,
}

/// Where a thing is painted in its scene's picture, in the picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

/// What a location looks like at one level of light.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LitDescription {
    /// The least light that shows this.
    pub light: Light,
    /// What is seen.
    pub description: Text,
    /// The file name of its picture.
    pub picture: Option<String>,
    pub(crate) origin: Origin,
}

/// The tunes that a location can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Music {
    Fields,
    Woods,
    Caves,
    Ruins,
    Fire,
}

/// A way out of a location.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exit {
    /// Which way it goes.
    pub direction: Direction,
    /// Where it leads.
    pub destination: Destination,
    /// What looking that way says.
    pub description: Text,
    /// The item that the party must carry to pass.
    pub requires: Option<ItemId>,
    /// What is said to a party without that item.
    pub refusal: Text,
    pub(crate) origin: Origin,
}

impl Exit {
    /// An open exit with no description.
    pub fn new(direction: Direction, destination: Destination) -> Self {
        let (description, refusal, origin) = Default::default();
        Self { direction, destination, description, requires: None, refusal, origin }
    }
}

/// Where an exit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// Nobody moves: 0 in a file.
    Nowhere,
    /// Another place, or the same one.
    Location(LocationId),
    /// The game is over: a negative number in a file.
    Ending(EndingId),
}

/// A screen that closes the game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// What exits call it.
    pub id: EndingId,
    /// Whether the party lost or won.
    pub kind: EndingKind,
    /// Its headline.
    pub title: Text,
    /// What happened.
    pub text: Text,
    /// The file name of its picture.
    pub picture: Option<String>,
    /// Where the author dragged its card in the editor.
    pub(crate) card: Option<Card>,
    pub(crate) origin: Origin,
}

/// Whether an [`Ending`] is lost or won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EndingKind {
    /// The party dies.
    #[default]
    Death,
    /// The party wins.
    End,
}

/// A thing that the party can carry, a piece of scenery or a person.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What gates call it.
    pub id: ItemId,
    /// What players call it, with its article: "the brass lamp".
    pub name: Text,
    /// Other words that players may type for it.
    pub aliases: Vec<String>,
    /// What examining it says.
    pub description: Text,
    /// Where it lies at first. With none, the party starts with it. Location 0 is nowhere,
    /// unless the adventure has such a location.
    pub location: Option<LocationId>,
    /// The cell that it lies on, in a dungeon.
    pub marker: Option<Marker>,
    /// The light that it gives when lit.
    pub light: Option<Light>,
    /// How it is drawn.
    pub icon: Icon,
    pub(crate) kind: ItemKind,
    pub(crate) spot: Option<Spot>,
    pub(crate) origin: Origin,
}

impl Item {
    /// The `location` of a thing that is nowhere until a rule brings it.
    pub(crate) const NOWHERE: LocationId = LocationId(0);

    pub(crate) fn is_portable(&self) -> bool {
        self.kind == ItemKind::Item
    }

    /// Its icon, or one that suits its kind if the author chose none.
    pub(crate) fn shown_icon(&self) -> Icon {
        if self.icon == Icon::default() { Icon::usual_for(self.kind) } else { self.icon }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum ItemKind {
    #[default]
    Item,
    /// It can't be taken, and only the place's prose tells of it.
    Scenery,
    /// They can't be taken, and are listed with the place.
    Person,
}

/// All that the rules need to play an adventure: its graph, and its maps by file name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bundle {
    pub adventure: Adventure,
    pub maps: BTreeMap<String, Map>,
}

impl Bundle {
    /// One map as an adventure, in which every exit that it has wins.
    pub fn of_map(map: Map) -> Self {
        const FILE: &str = "level.map";
        let won = Ending { id: EndingId(1), kind: EndingKind::End, ..Ending::default() };
        let has_cell = |&way: &Direction| map.cells().any(|(_, cell)| cell == Cell::Exit(way));
        let ways = Direction::ALL.into_iter().filter(has_cell);
        let location = Location {
            id: LocationId(1),
            name: map.title.as_str().into(),
            map: Some(FILE.to_owned()),
            exits: ways.map(|way| Exit::new(way, Destination::Ending(won.id))).collect(),
            ..Location::default()
        };
        let adventure = Adventure {
            title: location.name.clone(),
            locations: vec![location],
            endings: vec![won],
            ..Adventure::default()
        };
        Self { adventure, maps: [(FILE.to_owned(), map)].into() }
    }

    /// The map of `location`, if it is a dungeon whose map could be read.
    pub fn map_of(&self, location: &Location) -> Option<&Map> {
        self.maps.get(location.map.as_ref()?)
    }
}

impl fmt::Display for LocationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for EndingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "-{}", self.0)
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
