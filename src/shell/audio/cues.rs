//! What the game has asked to hear. It outlives any one card, so the next starts where it should.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::sound::{Cue, Mixer, Tune, Volumes};

pub struct Cues {
    receiver: Receiver<Cue>,
    tune: Option<Tune>,
    volumes: Volumes,
}

impl Cues {
    pub fn new(receiver: Receiver<Cue>) -> Self {
        Self { receiver, tune: None, volumes: Volumes::default() }
    }

    /// A mixer with the tune and the volumes that were last asked for.
    pub fn mixer(&self, rate: u32) -> Mixer {
        let mut mixer = Mixer::new(rate);
        mixer.cue(Cue::Volumes(self.volumes));
        mixer.cue(Cue::Music(self.tune));
        mixer
    }

    /// Hands over each cue that is waiting or comes within `time`. None means that the game is over.
    pub fn relay(&mut self, time: Duration, mut hear: impl FnMut(Cue)) -> Option<()> {
        let end = Instant::now() + time;
        loop {
            let wait = end.saturating_duration_since(Instant::now());
            let cue = match self.receiver.recv_timeout(wait) {
                Ok(cue) => cue,
                Err(RecvTimeoutError::Timeout) => return Some(()),
                Err(RecvTimeoutError::Disconnected) => return None,
            };
            match cue {
                Cue::Music(tune) => self.tune = tune,
                Cue::Volumes(volumes) => self.volumes = volumes,
                Cue::Effect(_) => {}
            }
            hear(cue);
        }
    }
}
