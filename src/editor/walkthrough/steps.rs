//! A plan as the lines of a list: each place, and under it what is done there.

use std::sync::Arc;

use crate::document::Node;
use crate::locale::Locale;
use crate::model::{Bundle, Direction};
use crate::proof::adventure::{Goal, Leg, OutOfBudget, Task};
use crate::proof::solver::Action;
use crate::proof::visit;
use crate::story::Move;

pub struct Step {
    /// Where it is done.
    pub node: Node,
    /// What is done, with no word of where.
    pub words: String,
    pub exit: Option<Direction>,
    /// Where it takes the party, if anywhere.
    pub leads_to: Option<Node>,
    pub fires_a_rule: bool,
    /// The names of what the party has before it.
    pub carried: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Line {
    Place(Node),
    Step(usize),
}

pub struct Steps {
    pub steps: Vec<Step>,
    pub lines: Vec<Line>,
}

impl Steps {
    pub fn to(goal: &Goal, bundle: &Arc<Bundle>) -> Result<Option<Self>, OutOfBudget> {
        let Some(plan) = visit::plan(bundle, goal)? else { return Ok(None) };
        let steps: Vec<_> = plan.0.iter().filter(|leg| is_worth_telling(leg)).map(step).collect();
        let mut lines = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if index == 0 || steps[index - 1].node != step.node {
                lines.push(Line::Place(step.node));
            }
            lines.push(Line::Step(index));
        }
        lines.extend(steps.last().and_then(|last| last.leads_to).map(Line::Place));
        Ok(Some(Self { steps, lines }))
    }
}

fn is_worth_telling(leg: &Leg) -> bool {
    let is_a_stroll = matches!(leg.task, Task::Maze(step) if matches!(step.action, Action::Walk | Action::Arrive));
    !is_a_stroll || !leg.outcome.0.is_empty()
}

fn step(leg: &Leg) -> Step {
    let (book, locale) = (leg.story.book(), Locale::spoken());
    let exit = if let Task::Story(Move::Go(way)) = leg.task { Some(way) } else { None };

    let arrival = leg.outcome.arrivals().last().map(Node::Location);
    let carried = leg.story.carried().into_iter();
    Step {
        node: Node::Location(leg.location()),
        words: leg.deed(),
        exit,
        leads_to: leg.outcome.ending().map(Node::Ending).or(arrival),
        fires_a_rule: leg.outcome.answers().next().is_some(),
        carried: carried.map(|item| book.item_name(&item.id, locale).to_owned()).collect(),
    }
}
