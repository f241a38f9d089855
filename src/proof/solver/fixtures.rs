//! What stays true of a maze whatever the party does, worked out once before a search.

use super::Question;
use super::state::State;
use super::zones::{Zones, blind_alleys, ends};
use crate::dungeon::{FAR_SHOT, Maze};
use crate::model::{Cell, CellSet, Pos, Side, TrapGroup};

pub struct Fixtures {
    /// The maze without the breakable walls that are as good as floor.
    pub maze: Maze,
    /// Those walls: they touch no block or pad, so it never matters when they are broken.
    pub soft: CellSet,
    /// The other breakable walls.
    pub brittle: CellSet,
    /// The cells from which one of those might be shot across a chasm.
    pub banks: CellSet,
    /// What is solid for ever, or may as well be.
    pub rock: CellSet,
    pub exits: CellSet,
    pub keys: CellSet,
    /// The cells that the party must walk over.
    pub prizes: CellSet,
    pub doors: CellSet,
    pub runs: Vec<CellSet>,
    pub plates: CellSet,
    pub traps: Vec<Trap>,
    /// The blocks that are worth pushing, or dangerous to push.
    pub blocks: CellSet,
    /// The blocks that can neither open a way nor close one.
    pub idle_blocks: CellSet,
    /// Those of `blocks` that close nothing, and open the same ways however they are pushed.
    pub easy_blocks: CellSet,
    pub pads: Vec<Pad>,
    /// The pads whose trip might not be undone by the pad at the other end.
    pub one_way_pads: CellSet,
    /// The cells whose changing may move a landing: those beside a pad, and `Comings::sides`.
    pub landing_sides: CellSet,
    /// See `Comings::stops`.
    pub stops: CellSet,
    /// The doors that seal nothing but one key, which pays for them.
    pub free_doors: CellSet,
    /// See [`touchy_cells`].
    pub touchy: CellSet,
    /// Groups of keys in which any one serves as well as any other.
    pub twin_keys: Vec<CellSet>,
}

/// What a search must allow for in a dungeon that is one room of an adventure.
#[derive(Clone, Copy, Default)]
pub struct Comings {
    /// Every cell that the party may appear on.
    pub starts: CellSet,
    /// The cells whose changing may move where it appears.
    pub sides: CellSet,
    /// Markers that set something off, so that stepping on one is a choice.
    pub stops: CellSet,
}

pub struct Trap {
    pub plates: CellSet,
    pub walls: CellSet,
}

/// A transporter that has a partner.
pub struct Pad {
    pub at: Pos,
    /// Everywhere that it might ever send the party.
    pub landings: CellSet,
    /// Whether it always has a landing, and so is never mere floor.
    pub always_fires: bool,
}

/// The plates and breakable walls whose going may change where a transporter lands the party.
/// All others are harmless.
pub fn touchy_cells(maze: &Maze) -> CellSet {
    touchy_beside(maze, pad_sides(maze))
}

/// The same, for a landing that may be on any of `sides`.
fn touchy_beside(maze: &Maze, sides: CellSet) -> CellSet {
    let walls = sides.iter().filter(|&pos| maze.can_break(pos)).collect();
    let touchy = traps(maze).filter(|trap| !(trap.walls & sides).is_empty());
    touchy.fold(walls, |cells, trap| cells | trap.plates)
}

impl Fixtures {
    pub fn of(question: &Question<'_>) -> Self {
        Self::with(question, Comings { starts: CellSet::only(question.from), ..Comings::default() })
    }

    pub fn with(question: &Question<'_>, Comings { starts, sides, stops }: Comings) -> Self {
        let mut maze = question.maze.clone();
        let map = question.maze.map();
        let loose = map.find(|cell| cell == Cell::Block) - *maze.settled();
        let walls = map.find(Cell::is_rock) | *maze.settled();
        let movable: CellSet = loose.iter().filter(|&at| ends(at, &walls).count() > 0).collect();
        let threatened: CellSet = movable.iter().flat_map(|at| ends(at, &walls)).collect();
        let rock = walls | (loose - movable);

        let landing_sides = pad_sides(&maze) | sides;
        let breakable: CellSet = Pos::all().filter(|&pos| maze.can_break(pos)).collect();
        let soft = breakable - landing_sides - threatened;
        for pos in soft.iter() {
            maze.break_wall(pos);
        }

        let exits = map.find(|cell| matches!(cell, Cell::Exit(_)));
        let keys = map.find(|cell| cell == Cell::Key);
        let doors = map.find(|cell| cell == Cell::Door);
        let traps: Vec<_> = traps(&maze).collect();
        let plates = traps.iter().fold(CellSet::EMPTY, |plates, trap| plates | trap.plates);
        let plain = *maze.open() - exits - keys - plates - *maze.pads() - question.via - stops;
        let bare = plain - map.find(|cell| matches!(cell, Cell::Marker(_))) - question.goal;
        let empty = bare - movable.grown() - landing_sides - starts;
        let alleys = blind_alleys(&empty, &rock);
        let banks = banks(&maze, &(breakable - soft)) - rock;
        // Zones know only of walking, and any block or door might open or close a line of fire.
        let firm = if banks.is_empty() { plain - threatened } else { CellSet::EMPTY };
        let zones = Zones { firm, bare, rock, alleys, starts };
        let idle_blocks = zones.idle_blocks(&movable, &threatened, &walls);
        let apart = movable - idle_blocks - threatened - landing_sides;
        let is_easy = |&block: &Pos| banks.is_empty() && zones.is_easy(block, &walls);

        let mut runs: Vec<CellSet> = Vec::new();
        let mut unseen = doors;
        while let Some(door) = unseen.first() {
            runs.push(maze.door_run(door));
            unseen = unseen - runs[runs.len() - 1];
        }
        let never_room = rock | exits | *maze.pads();
        let pads = maze.pads().iter().filter_map(|at| Pad::of(&maze, at, &never_room, &threatened));
        Self {
            soft,
            brittle: breakable - soft,
            banks,
            rock: rock | idle_blocks,
            exits,
            keys,
            prizes: question.via,
            doors,
            free_doors: runs
                .iter()
                .filter(|run| zones.seals_one_key(run, &keys) && (**run & landing_sides).is_empty())
                .fold(CellSet::EMPTY, |all, &run| all | run),
            runs,
            plates,
            traps,
            blocks: movable - idle_blocks,
            idle_blocks,
            easy_blocks: apart.iter().filter(is_easy).collect(),
            pads: pads.collect(),
            one_way_pads: maze.pads().iter().filter(|&at| zones.is_one_way(&maze, at)).collect(),
            landing_sides,
            stops,
            touchy: touchy_beside(&maze, landing_sides),
            twin_keys: zones.twin_keys(&(keys - starts)),
            maze,
        }
    }

    /// Whether anything in `future` could yet part the party from floor that it can walk on now.
    pub fn has_hazards(&self, state: &State, future: &CellSet) -> bool {
        !(((self.blocks - self.easy_blocks - state.gone) | self.one_way_pads) & *future).is_empty()
    }

    pub fn has_keys_for_all(&self, state: &State, future: &CellSet) -> bool {
        let shut = (self.doors - state.gone) & *future;
        self.runs.iter().filter(|&&run| !(run & shut).is_empty()).count() <= state.keys as usize
    }

    pub fn run_of(&self, door: Pos) -> CellSet {
        self.runs.iter().find(|run| run.contains(door)).copied().unwrap_or_default()
    }
}

impl Pad {
    fn of(maze: &Maze, at: Pos, never_room: &CellSet, threatened: &CellSet) -> Option<Self> {
        let mut pad = Self { at, landings: CellSet::EMPTY, always_fires: false };
        for side in maze.partner(at)?.neighbours().filter(|&side| !never_room.contains(side)) {
            pad.landings.insert(side);
            if maze.is_standing_room(side) && !threatened.contains(side) {
                pad.always_fires = true;
                break;
            }
        }
        Some(pad)
    }
}

/// The cells that face one of `walls` across a chasm, whatever else may lie between.
fn banks(maze: &Maze, walls: &CellSet) -> CellSet {
    let mut banks = CellSet::EMPTY;
    for (wall, side) in walls.iter().flat_map(|wall| Side::ALL.map(|side| (wall, side))) {
        let line = std::iter::successors(wall.step(side), |pos| pos.step(side));
        for pos in line.take(FAR_SHOT - 1) {
            match maze.map()[pos] {
                Cell::Chasm => pos.step(side).into_iter().for_each(|bank| banks.insert(bank)),
                cell if cell.is_rock() => break,
                _ => {}
            }
        }
    }
    banks
}

fn pad_sides(maze: &Maze) -> CellSet {
    if maze.pads().len() < 2 { CellSet::EMPTY } else { maze.pads().grown() }
}

fn traps(maze: &Maze) -> impl Iterator<Item = Trap> {
    TrapGroup::ALL.into_iter().map(|group| Trap {
        plates: maze.map().find(|cell| cell == Cell::Plate(group)),
        walls: maze.map().find(|cell| cell == Cell::TrapWall(group)),
    })
}
