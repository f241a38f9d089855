//! The table of controls, in which any key or button can be changed.

use strum::VariantArray;

use crate::app::bindings::{Action, Bindings};
use crate::app::context::Context;
use crate::app::controls::{Device, Switch};
use crate::app::frame::PAGE;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Choice, Focus};
use crate::app::pad::PadId;
use crate::app::screen::{Drawing, Next, Screen};
use crate::app::{Event, Key};
use crate::dungeon::stats::SECOND;
use crate::sound::Effect;
use crate::view::{Align, Border, Colour, LINE, Rect, Ui};

const COLUMNS: [(Device, Ui); 3] = [
    (Device::FirstKeys, Ui::FirstKeys),
    (Device::SecondKeys, Ui::SecondKeys),
    (Device::Pad(PadId(0)), Ui::Gamepad),
];

/// Any button of a pad may be bound, so none can cancel: waiting this long does.
const PATIENCE_TICKS: u32 = 5 * SECOND;

#[derive(Clone, Copy)]
enum Item {
    Binding(Device, Action),
    Defaults,
    Back,
}

#[derive(Default)]
pub struct Rebinding {
    focus: Focus,
    /// The binding that the next press is for, and the ticks left to make it.
    listening: Option<(Device, Action, u32)>,
}

fn cell(column: usize, row: usize) -> Rect {
    Rect::new(100, 58, 107, BUTTON_HEIGHT).column(column, 4).row(row, 2)
}

fn buttons(cx: &Context) -> Vec<Button<Item>> {
    let mut buttons = Vec::new();
    for (row, &action) in Action::VARIANTS.iter().enumerate() {
        for (column, (device, _)) in COLUMNS.into_iter().enumerate() {
            let name = cx.switch_name(device, action);
            buttons.push(Button::new(cell(column + 1, row), name, Item::Binding(device, action)));
        }
    }
    buttons.extend(Button::row(
        322,
        140,
        vec![(cx.say(Ui::Defaults), Item::Defaults), (cx.say(Ui::Back), Item::Back)],
    ));
    buttons
}

impl Screen for Rebinding {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if let Some((device, action, _)) = self.listening {
            if action != Action::Pause && Switch::pressed(event) == Some(Switch::Key(Key::Escape)) {
                self.listening = None;
                return Next::Stay;
            }
            if Switch::pressed(event)
                .is_some_and(|switch| cx.settings.bindings.bind(device, action, switch))
            {
                self.listening = None;
                cx.sound(Effect::MenuPick);
                cx.save_settings();
            } else if matches!(event, Event::Mouse { pressed: true, .. }) {
                self.listening = None;
            }
            return Next::Stay;
        }
        match self.focus.handle(&buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Binding(device, action))) => {
                self.listening = Some((device, action, PATIENCE_TICKS))
            }
            Some(Choice::Picked(Item::Defaults)) => {
                cx.settings.bindings = Bindings::default();
                cx.save_settings();
            }
            Some(_) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.listening = self
            .listening
            .and_then(|(device, action, left)| Some((device, action, left.checked_sub(1)?)));
        Next::Stay
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::Controls));
        for (column, (_, name)) in COLUMNS.into_iter().enumerate() {
            canvas.label(
                cx.say(name),
                cell(column + 1, 0).shifted(0, -19),
                Align::Centre,
                Colour::DIM,
            );
        }
        for (row, action) in Action::VARIANTS.iter().enumerate() {
            canvas.label(
                cx.say(action.name()),
                cell(0, row).shifted(-6, 0),
                Align::Right,
                Colour::PAPER,
            );
        }
        self.focus.draw(&buttons(cx), canvas);
        if let Some((_, action, _)) = self.listening {
            let area = PAGE.centred(300, 2 * LINE + 28);
            canvas.border(area, Border::Focused);
            canvas.paragraph(
                &cx.locale.fill(Ui::PressFor, &[&cx.say(action.name())]),
                area.inset(14),
                Align::Centre,
                Colour::PAPER,
            );
        }
    }
}
