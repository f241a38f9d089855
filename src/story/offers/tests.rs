use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::model::rule::{Condition, Flag, Place, Topic};
use crate::model::{Direction, LocationId};
use crate::story::Book;
use crate::testing::builder::AdventureBuilder;
use crate::testing::fuzzed;

const THINGS: [&str; 6] = ["rum", "oar", "lamp", "marta", "lever", "coin"];
const TOPICS: [&str; 2] = ["ferry", "storm"];

fn quay() -> AdventureBuilder {
    let places = AdventureBuilder::new().both(1, Direction::East, 2);
    let things = places.carried("rum").item("oar", 1).lamp(1).person("marta", 1).nowhere("coin");
    things.scenery("lever", 1, 0).last_item(|it| it.icon = Icon::Lever)
}

fn begin(adventure: AdventureBuilder) -> Story {
    Story::begin(Arc::new(Book::new(Arc::new(adventure.0))), LocationId(1)).unwrap()
}

fn id(name: &str) -> ItemId {
    ItemId(name.to_owned())
}

impl Story {
    fn thing(&self, name: &str) -> &Item {
        self.book.item(&id(name)).unwrap()
    }

    fn verbs_of(&self, name: &str) -> String {
        let word = |act: Act| act.topic.map_or(act.verb.name().to_owned(), |topic| topic.0);
        Vec::from_iter(self.acts_on(self.thing(name)).into_iter().map(word)).join(" ")
    }

    fn act(&mut self, verb: Verb, name: &str) {
        self.apply(&Move::Act(Act::on(verb, id(name))), 0);
    }

    fn every_offer(&self) -> Vec<Act> {
        let mut acts = self.bare_acts();
        for one in self.in_reach() {
            acts.extend(self.acts_on(one));
            let others = self.in_reach().into_iter().filter(|_| self.offers_pairs());
            acts.extend(others.flat_map(|other| self.acts_between(one, other)));
        }
        acts
    }
}

#[test]
fn the_verbs_on_offer_do_not_tell_which_would_work() {
    let offered = |rules| begin(quay().rules(rules)).verbs_of("lever");
    let plain = offered("[{on: 'enter', do: {say: 'Hello.'}}]");
    assert_eq!(plain, "examine pull push");
    assert_eq!(offered("[{on: 'push', thing: 'lever', do: {set: 'down'}}]"), plain);
    assert_eq!(offered("[{on: 'use', thing: 'rum', with: 'lever', do: {set: 'down'}}]"), plain);
    let not_yet = "[{on: 'turn', thing: 'lever', if: {flag: 'oiled'}, do: {set: 'down'}}]";
    assert_eq!(offered(not_yet), "examine pull push turn");
}

#[test]
fn a_button_is_echoed_as_a_player_would_type_it() {
    let quay = quay().item("note", 1).last_item(|it| it.icon = Icon::Letter);
    let story = begin(quay.rules("[{on: 'give', thing: 'rum', do: {say: 'Not to them.'}}]"));
    let echoes = |name| {
        let acts = story.acts_on(story.thing(name)).into_iter().map(crate::story::Command::Act);
        Vec::from_iter(acts.map(|it| story.spell(&it, Default::default())))
    };
    assert!(echoes("rum").contains(&"give rum to marta".into()), "{:?}", echoes("rum"));
    assert!(echoes("note").contains(&"read note".into()), "{:?}", echoes("note"));
}

#[test]
fn a_topic_is_offered_only_while_its_rule_could_fire() {
    let mut story = begin(quay().rules(
        "[{on: 'talk', thing: 'marta', topic: 'storm', if: {carried: 'oar'}, once: 'told', do: []}]",
    ));
    assert_eq!(story.verbs_of("marta"), "talk examine");
    story.act(Verb::Take, "oar");
    assert_eq!(story.verbs_of("marta"), "talk examine storm");
    let topic = story.acts_on(story.thing("marta")).pop().unwrap();
    story.apply(&Move::Act(topic), 0);
    assert_eq!(story.verbs_of("marta"), "talk examine");
}

#[test]
fn a_rule_for_anything_is_offered_on_each_thing_where_the_thing_matters() {
    let story = begin(quay().rules(
        "[{on: 'read', continue: true, do: {set: 'a'}}, {on: 'pray', continue: true, do: {set: 'b'}}]",
    ));
    assert_eq!(story.verbs_of("lever"), "examine pull push read");
    assert!(story.bare_acts().contains(&Act::bare(Verb::Pray)));
}

#[test]
fn a_greeting_never_changes_the_game() {
    let greeting = |rules| {
        let story = begin(quay().rules(rules));
        let marta = story.thing("marta");
        (story.greeting(marta).map(|act| act.verb), story.has_more_to_offer(marta))
    };
    assert_eq!(
        greeting("[{on: 'talk', thing: 'marta', do: {say: 'Hm.'}}]"),
        (Some(Verb::Talk), false)
    );
    assert_eq!(greeting("[{on: 'talk', thing: 'marta', do: {set: 'met'}}]"), (None, true));
    assert_eq!(
        greeting("[{on: 'talk', thing: 'marta', price: 5, do: {say: 'Hm.'}}]"),
        (None, true)
    );
}

#[test]
fn a_lever_looks_pulled_while_what_pulling_did_is_so() {
    let mut story = begin(quay().rules(
        "[{on: 'pull', thing: 'lever', do: {set: 'down'}}, {on: 'push', thing: 'lever', do: {clear: 'down'}},
          {on: 'rub', thing: 'lever', do: {set: 'shiny'}}]",
    ));
    for (verb, is_pulled) in [(Verb::Rub, false), (Verb::Pull, true), (Verb::Push, false)] {
        story.act(verb, "lever");
        assert_eq!(story.is_worked(story.thing("lever")), is_pulled);
    }
}

fn verbs() -> Vec<Verb> {
    let names =
        ["take", "drop", "use", "give", "talk", "examine", "read", "light", "pray", "polish"];
    names.map(Verb::named).into()
}

fn any_rule() -> impl Strategy<Value = Rule> {
    use proptest::option::weighted;
    let thing = || select(&THINGS[..]).prop_map(id);
    let flag = || select(&["a", "b"][..]).prop_map(|name| Flag(name.to_owned()));
    let effect = prop_oneof![
        flag().prop_map(Effect::Set),
        thing().prop_map(|it| Effect::Move(it, Place::Party)),
    ];
    let objects =
        (weighted(0.7, thing()), weighted(0.3, thing()), weighted(0.2, select(&TOPICS[..])));
    let provisos = (weighted(0.2, 1..3u32), weighted(0.3, flag()), weighted(0.2, flag()));
    (select(verbs()), objects, provisos, effect, any::<[bool; 2]>()).prop_map(
        |(verb, (thing, with, topic), (at, needs, once), effect, [continues, is_labelled])| Rule {
            on: Trigger::Verb(verb),
            thing,
            with,
            topic: topic.map(|it| Topic(it.to_owned())),
            at: at.map(LocationId),
            conditions: Vec::from_iter(needs.map(Condition::Flag)),
            once,
            effects: vec![effect],
            continues,
            label: if is_labelled { "Try it" } else { "" }.into(),
            ..Rule::default()
        },
    )
}

fn every_command() -> Vec<Act> {
    let things = || THINGS.map(|it| Some(id(it))).into_iter().chain([None]);
    let topics = || TOPICS.map(|it| Some(Topic(it.to_owned()))).into_iter().chain([None]);
    let mut acts = Vec::new();
    for (verb, thing) in verbs().iter().flat_map(|verb| things().map(move |it| (verb, it))) {
        for with in things().filter(|with| with.is_none() || thing.is_some()) {
            let act =
                |topic| Act { verb: verb.clone(), thing: thing.clone(), with: with.clone(), topic };
            acts.extend(topics().map(act));
        }
    }
    acts
}

proptest! {
    #![proptest_config(fuzzed(48))]

    /// A command may name more than its rule asks for, so it is what it does that must be on offer.
    #[test]
    fn whatever_a_rule_answers_can_be_done_by_buttons(
        rules in proptest::collection::vec(any_rule(), 1..12),
        presses in any::<[prop::sample::Index; 3]>(),
    ) {
        let mut adventure = quay();
        adventure.0.adventure.rules = rules;
        let mut story = begin(adventure);
        for press in presses {
            let result = |act: &Act| {
                let (after, outcome) = story.after(&Move::Act(act.clone()));
                outcome.answers().next().map(|rule| (rule, after.progress))
            };
            let offers = story.every_offer();
            let offered: Vec<_> = offers.iter().filter_map(result).collect();
            for act in every_command() {
                prop_assert!(result(&act).is_none_or(|it| offered.contains(&it)), "{act:?}");
            }
            story.apply(&Move::Act(press.get(&offers).clone()), 0);
        }
    }
}
