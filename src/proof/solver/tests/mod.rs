mod brute;

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use super::*;
use crate::dungeon::Rng;
use crate::model::{Side, at};

const SIZE: (usize, usize) = (6, 5);

/// A small level, with one of several mixes of the maze's pieces.
pub fn random_level(seed: u64) -> Map {
    const MIXES: [&str; 9] = [
        "..........#########kkDDDDD",
        "..........#######kkDDD%^=~-",
        "............########kDDTTT",
        "..............######kD000",
        "........................###k0",
        "..........##########kD000",
        "...........#########kD00T^=",
        "......#######kkDD%%^==TTTT",
        "............######kkDD%^=~-00TT",
    ];
    level_of(&MIXES, seed)
}

/// The same with chasms and props, and many walls that it may pay to shoot from afar.
pub fn random_shore(seed: u64) -> Map {
    const MIXES: [&str; 4] = [
        "......✿♣≈≈≈≈≈≈≈%%%%TTT",
        ".......✿#≈≈≈≈≈≈≈%%%%000",
        "........♣≈≈≈≈≈≈≈≈%%%%%00TTkD",
        "........✿✿♣#≈≈≈≈≈≈kkDD%%%^=00TT",
    ];
    level_of(&MIXES, seed)
}

fn level_of(mixes: &[&str], seed: u64) -> Map {
    let mut rng = Rng::new(seed);
    let mix: Vec<_> = mixes[seed as usize % mixes.len()].chars().collect();
    let mut map = Map::filled(Cell::Wall);
    let (width, height) = (SIZE.0 as i32, SIZE.1 as i32);
    for pos in Pos::all().filter(|pos| pos.x() < width && pos.y() < height) {
        map.set(pos, Cell::from_glyph(rng.pick(&mix).unwrap()).unwrap());
    }
    map.set(at(width - 1, rng.within(0..=height - 1)), Cell::Exit(Direction::Exit));
    if rng.chance(1, 3) {
        map.set(at(rng.within(1..=width - 1), 0), Cell::Exit(Direction::North));
    }
    map.set(at(rng.within(0..=1), rng.within(0..=height - 1)), Cell::Start);
    map
}

fn judged(drawing: &str) -> Report {
    solve(&Map::drawn(drawing), None, Budget::FULL)
}

fn agrees_with_brute_force(level: fn(u64) -> Map, seeds: std::ops::Range<u64>) {
    let mut verdicts = HashSet::new();
    for seed in seeds {
        let map = level(seed);
        let arrival = (seed % 5 == 0).then_some(Direction::North);
        let report = solve(&map, arrival, Budget(u32::MAX));
        let Some(start) = report.start else { continue };
        let truth = brute::truth(&map, SIZE, (start.x(), start.y()));
        let agrees = match report.verdict {
            Verdict::Beatable => truth.can_win && !truth.can_get_stuck,
            Verdict::CanGetStuck(_) => truth.can_win && truth.can_get_stuck,
            Verdict::Unbeatable(_) => !truth.can_win,
            Verdict::NoExit | Verdict::Undecided => false,
        };
        assert!(agrees, "seed {seed}: {} in {map:?}", report.message());
        let exits: BTreeSet<_> = report.exits.iter().map(|&way| Cell::Exit(way).glyph()).collect();
        assert_eq!(exits, truth.exits, "seed {seed}: {map:?}");
        let cells: BTreeSet<_> = report.reachable.iter().map(|pos| (pos.x(), pos.y())).collect();
        let beside_blocks = map.find(|cell| cell == Cell::Block).grown();
        let is_in_doubt = |&(x, y): &(i32, i32)| beside_blocks.contains(at(x, y));
        assert!(cells.is_superset(&truth.cells), "seed {seed}: {map:?}");
        assert!(cells.difference(&truth.cells).all(is_in_doubt), "seed {seed}: {map:?}");
        assert_eq!(!report.route.is_empty(), truth.can_win, "seed {seed}: {map:?}");
        for pair in report.route.windows(2) {
            let is_joined = pair[0].distance_squared(pair[1]) == 1;
            assert!(is_joined || map[pair[0]] == Cell::Transporter, "seed {seed}: {map:?}");
        }
        assert!(report.route.last().is_none_or(|&end| matches!(map[end], Cell::Exit(_))));

        let hurried = solve(&map, arrival, Budget(seed as u32 % 12));
        let verdict = discriminant(&report.verdict);
        assert!(hurried.verdict == Verdict::Undecided || discriminant(&hurried.verdict) == verdict);
        assert!((report.reachable - hurried.reachable).is_empty(), "seed {seed}: {map:?}");
        verdicts.extend([verdict, discriminant(&hurried.verdict)]);
    }
    assert_eq!(verdicts.len(), 4, "the levels should bring out every verdict");
}

#[test]
fn it_agrees_with_a_brute_force_search_on_small_random_levels() {
    agrees_with_brute_force(random_level, 0..350);
    agrees_with_brute_force(random_shore, 0..350);
}

#[test]
#[ignore = "takes minutes without --release"]
fn it_agrees_with_a_brute_force_search_on_many_more() {
    agrees_with_brute_force(random_level, 350..30_000);
    agrees_with_brute_force(random_shore, 350..30_000);
}

#[test]
fn one_key_opens_a_whole_run() {
    let report = judged("@kDDD.X");
    assert_eq!(report.verdict, Verdict::Beatable);
    assert_eq!(report.route, (0..7).map(|x| at(x, 0)).collect::<Vec<_>>());
}

#[test]
fn it_counts_doors_and_keys_and_marks_the_door_that_stays_shut() {
    let report = judged("@kD.D.X");
    let said = "no exit can be reached: 2 doors, 1 key; the door at (4, 0) stays shut";
    assert_eq!(report.message(), said);
    assert_eq!(report.guilty(), Some(at(4, 0)));
    assert_eq!(report.reachable, (0..4).map(|x| at(x, 0)).collect());
}

#[test]
fn it_names_each_kind_of_obstacle() {
    let obstacles = [
        ("@.=.X#^", Obstacle::TrapWall(at(2, 0))),
        ("@0..X", Obstacle::Block(at(1, 0))),
        ("@T.X #### T.T#", Obstacle::Transporter(at(1, 0))),
        ("@.# ##X", Obstacle::Wall(at(2, 0))),
        ("#X#", Obstacle::NoFloor),
    ];
    for (drawing, obstacle) in obstacles {
        assert_eq!(judged(drawing).verdict, Verdict::Unbeatable(obstacle), "{drawing}");
    }
    assert_eq!(judged("@..").verdict, Verdict::NoExit);
}

#[test]
fn chasms_and_solid_props_close_a_way_and_flat_ones_do_not() {
    for drawing in ["@≈X", "@♣X"] {
        assert_eq!(judged(drawing).verdict, Verdict::Unbeatable(Obstacle::Wall(at(1, 0))));
    }
    assert_eq!(judged("@✿X").verdict, Verdict::Beatable);
}

/// Levels that are won only by a shot across a chasm: for a landing, and for a block.
pub const FAR_SHOTS: [&str; 2] = ["T@≈≈≈≈≈%T #######X#", "##@.. X.0#. ##%≈."];

#[test]
fn a_shot_across_a_chasm_can_open_the_way_or_lose_it() {
    for drawing in FAR_SHOTS {
        assert_eq!(judged(drawing).verdict, Verdict::Beatable, "{drawing}");
        assert!(judged(&drawing.replace('≈', "♣")).route.is_empty(), "{drawing}");
    }
    assert!(judged("T@≈≈≈≈≈≈%T ########X#").route.is_empty());
    let said = "breaking the wall at (3, 0) leaves no way out";
    assert_eq!(judged("T@≈% ###T ###. ###X").message(), said);
}

#[test]
fn it_marks_the_door_that_wastes_the_key() {
    assert_eq!(judged("$D@kDX").message(), "opening the door at (1, 0) leaves no way out");
}

#[test]
fn it_sees_that_a_key_can_be_left_before_a_one_way_trip() {
    let report = judged(
        "k.@T###.DX
         #######T#T",
    );
    let said = "taking the transporter at (3, 0) without the key at (0, 0) leaves no way out";
    assert_eq!(report.message(), said);
}

#[test]
fn it_says_which_way_a_block_must_not_be_pushed() {
    let report = judged(
        "@...#
         ..0.X
         ....#",
    );
    let ruin = Ruin { action: Action::Push(Side::East), at: at(2, 1), left_behind: None };
    assert_eq!(report.verdict, Verdict::CanGetStuck(ruin));
}

#[test]
fn the_route_leaves_out_what_is_not_needed() {
    let report = judged("k....^@kDX");
    assert_eq!(report.route, (6..10).map(|x| at(x, 0)).collect::<Vec<_>>());
}

#[test]
fn each_arrival_reaches_its_own_exits() {
    let map = Map::drawn("W@kD.E");
    let exits = |arrival| solve(&map, arrival, Budget::FULL).exits;
    assert_eq!(exits(None), [Direction::East, Direction::West]);
    assert_eq!(exits(Some(Direction::East)), [Direction::East]);
}

#[test]
fn a_plan_passes_its_marker_before_a_trip_with_no_way_back() {
    let maze = Maze::new(Map::drawn("1.@T###.X #######T#T"));
    let (via, goal) = (CellSet::only(at(0, 0)), CellSet::only(at(8, 0)));
    let question = Question { maze: &maze, from: at(2, 0), keys: 0, via, goal };
    let Plan::Found(steps) = question.plan(Budget::FULL) else { panic!("no plan") };
    let actions: Vec<_> = steps.iter().map(|step| step.action).collect();
    assert_eq!(actions, [Action::Take, Action::Travel, Action::Arrive]);
    assert!(question.is_answered_by(&steps));
    assert!(!question.is_answered_by(&steps[1..]));
}

#[test]
fn blocks_in_the_open_cost_nothing() {
    let mut map = Map::empty_room();
    for pos in Pos::all().filter(|pos| pos.x() % 4 == 3 && pos.y() % 4 == 3) {
        map.set(pos, if map[pos] == Cell::Floor { Cell::Block } else { Cell::Wall });
    }
    map.set(at(1, 1), Cell::Start);
    map.set(at(30, 30), Cell::Exit(Direction::Exit));
    assert_eq!(solve(&map, None, Budget(4)).verdict, Verdict::Beatable);
}

#[test]
fn blocks_that_can_only_go_into_niches_are_not_tried_in_every_order() {
    let map = Map::drawn(
        "@............................kDX
         #.###.###.###.###.###.###.###.##
         .0.#.0.#.0.#.0.#.0.#.0.#.0.#.0.#
         #.###.###.###.###.###.###.###.##",
    );
    assert_eq!(solve(&map, None, Budget(20)).verdict, Verdict::Beatable);
}

#[test]
fn the_samples_are_decided() {
    let ordinary = solve(&samples::ordinary(), None, Budget::FULL);
    assert_eq!(ordinary.verdict, Verdict::Beatable);
    let map = samples::hard();
    let count = |wanted: Cell| map.find(|cell| cell == wanted).len();
    assert_eq!((count(Cell::Door), count(Cell::Key)), (60, 40));
    let hard = solve(&map, None, Budget::FULL);
    assert!(matches!(hard.verdict, Verdict::CanGetStuck(_)), "{}", hard.message());
    println!("{} and {} states", ordinary.states, hard.states);
}

#[test]
fn blocks_in_open_floor_and_doors_that_pay_for_themselves_are_soon_decided() {
    for drawing in [
        include_str!("../../../../tests/samples/proof/six-blocks.txt"),
        include_str!("../../../../tests/samples/proof/row-of-blocks.txt"),
        include_str!("../../../../tests/samples/proof/twenty-cells.txt"),
    ] {
        assert_eq!(
            solve(&Map::drawn(drawing), None, Budget::QUICK).verdict,
            Verdict::Beatable,
            "{drawing}"
        );
    }
}
