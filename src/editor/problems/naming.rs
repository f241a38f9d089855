//! `check` speaks of ids and lines, for those who write files. The editor's author sees names.

use crate::document::Document;
use crate::model::flaws::named;
use crate::model::wording::Wording;
use crate::model::{Code, ItemId, LocationId, Problem};

/// Rules must have been checked without their origins, so that they go by number and not by line.
pub fn by_names(problem: &Problem, document: &Document, language: &str) -> String {
    let (words, mut message) = (Wording { cast: document, language }, problem.message.clone());
    if problem.code == Code::Unreadable {
        return message;
    }
    if problem.code != Code::DuplicateId {
        let numbers = problem.message.split("location ").skip(1).filter_map(|rest| {
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().map(LocationId)
        });
        for location in numbers.filter_map(|id| document.location(id)) {
            if !location.name.is_blank() {
                message = message.replace(&named(location), &words.location(location.id));
            }
        }
        if let Some(id) = problem.ending {
            for noun in ["death or end", "end"] {
                message = message.replace(&format!("the {noun} {id}"), &words.ending(id));
            }
        }
    }
    let quotes_things =
        !matches!(problem.code, Code::DuplicateId | Code::FlagNeverSet | Code::ForbiddenEffect);
    for quoted in problem.message.split('"').skip(1).step_by(2).filter(|_| quotes_things) {
        let id = ItemId(quoted.to_owned());
        if document.outline().item(&id).is_some() {
            message = message.replace(&format!("\"{id}\""), &format!("“{}”", words.thing(&id)));
        }
    }
    let rule = problem.rule.and_then(|id| Some((id, document.rules().get(id.0)?)));
    match rule.zip(message.split_once("` rule ")) {
        Some(((id, rule), (_, what))) => {
            let what = what.replace("the one at rule", "rule");
            format!("Rule {} ({}) {what}", id.0 + 1, words.deed(rule))
        }
        None => message,
    }
}
