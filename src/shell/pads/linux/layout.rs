//! What the kernel's events mean on one pad.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode};

use super::numbering;
use crate::app::pad::PadButton::{self, *};
use crate::shell::pads::report::{Model, Reading};

/// Sony and Nintendo, whose drivers name the face buttons by place. The others follow the Xbox
/// pad, which reports its west button as north and the reverse.
const NAMED_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// All that the kernel says of a device before it is touched.
pub struct Shape {
    pub model: Model,
    /// By their codes, the lowest first.
    pub keys: Vec<KeyCode>,
    pub axes: Vec<(Axis, RangeInclusive<i32>)>,
}

impl Shape {
    pub fn has(&self, axis: Axis) -> bool {
        self.axes.iter().any(|(own, _)| *own == axis)
    }
}

pub struct Layout {
    buttons: Vec<(KeyCode, PadButton)>,
    axes: Vec<(Axis, RangeInclusive<i32>)>,
    z_is_trigger: bool,
}

impl Layout {
    /// None for a keyboard, a mouse or anything else that isn't a pad or an arcade stick.
    pub fn of(shape: &Shape) -> Option<Self> {
        let has = |key| shape.keys.contains(&key);
        // A pad with no driver of its own gets codes in a row, from one of these two. That gives it
        // a C button, which drivers that know their pad leave out.
        let first = [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER].into_iter().find(|&key| has(key))?;
        let is_named =
            first == KeyCode::BTN_SOUTH && has(KeyCode::BTN_NORTH) && !has(KeyCode::BTN_C);
        let mut buttons = vec![
            (KeyCode::BTN_DPAD_LEFT, Left),
            (KeyCode::BTN_DPAD_RIGHT, Right),
            (KeyCode::BTN_DPAD_UP, Up),
            (KeyCode::BTN_DPAD_DOWN, Down),
            (KeyCode::KEY_BACK, Select),
        ];
        buttons.extend(if is_named { named(shape) } else { numbering::buttons(shape) });
        // Elsewhere Z and RZ are the right stick, which at rest would read as half pulled.
        let z_is_trigger = is_named && shape.has(Axis::ABS_RX) || numbering::is_like_xbox(shape);
        let z_is_trigger = z_is_trigger && !shape.has(Axis::ABS_GAS);
        Some(Self { buttons, axes: shape.axes.clone(), z_is_trigger })
    }

    pub fn apply(&self, reading: &mut Reading, event: InputEvent) {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                if let Some(&(_, button)) = self.buttons.iter().find(|(own, _)| *own == key) {
                    reading.hold(button, value != 0);
                }
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.move_axis(reading, axis, value),
            _ => {}
        }
    }

    fn move_axis(&self, reading: &mut Reading, axis: Axis, value: i32) {
        let Some((_, range)) = self.axes.iter().find(|(own, _)| *own == axis) else { return };
        let (least, most) = (*range.start() as f32, *range.end() as f32);
        if least >= most {
            return;
        }
        let travel = (value as f32 - least) / (most - least);
        let mut hat = |back, forth| {
            reading.hold(back, travel < 0.25);
            reading.hold(forth, travel > 0.75);
        };
        match axis {
            Axis::ABS_HAT0X => hat(Left, Right),
            Axis::ABS_HAT0Y => hat(Up, Down),
            Axis::ABS_X => reading.stick[0] = 2.0 * travel - 1.0,
            Axis::ABS_Y => reading.stick[1] = 2.0 * travel - 1.0,
            Axis::ABS_Z if self.z_is_trigger => reading.triggers[0] = travel,
            Axis::ABS_RZ if self.z_is_trigger => reading.triggers[1] = travel,
            Axis::ABS_BRAKE => reading.triggers[0] = travel,
            Axis::ABS_GAS => reading.triggers[1] = travel,
            _ => {}
        }
    }
}

/// The buttons of a pad whose driver gives each its proper name.
fn named(shape: &Shape) -> Vec<(KeyCode, PadButton)> {
    let by_place = NAMED_BY_PLACE.contains(&shape.model.vendor);
    vec![
        (KeyCode::BTN_SOUTH, South),
        (KeyCode::BTN_EAST, East),
        (KeyCode::BTN_NORTH, if by_place { North } else { West }),
        (KeyCode::BTN_WEST, if by_place { West } else { North }),
        (KeyCode::BTN_TL, LeftShoulder),
        (KeyCode::BTN_TR, RightShoulder),
        (KeyCode::BTN_TL2, LeftTrigger),
        (KeyCode::BTN_TR2, RightTrigger),
        (KeyCode::BTN_SELECT, Select),
        (KeyCode::BTN_START, Start),
        // The d-pad of a wireless Xbox 360 pad.
        (KeyCode::BTN_TRIGGER_HAPPY1, Left),
        (KeyCode::BTN_TRIGGER_HAPPY2, Right),
        (KeyCode::BTN_TRIGGER_HAPPY3, Up),
        (KeyCode::BTN_TRIGGER_HAPPY4, Down),
    ]
}
