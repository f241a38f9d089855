//! The characters in an author's text that the game would show as boxes.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::Font;
use crate::model::rule::Effect;
use crate::model::{Adventure, Code, Problem, Text};

/// A problem for each part of `adventure` that is the first to use some such characters.
pub fn undrawable(adventure: &Adventure) -> Vec<Problem> {
    const MOST_NAMED: usize = 12;
    let (mut seen, mut problems) = (HashSet::new(), Vec::new());
    let mut examine = |texts: &mut dyn Iterator<Item = &Text>,
                       place: &dyn Fn(Problem) -> Problem| {
        let letters = texts.flat_map(Text::versions).filter(|it| !it.is_ascii());
        let letters = letters.flat_map(|words| words.nfc());
        let boxes: Vec<_> = letters.filter(|&it| !Font::has(it) && seen.insert(it)).collect();
        let name = |&letter: &char| format!("{letter:?} (U+{:04X})", u32::from(letter));
        let names = Vec::from_iter(boxes.iter().take(MOST_NAMED).map(name)).join(", ");
        let more = if boxes.len() > MOST_NAMED { tr!(" and more") } else { "" };
        if !boxes.is_empty() {
            let message = tr!("has {0}{1}, which the game can't draw", names, more);
            problems.push(place(Problem::new(Code::Undrawable, message)));
        }
    };
    let of =
        |part: String, it: Problem| Problem { message: format!("{part} {}", it.message), ..it };

    examine(
        &mut [&adventure.title, &adventure.about.author, &adventure.about.blurb].into_iter(),
        &|it| of(tr!("the title").into(), it),
    );
    for location in &adventure.locations {
        let lit = location.descriptions.iter().map(|it| &it.description);
        let exits = location.exits.iter().flat_map(|it| [&it.description, &it.refusal]);
        let mut texts = [&location.name, &location.description].into_iter().chain(lit).chain(exits);
        let id = location.id;
        examine(&mut texts, &|it| of(tr!("location {0}", id.0), it.in_location(id)));
    }
    for ending in &adventure.endings {
        let place = |it: Problem| of(tr!("ending -{0}", ending.id.0), it.in_ending(ending.id));
        examine(&mut [&ending.title, &ending.text].into_iter(), &place);
    }
    for item in &adventure.items {
        let place = |it| of(tr!("the item \"{0}\"", item.id.0), it);
        examine(&mut [&item.name, &item.description].into_iter(), &place);
    }
    for (rule, number) in adventure.rules.iter().zip(1..) {
        let said = rule.effects.iter().filter_map(|effect| match effect {
            Effect::Say(text) => Some(text),
            _ => None,
        });
        examine(&mut said.chain([&rule.label]), &|it| of(tr!("rule {0}", number), it));
    }
    problems
}
