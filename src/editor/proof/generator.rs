//! The Generate button, and what it is asked for.

use egui::{ComboBox, DragValue, Slider, Ui};
use strum::VariantArray;

use super::LiveSolver;
use super::query::Query;
use crate::document::Document;
use crate::editor::actions::Action;
use crate::editor::names;
use crate::editor::panel::PanelContext;
use crate::editor::widgets;
use crate::generator::{self, Fittings, Level, LevelStyle};
use crate::model::{Cell, Destination, LocationId, Map};
use crate::proof::solver::{Budget, Verdict};

/// How many more levels are tried when one doesn't suit its location, as by having no way back.
const SPARE_SEEDS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Generator {
    /// With none, the seed chooses.
    style: Option<LevelStyle>,
    difficulty: u8,
    seed: u32,
}

impl Default for Generator {
    fn default() -> Self {
        Self { style: None, difficulty: 3, seed: 1 }
    }
}

impl Generator {
    /// Makes a map to replace `old`, and moves on to the next seed.
    pub fn generate(&mut self, old: &Map, solver: &LiveSolver, cx: &mut PanelContext) -> Map {
        let mut map = self.next_level();
        if let Some(id) = cx.location {
            let mut query = solver.query_now(old, cx);
            let fittings = fittings(&query, id, cx.document);
            // The level's own trap walls have plates, and need no rule.
            query.errand.openings.clear();
            query.map = fittings.fit(map);
            for _ in 0..SPARE_SEEDS {
                let verdict = query.solve(Budget::QUICK).report.verdict;
                if !matches!(verdict, Verdict::Unbeatable(_) | Verdict::CanGetStuck(_)) {
                    break;
                }
                query.map = fittings.fit(self.next_level());
            }
            map = query.map;
        }
        (map.title, map.author) = (old.title.clone(), old.author.clone());
        let (seed, difficulty) = (self.seed.wrapping_sub(1), self.difficulty);
        cx.toast(tr!("Generated from seed {0} at difficulty {1}", seed, difficulty));
        map
    }

    fn next_level(&mut self) -> Map {
        let (seed, level) = (self.seed.into(), Level::clamped(self.difficulty.into()));
        self.seed = self.seed.wrapping_add(1);
        match self.style {
            Some(style) => generator::generate_as(style, seed, level),
            None => generator::generate(seed, level),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Self { style, difficulty, seed } = self;
        let name = |style: Option<LevelStyle>| style.map_or(tr!("Any"), names::level_style);
        widgets::labelled(ui, tr!("Style"), |ui| {
            ComboBox::from_id_salt("style").selected_text(name(*style)).show_ui(ui, |ui| {
                for choice in
                    [None].into_iter().chain(LevelStyle::VARIANTS.iter().copied().map(Some))
                {
                    ui.selectable_value(style, choice, name(choice));
                }
            });
        });
        widgets::labelled(ui, tr!("Difficulty"), |ui| {
            ui.add(Slider::new(difficulty, Level::RANGE))
        });
        widgets::labelled(ui, tr!("Next seed"), |ui| ui.add(DragValue::new(seed)));
        cx.named_button(ui, Action::Generate);
        widgets::note(
            ui,
            tr!(
                "It replaces this map with one that the solver has passed. Press again for another; Undo brings yours back."
            ),
        );
    }
}

/// Every exit of the location, and every marker of its things or its old map.
fn fittings(query: &Query, id: LocationId, document: &Document) -> Fittings {
    let exits = document.location(id).into_iter().flat_map(|location| &location.exits);
    let real = exits.filter(|exit| exit.destination != Destination::Nowhere);
    let (errand, way_in) = (&query.errand, query.errand.way_in);
    let mut other_ways: Vec<_> =
        real.map(|exit| exit.direction).filter(|&way| Some(way) != way_in).collect();
    // Exits are listed as they were made, so the last is the likeliest to lead on.
    let last = other_ways.iter().copied().rfind(|way| query.leading_on.contains(way));
    let way_on = errand.way_on.or(last).filter(|&way| Some(way) != way_in && !errand.ends_here);
    other_ways.retain(|&way| Some(way) != way_on);

    let painted = query.map.cells().filter_map(|(_, cell)| match cell {
        Cell::Marker(marker) => Some(marker),
        _ => None,
    });
    let standing = document.items_of(id).filter_map(|(_, item)| item.marker);
    let mut markers = Vec::new();
    for marker in painted.chain(standing).chain(errand.things.iter().filter_map(|it| it.marker)) {
        markers.retain(|&earlier| earlier != marker);
        markers.push(marker);
    }
    Fittings { way_in, way_on, other_ways, markers }
}
