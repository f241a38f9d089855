//! Gathers an adventure from its files, one at a time.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::fields::{Fields, Notes, Object};
use super::records::Record;
use super::rooms::Rooms;
use super::values::integer;
use super::{File, PLAIN_VERSION, Part, Seat, VERSION, keys};
use crate::format::disk::too_large;
use crate::format::error::{Cursor, Fault, excerpt};
use crate::format::json::tree::{Kind, Node, Tree};
use crate::format::limits::{ADVENTURE_BYTES, LOCATIONS, RULES};
use crate::format::{Error, Result, encoding, legacy};
use crate::model::{Adventure, Code, Location, Origin, Problem, Unread};

/// Reads a locations file, in JSON or legacy XML. Exits that dangle and ids that repeat are kept
/// as they are, but a value that makes no sense is an error.
pub fn read(bytes: &[u8]) -> Result<Adventure> {
    let mut partial = PartialAdventure::default();
    partial.add(File::Locations, None, bytes.into())?;
    partial.refusal.map_or(Ok(partial.adventure), Err)
}

/// As much of an adventure as has been read.
#[derive(Default)]
pub struct PartialAdventure {
    pub adventure: Adventure,
    /// The values that were passed over.
    pub problems: Vec<Problem>,
    /// The first of them that matters, which is why only the editor should open this adventure.
    pub refusal: Option<Error>,
    /// Whether a file has the version of an adventure with rules.
    pub declares_rules: bool,
    /// Whether locations are dropped as they are read, to see only that they can be.
    is_trial: bool,
    found: Vec<Part>,
    notes: Notes,
}

impl PartialAdventure {
    pub fn trial() -> Self {
        Self { is_trial: true, ..Self::default() }
    }

    /// One that is read only for [`Self::with_the_names`].
    pub fn gathering_names() -> Self {
        let mut partial = Self::trial();
        partial.notes.rooms = Rooms::GATHERING;
        partial
    }

    /// An empty one, in which the names that this one has met stand for numbers.
    pub fn with_the_names(self) -> Option<Self> {
        let mut partial = Self::default();
        partial.notes.rooms = self.notes.rooms.gathered()?;
        Some(partial)
    }

    pub fn has_locations(&self) -> bool {
        self.found.contains(&Part::Locations)
    }

    /// Reads one file. They must come in the order of [`File::ALL`].
    pub fn add(&mut self, file: File, path: Option<&Path>, bytes: Cow<[u8]>) -> Result<()> {
        let named = |error: Error| match path {
            Some(path) => error.in_file(path),
            None => error,
        };
        let name =
            path.and_then(Path::file_name).map_or(file.name().into(), |it| it.to_string_lossy());
        self.problems.extend(other_encoding(&name, &bytes));
        let text = encoding::decode(bytes).map_err(named)?;
        if text.len() as u64 > ADVENTURE_BYTES {
            return Err(named(too_large(ADVENTURE_BYTES)));
        }
        let text = Arc::new(text);
        self.parse(file, &text).map_err(|fault| named(fault.in_text(&text)))?;

        let mut notes = std::mem::take(&mut self.notes.passed_over);
        notes.sort_by_key(|note| note.fault.offset);
        let mut cursor = Cursor::new(&text);
        for note in notes {
            let error = named(Error::at(cursor.advance(note.fault.offset), note.fault.cause));
            let problem = Problem::new(note.code, format!("{name}: {}", error.detail()));
            let problem = Problem { location: note.location, ..problem };
            if note.code == Code::Unreadable {
                self.refusal.get_or_insert(error);
                self.adventure
                    .unread
                    .push(Unread { problem: problem.clone(), origin: note.origin });
            }
            self.problems.push(problem);
        }
        Ok(())
    }

    fn parse(&mut self, file: File, text: &Arc<String>) -> std::result::Result<(), Fault> {
        if file == File::Locations && !self.has_locations() && text.trim_start().starts_with('<') {
            self.found.push(Part::Locations);
            self.adventure.locations = legacy::read(text, &mut self.notes)?;
            return Ok(());
        }
        if file != File::Locations && text.trim().is_empty() {
            // Any other empty file shows as exits that lead to nothing, or items that are missing.
            if file == File::Rules {
                self.notes.ignore(0, tr!("the file is empty, so there are no rules").to_owned());
            }
            return Ok(());
        }
        let tree = Tree::parse(text)?;
        if let Some(extra) = tree.beyond(LOCATIONS) {
            let cause = tr!("too many locations or other entries: the limit is {0}", LOCATIONS);
            return Err(extra.fault(cause));
        }
        let root = tree.root();
        self.declares_rules |= check_root(file, root)? == Some(VERSION.into());
        self.adventure.origins[file as usize] = Origin::new(text, root.span());
        self.note_slips(file, root);
        for part in Part::ALL {
            let Some(seat) = part.find(file, root) else { continue };
            if !self.found.contains(&part) {
                self.found.push(part);
                self.part(part, seat)?;
            }
        }
        if file == File::Locations && !self.has_locations() {
            return Err(root.fault(tr!("there is no list of \"locations\" here")));
        }
        self.notes.check(0)
    }

    /// Looks over the object at the top of a file, unless that is itself a list or a location.
    fn note_slips(&mut self, file: File, root: Node) {
        let is_wrapper = match Part::Locations.find(file, root) {
            Some(Seat::Whole(list)) => list.span() != root.span(),
            seat => seat.is_some() || file == File::Header,
        };
        if is_wrapper {
            let mut fields = Fields::new(root, &mut self.notes);
            let parts = Part::MOVABLE.into_iter().filter(|part| !self.found.contains(part));
            // Under any name, a list of locations is found.
            let parts = parts.filter(|&part| part != Part::Locations);
            parts.map(Part::key).chain([keys::VERSION]).for_each(|key| _ = fields.expect(key));
            fields.note_slips();
        }
    }

    fn part(&mut self, part: Part, seat: Seat) -> std::result::Result<(), Fault> {
        let (Seat::Field(node) | Seat::Whole(node)) = seat;
        let (adventure, notes, key) = (&mut self.adventure, &mut self.notes, part.key());
        match part {
            Part::Title => adventure.title = Fields::new(node, notes).get(key),
            Part::Author => adventure.about.author = Fields::new(node, notes).decoration(key),
            Part::Blurb => adventure.about.blurb = Fields::new(node, notes).decoration(key),
            Part::Cover => adventure.about.cover = Fields::new(node, notes).decoration(key),
            Part::Start => adventure.start = Fields::new(node, notes).get(key),
            Part::Items => adventure.items = list(part, seat, notes)?,
            Part::Endings => adventure.endings = list(part, seat, notes)?,
            Part::Locations if self.is_trial => {
                let list =
                    if let Seat::Field(_) = seat { Object::of(node).find(key) } else { Some(node) };
                list.into_iter().try_for_each(|list| notes.each(list, drop::<Location>))?;
            }
            Part::Locations => adventure.locations = list(part, seat, notes)?,
            Part::Rules => {
                adventure.rules = list(part, seat, notes)?;
                if let Some((_, span)) = adventure.rules.get(RULES).and_then(|it| it.origin.get()) {
                    let cause = tr!("too many rules: the limit is {0}", RULES);
                    return Err(Fault::new(span.start as usize, cause));
                }
            }
        }
        Ok(())
    }
}

fn list<T: Record>(
    part: Part,
    seat: Seat,
    notes: &mut Notes,
) -> std::result::Result<Vec<T>, Fault> {
    match seat {
        Seat::Field(object) => Fields::new(object, notes).list(part.key()),
        Seat::Whole(list) => notes.list(list),
    }
}

/// A warning, if `bytes` will be read as something other than UTF-8.
pub fn other_encoding(name: &str, bytes: &[u8]) -> Option<Problem> {
    // Every file of ours has some ASCII, which in UTF-16 comes with zeros.
    let encoding = match bytes.iter().take(64).any(|&byte| byte == 0) {
        true => "UTF-16",
        false if str::from_utf8(bytes).is_err() => "Windows-1252",
        false => return None,
    };
    let message =
        tr!("{0} was read as {1}. If any letter is wrong, save it as UTF-8", name, encoding);
    Some(Problem::new(Code::NotUtf8, message))
}

/// Refuses a file of the wrong shape, or of a later version. Gives its version, if it has one.
fn check_root(file: File, root: Node) -> std::result::Result<Option<u64>, Fault> {
    let found = || excerpt(root.source());
    match (file, root.kind()) {
        (_, Kind::Object) => {}
        (File::Header, _) => {
            return Err(root.fault(tr!("expected an object, but found `{0}`", found())));
        }
        (_, Kind::List) | (File::Endings | File::Rules, Kind::Null) => return Ok(None),
        _ => return Err(root.fault(tr!("expected a list, but found `{0}`", found()))),
    }
    let Some(node) = Object::of(root).find(keys::VERSION).filter(|it| !it.is_blank()) else {
        return Ok(None);
    };
    match node.text().and_then(|text| integer::<u64>(&text)) {
        Some(version) if version > u64::from(VERSION) => Err(node.fault(tr!(
            "adventure version {0} is newer than {1}, the last that this program reads",
            version,
            VERSION
        ))),
        // Another engine's wrapper may number its own releases.
        None if file == File::Header => Err(node.fault(tr!(
            "version is {0}, but must be {1} or {2}",
            excerpt(node.source()),
            PLAIN_VERSION,
            VERSION
        ))),
        version => Ok(version),
    }
}
