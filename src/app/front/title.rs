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
use crate::app::online::{Hosting, Joining};
use crate::app::play::Play;
use crate::app::screen::{Backdrop, Drawing, Next, Screen};
use crate::editor::Opening;
use crate::format::Source;
use crate::net::Words;
use crate::session::{Listing, Slots};
use crate::view::art::Sheet;
use crate::view::{Align, Colour, Rect, Ui};

/// Something to play, alone or as a host.
#[derive(Clone, Copy, PartialEq)]
pub enum Pastime {
    Continue,
    NewGame,
    Arcade,
    Adventures,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play(Pastime),
    Host,
    Join,
    Gallery,
    Editor,
    Options,
    Quit,
}

impl Pastime {
    pub const ALL: [Self; 4] = [Self::Continue, Self::NewGame, Self::Arcade, Self::Adventures];

    pub const fn name(self) -> Ui {
        match self {
            Self::Continue => Ui::Continue,
            Self::NewGame => Ui::NewGame,
            Self::Arcade => Ui::Arcade,
            Self::Adventures => Ui::Adventures,
        }
    }

    pub fn start(self, latest: Option<&Listing>, cx: &mut Context) -> Next {
        match self {
            Self::Continue => latest.map_or(Next::Stay, |it| Next::Push(resumed(it, cx))),
            Self::NewGame => Next::Push(Lobby::for_adventure(Source::BuiltIn, cx)),
            Self::Arcade => Next::push(Arcade::new(None, cx)),
            Self::Adventures => Next::push(Library::new(cx)),
        }
    }
}

/// The saved game, or the reason why it won't open.
pub(super) fn resumed(listing: &Listing, cx: &mut Context) -> Box<dyn Screen> {
    match listing.saved.clone().map(|saved| Play::continuing(saved, cx)) {
        Ok(Ok(play)) => Box::new(play),
        Ok(Err(error)) => Box::new(Notice::cannot_open(&error, cx)),
        Err(damaged) => Box::new(Notice::damaged_save(damaged, cx)),
    }
}

pub fn latest_save(cx: &Context) -> Option<Listing> {
    cx.folders.as_ref().and_then(Slots::newest)
}

pub struct Title {
    focus: Focus,
    latest: Option<Listing>,
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        Self { focus: Focus::default(), latest: latest_save(cx) }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let [resume, new, arcade, adventures] =
            Pastime::ALL.map(|it| (cx.say(it.name()), Item::Play(it)));
        let rows = [
            vec![resume],
            vec![new],
            vec![arcade, adventures],
            vec![(cx.say(Words::Host), Item::Host), (cx.say(Words::Join), Item::Join)],
            vec![(cx.say(Ui::Gallery), Item::Gallery), (cx.say(Ui::Editor), Item::Editor)],
            vec![(cx.say(Ui::Options), Item::Options), (cx.say(Ui::Quit), Item::Quit)],
        ];
        let (top, skipped) = if self.latest.is_some() { (168, 0) } else { (180, 1) };
        let row = |(labels, y): (Vec<_>, i32)| {
            Button::row(y, if labels.len() == 1 { 246 } else { 120 }, labels)
        };
        rows.into_iter().skip(skipped).zip((top..).step_by(26)).flat_map(row).collect()
    }
}

impl Screen for Title {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        let Some(Choice::Picked(item)) = self.focus.handle(&self.buttons(cx), event, cx) else {
            return Next::Stay;
        };
        match item {
            Item::Play(pastime) => pastime.start(self.latest.as_ref(), cx),
            Item::Host => Hosting::open(cx),
            Item::Join => Next::push(Joining::new()),
            Item::Gallery => Next::push(Gallery::new(cx)),
            Item::Editor => Next::push(EditorScreen::new(Opening::Blank, cx)),
            Item::Options => Next::push(Options::default()),
            Item::Quit => Next::Quit,
        }
    }

    fn draw(&mut self, Drawing { canvas, viewport, .. }: &mut Drawing, cx: &Context) {
        canvas.picture(canvas.art.sheet(Sheet::Logo), Rect::new(0, 14, PAGE.w, 120), Colour::WHITE);
        let strip = |y| Rect { y, h: 17, ..viewport.whole() };
        let controls = cx.controls_line(cx.controls.last_used);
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
