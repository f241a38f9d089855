//! Buttons that work by keyboard, mouse or pad. A screen lists its buttons afresh when asked,
//! and a `Focus` remembers which one is chosen.

use super::context::Context;
use super::controls::{Device, Nav};
use super::frame::PAGE;
use super::{Event, MouseButton};
use crate::model::Side;
use crate::sound::Effect;
use crate::view::font::Font;
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, Rect};

pub const BUTTON_HEIGHT: i32 = 21;

/// The width of the end of a button's value that a click turns back.
const VALUE_WIDTH: i32 = 110;

#[derive(Clone, Debug)]
pub struct Button<A> {
    pub area: Rect,
    pub action: A,
    pub face: Face,
}

#[derive(Clone, Debug)]
pub enum Face {
    Label(String),
    Icon(Sprite, Colour),
    /// An icon, and a label after it.
    Named(Sprite, String),
    /// Nothing shows until it has the focus.
    Unseen,
    /// A label, and a remark at the right.
    Noted(String, String),
    /// A label, and a value that left and right turn.
    Dial(String, String),
    /// The screen draws what is in it.
    Blank,
}

impl Face {
    /// How wide a button must be to show a label whole.
    pub fn width(&self, font: &Font) -> i32 {
        match self {
            Self::Label(label) => font.width(label) + 16,
            Self::Named(_, label) => font.width(label) + 32,
            _ => BUTTON_HEIGHT,
        }
    }
}

impl<A> Button<A> {
    pub fn new(area: Rect, label: impl Into<String>, action: A) -> Self {
        Self { area, action, face: Face::Label(label.into()) }
    }

    /// Buttons one under another, centred on the page from `top` down.
    pub fn column(top: i32, width: i32, faces: impl IntoIterator<Item = (Face, A)>) -> Vec<Self> {
        let first = Rect::new((PAGE.w - width) / 2, top, width, BUTTON_HEIGHT);
        faces
            .into_iter()
            .enumerate()
            .map(|(row, (face, action))| Self { area: first.row(row, 3), action, face })
            .collect()
    }

    /// Labelled buttons side by side, centred on the page.
    pub fn row(top: i32, width: i32, labels: Vec<(&str, A)>) -> Vec<Self> {
        const GAP: i32 = 6;
        let first = Rect::new(
            (PAGE.w - (width + GAP) * labels.len() as i32 + GAP) / 2,
            top,
            width,
            BUTTON_HEIGHT,
        );
        labels
            .into_iter()
            .enumerate()
            .map(|(place, (label, action))| Self::new(first.column(place, GAP), label, action))
            .collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, focused: bool) {
        if matches!(self.face, Face::Unseen) && !focused {
            return;
        }
        canvas.border(self.area, if focused { Border::Focused } else { Border::Button });
        let colour = if focused { Colour::GOLD } else { Colour::PAPER };
        let inside = self.area.centred(self.area.w - 16, self.area.h);
        match &self.face {
            Face::Label(label) => canvas.label(
                label,
                self.area.centred(self.area.w - 8, self.area.h),
                Align::Centre,
                colour,
            ),
            Face::Icon(sprite, tint) => canvas.stretched(*sprite, self.area.centred(16, 16), *tint),
            Face::Named(sprite, label) => {
                canvas.sprite(*sprite, self.area.x + 5, self.area.y + 2);
                canvas.label(
                    label,
                    Rect { w: inside.w - 16, ..inside.shifted(16, 0) },
                    Align::Left,
                    colour,
                );
            }
            Face::Noted(label, note) => {
                let note = canvas.font().shortened(note, inside.w * 3 / 5);
                canvas.label(
                    label,
                    Rect { w: inside.w - canvas.font().width(&note) - 6, ..inside },
                    Align::Left,
                    colour,
                );
                canvas.label(&note, inside, Align::Right, Colour::DIM);
            }
            Face::Dial(label, value) => {
                let dial = self.dial();
                canvas.label(label, Rect { w: dial.x - inside.x, ..inside }, Align::Left, colour);
                canvas.label(value, dial, Align::Centre, colour);
                for (arrow, align) in [("←", Align::Left), ("→", Align::Right)] {
                    canvas.label(
                        arrow,
                        dial,
                        align,
                        if focused { Colour::GOLD } else { Colour::FAINT },
                    );
                }
            }
            Face::Blank | Face::Unseen => {}
        }
    }

    fn dial(&self) -> Rect {
        let w = VALUE_WIDTH.min(self.area.w / 2);
        Rect { x: self.area.right() - 8 - w, w, ..self.area }
    }
}

/// What an event did to a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<A> {
    Picked(A),
    /// A dial was turned backwards. Turning it forwards picks it.
    TurnedBack(A),
    Back,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Focus(pub usize);

impl Focus {
    pub fn button<'a, A>(&self, buttons: &'a [Button<A>]) -> Option<&'a Button<A>> {
        buttons.get(self.0).or(buttons.last())
    }

    pub fn move_to<A>(&mut self, buttons: &[Button<A>], wanted: impl Fn(&A) -> bool) -> bool {
        buttons
            .iter()
            .position(|button| wanted(&button.action))
            .map(|index| self.0 = index)
            .is_some()
    }

    pub fn handle<A: Clone>(
        &mut self,
        buttons: &[Button<A>],
        event: &Event,
        cx: &mut Context,
    ) -> Option<Choice<A>> {
        self.0 = self.0.min(buttons.len().saturating_sub(1));
        let before = self.0;
        let choice = self.choice(buttons, event, cx);
        match choice {
            Some(Choice::Back) => cx.sound(Effect::MenuBack),
            Some(_) => cx.sound(Effect::MenuPick),
            None if self.0 != before => cx.sound(Effect::MenuMove),
            None => {}
        }
        choice
    }

    pub fn draw<A>(&self, buttons: &[Button<A>], canvas: &mut Canvas) {
        for (index, button) in buttons.iter().enumerate() {
            button.draw(canvas, index == self.0.min(buttons.len() - 1));
        }
    }

    fn choice<A: Clone>(
        &mut self,
        buttons: &[Button<A>],
        event: &Event,
        cx: &mut Context,
    ) -> Option<Choice<A>> {
        let viewport = cx.viewport;
        let under =
            |at| buttons.iter().position(|button| button.area.contains(viewport.to_point(at)));
        match *event {
            Event::Pointer(at) => self.0 = under(at)?,
            Event::Mouse { at, button: MouseButton::Left, pressed: true } => {
                self.0 = under(at)?;
                cx.controls.last_used = Device::FirstKeys;
                let button = &buttons[self.0];
                let back_arrow = Rect { w: 24, ..button.dial() }.shifted(-8, 0);
                let turns_back = matches!(button.face, Face::Dial(..))
                    && back_arrow.contains(viewport.to_point(at));
                return Some(if turns_back { Choice::TurnedBack } else { Choice::Picked }(
                    button.action.clone(),
                ));
            }
            _ => {}
        }
        let (device, nav) = Nav::of(event, &cx.settings.bindings)?;
        if nav == Nav::Back {
            return Some(Choice::Back);
        }
        let button = self.button(buttons)?;
        match (nav, &button.face) {
            (Nav::Move(Side::West), Face::Dial(..)) => {
                Some(Choice::TurnedBack(button.action.clone()))
            }
            (Nav::Move(Side::East), Face::Dial(..)) => Some(Choice::Picked(button.action.clone())),
            (Nav::Move(side), _) => {
                let areas = buttons.iter().map(|button| button.area).enumerate();
                self.0 = towards(button.area, side, areas.clone())
                    .or_else(|| wrapped(button.area, side, areas))?;
                None
            }
            _ => {
                cx.controls.last_used = device;
                Some(Choice::Picked(button.action.clone()))
            }
        }
    }
}

/// Which part of a long list is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Page<const ROWS: usize>(usize);

impl<const ROWS: usize> Page<ROWS> {
    pub const fn holding(index: usize) -> Self {
        Self(index / ROWS)
    }

    /// The entries on it, each with its place in the whole list.
    pub fn of<T>(self, list: &[T]) -> impl Iterator<Item = (usize, &T)> + Clone {
        list.iter().enumerate().skip(self.0 * ROWS).take(ROWS)
    }

    /// The one after it, going round, unless the list has only one.
    pub fn next<T>(self, list: &[T]) -> Option<Self> {
        (list.len() > ROWS).then(|| Self((self.0 + 1) % list.len().div_ceil(ROWS)))
    }
}

/// Which of `areas` comes next from `from` towards a side, favouring those in line with it.
pub fn towards<T>(from: Rect, side: Side, areas: impl Iterator<Item = (T, Rect)>) -> Option<T> {
    let distance = |to: Rect| {
        let gap_x = (to.x - from.right()).max(from.x - to.right());
        let gap_y = (to.y - from.bottom()).max(from.y - to.bottom());
        let (along, across) = match side {
            Side::North => (from.y - to.bottom(), gap_x),
            Side::South => (to.y - from.bottom(), gap_x),
            Side::West => (from.x - to.right(), gap_y),
            Side::East => (to.x - from.right(), gap_y),
        };
        (along >= 0 && across <= 2 * along + 60).then(|| along + 3 * (across + 1).max(0))
    };
    areas
        .filter_map(|(item, area)| Some((distance(area)?, item)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, item)| item)
}

/// Going past the top or bottom of a menu comes in at the other end.
fn wrapped<T>(from: Rect, side: Side, areas: impl Iterator<Item = (T, Rect)>) -> Option<T> {
    let (_, dy) = side.delta();
    towards(from.shifted(0, -dy * 2 * PAGE.h), side, areas).filter(|_| dy != 0)
}

/// The choice after `current`, or before it, going round.
pub fn turned<T: Copy + PartialEq>(choices: &[T], current: T, forwards: bool) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index + if forwards { 1 } else { choices.len() - 1 }) % choices.len()]
}

/// The large line at the top of a page.
pub fn heading(canvas: &mut Canvas, text: &str) {
    canvas.heading(text, Rect::new(12, 8, PAGE.w - 24, 30), Align::Centre, Colour::GOLD);
}
