//! Gamepads. Each system's driver reports what its devices read, `twins` leaves out those that
//! repeat another, and `sockets` makes events of the rest.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod driver;
mod report;
mod sockets;
#[cfg(test)]
mod tests;
mod twins;

use crate::app::pad::PadEvent;
use driver::Driver;
use report::Report;
use sockets::Sockets;
use twins::{STEAM_VARIABLE, Twins};

pub struct Pads {
    driver: Driver,
    interpreter: Interpreter,
}

impl Pads {
    /// Starts watching for pads. Having none, or no right to read them, is not an error.
    pub fn open() -> Self {
        let steam_variable = std::env::var(STEAM_VARIABLE).unwrap_or_default();
        Self { driver: Driver::open(), interpreter: Interpreter::new(&steam_variable) }
    }

    /// All that has happened since the last call, in order. It never waits.
    pub fn poll(&mut self, has_focus: bool) -> Vec<PadEvent> {
        self.interpreter.events(self.driver.poll(), has_focus)
    }
}

struct Interpreter {
    twins: Twins,
    sockets: Sockets,
    had_focus: bool,
}

impl Interpreter {
    fn new(steam_variable: &str) -> Self {
        Self { twins: Twins::new(steam_variable), sockets: Sockets::default(), had_focus: true }
    }

    /// The system sends a pad's presses to every program. They are ours only if the focus was ours
    /// all the while: those that wait as it comes back were meant for another.
    fn events(&mut self, reports: Vec<Report>, has_focus: bool) -> Vec<PadEvent> {
        let are_ours = std::mem::replace(&mut self.had_focus, has_focus) && has_focus;
        let reports = reports.into_iter().flat_map(|report| self.twins.sift(report));
        let events = reports.flat_map(|report| self.sockets.update(report));
        events.filter(|event| are_ours || !matches!(event, PadEvent::Pressed(..))).collect()
    }
}
