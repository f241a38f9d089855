//! Cues in, an endless stream of frames out. However much happens at once, no sample passes
//! [`CEILING`].

use strum::VariantArray;

use super::music::Band;
use super::room::Room;
use super::voice::{BLOCK, Block, SILENCE, Voice};
use super::{Cue, Effect, Frame, Volumes};

pub(super) const CEILING: f32 = 0.95;
/// The level above which the limiter turns everything down.
const KNEE: f32 = 0.7;
/// Seconds that the limiter takes to let go.
const RECOVERY: f32 = 0.25;
/// Seconds that a change of volume takes, so that it doesn't click.
const VOLUME_GLIDE: f32 = 0.02;
/// The din of a fight may use this many voices. Everything else may use twice as many.
const DIN_VOICES: usize = 20;
/// Semitones by which the din is detuned in turn, so that no two shots in a row are alike.
const DETUNES: [f32; 7] = [0.0, 0.6, -0.4, 0.9, -0.8, 0.3, -1.0];

pub struct Mixer {
    rate: f32,
    band: Band,
    room: Room,
    effects: Vec<Voice>,
    /// For each effect, the frame before which a repeat is merged with it.
    rests_until: [u64; Effect::VARIANTS.len()],
    din_played: usize,
    volumes: Volumes,
    music_gain: f32,
    effects_gain: f32,
    limiter_gain: f32,
    frames: u64,
    block: Block,
}

impl Mixer {
    /// A silent mixer that makes `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let (rate, volumes) = (rate as f32, Volumes::default());
        Self {
            rate,
            band: Band::default(),
            room: Room::new(rate),
            effects: Vec::new(),
            rests_until: [0; Effect::VARIANTS.len()],
            din_played: 0,
            volumes,
            music_gain: 0.0,
            effects_gain: 0.0,
            limiter_gain: 1.0,
            frames: 0,
            block: SILENCE,
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(effect) => self.start(effect),
            Cue::Music(tune) => self.band.request(tune),
            Cue::Volumes(volumes) => self.volumes = volumes,
        }
    }

    pub fn next_frame(&mut self) -> Frame {
        let place = (self.frames % BLOCK as u64) as usize;
        if place == 0 {
            self.block = self.mix();
            self.limit();
        }
        self.frames += 1;
        self.block[place]
    }

    fn start(&mut self, effect: Effect) {
        let room = if effect.is_din() { DIN_VOICES } else { 2 * DIN_VOICES };
        let rests_until = &mut self.rests_until[effect as usize];
        if self.frames < *rests_until || self.effects.len() >= room {
            return;
        }
        *rests_until = self.frames + (effect.rest() * self.rate) as u64;
        let mut detune = 0.0;
        if effect.is_din() {
            detune = DETUNES[self.din_played];
            self.din_played = (self.din_played + 1) % DETUNES.len();
        }
        self.effects
            .extend(effect.tones().iter().map(|&tone| Voice::new(tone, tone.start, detune)));
    }

    fn mix(&mut self) -> Block {
        let mut music = self.band.next_block(self.rate);
        self.room.echo(&mut music);
        let mut block = SILENCE;
        self.effects.retain_mut(|voice| voice.add_to(&mut block, self.rate));

        let glide = 1.0 / (VOLUME_GLIDE * self.rate);
        let (music_gain, effects_gain) = (gain(self.volumes.music), gain(self.volumes.effects));
        for (frame, music) in block.iter_mut().zip(music) {
            self.music_gain += (music_gain - self.music_gain).clamp(-glide, glide);
            self.effects_gain += (effects_gain - self.effects_gain).clamp(-glide, glide);
            frame[0] = frame[0] * self.effects_gain + music[0] * self.music_gain;
            frame[1] = frame[1] * self.effects_gain + music[1] * self.music_gain;
        }
        block
    }

    /// Turns a loud block down over its length, and rounds off what gets through meanwhile.
    fn limit(&mut self) {
        let peak =
            self.block.as_flattened().iter().fold(KNEE, |peak, sample| sample.abs().max(peak));
        let recovered = self.limiter_gain + BLOCK as f32 / (RECOVERY * self.rate);
        let ramp = (recovered.min(KNEE / peak) - self.limiter_gain) / BLOCK as f32;
        for frame in &mut self.block {
            self.limiter_gain += ramp;
            *frame = [soften(frame[0] * self.limiter_gain), soften(frame[1] * self.limiter_gain)];
        }
    }
}

/// The ear hears ratios, so the steps at the quiet end are the smaller ones.
fn gain(volume: u8) -> f32 {
    (f32::from(volume.min(Volumes::MAX)) / f32::from(Volumes::MAX)).powf(1.6)
}

fn soften(sample: f32) -> f32 {
    let (over, headroom) = (sample.abs() - KNEE, CEILING - KNEE);
    if over <= 0.0 { sample } else { (KNEE + headroom * (over / headroom).tanh()).copysign(sample) }
}
