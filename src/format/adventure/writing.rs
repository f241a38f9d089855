//! Shares an adventure out among its files.

use super::patch::{Patch, Writer};
use super::values::Plain;
use super::{File, PLAIN_VERSION, Part, Seat, VERSION, keys};
use crate::format::json::layout::Spot;
use crate::format::json::tree::{Kind, Node, Tree, slice};
use crate::model::Adventure;

/// How an adventure lies on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Folder,
    /// A locations file with no `adventure.json`, which holds what that would.
    Lone,
}

/// An adventure's locations as a JSON list, in the usual spelling and layout. Fields that this
/// crate doesn't know are kept, in their order. Its title, start, items and endings aren't in it.
pub fn write(adventure: &Adventure) -> String {
    Writer::Tidy.list(&adventure.locations, None, &top_for(adventure, "")) + "\n"
}

/// With indentation and empty fields, a very large adventure would pass the limits of its reader.
fn top_for(adventure: &Adventure, text: &str) -> Spot {
    const MOST_ROOMY_RECORDS: usize = 750_000;
    let records: usize = adventure.locations.iter().map(|it| 1 + it.exits.len()).sum();
    if records > MOST_ROOMY_RECORDS { Spot::top(text).terse() } else { Spot::top(text) }
}

/// The text of each file that `adventure` needs.
pub fn write_files(adventure: &Adventure, shape: Shape) -> Vec<(File, String)> {
    let is_used = |file| shape == Shape::Folder || file != File::Header;
    let trees =
        File::ALL.map(|file| Tree::of(&adventure.origins[file as usize]).filter(|_| is_used(file)));
    let root = |file: File| trees[file as usize].as_ref().map(Tree::root);
    let homes = Part::ALL.map(|part| {
        let seated =
            File::ALL.into_iter().find_map(|file| Some((file, part.find(file, root(file)?)?)));
        let usual =
            Some(part.usual_file()).filter(|&file| is_used(file)).unwrap_or(File::Locations);
        (part, seated.map_or(usual, |(file, _)| file), seated.map(|(_, seat)| seat))
    });
    let files = File::ALL.into_iter().filter(|&file| is_used(file)).filter_map(|file| {
        let parts = homes.iter().filter(|&&(part, home, seat)| {
            let is_new = shape == Shape::Folder && root(file).is_none();
            let is_expected = part == Part::Locations || (is_new && part != Part::Rules);
            home == file && (seat.is_some() || is_expected || !is_empty(adventure, part))
        });
        let parts: Vec<_> = parts.map(|&(part, _, seat)| (part, seat)).collect();
        let is_needed = !parts.is_empty() || root(file).is_some() || file == File::Header;
        let is_first = file == if shape == Shape::Folder { File::Header } else { File::Locations };
        let declares_rules = is_first && !adventure.rules.is_empty();
        is_needed.then(|| {
            (file, Page { adventure, file, old: root(file), declares_rules }.write(&parts))
        })
    });
    files.collect()
}

fn is_empty(adventure: &Adventure, part: Part) -> bool {
    match part {
        Part::Title => Plain::absent().as_ref() == Some(&adventure.title),
        Part::Author => adventure.about.author.is_blank(),
        Part::Blurb => adventure.about.blurb.is_blank(),
        Part::Cover => adventure.about.cover.is_none(),
        Part::Start => adventure.start.is_none(),
        Part::Items => adventure.items.is_empty(),
        Part::Locations => adventure.locations.is_empty(),
        Part::Endings => adventure.endings.is_empty(),
        Part::Rules => adventure.rules.is_empty(),
    }
}

/// One file that is being written, and the top value that it had.
struct Page<'a> {
    adventure: &'a Adventure,
    file: File,
    old: Option<Node<'a>>,
    /// Whether it must have the version of an adventure with rules.
    declares_rules: bool,
}

impl Page<'_> {
    fn writer(&self) -> Writer<'_> {
        Writer::Faithful(&self.adventure.unread)
    }

    fn write(&self, parts: &[(Part, Option<Seat>)]) -> String {
        let text = self.old.map_or("", |old| old.file());
        let spot = top_for(self.adventure, text);
        let (old, mut new) = match (parts, self.old) {
            _ if self.declares_rules => (self.old, self.object(parts, &spot)),
            (&[(part, Some(Seat::Whole(list)))], _) => {
                (Some(list), self.list(part, Some(list), &spot))
            }
            (&[(part, None)], None) if self.file != File::Header => {
                (None, self.list(part, None, &spot))
            }
            ([], Some(old)) => (Some(old), old.source().to_owned()),
            _ => (self.old, self.object(parts, &spot)),
        };
        let Some(span) = old.map(Node::span) else { return new + spot.line_break() };
        // In place, since it may be a tenth of all the memory that there is.
        new.reserve_exact(text.len() - span.len());
        new.insert_str(0, slice(text, &(0..span.start)));
        new + &text[span.end as usize..]
    }

    fn list(&self, part: Part, old: Option<Node>, spot: &Spot) -> String {
        match part {
            Part::Endings => self.writer().list(&self.adventure.endings, old, spot),
            Part::Rules => self.writer().list(&self.adventure.rules, old, spot),
            _ => self.writer().list(&self.adventure.locations, old, spot),
        }
    }

    /// Writes the top object. A bare list that must now share its file is wrapped in one.
    fn object(&self, parts: &[(Part, Option<Seat>)], spot: &Spot) -> String {
        let whole = parts.iter().find_map(|&(part, seat)| match seat {
            Some(Seat::Whole(list)) => Some((part, list)),
            _ => None,
        });
        let is_list = |old: &Node| whole.is_some_and(|(_, list)| list.span() == old.span());
        let old = self.old.filter(|old| old.kind() == Kind::Object && !is_list(old));
        let mut patch = Patch::new(self.writer(), old, spot);
        if self.declares_rules {
            patch.insist(keys::VERSION, &VERSION);
        } else if old.is_none() {
            patch.insist(keys::VERSION, &PLAIN_VERSION);
        }
        let Adventure { title, about, start, items, locations, endings, rules, .. } =
            self.adventure;
        for &(part, seat) in parts {
            let key = part.key();
            match (part, seat) {
                (_, Some(Seat::Whole(list))) if old.is_some() => {
                    patch.splice(list, |spot| self.list(part, Some(list), spot));
                }
                (_, Some(Seat::Whole(list))) => {
                    patch.add(key, |spot| self.list(part, Some(list), spot))
                }
                (Part::Title, _) => patch.always(key, title),
                (Part::Author, _) => patch.decoration(key, &about.author),
                (Part::Blurb, _) => patch.decoration(key, &about.blurb),
                (Part::Cover, _) => patch.decoration(key, &about.cover),
                (Part::Start, _) => patch.optional(key, start),
                (Part::Items, _) => patch.insist_on_list(key, items),
                (Part::Locations, _) => patch.insist_on_list(key, locations),
                (Part::Endings, _) => patch.insist_on_list(key, endings),
                (Part::Rules, _) => patch.insist_on_list(key, rules),
            }
        }
        patch.finish()
    }
}
