//! The deaths and endings that have been found in each adventure, with a blank for each of the rest.

use std::collections::BTreeSet;

use super::shelf::{self, Loader};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus, Page};
use crate::app::play::tale::{self, Tale};
use crate::app::screen::{Drawing, Next, Screen};
use crate::format::Source;
use crate::model::{Adventure, Bundle, EndingId, EndingKind};
use crate::session::{Epilogue, Fate, Slots, Tally};
use crate::view::art::Picture;
use crate::view::sprite::Sprite;
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

const ACROSS: usize = 5;
const FIRST_FRAME: Rect = Rect::new(48, 84, 104, 62);

#[derive(Clone, Copy)]
enum Item {
    Album,
    Ending(usize),
    Turn(Page<15>),
    Back,
}

/// One adventure's.
struct Album {
    source: Source,
    /// Without its locations, things and rules.
    adventure: Adventure,
    found: BTreeSet<EndingId>,
}

pub struct Gallery {
    /// Never empty: those of the built-in adventures, and of any other with something in it.
    albums: Vec<Album>,
    loader: Loader,
    open: usize,
    page: Page<15>,
    /// Those of the page's endings that have been found and have one.
    pictures: Vec<Option<Picture>>,
    focus: Focus,
    /// The ending that is being read again.
    reading: Option<(usize, Tale)>,
}

impl Album {
    fn of(source: Source, bundle: Bundle, cx: &mut Context) -> Option<Self> {
        let found = cx.folders.as_ref().map(|it| Slots::of(it, &source, &bundle).endings());
        let found = found.and_then(|it| it.map_err(|error| cx.warn(error.to_string())).ok());
        let Adventure { title, mut endings, .. } = bundle.adventure;
        endings.sort_by_key(|ending| ending.kind != EndingKind::End);
        let adventure = Adventure { title, endings, ..Adventure::default() };
        let album = Self { source, adventure, found: found.unwrap_or_default() };
        (album.source.path().is_none() || !album.found.is_empty()).then_some(album)
    }

    /// What it shows of an ending, if that has been found.
    fn epilogue(&self, index: usize, cx: &Context) -> Option<Epilogue<'_>> {
        let id = self.adventure.endings[index].id;
        self.found.contains(&id).then(|| Epilogue::of(Fate::Ending(id), &self.adventure, cx.locale))
    }
}

impl Gallery {
    pub fn new(cx: &mut Context) -> Self {
        let album = |source: Source| Album::of(source.clone(), source.open().ok()?.bundle, cx);
        let albums = Source::ALL_BUILT_IN.into_iter().filter_map(album).collect();
        let loader = Loader::of(shelf::own_sources(cx));
        let (page, pictures, focus) = Default::default();
        let mut gallery = Self { albums, loader, open: 0, page, pictures, focus, reading: None };
        gallery.turn_to(page, cx);
        gallery
    }

    fn album(&self) -> &Album {
        &self.albums[self.open]
    }

    fn turn_to(&mut self, page: Page<15>, cx: &Context) {
        let album = self.album();
        let picture =
            |(index, _)| shelf::small_picture(&album.source, album.epilogue(index, cx)?.picture?);
        self.pictures = page.of(&album.adventure.endings).map(picture).collect();
        (self.page, self.focus) = (page, Focus::default());
    }

    fn picture(&self, index: usize, canvas: &Canvas) -> Picture {
        let (_, stock) = tale::livery(self.album().adventure.endings[index].kind);
        let own = self.page.of(&self.album().adventure.endings).zip(&self.pictures);
        let own = own.filter(|((it, _), _)| *it == index).find_map(|(_, picture)| picture.clone());
        own.unwrap_or_else(|| canvas.art.sheet(stock).clone())
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let back = (cx.say(Ui::Back), Item::Back);
        if self.reading.is_some() {
            return Button::row(322, 130, vec![back]);
        }
        let Album { source, adventure, .. } = self.album();
        let place = format!("{}/{}", self.open + 1, self.albums.len());
        let dial = Face::Dial(shelf::title(source, adventure, cx), place);
        let mut buttons = Button::column(42, 360, [(dial, Item::Album)]);
        buttons.extend(self.page.of(&adventure.endings).enumerate().map(|(place, (index, _))| {
            let area = FIRST_FRAME.column(place % ACROSS, 6).row(place / ACROSS, 6);
            Button { area, face: Face::Blank, action: Item::Ending(index) }
        }));
        let more = self.page.next(&adventure.endings).map(|it| (cx.say(Ui::Next), Item::Turn(it)));
        buttons.extend(Button::row(322, 130, more.into_iter().chain([back]).collect()));
        buttons
    }

    fn draw_frame(&self, canvas: &mut Canvas, area: Rect, index: usize, cx: &Context) {
        let inside = area.inset(4);
        if self.album().epilogue(index, cx).is_some() {
            canvas.picture(&self.picture(index, canvas), inside, Colour::WHITE);
            return;
        }
        canvas.fill(inside, Colour::INK);
        match self.album().adventure.endings[index].kind {
            EndingKind::End => canvas.heading("?", inside, Align::Centre, Colour::GOLD.faded(0.6)),
            EndingKind::Death => {
                canvas.stretched(Sprite::SKULL, inside.centred(32, 32), Colour::FAINT)
            }
        }
    }
}

impl Screen for Gallery {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        let buttons = self.buttons(cx);
        if let Some((_, tale)) = &mut self.reading {
            if !tale.scroll(event, cx) && Focus::default().handle(&buttons, event, cx).is_some() {
                self.reading = None;
            }
            return Next::Stay;
        }
        match self.focus.handle(&buttons, event, cx) {
            Some(choice @ (Choice::Picked(Item::Album) | Choice::TurnedBack(_))) => {
                let all = Vec::from_iter(0..self.albums.len());
                self.open = menu::turned(&all, self.open, matches!(choice, Choice::Picked(_)));
                self.turn_to(Page::default(), cx);
            }
            Some(Choice::Picked(Item::Ending(index))) => {
                self.reading = self.album().epilogue(index, cx).map(|_| (index, Tale::default()));
            }
            Some(Choice::Picked(Item::Turn(page))) => self.turn_to(page, cx),
            Some(Choice::Picked(Item::Back) | Choice::Back) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn prepare(&mut self, cx: &mut Context) -> Next {
        let loaded = self.loader.poll();
        self.albums.extend(loaded.and_then(|(source, bundle)| Album::of(source, bundle, cx)));
        Next::Stay
    }

    #[cfg(test)]
    fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        let (album, buttons) = (&self.albums[self.open], self.buttons(cx));
        let picture = self.reading.as_ref().map(|&(index, _)| self.picture(index, canvas));
        if let Some(((index, tale), picture)) = self.reading.as_mut().zip(picture) {
            album.epilogue(*index, cx).into_iter().for_each(|it| tale.draw(canvas, it, &picture));
            return Focus::default().draw(&buttons, canvas);
        }
        menu::heading(canvas, cx.say(Ui::Gallery));
        let line = |y| Rect::new(12, y, PAGE.w - 24, LINE);
        let kinds = [(Ui::EndingsFound, EndingKind::End), (Ui::DeathsFound, EndingKind::Death)];
        let tallies =
            kinds.map(|(words, it)| (words, Tally::of_endings(&album.adventure, it, &album.found)));
        canvas.label(&tale::tallies(tallies, cx), line(67), Align::Centre, Colour::PAPER);
        self.focus.draw(&buttons, canvas);
        for button in &buttons {
            if let Item::Ending(index) = button.action {
                self.draw_frame(canvas, button.area, index, cx);
            }
        }
        if let Some(Item::Ending(index)) = self.focus.button(&buttons).map(|it| it.action) {
            let found = album.epilogue(index, cx).map(|it| (it.title, tale::livery(it.kind).0));
            let (title, colour) = found.unwrap_or((cx.say(Ui::NotFound), Colour::DIM));
            canvas.label(title, line(296), Align::Centre, colour);
        }
    }
}
