//! XML as a small tree of elements, for legacy adventures and TMX. No entity is fetched or
//! expanded from a DTD, and nesting and size are bounded.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::{Fault, excerpt};
use super::limits::{NESTING, XML_NODES};

#[derive(Default)]
pub struct Element<'a> {
    /// Its tag, without any namespace.
    pub name: &'a str,
    pub attributes: Box<[(String, String)]>,
    /// The text directly inside it. White space before a child or a comment doesn't start it.
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
    /// From its opening `<` to its closing `>`.
    pub span: Range<usize>,
}

impl<'a> Element<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span.start, cause)
    }

    fn append(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text.to_mut().push_str(&text);
        }
    }
}

/// The top element of `text`.
pub fn parse(text: &str) -> Result<Element<'_>, Fault> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_dangling_amp) = (false, true);
    config.allow_unmatched_ends = true;

    let (mut inner, mut outer) = (Element::default(), Vec::new());
    let mut nodes = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = (reader.read_event())
            .map_err(|error| Fault::new(reader.error_position() as usize, error.to_string()))?;
        let span = start..reader.buffer_position() as usize;
        let fault = |cause: String| Fault::new(start, cause);
        match event {
            Event::Start(tag) if outer.len() < NESTING => {
                outer.push(std::mem::replace(&mut inner, open(text, &tag, span, &mut nodes)?));
            }
            Event::Start(_) => {
                return Err(fault(tr!("nested too deeply: the limit is {0}", NESTING)));
            }
            Event::Empty(tag) => inner.children.push(open(text, &tag, span, &mut nodes)?),
            Event::End(tag) => {
                let name = tag.local_name().into_inner();
                let Some(parent) = outer.pop() else {
                    return Err(fault(tr!("</{0}> closes nothing", excerpt(name))));
                };
                if !inner.is(name) {
                    let (found, open) = (excerpt(name), excerpt(inner.name));
                    return Err(fault(tr!("expected </{0}>, but found </{1}>", open, found)));
                }
                let mut closed = std::mem::replace(&mut inner, parent);
                closed.span.end = span.end;
                closed.children.shrink_to_fit();
                inner.children.push(closed);
            }
            Event::Text(words)
                if outer.is_empty() && !words.trim_matches(is_padding).is_empty() =>
            {
                return Err(fault(tr!("`{0}` is outside the top element", excerpt(&words))));
            }
            Event::Text(words) if inner.text.is_empty() && words.trim_ascii_start().is_empty() => {}
            Event::Text(words) => inner.append(words.xml10_content()),
            Event::CData(words) => inner.append(words.xml10_content()),
            Event::GeneralRef(entity) => {
                let number = entity.resolve_char_ref().ok().flatten().map(String::from);
                let meaning = number.or_else(|| resolve_xml_entity(&entity).map(String::from));
                let unknown = || fault(tr!("&{0}; isn't a known entity", excerpt(&entity)));
                inner.text.to_mut().push_str(&meaning.ok_or_else(unknown)?);
            }
            Event::Eof if outer.is_empty() => break,
            Event::Eof => {
                return Err(fault(tr!("the file ends with <{0}> still open", excerpt(inner.name))));
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
    }
    let mut tops = inner.children.into_iter();
    match (tops.next(), tops.next()) {
        (Some(top), None) => Ok(top),
        (_, Some(second)) => {
            Err(second.fault(tr!("an XML file has one top element, and this is a second")))
        }
        (None, None) => Err(Fault::new(0, tr!("the file is empty"))),
    }
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

fn open<'a>(
    text: &'a str,
    tag: &BytesStart,
    span: Range<usize>,
    nodes: &mut usize,
) -> Result<Element<'a>, Fault> {
    let fault = |cause: String| Fault::new(span.start, cause);
    let mut count = || {
        *nodes += 1;
        let too_many = || fault(tr!("too many elements: the limit is {0}", XML_NODES));
        if *nodes > XML_NODES { Err(too_many()) } else { Ok(()) }
    };
    count()?;
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        count()?;
        let attribute = attribute.map_err(|error| fault(error.to_string()))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| fault(error.to_string()))?;
        attributes.push((attribute.key.into_inner().to_owned(), value.into_owned()));
    }
    let name_end = span.start + 1 + tag.name().into_inner().len();
    let name = text.get(name_end - tag.local_name().into_inner().len()..name_end);
    Ok(Element {
        name: name.unwrap_or_default(),
        attributes: attributes.into(),
        span,
        ..Element::default()
    })
}

/// `text` as it must be written between double quotes. XML can't hold most control characters at
/// all, so those are left out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => {
                escaped += &format!("&#{};", u32::from(letter))
            }
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => {}
            _ => escaped.push(letter),
        }
    }
    escaped
}
