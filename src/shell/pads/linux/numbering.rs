//! A pad with no driver of its own only numbers its buttons, and the kernel's names for them mean
//! nothing. Its model tells which is which, or failing that, its maker and its shape.

use evdev::{AbsoluteAxisCode as Axis, KeyCode};

use super::layout::Shape;
use super::models;
use crate::app::pad::PadButton::{self, *};

/// What an `Order` gives the numbers of.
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

/// The number of a button that a pad lacks.
pub const NO: u8 = u8::MAX;

/// A way to number buttons: where each of `PLACES` comes among a pad's keys, from 0.
#[derive(Clone, Copy)]
pub struct Order(pub [u8; 10]);

impl Order {
    /// Most wired pads and arcade sticks that are sold for a PlayStation or a Switch.
    pub const CONSOLE: Self = Self([1, 2, 0, 3, 4, 5, 6, 7, 8, 9]);
    /// Most plain USB pads: clockwise from the top.
    pub const CLOCKWISE: Self = Self([2, 1, 3, 0, 4, 5, 6, 7, 8, 9]);
    /// Adapters for old console pads: the same, with the triggers before the shoulders.
    pub const ADAPTER: Self = Self([2, 1, 3, 0, 6, 7, 4, 5, 8, 9]);
    /// Pads for phones, and most that use Bluetooth.
    pub const PHONE: Self = Self([0, 1, 3, 4, 6, 7, 8, 9, 10, 11]);
    /// The same, with A on the right.
    pub const MIRRORED_PHONE: Self = Self([1, 0, 4, 3, 6, 7, 8, 9, 10, 11]);
    pub const XBOX: Self = Self([0, 1, 2, 3, 4, 5, NO, NO, 6, 7]);
    /// As `XBOX`, with buttons for triggers.
    pub const ALPHABET: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    /// The upper two face buttons, then the lower two.
    pub const ROWS: Self = Self([2, 3, 0, 1, 4, 6, 5, 7, 8, 9]);
    /// The left two face buttons, then the right two.
    pub const COLUMNS: Self = Self([0, 2, 1, 3, 4, 6, 5, 7, 8, 9]);
    /// A stick with a button or two.
    pub const BARE: Self = Self([0, 1, NO, NO, NO, NO, NO, NO, 2, 3]);

    fn guess(shape: &Shape) -> Self {
        let count = keys(shape).len();
        let mut order = match shape.model.vendor {
            // 8BitDo, whose pads have A on the right unless they are made for the Xbox.
            0x2dc8 => Self::MIRRORED_PHONE,
            _ if shape.has(Axis::ABS_GAS) => Self::PHONE,
            _ if is_like_xbox(shape) => Self::XBOX,
            // ShanWan, Betop, EasySMX and their like, however many buttons they have.
            0x2563 | 0x11c1 | 0x11c2 | 0x145f => Self::CLOCKWISE,
            // Logitech, Saitek, Thrustmaster, Mad Catz, PDP and Hori, however few their buttons.
            0x046d | 0x06a3 | 0x044f | 0x0738 | 0x0e6f | 0x0f0d => Self::CONSOLE,
            _ if count <= 4 => Self::BARE,
            _ if count <= 12 && shape.keys.contains(&KeyCode::BTN_TRIGGER) => Self::CLOCKWISE,
            _ => Self::CONSOLE,
        };
        if count == 8 {
            // Such a pad has no triggers, and ends with Select and Start.
            order.0[6..].copy_from_slice(&[NO, NO, 6, 7]);
        }
        order
    }
}

/// What each key is.
pub fn buttons(shape: &Shape) -> Vec<(KeyCode, PadButton)> {
    let Order(numbers) = models::order_of(shape.model).unwrap_or_else(|| Order::guess(shape));
    let keys = keys(shape);
    let key = |(number, place)| Some((*keys.get(usize::from(number))?, place));
    numbers.into_iter().zip(PLACES).filter_map(key).collect()
}

/// Six axes, of which two are triggers, and so too few buttons for a console's pad.
pub fn is_like_xbox(shape: &Shape) -> bool {
    [Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_RZ].into_iter().all(|axis| shape.has(axis))
        && shape.keys.contains(&KeyCode::BTN_SOUTH)
        && (8..12).contains(&keys(shape).len())
}

/// The keys that have numbers. Those with lower codes are a keyboard's or a mouse's.
fn keys(shape: &Shape) -> Vec<KeyCode> {
    shape.keys.iter().copied().filter(|key| key.0 >= KeyCode::BTN_TRIGGER.0).collect()
}
