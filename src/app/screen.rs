//! What the app asks of a screen.

use std::any::Any;
use std::time::Duration;

use super::context::Context;
use super::frame::{StageLayer, Viewport};
use super::{Effect, Event, Frame, Panels};
use crate::view::Canvas;
use crate::view::art::Art;

pub trait Screen: Any {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next;

    /// Runs sixty times a second, however many frames are drawn.
    fn tick(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Runs as often, while another screen is over it.
    fn tick_beneath(&mut self, _: &mut Context) {}

    /// Runs once before each frame is drawn.
    fn prepare(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Whether another thread has more for it to show, which a test waits for.
    #[cfg(test)]
    fn is_loading(&self) -> bool {
        false
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Context);

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo { light: 0.22 }
    }

    /// Whether a line or a field has the keyboard.
    fn takes_text(&self, _: &Context) -> bool {
        false
    }

    /// It has come to the top of the stack, or back to it.
    fn shown(&mut self, _: &mut Context) {}

    /// It has left the stack.
    fn closed(&mut self, _: &mut Context) {}

    /// True if it has something to ask first. It then answers `Next::Quit` itself, or stays.
    fn objects_to_quitting(&mut self) -> bool {
        false
    }
}

/// What is behind a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    /// The bot at play, with this share of its light.
    Demo {
        light: f32,
    },
    Own,
}

#[must_use]
pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
    /// Closes everything above the title screen, and then opens this.
    Afresh(Box<dyn Screen>),
    Quit,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// A frame while it is being drawn.
pub struct Drawing<'a> {
    pub canvas: Canvas<'a>,
    pub viewport: Viewport,
    pub stage: Option<StageLayer>,
    pub panels: Option<Panels>,
    pub next_within: Option<Duration>,
    pub takes_text: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(art: &'a Art, viewport: Viewport) -> Self {
        let canvas = Canvas::new(art, viewport.origin(), viewport.scale());
        Self {
            canvas,
            viewport,
            stage: None,
            panels: None,
            next_within: Some(Duration::ZERO),
            takes_text: false,
        }
    }

    pub fn finish(self, effects: Vec<Effect>) -> Frame {
        let Self { canvas, stage, panels, next_within, takes_text, viewport } = self;
        Frame {
            surface: viewport.surface(),
            stage,
            quads: canvas.quads,
            panels,
            #[cfg(test)]
            words: canvas.words,
            effects,
            next_within,
            takes_text,
        }
    }
}
