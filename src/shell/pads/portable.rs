//! Gamepads through gilrs, on Windows and macOS.

use std::collections::BTreeMap;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::sockets::{DeviceId, Reading, Report};
use crate::app::pad::PadButton;

pub struct Driver {
    gilrs: Option<Gilrs>,
    readings: BTreeMap<usize, Reading>,
}

impl Driver {
    pub fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), readings: BTreeMap::new() }
    }

    pub fn poll(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        let Some(gilrs) = &mut self.gilrs else {
            return reports;
        };
        while let Some(event) = gilrs.next_event() {
            let id = usize::from(event.id);
            if event.event == EventType::Disconnected {
                self.readings.remove(&id);
                reports.push(Report::Gone(DeviceId(id)));
            } else {
                let reading = self.readings.entry(id).or_default();
                apply(reading, event.event);
                reports.push(Report::Read(DeviceId(id), reading.clone()));
            }
        }
        // Pads that were there from the start don't announce themselves.
        for id in gilrs.gamepads().map(|(id, _)| usize::from(id)) {
            self.readings.entry(id).or_insert_with(|| {
                reports.push(Report::Read(DeviceId(id), Reading::default()));
                Reading::default()
            });
        }
        reports
    }
}

fn apply(reading: &mut Reading, event: EventType) {
    match event {
        EventType::AxisChanged(Axis::LeftStickX, value, _) => reading.stick[0] = value,
        EventType::AxisChanged(Axis::LeftStickY, value, _) => reading.stick[1] = -value,
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => reading.triggers[0] = value,
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => reading.triggers[1] = value,
        EventType::ButtonPressed(button, _) => reading.buttons.extend(translate(button)),
        EventType::ButtonReleased(button, _) => {
            reading.buttons.retain(|&held| Some(held) != translate(button));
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
