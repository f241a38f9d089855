//! What cells do to a hero who steps on them, stands near them or pushes against them.

use super::combat::Target;
use super::{CELL, Event, ExitKind, Harm, Point, Seat, Status, World, stats};
use crate::model::{Cell, Direction, Pickup, Pos, Side, TrapGroup};

impl World {
    /// Whether the force fields hurt just now.
    pub const fn fields_are_lit(&self) -> bool {
        self.tick / stats::FIELD_PHASE_TICKS % 2 == 1
    }

    /// Removes the walls of a trap group, if any still stand, as a rule may.
    pub fn open(&mut self, group: TrapGroup) {
        if !self.maze().trap(group).is_empty() {
            self.spring(group);
        }
    }

    fn spring(&mut self, group: TrapGroup) {
        let walls = self.maze().map().find(|cell| cell == Cell::TrapWall(group));
        self.terrain.change(|maze| maze.spring(group));
        self.events.push(Event::TrapSprung);
        self.events.extend(walls.iter().map(|at| Event::TrapWallSank { at }));
    }

    /// A hero's centre has just come into `at`.
    pub(super) fn step_on(&mut self, seat: Seat, at: Pos) {
        use Cell::*;
        match self.terrain.cell(at) {
            Exit(direction) => self.leave(seat, direction),
            Transporter => {
                if let Some(to) = self.maze().landing(at) {
                    self.events.push(Event::Transported { to });
                    self.came_by = Some((Transporter, self.tick + stats::LANDING_TICKS));
                    self.gather_at(to);
                }
            }
            Plate(group) => self.spring(group),
            Stun => {
                self.terrain.change(|maze| maze.clear(at));
                self.events.push(Event::Stunned { at: Point::centre_of(at) });
                self.update_hero(seat, |hero| hero.stunned = stats::STUN_TICKS);
            }
            Marker(marker) => self.events.push(Event::Marker { marker }),
            Pickup(poison @ self::Pickup::Poison) => self.take(seat, at, poison),
            Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Start | Key | Door | Breakable
            | Secret(_) | Block | ForceField | TrapWall(_) | Pickup(_) | Monster(..)
            | Generator(..) | Death | Thief | Boss(_) => {}
        }
    }

    /// Good things are taken at arm's length; bad ones only by stepping right on them.
    pub(super) fn touch_floor(&mut self, seat: Seat) {
        use Cell::*;
        let Some(centre) = self.hero(seat).filter(|hero| hero.is_active()).map(|hero| hero.at)
        else {
            return;
        };
        let here = centre.cell();
        for at in centre.cells_within(stats::GRASP - CELL / 2) {
            // Reaching across a corner needs a way round it, or the proof would miss a key.
            let corners = [Pos::clamped(at.x(), here.y()), Pos::clamped(here.x(), at.y())];
            if corners.iter().all(|&pos| pos != here && !self.maze().is_standing_room(pos)) {
                continue;
            }
            match self.terrain.cell(at) {
                Key => {
                    self.terrain.change(|maze| maze.clear(at));
                    self.keys = self.keys.saturating_add(1);
                    self.earn(seat, stats::KEY_SCORE);
                    self.events.push(Event::KeyTaken { at });
                }
                Pickup(pickup) if pickup != self::Pickup::Poison => self.take(seat, at, pickup),
                Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Start | Door | Breakable
                | Secret(_) | Block | Transporter | Stun | ForceField | Exit(_) | Plate(_)
                | TrapWall(_) | Marker(_) | Pickup(_) | Monster(..) | Generator(..) | Death
                | Thief | Boss(_) => {}
            }
        }
        let pulses = self.fields_are_lit() && self.tick.is_multiple_of(stats::FIELD_PULSE_TICKS);
        if pulses && self.terrain.cell(centre.cell()) == ForceField {
            self.hurt(seat, stats::FIELD_DAMAGE, Harm::ForceField);
        }
    }

    fn take(&mut self, seat: Seat, at: Pos, pickup: Pickup) {
        let balance = self.balance();
        let Some(hero) = self.hero_mut(seat) else { return };
        let is_gold = hero.player.takes_as_gold(pickup);
        match pickup {
            Pickup::Poison => hero.dizzy = stats::DIZZY_TICKS,
            Pickup::Amulet(amulet) => hero.amulets[amulet as usize] = stats::amulet_charge(amulet),
            Pickup::Potion if hero.player.potions >= stats::POCKETS => return,
            Pickup::Food | Pickup::Jug if !balance.is_hungry(&hero.player) => return,
            Pickup::Food | Pickup::Jug | Pickup::Treasure | Pickup::Potion | Pickup::Upgrade(_) => {
                hero.player.receive(pickup, balance);
            }
        }
        self.terrain.change(|maze| maze.clear(at));
        self.calm_since = self.tick;
        self.events.push(Event::Took { seat, at, pickup });
        if is_gold {
            let (at, points) = (Point::centre_of(at), stats::TREASURE_SCORE);
            self.events.push(Event::Scored { seat, at, points });
        }
        if pickup == Pickup::Poison {
            self.hurt(seat, stats::POISON_DAMAGE, Harm::Poison);
        }
    }

    /// A hero walks against the solid cell `at`. Only a push `head_on` does anything that can't be
    /// undone, so sliding along a wall never spends a key. True if pushing on will get somewhere.
    pub(super) fn push_on(
        &mut self,
        seat: Seat,
        at: Pos,
        side: Side,
        head_on: bool,
        before: Option<(Pos, u32)>,
    ) -> bool {
        use Cell::*;
        if !head_on {
            return false;
        }
        let ticks = before.filter(|&(pos, _)| pos == at).map_or(1, |(_, ticks)| ticks + 1);
        self.update_hero(seat, |hero| hero.pushing = Some((at, ticks)));
        match self.terrain.cell(at) {
            Door if self.terrain.unlocked().contains(at) => {}
            Door if self.keys > 0 => {
                self.keys -= 1;
                self.terrain.unlock(at);
            }
            Door => {
                self.events.extend((ticks == 1).then_some(Event::Locked));
                return false;
            }
            Block if self.maze().slide(at, side).is_some() => {
                if ticks >= stats::BLOCK_PUSH_TICKS {
                    self.push_block(seat, at, side);
                }
            }
            Exit(direction) if self.exits.kind(direction) == ExitKind::Deadly => {
                if ticks >= stats::DEADLY_PUSH_TICKS {
                    self.leave(seat, direction);
                }
            }
            Exit(direction) => {
                self.events.extend((ticks == 1).then_some(Event::Refused { direction }));
                return false;
            }
            Breakable => self.swing(seat, Target::Wall(at)),
            _ if self.generators.is_at(at) => {
                self.swing(seat, Target::Generator(at));
                return self.hero(seat).is_some_and(|hero| hero.swinging > 0);
            }
            Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Start | Key | Secret(_) | Block
            | Transporter | Stun | ForceField | Plate(_) | TrapWall(_) | Marker(_) | Pickup(_)
            | Monster(..) | Generator(..) | Death | Thief | Boss(_) => return false,
        }
        true
    }

    fn push_block(&mut self, seat: Seat, block: Pos, towards: Side) {
        let Some(to) = self.maze().slide(block, towards) else { return };
        // Before the block moves, or a monster could make way into the pusher's face.
        self.make_way(to);
        self.terrain.change(|maze| maze.push(block, towards));
        self.events.push(Event::Pushed { to, towards });
        self.regroup_around(seat);
    }

    /// Takes a hero out. The first one out chooses the direction for all.
    fn leave(&mut self, seat: Seat, direction: Direction) {
        let Some(hero) = &mut self.heroes[seat.index()] else { return };
        hero.status = Status::Out(self.tick);
        self.events.push(Event::Exited { seat, at: hero.at });
        self.departure.get_or_insert((direction, self.tick + stats::COUNTDOWN_TICKS));
    }

    /// In arcade mode, opens every door once nothing has happened for a long time.
    pub(super) fn grant_mercy(&mut self) {
        if self.rules.mercy
            && self.tick - self.calm_since >= stats::MERCY_TICKS[usize::from(self.keys > 0)]
        {
            self.calm_since = self.tick;
            let doors = self.maze().map().find(|cell| cell == Cell::Door);
            for door in doors.components().filter_map(|run| run.first()) {
                self.terrain.unlock(door);
            }
        }
    }
}
