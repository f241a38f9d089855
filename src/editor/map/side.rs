//! The panel beside a map: its verdict, its look and exits, the bot, and the problems.

use egui::{Id, RichText, ScrollArea, Ui, Vec2, vec2};

use crate::document::Node;
use crate::editor::Editor;
use crate::editor::actions::{self, Action};
use crate::editor::look::{self, Glyph, colour};
use crate::model::{Cell, Direction, Map, Style};
use crate::view::art::{COLOURS, TILESETS};
use crate::view::sprite::Sprite;

const WALLS: [&str; TILESETS as usize] = ["Stone", "Brick", "Cave", "Hedge", "Timber", "Basalt"];
const FLOORS: [&str; TILESETS as usize] =
    ["Flagstones", "Earth", "Grass", "Planks", "Tiles", "Ash"];
const TINTS: [&str; COLOURS as usize] = ["grey", "sand", "green", "blue", "red", "violet"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Look,
    Exits,
    Bot,
    Generate,
}

impl Editor {
    pub(super) fn map_side(&mut self, ui: &mut Ui, map: &Map) {
        self.problem_list(ui);
        self.verdict(ui, map);
        let is_location = self.location().is_some();
        if !is_location && self.map.tab == Tab::Exits {
            self.map.tab = Tab::Look;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for tab in [Tab::Look, Tab::Exits, Tab::Bot, Tab::Generate] {
                if (is_location || tab != Tab::Exits)
                    && look::tab(ui, None, &format!("{tab:?}"), self.map.tab == tab).clicked()
                {
                    self.map.tab = tab;
                }
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.map.tab {
            Tab::Look => self.look_tab(ui, map),
            Tab::Exits => self.exits_tab(ui, map),
            Tab::Bot => self.trials_tab(ui),
            Tab::Generate => self.generator_tab(ui),
        });
    }

    fn look_tab(&mut self, ui: &mut Ui, map: &Map) {
        let mut edited = map.clone();
        look::labelled(ui, "Title", |ui| {
            look::text_field(ui, Id::new("map title"), &mut edited.title, "Untitled", 1)
        });
        look::labelled(ui, "Author", |ui| {
            look::text_field(ui, Id::new("map author"), &mut edited.author, "Nobody", 1)
        });
        if edited != *map
            && let Some(name) = self.map.of(self.document()).map(|(name, _)| name.to_owned())
        {
            self.edit_field("Retitle the map", |document| document.set_map(&name, edited));
        }
        self.styles(ui, map, true);
        self.styles(ui, map, false);
        look::heading(ui, "Show");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for row in actions::rows().filter(|row| matches!(row.action, Action::Overlay(_))) {
                let chip = egui::Button::new(RichText::new(row.label).size(12.0))
                    .selected(self.is_on(row.action));
                self.choose_on_click(ui.add(chip), row.action);
            }
        });
    }

    /// A row of tilesets and a row of colours. Pointing at one tries it on the map.
    fn styles(&mut self, ui: &mut Ui, map: &Map, of_walls: bool) {
        let (kind, names, present) = if of_walls {
            ("Walls", WALLS, map.wall_style)
        } else {
            ("Floor", FLOORS, map.floor_style)
        };
        let (tileset, tint) = (present.tileset() % TILESETS, present.colour() % COLOURS);
        let name = |style: Style| {
            format!(
                "{}, {}",
                names[usize::from(style.tileset())],
                TINTS[usize::from(style.colour())]
            )
        };
        look::heading(ui, &format!("{kind}: {}", name(Style::new(tileset, tint))));
        let tilesets: Vec<_> = (0..TILESETS).map(|tileset| Style::new(tileset, tint)).collect();
        let tints: Vec<_> = (0..COLOURS).map(|tint| Style::new(tileset, tint)).collect();
        for (row, height) in [(tilesets, 32.0), (tints, 18.0)] {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for style in row {
                    let (rect, response) = look::swatch(ui, vec2(42.0, height), &name(style));
                    let sprite =
                        if of_walls { Sprite::wall(style, 10) } else { Sprite::floor(style, 0, 0) };
                    for offset in [0.0, 32.0] {
                        let tile = egui::Rect::from_min_size(
                            rect.min + vec2(offset, 0.0),
                            Vec2::splat(32.0),
                        );
                        self.sheets.sprite(&ui.painter().with_clip_rect(rect), sprite, tile);
                    }
                    look::swatch_rim(ui, &response, style == Style::new(tileset, tint));
                    let styles =
                        if of_walls { (style, map.floor_style) } else { (map.wall_style, style) };
                    if response.hovered() {
                        self.map.trying_on = Some(styles);
                    }
                    if response.on_hover_text(name(style)).clicked() {
                        let mut restyled = map.clone();
                        (restyled.wall_style, restyled.floor_style) = styles;
                        self.replace_map("Change the style", restyled);
                    }
                }
            });
        }
    }

    /// Each direction that has an exit or a cell: where it leads, and whether the two agree.
    fn exits_tab(&mut self, ui: &mut Ui, map: &Map) {
        let Some(location) = self.location().and_then(|id| self.document().location(id)).cloned()
        else {
            return;
        };
        for way in Direction::ALL {
            let has_cell = !map.find(|cell| cell == Cell::Exit(way)).is_empty();
            let to = location.exit(way).and_then(|exit| Node::of(exit.destination));
            if !has_cell && to.is_none() {
                continue;
            }
            let is_reached =
                self.map.judge.report().is_none_or(|report| report.exits.contains(&way));
            let (state, ink) = match to {
                None => ("leads nowhere", colour::GOLD),
                Some(_) if !has_cell => ("has no cell", colour::GOLD),
                Some(_) if !is_reached => ("isn't reached", colour::BAD),
                Some(_) => ("is reached", colour::GOOD),
            };
            ui.push_id(way, |ui| {
                ui.horizontal_top(|ui| {
                    self.swatch(ui, map, Cell::Exit(way));
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.label(RichText::new(format!("{way} {state}")).size(12.0).color(ink));
                        ui.horizontal(|ui| {
                            self.destination_choice(
                                ui,
                                location.id,
                                way,
                                ui.available_width() - 32.0,
                            );
                            if let Some(to) = to
                                && look::small_button(ui, Glyph::Redo, "Go there")
                            {
                                self.go_to(to, true);
                            }
                        });
                    });
                })
            });
        }
        if self.is_enabled(Action::AddExitCells) {
            self.named_button(ui, Action::AddExitCells);
        }
        look::note(ui, "Paint an exit cell from the palette, then choose here where it leads.");
    }
}
