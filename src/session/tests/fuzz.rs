//! Random lines, plays and files. `MANOPLA_FUZZ=100` tries a hundred times as many.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::*;
use crate::dungeon::{Class, Seat};
use crate::session::envelope::Envelope;
use crate::session::saves::Saved;

use crate::testing::builder::AdventureBuilder;
use crate::testing::fuzzed;

/// Mostly words that mean something, in any order, among marks and stray characters.
fn line() -> impl Strategy<Value = String> {
    let files =
        Locale::all().flat_map(|it| ["vocabulary.json", "verbs.json"].map(|name| it.file(name)));
    let files = files.flatten();
    let known: Vec<_> = files.flat_map(|file| file.split('"').skip(1).step_by(2)).collect();
    let names = vec!["lamp", "key", "oro", "clau d'or", "mill", "yard", "2", "take", "go", "all"];
    let piece = prop_oneof![
        5 => select(known).prop_map(str::to_owned),
        3 => select(names).prop_map(str::to_owned),
        1 => prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter),
    ];
    let gap = select(vec![" ", " ", " ", " ", ", ", ". ", "'", "-", "\"", " i ", "", ";"]);
    let pieces = prop::collection::vec((piece, gap), 0..6);
    pieces.prop_map(|pieces| pieces.into_iter().map(|(piece, gap)| piece + gap).collect())
}

fn burst() -> impl Strategy<Value = Vec<Input>> {
    let lines = vec!["n", "s", "d", "u", "take all", "drop all", "undo", "undo", "restart", "back"];
    prop_oneof![
        4 => (select(&Heading::ALL[..]), 1..150usize).prop_map(|(way, ticks)| vec![holding(Some(way)); ticks]),
        4 => select(lines).prop_map(|line| vec![Input::Line(line.to_owned())]),
        1 => line().prop_map(|line| vec![Input::Line(line)]),
        1 => select(&Seat::ALL[..]).prop_map(|seat| vec![Input::Join(seat, Class::Elf)]),
        1 => select(vec![Input::Command(Command::TryAgain), Input::Command(Command::RestartDungeon)]).prop_map(|input| vec![input]),
    ]
}

/// A file with some of its values replaced and its checksum put right, so that they are read.
fn forged(kind: &'static str, file: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let content = serde_json::from_slice::<Value>(file).unwrap()["content"].take();
    let mut places = Vec::new();
    pointers(&content, String::new(), &mut places);
    let value = prop_oneof![
        4 => select(vec![0, 1, 2, 4, 7, 9, 13, 31, 32, 255, 65535, u32::MAX.into(), u64::MAX]).prop_map(Value::from),
        1 => select(vec![json!(null), json!(-1), json!([]), json!({}), json!(true), json!([[[3, 1], "G"], [[3, 1], "#"]])]),
        1 => select(vec!["", "lamp", "0x", "1xñ", "9x3f", "2x0102030405", "T".repeat(32).leak()]).prop_map(Value::from),
    ];
    prop::collection::vec((select(places), value), 1..3).prop_map(move |changes| {
        let mut content = content.clone();
        for (place, value) in changes {
            if let Some(old) = content.pointer_mut(&place) {
                *old = value;
            }
        }
        Envelope { kind, version: 1 }.seal(&content)
    })
}

fn pointers(value: &Value, place: String, all: &mut Vec<String>) {
    match value {
        Value::Array(values) => (values.iter().enumerate())
            .for_each(|(nth, value)| pointers(value, format!("{place}/{nth}"), all)),
        Value::Object(values) => {
            values.iter().for_each(|(key, value)| pointers(value, format!("{place}/{key}"), all));
        }
        _ => {}
    }
    all.push(place);
}

fn with_byte(file: &[u8], at: Index, byte: u8) -> Vec<u8> {
    let mut bytes = file.to_vec();
    *at.get_mut(&mut bytes) = byte;
    bytes
}

proptest! {
    #![proptest_config(fuzzed(100))]

    #[test]
    fn every_line_is_answered(lines in prop::collection::vec(line(), 1..8), is_ruled: bool) {
        let ruled = AdventureBuilder(mill()).person("oro", 4).rules(
            "[{on: 'talk', topic: 'mill'}, {on: 'move', thing: 'gold', with: 'lamp'}, {on: 'push'}]",
        );
        let mut game = Game::new(start(if is_ruled { ruled.0 } else { mill() }));
        game.hear("take lamp. north");
        for line in lines {
            game.session().completions(&line);
            let happenings = game.apply(Input::Line(line));
            let is_handed_over =
                happenings.iter().any(|it| matches!(it, Happening::WantsQuit | Happening::WantsHint));
            let said = replies(happenings);
            prop_assert!(is_handed_over || !said.is_empty());
            prop_assert!(said.iter().all(|reply| !reply.text.is_empty()));
        }
    }

    #[test]
    fn a_forged_save_is_refused_or_plays(bytes in forged("save", saves::FROZEN)) {
        if let Ok(saved) = Saved::read(&bytes) {
            let mut session = start(haunted_mill());
            session.apply(Input::Load(Box::new(saved.save)));
            session.idle(10);
            prop_assert!(!session.hear("look. places. take all. back. go to mill").is_empty());
        }
    }

    #[test]
    fn a_changed_byte_is_refused_or_changes_nothing(at in any::<Index>(), byte in any::<u8>()) {
        if let Ok(saved) = Saved::read(&with_byte(saves::FROZEN, at, byte)) {
            prop_assert_eq!(saved, Saved::read(saves::FROZEN).unwrap());
        }
        if let Ok(recording) = Recording::read(&with_byte(replays::FROZEN, at, byte)) {
            prop_assert_eq!(recording.steps, Recording::read(replays::FROZEN).unwrap().steps);
        }
    }
}

proptest! {
    #![proptest_config(fuzzed(12))]

    #[test]
    fn a_forged_replay_is_refused_or_plays(bytes in forged("replay", replays::FROZEN)) {
        if let Ok((session, _)) = Recording::read(&bytes).and_then(|it| it.verify()) {
            prop_assert!(!session.opening().text.is_empty());
        }
    }

    #[test]
    fn any_play_verifies_and_undoes_to_the_start(bursts in prop::collection::vec(burst(), 1..30)) {
        let mut game = Game::new(start(with_map(haunted_mill(), CELLAR, "<@..G"))).recorded();
        bursts.concat().into_iter().for_each(|input| _ = game.apply(input));
        let recording = Recording::read(&game.recording().unwrap().write()).unwrap();
        prop_assert_eq!(recording.verify().unwrap().1, None);
        while game.session().can_undo() {
            game.hear("undo");
        }
        prop_assert_eq!(game.session().story().progress(), game.session().beginning.progress());
    }
}
