//! Digests of a game, the same on every machine and in every language.

use super::Fate;
use super::snapshot::Snapshot;
use crate::dungeon::Digest;
use crate::story::{Changes, Progress, Whereabouts};

/// How much of the game a recording's checksums cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// What moves, as in replays of version 1.
    Partial,
    Full,
}

impl Snapshot {
    pub fn checksum(&self, coverage: Coverage) -> u32 {
        let mut digest = self.partial_digest();
        if coverage == Coverage::Full {
            self.add_the_rest(&mut digest);
        }
        digest.finish()
    }

    /// How many things a checksum goes over.
    pub fn checksum_size(&self) -> usize {
        let Progress { moved, flags, counters, changes, happened, .. } = self.story.progress();
        let of_rules = flags.size() + counters.size() + changes.size() + happened.size();
        moved.size() + self.dungeons.size() + of_rules
    }

    /// This is in users' files, and must never change.
    fn partial_digest(&self) -> Digest {
        let mut digest = Digest::default();
        let Progress { here, visited, moved, put_out, .. } = self.story.progress();
        digest.add([here.0, visited.size() as u32, self.dungeons.size() as u32]);
        for (item, whereabouts) in moved {
            digest.add_text(&item.0);
            digest.add([put_out.contains(item).into()]);
            if let Whereabouts::Dropped(place) = whereabouts {
                digest.add([place.0]);
            }
        }
        for (seat, player) in self.party().players() {
            digest.add([seat.index() as u32, player.class as u32, player.health, player.score]);
        }
        let world = self.world.as_ref().map_or(0, |world| world.partial_checksum());
        digest.add([world, put_out.size() as u32]);
        digest.add(match self.fate {
            None => [0, 0],
            Some(Fate::Ending(id)) => [1, id.0],
            Some(Fate::Fallen) => [2, 0],
            Some(Fate::TimeUp) => [3, 0],
        });
        digest
    }

    fn add_the_rest(&self, digest: &mut Digest) {
        let Self { story, party, dungeons, world, landing, fate: _ } = self;
        let Progress {
            here,
            came_from,
            way_back,
            visited: _,
            moved,
            put_out,
            flags,
            counters,
            changes,
            happened,
        } = story.progress();
        // A move adds to the used exits of these two places only, so the checksum that follows
        // each input covers them all, in a time that doesn't grow with the adventure.
        for place in [*here].into_iter().chain(*came_from) {
            digest.add([place.0]);
            digest.add(story.used_exits(place).iter().map(|way| way.code().into()));
        }
        digest.add([way_back.map_or(0, |way| way.code().into())]);
        digest.add(landing.map(|pos| pos.index() as u32));
        put_out.iter().for_each(|item| digest.add_text(&item.0));
        for whereabouts in moved.values() {
            digest.add(match *whereabouts {
                Whereabouts::Carried | Whereabouts::Dropped(_) => [0, 0],
                Whereabouts::Placed(id) => [1, id.0],
                Whereabouts::Nowhere => [2, 0],
            });
        }
        flags.iter().for_each(|flag| digest.add_text(&flag.0));
        for (counter, &count) in counters {
            digest.add_text(&counter.0);
            digest.add([count.into()]);
        }
        for (id, Changes { light, picture, opened, is_weakened }) in changes {
            digest.add([
                id.0,
                light.map_or(u32::MAX, |light| light.0.into()),
                (*is_weakened).into(),
            ]);
            digest.add(opened.map(u32::from));
            digest.add_text(picture.as_deref().unwrap_or_default());
        }
        digest.add(happened.iter().flat_map(|&(id, event)| [id.0, event as u32]));
        party.players().for_each(|(_, &player)| digest.add_player(player));
        digest.add(dungeons.iter().flat_map(|(id, left)| [id.0, left.checksum]));
        digest.add(dungeons.values().filter_map(|left| left.bounty));
        digest.add(world.iter().map(|world| world.checksum()));
    }
}
