//! Arriving, and the three ways that a dungeon ends.

use super::*;

fn with_exits(kind: ExitKind, drawing: &str) -> Play {
    play_with(Entry { exits: Exits::from_fn(|_| kind), ..Entry::default() }, drawing)
}

fn timed(ticks: u32, drawing: &str) -> Play {
    let rules = Rules { time_limit: Some(ticks), ..Rules::default() };
    play_with(Entry { rules, ..Entry::default() }, drawing)
}

fn back_by(back: Direction, drawing: &str) -> Play {
    play_with(Entry { back: Some(back), ..Entry::default() }, drawing)
}

fn is_over(play: &Play) -> bool {
    play.outcome().is_some()
}

#[test]
fn the_party_arrives_beside_the_way_back_or_else_at_the_start() {
    assert_eq!(back_by(Direction::East, "W..@..E").cell(), at(5, 0));
    assert_eq!(back_by(Direction::Up, "W..@..E").cell(), at(3, 0));
    assert_eq!(back_by(Direction::East, "W..@.#E").cell(), at(3, 0));
}

#[test]
fn with_no_start_it_arrives_in_the_largest_open_area() {
    assert_eq!(play("..#.....").cell(), at(5, 0));
}

#[test]
fn a_chosen_cell_is_used_only_if_there_is_room_to_stand() {
    let from = |cell| play_with(Entry { cell: Some(cell), ..Entry::default() }, "@.#X").cell();
    assert_eq!([at(1, 0), at(2, 0), at(3, 0)].map(from), [at(1, 0), at(0, 0), at(0, 0)]);
}

#[test]
fn the_way_back_takes_a_fresh_step_and_not_a_direction_still_held_on_arrival() {
    let mut play = back_by(Direction::East, "@.E");
    play.hold(walk(East), SECOND / 2);
    play.wait(5 * SECOND);
    assert_eq!(play.departure(), None);
    play.hold(walk(East), SECOND);
    assert_eq!(play.outcome(), Some(Outcome::Left(Direction::East)));
}

#[test]
fn each_exit_leaves_in_its_own_direction_and_then_the_world_stands_still() {
    for direction in Direction::ALL {
        let mut play = play(&format!("@{}#g", Cell::Exit(direction).glyph()));
        assert!(play.until(walk(East), is_over) < SECOND);
        let ended = play.checksum();
        play.hold(fire(West), SECOND);
        assert_eq!((play.outcome(), play.checksum()), (Some(Outcome::Left(direction)), ended));
    }
}

#[test]
fn the_first_hero_out_starts_a_countdown_that_takes_everyone() {
    let mut play = play_as(&[Warrior, Elf], "W@....");
    play.until(walk(West), |play| play.departure().is_some());
    assert_eq!(play.ticks_left(), Some(4 * SECOND));
    assert_eq!(play.until(STILL, is_over), 4 * SECOND);
    assert_eq!(play.outcome(), Some(Outcome::Left(Direction::West)));
    assert_eq!(count!(play, Event::Countdown), 4);
    assert!(play.party().players().all(|(_, player)| player.is_alive()));
}

#[test]
fn the_last_hero_out_ends_it_early_and_the_first_has_chosen_the_way() {
    let mut play = play_as(&[Warrior, Elf], "W@...E");
    play.hold_each(&[walk(West), walk(East)], SECOND);
    assert_eq!(count!(play, Event::Exited { .. }), 2);
    assert_eq!(play.outcome(), Some(Outcome::Left(Direction::West)));
}

#[test]
fn a_hero_who_is_out_is_safe_and_saves_the_party() {
    let mut play = play_as(&[Warrior, Elf], "W@...K");
    play.edit(SECOND_SEAT).player.health = 10;
    play.until(walk(West), is_over);
    assert_eq!(play.outcome(), Some(Outcome::Left(Direction::West)));
    assert_eq!((play.first().player.health, play.second().player.health), (2000, 0));
}

#[test]
fn a_deadly_exit_needs_half_a_second_of_unbroken_pushing() {
    let mut play = with_exits(ExitKind::Deadly, "@>");
    for _ in 0..5 {
        play.hold(walk(East), SECOND / 2 - 1);
        assert_eq!(play.first().pushing.map(|(cell, _)| cell), Some(at(1, 0)));
        play.wait(1);
    }
    play.hold(walk(Northeast), 2 * SECOND);
    assert_eq!(play.departure(), None);
    play.hold(walk(East), SECOND / 2);
    assert_eq!(play.departure(), Some(Direction::Down));
}

#[test]
fn a_shut_exit_is_solid_and_says_so_until_it_is_opened() {
    let mut play = with_exits(ExitKind::Shut, "@N");
    play.hold(walk(East), 2 * SECOND);
    assert_eq!((play.cell(), count!(play, Event::Refused { .. })), (at(0, 0), 1));
    play.world.set_exits(Exits::default());
    play.hold(walk(East), 10);
    assert_eq!(play.departure(), Some(Direction::North));
}

#[test]
fn an_exit_that_shuts_on_a_shoulder_lets_the_hero_out_but_not_in() {
    let mut play = play(".@N");
    play.hold(walk(East), 4);
    play.world.set_exits(Exits::from_fn(|_| ExitKind::Shut));
    play.hold(walk(East), SECOND);
    assert_eq!(play.departure(), None);
    play.hold(walk(West), SECOND);
    assert_eq!(play.cell(), at(0, 0));
}

#[test]
fn a_time_limit_counts_its_last_five_seconds_and_ends_the_dungeon() {
    let mut play = timed(20 * SECOND, "@");
    assert_eq!(play.until(STILL, is_over), 20 * SECOND);
    assert_eq!((play.outcome(), count!(play, Event::Countdown)), (Some(Outcome::TimeUp), 5));
}

#[test]
fn an_exit_reached_just_in_time_counts() {
    let mut play = timed(8, "@X");
    play.until(walk(East), is_over);
    assert_eq!(play.outcome(), Some(Outcome::Left(Direction::Exit)));
}

#[test]
fn a_hero_who_starves_as_time_runs_out_has_fallen() {
    let mut play = timed(SECOND, "@");
    play.edit(FIRST).player.health = 1;
    play.until(STILL, is_over);
    assert_eq!(play.outcome(), Some(Outcome::Fallen));
}
