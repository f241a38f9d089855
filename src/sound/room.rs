//! A small reverberation (four delays that feed each other), which sets the music behind the effects.

use super::voice::Block;

/// Seconds of each delay. They share no factor, so their echoes never line up.
const DELAYS: [f32; 4] = [0.0437, 0.0593, 0.0719, 0.0893];
const FEEDBACK: f32 = 0.72;
/// How much of its treble an echo keeps.
const BRIGHTNESS: f32 = 0.35;
const WET: f32 = 0.2;
/// Far too quiet to hear. It keeps a dying echo out of the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-18;

pub struct Room([Delay; 4]);

struct Delay {
    samples: Vec<f32>,
    at: usize,
    dulled: f32,
}

impl Room {
    pub fn new(rate: f32) -> Self {
        Self(DELAYS.map(|seconds| Delay {
            samples: vec![0.0; (seconds * rate) as usize + 1],
            at: 0,
            dulled: 0.0,
        }))
    }

    /// Adds the room's echoes to a block.
    pub fn echo(&mut self, block: &mut Block) {
        for [left, right] in block {
            let [a, b, c, d] = self.0.each_ref().map(|delay| delay.samples[delay.at]);
            let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
            let input = 0.5 * (*left + *right) + FLOOR;
            for (delay, echo) in self.0.iter_mut().zip(mixed) {
                delay.write(input + 0.5 * FEEDBACK * echo);
            }
            *left += WET * (a - c);
            *right += WET * (b - d);
        }
    }
}

impl Delay {
    fn write(&mut self, sample: f32) {
        self.dulled += BRIGHTNESS * (sample - self.dulled);
        self.samples[self.at] = self.dulled;
        self.at = (self.at + 1) % self.samples.len();
    }
}
