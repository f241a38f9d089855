//! The whole state of play at one instant. Copies share whatever they haven't changed.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::{Explored, Fate, Figures};
use crate::dungeon::{Balance, Class, Party, Remains, Seat, World};
use crate::locale::Locale;
use crate::model::{LocationId, Map, Pos, Text};
use crate::story::{Phrase, Progress, Story};

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub story: Story,
    /// The party as it came here. In a dungeon, the world has the present one.
    pub party: Party,
    /// Each dungeon as the party last left it.
    pub dungeons: Dungeons,
    pub world: Option<Arc<World>>,
    /// The cell where the party came in, unless it was the usual one.
    pub landing: Option<Pos>,
    pub fate: Option<Fate>,
}

pub(super) type Dungeons = RedBlackTreeMapSync<LocationId, LeftDungeon>;

/// A dungeon that the party has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LeftDungeon {
    /// The fingerprint of the author's map, of which these are the remains.
    pub fingerprint: u32,
    pub remains: Remains,
    /// The score that can still be fought out of it, if that has been limited.
    pub bounty: Option<u32>,
    /// Of the remains, kept so that a recording needn't go over every dungeon each second.
    pub checksum: u32,
}

impl LeftDungeon {
    pub fn new(fingerprint: u32, remains: Remains, bounty: Option<u32>) -> Self {
        Self { fingerprint, bounty, checksum: remains.checksum(), remains }
    }
}

/// A game that can be continued, even in another edition of its adventure.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub(super) progress: Progress,
    pub(super) party: Party,
    pub(super) dungeons: Dungeons,
    /// Where the party stands, in a dungeon.
    pub(super) cell: Option<Pos>,
    pub(super) figures: Figures,
    pub(super) explored: Explored,
    /// The name of the location, for lists of saves.
    pub(super) place: Text,
}

impl Snapshot {
    pub fn new(story: Story, party: Party) -> Self {
        let dungeons = Dungeons::default();
        Self { story, party, dungeons, world: None, landing: None, fate: None }
    }

    /// `save` in the adventure of `beginning`. A dungeon whose map has changed starts afresh.
    pub fn resumed(beginning: &Story, save: &Save) -> Self {
        let mut snapshot = Self::new(beginning.resumed(&save.progress), save.party);
        let book = beginning.book();
        for (&id, left) in &save.dungeons {
            let map = book.location(id).and_then(|location| book.bundle().map_of(location));
            if let Some(map) = map.filter(|map| fingerprint(map) == left.fingerprint) {
                let mut left = left.clone();
                left.remains.map = dressed_as(map, &left.remains.map);
                snapshot.dungeons.insert_mut(id, left);
            }
        }
        let here = snapshot.story.location().id;
        let unchanged = here == save.progress.here && snapshot.dungeons.contains_key(&here);
        Self { landing: save.cell.filter(|_| unchanged), ..snapshot }
    }

    pub fn save(&self, figures: Figures, explored: Explored) -> Save {
        let leader = self.world.as_ref().and_then(|world| world.active_heroes().next());
        let cell = leader.map(|hero| hero.at.cell());
        let mut left = self.clone();
        left.leave();
        let Self { story, party, dungeons, .. } = left;
        let (progress, place) = (story.progress().clone(), story.location().name.clone());
        Save { progress, party, dungeons, cell, figures, explored, place }
    }

    pub fn map(&self) -> Option<&Map> {
        self.story.book().bundle().map_of(self.story.location())
    }

    pub fn party(&self) -> Party {
        self.world.as_ref().map_or(self.party, |world| world.party())
    }

    pub fn join(&mut self, seat: Seat, class: Class, balance: &Balance) {
        match &mut self.world {
            _ if self.fate.is_some() => false,
            Some(world) => Arc::make_mut(world).join(seat, class),
            None => self.party.join(seat, class, balance),
        };
    }

    pub fn change_party(&mut self, change: impl FnOnce(&mut Party)) {
        let mut party = self.party();
        change(&mut party);
        match &mut self.world {
            Some(world) => Arc::make_mut(world).set_party(party),
            None => self.party = party,
        }
    }

    /// Resets the dungeon to its map, without what was had from it before the party last came in.
    pub fn restart_dungeon(&mut self) {
        let id = self.story.location().id;
        let Some((map, left)) = self.map().zip(self.dungeons.get(&id)) else { return };
        let remains = left.remains.restarted(map.clone());
        self.dungeons.insert_mut(id, LeftDungeon::new(left.fingerprint, remains, left.bounty));
    }

    /// Takes the party out of the dungeon, and keeps what is left of it.
    pub fn leave(&mut self) {
        let Some(world) = self.world.take() else { return };
        self.party = world.party();
        if let Some(fingerprint) = self.map().map(fingerprint) {
            let left = LeftDungeon::new(fingerprint, world.remains(), world.bounty());
            self.dungeons.insert_mut(self.story.location().id, left);
        }
    }
}

impl Save {
    pub const fn location(&self) -> LocationId {
        self.progress.here
    }

    #[cfg(test)]
    pub const fn party(&self) -> Party {
        self.party
    }

    pub fn place_name(&self, locale: Locale) -> String {
        if self.place.is_blank() {
            return locale.fill(Phrase::UnnamedPlace, &[&self.location()]);
        }
        locale.read(&self.place).to_owned()
    }
}

/// A digest of a map's cells. Its title and styles don't count.
fn fingerprint(map: &Map) -> u32 {
    crc32fast::hash(&map.cells().map(|(_, cell)| cell.byte()).collect::<Vec<_>>())
}

/// The cells of `played`, with the title and styles of the author's map.
fn dressed_as(authored: &Map, played: &Map) -> Map {
    let mut map = authored.clone();
    played.cells().for_each(|(pos, cell)| map.set(pos, cell));
    map
}
