//! How an adventure is known again. Its files hold no identity, and playing may not write one
//! there, so it is known by what its author wrote.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::dungeon::Digest;
use crate::model::{Bundle, Destination, Text};

/// The most texts that stand for an adventure. They are those with the lowest digests, so two
/// editions of a large one choose the same sample.
const SAMPLE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Likeness {
    /// A digest of its texts, exits and cells, in any order.
    whole: u32,
    /// A digest of each text, with the id of what it belongs to.
    texts: BTreeSet<u32>,
}

impl Likeness {
    pub fn of(bundle: &Bundle) -> Self {
        let adventure = &bundle.adventure;
        let mut likeness = Self { whole: 0, texts: BTreeSet::new() };
        likeness.add_texts(0, [&adventure.title]);
        for location in &adventure.locations {
            let lit = location.descriptions.iter().map(|entry| &entry.description);
            let texts = [&location.name, &location.description].into_iter().chain(lit);
            likeness.add_texts(location.id.0, texts);
            let mut shape = Digest::default();
            shape.add([location.id.0]);
            shape.add(location.exits.iter().flat_map(|exit| {
                let to = match exit.destination {
                    Destination::Location(id) => id.0,
                    Destination::Ending(id) => !id.0,
                    Destination::Nowhere => 0,
                };
                [exit.direction.code().into(), to]
            }));
            let cells = bundle.map_of(location).into_iter().flat_map(|map| map.cells());
            shape.add(cells.map(|(_, cell)| cell.byte().into()));
            likeness.whole = likeness.whole.wrapping_add(shape.finish());
        }
        for item in &adventure.items {
            let id = crc32fast::hash(item.id.0.as_bytes());
            likeness.add_texts(id, [&item.name, &item.description]);
        }
        for ending in &adventure.endings {
            likeness.add_texts(!ending.id.0, [&ending.text]);
        }
        likeness
    }

    /// For a lone map, whose title is all its text and may change.
    pub fn without_texts(self) -> Self {
        Self { texts: BTreeSet::new(), ..self }
    }

    /// Whether nothing says that `other` is another adventure: a third of the texts of the shorter
    /// one are in both, or it has none.
    pub fn may_be(&self, other: &Self) -> bool {
        let (shared, fewer) = self.overlap(other);
        3 * shared >= fewer
    }

    /// Whether `other` is surely an edition of this one: half of those texts are in both.
    pub fn is_edition_of(&self, other: &Self) -> bool {
        let (shared, fewer) = self.overlap(other);
        self == other || (shared > 0 && 2 * shared >= fewer)
    }

    /// How many texts are in both, and in the shorter, as far as both samples reach.
    fn overlap(&self, other: &Self) -> (usize, usize) {
        let both = [&self.texts, &other.texts];
        let ends = both.iter().filter(|it| it.len() >= SAMPLE).filter_map(|it| it.last());
        let reach = ends.min().copied().unwrap_or(u32::MAX);
        let [ours, theirs] = both.map(|texts| texts.range(..=reach).count());
        (self.texts.intersection(&other.texts).count(), ours.min(theirs))
    }

    fn add_texts<'a>(&mut self, id: u32, texts: impl IntoIterator<Item = &'a Text>) {
        let versions = texts.into_iter().flat_map(Text::versions).map(str::trim);
        for words in versions.filter(|words| !words.is_empty()) {
            let mut digest = Digest::default();
            digest.add([id]);
            digest.add_text(words);
            let digest = digest.finish();
            self.whole = self.whole.wrapping_add(digest);
            self.texts.insert(digest);
            if self.texts.len() > SAMPLE {
                self.texts.pop_last();
            }
        }
    }
}
