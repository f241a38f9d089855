//! What a host keeps of each caller.

use std::collections::VecDeque;
use std::time::Duration;

use super::link::Allowance;
use super::message::{Entry, Note, Pulse, Sitter};
use super::stream::Outbox;
use crate::dungeon::{Class, Intent, Seat};

/// After this much silence a companion takes over, long before the link is given up.
const PATIENCE: Duration = Duration::from_millis(700);

/// How many intents may wait. A few ride out uneven packets, and more are only delay.
const MOST_WAITING: usize = 6;

/// Commands and choices: enough for "take all", and far more than anybody types.
const ASKS_A_SECOND: u32 = 5;
const ASKS_AT_ONCE: u32 = 30;

pub struct Visitor {
    /// None until it has said hello, and for good if it was refused.
    pub seat: Option<Seat>,
    pub class: Class,
    pub outbox: Outbox,
    pub came: Duration,
    pub asks: Allowance,
    /// The number of the game whose pictures it has, and whether it is being sent that game's log.
    pub content: Option<u32>,
    pub is_following: bool,
    /// When it may next be sent the whole game, and next be offered a hero in it.
    pub next_game: Duration,
    pub next_join: Duration,
    pub round_trip: Duration,
    /// When it last said that it was playing.
    playing: Option<Duration>,
    waiting: VecDeque<Intent>,
    /// How many of its intents have come, and the last that was used.
    count: u32,
    last: Intent,
}

impl Visitor {
    pub fn new(now: Duration) -> Self {
        Self {
            seat: None,
            class: Class::default(),
            outbox: Outbox::default(),
            came: now,
            asks: Allowance::new(ASKS_A_SECOND, ASKS_AT_ONCE),
            content: None,
            is_following: false,
            next_game: now,
            next_join: now,
            round_trip: Duration::ZERO,
            playing: None,
            waiting: VecDeque::new(),
            count: 0,
            last: Intent::default(),
        }
    }

    pub fn tell(&mut self, note: Note) {
        self.outbox.push(&Entry::Note(note).write());
    }

    pub fn is_playing(&self, now: Duration) -> bool {
        self.playing.is_some_and(|then| now < then + PATIENCE)
    }

    pub fn sitter(&self, has_a_game: bool, now: Duration) -> Sitter {
        let millis = u16::try_from(self.round_trip.as_millis() / 10 * 10).unwrap_or(u16::MAX);
        if has_a_game && !self.is_playing(now) { Sitter::Away } else { Sitter::Guest(millis) }
    }

    pub fn feel(&mut self, pulse: Pulse, now: Duration) {
        self.outbox.acknowledge(pulse.received);
        if pulse.is_playing {
            self.playing = Some(now);
        }
        // A guest that has had to start afresh leaves a gap.
        self.count = self.count.max(pulse.first);
        for intent in pulse.intents.into_iter().skip((self.count - pulse.first) as usize) {
            self.waiting.push_back(intent);
            self.count = self.count.wrapping_add(1);
        }
        // What is skipped keeps its presses, which may have lasted a single tick.
        while self.waiting.len() > MOST_WAITING
            && let (Some(skipped), Some(next)) =
                (self.waiting.pop_front(), self.waiting.front_mut())
        {
            next.fire |= skipped.fire;
            next.magic |= skipped.magic;
            next.feat |= skipped.feat;
        }
    }

    /// Its next intent, or if that is late, its last again.
    pub fn intent(&mut self) -> Intent {
        self.last = self.waiting.pop_front().unwrap_or(self.last);
        self.last
    }

    /// What was meant for one dungeon isn't done in the next.
    pub fn forget_intents(&mut self) {
        self.waiting.clear();
        self.last = Intent::default();
    }

    pub fn used(&self) -> u8 {
        self.count.wrapping_sub(self.waiting.len() as u32) as u8
    }
}
