//! The one view: where it looks, how it moves, and how it holds a party together.

use super::*;

fn middle(play: &Play) -> Point {
    play.camera().corner + Point::new(stats::VIEW.x / 2, stats::VIEW.y / 2)
}

#[test]
fn it_centres_on_the_middle_of_the_party() {
    let mut play = hall(&[Warrior, Elf], at(16, 16));
    (play.edit(FIRST).at, play.edit(SECOND_SEAT).at) = (centre(12, 14), centre(18, 16));
    play.wait(2 * SECOND);
    assert_eq!(middle(&play), centre(15, 15));
}

#[test]
fn it_eases_after_a_hero_and_comes_to_rest() {
    let mut play = hall(&[Elf], at(12, 16));
    let mut steps = Vec::new();
    for tick in 0..2 * SECOND {
        let before = play.camera().corner.x;
        play.hold(if tick < SECOND { walk(East) } else { STILL }, 1);
        steps.push(play.camera().corner.x - before);
    }
    let (speeding, slowing) = steps.split_at(SECOND as usize);
    assert!(speeding.is_sorted() && slowing.iter().rev().is_sorted(), "{steps:?}");
    assert!(speeding[0] < PIXEL && speeding[59] <= 2 * PIXEL && slowing[59] == 0, "{steps:?}");
    assert_eq!(middle(&play), play.first().at);
}

#[test]
fn it_never_looks_past_the_board() {
    assert_eq!(hall(&[Elf], at(1, 1)).camera().corner, Point::default());
    assert_eq!(hall(&[Elf], at(30, 30)).camera().corner + stats::VIEW, pixels(512, 512));
}

#[test]
fn it_stands_still_over_a_level_that_fits_in_it() {
    let mut play = play("@......... ..........");
    let corner = play.camera().corner;
    play.hold(walk(Southeast), 3 * SECOND);
    assert_eq!(play.camera().corner, corner);
}

#[test]
fn its_edge_holds_a_hero_back_and_never_drags_the_other() {
    for (heading, start) in [(East, at(2, 16)), (North, at(16, 29))] {
        let mut play = hall(&[Elf, Warrior], start);
        let stayer = play.second().at;
        for _ in 0..5 * SECOND {
            play.hold(walk(heading), 1);
            assert_sound(&play);
        }
        assert_eq!((play.first().velocity, play.second().at), (Point::default(), stayer));
        assert!(!play.camera().shows(play.first().at, -2 * CELL), "{heading:?}");
    }
}

#[test]
fn a_hero_slides_along_its_edge_and_goes_on_when_the_other_follows() {
    let mut play = hall(&[Elf, Warrior], at(2, 16));
    play.hold(walk(East), 5 * SECOND);
    let held = play.first().at;
    play.hold(walk(Southeast), 20);
    assert!(play.first().at.y == held.y + 30 * PIXEL && play.first().at.x < held.x + 2 * PIXEL);
    play.hold_each(&[walk(East); 2], SECOND);
    assert!(play.first().at.x > held.x + 5 * CELL);
}

#[test]
fn a_fallen_hero_holds_nobody_back_and_the_view_glides_away() {
    let mut play = hall(&[Elf, Warrior], at(2, 16));
    play.hold(walk(East), 5 * SECOND);
    play.edit(SECOND_SEAT).player.health = 1;
    for _ in 0..4 * SECOND {
        let before = play.camera().corner;
        play.hold(walk(East), 1);
        assert!(play.camera().corner.gap(before) <= stats::CAMERA_SPEED);
    }
    assert_eq!(play.cell(), at(30, 16));
}

#[test]
fn it_stays_on_the_last_hero_to_fall() {
    let mut play = hall(&[Elf], at(16, 16));
    play.edit(FIRST).player.health = 1;
    play.wait(3 * SECOND);
    assert_eq!((play.outcome(), middle(&play)), (Some(Outcome::Fallen), centre(16, 16)));
}

#[test]
fn a_block_that_leaves_only_a_way_round_longer_than_the_view_brings_the_friend() {
    let far_way = ["#.###.#"; 20].join(" ");
    let drawing = format!("#..@### #.#0### #.....# {far_way} #.....#");
    let mut play = play_as(&[Warrior, Elf], &drawing);
    play.edit(SECOND_SEAT).at = centre(5, 2);
    play.hold(walk(South), 20);
    assert!(play.row(2, 7) == "#..0..#" && play.second().at.gap(play.first().at) < 2 * CELL);
}
