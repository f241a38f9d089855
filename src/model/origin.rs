//! What a value remembers of the file that it came from, so that saving can leave alone whatever
//! the author didn't change. An origin never makes two values unequal.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::Problem;

/// The stretch of a file's text that a value was read from, if it was read at all.
#[derive(Clone, Default)]
pub(crate) struct Origin(Option<(Arc<String>, Range<u32>)>);

impl Origin {
    pub fn new(text: &Arc<String>, span: Range<u32>) -> Self {
        Self(Some((Arc::clone(text), span)))
    }

    /// The whole file, and the value's bytes in it.
    pub fn get(&self) -> Option<(&Arc<String>, Range<u32>)> {
        self.0.as_ref().map(|(text, span)| (text, span.clone()))
    }

    /// Where the value starts, if it was read from this very `text`.
    pub fn start_in(&self, text: &Arc<String>) -> Option<u32> {
        self.get().filter(|(own, _)| Arc::ptr_eq(own, text)).map(|(_, span)| span.start)
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The origin of each of an adventure's four files.
pub(crate) type Origins = [Origin; 4];

/// A value that the model can't hold, such as an exit in direction 13.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unread {
    pub problem: Problem,
    pub origin: Origin,
}

/// What a map's file said besides the map.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct MapOrigin {
    /// The version byte, if the file had the classic layout.
    pub classic: Option<u8>,
    /// Bits that a later release may give a meaning.
    pub flags: u32,
}

impl PartialEq for MapOrigin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for MapOrigin {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
