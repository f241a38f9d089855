//! What the party sees, in words. Nothing here changes the story.

use std::borrow::Cow;

use super::phrase::listed;
use super::{Consequence, Move, Passage, Phrase, Story, lines};
use crate::locale::Locale;
use crate::model::rule::Effect;
use crate::model::{Direction, EndingKind, Item, ItemId, ItemKind, Location, LocationId};

/// A way out of the present location, as a screen shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub direction: Direction,
    pub kind: WayKind,
    /// The author's words, which may be empty.
    pub description: String,
    /// Why it is shut.
    pub refusal: Option<String>,
    /// Whether the party has left or come in by it.
    pub tried: bool,
}

/// What going some way would do to the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayKind {
    Open,
    Deadly,
    Shut,
}

impl Story {
    /// What lies beyond an arrival isn't given away, even if it kills.
    pub fn way_kind(&self, way: Direction) -> WayKind {
        let (_, outcome) = self.after(&Move::Go(way));
        let kind = outcome.0.iter().find_map(|consequence| match *consequence {
            Consequence::Ended(id) if self.book.ending_kind(id) == EndingKind::Death => {
                Some(WayKind::Deadly)
            }
            Consequence::Ended(_) | Consequence::Arrived(_) => Some(WayKind::Open),
            _ => None,
        });
        kind.unwrap_or(WayKind::Shut)
    }

    /// Any direction, even one with no exit.
    pub fn way(&self, direction: Direction, locale: Locale) -> Way {
        let exit = self.location().exit(direction);
        Way {
            direction,
            kind: self.way_kind(direction),
            description: exit.map_or("", |exit| locale.read(&exit.description)).to_owned(),
            refusal: self.refusal(direction, locale),
            tried: self.used_exits(self.progress.here).contains(direction),
        }
    }

    /// The directions that lead somewhere, gated or not, in the order of their codes.
    pub fn ways(&self, locale: Locale) -> Vec<Way> {
        self.directions(self.location()).map(|way| self.way(way, locale)).collect()
    }

    /// What a `look` rule says, or else the author's text for the present light.
    pub fn description(&self, locale: Locale) -> Cow<'_, str> {
        let text = locale.read(self.location().appearance(self.light()).0);
        let usual =
            if text.trim().is_empty() && self.is_dark() { locale.say(Phrase::Dark) } else { text };
        let Some(rule) = self.look_rule().map(|id| self.book.rule(id)) else { return usual.into() };
        let said = rule.effects.iter().filter_map(|effect| match effect {
            Effect::Say(text) => Some(locale.read(text)),
            _ => None,
        });
        lines(said.chain(rule.continues.then_some(usual))).into()
    }

    /// The picture that a rule has set, unless it is too dark, or else the author's for the light.
    pub fn picture(&self) -> Option<&str> {
        let changes = self.progress.changes.get(&self.progress.here).filter(|_| !self.is_dark());
        let changed = changes.and_then(|changes| changes.picture.as_deref());
        changed.or_else(|| self.location().appearance(self.light()).1)
    }

    /// What can be told of a thing without doing anything, so no rule is asked.
    pub fn glance_at(&self, id: &ItemId, locale: Locale) -> &str {
        let description = self.book.item(id).map_or("", |item| locale.read(&item.description));
        if self.is_dark() { locale.say(Phrase::TooDark) } else { description }
    }

    /// The whole place: its name, its text, its things and its exits.
    pub fn look(&self, locale: Locale) -> String {
        let names = self.directions(self.location()).map(|way| name_of(way, locale).to_owned());
        let exits = list_exits(names.collect(), locale);
        lines([
            &*self.book.place_name(self.progress.here, locale),
            &self.surroundings(locale),
            &exits,
        ])
    }

    pub fn look_towards(&self, way: Direction, locale: Locale) -> String {
        let Way { description, refusal, .. } = self.way(way, locale);
        if !description.trim().is_empty() {
            return description;
        }
        match (self.passage(way), self.known_destination(way)) {
            (Passage::NoWay, _) => locale.say(Phrase::NothingThatWay).to_owned(),
            (_, Some(id)) => locale.fill(Phrase::WayLeadsTo, &[&self.book.place_name(id, locale)]),
            _ => refusal.unwrap_or_else(|| locale.say(Phrase::WayLeadsOn).to_owned()),
        }
    }

    /// The exits, each with where it leads if the party knows.
    pub fn tell_exits(&self, locale: Locale) -> String {
        let entry = |way| {
            let name = name_of(way, locale);
            self.known_destination(way).map_or(name.to_owned(), |id| {
                locale.fill(Phrase::KnownExit, &[&name, &self.book.place_name(id, locale)])
            })
        };
        list_exits(self.directions(self.location()).map(entry).collect(), locale)
    }

    /// The visited places, each with the exits that are still to be tried.
    pub fn tell_places(&self, locale: Locale) -> String {
        let entry = |location: &Location| {
            let name = self.book.place_name(location.id, locale);
            let used = self.used_exits(location.id);
            let untried = self.directions(location).filter(|&way| !used.contains(way));
            let untried: Vec<_> = untried.map(|way| name_of(way, locale)).collect();
            if untried.is_empty() {
                return name.into_owned();
            }
            locale.fill(Phrase::PlaceWithUntried, &[&name, &untried.join(", ")])
        };
        let places: Vec<_> =
            self.visited().filter_map(|id| self.book.location(id)).map(entry).collect();
        locale.fill(Phrase::Places, &[&places.join("; ")])
    }

    pub fn tell_inventory(&self, locale: Locale) -> String {
        let entry = |item: &Item| {
            let name = self.book.item_name(&item.id, locale);
            if self.is_lit(item) { locale.fill(Phrase::Shining, &[&name]) } else { name.to_owned() }
        };
        let names: Vec<_> = self.carried().into_iter().map(entry).collect();
        if names.is_empty() {
            return locale.say(Phrase::CarryingNothing).to_owned();
        }
        locale.fill(Phrase::Carrying, &[&listed(&names, locale)])
    }

    /// The part of a look that depends on the light.
    pub(super) fn surroundings(&self, locale: Locale) -> String {
        let things = self.things_here();
        let list = |kind, phrase| {
            let things = things.iter().filter(|item| item.kind == kind);
            let names: Vec<_> = things.map(|it| self.book.item_name(&it.id, locale)).collect();
            if names.is_empty() {
                String::new()
            } else {
                locale.fill(phrase, &[&listed(&names, locale)])
            }
        };
        let items =
            list(ItemKind::Item, if self.is_dark() { Phrase::YouFeel } else { Phrase::YouSee });
        lines([&*self.description(locale), &list(ItemKind::Person, Phrase::PeopleHere), &items])
    }

    /// The exits of a location, and if the party is there, the ways that only a rule opens.
    fn directions(&self, location: &Location) -> impl Iterator<Item = Direction> {
        let is_ruled = move |way| {
            let mut gates = self.book.rules_for_going(location.id, way).into_iter();
            location.id == self.progress.here
                && gates.any(|id| self.book.rule(id).direction.is_some())
                && self.way_kind(way) != WayKind::Shut
        };
        let leads_on = move |&way: &Direction| {
            self.passage_from(location, way) != Passage::NoWay || is_ruled(way)
        };
        Direction::ALL.into_iter().filter(leads_on)
    }

    fn known_destination(&self, way: Direction) -> Option<LocationId> {
        match self.passage(way) {
            Passage::To(id) if self.used_exits(self.progress.here).contains(way) => Some(id),
            _ => None,
        }
    }
}

fn name_of(way: Direction, locale: Locale) -> &'static str {
    locale.say(Phrase::direction(way))
}

fn list_exits(entries: Vec<String>, locale: Locale) -> String {
    if entries.is_empty() {
        return locale.say(Phrase::NoExits).to_owned();
    }
    locale.fill(Phrase::Exits, &[&entries.join(", ")])
}
