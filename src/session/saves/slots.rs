//! One adventure's saves, in a folder of their own. Writing a slot keeps what it held before: as
//! the earlier save if that was whole, and set aside for good if it wasn't.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use super::owner::Owner;
use super::{Saved, gallery};
use crate::format::{self, Error, Folders, Result, Source};
use crate::locale::Locale;
use crate::model::{Bundle, EndingId};
use crate::session::Save;
use crate::story::{Phrase, fold};

const EXTENSION: &str = "save";
const EARLIER: &str = "earlier";
const AUTOSAVE: &str = "autosave";
const MOVED: &str = "the adventure of this save is no longer here. Open it where it is now, and its saves will follow";

/// The most letters of a name that go into its file's name.
const SLUG_LETTERS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    Auto,
    /// Any text. Names that differ only in case, accents or spacing are one slot.
    Named(String),
}

#[derive(Clone, Debug)]
pub struct Slots {
    folder: PathBuf,
    source: Source,
    owner: Owner,
}

/// What is in one slot.
#[derive(Clone, Debug)]
pub struct Listing {
    pub slot: Slot,
    pub time: SystemTime,
    pub saved: std::result::Result<Saved, Damaged>,
}

/// A save that can't be read. Its file is left as it is.
#[derive(Clone, Debug)]
pub struct Damaged {
    pub error: Error,
    /// The save that it replaced, if that is whole.
    pub earlier: Option<Saved>,
}

impl Slot {
    /// Whatever the name holds, this is a short, plain name that no system reserves.
    fn stem(&self) -> String {
        match self {
            Self::Auto => AUTOSAVE.to_owned(),
            Self::Named(name) => {
                let key = fold(name).split_whitespace().collect::<Vec<_>>().join(" ");
                stem_for(name, key.as_bytes())
            }
        }
    }
}

impl Listing {
    /// Its name, its place and its age, on one line.
    pub fn summary(&self, locale: Locale, now: SystemTime) -> String {
        let name = match &self.slot {
            Slot::Auto => locale.say(Phrase::Autosave),
            Slot::Named(name) => name,
        };
        let place = match &self.saved {
            Ok(saved) => saved.save.place_name(locale),
            Err(_) => locale.say(Phrase::Damaged).to_owned(),
        };
        let age = age(now.duration_since(self.time).unwrap_or_default(), locale);
        format!("{name} ({place}, {age})")
    }
}

/// How long ago something was, in words.
pub fn age(elapsed: Duration, locale: Locale) -> String {
    let minutes = elapsed.as_secs() / 60;
    match (minutes, minutes / 60) {
        (0, _) => locale.say(Phrase::JustNow).to_owned(),
        (_, 0) => locale.fill(Phrase::MinutesAgo, &[&minutes]),
        (_, hours @ ..48) => locale.fill(Phrase::HoursAgo, &[&hours]),
        (_, hours) => locale.fill(Phrase::DaysAgo, &[&(hours / 24)]),
    }
}

impl Slots {
    /// The saves of the adventure at `source`, with those that it made under other paths. One that
    /// has none touches nothing on the disk.
    pub fn of(folders: &Folders, source: &Source, bundle: &Bundle) -> Self {
        let source = source.resolved();
        let owner = Owner::new(&source, bundle);
        // A folder and the files that stand for it have the same first file.
        let name = source.graph_files().first().map_or_else(
            || source.address().map_or("built-in".to_owned(), |it| stem_for(&it, it.as_bytes())),
            |file| stem_for(&source.name(), file.as_os_str().as_encoded_bytes()),
        );
        let usual = root(folders).join(&name);
        let is_ours = |folder: &PathBuf| match Owner::of(folder) {
            Some(before) => owner.succeeds(&before),
            None => {
                let mut saves = whole_saves(folder).peekable();
                source == Source::BuiltIn
                    || saves.peek().is_none()
                    || saves.any(|it| it.fits(bundle))
            }
        };
        let spares = (2..u32::MAX).map(|nth| root(folders).join(format!("{name}-{nth}")));
        let folder = [usual.clone()].into_iter().chain(spares).find(is_ours).unwrap_or_default();
        let slots = Self { folder, source, owner };

        let is_inherited = |other: &PathBuf| match Owner::of(other) {
            Some(owner) => slots.owner.inherits_from(&owner),
            // The first release knew an adventure by its path alone.
            None => {
                *other == usual || whole_saves(other).any(|it| slots.owner.inherits(bundle, &it))
            }
        };
        let others = entries(&root(folders)).filter(|other| *other != slots.folder);
        // If these writes fail, so will the next save, and that one says why.
        for other in others.filter(is_inherited) {
            for saved in whole_saves(&other) {
                if slots.read(&saved.slot).is_none_or(|own| own.time < saved.time) {
                    _ = slots.put(saved.slot, saved.time, saved.save);
                }
            }
            _ = gallery::read(&other).map(|found| slots.note_endings(found));
        }
        if slots.folder.exists() {
            _ = slots.owner.claim(&slots.folder);
        }
        slots
    }

    /// The latest save of any adventure, for "Continue". Of its copies, it is one whose adventure
    /// is still there.
    pub fn newest(folders: &Folders) -> Option<Listing> {
        let first = |folder: PathBuf| listings(&folder).into_iter().next().map(|it| (folder, it));
        let all: Vec<_> = entries(&root(folders)).filter_map(first).collect();
        let latest = all.iter().map(|(_, listing)| listing.time).max()?;
        let mut copies: Vec<_> = all.into_iter().filter(|(_, it)| it.time == latest).collect();
        copies.sort_by_cached_key(|(folder, _)| {
            Owner::of(folder).is_some_and(|it| it.is_at_its_path())
        });
        copies.pop().map(|(_, listing)| listing)
    }

    /// Opens the adventure that `saved` belongs to. One that has left its path is looked for
    /// beside that, and in the user's library.
    pub fn adventure_of(folders: &Folders, saved: &Saved) -> Result<(Source, Bundle)> {
        let Some(path) = saved.source.path() else {
            return Ok((saved.source.clone(), saved.source.open()?.bundle));
        };
        let if_owner = |source: Source, bundle: Bundle| {
            let listing = Self::of(folders, &source, &bundle).read(&saved.slot);
            listing.is_some_and(|it| it.time >= saved.time).then_some((source, bundle))
        };
        let there = saved.source.open().map(|it| if_owner(saved.source.clone(), it.bundle));
        let error = match there {
            Ok(Some(found)) => return Ok(found),
            Err(error) if path.exists() => return Err(error),
            _ => Error::new(MOVED).in_file(path),
        };
        let nearby = path.ancestors().skip(1).find(|folder| folder.is_dir());
        let places = nearby.map(Path::to_owned).into_iter().chain([folders.adventures()]);
        let mut sources = places.flat_map(|folder| Source::all_in(&folder));
        sources.find_map(|source| if_owner(source.clone(), source.open().ok()?.bundle)).ok_or(error)
    }

    /// Every slot in use, the latest first.
    pub fn list(&self) -> Vec<Listing> {
        listings(&self.folder)
    }

    /// What a slot holds, unless it is empty.
    pub fn read(&self, slot: &Slot) -> Option<Listing> {
        let path = self.path(slot);
        path.exists().then(|| listing(&path))
    }

    pub fn write(&self, slot: Slot, save: Save) -> Result<()> {
        self.put(slot, SystemTime::now(), save)
    }

    fn put(&self, slot: Slot, time: SystemTime, save: Save) -> Result<()> {
        let path = self.path(&slot);
        self.make_folder()?;
        match path.exists().then(|| Saved::load(&path)) {
            Some(Ok(old)) => format::write_atomic(&path.with_extension(EARLIER), old.write())?,
            Some(Err(_)) => set_aside(&path).map_err(|error| failure(&path, &error))?,
            None => {}
        }
        format::write_atomic(&path, Saved { source: self.source.clone(), slot, time, save }.write())
    }

    /// The deaths and ends that have been found, in any game.
    pub fn endings(&self) -> Result<BTreeSet<EndingId>> {
        gallery::read(&self.folder)
    }

    /// A list that can't be read is never written over.
    pub fn note_endings(&self, found: impl IntoIterator<Item = EndingId>) -> Result<()> {
        let mut all = self.endings()?;
        if found.into_iter().filter(|&id| all.insert(id)).count() == 0 {
            return Ok(());
        }
        self.make_folder()?;
        gallery::write(&self.folder, &all)
    }

    fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.folder).map_err(|error| failure(&self.folder, &error))?;
        self.owner.claim(&self.folder)
    }

    pub fn path(&self, slot: &Slot) -> PathBuf {
        self.folder.join(slot.stem()).with_extension(EXTENSION)
    }
}

fn root(folders: &Folders) -> PathBuf {
    folders.data.join("saves")
}

/// A hint of `name` for people, then a digest of `key` that tells it from its like.
fn stem_for(name: &str, key: &[u8]) -> String {
    let plain = fold(name);
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
    let slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let slug = if slug.is_empty() { "x" } else { &slug };
    format!("{slug:.SLUG_LETTERS$}-{:08x}", crc32fast::hash(key))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn listings(folder: &Path) -> Vec<Listing> {
    let files =
        entries(folder).filter(|path| format::extension(path) == EXTENSION && path.is_file());
    let mut listings: Vec<_> = files.map(|path| listing(&path)).collect();
    listings.sort_by_key(|listing| Reverse(listing.time));
    listings
}

fn whole_saves(folder: &Path) -> impl Iterator<Item = Saved> + use<> {
    let whole = |listing: Listing| listing.saved.map_or_else(|damaged| damaged.earlier, Some);
    listings(folder).into_iter().filter_map(whole)
}

fn listing(path: &Path) -> Listing {
    let error = match Saved::load(path) {
        Ok(saved) => {
            return Listing { slot: saved.slot.clone(), time: saved.time, saved: Ok(saved) };
        }
        Err(error) => error,
    };
    let earlier = Saved::load(&path.with_extension(EARLIER)).ok();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let slot = match (&earlier, stem.rsplit_once('-')) {
        (Some(earlier), _) => earlier.slot.clone(),
        (None, _) if stem == AUTOSAVE => Slot::Auto,
        (None, slug) => Slot::Named(slug.map_or(&*stem, |(slug, _)| slug).to_owned()),
    };
    Listing { slot, time: modified(path), saved: Err(Damaged { error, earlier }) }
}

fn modified(path: &Path) -> SystemTime {
    fs::metadata(path).and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH)
}

fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..u32::MAX).map(|nth| path.with_extension(format!("damaged-{nth}")));
    fs::rename(path, names.find(|name| !name.exists()).unwrap_or_default())
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("can't be written: {error}")).in_file(path)
}
