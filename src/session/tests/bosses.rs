//! What a boss does to the story, and the story to a boss.

use super::*;
use crate::bot::Autoplayer;
use crate::model::Direction::{East, North, South};
use crate::testing::builder::{AdventureBuilder, END};

const SEALED: &str = "This way is sealed until the master of this place is beaten.";

/// A porch with a bell, a lair to its north, and the end to the lair's east.
fn lair() -> Bundle {
    let drawing = "
        ################
        #..............#
        #..............#
        #...........♨..#
        #..............#
        #.@............#
        #....E.........#
        ##S#############";
    let places = AdventureBuilder::new().both(1, North, 2).way(2, East, END).map(2, drawing);
    let rules = "[{on: 'use', thing: 'bell', do: [{say: 'Dong.'}, {weaken: true, in: 2}]},
                  {on: 'boss', at: 2, do: {say: 'It drops a tooth.'}}]";
    places.scenery("bell", 1, 0).rules(rules).0
}

fn inside(setup: Setup) -> Session {
    let mut session = start_with(lair(), setup);
    session.hear("north");
    session
}

/// Lets the bot fight until the boss is gone, and gives what was said.
fn fight(session: &mut Session) -> String {
    let (mut bot, mut said) = (Autoplayer::new(), String::new());
    while session.world().expect("the lair").boss().is_some() {
        let input = bot.next(session).expect("the bot goes on");
        said.extend(replies(session.apply(input)).into_iter().map(|reply| reply.text));
    }
    said
}

#[test]
fn a_boss_seals_the_way_on_but_not_the_way_back() {
    let mut session = inside(Setup::default());
    session.walk(Heading::East, |session| cell(session).x() == 3);
    session.walk(Heading::North, |session| cell(session).y() == 5);
    session.walk(Heading::East, |session| cell(session).x() == 5);
    let said: Vec<_> = (0..40).flat_map(|_| session.give(holding(Some(Heading::South)))).collect();
    assert_eq!(replies(said)[0].text, SEALED);
    assert!(session.epilogue().is_none());
    assert!(session.story().is_sealed(East) && !session.story().is_sealed(South));
}

#[test]
fn beating_it_fires_its_rule_and_breaks_the_seal_for_good() {
    let mut session = inside(Setup::default());
    let said = fight(&mut session);
    assert!(said.contains("It drops a tooth.") && said.contains("seals are broken"), "{said}");
    let mut loaded = start(lair());
    loaded.apply(Input::Load(Box::new(save_of(&session))));
    for session in [session, loaded] {
        assert!(!session.story().is_sealed(East) && session.world().unwrap().boss().is_none());
    }
}

#[test]
fn a_save_made_before_it_is_beaten_still_has_it() {
    let mut loaded = start(lair());
    loaded.apply(Input::Load(Box::new(save_of(&inside(Setup::default())))));
    assert!(loaded.story().is_sealed(East) && loaded.world().unwrap().boss().is_some());
}

#[test]
fn a_puzzle_elsewhere_weakens_it() {
    let is_weakened = |line| {
        let mut session = start(lair());
        session.hear(line);
        session.world().unwrap().boss().unwrap().is_weakened
    };
    assert!(is_weakened("use bell. north") && !is_weakened("north"));
}

#[test]
fn where_dungeons_count_as_walked_it_counts_as_beaten() {
    let mut session = start_with(lair(), Setup { walked: true, ..Setup::default() });
    let said: String = session.hear("north. east").into_iter().map(|reply| reply.text).collect();
    assert!(said.contains("It drops a tooth.") && session.epilogue().is_some(), "{said}");
}
