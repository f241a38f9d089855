//! The title screen.

use super::arcade::Arcade;
use super::gallery::Gallery;
use super::library::Library;
use super::lobby::Lobby;
use super::{Notice, Options};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::editor::EditorScreen;
use crate::app::frame::PAGE;
use crate::app::menu::{Button, Choice, Focus};
use crate::app::play::Play;
use crate::app::screen::{Backdrop, Drawing, Next, Screen};
use crate::editor::Opening;
use crate::format::Source;
use crate::session::{Listing, Slots};
use crate::view::art::Sheet;
use crate::view::{Align, Colour, Rect, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    NewGame,
    Arcade,
    Adventures,
    Gallery,
    Editor,
    Options,
    Quit,
}

pub struct Title {
    focus: Focus,
    latest: Option<Listing>,
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        Self { focus: Focus::default(), latest: cx.folders.as_ref().and_then(Slots::newest) }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let first = [(Ui::Continue, Item::Continue), (Ui::NewGame, Item::NewGame)];
        let pairs = [
            [(Ui::Arcade, Item::Arcade), (Ui::Adventures, Item::Adventures)],
            [(Ui::Gallery, Item::Gallery), (Ui::Editor, Item::Editor)],
            [(Ui::Options, Item::Options), (Ui::Quit, Item::Quit)],
        ];
        let first = &first[usize::from(self.latest.is_none())..];
        let rows = first.chunks(1).chain(pairs.iter().map(<[_; 2]>::as_slice));
        let top = if self.latest.is_some() { 172 } else { 184 };
        let row = |(row, y): (&[(Ui, Item)], i32)| {
            let labels = row.iter().map(|&(words, item)| (cx.say(words), item));
            Button::row(y, if row.len() == 1 { 246 } else { 120 }, labels.collect())
        };
        rows.zip((top..).step_by(26)).flat_map(row).collect()
    }
}

impl Screen for Title {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        let Some(Choice::Picked(item)) = self.focus.handle(&self.buttons(cx), event, cx) else {
            return Next::Stay;
        };
        match item {
            Item::Continue => match self.latest.as_ref().map(|listing| &listing.saved) {
                Some(Ok(saved)) => Play::continuing(saved.clone(), cx)
                    .map_or_else(|error| Next::push(Notice::cannot_open(&error, cx)), Next::push),
                Some(Err(damaged)) => Next::push(Notice::damaged_save(damaged.clone(), cx)),
                None => Next::Stay,
            },
            Item::NewGame => Next::Push(Lobby::for_adventure(Source::BuiltIn, cx)),
            Item::Arcade => Next::push(Arcade::new(None, cx)),
            Item::Adventures => Next::push(Library::new(cx)),
            Item::Gallery => Next::push(Gallery::new(cx)),
            Item::Editor => Next::push(EditorScreen::new(Opening::Blank, cx)),
            Item::Options => Next::push(Options::default()),
            Item::Quit => Next::Quit,
        }
    }

    fn draw(&mut self, Drawing { canvas, viewport, .. }: &mut Drawing, cx: &Context) {
        canvas.picture(canvas.art.sheet(Sheet::Logo), Rect::new(0, 14, PAGE.w, 120), Colour::WHITE);
        let strip = |y| Rect { y, h: 17, ..viewport.whole() };
        let controls = cx.settings.bindings.summary(cx.controls.last_used, cx.locale);
        for (area, text, colour) in
            [(strip(138), cx.say(Ui::Tagline), Colour::PAPER), (strip(338), &controls, Colour::DIM)]
        {
            canvas.fill(
                area.centred(canvas.font().width(text) + 20, area.h),
                Colour::INK.faded(0.75),
            );
            canvas.label(text, area, Align::Centre, colour);
        }
        self.focus.draw(&self.buttons(cx), canvas);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo { light: 0.55 }
    }

    fn shown(&mut self, cx: &mut Context) {
        let fresh = Self::new(cx);
        let focus =
            if fresh.latest.is_some() == self.latest.is_some() { self.focus } else { fresh.focus };
        *self = Self { focus, ..fresh };
    }
}
