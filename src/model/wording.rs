//! Rules in plain words, for their author: everything goes by its name, and no id shows.

use std::fmt::Display;

use super::rule::{Change, Condition, Effect, Event, Place, Reward, Rule, Trigger, Verb};
use super::speech::{Phrase, Speech};
use super::usage::Usage;
use super::{
    Adventure, Destination, Ending, EndingId, EndingKind, Item, ItemId, Light, Location,
    LocationId, Text, Upgrade,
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
        let stop = if effects.ends_with(['”', '»']) { "" } else { "." };
        [self.trigger(rule), self.provisos(rule), format!(": {effects}{stop}")]
    }

    /// "When the player gives the rum to Marta".
    pub fn trigger(self, rule: &Rule) -> String {
        let deed = self.deed(rule);
        match rule.on {
            Trigger::Event(Event::Enter) | Trigger::Verb(Verb::Go) => {
                tr!("When the party {0}", deed)
            }
            Trigger::Event(Event::Cleared | Event::Boss) => tr!("When {0}", deed),
            Trigger::Verb(_) => tr!("When the player {0}", deed),
        }
    }

    /// The trigger in short: "gives the rum to Marta".
    pub fn deed(self, rule: &Rule) -> String {
        let at = rule.at.map(|id| self.location(id));
        let or = |anywhere| at.as_deref().unwrap_or(anywhere);
        let within = |what: String| match &at {
            Some(at) => tr!("{0} in {1}", what, at),
            None => what,
        };
        match &rule.on {
            Trigger::Event(Event::Enter) => tr!("enters {0}", or(tr!("any place"))),
            Trigger::Event(Event::Cleared) => tr!("{0} is cleared", or(tr!("any dungeon"))),
            Trigger::Event(Event::Boss) => tr!("the boss of {0} is beaten", or(tr!("any dungeon"))),
            Trigger::Verb(Verb::Go) => {
                let goes = tr!("goes {0}", rule.direction.map_or(tr!("any way"), |it| it.way()));
                at.as_ref().map(|at| tr!("{0} from {1}", goes, at)).unwrap_or(goes)
            }
            Trigger::Verb(Verb::Look) => within(tr!("looks round").to_owned()),
            Trigger::Verb(verb) => {
                let Usage { does, lead, joint } = Usage::of(verb);
                let thing = rule.thing.as_ref().map(|id| self.thing(id));
                let lead = lead.filter(|_| thing.is_some()).map(str::to_owned);
                let with = rule.with.as_ref().map(|id| format!("{joint} {}", self.thing(id)));
                let topic = rule.topic.as_ref().map(|topic| tr!("about “{0}”", topic.0));
                let words =
                    Vec::from_iter([Some(does), lead, thing, with, topic].into_iter().flatten());
                within(Speech::current().contracted(words.join(" ")))
            }
        }
    }

    /// All else that must be so: ", once, if “paid” is set". It may be empty.
    pub fn provisos(self, rule: &Rule) -> String {
        let present = rule.objects().filter(|_| rule.acting_verb().is_none());
        let present = present.map(|id| self.condition(&Condition::Here(id.clone())));
        let tests: Vec<_> =
            present.chain(rule.conditions.iter().map(|it| self.condition(it))).collect();
        let parts = [
            rule.once.as_ref().map(|_| tr!(", once").to_owned()),
            rule.price.map(|price| tr!(", for {0} gold", price)),
            (!tests.is_empty()).then(|| tr!(", if {0}", tests.join(tr!(" and ")))),
        ];
        parts.into_iter().flatten().collect()
    }

    /// "“paid” is set".
    pub fn condition(self, condition: &Condition) -> String {
        self.claim(condition, true)
    }

    fn claim(self, condition: &Condition, is_so: bool) -> String {
        let either = |yes: Phrase, no: Phrase, values: &[&dyn Display]| {
            if is_so { yes } else { no }.with(values)
        };
        match condition {
            Condition::Flag(flag) => {
                either(phrase!("“{0}” is set"), phrase!("“{0}” isn't set"), &[flag])
            }
            Condition::Carried(id) | Condition::Lies(id, Place::Party) => either(
                phrase!("the party has {0}"),
                phrase!("the party doesn't have {0}"),
                &[&self.thing(id)],
            ),
            Condition::Here(id) => {
                either(phrase!("{0} is here"), phrase!("{0} isn't here"), &[&self.thing(id)])
            }
            Condition::Lies(id, Place::Nowhere) => {
                either(phrase!("{0} is nowhere"), phrase!("{0} is somewhere"), &[&self.thing(id)])
            }
            Condition::Lies(id, Place::Location(at)) => either(
                phrase!("{0} is in {1}"),
                phrase!("{0} isn't in {1}"),
                &[&self.thing(id), &self.location(*at)],
            ),
            Condition::Visited(id) => either(
                phrase!("the party has been to {0}"),
                phrase!("the party hasn't been to {0}"),
                &[&self.location(*id)],
            ),
            Condition::AtLeast(counter, least) => either(
                phrase!("“{0}” is at least {1}"),
                phrase!("“{0}” is below {1}"),
                &[counter, least],
            ),
            Condition::Not(inner) => self.claim(inner, !is_so),
            Condition::Any(inner) => {
                let parts: Vec<_> = inner.iter().map(|it| self.claim(it, is_so)).collect();
                match &parts[..] {
                    [] => either(
                        phrase!("one of no conditions holds"),
                        phrase!("anything holds"),
                        &[],
                    ),
                    [only] => only.clone(),
                    _ if is_so => tr!("either {0}", parts.join(tr!(" or "))),
                    _ => tr!("both {0}", parts.join(tr!(" and "))),
                }
            }
        }
    }

    /// All that a rule does, in order.
    pub fn effects(self, rule: &Rule) -> String {
        let effects = rule.effects.iter().map(|effect| self.effect(effect));
        let usual = rule.continues.then(|| tr!("the usual result follows").to_owned());
        let all: Vec<_> = effects.chain(usual).collect();
        if all.is_empty() { tr!("nothing happens").to_owned() } else { all.join("; ") }
    }

    /// "the walls of trap 1 open in The Crypt".
    pub fn effect(self, effect: &Effect) -> String {
        match effect {
            Effect::Say(text) => match self.text(text) {
                Some(words) => tr!("the game says “{0}”", words),
                None => tr!("the game says nothing yet").to_owned(),
            },
            Effect::Set(flag) => tr!("effect|“{0}” is set", flag),
            Effect::Clear(flag) => tr!("“{0}” is cleared", flag),
            Effect::Add(counter, by @ ..0) => {
                tr!("“{0}” goes down by {1}", counter, by.unsigned_abs())
            }
            Effect::Add(counter, by) => tr!("“{0}” goes up by {1}", counter, by),
            Effect::Move(id, Place::Nowhere) => tr!("{0} is gone", self.thing(id)),
            Effect::Move(id, Place::Party) => tr!("the party gets {0}", self.thing(id)),
            Effect::Move(id, Place::Location(to)) => {
                tr!("{0} moves to {1}", self.thing(id), self.location(*to))
            }
            Effect::Go(Destination::Nowhere) => tr!("the party stays").to_owned(),
            Effect::Go(Destination::Location(id)) => {
                tr!("the party goes to {0}", self.location(*id))
            }
            Effect::Go(Destination::Ending(id)) => {
                let wins = self.cast.ending(*id).is_some_and(|it| it.kind == EndingKind::End);
                if wins { phrase!("the party wins ({0})") } else { phrase!("the party dies ({0})") }
                    .with(&[&self.ending(*id)])
            }
            Effect::Change(change, at) => {
                let what = match change {
                    Change::Light(Light::DARK) => tr!("it goes dark").to_owned(),
                    Change::Light(Light(level)) => tr!("the light becomes {0}", level),
                    Change::Picture(name) => tr!("the picture becomes {0}", name),
                    Change::Open(group) => tr!("the walls of trap {0} open", group.number()),
                    Change::Weaken => tr!("the boss is weakened").to_owned(),
                };
                at.map_or(tr!("{0} here", what), |id| tr!("{0} in {1}", what, self.location(id)))
            }
            Effect::Reward(prize) => tr!("each hero gets {0}", reward(*prize)),
        }
    }

    /// One that doesn't exist has only its id to go by.
    pub fn thing(self, id: &ItemId) -> String {
        match self.cast.item(id) {
            Some(item) => self.text(&item.name).unwrap_or_else(|| id.to_string()),
            None => tr!("the missing “{0}”", id),
        }
    }

    pub fn location(self, id: LocationId) -> String {
        self.card(
            self.cast.location(id).map(|it| &it.name),
            [phrase!("unnamed location {0}"), phrase!("missing location {0}")],
            &id,
        )
    }

    pub fn ending(self, id: EndingId) -> String {
        self.card(
            self.cast.ending(id).map(|it| &it.title),
            [phrase!("unnamed ending {0}"), phrase!("missing ending {0}")],
            &id,
        )
    }

    fn card(
        self,
        name: Option<&Text>,
        [unnamed, missing]: [Phrase; 2],
        id: &dyn Display,
    ) -> String {
        match name {
            Some(name) => self.text(name).unwrap_or_else(|| unnamed.with(&[id])),
            None => missing.with(&[id]),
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

pub fn reward(reward: Reward) -> &'static str {
    match reward {
        Reward::Potion => tr!("a potion"),
        Reward::Food => tr!("food"),
        Reward::Gold => tr!("gold"),
        Reward::Upgrade(Upgrade::Speed) => tr!("the speed upgrade"),
        Reward::Upgrade(Upgrade::Armour) => tr!("the armour upgrade"),
        Reward::Upgrade(Upgrade::Melee) => tr!("the melee upgrade"),
        Reward::Upgrade(Upgrade::ShotSpeed) => tr!("the shot speed upgrade"),
        Reward::Upgrade(Upgrade::ShotPower) => tr!("the shot power upgrade"),
        Reward::Upgrade(Upgrade::Magic) => tr!("the magic upgrade"),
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
        let said =
            ["push", "put out", "pray", "pry", "go"].map(|name| Usage::of(&Verb::named(name)).does);
        assert_eq!(said, ["pushes", "puts out", "prays", "pries", "goes"]);
    }
}
