//! Hints, by keyboard, mouse and pad.

use super::*;
use crate::model::Direction::{East, North};
use crate::testing::builder::{AdventureBuilder, END};

fn playing(adventure: AdventureBuilder) -> Visitor {
    let session = Session::new(Arc::new(adventure.0), Setup::default(), Locale::default());
    let run = Run::adventure(session.unwrap(), Source::BuiltIn, None);
    let home = Arc::new(tempfile::tempdir().unwrap());
    Visitor::at(home, Some(Locale::default()), |app| app.playing(run))
}

/// The way out needs the oar, and the way east has no way back.
fn quay() -> AdventureBuilder {
    AdventureBuilder::new()
        .gated(1, North, END, "oar")
        .item("oar", 1)
        .both(2, North, 3)
        .way(1, East, 2)
}

impl Visitor {
    fn hears_the_hint(&mut self) -> &mut Self {
        while self.send([]).text().contains("Thinking") {
            std::thread::yield_now();
        }
        self
    }
}

#[test]
fn a_typed_hint_and_the_button_tell_more_each_time() {
    let mut visitor = playing(quay());
    visitor.say("hint").hears_the_hint().sees("something to do here").does_not_see("Think about");
    visitor.click("Hint").hears_the_hint().sees("Think about").does_not_see("Try \"");
    visitor.press(PadButton::South).hears_the_hint().sees("Try \"");
}

#[test]
fn a_hint_is_dropped_if_the_game_moves_on_first() {
    let mut visitor = playing(quay());
    let line = |text: &str| {
        let letters = text.chars().map(|letter| Event::Typed { letter, repeat: false });
        Vec::from_iter(letters.chain([down(Key::Enter), up(Key::Enter)]))
    };
    visitor.send([line("hint"), line("take oar")].concat()).sees("> hint");
    visitor.hears_the_hint().does_not_see("something to do");
}

#[test]
fn one_button_leads_from_a_lost_game_back_to_when_it_could_be_won() {
    let mut visitor = playing(quay());
    visitor.say("e").say("n").say("s").say("hint").hears_the_hint().sees("no longer be won");
    visitor.press(PadButton::South).does_not_see("Go back");
    visitor.say("hint").hears_the_hint().sees("something to do here");
}

#[test]
fn from_the_pause_menu_it_points_the_way_until_the_key_is_taken() {
    let dungeon = AdventureBuilder::new().map(1, "k....@D.E").way(1, East, END);
    let mut visitor = playing(dungeon);
    let gold = |visitor: &Visitor| {
        let quads = visitor.frame.stage.iter().flat_map(|stage| &stage.quads);
        quads.filter(|it| it.picture.is_none() && it.tint == crate::view::Colour::GOLD).count()
    };
    assert_eq!(gold(visitor.wait(1)), 0);
    visitor.tap(Key::Escape).click("Hint").hears_the_hint().sees("to the west");
    assert!(gold(visitor.click("Resume").wait(5)) > 0);
    assert_eq!(gold(visitor.hold(Key::Left, 150)), 0);
}
