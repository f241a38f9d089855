//! A guest's guess at the world as the host will have it once the guest's latest intents arrive.
//! It is only ever drawn, so a wrong guess changes nothing.

use std::collections::VecDeque;

use super::message::MOST_AHEAD;
use crate::dungeon::{CELL, Class, Event, Intent, Intents, Point, Seat, World};

/// A correction larger than this is a jump, and isn't smoothed.
const LONGEST_SLIDE: i32 = 3 * CELL;

/// No hero fires twice in so few ticks, so a second shot within them is the first, foreseen again.
const ECHO_TICKS: u32 = 7;

#[derive(Clone, Default)]
pub struct Forecast {
    /// The guest's intents that the host hasn't been seen to use, and how many came before.
    pub(super) ahead: VecDeque<Intent>,
    pub(super) first: u32,
    /// What the others did last, which they are taken to go on doing.
    others: Intents,
    world: Option<World>,
    is_stale: bool,
    /// How far from the guess each hero, and last the view, is still drawn.
    offsets: [Point; 5],
    /// What the newest step foretold, and what earlier ones did, each with its age.
    foretold: Vec<(Event, u32)>,
}

/// A deadly way is the host's to take: a guest's hero only bumps against it.
pub fn tamed(intent: Intent, seat: Seat, world: &World) -> Intent {
    Intent { walk: intent.walk.filter(|_| !world.tempts_death(seat)), ..intent }
}

impl Forecast {
    /// Whether an event is heard when it is foreseen, and so not when it is confirmed. These are
    /// the answers to a player's own buttons.
    pub fn foretells(event: Event, own: Class) -> bool {
        matches!(event, Event::Fired { class } | Event::Feat { class, .. } if class == own)
    }

    /// The host has played a tick, having used a number of the guest's intents with this low byte.
    pub fn confirm(&mut self, intents: Intents, used: u8) {
        let count = usize::from(used.wrapping_sub(self.first as u8));
        if count <= self.ahead.len() {
            self.ahead.drain(..count);
            self.first = self.first.wrapping_add(count as u32);
        }
        (self.others, self.is_stale) = (intents, true);
    }

    pub const fn doubt(&mut self) {
        self.is_stale = true;
    }

    /// Starts afresh, in another world.
    pub fn reset(&mut self) {
        let first = self.first.wrapping_add(self.ahead.len() as u32);
        *self = Self { first, ..Self::default() };
    }

    /// Takes this tick's intent, and gives the world to draw.
    pub fn step(&mut self, intent: Intent, seat: Seat, confirmed: &World) -> World {
        let others = self.others;
        let play = |world: &mut World, own: Intent| {
            let mut intents = others;
            intents[seat.index()] = tamed(own, seat, world);
            world.step(&intents);
        };
        let has_room = self.ahead.len() < MOST_AHEAD;
        if has_room {
            self.ahead.push_back(intent);
            self.world.iter_mut().for_each(|world| play(world, intent));
        }
        let world = match self.world.take() {
            Some(world) if !self.is_stale => world,
            expected => {
                let mut world = confirmed.clone();
                self.ahead.iter().for_each(|&own| play(&mut world, own));
                expected.inspect(|expected| self.correct(expected, &world));
                world
            }
        };
        self.is_stale = false;
        self.listen(
            if has_room { world.events() } else { &[] },
            world.hero(seat).map(|it| it.player.class),
        );
        self.offsets = self.offsets.map(|it| Point::new(it.x * 3 / 4, it.y * 3 / 4));
        let [heroes @ .., view] = self.offsets;
        let mut shown = self.world.insert(world).clone();
        shown.displace(heroes, view);
        shown
    }

    fn correct(&mut self, expected: &World, found: &World) {
        let places = |world: &World| {
            let heroes = Seat::ALL.map(|seat| world.hero(seat).map(|hero| hero.at));
            heroes.into_iter().chain([Some(world.camera().corner)])
        };
        for (offset, (was, is)) in self.offsets.iter_mut().zip(places(expected).zip(places(found)))
        {
            let slide = was.zip(is).map(|(was, is)| *offset + was - is);
            *offset =
                slide.filter(|it| it.gap(Point::default()) <= LONGEST_SLIDE).unwrap_or_default();
        }
    }

    fn listen(&mut self, events: &[Event], own: Option<Class>) {
        self.foretold.iter_mut().for_each(|(_, age)| *age += 1);
        self.foretold.retain(|&(event, age)| {
            age < if matches!(event, Event::Feat { .. }) { MOST_AHEAD as u32 } else { ECHO_TICKS }
        });
        for &event in events.iter().filter(|&&it| own.is_some_and(|own| Self::foretells(it, own))) {
            let kind = std::mem::discriminant(&event);
            if self.foretold.iter().all(|(old, _)| std::mem::discriminant(old) != kind) {
                self.foretold.push((event, 0));
            }
        }
    }

    /// The events to sound now.
    pub fn foretold(&self) -> impl Iterator<Item = Event> {
        self.foretold.iter().filter(|(_, age)| *age == 0).map(|&(event, _)| event)
    }
}
