//! The shipped campaign keeps its promises: its size, its variety, and that the bot can finish it.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::process::Command;

use manopla::{
    Adventure, BossKind, Cell, Destination, Direction, EndingKind, Item, ItemId, Location,
    LocationId, Map, Text, load_adventure, load_map,
};
use serde_json::{Value, json};

const CAMPAIGN: &str = "adventures/manopla";
const HEROES: [&str; 4] = ["warrior", "valkyrie", "wizard", "elf"];

/// Each dungeon's location, in the order of the story, and the exit by which the story goes on.
const WAYS_ON: [(u32, Direction); 23] = [
    (1, Direction::North),
    (3, Direction::Up),
    (4, Direction::North),
    (5, Direction::West),
    (33, Direction::West),
    (7, Direction::South),
    (8, Direction::South),
    (9, Direction::Southeast),
    (10, Direction::East),
    (12, Direction::South),
    (13, Direction::South),
    (15, Direction::Northeast),
    (17, Direction::Northwest),
    (18, Direction::North),
    (20, Direction::East),
    (21, Direction::East),
    (22, Direction::North),
    (23, Direction::North),
    (24, Direction::North),
    (28, Direction::North),
    (29, Direction::North),
    (31, Direction::North),
    (35, Direction::Down),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn campaign() -> Adventure {
    load_adventure(root().join(CAMPAIGN)).unwrap()
}

fn map_path(location: &Location) -> Option<PathBuf> {
    Some(root().join("maps").join(location.map.as_ref()?))
}

fn dungeons() -> Vec<(Location, Map)> {
    let with_map = |location| map_path(&location).map(|path| (location, load_map(path).unwrap()));
    campaign().locations.into_iter().filter_map(with_map).collect()
}

/// What a command that must succeed prints with `--json`.
fn report(arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    let output = command.current_dir(root()).args(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn check_finds_nothing() {
    assert_eq!(report(&["check", CAMPAIGN])["problems"], json!([]));
}

#[test]
fn it_has_thirty_locations_and_twenty_different_dungeons() {
    assert!(campaign().locations.len() >= 30);
    let walls = |map: &Map| map.cells().map(|(_, cell)| cell.is_wall()).collect::<Vec<_>>();
    let dungeons = dungeons();
    let silhouettes: HashSet<_> = dungeons.iter().map(|(_, map)| walls(map)).collect();
    assert_eq!(silhouettes.len(), dungeons.len());
    assert!(dungeons.len() >= 20);
}

#[test]
fn it_starts_at_a_farm_with_four_exits() {
    let campaign = campaign();
    assert_eq!(campaign.first_location(), Some(LocationId(1)));
    let farm = campaign.location(LocationId(1)).unwrap();
    let exits: Vec<_> = farm.exits.iter().map(|exit| (exit.direction, exit.destination)).collect();
    let expected = [
        (Direction::North, 4),
        (Direction::South, 11),
        (Direction::Southeast, 19),
        (Direction::Enter, 2),
    ];
    assert_eq!(exits, expected.map(|(way, id)| (way, Destination::Location(LocationId(id)))));
}

#[test]
fn exits_lead_to_four_deaths_and_two_endings() {
    let campaign = campaign();
    let exits = campaign.locations.iter().flat_map(|location| &location.exits);
    let destinations: HashSet<_> = exits.map(|exit| exit.destination).collect();
    let count = |kind| {
        let of_kind = campaign.endings.iter().filter(|ending| ending.kind == kind);
        of_kind.filter(|ending| destinations.contains(&Destination::Ending(ending.id))).count()
    };
    assert!(count(EndingKind::Death) >= 4);
    assert!(count(EndingKind::End) >= 2);
}

#[test]
fn every_text_is_in_three_languages() {
    let campaign = campaign();
    let mut texts = vec![&campaign.title];
    for location in &campaign.locations {
        texts.push(&location.name);
        texts.extend(location.descriptions.is_empty().then_some(&location.description));
        texts.extend(location.descriptions.iter().map(|lit| &lit.description));
        for exit in &location.exits {
            texts.push(&exit.description);
            texts.extend(exit.requires.is_some().then_some(&exit.refusal));
        }
    }
    texts.extend(campaign.items.iter().flat_map(|item| [&item.name, &item.description]));
    texts.extend(campaign.endings.iter().flat_map(|ending| [&ending.title, &ending.text]));
    for text in texts {
        let Text::ByLanguage(versions) = text else { panic!("{text:?} has one language") };
        let written = versions.iter().filter(|(_, words)| !words.trim().is_empty());
        let languages: BTreeSet<_> = written.map(|(code, _)| code.as_str()).collect();
        assert_eq!(languages, BTreeSet::from(["ca", "en", "es"]), "{text:?}");
    }
}

#[test]
fn its_prose_calls_things_what_the_hints_call_them() {
    let files = ["locations.json", "death_infos.json", "adventure.json", "rules.json"];
    let files = files.map(|name| root().join(CAMPAIGN).join(name));
    let prose = files.map(|path| fs::read_to_string(path).unwrap().to_lowercase()).concat();
    let words: HashSet<_> = prose.split(|letter: char| !letter.is_alphabetic()).collect();
    for (language, hint, word, others) in [
        ("en", "grunt", "grunts", "brute brutes"),
        ("ca", "grunt", "bèsties", "brètol brètols"),
        ("en", "generator", "generator", "nest nests"),
        ("es", "generator", "generador", "nido nidos"),
        ("ca", "generator", "generador", "niu nius"),
        ("es", "plate", "placa", "losa losas"),
        ("ca", "plate", "placa", "llosa lloses"),
    ] {
        let hints = fs::read(root().join("assets/lang").join(language).join("hints.json")).unwrap();
        let hints: Value = serde_json::from_slice(&hints).unwrap();
        assert!(hints[hint].as_str().unwrap().contains(word) && prose.contains(word), "{word}");
        assert!(!others.split(' ').any(|other| words.contains(other)), "{others}");
    }
}

/// The replies to `lines`, typed at a location.
fn replies_at(location: u32, lines: &str) -> String {
    let mut input = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut input, lines.as_bytes()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    command.args(["play", "--text", "--lang", "en", "--from", &location.to_string()]);
    String::from_utf8(command.stdin(input.reopen().unwrap()).output().unwrap().stdout).unwrap()
}

#[test]
fn a_thing_is_taken_by_whatever_the_prose_calls_it() {
    for (location, name, phrases) in [
        (25, "the Manopla", "glove|iron glove|oven glove|manopla de horno|manyopla de forn"),
        (8, "the long rope", "rope|bell rope|cuerda de la campana|corda de la campana"),
    ] {
        for phrase in phrases.split('|') {
            let replies = replies_at(location, &format!("take the {phrase}"));
            assert!(replies.contains(&format!("You take {name}.")), "{phrase}: {replies}");
        }
    }
    assert!(replies_at(8, "take the bell").contains("The rope will do."));
}

#[test]
fn the_ways_in_and_out_of_the_kitchen_read_well_and_can_be_typed() {
    let replies = replies_at(2, "out");
    assert!(replies.contains("Exits: out") && replies.contains("southeast, in."), "{replies}");
}

#[test]
fn every_dungeon_has_a_start_and_a_cell_for_each_of_its_exits() {
    for (location, map) in dungeons() {
        assert_eq!(map.title, location.name.get("en"));
        assert_eq!(map.cells().filter(|&(_, cell)| cell == Cell::Start).count(), 1, "{map:?}");
        let cells = map.cells().map(|(_, cell)| cell);
        let drawn: HashSet<_> = cells.filter(|cell| matches!(cell, Cell::Exit(_))).collect();
        let listed = location.exits.iter().map(|exit| Cell::Exit(exit.direction)).collect();
        assert_eq!(drawn, listed, "{map:?}");
    }
}

#[test]
fn between_them_the_dungeons_use_every_cell() {
    let dungeons = dungeons();
    let used: HashSet<_> =
        dungeons.iter().flat_map(|(_, map)| map.cells()).map(|(_, cell)| cell).collect();
    let is_used = |cell: &Cell| match cell {
        // These differ only in a label, so one of each will do.
        Cell::Exit(_) | Cell::Marker(_) | Cell::SolidProp(_) | Cell::FlatProp(_) => {
            used.iter().any(|other| discriminant(other) == discriminant(cell))
        }
        _ => used.contains(cell),
    };
    assert_eq!(Cell::all().filter(|cell| !is_used(cell)).collect::<Vec<_>>(), []);
}

/// The items that an exit requires.
fn keys(campaign: &Adventure) -> impl Iterator<Item = &Item> {
    let exits = campaign.locations.iter().flat_map(|location| &location.exits);
    let required: HashSet<_> = exits.filter_map(|exit| exit.requires.as_ref()).collect();
    campaign.items.iter().filter(move |item| required.contains(&item.id))
}

/// The route of fewest moves to a winning end, for a party that takes every item it comes to
/// and keeps out of the `barred` locations. The village's well opens only from below.
fn shortest_way(campaign: &Adventure, barred: &[u32]) -> Option<Vec<LocationId>> {
    let mut queue = VecDeque::from([vec![campaign.first_location().unwrap()]]);
    let mut seen = HashSet::new();
    while let Some(route) = queue.pop_front() {
        let here = *route.last().unwrap();
        let passed =
            keys(campaign).filter(|item| item.location.is_some_and(|id| route.contains(&id)));
        let held: Vec<&ItemId> = passed.map(|item| &item.id).collect();
        if barred.contains(&here.0) || !seen.insert((here, held.clone())) {
            continue;
        }
        let exits = campaign.location(here).unwrap().exits.iter();
        let exits = exits.filter(|exit| (here.0, exit.direction) != (6, Direction::Down));
        for exit in exits.filter(|exit| exit.requires.iter().all(|item| held.contains(&item))) {
            match exit.destination {
                Destination::Location(next) => queue.push_back([&route[..], &[next]].concat()),
                Destination::Ending(id) if campaign.ending(id).unwrap().kind == EndingKind::End => {
                    return Some(route);
                }
                _ => {}
            }
        }
    }
    None
}

#[test]
fn the_shortest_way_to_an_ending_passes_fifteen_locations() {
    let route = shortest_way(&campaign(), &[]).unwrap();
    assert!(route.iter().collect::<HashSet<_>>().len() >= 15, "{route:?}");
}

#[test]
fn every_way_to_an_ending_meets_the_three_bosses() {
    let dungeons = dungeons();
    for boss in [BossKind::Tusker, BossKind::Sexton, BossKind::Salamander] {
        let lairs =
            dungeons.iter().filter(|(_, map)| map.cells().any(|it| it.1 == Cell::Boss(boss)));
        let lairs = Vec::from_iter(lairs.map(|(location, _)| location.id.0));
        assert_eq!(shortest_way(&campaign(), &lairs), None, "{boss:?}");
    }
}

#[test]
fn every_dungeon_has_props() {
    for (_, map) in dungeons() {
        let props = map.cells().filter(|it| matches!(it.1, Cell::SolidProp(_) | Cell::FlatProp(_)));
        assert!(props.count() >= 20, "{}", map.title);
    }
}

/// The bot wins, and never leaves a dungeon with less than half of the health it set out with.
fn assert_comfortable_win(hero: &str, players: u64) {
    let run = report(&["autoplay", CAMPAIGN, "--hero", hero, "--players", &players.to_string()]);
    assert_eq!(run["won"], true, "{run}");
    let stays = run["dungeons"].as_array().unwrap();
    let lowest = stays.iter().map(|stay| stay["health"].as_u64().unwrap()).min();
    assert!(lowest >= Some(1000 * players), "{hero}: {run}");
}

#[test]
fn the_bot_finishes_it_with_each_hero_alone() {
    for hero in HEROES {
        assert_comfortable_win(hero, 1);
    }
}

#[test]
fn the_bot_finishes_it_with_four_heroes() {
    assert_comfortable_win(HEROES[0], 4);
}

/// Makes `folder` an adventure of one dungeon, which is won only by leaving through `way` with the
/// item that lies there. Played as a bare map, the exit beside the start would do.
fn isolate(location: &Location, way: Direction, folder: &Path) {
    let marker =
        keys(&campaign()).find(|item| item.location == Some(location.id)).and_then(|it| it.marker);
    let prize = marker
        .map(|it| json!({"id": "prize", "name": "Prize", "location": 1, "marker": it.number()}));
    let mut exit = json!({"direction": way.code(), "destination": -1});
    if prize.is_some() {
        exit["requires"] = json!("prize");
    }
    let files = [
        ("adventure.json", json!({"version": 1, "items": Vec::from_iter(prize)})),
        (
            "locations.json",
            json!([{"id": 1, "name": "Trial", "map": "trial.map", "exits": [exit]}]),
        ),
        ("death_infos.json", json!([{"id": -1, "kind": "end", "title": "Out", "text": "Out."}])),
    ];
    for (name, contents) in files {
        fs::write(folder.join(name), contents.to_string()).unwrap();
    }
    fs::copy(map_path(location).unwrap(), folder.join("trial.map")).unwrap();
}

/// The bot's figures for one dungeon, which it must win from a fresh start.
fn trial(campaign: &Adventure, (id, way): (u32, Direction), hero: &str, seed: u64) -> Value {
    let location = campaign.location(LocationId(id)).unwrap();
    let folder = tempfile::Builder::new().prefix(location.name.get("en")).tempdir().unwrap();
    isolate(location, way, folder.path());
    let path = folder.path().to_str().unwrap();
    let run = report(&["autoplay", path, "--hero", hero, "--seed", &seed.to_string()]);
    assert_eq!(run["won"], true, "{hero} in location {id}: {run}");
    run["dungeons"][0].clone()
}

#[test]
fn the_bot_clears_each_dungeon_on_its_own() {
    assert_eq!(dungeons().len(), WAYS_ON.len());
    let campaign = campaign();
    for (dungeon, hero) in WAYS_ON.into_iter().zip(HEROES.into_iter().cycle()) {
        trial(&campaign, dungeon, hero, 0);
    }
}

/// Prints the figures of docs/campaign.md.
#[test]
#[ignore = "plays 440 games: run it with --release"]
fn the_difficulty_rises() {
    const SEEDS: u64 = 5;
    let campaign = campaign();
    let losses = WAYS_ON.map(|dungeon| {
        let games = HEROES.into_iter().flat_map(|hero| (0..SEEDS).map(move |seed| (hero, seed)));
        let stays: Vec<_> =
            games.map(|(hero, seed)| trial(&campaign, dungeon, hero, seed)).collect();
        let mean = |figure: &str| {
            stays.iter().map(|stay| stay[figure].as_u64().unwrap()).sum::<u64>()
                / stays.len() as u64
        };
        println!(
            "location {}: {} s, {} health",
            dungeon.0,
            mean("ticks") / 60,
            mean("health_lost")
        );
        mean("health_lost")
    });
    // The last is only another arena for the Firebox's boss, with no horde.
    let [losses @ .., _] = losses;
    let stretches: Vec<u64> = losses.rchunks(4).rev().map(|four| four.iter().sum()).collect();
    assert!(stretches.is_sorted(), "{stretches:?}");
}
