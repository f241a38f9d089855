//! The walkthrough: the proof's way through the adventure, as a list to step along on the graph.

mod playthrough;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use egui::{
    Align, ComboBox, Context, Layout, Rect, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui,
    vec2,
};

use super::actions::Action;
use super::graph::CardKind;
use super::message::Message;
use super::panel::PanelContext;
use super::widgets::{self, Glyph, ROW, colour};
use super::worker::Worker;
use crate::document::{Node, Revision};
use crate::model::{Direction, EndingId};
use crate::proof::adventure::{Goal, OutOfBudget};
use playthrough::Playthrough;
use steps::{Line, Step, Steps};

/// How long each step shows while they play by themselves, in seconds.
const BEAT: f64 = 0.9;

#[derive(Default)]
pub struct Walkthrough {
    pub is_open: bool,
    /// With none, any winning end will do.
    ending: Option<EndingId>,
    proof: Worker<(Revision, Option<EndingId>), Result<Option<Steps>, OutOfBudget>>,
    present: Option<usize>,
    /// When the next step is due, while they play by themselves.
    due: Option<f64>,
    wants_scrolling: bool,
    playthrough: Playthrough,
}

impl Walkthrough {
    /// The exit that the present step takes.
    pub fn exit(&self) -> Option<(Node, Direction)> {
        let step = self.step().filter(|_| self.is_open)?;
        Some((step.node, step.exit?))
    }

    pub fn is_playing(&self) -> bool {
        self.is_open && self.due.is_some()
    }

    pub fn can_step(&self, by: isize) -> bool {
        self.is_open && self.neighbour(by).is_some()
    }

    pub fn has_steps(&self) -> bool {
        self.is_open && !self.steps().is_empty()
    }

    pub fn perform(&mut self, action: Action, cx: &mut PanelContext) {
        let was_playing = self.due.take().is_some();
        match action {
            Action::WalkBy(by) => self.go_to(self.neighbour(by), cx),
            Action::PlaySteps if !was_playing => {
                self.present = self.present.filter(|_| self.can_step(1));
                self.due = Some(0.0);
            }
            Action::Playthrough => self.playthrough.begin(self.ending, cx),
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &Context, cx: &mut PanelContext) {
        self.ending =
            self.ending.filter(|&id| cx.document.nodes().any(|it| it == Node::Ending(id)));
        let question = (cx.project.history.revision(), self.ending);
        self.proof.ask(ctx, &question, || {
            let (document, goal) =
                (cx.document.clone(), question.1.map_or(Goal::Win, Goal::Ending));
            move || Steps::to(&goal, &Arc::new(document.bundle()))
        });
        self.present = self.present.filter(|&index| index < self.steps().len());
        self.keep_time(ctx, cx);
        let panel = SidePanel::left("walkthrough").exact_width(290.0).resizable(false);
        panel.frame(widgets::panel_frame()).show(ctx, |ui| {
            self.head(ui, cx);
            TopBottomPanel::bottom("playthrough").frame(egui::Frame::NONE).show_inside(ui, |ui| {
                self.playthrough.show(ui, self.ending, cx);
            });
            match self.proof.latest() {
                _ if !self.proof.has_finished(&question) && self.steps().is_empty() => {
                    widgets::note(ui, tr!("Looking for a way…"));
                }
                Some(Ok(Some(steps))) if steps.steps.is_empty() => {
                    widgets::note(
                        ui,
                        tr!("The game ends as it begins, so there is nothing to do."),
                    );
                }
                Some(Ok(Some(_))) => {
                    self.controls(ui, self.proof.has_finished(&question), cx);
                    self.list(ui, cx);
                }
                Some(Ok(None)) => {
                    ui.label(RichText::new(tr!("There is no walkthrough")).color(colour::BAD));
                    widgets::note(
                        ui,
                        match self.ending {
                            None => {
                                tr!("No way leads to a winning end. The list of problems says why.")
                            }
                            Some(_) => tr!("No way leads to this ending."),
                        },
                    );
                }
                Some(Err(OutOfBudget)) | None => {
                    ui.label(RichText::new(tr!("Undecided")).color(colour::GOLD));
                    let why = tr!(
                        "There are too many ways to try them all. One may exist, but the proof \
                         didn't find it."
                    );
                    widgets::note(ui, why);
                }
            }
        });
    }

    fn steps(&self) -> &[Step] {
        if let Some(Ok(Some(found))) = self.proof.latest() { &found.steps } else { &[] }
    }

    fn step(&self) -> Option<&Step> {
        self.steps().get(self.present?)
    }

    fn neighbour(&self, by: isize) -> Option<usize> {
        let index = self.present.map_or((by > 0).then_some(0), |it| it.checked_add_signed(by));
        index.filter(|&index| index < self.steps().len())
    }

    fn go_to(&mut self, index: Option<usize>, cx: &mut PanelContext) {
        (self.present, self.wants_scrolling) = (index, true);
        self.step().into_iter().for_each(|step| cx.send(Message::Follow(step.node)));
    }

    fn keep_time(&mut self, ctx: &Context, cx: &mut PanelContext) {
        let now = ctx.input(|input| input.time);
        if self.due.is_some_and(|due| due <= now) {
            self.go_to(self.neighbour(1), cx);
            self.due = self.can_step(1).then_some(now + BEAT);
        }
        if let Some(due) = self.due {
            ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
    }

    fn head(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal(|ui| {
            ui.strong(tr!("Walkthrough"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::small_button(ui, Glyph::Cross, tr!("Close the walkthrough")) {
                    cx.send(Action::Walkthrough);
                }
            });
        });
        let name = |ending: Option<EndingId>| match ending {
            None => tr!("To any winning end").to_owned(),
            Some(id) => tr!("To: {0}", widgets::shortened(&cx.name(Node::Ending(id)), 32)),
        };
        let before = self.ending;
        let chooser = ComboBox::from_id_salt("ending").width(ui.available_width()).height(400.0);
        chooser.selected_text(name(before)).show_ui(ui, |ui| {
            let endings = cx.document.nodes().filter_map(|node| match node {
                Node::Ending(id) => Some(Some(id)),
                Node::Location(_) => None,
            });
            for ending in [None].into_iter().chain(endings) {
                ui.selectable_value(&mut self.ending, ending, name(ending));
            }
        });
        if self.ending != before {
            (self.present, self.due) = (None, None);
            ui.ctx().request_repaint();
        }
    }

    fn controls(&self, ui: &mut Ui, is_current: bool, cx: &mut PanelContext) {
        widgets::buttons(ui, |ui| {
            let play = if self.is_playing() {
                (None, tr!("Pause"))
            } else {
                (Some(Glyph::Play), tr!("steps|Play"))
            };
            for (action, (glyph, name)) in [
                (Action::PlaySteps, play),
                (Action::WalkBy(-1), (None, tr!("Back"))),
                (Action::WalkBy(1), (None, tr!("Next"))),
            ] {
                let button =
                    ui.add_enabled_ui(cx.is_enabled(action), |ui| widgets::button(ui, glyph, name));
                cx.choose_on_click(button.inner, action);
            }
            let count = self.steps().len();
            widgets::note(
                ui,
                &match self.present {
                    _ if !is_current => tr!("Checking…").to_owned(),
                    Some(index) => tr!("{0} of {1}", index + 1, count),
                    None => plural!("{0} step", "{0} steps", count),
                },
            );
        });
        let words = match self.step().map(|step| &step.carried) {
            None => tr!("Click a step to see it on the graph.").to_owned(),
            Some(carried) if carried.is_empty() => tr!("Carrying nothing.").to_owned(),
            Some(carried) => tr!("Carrying {0}.", carried.join(", ")),
        };
        // Always two rows, so that the list doesn't move under the pointer.
        let (rect, response) = widgets::swatch(ui, vec2(ui.available_width(), 30.0), &words);
        let galley = widgets::wrapped(
            ui.painter(),
            &words,
            egui::FontId::proportional(12.0),
            rect.width(),
            2,
        );
        ui.painter().galley(rect.min, galley, colour::DIM);
        response.on_hover_text(words);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(Ok(Some(Steps { steps, lines }))) = self.proof.latest() else { return };
        let is_present = |line: &Line| matches!(*line, Line::Step(it) if Some(it) == self.present);
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, lines.len(), |ui, rows| {
            if let Some(row) =
                self.wants_scrolling.then(|| lines.iter().position(is_present)).flatten()
            {
                let corner = ui.cursor().min + vec2(0.0, (row as f32 - rows.start as f32) * ROW);
                ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ROW)), Some(Align::Center));
            }
            for line in lines.iter().take(rows.end).skip(rows.start) {
                match *line {
                    Line::Place(node) => {
                        let kind = CardKind::of(cx.document, node);
                        let icon = Some((kind.glyph(), kind.ink()));
                        if widgets::list_row(ui, icon, &cx.name(node), "", false).clicked() {
                            cx.send(Message::Follow(node));
                        }
                    }
                    Line::Step(index) => {
                        if step_row(ui, &steps[index], index, is_present(line)) {
                            clicked = Some(index);
                        }
                    }
                }
            }
        });
        if clicked.is_some() {
            self.due = None;
            self.go_to(clicked, cx);
        }
        self.wants_scrolling = false;
    }
}

fn step_row(ui: &mut Ui, step: &Step, index: usize, is_present: bool) -> bool {
    let mut row = ui.available_rect_before_wrap();
    row.min.x += 18.0;
    let icon = step.fires_a_rule.then_some((Glyph::Bolt, colour::PINK));
    let row = ui.scope_builder(egui::UiBuilder::new().max_rect(row), |ui| {
        widgets::list_row(ui, icon, &step.words, &(index + 1).to_string(), is_present)
    });
    row.inner.on_hover_text(&step.words).clicked()
}
