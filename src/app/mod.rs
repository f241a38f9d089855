//! The whole program without a window: events and elapsed time in, a draw list and effects out.
//! It is a stack of screens, of which the top one gets the input and is drawn.

mod bindings;
mod context;
mod controls;
mod editor;
mod event;
mod frame;
mod front;
mod layout;
mod line;
mod menu;
mod online;
pub mod pad;
mod play;
mod screen;
mod settings;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::context::Context;
use self::front::{Demo, Title};
use self::online::{Hosting, Joining, Online};
use self::screen::{Backdrop, Drawing, Next, Screen};
use crate::format::{Folders, Source};
use crate::locale::Locale;
use crate::net::{Invitation, Secret, Sockets, Wire};
use crate::session::Setup;
use crate::sound::{Cue, Tune};
use crate::view::Colour;

pub use event::{Event, Key, Modifiers, MouseButton};
pub use frame::{Effect, Frame, Panels, Viewport};
pub use layout::{Layout, Legend};
pub use play::Run;

pub use crate::net::TICK;

/// After a longer stall than this the game slows down, rather than jump ahead unseen.
const MOST_TICKS_IN_A_FRAME: u32 = 10;

pub struct App {
    cx: Context,
    /// Never empty: the title screen is always at the bottom.
    screens: Vec<Box<dyn Screen>>,
    demo: Option<Demo>,
    /// Time that has passed and hasn't been played yet.
    owed: Duration,
}

impl App {
    /// The title screen. With no `folders`, nothing is remembered.
    pub fn new(folders: Option<Folders>, locale: Option<Locale>) -> Self {
        let cx = Context::new(folders, locale);
        // Starting half a tick in keeps a steady frame rate clear of the edge between two ticks.
        Self { screens: vec![Box::new(Title::new(&cx))], cx, demo: None, owed: TICK / 2 }
    }

    /// Goes straight into a game, with the first keys on its first hero.
    pub fn playing(mut self, run: Run) -> Self {
        let play =
            play::Play::new(run, play::Seats::led_by(controls::Device::FirstKeys), &mut self.cx);
        self.go(Next::push(play));
        self
    }

    /// Goes straight into the editor.
    pub fn editing(mut self, opening: crate::editor::Opening) -> Self {
        self.go(Next::push(editor::EditorScreen::new(opening, &self.cx)));
        self
    }

    /// Goes straight to the lobby of `source`, with guests invited.
    pub fn hosting(mut self, source: Source, sockets: Sockets, secret: Secret) -> Self {
        let hosting = Hosting::new(sockets.addresses(), Box::new(sockets), secret, &mut self.cx);
        self.go(Next::push(hosting));
        self.go(Next::Push(front::Lobby::for_adventure(source, &self.cx)));
        self
    }

    /// Goes straight to calling a host.
    pub fn joining(mut self, invitation: Invitation, wire: Box<dyn Wire>) -> Self {
        let joining = Joining::calling(invitation, wire, &mut self.cx);
        self.go(Next::push(joining));
        self
    }

    pub const fn locale(&self) -> Locale {
        self.cx.locale
    }

    /// How a new game begins under the player's options.
    pub fn setup(&self) -> Setup {
        self.cx.setup()
    }

    pub const fn is_fullscreen(&self) -> bool {
        self.cx.settings.fullscreen
    }

    pub fn frame(&mut self, events: &[Event], elapsed: Duration, viewport: Viewport) -> Frame {
        self.cx.locale.speech().during(|| self.advance(events, elapsed, viewport))
    }

    fn advance(&mut self, events: &[Event], elapsed: Duration, viewport: Viewport) -> Frame {
        self.cx.viewport = viewport;
        self.cx.clock += elapsed;
        self.owed = (self.owed + elapsed).min(TICK * MOST_TICKS_IN_A_FRAME + TICK / 2);
        for event in events {
            self.handle(event);
        }
        while self.owed >= TICK {
            self.owed -= TICK;
            self.tick();
        }
        // A screen that opens another as it is shown gives way to it at once.
        loop {
            match self.on_top(|screen, cx| screen.prepare(cx)) {
                Next::Stay => return self.draw(),
                next => self.go(next),
            }
        }
    }

    fn handle(&mut self, event: &Event) {
        self.cx.controls.note(event);
        let next = match event {
            Event::CloseRequested => Next::Quit,
            Event::Layout(layout) => {
                self.cx.settings.meet_layout(layout);
                return self.cx.layout.clone_from(layout);
            }
            _ => self.on_top(|screen, cx| screen.handle(event, cx)),
        };
        self.go(next);
    }

    fn tick(&mut self) {
        self.cx.tick();
        self.cx.online.iter_mut().for_each(|online| online.receive(self.cx.clock));
        self.screens.iter_mut().rev().skip(1).for_each(|screen| screen.tick_beneath(&mut self.cx));
        let next = self.on_top(|screen, cx| screen.tick(cx));
        self.cx.online.iter_mut().for_each(Online::send);
        self.cx.controls.forget_taps();
        self.go(next);
        if let Some(demo) = &mut self.demo {
            demo.tick();
        }
    }

    fn on_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) -> Next {
        self.screens.last_mut().map_or(Next::Stay, |screen| act(screen.as_mut(), &mut self.cx))
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Push(screen) => self.screens.push(screen),
            Next::Replace(screen) => {
                self.pop();
                self.screens.push(screen);
            }
            Next::Pop => self.pop(),
            Next::Afresh(screen) => {
                (1..self.screens.len()).for_each(|_| self.pop());
                self.screens.push(screen);
            }
            Next::Quit => {
                while self.screens.len() > 1 {
                    if self.screens.last_mut().is_some_and(|screen| screen.objects_to_quitting()) {
                        return;
                    }
                    self.pop();
                }
                return self.cx.effects.push(Effect::Quit);
            }
        }
        self.cx.fade_in();
        if let Some(screen) = self.screens.last_mut() {
            screen.shown(&mut self.cx);
        }
    }

    fn pop(&mut self) {
        if self.screens.len() > 1
            && let Some(mut screen) = self.screens.pop()
        {
            screen.closed(&mut self.cx);
        }
    }

    fn draw(&mut self) -> Frame {
        let art = self.cx.art.clone();
        let mut drawing = Drawing::new(&art, self.cx.viewport);
        let backdrop = self.screens.last().map_or(Backdrop::Own, |screen| screen.backdrop());
        if let Backdrop::Demo { light } = backdrop {
            self.cx.music(Some(Tune::Title));
            self.demo
                .get_or_insert_with(|| Demo::new(self.cx.entropy()))
                .draw(&mut drawing, Colour::WHITE.faded(light));
        } else {
            self.demo = None;
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut drawing, &self.cx);
            drawing.takes_text = screen.takes_text(&self.cx);
        }
        if self.cx.online.is_some() {
            // Even under an idle editor, friends must be answered.
            drawing.next_within = Some(Duration::ZERO);
        }
        self.cx.draw_over(&mut drawing);
        if let Some(volumes) = self.cx.changed_volumes() {
            self.cx.effects.insert(0, Effect::Sound(Cue::Volumes(volumes)));
        }
        drawing.finish(std::mem::take(&mut self.cx.effects))
    }
}
