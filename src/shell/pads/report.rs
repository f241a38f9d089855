//! What a system's driver says of its devices.

use std::collections::BTreeSet;

use crate::app::pad::PadButton;

/// A driver's own number for a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeviceId(pub usize);

/// The numbers that USB and Bluetooth know a device by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub vendor: u16,
    pub product: u16,
}

/// The whole state of a device at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// The left stick, from -1 to 1, rightwards and downwards.
    pub stick: [f32; 2],
    /// Analogue triggers, left and right, from 0 to 1.
    pub triggers: [f32; 2],
    pub buttons: BTreeSet<PadButton>,
}

impl Reading {
    pub fn hold(&mut self, button: PadButton, down: bool) {
        if down {
            self.buttons.insert(button);
        } else {
            self.buttons.remove(&button);
        }
    }
}

#[derive(Debug)]
pub enum Report {
    /// It comes before anything else about the device.
    Found(DeviceId, Model),
    Read(DeviceId, Reading),
    Gone(DeviceId),
}

impl Report {
    pub const fn device(&self) -> DeviceId {
        let (Self::Found(device, _) | Self::Read(device, _) | Self::Gone(device)) = self;
        *device
    }
}
