use super::*;
use crate::model::{Adventure, Destination, Direction, EndingId, EndingKind, Exit, Location, Text};

const FIRST: LocationId = LocationId(1);
const SECOND: LocationId = LocationId(2);

/// A farm, and a crater to its east, which is selected.
pub fn two_locations() -> Author {
    let mut author = Author::of_map(Map::empty_room());
    author.command("new adventure");
    for (name, then) in [("Farm", Some(Key::ArrowRight)), ("Crater", None)] {
        author.write(name);
        author.tap(Key::Enter);
        then.into_iter().for_each(|key| author.key(CTRL, key));
    }
    author.tap(Key::Home);
    author
}

impl Author {
    fn card(&self, id: LocationId, port: Option<Direction>) -> Pos2 {
        self.editor().panels.graph.place_of(Node::Location(id), port)
    }

    fn pull(&mut self, from: Pos2, to: Pos2, held: Modifiers) {
        self.drag(from, to, PointerButton::Primary, held);
    }

    fn leads(&self, from: LocationId, direction: Direction) -> Option<Destination> {
        Some(self.document().location(from)?.exit(direction)?.destination)
    }

    fn name(&self, id: LocationId) -> &Text {
        &self.document().location(id).unwrap().name
    }
}

/// A square of locations that are joined east to west.
fn field(side: u32) -> Adventure {
    let location = |id: u32| {
        let next = Destination::Location(LocationId(id + 1));
        let card = crate::model::Card { x: (id % side * 260) as i32, y: (id / side * 160) as i32 };
        let exits =
            Vec::from_iter((id % side + 1 < side).then(|| Exit::new(Direction::East, next)));
        Location {
            id: LocationId(id),
            name: "Field".into(),
            exits,
            card: Some(card),
            ..Location::default()
        }
    };
    Adventure {
        start: Some(LocationId(side * (side / 2) + side / 2)),
        locations: (side..side * (side + 1)).map(location).collect(),
        ..Adventure::default()
    }
}

#[test]
fn ctrl_arrow_makes_a_named_neighbour_with_the_way_back() {
    let author = two_locations();
    assert_eq!(author.document().leads_back(FIRST, Direction::East), Some(SECOND));
    assert_eq!((author.name(FIRST), author.name(SECOND)), (&"Farm".into(), &"Crater".into()));
}

#[test]
fn a_click_on_a_line_unfolds_the_exit_of_its_nearer_end() {
    let mut author = two_locations();
    let ends = [(FIRST, Direction::East), (SECOND, Direction::West)];
    let [west, east] = ends.map(|(id, port)| author.card(id, Some(port)));
    let middle = west.lerp(east, 0.5);
    for (by, exit) in [
        (vec2(-4.0, 3.0), Some(ends[0])),
        (vec2(4.0, -3.0), Some(ends[1])),
        (vec2(0.0, 20.0), None),
    ] {
        author.pull(middle + by, middle + by, Modifiers::NONE);
        let selection = &author.editor().panels.graph.selection;
        assert_eq!(selection.open_exit, exit);
        assert_eq!(author.sees("Waits for something…"), exit.is_some());
    }
}

#[test]
fn a_port_links_both_ways_and_with_shift_one_way() {
    let mut author = two_locations();
    author.pull(
        author.card(FIRST, Some(Direction::Down)),
        author.card(SECOND, None),
        Modifiers::NONE,
    );
    author.pull(
        author.card(FIRST, Some(Direction::North)),
        author.card(SECOND, None),
        Modifiers::SHIFT,
    );
    assert_eq!(author.document().leads_back(FIRST, Direction::Down), Some(SECOND));
    assert_eq!(author.leads(FIRST, Direction::North), Some(Destination::Location(SECOND)));
    assert_eq!(author.leads(SECOND, Direction::South), None);
}

#[test]
fn a_port_dropped_on_nothing_can_make_an_ending() {
    let mut author = two_locations();
    let port = author.card(SECOND, Some(Direction::South));
    author.pull(port, port + vec2(0.0, 130.0), Modifiers::NONE);
    author.click("A new ending");
    assert_eq!(author.leads(SECOND, Direction::South), Some(Destination::Ending(EndingId(1))));
    assert_eq!(author.document().outline().ending_kind(EndingId(1)), EndingKind::End);
}

#[test]
fn renaming_moving_and_deleting_are_one_step_each() {
    let mut author = two_locations();
    let (before, steps) = (author.document().clone(), author.steps());
    author.tap(Key::F2);
    ["V", "olc", "a"].into_iter().for_each(|letters| author.write(letters));
    author.tap(Key::F4);
    author.write("n");
    assert_eq!(author.name(SECOND), &"Volcán".into());
    let card = author.card(SECOND, None);
    author.pull(card, card + vec2(0.0, 100.0), Modifiers::NONE);
    author.click("Start here");
    author.tap(Key::Delete);
    author.tap(Key::Delete);
    assert_eq!((author.document().locations().len(), author.steps()), (1, steps + 4));
    (0..4).for_each(|_| author.key(CTRL, Key::Z));
    assert_eq!(author.document(), &before);
}

#[test]
fn a_clicked_accent_goes_into_the_field_and_a_translation_keeps_the_original() {
    let mut author = two_locations();
    author.click("es");
    author.tap(Key::F2);
    author.write("Cr");
    let letter = author.0.get_by_label("á").raw_bounds().unwrap();
    let at = egui::pos2(letter.x0 as f32 + 5.0, letter.y0 as f32 + 5.0);
    author.send([Event::PointerMoved(at)]);
    for pressed in [true, false] {
        author.send([Event::PointerButton {
            pos: at,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }
    author.write("ter");
    assert_eq!(
        (author.name(SECOND).get("es"), author.name(SECOND).get("en")),
        ("Cráter", "Crater")
    );
}

#[test]
fn a_double_click_makes_a_map_and_undo_comes_back_to_the_graph() {
    let mut author = two_locations();
    let card = author.card(FIRST, None);
    (0..2).for_each(|_| author.pull(card, card, Modifiers::NONE));
    assert_eq!(author.editor().workspace, Workspace::Map);
    assert_eq!(author.map()[at(31, 16)], Cell::Exit(Direction::East));
    author.key(CTRL, Key::Z);
    assert_eq!(author.editor().workspace, Workspace::Graph);
}

#[test]
fn an_exit_is_gated_by_a_new_item() {
    let mut author = two_locations();
    author.key(Modifiers::ALT, Key::I);
    author.write("the rope");
    author.pull(author.card(FIRST, None), author.card(FIRST, None), Modifiers::NONE);
    author.click("Crater");
    let needs = author.0.get_all_by_role(egui::accesskit::Role::ComboBox).nth(2);
    needs.expect("it follows the destination and the direction").click();
    author.send([]);
    author.click("the rope");
    let item = &author.document().outline().items[0];
    assert_eq!(item.location, Some(SECOND));
    assert_eq!(
        author.document().location(FIRST).unwrap().exits[0].requires.as_ref(),
        Some(&item.id)
    );
}

#[test]
fn search_goes_to_a_card_whatever_the_case_and_accents() {
    let mut author = two_locations();
    author.key(CTRL, Key::F);
    author.write("FÁR");
    author.tap(Key::Enter);
    author.tap(Key::F5);
    assert!(matches!(author.requests(), [Request::Playtest { from: Some(FIRST), .. }]));
}

#[test]
fn a_frame_draws_no_more_for_2000_locations_than_for_200() {
    let shapes = |side| {
        let folder = tempfile::tempdir().unwrap();
        crate::format::save_adventure(folder.path(), &field(side)).unwrap();
        let mut author = Author::of_path(folder.path());
        author.waits_for(" problems");
        author.0.output().shapes.len()
    };
    let (few, many) = (shapes(15), shapes(45));
    assert!(many <= few + few / 10, "{few} and {many}");
}

#[test]
fn a_neighbour_in_any_direction_takes_the_name_that_is_typed_next() {
    for arrow in [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight] {
        let mut author = Author::of_map(Map::empty_room());
        author.command("new adventure");
        author.write("Farm");
        author.tap(Key::Enter);
        author.key(CTRL, arrow);
        author.write("The");
        author.tap(Key::Space);
        author.write(" Crypt");
        assert_eq!(author.name(SECOND), &Text::from("The Crypt"), "{arrow:?}");
    }
}

#[test]
fn undo_while_a_card_is_dragged_cancels_only_the_drag() {
    let mut author = two_locations();
    let (before, from) = (author.document().clone(), author.card(SECOND, None));
    author.undo_during_drag(from, from + vec2(0.0, 150.0));
    assert!(*author.document() == before);
}
