//! The translations of what authors read, held against the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use strum::IntoEnumIterator;

use super::*;
use crate::model::rule::Verb;
use crate::model::usage::Usage;

/// The value of the string literal that `source` starts with, and what follows it.
fn literal(source: &str) -> Option<(String, &str)> {
    let (mut rest, mut value) = (source.trim_start().strip_prefix('"')?, String::new());
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\'])?);
        value += plain;
        match special.as_bytes() {
            [b'"', ..] => return Some((value, &special[1..])),
            [_, b'\n' | b'\r', ..] => rest = special[1..].trim_start(),
            [_, escaped, ..] => {
                value.push(if *escaped == b'n' { '\n' } else { char::from(*escaped) });
                rest = &special[2..];
            }
            _ => return None,
        }
    }
}

/// The path under `src` and the text of every source file.
fn sources() -> Vec<(String, String)> {
    let root = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src"));
    let (mut pending, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        pending.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        sources.extend(fs::read_to_string(&path).map(|text| (name, text)));
    }
    sources
}

/// The strings of `source` that read as words, and are outside the macros that translate.
fn bare_words(source: &str) -> Vec<String> {
    let code = source.split("mod tests {").next().unwrap_or_default().lines();
    let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let code = code.replace("'\"'", "");
    let (mut rest, mut bare, mut was_singular) = (code.as_str(), Vec::new(), false);
    while let Some((before, quoted)) = rest.find('"').map(|at| rest.split_at(at)) {
        let (text, after) = literal(quoted).expect("a string ends");
        let follows = |call: &&str| before.trim_end().ends_with(&format!("{call}("));
        let is_plural = std::mem::replace(&mut was_singular, follows(&"plural!"));
        let is_bytes = before.ends_with('b');
        let is_excused = is_bytes
            || is_plural
            || was_singular
            || ["tr!", "phrase!", "expect", "Id::new"].iter().any(follows);
        let plain: String =
            text.split('{').map(|it| it.split_once('}').map_or(it, |it| it.1)).collect();
        let has_letters = plain.chars().filter(char::is_ascii_lowercase).count() > 1;
        if !is_excused
            && has_letters
            && (plain.contains(' ') || plain.starts_with(char::is_uppercase))
        {
            bare.push(text);
        }
        rest = after;
    }
    bare
}

fn phrases_in_the_source() -> BTreeSet<String> {
    let mut phrases = BTreeSet::new();
    for (_, source) in sources() {
        for (before, call) in source.match_indices("!(").map(|(at, _)| source.split_at(at)) {
            let name = before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next();
            if let Some("tr" | "phrase" | "plural") = name
                && let Some((first, rest)) = literal(&call[2..])
            {
                phrases.insert(first);
                let many = rest.strip_prefix(',').filter(|_| name == Some("plural"));
                phrases.extend(many.and_then(literal).map(|(many, _)| many));
            }
        }
    }
    phrases
}

#[test]
fn every_phrase_is_translated_with_its_slots_and_no_translation_is_unused() {
    let phrases = phrases_in_the_source();
    for locale in Locale::all().skip(1) {
        let translations = locale.speech().translations.expect("it has an author.json");
        let missing = Vec::from_iter(phrases.iter().filter(|it| !translations.contains_key(*it)));
        assert!(missing.is_empty(), "{locale:?}/author.json lacks {missing:#?}");
        let unused = Vec::from_iter(translations.keys().filter(|it| !phrases.contains(*it)));
        assert!(unused.is_empty(), "{locale:?}/author.json has no use for {unused:#?}");
        for (english, translation) in translations {
            assert_eq!(slots_of(english), slots_of(translation), "{locale:?}: {english}");
        }
    }
}

#[test]
fn no_words_for_an_author_bypass_translation() {
    const SPEAKERS: [&str; 11] = [
        "editor/",
        "document/",
        "format/",
        "model/flaws/",
        "model/usage",
        "model/wording",
        "proof/check/",
        "proof/solver/verdict",
        "proof/adventure/plan",
        "view/font/coverage",
        "app/play/trace",
    ];
    // These spell other programs' files, but for the two messages of `encoding`.
    const WRITERS: [&str; 4] =
        ["format/dot", "format/tmx/mod", "format/tmx/layers", "format/encoding"];
    const NAMES: [&str; 6] = [
        "Hack",
        "Windows-1252",
        "--walls LAYER",
        "--crop X,Y",
        "\"manopla replay\"",
        "manopla pack ",
    ];
    let mut bare = Vec::new();
    for (path, source) in sources().into_iter().filter(|(path, _)| !path.contains("tests")) {
        let is_under = |folder: &&str| path.starts_with(folder);
        if SPEAKERS.iter().any(is_under) && !WRITERS.iter().any(is_under) {
            let words = bare_words(&source).into_iter().filter(|it| !NAMES.contains(&it.as_str()));
            bare.extend(words.map(|it| format!("{path}: {it}")));
        }
    }
    assert!(bare.is_empty(), "these need `tr!` or `phrase!`: {bare:#?}");
    assert_eq!(bare_words(r#"ui.button("Share"); Id::new("a b"); load("png")"#), ["Share"]);
}

#[test]
fn every_verb_has_the_parts_of_a_sentence_in_every_language() {
    for locale in Locale::all() {
        for verb in Verb::iter().chain([Verb::named("polish")]) {
            let Usage { does, lead, joint } = locale.speech().during(|| Usage::of(&verb));
            for part in [&does, lead.unwrap_or("none"), joint] {
                assert!(
                    !part.is_empty() && !part.contains(['{', '(', ')']),
                    "{locale:?}: {verb:?}"
                );
            }
        }
    }
}

#[test]
fn a_name_joins_the_preposition_before_it() {
    let said = |code, name: &str| {
        Locale::from_tag(code).unwrap().speech().during(|| tr!("Back to {0}", name))
    };
    assert_eq!(said("es", "el pozo"), "Volver al pozo");
    assert_eq!(said("es", "El Molino"), "Volver a El Molino");
    assert_eq!(said("ca", "els pous"), "Torna als pous");
}

#[test]
fn a_language_is_spoken_only_where_it_was_asked_for() {
    let name = || tr!("Marker {0}", 3);
    let spanish = Locale::from_tag("es").unwrap();
    assert_eq!(
        spanish.speech().during(|| (name(), Locale::spoken())),
        ("Marcador 3".into(), spanish)
    );
    assert_eq!((name(), Locale::spoken()), ("Marker 3".into(), Locale::default()));
    assert_eq!(tr!("cell|Start"), "Start");
}
