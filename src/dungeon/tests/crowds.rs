//! Many monsters at once: they flow, they never overlap, and they don't fidget.

use super::*;

/// A crowd round a hero whom it can't kill.
fn besieged(drawing: &str) -> Play {
    let mut play = play(drawing);
    play.world.shield(FIRST);
    play
}

fn places(play: &Play) -> Vec<Point> {
    play.horde().iter().map(|monster| monster.at).collect()
}

fn watch(play: &mut Play, ticks: u32) {
    for _ in 0..ticks {
        play.wait(1);
        assert_sound(play);
    }
}

#[track_caller]
fn assert_settled(play: &mut Play) {
    let before = play.monsters();
    for _ in 0..3 * SECOND {
        play.wait(1);
        let mut both = before.iter().zip(play.horde().iter());
        assert!(both.all(|(was, is)| (was.at, was.facing) == (is.at, is.facing)));
    }
}

#[test]
fn a_crowd_waits_at_a_door_and_pours_through_when_it_opens() {
    let mut play = besieged(
        "..........#gggg
         ..........#gggg
         .........@Dgggg
         ..........#gggg
         ..........#gggg",
    );
    assert_settled(&mut play);
    play.world.keys = 1;
    play.hold(walk(East), 2);
    play.hold(walk(West), 80);
    watch(&mut play, 20 * SECOND);
    assert_eq!(play.horde().iter().filter(|monster| monster.cell.x() < 10).count(), 20);
    assert_settled(&mut play);
}

#[test]
fn a_crowd_presses_round_a_corner_and_packs_the_passage() {
    let mut play = besieged(
        "@.....
         ####..
         ggg#..
         ggg#..
         ggg...
         ggg...",
    );
    watch(&mut play, 15 * SECOND);
    let cells: Vec<_> = play.horde().iter().map(|monster| monster.at.cell()).collect();
    assert!((1..5).all(|x| cells.contains(&at(x, 0))), "{cells:?}");
    assert!(cells.iter().all(|cell| cell.y() == 0 || cell.x() >= 4), "{cells:?}");
    assert_settled(&mut play);
}

#[test]
fn a_crowd_from_one_side_surrounds_a_hero_and_strikes_from_all_four() {
    let rows = ["..........gggg"; 4].join(" ");
    let mut play = besieged(&format!("{rows} ....@.....gggg {rows}"));
    watch(&mut play, 20 * SECOND);
    let is_striking =
        |monster: &&Monster| monster.attacked.is_some_and(|at| at + SECOND > play.tick());
    let sides: Vec<_> = play.horde().iter().filter(is_striking).map(|it| it.facing).collect();
    assert!([North, East, South, West].iter().all(|side| sides.contains(side)), "{sides:?}");
    assert_settled(&mut play);
}

#[test]
fn a_crowd_keeps_coming_at_a_hero_who_stands_in_a_doorway_and_fires() {
    let mut play = besieged(
        "####gggggg
         ####gggggg
         @...gggggg
         ####gggggg
         ####gggggg",
    );
    play.wait(10 * SECOND);
    play.hold(fire(East), 40 * SECOND);
    assert_eq!(play.monsters(), []);
}

#[test]
fn a_monster_that_stepped_aside_comes_on_when_the_rest_are_dead() {
    let mut crowd = besieged("###....gg @......gg ###....gg");
    crowd.wait(10 * SECOND);
    for survivor in crowd.horde().ids() {
        let mut play = Play { world: crowd.world.clone(), seen: Vec::new() };
        for id in crowd.horde().ids().filter(|&id| id != survivor) {
            play.world.horde.remove(id);
        }
        play.wait(5 * SECOND);
        assert!(play.monster().at.gap(play.first().at) < CELL, "{:?}", play.monster());
    }
}

#[test]
fn a_column_that_is_under_way_never_stops_though_it_turns_corners_or_mixes_speeds() {
    for column in ["gggggg", "gaaqKa", "aqagag"] {
        let mut play = besieged(&format!(
            "@..............
             ##############.
             ##{column}......."
        ));
        let mut stops = 0;
        let mut moving = vec![false; column.len()];
        while play.horde().iter().all(|monster| monster.cell != at(2, 0)) {
            let before = places(&play);
            watch(&mut play, 1);
            for ((was, is), moving) in before.iter().zip(places(&play)).zip(&mut moving) {
                stops += u32::from(*moving && *was == is);
                *moving = *was != is;
            }
        }
        assert_eq!((stops, moving), (0, vec![true; column.len()]), "{column}");
    }
}

#[test]
fn a_fast_monster_does_not_tread_on_one_that_has_stopped_mid_step() {
    for shift in -7..=7 {
        let mut play = besieged("..@..gKqg");
        play.edit(FIRST).at = centre(2, 0) + pixels(shift, 0);
        watch(&mut play, 3 * SECOND);
    }
}

#[test]
fn a_settled_crowd_follows_as_soon_as_the_hero_moves_off() {
    let mut play = besieged(".......@.gggg");
    play.wait(5 * SECOND);
    let before = places(&play);
    play.hold(walk(West), 2 * SECOND);
    assert!(before.iter().zip(places(&play)).all(|(was, is)| is.x < was.x - CELL));
}
