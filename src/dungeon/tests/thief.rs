//! The thief: whom it robs, of what, and how it gets away or doesn't.

use super::*;

const SPEED: Pickup = Pickup::Upgrade(Upgrade::Speed);

fn has_robbed(play: &Play) -> bool {
    count!(play, Event::Stolen { .. }) > 0
}

/// A warrior who has just lost the speed upgrade.
fn robbed(drawing: &str) -> Play {
    let mut play = play(drawing);
    play.edit(FIRST).player.upgrades[Upgrade::Speed as usize] = true;
    play.until(STILL, has_robbed);
    play
}

#[test]
fn it_announces_itself_and_is_faster_than_an_elf() {
    let mut play = play("@...............t");
    play.wait(SECOND + 1);
    assert_eq!(count!(play, Event::ThiefWoke), 1);
    assert!(play.monster().at.gap(centre(16, 0)) >= 120 * PIXEL);
}

#[test]
fn it_takes_an_upgrade_before_a_potion_before_score_and_never_a_key() {
    let poor = Player { score: 500, ..Player::new(Warrior) };
    let stocked = Player { potions: 1, ..poor };
    let rich = Player { upgrades: Upgrade::ALL.map(|it| it == Upgrade::Speed), ..stocked };
    let thefts = [
        (rich, SPEED, stocked),
        (stocked, Pickup::Potion, poor),
        (poor, Pickup::Treasure, Player { score: 400, ..poor }),
    ];
    for (before, loot, after) in thefts {
        let mut play = play("@..t");
        (play.edit(FIRST).player, play.world.keys) = (before, 1);
        play.until(STILL, has_robbed);
        assert_eq!((play.monster().loot, play.first().player, play.keys()), (Some(loot), after, 1));
    }
}

#[test]
fn it_runs_past_a_poor_hero_to_the_richest() {
    let mut play = play_as(&[Warrior, Elf], "@.......t");
    play.edit(SECOND_SEAT).at = centre(4, 0);
    play.edit(FIRST).player.potions = 2;
    play.until(STILL, has_robbed);
    assert_eq!(play.first().player.potions, 1);
}

#[test]
fn it_runs_home_round_corners_and_is_gone_with_the_loot() {
    let mut play = robbed("@#t .#. ...");
    play.until(STILL, |play| play.monsters().is_empty());
    assert!(play.seen.contains(&Event::Vanished { at: centre(2, 0) }));
    assert!(!play.first().player.has(Upgrade::Speed));
}

#[test]
fn shot_it_drops_the_loot() {
    let mut play = robbed("@......t");
    play.shoot(East);
    assert_eq!((play.monsters(), play.first().player.score), (vec![], 510));
    play.hold(walk(East), SECOND);
    assert!(play.first().player.has(Upgrade::Speed));
}

#[test]
fn it_runs_home_even_from_a_hero_that_it_can_no_longer_see() {
    let mut play = robbed("@......t").unseen();
    play.wait(2 * SECOND);
    assert!(play.seen.contains(&Event::Vanished { at: centre(7, 0) }));
}

#[test]
fn cut_off_from_home_it_waits_a_moment_and_slips_away() {
    let mut play = robbed("@...t..g");
    play.wait(2 * SECOND);
    assert!(play.monsters().iter().any(|monster| monster.loot == Some(SPEED)));
    play.wait(3 * SECOND);
    assert_eq!(play.monster().kind, Kind::Bred(Breed::Grunt));
}

#[test]
fn it_robs_a_hero_who_is_busy_with_a_grunt() {
    let mut play = play("g@......t");
    play.wait(2 * SECOND);
    assert!(has_robbed(&play));
}

#[test]
fn leaving_the_dungeon_lets_it_get_away() {
    assert_eq!(robbed("@......t").remains().horde, []);
}
