//! Gamepads through evdev, which needs no library. Opening a device can take longer than a frame,
//! so one thread looks for new pads and each pad has a thread that waits on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

use super::sockets::{DeviceId, Reading, Report};
use crate::app::pad::PadButton::{self, *};

const SCAN_EVERY: Duration = Duration::from_secs(1);

/// Sony and Nintendo, whose drivers name the face buttons by place. The others follow the Xbox
/// pad, which reports its west button as north and the reverse.
const NAMED_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

pub struct Driver {
    reports: Receiver<Report>,
    /// The scanning thread ends when this is dropped.
    _wanted: Arc<()>,
}

impl Driver {
    pub fn open() -> Self {
        let (sender, reports) = mpsc::channel();
        let wanted = Arc::new(());
        let watched = Arc::downgrade(&wanted);
        spawn(move || scan(&sender, &watched));
        Self { reports, _wanted: wanted }
    }

    pub fn poll(&mut self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}

/// The game goes on without pads if there is no thread to be had.
fn spawn(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().name("gamepads".into()).spawn(work).ok();
}

fn scan(reports: &Sender<Report>, wanted: &Weak<()>) {
    // By inode, since a pad that is plugged in again gets its old name back.
    let mut examined = BTreeSet::new();
    let mut found = 0;
    while wanted.strong_count() > 0 {
        let mut nodes: Vec<_> =
            fs::read_dir("/dev/input").into_iter().flatten().flatten().collect();
        nodes.retain(|node| node.file_name().to_string_lossy().starts_with("event"));
        nodes.sort_by_key(DirEntryExt::ino);
        examined.retain(|&inode| nodes.iter().any(|node| node.ino() == inode));
        nodes.retain(|node| !examined.contains(&node.ino()));
        for node in nodes {
            // A refusal is tried again: the right to read a pad comes a moment after its node.
            let Ok(device) = Device::open(node.path()) else { continue };
            examined.insert(node.ino());
            if let Some(layout) = ButtonMap::of(&device) {
                found += 1;
                let (id, reports) = (DeviceId(found), reports.clone());
                spawn(move || {
                    listen(device, &layout, |reading| reports.send(Report::Read(id, reading)).ok());
                    reports.send(Report::Gone(id)).ok();
                });
            }
        }
        thread::sleep(SCAN_EVERY);
    }
}

/// Reports each whole state of a pad, until it is unplugged or nobody listens.
fn listen(
    mut device: Device,
    layout: &ButtonMap,
    report: impl Fn(Reading) -> Option<()>,
) -> Option<()> {
    let mut reading = Reading::default();
    report(reading.clone())?;
    loop {
        let events = match device.fetch_events() {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            events => events.ok()?,
        };
        for event in events {
            match event.destructure() {
                EventSummary::Key(_, key, value) => layout.key(&mut reading, key, value != 0),
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    layout.axis(&mut reading, axis, value)
                }
                EventSummary::Synchronization(..) => report(reading.clone())?,
                _ => {}
            }
        }
    }
}

/// How to read one model of pad.
struct ButtonMap {
    /// The least and greatest value of each axis, by its code.
    ranges: BTreeMap<u16, (i32, i32)>,
    named_by_place: bool,
}

impl ButtonMap {
    /// None for a keyboard, a mouse or anything else that isn't a pad or an arcade stick.
    fn of(device: &Device) -> Option<Self> {
        let keys = device.supported_keys()?;
        if !keys.contains(KeyCode::BTN_SOUTH) && !keys.contains(KeyCode::BTN_TRIGGER) {
            return None;
        }
        let axes = device.get_absinfo().into_iter().flatten();
        Some(Self {
            ranges: axes.map(|(axis, info)| (axis.0, (info.minimum(), info.maximum()))).collect(),
            named_by_place: NAMED_BY_PLACE.contains(&device.input_id().vendor()),
        })
    }

    fn key(&self, reading: &mut Reading, key: KeyCode, down: bool) {
        let button = match key {
            KeyCode::BTN_NORTH if !self.named_by_place => West,
            KeyCode::BTN_WEST if !self.named_by_place => North,
            // The second name in each row is what plain USB pads and arcade sticks send.
            KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => North,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => East,
            KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => South,
            KeyCode::BTN_WEST | KeyCode::BTN_TOP => West,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => LeftShoulder,
            KeyCode::BTN_TR | KeyCode::BTN_PINKIE => RightShoulder,
            KeyCode::BTN_TL2 | KeyCode::BTN_BASE => LeftTrigger,
            KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => Select,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => Start,
            // Here the second name is what wireless Xbox 360 pads send.
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => Right,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => Down,
            _ => return,
        };
        hold(reading, button, down);
    }

    fn axis(&self, reading: &mut Reading, axis: Axis, value: i32) {
        let Some(&(least, most)) = self.ranges.get(&axis.0).filter(|(least, most)| least < most)
        else {
            return;
        };
        let travel = (value as f32 - least as f32) / (most as f32 - least as f32);
        // On a pad with no RX axis, Z and RZ are the right stick.
        let z_is_trigger = self.ranges.contains_key(&Axis::ABS_RX.0);
        let mut hat = |back, forth| {
            hold(reading, back, travel < 0.25);
            hold(reading, forth, travel > 0.75);
        };
        match axis {
            Axis::ABS_HAT0X => hat(Left, Right),
            Axis::ABS_HAT0Y => hat(Up, Down),
            Axis::ABS_X => reading.stick[0] = 2.0 * travel - 1.0,
            Axis::ABS_Y => reading.stick[1] = 2.0 * travel - 1.0,
            Axis::ABS_Z if z_is_trigger => reading.triggers[0] = travel,
            Axis::ABS_RZ if z_is_trigger => reading.triggers[1] = travel,
            Axis::ABS_BRAKE => reading.triggers[0] = travel,
            Axis::ABS_GAS => reading.triggers[1] = travel,
            _ => {}
        }
    }
}

fn hold(reading: &mut Reading, button: PadButton, down: bool) {
    if down {
        reading.buttons.insert(button);
    } else {
        reading.buttons.remove(&button);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(axes: &[(Axis, i32, i32)], named_by_place: bool) -> ButtonMap {
        let ranges = axes.iter().map(|&(axis, least, most)| (axis.0, (least, most))).collect();
        ButtonMap { ranges, named_by_place }
    }

    #[test]
    fn sticks_of_any_range_read_alike() {
        for (least, most) in [(0, 255), (-32768, 32767), (i32::MIN, i32::MAX)] {
            let pad = layout(&[(Axis::ABS_X, least, most), (Axis::ABS_Y, least, most)], true);
            let mut reading = Reading::default();
            pad.axis(&mut reading, Axis::ABS_X, most);
            pad.axis(&mut reading, Axis::ABS_Y, least);
            assert_eq!(reading.stick, [1.0, -1.0]);
        }
    }

    #[test]
    fn a_hat_holds_one_direction_at_a_time() {
        let pad = layout(&[(Axis::ABS_HAT0X, -1, 1)], true);
        let mut reading = Reading::default();
        for (value, held) in [(-1, Some(Left)), (1, Some(Right)), (0, None)] {
            pad.axis(&mut reading, Axis::ABS_HAT0X, value);
            assert_eq!(reading.buttons, held.into_iter().collect());
        }
    }

    #[test]
    fn face_buttons_go_by_place_whatever_the_driver_calls_them() {
        for (named_by_place, key) in [(true, KeyCode::BTN_WEST), (false, KeyCode::BTN_NORTH)] {
            let mut reading = Reading::default();
            layout(&[], named_by_place).key(&mut reading, key, true);
            assert_eq!(reading.buttons, [West].into());
        }
    }

    #[test]
    fn a_right_stick_at_rest_is_not_a_trigger_half_pulled() {
        let mut reading = Reading::default();
        layout(&[(Axis::ABS_Z, 0, 255)], false).axis(&mut reading, Axis::ABS_Z, 128);
        assert_eq!(reading, Reading::default());
    }
}
