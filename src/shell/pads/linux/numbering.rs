//! A pad with no driver of its own only numbers its buttons, and the kernel's names for them mean
//! nothing. Makers number them in a few ways, and the pad's shape mostly tells which.

use evdev::{AbsoluteAxisCode as Axis, KeyCode};

use super::layout::Shape;
use crate::app::pad::PadButton::{self, *};

/// The kernel has this many codes in a row for a pad, and as many for a joystick.
const CODES: u16 = 16;

/// A way to number buttons.
#[derive(Clone, Copy)]
enum Order {
    /// Most wired pads and arcade sticks that are sold for a PlayStation or a Switch.
    Console,
    /// Most plain USB pads: clockwise from the top.
    Clockwise,
    /// Adapters for old console pads: the same, with the triggers before the shoulders.
    Adapter,
    /// Pads for phones, and most that use Bluetooth.
    Phone,
    /// The same, with A on the right.
    MirroredPhone,
    Xbox,
    /// As `Xbox`, with buttons for triggers.
    Alphabet,
    /// As `Xbox`, with A on the right.
    MirroredXbox,
    /// The upper two face buttons, then the lower two.
    Rows,
    /// The left two face buttons, then the right two.
    Columns,
    /// A stick with a button or two.
    Bare,
}

impl Order {
    fn of(shape: &Shape, first: KeyCode, count: usize) -> Self {
        match (shape.model.vendor, shape.model.product) {
            // 8BitDo, whose pads have A on the right unless they are made for the Xbox.
            (0x2dc8, 0x0651 | 0x1003 | 0x1080 | 0x2101 | 0x3011..=0x3100) => Self::Phone,
            (0x2dc8, 0x5006 | 0x5101 | 0x5107 | 0x5108 | 0x6728 | 0x9025) => Self::Phone,
            (0x2dc8 | 0x1002 | 0x2002 | 0x2810 | 0x2820 | 0x3820, _) => Self::MirroredPhone,
            // Logitech's WingMan and Microsoft's SideWinder.
            (0x046d, 0xc20a | 0xc211) | (0x045e, 0x0003..=0x000e) => Self::Phone,
            // Thrustmaster's Firestorm and Dual Analog.
            (0x044f, 0xb300..=0xb320) => Self::Columns,
            // Saitek's older pads, Elecom, Mega World and Jess.
            (0x06a3, 0x0107 | 0x0109 | 0xff0c) | (0x056e | 0x07b5, _) => Self::Rows,
            (0x0f30, 0x0110..=0x0112) => Self::Rows,
            // Hori's wireless pad, Speedlink, Genius, Nacon, Nyko and GreenAsia.
            (0x0f0d, 0x00f6) | (0x0c45, 0x4320) | (0x1a34, 0x0809) | (0x1345, 0x1000) => {
                Self::Alphabet
            }
            (0x146b, 0x0c01) | (0x11c9, 0x55f0) | (0x124b, 0x4d01) | (0x0e8f, 0x0012) => {
                Self::Alphabet
            }
            // Buffalo.
            (0x0583, 0x2060) => Self::MirroredXbox,
            // Twin USB, WiseGroup and EMS adapters, and Sony's PlayStation Classic.
            (0x0810, 0x0001 | 0x0003) | (0x0925, 0x0005 | 0x8866) | (0x0b43, _) => Self::Adapter,
            (0x054c, 0x0cda) => Self::Adapter,
            _ if shape.has(Axis::ABS_GAS) => Self::Phone,
            _ if is_like_xbox(shape) => Self::Xbox,
            // ShanWan, Betop, EasySMX and their like, however many buttons they have.
            (0x2563 | 0x11c1 | 0x11c2 | 0x145f, _) | (0x20bc, 0x1264) | (0x05ac, 0x055b) => {
                Self::Clockwise
            }
            // Logitech, Saitek, Thrustmaster, Gravis, Mad Catz and Hori, however few.
            (0x046d | 0x06a3 | 0x044f | 0x0428 | 0x047d | 0x0738 | 0x0f0d, _) => Self::Console,
            _ if count <= 4 => Self::Bare,
            _ if count <= 12 && first == KeyCode::BTN_TRIGGER => Self::Clockwise,
            _ => Self::Console,
        }
    }

    /// The numbers, from 0, of south, east, west and north; the shoulders; the triggers; Select
    /// and Start. `NONE` is a button that the pad lacks.
    const fn numbers(self) -> [u16; 10] {
        match self {
            Self::Console => [1, 2, 0, 3, 4, 5, 6, 7, 8, 9],
            Self::Clockwise => [2, 1, 3, 0, 4, 5, 6, 7, 8, 9],
            Self::Adapter => [2, 1, 3, 0, 6, 7, 4, 5, 8, 9],
            Self::Phone => [0, 1, 3, 4, 6, 7, 8, 9, 10, 11],
            Self::MirroredPhone => [1, 0, 4, 3, 6, 7, 8, 9, 10, 11],
            Self::Xbox => [0, 1, 2, 3, 4, 5, NONE, NONE, 6, 7],
            Self::Alphabet => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
            Self::MirroredXbox => [1, 0, 3, 2, 4, 5, NONE, NONE, 6, 7],
            Self::Rows => [2, 3, 0, 1, 4, 6, 5, 7, 8, 9],
            Self::Columns => [0, 2, 1, 3, 4, 6, 5, 7, 8, 9],
            Self::Bare => [0, 1, NONE, NONE, NONE, NONE, NONE, NONE, 2, 3],
        }
    }
}

const NONE: u16 = u16::MAX;
const PLACES: [PadButton; 10] = [
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
];

/// What each key is, on a pad whose codes start at `first`.
pub fn buttons(shape: &Shape, first: KeyCode) -> Vec<(KeyCode, PadButton)> {
    let count = count(shape, first);
    let mut numbers = Order::of(shape, first, count).numbers();
    if count == 8 {
        // Such a pad has no triggers, and ends with Select and Start.
        numbers[6..].copy_from_slice(&[NONE, NONE, 6, 7]);
    }
    let present = numbers.into_iter().zip(PLACES).filter(|&(number, _)| number != NONE);
    present.map(|(number, place)| (KeyCode(first.0 + number), place)).collect()
}

/// Six axes, of which two are triggers, and so too few buttons for a console's pad.
pub fn is_like_xbox(shape: &Shape) -> bool {
    [Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_RZ].into_iter().all(|axis| shape.has(axis))
        && (8..12).contains(&count(shape, KeyCode::BTN_SOUTH))
}

fn count(shape: &Shape, first: KeyCode) -> usize {
    shape.keys.iter().filter(|key| (first.0..first.0 + CODES).contains(&key.0)).count()
}
