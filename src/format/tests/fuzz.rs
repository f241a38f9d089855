//! Feeds each reader damaged samples. It must not panic, and what it accepts must write and read
//! back the same. `MANOPLA_FUZZ` multiplies the number of cases.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::format::adventure::{self, File, PartialAdventure, Shape};
use crate::format::{dot, json, map, text, tmx};
use crate::model::{Bundle, flaws};

macro_rules! samples {
    ($($name:literal),+) => { vec![$(&include_bytes!(concat!("../../../tests/samples/", $name))[..]),+] };
}

/// Pieces that mean something to one reader or another.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "\\u", "\\ud800", "//", "/*", "*/", "\r", "\n", " ",
    "null", "true", "\"\"", "[]", "{}", "0", "-1", "13", "1.0", "4294967296", "-9223372036854775808",
    "\"id\": 1,", "\"north\": 4,", "\"exits\": {\"n\": 1},", "\"image\": \"a\",", "// a\n", "```",
    "<", ">", "/>", "</", "&", "&#0;", "&amp;", "<![CDATA[", "]]>", "<!--", "<a:b/>", "<x>1</x>", "ñ", "\u{feff}", "\0",
];

#[derive(Clone, Debug)]
enum Damage {
    Byte(u8),
    Insert(&'static str),
    /// Replaces what lies between the nearest punctuation, so the syntax often survives.
    Word(&'static str),
    Remove(usize),
    Copy(Index, usize),
    Cut,
}

impl Damage {
    fn apply(self, bytes: &mut Vec<u8>, place: Index) {
        let at = place.index(bytes.len() + 1);
        let size = bytes.len();
        let span = |from: usize, length: usize| from..size.min(from + length);
        let (range, new) = match self {
            Self::Byte(byte) => (span(at, 1), vec![byte]),
            Self::Insert(piece) => (at..at, piece.into()),
            Self::Word(piece) => {
                let is_edge = |byte: &u8| b",:[]{}<>=\n".contains(byte);
                let start = bytes[..at].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
                (
                    start..bytes[at..].iter().position(is_edge).map_or(size, |edge| at + edge),
                    piece.into(),
                )
            }
            Self::Remove(length) => (span(at, length), Vec::new()),
            Self::Copy(from, length) => (at..at, bytes[span(from.index(size + 1), length)].into()),
            Self::Cut => (at..size, Vec::new()),
        };
        bytes.splice(range, new);
    }
}

fn damaged(samples: Vec<&'static [u8]>) -> impl Strategy<Value = Vec<u8>> {
    let damage = prop_oneof![
        2 => any::<u8>().prop_map(Damage::Byte),
        4 => select(PIECES).prop_map(Damage::Insert),
        6 => select(PIECES).prop_map(Damage::Word),
        2 => (1..40_usize).prop_map(Damage::Remove),
        2 => (any::<Index>(), 1..80_usize).prop_map(|(from, length)| Damage::Copy(from, length)),
        1 => Just(Damage::Cut),
    ];
    (select(samples), prop::collection::vec((damage, any::<Index>()), 1..4)).prop_map(
        |(sample, damages)| {
            let mut bytes = sample.to_vec();
            damages.into_iter().for_each(|(damage, place)| damage.apply(&mut bytes, place));
            bytes
        },
    )
}

fn try_locations(bytes: &[u8]) {
    let mut partial = PartialAdventure::default();
    if partial.add(File::Locations, None, bytes.into()).is_err() {
        return;
    }
    let adventure = partial.adventure;
    let saved = adventure::write_files(&adventure, Shape::Lone).remove(0).1;
    if let Some((text, _)) = adventure.origins[File::Locations as usize].get() {
        assert_eq!(saved, **text);
    }
    if partial.refusal.is_none() {
        for text in [saved, adventure::write(&adventure)] {
            assert_eq!(adventure::read(text.as_bytes()).unwrap().locations, adventure.locations);
        }
    }
    assert!(dot::write(&adventure).chars().all(|letter| letter == '\n' || !letter.is_control()));
    flaws::of_adventure(&Bundle { adventure, ..Bundle::default() });
}

proptest! {
    #![proptest_config(crate::testing::fuzzed(300))]

    #[test]
    fn binary_maps(
        mut bytes in damaged(samples!["maps/version-0.map", "maps/version-1.map", "maps/version-2.map"]),
        reseal: bool,
    ) {
        if let Some(end) = bytes.len().checked_sub(4).filter(|_| reseal) {
            let checksum = crc32fast::hash(&bytes[..end]);
            bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        }
        if let Ok(read) = map::read(&bytes) {
            prop_assert_eq!(map::write(&read), bytes);
        }
    }

    #[test]
    fn drawings(bytes in damaged(samples!["maps/cellar.txt"])) {
        if let Ok(read) = text::read(&bytes) {
            prop_assert_eq!(text::read(text::rewrite(&bytes, &read).as_bytes()), Ok(read));
        }
    }

    #[test]
    fn tiled_maps(bytes in damaged(samples!["maps/export-1.tmx", "maps/foreign.tmx", "maps/encodings.tmx", "maps/infinite.tmx", "maps/shapes.tmx", "maps/shapes.tmj"])) {
        if let Ok(read) = tmx::read(&bytes, Path::new(env!("CARGO_MANIFEST_DIR")), &[]).and_then(|plan| plan.map(None)) {
            prop_assert_eq!(map::read(&map::write(&read)), Ok(read));
        }
    }

    #[test]
    fn json_locations(bytes in damaged(samples!["locations.json", "adventure-1/locations.json", "locations-loose.json"])) {
        if let (Ok(strict), Ok(ours)) = (serde_json::from_slice::<serde_json::Value>(&bytes), json::parse(&bytes)) {
            prop_assert_eq!(ours.as_array().map(Vec::len), strict.as_array().map(Vec::len));
        }
        try_locations(&bytes);
    }

    #[test]
    fn xml_locations(bytes in damaged(samples!["locations.xml"])) {
        try_locations(&bytes);
    }

    #[test]
    fn headers_and_endings(
        header in damaged(samples!["adventure-1/adventure.json"]),
        endings in damaged(samples!["adventure-1/death_infos.json"]),
    ) {
        for (file, bytes) in [(File::Header, header), (File::Endings, endings)] {
            let mut partial = PartialAdventure::default();
            if partial.add(file, None, bytes.into()).is_ok()
                && let Some((text, _)) = partial.adventure.origins[file as usize].get()
            {
                let saved = adventure::write_files(&partial.adventure, Shape::Folder);
                prop_assert!(saved.contains(&(file, text.to_string())), "{text} became {saved:?}");
            }
        }
    }
}
