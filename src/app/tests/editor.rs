//! The editor as part of the whole app. Its own tests are in `app::editor`.

use super::*;
use crate::editor::Opening;
use crate::format::load_map;
use crate::model::{Cell, Map};

impl Visitor {
    pub(super) fn chord(&mut self, key: Key) -> &mut Self {
        let modifiers = Modifiers { control: true, ..Modifiers::default() };
        self.send([Event::KeyDown { key, modifiers, repeat: false }]).send([up(key)]).wait(1)
    }

    /// A press, one jump and a release, all within a frame.
    pub(super) fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let mouse = |at, pressed| Event::Mouse { at, button: MouseButton::Left, pressed };
        self.send([Event::Pointer(from)]).wait(1);
        self.send([mouse(from, true), Event::Pointer(to), mouse(to, false)]).wait(1)
    }

    pub(super) fn is_editing(&self) -> bool {
        self.frame.panels.is_some()
    }
}

#[test]
fn a_map_is_painted_undone_saved_and_playtested() {
    let home = Visitor::new().home;
    let path = home.path().join("new.map");
    let opening = Opening::Source(Source::Path(path.clone()));
    let mut visitor = Visitor::at(home, Some(Locale::default()), |app| app.editing(opening));
    let painted = || {
        (load_map(&path).unwrap().find(Cell::is_wall) - Map::empty_room().find(Cell::is_wall)).len()
    };

    visitor.wait(30).drag((540, 300), (740, 300)).chord(Key::S);
    let stroke = painted();
    assert!(stroke >= 8);
    visitor.drag((540, 420), (740, 420)).chord(Key::Z).chord(Key::S);
    assert_eq!(painted(), stroke);

    let saved_stage = visitor.tap(Key::F5).sees("Warrior").stage();
    assert!(visitor.tap(Key::F5).is_editing());
    visitor.wait(1).chord(Key::Y);
    assert_ne!(visitor.tap(Key::F5).stage(), saved_stage, "the playtest has the unsaved stroke");
    assert_eq!(painted(), stroke);
    visitor.tap(Key::F5).wait(1).chord(Key::S);
    assert_eq!(painted(), 2 * stroke);
}

#[test]
fn one_key_turns_the_level_being_played_into_the_level_being_edited() {
    let mut visitor = Visitor::in_the_hall();
    assert!(visitor.tap(Key::F5).is_editing());
    visitor.wait(1).tap(Key::F5).sees("A draughty hall.");
    assert!(visitor.tap(Key::F5).is_editing());
}

#[test]
fn closing_the_window_in_a_playtest_still_asks_about_unsaved_work() {
    let home = Visitor::new().home;
    let opening = Opening::Map(Map::empty_room().into());
    let mut visitor = Visitor::at(home, Some(Locale::default()), |app| app.editing(opening));
    visitor.wait(30).drag((540, 300), (740, 300)).tap(Key::F5).sees("Warrior");
    assert!(visitor.send([Event::CloseRequested]).wait(5).is_editing());
    assert!(!visitor.effects.contains(&Effect::Quit));
}

#[test]
fn the_editors_menu_changes_the_language_of_the_game_too() {
    let ruled = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/adventure-2");
    let (home, opening) = (Visitor::new().home, Opening::Source(Source::Path(ruled.into())));
    let mut visitor = Visitor::at(home, Some(Locale::default()), |app| app.editing(opening));
    visitor.wait(2);
    let (view_menu, spanish) = ((202, 17), (250, 440));
    for at in [view_menu, spanish] {
        visitor.drag(at, at).wait(2);
    }
    assert_eq!(visitor.app.locale().code(), "es");
    visitor.tap(Key::F5).sees("Prueba · Señales: ninguna activada");
    visitor.tap(Key::F5).wait(1);
    visitor.restarted().sees("Nueva partida");
}
