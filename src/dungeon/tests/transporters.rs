//! Pads that take the whole party somewhere else.

use super::*;

fn is_transported(play: &Play) -> bool {
    count!(play, Event::Transported { .. }) > 0
}

fn landing(drawing: &str) -> Pos {
    let mut play = play(drawing);
    play.until(walk(East), is_transported);
    play.cell()
}

#[test]
fn a_pad_leads_to_the_nearest_other_with_ties_in_reading_order() {
    assert_eq!(landing("@T###T. # # #T."), at(2, 3));
    assert_eq!(landing("@T##T. # # #T."), at(5, 0));
}

#[test]
fn the_party_lands_on_the_first_open_side_from_north_round_to_west() {
    assert_eq!(landing("@T##.# ###.T. ####.#"), at(4, 0));
    assert_eq!(landing("@T##D# ###.T. ####.#"), at(5, 1));
    assert_eq!(landing("@T#### ###.TX ####.#"), at(4, 2));
    assert_eq!(landing("@T#### ###.T0 ######"), at(3, 1));
}

#[test]
fn with_no_open_side_or_no_other_pad_nothing_happens() {
    for drawing in ["@T.#T", "@T."] {
        let mut play = play(drawing);
        play.hold(walk(East), SECOND);
        assert_eq!((play.cell(), is_transported(&play)), (at(2, 0), false));
    }
}

#[test]
fn one_hero_takes_a_party_that_has_walked_apart_and_the_camera_cuts() {
    let mut map = Map::empty_room();
    for pad in [at(18, 2), at(28, 28)] {
        map.set(pad, Cell::Transporter);
    }
    let party = Party::of(&Class::ALL);
    let mut play = Play::on(map, Entry { party, cell: Some(at(8, 2)), ..Entry::default() });
    play.hold_each(&[STILL, walk(West), walk(South), walk(Southwest)], 2 * SECOND);
    play.until(walk(East), is_transported);
    assert_sound(&play);
    let mut cells: Vec<_> = play.heroes().map(|hero| hero.at.cell()).collect();
    assert!(cells.iter().all(|cell| cell.distance_squared(at(28, 27)) <= 1), "{cells:?}");
    cells.sort();
    cells.dedup();
    assert_eq!(cells.len(), 4);
}

#[test]
fn a_party_shares_a_closet_sooner_than_land_beyond_its_walls() {
    let mut play = play_as(&Class::ALL, "...@T#T.#... ##########..");
    play.until(walk(East), is_transported);
    assert!(play.heroes().all(|hero| hero.at == centre(7, 0)));
}

#[test]
fn monsters_make_way_and_the_party_has_a_moment_of_grace() {
    let mut play = play("@T#Tjj..");
    play.until(walk(East), is_transported);
    assert_eq!((play.cell(), play.monsters().len()), (at(4, 0), 2));
    assert_sound(&play);
    play.wait(SECOND - 1);
    assert_eq!(play.hurts(), [0; 0]);
    play.wait(SECOND);
    assert!(!play.hurts().is_empty());
}

#[test]
fn a_direction_that_is_still_held_does_not_send_the_party_straight_back() {
    let mut play = play("@#. T#T");
    play.until(walk(South), is_transported);
    play.hold(walk(South), SECOND / 2);
    assert_eq!((play.cell(), count!(play, Event::Transported { .. })), (at(2, 0), 1));
    play.hold(walk(South), SECOND / 2);
    assert_eq!((play.cell(), count!(play, Event::Transported { .. })), (at(0, 0), 2));
}

#[test]
fn landing_on_a_plate_springs_it() {
    let mut play = play("@T#T^=");
    play.until(walk(East), is_transported);
    assert_eq!(play.row(0, 6), "@T#T..");
}

#[test]
fn a_key_cannot_be_grabbed_diagonally_between_two_pads() {
    let mut play = play("@T# Tk#");
    play.hold(walk(Southeast), 7);
    assert!(play.first().at.gap(centre(1, 1)) < stats::GRASP);
    assert_eq!(play.keys(), 0);
}
