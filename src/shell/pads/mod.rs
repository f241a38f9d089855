//! Gamepads. Each system's driver reports what its devices read; `sockets` makes events of that.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod driver;
mod sockets;
#[cfg(test)]
mod tests;

use crate::app::pad::PadEvent;
use driver::Driver;
use sockets::Sockets;

pub struct Pads {
    driver: Driver,
    sockets: Sockets,
}

impl Pads {
    /// Starts watching for pads. Having none, or no right to read them, is not an error.
    pub fn open() -> Self {
        Self { driver: Driver::open(), sockets: Sockets::default() }
    }

    /// All that has happened since the last call, in order. It never waits.
    pub fn poll(&mut self) -> Vec<PadEvent> {
        self.driver.poll().into_iter().flat_map(|report| self.sockets.update(report)).collect()
    }
}
