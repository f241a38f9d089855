use super::*;
use crate::dungeon::{Class, Difficulty, Seat};
use crate::model::Direction;
use crate::model::rule::Verb;
use crate::session::replay::ReplayStep;

pub const FROZEN: &[u8] = include_bytes!("../../../tests/samples/mill-1.replay");

/// A game with every kind of input, among monsters.
fn eventful() -> Game {
    let bundle = with_map(haunted_mill(), CELLAR, "<@....G ..g...a");
    let mut game =
        Game::new(start_with(bundle, Setup { seed: u64::MAX, ..Setup::default() })).recorded();
    game.hear("cógelo todo y mira abajo");
    let save = save_of(game.session());
    game.apply(Input::Command(Command::on(Verb::Drop, id("lamp"))));
    game.apply(Input::Load(Box::new(save)));
    game.apply(Input::Difficulty(Difficulty::Hard));
    game.apply(Input::Command(Command::Go(Direction::North)));
    game.walk_to(4);
    game.apply(Input::Command(Command::RestartDungeon));
    game.walk_to(8);
    game.walk(Heading::East, |session| here(session) == CELLAR);
    game.apply(Input::Join(Seat::ALL[2], Class::Elf));
    let fire = Intent { walk: Some(Heading::East), fire: true, magic: true, feat: true };
    (0..200).for_each(|_| {
        _ = game.apply(Input::Tick([Intent::default(), fire, fire, Intent::default()]))
    });
    game.apply(Input::Command(Command::TryAgain));
    game.idle(75);
    game
}

#[test]
fn a_recording_plays_back_to_the_same_game_through_its_file() {
    let game = eventful();
    let recording = game.recording().unwrap();
    let read = Recording::read(&recording.write()).unwrap();
    assert_eq!((&read.steps, read.setup), (&recording.steps, recording.setup));
    let (session, drift) = read.verify().unwrap();
    assert_eq!(drift, None);
    assert_eq!(session.world(), game.session().world());
}

#[test]
fn a_lone_map_is_recorded_whole() {
    let mut game = Game::new(start(Bundle::of_map(Map::drawn("@$X")))).recorded();
    game.walk(Heading::East, |session| session.phase() != Phase::Dungeon);
    let (session, drift) =
        Recording::read(&game.recording().unwrap().write()).unwrap().verify().unwrap();
    assert_eq!((session.epilogue(), drift), (game.session().epilogue(), None));
}

#[test]
fn the_same_play_gives_the_same_bytes() {
    assert_eq!(eventful().recording().unwrap().write(), eventful().recording().unwrap().write());
}

#[test]
fn a_mismatch_names_the_tick() {
    let mut game = Game::new(start(Bundle::of_map(Map::drawn("@.....")))).recorded();
    game.idle(300);
    let mut recording = game.recording().unwrap();
    let Input::Tick(walking) = holding(Some(Heading::East)) else { unreachable!() };
    recording.steps[4] = ReplayStep::Ticks(60, walking);
    let drift = recording.verify().unwrap().1.unwrap();
    assert_eq!((drift.agreed, drift.tick), (120, 180));
    assert!(drift.to_string().contains("at tick 180"));
}

#[test]
fn a_cut_recording_is_refused_wherever_it_is_cut() {
    for length in (0..FROZEN.len() - 1).step_by(97).chain([FROZEN.len() - 2]) {
        assert!(Recording::read(&FROZEN[..length]).is_err(), "{length}");
    }
}

#[test]
fn one_made_under_other_rules_opens_and_says_so() {
    let recording = eventful().recording().unwrap();
    assert!(!recording.has_other_rules());
    let other = Recording { rules_version: recording.rules_version + 1, ..recording };
    assert!(Recording::read(&other.write()).unwrap().has_other_rules());
}

#[test]
fn a_recording_of_the_first_version_is_written_as_it_was_read() {
    let written = Recording::read(FROZEN).unwrap().write();
    assert_eq!(Recording::read(&written).unwrap().verify().unwrap().1, None);
}

#[test]
fn a_new_checksum_sees_what_the_first_missed() {
    let after_a_walk = |drawing| {
        let mut session = start(Bundle::of_map(Map::drawn(drawing)));
        (0..20).for_each(|_| _ = session.apply(holding(Some(Heading::East))));
        [Coverage::Partial, Coverage::Full].map(|coverage| session.now.checksum(coverage))
    };
    let far = "#".repeat(29);
    let (grunt, demon) = (format!("@.{far}g"), format!("@.{far}u"));
    for (one, other) in [("@.#f", "@.#$"), ("@i", "@("), (&grunt, &demon)] {
        let (one, other) = (after_a_walk(one), after_a_walk(other));
        assert!(one[0] == other[0] && one[1] != other[1], "{one:?} {other:?}");
    }
}

#[test]
fn a_copy_of_a_session_shares_its_history() {
    let mut session = start(mill());
    session.hear("take lamp, north, south, north");
    let copy = session.clone();
    assert!(std::ptr::eq(copy.history.top().unwrap(), session.history.top().unwrap()));
}

#[test]
fn a_save_is_not_a_replay() {
    let error = Recording::read(super::saves::FROZEN).unwrap_err();
    assert_eq!(error.to_string(), "it isn't a Manopla replay");
}

#[test]
fn checksums_that_take_longer_come_less_often_and_still_verify() {
    let mut bundle = mill();
    let pebble = |nth| crate::model::Item { id: id(&format!("pebble{nth}")), ..Default::default() };
    bundle.adventure.items.extend((0..9 * 64).map(pebble));
    let mut game = Game::new(start(bundle)).recorded();
    for item in 0..9 * 64 {
        game.apply(Input::Command(Command::on(Verb::Drop, id(&format!("pebble{item}")))));
    }
    let checks = |game: &Game| {
        let steps = game.recording().unwrap().steps;
        steps.iter().filter(|step| matches!(step, ReplayStep::Check(_))).count()
    };
    let before = checks(&game);
    (0..100).for_each(|_| _ = game.apply(Input::Command(Command::Look)));
    assert_eq!(checks(&game) - before, 10);
    assert_eq!(game.recording().unwrap().verify().unwrap().1, None);
}
