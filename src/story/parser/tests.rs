use strum::IntoEnumIterator;

use super::vocabulary::{Meaning, Particle, file_of};
use super::*;
use crate::model::Direction::*;
use crate::model::{Item, rule};
use crate::story::Command::{Go, GoTo, Inventory, LookTowards};
use crate::story::tests::{CELLAR, LOFT, MILL, YARD, act, after, begin, id, language, mill, walk};

/// The commands of some lines, read without being carried out, up to the last line's first reply.
fn hear(story: &Story, lines: &[&str]) -> Heard {
    let mut parser = Parser::default();
    let mut heard = Ok(Vec::new());
    for text in lines {
        let mut line = Line::new(text);
        let sentences = std::iter::from_fn(|| parser.next(&mut line, story, Locale::default()));
        heard = sentences.collect::<Result<Vec<_>, _>>().map(|all| all.concat());
    }
    heard
}

#[track_caller]
fn each_means(story: &Story, lines: &str, commands: &[Command]) {
    for line in lines.split('|') {
        assert_eq!(hear(story, &[line]).as_deref(), Ok(commands), "{line}");
    }
}

fn reply(text: &str) -> Heard {
    Err(Misheard::Reply(text.to_owned()))
}

fn unknown(text: &str) -> Heard {
    Err(Misheard::Unknown(text.to_owned()))
}

#[test]
fn every_language_spells_every_meaning_and_nothing_else() {
    let meanings = Direction::ALL.len() + Verb::iter().count() + Particle::iter().count();
    for locale in Locale::all() {
        let file = file_of(locale);
        assert_eq!(file.len(), meanings, "{locale:?}");
        for (key, words) in file {
            let meaning = Meaning::from_key(&key).unwrap_or_else(|| panic!("{locale:?}: {key}"));
            let words: Vec<String> = serde_json::from_value(words).expect("a list of words");
            assert!(!words.is_empty() || ["suffix", "whom"].contains(&key.as_str()), "{meaning:?}");
        }
    }
}

#[test]
fn no_language_takes_a_word_from_another() {
    let story = after(&[]);
    for entry in VOCABULARY.entries() {
        let line = entry.spelling.replace('*', "lamp");
        match entry.meaning {
            Meaning::Direction(way) => each_means(&story, &line, &[Go(way)]),
            Meaning::Verb(wanted) => {
                let object = if wanted.on_things().is_some() && entry.closing.is_empty() {
                    "lamp"
                } else {
                    ""
                };
                let clause = Line::new(&format!("{line} {object}")).clause().unwrap();
                let read = grammar::read(&clause);
                assert!(matches!(read, Sentence::Verb { verb, .. } if verb == wanted), "{line}");
            }
            Meaning::Particle(_) => {}
        }
    }
}

#[test]
fn the_names_that_the_game_gives_directions_can_be_typed_back() {
    for locale in Locale::all() {
        for way in Direction::ALL {
            each_means(&after(&[]), locale.say(Phrase::direction(way)), &[Go(way)]);
        }
    }
}

#[test]
fn case_accents_and_spacing_do_not_matter() {
    let lines = "norte|NORTE|Nórte|No\u{301}rte|  ir   al \t norte |¡Norte!|\u{feff}n\r|ｎ";
    each_means(&after(&[]), lines, &[Go(North)]);
}

#[test]
fn spanish_abbreviations_are_directions() {
    let ways = [("o", West), ("no", Northwest), ("se", Southeast), ("so", Southwest), ("e", East)];
    for (line, way) in ways {
        each_means(&after(&[]), &format!("{line}|ve {line}|ir al {line}"), &[Go(way)]);
    }
}

#[test]
fn hyphens_and_apostrophes_do_not_break_words() {
    let story = after(&[]);
    each_means(&story, "nord-est|cap al nord-est|north east|vés al nord‑est", &[Go(Northeast)]);
    each_means(&story, "a l'oest|l'oest|a l’oest|ves-te'n cap a l'oest|let's go west", &[Go(West)]);
    each_means(&story, "l oest|mira a l'oest|look to the west|x w", &[LookTowards(West)]);
    each_means(
        &after(&[North]),
        "agafa la clau d'or",
        &[Command::on(rule::Verb::Take, id("gold"))],
    );
}

#[test]
fn exit_is_a_direction_and_not_quitting() {
    each_means(&after(&[]), "exit|salir|sal|surt|ix|eixir|leave|get out|go out", &[Go(Exit)]);
    each_means(&after(&[]), "quit|salir del juego", &[Command::Quit]);
}

#[test]
fn a_move_may_say_what_it_goes_through() {
    let story = after(&[North]);
    let lines = "climb down|go down the stairs|baja al sótano|baixa per l'escala|down in the hole";
    each_means(&story, lines, &[Go(Down)]);
    each_means(&story, "sal por el sur|exit south|go south to the yard", &[Go(South)]);
    each_means(&story, "leave the house|sal del molino", &[Go(Exit)]);
    each_means(&story, "entra en este túnel|go into the cave", &[Go(Enter)]);
    assert!(matches!(hear(&story, &["north south"]), Err(Misheard::Unknown(_))));
    assert!(matches!(hear(&story, &["no sé"]), Err(Misheard::Unknown(_))));
}

#[test]
fn commands_are_joined_by_punctuation_or_a_word() {
    let lines = "n. s|n,s|n; s.|n then s|n and then s|norte y sur|nord i sud|nord, i després sud";
    each_means(&after(&[]), lines, &[Go(North), Go(South)]);
}

#[test]
fn i_is_the_inventory_only_when_it_stands_alone() {
    let story = after(&[]);
    each_means(&story, "i|I|i.", &[Inventory]);
    each_means(&story, "n, i, s|n then i then s|n i i i s", &[Go(North), Inventory, Go(South)]);
    each_means(&story, "I go north|i nord", &[Go(North)]);
    each_means(&story, "where am I?", &[Command::Look]);
}

#[test]
fn a_thing_answers_to_any_word_of_its_name_in_any_language() {
    let lines = "take lamp|get the brass lamp|pick brass up|pick up lantern|coge la lampara|\
        agafa la LLÀNTIA|agarra lamp|take|take all|cógelo todo|agafa-ho tot|take lamp and lantern";
    each_means(&after(&[]), lines, &[Command::on(rule::Verb::Take, id("lamp"))]);
    each_means(
        &after(&[]),
        "look at the lamp|mira la lámpara|x lamp",
        &[Command::on(rule::Verb::Examine, id("lamp"))],
    );
}

#[test]
fn a_pronoun_is_the_last_thing_named() {
    let pronouns = [
        (
            "take it|pick it up|cógela|cogerla|agafa-la|agafa'l|agafar-ho",
            Command::on(rule::Verb::Take, id("gold")),
        ),
        ("put it out|turn it off|apágala|apaga-la", Command::on(rule::Verb::PutOut, id("gold"))),
        ("enciéndela|encén-la", Command::on(rule::Verb::Light, id("gold"))),
        ("leave it|déjala|deixa-la", Command::on(rule::Verb::Drop, id("gold"))),
        ("míralo|look at it", Command::on(rule::Verb::Examine, id("gold"))),
    ];
    for (lines, command) in pronouns {
        for line in lines.split('|') {
            assert_eq!(
                hear(&after(&[North]), &["x gold", line]),
                Ok(vec![command.clone()]),
                "{line}"
            );
        }
    }
}

#[test]
fn things_can_be_listed_and_excepted() {
    let story = after(&[North]);
    let both =
        [Command::on(rule::Verb::Take, id("iron")), Command::on(rule::Verb::Take, id("gold"))];
    each_means(&story, "take iron, gold|agafa ferro i or|take all", &both);
    each_means(&story, "take all but the iron key|coge todo menos la de hierro", &both[1..]);
    each_means(&story, "take iron and go south", &[both[0].clone(), Go(South)]);
    assert_eq!(
        hear(&story, &["take all except iron and gold"]),
        reply("There is nothing here to take.")
    );
}

#[test]
fn sal_is_salt_only_where_there_is_some() {
    let mut bundle = mill();
    let salt =
        Item { id: id("salt"), name: "la sal".into(), location: Some(YARD), ..Item::default() };
    each_means(
        &begin(bundle.clone()),
        "coge la lámpara y sal",
        &[Command::on(rule::Verb::Take, id("lamp")), Go(Exit)],
    );
    bundle.adventure.items.push(salt);
    each_means(
        &begin(bundle),
        "coge la lámpara y la sal",
        &[Command::on(rule::Verb::Take, id("lamp")), Command::on(rule::Verb::Take, id("salt"))],
    );
}

#[test]
fn an_ambiguous_name_gets_a_question_that_the_next_line_may_answer() {
    let story = after(&[North]);
    let question = "Which do you mean: (1) the iron key, (2) the gold key?";
    assert_eq!(hear(&story, &["take key"]), reply(question));
    assert_eq!(hear(&story, &["take key", "key"]), reply(question));
    for answer in ["gold", "the gold one", "la de oro", "2", "la segona"] {
        assert_eq!(
            hear(&story, &["take key", answer]),
            Ok(vec![Command::on(rule::Verb::Take, id("gold"))]),
            "{answer}"
        );
    }
    assert_eq!(hear(&story, &["take key", "both"]).unwrap().len(), 2);
    assert_eq!(hear(&story, &["take key", "south"]), Ok(vec![Go(South)]));
    assert_eq!(
        hear(&story, &["take", "iron"]),
        Ok(vec![Command::on(rule::Verb::Take, id("iron"))])
    );
}

#[test]
fn the_verb_settles_an_ambiguous_name_when_it_can() {
    let mut story = after(&[North]);
    act(&mut story, rule::Verb::Take, "iron");
    each_means(&story, "take key", &[Command::on(rule::Verb::Take, id("gold"))]);
    each_means(&story, "drop key", &[Command::on(rule::Verb::Drop, id("iron"))]);
}

#[test]
fn an_unknown_word_is_named_with_the_nearest_known_one() {
    let story = after(&[]);
    let near = |word, known| {
        unknown(&format!("I don't know the word \"{word}\". Did you mean \"{known}\"?"))
    };
    assert_eq!(hear(&story, &["Nroth"]), near("Nroth", "north"));
    assert_eq!(hear(&story, &["take the lmap"]), near("lmap", "lamp"));
    assert_eq!(hear(&story, &["psuh lamp"]), near("psuh", "push"));
    assert_eq!(hear(&story, &["vulk"]), unknown("I don't know the word \"vulk\"."));
    assert_eq!(hear(&story, &["xyzzy"]), unknown("I don't know the word \"xyzzy\"."));
    assert_eq!(hear(&story, &["take coin"]), reply("You can't see that here."));
}

#[test]
fn a_suggestion_is_a_word_of_the_players_language() {
    let story = after(&[]);
    for (slip, code, known) in [("dinz", "ca", "dins"), ("nortr", "es", "norte")] {
        let suggested = |locale| hints::nearest(slip, hints::Position::First, &story, locale);
        assert_eq!(suggested(language(code)).as_deref(), Some(known));
        assert_ne!(suggested(Locale::default()).as_deref(), Some(known));
    }
}

#[test]
fn a_word_of_the_description_is_scenery() {
    let story = after(&[]);
    each_means(
        &story,
        "take the lamp from the weeds|coge todo del patio",
        &[Command::on(rule::Verb::Take, id("lamp"))],
    );
    assert_eq!(hear(&story, &["examine weeds"]), reply("That is only part of the scenery."));
}

#[test]
fn only_a_visited_place_can_be_named() {
    let mut story = after(&[North, Down]);
    each_means(&story, "go to the yard|ve al patio|torna al pati", &[GoTo(YARD)]);
    each_means(&story, "go to mill", &[GoTo(MILL)]);
    assert!(hear(&story, &["go to the loft"]).is_err());
    walk(&mut story, &[Up]);
    act(&mut story, rule::Verb::Take, "iron");
    walk(&mut story, &[Up]);
    let question = "Which do you mean: (1) Old Mill, (2) Mill Loft?";
    assert_eq!(hear(&story, &["go to mill"]), reply(question));
    assert_eq!(hear(&story, &["go to mill", "loft"]), Ok(vec![GoTo(LOFT)]));
    assert_eq!(hear(&story, &["go", "cellar"]), Ok(vec![GoTo(CELLAR)]));
}

#[test]
fn a_slot_keeps_its_name_as_typed() {
    let story = after(&[]);
    let save = |name: &str| Command::Save(Some(name.to_owned()));
    for name in ["Plutón ñ", "../../x", "Tom and Jerry", "v1.2", "the well", "***", "north"] {
        each_means(&story, &format!("save {name}|guardar partida  {name} "), &[save(name)]);
    }
    each_means(&story, "save a. n|save a then n|desa a i nord|save a;n", &[save("a"), Go(North)]);
    each_means(&story, "save \"a, then n\"", &[save("a, then n")]);
    each_means(&story, "save, n", &[Command::Save(None), Go(North)]);
}

#[test]
fn again_repeats_the_last_command() {
    assert_eq!(hear(&after(&[]), &["n", "xyzzy", "g. otra vez"]), Ok(vec![Go(North), Go(North)]));
    assert_eq!(hear(&after(&[]), &["again"]), reply("There is nothing to repeat."));
}

#[test]
fn completion_offers_what_fits_the_sentence() {
    let story = after(&[North]);
    let offers = |text, code| completions(text, &story, language(code));
    assert_eq!(offers("inve", "en")[0], "inventory");
    assert_eq!(offers("inve", "ca")[0], "inventari");
    assert_eq!(offers("s. take the ir", "en"), ["s. take the iron"]);
    assert_eq!(
        offers("take ", "en"),
        ["take iron", "take key", "take gold", "take all", "take everything", "take both"]
    );
    assert_eq!(offers("ves al mol", "ca"), ["ves al Molí"]);
    assert_eq!(offers("take co", "en"), [""; 0]);
}
