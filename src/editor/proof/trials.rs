//! The bot as playtester: runs with each skill and hero, on a thread that stops when nobody listens.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, RichText, Sense, Ui, Vec2};

use crate::bot::Skill;
use crate::bot::trial::{self, Course, Trial};
use crate::bot::verdict::{Tally, Verdict};
use crate::dungeon::Class;
use crate::dungeon::stats::SECOND;
use crate::editor::Request;
use crate::editor::actions::Action;
use crate::editor::message::Message;
use crate::editor::names;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::worker::POLL;
use crate::locale::Locale;
use crate::model::{Cell, Grid, Map};
use crate::story::listed;

const RUNS_EACH: usize = 2;
const RUNS: usize = RUNS_EACH * Class::ALL.len() * Skill::ALL.len();

#[derive(Default)]
pub struct Trials {
    /// The map as it was when they began.
    of: Option<Arc<Map>>,
    /// Where the bot was sent, in words.
    task: String,
    coming: Option<Receiver<Trial>>,
    done: Vec<Trial>,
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
        let total = |pos| self.done.iter().map(|trial| trial.damage[pos]).sum();
        self.damage = (self.of.as_deref() == Some(map)).then(|| Box::new(Grid::from_fn(total)));
    }

    pub fn begin(map: Arc<Map>, course: Course, cx: &PanelContext) -> Self {
        let task = in_words(&course, cx);
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut runs =
                (0..RUNS_EACH as u64).flat_map(|seed| Class::ALL.map(|class| (class, seed)));
            let play =
                |skill, class, seed| sender.send(trial::run(&course, skill, class, seed)).is_ok();
            runs.all(|(class, seed)| Skill::ALL.into_iter().all(|skill| play(skill, class, seed)))
        });
        Self { of: Some(map), task, coming: Some(receiver), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if self.coming.is_some() {
            ui.horizontal(|ui| {
                if ui.button(tr!("Stop")).clicked() {
                    self.coming = None;
                }
                let done = self.done.len();
                ui.add(ProgressBar::new(done as f32 / RUNS as f32).corner_radius(4).text(tr!(
                    "{0} of {1} runs",
                    done,
                    RUNS
                )));
            });
        } else {
            cx.named_button(ui, Action::Trial);
        }
        if self.of.is_none() {
            return widgets::note(
                ui,
                tr!(
                    "Finds out how hard this map is. Four bots, from a novice to an expert, play it with each hero, with no more health or speed than a player. Then the map shows where they were hurt."
                ),
            );
        }
        if self.done.len() == RUNS {
            self.verdict(ui);
        }
        let age = if self.damage.is_none() { tr!(" The map has changed since.") } else { "" };
        widgets::note(ui, &format!("{}{age}", self.task));
        Skill::ALL.into_iter().for_each(|skill| self.skill_row(ui, skill, cx));
        widgets::note(
            ui,
            tr!(
                "Each run is one life, from full health, on normal difficulty. People may fare better or worse than these bots."
            ),
        );
    }

    fn by(&self, skill: Skill) -> impl Iterator<Item = &Trial> {
        self.done.iter().filter(move |trial| trial.skill == skill)
    }

    fn verdict(&self, ui: &mut Ui) {
        let tally = |skill| Tally::of(self.by(skill));
        let (novice, runner) = (tally(Skill::Novice), tally(Skill::Runner));
        let survives = || tr!("A novice survives, and loses {0}% of its health.", novice.toll());
        let verdict = Verdict::of(tally);
        let (name, ink, reason) = match verdict {
            Verdict::Unfinished => {
                (tr!("No way through"), colour::BAD, tr!("No bot found a way to finish.").into())
            }
            Verdict::Harmless => {
                (tr!("Harmless"), colour::GOOD, tr!("Even a novice is hardly hurt.").into())
            }
            Verdict::Easy => (tr!("Easy"), colour::GOOD, survives()),
            Verdict::Moderate => (tr!("Moderate"), colour::GOLD, survives()),
            Verdict::Hard => (
                tr!("Hard"),
                colour::GOLD,
                tr!("A novice can die here. The average bot mostly survives.").into(),
            ),
            Verdict::VeryHard => (
                tr!("Very hard"),
                colour::BAD,
                tr!("The average bot often dies here. It takes an expert.").into(),
            ),
            Verdict::Brutal => {
                (tr!("Brutal"), colour::BAD, tr!("Even an expert often dies here.").into())
            }
        };
        ui.label(RichText::new(name).size(17.0).color(ink));
        ui.label(reason);
        let is_bypassed = runner.wins == runner.runs && runner.health_lost < novice.health_lost;
        if is_bypassed && verdict != Verdict::Harmless {
            ui.label(tr!("Running past the monsters costs less than a novice's fight with them."));
        }
    }

    fn skill_row(&self, ui: &mut Ui, skill: Skill, cx: &mut PanelContext) {
        let Some(worst) = self.by(skill).max_by_key(|trial| (!trial.won, trial.health_lost)) else {
            return;
        };
        let tally @ Tally { runs, wins, health_lost, .. } = Tally::of(self.by(skill));
        let seconds = tally.ticks / u64::from(SECOND);
        let ink = match wins {
            0 => colour::BAD,
            _ if wins < runs => colour::GOLD,
            _ => colour::GOOD,
        };
        let mut figures = format!(
            "{}:{:02}  ·  {}",
            seconds / 60,
            seconds % 60,
            tr!("{0} health lost", health_lost)
        );
        if tally.stuck() > 0 {
            figures = figures + "\n" + &tr!("Gave up in {0}", tally.stuck());
        }
        ui.horizontal(|ui| {
            let (rect, portrait) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::hover());
            cx.textures.portrait(ui.painter(), rect, worst.class, true);
            portrait.on_hover_text(tr!(
                "The {0} fared worst.",
                names::hero(worst.class).to_lowercase()
            ));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(
                    RichText::new(tr!("{0} won {1} of {2}", names::skill(skill), wins, runs))
                        .color(ink),
                );
                widgets::note(ui, &figures);
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets::button(ui, Some(Glyph::Play), tr!("Watch"))
                    .on_hover_text(tr!("Watch this bot's worst run."))
                    .clicked()
                {
                    cx.send(Message::Request(Request::Watch(worst.recording.clone())));
                }
            });
        });
        widgets::note(ui, manner(skill));
        ui.add_space(4.0);
    }
}

fn manner(skill: Skill) -> &'static str {
    match skill {
        Skill::Novice => tr!("Slow to react, often misses, never dodges."),
        Skill::Average => tr!("A little late, sometimes misses, but dodges."),
        Skill::Expert => tr!("Sees everything at once, and aims true."),
        Skill::Runner => tr!("Fights only what stands in its way."),
    }
}

fn in_words(Course { map, start, things }: &Course, cx: &PanelContext) -> String {
    let from = if start.is_none_or(|pos| map[pos] == Cell::Start) {
        tr!("the start")
    } else {
        tr!("the way in")
    };
    let names: Vec<_> = things.iter().map(|it| cx.wording().thing(&it.id)).collect();
    let by = listed(&names, Locale::spoken());
    let by = if by.is_empty() { by } else { tr!(", by way of {0}", by) };
    let mut ways = map.cells().filter_map(|(_, cell)| match cell {
        Cell::Exit(way) => Some(way),
        _ => None,
    });
    let only = ways.next().filter(|&first| cx.location.is_some() && ways.all(|way| way == first));
    let to = only.map_or(tr!("any exit").to_owned(), |way| tr!("the {0} exit", way.said()));
    tr!("From {0} to {1}{2}.", from, to, by)
}
