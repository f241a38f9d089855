use super::*;
use crate::model::{CellSet, Style, TileLayer};
use crate::view::sprite::Sprite;

fn walls(author: &Author) -> CellSet {
    author.map().find(Cell::is_wall) - Map::empty_room().find(Cell::is_wall)
}

/// Asserts that the canvas drew, for every cell, the tile that the map derives afresh.
fn assert_shows(author: &Author, map: &Map) {
    let (art, tiles) = (&author.editor().textures.art, TileLayer::derive(map));
    let meshes = author.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => Some(mesh),
        _ => None,
    });
    let quads: Vec<_> = meshes.flat_map(|mesh| mesh.vertices.chunks(4)).collect();
    for pos in Pos::all() {
        let middle = author.editor().panels.map.middle_of(pos);
        let quad = quads.iter().find(|quad| quad[0].pos.lerp(quad[3].pos, 0.5) == middle).unwrap();
        let sprite = Sprite::ground(map, pos, tiles[pos]);
        let column = quad[0].uv.x * art.sheet(sprite.sheet).width() as f32 / 16.0;
        assert_eq!(column as u8, sprite.column, "at {pos}");
    }
}

#[test]
fn keys_that_share_a_frame_with_a_stroke_come_after_it() {
    let mut author = Author::of_map(Map::empty_room());
    let (pos, modifiers) = (author.cell((5, 5)), Modifiers::NONE);
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers,
    });
    author.0.input_mut().events.extend(click);
    author.key(CTRL, Key::Z);
    assert_eq!(
        (author.steps(), author.editor().project.history.redoable()),
        (0, Some(phrase!("Paint")))
    );
}

#[test]
fn a_drag_across_24_cells_in_one_event_has_no_gaps_and_is_one_step() {
    let mut author = Author::of_map(Map::empty_room());
    author.stroke((4, 9), (27, 9));
    assert_eq!((walls(&author).len(), author.steps()), (24, 1));
    author.key(CTRL, Key::Z);
    assert_eq!(author.map(), Map::empty_room());
    author.key(CTRL, Key::Y);
    assert_eq!(walls(&author).len(), 24);
}

#[test]
fn a_stroke_that_starts_on_its_own_value_is_still_one_step() {
    let mut author = Author::of_map(Map::empty_room());
    author.stroke((0, 9), (6, 9));
    assert_eq!((walls(&author).len(), author.steps()), (6, 1));
}

#[test]
fn tiles_are_derived_again_after_every_kind_of_change() {
    let mut author = Author::of_map(Map::empty_room());
    let mut seen = vec![author.map()];
    let mut check = |author: &mut Author| {
        author.send([Event::PointerMoved(Pos2::ZERO)]);
        assert_ne!(seen.last(), Some(&author.map()));
        seen.push(author.map());
        assert_shows(author, &author.map());
    };
    for (tool, from, to) in
        [(Key::L, (1, 6), (6, 0)), (Key::R, (9, 9), (12, 14)), (Key::F, (1, 1), (1, 1))]
    {
        author.tap(tool);
        author.stroke(from, to);
        check(&mut author);
    }
    author.send([Event::Paste("#.#\n###".to_owned())]);
    author.stroke((20, 20), (20, 20));
    check(&mut author);
    author.key(CTRL, Key::Z);
    check(&mut author);
}

#[test]
fn the_preview_is_what_the_release_commits() {
    let mut author = Author::of_map(Map::empty_room());
    author.tap(Key::O);
    author.tap(Key::Num3);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let (from, to) = (author.cell((3, 3)), author.cell((9, 7)));
    author.send([button(from, true), Event::PointerMoved(to)]);
    assert_eq!(author.steps(), 0);
    let mut twin = Author::of_map(Map::empty_room());
    twin.tap(Key::O);
    twin.tap(Key::Num3);
    twin.stroke((3, 3), (9, 7));
    assert_shows(&author, &twin.map());
    author.send([button(to, false)]);
    assert_eq!((author.map(), walls(&author).len()), (twin.map(), 80));
}

#[test]
fn shift_draws_lines_alt_picks_and_the_right_button_erases() {
    let mut map = Map::empty_room();
    map.set(at(20, 20), Cell::Key);
    let mut author = Author::of_map(map);
    let click = |author: &mut Author, cell, button, held| {
        author.drag(author.cell(cell), author.cell(cell), button, held)
    };
    author.stroke((3, 3), (3, 3));
    click(&mut author, (8, 3), PointerButton::Primary, Modifiers::SHIFT);
    click(&mut author, (5, 3), PointerButton::Secondary, Modifiers::NONE);
    assert_eq!(walls(&author).len(), 5);
    click(&mut author, (20, 20), PointerButton::Primary, Modifiers::ALT);
    author.stroke((21, 20), (21, 20));
    assert_eq!(author.map()[at(21, 20)], Cell::Key);
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let mut author = Author::of_map(Map::empty_room());
    let (held, other) = (author.cell((5, 7)), author.cell((6, 7)));
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        modifiers: Modifiers::NONE,
    };
    author.send([Event::PointerMoved(held), wheel]);
    assert!(author.cell((5, 7)).distance(held) <= 1.5 && author.cell((6, 7)).x > other.x + 5.0);
}

#[test]
fn a_selection_moves_and_is_cut_as_text() {
    let mut author = Author::of_map(Map::drawn("kD.... g....."));
    author.tap(Key::S);
    author.stroke((0, 0), (1, 1));
    author.stroke((0, 0), (3, 0));
    assert_eq!(author.map(), Map::drawn("...kD. ...g.."));
    author.0.input_mut().events.push(Event::Cut);
    author.0.step();
    assert_eq!(
        author.0.output().platform_output.commands,
        [egui::OutputCommand::CopyText("kD\ng.\n".into())]
    );
    assert_eq!(author.map(), Map::drawn("...... ......"));
}

#[test]
fn moving_the_start_and_changing_a_style_can_be_undone() {
    let original = Map::drawn("@...X");
    let mut author = Author::of_map(original.clone());
    author.click("Start");
    author.stroke((2, 0), (2, 0));
    assert_eq!(author.map(), Map::drawn("..@.X"));
    author.click("Hedge, grey");
    assert_eq!(author.map().wall_style, Style::new(3, 0));
    author.key(CTRL, Key::Z);
    author.key(CTRL, Key::Z);
    assert_eq!(author.map(), original);
}

#[test]
fn deleting_with_nothing_selected_and_pasting_prose_do_nothing() {
    let mut author = Author::of_map(Map::empty_room());
    author.tap(Key::Delete);
    author.send([Event::Cut, Event::Paste("¿qué?".to_owned())]);
    assert!(author.steps() == 0 && !author.editor().panels.map.is_pasting());
}

#[test]
fn the_verdict_follows_each_stroke() {
    let mut author = Author::of_map(Map::drawn("@...X"));
    author.waits_for("Beatable");
    author.click("Door");
    author.stroke((3, 0), (3, 0));
    author.waits_for("Unbeatable");
    assert_eq!(author.editor().panels.map.solver.report().unwrap().guilty(), Some(at(3, 0)));
    author.click("Key");
    author.stroke((1, 0), (1, 0));
    author.waits_for("Beatable");
}

#[test]
fn a_playtest_gets_the_unsaved_map_the_hero_and_the_pointer() {
    let mut author = Author::of_map(Map::empty_room());
    author.click("As the elf");
    author.stroke((4, 4), (4, 4));
    author.send([Event::PointerMoved(author.cell((9, 8)))]);
    author.key(Modifiers::SHIFT, Key::F5);
    let [Request::Playtest { bundle, cell, class, .. }] = author.requests() else {
        panic!("no playtest")
    };
    assert_eq!(
        (bundle.maps.values().next(), *cell, *class),
        (Some(&author.map()), Some(at(9, 8)), Class::Elf)
    );
}

#[test]
fn the_bot_says_how_hard_a_map_is_and_can_be_watched() {
    let mut author = Author::of_map(Map::drawn("@..P..X"));
    author.tap(Key::F6);
    author.waits_for("A novice survives, and loses 2% of its health.");
    author.waits_for("Runner won 8 of 8");
    assert!(author.editor().panels.map.trials.damage().unwrap()[at(3, 0)] > 0);
    author.click("Watch");
    assert!(matches!(author.requests(), [Request::Watch(_)]));
}

#[test]
fn a_generated_level_is_beatable_and_can_be_undone() {
    let mut author = Author::of_map(Map::empty_room());
    author.command("generate");
    author.waits_for("Beatable");
    author.key(CTRL, Key::Z);
    assert_eq!(author.map(), Map::empty_room());
}

#[test]
fn undo_during_a_stroke_cancels_only_that_stroke() {
    let mut author = Author::of_map(Map::empty_room());
    for strokes in 0..2 {
        let before = author.map();
        author.undo_during_drag(author.cell((3, 20)), author.cell((9, 20)));
        assert_eq!((author.map(), author.steps()), (before, strokes));
        author.stroke((3, 5), (9, 5));
    }
}
