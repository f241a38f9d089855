//! Legacy XML: `<locations>` of `<location>`, with a tag per direction. It is only ever read.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::adventure::fields::{Notes, misfit};
use super::adventure::keys::{self, Key};
use super::adventure::slips;
use super::adventure::values::{Plain, named_direction};
use super::error::{Fault, excerpt};
use super::limits::{FIELDS, LOCATIONS};
use super::xml::{self, Element};
use crate::model::{Code, Destination, Exit, Location, Music, Origin};

pub fn read(text: &str, notes: &mut Notes) -> Result<Vec<Location>, Fault> {
    let top = xml::parse(text)?;
    let list = find_list(&top).ok_or_else(|| {
        top.fault(tr!("expected <locations> of <location>, but found <{0}>", excerpt(top.name)))
    })?;
    if let Some(extra) = list.get(LOCATIONS) {
        return Err(extra.fault(tr!("too many locations: the limit is {0}", LOCATIONS)));
    }
    let mut locations = Vec::new();
    for element in list {
        let is_blank =
            element.attributes.is_empty() && element.text.is_empty() && element.children.is_empty();
        let nested: usize = element.children.iter().map(|it| 1 + it.children.len()).sum();
        if element.attributes.len() + nested > FIELDS {
            return Err(element.fault(tr!("too many fields: the limit is {0}", FIELDS)));
        }
        if element.is("location") && !is_blank {
            locations.extend(Tags::of(element, text, notes).location());
        } else if element.named("id").next().is_some() {
            let cause = tr!("expected <location>, but found <{0}>", excerpt(element.name));
            notes.add(Code::Unreadable, element.fault(cause), Origin::default());
        }
        notes.check(element.span.start)?;
    }
    Ok(locations)
}

/// The elements among which the locations are, under any wrapping ones.
fn find_list<'e, 'a>(element: &'e Element<'a>) -> Option<&'e [Element<'a>]> {
    if element.is("location") {
        Some(std::slice::from_ref(element))
    } else if element.is("locations") || element.named("location").next().is_some() {
        Some(&element.children)
    } else {
        element.children.iter().find_map(find_list)
    }
}

/// One field of a location, from a tag or an attribute.
struct Tag<'e> {
    name: &'e str,
    bare: Cow<'e, str>,
    text: &'e str,
    element: &'e Element<'e>,
    is_attribute: bool,
}

/// The fields of one location that haven't been read yet.
struct Tags<'e> {
    element: &'e Element<'e>,
    tags: Vec<Tag<'e>>,
    /// The fields that it might have had, and hasn't.
    absent: Vec<Key>,
    file: &'e str,
    notes: &'e mut Notes,
}

impl<'e> Tags<'e> {
    fn of(element: &'e Element<'e>, file: &'e str, notes: &'e mut Notes) -> Self {
        let attributes = [element].into_iter().chain(element.named("exits")).flat_map(|element| {
            element.attributes.iter().map(move |(name, text)| Tag {
                name,
                bare: keys::bare(name.into()),
                text: text.trim(),
                element,
                is_attribute: true,
            })
        });
        let children = element.children.iter().flat_map(|child| {
            let is_list =
                child.is("exits") && (child.text.trim().is_empty() || !child.children.is_empty());
            if is_list { &child.children } else { std::slice::from_ref(child) }
        });
        let children = children.map(|it| Tag {
            name: it.name,
            bare: keys::bare(it.name.into()),
            text: it.text.trim(),
            element: it,
            is_attribute: false,
        });
        Self {
            element,
            tags: attributes.chain(children).collect(),
            absent: Vec::new(),
            file,
            notes,
        }
    }

    fn location(mut self) -> Option<Location> {
        let Some(id) = self.take(keys::ID) else {
            self.refuse(self.element, tr!("this location has no <id>").to_owned());
            return None;
        };
        self.notes.rooms.declare(id.text);
        let mut location = Location {
            id: self.value(&id)?,
            name: self.get(keys::NAME),
            description: self.get(keys::DESCRIPTION),
            picture: self.get(keys::PICTURE),
            map: self.get(keys::MAP),
            ambient_light: self.get(keys::AMBIENT_LIGHT),
            ..Location::default()
        };
        let mut unknown = Map::new();
        for tag in std::mem::take(&mut self.tags) {
            match named_direction(&tag.bare) {
                Some(direction) => {
                    let leads = self.value(&tag).filter(|&to| to != Destination::Nowhere);
                    location.exits.extend(leads.map(|to| Exit::new(direction, to)));
                }
                None => {
                    let name = self.remark_on(&tag);
                    let value = self.unknown(&tag);
                    match unknown.get_mut(&name) {
                        Some(Value::Array(earlier)) => earlier.push(value),
                        Some(first) => *first = vec![first.take(), value].into(),
                        None => _ = unknown.insert(name, value),
                    }
                }
            }
        }
        let music = unknown.iter().find(|(name, _)| keys::MUSIC.rank(name).is_some());
        location.music = music.and_then(|(_, tune)| Music::parse(tune.as_str()?));
        location.exits.shrink_to_fit();
        self.notes.records += 1 + location.exits.len();
        location.exits.sort_by_key(|exit| exit.direction);
        if !unknown.is_empty() {
            location.origin = keep(&location, unknown);
        }
        Some(location)
    }

    /// Warns of an unknown tag that was meant as one of ours, and gives the key that will keep it.
    fn remark_on(&mut self, tag: &Tag<'e>) -> String {
        let (name, offset) = (tag.name, tag.element.span.start);
        // JSON gives these names a meaning that a tag's text can't have.
        if [keys::EXITS, keys::DESCRIPTIONS].iter().any(|key| key.rank(&tag.bare).is_some()) {
            let key = format!("xml-{name}");
            let cause = tr!("<{0}> is ignored, and a conversion keeps it as \"{1}\"", name, key);
            self.notes.ignore(offset, cause);
            return key;
        }
        let leads = Destination::parse(tag.text).is_some_and(|to| to != Destination::Nowhere);
        let field = slips::meant_key(&tag.bare, self.absent.iter().copied()).map(str::to_owned);
        if let Some(meant) = field.or_else(|| slips::meant_direction(&tag.bare).filter(|_| leads)) {
            self.notes.ignore(offset, slips::warning(name, &meant));
        }
        name.to_owned()
    }

    /// What an unknown tag holds, with its attributes if it has any.
    fn unknown(&self, tag: &Tag<'e>) -> Value {
        let content = self.content(tag);
        if tag.is_attribute || tag.element.attributes.is_empty() {
            return content.into();
        }
        let text = (!content.is_empty()).then(|| ("#text".to_owned(), content.to_owned()));
        tag.element.attributes.iter().cloned().chain(text).collect()
    }

    fn take(&mut self, key: Key) -> Option<Tag<'e>> {
        let mut found = self.tags.extract_if(.., |tag| key.rank(&tag.bare).is_some());
        let Some(first) = found.next() else {
            self.absent.push(key);
            return None;
        };
        if let Some(second) = found.filter(|tag| tag.text != first.text).last() {
            self.refuse(
                second.element,
                tr!("<{0}> is given twice, with different values", second.name),
            );
        }
        Some(first)
    }

    fn get<T: Plain + Default>(&mut self, key: Key) -> T {
        self.take(key).and_then(|tag| self.value(&tag)).unwrap_or_default()
    }

    fn value<T: Plain>(&mut self, tag: &Tag<'e>) -> Option<T> {
        let text = self.content(tag);
        let has_attributes = !tag.is_attribute && !tag.element.attributes.is_empty();
        let value = match text {
            "" if has_attributes => return self.refuse_attributes(tag),
            "" => T::absent(),
            _ => T::parse(text).or_else(|| self.notes.rooms.place(text)),
        };
        if value.is_none() {
            self.refuse(tag.element, misfit::<T>(&format!("<{}>", tag.name), text));
        }
        value
    }

    /// `<north to="4"/>` surely means something, and reading it as no exit would hide that.
    fn refuse_attributes<T: Plain>(&mut self, tag: &Tag<'e>) -> Option<T> {
        if tag.element.attributes.iter().any(|(name, _)| !name.contains(':') && name != "lang") {
            let name = tag.name;
            self.refuse(tag.element, tr!("the value of <{0}> goes between <{0}> and </{0}>", name));
        }
        T::absent()
    }

    /// What a tag holds. Markup inside it stays as it is written, so that no word is lost.
    fn content(&self, tag: &Tag<'e>) -> &'e str {
        if tag.is_attribute || tag.element.children.is_empty() {
            return tag.text;
        }
        let whole = self.file.get(tag.element.span.clone()).unwrap_or_default();
        let inside = whole.split_once('>').and_then(|(_, rest)| rest.rsplit_once('<'));
        inside.map_or(tag.text, |(inside, _)| inside.trim())
    }

    fn refuse(&mut self, element: &Element, cause: String) {
        self.notes.add(Code::Unreadable, element.fault(cause), Origin::default());
    }
}

/// Makes tags that we don't know into the JSON that `location` might have been read from, so that
/// they are still there when it is saved.
fn keep(location: &Location, unknown: Map<String, Value>) -> Origin {
    let mut fields = Map::new();
    fields.insert(keys::ID.name().into(), location.id.to_json());
    fields.insert(keys::NAME.name().into(), location.name.to_json());
    fields.insert(keys::DESCRIPTION.name().into(), location.description.to_json());
    fields.insert(keys::EXITS.name().into(), Value::Array(Vec::new()));
    fields.extend(unknown);
    let text = Value::Object(fields).to_string();
    let span = 0..text.len() as u32;
    Origin::new(&Arc::new(text), span)
}
