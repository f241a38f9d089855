//! The death and end screens, with the run's figures.

use super::log::{Log, Voice};
use super::pictures::Pictures;
use super::{Request, Run};
use crate::app::context::Context;
use crate::app::controls::Nav;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Focus};
use crate::app::pad::{PadButton, PadEvent};
use crate::app::{Event, Key, MouseButton};
use crate::dungeon::stats::SECOND;
use crate::model::{EndingKind, Side};
use crate::session::Input;
use crate::story::{self, Command};
use crate::view::art::Sheet;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

const ROWS: usize = 16;
const WORDS: Rect = Rect::new(324, 50, 296, ROWS as i32 * LINE);

fn buttons(run: &Run, cx: &Context) -> Vec<Button<Request>> {
    let died = run.session().epilogue().is_some_and(|epilogue| epilogue.kind == EndingKind::Death);
    let command = |command| Request::Input(Input::Command(command));
    let items = [
        (run.is_story() && died, Ui::TryAgain, Request::Input(Input::Command(Command::TryAgain))),
        (run.is_story(), Ui::PlayAgain, command(Command::Restart)),
        (run.is_story() && run.session().can_undo(), Ui::Undo, command(Command::Undo)),
        (true, if run.under_editor { Ui::BackToEditor } else { Ui::ToTitle }, Request::Leave),
    ];
    Button::row(
        314,
        140,
        items
            .into_iter()
            .filter(|item| item.0)
            .map(|(_, words, request)| (cx.say(words), request))
            .collect(),
    )
}

#[derive(Default)]
pub struct Ending {
    focus: Focus,
    /// The author's words, which are laid out when they are first drawn.
    words: Option<Log>,
}

impl Ending {
    pub fn handle(&mut self, event: &Event, run: &Run, cx: &mut Context) -> Option<Request> {
        if let Some((words, lines_back)) = self.words.as_mut().zip(scrolling(event, cx)) {
            words.scroll(lines_back);
            return None;
        }
        let Choice::Picked(request) = self.focus.handle(&buttons(run, cx), event, cx)? else {
            return None;
        };
        Some(request)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, run: &Run, pictures: &mut Pictures, cx: &Context) {
        let session = run.session();
        let Some(epilogue) = session.epilogue() else { return };
        let (colour, stock) = match epilogue.kind {
            EndingKind::Death => (Colour::RED, Sheet::Death),
            EndingKind::End => (Colour::GOLD, Sheet::End),
        };
        canvas.heading(epilogue.title, Rect::new(12, 14, PAGE.w - 24, 30), Align::Centre, colour);
        let picture = Rect::new(22, 62, 288, 162);
        canvas.outline(picture.inset(-2), colour.faded(0.6));
        canvas.picture(&pictures.picture(epilogue.picture, stock), picture, Colour::WHITE);
        let text = story::lines([&session.last_words(), epilogue.text]);
        let lines = canvas.font().wrap(&text, WORDS.w).len().min(ROWS) as i32;
        let words = self.words.get_or_insert_with(|| {
            let mut words = Log::default();
            words.add(Voice::Story, &text);
            words
        });
        words.draw(canvas, WORDS.centred(WORDS.w, lines * LINE));

        let figures = session.figures();
        let seconds = figures.ticks / u64::from(SECOND);
        let totals = [
            (Ui::Score, session.party().score().to_string()),
            (Ui::Time, format!("{}:{:02}", seconds / 60, seconds % 60)),
            (Ui::Places, session.visited().count().to_string()),
            (Ui::Monsters, figures.monsters.to_string()),
            (Ui::Treasures, figures.treasures.to_string()),
            (Ui::Deaths, figures.deaths.to_string()),
        ];
        for (place, (name, value)) in totals.into_iter().enumerate() {
            let tile = Rect::new(20, 248, 95, 54).column(place, 6);
            canvas.border(tile, Border::Panel);
            canvas.label(cx.say(name), Rect { h: 26, ..tile }, Align::Centre, Colour::DIM);
            canvas.heading(
                &value,
                Rect { h: 28, ..tile.inset(4).shifted(0, 16) },
                Align::Centre,
                Colour::PAPER,
            );
        }
        let buttons = buttons(run, cx);
        let meaning = self.focus.button(&buttons).and_then(|button| match button.action {
            Request::Input(Input::Command(Command::TryAgain)) => Some(Ui::TryAgainMeans),
            Request::Input(Input::Command(Command::Restart)) => Some(Ui::PlayAgainMeans),
            Request::Input(Input::Command(Command::Undo)) => Some(Ui::UndoMeans),
            _ => None,
        });
        canvas.label(
            meaning.map_or("", |words| cx.say(words)),
            Rect { y: 339, h: LINE, ..PAGE },
            Align::Centre,
            Colour::DIM,
        );
        self.focus.draw(&buttons, canvas);
    }
}

/// How many lines back `event` scrolls. The buttons are in a row, which leaves up and down free.
fn scrolling(event: &Event, cx: &Context) -> Option<isize> {
    const TURN: isize = ROWS as isize - 3;
    Some(match *event {
        Event::Wheel { .. } => cx.controls.scrolled(),
        Event::KeyDown { key: Key::PageUp, .. }
        | Event::Pad(PadEvent::Pressed(_, PadButton::LeftShoulder)) => TURN,
        Event::KeyDown { key: Key::PageDown, .. }
        | Event::Pad(PadEvent::Pressed(_, PadButton::RightShoulder)) => -TURN,
        Event::Mouse { at, button: MouseButton::Left, pressed: true } => {
            let (_, y) = Some(cx.viewport.to_point(at)).filter(|&at| WORDS.contains(at))?;
            if y < WORDS.centre().1 { TURN } else { -TURN }
        }
        _ => match Nav::of(event, &cx.settings.bindings)?.1 {
            Nav::Move(Side::North) => 3,
            Nav::Move(Side::South) => -3,
            _ => return None,
        },
    })
}
