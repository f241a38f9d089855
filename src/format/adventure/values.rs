//! The plain values of an adventure's files, in JSON and XML alike. This is the only place where
//! the sign of a destination is looked at.

use serde_json::Value;
use strum::IntoEnumIterator;

use super::keys::bare;
use crate::format::error::Fault;
use crate::format::json::tree::{Kind, Node};
use crate::format::limits::{NAME_BYTES, TEXT_BYTES, VARIANTS};
use crate::model::{
    Card, Destination, Direction, EndingId, EndingKind, Icon, ItemId, ItemKind, Light, LocationId,
    Marker, Music, Spot, Text,
};

/// Something that one field holds.
pub trait Plain: Sized + PartialEq {
    /// Whether it is only decoration, so that a value we can't use is a warning and no more.
    const COSMETIC: bool = false;

    /// Whether it can be the id of a location.
    const IS_PLACE: bool = false;

    /// What a field that can't be read should have been: "a number from 1 to 9".
    fn expected() -> String;

    /// What a missing or empty field means, unless the field is required.
    fn absent() -> Option<Self> {
        None
    }

    /// Reads a string or a number.
    fn parse(text: &str) -> Option<Self>;

    fn read(node: Node) -> Option<Self> {
        if node.is_blank() { Self::absent() } else { Self::parse(&node.text()?) }
    }

    /// The very part of `node` that can't be read, if it has parts.
    fn fault_within(_: Node) -> Option<Fault> {
        None
    }

    fn to_json(&self) -> Value;

    /// How many translations or words it holds.
    fn pieces(&self) -> usize {
        0
    }
}

impl<T: Plain> Plain for Option<T> {
    const COSMETIC: bool = T::COSMETIC;
    const IS_PLACE: bool = T::IS_PLACE;

    fn expected() -> String {
        T::expected()
    }

    fn absent() -> Option<Self> {
        Some(None)
    }

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn read(node: Node) -> Option<Self> {
        if node.is_blank() { Some(None) } else { T::read(node).map(Some) }
    }

    fn to_json(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_json)
    }
}

/// A whole number, also as `" +04 "`, `4.0` or with a typographer's minus.
pub fn integer<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let lenient = || {
        let text = text.trim().replace(['\u{2212}', '\u{2013}'], "-");
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, "0"));
        // "1.000" may be a thousand.
        whole.parse().ok().filter(|_| matches!(fraction, "" | "0" | "00"))
    };
    text.parse::<i64>().ok().or_else(lenient)?.try_into().ok()
}

impl Plain for LocationId {
    const IS_PLACE: bool = true;

    fn expected() -> String {
        tr!("a whole number from 0 to {0}", u32::MAX)
    }

    fn parse(text: &str) -> Option<Self> {
        integer(text).map(Self)
    }

    fn to_json(&self) -> Value {
        self.0.into()
    }
}

impl Plain for EndingId {
    fn expected() -> String {
        tr!("a negative whole number").to_owned()
    }

    fn parse(text: &str) -> Option<Self> {
        match Destination::parse(text)? {
            Destination::Ending(id) => Some(id),
            Destination::Location(_) | Destination::Nowhere => None,
        }
    }

    fn to_json(&self) -> Value {
        (-i64::from(self.0)).into()
    }
}

impl Plain for Destination {
    const IS_PLACE: bool = true;

    fn expected() -> String {
        tr!("the id of a location, a negative id for a death or an end, or 0").to_owned()
    }

    fn absent() -> Option<Self> {
        Some(Self::Nowhere)
    }

    fn parse(text: &str) -> Option<Self> {
        let number: i64 = integer(text)?;
        let id = number.unsigned_abs().try_into().ok()?;
        Some(match number {
            ..0 => Self::Ending(EndingId(id)),
            0 => Self::Nowhere,
            1.. => Self::Location(LocationId(id)),
        })
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Nowhere => 0.into(),
            Self::Location(id) => id.to_json(),
            Self::Ending(id) => id.to_json(),
        }
    }
}

/// The direction with this English, Spanish or Catalan name.
pub fn named_direction(name: &str) -> Option<Direction> {
    #[rustfmt::skip]
    const NAMES: [&[&str]; 12] = [
        &["north", "norte", "nord"],
        &["south", "sur", "sud"],
        &["east", "este", "est"],
        &["west", "oeste", "oest"],
        &["northeast", "noreste", "nordeste", "nordest"],
        &["northwest", "noroeste", "nordoest"],
        &["southeast", "sureste", "sudeste", "sudest"],
        &["southwest", "suroeste", "sudoeste", "sudoest"],
        &["enter", "entrar"],
        &["exit", "salir", "sortir", "eixir"],
        &["up", "arriba", "subir", "amunt", "pujar"],
        &["down", "abajo", "bajar", "avall", "baixar"],
    ];
    let name = bare(name.into());
    let matches = |names: &&[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(&name));
    Some(Direction::ALL[NAMES.iter().position(matches)?])
}

impl Plain for Direction {
    fn expected() -> String {
        tr!("a number from 1 to 12 or a name such as \"north\"").to_owned()
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some(code) = integer(text) {
            return Self::from_code(code);
        }
        named_direction(text).or_else(|| {
            Some(match bare(text.into()).to_lowercase().as_str() {
                "n" => Self::North,
                "s" => Self::South,
                "e" => Self::East,
                "w" | "o" => Self::West,
                "ne" => Self::Northeast,
                "nw" | "no" => Self::Northwest,
                "se" => Self::Southeast,
                "sw" | "so" => Self::Southwest,
                "in" => Self::Enter,
                "out" => Self::Exit,
                "u" => Self::Up,
                "d" => Self::Down,
                _ => return None,
            })
        })
    }

    fn to_json(&self) -> Value {
        self.code().into()
    }
}

impl Plain for Light {
    fn expected() -> String {
        tr!("a number from 0 to 255").to_owned()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(text: &str) -> Option<Self> {
        integer(text).map(Self)
    }

    fn to_json(&self) -> Value {
        self.0.into()
    }
}

impl Plain for Marker {
    fn expected() -> String {
        tr!("a number from 1 to 9").to_owned()
    }

    fn parse(text: &str) -> Option<Self> {
        Self::new(integer(text)?)
    }

    fn to_json(&self) -> Value {
        self.number().into()
    }
}

impl Plain for EndingKind {
    fn expected() -> String {
        tr!("\"death\" or \"end\"").to_owned()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "death" => Some(Self::Death),
            "end" | "ending" => Some(Self::End),
            _ => None,
        }
    }

    fn to_json(&self) -> Value {
        if *self == Self::Death { "death" } else { "end" }.into()
    }
}

fn one_of<T: IntoEnumIterator + Into<&'static str>>() -> String {
    tr!("one of {0}", T::iter().map(Into::into).collect::<Vec<&str>>().join(", "))
}

impl Plain for Music {
    const COSMETIC: bool = true;

    fn expected() -> String {
        one_of::<Self>()
    }

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok()
    }

    fn to_json(&self) -> Value {
        <&str>::from(self).into()
    }
}

impl Plain for Icon {
    const COSMETIC: bool = true;

    fn expected() -> String {
        one_of::<Self>()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok()
    }

    fn to_json(&self) -> Value {
        <&str>::from(self).into()
    }
}

/// Other engines' items have kinds of their own, which released adventures may still hold.
impl Plain for ItemKind {
    const COSMETIC: bool = true;

    fn expected() -> String {
        one_of::<Self>()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok()
    }

    fn to_json(&self) -> Value {
        <&str>::from(self).into()
    }
}

/// A list of exactly `N` whole numbers.
fn numbers<T: TryFrom<i64>, const N: usize>(node: Node) -> Option<[T; N]> {
    let all = node.children().take(N + 1).map(|number| integer(&number.text()?));
    all.collect::<Option<Vec<_>>>().filter(|_| node.kind() == Kind::List)?.try_into().ok()
}

impl Plain for Card {
    const COSMETIC: bool = true;

    fn expected() -> String {
        tr!("two whole numbers, [x, y]").to_owned()
    }

    fn parse(_: &str) -> Option<Self> {
        None
    }

    fn read(node: Node) -> Option<Self> {
        numbers(node).map(|[x, y]| Self { x, y })
    }

    fn to_json(&self) -> Value {
        [self.x, self.y].into()
    }
}

impl Plain for Spot {
    const COSMETIC: bool = true;

    fn expected() -> String {
        tr!("four whole numbers, [x, y, width, height]").to_owned()
    }

    fn parse(_: &str) -> Option<Self> {
        None
    }

    fn read(node: Node) -> Option<Self> {
        numbers(node).map(|[x, y, w, h]| Self { x, y, w, h })
    }

    fn to_json(&self) -> Value {
        [self.x, self.y, self.w, self.h].into()
    }
}

/// The name of a file or an item, in which surrounding spaces mean nothing.
impl Plain for String {
    fn expected() -> String {
        tr!("a name of at most {0} bytes", NAME_BYTES)
    }

    fn parse(text: &str) -> Option<Self> {
        (text.len() <= NAME_BYTES).then(|| text.trim().to_owned())
    }

    fn to_json(&self) -> Value {
        self.as_str().into()
    }
}

impl Plain for ItemId {
    fn expected() -> String {
        String::expected()
    }

    fn parse(text: &str) -> Option<Self> {
        String::parse(text).map(Self)
    }

    fn read(node: Node) -> Option<Self> {
        Self::parse(&node.text()?)
    }

    fn to_json(&self) -> Value {
        self.0.to_json()
    }
}

impl Plain for Vec<String> {
    fn expected() -> String {
        tr!("a list of at most {0} words", VARIANTS)
    }

    fn absent() -> Option<Self> {
        Some(Self::new())
    }

    fn parse(text: &str) -> Option<Self> {
        let words = text.split(',').filter(|word| !word.trim().is_empty());
        at_most(words.map(String::parse))
    }

    fn read(node: Node) -> Option<Self> {
        match node.kind() {
            Kind::List => at_most(node.children().filter(|it| !it.is_blank()).map(String::read)),
            _ if node.is_blank() => Self::absent(),
            _ => Self::parse(&node.text()?),
        }
    }

    fn to_json(&self) -> Value {
        self.as_slice().into()
    }

    fn pieces(&self) -> usize {
        self.len()
    }
}

impl Plain for Text {
    fn expected() -> String {
        tr!(
            "a string, or an object with one string per language (the limit is {0} bytes)",
            TEXT_BYTES
        )
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(text: &str) -> Option<Self> {
        (text.len() <= TEXT_BYTES).then(|| text.into())
    }

    fn read(node: Node) -> Option<Self> {
        if node.kind() != Kind::Object {
            return prose(node).map(Self::Plain);
        }
        let versions = node.children().map(|it| Some((it.key().trim().to_lowercase(), prose(it)?)));
        let mut distinct: Vec<(String, String)> = Vec::new();
        for (code, words) in at_most(versions)? {
            match distinct.iter().find(|(other, _)| *other == code) {
                Some((_, first)) if *first != words => return None,
                Some(_) => {}
                None => distinct.push((code, words)),
            }
        }
        Some(Self::ByLanguage(distinct))
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Plain(words) => words.as_str().into(),
            Self::ByLanguage(versions) => versions.iter().cloned().collect(),
        }
    }

    fn pieces(&self) -> usize {
        if let Self::ByLanguage(versions) = self { versions.len() } else { 0 }
    }
}

/// A string, or a list of its lines.
fn prose(node: Node) -> Option<String> {
    let words = match node.kind() {
        Kind::Null => "".into(),
        Kind::List => {
            node.children().map(Node::text).collect::<Option<Vec<_>>>()?.join("\n").into()
        }
        _ => node.text()?,
    };
    (words.len() <= TEXT_BYTES).then(|| words.into_owned())
}

fn at_most<T>(values: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    values.take(VARIANTS + 1).collect::<Option<Vec<_>>>().filter(|all| all.len() <= VARIANTS)
}
