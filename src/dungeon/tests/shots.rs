//! What a hero's shot hits, breaks and passes.

use super::*;

#[test]
fn a_tap_of_one_tick_is_one_shot() {
    let mut play = play("@........");
    play.hold(fire(East), 1);
    play.wait(SECOND);
    assert_eq!(count!(play, Event::Fired { .. }), 1);
}

#[test]
fn a_hero_has_one_shot_in_flight_and_so_fires_faster_at_close_range() {
    let shots_at = |drawing| {
        let mut play = play(drawing);
        for _ in 0..2 * SECOND {
            play.hold(fire(East), 1);
            assert!(play.shots().len() <= 1);
        }
        count!(play, Event::Fired { .. })
    };
    assert_eq!((shots_at("@..........."), shots_at("@.")), (2, 10));
}

#[test]
fn a_shot_stops_at_the_first_monster_and_scores() {
    let mut play = play("@.gg").unseen();
    play.shoot(East);
    assert_eq!((play.monster().cell, play.first().player.score), (at(3, 0), 10));
}

#[test]
fn no_shot_is_fast_enough_to_pass_through_a_monster_that_walks_at_it() {
    for delay in 0..2 * SECOND {
        let mut play = play_as(&[Elf], "@....g");
        play.edit(FIRST).player.upgrades[Upgrade::ShotSpeed as usize] = true;
        play.wait(delay);
        play.shoot(East);
        assert_eq!(play.monsters(), [], "fired on tick {delay}");
    }
}

#[test]
fn a_shot_at_close_quarters_hits_the_monster_in_front_and_not_the_one_behind() {
    let mut play = play("g.@.h");
    play.wait(SECOND);
    play.shoot(East);
    assert!(play.monster().at.x < play.first().at.x);
}

#[test]
fn a_shot_passes_a_friend_by() {
    let mut play = play_as(&[Warrior, Elf], "@..g").unseen();
    play.shoot(East);
    assert_eq!((play.monsters(), play.hurts()), (vec![], vec![]));
}

#[test]
fn walls_doors_blocks_and_exits_stop_a_shot() {
    for screen in ['#', '=', 'D', '0', 'X'] {
        let mut play = play(&format!("@.{screen}g"));
        play.shoot(East);
        assert_eq!((play.monsters().len(), play.row(0, 3)), (1, format!("@.{screen}")));
    }
}

#[test]
fn a_shot_never_reaches_between_two_diagonal_walls() {
    for shift in -PIXEL..=PIXEL {
        for target in ['g', 'G'] {
            let mut play = play(&format!("@# #{target}"));
            play.edit(FIRST).at = centre(0, 0) + Point::new(shift, shift);
            play.shoot(Southeast);
            assert_eq!(play.first().player.score, 0, "{target} from {shift}");
        }
    }
}

#[test]
fn a_shot_ends_at_the_edge_of_the_view() {
    let mut play = play("@....................g").unseen();
    play.shoot(East);
    assert_eq!(play.monsters().len(), 1);
}

#[test]
fn jugs_and_poison_break_and_other_things_do_not() {
    let mut play = play("@f$ksiFP");
    play.shoot(East);
    assert_eq!(play.row(0, 8), "@f$ksi.P");
    play.shoot(East);
    assert_eq!((play.row(0, 8), count!(play, Event::Smashed { .. })), ("@f$ksi..".into(), 2));
}

#[test]
fn a_potion_shot_where_it_lies_goes_off_weakly() {
    let mut play = play_as(&[Wizard], "@.p#j#G");
    play.shoot(East);
    assert_eq!((play.row(0, 3), play.monster().tier), ("@..".into(), Tier::Two));
    assert!(play.generators().is_at(at(6, 0)));
}
