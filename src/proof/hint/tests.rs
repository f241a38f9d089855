use super::*;
use crate::model::Direction::{Down, East, North};
use crate::model::at;
use crate::proof::adventure::tests::{ferry, session};
use crate::testing::builder::{AdventureBuilder, END};

#[test]
fn every_language_has_all_of_the_advice() {
    crate::locale::assert_complete::<Advice>();
}

#[test]
fn asking_again_tells_the_place_then_the_thing_then_the_command() {
    let (session, mut hints) = (session(ferry().0, false), Hints::default());
    let said = [(); 3].map(|()| hints.next(&session));
    assert!(said.iter().all(|hint| hint.command.as_deref() == Some("east")));
    assert_eq!(
        said.map(|hint| hint.text),
        [
            "There is something to do in another place: Inn. Ask again for more.",
            "There is something to do in another place: Inn. Think about the rum. Ask again for more.",
            "There is something to do in another place: Inn. Think about the rum. The way there begins with \"east\". Try \"take the rum\".",
        ]
    );
}

#[test]
fn a_lost_game_gets_the_number_of_undos_to_when_it_could_be_won() {
    let mut session = session(ferry().0, false);
    session.apply(Input::Line("e. take rum. give rum to guard. w. e. w".to_owned()));
    let hint = Hints::default().next(&session);
    assert_eq!((hint.command, hint.undos), (None, Some(4)));
    assert!(
        hint.text.ends_with("Undo 4 times to go back to when it could, at this place: Inn."),
        "{}",
        hint.text
    );
}

#[test]
fn a_game_that_could_never_be_won_says_so() {
    let hint = Hints::default().next(&session(AdventureBuilder::new().both(1, Down, 2).0, false));
    assert_eq!((hint.command, hint.undos), (None, None));
}

#[test]
fn in_a_dungeon_it_points_at_the_next_thing_on_the_way() {
    let dungeon =
        AdventureBuilder::new().map(1, "k...@D.E #####N##").way(1, East, END).way(1, North, 1);
    let hint = Hints::default().next(&session(dungeon.0, false));
    assert_eq!(hint.target, Some(at(0, 0)));
    assert!(hint.text.contains("to the west"), "{}", hint.text);
}

#[test]
fn no_hint_sends_the_party_in_and_straight_out_again() {
    let session = session(crate::format::Source::Example.open().unwrap().bundle, false);
    let Plan(legs) = Proof::of(&session).unwrap().plan(&Goal::Win).unwrap().unwrap();
    let is_a_stroll = |pair: &&[Leg]| {
        let only_walks =
            |leg: &Leg| !leg.is_notable && matches!(leg.task, Task::Story(Move::Go(_)));
        pair.iter().all(only_walks) && pair[1].outcome.arrivals().eq([pair[0].location()])
    };
    assert_eq!(
        Vec::from_iter(legs.windows(2).filter(is_a_stroll).map(|it| it[0].in_words())),
        [""; 0]
    );
}
