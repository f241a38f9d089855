//! Gamepads through gilrs, on Windows and macOS.

use std::collections::BTreeMap;

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};

use super::report::{DeviceId, Model, Reading, Report};
use crate::app::pad::PadButton;

pub struct Driver {
    gilrs: Option<Gilrs>,
    readings: BTreeMap<usize, Reading>,
}

impl Driver {
    pub fn open() -> Self {
        // Rumble, which we don't use, would have a thread waking all the while.
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok();
        Self { gilrs, readings: BTreeMap::new() }
    }

    pub fn poll(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        let Some(gilrs) = &mut self.gilrs else {
            return reports;
        };
        // Pads that were there from the start don't announce themselves, so all are found here.
        for (id, pad) in gilrs.gamepads() {
            self.readings.entry(id.into()).or_insert_with(|| {
                reports.push(Report::Found(DeviceId(id.into()), model(&pad)));
                Reading::default()
            });
        }
        while let Some(event) = gilrs.next_event() {
            let id = usize::from(event.id);
            if event.event == EventType::Disconnected {
                self.readings.remove(&id);
                reports.push(Report::Gone(DeviceId(id)));
            } else if let Some(reading) = self.readings.get_mut(&id) {
                apply(reading, event.event);
                reports.push(Report::Read(DeviceId(id), reading.clone()));
            }
        }
        reports
    }
}

fn model(pad: &Gamepad) -> Model {
    Model { vendor: pad.vendor_id().unwrap_or(0), product: pad.product_id().unwrap_or(0) }
}

fn apply(reading: &mut Reading, event: EventType) {
    match event {
        EventType::AxisChanged(Axis::LeftStickX, value, _) => reading.stick[0] = value,
        EventType::AxisChanged(Axis::LeftStickY, value, _) => reading.stick[1] = -value,
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => reading.triggers[0] = value,
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => reading.triggers[1] = value,
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let Some(button) = translate(button) {
                reading.hold(button, matches!(event, EventType::ButtonPressed(..)));
            }
        }
        _ => {}
    }
}

fn translate(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_go_by_place_and_the_stick_reads_downwards() {
        let code = Button::South.to_nec().unwrap();
        let mut reading = Reading::default();
        for event in [
            EventType::ButtonPressed(Button::West, code),
            EventType::ButtonPressed(Button::North, code),
            EventType::ButtonPressed(Button::LeftTrigger, code),
            EventType::ButtonReleased(Button::North, code),
            EventType::ButtonChanged(Button::RightTrigger2, 0.5, code),
            EventType::AxisChanged(Axis::LeftStickY, 1.0, code),
        ] {
            apply(&mut reading, event);
        }
        let buttons = [PadButton::West, PadButton::LeftShoulder].into();
        assert_eq!(reading, Reading { stick: [0.0, -1.0], triggers: [0.0, 0.5], buttons });
    }
}
