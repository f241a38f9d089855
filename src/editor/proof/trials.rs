//! The bot as playtester: several runs with each hero, on a thread that stops when nobody listens.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, RichText, Sense, Ui, Vec2};

use crate::bot::trial::{self, Course, Trial};
use crate::dungeon::Class;
use crate::dungeon::stats::SECOND;
use crate::editor::Request;
use crate::editor::actions::Action;
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::worker::POLL;
use crate::locale::Locale;
use crate::model::{Cell, Grid, Map};
use crate::story::listed;

const RUNS_EACH: usize = 3;
const RUNS: usize = RUNS_EACH * Class::ALL.len();

#[derive(Default)]
pub struct Trials {
    /// The map as it was when they began.
    of: Option<Arc<Map>>,
    /// Where the bot was sent, in words.
    task: String,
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

    pub fn begin(map: Arc<Map>, course: Course, cx: &PanelContext) -> Self {
        let task = in_words(&course, cx);
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut runs =
                (0..RUNS_EACH as u64).flat_map(|seed| Class::ALL.map(|class| (class, seed)));
            runs.all(|(class, seed)| sender.send((class, trial::run(&course, class, seed))).is_ok())
        });
        Self { of: Some(map), task, coming: Some(receiver), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if self.coming.is_some() {
            ui.horizontal(|ui| {
                if ui.button("Stop").clicked() {
                    self.coming = None;
                }
                let done = self.done.len();
                ui.add(
                    ProgressBar::new(done as f32 / RUNS as f32)
                        .corner_radius(4)
                        .text(format!("{done} of {RUNS} runs")),
                );
            });
        } else {
            cx.named_button(ui, Action::Trial);
        }
        if self.of.is_none() {
            return widgets::note(
                ui,
                "The bot plays this map three times with each hero, with no more health or speed than a player. Then the map shows where it was hurt.",
            );
        }
        let age = if self.damage.is_none() { " The map has changed since." } else { "" };
        widgets::note(ui, &format!("{}{age}", self.task));
        Class::ALL.into_iter().for_each(|class| self.hero_row(ui, class, cx));
    }

    fn hero_row(&self, ui: &mut Ui, class: Class, cx: &mut PanelContext) {
        let runs: Vec<_> =
            self.done.iter().filter(|run| run.0 == class).map(|run| &run.1).collect();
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
            cx.textures.portrait(ui.painter(), rect, class, true);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(
                    RichText::new(format!("{class:?} won {wins} of {}", runs.len())).color(ink),
                );
                widgets::note(
                    ui,
                    &format!("{}:{:02}  ·  {lost} health lost", seconds / 60, seconds % 60),
                );
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets::button(ui, Some(Glyph::Play), "Watch")
                    .on_hover_text("Watch this hero's worst run.")
                    .clicked()
                {
                    cx.send(Message::Request(Request::Watch(worst.recording.clone())));
                }
            });
        });
    }
}

fn in_words(Course { map, start, things }: &Course, cx: &PanelContext) -> String {
    let from = if start.is_none_or(|pos| map[pos] == Cell::Start) { "start" } else { "way in" };
    let names: Vec<_> = things.iter().map(|it| cx.wording().thing(&it.id)).collect();
    let by = listed(&names, Locale::default());
    let by = if by.is_empty() { by } else { format!(", by way of {by}") };
    let mut ways = map.cells().filter_map(|(_, cell)| match cell {
        Cell::Exit(way) => Some(way),
        _ => None,
    });
    let only = ways.next().filter(|&first| cx.location.is_some() && ways.all(|way| way == first));
    let to = only.map_or("any exit".to_owned(), |way| format!("the {way} exit"));
    format!("From the {from} to {to}{by}.")
}
