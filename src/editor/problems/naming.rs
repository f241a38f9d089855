//! `check` speaks of ids and lines, for those who write files. The editor's author sees names.

use crate::document::Document;
use crate::model::flaws::{RulePlaces, named, numbered, titled};
use crate::model::wording::Wording;
use crate::model::{Code, ItemId, LocationId, Problem};

/// Rules must have been checked without their origins, so that they go by number and not by line.
pub fn by_names(problem: &Problem, document: &Document, language: &str) -> String {
    let (words, mut message) = (Wording { cast: document, language }, problem.message.clone());
    if problem.code == Code::Unreadable {
        return message;
    }
    if problem.code == Code::Undrawable {
        let location = problem.location.map(|id| (tr!("location {0}", id), words.location(id)));
        let ending = problem.ending.map(|id| (tr!("ending -{0}", id.0), words.ending(id)));
        if let Some((number, name)) = location.or(ending) {
            return message.replacen(&number, &name, 1);
        }
    }
    if problem.code != Code::DuplicateId {
        let numbers =
            problem.message.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        for location in numbers.filter_map(|number| document.location(LocationId(number))) {
            if !location.name.is_blank() {
                message = message.replace(&named(location), &words.location(location.id));
            }
        }
        if let Some(ending) = problem.ending.and_then(|id| document.outline().ending(id)) {
            for said in [numbered(ending.id), titled(ending)] {
                message = message.replace(&said, &words.ending(ending.id));
            }
        }
    }
    let quotes_things =
        !matches!(problem.code, Code::DuplicateId | Code::FlagNeverSet | Code::ForbiddenEffect);
    for quoted in problem.message.split('"').skip(1).step_by(2).filter(|_| quotes_things) {
        let id = ItemId(quoted.to_owned());
        if document.outline().item(&id).is_some() {
            message = message.replace(&format!("\"{id}\""), &tr!("“{0}”", words.thing(&id)));
        }
    }
    let rule = problem.rule.and_then(|id| Some((id, document.rules().get(id.0)?)));
    let Some((number, rule)) = rule.map(|(id, rule)| (id.0 + 1, rule)) else { return message };
    match message.strip_prefix(&RulePlaces::subject(rule, &tr!("rule {0}", number))) {
        Some(what) => tr!("Rule {0} ({1})", number, words.deed(rule)) + what,
        None => message,
    }
}
