//! What a host and a guest say to each other, and its bytes. A guest's `Hello` and the host's
//! `Refused` must read the same in every version; any other change needs a new `PROTOCOL`.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use crate::dungeon::{Class, Edition, Intent, Intents, Seat};
use crate::format::limits::PACK_BYTES;
use crate::generator::arcade::Milestone;
use crate::session::{Input, Recording};

const PROTOCOL: u32 = 1;

/// The most bytes of anything that a guest asks.
pub const LONGEST_ASK: usize = 1000;

/// The most intents that a guest may be ahead of what it has heard back.
pub const MOST_AHEAD: usize = 45;

/// The most bytes of a recording, once it is inflated.
const RECORDING_BYTES: u64 = PACK_BYTES;

const TICK: u8 = 0;
const NOTE: u8 = 1;
const PACK: u8 = 2;
const GAME: u8 = 3;

/// Two programs play together only if theirs are equal.
pub fn version() -> String {
    format!("{}+{PROTOCOL}.{}", env!("CARGO_PKG_VERSION"), Edition::default().number())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sitter {
    /// Somebody at the host's machine.
    Local,
    Companion,
    /// With its round trip, in milliseconds.
    Guest(u16),
    /// A guest who is still fetching the game, or has gone quiet. A companion plays for them.
    Away,
}

pub type Table = [Option<(Sitter, Class)>; 4];

/// What a game is, which says where its pictures are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Campaign,
    Example,
    /// One level of a run.
    Arcade(Milestone),
    /// In the pack that comes next, which had this name.
    Pack(String),
}

/// A part of the stream from the host.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// With the low byte of the number of this guest's intents that have been used.
    Tick(Intents, u8),
    Note(Note),
    Pack(Vec<u8>),
    /// All of the game so far, which the entries after it continue.
    Game(Box<Recording>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Welcome(Seat),
    Refused(Refusal),
    Table(Table),
    /// There is no game until the next `Content`.
    Lobby,
    /// With a number that tells it from the host's other games.
    Content(u32, Content),
    Did(Option<Seat>, Input),
    /// The host is being asked to allow this.
    Asked(Seat, Input),
    Denied(Seat),
    /// The game's checksum at this point.
    Check(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Full,
    /// The host's own.
    Version(String),
}

/// What a guest sends by the sure channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    /// One who returns says what seat and game they had.
    Hello {
        version: String,
        seat: Option<Seat>,
        content: Option<u32>,
    },
    Class(Class),
    /// With the id of the location where it was meant.
    Do(u32, Input),
    /// The guest's game has drifted.
    Mend,
}

/// What a guest sends in every packet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pulse {
    /// How much of the stream it has.
    pub received: u64,
    /// Whether it has caught up with the game.
    pub is_playing: bool,
    /// The number of the first of `intents`, which are those that it hasn't seen used.
    pub first: u32,
    pub intents: Vec<Intent>,
}

/// What is at the start of some bytes from the host.
#[derive(Debug, PartialEq)]
pub enum Parsed {
    /// An entry, and how many bytes it took.
    Whole(Entry, usize),
    /// The start of one that takes this many.
    Short(usize),
}

impl Entry {
    pub fn write(&self) -> Vec<u8> {
        let framed =
            |tag, body: &[u8]| [&[tag][..], &(body.len() as u32).to_le_bytes(), body].concat();
        match self {
            Self::Tick(intents, used) => {
                [&[TICK, *used][..], &intents.map(Intent::to_byte)].concat()
            }
            Self::Note(note) => framed(NOTE, &json(note)),
            Self::Pack(bytes) => framed(PACK, bytes),
            Self::Game(recording) => {
                let mut deflater = DeflateEncoder::new(Vec::new(), Compression::new(2));
                let deflated =
                    deflater.write_all(&recording.write()).and_then(|()| deflater.finish());
                framed(GAME, &deflated.expect("it writes to memory"))
            }
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Parsed, String> {
        const HEAD: usize = 5;
        match *bytes {
            [TICK, used, a, b, c, d, ..] => {
                let [Some(a), Some(b), Some(c), Some(d)] = [a, b, c, d].map(Intent::from_byte)
                else {
                    return Err("a tick is damaged".to_owned());
                };
                Ok(Parsed::Whole(Self::Tick([a, b, c, d], used), HEAD + 1))
            }
            [tag @ (NOTE | PACK | GAME), a, b, c, d, ref rest @ ..] => {
                let length = u32::from_le_bytes([a, b, c, d]);
                if u64::from(length) > PACK_BYTES {
                    return Err(format!("it is over {} MiB", PACK_BYTES >> 20));
                }
                let whole = HEAD + length as usize;
                let Some(body) = rest.get(..length as usize) else {
                    return Ok(Parsed::Short(whole));
                };
                let entry = match tag {
                    NOTE => Self::Note(serde_json::from_slice(body).map_err(|it| it.to_string())?),
                    PACK => Self::Pack(body.to_vec()),
                    _ => Self::Game(Box::new(recording(body)?)),
                };
                Ok(Parsed::Whole(entry, whole))
            }
            [] | [TICK | NOTE | PACK | GAME, ..] => Ok(Parsed::Short(HEAD + 1)),
            [tag, ..] => Err(format!("no message begins with {tag}")),
        }
    }
}

fn recording(deflated: &[u8]) -> Result<Recording, String> {
    let mut bytes = Vec::new();
    let inflated = DeflateDecoder::new(deflated).take(RECORDING_BYTES).read_to_end(&mut bytes);
    inflated.map_err(|error| error.to_string())?;
    Recording::read(&bytes).map_err(|error| error.to_string())
}

impl Ask {
    pub fn write(&self) -> Vec<u8> {
        json(self)
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= LONGEST_ASK).then(|| serde_json::from_slice(bytes).ok())?
    }
}

impl Pulse {
    pub fn write(&self) -> Vec<u8> {
        let head = [
            &self.received.to_le_bytes()[..],
            &self.first.to_le_bytes(),
            &[self.is_playing.into()],
        ];
        head.concat().into_iter().chain(self.intents.iter().map(|it| it.to_byte())).collect()
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (&received, rest) = bytes.split_first_chunk()?;
        let (&first, rest) = rest.split_first_chunk()?;
        let (&is_playing, intents) = rest.split_first().filter(|it| it.1.len() <= MOST_AHEAD)?;
        Some(Self {
            received: u64::from_le_bytes(received),
            is_playing: is_playing == 1,
            first: u32::from_le_bytes(first),
            intents: intents.iter().copied().map(Intent::from_byte).collect::<Option<_>>()?,
        })
    }
}

fn json(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("its keys are all strings")
}
