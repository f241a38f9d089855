//! Where things are, the light that they give, and what verbs do to them when no rule answers.

use super::moves::{Act, Consequence, Turn};
use super::{Phrase, Story, Whereabouts};
use crate::model::rule::{Place, Verb};
use crate::model::{Item, ItemId, ItemKind, Light, LocationId, Marker, Spot};

impl Story {
    pub fn place_of(&self, id: &ItemId) -> Place {
        match self.progress.moved.get(id) {
            Some(whereabouts) => whereabouts.place(),
            None => self.book.item(id).map_or(Place::Nowhere, |item| self.book.home_of(item)),
        }
    }

    pub fn carries(&self, id: &ItemId) -> bool {
        self.place_of(id) == Place::Party
    }

    /// What the party holds, in the author's order.
    pub fn carried(&self) -> Vec<&Item> {
        self.items_at(Place::Party)
    }

    /// What lies here and can be found, people and scenery included: in the dark, only what the
    /// party dropped or put out.
    pub fn things_here(&self) -> Vec<&Item> {
        let mut things = self.items_at(Place::Location(self.progress.here));
        if self.is_dark() {
            things.retain(|item| self.can_feel_for(&item.id));
        }
        things
    }

    /// What a command can name: what lies here and can be found, then what is carried.
    pub fn in_reach(&self) -> Vec<&Item> {
        [self.things_here(), self.carried()].concat()
    }

    pub(super) fn people_in_reach(&self) -> Vec<&Item> {
        self.in_reach().into_iter().filter(|item| item.kind == ItemKind::Person).collect()
    }

    pub fn can_reach(&self, id: &ItemId) -> bool {
        match self.place_of(id) {
            Place::Party => true,
            Place::Location(place) => {
                place == self.progress.here && (self.can_feel_for(id) || !self.is_dark())
            }
            Place::Nowhere => false,
        }
    }

    /// The things here that stand on their markers, whether or not they can be seen.
    pub fn on_markers(&self) -> impl Iterator<Item = (Marker, &Item)> {
        let things = self.items_at(Place::Location(self.progress.here)).into_iter();
        things.filter_map(|item| Some((self.marker_of(&item.id)?, item)))
    }

    /// The marker that a thing stands on here. What the party drops stays at its feet.
    pub fn marker_of(&self, id: &ItemId) -> Option<Marker> {
        let is_standing =
            self.place_of(id) == Place::Location(self.progress.here) && !self.is_dropped(id);
        self.book.item(id)?.marker.filter(|_| is_standing)
    }

    /// Where the picture shows a thing, until the party has moved it.
    pub fn spot_of(&self, item: &Item) -> Option<Spot> {
        let is_here = self.place_of(&item.id) == Place::Location(self.progress.here);
        item.spot.filter(|_| is_here && !self.is_dropped(&item.id))
    }

    pub fn is_lit(&self, item: &Item) -> bool {
        item.light.is_some() && !self.progress.put_out.contains(&item.id)
    }

    /// The brightest of the location's own light and the lit lamps, carried or lying here.
    pub fn light(&self) -> Light {
        let places = [Place::Party, Place::Location(self.progress.here)];
        let lamps = self
            .book
            .lamps()
            .filter(|it| self.is_lit(it) && places.contains(&self.place_of(&it.id)));
        lamps.filter_map(|item| item.light).fold(self.own_light(self.progress.here), Light::max)
    }

    /// A location's light with no lamp, as rules have left it.
    pub fn own_light(&self, id: LocationId) -> Light {
        let changed = self.progress.changes.get(&id).and_then(|changes| changes.light);
        changed.or_else(|| Some(self.book.location(id)?.ambient_light)).unwrap_or_default()
    }

    pub fn is_dark(&self) -> bool {
        self.own_light(self.progress.here) == Light::DARK && self.light() == Light::DARK
    }

    /// What is said of a thing that isn't in reach. In the dark, it doesn't tell whether it is here.
    pub(super) fn absence(&self) -> Phrase {
        if self.is_dark() { Phrase::TooDark } else { Phrase::NotHere }
    }

    /// Whether the party can find a thing here with no light. It knows where a lamp is that it has
    /// put out, or that would be a way to get stuck in any adventure with a lamp in a dark place.
    fn can_feel_for(&self, id: &ItemId) -> bool {
        self.is_dropped(id) || (self.progress.put_out.contains(id) && !self.book.loses_unlit_lamps)
    }

    fn is_dropped(&self, id: &ItemId) -> bool {
        matches!(self.progress.moved.get(id), Some(Whereabouts::Dropped(_)))
    }

    /// What is in `place`, in the author's order.
    pub fn items_at(&self, place: Place) -> Vec<&Item> {
        let items = &self.book.bundle().adventure.items;
        let stayed = self.book.starting_at(place).iter().copied();
        let stayed = stayed.filter(|&rank| !self.progress.moved.contains_key(&items[rank].id));
        let came = self.moved_to.range((place, 0)..=(place, usize::MAX)).map(|&(_, rank)| rank);
        let mut ranks: Vec<_> = stayed.chain(came).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|rank| &items[rank]).collect()
    }
}

impl Turn<'_> {
    /// What `act` does when no rule answers it. Its objects were in reach when the turn began.
    pub fn do_as_usual(&mut self, act: &Act) {
        let book = self.story.book.clone();
        let Some(item) = act.thing.as_ref().and_then(|id| book.item(id)) else {
            return self.note(match act.verb {
                Verb::Wait => Consequence::Remark(Phrase::TimePasses, None),
                _ => Consequence::Unanswered(act.clone()),
            });
        };
        let (story, id) = (&mut *self.story, &item.id);
        let remark = match act.verb {
            // A rule that lets the command continue may have taken its thing away.
            _ if !story.can_reach(id) => return,
            Verb::Examine if story.is_dark() => Phrase::TooDark,
            Verb::Examine if item.description.is_blank() => Phrase::NothingSpecial,
            Verb::Examine => return self.note(Consequence::Described(id.clone())),
            Verb::Read => return self.act(&Act::on(Verb::Examine, id.clone())),
            Verb::Take if story.carries(id) => Phrase::AlreadyCarried,
            Verb::Take => match item.kind {
                ItemKind::Scenery => Phrase::FixedInPlace,
                ItemKind::Person => Phrase::NotForCarrying,
                ItemKind::Item => {
                    story.put(id, Whereabouts::Carried);
                    Phrase::Taken
                }
            },
            Verb::Drop if !story.carries(id) => Phrase::NotCarried,
            Verb::Drop => {
                story.put(id, Whereabouts::Dropped(story.progress.here));
                Phrase::Dropped
            }
            Verb::Light if item.light.is_none() => Phrase::CannotLight,
            Verb::Light if story.is_lit(item) => Phrase::AlreadyLit,
            Verb::PutOut if !story.is_lit(item) => Phrase::AlreadyOut,
            Verb::Light | Verb::PutOut => {
                let on = act.verb == Verb::Light;
                story.switch(id, on);
                if on { Phrase::Lit } else { Phrase::PutOut }
            }
            Verb::Use if act.with.is_none() && item.light.is_some() => {
                return self.act(&Act::on(Verb::Light, id.clone()));
            }
            Verb::Use if act.with.is_none() && !book.has_rules() && item.is_portable() => {
                Phrase::JustCarry
            }
            _ => return self.note(Consequence::Unanswered(act.clone())),
        };
        self.note(Consequence::Remark(remark, Some(id.clone())));
    }
}
