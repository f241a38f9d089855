//! How heroes walk: along x and then along y, so that they slide along whatever is in the way.
//! A hero's box never overlaps a solid cell.

use super::camera::Extent;
use super::combat::Target;
use super::{CELL, ExitKind, Heading, Hero, Intent, Point, Seat, World, stats};
use crate::model::{Cell, Pos, SIZE, Side};

/// What stopped a step.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Cell,
    Foe(Target),
    Hero,
    /// The edge of the view, or a sorcerer that has blinked out.
    Unseen,
}

impl World {
    pub(super) fn move_hero(&mut self, seat: Seat, intent: Intent) {
        let tick = self.tick;
        let Some(hero) = self.hero_mut(seat).filter(|hero| hero.is_active()) else { return };
        hero.run_timers();
        hero.velocity = Point::default();
        let pushed = hero.pushing.take();
        let wants_magic = intent.magic && !hero.held_magic;
        hero.held_magic = intent.magic;
        if hero.stunned > 0 {
            return;
        }
        let phase = (tick / stats::STAGGER_TICKS) as usize % stats::STAGGER.len();
        let stagger = if hero.dizzy > 0 { stats::STAGGER[phase] } else { 0 };
        let walk = intent.walk.map(|heading| heading.turned(stagger));
        hero.facing = walk.filter(|_| !hero.is_dashing()).unwrap_or(hero.facing);
        if wants_magic {
            self.use_potion(seat);
        }
        let has_begun = intent.feat && self.begin_feat(seat);
        if self.continue_feat(seat) || has_begun {
            return;
        }
        if intent.fire {
            self.fire(seat);
        } else if let Some(heading) = walk {
            self.walk(seat, heading, pushed);
        }
    }

    /// Whether heroes can't walk into `pos` as things stand.
    pub fn stops_heroes(&self, pos: Pos) -> bool {
        match self.terrain.cell(pos) {
            Cell::Exit(direction) => self.exits.kind(direction) != ExitKind::Open,
            cell => cell.is_solid() || self.generators.is_at(pos),
        }
    }

    fn walk(&mut self, seat: Seat, heading: Heading, pushed: Option<(Pos, u32)>) {
        let Some(&before) = self.hero(seat) else { return };
        let pace = heading.pace(before.speed());
        let mut met_hero = false;
        for side in heading.sides() {
            match self.slide(seat, side, pace) {
                Some(Obstacle::Cell) => {
                    let aside = self.meet_cell(seat, side, !heading.is_diagonal(), pushed);
                    met_hero |= matches!(aside, Some(Obstacle::Hero));
                }
                Some(Obstacle::Foe(target)) => self.swing(seat, target),
                Some(Obstacle::Hero) => met_hero = true,
                Some(Obstacle::Unseen) | None => {}
            }
            if self.hero(seat).is_none_or(|hero| !hero.is_active() || hero.at.gap(before.at) > pace)
            {
                return; // Gone through an exit or a transporter.
            }
        }
        if let Some(hero) = self.hero_mut(seat) {
            hero.velocity = hero.at - before.at;
            hero.leaning = if met_hero && hero.at == before.at { hero.leaning + 1 } else { 0 };
        }
    }

    /// Moves a hero up to `distance` towards one side, and says what stopped it, if anything did.
    pub(super) fn slide(&mut self, seat: Seat, side: Side, distance: i32) -> Option<Obstacle> {
        let hero = *self.hero(seat)?;
        let way = Heading::of_side(side).delta();
        let offset = hero.at - Point::centre_of(hero.at.cell());
        let room = CELL / 2 - stats::HERO_HALF - (offset.x * way.x + offset.y * way.y);
        let walled = self.is_walled(hero.at, hero.at + way * distance);
        let to = hero.at + way * if walled { room.clamp(0, distance) } else { distance };
        if let Some(obstacle) = self.body_in_way(&hero, to) {
            return Some(obstacle);
        }
        self.hero_mut(seat)?.at = to;
        if to.cell() != hero.at.cell() {
            self.step_on(seat, to.cell());
        }
        walled.then_some(Obstacle::Cell)
    }

    /// Whether a step would take a hero's box into something solid, or further into it.
    /// An exit may shut on a hero's shoulder, who must still be able to walk away.
    pub(super) fn is_walled(&self, from: Point, to: Point) -> bool {
        let on_board = stats::HERO_HALF..=SIZE as i32 * CELL - stats::HERO_HALF;
        let is_solid = |pos| self.stops_heroes(pos) || self.is_just_left(pos);
        let nears = |at: Point| at.distance_squared(to) < at.distance_squared(from);
        !on_board.contains(&to.x)
            || !on_board.contains(&to.y)
            || to
                .cells_within(stats::HERO_HALF)
                .any(|pos| is_solid(pos) && nears(Point::centre_of(pos)))
    }

    /// Whether `pos` is the way that the party has just come by. It holds them off for a moment,
    /// or else a direction that is still held could send them to and fro.
    fn is_just_left(&self, pos: Pos) -> bool {
        self.came_by.is_some_and(|(way, until)| self.tick < until && self.terrain.cell(pos) == way)
    }

    /// Bodies that already overlap may move apart, or through each other if both are heroes.
    fn body_in_way(&self, hero: &Hero, to: Point) -> Option<Obstacle> {
        let closing = |at: Point| at.distance_squared(to) < at.distance_squared(hero.at);
        let touched = self.horde.near(to, stats::BODY).filter(|(_, monster)| closing(monster.at));
        let foremost = touched.min_by_key(|(_, monster)| {
            (monster.is_gone(self.tick), monster.at.distance_squared(to))
        });
        if let Some((id, monster)) = foremost {
            let is_gone = monster.is_gone(self.tick);
            return Some(if is_gone {
                Obstacle::Unseen
            } else {
                Obstacle::Foe(Target::Monster(id))
            });
        }
        if self.woken_boss().is_some_and(|boss| boss.leaves_no_room_at(to) && closing(boss.at)) {
            return Some(Obstacle::Foe(Target::Boss));
        }
        let others =
            || self.active_heroes().filter(|other| other.seat != hero.seat).map(|other| other.at);
        let meets = |at: Point| at.gap(to) < stats::BODY && at.gap(hero.at) >= stats::BODY;
        if hero.leaning < stats::SQUEEZE_TICKS && !hero.is_dashing() && others().any(meets) {
            return Some(Obstacle::Hero);
        }
        (!fits_in_view(others().chain([to]))).then_some(Obstacle::Unseen)
    }

    /// A hero has walked into a solid cell: it pushes on it, or is nudged round its corner.
    /// Says what stopped the nudge, if anything did.
    fn meet_cell(
        &mut self,
        seat: Seat,
        side: Side,
        head_on: bool,
        pushed: Option<(Pos, u32)>,
    ) -> Option<Obstacle> {
        let hero = *self.hero(seat).filter(|hero| hero.is_active())?;
        let ahead = hero.at.cell().step(side)?;
        let yields = self.stops_heroes(ahead) && self.push_on(seat, ahead, side, head_on, pushed);
        if head_on && !yields { self.nudge(&hero, side) } else { None }
    }

    /// Moves a hero sideways, towards an opening that it has just missed.
    fn nudge(&mut self, hero: &Hero, side: Side) -> Option<Obstacle> {
        let across = Heading::of_side(side).turned(2).delta();
        let reach = stats::HERO_HALF - stats::NUDGE_OVERLAP;
        let lanes = [0, reach, -reach].map(|shift| (hero.at + across * shift).cell());
        let is_open = |lane: &Pos| lane.step(side).is_some_and(|ahead| !self.stops_heroes(ahead));
        let lane = lanes.into_iter().find(is_open)?;
        let offset = Point::centre_of(lane) - hero.at;
        let miss = Point::new(offset.x * across.x.abs(), offset.y * across.y.abs());
        let towards = Heading::from_signs(miss.x, miss.y)?.side()?;
        let distance = miss.gap(Point::default()).min(hero.speed());
        self.slide(hero.seat, towards, distance)
    }
}

/// Whether heroes at these points can all be seen at once.
pub(super) fn fits_in_view(points: impl Iterator<Item = Point>) -> bool {
    Extent::of(points).is_none_or(|extent| {
        let spread = extent.greatest - extent.least;
        spread.x <= stats::SPREAD.x && spread.y <= stats::SPREAD.y
    })
}
