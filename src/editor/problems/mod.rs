//! The live list of problems: what `check` would say of the document as it now stands.

mod naming;

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align2, Context, FontId, Rect, RichText, ScrollArea, Sense, TopBottomPanel, Ui, vec2};

use super::files::Project;
use super::message::Message;
use super::panel::PanelContext;
use super::widgets::{self, Glyph, colour};
use super::worker::Worker;
use crate::document::{Document, Node, Revision};
use crate::format::Source;
use crate::model::rule::{Rule, RuleId};
use crate::model::speech::Speech;
use crate::model::{
    Code, Destination, Direction, EndingKind, Exit, LocationId, Origin, Problem, Severity, Unread,
};
use crate::proof::check;
use crate::view;

#[derive(Default)]
pub struct Problems(Worker<(Revision, String), Findings>);

struct Findings {
    /// Errors first.
    list: Vec<Problem>,
    worst: HashMap<Node, Severity>,
}

impl Problems {
    /// Checks the document on another thread, if it has changed. Call it each frame.
    pub fn update(&mut self, ctx: &Context, project: &Project, language: &str) {
        let revision = (project.history.revision(), language.to_owned());
        self.0.ask(ctx, &revision, || {
            let (document, source) = (project.history.document().clone(), project.source.clone());
            let (at_opening, language) = (project.problems.clone(), language.to_owned());
            move || find(&document, source.as_ref(), &at_opening, &language)
        });
    }

    /// Nothing, until this revision has been checked.
    pub fn of_revision(&self, revision: Revision) -> Option<&[Problem]> {
        self.0.answered().filter(|(checked, _)| *checked == revision).map(|_| self.list())
    }

    pub fn list(&self) -> &[Problem] {
        self.0.latest().map_or(&[], |findings| &findings.list)
    }

    /// Errors first.
    pub fn of_rule(&self, id: RuleId) -> impl Iterator<Item = &Problem> {
        self.list().iter().filter(move |problem| problem.rule == Some(id))
    }

    /// The gravest problem that a card has.
    pub fn worst(&self, node: Node) -> Option<Severity> {
        self.0.latest()?.worst.get(&node).copied()
    }
}

/// `at_opening` is what was wrong with the files, of which the maps that are still missing count.
fn find(
    document: &Document,
    source: Option<&Source>,
    at_opening: &[Problem],
    language: &str,
) -> Findings {
    let mut list = match document.lone_map() {
        Some(map) => check::map(map),
        None => {
            let mut bundle = document.bundle();
            bundle.adventure.rules.iter_mut().for_each(|rule| rule.origin = Origin::default());
            let bundle = Arc::new(bundle);
            let unread = bundle.adventure.unread.iter().map(|unread| {
                let rule = document.rules().iter().position(|it| unread_in(it, unread).is_some());
                Problem { rule: rule.map(RuleId), ..unread.problem.clone() }
            });
            let lacks_its_map = |problem: &&Problem| {
                let location = problem.location.and_then(|id| document.location(id));
                let name = location.and_then(|location| location.map.as_deref());
                name.is_some_and(|name| {
                    document.map(name).is_none() && problem.message.starts_with(name)
                })
            };
            let maps = at_opening.iter().filter(lacks_its_map).cloned();
            let pictures = source.into_iter().flat_map(|it| it.missing_pictures(&bundle.adventure));
            let letters = view::undrawable(&bundle.adventure);
            unread
                .chain(maps)
                .chain(pictures)
                .chain(letters)
                .chain(check::adventure(&bundle))
                .collect()
        }
    };
    for problem in &mut list {
        problem.message =
            Speech::current().contracted(naming::by_names(problem, document, language));
    }
    list.sort_by_key(|problem| problem.code.severity());
    let graded = list.iter().rev().filter_map(|it| Some((subject(it)?, it.code.severity())));
    Findings { worst: graded.collect(), list }
}

/// What the file says at a value that couldn't be read, if that is inside `rule`.
pub fn unread_in<'a>(rule: &Rule, unread: &'a Unread) -> Option<&'a str> {
    let ((text, span), (_, whole)) = (unread.origin.get()?, rule.origin.get()?);
    let is_inside = rule.origin.start_in(text).is_some() && whole.contains(&span.start);
    text.get(span.start as usize..span.end as usize).filter(|_| is_inside)
}

/// The card that a problem is about.
pub fn subject(problem: &Problem) -> Option<Node> {
    problem.location.map(Node::Location).or(problem.ending.map(Node::Ending))
}

/// Takes the foot of a side panel.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    const ROW: f32 = 48.0;
    let count = cx.problems.list().len();
    let rows = (count as f32).min(if ui.available_height() > 560.0 { 2.6 } else { 1.5 });
    let panel =
        TopBottomPanel::bottom("problems").frame(egui::Frame::NONE).exact_height(38.0 + rows * ROW);
    panel.show_inside(ui, |ui| {
        ui.add_space(6.0);
        ui.horizontal(|ui| heading(ui, count, cx));
        ui.spacing_mut().item_spacing.y = 0.0;

        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW,
            count,
            |ui, rows| {
                for problem in cx.problems.list().iter().take(rows.end).skip(rows.start) {
                    if problem_row(ui, problem, ROW) {
                        cx.send(Message::GoToProblem(problem.clone()));
                    }
                }
            },
        );
    });
}

fn heading(ui: &mut Ui, count: usize, cx: &mut PanelContext) {
    let is_current =
        cx.problems.0.has_finished(&(cx.project.history.revision(), cx.language.to_owned()));
    match count {
        0 if !is_current => _ = ui.weak(tr!("Checking…")),
        0 if !cx.document.has_a_winning_end() => {
            _ = ui.weak(tr!("No problems, and no way to win yet"))
        }
        0 => _ = ui.label(RichText::new(tr!("No problems")).color(colour::GOOD)),
        _ => _ = ui.strong(plural!("{0} problem", "{0} problems", count)),
    }
    let errors =
        || cx.problems.list().iter().take_while(|it| it.code.severity() == Severity::Error);
    let has_duplicates = errors().take(100).any(|it| it.code == Code::DuplicateId);
    if has_duplicates
        && ui
            .small_button(tr!("Renumber"))
            .on_hover_text(tr!("Give a new id to each location or ending that repeats one."))
            .clicked()
    {
        cx.edit(phrase!("Renumber"), Document::renumber_duplicates);
    }
    let has_unread = !cx.document.outline().unread.is_empty();
    if has_unread
        && ui
            .small_button(tr!("Discard unread"))
            .on_hover_text(tr!(
                "Drop the values that couldn't be read. Until then, saving keeps them."
            ))
            .clicked()
    {
        cx.edit(phrase!("Discard unread values"), move |it| it.outline_mut().unread.clear());
    }
}

/// The exit that a problem is about.
pub fn faulty_exit(problem: &Problem, document: &Document) -> Option<(LocationId, Direction)> {
    let is_to_blame = |exit: &&Exit| match (problem.code, exit.destination) {
        (Code::UnwarnedDeath, Destination::Ending(id)) => {
            exit.description.is_blank() && document.outline().ending_kind(id) == EndingKind::Death
        }
        (Code::DanglingExit, Destination::Location(id)) => document.location(id).is_none(),
        _ => false,
    };
    let location = document.location(problem.location?)?;
    Some((location.id, location.exits.iter().find(is_to_blame)?.direction))
}

fn problem_row(ui: &mut Ui, problem: &Problem, height: f32) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &problem.message)
    });
    if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, colour::RAISED);
    }
    let mark = Rect::from_min_size(rect.min + vec2(3.0, 3.0), vec2(14.0, 14.0));
    Glyph::Warning.paint(ui.painter(), mark, colour::of_severity(problem.code.severity()));
    let words = widgets::wrapped(
        ui.painter(),
        &problem.message,
        FontId::proportional(12.0),
        rect.width() - 32.0,
        3,
    );
    let place = Align2::LEFT_TOP.anchor_size(rect.min + vec2(23.0, 3.0), words.size());
    ui.painter().galley(place.min, words, colour::TEXT);
    let code: &str = problem.code.into();
    response.on_hover_ui(|ui| widgets::tip(ui, code, "", &problem.message)).clicked()
}
