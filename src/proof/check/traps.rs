//! Tells each way to get stuck as a short story.

use std::collections::HashSet;

use crate::locale::Locale;
use crate::model::flaws::named;
use crate::model::{Code, Problem};
use crate::proof::adventure::{Proof, Task, Trap};
use crate::story::Consequence;

/// The most moves of a story that are told, which are its last.
const LONGEST_STORY: usize = 8;

pub fn problems(proof: &Proof, traps: &[Trap]) -> Vec<Problem> {
    let (mut problems, mut told) = (Vec::new(), HashSet::new());
    for trap in traps {
        let (story, book) = (story_of(trap), trap.story.book());
        let dead_ends = proof.dead_ends_from(trap.story.progress().here);
        for location in
            dead_ends.iter().filter(|&&id| told.insert(id)).filter_map(|&id| book.location(id))
        {
            let message = tr!(
                "no winning end can be reached from {0}, where a party gets stuck like this: {1}",
                named(location),
                story
            );
            problems.push(Problem::new(Code::DeadEnd, message).in_location(location.id));
        }
        let Some(last) = trap.plan.0.last().filter(|_| dead_ends.is_empty()) else { continue };
        let problem = Problem::new(Code::CanGetStuck, format!("{story}; {}", loss_of(trap)));
        problems.push(Problem {
            cell: if let Task::Maze(step) = last.task { Some(step.to) } else { None },
            rule: last.outcome.answers().next(),
            ..problem.in_location(trap.story.progress().here)
        });
    }
    problems
}

fn story_of(trap: &Trap) -> String {
    let legs = &trap.plan.0;
    let notable =
        legs.iter().enumerate().filter(|&(index, leg)| leg.is_notable || index + 1 == legs.len());
    let mut moves: Vec<_> = notable.map(|(_, leg)| leg.in_words()).collect();
    if moves.len() > LONGEST_STORY {
        let skipped = moves.len() - LONGEST_STORY;
        moves.splice(..skipped, [tr!("make {0} earlier moves", skipped)]);
    }
    moves.join("; ")
}

/// What can never be done after it.
fn loss_of(trap: &Trap) -> String {
    let Some(leg) = &trap.lost else {
        return tr!("the party is then stuck, and can never win").to_owned();
    };
    let arrival = leg.outcome.arrivals().last();
    match arrival.map(|id| leg.story.book().place_name(id, Locale::spoken())) {
        Some(place) if !leg.outcome.0.iter().any(|it| matches!(it, Consequence::Ended(_))) => {
            tr!("the party is then stuck, and can never reach {0}", place)
        }
        _ => tr!("the party is then stuck, and can never {0}", leg.in_words()),
    }
}
