//! Accented letters on a keyboard that has none:
//! a strip of letters to click, and F4 to put the next accent on the letter before the cursor.

use egui::{Button, Context, Event, Id, Key, Modifiers, Rect, Response, TextEdit, Ui, vec2};

const LOWER: &str = "áàéèíïóòúüñç·¿¡«»’…";
const UPPER: &str = "ÁÀÉÈÍÏÓÒÚÜÑÇ";

/// F4 goes round each of these.
const ROUNDS: &[&str] = &[
    "aáàäâãå",
    "eéèëê",
    "iíïìî",
    "oóòöôõø",
    "uúüùû",
    "nñ",
    "cç",
    "yýÿ",
    "sß",
    "AÁÀÄÂÃÅ",
    "EÉÈËÊ",
    "IÍÏÌÎ",
    "OÓÒÖÔÕØ",
    "UÚÜÙÛ",
    "NÑ",
    "CÇ",
    ".·…",
    "?¿",
    "!¡",
    "<«",
    ">»",
    "'’",
];

#[derive(Default)]
pub struct Accents {
    /// The text field that has the keyboard, or had it until the pointer went to the strip.
    field: Option<Id>,
    was_typing: bool,
    needs_strip: bool,
    strip: Option<Rect>,
    clicked: Option<char>,
}

pub fn is_typing(ctx: &Context) -> bool {
    ctx.memory(egui::Memory::focused).is_some_and(|id| TextEdit::load_state(ctx, id).is_some())
}

impl Accents {
    /// Types the letter that was clicked in the last frame.
    pub fn begin_frame(&mut self, ctx: &Context, needs_strip: bool) {
        self.needs_strip = needs_strip;
        self.was_typing = self.field.is_some();
        if let Some((field, letter)) = self.field.zip(self.clicked.take()) {
            ctx.memory_mut(|memory| memory.request_focus(field));
            ctx.input_mut(|input| input.events.push(Event::Text(letter.into())));
        }
        let pointed = self.strip.take().zip(ctx.pointer_latest_pos());
        if is_typing(ctx) {
            self.field = ctx.memory(egui::Memory::focused);
        } else if !pointed.is_some_and(|(strip, at)| strip.contains(at)) {
            self.field = None;
        }
    }

    /// Whether a field had the keyboard in the last frame. Escape takes it away before we look.
    pub fn was_typing(&self) -> bool {
        self.was_typing
    }

    /// Shows the letters, and says so, if they are needed and there is a field to type them in.
    pub fn strip(&mut self, ui: &mut Ui) -> bool {
        if self.field.is_none() || !self.needs_strip {
            return false;
        }
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding = vec2(2.0, 1.0);
            for letter in LOWER.chars().chain(UPPER.chars()) {
                if ui.add(Button::new(letter.to_string()).min_size(vec2(19.0, 20.0))).clicked() {
                    self.clicked = Some(letter);
                    ui.ctx().request_repaint();
                }
            }
            super::note(ui, tr!("  or F4 after a letter"));
        });
        self.strip = Some(row.response.rect);
        true
    }
}

/// A field of one row, or with more `rows` a box that grows.
pub fn text_field(ui: &mut Ui, id: Id, text: &mut String, hint: &str, rows: usize) -> Response {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let presses = if has_focus {
        ui.input_mut(|it| it.count_and_consume_key(Modifiers::NONE, Key::F4))
    } else {
        0
    };
    let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    for _ in 0..presses {
        accent(text, cursor.map_or(0, |range| range.primary.index));
    }
    let field = if rows > 1 {
        TextEdit::multiline(text).desired_rows(rows)
    } else {
        TextEdit::singleline(text)
    };
    let limit = if rows > 1 { 20_000 } else { 240 };
    let hint_text = egui::RichText::new(hint).color(super::colour::FAINT);
    let mut response = ui.add(
        field
            .id(id)
            .hint_text(hint_text)
            .char_limit(limit)
            .margin(vec2(5.0, 3.0))
            .desired_width(f32::INFINITY),
    );
    if presses > 0 {
        response.mark_changed();
    }
    response
}

/// Puts the next accent on the letter before the `cursor`th.
fn accent(text: &mut String, cursor: usize) -> Option<()> {
    let (start, letter) = text.char_indices().nth(cursor.checked_sub(1)?)?;
    let round = ROUNDS.iter().find(|round| round.contains(letter))?;
    let next = round.chars().cycle().skip_while(|&other| other != letter).nth(1)?;
    text.replace_range(start..start + letter.len_utf8(), &next.to_string());
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_every_letter_on_offer() {
        let letters = [LOWER, UPPER, &ROUNDS.concat(), "•×"].concat();
        let _ = Context::default().run(egui::RawInput::default(), |ctx| {
            assert!(
                ctx.fonts(|fonts| fonts.has_glyphs(&egui::FontId::proportional(13.0), &letters))
            );
        });
    }
}
