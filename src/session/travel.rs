//! Where the graph meets the dungeon: arriving, playing a tick, stepping on an item, and leaving.

use std::sync::Arc;

use super::{Fate, Happening, Mark, ReplyKind, Session};
use crate::dungeon::{Entry, Event, ExitKind, Exits, Intents, Outcome, Remains, World};
use crate::model::{Direction, EndingKind, ItemId, Marker, Pickup, Pos};
use crate::story::{Passage, Phrase, WayKind, lines};

impl Session {
    pub(super) fn tick(&mut self, intents: &Intents) {
        let Some(world) = self.now.world.as_mut().filter(|_| self.now.fate.is_none()) else {
            return;
        };
        let world = Arc::make_mut(world);
        world.step(intents);
        let outcome = world.outcome();
        self.ticks += 1;
        count(&mut self.figures.ticks);
        self.heed_events();
        match outcome {
            Some(Outcome::Left(way)) => self.walk_out(way),
            Some(Outcome::Fallen) => self.end(Fate::Fallen),
            Some(Outcome::TimeUp) => self.end(Fate::TimeUp),
            None => {}
        }
    }

    /// Makes the moves of `route`, which stop at the first that isn't to a location.
    pub(super) fn travel(&mut self, route: &[Direction]) {
        let mut story = self.now.story.clone();
        for &way in route {
            match story.go(way) {
                Passage::To(_) => count(&mut self.figures.moves),
                Passage::Ending(id) => return self.end(Fate::Ending(id)),
                _ => return self.refuse(way),
            }
        }
        self.now.leave();
        self.now.story = story;
        self.arrive(None);
        self.say(ReplyKind::Moved, self.look());
        self.happenings.push(Happening::WantsAutosave(Box::new(self.now.save(self.figures))));
    }

    /// Brings the party into the story's location, as it last left it, and takes a snapshot.
    pub(super) fn arrive(&mut self, landing: Option<Pos>) {
        (self.now.landing, self.now.fate) = (landing, None);
        self.enter(self.now.story.progress().way_back, landing);
        self.happenings.push(Happening::Arrived);
        self.heed_events();
        self.history.push(Mark::Arrival, &self.now);
    }

    /// Opens and shuts the dungeon's exits to suit what the party now carries.
    pub(super) fn refresh_exits(&mut self) {
        let exits = self.exit_kinds();
        if let Some(world) = &mut self.now.world {
            Arc::make_mut(world).set_exits(exits);
        }
    }

    pub(super) fn refuse(&mut self, way: Direction) {
        let refusal = self.now.story.refusal(way, self.locale);
        self.say(ReplyKind::Blocked, refusal.unwrap_or_default());
    }

    fn enter(&mut self, back: Option<Direction>, cell: Option<Pos>) {
        let id = self.location().id;
        let entry = Entry {
            party: self.now.party,
            rules: self.setup.rules,
            // The ticks make each try at a dungeon go differently.
            seed: self.setup.seed ^ (u64::from(id.0) << 32) ^ self.ticks,
            exits: self.exit_kinds(),
            back,
            cell,
        };
        let world = self.now.map().filter(|_| !self.setup.walked).map(|map| {
            match self.now.dungeons.get(&id) {
                Some(left) => World::enter(&left.remains, entry),
                None => World::enter(&Remains::fresh(map.clone()), entry),
            }
        });
        self.now.world = world.map(Arc::new);
    }

    fn walk_out(&mut self, way: Direction) {
        if self.now.story.way_kind(way) == WayKind::Shut {
            // What the gate needs was dropped during the countdown.
            self.now.leave();
            self.enter(Some(way), None);
            self.happenings.push(Happening::Arrived);
            self.history.push(Mark::Change, &self.now);
        }
        self.travel(&[way]);
    }

    fn end(&mut self, fate: Fate) {
        self.now.fate = Some(fate);
        let Some(epilogue) = self.epilogue() else { return };
        let text = lines([epilogue.title, epilogue.text, self.locale.say(Phrase::GameIsOver)]);
        let kind = match epilogue.kind {
            EndingKind::Death => ReplyKind::Death,
            EndingKind::End => ReplyKind::End,
        };
        if kind == ReplyKind::Death {
            count(&mut self.figures.deaths);
        }
        self.say(kind, text);
        self.happenings.push(Happening::Ended);
    }

    fn heed_events(&mut self) {
        // By index, since heeding one may change the world that holds them.
        for index in 0.. {
            match self.world().and_then(|world| world.events().get(index).copied()) {
                Some(Event::Marker { marker }) => self.step_on(marker),
                Some(Event::Refused { direction }) => self.refuse(direction),
                Some(Event::MonsterKilled { .. }) => count(&mut self.figures.monsters),
                Some(Event::GeneratorDestroyed { .. }) => count(&mut self.figures.generators),
                Some(Event::Took { pickup: Pickup::Treasure, .. }) => {
                    count(&mut self.figures.treasures);
                }
                Some(_) => {}
                None => return,
            }
        }
    }

    fn step_on(&mut self, marker: Marker) {
        let lying = self.now.story.on_markers().filter(|&(at, _)| at == marker);
        let lying: Vec<ItemId> = lying.map(|(_, item)| item.id.clone()).collect();
        if !lying.is_empty() && self.now.story.is_dark() {
            return self.say(ReplyKind::Said, self.locale.say(Phrase::SomethingInTheDark));
        }
        for item in lying {
            if let Ok(taken) = self.now.story.take(&item, self.locale) {
                self.refresh_exits();
                self.happenings.push(Happening::Found(item));
                self.say(ReplyKind::Said, taken);
            }
        }
    }

    fn exit_kinds(&self) -> Exits {
        Exits::from_fn(|way| match self.now.story.way_kind(way) {
            WayKind::Open => ExitKind::Open,
            WayKind::Deadly => ExitKind::Deadly,
            WayKind::Shut => ExitKind::Shut,
        })
    }
}

/// A loaded figure may be any number.
const fn count(figure: &mut u64) {
    *figure = figure.saturating_add(1);
}
