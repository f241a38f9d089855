//! One game on several machines. The host orders every input into one log and never waits; each
//! guest plays that log, and draws a copy of its world stepped ahead. `docs/online.md` has the rest.
//!
//! From the bottom up: a `Wire` carries packets, a `Door` and a `Caller` let in only those who know
//! the secret, a `Link` makes messages of packets, a `stream` carries the log, and `Host` and
//! `Guest` play it. Time is always handed in, so tests need neither a socket nor a clock.

pub mod bots;
mod caller;
mod door;
mod forecast;
mod guest;
mod host;
mod invitation;
mod link;
pub mod lossy;
mod message;
mod stream;
#[cfg(test)]
mod tests;
mod visitor;
mod wire;
mod words;

use std::time::Duration;

use crate::dungeon::stats::SECOND;

pub use forecast::Forecast;
pub use guest::{Guest, News, Parting, Status};
pub use host::{Deed, Host};
pub use invitation::{Invitation, Secret};
pub use message::{Sitter, Table};
pub use wire::{Sockets, Wire};
pub use words::Words;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / SECOND as u64);
