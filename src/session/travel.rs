//! Where the graph meets the dungeon: entering one, playing a tick, and leaving.

use std::sync::Arc;

use super::explored::LOOKING_TICKS;
use super::{Fate, Happening, Mark, Session};
use crate::dungeon::{
    Entry, Event, ExitKind, Exits, Intents, Outcome, Remains, Vigour, World, stats,
};
use crate::model::{Direction, Pickup, Pos, rule};
use crate::story::{Move, WayKind};

impl Session {
    pub(super) fn tick(&mut self, intents: &Intents) {
        let Some(world) = self.now.world.as_mut().filter(|_| self.now.fate.is_none()) else {
            return;
        };
        let world = Arc::make_mut(world);
        let mut moves = Vec::new();
        for event in world.step(intents) {
            match *event {
                Event::Marker { marker } => moves.push(Move::StepOn(marker)),
                Event::Refused { direction } => moves.push(Move::Go(direction)),
                Event::MonsterKilled { .. } => count(&mut self.figures.monsters),
                Event::GeneratorDestroyed { .. } => count(&mut self.figures.generators),
                Event::Took { pickup: Pickup::Treasure, .. } => count(&mut self.figures.treasures),
                _ => {}
            }
        }
        let (outcome, tick) = (world.outcome(), world.tick());
        self.ticks += 1;
        count(&mut self.figures.ticks);
        if tick.is_multiple_of(LOOKING_TICKS) {
            self.look_round();
        }
        moves.extend(self.due_event().map(Move::Happen));
        for made in moves {
            // An exit that was shut when it was pushed may have opened in the same tick.
            if !matches!(made, Move::Go(way) if self.now.story.way_kind(way) != WayKind::Shut) {
                self.undergo(made);
            }
            if self.now.fate.is_some() || self.world().is_none_or(|world| world.tick() != tick) {
                return;
            }
        }
        match outcome {
            Some(Outcome::Left(way)) => self.walk_out(way),
            Some(Outcome::Fallen) => self.lose(Fate::Fallen),
            Some(Outcome::TimeUp) => self.lose(Fate::TimeUp),
            None => {}
        }
    }

    /// Puts the party in the story's location: beside the exit `back`, or on `cell`.
    pub(super) fn enter(&mut self, back: Option<Direction>, cell: Option<Pos>) {
        let id = self.location().id;
        let world = self.now.map().filter(|_| !self.setup.walked).map(|map| {
            let left = self.now.dungeons.get(&id);
            let mut remains =
                left.map_or_else(|| Remains::fresh(map.clone()), |it| it.remains.clone());
            let whole_bounty = || map.cells().map(|(_, cell)| stats::bounty(cell)).sum();
            let bounty = left.and_then(|left| left.bounty).unwrap_or_else(whole_bounty);
            self.now.story.opened(id).for_each(|group| remains.open(group));
            let entry = Entry {
                party: self.now.party,
                rules: self.setup.rules,
                // The ticks make each try at a dungeon go differently.
                seed: self.setup.seed ^ (u64::from(id.0) << 32) ^ self.ticks,
                exits: self.exit_kinds(),
                back,
                cell,
                boss: self.vigour(),
                bounty: Some(bounty).filter(|_| !self.is_lenient()),
            };
            World::enter(&remains, entry)
        });
        (self.now.world, self.now.landing) = (world.map(Arc::new), cell);
        self.look_round();
    }

    /// Opens and shuts the dungeon's exits and trap walls, and weakens its boss, to suit the story.
    pub(super) fn refresh_dungeon(&mut self) {
        let Some(exits) = self.world().map(|_| self.exit_kinds()) else { return };
        let (story, vigour) = (&self.now.story, self.vigour());
        if let Some(world) = self.now.world.as_mut().map(Arc::make_mut) {
            world.set_exits(exits);
            story.opened(story.location().id).for_each(|group| world.open(group));
            if vigour == Vigour::Weakened {
                world.weaken_boss();
            }
        }
    }

    fn vigour(&self) -> Vigour {
        let story = &self.now.story;
        match story.progress().changes.get(&self.location().id) {
            _ if !story.awaits(rule::Event::Boss) => Vigour::Beaten,
            Some(changes) if changes.is_weakened => Vigour::Weakened,
            _ => Vigour::Whole,
        }
    }

    fn lose(&mut self, fate: Fate) {
        self.last_outcome = Arc::default();
        self.end(fate, "");
    }

    fn walk_out(&mut self, way: Direction) {
        if self.now.story.way_kind(way) == WayKind::Shut {
            // What the gate needs was dropped during the countdown.
            let landing = self.now.landing;
            self.now.leave();
            self.enter(Some(way), None);
            self.now.landing = landing;
            self.happenings.push(Happening::Arrived);
            self.history.push(Mark::Change, &self.now);
        }
        self.undergo(Move::Go(way));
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
