use super::*;
use crate::dungeon::{Class, Seat};
use crate::model::Direction::{North, South};
use crate::model::rule::Verb;
use crate::model::{Adventure, EndingId, EndingKind, Location};
use crate::story::tests::to;

fn kinds(replies: Vec<Reply>) -> Vec<ReplyKind> {
    replies.iter().map(|reply| reply.kind).collect()
}

#[test]
fn each_command_of_a_line_gets_one_reply_until_one_is_not_understood() {
    use ReplyKind::*;
    let mut session = start(mill());
    assert_eq!(kinds(session.hear("w. n. take all. xyzzy. s")), [Blocked, Moved, Said, Unknown]);
    assert_eq!(here(&session), MILL);
    for line in ["", " . ", &"n,".repeat(LONGEST_LINE)] {
        assert_eq!(kinds(session.hear(line)), [Unknown]);
    }
}

#[test]
fn a_death_names_its_ending_and_leaves_only_ways_back() {
    let mut session = start(mill());
    let death = session.hear("down").remove(0);
    assert_eq!((death.kind, death.place), (ReplyKind::Death, Destination::Ending(EndingId(1))));
    let before = session.now.checksum(Coverage::Full);
    for line in ["north", "take lamp", "take coin", "look", "save", "go to yard", "wait"] {
        assert!(session.tell(line).starts_with("The game is over."), "{line}");
    }
    session.apply(Input::Join(Seat::ALL[1], Class::Elf));
    assert_eq!(session.now.checksum(Coverage::Full), before);
    assert_eq!(kinds(session.hear("undo")), [ReplyKind::Moved]);
    assert_eq!((session.phase(), session.figures().deaths), (Phase::Scene, 1));
}

#[test]
fn an_undeclared_ending_is_the_stock_death() {
    let mut bundle = mill();
    bundle.adventure.endings.clear();
    let mut session = start(bundle);
    session.hear("down");
    let epilogue = session.epilogue().unwrap();
    assert_eq!((epilogue.kind, epilogue.title), (EndingKind::Death, "You have died"));
}

#[test]
fn undo_retraces_every_change_and_skips_what_changed_nothing() {
    let mut session = start(mill());
    let mut trail = Vec::new();
    for line in ["take lamp", "n", "take all", "d", "put out lamp", "drop all", "go to yard"] {
        trail.push(session.now.checksum(Coverage::Full));
        session.hear(line);
        session.hear("look. w. i. x lamp. drop coin");
    }
    while let Some(earlier) = trail.pop() {
        session.hear("undo");
        assert_eq!(session.now.checksum(Coverage::Full), earlier);
    }
    assert_eq!(session.tell("undo"), "There is nothing to undo.");
}

#[test]
fn trying_again_after_a_death_in_a_scene_keeps_what_was_taken_there() {
    let mut session = start(mill());
    session.hear("take lamp. down");
    session.apply(Input::Command(Command::TryAgain));
    assert_eq!((session.phase(), carried(&session)), (Phase::Scene, vec!["lamp"]));
}

#[test]
fn a_restart_forgets_everything_but_can_be_undone() {
    let mut session = start(mill());
    let fresh = session.now.checksum(Coverage::Full);
    session.hear("take lamp. n");
    assert_eq!(kinds(session.hear("restart")), [ReplyKind::Start]);
    assert_eq!(session.now.checksum(Coverage::Full), fresh);
    session.hear("undo");
    assert_eq!((here(&session), carried(&session)), (MILL, vec!["lamp"]));
}

#[test]
fn a_pressed_command_is_remembered_as_a_typed_one() {
    let mut session = start(mill());
    session.apply(Input::Command(Command::on(Verb::Take, id("lamp"))));
    assert_eq!(session.tell("drop it"), "You drop the brass lamp.");
    let far = replies(session.apply(Input::Command(Command::on(Verb::Take, id("coin")))));
    assert_eq!(far[0].text, "You can't see that here.");
}

#[test]
fn a_player_can_join_in_a_scene_and_stays_through_undo() {
    let mut session = start(mill());
    session.hear("n");
    session.apply(Input::Join(Seat::ALL[2], Class::Wizard));
    session.hear("undo");
    assert_eq!(session.party().0[2].map(|player| player.class), Some(Class::Wizard));
}

#[test]
fn the_language_changes_only_the_words() {
    let (mut english, mut catalan) = (start(mill()), start(mill()));
    catalan.set_locale(language("ca"));
    for line in ["take lamp", "n", "take key", "2", "d", "apaga-la", "u, s, d"] {
        assert_ne!(english.tell(line), catalan.tell(line));
        assert_eq!(english.now.checksum(Coverage::Full), catalan.now.checksum(Coverage::Full));
    }
}

#[test]
fn a_start_that_does_not_exist_is_an_error() {
    let setup = Setup { from: Some(LocationId(99)), ..Setup::default() };
    let error = Session::new(Arc::new(mill()), setup, Locale::default()).unwrap_err();
    assert_eq!(error.to_string(), "there is no location 99 to start at");
    assert!(Session::new(Arc::default(), Setup::default(), Locale::default()).is_err());
}

#[test]
fn a_long_corridor_can_be_walked_retraced_and_undone() {
    const LENGTH: u32 = 3000;
    let room = |nth: u32| Location {
        id: LocationId(nth),
        name: format!("Room {nth}").as_str().into(),
        exits: vec![to(North, LocationId(nth + 1)), to(South, LocationId(nth - 1))],
        ..Location::default()
    };
    let adventure = Adventure { locations: (1..=LENGTH).map(room).collect(), ..Default::default() };
    let mut session = start(Bundle { adventure, ..Bundle::default() });
    (1..LENGTH).for_each(|_| _ = session.hear("n"));
    session.hear("go to room 2");
    assert_eq!(here(&session), LocationId(2));
    (0..LENGTH - 1).for_each(|_| _ = session.hear("undo"));
    assert_eq!(session.visited().count(), 2);
}
