//! How each kind of monster moves and strikes. The wizard has no armour, so takes it all.

use super::*;

fn against(drawing: &str) -> Play {
    play_as(&[Wizard], drawing)
}

#[test]
fn hit_points_are_the_tier_and_a_wound_lowers_it() {
    for breed in Breed::ALL {
        for (tier, hit_points) in Tier::ALL.into_iter().zip(1..) {
            let drawing = format!("@.{}", Cell::Monster(breed, tier).glyph());
            let mut play = play_as(&[Elf], &drawing).unseen();
            play.until(fire(East), |play| play.monsters().is_empty());
            assert_eq!(count!(play, Event::MonsterHit { .. }) + 1, hit_points, "{drawing}");
        }
    }
    let mut play = play_as(&[Elf], "@...j");
    play.shoot(East);
    play.until(STILL, |play| !play.hurts().is_empty());
    assert_eq!((play.monster().tier, play.hurts()), (Tier::Two, vec![felt(Elf, 7)]));
}

#[test]
fn the_horde_walks_about_a_pixel_a_tick_and_every_hero_outruns_it() {
    for glyph in ['a', 'g', 'l', 'q', 'K'] {
        let mut play = against(&format!("@............{glyph}"));
        play.wait(SECOND);
        let pixels = play.monster().at.gap(centre(13, 0)) / PIXEL;
        assert!((48..=66).contains(&pixels), "{glyph} went {pixels}");
    }
}

#[test]
fn a_monster_sleeps_until_the_view_comes_near_and_then_stays_awake() {
    let mut play = against("@........................g");
    play.wait(5 * SECOND);
    assert_eq!(play.monster().at, centre(25, 0));
    play.until(walk(East), |play| play.monster().is_walking());
    assert!(!play.camera().shows(centre(25, 0), -CELL));
    play.until(walk(West), |play| !play.hurts().is_empty());
    assert_eq!(play.cell(), at(0, 0));
}

#[test]
fn a_monster_heads_for_the_nearest_hero() {
    let mut play = play_as(&[Wizard, Elf], "@......g....");
    play.edit(SECOND_SEAT).at = centre(11, 0);
    play.until(STILL, |play| !play.hurts().is_empty());
    assert_eq!(count!(play, Event::Hurt { seat: SECOND_SEAT, .. }), 1);
}

#[test]
fn a_monster_strikes_the_hero_in_its_reach_though_another_is_nearer_in_a_straight_line() {
    let mut play = play_as(&[Wizard, Elf], "@.. .g. ...");
    play.edit(FIRST).at = centre(1, 1) + pixels(-12, -12);
    play.edit(SECOND_SEAT).at = centre(1, 1) + pixels(15, 0);
    play.wait(2);
    assert_eq!(count!(play, Event::Hurt { seat: FIRST, .. }), 1);
}

#[test]
fn a_monster_finds_its_way_round_a_wall_but_not_through_a_door_or_over_an_exit() {
    for (way, arrives) in [('.', true), ('D', false), ('X', false)] {
        let mut play = against(&format!("@#g .#. .#. .{way}."));
        play.wait(4 * SECOND);
        assert_eq!(!play.hurts().is_empty(), arrives, "{way}");
    }
}

#[test]
fn monsters_leave_plates_keys_and_food_alone() {
    let mut play = against("@.^kf:g=");
    play.until(STILL, |play| !play.hurts().is_empty());
    assert_eq!(play.row(0, 8), "@.^kf:.=");
}

#[test]
fn a_ghost_bursts_on_contact() {
    for (ghost, damage) in [('a', 10), ('b', 20), ('c', 30)] {
        let mut play = against(&format!("@..{ghost}"));
        play.wait(2 * SECOND);
        assert_eq!((play.hurts(), play.monsters()), (vec![felt(Wizard, damage)], vec![]));
    }
}

#[test]
fn grunts_demons_and_sorcerers_stay_and_strike() {
    for (glyphs, damage) in [("guq", 5), ("hvr", 7), ("jyz", 10)] {
        for glyph in glyphs.chars() {
            let mut play = against(&format!("@{glyph}"));
            play.until(STILL, |play| play.hurts().len() == 3);
            assert_eq!(
                (play.hurts(), play.monster().facing),
                (vec![felt(Wizard, damage); 3], West),
                "{glyph}"
            );
            assert!(play.tick() > SECOND);
        }
    }
}

#[test]
fn a_ghost_or_death_beside_a_hero_strikes_though_a_grunt_got_there_first() {
    for glyph in ['a', 'K'] {
        for shift in -7..=7 {
            let mut play = against(&format!("g@....{glyph}"));
            play.edit(FIRST).at = centre(1, 0) + pixels(shift, 0);
            play.wait(5 * SECOND);
            assert_eq!(play.monster().kind, Kind::Bred(Breed::Grunt), "{glyph}, {shift} px");
        }
    }
}

#[test]
fn a_pad_that_leads_nowhere_is_no_refuge() {
    let mut play = against("@T...g");
    play.edit(FIRST).at = centre(1, 0);
    play.wait(2 * SECOND);
    assert!(!play.hurts().is_empty());
}

#[test]
fn a_demon_spits_along_each_of_the_eight_directions() {
    for heading in Heading::ALL {
        let mut map = Map::empty_room();
        let place = (centre(16, 16) + heading.delta() * 5 * CELL).cell();
        map.set(place, Cell::Monster(Breed::Demon, Tier::One));
        let party = Party::of(&[Wizard]);
        let mut play = Play::on(map, Entry { party, cell: Some(at(16, 16)), ..Entry::default() });
        play.wait(45);
        assert_eq!(count!(play, Event::Hurt { by: Harm::Missile, .. }), 1, "{heading:?}");
    }
}

#[test]
fn a_demon_holds_its_fire_when_out_of_line_or_behind_something() {
    for drawing in ["@..... ...... .....u", "@..#.u", "@...gu"] {
        let mut play = against(drawing);
        play.wait(15);
        assert_eq!(count!(play, Event::Spat), 0, "{drawing}");
    }
}

#[test]
fn a_fireball_can_be_dodged() {
    let mut play = against("@.......u .........");
    play.until(STILL, |play| count!(play, Event::Spat) == 1);
    play.hold(walk(South), SECOND);
    assert_eq!((play.hurts(), play.shots()), (vec![], &[][..]));
}

#[test]
fn a_lobber_keeps_its_distance() {
    for drawing in ["@l..........", "@..........l"] {
        let mut play = against(drawing);
        play.wait(5 * SECOND);
        let pixels = play.monster().at.gap(play.first().at) / PIXEL;
        assert!((40..=88).contains(&pixels) && !play.monster().is_walking(), "{pixels}");
    }
}

#[test]
fn a_lobber_throws_over_walls() {
    for (lobber, damage) in [('l', 6), ('m', 8), ('o', 10)] {
        let mut play = against(&format!("@.##{lobber}"));
        play.wait(SECOND);
        assert_eq!(play.hurts(), [felt(Wizard, damage)]);
    }
}

#[test]
fn a_lobber_aims_ahead_so_that_stopping_short_dodges() {
    for (then, hits) in [(walk(East), 1), (STILL, 0)] {
        let mut play = against("@......... ########## ########## ##l#######");
        play.until(walk(East), |play| !play.lobs().is_empty());
        play.until(then, |play| play.lobs().is_empty());
        assert_eq!(play.hurts().len(), hits);
    }
}

#[test]
fn a_sorcerer_that_has_blinked_out_cannot_be_hit_until_it_is_back() {
    let is_gone = |play: &Play| play.monster().is_gone(play.tick());
    let mut play = against("@q").unseen();
    play.until(STILL, |play| !is_gone(play));
    play.until(STILL, is_gone);
    play.shoot(East);
    play.until(walk(East), |play| play.monster().is_gone(play.tick() + 1) != is_gone(play));
    assert_eq!(play.first().player.score, 0);
    play.shoot(East);
    assert_eq!(play.monsters(), []);
}

#[test]
fn a_sorcerer_does_not_strike_while_it_is_out() {
    let mut play = against("@q");
    for _ in 0..10 * SECOND {
        play.wait(1);
        let sorcerer = play.monster();
        assert!(sorcerer.attacked != Some(play.tick()) || !sorcerer.is_gone(play.tick()));
    }
    assert!(play.hurts().len() > 5);
}

#[test]
fn death_drains_two_hundred_through_any_armour_and_leaves() {
    let mut play = play_as(&[Valkyrie], "@..K");
    play.wait(4 * SECOND);
    assert_eq!((play.hurts().iter().sum::<u32>(), play.monsters()), (200, vec![]));
}

#[test]
fn only_a_potion_kills_death() {
    let mut play = play("@..K").unseen();
    play.hold(fire(East), 3 * SECOND);
    play.hold(walk(East), 3 * SECOND);
    assert_eq!((play.monster().kind, play.first().player.score), (Kind::Death, 0));
    play.edit(FIRST).player.potions = 1;
    play.hold(MAGIC, 1);
    assert_eq!((play.monsters(), play.first().player.score), (vec![], 1000));
}

#[test]
fn difficulty_scales_blows_but_not_poison() {
    let hurts = Difficulty::ALL.map(|difficulty| {
        let rules = Rules { difficulty, ..Rules::default() };
        let entry = Entry { party: Party::of(&[Wizard]), rules, ..Entry::default() };
        let mut play = play_with(entry, "P@b");
        play.wait(30);
        play.hold(walk(West), 30);
        play.hurts()
    });
    assert_eq!(hurts, [[5, 50], [19, 50], [57, 50]]);
}
