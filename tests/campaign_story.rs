//! The campaign's story, typed: its endings, puzzles, talkers and things, and what its first release
//! promised.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const LANGUAGES: [&str; 3] = ["en", "es", "ca"];

/// From the farm to the lake, with the lamp, the bottle, the coin and the rope.
const TO_THE_LAKE: &str = "in. take lamp. d. take bottle. u. out. n. n. e. take coin. w. w. w. s. \
    take rope. s. se. e. d. s. e";
const LAKE_TO_CRYPT: &str = "n. take key. n. e. e";
const CRYPT_TO_CRATER: &str = "n. n. n. take glove. e. e. n. n";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A player's home, with its saves.
struct Player(TempDir);

impl Player {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> String {
        let home = self.0.path();
        fs::write(home.join("input"), input).unwrap();
        let output = (Command::new(env!("CARGO_BIN_EXE_manopla")).args(arguments.split(' ')))
            .envs([("HOME", home), ("XDG_DATA_HOME", home), ("XDG_CONFIG_HOME", home)])
            .stdin(File::open(home.join("input")).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The replies to `lines`, without the opening one.
    fn play(&self, options: &str, lines: &str) -> Vec<Value> {
        let output = self.run(&format!("play --text --json {options}"), lines);
        output.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn last_reply(&self, lines: &str) -> Value {
        self.play("--lang en --from 1", lines).pop().unwrap()
    }

    fn ending(&self, lines: &str) -> Option<i64> {
        let last = self.last_reply(lines);
        last["location"].as_i64().filter(|_| last["outcome"] == "end")
    }

    fn hears(&self, lines: &str) -> String {
        self.last_reply(lines)["text"].as_str().unwrap().to_owned()
    }

    #[cfg(target_os = "linux")]
    fn saves(&self) -> PathBuf {
        self.0.path().join("manopla/saves/built-in")
    }
}

#[test]
fn solve_reaches_every_ending() {
    let player = Player::new();
    for (ending, language) in [-7, -8, -9, -10].into_iter().zip(LANGUAGES.into_iter().cycle()) {
        let walkthrough = player.run(&format!("solve --ending {ending} --lang {language}"), "");
        assert_eq!(player.ending(&walkthrough), Some(ending), "{walkthrough}");
    }
}

#[test]
fn the_first_releases_walkthroughs_still_win() {
    for (name, ending) in [("bread-es", -7), ("throne-ca", -8), ("supper-en", -9), ("wordy-en", -7)]
    {
        let path = in_repository(&format!("tests/samples/campaign-1/{name}.txt"));
        assert_eq!(
            Player::new().ending(&fs::read_to_string(path).unwrap()),
            Some(ending),
            "{name}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_from_before_the_rules_can_be_won() {
    let player = Player::new();
    fs::create_dir_all(player.saves()).unwrap();
    for file in fs::read_dir(in_repository("tests/samples/campaign-1/saves")).unwrap().flatten() {
        fs::copy(file.path(), player.saves().join(file.file_name())).unwrap();
    }
    assert_eq!(player.ending("load oven\ne"), Some(-9));
    assert_eq!(player.ending("load oven\ns. w. u"), Some(-8));
    assert_eq!(player.ending(&format!("load bailey\ne. {CRYPT_TO_CRATER}. e. n. n")), Some(-7));
}

/// Each puzzle: a way that misses it, the way that solves it, and the change that a save then holds.
#[test]
#[cfg(target_os = "linux")]
fn each_puzzle_changes_another_place_only_once_it_is_solved() {
    let lake = |more: &str| format!("{TO_THE_LAKE}. {more}");
    let belfry = |order: [&str; 3]| format!("n. n. w. w. s. pull {}", order.join(". pull "));
    let (mill, gate) = ("n. w. w. s. take rope. s. pull brake", "n. take key. n");
    let tell = "tell the guards that the king is dead";
    let gorge = lake(&format!("{LAKE_TO_CRYPT}. n. n. n. take glove. e"));
    let puzzles = [
        ("in. x hooks".into(), "in. pull hooks".into(), 1, "opened"),
        ("s. shout".into(), "s. sing to the goat".into(), 12, "weakened"),
        (
            belfry(["christening", "wedding", "funeral"]),
            belfry(["funeral", "wedding", "christening"]),
            20,
            "weakened",
        ),
        (format!("n. {mill}"), format!("n. e. turn scarecrow. w. {mill}"), 31, "weakened"),
        (format!("n. {mill}"), format!("n. e. turn scarecrow. w. {mill}"), 35, "weakened"),
        (lake("w. w. push hands"), lake("w. w. put out lamp. push green hand"), 13, "opened"),
        (lake("e. pull brake"), lake("e. pull points. pull brake"), 17, "opened"),
        (
            lake(&format!("{gate}. {tell}")),
            lake(&format!("{gate}. e. e. w. w. {tell}")),
            20,
            "opened",
        ),
        (format!("{gorge}. x footprints"), format!("{gorge}. follow footprints"), 28, "opened"),
    ];
    for (missed, solved, location, change) in puzzles {
        let has_changed = |lines: &String| {
            let player = Player::new();
            player.play("--lang en", &format!("{lines}\nsave"));
            let files = fs::read_dir(player.saves()).unwrap().flatten();
            let mut quick =
                files.filter(|it| it.file_name().to_string_lossy().starts_with("quick"));
            let save = read_json(quick.next().unwrap().path());
            let changes = save["content"]["game"]["rules"]["changes"].as_array().cloned();
            let mut changes = changes.into_iter().flatten();
            changes.any(|it| {
                it["location"] == location && (it[change] == true || it[change][0].is_u64())
            })
        };
        assert!(!has_changed(&missed) && has_changed(&solved), "{solved}");
    }
}

#[test]
fn the_well_is_a_short_cut_that_opens_from_below() {
    let player = Player::new();
    assert_eq!(player.last_reply("n. n. w. w. e. d")["outcome"], "blocked");
    assert_eq!(player.last_reply(&format!("{TO_THE_LAKE}. u"))["outcome"], "blocked");
    assert_eq!(player.last_reply(&format!("{TO_THE_LAKE}. pull chain. u"))["location"], 6);
    assert_eq!(player.last_reply(&format!("{TO_THE_LAKE}. pull chain. u. d"))["location"], 16);
}

#[test]
fn the_sea_takes_a_hinge_a_boat_and_somebody_to_mind_the_oven() {
    let steps = ["ask ferryman about the sea", "ask Death about the oven", "quench barrel"];
    let attempt = |skipped: &str| {
        let [boat, oven, quench] = steps.map(|it| if it == skipped { "wait" } else { it });
        Player::new().ending(&format!(
            "{TO_THE_LAKE}. {boat}. {LAKE_TO_CRYPT}. s. {oven}. n. {CRYPT_TO_CRATER}. e. n\n\
            s. w. s. use furnace. strike anvil. {quench}. n. e. n\n\
            fit the new hinge\nask Gran about the sea"
        ))
    };
    assert_eq!(attempt(""), Some(-10));
    assert_eq!(steps.map(attempt), [None; 3]);
}

#[test]
fn what_the_prose_invites_can_be_done_in_every_language() {
    let (player, crypt) = (Player::new(), format!("{TO_THE_LAKE}. {LAKE_TO_CRYPT}"));
    for read in ["read the note", "lee la nota", "llegeix la nota"] {
        assert!(player.hears(&format!("in. {read}")).contains("Turn over"), "{read}");
    }
    for pay in ["pay the ferryman", "paga al barquero", "paga el barquer"] {
        assert!(player.hears(&format!("{TO_THE_LAKE}. {pay}")).contains("North"), "{pay}");
    }
    for sit in ["sit on the throne", "siéntate en el trono", "seu al tron"] {
        assert_eq!(
            player.ending(&format!("{crypt}. {CRYPT_TO_CRATER}. {sit}. {sit}")),
            Some(-8),
            "{sit}"
        );
    }
    for ring in ["ring the bell", "toca la campanilla", "toca la campaneta"] {
        let lines = format!("{crypt}. s. take bell. n. {CRYPT_TO_CRATER}. e. n. {ring}");
        assert_eq!(player.ending(&lines), Some(-9), "{ring}");
    }
}

#[test]
fn the_talkers_remember() {
    let crypt = format!("{TO_THE_LAKE}. {LAKE_TO_CRYPT}");
    for (way, deed, memory) in [
        ("n. n. w".into(), "knock on the door", "the one who knocks"),
        ("n. e".into(), "turn the scarecrow", "a cow"),
        (TO_THE_LAKE.into(), "show the coin to the ferryman", "the one with the coin"),
        (format!("{crypt}. s"), "give the bottle to Death", "You poured for me"),
        (
            format!("{crypt}. {CRYPT_TO_CRATER}. e. n"),
            "go to goat's leap. sing. go to oven",
            "singing",
        ),
    ] {
        let player = Player::new();
        let [first, second, third] = ["talk", "talk. talk", &format!("talk. {deed}. talk")]
            .map(|lines| player.hears(&format!("{way}. {lines}")));
        assert!(first != second && !second.contains(memory), "{second}");
        assert!(third.contains(memory), "{third}");
    }
}

#[test]
fn a_deadly_deed_is_warned_of_before_it_kills() {
    for (location, deed) in [(11, "jump"), (16, "swim"), (26, "sleep"), (27, "jump"), (30, "jump")]
    {
        let replies = Player::new().play(&format!("--from {location}"), &[deed; 2].join("\n"));
        assert_eq!([&replies[0]["outcome"], &replies[1]["outcome"]], ["said", "death"]);
    }
}

#[test]
fn every_thing_is_examined_by_its_name_in_every_language() {
    let adventure = read_json(in_repository("adventures/manopla/adventure.json"));
    let things = adventure["items"].as_array().unwrap();
    for location in 1..=35 {
        // In the terminal, a boss is beaten and gone as the party comes in.
        let is_a_boss =
            |id: &Value| ["boar", "the-sexton", "the-salamander"].iter().any(|it| id == it);
        let here = things.iter().filter(|it| it["location"] == location && !is_a_boss(&it["id"]));
        let names =
            here.flat_map(|it| LANGUAGES.map(|code| (it, it["name"][code].as_str().unwrap())));
        let names = Vec::from_iter(names);
        assert!(!names.is_empty(), "location {location} has nothing in it");
        let lines = String::from_iter(names.iter().map(|(_, name)| format!("\nexamine {name}")));
        let (start, way) = match location {
            3 => (2, "take lamp. d"),
            13 => (1, &*format!("{TO_THE_LAKE}. w")),
            14 => (1, &*format!("{TO_THE_LAKE}. w. w")),
            15 => (1, &*format!("{TO_THE_LAKE}. sw")),
            16 => (1, TO_THE_LAKE),
            35 => continue,
            _ => (location, "look"),
        };
        let replies =
            Player::new().play(&format!("--lang en --from {start}"), &[way, &lines].concat());
        for ((thing, name), reply) in names.iter().rev().zip(replies.iter().rev()) {
            assert_eq!(reply["text"], thing["description"]["en"], "{name}");
        }
    }
}

#[test]
fn all_that_the_rules_say_is_in_three_languages() {
    let rules = read_json(in_repository("adventures/manopla/rules.json"));
    for rule in rules.as_array().unwrap() {
        let said = rule["do"].as_array().into_iter().flatten().map(|effect| &effect["say"]);
        for text in said.chain([&rule["label"], &rule["words"]]).filter(|it| !it.is_null()) {
            assert!(LANGUAGES.iter().all(|code| text.get(code).is_some()), "{text}");
        }
    }
}
