//! The tunes, and the band that plays one round and round, fading between them.

use super::score::Score;
use super::voice::{BLOCK, Block, SILENCE, Voice};
use crate::model::Music;

/// Seconds that a tune takes to die away before the next begins.
const FADE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Title,
    Region(Music),
    Arcade,
    Victory,
    Defeat,
}

impl Tune {
    pub(super) fn score(self) -> Score {
        let text = match self {
            Self::Title => include_str!("../../assets/music/title.score"),
            Self::Region(Music::Fields) => include_str!("../../assets/music/fields.score"),
            Self::Region(Music::Woods) => include_str!("../../assets/music/woods.score"),
            Self::Region(Music::Caves) => include_str!("../../assets/music/caves.score"),
            Self::Region(Music::Ruins) => include_str!("../../assets/music/ruins.score"),
            Self::Region(Music::Fire) => include_str!("../../assets/music/fire.score"),
            Self::Arcade => include_str!("../../assets/music/arcade.score"),
            Self::Victory => include_str!("../../assets/music/victory.score"),
            Self::Defeat => include_str!("../../assets/music/defeat.score"),
        };
        Score::parse(text).expect("a test reads every built-in score")
    }
}

#[derive(Default)]
pub struct Band {
    wanted: Option<Tune>,
    playing: Option<Performance>,
}

struct Performance {
    tune: Tune,
    score: Score,
    /// Frames since this pass of the score began.
    frames: u32,
    next_tone: usize,
    voices: Vec<Voice>,
    gain: f32,
}

impl Band {
    pub fn request(&mut self, tune: Option<Tune>) {
        self.wanted = tune;
    }

    pub fn next_block(&mut self, rate: f32) -> Block {
        if self.playing.as_ref().is_none_or(|playing| playing.gain == 0.0) {
            self.playing = self.wanted.map(Performance::new);
        }
        let Some(playing) = &mut self.playing else {
            return SILENCE;
        };
        let mut block = playing.next_block(rate);
        let fade = if self.wanted == Some(playing.tune) { 1.0 } else { -1.0 } / (FADE * rate);
        for frame in &mut block {
            playing.gain = (playing.gain + fade).clamp(0.0, 1.0);
            *frame = [frame[0] * playing.gain, frame[1] * playing.gain];
        }
        block
    }
}

impl Performance {
    fn new(tune: Tune) -> Self {
        Self { tune, score: tune.score(), frames: 0, next_tone: 0, voices: Vec::new(), gain: 1.0 }
    }

    fn next_block(&mut self, rate: f32) -> Block {
        if self.frames as f32 >= self.score.seconds * rate {
            (self.frames, self.next_tone) = (0, 0);
        }
        let now = self.frames as f32 / rate;
        while let Some(&tone) =
            self.score.tones.get(self.next_tone).filter(|tone| tone.start <= now)
        {
            self.voices.push(Voice::new(tone, 0.0, 0.0));
            self.next_tone += 1;
        }
        self.frames += BLOCK as u32;
        let mut block = SILENCE;
        self.voices.retain_mut(|voice| voice.add_to(&mut block, rate));
        block
    }
}
