//! The choice of a picture: the adventure's own, the stock ones, or a new file.

use egui::{Id, ScrollArea, Ui, vec2};

use super::files::FileMessage;
use super::panel::PanelContext;
use super::widgets::{self, Glyph, colour};
use crate::document::Document;
use crate::format::Source;
use crate::model::rule::{Change, Effect, RuleId};
use crate::model::{EndingId, LocationId};

/// A field that holds a picture, to be filled once a file has been browsed for.
#[derive(Clone, Copy, Debug)]
pub enum PictureSlot {
    Cover,
    Location(LocationId),
    /// A location's description with this index.
    Description(LocationId, usize),
    Ending(EndingId),
    /// A rule's effect with this index.
    Effect(RuleId, usize),
}

impl PictureSlot {
    pub fn fill(self, document: &mut Document, name: String) {
        match self {
            Self::Cover => document.outline_mut().about.cover = Some(name),
            Self::Location(id) => document.change_location(id, |it| it.picture = Some(name)),
            Self::Description(id, index) => document.change_location(id, |it| {
                if let Some(entry) = it.descriptions.get_mut(index) {
                    entry.picture = Some(name);
                }
            }),
            Self::Ending(id) => document.change_ending(id, |it| it.picture = Some(name)),
            Self::Effect(id, index) => document.change_rule(id, |rule| {
                if let Some(Effect::Change(Change::Picture(old), _)) = rule.effects.get_mut(index) {
                    *old = name;
                }
            }),
        }
    }
}

/// A row of a form, for a picture that may be left out.
pub fn picture_row(
    ui: &mut Ui,
    picture: &mut Option<String>,
    slot: PictureSlot,
    cx: &mut PanelContext,
) {
    widgets::labelled(ui, tr!("Picture"), |ui| {
        if let Some(name) = picture_choice(ui, picture.as_deref(), slot, cx) {
            *picture = Some(name);
        }
        if picture.is_some() && widgets::small_button(ui, Glyph::Cross, tr!("No picture")) {
            *picture = None;
        }
    });
}

/// The picture itself, as a button. Returns the choice once one is made.
pub fn picture_choice(
    ui: &mut Ui,
    present: Option<&str>,
    slot: PictureSlot,
    cx: &mut PanelContext,
) -> Option<String> {
    let button = match present {
        Some(name) => tile(ui, name, false, cx),
        None => ui.button(tr!("Choose a picture…")),
    };
    let id = Id::new(("picture", format!("{slot:?}")));
    let answer = widgets::popup(ui, id, &button, |ui| {
        ui.set_width(4.0 * 100.0 + 8.0);
        if widgets::button(ui, Some(Glyph::Folder), tr!("Add a PNG file…")).clicked() {
            cx.send(FileMessage::AddPicture(slot));
            return Some(None);
        }
        let own = cx.project.source.as_ref().map(Source::pictures).unwrap_or_default();
        let is_built_in = cx.project.source == Some(Source::BuiltIn);
        let stock = if is_built_in { Vec::new() } else { Source::stock_pictures() };
        let mut chosen = None;
        ScrollArea::vertical().max_height(270.0).min_scrolled_height(270.0).show(ui, |ui| {
            let groups = [(tr!("Its own"), own), (tr!("Stock"), stock)].into_iter();
            for (heading, names) in groups.filter(|(_, names)| !names.is_empty()) {
                widgets::heading(ui, heading);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                    for name in names {
                        if tile(ui, &name, present == Some(&name), cx).clicked() {
                            chosen = Some(Some(name));
                        }
                    }
                });
            }
        });
        chosen
    });
    answer.flatten()
}

fn tile(ui: &mut Ui, name: &str, is_chosen: bool, cx: &mut PanelContext) -> egui::Response {
    let (rect, response) = widgets::swatch(ui, vec2(96.0, 54.0), name);
    if ui.is_rect_visible(rect) && !cx.textures.picture(ui.painter(), rect, name) {
        ui.painter().rect_filled(rect, 3.0, colour::INK);
        let mark = egui::Rect::from_center_size(rect.center(), vec2(20.0, 20.0));
        Glyph::Warning.paint(ui.painter(), mark, colour::GOLD);
    }
    widgets::swatch_rim(ui, &response, is_chosen);
    response.on_hover_text(name)
}
