//! The list of adventures, with what is known of the one that has the focus.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex, OnceLock};

use super::inbox::Inbox;
use super::lobby::Lobby;
use super::shelf::{self, Loader};
use crate::app::context::Context;
use crate::app::editor::EditorScreen;
use crate::app::frame::PAGE;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Choice, Face, Focus, Page};
use crate::app::screen::{Drawing, Next, Screen};
use crate::app::{Event, online};
use crate::dungeon::stats::SECOND;
use crate::editor::Opening;
use crate::format::{Added, Opened, Source};
use crate::model::{About, Adventure};
use crate::proof::check::{self, Standing};
use crate::view::art::{Picture, Sheet};
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

const FIRST_ROW: Rect = Rect::new(14, 44, 226, BUTTON_HEIGHT);
const CARD: Rect = Rect::new(306, 42, 320, 268);

#[derive(Clone, Copy)]
enum Item {
    Play(usize),
    Edit(usize),
    Add,
    Turn(Page<11>),
    Back,
}

struct Entry {
    source: Source,
    title: String,
    /// Its cover is the one that is shown, whether or not the author chose it.
    about: About,
    cover: OnceCell<Option<Picture>>,
    /// Filled by the proof, which begins once the entry has had the focus.
    verdict: Option<Arc<OnceLock<Standing>>>,
}

pub struct Library {
    /// One of the user's goes by its file's name until it is loaded.
    entries: Vec<Entry>,
    loader: Loader,
    page: Page<11>,
    focus: Focus,
    chosen: usize,
    /// The ticks for which that one has been chosen.
    rested: u32,
    /// What came of adding the chosen one.
    news: Option<Ui>,
}

impl Entry {
    fn new(source: Source, adventure: Adventure, cx: &Context) -> Self {
        let cover = adventure.cover().map(str::to_owned);
        Self {
            title: shelf::title(&source, &adventure, cx),
            about: About { cover, ..adventure.about },
            cover: OnceCell::new(),
            verdict: None,
            source,
        }
    }

    /// No pack is taken at its word: the proof runs here, on a thread of its own.
    fn prove(&mut self) {
        let (source, verdict) = (self.source.clone(), Arc::new(OnceLock::new()));
        self.verdict = Some(Arc::clone(&verdict));
        std::thread::spawn(move || {
            // A proof can't be stopped, so one from a list that has closed is waited for.
            static TURN: Mutex<()> = Mutex::new(());
            let _turn = TURN.lock();
            if Arc::strong_count(&verdict) > 1 {
                verdict.get_or_init(|| standing_of(&source).unwrap_or(Standing::Faulty));
            }
        });
    }

    fn standing(&self) -> Option<Standing> {
        self.verdict.as_ref()?.get().copied()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        canvas.border(CARD, Border::Panel);
        let line = |y, lines| Rect::new(CARD.x + 12, CARD.y + y, CARD.w - 24, lines * LINE);
        let read = || shelf::small_picture(&self.source, self.about.cover.as_deref()?);
        let cover = self.cover.get_or_init(read).as_ref().unwrap_or(canvas.art.sheet(Sheet::End));
        canvas.picture(cover, Rect { y: CARD.y + 7, ..CARD.centred(288, 162) }, Colour::WHITE);
        canvas.label(&self.title, line(171, 1), Align::Centre, Colour::GOLD);
        let byline = match cx.locale.read(&self.about.author) {
            "" if self.source.path().is_none() => cx.say(Ui::Shipped).to_owned(),
            "" => self.source.name(),
            author => cx.locale.fill(Ui::By, &[&author]),
        };
        canvas.label(&byline, line(183, 1), Align::Centre, Colour::DIM);
        canvas.paragraph(
            cx.locale.read(&self.about.blurb),
            line(198, 4),
            Align::Centre,
            Colour::PAPER,
        );
        let colour = match self.standing() {
            Some(Standing::Proved) => Colour::GREEN,
            Some(Standing::CanGetStuck | Standing::Undecided) => Colour::GOLD,
            Some(Standing::Faulty | Standing::Unbeatable) => Colour::RED,
            Some(Standing::Endless) | None => Colour::DIM,
        };
        let verdict = self.standing().map_or(cx.say(Ui::Proving), |it| cx.locale.say(it));
        canvas.label(verdict, line(250, 1), Align::Centre, colour);
    }
}

fn standing_of(source: &Source) -> Option<Standing> {
    let Opened { bundle, mut problems } = source.open().ok()?;
    let bundle = bundle.into();
    problems.extend(check::adventure(&bundle));
    Some(Standing::of(bundle.adventure.has_a_winning_end(), &problems))
}

impl Library {
    pub fn new(cx: &Context) -> Self {
        let built_in = Source::ALL_BUILT_IN.into_iter().map(|source| {
            let adventure = source.open().map(|it| it.bundle.adventure).unwrap_or_default();
            Entry::new(source, adventure, cx)
        });
        let own = shelf::own_sources(cx);
        let unread = own.iter().map(|it| Entry::new(it.clone(), Adventure::default(), cx));
        Self {
            entries: built_in.chain(unread).collect(),
            loader: Loader::of(own),
            page: Page::default(),
            focus: Focus::default(),
            chosen: 0,
            rested: 0,
            news: None,
        }
    }

    pub fn after_adding(added: &Added, cx: &Context) -> Self {
        let news = online::news_of(added);
        let (library, source) = (Self::new(cx), added.source());
        let chosen = library.entries.iter().position(|it| it.source == source).unwrap_or_default();
        let mut library = Self { chosen, page: Page::holding(chosen), news: Some(news), ..library };
        let buttons = library.buttons(cx);
        library.focus.move_to(&buttons, |it| matches!(*it, Item::Play(it) if it == chosen));
        library
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let rows = self.page.of(&self.entries).enumerate().flat_map(|(row, (index, entry))| {
            let area = FIRST_ROW.row(row, 3);
            let edit = Rect { x: area.right() + 3, w: 54, ..area };
            // Editions of one adventure are told apart by their files.
            let has_a_twin = self.entries.iter().filter(|it| it.title == entry.title).count() > 1;
            let note = if has_a_twin { entry.source.name() } else { String::new() };
            let face = Face::Noted(entry.title.clone(), note);
            [
                Button { area, face, action: Item::Play(index) },
                Button::new(edit, cx.say(Ui::EditThis), Item::Edit(index)),
            ]
        });
        let add = cx.folders.as_ref().map(|_| (cx.say(Ui::AddAdventure), Item::Add));
        let more = self.page.next(&self.entries).map(|it| (cx.say(Ui::Next), Item::Turn(it)));
        let last = add.into_iter().chain(more).chain([(cx.say(Ui::Back), Item::Back)]);
        rows.chain(Button::row(316, 150, last.collect())).collect()
    }
}

impl Screen for Library {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        let buttons = self.buttons(cx);
        let choice = self.focus.handle(&buttons, event, cx);
        if let Some(Item::Play(index) | Item::Edit(index)) =
            self.focus.button(&buttons).map(|it| it.action)
            && std::mem::replace(&mut self.chosen, index) != index
        {
            (self.news, self.rested) = (None, 0);
        }
        let source = || self.entries[self.chosen].source.clone();
        match choice {
            Some(Choice::Picked(Item::Play(_))) => {
                Next::Replace(Lobby::for_adventure(source(), cx))
            }
            Some(Choice::Picked(Item::Edit(_))) => {
                Next::replace(EditorScreen::new(Opening::Source(source()), cx))
            }
            Some(Choice::Picked(Item::Add)) => Next::replace(Inbox::new(cx)),
            Some(Choice::Picked(Item::Turn(page))) => {
                (self.page, self.focus) = (page, Focus::default());
                self.chosen = page.of(&self.entries).next().map_or(0, |(index, _)| index);
                Next::Stay
            }
            Some(_) => Next::Pop,
            None => Next::Stay,
        }
    }

    /// No proof begins for an entry that the focus only passes over.
    fn tick(&mut self, _: &mut Context) -> Next {
        self.rested = self.rested.saturating_add(1);
        let entry = &mut self.entries[self.chosen];
        if self.rested > SECOND / 4 && entry.verdict.is_none() {
            entry.prove();
        }
        Next::Stay
    }

    fn prepare(&mut self, cx: &mut Context) -> Next {
        if let Some((source, bundle)) = self.loader.poll()
            && let Some(entry) = self.entries.iter_mut().find(|it| it.source == source)
        {
            let verdict = entry.verdict.take();
            *entry = Entry { verdict, ..Entry::new(source, bundle.adventure, cx) };
        }
        Next::Stay
    }

    #[cfg(test)]
    fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::Adventures));
        let (entry, buttons) = (&self.entries[self.chosen], self.buttons(cx));
        entry.draw(canvas, cx);
        let is_on_edit =
            self.focus.button(&buttons).is_some_and(|it| matches!(it.action, Item::Edit(_)));
        let remark =
            (is_on_edit && entry.source.is_sealed()).then_some(Ui::EditMeans).or(self.news);
        let words = remark.map_or("", |it| cx.say(it));
        canvas.label(words, Rect { y: 342, h: LINE, ..PAGE }, Align::Centre, Colour::PAPER);
        self.focus.draw(&buttons, canvas);
    }
}
