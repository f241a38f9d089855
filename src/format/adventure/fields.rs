//! Reads records from JSON objects. A value that makes no sense is noted and passed over, and the
//! caller decides whether that refuses the file.

use std::borrow::Cow;

use super::keys::{Key, bare, mark};
use super::records::Record;
use super::values::{Plain, named_direction};
use crate::format::error::{Fault, excerpt};
use crate::format::json::tree::{Kind, Node};
use crate::format::limits::{FIELDS, RECORDS, UNREAD};
use crate::model::{Code, Destination, Exit, LocationId, Origin};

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

    /// Fails once the file is past a limit, which no mending could help.
    pub fn check(&self, offset: usize) -> Result<(), Fault> {
        if self.records > RECORDS {
            let cause =
                format!("too many locations, exits, items and texts: the limit is {RECORDS}");
            return Err(Fault::new(offset, cause));
        }
        if self.unreadable > UNREAD
            && let Some(first) = self.passed_over.iter().find(|note| note.code == Code::Unreadable)
        {
            let cause =
                format!("{}, and over {UNREAD} more values can't be read", first.fault.cause);
            return Err(Fault::new(first.fault.offset, cause));
        }
        Ok(())
    }

    /// Reads a list of records. It may be written as an object by id, or as its only record.
    pub fn list<T: Record>(&mut self, node: Node) -> Result<Vec<T>, Fault> {
        let is_one = node.kind() == Kind::Object && Object::of(node).find(T::IDENTITY).is_some();
        let is_list = matches!(node.kind(), Kind::List | Kind::Object) && !is_one;
        let is_keyed = is_list && node.kind() == Kind::Object;
        let members = node.children().filter(|_| is_list).chain((!is_list).then_some(node));
        let members = members.filter(|member| !member.is_blank());
        let mut records = Vec::with_capacity(members.clone().count());
        for member in members {
            self.records += 1;
            let around = self.location;
            match self.record(member, is_keyed) {
                Ok(record) => records.push(record),
                Err(fault) => {
                    self.check(fault.offset)?;
                    self.add(Code::Unreadable, fault, member.origin());
                }
            }
            self.location = around;
            self.check(member.span().start as usize)?;
        }
        Ok(records)
    }

    fn record<T: Record>(&mut self, node: Node, is_keyed: bool) -> Result<T, Fault> {
        if node.children().nth(FIELDS).is_some() {
            return Err(node.fault(format!("too many fields: the limit is {FIELDS}")));
        }
        if node.kind() == Kind::Object {
            return T::read(&mut Fields { object: Object::of(node), is_keyed, notes: self });
        }
        is_keyed.then(|| T::read_short(node)).flatten().ok_or_else(|| {
            let key =
                if is_keyed { format!("\"{}\": ", excerpt(&node.key())) } else { String::new() };
            node.fault(format!("`{key}{}` makes no {}", excerpt(node.source()), T::NOUN))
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
    pub fn loose_exits(&self) -> impl Iterator<Item = (Node<'a>, Option<Exit>)> {
        let named = self.members.iter().filter(|(name, _)| named_direction(name).is_some());
        let exits = named.map(|&(_, node)| (node, Exit::read_short(node)));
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
    notes: &'n mut Notes,
}

impl<'a, 'n> Fields<'a, 'n> {
    pub fn new(node: Node<'a>, notes: &'n mut Notes) -> Self {
        Self { object: Object::of(node), is_keyed: false, notes }
    }

    pub fn origin(&self) -> Origin {
        self.object.node.origin()
    }

    /// Files whatever is noted from here to the end of the record under a location.
    pub fn belong_to(&mut self, location: LocationId) {
        self.notes.location = Some(location);
    }

    pub fn has(&self, key: Key) -> bool {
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
            return T::absent().ok_or_else(|| self.missing::<R>(R::IDENTITY));
        }
        let (node, key) = (self.object.node, self.object.node.key());
        T::parse(&key).ok_or_else(|| node.fault(misfit::<T>(R::IDENTITY.name(), &key)))
    }

    /// Reads a field without which the record makes no sense.
    pub fn required<R: Record, T: Plain>(&mut self, key: Key) -> Result<T, Fault> {
        let node = self.member(key).ok_or_else(|| self.missing::<R>(key))?;
        T::read(node).ok_or_else(|| node.fault(misfit::<T>(key.name(), node.source())))
    }

    pub fn get<T: Plain + Default>(&mut self, key: Key) -> T {
        let Some(node) = self.member(key) else { return T::default() };
        T::read(node).inspect(|value| self.notes.records += value.pieces()).unwrap_or_else(|| {
            let code = if T::COSMETIC { Code::UnknownValue } else { Code::Unreadable };
            let whole = || node.fault(misfit::<T>(key.name(), node.source()));
            self.notes.add(code, T::fault_within(node).unwrap_or_else(whole), node.origin());
            T::default()
        })
    }

    pub fn list<T: Record>(&mut self, key: Key) -> Result<Vec<T>, Fault> {
        self.member(key).map_or(Ok(Vec::new()), |node| self.notes.list(node))
    }

    pub fn loose_exits(&mut self) -> Vec<Exit> {
        let exits = self.object.loose_exits().filter_map(|(node, exit)| {
            if exit.is_none() {
                let fault = node.fault(misfit::<Destination>(&node.key(), node.source()));
                self.notes.add(Code::Unreadable, fault, node.origin());
            }
            self.notes.records += 1;
            exit.filter(|_| self.notes.records <= RECORDS)
        });
        exits.collect()
    }

    fn member(&mut self, key: Key) -> Option<Node<'a>> {
        let node = self.object.find(key)?;
        if self.object.shared_marks & key.marks() == 0 {
            return Some(node);
        }
        for repeat in self.object.repeats(node).filter(|it| it.source() != node.source()) {
            let cause = format!("\"{}\" is given twice, with different values", key.name());
            self.notes.add(Code::Unreadable, repeat.fault(cause), repeat.origin());
        }
        Some(node)
    }

    fn missing<R: Record>(&self, key: Key) -> Fault {
        self.object.node.fault(format!("this {} has no \"{}\"", R::NOUN, key.name()))
    }
}

/// Says that the field `name` holds `found`, and what it should hold.
pub fn misfit<T: Plain>(name: &str, found: &str) -> String {
    let found = if found.trim().is_empty() { "empty".to_owned() } else { excerpt(found) };
    format!("{name} is {found}, but must be {}", T::expected())
}
