//! One adventure's saves, in a folder of their own. Writing a slot keeps what it held before: as
//! the earlier save if that was whole, and set aside for good if it wasn't.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use super::Saved;
use crate::format::{self, Error, Folders, Result, Source};
use crate::locale::Locale;
use crate::session::Save;
use crate::story::{Phrase, fold};

const EXTENSION: &str = "save";
const EARLIER: &str = "earlier";
const AUTOSAVE: &str = "autosave";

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
        let minutes = now.duration_since(self.time).unwrap_or_default().as_secs() / 60;
        let age = match (minutes, minutes / 60) {
            (0, _) => locale.say(Phrase::JustNow).to_owned(),
            (_, 0) => locale.fill(Phrase::MinutesAgo, &[&minutes]),
            (_, hours @ ..48) => locale.fill(Phrase::HoursAgo, &[&hours]),
            (_, hours) => locale.fill(Phrase::DaysAgo, &[&(hours / 24)]),
        };
        format!("{name} ({place}, {age})")
    }
}

impl Slots {
    /// Touches nothing on the disk until something is saved.
    pub fn of(folders: &Folders, source: &Source) -> Self {
        let whole = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let source = Source::new(source.path().map(whole));
        // A folder and the files that stand for it have the same first file.
        let name = source.graph_files().first().map_or_else(
            || "built-in".to_owned(),
            |file| stem_for(&source.name(), file.as_os_str().as_encoded_bytes()),
        );
        Self { folder: root(folders).join(name), source }
    }

    /// The latest save of any adventure, for "Continue".
    pub fn newest(folders: &Folders) -> Option<Listing> {
        entries(&root(folders)).flat_map(|folder| listings(&folder)).max_by_key(|it| it.time)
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
        let path = self.path(&slot);
        fs::create_dir_all(&self.folder).map_err(|error| failure(&self.folder, &error))?;
        match path.exists().then(|| Saved::load(&path)) {
            Some(Ok(old)) => format::write_atomic(&path.with_extension(EARLIER), old.write())?,
            Some(Err(_)) => set_aside(&path).map_err(|error| failure(&path, &error))?,
            None => {}
        }
        let saved = Saved { source: self.source.clone(), slot, time: SystemTime::now(), save };
        format::write_atomic(&path, saved.write())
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
    let time = fs::metadata(path).and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH);
    Listing { slot, time, saved: Err(Damaged { error, earlier }) }
}

fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..u32::MAX).map(|nth| path.with_extension(format!("damaged-{nth}")));
    fs::rename(path, names.find(|name| !name.exists()).unwrap_or_default())
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("can't be written: {error}")).in_file(path)
}
