//! Finds what to tell the author of a level that has been proved unbeatable.

use super::{Obstacle, Question};
use crate::model::{Cell, CellSet, Pos};
use crate::proof::paths::Paths;

/// What stops the party on the way to the goal that would take least mending.
pub fn obstacle(question: &Question<'_>, reached: &CellSet) -> Obstacle {
    let (maze, map) = (question.maze, question.maze.map());
    let boss = map.boss().map(|(pos, _)| pos).filter(|&pos| question.via.contains(pos));
    if let Some(at) = boss.filter(|_| !(question.goal & *reached).is_empty()) {
        return Obstacle::Boss(at);
    }
    let price = |from: Pos, to: Pos| match map[to] {
        Cell::Door if map[from] != Cell::Door => 100,
        Cell::TrapWall(_) if !reached.contains(to) => 1_000,
        Cell::Block => 1_000,
        Cell::Exit(_) if !question.goal.contains(to) => 20_000,
        cell if cell.is_rock() => 20_000,
        _ => 1,
    };
    let paths = Paths::spread(&CellSet::only(question.from), &question.goal, |pos| {
        let landing = maze.pads().contains(pos).then(|| maze.landing(pos)).flatten();
        let crossing = if landing.is_some() { 5_000 } else { 0 };
        let walks = pos.neighbours().map(move |next| (next, crossing + price(pos, next)));
        walks.chain(landing.map(|landing| (landing, 1)))
    });
    let path = paths.found.map(|goal| paths.path_to(goal)).unwrap_or_default();
    let Some(stop) = path.iter().position(|&pos| !reached.contains(pos)) else {
        return Obstacle::NoFloor;
    };
    let is_door = |pos: Pos| map[pos] == Cell::Door;
    let blame = |&at: &Pos| match map[at] {
        Cell::Door => Some(Obstacle::Doors {
            doors: path.windows(2).filter(|pair| !is_door(pair[0]) && is_door(pair[1])).count(),
            keys: (map.find(|cell| cell == Cell::Key) & *reached).len(),
            at,
        }),
        Cell::TrapWall(_) => Some(Obstacle::TrapWall(at)),
        Cell::Block => Some(Obstacle::Block(at)),
        Cell::Transporter => Some(Obstacle::Transporter(at)),
        cell if cell.is_rock() => Some(Obstacle::Wall(at)),
        Cell::Exit(_) if !question.goal.contains(at) => Some(Obstacle::Wall(at)),
        _ => None,
    };
    // Bare floor is out of reach because of something just before it, such as a block's new place.
    path[..=stop].iter().rev().find_map(blame).unwrap_or(Obstacle::Wall(path[stop]))
}
