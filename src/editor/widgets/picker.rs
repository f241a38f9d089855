//! A drop-down that is only as wide as its words, so that a row of them reads as a sentence.
//! Typing narrows its list, and may name something new.

use egui::{
    AboveOrBelow, Button, Color32, Id, Key, PopupCloseBehavior, Response, RichText, ScrollArea,
    Shape, Stroke, TextWrapMode, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{Glyph, ROW, button, colour, list_row, shortened, text_field};
use crate::story::fold;

pub struct Choice<T> {
    pub value: T,
    pub name: String,
    pub icon: Option<(Glyph, Color32)>,
    pub note: String,
}

impl<T> Choice<T> {
    pub fn new(value: T, name: impl Into<String>) -> Self {
        Self { value, name: name.into(), icon: None, note: String::new() }
    }

    /// One that doesn't exist until it is chosen.
    pub fn invented(value: T, name: String) -> Self {
        Self { icon: Some((Glyph::Plus, colour::GOOD)), ..Self::new(value, name) }
    }
}

/// Gives the choices that what was typed could become.
type Invent<'a, T> = &'a dyn Fn(&str) -> Vec<Choice<T>>;

pub struct Picker<'a, T> {
    id: Id,
    button: Response,
    hint: &'a str,
    invent: Option<Invent<'a, T>>,
}

impl<'a, T> Picker<'a, T> {
    /// A word of a sentence. `salt` tells it from the others in its row.
    pub fn word(ui: &mut Ui, salt: &str, shown: &str, ink: Color32) -> Self {
        let words = RichText::new(format!("{}    ", shortened(shown, 40))).color(ink);
        let button = ui.add(Button::new(words).wrap_mode(TextWrapMode::Extend));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, shown));
        let tip = button.rect.right_center() + vec2(-11.0, 3.0);
        let arrow = vec![tip, tip + vec2(-4.0, -5.0), tip + vec2(4.0, -5.0)];
        ui.painter().add(Shape::convex_polygon(arrow, colour::DIM, Stroke::NONE));
        Self { id: ui.id().with(salt), button, hint: tr!("Find"), invent: None }
    }

    /// A button that adds whatever is chosen.
    pub fn adder(ui: &mut Ui, name: &str) -> Self {
        let button = button(ui, Some(Glyph::Plus), name);
        Self { id: ui.id().with(name), button, hint: tr!("Find"), invent: None }
    }

    /// Says `help` when it is pointed at.
    pub fn explained(self, help: &str) -> Self {
        Self { button: self.button.on_hover_text(help), ..self }
    }

    pub fn or_invent(self, hint: &'a str, invent: Invent<'a, T>) -> Self {
        Self { hint, invent: Some(invent), ..self }
    }

    /// Returns the choice, once one is made. `choices` is called only while the list is open.
    pub fn choose(self, ui: &Ui, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
        popup(ui, self.id, &self.button, |ui| self.list(ui, choices()))
    }

    fn list(&self, ui: &mut Ui, mut choices: Vec<Choice<T>>) -> Option<T> {
        const MOST_ROWS: usize = 12;
        ui.set_width(if choices.iter().any(|it| !it.note.is_empty()) { 340.0 } else { 270.0 });
        let (field, mut query, mut entered) = (self.id.with("query"), String::new(), false);
        if choices.len() > MOST_ROWS || self.invent.is_some() {
            if !self.button.clicked() {
                query = ui.data(|data| data.get_temp(field)).unwrap_or_default();
            }
            entered = ui.input(|input| input.key_pressed(Key::Enter)) && !self.button.clicked();
            ui.memory_mut(|memory| memory.request_focus(field));
            text_field(ui, field, &mut query, self.hint, 1);
            ui.data_mut(|data| data.insert_temp(field, query.clone()));
        }
        let (typed, wanted) = (query.trim(), fold(query.trim()));
        choices.retain(|choice| fold(&choice.name).contains(&wanted));
        let is_new = !typed.is_empty() && choices.iter().all(|it| fold(&it.name) != wanted);
        choices.extend(self.invent.filter(|_| is_new).into_iter().flat_map(|it| it(typed)));

        let mut chosen = (entered && !typed.is_empty() && !choices.is_empty()).then_some(0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ROW * choices.len().min(MOST_ROWS) as f32;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW, choices.len(), |ui, rows| {
            for (index, it) in choices.iter().enumerate().take(rows.end).skip(rows.start) {
                if list_row(ui, it.icon, &it.name, &shortened(&it.note, 26), false).clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen.map(|index| choices.swap_remove(index).value)
    }
}

/// Shows `contents` from a click on `button` until they give an answer.
pub fn popup<T>(
    ui: &Ui,
    id: Id,
    button: &Response,
    contents: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    let has_room = button.rect.bottom() + 320.0 < ui.ctx().screen_rect().bottom();
    let side = if has_room { AboveOrBelow::Below } else { AboveOrBelow::Above };
    let closing = PopupCloseBehavior::CloseOnClickOutside;
    let answer = egui::popup::popup_above_or_below_widget(ui, id, button, side, closing, contents);
    answer.flatten().inspect(|_| ui.memory_mut(egui::Memory::close_popup))
}
