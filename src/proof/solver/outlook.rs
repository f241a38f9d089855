//! A hopeful view of a state's future, which costs a few floods and no search. It lets a key open
//! every door at one depth, and every block vanish, so what it can't reach, nobody can.

use super::fixtures::Fixtures;
use super::state::State;
use crate::model::CellSet;

pub struct Outlook {
    /// Every cell that the party might enter before it reaches the goal.
    pub cells: CellSet,
    /// No more than the runs of doors on any way to the goal. With none, there is no way.
    pub doors_to_goal: Option<u32>,
}

impl Outlook {
    pub fn of(fixtures: &Fixtures, state: &State, goal: &CellSet) -> Self {
        let doors = fixtures.doors - state.gone;
        let keys = fixtures.keys - state.gone;
        let mut shut = fixtures.rock | fixtures.exits | doors | *state.maze.settled();
        let mut stops = fixtures.exits;
        for trap in &fixtures.traps {
            shut = shut | (trap.walls - state.gone);
        }
        for pad in fixtures.pads.iter().filter(|pad| pad.always_fires) {
            stops.insert(pad.at);
        }
        let mut floor = CellSet::ALL - shut - stops;
        let mut inside = state.region;
        let mut depth = 0;
        loop {
            inside = inside.flood(&floor);
            let rim = inside.grown();
            let cells = inside | (rim & stops);
            if !(cells & *goal).is_empty() && (fixtures.prizes - state.gone - cells).is_empty() {
                return Self { cells, doors_to_goal: Some(depth) };
            }
            let before = (inside, floor);
            for trap in fixtures.traps.iter().filter(|trap| !(trap.plates & inside).is_empty()) {
                floor = floor | (trap.walls - *state.maze.settled());
            }
            for pad in fixtures.pads.iter().filter(|pad| cells.contains(pad.at)) {
                // A landing that is shut now must be opened by other means before it is one.
                inside = inside | (pad.landings & floor);
            }
            if (inside, floor) != before {
                continue;
            }
            let next_doors = (rim & (doors - floor)).flood(&doors);
            if next_doors.is_empty() || state.keys + (keys & inside).len() as u32 <= depth {
                return Self { cells, doors_to_goal: None };
            }
            floor = floor | next_doors;
            depth += 1;
        }
    }
}
