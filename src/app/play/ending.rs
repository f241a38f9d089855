//! The death and end screens, with the run's figures.

use super::pictures::Pictures;
use super::tale::{self, Tale};
use super::{Request, Run};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Focus};
use crate::dungeon::stats::SECOND;
use crate::model::EndingKind;
use crate::session::{Epilogue, Input, Tally};
use crate::story::{self, Command};
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

fn buttons(run: &Run, cx: &Context) -> Vec<Button<Request>> {
    let died = run.session().epilogue().is_some_and(|epilogue| epilogue.kind == EndingKind::Death);
    let command = |command| Request::Input(Input::Command(command));
    let items = [
        (run.is_story() && died, Ui::TryAgain, Request::Input(Input::Command(Command::TryAgain))),
        (run.is_story(), Ui::PlayAgain, command(Command::Restart)),
        (run.is_story() && run.session().can_undo(), Ui::Undo, command(Command::Undo)),
    ];
    Button::row(
        314,
        140,
        items
            .into_iter()
            .filter(|item| item.0)
            .map(|(_, words, request)| (cx.say(words), request))
            .chain([(run.way_out(cx), Request::Leave)])
            .collect(),
    )
}

/// How many endings of this kind have been found in any game, and after a win, this game's secrets.
fn finds(run: &Run, kind: EndingKind, cx: &Context) -> String {
    let session = run.session();
    // A game begun part-way adds nothing to the gallery.
    let slots = run.game.slots().filter(|_| session.setup().from.is_none());
    let found = slots.and_then(|slots| slots.endings().ok());
    let of_kind = |found| Tally::of_endings(&session.bundle().adventure, kind, &found);
    let endings = found.map(of_kind).unwrap_or_default();
    match kind {
        EndingKind::Death => tale::tallies([(Ui::DeathsFound, endings)], cx),
        EndingKind::End => {
            tale::tallies([(Ui::EndingsFound, endings), (Ui::SecretsFound, session.secrets())], cx)
        }
    }
}

#[derive(Default)]
pub struct Ending {
    focus: Focus,
    tale: Tale,
    /// What has been found so far, which is read when it is first drawn.
    finds: Option<String>,
}

impl Ending {
    pub fn handle(&mut self, event: &Event, run: &Run, cx: &mut Context) -> Option<Request> {
        if self.tale.scroll(event, cx) {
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
        let (colour, stock) = tale::livery(epilogue.kind);
        let text = story::lines([&session.last_words(), epilogue.text]);
        let picture = pictures.picture(epilogue.picture, stock);
        self.tale.draw(canvas, Epilogue { text: &text, ..epilogue }, &picture);
        let line = |y| Rect::new(12, y, PAGE.w - 24, LINE);
        let finds = self.finds.get_or_insert_with(|| finds(run, epilogue.kind, cx));
        canvas.label(finds, line(224), Align::Centre, colour);
        let adventure = &session.bundle().adventure;
        if epilogue.kind == EndingKind::End && !adventure.about.author.is_blank() {
            let [title, author] =
                [&adventure.title, &adventure.about.author].map(|it| cx.locale.read(it));
            let credits = cx.locale.fill(Ui::Credits, &[&title, &author]);
            canvas.label(&credits, line(238), Align::Centre, Colour::DIM);
        }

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
            let tile = Rect::new(20, 254, 95, 54).column(place, 6);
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
