//! Reads the text of a score into tones. docs/sound.md describes the notation.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use anyhow::{Context, Result, ensure};

use super::instruments::{drum, instrument};
use super::pitch::{Chord, Key};
use super::voice::{Timbre, Tone};

/// The share of its written length that a note is held, so that repeated notes part.
const LEGATO: f32 = 0.92;
/// How loud a note is when it falls between beats.
const OFFBEAT: f32 = 0.85;
/// The name of the line that holds a section's harmony.
const CHORDS: &str = "chords";

/// One pass of a tune.
#[derive(Debug, Default)]
pub struct Score {
    /// In the order that they start.
    pub tones: Vec<Tone>,
    pub seconds: f32,
}

/// What has been read so far.
#[derive(Default)]
struct Reader<'a> {
    seconds_a_beat: f32,
    beats: usize,
    parts: BTreeMap<&'a str, Part>,
    sections: Vec<Section<'a>>,
    score: Score,
}

/// One voice of the band.
struct Part {
    /// Drums have none.
    timbre: Option<&'static Timbre>,
    level: f32,
    pan: f32,
    /// Where its chords and arpeggios sit.
    lowest: Key,
}

struct Section<'a> {
    name: &'a str,
    lines: Lines<'a>,
    /// Those of the section that this one is like.
    inherited: Lines<'a>,
}

/// Bars of words, by the name of their part.
type Lines<'a> = BTreeMap<&'a str, Vec<Vec<&'a str>>>;

impl Score {
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::default();
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<_> = line.split_whitespace().collect();
            reader.read(&words).with_context(|| format!("line {number}"))?;
        }
        ensure!(reader.score.seconds > 0.0, "nothing is played");
        reader.score.tones.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(reader.score)
    }
}

impl<'a> Section<'a> {
    fn all_lines(&self) -> Lines<'a> {
        self.inherited.clone().into_iter().chain(self.lines.clone()).collect()
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, words: &[&'a str]) -> Result<()> {
        match *words {
            [] | ["#", ..] => {}
            ["tempo", tempo, "beats", beats] => {
                self.seconds_a_beat = 60.0 / tempo.parse::<NonZeroU16>()?.get() as f32;
                self.beats = beats.parse()?;
            }
            ["voice", name, sound, "level", level, "pan", pan, ref rest @ ..] => {
                let timbre = instrument(sound);
                ensure!(timbre.is_some() || sound == "drums", "`{sound}` is no instrument");
                let lowest = match *rest {
                    [] => Key::parse("C4"),
                    ["from", key] => Key::parse(key),
                    _ => None,
                };
                let lowest = lowest.context("expected `from` and a note")?;
                let level = level.parse::<f32>()? / 100.0;
                let pan = (pan.parse::<f32>()? / 10.0).clamp(-1.0, 1.0);
                self.parts.insert(name, Part { timbre, level, pan, lowest });
            }
            ["section", name] => self.begin(name, Lines::new()),
            ["section", name, "like", other] => self.begin(name, self.lines_of(other)?),
            ["play", ref names @ ..] => {
                for name in names {
                    self.play(&self.lines_of(name)?).with_context(|| format!("section {name}"))?;
                }
            }
            [name, ref bars @ ..] => self.add_bars(name, bars)?,
        }
        Ok(())
    }

    fn begin(&mut self, name: &'a str, inherited: Lines<'a>) {
        self.sections.push(Section { name, lines: Lines::new(), inherited });
    }

    fn lines_of(&self, name: &str) -> Result<Lines<'a>> {
        let section = self.sections.iter().find(|section| section.name == name);
        section.map(Section::all_lines).with_context(|| format!("`{name}` is no section"))
    }

    fn add_bars(&mut self, name: &'a str, words: &[&'a str]) -> Result<()> {
        ensure!(name == CHORDS || self.parts.contains_key(name), "`{name}` is no voice");
        let section = self.sections.last_mut().context("bars belong in a section")?;
        for bar in words.split(|&word| word == "|") {
            let (steps, beats) = (bar.len(), self.beats);
            let even = steps.min(beats) > 0 && (steps % beats == 0 || beats % steps == 0);
            ensure!(even, "{steps} steps don't fit a bar of {beats} beats");
            section.lines.entry(name).or_default().push(bar.to_vec());
        }
        Ok(())
    }

    /// Adds a section to the score. Its chords set its length, and shorter lines repeat.
    fn play(&mut self, lines: &Lines) -> Result<()> {
        let chords = lines.get(CHORDS).context("it has no chords")?;
        for (&name, bars) in lines.iter().filter(|&(&name, _)| name != CHORDS) {
            ensure!(
                chords.len() % bars.len() == 0,
                "`{name}` doesn't fit its {} bars",
                chords.len()
            );
            let tones = self.perform(&self.parts[name], bars, chords)?;
            self.score.tones.extend(tones);
        }
        self.score.seconds += (chords.len() * self.beats) as f32 * self.seconds_a_beat;
        Ok(())
    }

    fn perform(&self, part: &Part, bars: &[Vec<&str>], chords: &[Vec<&str>]) -> Result<Vec<Tone>> {
        let bar_seconds = self.beats as f32 * self.seconds_a_beat;
        let mut tones: Vec<Tone> = Vec::new();
        let mut held_from = 0;
        for (number, (harmony, bar)) in chords.iter().zip(bars.iter().cycle()).enumerate() {
            let step_seconds = bar_seconds / bar.len() as f32;
            for (step, &word) in bar.iter().enumerate() {
                if word == "-" {
                    tones[held_from..].iter_mut().for_each(|tone| tone.length += step_seconds);
                    continue;
                }
                held_from = tones.len();
                let chord = harmony[step * harmony.len() / bar.len()];
                let chord =
                    Chord::parse(chord).with_context(|| format!("`{chord}` is no chord"))?;
                let start = number as f32 * bar_seconds + step as f32 * step_seconds;
                let stress =
                    if (step * self.beats).is_multiple_of(bar.len()) { 1.0 } else { OFFBEAT };
                for mut tone in part.spell(word, chord, step_seconds * LEGATO)? {
                    tone.level *= part.level * stress;
                    tones.push(Tone { pan: part.pan, ..tone.at(self.score.seconds + start) });
                }
            }
        }
        Ok(tones)
    }
}

impl Part {
    /// The tones that one word stands for.
    fn spell(&self, word: &str, chord: Chord, length: f32) -> Result<Vec<Tone>> {
        let note = |timbre, key| Tone {
            timbre,
            key,
            length,
            start: 0.0,
            slide: 0.0,
            level: 1.0,
            pan: 0.0,
        };
        let tones: Option<Vec<_>> = match (self.timbre, word, Key::parse(word)) {
            (_, ".", _) => Some(Vec::new()),
            (None, ..) => word.chars().map(drum).collect(),
            (Some(timbre), _, Some(key)) => Some(vec![note(timbre, key)]),
            (Some(timbre), "*", _) => {
                Some(chord.close(self.lowest).map(|key| note(timbre, key)).into())
            }
            (Some(timbre), ..) => word
                .chars()
                .map(|digit| Some(note(timbre, chord.rung(digit.to_digit(10)?, self.lowest))))
                .collect(),
        };
        tones.with_context(|| format!("`{word}` can't be played"))
    }
}
