//! The translations of what authors read, held against the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::*;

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

fn phrases_in_the_source() -> BTreeSet<String> {
    let mut pending = vec![PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))];
    let mut phrases = BTreeSet::new();
    while let Some(path) = pending.pop() {
        pending.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
        let source = fs::read_to_string(&path).unwrap_or_default();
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
