//! The timbres that music and effects are made of, and the names that scores call them by.

use super::voice::{Timbre, Tone, Wave, tone};

/// A sound that dies away by itself.
const fn struck(wave: Wave, brightness: (f32, f32), decay: f32, release: f32) -> Timbre {
    Timbre { wave, brightness, attack: 0.003, decay, sustain: 0.0, release, vibrato: (0.0, 0.0) }
}

/// A sound that lasts as long as it is held.
const fn held(wave: Wave, brightness: (f32, f32), attack: f32, release: f32) -> Timbre {
    Timbre { wave, brightness, attack, decay: 0.3, sustain: 0.7, release, vibrato: (0.07, 5.2) }
}

pub const FLUTE: Timbre = held(Wave::Fm(1.0), (0.9, 0.55), 0.04, 0.15);
pub const REED: Timbre = held(Wave::Pulse(0.5), (4.0, 3.0), 0.025, 0.1);
pub const HORN: Timbre = held(Wave::Saw, (5.0, 3.2), 0.03, 0.14);
pub const STRINGS: Timbre = held(Wave::Chorus, (2.0, 3.0), 0.22, 0.45);
pub const ORGAN: Timbre = held(Wave::Fm(2.0), (0.9, 0.8), 0.06, 0.3);
pub const CHIP: Timbre = held(Wave::Pulse(0.25), (7.0, 4.0), 0.004, 0.06);
pub const HARP: Timbre = struck(Wave::Fm(1.0), (1.6, 0.3), 0.4, 0.6);
pub const LUTE: Timbre = struck(Wave::Pulse(0.3), (9.0, 1.6), 0.22, 0.18);
pub const MARIMBA: Timbre = struck(Wave::Fm(3.0), (1.3, 0.0), 0.14, 0.3);
pub const BELL: Timbre = struck(Wave::Fm(4.0), (0.7, 0.08), 0.5, 0.9);
pub const BASS: Timbre =
    Timbre { sustain: 0.45, attack: 0.006, ..struck(Wave::Saw, (8.0, 3.0), 0.25, 0.08) };

pub const THUMP: Timbre = struck(Wave::Fm(1.0), (1.2, 0.0), 0.09, 0.1);
pub const KNOCK: Timbre = struck(Wave::Fm(1.6), (1.4, 0.0), 0.03, 0.05);
pub const CLANG: Timbre = struck(Wave::Fm(1.41), (1.8, 0.5), 0.1, 0.2);
pub const CHIME: Timbre = struck(Wave::Fm(2.0), (1.0, 0.1), 0.13, 0.3);
pub const BLIP: Timbre = struck(Wave::Pulse(0.5), (6.0, 2.0), 0.08, 0.04);
pub const WARBLE: Timbre =
    Timbre { vibrato: (1.6, 17.0), ..held(Wave::Fm(2.0), (1.2, 0.5), 0.01, 0.1) };
pub const BUZZ: Timbre =
    Timbre { vibrato: (2.5, 47.0), ..held(Wave::Saw, (12.0, 7.0), 0.004, 0.05) };
pub const TICK: Timbre = struck(Wave::Noise, (2.0, 2.0), 0.02, 0.04);
pub const CRUNCH: Timbre = struck(Wave::Noise, (1.4, 1.8), 0.06, 0.08);
pub const BLAST: Timbre = struck(Wave::Noise, (1.2, 1.6), 0.3, 0.35);
pub const WHOOSH: Timbre = held(Wave::Noise, (3.0, 3.0), 0.04, 0.07);
pub const GRIND: Timbre =
    Timbre { vibrato: (5.0, 23.0), ..held(Wave::Noise, (3.0, 3.0), 0.02, 0.08) };

/// The instrument that a score calls `name`.
pub fn instrument(name: &str) -> Option<&'static Timbre> {
    Some(match name {
        "flute" => &FLUTE,
        "reed" => &REED,
        "horn" => &HORN,
        "strings" => &STRINGS,
        "organ" => &ORGAN,
        "chip" => &CHIP,
        "harp" => &HARP,
        "lute" => &LUTE,
        "marimba" => &MARIMBA,
        "bell" => &BELL,
        "bass" => &BASS,
        _ => return None,
    })
}

/// The drum that a score spells as `letter`: kick, tom, snare, hat, jingle or wood block.
pub const fn drum(letter: char) -> Option<Tone> {
    Some(match letter {
        'k' => const { tone(&THUMP, "B2", 0.07, 1.7).sliding(-14.0) },
        't' => const { tone(&THUMP, "F3", 0.16, 1.0).sliding(-6.0) },
        's' => const { tone(&CRUNCH, "A6", 0.08, 0.6).sliding(-5.0) },
        'h' => const { tone(&TICK, "G8", 0.02, 0.25) },
        'j' => const { tone(&WHOOSH, "E8", 0.03, 0.14) },
        'w' => const { tone(&KNOCK, "G5", 0.04, 0.55) },
        _ => return None,
    })
}
