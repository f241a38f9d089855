//! A player's body in a dungeon.

use super::{Heading, Player, Point, Seat, stats};
use crate::model::{Amulet, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Active,
    /// Gone through an exit, on this tick.
    Out(u32),
    /// Fallen, on this tick.
    Fallen(u32),
}

/// Timers count down to zero, one a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    pub seat: Seat,
    pub player: Player,
    pub status: Status,
    pub at: Point,
    /// How far it went in the last tick.
    pub velocity: Point,
    pub facing: Heading,
    pub reloading: u32,
    pub swinging: u32,
    pub stunned: u32,
    pub dizzy: u32,
    pub grace: u32,
    /// What is left of its own move, and of the wait for the next.
    pub feat: u32,
    pub cooldown: u32,
    /// For how long a blow still slows it.
    pub reeling: u32,
    /// The cell that it is pushing against, and for how many ticks it has.
    pub pushing: Option<(Pos, u32)>,
    pub(super) amulets: [u32; 5],
    /// For how many ticks another hero has been in the way.
    pub(super) leaning: u32,
    pub(super) held_magic: bool,
    /// The spot that it is fighting from, and for how many ticks it has.
    pub(super) post: (Point, u32),
}

impl Hero {
    pub(super) const fn new(seat: Seat, player: Player, at: Point) -> Self {
        Self {
            seat,
            player,
            status: if player.is_alive() { Status::Active } else { Status::Fallen(0) },
            at,
            velocity: Point::new(0, 0),
            facing: Heading::South,
            reloading: 0,
            swinging: 0,
            stunned: 0,
            dizzy: 0,
            grace: stats::GRACE_TICKS,
            feat: 0,
            cooldown: 0,
            reeling: 0,
            pushing: None,
            amulets: [0; 5],
            leaning: 0,
            held_magic: false,
            post: (at, 0),
        }
    }

    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// The ticks that an amulet has left, or the shots if it pierces.
    pub const fn charge(&self, amulet: Amulet) -> u32 {
        self.amulets[amulet as usize]
    }

    pub const fn wears(&self, amulet: Amulet) -> bool {
        self.charge(amulet) > 0
    }

    pub const fn speed(&self) -> i32 {
        let speed = stats::of_hero(&self.player).speed;
        if self.reeling > 0 { speed * stats::REELING_SPEED / 100 } else { speed }
    }

    pub(super) fn run_timers(&mut self) {
        let timed = (Amulet::ALL.into_iter().zip(&mut self.amulets))
            .filter_map(|(amulet, charge)| (amulet != Amulet::Pierce).then_some(charge));
        let own = [
            &mut self.reloading,
            &mut self.swinging,
            &mut self.stunned,
            &mut self.dizzy,
            &mut self.grace,
            &mut self.feat,
            &mut self.cooldown,
            &mut self.reeling,
        ];
        for timer in own.into_iter().chain(timed) {
            *timer = timer.saturating_sub(1);
        }
    }
}
