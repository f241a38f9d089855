//! The proof of adventures that were written to catch it out.

mod brute;
mod random;

use std::sync::Arc;

use super::*;
use crate::bot::Run;
use crate::format::Source;
use crate::locale::Locale;
use crate::model::Direction::{Down, East, North, South, West};
use crate::model::{Bundle, Code, at};
use crate::proof::{check, solution};
use crate::session::{self, Setup};
use crate::testing::builder::{AdventureBuilder, END};

pub fn session(bundle: Bundle, walked: bool) -> Session {
    Session::new(Arc::new(bundle), Setup { walked, ..Setup::default() }, Locale::default()).unwrap()
}

/// Marta rows the party over for the rum at the inn, which a guard would also take.
pub fn ferry() -> AdventureBuilder {
    let places = AdventureBuilder::new()
        .both(1, East, 2)
        .way(1, North, END)
        .named(1, "Quay")
        .named(2, "Inn");
    let things = places.item("rum", 2).last_item(|it| it.name = "the rum".into());
    let people =
        things.person("Marta", 1).person("guard", 2).last_item(|it| it.name = "the guard".into());
    people.rules(
        "[{on: 'give', thing: 'rum', with: 'Marta', once: 'paid', do: {move: 'rum', to: 0}},
          {on: 'give', thing: 'rum', with: 'guard', do: {move: 'rum', to: 0}},
          {on: 'go', at: 1, direction: 1, if: {not: {flag: 'paid'}}, do: {say: 'No.'}}]",
    )
}

fn sample(name: &str) -> Bundle {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name);
    Source::Path(path).open().unwrap().bundle
}

/// What the proof says, as against the flaws.
fn verdicts(bundle: &Bundle) -> Vec<(Code, String)> {
    let is_proved = |code| {
        matches!(
            code,
            Code::Unbeatable
                | Code::CanGetStuck
                | Code::DeadEnd
                | Code::Undecided
                | Code::NeverFires
                | Code::RuleCircle
        )
    };
    let problems = check::adventure(&Arc::new(bundle.clone())).into_iter();
    problems.filter(|it| is_proved(it.code)).map(|it| (it.code, it.message)).collect()
}

fn codes(bundle: &Bundle) -> Vec<Code> {
    verdicts(bundle).into_iter().map(|(code, _)| code).collect()
}

fn bot_wins(bundle: &Bundle) -> bool {
    Run::play(&mut session::Game::new(session(bundle.clone(), false)), |_| {}).won
}

fn lines(bundle: &Bundle, goal: &Goal) -> Option<Vec<String>> {
    solution::walkthrough(&Arc::new(bundle.clone()), goal, Locale::default()).unwrap()
}

#[test]
fn later_visits_and_typed_moves_count_and_the_bot_makes_them() {
    for name in ["second-visit", "second-visit-no-door", "exit-with-no-cell", "typed-way-back"] {
        let bundle = sample(&format!("proof/{name}"));
        assert_eq!(verdicts(&bundle), [], "{name}");
        assert!(bot_wins(&bundle) && lines(&bundle, &Goal::Win).is_some(), "{name}");
    }
}

#[test]
fn the_party_comes_back_on_the_near_side_of_the_stairs() {
    let bundle = sample("proof/beyond-the-stairs");
    assert_eq!((codes(&bundle), lines(&bundle, &Goal::Win)), (vec![Code::Unbeatable], None));
}

#[test]
fn a_key_that_can_be_wasted_is_told_with_its_door() {
    let bundle = Arc::new(sample("proof/decoy-door"));
    let [problem] = check::adventure(&bundle).try_into().unwrap();
    assert_eq!((problem.code, problem.cell), (Code::CanGetStuck, Some(at(3, 2))));
    assert_eq!(
        problem.message,
        "open the door at (3, 2) in Store; the party is then stuck, and can never take the gem"
    );
}

#[test]
fn getting_stuck_is_told_as_a_short_story_by_names() {
    let story =
        "give the rum to the guard; the party is then stuck, and can never give the rum to Marta";
    assert_eq!(verdicts(&ferry().0), [(Code::CanGetStuck, story.to_owned())]);
    assert_eq!(
        lines(&ferry().0, &Goal::Win).unwrap(),
        ["east", "take the rum", "west", "give the rum to Marta", "north"]
    );
}

#[test]
fn the_cloak_can_be_won_but_its_message_can_be_spoilt() {
    let bundle = sample("adventure-2");
    let codes = codes(&bundle);
    assert!(!codes.is_empty() && codes.iter().all(|&code| code == Code::CanGetStuck), "{codes:?}");
    for ending in &bundle.adventure.endings {
        assert!(lines(&bundle, &Goal::Ending(ending.id)).is_some(), "{}", ending.id);
    }
}

#[test]
fn a_hundred_rooms_with_a_one_way_exit_and_twelve_gates_are_decided() {
    let rooms = |is_last_gated| {
        (1..100).fold(AdventureBuilder::new().way(100, North, END), |rooms, room| match room {
            80 if is_last_gated => rooms.way(room, Down, room + 1),
            50 if !is_last_gated => rooms.way(room, Down, room + 1),
            60..72 => rooms
                .item(&room.to_string(), room - 55)
                .gated(room, North, room + 1, &room.to_string())
                .way(room + 1, South, room),
            _ => rooms.both(room, North, room + 1),
        })
    };
    assert_eq!(codes(&rooms(true).0), []);
    assert_eq!(codes(&rooms(false).0), [Code::CanGetStuck]);
}

#[test]
fn many_switches_that_each_hold_a_gate_open_are_decided() {
    let (mut rooms, mut rules) = (AdventureBuilder::new().way(25, North, END), Vec::new());
    for room in 1..25 {
        rooms = rooms.both(room, North, room + 1).scenery(&format!("switch{room}"), room, 1);
        let (pull, flag) = (format!("on: 'pull', thing: 'switch{room}'"), format!("'up{room}'"));
        rules.push(format!(
            "{{{pull}, if: {{flag: {flag}}}, do: {{clear: {flag}}}}}, {{{pull}, do: {{set: {flag}}}}},
             {{on: 'go', at: {room}, direction: 1, if: {{not: {{flag: {flag}}}}}}}"
        ));
    }
    assert_eq!(codes(&rooms.rules(&format!("[{}]", rules.join(","))).0), []);
}

#[test]
fn many_errands_are_decided_whether_or_not_the_chute_is_guarded() {
    assert_eq!(codes(&samples::errands(60, true)), []);
    assert_eq!(codes(&samples::errands(60, false)), [Code::CanGetStuck]);
    assert!(lines(&samples::errands(60, false), &Goal::Win).is_some_and(|lines| lines.len() > 120));
}

#[test]
fn a_rule_that_can_never_fire_and_a_circle_are_listed() {
    let rules = "[{on: 'sing', at: 1, if: [{carried: 'oar'}, {not: {visited: 2}}]},
        {on: 'sing', at: 2, if: {not: {carried: 'oar'}}},
        {on: 'enter', at: 3, do: {go: 4}},
        {on: 'enter', at: 4, do: {go: 3}}]";
    let places = AdventureBuilder::new()
        .both(1, East, 2)
        .both(1, West, 3)
        .both(3, West, 4)
        .way(1, North, END);
    let said = verdicts(&places.item("oar", 2).rules(rules).0);
    assert!(said.contains(&(
        Code::NeverFires,
        "rules.json: line 1: this `sing` rule can never fire".to_owned()
    )));
    assert_eq!(said.iter().filter(|(code, _)| *code == Code::NeverFires).count(), 1);
    assert!(said.iter().any(|(code, _)| *code == Code::RuleCircle));
}

#[test]
fn rules_that_can_never_fire_are_found_among_all_of_the_campaigns() {
    let mut bundle = Source::BuiltIn.open().unwrap().bundle;
    let planted = AdventureBuilder::new().rules(
        "[{on: 'juggle', at: 32, if: [{flag: 'mended'}, {not: {flag: 'forged'}}]},
          {on: 'juggle', at: 2, if: [{carried: 'glove'}, {not: {visited: 24}}]},
          {on: 'juggle', at: 35, if: {not: {flag: 'took-glove'}}},
          {on: 'juggle', at: 32, if: {flag: 'mended'}},
          {on: 'juggle', at: 30, if: {not: {carried: 'rope'}}}]",
    );
    let first = bundle.adventure.rules.len();
    bundle.adventure.rules.extend(planted.0.adventure.rules);
    let unreached = Proof::of(&session(bundle, false)).unwrap().unreached();
    let rules = Vec::from_iter((first..first + 3).map(RuleId));
    assert_eq!(unreached, Unreached { rules, ..Unreached::default() });
}

#[test]
fn a_rule_that_only_lends_its_words_need_not_fire() {
    let places = AdventureBuilder::new().way(1, North, END).scenery("gate", 1, 1).person("Gran", 1);
    let rule = |thing| {
        format!(
            "{{on: 'go', also: ['push'], thing: '{thing}', at: 1, direction: 1, continue: true}}"
        )
    };
    assert_eq!(codes(&places.rules(&format!("[{}, {}]", rule("gate"), rule("Gran"))).0), []);
}

#[test]
fn a_walled_in_lever_opens_nothing() {
    let levers = |drawing| {
        let places = AdventureBuilder::new()
            .both(1, East, 2)
            .map(1, drawing)
            .map(2, "W@=N")
            .way(2, North, END);
        places
            .scenery("lever", 1, 1)
            .rules("[{on: 'pull', thing: 'lever', do: {open: 1, in: 2}}]")
            .0
    };
    assert!(codes(&levers("1.@E")).is_empty() && bot_wins(&levers("1.@E")));
    assert!(codes(&levers("1#@E")).contains(&Code::Unbeatable));
}

#[test]
fn the_bot_clears_a_dungeon_when_the_story_waits_for_that() {
    let places =
        AdventureBuilder::new().map(1, "N@...........................G").way(1, North, END);
    let places =
        places.rules("[{on: 'cleared', do: {set: 'a'}}, {on: 'go', if: {not: {flag: 'a'}}}]");
    assert!(codes(&places.0).is_empty() && bot_wins(&places.0));
}
