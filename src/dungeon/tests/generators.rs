//! What generators make, how often, and how they are broken.

use super::*;

/// How many ghosts a generator makes in five minutes. Each is taken away at once, to leave room.
fn output(heroes: usize, difficulty: Difficulty, generator: char) -> usize {
    let rules = Rules { difficulty, ..Rules::default() };
    let entry = Entry { party: Party::of(&Class::ALL[..heroes]), rules, ..Entry::default() };
    let mut play = play_with(entry, &format!("@...#{generator}."));
    for _ in 0..300 * SECOND / stats::SPAWN_ROLL_TICKS {
        play.wait(stats::SPAWN_ROLL_TICKS);
        for id in play.horde().ids() {
            play.world.horde.remove(id);
        }
    }
    count!(play, Event::Spawned { .. })
}

#[test]
fn each_makes_its_own_breed_and_tier_beside_itself() {
    for generator in Cell::all() {
        let Cell::Generator(breed, tier) = generator else { continue };
        let mut play = play(&format!("@#{}.", generator.glyph()));
        play.until(STILL, |play| !play.monsters().is_empty());
        let made = play.monster();
        assert_eq!((made.spelling(), made.at), (Cell::Monster(breed, tier), centre(3, 0)));
    }
}

#[test]
fn more_heroes_bring_more_monsters() {
    for (heroes, in_32) in [(1, 4), (2, 11), (3, 15), (4, 18)] {
        let (made, expected) = (output(heroes, Difficulty::Normal, 'C'), 1125 * in_32 / 32);
        assert!(made.abs_diff(expected) < 40, "{heroes} heroes: {made}, not about {expected}");
    }
}

#[test]
fn a_weaker_generator_and_an_easier_game_make_fewer() {
    let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| output(2, difficulty, 'C'));
    assert!(easy < normal && normal < hard, "{easy}, {normal}, {hard}");
    assert!(output(2, Difficulty::Normal, 'A') < normal);
}

#[test]
fn it_works_only_near_the_view() {
    let mut play = play("@........................G.");
    play.wait(20 * SECOND);
    assert_eq!(play.monsters(), []);
    play.until(walk(East), |play| !play.monsters().is_empty());
    assert!(play.camera().shows(centre(25, 0), CELL));
}

#[test]
fn it_makes_nothing_on_a_hero_an_exit_or_another_monster() {
    let mut play = play("#X# @Gg").unseen();
    play.wait(30 * SECOND);
    assert_eq!(count!(play, Event::Spawned { .. }), 0);
}

#[test]
fn damage_lowers_the_tier_that_it_makes() {
    let mut play = play_as(&[Elf], "@J.").unseen();
    play.shoot(East);
    play.until(STILL, |play| !play.monsters().is_empty());
    assert_eq!(play.monster().tier, Tier::Two);
}

#[test]
fn it_is_solid_until_its_hit_points_are_gone() {
    let mut play = play_as(&[Elf], "@J");
    for _ in 0..3 {
        play.hold(walk(East), SECOND);
        assert_eq!(play.cell(), at(0, 0));
        play.shoot(East);
    }
    play.hold(walk(East), SECOND);
    assert_eq!((play.cell(), count!(play, Event::GeneratorDestroyed { .. })), (at(1, 0), 1));
}
