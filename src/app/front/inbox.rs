//! Finds the file that a friend has sent, and adds it to the library.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::library::Library;
use super::notice::Notice;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus, Page};
use crate::app::screen::{Drawing, Next, Screen};
use crate::format::{self, Source};
use crate::view::{Align, Colour, LINE, Rect, Ui};

#[derive(Clone)]
enum Item {
    Open(PathBuf),
    Turn(Page<9>),
    Back,
}

pub struct Inbox {
    folder: PathBuf,
    /// Its packs, the newest first, and then its folders.
    entries: Vec<(PathBuf, Option<Ui>)>,
    page: Page<9>,
    focus: Focus,
}

impl Inbox {
    /// In the first of the usual places that has a pack.
    pub fn new(cx: &Context) -> Self {
        let has_a_pack = |inbox: &Self| inbox.entries.iter().any(|(path, _)| format::is_pack(path));
        let usual = || places(cx).cloned().map(Self::at);
        usual()
            .find(has_a_pack)
            .or_else(|| usual().next())
            .unwrap_or_else(|| Self::at(PathBuf::new()))
    }

    fn at(folder: PathBuf) -> Self {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let (mut packs, mut folders): (Vec<_>, Vec<_>) = paths
            .filter(|path| !name(path).starts_with('.') && (path.is_dir() || format::is_pack(path)))
            .partition(|path| format::is_pack(path));
        packs.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));
        folders.sort_by_cached_key(|path| name(path).to_lowercase());
        let folders = folders.into_iter().map(|path| (path, Some(Ui::Folder)));
        let entries = packs.into_iter().map(|path| (path, None)).chain(folders).collect();
        Self { folder, entries, page: Page::default(), focus: Focus::default() }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let rows = self.page.of(&self.entries).map(|(_, (path, note))| {
            let note = note.map_or("", |it| cx.say(it));
            (Face::Noted(name(path), note.into()), Item::Open(path.clone()))
        });
        let mut buttons = Button::column(72, 400, rows);
        let places: Vec<_> =
            places(cx).map(|path| (name(path), Item::Open(path.clone()))).collect();
        let places = places.iter().map(|(name, item)| (name.as_str(), item.clone()));
        let up = self.folder.parent().map(|it| (cx.say(Ui::FolderAbove), Item::Open(it.into())));
        buttons.extend(Button::row(296, 130, up.into_iter().chain(places).collect()));
        let more = self.page.next(&self.entries).map(|it| (cx.say(Ui::Next), Item::Turn(it)));
        let last = more.into_iter().chain([(cx.say(Ui::Back), Item::Back)]);
        buttons.extend(Button::row(322, 130, last.collect()));
        buttons
    }

    fn open(&mut self, path: PathBuf, cx: &Context) -> Next {
        #[cfg(test)]
        if crate::testing::is_fenced_off(&path) {
            return Next::Stay;
        }
        if path.is_dir() {
            *self = Self::at(path);
            return Next::Stay;
        }
        match cx.folders.as_ref().map(|folders| Source::Path(path).add_to(folders)) {
            Some(Ok(added)) => Next::replace(Library::after_adding(&added, cx)),
            Some(Err(error)) => Next::push(Notice::cannot_open(&error, cx)),
            None => Next::Stay,
        }
    }
}

fn places(cx: &Context) -> impl Iterator<Item = &PathBuf> {
    cx.folders.iter().flat_map(|folders| &folders.inboxes).filter(|path| path.is_dir())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Screen for Inbox {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if let Event::Paste(text) = event {
            // Windows copies a path in quotes.
            return self.open(text.trim().trim_matches('"').into(), cx);
        }
        match self.focus.handle(&self.buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Open(path))) => self.open(path, cx),
            Some(Choice::Picked(Item::Turn(page))) => {
                (self.page, self.focus) = (page, Focus::default());
                Next::Stay
            }
            Some(_) => Next::replace(Library::new(cx)),
            None => Next::Stay,
        }
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::AddAdventure));
        let line = |y| Rect::new(12, y, PAGE.w - 24, LINE);
        canvas.label(cx.say(Ui::ChoosePack), line(40), Align::Centre, Colour::PAPER);
        canvas.label(&self.folder.to_string_lossy(), line(55), Align::Centre, Colour::DIM);
        self.focus.draw(&self.buttons(cx), canvas);
    }
}
