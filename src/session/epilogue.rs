//! What the death or end screen shows, with stock words where the author wrote none.

use std::collections::BTreeSet;

use super::{Fate, Session};
use crate::locale::Locale;
use crate::model::{Adventure, Cell, CellSet, EndingId, EndingKind, Location, Text, rule};
use crate::story::Phrase;

/// A flag whose name begins with this counts as a secret.
const SECRET_FLAG: &str = "secret";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epilogue<'a> {
    pub kind: EndingKind,
    pub title: &'a str,
    pub text: &'a str,
    pub picture: Option<&'a str>,
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub found: usize,
    pub all: usize,
}

impl<'a> Epilogue<'a> {
    pub fn of(fate: Fate, adventure: &'a Adventure, locale: Locale) -> Self {
        let ending = if let Fate::Ending(id) = fate { adventure.ending(id) } else { None };
        let kind = ending.map_or(EndingKind::Death, |ending| ending.kind);
        let (title, text) = match (fate, kind) {
            (Fate::Fallen, _) => (Phrase::FallenTitle, Phrase::FallenText),
            (Fate::TimeUp, _) => (Phrase::TimeUpTitle, Phrase::FallenText),
            (Fate::Ending(_), EndingKind::Death) => (Phrase::DeathTitle, Phrase::DeathText),
            (Fate::Ending(_), EndingKind::End) => (Phrase::EndTitle, Phrase::EndText),
        };
        let written = |text: Option<&'a Text>, stock| {
            text.filter(|it| !it.is_blank()).map_or(locale.say(stock), |it| locale.read(it))
        };
        Self {
            kind,
            title: written(ending.map(|it| &it.title), title),
            text: written(ending.map(|it| &it.text), text),
            picture: ending.and_then(|it| it.picture.as_deref()),
        }
    }
}

impl Tally {
    pub fn of_endings(adventure: &Adventure, kind: EndingKind, found: &BTreeSet<EndingId>) -> Self {
        let endings = adventure.endings.iter().filter(|ending| ending.kind == kind);
        endings.map(|ending| found.contains(&ending.id)).collect()
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(each: I) -> Self {
        each.into_iter().fold(Self::default(), |Self { found, all }, is_found| Self {
            found: found + usize::from(is_found),
            all: all + 1,
        })
    }
}

impl Session {
    /// Each stretch of secret wall is one, and so is each of the story's secret flags.
    pub fn secrets(&self) -> Tally {
        let adventure = &self.bundle().adventure;
        let effects = adventure.rules.iter().flat_map(|rule| &rule.effects);
        let set = effects
            .filter_map(|it| if let rule::Effect::Set(flag) = it { Some(flag) } else { None });
        let flags = set.chain(adventure.rules.iter().filter_map(|rule| rule.once.as_ref()));
        let flags: BTreeSet<_> = flags.filter(|flag| flag.0.starts_with(SECRET_FLAG)).collect();
        let told = flags.into_iter().map(|flag| self.story().progress().flags.contains(flag));
        adventure.locations.iter().flat_map(|it| self.secret_walls(it)).chain(told).collect()
    }

    /// For each stretch, whether it has been broken through.
    fn secret_walls(&self, location: &Location) -> impl Iterator<Item = bool> {
        let is_secret = |cell| matches!(cell, Cell::Secret(_));
        let mut walls =
            self.bundle().map_of(location).map(|it| it.find(is_secret)).unwrap_or_default();
        let standing = self.remains_of(location.id).map_or(walls, |it| it.map.find(is_secret));
        std::iter::from_fn(move || {
            let stretch = CellSet::only(walls.first()?).flood(&walls);
            walls = walls - stretch;
            Some(!(stretch - standing).is_empty())
        })
    }
}
