//! One situation of the party, and the deeds that lead from it to others.

use super::Question;
use super::layout::Layout;
use crate::dungeon::Maze;
use crate::model::{Cell, CellSet, Pos, Side};

/// Something that a hero does to the cell beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Steps on a key, or on a cell that the route must pass.
    Take,
    /// Steps on a plate.
    Spring,
    /// Spends a key on a door.
    Open,
    /// Shoots a wall down.
    Break,
    /// Pushes a block towards a side.
    Push(Side),
    /// Steps on a transporter.
    Travel,
    /// Steps off a transporter that came to life underfoot.
    Walk,
    /// Steps on the goal.
    Arrive,
}

/// A deed, done to the cell `to` by a hero who stands on `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub deed: Deed,
    pub from: Pos,
    pub to: Pos,
}

#[derive(Clone)]
pub struct State {
    pub maze: Maze,
    pub at: Pos,
    pub keys: u32,
    /// Where the party can walk, and walk back from, without changing anything.
    pub region: CellSet,
    /// The cells that have changed since the search began.
    pub gone: CellSet,
    /// The pads that have a landing.
    pub live: CellSet,
}

/// Tells states apart. The keys in hand follow from what is gone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity {
    gone: CellSet,
    settled: CellSet,
    region: Option<Pos>,
}

impl State {
    pub fn start(layout: &Layout, question: &Question<'_>) -> Self {
        let (maze, at, keys) = (layout.maze.clone(), question.from, question.keys);
        let (region, gone, live) = Default::default();
        let mut state = Self { maze, at, keys, region, gone, live };
        state.tread(layout, at);
        state.find_live_pads(layout);
        state.spread(layout, CellSet::only(at));
        state
    }

    pub fn identity(&self) -> Identity {
        Identity { gone: self.gone, settled: *self.maze.settled(), region: self.region.first() }
    }

    /// The region, with the exits and pads that are a step away.
    pub fn touched(&self, layout: &Layout) -> CellSet {
        self.region | (self.region.grown() & (layout.exits | self.live))
    }

    pub fn has_reached(&self, layout: &Layout, goal: &CellSet) -> bool {
        !(self.touched(layout) & *goal).is_empty() && (layout.prizes - self.gone).is_empty()
    }

    /// The keys, plates and walls within reach that it can't hurt to take, spring or break.
    pub fn chores(&self, layout: &Layout) -> CellSet {
        if self.is_on_live_pad() {
            return CellSet::EMPTY;
        }
        let things = layout.keys | layout.prizes | layout.plates | layout.brittle;
        self.region.grown() & (things - layout.touchy - self.gone)
    }

    /// Does every chore, and those that doing them brings within reach.
    pub fn with_chores_done(mut self, layout: &Layout) -> Self {
        loop {
            let chores = self.chores(layout);
            if chores.is_empty() {
                return self;
            }
            for chore in chores.iter() {
                if self.maze.can_break(chore) {
                    self.gone = self.gone | self.maze.break_wall(chore);
                } else {
                    self.tread(layout, chore);
                }
            }
            self.spread(layout, self.region);
        }
    }

    /// Every deed that can be done now, less those that are sure to have the same result as another.
    pub fn steps(&self, layout: &Layout) -> Vec<Step> {
        let mut things =
            layout.keys | layout.prizes | layout.plates | layout.brittle | layout.blocks;
        if self.keys > 0 {
            things = things | layout.doors;
        }
        things = (things - self.gone) | self.live;
        if self.is_on_live_pad() {
            things = things | (*self.maze.open() - layout.exits);
        }
        for twins in &layout.twin_keys {
            (*twins - self.gone).iter().skip(1).for_each(|twin| things.remove(twin));
        }
        let mut targets = (self.region.grown() - self.region) & things;
        let mut steps = Vec::new();
        while let Some(to) = targets.first() {
            targets.remove(to);
            for from in to.neighbours().filter(|&from| self.region.contains(from)) {
                let Some(step) = self.step(layout, from, to) else { continue };
                steps.push(step);
                if !self.stance_matters(step.deed) {
                    targets = targets - self.targets(layout, step);
                    break;
                }
            }
        }
        steps
    }

    /// The steps worth trying when chores are done at once. Pushing an easy block is as good as one.
    pub fn choices(&self, layout: &Layout) -> Vec<Step> {
        let steps = self.steps(layout);
        let is_easy = |step: &&Step| {
            matches!(step.deed, Deed::Push(_)) && layout.easy_blocks.contains(step.to)
        };
        steps.iter().find(is_easy).map(|&push| vec![push]).unwrap_or(steps)
    }

    /// What a hero on `from` would do by going for the cell `to`, which is beside it.
    pub fn step(&self, layout: &Layout, from: Pos, to: Pos) -> Option<Step> {
        let deed = match self.maze.map()[to] {
            Cell::Door if self.keys > 0 => Deed::Open,
            Cell::Block => {
                let side = Side::ALL.into_iter().find(|&side| from.step(side) == Some(to))?;
                self.maze.slide(to, side).map(|_| Deed::Push(side))?
            }
            Cell::Plate(_) => Deed::Spring,
            Cell::Key => Deed::Take,
            _ if self.maze.can_break(to) => Deed::Break,
            _ if self.live.contains(to) => Deed::Travel,
            _ if !self.maze.open().contains(to) => return None,
            _ if layout.prizes.contains(to) => Deed::Take,
            _ => Deed::Walk,
        };
        Some(Step { deed, from, to })
    }

    /// The cells that would serve as well as `step.to`.
    pub fn targets(&self, layout: &Layout, step: Step) -> CellSet {
        if step.deed == Deed::Open { layout.run_of(step.to) } else { CellSet::only(step.to) }
    }

    /// The cells of the region that would serve as well as `step.from`.
    pub fn stances(&self, layout: &Layout, step: Step) -> CellSet {
        if self.stance_matters(step.deed) {
            CellSet::only(step.from) & self.region
        } else {
            self.targets(layout, step).grown() & self.region
        }
    }

    pub fn after(&self, layout: &Layout, step: Step) -> Self {
        let mut next = self.clone();
        next.take(layout, step);
        next
    }

    /// Does a step that can be done.
    pub fn take(&mut self, layout: &Layout, Step { deed, from, to }: Step) {
        let (gone, live, was_on_pad) = (self.gone, self.live, self.is_on_live_pad());
        self.at = from;
        match deed {
            Deed::Open => {
                self.keys -= 1;
                for door in layout.run_of(to).iter() {
                    self.maze.clear(door);
                    self.gone.insert(door);
                }
            }
            Deed::Break => self.gone = self.gone | self.maze.break_wall(to),
            Deed::Push(side) => self.gone = self.gone | self.maze.push(to, side),
            Deed::Travel => self.at = self.maze.landing(to).unwrap_or(to),
            Deed::Take | Deed::Spring | Deed::Walk | Deed::Arrive => self.at = to,
        }
        self.tread(layout, self.at);
        let is_push = matches!(deed, Deed::Push(_));
        if is_push || !((self.gone - gone) & layout.pad_sides).is_empty() {
            self.find_live_pads(layout);
        }
        let only_grows = !is_push && deed != Deed::Travel && !was_on_pad && self.live == live;
        self.spread(layout, if only_grows { self.region } else { CellSet::only(self.at) });
    }

    /// A pad that comes to life may cut the region in two, so it can matter where the party stood.
    fn stance_matters(&self, deed: Deed) -> bool {
        match deed {
            Deed::Push(_) => true,
            Deed::Open | Deed::Break => !(self.region & *self.maze.pads()).is_empty(),
            _ => false,
        }
    }

    /// A pad fires only when freshly stepped on, so the party may leave this one by any side.
    fn is_on_live_pad(&self) -> bool {
        self.live.contains(self.at)
    }

    fn tread(&mut self, layout: &Layout, pos: Pos) {
        match self.maze.map()[pos] {
            Cell::Key => {
                self.keys += 1;
                self.gone = self.gone | self.maze.clear(pos);
            }
            Cell::Plate(group) => self.gone = self.gone | self.maze.spring(group),
            _ if layout.prizes.contains(pos) => self.gone.insert(pos),
            _ => {}
        }
    }

    fn find_live_pads(&mut self, layout: &Layout) {
        let live = (layout.pads.iter())
            .filter(|pad| pad.always_fires || self.maze.landing(pad.at).is_some());
        self.live = live.map(|pad| pad.at).collect();
    }

    fn spread(&mut self, layout: &Layout, from: CellSet) {
        let lying = (layout.keys | layout.prizes | layout.plates) - self.gone;
        let floor = *self.maze.open() - layout.exits - self.live - lying;
        self.region =
            if self.is_on_live_pad() { CellSet::only(self.at) } else { from.flood(&floor) };
    }
}
