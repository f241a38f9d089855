//! Levels on which to time the solver.

use crate::dungeon::Rng;
use crate::model::{Cell, Map, Pos};

const ORDINARY: &str = "
    ################################
    #@.......#..........#..........#
    #........#....G.....#..k....$..#
    #...k....D..........D..........#
    #........D.......k..#....A.....#
    #........#..........#..........#
    #..f.....#..0.......#.......T..#
    #........#..........#..........#
    ####%%########DD################
    #........#..........#..........#
    #..$..$..#..........#..T.......#
    #........#...^......#.......k..#
    #....k...#..........#..........#
    #........#......U...#...G......#
    ##########..........#..........#
    #........#..k.......#..........#
    #..p.....=..........#######D####
    #........=..........#..........#
    #...H....#....k.....#..........#
    #........#..........#....f.....#
    ####D#############?##..........#
    #........#..........#..L.......#
    #..$.$...#...$...$..#..........#
    #........#..........#.......k..#
    #........#..........#..........#
    ########################DDD#####
    #..............................#
    #...B.........Q..........G.....#
    #..............................#
    #.X............................#
    #..............................#
    ################################";

/// A level as an author would draw it: seven keys and six runs of doors, a trap, a block,
/// breakable walls and a pair of transporters.
pub fn ordinary() -> Map {
    let mut map = Map::filled(Cell::Wall);
    for (pos, glyph) in Pos::all().zip(ORDINARY.split_whitespace().flat_map(str::chars)) {
        map.set(pos, Cell::from_glyph(glyph).unwrap_or_default());
    }
    map
}

/// A level built to be hard: six rooms by six, a door between each pair of neighbours, which makes
/// 60, and 40 keys strewn among them.
pub fn hard() -> Map {
    const PITCH: i32 = 5;
    const EDGE: i32 = 6 * PITCH;
    let mut map = Map::filled(Cell::Wall);
    for pos in Pos::all().filter(|pos| (1..EDGE).contains(&pos.x()) && (1..EDGE).contains(&pos.y()))
    {
        match (pos.x() % PITCH, pos.y() % PITCH) {
            (0, 2) | (2, 0) => map.set(pos, Cell::Door),
            (0, _) | (_, 0) => {}
            _ => map.set(pos, Cell::Floor),
        }
    }
    map.set(Pos::clamped(1, 1), Cell::Start);
    map.set(Pos::clamped(EDGE - 1, EDGE - 1), Cell::Exit(crate::model::Direction::Exit));
    map.set(Pos::clamped(2, 3), Cell::Key);
    map.set(Pos::clamped(3, 3), Cell::Key);
    let mut floor: Vec<_> = map.find(|cell| cell == Cell::Floor).iter().collect();
    let mut rng = Rng::new(6);
    for _ in 2..40 {
        map.set(floor.swap_remove(rng.below(floor.len() as u32) as usize), Cell::Key);
    }
    map
}
