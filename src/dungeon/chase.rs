//! How monsters find their way: a scent spreads from the heroes, and each steps down it.

use super::horde::Horde;
use super::{Heading, Monster, Point, stats};
use crate::model::{CellSet, Grid, Pos, Side};

const UNSCENTED: u8 = u8::MAX;

/// The number of steps from each cell to the nearest of some sources.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scent {
    steps: Grid<u8>,
    sources: CellSet,
    /// Where monsters may walk.
    ground: CellSet,
    /// Goes up each time that the scent is laid again.
    pub epoch: u32,
}

impl Scent {
    pub const fn none() -> Self {
        Self {
            steps: Grid::filled(UNSCENTED),
            sources: CellSet::EMPTY,
            ground: CellSet::EMPTY,
            epoch: 0,
        }
    }

    /// Spreads from `sources` over `ground`, unless it already has.
    pub fn lay(&mut self, sources: CellSet, ground: CellSet, most_steps: u8) {
        if (sources, ground) == (self.sources, self.ground) {
            return;
        }
        *self = Self { sources, ground, epoch: self.epoch + 1, ..Self::none() };
        let (mut edge, mut unreached) = (sources, ground - sources);
        for steps in 0..most_steps {
            for pos in edge.iter() {
                self.steps[pos] = steps;
            }
            edge = edge.grown() & unreached;
            unreached = unreached - edge;
            if edge.is_empty() {
                break;
            }
        }
    }

    /// Whether it has spread as far as `pos`.
    pub fn reaches(&self, pos: Pos) -> bool {
        self.steps[pos] != UNSCENTED
    }

    pub fn is_within(&self, pos: Pos, steps: u8) -> bool {
        self.steps[pos] <= steps
    }
}

/// One monster's choice of its next step.
pub struct Chase<'a> {
    pub monster: &'a Monster,
    pub horde: &'a Horde,
    pub scent: &'a Scent,
    /// What it is heading for, or away from.
    pub quarry: Point,
}

impl Chase<'_> {
    /// Whether every side is taken. Most of a crowd needs to know no more.
    pub fn is_hemmed_in(&self) -> bool {
        !self.monster.cell.neighbours().any(|pos| self.is_free(pos))
    }

    /// The free step that gets nearest: along the scent, or else in a straight line.
    pub fn towards(&self) -> Option<Heading> {
        let here = self.monster.cell;
        let nearness = |pos| Point::centre_of(pos).distance_squared(self.quarry);
        if !self.scent.reaches(here) {
            let closer = self.steps().filter(|&(_, pos)| nearness(pos) < nearness(here));
            return closer.min_by_key(|&(_, pos)| nearness(pos)).map(|(heading, _)| heading);
        }
        let steps = &self.scent.steps;
        let undoes_detour = |pos| pos == self.monster.origin && self.detours() > 0;
        let closer =
            self.steps().filter(|&(_, pos)| steps[pos] < steps[here] && !undoes_detour(pos));
        closer.min_by_key(|&(_, pos)| (steps[pos], nearness(pos))).map(|(heading, _)| heading)
    }

    /// The speed for a step along `course`. With no way past a slower fellow, it falls in behind,
    /// where it would otherwise stop and start.
    pub fn speed(&self, course: Heading, own: i32) -> i32 {
        let allowed = |next| {
            let ahead = self.horde.claimant(next).and_then(|id| self.horde.get(id));
            ahead.filter(|ahead| ahead.is_walking()).map_or(own, |ahead| ahead.speed.min(own))
        };
        let goal = course.beyond(self.monster.cell);
        goal.and_then(|goal| self.onward(goal).map(allowed).max()).unwrap_or(own)
    }

    /// A step aside from which it can pass the monster in front.
    pub fn around(&self) -> Option<Heading> {
        let (here, steps) = (self.monster.cell, &self.scent.steps);
        if self.detours() >= stats::MOST_DETOURS || !self.scent.reaches(here) {
            return None;
        }
        let leads_on = |aside: Pos| {
            let onward =
                |next: Pos| next != here && steps[next] <= steps[here] && self.is_free(next);
            aside != self.monster.origin && self.is_free(aside) && aside.neighbours().any(onward)
        };
        Side::ALL
            .into_iter()
            .find(|&side| here.step(side).is_some_and(leads_on))
            .map(Heading::of_side)
    }

    /// The free step that gets furthest away.
    pub fn away(&self) -> Option<Heading> {
        let distance = |pos| Point::centre_of(pos).distance_squared(self.quarry);
        let further = self.steps().filter(|&(_, pos)| distance(pos) > distance(self.monster.cell));
        further.max_by_key(|&(_, pos)| distance(pos)).map(|(heading, _)| heading)
    }

    /// The steps aside that it has taken since the scent last changed.
    pub const fn detours(&self) -> u8 {
        if self.monster.detours.1 == self.scent.epoch { self.monster.detours.0 } else { 0 }
    }

    /// The steps that it could take now. A diagonal one needs both of the cells that it cuts across.
    fn steps(&self) -> impl Iterator<Item = (Heading, Pos)> {
        let free = Heading::ALL
            .map(|heading| heading.beyond(self.monster.cell).filter(|&pos| self.is_free(pos)));
        Heading::ALL.into_iter().filter_map(move |heading| {
            let beside = |turn| free[heading.turned(turn) as usize].is_some();
            let pos = free[heading as usize]?;
            (!heading.is_diagonal() || beside(-1) && beside(1)).then_some((heading, pos))
        })
    }

    /// The cells beside `pos` where the scent is stronger.
    fn onward(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        pos.neighbours().filter(move |&next| self.scent.steps[next] < self.scent.steps[pos])
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.horde.claimant(pos).is_none() && self.scent.ground.contains(pos)
    }
}
