//! The list of adventures: the shipped one, and those in the user's folder.

use super::lobby::Lobby;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus};
use crate::app::screen::{Drawing, Next, Screen};
use crate::format::Source;
use crate::view::{Align, Colour, LINE, Rect, Ui};

const ROWS: usize = 9;

#[derive(Clone, Copy)]
enum Item {
    Adventure(usize),
    More,
    Back,
}

pub struct Library {
    /// Each with its title.
    adventures: Vec<(Source, String)>,
    page: usize,
    focus: Focus,
}

impl Library {
    pub fn new(cx: &Context) -> Self {
        let own = cx
            .folders
            .iter()
            .flat_map(|folders| [folders.adventures(), folders.maps()])
            .flat_map(|folder| Source::all_in(&folder));
        let titled = |source: Source| {
            let title = source
                .open()
                .ok()
                .map(|opened| cx.locale.read(&opened.bundle.adventure.title).to_owned());
            let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| source.name());
            (source, title)
        };
        Self {
            adventures: [Source::BuiltIn].into_iter().chain(own).map(titled).collect(),
            page: 0,
            focus: Focus::default(),
        }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let shown = self.adventures.iter().enumerate().skip(self.page * ROWS).take(ROWS).map(
            |(index, (source, title))| {
                let note = if source.path().is_some() {
                    source.name()
                } else {
                    cx.say(Ui::Shipped).into()
                };
                (Face::Noted(title.clone(), note), Item::Adventure(index))
            },
        );
        let more = (self.adventures.len() > ROWS).then(|| (cx.say(Ui::Next), Item::More));
        let mut buttons = Button::column(50, 400, shown);
        buttons.extend(Button::row(
            322,
            120,
            more.into_iter().chain([(cx.say(Ui::Back), Item::Back)]).collect(),
        ));
        buttons
    }
}

impl Screen for Library {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        match self.focus.handle(&self.buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Adventure(index))) => {
                Next::Replace(Lobby::for_adventure(self.adventures[index].0.clone(), cx))
            }
            Some(Choice::Picked(Item::More)) => {
                self.page = (self.page + 1) % self.adventures.len().div_ceil(ROWS);
                self.focus = Focus::default();
                Next::Stay
            }
            Some(_) => Next::Pop,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::Adventures));
        if let Some(folders) = &cx.folders {
            let text = cx.locale.fill(Ui::AdventuresFolder, &[&folders.adventures().display()]);
            canvas.paragraph(
                &text,
                Rect::new(40, 280, PAGE.w - 80, 3 * LINE),
                Align::Centre,
                Colour::DIM,
            );
        }
        self.focus.draw(&self.buttons(cx), canvas);
    }
}
