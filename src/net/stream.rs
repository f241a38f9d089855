//! The bytes that a host sends to one guest, in order. While few are unanswered they all go in
//! every packet, so a lost one costs no wait. A backlog goes by the sure channel.

use std::collections::VecDeque;

use super::link::{Channel, Link};

/// Small enough for one packet.
const PIECE: usize = 1100;

#[derive(Default)]
pub struct Outbox {
    /// What the guest hasn't said that it has, and how much came before that.
    bytes: VecDeque<u8>,
    start: u64,
    /// Where the part that was given to the sure channel ends.
    entrusted: u64,
}

#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    /// How many of those have been read.
    read: usize,
    /// How many there have ever been.
    total: u64,
}

impl Outbox {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    pub fn backlog(&self) -> usize {
        self.bytes.len()
    }

    pub fn acknowledge(&mut self, total: u64) {
        let count = total.saturating_sub(self.start).min(self.bytes.len() as u64);
        self.bytes.drain(..count as usize);
        self.start += count;
    }

    /// An empty piece goes too, as a sign of life.
    pub fn send(&mut self, link: &mut Link) {
        loop {
            let from = self.entrusted.max(self.start);
            let rest = self.bytes.range((from - self.start) as usize..);
            let is_last = rest.len() < PIECE;
            let piece = from.to_le_bytes().into_iter().chain(rest.take(PIECE).copied()).collect();
            if !link.send(if is_last { Channel::Quick } else { Channel::Sure }, piece) || is_last {
                return;
            }
            self.entrusted = from + PIECE as u64;
        }
    }
}

impl Inbox {
    pub const fn total(&self) -> u64 {
        self.total
    }

    /// Keeps whatever of a piece is new. One that leaves a gap will come again.
    pub fn take(&mut self, piece: &[u8]) {
        let Some((&from, bytes)) = piece.split_first_chunk() else { return };
        let known = self.total.checked_sub(u64::from_le_bytes(from));
        let Some(new) = known.and_then(|known| bytes.get(usize::try_from(known).ok()?..)) else {
            return;
        };
        if self.read > self.bytes.len() / 2 {
            self.bytes = self.bytes.split_off(std::mem::take(&mut self.read));
        }
        self.bytes.extend(new);
        self.total += new.len() as u64;
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.read..]
    }

    pub const fn consume(&mut self, count: usize) {
        self.read += count;
    }
}
