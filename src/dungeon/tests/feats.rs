//! Each hero's own move.

use super::*;

/// Makes the move, and waits until the hero can steer again.
fn dash(play: &mut Play, heading: Heading) {
    play.hold(feat(heading), 1);
    play.until(STILL, |play| !play.first().is_dashing());
}

#[test]
fn a_move_waits_for_its_cooldown() {
    for class in Class::ALL {
        let mut play = play_as(&[class], "@");
        play.hold(feat(East), stats::of_feat(class).cooldown);
        assert_eq!(count!(play, Event::Feat { .. }), 1, "{class}");
        play.hold(feat(East), 1);
        assert_eq!(count!(play, Event::Feat { .. }), 2, "{class}");
    }
}

#[test]
fn no_move_crosses_or_shifts_anything_solid() {
    let solids = Cell::all().filter(|cell| cell.is_solid() || matches!(cell, Cell::Generator(..)));
    for (solid, class) in solids.flat_map(|solid| Class::ALL.map(|class| (solid, class))) {
        let mut play = play_as(&[class], &format!("k@.{}.....", solid.glyph())).unseen();
        play.until(walk(West), |play| play.keys() == 1);
        play.until(walk(East), |play| play.cell() == at(2, 0));
        dash(&mut play, East);
        assert_eq!(play.cell(), at(2, 0), "{class} at {solid:?}");
        assert_eq!((play.keys(), play.terrain().cell(at(4, 0))), (1, Cell::Floor));
    }
}

#[test]
fn no_move_slips_between_walls_that_meet_at_a_corner() {
    for class in Class::ALL {
        let mut play = play_as(&[class], "@#... #.... ..... .....");
        dash(&mut play, Southeast);
        assert_eq!(play.cell(), at(0, 0), "{class}");
    }
}

#[test]
fn no_move_skips_a_plate_or_an_exit() {
    for class in [Warrior, Wizard, Elf] {
        let mut play = play_as(&[class], "@.^...... =");
        dash(&mut play, East);
        assert_eq!(play.row(1, 1), ".", "{class}");
        let mut play = play_as(&[class], "@.X......");
        dash(&mut play, East);
        assert_eq!(count!(play, Event::Exited { .. }), 1, "{class}");
    }
}

#[test]
fn the_warrior_charges_through_a_crowd_unhurt() {
    let mut play = play("@jjjj...");
    dash(&mut play, East);
    assert_eq!((play.cell(), play.monsters().len(), play.hurts()), (at(5, 0), 0, vec![]));
}

#[test]
fn a_charge_breaks_a_generator_and_stops_at_death() {
    let mut play = play("@.J...").unseen();
    dash(&mut play, East);
    assert_eq!(play.generators().iter().count(), 0);
    let mut play = play_as(&[Warrior], "@.K...").unseen();
    dash(&mut play, East);
    assert_eq!((play.cell(), play.monster().kind), (at(1, 0), Kind::Death));
}

#[test]
fn the_shield_turns_a_fireball_back_on_the_demon() {
    let mut play = play_as(&[Valkyrie], "@......y");
    play.until(STILL, |play| count!(play, Event::Spat) == 1);
    play.hold(Intent { feat: true, ..STILL }, 1);
    play.until(STILL, |play| play.monsters().is_empty());
    assert_eq!((count!(play, Event::Turned { .. }), play.hurts()), (1, vec![]));
}

#[test]
fn the_shield_sends_a_rock_back_over_the_wall() {
    let mut play = play_as(&[Valkyrie], "@.#.o .#### ..... ");
    play.world.throw(centre(4, 0), centre(0, 0), 50);
    play.hold(Intent { feat: true, ..STILL }, 1);
    play.until(STILL, |play| play.monsters().is_empty());
    assert_eq!(count!(play, Event::Hurt { .. }), 0);
}

#[test]
fn the_shield_covers_a_friend_who_is_near_and_no_other() {
    let blow_on_friend = |x| {
        let mut play = play_as(&[Valkyrie, Wizard], "@.......");
        play.edit(SECOND_SEAT).at = centre(x, 0);
        play.hold(Intent { feat: true, ..STILL }, 1);
        play.world.hurt(SECOND_SEAT, 100, Harm::Blow);
        play.second().player.health
    };
    let (near, far) = (2000 - blow_on_friend(1), 2000 - blow_on_friend(4));
    assert_eq!(near, (far * stats::SHIELDED_DAMAGE + 50) / 100);
}

#[test]
fn the_wizard_blinks_past_monsters_and_scorches_those_beside_him() {
    let mut play = play_as(&[Wizard], "@gjj.....").unseen();
    play.hold(feat(East), 1);
    assert!(play.cell().x() >= 4);
    assert_eq!(Vec::from_iter(play.monsters().iter().map(|it| it.cell)), [at(2, 0), at(3, 0)]);
}

#[test]
fn a_blink_lands_only_where_there_is_room() {
    let mut play = play_as(&[Wizard], "@..jjjj").unseen();
    play.hold(feat(East), 1);
    assert_eq!(play.cell(), at(2, 0));
    assert_sound(&play);
}

#[test]
fn the_elf_rolls_and_then_shoots_behind_while_running() {
    let mut play = play_as(&[Elf], "g@............");
    dash(&mut play, East);
    assert_eq!((play.cell(), play.hurts()), (at(4, 0), vec![]));
    let mut play = play_as(&[Elf], "jj.@............");
    play.hold(feat(East), 1);
    play.until(walk(East), |play| play.monsters().len() < 2);
    assert!(play.first().velocity.x > 0 && play.first().facing == East);
}

#[test]
fn a_volley_spares_bottles_and_cracked_walls() {
    let mut play = play_as(&[Elf], "@.....Fp%");
    play.hold(feat(East), 1);
    play.until(STILL, |play| play.first().feat == 0 && play.shots().is_empty());
    assert!(count!(play, Event::Fired { .. }) > 5);
    assert_eq!(play.row(0, 9), "@.....Fp%");
}
