//! The bot as playtester: several runs with each hero, on a thread that stops when nobody listens.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, RichText, Sense, Ui, Vec2};

use crate::bot::trial::{self, Trial};
use crate::dungeon::Class;
use crate::dungeon::stats::SECOND;
use crate::editor::actions::Action;
use crate::editor::look::{self, Glyph, colour};
use crate::editor::map::Tab;
use crate::editor::worker::POLL;
use crate::editor::{Editor, Request};
use crate::model::{Cell, Direction, Grid, Map};

const RUNS_EACH: usize = 3;
const RUNS: usize = RUNS_EACH * Class::ALL.len();

#[derive(Default)]
pub struct Trials {
    /// The map as it was when they began.
    of: Option<Arc<Map>>,
    /// The exit that the bot was sent to, where there was a choice.
    goal: Option<Direction>,
    coming: Option<Receiver<(Class, Trial)>>,
    done: Vec<(Class, Trial)>,
    damage: Option<Box<Grid<u32>>>,
}

impl Trials {
    /// The health lost on each cell, in all the runs together.
    pub fn damage(&self) -> Option<&Grid<u32>> {
        self.damage.as_deref()
    }

    /// Takes in the runs that have ended. The heat map goes once `map` has changed.
    pub fn collect(&mut self, ctx: &egui::Context, map: &Map) {
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok(run) => self.done.push(run),
                Err(TryRecvError::Disconnected) => self.coming = None,
                Err(TryRecvError::Empty) => {
                    ctx.request_repaint_after(POLL);
                    break;
                }
            }
        }
        let total = |pos| self.done.iter().map(|(_, trial)| trial.damage[pos]).sum();
        self.damage = (self.of.as_deref() == Some(map)).then(|| Box::new(Grid::from_fn(total)));
    }
}

impl Editor {
    pub fn begin_trials(&mut self) {
        let Some(map) = self.open_map() else { return };
        // The bot takes the nearest exit, which in an adventure is usually the way in.
        let goal = self.map.judge.goal().filter(|_| self.location().is_some()).and_then(|pos| {
            match map[pos] {
                Cell::Exit(way) => Some(way),
                _ => None,
            }
        });
        let mut course = Map::clone(&map);
        for pos in map
            .find(|cell| matches!(cell, Cell::Exit(way) if goal.is_some_and(|goal| goal != way)))
            .iter()
        {
            course.set(pos, Cell::Wall);
        }
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut runs =
                (0..RUNS_EACH as u64).flat_map(|seed| Class::ALL.map(|class| (class, seed)));
            runs.all(|(class, seed)| sender.send((class, trial::run(&course, class, seed))).is_ok())
        });
        self.map.trials =
            Trials { of: Some(map), goal, coming: Some(receiver), ..Trials::default() };
        self.map.tab = Tab::Bot;
    }

    pub fn trials_tab(&mut self, ui: &mut Ui) {
        let trials = &mut self.map.trials;
        if trials.coming.is_some() {
            ui.horizontal(|ui| {
                if ui.button("Stop").clicked() {
                    trials.coming = None;
                }
                let done = trials.done.len();
                ui.add(
                    ProgressBar::new(done as f32 / RUNS as f32)
                        .corner_radius(4)
                        .text(format!("{done} of {RUNS} runs")),
                );
            });
        } else {
            self.named_button(ui, Action::Trial);
        }
        let trials = &self.map.trials;
        if trials.of.is_none() {
            return look::note(
                ui,
                "The bot plays this map three times with each hero, with no more health or speed than a player. Then the map shows where it was hurt.",
            );
        }
        let errand = trials.goal.map_or("any exit".to_owned(), |way| format!("the {way} exit"));
        let age = if trials.damage.is_none() { " The map has changed since." } else { "" };
        look::note(ui, &format!("From the start to {errand}.{age}"));
        Class::ALL.into_iter().for_each(|class| self.hero_row(ui, class));
    }

    fn hero_row(&mut self, ui: &mut Ui, class: Class) {
        let runs: Vec<_> =
            self.map.trials.done.iter().filter(|run| run.0 == class).map(|run| &run.1).collect();
        let Some(worst) = runs.iter().max_by_key(|trial| (!trial.won, trial.health_lost)) else {
            return;
        };
        let wins = runs.iter().filter(|trial| trial.won).count();
        let mean = |of: fn(&Trial) -> u64| {
            runs.iter().map(|trial| of(trial)).sum::<u64>() / runs.len() as u64
        };
        let (seconds, lost) =
            (mean(|trial| trial.ticks) / u64::from(SECOND), mean(|trial| trial.health_lost.into()));
        let ink = match wins {
            0 => colour::BAD,
            _ if wins < runs.len() => colour::GOLD,
            _ => colour::GOOD,
        };
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::hover());
            self.sheets.portrait(ui.painter(), rect, class, true);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(
                    RichText::new(format!("{class:?} won {wins} of {}", runs.len())).color(ink),
                );
                look::note(
                    ui,
                    &format!("{}:{:02}  ·  {lost} health lost", seconds / 60, seconds % 60),
                );
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if look::button(ui, Some(Glyph::Play), "Watch")
                    .on_hover_text("Watch this hero's worst run.")
                    .clicked()
                {
                    self.requests.push(Request::Watch(worst.recording.clone()));
                }
            });
        });
    }
}
