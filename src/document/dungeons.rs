//! Where a location meets its map: making one, naming its file, and giving each exit a cell.

use unicode_normalization::UnicodeNormalization;

use super::Document;
use crate::model::{Cell, CellSet, Destination, Direction, Location, LocationId, Map, Pos, SIZE};

impl Document {
    /// Makes a location a dungeon: an empty room with a start and a cell for each exit and thing.
    /// It takes no file name that is `on_disk`, so a map that won't open is never overwritten.
    pub fn make_map(&mut self, id: LocationId, on_disk: &dyn Fn(&str) -> bool) {
        let Some(location) = self.location(id) else { return };
        let mut map = Map::empty_room();
        location.name.get("en").clone_into(&mut map.title);
        map.set(Pos::clamped(16, 16), Cell::Start);
        match location
            .map
            .clone()
            .filter(|name| name.ends_with(".map") && self.map(name).is_none() && !on_disk(name))
        {
            Some(missing) => self.set_map(&missing, map),
            None => self.give_map(id, map, on_disk),
        }
        self.add_exit_cells(id);
        let things: Vec<_> = self.items_of(id).map(|(index, _)| index).collect();
        things.into_iter().for_each(|index| _ = self.stand_item(index, id));
    }

    /// Gives a location a map of its own, in a file named after it.
    pub(super) fn give_map(&mut self, id: LocationId, map: Map, on_disk: &dyn Fn(&str) -> bool) {
        let Some(location) = self.location(id) else { return };
        let stem = Self::file_stem(location.name.get("en"));
        let numbered = (2..).map(|number| format!("{stem}-{number}.map"));
        let is_free = |name: &String| {
            let named = self.locations().filter_map(|location| location.map.as_deref());
            !on_disk(name)
                && !named.chain(self.map_names()).any(|taken| taken.eq_ignore_ascii_case(name))
        };
        let name = std::iter::once(format!("{stem}.map")).chain(numbered).find(is_free);
        if let Some(name) = name {
            self.set_map(&name, map);
            self.change_location(id, |location| location.map = Some(name));
        }
    }

    /// Puts a cell for each exit that lacks one, as far that way as the party can walk.
    pub fn add_exit_cells(&mut self, id: LocationId) {
        let (Some(location), Some(map)) = (self.location(id), self.map_of(id)) else { return };
        let (name, mut map) = (location.map.clone().unwrap_or_default(), Map::clone(map));
        for direction in missing_exits(location, &map) {
            if let Some(pos) = place_for_exit(&map, direction) {
                map.set(pos, Cell::Exit(direction));
            }
        }
        self.set_map(&name, map);
    }

    /// A name that any file system takes: "El Cráter" gives `el-crater`.
    pub fn file_stem(title: &str) -> String {
        let plain: String = title.nfd().filter(char::is_ascii).take(40).collect();
        let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        if stem.is_empty() { "untitled".to_owned() } else { stem }
    }
}

/// The directions that lead somewhere from `location` but have no cell in `map`.
pub fn missing_exits(location: &Location, map: &Map) -> Vec<Direction> {
    let real = location.exits.iter().filter(|exit| exit.destination != Destination::Nowhere);
    let has_no_cell =
        |&direction: &Direction| map.find(|cell| cell == Cell::Exit(direction)).is_empty();
    real.map(|exit| exit.direction).filter(has_no_cell).collect()
}

fn place_for_exit(map: &Map, direction: Direction) -> Option<Pos> {
    const MIDDLE: i32 = SIZE as i32 / 2;
    let ideal = match (direction.compass(), direction) {
        (Some((x, y)), _) => Pos::clamped(MIDDLE + x * MIDDLE, MIDDLE + y * MIDDLE),
        (None, Direction::Up) => Pos::clamped(MIDDLE - 5, MIDDLE - 5),
        (None, Direction::Down) => Pos::clamped(MIDDLE + 5, MIDDLE + 5),
        (None, Direction::Enter) => Pos::clamped(MIDDLE + 5, MIDDLE - 5),
        (None, _) => Pos::clamped(MIDDLE - 5, MIDDLE + 5),
    };
    let starts = map.find(|cell| cell == Cell::Start);
    let open = map.find(|cell| !cell.is_rock());
    let walked = if starts.is_empty() { CellSet::ALL } else { starts.flood(&open) };
    let floor = walked & map.find(Cell::is_floor);
    let nearest = floor.iter().min_by_key(|pos| pos.distance_squared(ideal))?;
    // Set into a wall, an exit has one open side, and a party that arrives by it faces the room.
    let beyond =
        direction.compass().and_then(|(x, y)| nearest.offset(x, if x == 0 { y } else { 0 }));
    let is_niche = |pos: &Pos| pos.neighbours().filter(|&side| !map[side].is_rock()).count() == 1;
    Some(beyond.filter(|&pos| map[pos] == Cell::Wall).filter(is_niche).unwrap_or(nearest))
}
