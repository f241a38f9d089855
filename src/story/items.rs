//! Items and the light that they give. An action's `Ok` says what changed, and its `Err` why
//! nothing did.

use super::{Phrase, Story, Whereabouts, lines};
use crate::locale::Locale;
use crate::model::{Item, ItemId, Light, LocationId, Marker};

impl Story {
    pub fn carries(&self, id: &ItemId) -> bool {
        match self.progress.moved.get(id) {
            Some(&whereabouts) => whereabouts == Whereabouts::Carried,
            None => self.book.item(id).is_some_and(|item| item.location.is_none()),
        }
    }

    /// What the party holds, in the author's order.
    pub fn carried(&self) -> Vec<&Item> {
        self.items_at(None)
    }

    /// What lies here and can be found: in the dark, only what the party dropped.
    pub fn things_here(&self) -> Vec<&Item> {
        let mut things = self.items_at(Some(self.progress.here));
        if self.is_dark() {
            things.retain(|item| self.progress.moved.contains_key(&item.id));
        }
        things
    }

    /// The items here that are still on their markers, whether or not they can be seen.
    pub fn on_markers(&self) -> impl Iterator<Item = (Marker, &Item)> {
        self.untouched(Some(self.progress.here)).filter_map(|item| Some((item.marker?, item)))
    }

    pub fn is_lit(&self, item: &Item) -> bool {
        item.light.is_some() && !self.progress.put_out.contains(&item.id)
    }

    /// The brightest of the location's own light and the lit lamps, carried or lying here.
    pub fn light(&self) -> Light {
        let near = self.carried().into_iter().chain(self.items_at(Some(self.progress.here)));
        let lamps = near.filter(|item| self.is_lit(item)).filter_map(|item| item.light);
        lamps.fold(self.location().ambient_light, Light::max)
    }

    pub fn is_dark(&self) -> bool {
        self.light() == Light::DARK
    }

    pub fn take(&mut self, id: &ItemId, locale: Locale) -> Result<String, String> {
        self.find(id, locale)?;
        if self.carries(id) {
            return Err(self.about(id, Phrase::AlreadyCarried, locale));
        }
        self.progress.moved.insert_mut(id.clone(), Whereabouts::Carried);
        Ok(self.about(id, Phrase::Taken, locale))
    }

    pub fn drop(&mut self, id: &ItemId, locale: Locale) -> Result<String, String> {
        self.find(id, locale)?;
        if !self.carries(id) {
            return Err(self.about(id, Phrase::NotCarried, locale));
        }
        self.progress.moved.insert_mut(id.clone(), Whereabouts::Dropped(self.progress.here));
        Ok(self.about(id, Phrase::Dropped, locale))
    }

    /// Lights a lamp or puts it out, and describes the place again if it now looks different.
    pub fn switch(&mut self, id: &ItemId, on: bool, locale: Locale) -> Result<String, String> {
        let item = self.find(id, locale)?;
        let refusal = match (on, self.is_lit(item)) {
            (true, _) if item.light.is_none() => Some(Phrase::CannotLight),
            (true, true) => Some(Phrase::AlreadyLit),
            (false, false) => Some(Phrase::AlreadyOut),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(self.about(id, refusal, locale));
        }
        let before = self.surroundings(locale);
        if on {
            self.progress.put_out.remove_mut(id);
        } else {
            self.progress.put_out.insert_mut(id.clone());
        }
        let done = self.about(id, if on { Phrase::Lit } else { Phrase::PutOut }, locale);
        let after = self.surroundings(locale);
        Ok(if after == before { done } else { lines([done, after]) })
    }

    /// Lights a lamp. Anything else works by being carried.
    pub fn use_item(&mut self, id: &ItemId, locale: Locale) -> Result<String, String> {
        match self.find(id, locale)?.light {
            Some(_) => self.switch(id, true, locale),
            None => Err(self.about(id, Phrase::JustCarry, locale)),
        }
    }

    pub fn examine(&self, id: &ItemId, locale: Locale) -> String {
        match self.find(id, locale) {
            Err(refusal) => refusal,
            Ok(_) if self.is_dark() => locale.say(Phrase::TooDark).to_owned(),
            Ok(item) if item.description.is_blank() => {
                self.about(id, Phrase::NothingSpecial, locale)
            }
            Ok(item) => locale.read(&item.description).to_owned(),
        }
    }

    /// What a command can name: what lies here and can be found, then what is carried.
    pub fn in_reach(&self) -> Vec<&Item> {
        [self.things_here(), self.carried()].concat()
    }

    /// What is said of a thing that isn't in reach. In the dark, it doesn't tell whether it is here.
    pub(super) fn absence(&self) -> Phrase {
        if self.is_dark() { Phrase::TooDark } else { Phrase::NotHere }
    }

    fn find(&self, id: &ItemId, locale: Locale) -> Result<&Item, String> {
        let found = self.in_reach().into_iter().find(|item| item.id == *id);
        found.ok_or_else(|| locale.say(self.absence()).to_owned())
    }

    fn about(&self, id: &ItemId, phrase: Phrase, locale: Locale) -> String {
        locale.fill(phrase, &[&self.book.item_name(id, locale)])
    }

    fn items_at(&self, place: Option<LocationId>) -> Vec<&Item> {
        let wanted = place.map_or(Whereabouts::Carried, Whereabouts::Dropped);
        let moved = self.progress.moved.iter().filter(|&(_, &whereabouts)| whereabouts == wanted);
        let moved = moved.filter_map(|(id, _)| self.book.item(id));
        let mut items: Vec<_> = self.untouched(place).chain(moved).collect();
        items.sort_by_cached_key(|item| self.book.rank(item));
        items
    }

    fn untouched(&self, place: Option<LocationId>) -> impl Iterator<Item = &Item> {
        self.book.starting_at(place).filter(|item| !self.progress.moved.contains_key(&item.id))
    }
}
