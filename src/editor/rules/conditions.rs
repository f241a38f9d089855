//! A rule's conditions. A `not` is the other choice of the condition's own verb.

use egui::{DragValue, Ui};

use super::form::{clauses, sentence};
use super::words::{Words, either, plain};
use crate::editor::widgets::{Choice, Picker};
use crate::format::limits::CLAUSES;
use crate::model::rule::{Condition, MOST_COUNT, Place};

/// How many `any`s can be made inside one another.
const DEEPEST: usize = 2;

pub fn list(ui: &mut Ui, conditions: &mut Vec<Condition>, depth: usize, words: &mut Words) {
    clauses(ui, conditions, false, |ui, _, condition| row(ui, condition, depth, words));
    if conditions.len() < CLAUSES {
        ui.add_space(if conditions.is_empty() { 4.0 } else { 0.0 });
        let picker =
            Picker::adder(ui, if depth == 0 { tr!("Condition") } else { tr!("Alternative") });
        conditions.extend(picker.choose(ui, || kinds(depth, words)));
    }
}

fn kinds(depth: usize, words: &Words) -> Vec<Choice<Condition>> {
    let (thing, place) = (words.some_thing(), words.home.or(words.cx.document.start()));
    let lying =
        thing.clone().map(|id| Condition::Lies(id, place.map_or(Place::Nowhere, Place::Location)));
    let kinds = [
        (Some(Condition::Flag(words.some_flag())), tr!("Something has happened: a flag")),
        (thing.clone().map(Condition::Carried), tr!("The party has a thing")),
        (thing.map(Condition::Here), tr!("A thing is here")),
        (lying, tr!("A thing is in some place")),
        (place.map(Condition::Visited), tr!("The party has been somewhere")),
        (Some(Condition::AtLeast(words.some_counter(), 2)), tr!("A counter has reached a number")),
        ((depth < DEEPEST).then(|| Condition::Any(Vec::new())), tr!("Any one of several")),
    ];
    kinds.into_iter().filter_map(|(kind, name)| Some(Choice::new(kind?, name))).collect()
}

fn row(ui: &mut Ui, condition: &mut Condition, depth: usize, words: &mut Words) {
    let (mut test, mut is_so) = (&mut *condition, true);
    while let Condition::Not(inner) = test {
        (test, is_so) = (inner, !is_so);
    }
    let was_so = is_so;
    sentence(ui, |ui| match test {
        Condition::Flag(flag) => {
            words.flag(ui, flag);
            either(ui, &mut is_so, tr!("is set"), tr!("isn't set"));
        }
        Condition::Carried(id) => {
            plain(ui, tr!("the party"));
            either(ui, &mut is_so, tr!("has"), tr!("doesn't have"));
            words.thing(ui, id);
        }
        Condition::Here(id) => {
            words.thing(ui, id);
            either(ui, &mut is_so, tr!("is here"), tr!("isn't here"));
        }
        Condition::Lies(id, place) => {
            words.thing(ui, id);
            either(ui, &mut is_so, tr!("is in"), tr!("isn't in"));
            words.place(ui, place);
        }
        Condition::Visited(id) => {
            plain(ui, tr!("the party"));
            either(ui, &mut is_so, tr!("has been to"), tr!("hasn't been to"));
            words.location(ui, id);
        }
        Condition::AtLeast(counter, least) => {
            words.counter(ui, counter);
            either(ui, &mut is_so, tr!("is at least"), tr!("is below"));
            ui.add(DragValue::new(least).range(0..=MOST_COUNT).speed(0.1));
        }
        Condition::Any(_) | Condition::Not(_) => {
            either(ui, &mut is_so, tr!("any of these holds"), tr!("none of these holds"));
        }
    });
    if let Condition::Any(inner) = test {
        list(ui, inner, depth + 1, words);
    }
    if is_so != was_so {
        *condition = if is_so { test.clone() } else { Condition::Not(Box::new(test.clone())) };
    }
}
