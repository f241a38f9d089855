//! How each verb is used in a sentence about the player.

use super::rule::Verb;
use super::speech::{Phrase, Speech};

/// The parts of a pattern such as `talks (to) {0} about {1}`.
pub struct Usage {
    /// What follows "the player": "pushes", "puts out".
    pub does: String,
    /// The word before its first object, if it takes one.
    pub lead: Option<&'static str>,
    /// The word before its second object.
    pub joint: &'static str,
}

impl Usage {
    pub fn of(verb: &Verb) -> Self {
        let (before, after) = pattern(verb).said().split_once("{0}").unwrap_or_default();
        let (does, lead) = match before.split_once('(') {
            Some((does, lead)) => (does, Some(lead.trim_end_matches([')', ' ']))),
            None => (before, None),
        };
        let does = match verb {
            Verb::Own(name) => does.trim().replace("{2}", &inflected(name)),
            _ => does.trim().to_owned(),
        };
        Self { does, lead, joint: after.trim_end_matches("{1}").trim() }
    }
}

/// Only English is regular enough to guess at. The other languages quote an author's own verb.
fn inflected(name: &str) -> String {
    let name = name.replace('-', " ");
    if Speech::current().translations.is_some() {
        return name;
    }
    let (head, rest) = name.split_at(name.find(' ').unwrap_or(name.len()));
    match head.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies{rest}"),
        None if ["s", "x", "z", "o", "ch", "sh"].iter().any(|end| head.ends_with(end)) => {
            format!("{head}es{rest}")
        }
        None => format!("{head}s{rest}"),
    }
}

const fn pattern(verb: &Verb) -> Phrase {
    match verb {
        Verb::Go => phrase!("goes {0} with {1}"),
        Verb::Look => phrase!("looks {0} with {1}"),
        Verb::Examine => phrase!("examines {0} with {1}"),
        Verb::Take => phrase!("takes {0} from {1}"),
        Verb::Drop => phrase!("drops {0} in {1}"),
        Verb::Use => phrase!("uses {0} on {1}"),
        Verb::Give => phrase!("gives {0} to {1}"),
        Verb::Talk => phrase!("talks (to) {0} about {1}"),
        Verb::Light => phrase!("lights {0} with {1}"),
        Verb::PutOut => phrase!("puts out {0} with {1}"),
        Verb::Wait => phrase!("waits {0} with {1}"),
        Verb::Attack => phrase!("attacks {0} with {1}"),
        Verb::Break => phrase!("breaks {0} with {1}"),
        Verb::Buy => phrase!("buys {0} from {1}"),
        Verb::Climb => phrase!("climbs {0} with {1}"),
        Verb::Close => phrase!("closes {0} with {1}"),
        Verb::Cut => phrase!("cuts {0} with {1}"),
        Verb::Dig => phrase!("digs {0} with {1}"),
        Verb::Drink => phrase!("drinks {0} with {1}"),
        Verb::Eat => phrase!("eats {0} with {1}"),
        Verb::Fill => phrase!("fills {0} with {1}"),
        Verb::Jump => phrase!("jumps {0} with {1}"),
        Verb::Kiss => phrase!("kisses {0} with {1}"),
        Verb::Knock => phrase!("knocks (on) {0} with {1}"),
        Verb::Listen => phrase!("listens (to) {0} with {1}"),
        Verb::Lock => phrase!("locks {0} with {1}"),
        Verb::Open => phrase!("opens {0} with {1}"),
        Verb::Pour => phrase!("pours {0} on {1}"),
        Verb::Pray => phrase!("prays {0} with {1}"),
        Verb::Pull => phrase!("pulls {0} with {1}"),
        Verb::Push => phrase!("pushes {0} with {1}"),
        Verb::Put => phrase!("puts {0} in {1}"),
        Verb::Read => phrase!("reads {0} with {1}"),
        Verb::Remove => phrase!("removes {0} from {1}"),
        Verb::Ring => phrase!("rings {0} with {1}"),
        Verb::Rub => phrase!("rubs {0} with {1}"),
        Verb::Search => phrase!("searches {0} with {1}"),
        Verb::Shout => phrase!("shouts {0} with {1}"),
        Verb::Show => phrase!("shows {0} to {1}"),
        Verb::Sing => phrase!("sings {0} with {1}"),
        Verb::Sit => phrase!("sits (on) {0} with {1}"),
        Verb::Sleep => phrase!("sleeps {0} with {1}"),
        Verb::Smell => phrase!("smells {0} with {1}"),
        Verb::Swim => phrase!("swims {0} with {1}"),
        Verb::Throw => phrase!("throws {0} at {1}"),
        Verb::Tie => phrase!("ties {0} to {1}"),
        Verb::Touch => phrase!("touches {0} with {1}"),
        Verb::Turn => phrase!("turns {0} with {1}"),
        Verb::Unlock => phrase!("unlocks {0} with {1}"),
        Verb::Untie => phrase!("unties {0} from {1}"),
        Verb::Wave => phrase!("waves {0} at {1}"),
        Verb::Wear => phrase!("wears {0} with {1}"),
        Verb::Own(_) => phrase!("{2} {0} with {1}"),
    }
}
