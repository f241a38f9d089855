//! What a release promised to other programs: every public item, used as one of them would use it,
//! and the levels that `generate` gives. Add to this file, but never change what is in it.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::process::{Command, ExitCode};

use manopla::{
    Adventure, Amulet, Breed, Cell, Destination, Direction, Ending, EndingId, EndingKind, Error,
    Exit, Hidden, Icon, Item, ItemId, Light, LitDescription, Location, LocationId, Map, Marker,
    Music, Pickup, Pos, Style, Text, Tier, Tile, TileLayer, TrapGroup, Upgrade,
};

#[test]
fn generate_gives_the_levels_that_it_gave() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.map");
    for line in include_str!("samples/generated/checksums.txt").lines() {
        let (pinned, arguments) = line.split_once(' ').unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_manopla"));
        assert!(
            program
                .arg("generate")
                .arg(&file)
                .args(arguments.split(' '))
                .status()
                .unwrap()
                .success()
        );
        // A map ends with the CRC-32 of the rest of it.
        let checksum = u32::from_le_bytes(*std::fs::read(&file).unwrap().last_chunk().unwrap());
        assert_eq!(format!("{checksum:08x}"), pinned, "{arguments}");
    }
}

#[test]
fn maps_are_made_read_and_written() -> Result<(), Error> {
    let mut map = Map::empty_room();
    let pos = Pos::new(1, 2).unwrap();
    map.set(pos, Cell::Key);
    (map.wall_style, map.floor_style) = (Style::new(1, 2), Style::default());
    (map.title, map.author) = ("Cellar".to_owned(), "Nobody".to_owned());
    assert_eq!((map.wall_style.tileset(), map.wall_style.colour()), (1u8, 2u8));
    assert_eq!((pos.x(), pos.y(), pos.to_string()), (1i32, 2i32, "(1, 2)".to_owned()));
    assert_eq!(map.cells().find(|&(_, cell)| cell == Cell::Key), Some((pos, map[pos])));
    assert_eq!(Pos::all().filter(|&pos| Map::filled(Cell::Wall)[pos].is_wall()).count(), 1024);

    let mut tiles = TileLayer::derive(&map);
    assert_eq!((tiles[pos], tiles[pos].to_string()), (Tile::Floor(3), "f3".to_owned()));
    map.set(pos, Cell::Wall);
    tiles.update(&map, pos);
    let (Tile::Wall(variant) | Tile::Floor(variant)) = tiles[pos];
    assert_eq!(variant, 8u8);

    let (bytes, drawing): (Vec<u8>, String) =
        (manopla::write_map(&map), manopla::write_drawing(&map));
    assert_eq!(manopla::read_map(&bytes)?, map);
    assert!(manopla::read_drawing(drawing.as_bytes())?.cells().eq(map.cells()));
    let folder = tempfile::tempdir().unwrap();
    manopla::save_map(folder.path().join("a.map"), &map)?;
    assert_eq!(manopla::load_map(folder.path().join("a.map"))?, map);
    let error: Error = manopla::load_map("no such.map").unwrap_err();
    assert_eq!(error.file(), Some(Path::new("no such.map")));
    Ok(())
}

#[test]
fn every_cell_has_its_name_byte_and_character() {
    use Cell::*;
    let mut cells = vec![Floor, Wall, Start, Key, Door, Breakable, Block, Transporter, Stun];
    cells.extend([ForceField, Death, Thief]);
    cells.extend([Hidden::Nothing, Hidden::Treasure, Hidden::Food, Hidden::Potion].map(Secret));
    cells.extend(Direction::ALL.map(Exit));
    for group in [TrapGroup::One, TrapGroup::Two, TrapGroup::Three] {
        cells.extend([Plate(group), TrapWall(group)]);
    }
    cells.extend((0..=10).filter_map(self::Marker::new).map(Marker));
    cells.extend(pickups().map(Pickup));
    for breed in [Breed::Ghost, Breed::Grunt, Breed::Demon, Breed::Lobber, Breed::Sorcerer] {
        for tier in [Tier::One, Tier::Two, Tier::Three] {
            cells.extend([Monster(breed, tier), Generator(breed, tier)]);
        }
    }
    let glyphs: String = cells.iter().map(|cell| cell.glyph()).collect();
    assert_eq!(
        glyphs,
        ".#@kD%0T:|Kt?&;!NSEW][}{IX<>^=~-*+123456789fFP$psdwnxei()/_aAbBcCgGhHjJuUvVyYlLmMoOqQrRzZ"
    );
    for cell in cells {
        assert_eq!(Cell::from_byte(cell.byte()), Cell::from_glyph(cell.glyph()));
        assert!(Cell::all().any(|known| known == cell));
    }
}

fn pickups() -> impl Iterator<Item = Pickup> {
    use {Amulet::*, Upgrade::*};
    let plain = [Pickup::Food, Pickup::Jug, Pickup::Poison, Pickup::Treasure, Pickup::Potion];
    let upgrades = [Speed, Armour, Melee, ShotSpeed, ShotPower, Magic].map(Pickup::Upgrade);
    let amulets = [Invisibility, Invulnerability, Repulsion, Bounce, Pierce].map(Pickup::Amulet);
    plain.into_iter().chain(upgrades).chain(amulets)
}

#[test]
fn adventures_are_made_read_and_written() -> Result<(), Error> {
    let (yard, end, lamp) = (LocationId(1), EndingId(2), ItemId("lamp".to_owned()));
    let mut exit = Exit::new(Direction::North, Destination::Ending(end));
    (exit.description, exit.refusal) = (Text::from("A gate."), Text::Plain("Shut.".to_owned()));
    exit.requires = Some(lamp.clone());
    let mut lit = LitDescription::default();
    (lit.light, lit.description, lit.picture) = (Light::LAMP, "Dim.".into(), Some("a.png".into()));
    let mut location = Location::default();
    (location.id, location.description, location.descriptions) = (yard, "Weeds.".into(), vec![lit]);
    location.name = Text::ByLanguage(vec![("es".to_owned(), "Patio".to_owned())]);
    (location.ambient_light, location.music) = (Light::DARK, Some(Music::Fields));
    (location.map, location.picture) = (Some("a.map".to_owned()), Some("b.png".to_owned()));
    location.exits = vec![exit, Exit::new(Direction::Up, Destination::Location(yard))];
    location.exits.push(Exit::new(Direction::Down, Destination::Nowhere));
    let mut ending = Ending::default();
    (ending.id, ending.kind, ending.picture) = (end, EndingKind::End, Some("c.png".to_owned()));
    (ending.title, ending.text) = ("Out".into(), "At last.".into());
    let mut item = Item::default();
    (item.id, item.name, item.description) = (lamp.clone(), "a lamp".into(), "Brass.".into());
    (item.aliases, item.location) = (vec!["lantern".to_owned()], Some(yard));
    (item.marker, item.light, item.icon) = (Marker::new(3), Some(Light(2)), Icon::Lamp);
    let mut adventure = Adventure::default();
    (adventure.title, adventure.start) = ("Yard".into(), Some(yard));
    (adventure.locations, adventure.endings, adventure.items) =
        (vec![location], vec![ending], vec![item]);

    let folder = tempfile::tempdir().unwrap();
    manopla::save_adventure(folder.path(), &adventure)?;
    assert_eq!(manopla::load_adventure(folder.path())?, adventure);
    let json: String = manopla::write_locations(&adventure);
    assert_eq!(manopla::read_adventure(json.as_bytes())?.locations, adventure.locations);

    let first = adventure.location(adventure.first_location().unwrap()).unwrap();
    let exit = first.exit(Direction::North).unwrap();
    assert_eq!((exit.direction, exit.destination), (Direction::North, Destination::Ending(end)));
    assert_eq!(first.name.get("en"), "Patio");
    assert_eq!(adventure.item(&lamp).unwrap().marker.map(Marker::number), Some(3u8));
    let is_won = match adventure.ending(end).unwrap().kind {
        EndingKind::Death => false,
        EndingKind::End => true,
    };
    assert!(is_won);
    assert_eq!(format!("{yard} {end} {lamp} {}", Light::DAY.0), "1 -2 lamp 6");
    Ok(())
}

#[test]
fn directions_tunes_and_icons_have_their_names() {
    use {Direction::*, Icon::*, Music::*};
    for (code, way) in (1u8..).zip(Direction::ALL) {
        let named = match way {
            North | South | East | West | Northeast | Northwest | Southeast | Southwest | Enter
            | Exit | Up | Down => way.to_string(),
        };
        assert_eq!(named, format!("{way:?}").to_lowercase());
        assert_eq!((way.code(), way as u8, Direction::from_code(code)), (code, code, Some(way)));
        assert_eq!(way.opposite().opposite(), way);
    }
    for (number, music) in [Fields, Woods, Caves, Ruins, Fire].into_iter().enumerate() {
        assert_eq!((<&str>::from(music).parse(), music as usize), (Ok(music), number));
    }
    let icons = [Bundle, Lamp, Key, Rope, Coin, Glove, Bell, Gem, Book, Bottle, Horn, Feather];
    for (number, icon) in icons.into_iter().enumerate() {
        assert_eq!((<&str>::from(icon).parse(), icon as usize), (Ok(icon), number));
    }
}

/// It is enough that this compiles.
const _: fn() = || {
    fn data<T: Clone + Debug + PartialEq + Send + Sync>(_: Option<T>) {}
    fn key<T: Clone + Debug + Eq + Hash + Send + Sync>(_: HashSet<T>) {}
    fn sorted<T: Ord>(_: BTreeSet<T>) {}
    fn copied<T: Copy>() {}
    fn usual<T: Default>() {}
    fn shown<T: Display>() {}
    fn failure<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}

    data::<(Adventure, Location, LitDescription, Exit, Ending, Item, Text, TileLayer)>(None);
    key::<(Map, Style, Tile, Cell, Hidden, TrapGroup, Pickup, Upgrade, Amulet, Breed)>([].into());
    key::<(Music, Icon, EndingKind, Pos, Marker, Tier, Direction, Destination, Light)>([].into());
    key::<(LocationId, EndingId, ItemId)>([].into());
    sorted::<(Pos, Marker, Tier, Direction, Destination, Light, LocationId, EndingId, ItemId)>(
        [].into(),
    );
    copied::<(Style, Tile, Cell, Pos, Music, Icon, EndingKind, Destination, Light)>();
    usual::<(Cell, Pos, Text, Icon, EndingKind, Light, LocationId, EndingId, ItemId)>();
    shown::<Error>();
    failure::<Error>();
    let _: fn() -> ExitCode = manopla::run;
};
