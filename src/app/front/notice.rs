//! A page that says what went wrong with a file.

use crate::app::Event;
use crate::app::context::Context;
use crate::app::menu::{Button, Choice, Focus};
use crate::app::play::Play;
use crate::app::screen::{Drawing, Next, Screen};
use crate::format::Error;
use crate::session::{Damaged, Saved};
use crate::view::{Align, Border, Colour, Rect, Ui};

pub struct Notice {
    heading: &'static str,
    text: String,
    /// The save before a damaged one.
    earlier: Option<Saved>,
    focus: Focus,
}

#[derive(Clone, Copy)]
enum Answer {
    LoadEarlier,
    Back,
}

impl Notice {
    pub fn cannot_open(error: &Error, cx: &Context) -> Self {
        Self {
            heading: cx.say(Ui::CannotOpen),
            text: error.to_string(),
            earlier: None,
            focus: Focus::default(),
        }
    }

    pub fn damaged_save(Damaged { error, earlier }: Damaged, cx: &Context) -> Self {
        Self { heading: cx.say(Ui::SaveDamaged), earlier, ..Self::cannot_open(&error, cx) }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Answer>> {
        let offer = self.earlier.as_ref().map(|_| (cx.say(Ui::LoadEarlier), Answer::LoadEarlier));
        Button::row(254, 150, offer.into_iter().chain([(cx.say(Ui::Back), Answer::Back)]).collect())
    }
}

impl Screen for Notice {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        match (self.focus.handle(&self.buttons(cx), event, cx), &self.earlier) {
            (None, _) => Next::Stay,
            (Some(Choice::Picked(Answer::LoadEarlier)), Some(saved)) => {
                match Play::continuing(saved.clone(), cx) {
                    Ok(play) => Next::Afresh(Box::new(play)),
                    Err(error) => Next::replace(Self::cannot_open(&error, cx)),
                }
            }
            (Some(_), _) => Next::Pop,
        }
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        canvas.border(Rect::new(70, 74, 500, 212), Border::Panel);
        canvas.heading(self.heading, Rect::new(84, 84, 472, 28), Align::Centre, Colour::RED);
        canvas.paragraph(&self.text, Rect::new(90, 122, 460, 124), Align::Left, Colour::PAPER);
        self.focus.draw(&self.buttons(cx), canvas);
    }
}
