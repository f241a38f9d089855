//! A rule's other verbs.

use super::*;
use crate::model::rule::Verb;

const HEADER: &str = r#"{"version": 2, "items": [
  {"id": "lever", "name": "the lever", "kind": "scenery", "location": 1},
  {"id": "bridge", "name": "the bridge", "kind": "scenery", "location": 1}]}"#;
const LOCATIONS: &str = r#"[
  {"id": 1, "name": "Farm", "exits": [{"direction": 3, "destination": 2}]},
  {"id": 2, "name": "Mill", "exits": [{"direction": 4, "destination": 1}]}]"#;
const RULES: &str = r#"[
  // Mind the gap.
  {"on": "pull",   "thing": "lever", "do": [], "note": "mine"},
  {"on": "go", "at": 1, "direction": 3, "do": [], "continue": true}
]"#;

/// With the rule open whose sentence has `words` in it.
fn at_the_rule(words: &str) -> (Author, tempfile::TempDir) {
    let folder = folder_of(&[
        ("adventure.json", HEADER),
        ("locations.json", LOCATIONS),
        ("rules.json", RULES),
    ]);
    let mut author = Author::of_path(folder.path());
    author.visit("Farm");
    author.click(&author.sentences().into_iter().find(|it| it.contains(words)).unwrap());
    (author, folder)
}

#[test]
fn verbs_are_added_changed_and_removed_a_step_at_a_time() {
    let (mut author, _folder) = at_the_rule("pulls");
    let jiggle = || Verb::Own("jiggle".into());
    for typed in ["push", "Jiggle", "put"] {
        author.pick("or another verb", typed);
    }
    assert_eq!(author.rule().also, [Verb::Push, jiggle(), Verb::Put]);
    author.pick("puts", "turn");
    author.click("Remove this verb: pushes");
    assert_eq!((&author.rule().also[..], author.steps()), (&[jiggle(), Verb::Turn][..], 5));
    author.key(CTRL, Key::Z);
    assert_eq!(author.rule().also, [Verb::Push, jiggle(), Verb::Turn]);
}

#[test]
fn no_verb_is_in_a_rule_twice_and_an_event_has_none() {
    let (mut author, _folder) = at_the_rule("pulls");
    for typed in ["push", "jiggle", "jiggle"] {
        author.pick("or another verb", typed);
    }
    author.pick("or another verb", "pull");
    author.tap(Key::Escape);
    assert_eq!(author.rule().also, [Verb::Push, Verb::Own("jiggle".into())]);
    author.pick("the player pulls", "push");
    assert_eq!(author.rule().also, [Verb::Own("jiggle".into())]);
    author.pick("the player pushes", "enters");
    assert!(author.rule().also.is_empty() && !author.sees("or another verb"));
}

#[test]
fn saving_adds_the_verbs_and_keeps_the_rest_of_the_file() {
    let (mut author, folder) = at_the_rule("pulls");
    let saved = |author: &mut Author| {
        author.key(CTRL, Key::S);
        std::fs::read_to_string(folder.path().join("rules.json")).unwrap()
    };
    author.pick("or another verb", "push");
    assert_eq!(saved(&mut author), RULES.replace(r#""mine""#, r#""mine", "also": ["push"]"#));
    author.click("Remove this verb: pushes");
    assert_eq!(saved(&mut author), RULES);
}

#[test]
fn a_way_is_taken_by_crossing_the_bridge() {
    let (mut author, folder) = at_the_rule("goes east");
    author.pick("or another verb", "cross");
    author.pick("anything", "bridge");
    author.key(CTRL, Key::S);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("rules.json")).unwrap(),
        RULES.replace("true", r#"true, "also": ["cross"], "thing": "bridge""#)
    );
    assert!(!author.sees("lead nowhere"));
    author.clicks(["east", "any way"]);
    assert!(author.sees("lead nowhere"));
}
