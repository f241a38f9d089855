//! The live verdict. A small budget answers most levels within the frame; the rest get the budget
//! of `check` on a second thread, so a hard level never delays the answer to the next stroke.

use egui::{Color32, ComboBox, Context, Frame, Rect, RichText, Sense, Ui, vec2};

use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::worker::Worker;
use crate::model::{Cell, CellSet, Destination, Direction, EndingKind, Map, Pos};
use crate::proof::solver::{Budget, Report, Verdict, solve_for};

#[derive(Default)]
pub struct LiveSolver {
    quick: Worker<Query, Report>,
    full: Worker<Query, Report>,
    query: Option<Query>,
    /// The exit that the party comes in by, instead of at the start.
    arrival: Option<Direction>,
}

#[derive(Clone, PartialEq)]
struct Query {
    map: Map,
    arrival: Option<Direction>,
    /// The exits that count as a way out.
    wins: Vec<Direction>,
}

impl Query {
    /// The route goes to the farthest exit, since the nearest is usually the way in.
    fn solve(&self, budget: Budget) -> Report {
        let mut report =
            solve_for(&self.map, self.arrival, |direction| self.wins.contains(&direction), budget);
        let reached: Vec<_> = report
            .exits
            .iter()
            .copied()
            .filter(|direction| self.wins.contains(direction))
            .collect();
        if let Some(start) = report.start.filter(|_| reached.len() > 1) {
            let distance = |direction: &Direction| {
                self.map
                    .find(|cell| cell == Cell::Exit(*direction))
                    .iter()
                    .map(|it| it.distance_squared(start))
                    .min()
            };
            let farthest = reached.into_iter().max_by_key(distance);
            let route =
                solve_for(&self.map, self.arrival, |direction| Some(direction) == farthest, budget)
                    .route;
            if !route.is_empty() {
                report.route = route;
            }
        }
        report
    }
}

impl LiveSolver {
    /// The newest report, which for a moment may be of the map before the last stroke.
    pub fn report(&self) -> Option<&Report> {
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

    /// The exit cell at which the route ends. It doesn't wait for the workers.
    pub fn goal(&self) -> Option<Pos> {
        let query = self.query.as_ref()?;
        let known = self.report().filter(|_| self.quick.has_finished(query)).cloned();
        known.unwrap_or_else(|| query.solve(Budget::QUICK)).route.last().copied()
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
            && self.quick.latest().is_some_and(|it| it.verdict == Verdict::Undecided)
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
        let document = cx.document;
        let location = cx.location.and_then(|id| document.location(id));
        let leads_on = |direction: &Direction| {
            location.is_none_or(|location| {
                match location.exit(*direction).map(|exit| exit.destination) {
                    Some(Destination::Location(_)) => true,
                    Some(Destination::Ending(id)) => {
                        document.outline().ending_kind(id) == EndingKind::End
                    }
                    _ => false,
                }
            })
        };
        let wins = Direction::ALL.into_iter().filter(leads_on).collect();
        self.arrival = self
            .arrival
            .filter(|&direction| !map.find(|cell| cell == Cell::Exit(direction)).is_empty());
        self.ask(ctx, Query { map, arrival: self.arrival, wins });
    }

    /// Returns the cell at fault, if the verdict was clicked.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, cx: &PanelContext) -> Option<Pos> {
        let has_exit_cells = !map.find(|cell| matches!(cell, Cell::Exit(_))).is_empty();
        let (glyph, ink, headline, words) = match self.report().filter(|_| !self.is_thinking()) {
            None => (
                Glyph::Search,
                colour::DIM,
                "Thinking…",
                "The solver is trying the ways through.".to_owned(),
            ),
            Some(report) => describe(report, has_exit_cells),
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
            let arrival = &mut self.arrival;
            let name = |direction: Option<Direction>| {
                direction.map_or("at the start".to_owned(), |direction| {
                    format!("by the {direction} exit")
                })
            };
            widgets::labelled(ui, "Arriving", |ui| {
                ComboBox::from_id_salt("arrival")
                    .width(ui.available_width())
                    .selected_text(name(*arrival))
                    .show_ui(ui, |ui| {
                        let exits = Direction::ALL.into_iter().filter(|&direction| {
                            !map.find(|cell| cell == Cell::Exit(direction)).is_empty()
                        });
                        for direction in [None].into_iter().chain(exits.map(Some)) {
                            ui.selectable_value(arrival, direction, name(direction));
                        }
                    });
            });
        }
        clicked
    }
}

fn describe(report: &Report, has_exit_cells: bool) -> (Glyph, Color32, &'static str, String) {
    let mut message = report.message();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    match report.verdict {
        Verdict::Beatable => {
            let steps = report.route.len().saturating_sub(1);
            (
                Glyph::Tick,
                colour::GOOD,
                "Beatable",
                format!("The route shown takes {steps} steps, and the party can't get stuck."),
            )
        }
        Verdict::CanGetStuck(_) => (Glyph::Warning, colour::GOLD, "Can get stuck", message),
        Verdict::Unbeatable(_) => (Glyph::Cross, colour::BAD, "Unbeatable", message),
        Verdict::Undecided => (Glyph::Warning, colour::GOLD, "Undecided", message),
        Verdict::NoExit if has_exit_cells => (
            Glyph::Flag,
            colour::BLUE,
            "No way on yet",
            "No exit cell leads to a location or an ending. Link one under Exits.".to_owned(),
        ),
        Verdict::NoExit => (
            Glyph::Flag,
            colour::BLUE,
            "No exit yet",
            "Paint a start and an exit, and the solver will judge every stroke.".to_owned(),
        ),
    }
}
