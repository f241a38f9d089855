//! One situation of the party, and the actions that lead from it to others.

use super::Question;
use super::fixtures::Fixtures;
use crate::dungeon::Maze;
use crate::model::{Cell, CellSet, Pos, Side};

/// Something that a hero does to the cell beside them, or to a wall across a chasm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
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
    /// Steps on or off a marker that sets something off, or off a transporter that came to life
    /// underfoot.
    Walk,
    /// Steps on the goal.
    Arrive,
}

/// An action, done to the cell `to` by a hero who stands on `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteStep {
    pub action: Action,
    pub from: Pos,
    pub to: Pos,
}

impl RouteStep {
    /// Whether it is a shot across a chasm.
    pub fn is_from_afar(self) -> bool {
        self.action == Action::Break && self.from.distance_squared(self.to) > 1
    }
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
    pub fn start(fixtures: &Fixtures, question: &Question<'_>) -> Self {
        Self::untrodden(fixtures, question.keys).placed(fixtures, question.from)
    }

    /// The maze with nobody in it.
    pub fn untrodden(fixtures: &Fixtures, keys: u32) -> Self {
        let (at, region, gone, live) = Default::default();
        Self { maze: fixtures.maze.clone(), at, keys, region, gone, live }
    }

    /// The same maze and keys, with the party put down on `at`.
    pub fn placed(&self, fixtures: &Fixtures, at: Pos) -> Self {
        let mut state = Self { at, ..self.clone() };
        state.tread(fixtures, at);
        state.find_live_pads(fixtures);
        state.spread(fixtures, CellSet::only(at));
        state
    }

    pub fn identity(&self) -> Identity {
        Identity { gone: self.gone, settled: *self.maze.settled(), region: self.region.first() }
    }

    /// The region, with the exits and pads that are a step away.
    pub fn touched(&self, fixtures: &Fixtures) -> CellSet {
        self.region | (self.region.grown() & (fixtures.exits | self.live))
    }

    pub fn has_reached(&self, fixtures: &Fixtures, goal: &CellSet) -> bool {
        !(self.touched(fixtures) & *goal).is_empty() && (fixtures.prizes - self.gone).is_empty()
    }

    /// The keys, plates and walls within reach that it can't hurt to take, spring or break.
    pub fn chores(&self, fixtures: &Fixtures) -> CellSet {
        if self.is_on_a_threshold(fixtures) {
            return CellSet::EMPTY;
        }
        let things = fixtures.keys | fixtures.prizes | fixtures.plates | fixtures.brittle;
        self.region.grown() & (things - fixtures.touchy - self.gone)
    }

    /// Does every chore, and those that doing them brings within reach.
    pub fn with_chores_done(mut self, fixtures: &Fixtures) -> Self {
        loop {
            let chores = self.chores(fixtures);
            if chores.is_empty() {
                return self;
            }
            for chore in chores.iter() {
                if self.maze.can_break(chore) {
                    self.gone = self.gone | self.maze.break_wall(chore);
                } else {
                    self.tread(fixtures, chore);
                }
            }
            self.spread(fixtures, self.region);
        }
    }

    /// Every action that can be done now, less those that are sure to have the same result as another.
    pub fn steps(&self, fixtures: &Fixtures) -> Vec<RouteStep> {
        let mut things =
            fixtures.keys | fixtures.prizes | fixtures.plates | fixtures.brittle | fixtures.blocks;
        if self.keys > 0 {
            things = things | fixtures.doors;
        }
        things = (things - self.gone) | self.live | fixtures.stops;
        if self.is_on_a_threshold(fixtures) {
            things = things | (*self.maze.open() - fixtures.exits);
        }
        for twins in &fixtures.twin_keys {
            (*twins - self.gone).iter().skip(1).for_each(|twin| things.remove(twin));
        }
        let mut targets = (self.region.grown() - self.region) & things;
        let mut steps = Vec::new();
        while let Some(to) = targets.first() {
            targets.remove(to);
            for from in to.neighbours().filter(|&from| self.region.contains(from)) {
                let Some(step) = self.step(fixtures, from, to) else { continue };
                steps.push(step);
                if !self.stance_matters(step.action) {
                    targets = targets - self.targets(fixtures, step);
                    break;
                }
            }
        }
        steps.extend(self.far_shots(fixtures));
        steps
    }

    /// The walls that can be broken across a chasm. These are never chores.
    pub fn far_shots(&self, fixtures: &Fixtures) -> impl Iterator<Item = RouteStep> {
        (fixtures.banks & self.region).iter().flat_map(|from| {
            self.maze.walls_across(from).map(move |to| RouteStep {
                action: Action::Break,
                from,
                to,
            })
        })
    }

    /// The steps worth trying when chores are done at once. Pushing an easy block is as good as one,
    /// and so is opening a door that pays for itself.
    pub fn choices(&self, fixtures: &Fixtures) -> Vec<RouteStep> {
        let steps = self.steps(fixtures);
        let is_easy = |step: &&RouteStep| {
            (fixtures.easy_blocks | fixtures.free_doors).contains(step.to)
                && matches!(step.action, Action::Push(_) | Action::Open)
        };
        steps.iter().find(is_easy).map(|&push| vec![push]).unwrap_or(steps)
    }

    /// What a hero on `from` would do by going for the cell `to`, which is beside it.
    pub fn step(&self, fixtures: &Fixtures, from: Pos, to: Pos) -> Option<RouteStep> {
        use Cell::*;
        let action = match self.maze.map()[to] {
            Door if self.keys > 0 => Action::Open,
            Block => {
                let side = Side::ALL.into_iter().find(|&side| from.step(side) == Some(to))?;
                self.maze.slide(to, side).map(|_| Action::Push(side))?
            }
            Plate(_) => Action::Spring,
            Key => Action::Take,
            Breakable | Secret(_) => Action::Break,
            Transporter if self.live.contains(to) => Action::Travel,
            Wall | Chasm | SolidProp(_) | TrapWall(_) | Door => return None,
            _ if fixtures.prizes.contains(to) => Action::Take,
            Floor | FlatProp(_) | Start | Transporter | Stun | ForceField | Exit(_) | Marker(_)
            | Pickup(_) | Monster(..) | Generator(..) | Death | Thief | Boss(_) => Action::Walk,
        };
        Some(RouteStep { action, from, to })
    }

    /// The cells that would serve as well as `step.to`.
    pub fn targets(&self, fixtures: &Fixtures, step: RouteStep) -> CellSet {
        if step.action == Action::Open { fixtures.run_of(step.to) } else { CellSet::only(step.to) }
    }

    /// The cells of the region that would serve as well as `step.from`.
    pub fn stances(&self, fixtures: &Fixtures, step: RouteStep) -> CellSet {
        if self.stance_matters(step.action) || step.is_from_afar() {
            CellSet::only(step.from) & self.region
        } else {
            self.targets(fixtures, step).grown() & self.region
        }
    }

    pub fn after(&self, fixtures: &Fixtures, step: RouteStep) -> Self {
        let mut next = self.clone();
        next.take(fixtures, step);
        next
    }

    /// Does a step that can be done.
    pub fn take(&mut self, fixtures: &Fixtures, RouteStep { action, from, to }: RouteStep) {
        let (gone, live, was_on_a_threshold) =
            (self.gone, self.live, self.is_on_a_threshold(fixtures));
        self.at = from;
        match action {
            Action::Open => {
                self.keys -= 1;
                for door in fixtures.run_of(to).iter() {
                    self.maze.clear(door);
                    self.gone.insert(door);
                }
            }
            Action::Break => self.gone = self.gone | self.maze.break_wall(to),
            Action::Push(side) => self.gone = self.gone | self.maze.push(to, side),
            Action::Travel => self.at = self.maze.landing(to).unwrap_or(to),
            Action::Take | Action::Spring | Action::Walk | Action::Arrive => self.at = to,
        }
        self.tread(fixtures, self.at);
        let is_push = matches!(action, Action::Push(_));
        if is_push || !((self.gone - gone) & fixtures.landing_sides).is_empty() {
            self.find_live_pads(fixtures);
        }
        let only_grows =
            !is_push && action != Action::Travel && !was_on_a_threshold && self.live == live;
        self.spread(fixtures, if only_grows { self.region } else { CellSet::only(self.at) });
    }

    /// A pad that comes to life may cut the region in two, so it can matter where the party stood.
    fn stance_matters(&self, action: Action) -> bool {
        match action {
            Action::Push(_) => true,
            Action::Open | Action::Break => !(self.region & *self.maze.pads()).is_empty(),
            _ => false,
        }
    }

    /// A pad or a marker fires only when freshly stepped on, so the party may leave it by any side.
    fn is_on_a_threshold(&self, fixtures: &Fixtures) -> bool {
        (self.live | fixtures.stops).contains(self.at)
    }

    fn tread(&mut self, fixtures: &Fixtures, pos: Pos) {
        use Cell::*;
        match self.maze.map()[pos] {
            Key => {
                self.keys += 1;
                self.gone = self.gone | self.maze.clear(pos);
            }
            Plate(group) => self.gone = self.gone | self.maze.spring(group),
            _ if fixtures.prizes.contains(pos) => self.gone.insert(pos),
            Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Start | Door | Breakable
            | Secret(_) | Block | Transporter | Stun | ForceField | Exit(_) | TrapWall(_)
            | Marker(_) | Pickup(_) | Monster(..) | Generator(..) | Death | Thief | Boss(_) => {}
        }
    }

    fn find_live_pads(&mut self, fixtures: &Fixtures) {
        let live = (fixtures.pads.iter())
            .filter(|pad| pad.always_fires || self.maze.landing(pad.at).is_some());
        self.live = live.map(|pad| pad.at).collect();
    }

    fn spread(&mut self, fixtures: &Fixtures, from: CellSet) {
        let lying = (fixtures.keys | fixtures.prizes | fixtures.plates) - self.gone;
        let floor = *self.maze.open() - fixtures.exits - self.live - fixtures.stops - lying;
        self.region = if self.is_on_a_threshold(fixtures) {
            CellSet::only(self.at)
        } else {
            from.flood(&floor)
        };
    }
}
