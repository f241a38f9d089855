//! Whatever an author calls things, the line for a command reads back as that command.

use proptest::prelude::*;
use proptest::sample::select;
use strum::IntoEnumIterator;

use super::{Line, Parser};
use crate::locale::Locale;
use crate::model::rule::{Effect, Rule, Topic, Trigger, Verb, Words};
use crate::model::{Direction, ItemId, ItemKind, LocationId};
use crate::story::tests::{begin, id};
use crate::story::{Act, Command, Story};
use crate::testing::builder::AdventureBuilder;
use crate::testing::fuzzed;

#[rustfmt::skip]
const AWKWARD: [&str; 44] = [
    "north", "the", "all", "it", "them", "her", "a", "i", "item2", "2", "the key", "key", "the door key",
    "the door", "Dr. Down", "salt and pepper", "lock, stock", "then", "take", "open", "sal", "again",
    "undo", "save", "quit", "move", "check", "press", "go north", "about", "with", "key to the door",
    "all but one", "l'oli", "#key", "\"", "a \"b\" \\ c", "two\nlines", "…", "Ñu", "ñu", "鍵", "\u{202e}😀", "x",
];

fn word() -> impl Strategy<Value = String> {
    select(&AWKWARD[..]).prop_map(str::to_owned)
}

/// A room of up to five things, some carried, with rules about them.
fn story() -> impl Strategy<Value = Story> {
    let kinds = select(vec![ItemKind::Item, ItemKind::Item, ItemKind::Scenery, ItemKind::Person]);
    let thing = (word(), prop::option::weighted(0.8, word()), kinds, any::<bool>());
    let classics: Vec<_> = Verb::iter().map(Trigger::Verb).collect();
    let on = prop_oneof![
        3 => select(classics),
        1 => select(vec![Verb::Talk, Verb::Use, Verb::Give]).prop_map(Trigger::Verb),
        3 => word().prop_map(|it| Trigger::named(&it)),
    ];
    let topic = prop::option::weighted(0.2, word());
    let rule = (on, 0..6usize, 0..12usize, topic, prop::collection::vec(word(), 0..2));
    let parts = (prop::collection::vec(thing, 1..6), prop::collection::vec(rule, 0..6), word());
    parts.prop_map(|(things, rules, prose)| {
        let mut builder = AdventureBuilder::new().both(1, Direction::North, 2);
        for (id, name, kind, is_carried) in &things {
            builder = builder.item(id, 1).last_item(|item| {
                (item.name, item.kind) = (name.as_deref().unwrap_or_default().into(), *kind);
                item.location = item.location.filter(|_| !is_carried);
            });
        }
        let nth = |nth: usize| things.get(nth).map(|(name, ..)| id(name));
        let rules = rules.into_iter().map(|(on, thing, with, topic, words)| Rule {
            on,
            thing: nth(thing),
            with: nth(with),
            topic: topic.map(Topic),
            words: Words(vec![("es".to_owned(), words)]),
            effects: vec![Effect::Say("Yes.".into())],
            ..Rule::default()
        });
        let adventure = &mut builder.0.adventure;
        adventure.rules = rules.collect();
        adventure.locations[1].name = prose.as_str().into();
        begin(builder.0)
    })
}

fn commands(story: &Story) -> Vec<Command> {
    let ruled = story.book().rules().iter().filter_map(|rule| {
        let (thing, with, topic) = (rule.thing.clone(), rule.with.clone(), rule.topic.clone());
        Some(Command::Act(Act { verb: rule.acting_verb()?.clone(), thing, with, topic }))
    });
    let things = story.in_reach().into_iter().map(|item| &item.id);
    let usual =
        things.flat_map(|id| [Verb::Take, Verb::Drop].map(|it| Command::on(it, id.clone())));
    let moves = [Direction::North, Direction::Exit, Direction::Up].map(Command::Go);
    ruled.chain(usual).chain(moves).chain([Command::GoTo(LocationId(1))]).collect()
}

proptest! {
    #![proptest_config(fuzzed(30))]

    #[test]
    fn fuzzed_names_read_back(story in story()) {
        let things: Vec<ItemId> = story.in_reach().iter().map(|item| item.id.clone()).collect();
        for locale in Locale::all() {
            // One conversation, so that each line has others before it.
            let mut parser = Parser::default();
            parser.note(&Vec::from_iter(things.iter().map(|it| Command::on(Verb::Take, it.clone()))));
            for command in commands(&story) {
                let text = story.spell(&command, locale);
                prop_assert!(!text.contains(char::is_control));
                let mut line = Line::new(&text);
                let heard: Vec<_> = std::iter::from_fn(|| parser.next(&mut line, &story, locale)).collect();
                prop_assert_eq!(heard, [Ok(vec![command])], "{}", text);
            }
        }
    }
}

#[test]
fn only_a_twin_needs_its_id() {
    let coin = |it: &mut crate::model::Item| it.name = "the coin".into();
    let room = AdventureBuilder::new().item("a", 1).last_item(coin).item("b", 1).last_item(coin);
    let story = begin(room.0);
    let take = |thing| story.spell(&Command::on(Verb::Take, id(thing)), Locale::default());
    assert_eq!([take("a"), take("b")], ["take the coin", "take #b"]);
    assert_eq!(story.label(&Act::on(Verb::Pull, id("a")), Locale::default()), "Pull");
    assert_eq!(story.spell(&Command::Undo, Locale::default()), "undo");
}
