//! The verbs, objects and topics that rules can answer, in each language.

use strum::IntoEnumIterator;

use super::verbs::Verbs;
use super::*;
use crate::model::Direction::{Down, North, Up};
use crate::model::rule::{Topic, Verb};
use crate::story::Act;
use crate::story::tests::{begin, id, language, text, walk};
use crate::testing::builder::AdventureBuilder;

const RULES: &str = "[{on: 'give', thing: 'rum', with: 'marta'},
    {on: 'use', thing: 'oil', with: 'door'}, {on: 'unlock', thing: 'door', with: 'key'},
    {on: 'pull', thing: 'lever'}, {on: 'knock', thing: 'door'}, {on: 'climb', thing: 'tree'},
    {on: 'hang', thing: 'cloak', with: 'hook', words: {es: ['cuelga'], ca: ['penja']}},
    {on: 'talk', thing: 'marta', topic: 'boat', words: {en: ['the boat', 'ferry'], es: ['la barca'], ca: ['la barca']}},
    {on: 'talk', thing: 'marta', topic: 'salt and pepper'}, {on: 'talk', thing: 'marta', topic: 'rum'},
    {on: 'press', thing: 'hook'}, {on: 'check', thing: 'oil', label: 'Dip a finger'},
    {on: 'move', thing: 'tree'}, {on: 'xyzzy'}, {on: 'shin up', thing: 'lever', words: {es: ['encarámate']}}]";

fn quay() -> AdventureBuilder {
    let named = |names| move |item: &mut crate::model::Item| item.name = text(names);
    let mut quay = AdventureBuilder::new().both(1, North, 2).both(1, Up, 3).both(1, Down, 4);
    for (thing, names) in [
        ("rum", ["the bottle of rum", "el ron", "el rom"]),
        ("oil", ["the oil", "el aceite", "l'oli"]),
        ("key", ["the door key", "la llave de la puerta", "la clau de la porta"]),
        ("cloak", ["the cape", "la capa", "la capa"]),
    ] {
        quay = quay.carried(thing).last_item(named(names));
    }
    for (thing, names) in [
        ("door", ["the door", "la puerta", "la porta"]),
        ("lever", ["the lever", "la palanca", "la palanca"]),
        ("hook", ["the hook", "el gancho", "el ganxo"]),
        ("tree", ["the tree", "el árbol", "l'arbre"]),
    ] {
        quay = quay.scenery(thing, 1, 0).last_item(named(names));
    }
    quay = quay.person("marta", 1).last_item(named(["Marta", "Marta", "la Marta"]));
    quay.0.adventure.locations[1].description =
        "A tree, and gulls. A sign: “No swimming. No singing.” It is rusty.".into();
    quay
}

fn ruled() -> Story {
    begin(quay().rules(RULES).0)
}

/// "VERB THING WITH", with `-` for none, and then the topic.
fn act(words: &str) -> Command {
    let mut words = words.splitn(4, ' ').map(|it| Some(it).filter(|&it| it != "-"));
    let mut next = || words.next().flatten();
    let (verb, thing, with) = (Verb::named(next().unwrap()), next().map(id), next().map(id));
    Command::Act(Act { verb, thing, with, topic: next().map(|it| Topic(it.to_owned())) })
}

/// What the last of some lines, parted by `/`, comes to.
fn hear_in(dialect: Dialect, story: &Story, lines: &str) -> Heard {
    let mut parser = Parser::new(dialect);
    let heard = lines.split('/').map(|text| {
        let mut line = Line::new(text);
        let sentences = std::iter::from_fn(|| parser.next(&mut line, story, Locale::default()));
        sentences.collect::<Result<Vec<_>, _>>().map(|all| all.concat())
    });
    Vec::from_iter(heard).pop().unwrap()
}

#[track_caller]
fn each_means(story: &Story, lines: &str, commands: &[Command]) {
    let heard = lines.split('|').map(|line| (line, hear_in(Dialect::Full, story, line)));
    let wrong = heard.filter(|(_, heard)| heard.as_deref() != Ok(commands));
    assert_eq!(Vec::from_iter(wrong), []);
}

#[track_caller]
fn reply_to(story: &Story, line: &str) -> String {
    match hear_in(Dialect::Full, story, line) {
        Err(Misheard::Reply(text)) => text,
        other => panic!("{line}: {other:?}"),
    }
}

#[test]
fn giving_is_understood_in_every_order() {
    let lines = "give the rum to Marta|give Marta the rum|give rum marta|offer her the bottle of rum|\
        give rum|x rum/give it to her|give/rum|pay Marta/rum|dale el ron a Marta|dale a Marta el ron|\
        dale el ron|x ron/dáselo a Marta|x ron/dáselo|dona-li el rom|dona el rom a la Marta|\
        x rom/dona-l'hi|use rum on Marta|use Marta with rum";
    each_means(&ruled(), lines, &[act("give rum marta")]);
}

#[test]
fn a_list_shares_its_second_object() {
    let lines = "give rum and oil to Marta|give Marta the rum and the oil|give all but key and cape to Marta";
    each_means(&ruled(), lines, &[act("give rum marta"), act("give oil marta")]);
}

#[test]
fn two_objects_are_told_from_one_long_name() {
    let story = ruled();
    let lines = "use oil on door|use the door with the oil|usa el aceite en la puerta|\
        fes servir l'oli a la porta|x oil/úsalo con la puerta|x door/use oil on it|\
        pour the oil on the door|put oil on door|rub oil on door|oil the door|vierte el aceite en la puerta";
    each_means(&story, lines, &[act("use oil door")]);
    for line in ["oil the lever", "door oil", "rum marta", "oil"] {
        assert!(
            matches!(hear_in(Dialect::Full, &story, line), Err(Misheard::Unknown(_))),
            "{line}"
        );
    }
    let lines = "unlock door with key|unlock door|use key on door|open the door with the door key|\
        abre la puerta con la llave|obre la porta amb la clau|use door with key";
    each_means(&story, lines, &[act("unlock door key")]);
    each_means(&story, "turn the door key|gira la llave de la puerta", &[act("turn key")]);
    each_means(&story, "put oil in the tree|posa l'oli a l'arbre", &[act("put oil tree")]);
}

#[test]
fn a_topic_has_any_of_its_words_and_a_things_names() {
    let story = ruled();
    let lines = "ask Marta about the boat|ask about ferry|ask marta boat|talk to her about the old boat|\
        pregunta a Marta por la barca|pregúntale por la barca|habla de la barca con Marta|\
        pregunta-li per la barca|parla amb la Marta sobre la barca";
    each_means(&story, lines, &[act("talk marta - boat")]);
    each_means(&story, "ask Marta for rum|pide ron a Marta", &[act("talk marta - rum")]);
    each_means(&story, "pide aceite a Marta", &[act("talk marta - oil")]);
    each_means(&story, "ask Marta about salt and pepper", &[act("talk marta - salt and pepper")]);
    each_means(&story, "ask Marta about the Moon", &[act("talk marta - moon")]);
    each_means(
        &story,
        "talk to Marta|talk|hello|say hello to Marta|habla con Marta",
        &[act("talk marta")],
    );
}

#[test]
fn what_is_not_obvious_is_asked() {
    let story = begin(quay().person("pau", 1).rules(RULES).0);
    assert_eq!(reply_to(&story, "give rum"), "Which do you mean: (1) Marta, (2) pau?");
    each_means(&story, "give rum/pau|give rum/2", &[act("give rum pau")]);
    each_means(&story, "ask about the boat/marta", &[act("talk marta - boat")]);
    assert_eq!(reply_to(&story, "pull"), "Pull what?");
    each_means(&story, "pull/the lever|give rum/pull lever", &[act("pull lever")]);
}

#[test]
fn an_authors_verb_has_its_own_words_and_those_of_its_classic() {
    let story = ruled();
    let lines = "hang cape on hook|put the cape on the hook|hang up cape|hang cloak|\
        cuelga la capa en el gancho|x capa/cuélgala|penja la capa al ganxo";
    each_means(&story, lines, &[act("hang cloak hook")]);
    each_means(&story, "press hook|push hook|empuja el gancho", &[act("press hook")]);
    each_means(&story, "push lever", &[act("push lever")]);
    let shin = Command::on(Verb::named("shin up"), id("lever"));
    each_means(&story, "shin up the lever|encarámate a la palanca", &[shin]);
    each_means(&story, "drop oil and xyzzy", &[act("drop oil"), act("xyzzy")]);
}

#[test]
fn of_two_meanings_the_one_that_a_rule_answers_wins() {
    let story = ruled();
    for (lines, command) in [
        ("move tree", act("move tree")),
        ("move north|swim north", Command::Go(North)),
        ("check oil", act("check oil")),
        ("check rum", act("examine rum")),
        ("climb tree|sube al árbol", act("climb tree")),
        ("climb|sube", Command::Go(Up)),
        ("climb down", Command::Go(Down)),
        ("tira de la palanca|estira la palanca", act("pull lever")),
        ("tira de la capa", act("pull cloak")),
        ("tira la capa", act("drop cloak")),
        ("knock|knock on door|llama a la puerta", act("knock door")),
        ("listen", act("listen")),
    ] {
        each_means(&story, lines, &[command]);
    }
    each_means(&begin(quay().0), "climb tree", &[Command::Go(Up)]);
    each_means(&begin(quay().0), "tira de la capa", &[act("drop cloak")]);
}

#[test]
fn a_rule_for_any_thing_takes_no_word_from_another_command() {
    let rules = "[{on: 'take'}, {on: 'drop'}, {on: 'examine'}, {on: 'push'}]";
    let story = begin(quay().rules(rules).0);
    each_means(&story, "look|mira", &[Command::Look]);
    each_means(&story, "leave|get out", &[Command::Go(Direction::Exit)]);
    each_means(&story, "get up|move up", &[Command::Go(Up)]);
    each_means(&story, "push the gulls", &[act("push")]);
}

#[test]
fn words_that_only_say_how_are_left_out() {
    let lines = "pull the lever carefully|gently pull lever|try to pull the lever again|\
        tira de la palanca con mucho cuidado|torna a estirar la palanca|estira fort la palanca";
    each_means(&ruled(), lines, &[act("pull lever")]);
    each_means(&ruled(), "go north slowly", &[Command::Go(North)]);
}

#[test]
fn spare_words_are_passed_over_only_where_the_answer_is_words() {
    let rules = "[{on: 'pull', thing: 'lever', do: {set: 'pulled'}}, {on: 'read', thing: 'rum'}]";
    let story = begin(quay().rules(rules).0);
    let lines = "read the label of the rum|read the rum's label|llegeix l'etiqueta del rom";
    each_means(&story, lines, &[act("read rum")]);
    each_means(&story, "sing a shanty|canta una habanera", &[act("sing")]);
    for (line, reply) in [
        ("pull the crimson lever", r#"I don't know the word "crimson"."#),
        ("throw a brick at the tree", r#"I don't know the word "brick"."#),
        ("smell the unicorn", r#"I don't know the word "unicorn"."#),
        ("tie cape to levre", r#"I don't know the word "levre". Did you mean "lever"?"#),
        ("eat the crumb", r#"I don't know the word "crumb"."#),
        ("please clinb tree", r#"I don't know the word "clinb". Did you mean "climb"?"#),
    ] {
        assert_eq!(hear_in(Dialect::Full, &story, line), Err(Misheard::Unknown(reply.into())));
    }
}

#[test]
fn a_word_that_a_reply_may_use_is_known_but_never_quoted() {
    let rules = "[{on: 'search', thing: 'tree', do: {say: 'An acorn hides a secret.'}}]";
    let story = begin(quay().rules(rules).0);
    assert_eq!(reply_to(&story, "eat the acorn"), "You aren't as hungry as that.");
    assert_eq!(reply_to(&story, "read the acorn"), "There is nothing written there.");
}

#[test]
fn a_word_of_an_also_stands_for_itself_alone() {
    let story = begin(quay().rules("[{on: 'wave', thing: 'cloak', also: ['lift']}]").0);
    each_means(&story, "lift cape", &[act("wave cloak")]);
    each_means(&story, "take cape|agafa la capa", &[act("take cloak")]);
    each_means(&story, "treu-te la capa", &[act("remove cloak")]);
}

#[test]
fn every_spelling_of_every_verb_reaches_its_rule() {
    for verb in Verb::iter().filter(|verb| ![Verb::Go, Verb::Look].contains(verb)) {
        let rule = format!("[{{on: '{}', thing: 'oar'}}]", verb.name());
        let story = begin(AdventureBuilder::new().item("oar", 1).rules(&rule).0);
        for locale in Locale::all() {
            let words = &Verbs::of(locale).wording(&verb).expect("a wording").words;
            let line = |it: &String| {
                if it.contains('*') { it.replace('*', "oar") } else { format!("{it} oar") }
            };
            let command = Command::on(verb.clone(), id("oar"));
            assert!(!story.spell(&command, locale).contains('#'));
            each_means(&story, &Vec::from_iter(words.iter().map(line)).join("|"), &[command]);
        }
    }
}

#[test]
fn commands_are_spelt_and_labelled_as_people_speak() {
    let story = ruled();
    for (command, code, line, label) in [
        ("give rum marta", "en", "give the bottle of rum to Marta", "Give"),
        ("talk marta - boat", "en", "ask Marta about the boat", "Ask about the boat"),
        ("talk marta - rum", "ca", "pregunta a la Marta pel rom", "Preguntar pel rom"),
        ("use oil door", "ca", "fes servir l'oli a la porta", "Fer servir"),
        ("hang cloak hook", "en", "hang the cape on the hook", "Hang"),
        ("hang cloak hook", "ca", "penja la capa al ganxo", "Penja"),
        ("unlock door key", "es", "abre la puerta con la llave de la puerta", "Abrir con llave"),
        ("pull lever", "es", "tira de la palanca", "Tirar"),
        ("check oil", "en", "check the oil", "Dip a finger"),
    ] {
        let Command::Act(act) = act(command) else { unreachable!() };
        assert_eq!(story.label(&act, language(code)), label);
        assert_eq!(story.spell(&Command::Act(act), language(code)), line);
    }
}

#[test]
fn the_prose_answers_any_verb() {
    let story = ruled();
    assert_eq!(reply_to(&story, "read the sign"), "A sign: “No swimming. No singing.”");
    assert_eq!(reply_to(&story, "x gull"), "That is only part of the scenery.");
    assert_eq!(reply_to(&story, "open sign"), "You find no way to open that.");
    assert_eq!(reply_to(&story, "ask the gulls about rum"), "You get no answer.");
    assert!(reply_to(&story, "x me").starts_with("You are"));
    each_means(&story, "put oil on the gull", &[act("put oil")]);
    each_means(&story, "give rum to the gulls", &[act("give rum")]);
}

#[test]
fn all_leaves_people_and_scenery_and_it_is_one_thing() {
    let story = begin(quay().item("oar", 1).item("net", 1).0);
    each_means(&story, "take all", &[act("take oar"), act("take net")]);
    each_means(&story, "take all/drop it|take all/déjala", &[act("drop net")]);
    let both = [act("drop oar"), act("drop net")];
    each_means(&story, "take all/drop them|take all/déjalas|take all/deixa-les", &both);
    assert_eq!(hear_in(Dialect::Plain, &story, "take all/drop it"), Ok(both.to_vec()));
}

#[test]
fn whole_names_are_found_before_a_line_is_cut() {
    let called = |name: &'static str| move |item: &mut crate::model::Item| item.name = name.into();
    let hall = AdventureBuilder::new().both(1, North, 2).item("d", 1).last_item(called("Dr. Down"));
    let mut hall = hall.item("s", 1).last_item(called("the up and down stairs"));
    hall.0.adventure.locations[0].name = "St. Anne's Chapel".into();
    let mut story = begin(hall.0);
    walk(&mut story, &[North, North.opposite()]);
    each_means(&story, "x Dr. Down|x dr.down.", &[act("examine d")]);
    each_means(&story, "x Dr. Down. Down", &[act("examine d"), Command::Go(Down)]);
    each_means(&story, "take the up and down stairs", &[act("take s")]);
    each_means(&story, "go to St. Anne", &[Command::GoTo(crate::model::LocationId(2))]);
}

#[test]
fn the_plain_dialect_has_none_of_the_new_words() {
    let story = begin(quay().0);
    for line in ["pull lever", "drop oil and pull lever", "use oil on door", "drop cloak", "#xyzzy"]
    {
        assert!(hear_in(Dialect::Plain, &story, line).is_err(), "{line}");
    }
    assert_eq!(hear_in(Dialect::Plain, &story, "n/pull lever/again"), Ok(vec![Command::Go(North)]));
}

#[test]
fn completion_gives_no_puzzle_away() {
    let story = ruled();
    let offers = |text| completions(text, &story, Locale::default());
    assert_eq!(offers("unlo"), ["unlock"]);
    assert_eq!(offers("give rum to ma"), ["give rum to Marta"]);
    assert_eq!(offers("ask Marta about the")[0], "ask Marta about the boat");
    assert_eq!(offers("shin"), ["shine", "shin up"]);
    assert_eq!(offers("pull le"), ["pull lever"]);
    assert!(offers("xyz").is_empty() && !offers("pull ").contains(&"pull lever".to_owned()));
}

#[test]
fn a_rule_answers_to_its_other_verbs_only_for_its_own_thing() {
    let rules = "[{on: 'pull', also: ['push', 'take', 'Jiggle', 'lift'], thing: 'lever'},
        {on: 'push', thing: 'door'}, {on: 'open', also: 'push', thing: 'door'},
        {on: 'go', also: ['climb', 'get in'], thing: 'tree', direction: 1, continue: true}]";
    let story = begin(quay().item("oar", 1).rules(rules).0);
    let lines = "shove lever|empuja la palanca|take the lever|jiggle lever|lift lever|push/lever";
    each_means(&story, lines, &[act("pull lever")]);
    each_means(&story, "push door", &[act("push door")]);
    each_means(&story, "push hook", &[act("push hook")]);
    each_means(&story, "lift the oar", &[act("take oar")]);
    each_means(&story, "climb the tree|get in the tree", &[Command::Go(North)]);
    let lever = story.book().item(&id("lever")).unwrap();
    assert!(!story.acts_on(lever).iter().any(|it| it.verb == Verb::Take));
}

#[test]
fn scenery_takes_no_word_from_a_thing_or_from_another_places_prose() {
    let story = begin(quay().item("oar", 1).scenery("gulls", 2, 0).rules(RULES).0);
    each_means(&story, "take the tree oar", &[act("take oar tree")]);
    assert_eq!(reply_to(&story, "x gulls"), "That is only part of the scenery.");
}

#[test]
fn taking_everything_is_not_drinking_it() {
    let story = begin(quay().item("oar", 1).rules("[{on: 'drink', thing: 'rum'}]").0);
    each_means(&story, "toma todo", &[act("take oar")]);
    each_means(&story, "toma el ron", &[act("drink rum")]);
}
