//! The synthesiser. Every note, drum and effect is a [`Tone`], played by a [`Voice`] that starts
//! and ends at zero, so that nothing clicks.

use std::f32::consts::{PI, TAU};

use super::Frame;
use super::pitch::Key;

/// Frames between updates of envelope, pitch and filter: under a millisecond.
pub const BLOCK: usize = 32;

pub type Block = [Frame; BLOCK];

pub const SILENCE: Block = [[0.0; 2]; BLOCK];

/// No filter opens above this many hertz, which keeps every sound soft.
const BRIGHTEST: f32 = 7500.0;

/// What an oscillator makes. A timbre's brightness means something to each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// A sine bent by another at this multiple of its pitch. Brightness is how far.
    Fm(f32),
    /// Brightness is the filter's cutoff, as a multiple of the pitch.
    Saw,
    /// Up for this share of each cycle, and filtered like the saw.
    Pulse(f32),
    /// Two saws slightly out of tune.
    Chorus,
    /// A band of noise around the pitch. Brightness is how narrow.
    Noise,
}

/// The character of a sound. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timbre {
    pub wave: Wave,
    /// At the start of a tone, and once it has settled.
    pub brightness: (f32, f32),
    pub attack: f32,
    /// How long the level takes to fall most of the way to `sustain`.
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
    /// Depth in semitones, and rate in hertz.
    pub vibrato: (f32, f32),
}

/// One sound to be played. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub timbre: &'static Timbre,
    pub key: Key,
    pub start: f32,
    /// How long it is held, before its release.
    pub length: f32,
    /// Semitones that it slides while held.
    pub slide: f32,
    pub level: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

/// A tone for a constant table, where a misspelt `key` fails the build.
pub const fn tone(timbre: &'static Timbre, key: &str, length: f32, level: f32) -> Tone {
    let key = Key::parse(key).expect("a note name");
    Tone { timbre, key, start: 0.0, length, slide: 0.0, level, pan: 0.0 }
}

impl Tone {
    pub const fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub const fn sliding(self, slide: f32) -> Self {
        Self { slide, ..self }
    }

    /// The loudness at `age`, from 0 to 1.
    fn envelope(&self, age: f32) -> f32 {
        let Timbre { attack, decay, sustain, release, .. } = *self.timbre;
        let rise = (age / attack).clamp(0.0, 1.0);
        let body = sustain + (1.0 - sustain) * (-age / decay).exp();
        let fall = (1.0 - (age - self.length) / release).clamp(0.0, 1.0);
        rise * body * fall * fall
    }
}

/// A tone that is waiting or sounding.
pub struct Voice {
    tone: Tone,
    detune: f32,
    /// Seconds since the tone began; negative while it waits.
    age: f32,
    gain: f32,
    phases: [f32; 2],
    noise: u32,
    filter: Filter,
}

impl Voice {
    /// Plays `tone` after `delay` seconds, `detune` semitones sharp.
    pub fn new(tone: Tone, delay: f32, detune: f32) -> Self {
        let noise = tone.start.to_bits() ^ detune.to_bits().rotate_left(9) ^ 0x9e37_79b9;
        let filter = Filter::default();
        Self { tone, detune, age: -delay, gain: 0.0, phases: [0.0; 2], noise, filter }
    }

    /// Adds its next block to `out`, and says whether there is more.
    pub fn add_to(&mut self, out: &mut Block, rate: f32) -> bool {
        self.age += BLOCK as f32 / rate;
        if self.age <= 0.0 {
            return true;
        }
        let samples = self.oscillate(rate);
        let target = self.tone.level * self.tone.envelope(self.age);
        let ramp = (target - self.gain) / BLOCK as f32;
        let (left, right) = ((1.0 - self.tone.pan).sqrt(), (1.0 + self.tone.pan).sqrt());
        for (frame, sample) in out.iter_mut().zip(samples) {
            self.gain += ramp;
            frame[0] += sample * self.gain * left;
            frame[1] += sample * self.gain * right;
        }
        self.age < self.tone.length + self.tone.timbre.release
    }

    fn hertz(&self) -> f32 {
        let (depth, speed) = self.tone.timbre.vibrato;
        let vibrato = depth * (TAU * speed * self.age).sin();
        let slide = self.tone.slide * (self.age / self.tone.length).min(1.0);
        self.tone.key.hertz(self.detune + slide + vibrato)
    }

    fn oscillate(&mut self, rate: f32) -> [f32; BLOCK] {
        let Timbre { wave, brightness: (fresh, settled), decay, .. } = *self.tone.timbre;
        // Overtones die sooner than the note, as they do on a string or a bar.
        let brightness = settled + (fresh - settled) * (-2.0 * self.age / decay).exp();
        let hertz = self.hertz().min(BRIGHTEST);
        let step = hertz / rate;
        let Self { phases: [first, second], noise, filter, .. } = self;
        match wave {
            Wave::Fm(_) => {}
            Wave::Noise => filter.tune(step, brightness),
            _ => filter.tune((hertz * brightness).min(BRIGHTEST) / rate, 0.8),
        }
        std::array::from_fn(|_| match wave {
            Wave::Fm(ratio) => {
                let bend = brightness * (TAU * advance(second, step * ratio)).sin();
                (TAU * advance(first, step) + bend).sin()
            }
            Wave::Saw => filter.pass(saw(advance(first, step), step)).low,
            Wave::Pulse(width) => {
                let phase = advance(first, step);
                filter.pass(0.7 * (saw(phase, step) - saw((phase + width) % 1.0, step))).low
            }
            Wave::Chorus => {
                let flat = saw(advance(first, step * 0.997), step);
                filter.pass(0.7 * (flat + saw(advance(second, step * 1.003), step))).low
            }
            // Scaled so that a band is equally loud at any pitch and width.
            Wave::Noise => filter.pass(white(noise)).band * 0.4 / (step * brightness).sqrt(),
        })
    }
}

fn advance(phase: &mut f32, step: f32) -> f32 {
    *phase += step;
    *phase -= *phase as i32 as f32;
    *phase
}

/// A saw whose drop is rounded over two samples (PolyBLEP), which keeps it from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let after_drop = (1.0 - phase / step).max(0.0);
    let before_drop = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after_drop * after_drop - before_drop * before_drop
}

fn white(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 as f32 / i32::MAX as f32
}

/// A state-variable filter, in the trapezoidal form that stays stable while it is swept.
#[derive(Default)]
struct Filter {
    warped: f32,
    scale: f32,
    state: [f32; 2],
}

struct Filtered {
    low: f32,
    band: f32,
}

impl Filter {
    /// Sets the cutoff, in cycles a sample.
    fn tune(&mut self, cutoff: f32, resonance: f32) {
        self.warped = (PI * cutoff.min(0.45)).tan();
        self.scale = 1.0 / (1.0 + self.warped * (self.warped + 1.0 / resonance));
    }

    fn pass(&mut self, input: f32) -> Filtered {
        let band = self.scale * (self.state[0] + self.warped * (input - self.state[1]));
        let low = self.state[1] + self.warped * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        Filtered { low, band }
    }
}
