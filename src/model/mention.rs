//! All that a rule names, so that it can be checked, found and renamed.

use super::rule::{Condition, Counter, Effect, Flag, Place, Rule};
use super::{Destination, EndingId, ItemId, LocationId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mention<'a> {
    Thing(&'a ItemId),
    Location(LocationId),
    Ending(EndingId),
    Flag(&'a Flag),
    Counter(&'a Counter),
}

impl Mention<'_> {
    fn of_place(place: Place) -> Option<Self> {
        if let Place::Location(id) = place { Some(Self::Location(id)) } else { None }
    }
}

impl Condition {
    /// What it names itself. [`Rule::tests`] goes inside `not` and `any`.
    pub fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        let both = match self {
            Self::Flag(flag) => [Some(Mention::Flag(flag)), None],
            Self::Carried(id) | Self::Here(id) => [Some(Mention::Thing(id)), None],
            Self::Lies(id, place) => [Some(Mention::Thing(id)), Mention::of_place(*place)],
            Self::Visited(id) => [Some(Mention::Location(*id)), None],
            Self::AtLeast(counter, _) => [Some(Mention::Counter(counter)), None],
            Self::Not(_) | Self::Any(_) => [None, None],
        };
        both.into_iter().flatten()
    }

    fn rename(&mut self, to: Renaming) {
        match self {
            Self::Flag(flag) => to.flag(flag),
            Self::Carried(id) | Self::Here(id) => to.thing(id),
            Self::Lies(id, place) => to.thing_and_place(id, place),
            Self::Visited(id) => to.location(id),
            Self::AtLeast(counter, _) => to.counter(counter),
            Self::Not(inner) => inner.rename(to),
            Self::Any(inner) => inner.iter_mut().for_each(|it| it.rename(to)),
        }
    }
}

impl Effect {
    pub fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        let both = match self {
            Self::Set(flag) | Self::Clear(flag) => [Some(Mention::Flag(flag)), None],
            Self::Add(counter, _) => [Some(Mention::Counter(counter)), None],
            Self::Move(id, place) => [Some(Mention::Thing(id)), Mention::of_place(*place)],
            Self::Go(Destination::Location(id)) => [Some(Mention::Location(*id)), None],
            Self::Go(Destination::Ending(id)) => [Some(Mention::Ending(*id)), None],
            Self::Change(_, at) => [at.map(Mention::Location), None],
            Self::Go(Destination::Nowhere) | Self::Say(_) | Self::Reward(_) => [None, None],
        };
        both.into_iter().flatten()
    }

    fn rename(&mut self, to: Renaming) {
        match self {
            Self::Set(flag) | Self::Clear(flag) => to.flag(flag),
            Self::Add(counter, _) => to.counter(counter),
            Self::Move(id, place) => to.thing_and_place(id, place),
            Self::Go(Destination::Location(id)) | Self::Change(_, Some(id)) => to.location(id),
            Self::Go(Destination::Ending(id)) => to.ending(id),
            Self::Go(Destination::Nowhere)
            | Self::Change(_, None)
            | Self::Say(_)
            | Self::Reward(_) => {}
        }
    }
}

impl Rule {
    /// What its trigger names: without those, it is about nothing.
    pub fn subjects(&self) -> impl Iterator<Item = Mention<'_>> {
        self.objects().map(Mention::Thing).chain(self.at.map(Mention::Location))
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        (self.subjects().chain(self.once.iter().map(Mention::Flag)))
            .chain(self.tests().flat_map(Condition::mentions))
            .chain(self.effects.iter().flat_map(Effect::mentions))
    }

    pub fn names(&self, wanted: Mention) -> bool {
        self.mentions().any(|it| it == wanted)
    }

    /// Names `new` wherever it named `old`, which is of the same kind.
    pub fn rename(&mut self, old: Mention, new: Mention) {
        let to = Renaming(old, new);
        self.thing.iter_mut().chain(&mut self.with).for_each(|id| to.thing(id));
        self.at.iter_mut().for_each(|id| to.location(id));
        self.once.iter_mut().for_each(|flag| to.flag(flag));
        self.conditions.iter_mut().for_each(|it| it.rename(to));
        self.effects.iter_mut().for_each(|it| it.rename(to));
    }
}

#[derive(Clone, Copy)]
struct Renaming<'a>(Mention<'a>, Mention<'a>);

impl<'a> Renaming<'a> {
    fn of(self, found: Mention) -> Option<Mention<'a>> {
        (found == self.0).then_some(self.1)
    }

    fn thing(self, id: &mut ItemId) {
        if let Some(Mention::Thing(new)) = self.of(Mention::Thing(id)) {
            id.clone_from(new);
        }
    }

    fn thing_and_place(self, id: &mut ItemId, place: &mut Place) {
        self.thing(id);
        if let Place::Location(id) = place {
            self.location(id);
        }
    }

    fn location(self, id: &mut LocationId) {
        if let Some(Mention::Location(new)) = self.of(Mention::Location(*id)) {
            *id = new;
        }
    }

    fn ending(self, id: &mut EndingId) {
        if let Some(Mention::Ending(new)) = self.of(Mention::Ending(*id)) {
            *id = new;
        }
    }

    fn flag(self, flag: &mut Flag) {
        if let Some(Mention::Flag(new)) = self.of(Mention::Flag(flag)) {
            flag.clone_from(new);
        }
    }

    fn counter(self, counter: &mut Counter) {
        if let Some(Mention::Counter(new)) = self.of(Mention::Counter(counter)) {
            counter.clone_from(new);
        }
    }
}
