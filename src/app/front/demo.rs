//! The bot playing generated levels behind the title screen.

use std::sync::Arc;

use crate::app::frame::StageLayer;
use crate::app::screen::Drawing;
use crate::bot::Autoplayer;
use crate::dungeon::{Class, Party, Rng};
use crate::generator::{Level, generate};
use crate::locale::Locale;
use crate::model::Bundle;
use crate::session::{Phase, Session, Setup};
use crate::view::stage::{self, Dressing, STAGE};
use crate::view::{Colour, Effects};

pub struct Demo {
    seeds: Rng,
    session: Option<Session>,
    autoplayer: Autoplayer,
    effects: Effects,
    /// Ticks since this level began.
    age: u32,
}

impl Demo {
    /// It makes its first level on its first tick, so that the first frame needn't wait for one.
    pub fn new(seed: u64) -> Self {
        Self {
            seeds: Rng::new(seed),
            session: None,
            autoplayer: Autoplayer::new(),
            effects: Effects::default(),
            age: 0,
        }
    }

    pub fn tick(&mut self) {
        let playing = self.session.as_mut().filter(|session| session.phase() == Phase::Dungeon);
        let Some((input, session)) =
            playing.and_then(|session| Some((self.autoplayer.next(session)?, session)))
        else {
            return self.next_level();
        };
        session.apply(input);
        session.world().into_iter().for_each(|world| self.effects.follow(world));
        self.age += 1;
    }

    /// Covers the whole window, cropping the stage to its shape.
    pub fn draw(&self, drawing: &mut Drawing, tint: Colour) {
        const DAWN_TICKS: f32 = 30.0;
        let Some(world) = self.session.as_ref().and_then(Session::world) else { return };
        let window = drawing.viewport.surface();
        let factor = ((window.w - 1) / STAGE.w).max((window.h - 1) / STAGE.h) + 1;
        let quads = stage::draw(drawing.canvas.art, world, &self.effects, &Dressing::default());
        let area = window.centred(STAGE.w * factor, STAGE.h * factor);
        drawing.stage =
            Some(StageLayer { quads, area, tint: tint.faded(self.age as f32 / DAWN_TICKS) });
    }

    fn next_level(&mut self) {
        let seed = self.seeds.bits();
        let map = generate(seed, Level::clamped(4 + self.seeds.below(4)));
        let setup = Setup { seed, party: Party::of(&Class::ALL), ..Setup::default() };
        let session = Session::new(Arc::new(Bundle::of_map(map)), setup, Locale::default()).ok();
        *self = Self { session, ..Self::new(self.seeds.bits()) };
    }
}
