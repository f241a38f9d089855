//! The live verdict. A small budget answers most levels within the frame; the rest get the budget
//! of `check` on a second thread, so a hard level never delays the answer to the next stroke.

use egui::{Color32, ComboBox, Context, Frame, Rect, RichText, Sense, Ui, vec2};

use super::errand::Errand;
use super::query::{Answer, Missed, Query};
use crate::bot::trial::Course;
use crate::document::Revision;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::worker::Worker;
use crate::locale::Locale;
use crate::model::{Cell, CellSet, Destination, Direction, EndingKind, LocationId, Map, Pos};
use crate::proof::solver::{Budget, Report, Verdict};
use crate::story::listed;

#[derive(Default)]
pub struct LiveSolver {
    errand: Worker<(Revision, LocationId), Errand>,
    quick: Worker<Query, Answer>,
    full: Worker<Query, Answer>,
    query: Option<Query>,
    /// A way in that the author chose, instead of the adventure's own. The inner none is the start.
    arrival: Option<Option<Direction>>,
}

impl LiveSolver {
    /// The newest report, which for a moment may be of the map before the last stroke.
    pub fn report(&self) -> Option<&Report> {
        self.answer().map(|answer| &answer.report)
    }

    pub const fn chosen_arrival(&self) -> Option<Option<Direction>> {
        self.arrival
    }

    fn answer(&self) -> Option<&Answer> {
        let is_full = self.query.as_ref().is_some_and(|query| self.full.has_finished(query));
        if is_full { self.full.latest() } else { self.quick.latest() }
    }

    /// The floor that the party has been proved never to reach.
    pub fn unreached(&self) -> CellSet {
        let known = self.query.as_ref().zip(self.report().filter(|report| report.start.is_some()));
        known.map_or(CellSet::EMPTY, |(query, report)| {
            query.map.find(|cell| !cell.is_solid()) - report.reachable
        })
    }

    /// What is asked of `map` in the document as it is now. It doesn't wait for the workers.
    pub(super) fn query_now(&self, map: &Map, cx: &PanelContext) -> Query {
        let errand = cx.location.map_or_else(Errand::default, |id| {
            let is_fresh = self.errand.has_finished(&(cx.project.history.revision(), id));
            let known = self.errand.latest().filter(|_| is_fresh);
            known.cloned().unwrap_or_else(|| Errand::of(cx.document, id))
        });
        self.query_of(map.clone(), errand, cx)
    }

    /// What the bot is to play. In an adventure that ends where the route does.
    pub fn course(&self, map: &Map, cx: &PanelContext) -> Course {
        let query = self.query_now(map, cx);
        let known = self.answer().filter(|_| self.quick.has_finished(&query)).cloned();
        let answer = cx.location.map(|_| known.unwrap_or_else(|| query.solve(Budget::QUICK)));
        query.course(answer.and_then(|answer| answer.report.route.last().copied()))
    }

    fn query_of(&self, map: Map, mut errand: Errand, cx: &PanelContext) -> Query {
        let location = cx.location.and_then(|id| cx.document.location(id));
        let leads_on = |direction: &Direction| {
            location.is_none_or(|location| {
                match location.exit(*direction).map(|exit| exit.destination) {
                    Some(Destination::Location(_)) => true,
                    Some(Destination::Ending(id)) => {
                        cx.document.outline().ending_kind(id) == EndingKind::End
                    }
                    _ => false,
                }
            })
        };
        // Another way in is another visit, of which the walkthrough asks nothing.
        if let Some(way_in) = self.arrival.filter(|&way_in| way_in != errand.way_in) {
            errand = Errand { way_in, openings: errand.openings, ..Errand::default() };
        }
        Query { map, errand, leading_on: Direction::ALL.into_iter().filter(leads_on).collect() }
    }

    fn is_thinking(&self) -> bool {
        let is_open = self.report().is_none_or(|report| report.verdict == Verdict::Undecided);
        is_open && !self.query.as_ref().is_some_and(|query| self.full.has_finished(query))
    }

    fn ask(&mut self, ctx: &Context, query: Query) {
        let before = self.report().map(Report::message);
        let work = |budget| {
            let query = query.clone();
            move || query.solve(budget)
        };
        self.quick.ask(ctx, &query, || work(Budget::QUICK));
        if self.quick.has_finished(&query)
            && self.quick.latest().is_some_and(|it| it.report.verdict == Verdict::Undecided)
        {
            self.full.ask(ctx, &query, || work(Budget::FULL));
        }
        let was_thinking = self.is_thinking();
        self.query = Some(query);
        // The panel was drawn before the canvas asked.
        if self.report().map(Report::message) != before || self.is_thinking() != was_thinking {
            ctx.request_repaint();
        }
    }

    /// Sees that `map` gets solved. Call it each frame.
    pub fn update(&mut self, ctx: &Context, map: Map, cx: &PanelContext) {
        let errand = cx.location.map_or(Some(Errand::default()), |id| {
            let question = (cx.project.history.revision(), id);
            self.errand.ask(ctx, &question, || {
                let document = cx.document.clone();
                move || Errand::of(&document, id)
            });
            let failed = self.errand.has_finished(&question).then(Errand::default);
            self.errand.latest().cloned().or(failed)
        });
        self.arrival.take_if(|way| way.is_some_and(|way| !has_cell(&map, way)));
        if let Some(errand) = errand {
            self.ask(ctx, self.query_of(map, errand, cx));
        }
    }

    /// Returns the cell at fault, if the verdict was clicked.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, cx: &PanelContext) -> Option<Pos> {
        let has_exit_cells = !map.find(|cell| matches!(cell, Cell::Exit(_))).is_empty();
        let known = self.answer().zip(self.query.as_ref());
        let (glyph, ink, headline, words) = match known.filter(|_| !self.is_thinking()) {
            None => (
                Glyph::Search,
                colour::DIM,
                tr!("Thinking…"),
                tr!("The solver is trying the ways through.").to_owned(),
            ),
            Some((answer, query)) => describe(answer, query, has_exit_cells, cx),
        };
        let guilty = self.report().and_then(Report::guilty);
        let frame = Frame::NONE
            .fill(colour::PANEL.lerp_to_gamma(ink, 0.14))
            .stroke((1.0, ink.gamma_multiply(0.5)));
        let card = frame.corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), 70.0));
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                glyph.paint(
                    ui.painter(),
                    Rect::from_center_size(rect.center(), vec2(18.0, 18.0)),
                    ink,
                );
                ui.label(RichText::new(headline).size(18.0).color(ink));
            });
            ui.label(RichText::new(words).size(12.5));
        });
        let clicked = guilty.filter(|_| card.response.interact(Sense::CLICK).clicked());
        if cx.location.is_some() {
            let real = self.errand.latest().and_then(|errand| errand.way_in);
            let real = real.filter(|&way| has_cell(map, way));
            let mut arrival = self.arrival.unwrap_or(real);
            let name = |direction: Option<Direction>| {
                direction.map_or(tr!("at the start").to_owned(), |direction| {
                    tr!("by the {0} exit", direction.said())
                })
            };
            widgets::labelled(ui, tr!("Arriving"), |ui| {
                ComboBox::from_id_salt("arrival")
                    .width(ui.available_width())
                    .selected_text(name(arrival))
                    .show_ui(ui, |ui| {
                        let exits = Direction::ALL.into_iter().filter(|&way| has_cell(map, way));
                        for direction in [None].into_iter().chain(exits.map(Some)) {
                            let note =
                                if direction == real { tr!(", as players first do") } else { "" };
                            ui.selectable_value(&mut arrival, direction, name(direction) + note);
                        }
                    });
            });
            self.arrival = Some(arrival).filter(|&chosen| chosen != real);
        }
        clicked
    }
}

fn has_cell(map: &Map, way: Direction) -> bool {
    !map.find(|cell| cell == Cell::Exit(way)).is_empty()
}

fn describe(
    Answer { report, missed }: &Answer,
    query: &Query,
    has_exit_cells: bool,
    cx: &PanelContext,
) -> (Glyph, Color32, &'static str, String) {
    let names: Vec<_> = query.things().map(|(it, _)| cx.wording().thing(&it.id)).collect();
    let things = listed(&names, Locale::spoken());
    let mut message = match (missed, report.verdict) {
        (Some(Missed::Thing(thing)), Verdict::Unbeatable(obstacle)) => {
            tr!("{0} is needed, and can't be reached: {1}", cx.wording().thing(&thing.id), obstacle)
        }
        (Some(_), _) => tr!("no one visit can get to {0}, and then on", things),
        (None, Verdict::Unbeatable(obstacle)) if !report.exits.is_empty() => {
            tr!("the way on can't be reached: {0}", obstacle)
        }
        (None, _) => report.message(),
    };
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    match report.verdict {
        Verdict::Beatable => {
            let steps = plural!("{0} step", "{0} steps", report.route.len().saturating_sub(1));
            let by = if things.is_empty() { things } else { tr!(", by way of {0}", things) };
            (
                Glyph::Tick,
                colour::GOOD,
                tr!("Beatable"),
                tr!("The route shown takes {0}{1}, and the party can't get stuck.", steps, by),
            )
        }
        Verdict::CanGetStuck(_) => (Glyph::Warning, colour::GOLD, tr!("Can get stuck"), message),
        Verdict::Unbeatable(_) => (Glyph::Cross, colour::BAD, tr!("Unbeatable"), message),
        Verdict::Undecided => (Glyph::Warning, colour::GOLD, tr!("Undecided"), message),
        Verdict::NoExit if has_exit_cells => (
            Glyph::Flag,
            colour::BLUE,
            tr!("No way on yet"),
            tr!("No exit cell leads to a location or an ending. Link one under Exits.").to_owned(),
        ),
        Verdict::NoExit => (
            Glyph::Flag,
            colour::BLUE,
            tr!("No exit yet"),
            tr!("Paint a start and an exit, and the solver will judge every stroke.").to_owned(),
        ),
    }
}
