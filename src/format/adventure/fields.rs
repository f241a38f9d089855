//! Reads records from JSON objects. A value that makes no sense is noted and passed over, and the
//! caller decides whether that refuses the file.

use std::borrow::Cow;

use super::keys::{self, Key, bare, mark};
use super::records::Record;
use super::rooms::{Rooms, is_name};
use super::slips;
use super::values::{Plain, named_direction};
use crate::format::error::{Fault, excerpt};
use crate::format::json::tree::{Kind, Node};
use crate::format::limits::{FIELDS, RECORDS, UNREAD};
use crate::model::{Code, Destination, Exit, Location, LocationId, Origin, Text};

/// A value that was passed over.
pub struct Note {
    pub code: Code,
    pub fault: Fault,
    pub location: Option<LocationId>,
    pub origin: Origin,
}

/// What reading a file has met so far.
#[derive(Default)]
pub struct Notes {
    pub passed_over: Vec<Note>,
    unreadable: usize,
    pub records: usize,
    pub rooms: Rooms,
    location: Option<LocationId>,
}

impl Notes {
    pub fn add(&mut self, code: Code, fault: Fault, origin: Origin) {
        self.unreadable += usize::from(code == Code::Unreadable);
        let count = if code == Code::Unreadable { self.unreadable } else { self.passed_over.len() };
        if count <= UNREAD + 1 {
            self.passed_over.push(Note { code, fault, location: self.location, origin });
        }
    }

    /// Warns of a field that was surely meant to be read.
    pub fn ignore(&mut self, offset: usize, cause: String) {
        self.add(Code::IgnoredField, Fault::new(offset, cause), Origin::default());
    }

    /// Fails once the file is past a limit, which no mending could help.
    pub fn check(&self, offset: usize) -> Result<(), Fault> {
        if self.records > RECORDS {
            let cause =
                tr!("too many locations, exits, items and texts: the limit is {0}", RECORDS);
            return Err(Fault::new(offset, cause));
        }
        if self.unreadable > UNREAD
            && let Some(first) = self.passed_over.iter().find(|note| note.code == Code::Unreadable)
        {
            let cause =
                tr!("{0}, and over {1} more values can't be read", first.fault.cause, UNREAD);
            return Err(Fault::new(first.fault.offset, cause));
        }
        Ok(())
    }

    /// Reads a list of records. It may be written as an object by id, or as its only record.
    pub fn list<T: Record>(&mut self, node: Node) -> Result<Vec<T>, Fault> {
        let mut records = Vec::with_capacity(node.children().count());
        self.each(node, |record| records.push(record))?;
        records.shrink_to_fit();
        Ok(records)
    }

    pub fn each<T: Record>(&mut self, node: Node, mut take: impl FnMut(T)) -> Result<(), Fault> {
        let is_one = node.kind() == Kind::Object && Object::of(node).find(T::IDENTITY).is_some();
        let is_list = matches!(node.kind(), Kind::List | Kind::Object) && !is_one;
        let is_keyed = is_list && node.kind() == Kind::Object;
        let members = node.children().filter(|_| is_list).chain((!is_list).then_some(node));
        for member in members.filter(|member| !member.is_blank()) {
            self.records += 1;
            let around = self.location;
            match self.record(member, is_keyed) {
                Ok(record) => take(record),
                Err(fault) => {
                    self.check(fault.offset)?;
                    self.add(Code::Unreadable, fault, member.origin());
                }
            }
            self.location = around;
            self.check(member.span().start as usize)?;
        }
        Ok(())
    }

    fn record<T: Record>(&mut self, node: Node, is_keyed: bool) -> Result<T, Fault> {
        if node.children().nth(FIELDS).is_some() {
            return Err(node.fault(tr!("too many fields: the limit is {0}", FIELDS)));
        }
        if node.kind() == Kind::Object {
            let mut fields = Fields { is_keyed, ..Fields::new(node, self) };
            return T::read(&mut fields).inspect(|_| fields.note_slips());
        }
        is_keyed.then(|| T::read_short(node, &self.rooms)).flatten().ok_or_else(|| {
            let key =
                if is_keyed { format!("\"{}\": ", excerpt(&node.key())) } else { String::new() };
            node.fault(tr!("`{0}{1}` makes no {2}", key, excerpt(node.source()), T::NOUN))
        })
    }
}

/// An object's members, by their [`bare`] keys.
pub struct Object<'a> {
    pub node: Node<'a>,
    members: Vec<(Cow<'a, str>, Node<'a>)>,
    /// The [`marks`](mark) of its keys, and those that several share. They spare most searches.
    marks: u64,
    shared_marks: u64,
}

impl<'a> Object<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let (mut marks, mut shared_marks) = (0, 0);
        let mut members = Vec::with_capacity(8);
        for member in node.children() {
            let name = bare(member.key());
            shared_marks |= marks & mark(&name);
            marks |= mark(&name);
            members.push((name, member));
        }
        Self { node, members, marks, shared_marks }
    }

    /// The member that best matches `key`. Any with a lesser spelling is an unknown field.
    pub fn find(&self, key: Key) -> Option<Node<'a>> {
        if self.marks & key.marks() == 0 {
            return None;
        }
        let ranked = self.members.iter().filter_map(|(name, node)| Some((key.rank(name)?, *node)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, node)| node)
    }

    /// How many members match `key`.
    pub fn spellings(&self, key: Key) -> usize {
        self.members.iter().filter(|(name, _)| key.rank(name).is_some()).count()
    }

    /// The later members with the same key as `member`.
    pub fn repeats(&self, member: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let mut rest = self.members.iter().skip_while(move |(_, it)| it.span() != member.span());
        let name = rest.next().map_or("", |(name, _)| name);
        rest.filter(|(other, _)| other.eq_ignore_ascii_case(name)).map(|&(_, node)| node)
    }

    /// The members that are named for directions, as in legacy XML: `"north": 4`.
    pub fn loose_exits(&self, rooms: &Rooms) -> impl Iterator<Item = (Node<'a>, Option<Exit>)> {
        let named = self.members.iter().filter(|(name, _)| named_direction(name).is_some());
        let exits = named.map(|&(_, node)| (node, Exit::read_short(node, rooms)));
        exits.filter(|(_, exit)| {
            exit.as_ref().is_none_or(|it| it.destination != Destination::Nowhere)
        })
    }
}

/// An object that is being read as a record.
pub struct Fields<'a, 'n> {
    object: Object<'a>,
    /// Whether the object's own key may stand for its identity.
    is_keyed: bool,
    /// The fields that it might have had, and hasn't.
    absent: Vec<Key>,
    /// Where the values that were read start.
    known: Vec<u32>,
    notes: &'n mut Notes,
}

impl<'a, 'n> Fields<'a, 'n> {
    pub fn new(node: Node<'a>, notes: &'n mut Notes) -> Self {
        Self {
            object: Object::of(node),
            is_keyed: false,
            absent: Vec::new(),
            known: Vec::new(),
            notes,
        }
    }

    pub fn origin(&self) -> Origin {
        self.object.node.origin()
    }

    /// A location's id, and the name that stood for it, if one did. Whatever is noted from here to
    /// the end of the record is filed under that location.
    pub fn location_id(&mut self) -> Result<(LocationId, Option<Text>), Fault> {
        let key = self.is_keyed.then(|| self.object.node.key());
        let written = self.object.find(keys::ID).map_or(key, Node::text).unwrap_or_default();
        let is_named = is_name(&written);
        let id = self.identity::<Location, _>().map_err(|mut fault| {
            fault.cause +=
                if is_named { tr!(". `manopla convert` numbers named locations") } else { "" };
            fault
        })?;
        self.notes.rooms.declare(&written);
        self.notes.location = Some(id);
        Ok((id, is_named.then(|| written.as_ref().into())))
    }

    fn has(&self, key: Key) -> bool {
        self.object.find(key).is_some()
    }

    pub fn has_only(&self, keys: &[Key]) -> bool {
        self.object.members.iter().all(|(name, _)| keys.iter().any(|key| key.rank(name).is_some()))
    }

    pub fn identity<R: Record, T: Plain>(&mut self) -> Result<T, Fault> {
        if self.has(R::IDENTITY) {
            return self.required::<R, T>(R::IDENTITY);
        }
        if !self.is_keyed {
            self.absent.push(R::IDENTITY);
            return T::absent().ok_or_else(|| self.missing::<R>(R::IDENTITY));
        }
        let (node, key) = (self.object.node, self.object.node.key());
        let value = T::parse(&key).or_else(|| self.notes.rooms.place(&key));
        value.ok_or_else(|| node.fault(misfit::<T>(R::IDENTITY.name(), &key)))
    }

    /// Reads a field without which the record makes no sense.
    pub fn required<R: Record, T: Plain>(&mut self, key: Key) -> Result<T, Fault> {
        let node = self.member(key).ok_or_else(|| self.missing::<R>(key))?;
        self.notes
            .rooms
            .read(node)
            .ok_or_else(|| node.fault(misfit::<T>(key.name(), node.source())))
    }

    pub fn get<T: Plain + Default>(&mut self, key: Key) -> T {
        let code = if T::COSMETIC { Code::UnknownValue } else { Code::Unreadable };
        self.member(key).map_or_else(T::default, |node| self.value(key, node, code))
    }

    /// As [`Self::get`], for a field that the first release let hold anything.
    pub fn decoration<T: Plain + Default>(&mut self, key: Key) -> T {
        self.expect(key).map_or_else(T::default, |node| self.value(key, node, Code::UnknownValue))
    }

    fn value<T: Plain + Default>(&mut self, key: Key, node: Node, code: Code) -> T {
        let value = self.notes.rooms.read::<T>(node);
        value.inspect(|value| self.notes.records += value.pieces()).unwrap_or_else(|| {
            let whole = || node.fault(misfit::<T>(key.name(), node.source()));
            self.notes.add(code, T::fault_within(node).unwrap_or_else(whole), node.origin());
            T::default()
        })
    }

    pub fn list<T: Record>(&mut self, key: Key) -> Result<Vec<T>, Fault> {
        self.member(key).map_or(Ok(Vec::new()), |node| self.notes.list(node))
    }

    /// A location's exits: its list of them, or else its fields that are named for directions.
    pub fn exits(&mut self) -> Result<Vec<Exit>, Fault> {
        let loose: Vec<_> = self.object.loose_exits(&self.notes.rooms).collect();
        let is_listed = self.has(keys::EXITS);
        let mut exits: Vec<Exit> = self.list(keys::EXITS)?;
        for (node, exit) in loose {
            self.known.push(node.span().start);
            let is_same =
                |a: &Exit, b: &Exit| (a.direction, a.destination) == (b.direction, b.destination);
            match exit {
                Some(exit) if !is_listed => {
                    self.notes.records += 1;
                    exits.extend((self.notes.records <= RECORDS).then_some(exit));
                }
                Some(exit) if !exits.iter().any(|listed| is_same(listed, &exit)) => {
                    let cause = tr!(
                        "\"{0}\" is ignored, because there is a list of \"exits\": put it in that",
                        excerpt(&node.key())
                    );
                    self.notes.ignore(node.member_start() as usize, cause);
                }
                None if !is_listed => {
                    let fault = node.fault(misfit::<Destination>(&node.key(), node.source()));
                    self.notes.add(Code::Unreadable, fault, node.origin());
                }
                _ => {}
            }
        }
        let leads = |node| Destination::read(node).is_some_and(|to| to != Destination::Nowhere);
        for (name, node) in &self.object.members {
            let is_unknown = || keys::ID.rank(name).is_none() && named_direction(name).is_none();
            if leads(*node)
                && is_unknown()
                && let Some(meant) = slips::meant_direction(name)
            {
                self.known.push(node.span().start);
                self.notes
                    .ignore(node.member_start() as usize, slips::warning(&node.key(), &meant));
            }
        }
        exits.shrink_to_fit();
        Ok(exits)
    }

    /// Counts a field as one that the object may have, and leaves the reading to the caller.
    pub fn expect(&mut self, key: Key) -> Option<Node<'a>> {
        let found = self.object.find(key);
        match found {
            Some(node) => self.known.push(node.span().start),
            None => self.absent.push(key),
        }
        found
    }

    /// Warns of each field that wasn't read, and is nearly one that was looked for in vain.
    pub fn note_slips(&mut self) {
        let members = self.object.members.iter();
        for (name, node) in members.filter(|(_, node)| !self.known.contains(&node.span().start)) {
            if let Some(meant) = slips::meant_key(name, self.absent.iter().copied()) {
                self.notes.ignore(node.member_start() as usize, slips::warning(&node.key(), meant));
            }
        }
    }

    fn member(&mut self, key: Key) -> Option<Node<'a>> {
        let node = self.expect(key)?;
        if self.object.shared_marks & key.marks() == 0 {
            return Some(node);
        }
        for repeat in self.object.repeats(node).filter(|it| it.source() != node.source()) {
            let cause = tr!("\"{0}\" is given twice, with different values", key.name());
            self.notes.add(Code::Unreadable, repeat.fault(cause), repeat.origin());
        }
        Some(node)
    }

    fn missing<R: Record>(&self, key: Key) -> Fault {
        let mut members = self.object.members.iter();
        let slip = members.find(|(name, _)| slips::meant_key(name, [key]).is_some());
        let but = slip.map(|(_, node)| tr!(", only \"{0}\"", excerpt(&node.key())));
        let (noun, name, but) = (R::NOUN, key.name(), but.unwrap_or_default());
        self.object.node.fault(tr!("this {0} has no \"{1}\"{2}", noun, name, but))
    }
}

/// Says that the field `name` holds `found`, and what it should hold.
pub fn misfit<T: Plain>(name: &str, found: &str) -> String {
    let found = if found.trim().is_empty() { tr!("empty").to_owned() } else { excerpt(found) };
    tr!("{0} is {1}, but must be {2}", name, found, T::expected())
}
