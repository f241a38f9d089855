//! The sound card. It is opened and fed on a thread of its own, so it never delays a frame; with
//! no card, the game is silent and says nothing.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod card;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::sound::Cue;

/// Plays until it is dropped.
pub struct Speaker(Sender<Cue>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, cues) = mpsc::channel();
        thread::Builder::new().name("sound".into()).spawn(move || card::play(&cues)).ok();
        Self(sender)
    }

    /// With no card the thread has ended, and the cue goes nowhere.
    pub fn send(&self, cue: Cue) {
        self.0.send(cue).ok();
    }
}
