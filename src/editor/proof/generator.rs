//! The Generate button, and what it is asked for.

use egui::{ComboBox, DragValue, Slider, Ui};
use strum::VariantArray;

use crate::editor::actions::Action;
use crate::editor::{Editor, look};
use crate::generator::{self, Level, LevelStyle};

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

impl Editor {
    /// Replaces the open map, and moves on to the next seed.
    pub fn generate(&mut self) {
        let Some(old) = self.open_map() else { return };
        let Generator { style, difficulty, seed } = self.map.generator;
        let level = Level::clamped(difficulty.into());
        let mut map = match style {
            Some(style) => generator::generate_as(style, seed.into(), level),
            None => generator::generate(seed.into(), level),
        };
        (map.title, map.author) = (old.title.clone(), old.author.clone());
        match self.location() {
            Some(id) => {
                self.project.history.change("Generate", |document| document.adopt_map(id, map))
            }
            None => self.replace_map("Generate", map),
        }
        self.map.generator.seed = seed.wrapping_add(1);
        self.toast.say(format!("Generated from seed {seed} at difficulty {difficulty}"));
    }

    pub fn generator_tab(&mut self, ui: &mut Ui) {
        let Generator { style, difficulty, seed } = &mut self.map.generator;
        let name = |style: Option<LevelStyle>| {
            style.map_or("Any".to_owned(), |style| format!("{style:?}"))
        };
        look::labelled(ui, "Style", |ui| {
            ComboBox::from_id_salt("style").selected_text(name(*style)).show_ui(ui, |ui| {
                for choice in
                    [None].into_iter().chain(LevelStyle::VARIANTS.iter().copied().map(Some))
                {
                    ui.selectable_value(style, choice, name(choice));
                }
            });
        });
        look::labelled(ui, "Difficulty", |ui| ui.add(Slider::new(difficulty, Level::RANGE)));
        look::labelled(ui, "Next seed", |ui| ui.add(DragValue::new(seed)));
        self.named_button(ui, Action::Generate);
        look::note(
            ui,
            "It replaces this map with one that the solver has passed. Press again for another; Undo brings yours back.",
        );
    }
}
