//! The sound card. It is opened and fed on a thread of its own, so it never delays a frame. With
//! no card the game is silent, says nothing, and goes on looking for one.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod card;
mod cues;
#[cfg(test)]
mod tests;
#[cfg(any(test, not(target_os = "linux")))]
mod watch;

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::sound::Cue;
use card::Card;
use cues::Cues;

/// The wait before looking for a card again. It doubles each time that there is none.
const SHORTEST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// Plays until it is dropped.
pub struct Speaker(Sender<Cue>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, cues) = mpsc::channel();
        let play = move || keep_playing(Cues::new(cues), Card::open, Card::play);
        thread::Builder::new().name("sound".into()).spawn(play).ok();
        Self(sender)
    }

    pub fn send(&self, cue: Cue) {
        self.0.send(cue).ok();
    }
}

/// Plays on one card after another, until the game is over. Effects that come between two are lost.
fn keep_playing<C>(
    mut cues: Cues,
    mut open: impl FnMut() -> Option<C>,
    mut play: impl FnMut(C, &mut Cues) -> Option<()>,
) {
    let mut wait = SHORTEST_WAIT;
    loop {
        if let Some(card) = open() {
            play(card, &mut cues);
            wait = SHORTEST_WAIT;
        }
        if cues.relay(wait, drop).is_none() {
            return;
        }
        wait = LONGEST_WAIT.min(2 * wait);
    }
}
