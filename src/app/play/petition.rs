//! The host's choice, when a guest asks to undo, to restart or to take a deadly way.

use super::Request;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Focus};
use crate::net::Words;
use crate::view::{Align, Border, Canvas, Colour, LINE};

pub struct Petition {
    words: String,
    focus: Focus,
}

impl Petition {
    pub fn new(words: String) -> Self {
        Self { words, focus: Focus::default() }
    }

    /// Refusing comes first, since the press that answers may have been meant for something else.
    fn buttons(cx: &Context) -> Vec<Button<bool>> {
        Button::row(190, 130, vec![(cx.say(Words::Refuse), false), (cx.say(Words::Allow), true)])
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        let choice = self.focus.handle(&Self::buttons(cx), event, cx)?;
        Some(Request::Answer(choice == Choice::Picked(true)))
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        canvas.border(PAGE.centred(320, 84), Border::Panel);
        let area = PAGE.centred(296, 3 * LINE).shifted(0, -12);
        canvas.paragraph(&self.words, area, Align::Centre, Colour::GOLD);
        self.focus.draw(&Self::buttons(cx), canvas);
    }
}
