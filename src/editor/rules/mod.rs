//! The pages of the inspector that are about rules, and the rules' rows on other forms.

mod conditions;
mod effects;
mod form;
mod list;
mod patterns;
mod verbs;
mod words;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Rect, TextFormat, Ui, Vec2, vec2};

use super::graph::{GraphMessage, Selection};
use super::panel::PanelContext;
use super::widgets::{self, Glyph, colour};
use crate::document::Memory;
use crate::model::rule::RuleId;
pub use patterns::{gate_button, place_buttons, thing_buttons};

/// It lies over the form of whatever else is selected, which is what *back* returns to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// Every rule, flag and counter.
    List,
    Rule(RuleId),
    Memory(Memory),
}

pub fn show(page: &Page, selection: &mut Selection, ui: &mut Ui, cx: &mut PanelContext) {
    match page {
        Page::List => list::all_rules(ui, selection, cx),
        Page::Rule(id) => form::rule_form(ui, *id, selection, cx),
        Page::Memory(memory) => list::memory_form(ui, memory, selection, cx),
    }
}

/// Each rule as a sentence, which a click opens.
pub fn rule_rows(ui: &mut Ui, rules: &[RuleId], cx: &mut PanelContext) {
    const MOST: usize = 100;
    rules.iter().take(MOST).for_each(|&id| rule_row(ui, id, cx));
    if rules.len() > MOST {
        widgets::note(ui, &tr!("And {0} more, which a search finds.", rules.len() - MOST));
    }
}

fn rule_row(ui: &mut Ui, id: RuleId, cx: &mut PanelContext) {
    let (rule, words) = (&cx.document.rules()[id.0], cx.wording());
    let mut job = LayoutJob::default();
    for (part, ink) in words.parts(rule).into_iter().zip([colour::TEXT, colour::TEAL, colour::DIM])
    {
        job.append(&part, 0.0, TextFormat::simple(FontId::proportional(12.5), ink));
    }
    (job.wrap.max_width, job.wrap.max_rows) = (ui.available_width() - 50.0, 4);
    let sentence = ui.painter().layout_job(job);
    let size = vec2(ui.available_width(), sentence.size().y + 10.0);
    let (rect, response) = widgets::swatch(ui, size, &sentence.job.text);
    let fill =
        if response.hovered() || response.has_focus() { colour::RAISED } else { colour::BAR };
    ui.painter().rect_filled(rect, 4.0, fill);
    let worst = cx.problems.of_rule(id).next().map(|it| colour::of_severity(it.code.severity()));
    let (glyph, ink) = worst.map_or((Glyph::Bolt, colour::PINK), |ink| (Glyph::Warning, ink));
    let mark = Rect::from_min_size(rect.min + vec2(6.0, 6.0), Vec2::splat(13.0));
    glyph.paint(ui.painter(), mark, ink);
    ui.painter().galley(rect.min + vec2(25.0, 5.0), sentence, Color32::PLACEHOLDER);
    let (corner, font) = (rect.right_top() + vec2(-6.0, 6.0), FontId::proportional(11.0));
    ui.painter().text(corner, Align2::RIGHT_TOP, id.0 + 1, font, colour::FAINT);
    if response.clicked() {
        cx.send(GraphMessage::Open(Page::Rule(id)));
    }
}

/// Leads to the form under this page, or with none to the list.
fn back_button(ui: &mut Ui, selection: &mut Selection, cx: &PanelContext) {
    let item = selection.item.and_then(|index| cx.document.outline().items.get(index));
    let under = item.map(|it| cx.thing_name(it)).or(selection.only().map(|node| cx.name(node)));
    let name = widgets::shortened(under.as_deref().unwrap_or(tr!("all rules")), 30);
    if widgets::button(ui, Some(Glyph::Undo), &tr!("Back to {0}", name)).clicked() {
        selection.close_page();
    }
}
