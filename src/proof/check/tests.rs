use super::*;
use crate::model::Direction::{Down, East, North, South, West};
use crate::model::at;
use crate::testing::builder::{AdventureBuilder, DEATH, END};

/// Each problem's code, with the id of its location or ending.
fn found(draft: AdventureBuilder) -> Vec<(Code, i64)> {
    let subject = |problem: &Problem| {
        let ending = problem.ending.map(|id| -i64::from(id.0));
        ending.or(problem.location.map(|id| id.0.into())).unwrap_or_default()
    };
    let problems =
        adventure(&draft.0.clone().into()).into_iter().filter(|it| it.code != Code::NoStart);
    problems.map(|problem| (problem.code, subject(&problem))).collect()
}

fn said(draft: AdventureBuilder) -> String {
    adventure(&draft.0.clone().into()).into_iter().map(|problem| problem.message + "\n").collect()
}

#[test]
fn a_lone_map_gets_the_solvers_verdict_and_cell() {
    let problems = map(&Map::drawn("@kD.DX"));
    assert_eq!((problems[0].code, problems[0].cell), (Code::Unbeatable, Some(at(4, 0))));
    assert_eq!(map(&Map::drawn("D@kDX"))[0].code, Code::CanGetStuck);
    assert_eq!(map(&Map::drawn("@kDX")), []);
}

#[test]
fn an_item_behind_its_own_gate_makes_the_adventure_unbeatable() {
    let draft =
        || AdventureBuilder::new().gated(1, North, 2, "rope").way(2, North, END).item("rope", 2);
    assert_eq!(found(draft()), [(Code::Unreachable, 2), (Code::Unbeatable, END)]);
    assert!(said(draft()).contains("a gate needs \"rope\", which can't be had"));
}

#[test]
fn things_in_the_dark_need_a_lamp() {
    let cave = || {
        AdventureBuilder::new().both(1, Down, 2).dark(2).item("gem", 2).gated(1, North, END, "gem")
    };
    assert_eq!(found(cave()), [(Code::Unbeatable, END)]);
    assert_eq!(found(cave().lamp(1)), []);
    assert_eq!(found(cave().lamp(2)), []);
}

#[test]
fn a_pit_is_a_dead_end_but_a_death_is_not() {
    let draft = AdventureBuilder::new().way(1, North, END).way(1, South, DEATH).way(1, Down, 2);
    assert_eq!(found(draft), [(Code::DeadEnd, 2)]);
}

#[test]
fn a_sandbox_has_no_dead_ends() {
    assert_eq!(found(AdventureBuilder::new().way(1, Down, 2)), []);
}

#[test]
fn an_item_can_be_left_above_a_drop() {
    let draft =
        || AdventureBuilder::new().item("rope", 1).way(1, Down, 2).gated(2, North, END, "rope");
    assert_eq!(found(draft()), [(Code::CanGetStuck, 2)]);
    assert!(
        said(draft())
            .contains("go down from Location 1; the party is then stuck, and can never take rope")
    );
}

#[test]
fn two_items_down_two_drops_are_never_held_together() {
    let draft = (AdventureBuilder::new().way(1, West, 2).way(1, East, 3).item("a", 2).item("b", 3))
        .way(2, North, 4)
        .way(3, North, 4)
        .gated(4, North, 5, "a")
        .gated(5, North, END, "b");
    assert_eq!(found(draft), [(Code::Unbeatable, END)]);
}

#[test]
fn a_dungeon_that_can_only_be_left_the_way_it_was_entered_is_unbeatable() {
    let draft = || AdventureBuilder::new().both(1, East, 2).map(2, "W@.DE").way(2, East, END);
    assert_eq!(found(draft()), [(Code::Unbeatable, 2), (Code::Unbeatable, END)]);
    assert!(said(draft()).contains("the east exit can't be reached: 1 door, 0 keys"));
}

#[test]
fn a_deadly_exit_is_no_way_out() {
    let draft = AdventureBuilder::new().map(1, "W@.DE").way(1, West, DEATH).way(1, East, END);
    assert!(found(draft).contains(&(Code::Unbeatable, 1)));
}

#[test]
fn a_side_trip_returns_through_the_door_that_it_opened() {
    let trip = |drawing| {
        let draft = AdventureBuilder::new().both(1, East, 2).map(2, drawing).both(2, East, 3);
        found(draft.way(1, North, END))
    };
    assert_eq!(trip("W@kD.E"), []);
    // The way back is typed, since the party has come in by it.
    assert_eq!(trip("W@T#..E ####T#T"), []);
}

#[test]
fn a_marker_must_be_in_reach() {
    let draft = |drawing| {
        found(AdventureBuilder::new().map(1, drawing).item("gem", 1).gated(1, East, END, "gem"))
    };
    assert_eq!(draft("1Dk@E"), []);
    assert_eq!(draft("1D.@E"), [(Code::Unbeatable, END)]);
}

#[test]
fn a_wasted_key_counts_even_if_a_side_trip_is_still_open() {
    let draft = AdventureBuilder::new().map(1, "D@kDE #S###").way(1, East, END).both(1, South, 2);
    assert_eq!(found(draft), [(Code::CanGetStuck, 1)]);
}

#[test]
fn an_exit_that_is_walled_off_is_reported_with_its_cell() {
    let draft = AdventureBuilder::new().map(1, "W#@E").way(1, East, END).way(1, West, END);
    let problems = adventure(&draft.0.clone().into());
    assert_eq!(problems.len(), 1);
    assert_eq!((problems[0].code, problems[0].cell), (Code::Unreachable, Some(at(1, 0))));
}

#[test]
fn many_items_are_decided_with_or_without_a_pit() {
    let hall = (1..=30).fold(AdventureBuilder::new().way(61, North, END), |draft, room| {
        let item = room.to_string();
        let draft = draft.both(room, North, room + 1).item(&item, room);
        draft.gated(30 + room, North, 31 + room, &item).way(31 + room, South, 30 + room)
    });
    assert_eq!(found(hall.clone()), []);
    assert_eq!(found(hall.way(2, Down, 70)), [(Code::DeadEnd, 70)]);
}

#[test]
fn a_boss_that_cannot_be_reached_seals_the_adventure() {
    let lair = |drawing| AdventureBuilder::new().way(1, East, END).map(1, drawing);
    assert_eq!(found(lair("E@...♉")), []);
    assert_eq!(found(lair("E@k.D.♉")), []);
    for drawing in ["E@.D.♉", "E@.≈.♉"] {
        assert_eq!(found(lair(drawing)), [(Code::Unbeatable, 1), (Code::Unbeatable, END)]);
        assert!(said(lair(drawing)).contains("can't be reached, and seals it"));
    }
}

#[test]
fn there_is_a_plan_through_a_wall_that_a_rule_opens_beside_a_deadly_exit() {
    let draft =
        AdventureBuilder::new().both(1, East, 2).way(2, North, DEATH).gated(1, North, END, "gem");
    let draft = draft.map(2, "#######N# W@.2.=.1#").item("gem", 2).scenery("lever", 2, 2);
    let bundle = draft.rules("[{on: 'pull', thing: 'lever', do: {open: 1}}]").0.into();
    let session = Session::new(bundle, Setup::default(), Locale::default()).unwrap();
    let plan = Proof::of(&session).unwrap().plan(&Goal::Win).unwrap().unwrap();
    assert!(plan.0.last().unwrap().outcome.ending().is_some());
}
