//! A way through an adventure, as lines to type.

use std::sync::Arc;

use super::adventure::{Goal, OutOfBudget, Plan, Proof};
use crate::locale::Locale;
use crate::model::Bundle;
use crate::session::{Fate, Input, Phase, Session, Setup};

/// Lines that reach `goal` where dungeons count as walked, if it can be reached on foot.
pub fn walkthrough(
    bundle: &Arc<Bundle>,
    goal: &Goal,
    locale: Locale,
) -> Result<Option<Vec<String>>, OutOfBudget> {
    let begin =
        |walked| Session::new(bundle.clone(), Setup { walked, ..Setup::default() }, locale).ok();
    let Some((on_foot, in_text)) = begin(false).zip(begin(true)) else { return Ok(None) };
    if matches!(on_foot.phase(), Phase::Over(_)) {
        return Ok(typed(&Plan::default(), on_foot, goal));
    }
    let Some(plan) = Proof::of(&on_foot)?.plan(goal)? else { return Ok(None) };
    if let Some(lines) = typed(&plan, in_text.clone(), goal) {
        return Ok(Some(lines));
    }
    // In text a dungeon is cleared at once, which can call for another way.
    let is_over = matches!(in_text.phase(), Phase::Over(_));
    let plan = if is_over { None } else { Proof::of(&in_text)?.plan(goal)? };
    Ok(plan.and_then(|plan| typed(&plan, in_text, goal)))
}

/// Types a plan into a session, and gives the lines if they reach the goal.
fn typed(plan: &Plan, mut session: Session, goal: &Goal) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for command in plan.0.iter().flat_map(|leg| leg.commands()) {
        if session.phase() == Phase::Scene {
            lines.push(session.story().spell(&command, session.locale()));
            session.apply(Input::Command(command));
        }
    }
    let Phase::Over(Fate::Ending(id)) = session.phase() else { return None };
    goal.is_won_by(id, session.story().book()).then_some(lines)
}
