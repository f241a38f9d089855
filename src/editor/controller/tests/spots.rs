//! The box of a scene's picture where a thing is painted.

use egui::accesskit::Role;
use egui::{Rect, pos2};

use super::*;
use crate::model::Spot;

const HEADER: &str = r#"{"version": 2, "items": [
  // She never moves.
  {"id": "gull",   "name": "the gull", "location": 1, "note": "mine"},
  {"id": "boat", "name": "the boat", "location": 1, "spot": [10,10, 400,200]},
  {"id": "crab", "name": "the crab", "location": 0}]}"#;
const LOCATIONS: &str = r#"[
  {"id": 1, "name": "Quay", "picture": "quay.png", "exits": []},
  {"id": 2, "name": "Pier", "picture": "quay.png", "exits": []},
  {"id": 3, "name": "Loft", "exits": []}]"#;
const RULES: &str =
    r#"[{"on": "dig", "do": [{"move": "crab", "to": 3}, {"picture": "quay.png"}]}]"#;
/// Larger than the texture that the editor keeps of it.
const SIZE: (u32, u32) = (1200, 600);

fn at_the_thing(name: &str) -> (Author, tempfile::TempDir) {
    let folder = folder_of(&[
        ("adventure.json", HEADER),
        ("locations.json", LOCATIONS),
        ("rules.json", RULES),
    ]);
    image::RgbaImage::new(SIZE.0, SIZE.1).save(folder.path().join("quay.png")).unwrap();
    let mut author = Author::of_path(folder.path());
    author.0.set_size(vec2(1280.0, 1200.0));
    author.send([]);
    author.click(name);
    (author, folder)
}

impl Author {
    /// Where a pixel of the picture is on the screen.
    fn pixel(&self, (x, y): (i32, i32)) -> Pos2 {
        let area = self.0.get_by_label("In the picture").raw_bounds().unwrap();
        let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|it| it as f32);
        let share = vec2(x as f32 / SIZE.0 as f32, y as f32 / SIZE.1 as f32);
        Rect::from_min_max(pos2(x0, y0), pos2(x1, y1)).lerp_inside(share)
    }

    fn draw_box(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(self.pixel(from), self.pixel(to), PointerButton::Primary, Modifiers::NONE);
    }

    fn spot(&self) -> Option<[u16; 4]> {
        let index = self.editor().panels.graph.selection.item.expect("a thing is selected");
        self.document().outline().items[index].spot.map(|Spot { x, y, w, h }| [x, y, w, h])
    }
}

#[test]
fn a_drag_draws_the_box_in_the_pictures_pixels_as_one_step() {
    let (mut author, _folder) = at_the_thing("the gull");
    author.draw_box((100, 50), (300, 250));
    assert_eq!((author.spot(), author.steps()), (Some([100, 50, 200, 200]), 1));
    author.draw_box((1000, 500), (1250, -80));
    assert_eq!((author.spot(), author.steps()), (Some([1000, 0, 200, 500]), 2));
    author.key(CTRL, Key::Z);
    assert_eq!(author.spot(), Some([100, 50, 200, 200]));
}

#[test]
fn a_click_and_a_cancelled_drag_change_nothing() {
    let (mut author, _folder) = at_the_thing("the gull");
    author.draw_box((100, 50), (300, 250));
    author.draw_box((600, 300), (604, 304));
    author.undo_during_drag(author.pixel((500, 100)), author.pixel((900, 400)));
    assert_eq!((author.spot(), author.steps()), (Some([100, 50, 200, 200]), 1));
}

#[test]
fn saving_adds_or_removes_the_box_and_keeps_the_rest_of_the_file() {
    let (mut author, folder) = at_the_thing("the gull");
    let saved = |author: &mut Author| {
        author.key(CTRL, Key::S);
        std::fs::read_to_string(folder.path().join("adventure.json")).unwrap()
    };
    author.draw_box((300, 250), (100, 50));
    let boxed = HEADER.replace(r#""mine""#, r#""mine", "spot": [100, 50, 200, 200]"#);
    assert_eq!(saved(&mut author), boxed);
    author.click("Remove the box");
    assert_eq!(saved(&mut author), HEADER);
}

#[test]
fn a_moved_thing_keeps_its_box_only_in_the_same_picture() {
    let (mut author, _folder) = at_the_thing("the boat");
    let move_to = |author: &mut Author, to| {
        author.0.get_by_role(Role::ComboBox).click();
        author.send([]);
        author.click(to);
    };
    move_to(&mut author, "Pier");
    assert_eq!((author.spot(), author.steps()), (Some([10, 10, 400, 200]), 1));
    move_to(&mut author, "Loft");
    assert!(author.spot().is_none() && !author.sees("In the picture"));
    author.key(CTRL, Key::Z);
    assert_eq!(author.spot(), Some([10, 10, 400, 200]));
}

#[test]
fn a_thing_that_a_rule_brings_is_boxed_in_the_picture_that_the_rule_sets() {
    let (mut author, _folder) = at_the_thing("the crab");
    author.draw_box((0, 0), (60, 60));
    assert_eq!(author.spot(), Some([0, 0, 60, 60]));
}
