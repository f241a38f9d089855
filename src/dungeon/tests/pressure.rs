//! What makes a fight worth fighting in the open.

use super::*;

/// The first blow that a still wizard takes in a drawn level.
fn first_blow(classes: &[Class], drawing: &str) -> u32 {
    let mut play = play_as(classes, drawing);
    play.until(STILL, |play| !play.hurts().is_empty());
    play.hurts()[0]
}

#[test]
fn a_mob_kills_a_hero_who_stands_in_it_within_half_a_minute() {
    for class in Class::ALL {
        let mut play = play_as(&[class], "jjjjj jjjjj jj@jj jjjjj jjjjj");
        let ticks = play.until(STILL, |play| !play.first().is_active());
        assert!((3 * SECOND..30 * SECOND).contains(&ticks), "{class}: {ticks}");
    }
}

#[test]
fn each_blow_of_a_gang_is_harder_than_a_lone_one() {
    let [alone, ganged] = ["@j", "jj@jj"].map(|drawing| first_blow(&[Wizard], drawing));
    assert!(ganged > alone, "{ganged} and {alone}");
}

#[test]
fn a_larger_party_is_hit_harder() {
    let blows = [1, 2, 3, 4].map(|size| first_blow(&[Wizard; 4][..size], "@.......j"));
    assert!(blows.is_sorted_by(|fewer, more| fewer < more), "{blows:?}");
}

#[test]
fn a_hero_who_runs_is_run_down_and_hit_harder() {
    let mut play = play_as(&[Wizard], "j@.............................");
    play.until(walk(East), |play| play.hurts().len() == 2);
    assert!(play.hurts()[1] > first_blow(&[Wizard], "@j"), "{:?}", play.hurts());
}

#[test]
fn holding_fire_at_a_gap_draws_stones_but_moving_on_escapes_them() {
    let mut play = play_as(
        &[Warrior],
        ".#...J
         @.....
         .#...J
         .#####
         .#####",
    );
    let ticks = play.until(fire(East), |play| count!(play, Event::Lobbed) == 1);
    assert!(ticks >= play.balance().camping_ticks);
    play.until(fire(East), |play| count!(play, Event::Hurt { by: Harm::Missile, .. }) == 3);
    play.until(walk(South), |play| play.cell() == at(0, 4));
    assert!(!play.is_camping(play.first()));
}

#[test]
fn a_hero_who_only_stands_still_draws_no_stones() {
    let mut play = play("@#..J");
    play.wait(20 * SECOND);
    assert_eq!(count!(play, Event::Lobbed), 0);
}

#[test]
fn fights_pay_no_more_than_the_bounty() {
    let mut play =
        play_with(Entry { bounty: Some(stats::SHOT_SCORE + 1), ..Entry::default() }, "@.ggg")
            .unseen();
    (0..3).for_each(|_| play.shoot(East));
    assert_eq!((play.monsters().len(), play.party().score()), (0, stats::SHOT_SCORE + 1));
}

#[test]
fn only_monsters_that_can_get_at_the_party_beset_it() {
    for (drawing, is_beset) in [("@...g", true), ("@#g", false), ("@..........g", false)] {
        let mut play = play(drawing);
        play.wait(SECOND / 4);
        assert_eq!(play.is_beset(), is_beset, "{drawing}");
    }
}
