//! The floor that the map shows.

use super::*;
use crate::model::{Cell, Direction};
use crate::view::sprite::Sprite;

/// A corridor that is longer than the view, with a key near its far end.
const LONG: &str = "@..........................k...E";

impl Visitor {
    /// Whether this cell is drawn anywhere but on the stage.
    fn is_shown(&self, cell: Cell) -> bool {
        let sprite = Sprite::of_cell(cell).unwrap();
        let sheet = self.app.cx.art.sheet(sprite.sheet);
        let mut quads = self.frame.quads.iter().filter(|quad| quad.from == sprite.area());
        quads.any(|quad| quad.picture.iter().any(|it| Arc::ptr_eq(it, sheet)))
    }
}

#[test]
fn a_lone_map_shows_what_has_been_in_view_and_no_more() {
    let mut visitor = Visitor::in_level(LONG);
    assert!(!visitor.tap(Key::Tab).does_not_see("Untried").is_shown(Cell::Key));
    visitor.tap(Key::Tab).hold(Key::Right, 230).hold(Key::Left, 230);
    assert!(visitor.tap(Key::Tab).is_shown(Cell::Key));
}

#[test]
fn the_dark_keeps_what_no_hero_has_been_near() {
    let mut visitor = Visitor::new();
    let dark = LOCATIONS.replacen(r#""map""#, r#""ambientLight": 0, "map""#, 1);
    fs::write(visitor.toll().join("locations.json"), dark).unwrap();
    visitor.click("Adventures").click("The Toll").click("Start");
    assert!(!visitor.tap(Key::Tab).is_shown(Cell::Exit(Direction::East)));
    visitor.tap(Key::Tab).hold(Key::Right, 65);
    assert!(visitor.tap(Key::Tab).is_shown(Cell::Exit(Direction::East)));
}

#[test]
fn a_floor_is_remembered_from_elsewhere_on_return_and_after_a_restart() {
    let mut visitor = Visitor::new();
    fs::write(visitor.toll().join("hall.txt"), "S@.............................E").unwrap();
    let far_behind = Cell::Exit(Direction::South);
    visitor.click("Adventures").click("The Toll").click("Start");
    visitor.hold(Key::Right, 340).wait(60).sees("A gate with a slot.");
    assert!(visitor.tap(Key::Tab).sees("Porch").is_shown(far_behind));
    assert!(visitor.tap(Key::Tab).say("west").tap(Key::Tab).is_shown(far_behind));
    assert!(visitor.restarted().click("Continue").tap(Key::Tab).is_shown(far_behind));
}

#[test]
fn an_arcade_level_has_its_floor() {
    let mut visitor = Visitor::new();
    visitor.click("Arcade").click("Start").click("Start").sees("Tab map").tap(Key::Tab);
    visitor.sees("Level 1").does_not_see("Score").click("Back").sees("Score");
}
