//! Doors, traps, walls and blocks, and the tiles that follow them.

use super::*;
use crate::model::{Tile, TileLayer};

fn merciful(drawing: &str) -> Play {
    let rules = Rules { mercy: true, ..Rules::default() };
    play_with(Entry { rules, ..Entry::default() }, drawing)
}

fn has_opened_a_door(play: &Play) -> bool {
    count!(play, Event::DoorOpened { .. }) > 0
}

#[test]
fn a_door_with_no_key_is_solid_and_says_so_once_a_push() {
    let mut play = play("@D.");
    play.hold(walk(East), SECOND);
    assert_eq!((play.cell(), count!(play, Event::Locked)), (at(0, 0), 1));
}

#[test]
fn a_run_of_doors_opens_cell_by_cell_from_where_it_was_touched() {
    let mut play = play("##@## ##k## DDDDD");
    play.until(walk(South), has_opened_a_door);
    for row in ["DD.DD", "D...D", "....."] {
        assert_eq!(play.row(2, 5), row);
        play.wait(stats::DOOR_TICKS);
    }
}

#[test]
fn one_key_opens_a_run_round_corners_but_not_a_door_that_only_touches_its_corner() {
    let mut play = play("@kkDD# ####D# #####D");
    play.hold(walk(East), 2 * SECOND);
    assert_eq!([0, 1, 2].map(|y| play.row(y, 6)), ["@....#", "####.#", "#####D"]);
    assert_eq!(play.keys(), 1);
}

#[test]
fn keys_belong_to_the_party() {
    let mut play = play_as(&[Warrior, Elf], "k@.D.");
    play.hold(walk(West), 20);
    play.hold_each(&[STILL, walk(East)], SECOND);
    assert_eq!((play.second().at.cell(), play.keys()), (at(4, 0), 0));
}

#[test]
fn two_heroes_at_one_run_spend_one_key() {
    let mut play = play_as(&[Warrior, Warrior], "@..... DDDDDD");
    (play.edit(SECOND_SEAT).at, play.world.keys) = (centre(5, 0), 2);
    play.hold_each(&[walk(South); 2], SECOND);
    assert_eq!((play.row(1, 6), play.keys()), ("......".into(), 1));
}

#[test]
fn doors_never_open_by_themselves_without_mercy() {
    let mut play = play("@.D");
    play.wait(60 * SECOND);
    assert!(!has_opened_a_door(&play));
}

#[test]
fn mercy_opens_every_door_after_twenty_calm_seconds_or_forty_five_with_a_key() {
    for (keys, seconds) in [(0, 20), (1, 45)] {
        let mut play = merciful("@.D.DD");
        play.world.keys = keys;
        assert_eq!(play.until(STILL, has_opened_a_door), seconds * SECOND);
        play.wait(SECOND);
        assert_eq!((play.row(0, 6), play.keys()), ("@.....".into(), keys));
    }
}

#[test]
fn a_fight_or_a_pickup_puts_mercy_off() {
    for (drawing, intent) in [("@g#D", fire(East)), ("@$#D", walk(East))] {
        let mut play = merciful(drawing).unseen();
        play.wait(15 * SECOND);
        play.hold(intent, 10);
        assert!(play.until(STILL, has_opened_a_door) > 19 * SECOND, "{drawing}");
    }
}

#[test]
fn a_plate_removes_every_wall_of_its_own_group() {
    for (plate, left) in [('^', ".-+#.-+#.~*"), ('~', "=.+#=.+#^.*"), ('*', "=-.#=-.#^~.")] {
        let mut play = play(&format!("@{plate} # =-+#=-+#^~*"));
        play.hold(walk(East), 20);
        assert_eq!((play.row(2, 11), count!(play, Event::TrapWallSank { .. })), (left.into(), 2));
    }
}

#[test]
fn a_breakable_wall_crumbles_in_stages() {
    let mut play = play_as(&[Elf], "@.%");
    for cracks in 1..=2 {
        play.shoot(East);
        assert_eq!((play.row(0, 3), play.terrain().cracks(at(2, 0))), ("@.%".into(), cracks));
    }
    play.shoot(East);
    assert_eq!(play.row(0, 3), "@..");
}

#[test]
fn a_breakable_wall_gives_to_blows_and_a_secret_one_does_not() {
    let mut play = play_as(&[Wizard], "@%.?.");
    play.hold(walk(East), 5 * SECOND);
    assert_eq!((play.cell(), count!(play, Event::Swung)), (at(2, 0), 3));
}

#[test]
fn a_secret_wall_looks_like_any_other_and_one_shot_shows_what_it_hid() {
    for (secret, hidden) in [('?', '.'), ('&', '$'), (';', 'f'), ('!', 'p')] {
        let mut play = play_as(&[Elf], &format!("@.{secret}"));
        assert_eq!(play.terrain().tiles(), &TileLayer::derive(&Map::drawn("@.#")));
        play.shoot(East);
        assert_eq!(play.row(0, 3), format!("@.{hidden}"));
    }
}

#[test]
fn a_demon_breaks_no_wall() {
    let mut play = play("%@......u .........");
    play.until(STILL, |play| count!(play, Event::Spat) == 1);
    play.hold(walk(South), SECOND);
    assert_eq!((count!(play, Event::ShotSpent { .. }), play.terrain().cracks(at(0, 0))), (1, 0));
}

#[test]
fn a_block_takes_a_deliberate_push_slides_one_cell_and_sets() {
    let mut play = play("@0...");
    play.hold(walk(East), 10);
    play.wait(1);
    play.hold(walk(East), 10);
    assert_eq!(play.row(0, 5), "@0...");
    play.hold(walk(East), 3 * SECOND);
    assert_eq!((play.row(0, 5), play.cell()), ("@.0..".into(), at(1, 0)));
}

#[test]
fn a_block_never_covers_what_a_route_may_need() {
    for behind in "#D0k^1XT".chars() {
        let mut play = play(&format!("@0{behind}."));
        play.hold(walk(East), SECOND);
        assert_eq!(play.row(0, 4), format!("@0{behind}."));
    }
}

#[test]
fn monsters_and_generators_cannot_hold_a_block_back() {
    for (drawing, survivors) in [("@0g.", 1), ("@0G#", 0)] {
        let mut play = play(drawing).unseen();
        play.hold(walk(East), SECOND);
        assert_eq!((play.row(0, 3), play.monsters().len()), ("@.0".into(), survivors));
        assert_sound(&play);
    }
}

#[test]
fn a_friend_whom_a_block_lands_on_or_shuts_out_is_brought_to_the_pusher() {
    for friend in [centre(3, 0), centre(3, 0) + pixels(10, 0), centre(6, 0)] {
        let mut play = play_as(&[Warrior, Elf], ".@0....");
        play.edit(SECOND_SEAT).at = friend;
        play.hold(walk(East), 20);
        assert!(play.row(0, 4) == ".@.0" && play.second().at.cell().x() < 3, "{friend:?}");
        assert_sound(&play);
    }
}

#[test]
fn a_friend_who_can_walk_round_the_block_stays_put() {
    let mut play = play_as(&[Warrior, Elf], "@0... .....");
    play.edit(SECOND_SEAT).at = centre(4, 0);
    play.hold(walk(East), 20);
    assert_eq!((play.row(0, 3), play.second().at), ("@.0".into(), centre(4, 0)));
}

#[test]
fn joints_and_shadows_are_derived_again_when_a_wall_goes() {
    for (drawing, intent) in [("@^. ... #=#", walk(East)), (".@. ... #?#", fire(South))] {
        let mut play = play(drawing);
        let tiles =
            |play: &Play| [at(1, 1), at(0, 2), at(1, 2)].map(|it| play.terrain().tiles()[it]);
        assert_eq!(tiles(&play), [Tile::Floor(6), Tile::Wall(6), Tile::Wall(14)]);
        play.hold(intent, 20);
        assert_eq!(tiles(&play), [Tile::Floor(2), Tile::Wall(4), Tile::Floor(7)]);
    }
}
