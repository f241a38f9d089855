//! What miniquad leaves undone on each system. Each has a `KEYMAP`, and a `System` that waits for
//! the next frame, reads what it alone can, and changes the window.

#[cfg(any(test, not(target_os = "linux")))]
mod alarm;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::time::Duration;

use crate::app::TICK;
pub use native::{KEYMAP, System};

/// The PC scan codes of `Layout::PLACES`. Linux numbers these keys in the same way.
#[cfg(not(target_os = "macos"))]
fn scan_codes() -> impl Iterator<Item = u8> {
    (2..=13).chain(16..=27).chain(30..=41).chain(43..=53)
}

/// Waits for the app's timer, in steps, where input can't end the wait.
fn nap(timer: Option<Duration>) {
    const LONGEST: Duration = Duration::from_millis(50);
    std::thread::sleep(timer.unwrap_or_default().min(LONGEST).saturating_sub(TICK));
}
