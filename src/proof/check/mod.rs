//! Every problem in a map or an adventure: the flaws in its structure, and what the proof finds.
//! `check` and the editor both list exactly these.

mod standing;
#[cfg(test)]
mod tests;
mod traps;
mod unreached;

use std::collections::HashSet;
use std::sync::Arc;

use super::adventure::{Goal, OutOfBudget, Proof};
use super::solver::{Budget, Report, Verdict, solve};
use crate::locale::Locale;
use crate::model::{Bundle, Code, EndingKind, Map, Problem, flaws};
use crate::session::{Session, Setup};

pub use standing::Standing;

/// The problems of a map that is played by itself, where any exit wins.
pub fn map(map: &Map) -> Vec<Problem> {
    let mut problems = flaws::of_map(map);
    problems.extend(problem_of(&solve(map, None, Budget::FULL)));
    problems
}

pub fn adventure(bundle: &Arc<Bundle>) -> Vec<Problem> {
    let mut problems = flaws::of_adventure(bundle);
    // With no maze, gate, rule or ending, the proof can't find more than the flaws say.
    let adventure = &bundle.adventure;
    let mut exits = adventure.locations.iter().flat_map(|location| &location.exits);
    let is_bare =
        bundle.maps.is_empty() && adventure.endings.is_empty() && adventure.rules.is_empty();
    if is_bare && exits.all(|exit| exit.requires.is_none()) {
        return problems;
    }
    let Ok(session) = Session::new(Arc::clone(bundle), Setup::default(), Locale::default()) else {
        return problems;
    };
    let mut proved = proved(&session).unwrap_or_else(|undecided| vec![undecided]);
    // What the flaws say more plainly isn't said again.
    let subject = |problem: &Problem| match problem.code {
        Code::Unreachable | Code::UnusedEnding => {
            Some((problem.location, problem.ending, problem.cell, None))
        }
        Code::NeverFires
        | Code::HiddenRule
        | Code::FlagNeverSet
        | Code::UnknownItem
        | Code::UnknownLocation => Some((None, None, None, Some(problem.rule?))),
        _ => None,
    };
    let told: HashSet<_> = problems.iter().filter_map(subject).collect();
    proved.retain(|problem| subject(problem).is_none_or(|it| !told.contains(&it)));
    problems.extend(proved);
    problems
}

/// What the proof finds in a new game, or else only that it can't tell.
fn proved(session: &Session) -> Result<Vec<Problem>, Problem> {
    let undecided =
        |message: &'static str| move |OutOfBudget| Problem::new(Code::Undecided, message);
    let book = session.story().book();
    let has_an_end = book.bundle().adventure.has_a_winning_end();
    if let Some(epilogue) = session.epilogue() {
        let is_lost = has_an_end && epilogue.kind == EndingKind::Death;
        let problem = Problem::new(
            Code::Unbeatable,
            tr!("an `enter` rule kills the party as the game begins"),
        );
        return Ok(Vec::from_iter(is_lost.then_some(problem)));
    }
    let proof = Proof::of(session)
        .map_err(undecided(tr!("there are too many choices to tell what its dungeons allow")))?;
    let can_win = has_an_end
        && proof
            .can_reach(&Goal::Win)
            .map_err(undecided(tr!("there are too many choices to tell whether it can be won")))?;
    let traps = if can_win { proof.traps() } else { Ok(Vec::new()) };
    let traps = traps.map_err(undecided(tr!(
        "there are too many choices to rule out getting stuck, though it can be won"
    )))?;
    let mut problems = unreached::problems(session, &proof.unreached(), can_win);
    problems.extend(traps::problems(&proof, &traps));
    Ok(problems)
}

/// What is wrong, according to `report`. A map with no exit at all is a flaw, and no news.
pub fn problem_of(report: &Report) -> Option<Problem> {
    let code = match report.verdict {
        Verdict::Beatable | Verdict::NoExit => return None,
        Verdict::Unbeatable(_) => Code::Unbeatable,
        Verdict::CanGetStuck(_) => Code::CanGetStuck,
        Verdict::Undecided => Code::Undecided,
    };
    Some(Problem { cell: report.guilty(), ..Problem::new(code, report.message()) })
}
