//! Hints that no author wrote: each solves the game from where it stands. Asking again about the
//! same thing tells more: first the place, then the thing, then the command.

use strum::{EnumIter, IntoStaticStr};

use super::adventure::{Goal, Leg, OutOfBudget, Plan, Proof, Task};
use super::solver;
use crate::locale::Message;
use crate::model::rule::Event;
use crate::model::{Cell, LocationId, Pos};
use crate::session::{Input, Phase, Session};
use crate::story::{Command, Move, Phrase, lines};

/// The most undos that are looked back through.
const FURTHEST_BACK: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// The next thing to type on a way to win, where dungeons count as walked.
    pub command: Option<String>,
    /// The cell to head for, in a dungeon.
    pub target: Option<Pos>,
    /// If the game can no longer be won, how many undos lead to when it last could.
    pub undos: Option<usize>,
}

/// What has been asked so far in one game.
#[derive(Clone, Default)]
pub struct Hints {
    /// What the last hint was about, and how much it told.
    last: Option<((LocationId, Task), Detail)>,
    /// The rest of the last plan, which is good for as long as it is followed.
    plan: Plan,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Place,
    Thing,
    Command,
}

/// A message of `advice.json`.
#[derive(Clone, Copy, Debug, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Advice {
    Here,
    There,
    Thing,
    Way,
    Fight,
    Maze,
    Deed,
    Type,
    GoFirst,
    Head,
    AskAgain,
    Lost,
    UndoOnce,
    Undo,
    NoEnd,
    Unsure,
}

impl Message for Advice {
    const CATALOGUE: &'static str = "advice";
}

impl Hints {
    /// This may take a second or two in a large adventure.
    pub fn next(&mut self, session: &Session) -> Hint {
        let only =
            |advice| Hint { text: session.locale().say(advice).to_owned(), ..Hint::default() };
        if matches!(session.phase(), Phase::Over(_)) {
            return Hint {
                text: session.locale().say(Phrase::GameIsOver).to_owned(),
                ..Hint::default()
            };
        }
        // A plan that passes no maze depends on nothing but the story.
        let has_no_maze = session.setup().walked || session.bundle().maps.is_empty();
        let is_now = |leg: &Leg| has_no_maze && leg.story.progress() == session.story().progress();
        match self.plan.0.iter().take(2).position(is_now) {
            Some(done) => drop(self.plan.0.drain(..done)),
            None => match Proof::of(session).and_then(|proof| proof.plan(&Goal::Win)) {
                Ok(Some(plan)) => self.plan = plan,
                Ok(None) => return way_back(session).unwrap_or_else(|| only(Advice::NoEnd)),
                Err(OutOfBudget) => return only(Advice::Unsure),
            },
        }
        self.tell(session).unwrap_or_else(|| only(Advice::Unsure))
    }

    fn tell(&mut self, session: &Session) -> Option<Hint> {
        let (legs, story, locale) = (&self.plan.0, session.story(), session.locale());
        let aim = legs.iter().find(|leg| leg.is_notable).or(legs.last())?;
        let (subject, is_here) =
            ((aim.location(), aim.task.clone()), aim.location() == session.location().id);
        let detail = match self.last.take().filter(|(last, _)| *last == subject) {
            None => Detail::Place,
            Some((_, Detail::Place)) => Detail::Thing,
            Some((_, Detail::Thing | Detail::Command)) => Detail::Command,
        };
        let place = story.book().place_name(aim.location(), locale);
        let mut text = vec![if is_here {
            locale.say(Advice::Here).to_owned()
        } else {
            locale.fill(Advice::There, &[&place])
        }];
        let commands = aim.commands();
        if detail != Detail::Place {
            text.push(match (commands.first().and_then(Command::item), &aim.task) {
                (Some(item), _) => {
                    locale.fill(Advice::Thing, &[&story.book().item_name(item, locale)])
                }
                (None, Task::Story(Move::Go(_))) => locale.say(Advice::Way).to_owned(),
                (None, Task::Story(Move::Happen(Event::Cleared | Event::Boss))) => {
                    locale.say(Advice::Fight).to_owned()
                }
                (None, Task::Maze(_)) => locale.say(Advice::Maze).to_owned(),
                (None, Task::Story(_)) => locale.say(Advice::Deed).to_owned(),
            });
        }
        let next =
            legs.iter().find_map(|leg| Some(leg.story.spell(leg.commands().first()?, locale)));
        if detail == Detail::Command {
            let first = next.as_ref().filter(|_| !is_here && session.world().is_none());
            text.extend(first.map(|command| locale.fill(Advice::GoFirst, &[command])));
            text.extend(
                commands
                    .first()
                    .map(|it| locale.fill(Advice::Type, &[&aim.story.spell(it, locale)])),
            );
        }
        let target = target(legs.first()?, session);
        let hero = session.world().and_then(|world| world.active_heroes().next());
        text.extend(target.zip(hero).map(|(to, hero)| {
            let from = hero.at.cell();
            locale.fill(
                Advice::Head,
                &[&locale.say(Phrase::bearing(to.x() - from.x(), to.y() - from.y()))],
            )
        }));
        text.extend((detail != Detail::Command).then(|| locale.say(Advice::AskAgain).to_owned()));
        self.last = Some((subject, detail));
        Some(Hint { text: text.join(" "), command: next, target, undos: None })
    }
}

/// The nearest cell that the party must get to for a leg, or the next one on the way there.
fn target(leg: &Leg, session: &Session) -> Option<Pos> {
    let world = session.world()?;
    let from = world.active_heroes().next()?.at.cell();
    let cells = match leg.task {
        Task::Maze(step) => return Some(step.to),
        _ if leg.is_a_clearing() => world.generators().cells(),
        Task::Story(_) => leg.goal(world.maze().map()),
    };
    let to =
        solver::route_in(world, from, cells, leg.keep_off(world.maze().map()), None)?.first()?.to;
    // A thing that is worked from beside it is still the thing to head for.
    let is_thing =
        |pos: &Pos| cells.contains(*pos) && matches!(world.maze().map()[*pos], Cell::Marker(_));
    Some(
        [to].into_iter()
            .chain(to.neighbours())
            .find(is_thing)
            .filter(|_| cells.contains(to))
            .unwrap_or(to),
    )
}

/// Says how far back the game could last be won, if it ever could.
fn way_back(session: &Session) -> Option<Hint> {
    let mut earlier = vec![session.clone()];
    while let Some(mut before) =
        earlier.last().filter(|it| it.can_undo() && earlier.len() <= FURTHEST_BACK).cloned()
    {
        before.apply(Input::Command(Command::Undo));
        earlier.push(before);
    }
    let can_win = |undos: &usize| {
        Proof::of(&earlier[*undos]).and_then(|proof| proof.can_reach(&Goal::Win)) == Ok(true)
    };
    // The slip is usually recent, so it looks twice as far back each time, and then between.
    let last = earlier.len() - 1;
    let far = (0..=FURTHEST_BACK.ilog2()).map(|power| last.min(1 << power)).find(can_win)?;
    let undos =
        far / 2 + 1 + Vec::from_iter(far / 2 + 1..far).partition_point(|undos| !can_win(undos));
    let locale = session.locale();
    let place = earlier[undos.min(far)].place_name();
    let advice =
        locale.fill(if undos == 1 { Advice::UndoOnce } else { Advice::Undo }, &[&place, &undos]);
    Some(Hint {
        text: lines([locale.say(Advice::Lost), &advice]),
        undos: Some(undos),
        ..Hint::default()
    })
}

#[cfg(test)]
mod tests;
