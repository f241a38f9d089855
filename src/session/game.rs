//! A session with its files: it serves the session's requests to save and load, and records.
//! The terminal and the window both play through this.

use std::time::SystemTime;

use super::saves::Damaged;
use super::{Fate, Phase, Slot, Slots};
use super::{Happening, Input, Listing, Recorder, Recording, Reply, ReplyKind, Save, Session};
use crate::locale::Locale;
use crate::model::Destination;
use crate::story::{Phrase, fold, lines};

/// The slot of a save that the player gave no name.
const QUICK: &str = "quick";

#[derive(Clone, Debug)]
pub struct Game {
    session: Session,
    slots: Option<Slots>,
    recorder: Option<Recorder>,
    /// The last arrival, until it has been autosaved.
    unsaved: Option<Box<Save>>,
    /// A damaged slot whose earlier save the next load of it will take.
    offered: Option<Slot>,
}

impl Game {
    /// A game that never saves, such as a playtest or a demo.
    pub const fn new(session: Session) -> Self {
        Self { session, slots: None, recorder: None, unsaved: None, offered: None }
    }

    pub fn saving_in(self, slots: Option<Slots>) -> Self {
        Self { slots, ..self }
    }

    /// Records it from its beginning, so this must come before any input.
    pub fn recorded(self) -> Self {
        Self { recorder: Some(Recorder::new(&self.session)), ..self }
    }

    pub const fn session(&self) -> &Session {
        &self.session
    }

    pub const fn slots(&self) -> Option<&Slots> {
        self.slots.as_ref()
    }

    pub const fn set_locale(&mut self, locale: Locale) {
        self.session.set_locale(locale);
    }

    pub fn recording(&self) -> Option<Recording> {
        Some(self.recorder.as_ref()?.recording(&self.session))
    }

    /// As [`Session::apply`], with every request but quitting served and replaced by its reply.
    pub fn apply(&mut self, input: Input) -> Vec<Happening> {
        let mut served = Vec::new();
        let mut next = Some(input);
        while let Some(input) = next.take() {
            let happenings = match &mut self.recorder {
                Some(recorder) => recorder.apply(&mut self.session, input),
                None => self.session.apply(input),
            };
            for happening in happenings {
                match happening {
                    Happening::WantsAutosave(save) => self.unsaved = Some(save),
                    Happening::WantsSave(name, save) => served.push(self.save(name, *save)),
                    Happening::WantsSaveList => served.push(self.said(self.tell_saves())),
                    Happening::WantsLoad(name) => match self.find(name) {
                        Ok(save) => next = Some(Input::Load(Box::new(save))),
                        Err(why) => served.push(self.said(why)),
                    },
                    Happening::Ended => {
                        served.extend(self.note_ending());
                        served.push(Happening::Ended);
                    }
                    other => served.push(other),
                }
            }
        }
        served
    }

    /// Writes the autosave if the party has arrived somewhere since the last, and says if that
    /// failed. The caller chooses when, so that a burst of moves costs one write.
    pub fn autosave(&mut self) -> Option<Reply> {
        let save = self.unsaved.take()?;
        let error = self.slots.as_ref()?.write(Slot::Auto, *save).err()?;
        let text = self.session.locale.fill(Phrase::SaveFailed, &[&error]);
        Some(self.session.reply(ReplyKind::Said, text))
    }

    /// Makes the next autosave one of this very moment, for a player who is about to stop.
    pub fn mark_for_autosave(&mut self) {
        let is_under_way = self.session.epilogue().is_none() && self.session.figures().moves > 0;
        if is_under_way && self.session.party().players().any(|(_, player)| player.is_alive()) {
            self.unsaved = Some(Box::new(self.session.to_save()));
        }
    }

    /// Copies the autosave to the slot called `name`, before a new game writes over it.
    pub fn set_autosave_aside(&self, name: &str) -> crate::format::Result<()> {
        let Some(slots) = &self.slots else { return Ok(()) };
        let saved = slots.read(&Slot::Auto).and_then(|listing| listing.saved.ok());
        saved.map_or(Ok(()), |saved| slots.write(Slot::Named(name.to_owned()), saved.save))
    }

    /// Adds the ending to the gallery, and says if that failed. A game begun part-way is a test.
    fn note_ending(&self) -> Option<Happening> {
        let Phase::Over(Fate::Ending(id)) = self.session.phase() else { return None };
        let slots = self.slots.as_ref().filter(|_| self.session.setup.from.is_none())?;
        let error = slots.note_endings([id]).err()?;
        Some(self.said(self.session.locale.fill(Phrase::SaveFailed, &[&error])))
    }

    fn save(&self, name: Option<String>, save: Save) -> Happening {
        let locale = self.session.locale;
        let place = Destination::Location(save.location());
        let name = name.unwrap_or_else(|| QUICK.to_owned());
        let text = match self.slots.as_ref().map(|it| it.write(Slot::Named(name.clone()), save)) {
            Some(Ok(())) => locale.fill(Phrase::Saved, &[&name]),
            Some(Err(error)) => locale.fill(Phrase::SaveFailed, &[&error]),
            None => locale.say(Phrase::NoSaveFolder).to_owned(),
        };
        Happening::Said(Reply { kind: ReplyKind::Said, place, text })
    }

    /// The save to load, or else what to tell the player.
    fn find(&mut self, name: Option<String>) -> Result<Save, String> {
        let locale = self.session.locale;
        let offered = self.offered.take();
        let Some(Listing { slot, saved, .. }) = self.look_up(name.as_deref()) else {
            let missing = name.map(|name| locale.fill(Phrase::NoSuchSave, &[&name]));
            return Err(lines([missing.unwrap_or_default(), self.tell_saves()]));
        };
        let Damaged { error, earlier } = match saved {
            Ok(saved) => return Ok(saved.save),
            Err(damaged) => damaged,
        };
        let report = locale.fill(Phrase::SaveDamaged, &[&error]);
        match earlier {
            Some(earlier) if offered.as_ref() == Some(&slot) => Ok(earlier.save),
            Some(earlier) => {
                self.offered = Some(slot);
                let place = earlier.save.place_name(locale);
                Err(lines([report, locale.fill(Phrase::EarlierOffered, &[&place])]))
            }
            None => Err(report),
        }
    }

    /// With no name: the player's latest save, or else the autosave.
    fn look_up(&self, name: Option<&str>) -> Option<Listing> {
        let slots = self.slots.as_ref()?;
        let named = match name {
            Some(name) => slots.read(&Slot::Named(name.to_owned())),
            None => slots.list().into_iter().find(|listing| listing.slot != Slot::Auto),
        };
        let means_autosave = name.is_none_or(|name| {
            Locale::all().any(|locale| fold(locale.say(Phrase::Autosave)) == fold(name))
        });
        named.or_else(|| slots.read(&Slot::Auto).filter(|_| means_autosave))
    }

    fn tell_saves(&self) -> String {
        let (locale, now) = (self.session.locale, SystemTime::now());
        let listings = self.slots.iter().flat_map(Slots::list);
        let entries: Vec<_> = listings.map(|listing| listing.summary(locale, now)).collect();
        if entries.is_empty() {
            return locale.say(Phrase::NoSaves).to_owned();
        }
        locale.fill(Phrase::Saves, &[&entries.join("; ")])
    }

    fn said(&self, text: String) -> Happening {
        Happening::Said(self.session.reply(ReplyKind::Said, text))
    }
}
