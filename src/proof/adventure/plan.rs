//! A way through an adventure, leg by leg.

use crate::locale::Locale;
use crate::model::rule::{Event, Verb};
use crate::model::{Cell, CellSet, Direction, LocationId, Map};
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

    /// What it does, in English.
    pub fn in_words(&self) -> String {
        let (locale, story) = (Locale::default(), &self.story);
        let place = story.book().place_name(self.location(), locale);
        let commands: Vec<_> = self.commands().iter().map(|it| story.spell(it, locale)).collect();
        match &self.task {
            Task::Story(Move::Go(way)) => format!("{} from {place}", going(*way)),
            Task::Story(Move::Happen(Event::Boss)) => format!("beat the boss of {place}"),
            Task::Story(Move::Happen(_)) => format!("clear {place}"),
            Task::Story(Move::Act(Act { verb: Verb::Drop, .. })) => {
                format!("{} in {place}", commands[0])
            }
            _ if !commands.is_empty() => commands.join(" and "),
            Task::Story(_) => format!("step on a marker in {place}"),
            Task::Maze(RouteStep { action, to, .. }) => match action {
                Action::Open => format!("open the door at {to} in {place}"),
                Action::Spring => format!("step on the plate at {to} in {place}"),
                Action::Break => format!("break the wall at {to} in {place}"),
                Action::Push(side) => format!(
                    "push the block at {to} {} in {place}",
                    format!("{side:?}").to_lowercase()
                ),
                Action::Travel => format!("take the transporter at {to} in {place}"),
                Action::Take => format!("take the key at {to} in {place}"),
                Action::Walk | Action::Arrive => format!("step to {to} in {place}"),
            },
        }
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

fn going(way: Direction) -> String {
    match way {
        Direction::Enter => "go in".to_owned(),
        Direction::Exit => "go out".to_owned(),
        _ => format!("go {way}"),
    }
}
