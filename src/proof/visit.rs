//! How a party first comes to a location, and what it has done by then.

use std::sync::Arc;

use super::adventure::{Goal, Leg, OutOfBudget, Plan, Proof, Task};
use crate::locale::Locale;
use crate::model::rule::{Effect, Event, Rule, Trigger};
use crate::model::{Bundle, Cell, Destination, EndingId, LocationId};
use crate::session::{Phase, Session, Setup};
use crate::story::{Book, Move, Story};

/// The ending that a copy of the adventure gives for entering the location.
const ENTERED: EndingId = EndingId(u32::MAX);

#[derive(Clone)]
pub struct Visit {
    /// The story as the party comes in, before any `enter` rule. Its `way_back` is the way in.
    pub story: Story,
    /// What the walkthrough does there, up to the leg that leaves. Off the walkthrough, nothing.
    pub stay: Vec<Leg>,
    pub is_on_walkthrough: bool,
}

/// A way from the adventure's start to `goal`, on foot.
pub fn plan(bundle: &Arc<Bundle>, goal: &Goal) -> Result<Option<Plan>, OutOfBudget> {
    let Ok(session) = Session::new(bundle.clone(), Setup::default(), Locale::default()) else {
        return Ok(None);
    };
    if matches!(session.phase(), Phase::Over(_)) {
        let ending = session.last_outcome().ending();
        return Ok(ending
            .filter(|&id| goal.is_won_by(id, session.story().book()))
            .map(|_| Plan::default()));
    }
    Proof::of(&session)?.plan(goal)
}

/// The walkthrough's first visit to `id`, or else that of any way there. None if there is no way.
pub fn first_along(
    bundle: &Arc<Bundle>,
    Plan(legs): &Plan,
    id: LocationId,
) -> Result<Option<Visit>, OutOfBudget> {
    let start = bundle.adventure.first_location();
    let begin = |bundle| Story::begin(Arc::new(Book::new(bundle)), start?);
    let stopping = Arc::new(stopping_at(bundle, id));
    let Some((real, copy)) = begin(bundle.clone()).zip(begin(stopping.clone())) else {
        return Ok(None);
    };
    let visit = |before: &Story, made: Option<&Move>, rest: Option<&[Leg]>| {
        let mut story = copy.with(before.progress().clone());
        made.inspect(|made| drop(story.apply(made, 0)));
        let stay = rest.into_iter().flatten().take_while(|leg| leg.location() == id);
        (story.progress().here == id).then(|| Visit {
            story: real.with(story.progress().clone()),
            stay: stay.cloned().collect(),
            is_on_walkthrough: rest.is_some(),
        })
    };
    let opening = Move::Happen(Event::Enter);
    if let Some(visit) = visit(&copy, Some(&opening).filter(|_| start != Some(id)), Some(legs)) {
        return Ok(Some(visit));
    }
    if let Some(index) = legs.iter().position(|leg| leg.outcome.arrivals().any(|it| it == id)) {
        let leg = &legs[index];
        return Ok(visit(&leg.story, move_of(leg).as_ref(), Some(&legs[index + 1..])));
    }
    let way = plan(&stopping, &Goal::Ending(ENTERED))?.unwrap_or_default();
    Ok(way.0.last().and_then(|leg| visit(&leg.story, move_of(leg).as_ref(), None)))
}

/// A copy of the adventure that ends on entering `id`, before anything happens there.
fn stopping_at(bundle: &Bundle, id: LocationId) -> Bundle {
    let mut copy = bundle.clone();
    let (on, effects) =
        (Trigger::Event(Event::Enter), vec![Effect::Go(Destination::Ending(ENTERED))]);
    copy.adventure.rules.insert(0, Rule { on, at: Some(id), effects, ..Rule::default() });
    copy
}

/// The story's move in a leg. A step through a maze makes one only by ending on a marker.
fn move_of(leg: &Leg) -> Option<Move> {
    match &leg.task {
        Task::Story(made) => Some(made.clone()),
        Task::Maze(step) => {
            match leg.story.book().bundle().map_of(leg.story.location())?[step.to] {
                Cell::Marker(marker) => Some(Move::StepOn(marker)),
                _ => None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Direction::{East, North, South, West};
    use crate::story::tests::id;
    use crate::testing::builder::{AdventureBuilder, END};

    /// A gate to the north leads on to the end, one to the south to a cellar, and none to 5.
    fn visit(to: u32) -> Option<Visit> {
        let ways = AdventureBuilder::new().both(1, East, 2).gated(1, North, 3, "key");
        let ways =
            ways.way(3, South, 1).way(3, North, END).gated(1, South, 4, "bar").way(5, West, 1);
        let adventure =
            ways.item("key", 2).item("bar", 2).rules("[{on: 'enter', at: 3, do: {set: 'in'}}]");
        let bundle = Arc::new(adventure.0);
        first_along(&bundle, &plan(&bundle, &Goal::Win).unwrap().unwrap(), LocationId(to)).unwrap()
    }

    #[test]
    fn it_has_what_the_walkthrough_has_on_the_threshold() {
        let Visit { story, stay, is_on_walkthrough } = visit(3).unwrap();
        assert!(is_on_walkthrough && story.carries(&id("key")) && !story.carries(&id("bar")));
        assert_eq!((story.progress().way_back, story.progress().flags.size()), (Some(South), 0));
        assert_eq!(
            stay.iter().map(|leg| &leg.task).collect::<Vec<_>>(),
            [&Task::Story(Move::Go(North))]
        );
        assert!(visit(1).unwrap().story.carried().is_empty());
    }

    #[test]
    fn off_the_walkthrough_it_finds_a_way_if_there_is_one() {
        let Visit { story, is_on_walkthrough, .. } = visit(4).unwrap();
        assert!(!is_on_walkthrough && story.carries(&id("bar")) && !story.carries(&id("key")));
        assert_eq!(story.progress().here, LocationId(4));
        assert!(visit(5).is_none());
    }
}
