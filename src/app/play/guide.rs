//! Asking for a hint. It is worked out on another thread, and told in the journal, or on a card
//! that stops the game: over a dungeon, and wherever there is a way back to offer.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::log::Voice;
use super::run::Role;
use super::{Overlay, Play, Request};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{BUTTON_HEIGHT, Button, Choice, Focus};
use crate::app::screen::Next;
use crate::proof::hint::{Hint, Hints};
use crate::session::{Input, Session};
use crate::story::Command;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

#[derive(Default)]
pub struct Guide {
    hints: Hints,
    coming: Option<Receiver<(Hints, Hint)>>,
}

impl Guide {
    pub const fn is_thinking(&self) -> bool {
        self.coming.is_some()
    }

    /// A hint that nobody saw doesn't count as asked for.
    pub fn forget_question(&mut self) {
        self.coming = None;
    }

    fn ask(&mut self, session: &Session) {
        self.coming.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let (mut hints, session) = (self.hints.clone(), session.clone());
            std::thread::spawn(move || {
                let hint = hints.next(&session);
                sender.send((hints, hint)).is_ok()
            });
            receiver
        });
    }

    fn answer(&mut self) -> Option<Hint> {
        let answer = self.coming.as_ref()?.try_recv();
        self.coming.take_if(|_| !matches!(answer, Err(TryRecvError::Empty)));
        let (hints, hint) = answer.ok()?;
        self.hints = hints;
        Some(hint)
    }
}

/// What shows while a hint is worked out.
pub fn thinking(cx: &Context) -> String {
    format!("{}{}", cx.say(Ui::Thinking), ".".repeat(1 + (cx.ticks / 15 % 3) as usize))
}

/// In a dungeon the card keeps to the edge that is further from the party, clear of the panel.
#[derive(Clone, Copy)]
enum Place {
    Top,
    Bottom,
    Middle,
}

pub struct HintCard {
    hint: Hint,
    place: Place,
    focus: Focus,
}

impl HintCard {
    const WIDTH: i32 = 380;

    fn new(hint: Hint, place: Place) -> Self {
        Self { hint, place, focus: Focus::default() }
    }

    fn frame(&self, cx: &Context) -> Rect {
        let lines = cx.art.font().wrap(&self.hint.text, Self::WIDTH - 24).len().clamp(2, 8);
        let h = (lines as i32 + 1) * LINE + BUTTON_HEIGHT + 26;
        match self.place {
            Place::Top => Rect::new(50, 6, Self::WIDTH, h),
            Place::Bottom => Rect::new(50, PAGE.h - 6 - h, Self::WIDTH, h),
            Place::Middle => PAGE.centred(Self::WIDTH, h),
        }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Request>> {
        let frame = self.frame(cx);
        let first =
            Rect { y: frame.bottom() - BUTTON_HEIGHT - 9, ..frame.centred(0, BUTTON_HEIGHT) };
        let first = Rect { x: first.x - 163, w: 160, ..first };
        let (words, request) = match self.hint.undos {
            Some(undos) => (Ui::GoBack, Request::GoBack(undos)),
            None => (Ui::AskAgain, Request::Hint),
        };
        vec![
            Button::new(first, cx.say(words), request),
            Button::new(first.column(1, 6), cx.say(Ui::Resume), Request::Resume),
        ]
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        match self.focus.handle(&self.buttons(cx), event, cx)? {
            Choice::Picked(request) => Some(request),
            _ => Some(Request::Resume),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, is_thinking: bool, cx: &Context) {
        let frame = self.frame(cx);
        canvas.border(frame, Border::Panel);
        let line = Rect::new(frame.x + 12, frame.y + 8, frame.w - 24, LINE);
        let colour = if self.hint.undos.is_some() { Colour::RED } else { Colour::GOLD };
        canvas.label(cx.say(Ui::Hint), line, Align::Left, colour);
        if is_thinking {
            canvas.label(&thinking(cx), line.shifted(0, LINE + 2), Align::Left, Colour::DIM);
        } else {
            let h = frame.h - LINE - BUTTON_HEIGHT - 26;
            let area = Rect { h, ..line.shifted(0, LINE + 2) };
            canvas.paragraph(&self.hint.text, area, Align::Left, Colour::PAPER);
        }
        self.focus.draw(&self.buttons(cx), canvas);
    }
}

impl Play {
    pub(super) fn ask_for_hint(&mut self) {
        if !self.run.is_story() {
            return;
        }
        if matches!(self.overlay, Some(Overlay::Pause(_))) {
            self.show_card(Hint::default());
        }
        self.guide.ask(self.run.session());
    }

    /// Tells the hint that was asked for, if it is ready and no other page has opened since.
    pub(super) fn hear_hint(&mut self) {
        if !matches!(self.overlay, None | Some(Overlay::Journal | Overlay::Hint(_))) {
            return;
        }
        let Some(hint) = self.guide.answer() else { return };
        self.journal.log.add(Voice::Story, &hint.text);
        self.dungeon_page.point_at(hint.target, self.run.session());
        if hint.undos.is_some() || matches!(self.overlay, Some(Overlay::Hint(_))) {
            self.show_card(hint);
        }
    }

    fn show_card(&mut self, hint: Hint) {
        let place = match self.run.session().world() {
            None => Place::Middle,
            Some(_) if self.dungeon_page.banners_on_top => Place::Top,
            Some(_) => Place::Bottom,
        };
        self.overlay = Some(Overlay::Hint(HintCard::new(hint, place)));
    }

    /// Only the last of the undos is told.
    pub(super) fn go_back(&mut self, undos: usize, cx: &mut Context) -> Next {
        // A guest can only ask, for one at a time.
        for _ in 1..if self.run.role == Role::Guest { 1 } else { undos } {
            self.pass_on(Input::Command(Command::Undo), self.seats.own_seat(), cx);
        }
        self.overlay = None;
        cx.controls.release_buttons(&cx.settings.bindings);
        self.apply(Input::Command(Command::Undo), cx)
    }
}
