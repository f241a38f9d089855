//! The host's choice, when a guest asks to undo, to restart or to take a deadly way.

use super::Request;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Focus};
use crate::net::Words;
use crate::session::Input;
use crate::view::{Align, Border, Canvas, Colour, LINE};

pub struct Petition {
    words: String,
    cost: Words,
    focus: Focus,
}

impl Petition {
    pub fn new(words: String, input: &Input) -> Self {
        let goes_back = matches!(input, Input::Command(command) if command.goes_back());
        let cost = if goes_back { Words::GoesBack } else { Words::Kills };
        Self { words, cost, focus: Focus::default() }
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
        let area = PAGE.centred(296, 2 * LINE).shifted(0, -20);
        canvas.paragraph(&self.words, area, Align::Centre, Colour::GOLD);
        let line = PAGE.centred(296, LINE).shifted(0, -2);
        canvas.label(cx.say(self.cost), line, Align::Centre, Colour::RED);
        self.focus.draw(&Self::buttons(cx), canvas);
    }
}
