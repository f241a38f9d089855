//! Pitches and chords, by their usual names.

/// A key of the piano, numbered as in MIDI: 60 is middle C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(i32);

impl Key {
    /// Reads a name such as `C4`, `F#5` or `Bb2`.
    pub const fn parse(name: &str) -> Option<Self> {
        match pitch_class(name.as_bytes()) {
            Some((class, &[octave @ b'0'..=b'9'])) => {
                Some(Self(class + 12 * (octave - b'0' + 1) as i32))
            }
            _ => None,
        }
    }

    /// The frequency of the pitch `bend` semitones above this key.
    pub fn hertz(self, bend: f32) -> f32 {
        440.0 * (((self.0 - 69) as f32 + bend) / 12.0).exp2()
    }

    /// The nearest key of a pitch class that isn't below this one.
    fn up_to(self, class: i32) -> Self {
        Self(self.0 + (class - self.0).rem_euclid(12))
    }
}

/// A triad, as semitones above C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord([i32; 3]);

impl Chord {
    /// Reads a name such as `C`, `F#m`, `Bdim` or `Asus`.
    pub fn parse(name: &str) -> Option<Self> {
        let (root, quality) = pitch_class(name.as_bytes())?;
        let steps = match quality {
            b"" => [0, 4, 7],
            b"m" => [0, 3, 7],
            b"dim" => [0, 3, 6],
            b"sus" => [0, 5, 7],
            _ => return None,
        };
        Some(Self(steps.map(|step| root + step)))
    }

    /// A rung of the arpeggio: 1 is the first root from `lowest` up, 4 its octave, 0 the fifth below.
    pub fn rung(self, rung: u32, lowest: Key) -> Key {
        let from_root = rung as i32 - 1;
        let step = self.0[from_root.rem_euclid(3) as usize] - self.0[0];
        Key(lowest.up_to(self.0[0]).0 + step + 12 * from_root.div_euclid(3))
    }

    /// The inversion that fits the octave from `lowest`, so that chords move by small steps.
    pub fn close(self, lowest: Key) -> [Key; 3] {
        self.0.map(|class| lowest.up_to(class))
    }
}

/// The semitones above C that a name starts with, and the rest of the name.
const fn pitch_class(name: &[u8]) -> Option<(i32, &[u8])> {
    let [letter @ b'A'..=b'G', rest @ ..] = name else {
        return None;
    };
    let natural = [9, 11, 0, 2, 4, 5, 7][(*letter - b'A') as usize];
    Some(match rest {
        [b'#', rest @ ..] => (natural + 1, rest),
        [b'b', rest @ ..] => (natural - 1, rest),
        _ => (natural, rest),
    })
}
