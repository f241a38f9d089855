//! A document and its past, as a snapshot per gesture. "Saved" is a place in that past.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use super::Document;
use crate::model::speech::Phrase;

/// How many steps can be undone.
const DEPTH: usize = 2000;

/// Names one state of one document. No two states share one, so it can key a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Names a run of changes that undo as one, such as the typing in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(u64);

impl Gesture {
    pub fn of(source: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        source.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Debug)]
struct Snapshot {
    document: Document,
    /// What was done to get here.
    label: Phrase,
    revision: Revision,
}

#[derive(Debug)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
    present: usize,
    saved: Option<Revision>,
    /// The gesture that made the present step, while it may still add to it.
    gesture: Option<Gesture>,
}

impl History {
    /// A history that starts with `document`, which counts as saved.
    pub fn new(document: Document) -> Self {
        let revision = Revision::next();
        let snapshots = [Snapshot { document, label: phrase!("Open"), revision }].into();
        Self { snapshots, present: 0, saved: Some(revision), gesture: None }
    }

    pub fn document(&self) -> &Document {
        &self.snapshots[self.present].document
    }

    pub fn revision(&self) -> Revision {
        self.snapshots[self.present].revision
    }

    /// Makes a change as one step. One that changes nothing leaves no step, and keeps the redos.
    pub fn change<T>(&mut self, label: Phrase, edit: impl FnOnce(&mut Document) -> T) -> T {
        self.record(None, label, edit)
    }

    /// As [`Self::change`], but joins the last step if the same gesture made it.
    pub fn continue_with<T>(
        &mut self,
        gesture: Gesture,
        label: Phrase,
        edit: impl FnOnce(&mut Document) -> T,
    ) -> T {
        self.record(Some(gesture), label, edit)
    }

    /// Makes the next change a step of its own, whatever its gesture.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Goes back a step, and says what was undone.
    pub fn undo(&mut self) -> Option<Phrase> {
        let label = self.undoable()?;
        self.go_to(self.present - 1);
        Some(label)
    }

    pub fn redo(&mut self) -> Option<Phrase> {
        let label = self.redoable()?;
        self.go_to(self.present + 1);
        Some(label)
    }

    pub fn undoable(&self) -> Option<Phrase> {
        (self.present > 0).then(|| self.snapshots[self.present].label)
    }

    pub fn redoable(&self) -> Option<Phrase> {
        self.snapshots.get(self.present + 1).map(|step| step.label)
    }

    /// What each step did, oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Phrase> {
        self.snapshots.iter().map(|step| step.label)
    }

    /// The place of the present among the [labels](Self::labels).
    pub fn present(&self) -> usize {
        self.present
    }

    pub fn go_to(&mut self, step: usize) {
        self.present = step.min(self.snapshots.len() - 1);
        self.end_gesture();
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.revision())
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.revision());
        self.end_gesture();
    }

    /// Takes `document` from the disk as a step, even if it only spells the same things differently.
    pub fn reload(&mut self, document: Document) {
        self.change(phrase!("Load from the disk"), |present| *present = document.clone());
        self.snapshots[self.present].document = document;
        self.mark_saved();
    }

    /// Says that no step matches what is on disk.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    fn record<T>(
        &mut self,
        gesture: Option<Gesture>,
        label: Phrase,
        edit: impl FnOnce(&mut Document) -> T,
    ) -> T {
        let mut document = self.document().clone();
        let result = edit(&mut document);
        if document == *self.document() {
            return result;
        }
        let joins = gesture.is_some() && gesture == self.gesture;
        self.snapshots.truncate(self.present + usize::from(!joins));
        self.snapshots.push_back(Snapshot { document, label, revision: Revision::next() });
        if self.snapshots.len() > DEPTH + 1 {
            self.snapshots.pop_front();
        }
        self.present = self.snapshots.len() - 1;
        self.gesture = gesture;
        result
    }
}
