//! Keyboards other than the US one, and touchpads. Keys are named by their place.

use super::*;
use crate::editor::Opening;
use crate::format::load_map;
use crate::model::{Cell, Map};

/// Editing a new map on `layout`, and where that is saved.
fn author_with(layout: Layout) -> (Visitor, PathBuf) {
    let home = Visitor::new().home;
    let path = home.path().join("new.map");
    let opening = Opening::Source(Source::Path(path.clone()));
    let mut visitor = Visitor::at(home, Some(Locale::default()), |app| app.editing(opening));
    visitor.send([Event::Layout(layout)]).wait(30);
    (visitor, path)
}

fn painted(path: &std::path::Path) -> usize {
    (load_map(path).unwrap().find(Cell::is_wall) - Map::empty_room().find(Cell::is_wall)).len()
}

#[test]
fn undo_is_on_the_letter_z_or_else_in_its_place() {
    for (layout, z) in
        [(Layout::french(), Key::W), (Layout::german(), Key::Y), (Layout::russian(), Key::Z)]
    {
        let (mut visitor, path) = author_with(layout);
        visitor.drag((540, 300), (740, 300)).chord(Key::S);
        assert!(painted(&path) >= 8);
        assert!(visitor.chord(z).chord(Key::S).is_editing());
        assert_eq!(painted(&path), 0);
    }
}

#[test]
fn select_all_on_a_french_keyboard_does_not_quit() {
    let (mut visitor, _) = author_with(Layout::french());
    assert!(visitor.chord(Key::Q).wait(5).is_editing() && !visitor.effects.contains(&Effect::Quit));
    assert!(visitor.chord(Key::A).wait(5).effects.contains(&Effect::Quit));
}

#[test]
fn a_bracket_typed_with_alt_gr_widens_the_brush() {
    let (mut visitor, path) = author_with(Layout::spanish());
    let modifiers = Modifiers { alt_gr: true, ..Modifiers::default() };
    let key = Event::KeyDown { key: Key::RightBracket, modifiers, repeat: false };
    visitor.send([key, Event::Typed { letter: ']', repeat: false }, up(Key::RightBracket)]);
    visitor.wait(1).drag((640, 300), (640, 300)).chord(Key::S);
    assert_eq!(painted(&path), 4);
}

#[test]
fn the_paste_command_asks_the_system_for_its_text() {
    let (mut visitor, path) = author_with(Layout::default());
    visitor.chord(Key::P).type_in("paste").wait(1).tap(Key::Enter).wait(20);
    assert!(visitor.effects.contains(&Effect::Paste));
    visitor.send([Event::Paste("###".into())]).wait(1).drag((640, 300), (640, 300)).chord(Key::S);
    assert_eq!(painted(&path), 3);
}

#[test]
fn the_second_player_walks_by_place_and_is_told_the_letters() {
    let mut visitor = Visitor::in_level("X...@");
    visitor.send([Event::Layout(Layout::french())]).tap(Key::F).sees("Q and D choose").tap(Key::G);
    visitor.hold(Key::A, 90).sees("You have won");
}

#[test]
fn an_input_method_is_wanted_only_at_the_prompt() {
    let mut visitor = Visitor::in_the_hall();
    assert!(!visitor.frame.takes_text);
    assert!(visitor.tap(Key::Enter).frame.takes_text);
    assert!(!visitor.tap(Key::Enter).frame.takes_text);
}

#[test]
fn a_touchpads_small_steps_add_up_to_lines() {
    let mut controls = crate::app::controls::Controls::default();
    let lines = (0..16).map(|_| {
        controls.note(&Event::Wheel { right: 0.0, up: -0.125 });
        controls.scrolled()
    });
    assert_eq!(lines.sum::<isize>(), -6);
}
