//! Sound through cpal, on Windows and macOS.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::cues::Cues;
use super::watch::Watch;

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// The default device.
pub struct Card(cpal::Device);

impl Card {
    pub fn open() -> Option<Self> {
        cpal::default_host().default_output_device().map(Self)
    }

    /// Plays until the game is over, or the card is gone or no longer the default.
    pub fn play(self, cues: &mut Cues) -> Option<()> {
        let config = self.0.default_output_config().ok()?.config();
        let channels = usize::from(config.channels).max(1);
        let mut mixer = cues.mixer(config.sample_rate.0);
        let (relay, relayed) = mpsc::channel();
        let was_fed = Arc::new(AtomicBool::new(false));
        let fed = Arc::clone(&was_fed);
        // Both systems mix in floating point, so every device takes it.
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            fed.store(true, Ordering::Relaxed);
            relayed.try_iter().for_each(|cue| mixer.cue(cue));
            samples.fill(0.0);
            for speakers in samples.chunks_exact_mut(channels) {
                let frame = mixer.next_frame();
                match speakers {
                    [only] => *only = 0.5 * (frame[0] + frame[1]),
                    _ => speakers[..2].copy_from_slice(&frame),
                }
            }
        };
        // The stream plays only while this thread holds it.
        let stream = self.0.build_output_stream(&config, fill, drop, None).ok()?;
        stream.play().ok()?;
        let mut watch = Watch::new(self.0.name().ok());
        loop {
            cues.relay(LOOK_EVERY, |cue| relay.send(cue).unwrap_or_default())?;
            let default = Self::open()?.0.name().ok();
            if !watch.is_playing(default.as_deref(), was_fed.swap(false, Ordering::Relaxed)) {
                return None;
            }
        }
    }
}
