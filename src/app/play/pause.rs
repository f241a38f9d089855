//! The menu that stops a game.

use super::{Request, Run};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Face, Focus};
use crate::session::{Input, Phase};
use crate::story::Command;
use crate::view::{Align, Border, Canvas, Colour, Rect, Ui};

pub struct Pause {
    heading: Ui,
    focus: Focus,
}

impl Pause {
    pub fn new(heading: Ui) -> Self {
        Self { heading, focus: Focus::default() }
    }

    fn buttons(run: &Run, cx: &Context) -> Vec<Button<Request>> {
        let in_dungeon = run.is_story() && run.session().phase() == Phase::Dungeon;
        let items = [
            (true, Ui::Resume, Request::Resume),
            (in_dungeon, Ui::Journal, Request::Journal),
            (in_dungeon, Ui::Hint, Request::Hint),
            (!run.is_replay(), Ui::Map, Request::Map),
            (run.game.slots().is_some(), Ui::SaveAndLoad, Request::Saves),
            (
                in_dungeon,
                Ui::RestartDungeon,
                Request::Input(Input::Command(Command::RestartDungeon)),
            ),
            (true, Ui::Options, Request::Options),
            (!run.under_editor, Ui::EditLevel, Request::Edit),
            (true, if run.under_editor { Ui::BackToEditor } else { Ui::ToTitle }, Request::Leave),
        ];
        let offered: Vec<_> = items
            .into_iter()
            .filter(|item| item.0)
            .map(|(_, words, request)| (Face::Label(cx.say(words).into()), request))
            .collect();
        Button::column(PAGE.h / 2 + 14 - 12 * offered.len() as i32, 190, offered)
    }

    pub fn handle(&mut self, event: &Event, run: &Run, cx: &mut Context) -> Option<Request> {
        match self.focus.handle(&Self::buttons(run, cx), event, cx)? {
            Choice::Picked(request) => Some(request),
            _ => Some(Request::Resume),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, run: &Run, cx: &Context) {
        let buttons = Self::buttons(run, cx);
        let (top, bottom) = (buttons[0].area.y - 40, buttons[buttons.len() - 1].area.bottom() + 12);
        let frame = Rect { y: top, h: bottom - top, ..PAGE.centred(220, 0) };
        canvas.border(frame, Border::Panel);
        canvas.heading(
            cx.say(self.heading),
            Rect { h: 32, ..frame.inset(6) },
            Align::Centre,
            Colour::GOLD,
        );
        self.focus.draw(&buttons, canvas);
    }
}
