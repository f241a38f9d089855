//! Walls, corners, gaps and other heroes, as they feel to walk against.

use super::*;

#[test]
fn the_edge_of_the_map_is_solid() {
    for (heading, corner) in [(Northwest, at(0, 0)), (Southeast, at(31, 31))] {
        let mut play = Play::on(Map::filled(Cell::Floor), Entry::default());
        play.hold(walk(heading), 5 * SECOND);
        assert_eq!(play.first().at.gap(Point::centre_of(corner)), PIXEL);
        assert_sound(&play);
    }
}

#[test]
fn nobody_squeezes_between_two_diagonal_walls() {
    let mut play = play("@# #g");
    for heading in Heading::ALL.into_iter().chain([Southeast]) {
        play.hold(walk(heading), SECOND);
    }
    assert_eq!((play.cell(), play.monster().at), (at(0, 0), centre(1, 1)));
    assert_eq!((play.hurts(), count!(play, Event::Swung)), (vec![], 0));
}

#[test]
fn a_diagonal_walk_slides_past_walls_doors_blocks_and_generators_alike() {
    let ends = ["######", "DDDDDD", "000000", "GGGGGG", "%%%%%%", "#D0G%#"].map(|side| {
        let mut play = play(&format!("@..... {side}"));
        play.world.keys = 1;
        // Few enough ticks that no generator rolls a monster into the way.
        play.hold(walk(Southeast), 10);
        assert_eq!((play.keys(), count!(play, Event::Swung)), (1, 0), "{side}");
        play.first().at
    });
    assert_eq!(ends, [centre(0, 0) + Point::new(10 * 18, PIXEL); 6]);
}

#[test]
fn a_diagonal_walk_slides_past_another_hero() {
    let mut play = play_as(&[Warrior, Elf], "..... ..... @.... ..... .....");
    play.edit(SECOND_SEAT).at = centre(0, 2) + pixels(0, 12);
    play.hold(walk(Southeast), 10);
    assert_eq!(play.first().at, centre(0, 2) + Point::new(10 * 18, 0));
    play.hold(walk(Southeast), SECOND);
    assert_eq!((play.cell(), play.second().at), (at(4, 4), centre(0, 2) + pixels(0, 12)));
}

#[test]
fn a_hero_who_just_misses_a_gap_goes_in() {
    for class in Class::ALL {
        for miss in -11..=11 {
            let mut play = play_as(&[class], "..@.. ##.## ##.##");
            play.edit(FIRST).at = centre(2, 0) + pixels(miss, 0);
            play.hold(walk(South), 40);
            assert_eq!(play.cell(), at(2, 2), "{class}, {miss} px off");
        }
    }
}

#[test]
fn a_hero_who_faces_the_wall_beside_a_gap_stays_there() {
    let mut play = play(".@... ##.## ##.##");
    play.hold(walk(South), SECOND);
    assert_eq!(play.first().at, centre(1, 0) + pixels(0, 1));
}

#[test]
fn sliding_along_a_wall_turns_into_a_gap_at_any_speed() {
    for (class, quick) in Class::ALL.into_iter().flat_map(|class| [(class, false), (class, true)]) {
        for start in 0..2 * PIXEL {
            let mut play = play_as(&[class], "@.... ##.## ##.##");
            play.edit(FIRST).player.upgrades[Upgrade::Speed as usize] = quick;
            play.edit(FIRST).at.x += start;
            play.hold(walk(Southeast), SECOND);
            assert_eq!(play.cell(), at(2, 2), "{class} from {start}");
        }
    }
}

#[test]
fn a_hero_stands_still_to_fire_and_turns_to_aim() {
    let mut play = play("... .@. ...");
    play.hold(fire(Southwest), SECOND);
    assert_eq!((play.first().at, play.first().facing), (centre(1, 1), Southwest));
}

#[test]
fn a_friend_in_a_corridor_is_solid_at_first_and_then_lets_one_by() {
    let mut play = play_as(&[Warrior, Elf], "@....");
    play.hold(walk(East), 10);
    assert_eq!(play.first().at.gap(play.second().at), 13 * PIXEL);
    play.hold(walk(East), SECOND);
    assert_eq!((play.cell(), play.second().at), (at(4, 0), centre(1, 0)));
}

#[test]
fn a_friend_who_stands_by_a_doorway_cannot_block_it() {
    let mut play = play_as(&[Warrior, Elf], "..@.. ##.## ##.##");
    play.edit(FIRST).at = centre(2, 0) + pixels(-6, 0);
    play.edit(SECOND_SEAT).at = centre(2, 0) + pixels(7, 0);
    play.hold(walk(South), SECOND);
    assert_eq!(play.cell(), at(2, 2));
}

#[test]
fn a_hero_can_strike_whatever_is_striking_it() {
    let offsets = (-7..=7).step_by(2).flat_map(|x| (-7..=7).step_by(2).map(move |y| pixels(x, y)));
    for offset in offsets {
        for intent in [walk, fire] {
            let mut play = play("g...g ..... ..@.. ..... g...g");
            play.edit(FIRST).at = centre(2, 2) + offset;
            play.wait(2 * SECOND);
            let striker = play.monsters().into_iter().find(|monster| monster.attacked.is_some());
            let towards = Heading::nearest(striker.expect("a blow").at - play.first().at);
            play.hold(intent(towards.expect("a gap")), 15);
            assert!(play.monsters().len() < 4, "from {offset:?}");
        }
    }
}

#[test]
fn a_surrounded_hero_cuts_a_way_out_in_any_direction() {
    for heading in Heading::ALL {
        let mut play = play("....... ....... ..ggg.. ..g@g.. ..ggg.. ....... .......");
        play.wait(SECOND);
        play.hold(walk(heading), 3 * SECOND);
        assert!(play.first().at.gap(centre(3, 3)) > 2 * CELL, "{heading:?}");
    }
}

#[test]
fn every_intent_survives_as_a_byte_and_no_other_byte_is_one() {
    let intents: Vec<_> = (0..=u8::MAX).filter_map(Intent::from_byte).collect();
    assert_eq!(intents.len(), 9 * 2 * 2 * 2);
    assert!(intents.contains(&Intent { magic: true, ..fire(Northwest) }));
}
