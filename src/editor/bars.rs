//! The menu bar and the status bar.

use egui::{Align, Button, Context, Layout, RichText, TopBottomPanel, Ui, vec2};

use super::Request;
use super::Workspace;
use super::actions::{Action, MENUS, Menu};
use super::files::{AfterClose, FileMessage};
use super::message::Message;
use super::panel::PanelContext;
use super::widgets::{self, Accents, Glyph, colour};
use crate::document::Node;
use crate::dungeon::Class;
use crate::format::Source;
use crate::locale::Locale;
use crate::model::LocationId;
use crate::story;

/// `open_map` is the location whose map has a tab.
pub fn top_bar(ctx: &Context, open_map: Option<LocationId>, cx: &mut PanelContext) {
    let frame = widgets::bar_frame();
    TopBottomPanel::top("menus").exact_height(34.0).frame(frame).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 28.0;
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for menu in MENUS {
                ui.menu_button(menu.name.said(), |ui| menu_entries(ui, menu, cx));
            }
            ui.separator();
            for action in [Action::Save, Action::Undo, Action::Redo] {
                cx.tool_button(ui, action);
            }
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                cx.named_button(ui, Action::Leave);
                ui.add_space(4.0);
                play_buttons(ui, cx);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| tabs(ui, open_map, cx));
            });
        });
    });
}

fn menu_entries(ui: &mut Ui, menu: &Menu, cx: &mut PanelContext) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let height = ui.ctx().screen_rect().height() - 60.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (index, group) in menu.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for row in *group {
                cx.menu_entry(ui, row.action);
                if row.action == Action::Open {
                    recent_menu(ui, cx);
                }
                if row.action == Action::SmallerPanels {
                    languages(ui, cx);
                }
            }
        }
    });
}

fn recent_menu(ui: &mut Ui, cx: &mut PanelContext) {
    ui.menu_button(widgets::indented(tr!("Open recent")), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let recent = cx.preferences.recent.iter().cloned().map(Source::Path);
        for source in recent.chain(Source::ALL_BUILT_IN) {
            let button = match source.path() {
                Some(path) => ui
                    .button(path.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(path.to_string_lossy()),
                None if source == Source::Example => ui.button(tr!("The example to learn from")),
                None => ui.button(tr!("The built-in adventure")),
            };
            if button.clicked() {
                ui.close_menu();
                cx.send(FileMessage::Close(AfterClose::Open(source)));
            }
        }
    });
}

/// Each goes by its own name, for whoever can't read the present one.
fn languages(ui: &mut Ui, cx: &mut PanelContext) {
    ui.separator();
    for locale in Locale::all() {
        let entry = ui.button(widgets::indented(locale.say(story::Phrase::LanguageName)));
        if locale == Locale::spoken() {
            widgets::menu_glyph(ui, &entry, Glyph::Tick, colour::GOLD);
        }
        if entry.clicked() {
            ui.close_menu();
            cx.send(Message::Request(Request::Language(locale)));
        }
    }
}

fn play_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    let play = ui.add_enabled_ui(cx.is_enabled(Action::Play), |ui| {
        widgets::primary(ui, Some(Glyph::Play), tr!("Playtest"))
    });
    cx.choose_on_click(play.inner, Action::Play);
    if cx.is_enabled(Action::Walkthrough) {
        cx.tool_button(ui, Action::PlayWith);
        let (row, is_open) = (Action::Walkthrough.row(), cx.is_on(Action::Walkthrough));
        // The name gives way to the tabs in a narrow window.
        if ui.available_width() > 560.0 {
            cx.choose_on_click(widgets::tab(ui, row.glyph, row.label.said(), is_open), row.action);
        } else {
            cx.tool_button(ui, row.action);
        }
    }
    ui.add_space(4.0);
    // So do the other heroes, who are in a menu too.
    let has_room = ui.ctx().screen_rect().width() > 1100.0;
    for class in Class::ALL.into_iter().rev() {
        let action = Action::Hero(class);
        if !has_room && !cx.is_on(action) {
            continue;
        }
        let (rect, response) = widgets::swatch(ui, vec2(28.0, 28.0), action.row().label.said());
        cx.textures.portrait(ui.painter(), rect.shrink(2.0), class, cx.is_on(action));
        widgets::swatch_rim(ui, &response, cx.is_on(action));
        cx.choose_on_click(response, action);
    }
    ui.add_space(4.0);
    cx.tool_button(ui, Action::Commands);
}

/// The project's name, then the open map's: a trail to click along.
fn tabs(ui: &mut Ui, open_map: Option<LocationId>, cx: &mut PanelContext) {
    ui.set_clip_rect(ui.max_rect().expand2(vec2(0.0, 4.0)));
    let is_map = cx.document.lone_map().is_some();
    let glyph = if is_map { Glyph::Map } else { Glyph::Graph };
    let is_open = is_map || cx.workspace == Workspace::Graph;
    let open_map = open_map.filter(|&id| cx.document.map_of(id).is_some());
    // The names give way to the mark of unsaved work, and where that isn't enough it comes first.
    let unsaved = (!cx.project.history.is_saved())
        .then(|| RichText::new(tr!("• unsaved")).color(colour::GOLD));
    let font = egui::TextStyle::Body.resolve(ui.style());
    let kept = widgets::widest(ui, &[tr!("• unsaved")], &font) + 30.0;
    let room = (ui.available_width() - kept) / if open_map.is_some() { 2.0 } else { 1.0 };
    let name = fitted(ui, &cx.project.name(), room);
    let (before, after) = if name.is_empty() { (unsaved, None) } else { (None, unsaved) };
    before.into_iter().for_each(|mark| _ = ui.label(mark));
    let first = widgets::tab(ui, Some(glyph), &name, is_open);
    if !is_map {
        cx.choose_on_click(first, Action::ShowGraph);
    }
    if let Some(id) = open_map {
        let name = fitted(ui, &cx.name(Node::Location(id)), room);
        if widgets::tab(ui, Some(Glyph::Map), &name, !is_open).clicked() {
            cx.send(Message::ShowMap);
        }
    }
    if let Some(mark) = after {
        ui.add_space(6.0);
        ui.label(mark);
    }
}

/// As much of `name` as a tab of this width can hold.
fn fitted(ui: &Ui, name: &str, width: f32) -> String {
    const ICON_AND_PADDING: f32 = 36.0;
    let font = egui::TextStyle::Button.resolve(ui.style());
    let mut cuts = (1..=28).rev().map(|most| widgets::shortened(name, most));
    cuts.find(|cut| widgets::widest(ui, &[cut], &font) + ICON_AND_PADDING <= width)
        .unwrap_or_default()
}

/// The accented letters take the place of the `hint` while there is a field to type them in.
pub fn status_bar(
    ctx: &Context,
    (zoom, hint): (f32, String),
    accents: Option<&mut Accents>,
    cx: &mut PanelContext,
) {
    TopBottomPanel::bottom("status").exact_height(26.0).frame(widgets::bar_frame()).show(
        ctx,
        |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let fit = ui.add(Button::new(format!("{:.0}%", zoom * 100.0)).frame(false));
                cx.choose_on_click(fit, Action::Fit);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if !accents.is_some_and(|accents| accents.strip(ui)) {
                        ui.add(egui::Label::new(RichText::new(hint).color(colour::DIM)).truncate());
                    }
                });
            });
        },
    );
}
