//! A document with its files. It remembers what they held when it last read or wrote them, and so
//! can tell when another program has changed one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::document::{Document, History};
use crate::format::{self, Error, Fingerprint, MapFormat, Meant, Result, Source, limits};
use crate::model::{Map, Problem};

pub struct Project {
    pub history: History,
    /// Where it was opened or last saved.
    pub source: Option<Source>,
    /// What was wrong with its files when they were read.
    pub problems: Vec<Problem>,
    stamps: Vec<Stamp>,
    last_check: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stamp {
    /// Absolute.
    path: PathBuf,
    #[serde(skip)]
    modified: Option<SystemTime>,
    seen: Option<Fingerprint>,
}

impl Project {
    pub fn unsaved(document: Document) -> Self {
        let (problems, stamps) = Default::default();
        Self { history: History::new(document), source: None, problems, stamps, last_check: 0.0 }
    }

    /// Opens it, flaws and all. A path with nothing there yet gives a new map or adventure.
    pub fn open(source: Source) -> Result<Self> {
        let (document, problems) = match source.path() {
            Some(path) if matches!(path.try_exists(), Ok(false)) && source.can_save() => (
                if source.is_map() {
                    Document::of_map(Map::empty_room())
                } else {
                    Document::new_adventure()
                },
                Vec::new(),
            ),
            _ => read(&source)?,
        };
        let mut project = Self { source: Some(source), problems, ..Self::unsaved(document) };
        project.take_stamps();
        Ok(project)
    }

    pub fn name(&self) -> String {
        let is_map = self.history.document().lone_map().is_some();
        match &self.source {
            Some(Source::BuiltIn) => tr!("Manopla (built in)").to_owned(),
            Some(Source::Path(path)) if is_map => {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            Some(source) => source.name(),
            None => if is_map { tr!("Untitled map") } else { tr!("Untitled adventure") }.to_owned(),
        }
    }

    /// Whether its own files can hold all of it. A lone locations file has no title, start or items.
    pub fn can_save(&self) -> bool {
        let Some(source) = self.source.as_ref().filter(|source| source.can_save()) else {
            return false;
        };
        let is_bare = !self.history.document().outline().needs_a_header();
        source.is_map() || is_bare || self.folder().is_some()
    }

    /// The folder that is all its own, or will be.
    pub fn folder(&self) -> Option<PathBuf> {
        let source = self.source.as_ref()?;
        let path = source.path()?;
        if !path.exists() && path.extension().is_none() {
            return Some(path.to_owned());
        }
        source.own_folder().map(Path::to_owned)
    }

    pub fn save(&mut self) -> Result<()> {
        let source = self.source.clone().unwrap_or_default();
        match source.path() {
            Some(path) if source.is_map() || !path.exists() && self.folder().is_some() => {
                self.save_as(path)
            }
            _ => {
                source.save(&self.history.document().bundle())?;
                self.saved_in(source);
                Ok(())
            }
        }
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let document = self.history.document();
        if let Some(map) = document.lone_map() {
            make_folder_for(path)?;
            format::save_map(path, map)?;
        } else {
            let source = self.source.clone().filter(|_| self.lost_folder().is_none());
            let source = source.unwrap_or_else(|| Source::Path(path.to_owned()));
            source.save_copy(&document.bundle(), path)?;
        }
        self.saved_in(Source::Path(path.to_owned()));
        Ok(())
    }

    pub fn reload(&mut self) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        let (document, problems) = read(source)?;
        self.problems = problems;
        self.history.reload(document);
        self.take_stamps();
        Ok(())
    }

    /// A file that no longer holds what this project last saw in it.
    pub fn changed_outside(&self) -> Option<&Path> {
        let differs = |stamp: &&Stamp| Meant::Seen(stamp.seen).loss(&stamp.path).is_some();
        self.stamps.iter().find(differs).map(|stamp| stamp.path.as_path())
    }

    /// The folder that its files were in, if that has been renamed, moved or deleted.
    pub fn lost_folder(&self) -> Option<&Path> {
        let first = self.stamps.iter().find(|stamp| stamp.seen.is_some())?;
        first.path.parent().filter(|folder| !folder.is_dir())
    }

    /// Where it would be saved in the one folder, beside the lost one, that holds the very same
    /// files. Their dates tell it from a backup.
    pub fn renamed(&self) -> Option<PathBuf> {
        let lost = self.lost_folder()?;
        let holds_the_same = |folder: &PathBuf| {
            self.stamps.iter().all(|stamp| {
                let Ok(file) = stamp.path.strip_prefix(lost).map(|name| folder.join(name)) else {
                    return true;
                };
                stamp.modified.is_none_or(|time| modified(&file) == Some(time))
                    && Fingerprint::of(&file) == stamp.seen
            })
        };
        let beside = fs::read_dir(lost.parent()?).ok()?.flatten().map(|entry| entry.path());
        let mut found = beside.filter(|path| path.is_dir()).filter(holds_the_same);
        let folder = found.next().filter(|_| found.next().is_none())?;
        let path = std::path::absolute(self.source.as_ref()?.path()?).ok()?;
        Some(folder.join(path.strip_prefix(lost).ok()?).components().collect())
    }

    /// Takes its files to be at `path` from now on.
    pub fn follow_to(&mut self, path: PathBuf) {
        self.source = Some(Source::Path(path));
        self.take_stamps();
    }

    pub fn stamps(&self) -> &[Stamp] {
        &self.stamps
    }

    /// Takes its files to have last been seen as an earlier run of the editor saw them.
    pub fn remember(&mut self, stamps: Vec<Stamp>) {
        self.stamps = stamps;
    }

    /// Takes whatever was written after `time` to be another program's work.
    pub fn doubt_files_after(&mut self, time: SystemTime) {
        let later = self.stamps.iter_mut().filter(|stamp| stamp.modified > Some(time));
        later.for_each(|stamp| stamp.seen = None);
    }

    /// Whether a file has changed since the last check. It is cheap enough to ask on every frame.
    pub fn poll_changes(&mut self, now: f64) -> bool {
        const WATCHED: usize = 200;
        if now < self.last_check + 1.0 {
            return false;
        }
        self.last_check = now;
        let mut touched = false;
        for stamp in self.stamps.iter_mut().take(WATCHED) {
            let modified = modified(&stamp.path).or(stamp.modified);
            touched |= std::mem::replace(&mut stamp.modified, modified) != modified;
        }
        touched && self.changed_outside().is_some()
    }

    /// Says whether a map's name is already some file's, which a new map must not replace.
    pub fn map_exists(&self) -> impl Fn(&str) -> bool + use<> {
        let source = self.source.clone();
        move |name| source.as_ref().is_some_and(|source| source.map_path(name).is_some())
    }

    /// Copies a PNG in among the adventure's pictures, and returns its name there.
    pub fn add_picture(&self, path: &Path) -> Result<String> {
        let folder =
            self.folder().ok_or_else(|| Error::new(tr!("save the adventure in a folder first")))?;
        let bytes = format::read_limited(path, limits::PICTURE_BYTES)?;
        format::picture::read(&bytes).map_err(|error| error.in_file(path))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let copy = folder.join("pictures").join(&name);
        if Meant::Seen(Fingerprint::of(path)).loss(&copy).is_some() {
            return Err(Error::new(tr!(
                "the adventure already has another picture with this name"
            ))
            .in_file(copy));
        }
        make_folder_for(&copy)?;
        format::write_atomic(&copy, bytes).map(|()| name)
    }

    fn saved_in(&mut self, source: Source) {
        self.source = Some(source);
        self.history.mark_saved();
        self.take_stamps();
    }

    fn take_stamps(&mut self) {
        let Some(source) = &self.source else { return };
        let names = self
            .history
            .document()
            .map_names()
            .filter(|name| MapFormat::of(name.as_ref()).is_some());
        let files =
            source.graph_files().into_iter().chain(names.filter_map(|name| source.map_path(name)));
        let stamp =
            |path: PathBuf| Stamp { modified: modified(&path), seen: Fingerprint::of(&path), path };
        self.stamps = files.filter_map(|path| std::path::absolute(path).ok()).map(stamp).collect();
    }
}

fn read(source: &Source) -> Result<(Document, Vec<Problem>)> {
    if let Some(path) = source.path().filter(|_| source.is_map()) {
        return Ok((Document::of_map(format::load_map(path)?), Vec::new()));
    }
    let opened = source.open_to_mend()?;
    Ok((Document::of_bundle(opened.bundle), opened.problems))
}

pub fn make_folder_for(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)
        .map_err(|error| Error::new(tr!("its folder can't be made: {0}", error)).in_file(file))
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
