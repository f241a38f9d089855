use super::*;
use crate::model::Direction::{East, North, South};
use crate::model::rule::Flag;
use crate::proof::adventure::tests::ferry;
use crate::session::{Session, Setup};
use crate::story::tests::id;
use crate::testing::builder::{AdventureBuilder, END};

fn author(adventure: AdventureBuilder) -> Author {
    Author::with(Opening::Bundle(adventure.0.into()), None)
}

/// The key lies in 2 and opens the way to 3, a dungeon that sets a flag and counts arrivals.
fn vault() -> AdventureBuilder {
    let ways = AdventureBuilder::new().both(1, East, 2).gated(1, North, 3, "key");
    let ways = ways.way(3, South, 1).way(3, North, END).named(3, "Vault");
    ways.map(3, "S.@..P..N").item("key", 2).last_item(|it| it.name = "the key".into()).rules(
        "[{on: 'enter', at: 2, do: {set: 'seen'}}, {on: 'enter', at: 3, once: 'in', do: {say: 'Cold.'}}]",
    )
}

impl Author {
    /// Presses F5, and begins the game that it asks for.
    pub(super) fn playtest(&mut self) -> Session {
        self.0.state_mut().1.clear();
        self.tap(Key::F5);
        self.until(|it| !it.requests().is_empty());
        let [Request::Playtest { bundle, from, progress, .. }] = self.requests() else {
            panic!("no playtest")
        };
        let setup = Setup { from: *from, ..Setup::default() };
        Session::midway(bundle.clone(), setup, progress.as_deref(), Default::default()).unwrap()
    }
}

#[test]
fn the_walkthrough_names_each_step_and_lights_its_card_and_exit() {
    let mut author = author(ferry());
    author.click("Walkthrough");
    author.waits_for("5 steps");
    author.0.get_by_label("give the rum to Marta");
    (0..3).for_each(|_| author.tap(Key::PageDown));
    let inn = LocationId(2);
    assert_eq!(author.editor().location(), Some(inn));
    assert_eq!(author.editor().panels.graph.lit_exit, Some((Node::Location(inn), East.opposite())));
    assert!(author.sees("Carrying the rum."));
    author.click("Play");
    author.waits_for("5 of 5");
}

#[test]
fn it_says_when_there_is_no_walkthrough() {
    let mut author = author(AdventureBuilder::new().both(1, East, 2));
    author.tap(Key::F7);
    author.waits_for("There is no walkthrough");
}

#[test]
fn the_bot_plays_the_whole_adventure_and_its_game_can_be_watched() {
    let mut author = author(vault());
    author.key(CTRL, Key::F6);
    author.waits_for("Warrior won");
    assert!(author.sees("50 health lost"));
    author.click("Watch");
    let [Request::WatchAdventure { recording, .. }] = author.requests() else {
        panic!("nothing to watch")
    };
    let (session, drift) = recording.verify().unwrap();
    assert!(drift.is_none() && session.epilogue().is_some());
}

#[test]
fn a_playtest_starts_with_what_a_player_has_there_unless_the_author_ticks_otherwise() {
    let mut author = author(vault());
    author.0.state_mut().0.go_to(Node::Location(LocationId(3)), false);
    let has = |session: &Session| {
        let story = session.story();
        (story.carries(&id("key")), story.progress().flags.contains(&Flag("seen".into())))
    };
    let session = author.playtest();
    assert_eq!((has(&session), session.story().progress().way_back), ((true, true), Some(South)));
    assert!(session.opening().text.contains("Cold."), "the arrival's rules fire in the playtest");

    author.click("Playtest with…");
    author.waits_for("The walkthrough first comes here");
    author.click("the key");
    author.click("seen");
    author.click("Close");
    let session = author.playtest();
    assert_eq!(has(&session), (false, false));
    assert_eq!(
        session.story().place_of(&id("key")),
        crate::model::rule::Place::Location(LocationId(2))
    );
}

#[test]
fn a_ticked_flag_opens_the_walls_that_its_rule_would() {
    let ways = AdventureBuilder::new().both(1, East, 2).way(2, East, END).map(2, "W@^.E .=...");
    let rules = "[{on: 'pull', thing: 'lever', once: 'pulled', do: {open: 1, in: 2}}]";
    let mut author = author(ways.scenery("lever", 1, 0).rules(rules));
    author.0.state_mut().0.go_to(Node::Location(LocationId(2)), false);
    let opened = |author: &mut Author| author.playtest().story().opened(LocationId(2)).count();
    assert_eq!(opened(&mut author), 0);
    author.click("Playtest with…");
    author.waits_for("The walkthrough first comes here");
    author.clicks(["pulled", "Close"]);
    assert_eq!(opened(&mut author), 1);
}
