//! Sound through cpal, on Windows and macOS.

use std::sync::mpsc::{self, Receiver};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::sound::{Cue, Mixer};

/// Plays cues until their sender is dropped, or there is no card.
pub fn play(cues: &Receiver<Cue>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    let mut mixer = Mixer::new(config.sample_rate.0);
    let (relay, relayed) = mpsc::channel();
    // Both systems mix in floating point, so every device takes it.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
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
    let stream = device.build_output_stream(&config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    // The stream plays only while this thread holds it.
    cues.iter().try_for_each(|cue| relay.send(cue)).ok()
}
