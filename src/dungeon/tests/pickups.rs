//! Things to pick up, what they do, and floors that bite.

use super::*;

/// A warrior who has just taken the pickup that is east of the start.
fn taking(drawing: &str) -> Play {
    let mut play = play(drawing);
    play.until(walk(East), |play| count!(play, Event::Took { .. }) == 1);
    play
}

#[test]
fn health_drains_by_one_a_second_and_warns_below_two_hundred() {
    let mut play = play("@");
    play.wait(10 * SECOND);
    assert_eq!(play.first().player.health, 1990);
    play.edit(FIRST).player.health = 201;
    play.wait(SECOND);
    assert_eq!(count!(play, Event::HealthLow { .. }), 0);
    play.wait(SECOND);
    assert_eq!(count!(play, Event::HealthLow { .. }), 1);
}

#[test]
fn food_and_jugs_heal_a_hundred_up_to_the_ceiling_and_wait_for_a_hero_who_needs_them() {
    for (drawing, before, after, left) in [
        ("@f", 1000, 1100, "@."),
        ("@F", 1000, 1100, "@."),
        ("@f", 1940, 2000, "@."),
        ("@f", 1990, 1990, "@f"),
        ("@f", 5000, 5000, "@f"),
    ] {
        let mut play = play(drawing);
        play.edit(FIRST).player.health = before;
        play.hold(walk(East), 10);
        assert_eq!((play.first().player.health, play.row(0, 2)), (after, left.into()));
    }
}

#[test]
fn treasure_scores_a_hundred() {
    assert_eq!(taking("@$").first().player.score, 100);
}

#[test]
fn poison_takes_fifty_through_any_armour_and_makes_a_hero_dizzy_for_a_while() {
    let mut play = taking("@P");
    assert_eq!(play.hurts(), [50]);
    let veers = |play: &mut Play| {
        let facings = (0..SECOND).map(|_| {
            play.hold(walk(East), 1);
            play.first().facing
        });
        facings.filter(|&facing| facing != East).count()
    };
    assert!(veers(&mut play) > 20);
    play.wait(4 * SECOND);
    assert_eq!(veers(&mut play), 0);
}

#[test]
fn brushing_past_takes_food_but_not_poison() {
    let mut play = play("@.... .fP..");
    play.edit(FIRST).at = centre(0, 0) + pixels(0, 7);
    play.edit(FIRST).player.health = 1000;
    play.hold(walk(East), SECOND);
    assert_eq!(play.row(1, 5), "..P..");
}

#[test]
fn pockets_hold_twelve_potions_and_keys_need_no_room() {
    let mut play = play("@pppppppppppppk");
    play.hold(walk(East), 3 * SECOND);
    assert_eq!((play.first().player.potions, play.keys()), (12, 1));
    assert_eq!(play.row(0, 15), "@............p.");
}

#[test]
fn each_upgrade_lasts_and_a_second_one_is_treasure() {
    for upgrade in Upgrade::ALL {
        let glyph = Cell::Pickup(Pickup::Upgrade(upgrade)).glyph();
        let mut play = play(&format!("@{glyph}{glyph}"));
        play.hold(walk(East), 60 * SECOND);
        let player = play.first().player;
        assert_eq!((player.upgrades, player.score), (Upgrade::ALL.map(|it| it == upgrade), 100));
    }
}

#[test]
fn invisibility_keeps_monsters_still_for_twenty_seconds() {
    let mut play = taking("@i...g");
    play.wait(20 * SECOND - 1);
    assert_eq!(play.monster().cell, at(4, 0));
    play.wait(2 * SECOND);
    assert!(!play.hurts().is_empty());
}

#[test]
fn invulnerability_turns_every_blow_for_fifteen_seconds() {
    let mut play = taking("@(...g");
    play.wait(15 * SECOND - 1);
    assert!(play.monster().attacked.is_some() && play.hurts().is_empty());
    play.wait(SECOND);
    assert!(!play.hurts().is_empty());
}

#[test]
fn repulsion_drives_monsters_off_and_they_wait_there_until_it_ends() {
    let mut play = taking("@).g......");
    play.wait(2 * SECOND);
    let waiting = play.monster().at;
    assert!(waiting.gap(play.first().at) >= 4 * CELL);
    for _ in 0..17 * SECOND {
        play.wait(1);
        assert_eq!(play.monster().at, waiting);
    }
    play.wait(4 * SECOND);
    assert!(!play.hurts().is_empty());
}

#[test]
fn bouncing_shots_come_off_a_wall_and_do_not_bounce_for_ever() {
    let mut play = taking("g..@/..").unseen();
    play.shoot(East);
    assert_eq!(play.monsters(), []);
    play.shoot(East);
    assert_eq!(count!(play, Event::ShotSpent { .. }), 1);
}

#[test]
fn piercing_shots_kill_a_whole_file_and_there_are_ten() {
    let mut play = taking("@_.....jjjKj").unseen();
    play.shoot(East);
    let left: Vec<_> = play.monsters().iter().map(|monster| monster.spelling().glyph()).collect();
    assert_eq!((left, count!(play, Event::ShotSpent { .. })), (vec!['K', 'j'], 1));
    for _ in 0..9 {
        assert!(play.first().wears(Amulet::Pierce));
        play.shoot(West);
    }
    assert!(!play.first().wears(Amulet::Pierce));
}

#[test]
fn a_stun_tile_holds_a_hero_for_a_moment_and_only_once() {
    let mut play = play("@:..");
    play.until(walk(East), |play| count!(play, Event::Stunned { .. }) == 1);
    let held = play.first().at;
    play.hold(fire(East), 20);
    play.hold(walk(East), 25);
    assert_eq!((play.first().at, count!(play, Event::Fired { .. })), (held, 0));
    play.hold(walk(East), SECOND);
    assert_eq!((play.cell(), play.row(0, 4)), (at(3, 0), "@...".into()));
}

#[test]
fn a_force_field_hurts_only_while_it_is_lit_and_only_who_is_on_it() {
    let mut play = play_as(&[Valkyrie, Elf], ".@|");
    play.hold(walk(East), 20);
    play.until(STILL, |play| !play.hurts().is_empty());
    assert_eq!((play.tick(), play.fields_are_lit()), (90, true));
    play.wait(179);
    assert_eq!((play.hurts(), play.fields_are_lit()), (vec![10; 15], false));
    assert_eq!(count!(play, Event::Hurt { seat: FIRST, by: Harm::ForceField, .. }), 15);
}

#[test]
fn a_marker_is_reported_each_time_that_it_is_stepped_on() {
    let mut play = play("@3");
    play.hold(walk(East), SECOND);
    assert_eq!(count!(play, Event::Marker { .. }), 1);
    play.hold(walk(West), SECOND);
    play.hold(walk(East), SECOND);
    assert_eq!((count!(play, Event::Marker { .. }), play.row(0, 2)), (2, "@3".into()));
}
