//! Writes records by changing the text that they were read from. A field whose meaning is the
//! same keeps its bytes, and so does everything that we don't know.

use std::collections::HashMap;

use serde_json::Value;

use super::fields::{Notes, Object};
use super::keys::{EXITS, Key};
use super::records::Record;
use super::rooms::Rooms;
use super::values::Plain;
use crate::format::json::layout::{Container, Spot};
use crate::format::json::tree::{Kind, Node, Tree, slice};
use crate::model::{Exit, Unread};

/// Writes records, one way or the other.
#[derive(Clone, Copy)]
pub enum Writer<'a> {
    /// Keeps the author's spelling and layout, and these unreadable values.
    Faithful(&'a [Unread]),
    /// Keeps the fields and their order, but spells and indents them in the usual way.
    Tidy,
}

impl Writer<'_> {
    /// Writes `records` in place of `old`.
    pub fn list<T: Record>(self, records: &[T], old: Option<Node>, spot: &Spot) -> String {
        let mut layout = Container::new(Kind::List, spot);
        let mut strays = Vec::new();
        match old.filter(|_| matches!(self, Self::Faithful(_))) {
            Some(old) if old.kind() == Kind::List => return self.revise(records, old, spot),
            Some(old) => {
                let mut notes = Notes::default();
                let same = notes.list::<T>(old).is_ok_and(|read| read == records);
                let noted =
                    notes.passed_over.iter().filter_map(|it| it.origin.start_in(old.file()));
                if same && noted.into_iter().all(|start| self.keeps_at(old, start)) {
                    return old.source().to_owned();
                }
                let keyed = |it: Node| format!("{{{}: {}}}", Value::from(it.key()), it.source());
                let is_stray =
                    |it: &Node| self.keeps(*it) && Object::of(old).find(T::IDENTITY).is_none();
                strays.extend(old.children().filter(is_stray).map(keyed));
                strays.extend(self.keeps(old).then(|| old.source().to_owned()));
            }
            None => {}
        }
        let spot = layout.spot();
        for text in records.iter().map(|record| self.moved(record, &spot)).chain(strays) {
            layout.push(None, text);
        }
        layout.finish()
    }

    /// Rearranges a list, in which each record takes its comments along.
    fn revise<T: Record>(self, records: &[T], old: Node, spot: &Spot) -> String {
        let mut layout = Container::of(old, spot);
        let is_compact = old.children().last().is_some_and(|it| !it.source().contains('\n'));
        let new_spot = if is_compact { layout.spot().on_one_line() } else { layout.spot() };

        let mut unclaimed = HashMap::new();
        let mut strays = Vec::new();
        for (node, member) in old.children().zip(std::mem::take(&mut layout.members)) {
            if node.is_blank() || self.keeps(node) {
                strays.push((node.span().start, member));
            } else {
                unclaimed.insert(node.span().start, member);
            }
        }
        let mut strays = strays.into_iter().peekable();
        for record in records {
            let start = record.origin().start_in(old.file());
            let Some((start, mut member)) = start.and_then(|start| unclaimed.remove_entry(&start))
            else {
                layout.push(None, self.moved(record, &new_spot));
                continue;
            };
            while let Some((_, stray)) = strays.next_if(|&(stray, _)| stray < start) {
                layout.members.push(stray);
            }
            let text = self.record(record, member.node, &layout.spot_of(&member));
            member.value = member.node.is_none_or(|node| node.source() != text).then_some(text);
            layout.members.push(member);
        }
        layout.members.extend(strays.map(|(_, stray)| stray));
        layout.finish()
    }

    /// Writes a record that is new, or that was read from some other list.
    fn moved<T: Record>(self, record: &T, spot: &Spot) -> String {
        let tree = Tree::of(record.origin());
        let mut patch = Patch::new(self, tree.as_ref().map(Tree::root), spot);
        patch.identity = Some(T::IDENTITY.name());
        record.write(&mut patch);
        patch.finish()
    }

    fn record<T: Record>(self, record: &T, old: Option<Node>, spot: &Spot) -> String {
        let mut patch = Patch::new(self, old, spot);
        record.write(&mut patch);
        patch.finish()
    }

    /// Whether `node` couldn't be read, and the author hasn't given it up.
    fn keeps(self, node: Node) -> bool {
        self.keeps_at(node, node.span().start)
    }

    fn keeps_at(self, within: Node, start: u32) -> bool {
        let Self::Faithful(unread) = self else { return false };
        unread.iter().any(|value| value.origin.start_in(within.file()) == Some(start))
    }
}

/// An object that is being written.
pub struct Patch<'a> {
    writer: Writer<'a>,
    old: Option<Object<'a>>,
    /// A field that the old object may have left to its key, and must now hold itself.
    identity: Option<&'static str>,
    layout: Container<'a>,
}

impl<'a> Patch<'a> {
    pub fn new(writer: Writer<'a>, old: Option<Node<'a>>, spot: &Spot) -> Self {
        let mut layout = Container::new(Kind::Object, spot);
        match (old, writer) {
            (Some(old), Writer::Faithful(_)) => layout = Container::of(old, spot),
            (Some(old), Writer::Tidy) => old.children().for_each(|member| layout.adopt(member)),
            (None, _) => {}
        }
        Self { writer, old: old.map(Object::of), identity: None, layout }
    }

    /// Writes a field, unless it has the value that leaving it out gives.
    pub fn optional<T: Plain>(&mut self, key: Key, value: &T) {
        self.field(key, value, false, false);
    }

    /// As [`Self::optional`], but while there is no value, one that couldn't be read stays.
    pub fn decoration<T: Plain>(&mut self, key: Key, value: &T) {
        let old = self.old.as_ref().and_then(|old| old.find(key));
        if T::absent().as_ref() == Some(value) && old.is_some_and(|old| T::read(old).is_none()) {
            self.claim(key);
        } else {
            self.optional(key, value);
        }
    }

    /// Writes a field that every new object has, though an author may have left it out.
    pub fn always<T: Plain>(&mut self, key: Key, value: &T) {
        let is_roomy = self.old.is_none() && !self.layout.is_terse();
        self.field(key, value, is_roomy || self.identity == Some(key.name()), true);
    }

    /// Writes a field that must be there.
    pub fn insist<T: Plain>(&mut self, key: Key, value: &T) {
        self.field(key, value, true, true);
    }

    fn field<T: Plain>(&mut self, key: Key, value: &T, add_if_usual: bool, keep_if_usual: bool) {
        let is_usual = T::absent().as_ref() == Some(value);
        let Some(old) = self.claim(key) else {
            if add_if_usual || !is_usual {
                self.add(key, |spot| spot.write(&value.to_json()));
            }
            return;
        };
        let is_same = match T::read(old) {
            Some(read) => read == *value,
            None => is_usual && (T::COSMETIC || self.writer.keeps(old)),
        };
        let is_tidy = matches!(self.writer, Writer::Tidy);
        if is_same && (!is_tidy || T::read(old).is_none()) {
            return;
        }
        self.drop_repeats(old, |_| true);
        // With this spelling of the key gone, a lesser one would be read in its place.
        let has_rival = self.old.as_ref().is_some_and(|object| object.spellings(key) > 1);
        if is_usual && !(keep_if_usual || is_same || has_rival) {
            return self.layout.remove(old);
        }
        self.layout.replace(old, |spot| {
            if is_tidy { spot.write(&value.to_json()) } else { spot.rewrite(old, &value.to_json()) }
        });
    }

    /// Writes a list, unless it is empty and wasn't there.
    pub fn list<T: Record>(&mut self, key: Key, records: &[T]) {
        if !records.is_empty() || self.old.as_ref().is_some_and(|old| old.find(key).is_some()) {
            self.insist_on_list(key, records);
        }
    }

    pub fn insist_on_list<T: Record>(&mut self, key: Key, records: &[T]) {
        let writer = self.writer;
        let Some(old) = self.claim(key) else {
            return self.add(key, |spot| writer.list(records, None, spot));
        };
        let mut is_same = false;
        self.layout.replace(old, |spot| {
            let text = writer.list(records, Some(old), spot);
            is_same = text == old.source();
            text
        });
        self.drop_repeats(old, |repeat| !is_same && repeat.source() == old.source());
    }

    /// Writes a location's exits, which may have been fields named for their directions.
    pub fn exits(&mut self, exits: &[Exit]) {
        let Some(old) = self.old.as_ref().filter(|old| old.find(EXITS).is_none()) else {
            return self.insist_on_list(EXITS, exits);
        };
        let (mut was, mut read) = (Vec::new(), Vec::new());
        for (node, exit) in old.loose_exits(&Rooms::Numbered) {
            match exit {
                Some(exit) => {
                    was.push(exit);
                    read.push(node);
                }
                None if self.writer.keeps(node) => {}
                None => self.layout.remove(node),
            }
        }
        if was != exits || (matches!(self.writer, Writer::Tidy) && !was.is_empty()) {
            read.into_iter().for_each(|node| self.layout.remove(node));
            self.insist_on_list(EXITS, exits);
        }
    }

    /// Adds a field that the old object doesn't have.
    pub fn add(&mut self, key: Key, write: impl FnOnce(&Spot) -> String) {
        self.layout.push(Some(key.name()), write(&self.layout.spot()));
    }

    /// Replaces a value at any depth of the old object.
    pub fn splice(&mut self, inner: Node, write: impl FnOnce(&Spot) -> String) {
        let mut members = self.old.iter().flat_map(|old| old.node.children());
        let Some(outer) = members.find(|it| it.span().contains(&inner.span().start)) else {
            return;
        };
        let before = slice(outer.file(), &(outer.span().start..inner.span().start));
        let after = slice(outer.file(), &(inner.span().end..outer.span().end));
        self.layout.replace(outer, |spot| [before, &write(spot), after].concat());
    }

    /// Finds the old member for `key`, and drops any second one that the author has given up.
    fn claim(&mut self, key: Key) -> Option<Node<'a>> {
        let (old, writer) = (self.old.as_ref()?.find(key)?, self.writer);
        if matches!(writer, Writer::Tidy) {
            self.layout.rename(old, key.name());
            self.drop_repeats(old, |_| true);
        }
        self.drop_repeats(old, |repeat| repeat.source() != old.source() && !writer.keeps(repeat));
        Some(old)
    }

    fn drop_repeats(&mut self, of: Node<'a>, test: impl Fn(Node) -> bool) {
        let repeats = self.old.iter().flat_map(|old| old.repeats(of));
        repeats.filter(|&repeat| test(repeat)).for_each(|repeat| self.layout.remove(repeat));
    }

    pub fn finish(self) -> String {
        self.layout.finish()
    }
}
