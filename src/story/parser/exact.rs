//! The last resort, for a command that no words pick out: a line of ids, which means the same in
//! every language and at every moment. `give #rum with #marta`, `#polish #"odd id"`, `go #north`.

use std::fmt::Write;

use crate::model::rule::{Topic, Verb};
use crate::model::{Direction, ItemId, LocationId};
use crate::story::{Act, Book, Command};

const MARK: char = '#';
const WITH: &str = "with";
const ABOUT: &str = "about";

/// A word of such a line.
#[derive(PartialEq)]
enum Piece<'a> {
    Word(&'a str),
    Id(String),
}

/// Going in a direction, or to the location with a number.
pub fn going(goal: &str) -> String {
    format!("{} {}", Verb::Go.name(), marked(goal))
}

pub fn acting(act: &Act) -> String {
    let verb = act.verb.name();
    let is_plain = act.thing.is_some() && !matches!(act.verb, Verb::Own(_));
    let mut pieces = vec![if is_plain { verb.to_owned() } else { marked(verb) }];
    pieces.extend(act.thing.iter().map(|id| marked(&id.0)));
    pieces.extend(act.with.iter().map(|id| format!("{WITH} {}", marked(&id.0))));
    pieces.extend(act.topic.iter().map(|topic| format!("{ABOUT} {}", marked(&topic.0))));
    pieces.join(" ")
}

/// The command of a line that is wholly in this form, and names only what the adventure has.
pub fn read(text: &str, book: &Book) -> Option<Command> {
    let pieces = text.contains(MARK).then(|| pieces(text))??;
    let (verb, mut rest) = match pieces.split_first()? {
        (Piece::Word(name), rest) => (Verb::named(name), rest),
        (Piece::Id(name), rest) => (Verb::named(name), rest),
    };
    let mut id_after = |word: Option<&'static str>| {
        let after = word.map_or(Some(rest), |word| rest.strip_prefix(&[Piece::Word(word)]))?;
        let [Piece::Id(id), after @ ..] = after else { return None };
        rest = after;
        Some(id.clone())
    };
    let (thing, with, topic) = (id_after(None), id_after(Some(WITH)), id_after(Some(ABOUT)));
    let act =
        Act { verb, thing: thing.map(ItemId), with: with.map(ItemId), topic: topic.map(Topic) };
    let is_known = match &act.verb {
        _ if !rest.is_empty() => false,
        Verb::Go => return goal(&act.thing?.0),
        Verb::Look => false,
        Verb::Own(_) => book.rules().iter().any(|rule| rule.acting_verb() == Some(&act.verb)),
        _ => true,
    };
    (is_known && act.objects().all(|id| book.item(id).is_some())).then_some(Command::Act(act))
}

fn goal(name: &str) -> Option<Command> {
    let way = Direction::ALL.into_iter().find(|way| way.name() == name);
    way.map(Command::Go).or_else(|| Some(Command::GoTo(LocationId(name.parse().ok()?))))
}

/// An id as it is, or as a JSON string in which nothing is left for a terminal to change.
fn marked(id: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    if !id.is_empty() && id.chars().all(is_plain) {
        return format!("{MARK}{id}");
    }
    let mut quoted = String::new();
    for letter in id.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            _ if letter == ' ' || letter.is_ascii_graphic() || is_plain(letter) => {
                quoted.push(letter)
            }
            _ => (letter.encode_utf16(&mut [0; 2]).iter())
                .for_each(|unit| _ = write!(quoted, "\\u{unit:04x}")),
        }
    }
    format!("{MARK}\"{quoted}\"")
}

fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while let Some(word) = rest.split_whitespace().next() {
        let (piece, length) = match word.strip_prefix(MARK) {
            Some(id) if id.starts_with('"') => {
                let mut strings = serde_json::Deserializer::from_str(&rest[1..]).into_iter();
                (Piece::Id(strings.next()?.ok()?), 1 + strings.byte_offset())
            }
            Some(id) => (Piece::Id(id.to_owned()), word.len()),
            None => (Piece::Word(word), word.len()),
        };
        pieces.push(piece);
        rest = rest[length..].trim_start();
    }
    Some(pieces)
}
