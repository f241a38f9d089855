//! Rules in plain English, for their author: everything goes by its name, and no id shows.

use super::rule::{Change, Condition, Effect, Event, Place, Reward, Rule, Trigger, Verb};
use super::{
    Adventure, Destination, Direction, Ending, EndingId, EndingKind, Item, ItemId, Light, Location,
    LocationId, Text,
};

/// Whatever knows an adventure's things, places and endings.
pub trait Cast {
    fn item(&self, id: &ItemId) -> Option<&Item>;
    fn location(&self, id: LocationId) -> Option<&Location>;
    fn ending(&self, id: EndingId) -> Option<&Ending>;
}

impl Cast for Adventure {
    fn item(&self, id: &ItemId) -> Option<&Item> {
        self.item(id)
    }

    fn location(&self, id: LocationId) -> Option<&Location> {
        self.location(id)
    }

    fn ending(&self, id: EndingId) -> Option<&Ending> {
        self.ending(id)
    }
}

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub cast: &'a dyn Cast,
    /// The code of the language in which names and texts are quoted.
    pub language: &'a str,
}

impl Wording<'_> {
    /// The whole rule, as one sentence.
    pub fn rule(self, rule: &Rule) -> String {
        self.parts(rule).concat()
    }

    /// The *when*, *if* and *then* of that sentence.
    pub fn parts(self, rule: &Rule) -> [String; 3] {
        let effects = self.effects(rule);
        let stop = if effects.ends_with('”') { "" } else { "." };
        [self.trigger(rule), self.provisos(rule), format!(": {effects}{stop}")]
    }

    /// "When the player gives the rum to Marta".
    pub fn trigger(self, rule: &Rule) -> String {
        let at = rule.at.map(|id| self.location(id));
        let or = |anywhere: &str| at.clone().unwrap_or_else(|| anywhere.to_owned());
        let within = at.as_ref().map(|at| format!(" in {at}")).unwrap_or_default();
        let what = match &rule.on {
            Trigger::Event(Event::Enter) => format!("the party enters {}", or("any place")),
            Trigger::Event(Event::Cleared) => format!("{} is cleared", or("any dungeon")),
            Trigger::Event(Event::Boss) => format!("the boss of {} is beaten", or("any dungeon")),
            Trigger::Verb(Verb::Go) => {
                let from = at.as_ref().map(|at| format!(" from {at}")).unwrap_or_default();
                format!("the party goes {}{from}", rule.direction.map_or("any way", way))
            }
            Trigger::Verb(Verb::Look) => format!("the player looks round{within}"),
            Trigger::Verb(verb) => {
                let thing = rule.thing.as_ref().map(|id| match verb {
                    Verb::Talk | Verb::Listen => format!(" to {}", self.thing(id)),
                    Verb::Knock | Verb::Sit => format!(" on {}", self.thing(id)),
                    _ => format!(" {}", self.thing(id)),
                });
                let with =
                    rule.with.as_ref().map(|id| format!(" {} {}", joint(verb), self.thing(id)));
                let topic = rule.topic.as_ref().map(|topic| format!(" about “{}”", topic.0));
                let objects: String = [thing, with, topic].into_iter().flatten().collect();
                format!("the player {}{objects}{within}", does(verb))
            }
        };
        format!("When {what}")
    }

    /// The trigger in short: "gives the rum to Marta".
    pub fn deed(self, rule: &Rule) -> String {
        let trigger = self.trigger(rule);
        let openings = ["When the player ", "When the party ", "When "];
        openings.iter().find_map(|it| trigger.strip_prefix(it)).unwrap_or(&trigger).to_owned()
    }

    /// All else that must be so: ", once, if “paid” is set". It may be empty.
    pub fn provisos(self, rule: &Rule) -> String {
        let present = rule.objects().filter(|_| rule.acting_verb().is_none());
        let present = present.map(|id| self.condition(&Condition::Here(id.clone())));
        let tests: Vec<_> =
            present.chain(rule.conditions.iter().map(|it| self.condition(it))).collect();
        let parts = [
            rule.once.as_ref().map(|_| ", once".to_owned()),
            rule.price.map(|price| format!(", for {price} gold")),
            (!tests.is_empty()).then(|| format!(", if {}", tests.join(" and "))),
        ];
        parts.into_iter().flatten().collect()
    }

    /// "“paid” is set".
    pub fn condition(self, condition: &Condition) -> String {
        self.claim(condition, true)
    }

    fn claim(self, condition: &Condition, is_so: bool) -> String {
        let either = |yes, no| if is_so { yes } else { no };
        let is = either("is", "isn't");
        match condition {
            Condition::Flag(flag) => format!("“{flag}” {is} set"),
            Condition::Carried(id) | Condition::Lies(id, Place::Party) => {
                format!("the party {} {}", either("has", "doesn't have"), self.thing(id))
            }
            Condition::Here(id) => format!("{} {is} here", self.thing(id)),
            Condition::Lies(id, Place::Nowhere) => {
                format!("{} is {}", self.thing(id), either("nowhere", "somewhere"))
            }
            Condition::Lies(id, Place::Location(at)) => {
                format!("{} {is} in {}", self.thing(id), self.location(*at))
            }
            Condition::Visited(id) => {
                format!("the party {} been to {}", either("has", "hasn't"), self.location(*id))
            }
            Condition::AtLeast(counter, least) => {
                format!("“{counter}” is {} {least}", either("at least", "below"))
            }
            Condition::Not(inner) => self.claim(inner, !is_so),
            Condition::Any(inner) => {
                let parts: Vec<_> = inner.iter().map(|it| self.claim(it, is_so)).collect();
                match &parts[..] {
                    [] => either("one of no conditions holds", "anything holds").to_owned(),
                    [only] => only.clone(),
                    _ if is_so => format!("either {}", parts.join(" or ")),
                    _ => format!("both {}", parts.join(" and ")),
                }
            }
        }
    }

    /// All that a rule does, in order.
    pub fn effects(self, rule: &Rule) -> String {
        let effects = rule.effects.iter().map(|effect| self.effect(effect));
        let usual = rule.continues.then(|| "the usual result follows".to_owned());
        let all: Vec<_> = effects.chain(usual).collect();
        if all.is_empty() { "nothing happens".to_owned() } else { all.join("; ") }
    }

    /// "the walls of trap 1 open in The Crypt".
    pub fn effect(self, effect: &Effect) -> String {
        match effect {
            Effect::Say(text) => match self.text(text) {
                Some(words) => format!("the game says “{words}”"),
                None => "the game says nothing yet".to_owned(),
            },
            Effect::Set(flag) => format!("“{flag}” is set"),
            Effect::Clear(flag) => format!("“{flag}” is cleared"),
            Effect::Add(counter, by) => {
                let way = if *by < 0 { "down" } else { "up" };
                format!("“{counter}” goes {way} by {}", by.unsigned_abs())
            }
            Effect::Move(id, Place::Nowhere) => format!("{} is gone", self.thing(id)),
            Effect::Move(id, Place::Party) => format!("the party gets {}", self.thing(id)),
            Effect::Move(id, Place::Location(to)) => {
                format!("{} moves to {}", self.thing(id), self.location(*to))
            }
            Effect::Go(Destination::Nowhere) => "the party stays".to_owned(),
            Effect::Go(Destination::Location(id)) => {
                format!("the party goes to {}", self.location(*id))
            }
            Effect::Go(Destination::Ending(id)) => {
                let wins = self.cast.ending(*id).is_some_and(|it| it.kind == EndingKind::End);
                format!("the party {} ({})", if wins { "wins" } else { "dies" }, self.ending(*id))
            }
            Effect::Change(change, at) => {
                let what = match change {
                    Change::Light(Light::DARK) => "it goes dark".to_owned(),
                    Change::Light(Light(level)) => format!("the light becomes {level}"),
                    Change::Picture(name) => format!("the picture becomes {name}"),
                    Change::Open(group) => format!("the walls of trap {} open", group.number()),
                    Change::Weaken => "the boss is weakened".to_owned(),
                };
                at.map_or(format!("{what} here"), |id| format!("{what} in {}", self.location(id)))
            }
            Effect::Reward(prize) => format!("each hero gets {}", reward(*prize)),
        }
    }

    /// One that doesn't exist has only its id to go by.
    pub fn thing(self, id: &ItemId) -> String {
        match self.cast.item(id) {
            Some(item) => self.text(&item.name).unwrap_or_else(|| id.to_string()),
            None => format!("the missing “{id}”"),
        }
    }

    pub fn location(self, id: LocationId) -> String {
        self.card(self.cast.location(id).map(|it| &it.name), &format!("location {id}"))
    }

    pub fn ending(self, id: EndingId) -> String {
        self.card(self.cast.ending(id).map(|it| &it.title), &format!("ending {id}"))
    }

    fn card(self, name: Option<&Text>, number: &str) -> String {
        match name {
            Some(name) => self.text(name).unwrap_or_else(|| format!("unnamed {number}")),
            None => format!("missing {number}"),
        }
    }

    /// The start of a text on one line, unless it is blank.
    fn text(self, text: &Text) -> Option<String> {
        const LONGEST: usize = 60;
        let words = text.get(self.language).trim();
        let end = words.char_indices().nth(LONGEST).map_or(words.len(), |(at, _)| at);
        let more = if end < words.len() { "…" } else { "" };
        (!words.is_empty()).then(|| words[..end].replace(char::is_control, " ") + more)
    }
}

/// A verb as it follows "the player": "pushes", "puts out".
pub fn does(verb: &Verb) -> String {
    let name = verb.name().replace('-', " ");
    let (head, rest) = name.split_at(name.find(' ').unwrap_or(name.len()));
    match head.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies{rest}"),
        None if ["s", "x", "z", "o", "ch", "sh"].iter().any(|end| head.ends_with(end)) => {
            format!("{head}es{rest}")
        }
        None => format!("{head}s{rest}"),
    }
}

/// The word before a verb's second object.
pub const fn joint(verb: &Verb) -> &'static str {
    match verb {
        Verb::Give | Verb::Show | Verb::Tie => "to",
        Verb::Use | Verb::Pour => "on",
        Verb::Put | Verb::Drop => "in",
        Verb::Throw | Verb::Wave => "at",
        Verb::Talk => "about",
        Verb::Take | Verb::Buy | Verb::Remove | Verb::Untie => "from",
        _ => "with",
    }
}

/// A direction as it follows "goes".
pub fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Enter => "in",
        Direction::Exit => "out",
        _ => direction.name(),
    }
}

pub fn reward(reward: Reward) -> String {
    match reward {
        Reward::Potion => "a potion".to_owned(),
        Reward::Food | Reward::Gold => reward.name().to_owned(),
        Reward::Upgrade(upgrade) => format!("the {} upgrade", upgrade.name().replace('-', " ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::TrapGroup;
    use crate::model::rule::Flag;

    #[test]
    fn a_rule_reads_as_a_sentence_of_names() {
        let id = |id: &str| ItemId(id.to_owned());
        let item = |key, name: &str| Item { id: id(key), name: name.into(), ..Item::default() };
        let crypt = Location { id: LocationId(3), name: "The Crypt".into(), ..Location::default() };
        let adventure = Adventure {
            items: vec![item("item1", "the rum"), item("item2", "Marta")],
            locations: vec![crypt],
            ..Adventure::default()
        };
        let either = vec![Condition::Flag(Flag("paid".into())), Condition::Carried(id("oar"))];
        let rule = Rule {
            on: Trigger::Verb(Verb::Give),
            thing: Some(id("item1")),
            with: Some(id("item2")),
            conditions: vec![Condition::Not(Box::new(Condition::Any(either)))],
            effects: vec![
                Effect::Move(id("item1"), Place::Nowhere),
                Effect::Change(Change::Open(TrapGroup::One), Some(LocationId(3))),
            ],
            ..Rule::default()
        };
        assert_eq!(
            Wording { cast: &adventure, language: "en" }.rule(&rule),
            "When the player gives the rum to Marta, if both “paid” isn't set and the party doesn't \
             have the missing “oar”: the rum is gone; the walls of trap 1 open in The Crypt."
        );
    }

    #[test]
    fn verbs_agree_with_the_player() {
        let said = ["push", "put out", "pray", "pry", "go"].map(|name| does(&Verb::named(name)));
        assert_eq!(said, ["pushes", "puts out", "prays", "pries", "goes"]);
    }
}
