//! A copy of unsaved work, kept within seconds of each change and offered after a crash.
//! A running editor holds a lock beside its copy, so a copy with no lock on it is an orphan.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use serde::Deserialize;
use serde_json::{Value, json};

use super::project::{Project, Stamp, make_folder_for, modified};
use crate::document::{Document, Revision};
use crate::format::{self, Error, Folders, Result, Source, limits};
use crate::model::speech::Speech;

/// Version 1 has no `files`.
const VERSION: u64 = 2;

/// Seconds from a change to its copy.
const DELAY: f64 = 2.0;

#[derive(Default)]
pub struct Recovery {
    /// Where this editor's copy goes.
    path: Option<PathBuf>,
    lock: Option<File>,
    copied: Option<Revision>,
    due: Option<f64>,
    writing: Option<JoinHandle<Result<()>>>,
    /// The newest is last.
    orphans: Vec<Orphan>,
    /// An orphan that was recovered, and goes once its work is safe elsewhere.
    adopted: Option<PathBuf>,
}

/// The copy of an editor that is no longer running.
#[derive(Clone)]
pub struct Orphan {
    /// The name of what it holds.
    pub name: String,
    pub time: SystemTime,
    path: PathBuf,
}

impl Recovery {
    pub fn new(folders: Option<&Folders>) -> Self {
        let Some(folder) = folders.map(|folders| folders.data.join("recovery")) else {
            return Self::default();
        };
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let is_orphan = |path: &PathBuf| {
            let is_held = File::open(lock_of(path))
                .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)));
            format::extension(path) == "json" && !is_held
        };
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_orphan).collect();
        paths.sort();
        let named = |path: PathBuf| {
            let name = read(&path).ok()?["name"].as_str()?.to_owned();
            Some(Orphan { name, time: modified(&path)?, path })
        };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = Some(folder.join(format!("{now}-{}.json", std::process::id())));
        Self { path, orphans: paths.into_iter().filter_map(named).collect(), ..Self::default() }
    }

    /// Call it each frame. An error is news of an earlier copy that couldn't be written.
    pub fn keep(&mut self, ctx: &egui::Context, project: &Project, is_urgent: bool) -> Result<()> {
        let (history, now) = (&project.history, ctx.input(|input| input.time));
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait()?;
        }
        if history.is_saved() {
            self.forget();
        } else if self.copied != Some(history.revision())
            && let Some(path) = self.path.clone()
        {
            let due = *self.due.get_or_insert(now + DELAY);
            if now < due && !is_urgent && self.adopted.is_none() {
                ctx.request_repaint_after(Duration::from_secs_f64(due - now + 0.05));
                return Ok(());
            }
            (self.due, self.copied) = (None, Some(history.revision()));
            let earlier = self.wait();
            make_folder_for(&path)?;
            self.lock = self
                .lock
                .take()
                .or_else(|| File::create(lock_of(&path)).ok().filter(|it| it.try_lock().is_ok()));
            let (name, source, document) =
                (project.name(), project.source.clone(), history.document().clone());
            let (stamps, adopted) = (project.stamps().to_vec(), self.adopted.take());
            let speech = Speech::current();
            self.writing = Some(std::thread::spawn(move || {
                let copy = stored(&name, source.as_ref(), &stamps, &document);
                speech.during(|| format::write_atomic(&path, copy.to_string()))?;
                adopted.as_deref().into_iter().for_each(remove);
                Ok(())
            }));
            return earlier;
        }
        Ok(())
    }

    /// The author is leaving, and has saved or declined to.
    pub fn close(&mut self) {
        self.forget();
        self.path = None;
    }

    pub fn on_offer(&self) -> Option<&Orphan> {
        self.orphans.last()
    }

    /// The work on offer, as a change to its files that can be undone.
    pub fn recover(&mut self) -> Result<Project> {
        let Orphan { path, time, .. } =
            self.orphans.pop().ok_or_else(|| Error::new(tr!("there is no copy")))?;
        let value = read(&path)?;
        let bundle =
            format::bundle::from_json(&value["bundle"]).map_err(|error| error.in_file(&path))?;
        let document = match bundle.maps.values().next().filter(|_| value["kind"] == "map") {
            Some(map) => Document::of_map(map.clone()),
            None => Document::of_bundle(bundle),
        };
        let source = value["path"].as_str().map(|path| Source::new(Some(path.into())));
        let source = source.or((value["built_in"] == true).then_some(Source::BuiltIn));
        self.adopted = Some(path);
        let Some(mut project) = source.and_then(|source| Project::open(source).ok()) else {
            let mut project = Project::unsaved(document);
            project.history.mark_unsaved();
            return Ok(project);
        };
        project.history.change(phrase!("Recover"), |present| *present = document);
        match Vec::deserialize(&value["files"]) {
            _ if project.history.is_saved() => {}
            Ok(stamps) => project.remember(stamps),
            Err(_) => project.doubt_files_after(time),
        }
        Ok(project)
    }

    pub fn discard(&mut self) {
        if let Some(Orphan { path, .. }) = self.orphans.pop() {
            remove(&path);
        }
    }

    /// Leaves the orphans for the next run to offer.
    pub fn postpone(&mut self) {
        self.orphans.clear();
    }

    /// Waits for the copy that is being written.
    pub fn wait(&mut self) -> Result<()> {
        self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()))
    }

    fn forget(&mut self) {
        self.due = None;
        self.adopted.take().as_deref().into_iter().for_each(remove);
        if self.copied.take().is_some() {
            _ = self.wait();
            self.lock = None;
            self.path.as_deref().into_iter().for_each(remove);
        }
    }
}

fn stored(name: &str, source: Option<&Source>, stamps: &[Stamp], document: &Document) -> Value {
    let path = source.and_then(Source::path).and_then(|path| std::path::absolute(path).ok());
    json!({
        "version": VERSION,
        "name": name,
        "kind": if document.lone_map().is_some() { "map" } else { "adventure" },
        "path": path.map_or_else(|| source.and_then(Source::address), |it| it.to_str().map(String::from)),
        "built_in": source == Some(&Source::BuiltIn),
        "files": serde_json::to_value(stamps).ok(),
        "bundle": format::bundle::to_json(&document.bundle()),
    })
}

fn read(path: &Path) -> Result<Value> {
    let bytes = format::read_limited(path, 2 * limits::ADVENTURE_BYTES)?;
    let value: Value = serde_json::from_slice(&bytes)
        .map_err(|error| Error::new(error.to_string()).in_file(path))?;
    match value["version"].as_u64() {
        Some(1..=VERSION) => Ok(value),
        _ => Err(Error::new(tr!("its version isn't from 1 to {0}", VERSION)).in_file(path)),
    }
}

fn lock_of(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

/// A copy that won't go is only offered once more, so failure is no news.
fn remove(copy: &Path) {
    _ = fs::remove_file(copy);
    _ = fs::remove_file(lock_of(copy));
}
