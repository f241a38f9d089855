//! The values of `rules.json`. A condition or an effect is an object with one key that says what it
//! is, and perhaps another that says where or how much.

use serde_json::{Value, json};

use super::fields::{Fields, misfit};
use super::keys::{self, Key, bare};
use super::patch::Patch;
use super::records::Record;
use super::values::{Plain, integer};
use crate::format::error::{Fault, excerpt};
use crate::format::json::tree::{Kind, Node};
use crate::format::limits::{CLAUSES, VARIANTS};
use crate::model::rule::{
    Change, Condition, Counter, Effect, Flag, MOST_COUNT, Place, Reward, Rule, Topic, Trigger,
    Verb, Words,
};
use crate::model::speech::Phrase;
use crate::model::{Destination, LocationId, Origin, TrapGroup};

impl Record for Rule {
    const NOUN: Phrase = phrase!("record|rule");
    const IDENTITY: Key = keys::ON;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        Ok(Self {
            on: fields.identity::<Self, _>()?,
            also: fields.get(keys::ALSO),
            thing: fields.get(keys::THING),
            with: fields.get(keys::WITH),
            topic: fields.get(keys::TOPIC),
            direction: fields.get(keys::DIRECTION),
            at: fields.get(keys::AT),
            conditions: fields.get(keys::IF),
            once: fields.get(keys::ONCE),
            effects: fields.get(keys::DO),
            continues: fields.get(keys::CONTINUE),
            label: fields.get(keys::LABEL),
            words: fields.get(keys::WORDS),
            price: fields.get(keys::PRICE),
            origin: fields.origin(),
        })
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(keys::ON, &self.on);
        patch.optional(keys::ALSO, &self.also);
        patch.optional(keys::THING, &self.thing);
        patch.optional(keys::WITH, &self.with);
        patch.optional(keys::TOPIC, &self.topic);
        patch.optional(keys::DIRECTION, &self.direction);
        patch.optional(keys::AT, &self.at);
        patch.optional(keys::IF, &self.conditions);
        patch.optional(keys::ONCE, &self.once);
        patch.always(keys::DO, &self.effects);
        patch.optional(keys::CONTINUE, &self.continues);
        patch.optional(keys::LABEL, &self.label);
        patch.optional(keys::WORDS, &self.words);
        patch.optional(keys::PRICE, &self.price);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl Plain for Vec<Verb> {
    fn expected() -> String {
        <Vec<String>>::expected()
    }

    fn absent() -> Option<Self> {
        Some(Self::new())
    }

    fn parse(text: &str) -> Option<Self> {
        Plain::parse(text).map(verbs)
    }

    fn read(node: Node) -> Option<Self> {
        Plain::read(node).map(verbs)
    }

    fn to_json(&self) -> Value {
        self.iter().map(Verb::name).collect()
    }

    fn pieces(&self) -> usize {
        self.len()
    }
}

fn verbs(names: Vec<String>) -> Vec<Verb> {
    names.iter().map(|name| Verb::named(&name.to_lowercase())).collect()
}

/// A condition or an effect.
pub trait Clause: Sized + PartialEq {
    const NOUN: Phrase;
    const NOUNS: Phrase;
    /// Each kind's key, and the key that may go with it.
    const KINDS: &'static [(&'static str, Option<&'static str>)];

    fn of(parts: &Parts) -> Result<Self, Fault>;

    fn write(&self) -> Value;
}

/// The members of one clause.
pub struct Parts<'a> {
    kind: &'static str,
    value: Node<'a>,
    detail_key: &'static str,
    detail: Option<Node<'a>>,
}

impl Parts<'_> {
    fn value<T: Plain>(&self) -> Result<T, Fault> {
        plain(self.kind, self.value)
    }

    fn optional<T: Plain>(&self) -> Result<Option<T>, Fault> {
        self.detail.map_or(Ok(None), |node| plain(self.detail_key, node))
    }

    fn detail<T: Plain>(&self) -> Result<T, Fault> {
        let missing = || self.value.fault(tr!("\"{0}\" needs \"{1}\"", self.kind, self.detail_key));
        self.optional()?.ok_or_else(missing)
    }
}

fn plain<T: Plain>(name: &str, node: Node) -> Result<T, Fault> {
    T::read(node).ok_or_else(|| node.fault(misfit::<T>(name, node.source())))
}

fn clause<T: Clause>(node: Node) -> Result<T, Fault> {
    let is = |member: &Node, key: &str| bare(member.key()).eq_ignore_ascii_case(key);
    let found = node.children().find_map(|member| {
        T::KINDS.iter().find(|(kind, _)| is(&member, kind)).map(|&kind| (kind, member))
    });
    let Some(((kind, detail_key), value)) = found else {
        let kinds: Vec<_> = T::KINDS.iter().map(|&(kind, _)| kind).collect();
        let (found, noun, kinds) = (excerpt(node.source()), T::NOUN, kinds.join(", "));
        return Err(node.fault(tr!(
            "`{0}` makes no {1}: it needs one of the keys {2}",
            found,
            noun,
            kinds
        )));
    };
    let detail_key = detail_key.unwrap_or_default();
    let detail = node.children().find(|member| is(member, detail_key));
    let is_used =
        |member: &Node| [Some(value), detail].iter().flatten().any(|it| it.span() == member.span());
    if let Some(extra) = node.children().find(|member| !is_used(member)) {
        let (key, noun) = (excerpt(&extra.key()), T::NOUN);
        return Err(extra.fault(tr!(
            "\"{0}\" doesn't go with \"{1}\": each {2} needs braces of its own",
            key,
            kind,
            noun
        )));
    }
    T::of(&Parts { kind, value, detail_key, detail })
}

/// A list of clauses, which may be written as its only one.
fn clauses<T: Clause>(node: Node) -> Result<Vec<T>, Fault> {
    if node.is_blank() {
        return Ok(Vec::new());
    }
    if node.kind() != Kind::List {
        return Ok(vec![clause(node)?]);
    }
    if let Some(extra) = node.children().nth(CLAUSES) {
        return Err(extra.fault(tr!(
            "too many {0} in a list: the limit is {1}",
            T::NOUNS,
            CLAUSES
        )));
    }
    node.children().filter(|it| !it.is_blank()).map(clause).collect()
}

impl<T: Clause> Plain for Vec<T> {
    fn expected() -> String {
        tr!("a list of {0}", T::NOUNS)
    }

    fn absent() -> Option<Self> {
        Some(Self::new())
    }

    fn parse(_: &str) -> Option<Self> {
        None
    }

    fn read(node: Node) -> Option<Self> {
        clauses(node).ok()
    }

    fn fault_within(node: Node) -> Option<Fault> {
        clauses::<T>(node).err()
    }

    fn to_json(&self) -> Value {
        self.iter().map(T::write).collect()
    }

    fn pieces(&self) -> usize {
        self.len()
    }
}

impl Clause for Condition {
    const NOUN: Phrase = phrase!("record|condition");
    const NOUNS: Phrase = phrase!("conditions");
    const KINDS: &'static [(&'static str, Option<&'static str>)] = &[
        ("flag", None),
        ("carried", None),
        ("here", None),
        ("item", Some("in")),
        ("visited", None),
        ("count", Some("atLeast")),
        ("not", None),
        ("any", None),
    ];

    fn of(parts: &Parts) -> Result<Self, Fault> {
        Ok(match parts.kind {
            "flag" => Self::Flag(parts.value()?),
            "carried" => Self::Carried(parts.value()?),
            "here" => Self::Here(parts.value()?),
            "item" => Self::Lies(parts.value()?, parts.detail()?),
            "visited" => Self::Visited(parts.value()?),
            "count" => Self::AtLeast(parts.value()?, parts.detail::<Count>()?.0),
            "not" => Self::Not(Box::new(clause(parts.value)?)),
            _ => Self::Any(clauses(parts.value)?),
        })
    }

    fn write(&self) -> Value {
        match self {
            Self::Flag(flag) => json!({"flag": flag.0}),
            Self::Carried(item) => json!({"carried": item.0}),
            Self::Here(item) => json!({"here": item.0}),
            Self::Lies(item, place) => json!({"item": item.0, "in": place.to_json()}),
            Self::Visited(id) => json!({"visited": id.0}),
            Self::AtLeast(counter, least) => json!({"count": counter.0, "atLeast": least}),
            Self::Not(inner) => json!({"not": inner.write()}),
            Self::Any(inner) => json!({"any": inner.to_json()}),
        }
    }
}

impl Clause for Effect {
    const NOUN: Phrase = phrase!("record|effect");
    const NOUNS: Phrase = phrase!("effects");
    const KINDS: &'static [(&'static str, Option<&'static str>)] = &[
        ("say", None),
        ("set", None),
        ("clear", None),
        ("add", Some("by")),
        ("move", Some("to")),
        ("go", None),
        ("light", Some("in")),
        ("picture", Some("in")),
        ("open", Some("in")),
        ("weaken", Some("in")),
        ("reward", None),
    ];

    fn of(parts: &Parts) -> Result<Self, Fault> {
        let change = |change| Ok(Self::Change(change, parts.optional()?));
        Ok(match parts.kind {
            "say" => Self::Say(parts.value()?),
            "set" => Self::Set(parts.value()?),
            "clear" => Self::Clear(parts.value()?),
            "add" => Self::Add(parts.value()?, parts.optional()?.map_or(1, |Increase(by)| by)),
            "move" => Self::Move(parts.value()?, parts.detail()?),
            "go" => match parts.value()? {
                Destination::Nowhere => {
                    return Err(parts.value.fault(tr!(
                        "go needs the id of a location, or a negative one for a death or an end"
                    )));
                }
                destination => Self::Go(destination),
            },
            "light" => change(Change::Light(parts.value()?))?,
            "picture" => change(Change::Picture(parts.value()?))?,
            "open" => change(Change::Open(parts.value()?))?,
            "weaken" if parts.value()? => change(Change::Weaken)?,
            "weaken" => return Err(parts.value.fault(tr!("weaken can only be true"))),
            _ => Self::Reward(parts.value()?),
        })
    }

    fn write(&self) -> Value {
        match self {
            Self::Say(text) => json!({"say": text.to_json()}),
            Self::Set(flag) => json!({"set": flag.0}),
            Self::Clear(flag) => json!({"clear": flag.0}),
            Self::Add(counter, by) => json!({"add": counter.0, "by": by}),
            Self::Move(item, place) => json!({"move": item.0, "to": place.to_json()}),
            Self::Go(destination) => json!({"go": destination.to_json()}),
            Self::Reward(reward) => json!({"reward": reward.name()}),
            Self::Change(change, place) => {
                let mut effect = match change {
                    Change::Light(light) => json!({"light": light.0}),
                    Change::Picture(name) => json!({"picture": name}),
                    Change::Open(group) => json!({"open": group.number()}),
                    Change::Weaken => json!({"weaken": true}),
                };
                if let Some(id) = place {
                    effect["in"] = id.to_json();
                }
                effect
            }
        }
    }
}

#[derive(PartialEq)]
struct Count(u8);

#[derive(PartialEq)]
struct Increase(i8);

/// Each row is a type, what it must be, how it is read from a string or number, and how written.
macro_rules! plain_values {
    ($($type:ty, $expected:expr, $parse:expr, $write:expr;)+) => {$(
        impl Plain for $type {
            fn expected() -> String {
                $expected.into()
            }

            fn parse(text: &str) -> Option<Self> {
                let parse: fn(&str) -> Option<Self> = $parse;
                parse(text.trim())
            }

            fn to_json(&self) -> Value {
                let write: fn(&Self) -> Value = $write;
                write(self)
            }
        }
    )+};
}

plain_values! {
    Trigger, tr!("a verb or an event, such as \"give\" or \"enter\""),
        |text| String::parse(text).filter(|it| it.contains(char::is_alphanumeric)).map(|it| Self::named(&it)),
        |it| it.name().into();
    Flag, tr!("the name of a flag"), |text| String::parse(text).map(Self), |it| it.0.to_json();
    Counter, tr!("the name of a counter"), |text| String::parse(text).map(Self), |it| it.0.to_json();
    Topic, String::expected(), |text| String::parse(text).map(Self), |it| it.0.to_json();
    u32, tr!("a whole number from 0 up"), integer, |&it| it.into();
    Count, tr!("a number from 0 to {0}", MOST_COUNT),
        |text| integer(text).filter(|&count| count <= MOST_COUNT).map(Self),
        |it| it.0.into();
    Increase, tr!("a number from -{0} to {0}", MOST_COUNT),
        |text| integer(text).filter(|by: &i8| by.unsigned_abs() <= MOST_COUNT).map(Self),
        |it| it.0.into();
    TrapGroup, tr!("a trap group: 1, 2 or 3"),
        |text| Self::numbered(integer(text)?),
        |it| it.number().into();
    Reward, tr!("one of {0}", Vec::from_iter(Self::all().map(Self::name)).join(", ")),
        |text| Self::all().find(|it| {
            let name = it.name().replace('-', "");
            name.eq_ignore_ascii_case(&bare(text.to_lowercase().replace("armor", "armour").into()))
        }),
        |it| it.name().into();
    Place, tr!("the id of a location, 0 for nowhere, or \"party\""),
        |text| match integer(text) {
            Some(0) => Some(Self::Nowhere),
            Some(id) => Some(Self::Location(LocationId(id))),
            None => text.eq_ignore_ascii_case("party").then_some(Self::Party),
        },
        |it| match it {
            Self::Nowhere => 0.into(),
            Self::Party => "party".into(),
            Self::Location(id) => id.to_json(),
        };
}

impl Plain for bool {
    fn expected() -> String {
        tr!("true or false").to_owned()
    }

    fn absent() -> Option<Self> {
        Some(false)
    }

    fn parse(text: &str) -> Option<Self> {
        text.trim().to_lowercase().parse().ok()
    }

    fn read(node: Node) -> Option<Self> {
        if node.is_blank() {
            Self::absent()
        } else {
            Self::parse(&node.text().unwrap_or(node.source().into()))
        }
    }

    fn to_json(&self) -> Value {
        (*self).into()
    }
}

impl Plain for Words {
    fn expected() -> String {
        tr!("a list of words, or an object with one list per language").to_owned()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }

    fn parse(_: &str) -> Option<Self> {
        None
    }

    fn read(node: Node) -> Option<Self> {
        if node.kind() != Kind::Object && !node.is_blank() {
            return Some(Self(vec![(String::new(), Plain::read(node)?)]));
        }
        let languages =
            node.children().map(|it| Some((it.key().trim().to_lowercase(), Plain::read(it)?)));
        languages.collect::<Option<Vec<_>>>().filter(|all| all.len() <= VARIANTS).map(Self)
    }

    fn to_json(&self) -> Value {
        match &self.0[..] {
            [(code, words)] if code.is_empty() => words.to_json(),
            languages => languages.iter().map(|(code, words)| (code, words.to_json())).collect(),
        }
    }

    fn pieces(&self) -> usize {
        self.all().count()
    }
}
