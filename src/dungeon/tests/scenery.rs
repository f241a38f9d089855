use super::*;

fn drawn_with(cell: Cell, drawing: &str) -> Play {
    play(&drawing.replace('_', &cell.glyph().to_string()))
}

#[test]
fn a_solid_prop_stops_feet_and_shots_and_never_breaks() {
    for cell in Cell::all().filter(|cell| matches!(cell, Cell::SolidProp(_))) {
        let mut play = drawn_with(cell, "@_?");
        (0..5).for_each(|_| play.shoot(East));
        play.hold(walk(East), SECOND);
        assert_eq!((play.cell(), play.row(0, 3)), (at(0, 0), format!("@{}?", cell.glyph())));
    }
}

#[test]
fn a_flat_prop_stops_nothing_and_stays() {
    for cell in Cell::all().filter(|cell| matches!(cell, Cell::FlatProp(_))) {
        let mut play = drawn_with(cell, "@_?");
        play.shoot(East);
        play.hold(walk(East), SECOND);
        assert_eq!((play.cell(), play.row(0, 3)), (at(2, 0), format!("@{}.", cell.glyph())));
    }
}

#[test]
fn nobody_walks_over_a_chasm() {
    let mut play = play("@.≈.g ..≈.a ..≈.K ..≈.t");
    play.hold(walk(East), 5 * SECOND);
    assert_eq!((play.cell(), play.hurts()), (at(1, 0), vec![]));
    assert_eq!(play.monsters().iter().filter(|monster| monster.cell.x() > 2).count(), 4);
}

#[test]
fn shots_cross_a_chasm_both_ways() {
    let mut ours = play("@≈≈≈gA").unseen();
    (0..6).for_each(|_| ours.shoot(East));
    assert_eq!(count!(ours, Event::GeneratorDestroyed { .. }), 1);
    let mut theirs = play("@≈≈≈u");
    theirs.until(STILL, |play| !play.hurts().is_empty());
}

#[test]
fn a_block_stops_at_a_chasm_or_a_solid_prop_and_covers_a_flat_one() {
    for (before, after) in [("@0≈", "@0≈"), ("@0♣", "@0♣"), ("@0✿", "@.0")] {
        let mut play = play(before);
        play.hold(walk(East), 2 * SECOND);
        assert_eq!(play.row(0, 3), after);
    }
}

#[test]
fn a_transporter_lands_the_party_on_dry_ground() {
    let mut play = play_as(&[Warrior, Elf], "##≈≈≈≈ #@T♣T≈ #.#≈✿≈ ###≈✿≈");
    play.until(walk(East), |play| count!(play, Event::Transported { .. }) == 1);
    assert_eq!((play.cell(), play.second().at.cell()), (at(4, 2), at(4, 3)));
}

#[test]
fn a_wall_across_a_chasm_breaks_within_six_cells_of_the_bank_on_every_side() {
    for heading in [North, East, South, West] {
        for (distance, breaks) in [(FAR_SHOT as i32, true), (FAR_SHOT as i32 + 1, false)] {
            let cell = |cells| (centre(16, 16) + heading.delta() * cells * CELL).cell();
            let mut map = Map::empty_room();
            map.set(cell(0), Cell::Start);
            map.set(cell(1), Cell::Chasm);
            map.set(cell(distance), Cell::Secret(crate::model::Hidden::Nothing));
            let mut play = Play::on(map, Entry::default());
            play.shoot(heading);
            assert_eq!(count!(play, Event::Crumbled { .. }) == 1, breaks, "{heading:?}");
        }
    }
}

#[test]
fn a_slanting_shot_across_a_chasm_breaks_no_wall() {
    let mut play = play("@≈≈ ≈≈? ≈??");
    play.shoot(Southeast);
    assert_eq!(
        (count!(play, Event::ShotSpent { .. }), count!(play, Event::Crumbled { .. })),
        (1, 0)
    );
}
