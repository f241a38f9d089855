//! A way through an adventure, leg by leg.

use std::borrow::Cow;

use crate::locale::Locale;
use crate::model::rule::{Event, Verb};
use crate::model::speech::Phrase;
use crate::model::{Cell, CellSet, LocationId, Map};
use crate::proof::solver::{Action, RouteStep};
use crate::story::{Act, Command, Consequence, Move, Outcome, Story};

/// What to do, in order.
#[derive(Clone, Default)]
pub struct Plan(pub Vec<Leg>);

#[derive(Clone)]
pub struct Leg {
    /// The story before it, with the party where it is done.
    pub story: Story,
    pub task: Task,
    pub outcome: Outcome,
    /// Whether it changes anything that bears on the goal, besides where the party is.
    pub is_notable: bool,
    /// In a dungeon, the cells to leave alone unless the task is theirs: the markers that set
    /// something off, and the plates and walls that could move a landing.
    pub(super) keep_off: CellSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Story(Move),
    Maze(RouteStep),
}

impl Leg {
    pub fn location(&self) -> LocationId {
        self.story.progress().here
    }

    /// The cells to leave alone in a dungeon that is now as `map` has it. A plate or wall that has
    /// gone can do no more.
    pub fn keep_off(&self, map: &Map) -> CellSet {
        self.keep_off - map.find(|cell| cell == Cell::Floor)
    }

    /// The cells of a dungeon's map, to one of which a hero must go for a move of the story.
    pub fn goal(&self, map: &Map) -> CellSet {
        let cells = |wanted| map.find(|cell| cell == wanted);
        match &self.task {
            &Task::Story(Move::Go(way)) => cells(Cell::Exit(way)),
            &Task::Story(Move::StepOn(marker)) => cells(Cell::Marker(marker)),
            Task::Story(Move::Act(act)) => {
                let floor = map.find(|cell| {
                    !cell.is_solid() && !matches!(cell, Cell::Exit(_) | Cell::Transporter)
                });
                let near =
                    self.story.must_approach(act).into_iter().map(|(_, marker, must_stand_on)| {
                        let own = cells(Cell::Marker(marker));
                        if must_stand_on { own } else { own.grown() & floor }
                    });
                near.fold(CellSet::EMPTY, |all, cells| all | cells)
            }
            Task::Story(Move::Happen(Event::Boss)) => map.boss().iter().map(|it| it.0).collect(),
            Task::Story(Move::Happen(_)) | Task::Maze(_) => CellSet::EMPTY,
        }
    }

    /// Whether it is done by destroying every generator, and the monsters in view.
    pub fn is_a_clearing(&self) -> bool {
        let is_a_duel = self.story.book().has_boss(self.location());
        matches!(self.task, Task::Story(Move::Happen(event)) if event != Event::Boss || !is_a_duel)
    }

    /// What it does and where, in the author's language.
    pub fn in_words(&self) -> String {
        let (deed, setting) = self.told();
        setting.map(|it| it.with(&[&deed, &self.place()])).unwrap_or(deed)
    }

    /// What it does, for a reader who knows where the party is.
    pub fn deed(&self) -> String {
        self.told().0
    }

    fn place(&self) -> Cow<'_, str> {
        self.story.book().place_name(self.location(), Locale::spoken())
    }

    /// The deed, and the words that add its place if it needs one.
    fn told(&self) -> (String, Option<Phrase>) {
        let spell = |command| self.story.spell(&command, Locale::spoken());
        let commands: Vec<_> = self.commands().into_iter().map(spell).collect();
        let deed = match &self.task {
            Task::Story(Move::Go(way)) => {
                return (tr!("go {0}", way.way()), Some(phrase!("{0} from {1}")));
            }
            Task::Story(Move::Happen(Event::Boss)) => {
                return (tr!("beat the boss of {0}", self.place()), None);
            }
            Task::Story(Move::Happen(_)) => return (tr!("clear {0}", self.place()), None),
            Task::Story(Move::Act(Act { verb: Verb::Drop, .. })) => commands[0].clone(),
            _ if !commands.is_empty() => return (commands.join(tr!(" and ")), None),
            Task::Story(_) => tr!("step on a marker").to_owned(),
            Task::Maze(RouteStep { action, to, .. }) => match action {
                Action::Open => tr!("open the door at {0}", to),
                Action::Spring => tr!("step on the plate at {0}", to),
                Action::Break => tr!("break the wall at {0}", to),
                Action::Push(side) => tr!("push the block at {0} {1}", to, side.way()),
                Action::Travel => tr!("take the transporter at {0}", to),
                Action::Take => tr!("take the key at {0}", to),
                Action::Walk | Action::Arrive => tr!("step to {0}", to),
            },
        };
        (deed, Some(phrase!("{0} in {1}")))
    }

    /// What to type for it where dungeons count as walked.
    pub fn commands(&self) -> Vec<Command> {
        match &self.task {
            &Task::Story(Move::Go(way)) => vec![Command::Go(way)],
            Task::Story(Move::Act(act)) => vec![Command::Act(act.clone())],
            Task::Story(Move::Happen(_)) => Vec::new(),
            Task::Story(Move::StepOn(_)) | Task::Maze(_) => {
                let tried = self.outcome.0.iter().filter_map(|consequence| match consequence {
                    Consequence::SteppedOn(item) => Some(Command::on(Verb::Take, item.clone())),
                    _ => None,
                });
                tried.collect()
            }
        }
    }
}
