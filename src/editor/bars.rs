//! The menu bar and the status bar, and the buttons that the table of actions gives any panel.

use egui::{Align, Button, Context, Layout, Rect, RichText, TopBottomPanel, Ui, vec2};

use super::actions::{Action, MENUS, Menu};
use super::files::Errand;
use super::look::{self, Glyph, colour};
use super::{Editor, Workspace};
use crate::document::Node;
use crate::dungeon::Class;
use crate::format::Source;

impl Editor {
    pub(super) fn top_bar(&mut self, ctx: &Context) {
        let frame = look::bar_frame();
        TopBottomPanel::top("menus").exact_height(34.0).frame(frame).show(ctx, |ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            egui::menu::bar(ui, |ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                ui.spacing_mut().item_spacing.x = 2.0;
                for menu in MENUS {
                    ui.menu_button(menu.name, |ui| self.menu(ui, menu));
                }
                ui.separator();
                for action in [Action::Save, Action::Undo, Action::Redo] {
                    self.tool_button(ui, action);
                }
                ui.separator();
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.named_button(ui, Action::Leave);
                    ui.add_space(4.0);
                    self.play_buttons(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.tabs(ui));
                });
            });
        });
    }

    fn menu(&mut self, ui: &mut Ui, menu: &Menu) {
        ui.set_min_width(250.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.ctx().screen_rect().height() - 60.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                for (index, group) in menu.groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for row in *group {
                        self.menu_entry(ui, row.action);
                        if row.action == Action::Open {
                            self.recent_menu(ui);
                        }
                    }
                }
            },
        );
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        ui.menu_button(look::indented("Open recent"), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let recent = self.preferences.recent.iter().cloned().map(Source::Path);
            for source in recent.chain([Source::BuiltIn]).collect::<Vec<_>>() {
                let button = match source.path() {
                    Some(path) => ui
                        .button(path.file_name().unwrap_or_default().to_string_lossy())
                        .on_hover_text(path.to_string_lossy()),
                    None => ui.button("The built-in adventure"),
                };
                if button.clicked() {
                    ui.close_menu();
                    self.run_errand(Errand::Open(source));
                }
            }
        });
    }

    pub(super) fn menu_entry(&mut self, ui: &mut Ui, action: Action) {
        let (row, enabled, on) = (action.row(), self.is_enabled(action), self.is_on(action));
        let button = Button::new(look::indented(row.label)).shortcut_text(row.shortcut());
        let response = ui.add_enabled(enabled, button).on_hover_text(row.help);
        if let Some(glyph) = row.glyph.or(on.then_some(Glyph::Tick)) {
            let place = Rect::from_center_size(
                response.rect.left_center() + vec2(12.0, 0.0),
                vec2(14.0, 14.0),
            );
            glyph.paint(ui.painter(), place, look::ink(enabled, on));
        }
        if response.clicked() {
            ui.close_menu();
            self.chosen.push(action);
        }
    }

    /// A square button with the action's icon.
    pub(super) fn tool_button(&mut self, ui: &mut Ui, action: Action) {
        let row = action.row();
        let button = look::IconButton {
            glyph: row.glyph.unwrap_or(Glyph::Tick),
            name: row.label,
            on: self.is_on(action),
            side: 28.0,
        };
        let response = ui.add_enabled(self.is_enabled(action), button);
        self.choose_on_click(response, action);
    }

    /// A button with the action's icon and name.
    pub(super) fn named_button(&mut self, ui: &mut Ui, action: Action) {
        let row = action.row();
        let enabled = self.is_enabled(action);
        let response =
            ui.add_enabled_ui(enabled, |ui| look::button(ui, row.glyph, row.label)).inner;
        self.choose_on_click(response, action);
    }

    pub(super) fn choose_on_click(&mut self, response: egui::Response, action: Action) {
        let row = action.row();
        let tip = |ui: &mut Ui| look::tip(ui, row.label, &row.shortcut(), row.help);
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
            self.chosen.push(action);
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui) {
        let play = ui.add_enabled_ui(self.is_enabled(Action::Play), |ui| {
            look::primary(ui, Some(Glyph::Play), "Playtest")
        });
        self.choose_on_click(play.inner, Action::Play);
        ui.add_space(4.0);
        for class in Class::ALL.into_iter().rev() {
            let action = Action::Hero(class);
            let (rect, response) = look::swatch(ui, vec2(28.0, 28.0), action.row().label);
            self.sheets.portrait(ui.painter(), rect.shrink(2.0), class, self.is_on(action));
            look::swatch_rim(ui, &response, self.is_on(action));
            self.choose_on_click(response, action);
        }
        ui.add_space(4.0);
        self.tool_button(ui, Action::Commands);
    }

    /// The project's name, then the open map's: a trail to click along.
    fn tabs(&mut self, ui: &mut Ui) {
        ui.set_clip_rect(ui.max_rect().expand2(vec2(0.0, 4.0)));
        let is_map = self.document().lone_map().is_some();
        let glyph = if is_map { Glyph::Map } else { Glyph::Graph };
        let is_open = is_map || self.workspace == Workspace::Graph;
        let first = look::tab(ui, Some(glyph), &look::shortened(&self.project.name(), 28), is_open);
        if !is_map {
            self.choose_on_click(first, Action::ShowGraph);
        }
        if let Some(id) = self.map.location.filter(|&id| self.document().map_of(id).is_some()) {
            let name = look::shortened(&self.graph.name(self.document(), Node::Location(id)), 28);
            if look::tab(ui, Some(Glyph::Map), &name, !is_open).clicked() {
                self.workspace = Workspace::Map;
            }
        }
        if !self.project.history.is_saved() {
            ui.add_space(6.0);
            ui.label(RichText::new("• unsaved").color(colour::GOLD));
        }
    }

    pub(super) fn status_bar(&mut self, ctx: &Context) {
        TopBottomPanel::bottom("status").exact_height(26.0).frame(look::bar_frame()).show(
            ctx,
            |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (zoom, hint) = match self.workspace {
                        Workspace::Map => self.map.status(self.project.history.document()),
                        Workspace::Graph => self.graph.status(),
                    };
                    let fit = ui.add(Button::new(format!("{:.0}%", zoom * 100.0)).frame(false));
                    self.choose_on_click(fit, Action::Fit);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        if self.dialog.is_some() || !self.accents.strip(ui) {
                            ui.add(
                                egui::Label::new(RichText::new(hint).color(colour::DIM)).truncate(),
                            );
                        }
                    });
                });
            },
        );
    }
}
