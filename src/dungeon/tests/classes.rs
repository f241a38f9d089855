//! How the four heroes differ, as they start and with each upgrade.

use super::*;

/// Measures warrior, valkyrie, wizard and elf in the same level.
fn each<T>(upgrade: Option<Upgrade>, drawing: &str, measure: impl Fn(Play) -> T) -> [T; 4] {
    Class::ALL.map(|class| {
        let mut play = play_as(&[class], drawing);
        play.edit(FIRST).player.upgrades = Upgrade::ALL.map(|it| Some(it) == upgrade);
        measure(play)
    })
}

/// The hit points of the first monster in the level, or 0 when there is none.
fn hit_points(play: &Play) -> u8 {
    play.monsters().first().map_or(0, |monster| monster.tier as u8 + 1)
}

#[test]
fn speed() {
    let pixels_in_a_second = |mut play: Play| {
        play.hold(walk(East), SECOND);
        play.first().at.gap(centre(0, 0)) / PIXEL
    };
    assert_eq!(each(None, "@..........", pixels_in_a_second), [90, 105, 90, 120]);
    assert_eq!(each(Some(Upgrade::Speed), "@..........", pixels_in_a_second), [112, 127, 112, 142]);
}

#[test]
fn a_diagonal_is_about_as_fast_as_a_straight_line() {
    let mut play = hall(&[Elf], at(5, 5));
    play.hold(walk(Southeast), SECOND);
    assert_eq!(play.first().at, centre(5, 5) + pixels(90, 90));
}

#[test]
fn shot_speed() {
    let pixels_a_tick = |mut play: Play| {
        play.hold(fire(East), 10);
        play.shots()[0].at.gap(centre(0, 0)) / PIXEL / 10
    };
    assert_eq!(each(None, "@......", pixels_a_tick), [3, 4, 4, 5]);
    assert_eq!(each(Some(Upgrade::ShotSpeed), "@......", pixels_a_tick), [4, 5, 5, 7]);
}

#[test]
fn shot_damage() {
    let least_and_most = |play: Play| {
        let damages = (0..20).map(|seed| {
            let mut play = Play { world: play.world.clone(), seen: Vec::new() }.unseen();
            play.world.rng = Rng::new(seed);
            play.shoot(East);
            3 - hit_points(&play)
        });
        damages.fold((u8::MAX, 0), |(least, most), it| (least.min(it), most.max(it)))
    };
    assert_eq!(each(None, "@..j", least_and_most), [(2, 2), (1, 1), (1, 2), (1, 1)]);
    let upgraded = each(Some(Upgrade::ShotPower), "@..j", least_and_most);
    assert_eq!(upgraded, [(2, 3), (2, 2), (2, 2), (2, 2)]);
}

#[test]
fn armour() {
    let from_a_ghost_of_twenty = |mut play: Play| {
        play.wait(30);
        stats::STARTING_HEALTH - play.first().player.health
    };
    assert_eq!(each(None, "@b", from_a_ghost_of_twenty), [20, 18, 19, 24]);
    assert_eq!(each(Some(Upgrade::Armour), "@b", from_a_ghost_of_twenty), [16, 14, 15, 20]);
}

#[test]
fn melee() {
    let first_blow = |mut play: Play| {
        play.until(walk(East), |play| count!(play, Event::Swung) == 1);
        assert_eq!(play.first().player.score, 5);
        3 - hit_points(&play)
    };
    assert_eq!(each(None, "@.j", first_blow), [2, 2, 1, 1]);
    assert_eq!(each(Some(Upgrade::Melee), "@.j", first_blow), [3, 3, 2, 2]);
}

#[test]
fn only_the_warrior_and_the_valkyrie_break_generators_by_hand() {
    let broken = each(None, "@J", |mut play| {
        play.hold(walk(East), SECOND);
        !play.generators().is_at(at(1, 0))
    });
    assert_eq!(broken, [true, true, false, false]);
}

#[test]
fn magic() {
    let left_of_monster_and_generator = |mut play: Play| {
        play.edit(FIRST).player.potions = 1;
        play.hold(MAGIC, 1);
        (hit_points(&play), play.generators().iter().next().map_or(0, |it| it.tier as u8 + 1))
    };
    let plain = each(None, "@#j#J", left_of_monster_and_generator);
    assert_eq!(plain, [(1, 3), (1, 3), (0, 0), (0, 1)]);
    let upgraded = each(Some(Upgrade::Magic), "@#j#J", left_of_monster_and_generator);
    assert_eq!(upgraded, [(0, 2), (0, 2), (0, 0), (0, 0)]);
}

#[test]
fn the_magic_upgrade_makes_potions_go_further() {
    let blasts_from_full_pockets = |mut play: Play| {
        play.edit(FIRST).player.potions = 12;
        for _ in 0..40 {
            play.hold(MAGIC, 1);
            play.wait(1);
        }
        count!(play, Event::Blast { .. })
    };
    assert_eq!(each(None, "@", blasts_from_full_pockets), [12; 4]);
    assert!(each(Some(Upgrade::Magic), "@", blasts_from_full_pockets).iter().all(|&it| it > 12));
}

#[test]
fn a_held_button_uses_one_potion_which_strikes_only_what_is_in_view() {
    let mut play = play_as(&[Wizard], "@.g......................g.G").unseen();
    play.edit(FIRST).player.potions = 3;
    play.hold(MAGIC, SECOND);
    assert_eq!((play.first().player.potions, play.monster().cell), (2, at(25, 0)));
    assert!(play.generators().is_at(at(27, 0)));
}
