//! The panel beside a map: its verdict, its style and exits, the bot, and the problems.

use egui::{Id, RichText, ScrollArea, Ui, Vec2, vec2};

use super::{MapWorkspace, palette};
use crate::document::Node;
use crate::editor::actions::{self, Action};
use crate::editor::message::{Edit, Message};
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::{fields, problems};
use crate::model::speech::Phrase;
use crate::model::{Cell, Direction, Map, Style};
use crate::view::art::{COLOURS, TILESETS};
use crate::view::sprite::Sprite;

const WALLS: [Phrase; TILESETS as usize] = [
    phrase!("Stone"),
    phrase!("Brick"),
    phrase!("Cave"),
    phrase!("Hedge"),
    phrase!("Timber"),
    phrase!("Basalt"),
];
const FLOORS: [Phrase; TILESETS as usize] = [
    phrase!("Flagstones"),
    phrase!("Earth"),
    phrase!("Grass"),
    phrase!("Planks"),
    phrase!("Tiles"),
    phrase!("Ash"),
];
const TINTS: [Phrase; COLOURS as usize] = [
    phrase!("grey"),
    phrase!("sand"),
    phrase!("green"),
    phrase!("blue"),
    phrase!("red"),
    phrase!("violet"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Look,
    Exits,
    Bot,
    Generate,
}

impl MapWorkspace {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, map: &Map, cx: &mut PanelContext) {
        problems::show(ui, cx);
        if let Some(cell) = self.solver.show(ui, map, cx) {
            self.highlight(cell);
        }
        let is_location = cx.location.is_some();
        if !is_location && self.tab == Tab::Exits {
            self.tab = Tab::Look;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in [
                (Tab::Look, tr!("tab|Look")),
                (Tab::Exits, tr!("Exits")),
                (Tab::Bot, tr!("Bot")),
                (Tab::Generate, tr!("Generate")),
            ] {
                if (is_location || tab != Tab::Exits)
                    && widgets::tab(ui, None, name, self.tab == tab).clicked()
                {
                    self.tab = tab;
                }
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Look => self.look_tab(ui, map, cx),
            Tab::Exits => self.exits_tab(ui, map, cx),
            Tab::Bot => self.trials.show(ui, cx),
            Tab::Generate => self.generator.show(ui, cx),
        });
    }

    fn look_tab(&mut self, ui: &mut Ui, map: &Map, cx: &mut PanelContext) {
        let mut edited = map.clone();
        widgets::labelled(ui, tr!("Title"), |ui| {
            widgets::text_field(ui, Id::new("map title"), &mut edited.title, tr!("Untitled"), 1)
        });
        widgets::labelled(ui, tr!("Author"), |ui| {
            widgets::text_field(ui, Id::new("map author"), &mut edited.author, tr!("Nobody"), 1)
        });
        if edited != *map
            && let Some(edit) = self.replacement(cx.document, phrase!("Retitle the map"), edited)
        {
            cx.send(Message::Edit(Edit { joins_field: true, ..edit }));
        }
        self.styles(ui, map, true, cx);
        self.styles(ui, map, false, cx);
        widgets::heading(ui, tr!("Show"));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for row in actions::rows().filter(|row| matches!(row.action, Action::Overlay(_))) {
                let chip = egui::Button::new(RichText::new(row.label.said()).size(12.0))
                    .selected(cx.is_on(row.action));
                cx.choose_on_click(ui.add(chip), row.action);
            }
        });
    }

    /// A row of tilesets and a row of colours. Pointing at one tries it on the map.
    fn styles(&mut self, ui: &mut Ui, map: &Map, of_walls: bool, cx: &mut PanelContext) {
        let (kind, names, present) = if of_walls {
            (tr!("Walls"), WALLS, map.wall_style)
        } else {
            (tr!("Floor"), FLOORS, map.floor_style)
        };
        let (tileset, tint) = (present.tileset() % TILESETS, present.colour() % COLOURS);
        let name = |style: Style| {
            format!(
                "{}, {}",
                names[usize::from(style.tileset())],
                TINTS[usize::from(style.colour())]
            )
        };
        widgets::heading(ui, &format!("{kind}: {}", name(Style::new(tileset, tint))));
        let tilesets: Vec<_> = (0..TILESETS).map(|tileset| Style::new(tileset, tint)).collect();
        let tints: Vec<_> = (0..COLOURS).map(|tint| Style::new(tileset, tint)).collect();
        for (row, height) in [(tilesets, 32.0), (tints, 18.0)] {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for style in row {
                    let (rect, response) = widgets::swatch(ui, vec2(42.0, height), &name(style));
                    let sprite =
                        if of_walls { Sprite::wall(style, 10) } else { Sprite::floor(style, 0, 0) };
                    for offset in [0.0, 32.0] {
                        let tile = egui::Rect::from_min_size(
                            rect.min + vec2(offset, 0.0),
                            Vec2::splat(32.0),
                        );
                        cx.textures.sprite(&ui.painter().with_clip_rect(rect), sprite, tile);
                    }
                    widgets::swatch_rim(ui, &response, style == Style::new(tileset, tint));
                    let styles =
                        if of_walls { (style, map.floor_style) } else { (map.wall_style, style) };
                    if response.hovered() {
                        self.style_preview = Some(styles);
                    }
                    if response.on_hover_text(name(style)).clicked() {
                        let mut restyled = map.clone();
                        (restyled.wall_style, restyled.floor_style) = styles;
                        self.replace_map(phrase!("Change the style"), restyled, cx);
                    }
                }
            });
        }
    }

    /// Each direction that has an exit or a cell: where it leads, and whether the two agree.
    fn exits_tab(&mut self, ui: &mut Ui, map: &Map, cx: &mut PanelContext) {
        let Some(location) = cx.location.and_then(|id| cx.document.location(id)) else {
            return;
        };
        for direction in Direction::ALL {
            let has_cell = !map.find(|cell| cell == Cell::Exit(direction)).is_empty();
            let to = location.exit(direction).and_then(|exit| Node::of(exit.destination));
            if !has_cell && to.is_none() {
                continue;
            }
            let is_reached =
                self.solver.report().is_none_or(|report| report.exits.contains(&direction));
            let (state, ink) = match to {
                None => (tr!("leads nowhere"), colour::GOLD),
                Some(_) if !has_cell => (tr!("has no cell"), colour::GOLD),
                Some(_) if !is_reached => (tr!("isn't reached"), colour::BAD),
                Some(_) => (tr!("is reached"), colour::GOOD),
            };
            ui.push_id(direction, |ui| {
                ui.horizontal_top(|ui| {
                    let cell = Cell::Exit(direction);
                    if palette::swatch(ui, map, cell, self.brush.ink == cell, cx) {
                        self.choose_cell(cell);
                    }
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.label(
                            RichText::new(format!("{} {state}", direction.said()))
                                .size(12.0)
                                .color(ink),
                        );
                        ui.horizontal(|ui| {
                            let width = ui.available_width() - 32.0;
                            fields::destination_choice(ui, location.id, direction, width, cx);
                            if let Some(to) = to
                                && widgets::small_button(ui, Glyph::Redo, tr!("Go there"))
                            {
                                cx.send(Message::GoTo { node: to, into_map: true });
                            }
                        });
                    });
                })
            });
        }
        if cx.is_enabled(Action::AddExitCells) {
            cx.named_button(ui, Action::AddExitCells);
        }
        widgets::note(
            ui,
            tr!("Paint an exit cell from the palette, then choose here where it leads."),
        );
    }
}
