//! The Generate button, and what it is asked for.

use egui::{ComboBox, DragValue, Slider, Ui};
use strum::VariantArray;

use crate::editor::actions::Action;
use crate::editor::panel::PanelContext;
use crate::editor::widgets;
use crate::generator::{self, Level, LevelStyle};
use crate::model::Map;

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
    pub fn generate(&mut self, old: &Map, cx: &mut PanelContext) -> Map {
        let Self { style, difficulty, seed } = *self;
        let level = Level::clamped(difficulty.into());
        let mut map = match style {
            Some(style) => generator::generate_as(style, seed.into(), level),
            None => generator::generate(seed.into(), level),
        };
        (map.title, map.author) = (old.title.clone(), old.author.clone());
        self.seed = seed.wrapping_add(1);
        cx.toast(format!("Generated from seed {seed} at difficulty {difficulty}"));
        map
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Self { style, difficulty, seed } = self;
        let name = |style: Option<LevelStyle>| {
            style.map_or("Any".to_owned(), |style| format!("{style:?}"))
        };
        widgets::labelled(ui, "Style", |ui| {
            ComboBox::from_id_salt("style").selected_text(name(*style)).show_ui(ui, |ui| {
                for choice in
                    [None].into_iter().chain(LevelStyle::VARIANTS.iter().copied().map(Some))
                {
                    ui.selectable_value(style, choice, name(choice));
                }
            });
        });
        widgets::labelled(ui, "Difficulty", |ui| ui.add(Slider::new(difficulty, Level::RANGE)));
        widgets::labelled(ui, "Next seed", |ui| ui.add(DragValue::new(seed)));
        cx.named_button(ui, Action::Generate);
        widgets::note(
            ui,
            "It replaces this map with one that the solver has passed. Press again for another; Undo brings yours back.",
        );
    }
}
