//! Turns what devices read into presses and releases on four numbered pads. Every press is
//! followed by its release, even when the pad is pulled out.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use super::report::{DeviceId, Reading, Report};
use crate::app::pad::PadButton::{self, *};
use crate::app::pad::{PadEvent, PadId};

/// How far a stick or trigger must travel to press, and how far back to let go. The gap between
/// them keeps a shaky thumb from chattering.
const PRESS: f32 = 0.45;
const LET_GO: f32 = 0.3;
/// The share of a sector by which a stick may stray into the next before it counts as there.
const STRAY: f32 = 0.12;

/// What each eighth of the stick's circle presses, clockwise from the right.
const SECTORS: [&[PadButton]; 8] =
    [&[Right], &[Right, Down], &[Down], &[Down, Left], &[Left], &[Left, Up], &[Up], &[Up, Right]];

#[derive(Default)]
pub struct Sockets([Option<Pad>; 4]);

struct Pad {
    device: DeviceId,
    sector: Option<usize>,
    held: BTreeSet<PadButton>,
}

impl Sockets {
    /// A fifth device is ignored until it is touched while a socket is free.
    pub fn update(&mut self, report: Report) -> Vec<PadEvent> {
        let device = report.device();
        let own =
            self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.device == device));
        let Some(number) = own.or_else(|| self.0.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let (id, socket) = (PadId(number as u8), &mut self.0[number]);
        let mut events = Vec::new();
        if let Report::Gone(_) = report {
            if let Some(mut pad) = socket.take() {
                events.extend(pad.read(id, Reading::default()));
                events.push(PadEvent::Lost(id));
            }
            return events;
        }
        let pad = socket.get_or_insert_with(|| {
            events.push(PadEvent::Connected(id));
            Pad { device, sector: None, held: BTreeSet::new() }
        });
        if let Report::Read(_, reading) = report {
            events.extend(pad.read(id, reading));
        }
        events
    }
}

impl Pad {
    fn read(&mut self, id: PadId, reading: Reading) -> Vec<PadEvent> {
        let mut held = reading.buttons;
        self.sector = sector(reading.stick, self.sector);
        held.extend(self.sector.map_or(&[][..], |sector| SECTORS[sector]));
        for (trigger, travel) in [LeftTrigger, RightTrigger].into_iter().zip(reading.triggers) {
            if is_pressed(travel, self.held.contains(&trigger)) {
                held.insert(trigger);
            }
        }
        let released = self.held.difference(&held).map(|&button| PadEvent::Released(id, button));
        let pressed = held.difference(&self.held).map(|&button| PadEvent::Pressed(id, button));
        let events = released.chain(pressed).collect();
        self.held = held;
        events
    }
}

fn is_pressed(travel: f32, was_pressed: bool) -> bool {
    travel >= if was_pressed { LET_GO } else { PRESS }
}

fn sector([x, y]: [f32; 2], last: Option<usize>) -> Option<usize> {
    if !is_pressed(x.hypot(y), last.is_some()) {
        return None;
    }
    let eighths = (y.atan2(x) / TAU * 8.0).rem_euclid(8.0);
    let strayed = |last: usize| ((eighths - last as f32 + 4.0).rem_euclid(8.0) - 4.0).abs();
    last.filter(|&last| strayed(last) <= 0.5 + STRAY).or(Some(eighths.round() as usize % 8))
}
