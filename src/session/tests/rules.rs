//! Each trigger, condition and effect of an author's rules, as a player meets it.

use super::*;
use crate::dungeon::{Class, Edition, Party, Rules};
use crate::model::Direction::{self, East, North, South, West};
use crate::model::rule::{Topic, Verb};
use crate::model::{Cell, Light, Upgrade, at};
use crate::story::{Act, Consequence, Unmet};
use crate::testing::builder::{AdventureBuilder, END};

/// Three places in a row. The party has rum, and Marta is in the first with a lever and an oar.
fn quay() -> AdventureBuilder {
    let places = AdventureBuilder::new().both(1, East, 2).both(2, East, 3).way(3, North, END);
    places.carried("rum").person("marta", 1).scenery("lever", 1, 0).item("oar", 1).nowhere("coin")
}

fn ruled(json: &str) -> Session {
    start(quay().rules(json).0)
}

impl Session {
    /// The one reply to a command.
    #[track_caller]
    fn ask(&mut self, command: Command) -> Reply {
        let [reply] = replies(self.apply(Input::Command(command))).try_into().unwrap();
        reply
    }

    /// The words of the reply to "VERB", "VERB THING" or "VERB THING WITH".
    #[track_caller]
    fn try_to(&mut self, words: &str) -> String {
        let mut words = words.split(' ');
        let verb = Verb::named(words.next().unwrap());
        let (thing, with) = (words.next().map(id), words.next().map(id));
        self.ask(Command::Act(Act { verb, thing, with, topic: None })).text
    }

    #[track_caller]
    fn go_by(&mut self, way: Direction) -> (ReplyKind, u32) {
        (self.ask(Command::Go(way)).kind, here(self).0)
    }
}

#[test]
fn people_are_listed_scenery_is_not_and_neither_can_be_taken() {
    let mut session = start(quay().0);
    assert_eq!(
        session.tell("look"),
        "Location 1\nWith you here: marta.\nYou can see oar.\nExits: east."
    );
    assert_eq!(session.try_to("take lever"), "You can't carry lever off.");
    assert_eq!(session.try_to("take marta"), "People aren't for pocketing.");
    assert_eq!(session.try_to("take coin"), "You can't see that here.");
    assert_eq!(session.tell("take all"), "You take oar.");
}

#[test]
fn an_adventure_that_has_a_location_0_keeps_its_things_there() {
    let mut session = start(AdventureBuilder::new().item("oar", 0).0);
    assert_eq!(session.try_to("take oar"), "You take oar.");
}

#[test]
fn the_first_rule_that_matches_answers_in_place_of_the_usual_result() {
    let mut session = ruled(
        "[{on: 'take', thing: 'oar', at: 2, do: {say: 'Elsewhere.'}},
          {on: 'take', thing: 'oar', once: 'tried', do: {say: 'Stuck.'}},
          {on: 'take', continue: true, do: {say: 'Heave.'}},
          {on: 'take', thing: 'oar', do: {say: 'Never.'}}]",
    );
    assert_eq!((session.try_to("take oar").as_str(), carried(&session)), ("Stuck.", vec!["rum"]));
    assert_eq!(session.try_to("take oar"), "Heave.\nYou take oar.");
    let passed_over = session.last_outcome().0.iter().filter_map(|it| match it {
        Consequence::PassedOver(id, why) => Some((id.0, why.clone())),
        _ => None,
    });
    assert_eq!(Vec::from_iter(passed_over), [(0, Unmet::Elsewhere), (1, Unmet::Spent)]);
}

#[test]
fn every_verb_can_be_answered_and_so_can_the_authors_own() {
    let verbs = <Verb as strum::IntoEnumIterator>::iter().chain([Verb::named("polish")]);
    for verb in verbs.filter(|verb| ![Verb::Go, Verb::Look].contains(verb)) {
        let name = verb.name();
        let mut session = ruled(&format!("[{{on: '{name}', thing: 'oar', do: {{say: 'Yes.'}}}}]"));
        assert_eq!(session.try_to(&format!("{name} oar")), "Yes.");
        assert_ne!(session.try_to(&format!("{name} marta")), "Yes.");
    }
}

#[test]
fn both_objects_must_be_here_and_in_their_order() {
    let mut session = ruled("[{on: 'give', thing: 'rum', with: 'marta', do: {say: 'Thanks.'}}]");
    assert_ne!(session.try_to("give marta rum"), "Thanks.");
    assert_ne!(session.try_to("give rum"), "Thanks.");
    session.go_by(East);
    assert_eq!(session.try_to("give rum marta"), "You can't see that here.");
    session.go_by(West);
    assert_eq!(session.try_to("give rum marta"), "Thanks.");
}

#[test]
fn a_question_in_ones_own_words_finds_its_topic_or_gets_plain_talk() {
    let mut session = ruled(
        "[{on: 'talk', thing: 'marta', do: {say: 'Hello.'}},
          {on: 'talk', thing: 'marta', topic: 'boat', do: {say: 'It leaks.'}}]",
    );
    assert_eq!(session.tell("ask marta whether her boat floats"), "It leaks.");
    assert_eq!(session.tell("pregunta a marta si está cansada"), "Hello.");
}

#[test]
fn a_topic_has_its_own_rule_and_any_other_gets_plain_talk() {
    let mut session = ruled(
        "[{on: 'talk', thing: 'marta', do: {say: 'Hello.'}},
          {on: 'talk', thing: 'marta', topic: 'boat', do: {say: 'It leaks.'}}]",
    );
    for (topic, said) in [(None, "Hello."), (Some("boat"), "It leaks."), (Some("fish"), "Hello.")] {
        let topic = topic.map(|it| Topic(it.to_owned()));
        let act = Act { topic, ..Act::on(Verb::Talk, id("marta")) };
        assert_eq!(session.ask(Command::Act(act)).text, said);
    }
}

#[test]
fn reading_and_using_a_lamp_go_through_the_rules_for_what_they_usually_do() {
    let rules =
        "[{on: 'examine', thing: 'oar', do: {say: 'Ash.'}}, {on: 'light', do: {say: 'Damp.'}}]";
    let mut session = start(quay().lamp(1).rules(rules).0);
    assert_eq!([session.try_to("read oar"), session.try_to("use lamp")], ["Ash.", "Damp."]);
}

#[test]
fn a_go_rule_is_a_gate_and_also_stops_travel() {
    let mut session = ruled(
        "[{on: 'go', at: 2, direction: 3, if: {flag: 'shut'}, do: {say: 'Barred.'}},
          {on: 'pull', do: {set: 'shut'}}]",
    );
    session.hear("e, e, w, w");
    assert_eq!(session.try_to("pull lever"), "Done.");
    let reply = session.ask(Command::GoTo(LocationId(3)));
    assert_eq!((reply.kind, here(&session).0), (ReplyKind::Blocked, 2));
    assert_eq!(reply.text, "Location 2\nExits: east, west.\nBarred.");
    assert_eq!(session.go_by(East), (ReplyKind::Blocked, 2));
}

#[test]
fn a_go_rule_can_let_the_party_through_or_open_a_way_of_its_own() {
    let mut session = ruled(
        "[{on: 'go', at: 1, direction: 3, continue: true, do: {say: 'Mind the step.'}},
          {on: 'go', at: 2, direction: 2, do: [{go: 3}, {say: 'You slip.'}]}]",
    );
    assert_eq!(
        session.ask(Command::Go(East)).text,
        "Mind the step.\nLocation 2\nExits: south, east, west."
    );
    assert_eq!(session.go_by(South), (ReplyKind::Moved, 3));
}

#[test]
fn a_look_rule_replaces_the_description_wherever_it_is_shown() {
    let mut session = ruled("[{on: 'look', at: 2, if: {carried: 'rum'}, do: {say: 'It sways.'}}]");
    assert!(session.ask(Command::Go(East)).text.contains("It sways."));
    assert_eq!(session.description(), "It sways.");
    session.try_to("drop rum");
    assert!(!session.tell("look").contains("It sways."));
}

#[test]
fn every_enter_rule_fires_in_turn_at_the_start_and_at_each_arrival() {
    let mut session = ruled(
        "[{on: 'enter', do: {add: 'n'}},
          {on: 'enter', if: {count: 'n', atLeast: 2}, do: {say: 'Again.'}},
          {on: 'enter', at: 1, do: {say: 'Gulls.'}}]",
    );
    assert!(session.opening().text.ends_with("Exits: east.\nGulls."));
    assert!(session.ask(Command::Go(East)).text.ends_with("west.\nAgain."));
    assert!(session.ask(Command::Go(West)).text.ends_with("Again.\nGulls."));
}

#[test]
fn going_ends_an_event_and_a_circle_is_stopped() {
    let mut session = ruled(
        "[{on: 'enter', at: 2, do: {go: 3}}, {on: 'enter', at: 2, do: {say: 'Never.'}},
          {on: 'enter', at: 3, if: {not: {carried: 'rum'}}, do: {go: 2}}]",
    );
    assert_eq!(session.ask(Command::Go(East)).text, "Location 3\nExits: north, west.");
    session.try_to("drop rum");
    assert!(session.ask(Command::Go(West)).text.contains("round for ever"));
}

#[test]
fn a_rule_can_end_the_game_and_trying_again_starts_before_it() {
    let mut session = ruled(
        "[{on: 'enter', at: 2, if: {carried: 'rum'}, do: [{say: 'Robbers!'}, {go: -2}]},
          {on: 'pull', do: {go: -1}}]",
    );
    let reply = session.ask(Command::Go(East));
    assert!(reply.kind == ReplyKind::Death && reply.text.starts_with("Robbers!\nYou have died"));
    session.ask(Command::TryAgain);
    assert_eq!((session.phase(), here(&session).0), (Phase::Scene, 1));
    assert_eq!(session.ask(Command::on(Verb::Pull, id("lever"))).kind, ReplyKind::End);
}

#[test]
fn each_condition_holds_when_it_should() {
    for (condition, setup) in [
        ("{flag: 'f'}", "{set: 'f'}"),
        ("{not: {flag: 'g'}}", "{clear: 'g'}"),
        ("{carried: 'coin'}", "{move: 'coin', to: 'party'}"),
        ("{here: 'coin'}", "{move: 'coin', to: 'party'}"),
        ("{here: 'coin'}", "{move: 'coin', to: 1}"),
        ("{item: 'coin', in: 3}", "{move: 'coin', to: 3}"),
        ("{item: 'rum', in: 0}", "{move: 'rum', to: 0}"),
        ("{visited: 3}", "{go: 3}"),
        ("{count: 'n', atLeast: 2}", "{add: 'n', by: -5}, {add: 'n', by: 2}"),
        (
            "[{count: 'n', atLeast: 98}, {not: {count: 'n', atLeast: 99}}]",
            "{add: 'n', by: 99}, {add: 'n', by: 9}, {add: 'n', by: -1}",
        ),
        ("{any: [{flag: 'e'}, {flag: 'f'}]}", "{set: 'f'}"),
    ] {
        let mut session = ruled(&format!(
            "[{{on: 'enter', at: 1, do: {{set: 'g'}}}}, {{on: 'pray', do: [{setup}]}},
              {{on: 'sing', if: {condition}, do: {{say: 'Yes.'}}}}]"
        ));
        assert_ne!(session.try_to("sing"), "Yes.", "{condition}");
        session.try_to("pray");
        assert_eq!(session.try_to("sing"), "Yes.", "{condition}");
    }
}

#[test]
fn a_rule_changes_the_light_and_picture_of_a_place() {
    let mut session = ruled("[{on: 'pull', do: [{light: 0}, {picture: 'wet.png', in: 2}]}]");
    assert_eq!(session.try_to("pull lever"), "It is pitch dark.");
    assert_eq!(session.try_to("pull lever"), "It is too dark to see.");
    session.go_by(East);
    assert_eq!((session.light(), session.picture()), (Light::DAY, Some("wet.png")));
}

#[test]
fn rewards_go_to_every_hero_and_a_price_comes_from_the_richest() {
    let rules = "[{on: 'pray', do: [{reward: 'gold'}, {reward: 'food'}, {reward: 'shot-power'}]},
        {on: 'buy', price: 150, do: {reward: 'potion'}}]";
    let setup = Setup { party: Party::of(&[Class::Elf, Class::Wizard]), ..Setup::default() };
    let mut session = start_with(quay().rules(rules).0, setup);
    session.now.party.0.iter_mut().flatten().for_each(|player| player.health = 500);
    assert_eq!(session.try_to("buy"), "That costs 150 gold, and you have less.");
    session.try_to("pray");
    assert_eq!(session.try_to("buy"), "You pay 150 gold.\nYou gain a potion.");
    let party = session.party();
    let heroes = party
        .players()
        .map(|(_, it)| (it.score, it.potions, it.has(Upgrade::ShotPower), it.health));
    let fed = 500 + stats::FOOD_HEALTH;
    assert_eq!(Vec::from_iter(heroes), [(0, 1, true, fed), (50, 1, true, fed)]);
}

#[test]
fn a_price_never_keeps_a_poor_party_from_what_matters() {
    let mut session = ruled(
        "[{on: 'take', thing: 'oar', price: 5, once: 'paid'},
          {on: 'buy', price: 5, once: 'sold'}, {on: 'buy', do: {say: 'Sold out.'}}]",
    );
    assert_eq!(session.try_to("buy"), "That costs 5 gold, and you have less.");
    assert!(session.try_to("take oar").ends_with("You take oar."));
}

#[test]
fn what_rules_did_is_in_undo_saves_and_replays() {
    let rules = "[{on: 'pull', once: 'pulled', do: [{add: 'n', by: 3}, {move: 'coin', to: 2},
        {move: 'rum', to: 0}, {light: 3}, {picture: 'a.png'}, {open: 2, in: 3}, {weaken: true, in: 3}]},
        {on: 'cleared', do: {say: 'Quiet.'}}]";
    let bundle = quay().map(2, "W@E").rules(rules).0;
    let mut game = Game::new(start(bundle.clone())).recorded();
    let untouched = game.session().story().progress().clone();
    game.apply(Input::Command(Command::on(Verb::Pull, id("lever"))));
    game.hear("undo");
    assert_eq!(game.session().story().progress(), &untouched);
    game.apply(Input::Command(Command::on(Verb::Pull, id("lever"))));
    game.hear("east");
    let progress = game.session().story().progress().clone();
    assert!(progress.changes[&LocationId(3)].is_weakened && !progress.happened.is_empty());

    game.apply(Input::Load(Box::new(save_of(game.session()))));
    let (replayed, drift) =
        Recording::read(&game.recording().unwrap().write()).unwrap().verify().unwrap();
    assert_eq!((replayed.story().progress(), drift), (&progress, None));
}

#[test]
fn a_lever_must_be_walked_up_to_and_opens_walls_here_and_elsewhere() {
    let rules = "[{on: 'pull', thing: 'lever', do: [{open: 1}, {open: 1, in: 2}]}]";
    let dungeons = AdventureBuilder::new().both(1, East, 2).map(1, "1...@=E").map(2, "W.=.");
    let mut session = start(dungeons.scenery("lever", 1, 1).rules(rules).0);
    assert_eq!(session.try_to("pull lever"), "Walk over first: you will find lever to the west.");
    session.walk(Heading::West, |session| cell(session).x() == 1);
    session.try_to("pull lever");
    session.walk(Heading::East, |session| here(session).0 == 2);
    assert_eq!(session.world().unwrap().terrain().cell(at(2, 0)), Cell::Floor);
    session.ask(Command::RestartDungeon);
    assert_eq!(session.world().unwrap().terrain().cell(at(2, 0)), Cell::Floor);
}

#[test]
fn a_go_rule_shuts_an_exit_cell_and_fires_only_on_foot() {
    let rules = "[{on: 'go', at: 1, once: 'warned', do: {say: 'Halt.'}}]";
    let mut session = start(AdventureBuilder::new().both(1, East, 2).map(1, "@..E").rules(rules).0);
    assert_eq!(session.tell("east"), "You must find that way on foot. It lies to the east.");
    let said = session.walk(Heading::East, |session| here(session).0 == 2);
    assert_eq!((said[0].kind, said[0].text.as_str()), (ReplyKind::Blocked, "Halt."));
}

#[test]
fn stepping_on_a_thing_asks_its_take_rule() {
    let rules = "[{on: 'take', thing: 'idol', do: [{say: 'Click.'}, {go: 2}]}]";
    let hall = AdventureBuilder::new().both(1, North, 2).map(1, "@.1").item("idol", 1);
    let mut session = start(hall.rules(rules).0);
    let said = session.walk(Heading::East, |session| here(session).0 == 2);
    assert!(said[0].text.starts_with("Click.\nLocation 2") && carried(&session).is_empty());
}

#[test]
fn a_dungeon_is_cleared_once_and_in_text_on_first_entering() {
    let rules = "[{on: 'boss', do: {say: 'Beaten.'}}, {on: 'cleared', do: {say: 'Quiet.'}},
        {on: 'enter', at: 2, do: {say: 'Here.'}}]";
    let bundle = AdventureBuilder::new().both(1, East, 2).map(2, "W@..G").rules(rules).0;
    let mut session = start(bundle.clone());
    assert!(session.tell("east").ends_with("Here."));
    let fire = Intent { walk: Some(Heading::East), fire: true, ..Intent::default() };
    let said = (0..300).flat_map(|_| replies(session.apply(Input::Tick([fire; 4]))));
    assert_eq!(Vec::from_iter(said.map(|reply| reply.text)), ["Quiet.\nBeaten."]);

    let mut session = start_with(bundle, Setup { walked: true, ..Setup::default() });
    assert!(session.tell("east").ends_with("Here.\nQuiet.\nBeaten."));
    assert!(session.tell("west, east").ends_with("Here."));
}

#[test]
fn a_lamp_that_is_put_out_where_it_lies_can_be_found_again_but_not_in_the_first_edition() {
    for (edition, said) in
        [(Edition::Second, "You take lamp."), (Edition::First, "It is too dark to see.")]
    {
        let setup = Setup { rules: Rules { edition, ..Rules::default() }, ..Setup::default() };
        let mut session = start_with(AdventureBuilder::new().dark(1).lamp(1).0, setup);
        session.try_to("put-out lamp");
        assert_eq!(session.try_to("take lamp"), said);
    }
}
