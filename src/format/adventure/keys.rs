//! The name of every field, and the other spellings that are read as it.

use std::borrow::Cow;

/// A field's name as it is written, then any others. Letter case and separators don't count.
#[derive(Clone, Copy)]
pub struct Key(&'static [&'static str]);

impl Key {
    pub fn name(self) -> &'static str {
        self.0[0]
    }

    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// The [`mark`] of each spelling.
    #[inline]
    pub fn marks(self) -> u64 {
        self.0.iter().fold(0, |marks, name| marks | mark(name))
    }

    /// How good a match a [`bare`] key is: 0 for the field's own name.
    pub fn rank(self, bare: &str) -> Option<usize> {
        self.0.iter().position(|name| name.eq_ignore_ascii_case(bare))
    }
}

/// One bit of 64, which is the same for [`bare`] keys that match.
#[inline]
pub fn mark(bare: &str) -> u64 {
    let letter = |byte: Option<u8>| usize::from(byte.unwrap_or(0) | b' ');
    1 << ((bare.len() * 7 + letter(bare.bytes().next()) * 3 + letter(bare.bytes().last())) % 64)
}

/// A key or tag without its spaces, hyphens, underscores and dots.
#[inline]
pub fn bare(key: Cow<'_, str>) -> Cow<'_, str> {
    if key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return key;
    }
    key.replace(|it: char| it.is_whitespace() || matches!(it, '_' | '-' | '.'), "").into()
}

pub const VERSION: Key = Key(&["version"]);
pub const TITLE: Key = Key(&["title"]);
pub const AUTHOR: Key = Key(&["author"]);
pub const BLURB: Key = Key(&["blurb"]);
pub const COVER: Key = Key(&["cover"]);
pub const START: Key = Key(&["start"]);
pub const ITEMS: Key = Key(&["items"]);
pub const LOCATIONS: Key = Key(&["locations", "rooms"]);
pub const ENDINGS: Key = Key(&["death_infos", "deathinfos", "endings", "deaths"]);

pub const ID: Key = Key(&["id"]);
pub const NAME: Key = Key(&["name"]);
pub const DESCRIPTION: Key = Key(&["description"]);
pub const DESCRIPTIONS: Key = Key(&["descriptions"]);
pub const AMBIENT_LIGHT: Key = Key(&["ambientLight"]);
pub const MAP: Key = Key(&["map"]);
pub const PICTURE: Key = Key(&["picture", "image", "locationImage"]);
pub const MUSIC: Key = Key(&["music"]);
pub const EXITS: Key = Key(&["exits"]);
pub const CARD: Key = Key(&["card"]);

pub const LIGHT_SOURCE: Key = Key(&["lightSource", "light"]);
pub const LOCATION_IMAGE: Key = Key(&["locationImage", "picture", "image"]);

pub const DIRECTION: Key = Key(&["direction"]);
pub const DESTINATION: Key = Key(&["destination"]);
pub const REQUIRES: Key = Key(&["requires"]);
pub const REFUSAL: Key = Key(&["refusal"]);

pub const KIND: Key = Key(&["kind"]);
pub const TEXT: Key = Key(&["text", "description"]);

pub const ALIASES: Key = Key(&["aliases"]);
pub const LOCATION: Key = Key(&["location"]);
pub const MARKER: Key = Key(&["marker"]);
pub const LIGHT: Key = Key(&["light"]);
pub const ICON: Key = Key(&["icon"]);

pub const RULES: Key = Key(&["rules"]);
pub const ON: Key = Key(&["on"]);
pub const THING: Key = Key(&["thing"]);
pub const WITH: Key = Key(&["with"]);
pub const TOPIC: Key = Key(&["topic"]);
pub const AT: Key = Key(&["at"]);
pub const IF: Key = Key(&["if"]);
pub const ONCE: Key = Key(&["once"]);
pub const DO: Key = Key(&["do"]);
pub const CONTINUE: Key = Key(&["continue"]);
pub const LABEL: Key = Key(&["label"]);
pub const WORDS: Key = Key(&["words"]);
pub const PRICE: Key = Key(&["price"]);
