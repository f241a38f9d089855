//! Puts the outcome of a move into words.

use super::moves::{Consequence, Outcome};
use super::{Phrase, Story, lines};
use crate::locale::Locale;
use crate::model::rule::{Effect, Reward};

impl Story {
    /// What is said of `outcome`, which led from `before` to this story. A new place is described
    /// as the party finds it once the turn is over, and so is one whose light has changed.
    pub fn tell(&self, before: &Self, outcome: &Outcome, locale: Locale) -> String {
        let is_alive = outcome.ending().is_none();
        let arrival = outcome.0.iter().rposition(|it| matches!(it, Consequence::Arrived(_)));
        let mut told: Vec<String> = Vec::new();
        for (index, consequence) in outcome.0.iter().enumerate() {
            let is_arrival = Some(index) == arrival && is_alive;
            told.push(if is_arrival {
                self.look(locale)
            } else {
                self.words_for(consequence, locale)
            });
        }
        if arrival.is_none() && is_alive && before.light() != self.light() {
            told.extend(
                Some(self.surroundings(locale)).filter(|now| *now != before.surroundings(locale)),
            );
        }
        let told = lines(told);
        if told.is_empty() && outcome.is_blocked() {
            locale.say(Phrase::NoWay).to_owned()
        } else {
            told
        }
    }

    fn words_for(&self, consequence: &Consequence, locale: Locale) -> String {
        let book = &self.book;
        match consequence {
            Consequence::Said(id, index) => match &book.rule(*id).effects[*index] {
                Effect::Say(text) => locale.read(text).to_owned(),
                _ => String::new(),
            },
            Consequence::Remark(phrase, thing) => {
                let name = thing.as_ref().map_or("", |id| book.item_name(id, locale));
                locale.fill(*phrase, &[&name])
            }
            Consequence::Described(id) => {
                book.item(id).map_or("", |item| locale.read(&item.description)).to_owned()
            }
            Consequence::Unanswered(act) => self.stock_reply(act, locale),
            Consequence::TooFar(id, bearing) => {
                let is_portable = book.item(id).is_some_and(|item| item.is_portable());
                let phrase = if is_portable { Phrase::WalkToThing } else { Phrase::WalkUpTo };
                locale.fill(phrase, &[&book.item_name(id, locale), &locale.say(*bearing)])
            }
            Consequence::Refused(way) => self.refusal(*way, locale).unwrap_or_default(),
            Consequence::Circled(_) => locale.say(Phrase::RulesCircle).to_owned(),
            Consequence::Rewarded(reward) => {
                let phrase = match reward {
                    Reward::Potion => Phrase::GivenPotion,
                    Reward::Food => Phrase::GivenFood,
                    Reward::Gold => Phrase::GivenGold,
                    Reward::Upgrade(_) => Phrase::GivenUpgrade,
                };
                locale.say(phrase).to_owned()
            }
            Consequence::Paid(price) => locale.fill(Phrase::Paid, &[price]),
            Consequence::TooPoor(_, price) => locale.fill(Phrase::TooPoor, &[price]),
            Consequence::PassedOver(..)
            | Consequence::Fired(_)
            | Consequence::SteppedOn(_)
            | Consequence::Barred
            | Consequence::Arrived(_)
            | Consequence::Ended(_) => String::new(),
        }
    }
}
