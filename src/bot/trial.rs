//! The editor's playtester: the bot plays one map with one hero, and notes where it got hurt.

use std::sync::Arc;

use super::{Autoplayer, Run, Skill};
use crate::dungeon::{Class, Event, Party};
use crate::locale::Locale;
use crate::model::rule::{Condition, Effect, Rule, Trigger, Verb};
use crate::model::{Bundle, Grid, Item, Map, Pos};
use crate::session::{Game, Recording, Session, Setup};

#[derive(Clone, Debug)]
pub struct Trial {
    pub skill: Skill,
    pub class: Class,
    pub won: bool,
    /// Whether the hero died. If it neither won nor fell, the bot gave up.
    pub fell: bool,
    pub ticks: u64,
    /// What monsters, traps and poison took.
    pub health_lost: u32,
    /// How much of that was lost on each cell.
    pub damage: Grid<u32>,
    pub recording: Recording,
}

/// A map to play, to any exit.
pub struct Course {
    pub map: Map,
    /// Where to begin, if not at the map's start.
    pub start: Option<Pos>,
    /// Every exit is shut until a hero has been to each of these, on its marker.
    pub things: Vec<Item>,
}

impl Course {
    fn bundle(&self) -> Bundle {
        let mut bundle = Bundle::of_map(self.map.clone());
        let location = bundle.adventure.first_location();
        for Item { id, name, marker, icon, .. } in self.things.iter().cloned() {
            bundle.adventure.rules.push(Rule {
                on: Trigger::Verb(Verb::Go),
                conditions: vec![Condition::Not(Box::new(Condition::Carried(id.clone())))],
                effects: vec![Effect::Say("Something here is still needed.".into())],
                ..Rule::default()
            });
            bundle.adventure.items.push(Item {
                id,
                name,
                location,
                marker,
                icon,
                ..Item::default()
            });
        }
        bundle
    }
}

/// Plays a course on normal difficulty.
pub fn run(course: &Course, skill: Skill, class: Class, seed: u64) -> Trial {
    let setup = Setup { seed, party: Party::of(&[class]), cell: course.start, ..Setup::default() };
    let session = Session::new(Arc::new(course.bundle()), setup, Locale::default());
    let mut game = Game::new(session.expect("a map's bundle has a location")).recorded();
    let mut damage = Grid::filled(0);
    let run = Run::play_by(Autoplayer::with_skill(skill, seed), &mut game, |session| {
        for event in session.world().into_iter().flat_map(|world| world.events()) {
            if let Event::Hurt { at, amount, .. } = *event {
                damage[at.cell()] += amount;
            }
        }
    });
    Trial {
        skill,
        class,
        won: run.won,
        fell: !run.won && game.session().epilogue().is_some(),
        ticks: game.session().ticks(),
        health_lost: run.stays.iter().map(|stay| stay.health_lost).sum(),
        damage,
        recording: game.recording().expect("the game is being recorded"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::at;

    fn course(drawing: &str) -> Course {
        Course { map: Map::drawn(drawing), start: None, things: Vec::new() }
    }

    #[test]
    fn it_maps_the_damage_and_records_a_run_that_replays() {
        let trial = run(&course("@..P...X"), Skill::Expert, Class::Elf, 1);
        assert!(trial.won);
        assert_eq!((trial.health_lost, trial.damage[at(3, 0)]), (50, 50));
        assert!(trial.recording.verify().is_ok());
    }

    #[test]
    fn a_death_by_a_boss_is_a_fall() {
        let lair = course("......... ......... @.....♨.X ......... .........");
        let trial = run(&lair, Skill::Novice, Class::Elf, 1);
        assert_eq!((trial.won, trial.fell), (false, true));
    }

    #[test]
    fn it_gives_up_at_once_on_a_level_with_no_route() {
        let trial = run(&course("@.D.X"), Skill::Expert, Class::Elf, 1);
        assert_eq!((trial.won, trial.fell, trial.ticks), (false, false, 0));
    }
}
