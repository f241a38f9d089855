//! The rules that most adventures want, made whole but for their words.

use super::Document;
use crate::model::rule::{
    Change, Condition, Effect, Event, Flag, Place, Reward, Rule, RuleId, Topic, Trigger, Verb,
};
use crate::model::{Cell, Direction, Icon, ItemId, LocationId, Text, TrapGroup};

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// A verb on a thing is answered in words.
    Answer(Verb, ItemId),
    /// A person takes an item, once.
    Wants {
        person: ItemId,
        item: ItemId,
    },
    /// An item is used up on a thing, once.
    Needs {
        thing: ItemId,
        item: ItemId,
    },
    /// A person sells a potion when asked about a topic.
    Sells(ItemId, Topic),
    /// Pulling it opens some trap walls.
    Lever(ItemId),
    /// An exit is barred until something has happened.
    Gate(LocationId, Direction, Awaited),
    Event(Event, LocationId),
    /// A rule to be made by hand, in one place or in any.
    Blank(Option<LocationId>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Awaited {
    Flag(Flag),
    /// It is given a flag, unless it sets one.
    Rule(RuleId),
}

/// Whether a gate may wait for `rule`.
pub const fn can_be_awaited(rule: &Rule) -> bool {
    !matches!(rule.on, Trigger::Verb(Verb::Go | Verb::Look)) && rule.price.is_none()
}

impl Document {
    pub fn add_pattern(&mut self, pattern: Pattern, language: &str) -> RuleId {
        let saying =
            |on| Rule { on, effects: vec![Effect::Say(Text::default())], ..Rule::default() };
        let on = |verb, thing| Rule { thing: Some(thing), ..saying(Trigger::Verb(verb)) };
        let once = |document: &Self, mut rule: Rule, effect| {
            rule.effects.push(effect);
            Rule { once: Some(document.flag_for(&rule, language)), ..rule }
        };
        let spend = |document: &Self, verb, item: ItemId, with| {
            let rule = Rule { with: Some(with), ..on(verb, item.clone()) };
            once(document, rule, Effect::Move(item, Place::Nowhere))
        };
        let rule = match pattern {
            Pattern::Answer(verb, thing) => on(verb, thing),
            Pattern::Wants { person, item } => spend(self, Verb::Give, item, person),
            Pattern::Needs { thing, item } => spend(self, Verb::Use, item, thing),
            Pattern::Sells(person, topic) => {
                let topic = Some(topic);
                let mut rule = Rule { price: Some(100), topic, ..on(Verb::Talk, person) };
                rule.effects.push(Effect::Reward(Reward::Potion));
                rule
            }
            Pattern::Lever(thing) => {
                let lever = self.outline_mut().items.iter_mut().find(|item| item.id == thing);
                let usual = lever.filter(|item| item.icon == Icon::default());
                usual.into_iter().for_each(|item| item.icon = Icon::Lever);
                let rule = on(Verb::Pull, thing);
                once(self, rule.clone(), self.likeliest_walls(&rule))
            }
            Pattern::Gate(at, direction, awaited) => {
                let flag = self.flag_of(awaited, language);
                let opener = self.rules().iter().find(|rule| rule.sets().any(|it| *it == flag));
                if let Some(door) = opener.and_then(|rule| rule.with.clone()) {
                    self.stand_by_exit(&door, at, direction);
                }
                let conditions = vec![Condition::Not(Box::new(Condition::Flag(flag)))];
                let (at, direction) = (Some(at), Some(direction));
                Rule { at, direction, conditions, ..saying(Trigger::Verb(Verb::Go)) }
            }
            Pattern::Event(event, at) => Rule { at: Some(at), ..saying(Trigger::Event(event)) },
            Pattern::Blank(at) => Rule { at, ..saying(Trigger::Verb(Verb::Listen)) },
        };
        self.add_rule(rule)
    }

    /// An effect that opens trap walls which have no plate, or else any, or else those to come.
    pub fn likeliest_walls(&self, rule: &Rule) -> Effect {
        let dungeons = || self.locations().filter_map(|it| Some((it.id, self.map_of(it.id)?)));
        let all = dungeons().flat_map(|(id, map)| TrapGroup::ALL.map(|group| (id, map, group)));
        let best = all.min_by_key(|&(id, map, group)| {
            let lacks = |wanted| map.find(|cell| cell == wanted).is_empty();
            let effect = Effect::Change(Change::Open(group), Some(id));
            let is_opened = self.rules().iter().any(|it| it.effects.contains(&effect));
            let is_spoken_for = is_opened || !lacks(Cell::Plate(group));
            (is_spoken_for, lacks(Cell::TrapWall(group)), Some(id) != self.home_of(rule))
        });
        let (at, group) = best.map_or((None, TrapGroup::One), |(id, _, group)| (Some(id), group));
        Effect::Change(Change::Open(group), at)
    }

    fn flag_of(&mut self, awaited: Awaited, language: &str) -> Flag {
        let id = match awaited {
            Awaited::Flag(flag) => return flag,
            Awaited::Rule(id) => id,
        };
        let rule = &self.rules()[id.0];
        if let Some(flag) = rule.sets().next() {
            return flag.clone();
        }
        let flag = self.flag_for(rule, language);
        self.change_rule(id, |rule| rule.effects.push(Effect::Set(flag.clone())));
        flag
    }
}
