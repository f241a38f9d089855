//! Unknown fields are kept and not remarked on, but for those that are one slip away from ours.

use super::keys::Key;
use crate::format::error::excerpt;
use crate::model::Direction;

/// Fields that other engines put in the same files.
const FOREIGN: [&str; 3] = ["rules", "if", "scenery"];

/// The one of `keys` that a [`bare`](super::keys::bare) name was surely meant to be.
pub fn meant_key(bare: &str, keys: impl IntoIterator<Item = Key>) -> Option<&'static str> {
    let is_meant = |key: &Key| key.spellings().any(|name| is_slip(bare, name));
    keys.into_iter().find(is_meant).map(Key::name)
}

pub fn meant_direction(bare: &str) -> Option<String> {
    Direction::ALL.iter().map(Direction::to_string).find(|name| is_slip(bare, name))
}

pub fn warning(written: &str, meant: &str) -> String {
    tr!("\"{0}\" is ignored: was \"{1}\" meant?", excerpt(written), meant)
}

/// Whether they differ by a letter too many, too few or wrong, or by two that are swapped.
fn is_slip(written: &str, name: &str) -> bool {
    if written.chars().count().abs_diff(name.len()) > 1 {
        return false;
    }
    let written = written.to_lowercase();
    !FOREIGN.contains(&written.as_str())
        && strsim::osa_distance(&written, &name.to_lowercase()) == 1
}
