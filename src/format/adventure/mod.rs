//! An adventure's JSON files, to the model and back. Writing what was read gives the same text.
//!
//! Each part of an adventure has its usual file, but the locations file may hold most of them in
//! an object that wraps its list. A part is written back to wherever it was found.

pub(super) mod fields;
pub(super) mod keys;
mod patch;
mod reading;
mod records;
pub(super) mod rooms;
mod rules;
pub(super) mod slips;
pub(super) mod values;
mod writing;

pub use reading::{PartialAdventure, other_encoding, read};
pub use writing::{Shape, write, write_files};

use super::json::tree::{Kind, Node};
use fields::Object;
use keys::Key;

/// The version of an adventure with no rules, and of one with some.
const PLAIN_VERSION: u32 = 1;
const VERSION: u32 = 2;

/// One of an adventure's four files, in the order that they are searched for a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Header,
    Locations,
    Endings,
    Rules,
}

impl File {
    pub const ALL: [Self; 4] = [Self::Header, Self::Locations, Self::Endings, Self::Rules];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Header => "adventure.json",
            Self::Locations => "locations.json",
            Self::Endings => "death_infos.json",
            Self::Rules => "rules.json",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Title,
    Author,
    Blurb,
    Cover,
    Start,
    Items,
    Locations,
    Endings,
    Rules,
}

impl Part {
    const ALL: [Self; 9] = [
        Self::Title,
        Self::Author,
        Self::Blurb,
        Self::Cover,
        Self::Start,
        Self::Items,
        Self::Locations,
        Self::Endings,
        Self::Rules,
    ];

    /// Those that can stand in another's file. There, the rest are some other engine's fields,
    /// or locations that go by name.
    const MOVABLE: [Self; 5] =
        [Self::Title, Self::Start, Self::Items, Self::Locations, Self::Endings];

    const fn key(self) -> Key {
        match self {
            Self::Title => keys::TITLE,
            Self::Author => keys::AUTHOR,
            Self::Blurb => keys::BLURB,
            Self::Cover => keys::COVER,
            Self::Start => keys::START,
            Self::Items => keys::ITEMS,
            Self::Locations => keys::LOCATIONS,
            Self::Endings => keys::ENDINGS,
            Self::Rules => keys::RULES,
        }
    }

    const fn usual_file(self) -> File {
        match self {
            Self::Title | Self::Author | Self::Blurb | Self::Cover | Self::Start | Self::Items => {
                File::Header
            }
            Self::Locations => File::Locations,
            Self::Endings => File::Endings,
            Self::Rules => File::Rules,
        }
    }

    /// Among locations that are listed by name, one may well be called "start".
    fn is_in(self, object: &Object) -> bool {
        object.find(self.key()).is_some_and(|it| self != Self::Start || it.kind() != Kind::Object)
    }

    /// Where this part is in `file`, whose top value is `root`.
    fn find(self, file: File, root: Node) -> Option<Seat> {
        let is_at_home = file == self.usual_file();
        if !is_at_home && (file == File::Rules || !Self::MOVABLE.contains(&self)) {
            return None;
        }
        let is_own_list = is_at_home && file != File::Header;
        if root.kind() != Kind::Object {
            return is_own_list.then_some(Seat::Whole(root));
        }
        let object = Object::of(root);
        if !is_own_list {
            return (file != File::Endings && self.is_in(&object)).then_some(Seat::Field(root));
        }
        if object.find(self.key()).is_some() {
            return Some(Seat::Field(root));
        }
        Some(match wrapped_list(root, self.key(), WRAPPERS) {
            Some(list) => Seat::Whole(list),
            None if self != Self::Rules
                && Self::MOVABLE.iter().any(|part| part.is_in(&object))
                && object.find(keys::ID).is_none() =>
            {
                return None;
            }
            None => Seat::Whole(root),
        })
    }
}

/// How many objects may be wrapped round a file's list.
const WRAPPERS: usize = 3;

/// Where a part stands in a file.
#[derive(Clone, Copy)]
enum Seat<'a> {
    /// Under its key in this object.
    Field(Node<'a>),
    /// It is this value.
    Whole(Node<'a>),
}

/// The list inside an object that wraps it under some other name: `{"data": [{"id": 1}]}`.
fn wrapped_list(node: Node, key: Key, depth: usize) -> Option<Node> {
    let has_id =
        |node: Node| node.kind() == Kind::Object && Object::of(node).find(keys::ID).is_some();
    if node.kind() == Kind::List {
        return node.children().find(|it| !it.is_blank()).is_some_and(has_id).then_some(node);
    }
    if node.kind() != Kind::Object || depth == 0 || has_id(node) {
        return None;
    }
    Object::of(node).find(key).or_else(|| {
        let is_part = |member: &Node| {
            let name = keys::bare(member.key());
            Part::MOVABLE.iter().any(|part| part.key().rank(&name).is_some())
        };
        let unknown = node.children().filter(|member| !is_part(member));
        let mut lists = unknown.filter_map(|member| wrapped_list(member, key, depth - 1));
        lists.next().filter(|_| lists.next().is_none())
    })
}

#[cfg(test)]
mod tests;
