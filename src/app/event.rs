//! Everything that a player can do to the window. Positions are in its pixels.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Layout;
use super::pad::PadEvent;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    KeyDown {
        key: Key,
        modifiers: Modifiers,
        repeat: bool,
    },
    KeyUp {
        key: Key,
        modifiers: Modifiers,
    },
    /// A letter that can be printed. It follows the `KeyDown` that made it.
    Typed {
        letter: char,
        repeat: bool,
    },
    Paste(String),
    /// The keyboard is now this one.
    Layout(Layout),
    Pointer((i32, i32)),
    Mouse {
        at: (i32, i32),
        button: MouseButton,
        pressed: bool,
    },
    /// In notches.
    Wheel {
        right: f32,
        up: f32,
    },
    Pad(PadEvent),
    FocusLost,
    CloseRequested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Also Command, on macOS.
    pub control: bool,
    pub alt: bool,
    /// It picks a key's third letter, and makes no shortcut.
    pub alt_gr: bool,
}

/// A place on the keyboard, by its name on a US one. The settings file holds these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[rustfmt::skip]
pub enum Key {
    Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash,
    RightBracket, GraveAccent, Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, A, B,
    C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Escape, Enter, Tab,
    Backspace, Insert, Delete, Right, Left, Down, Up, PageUp, PageDown, Home, End, CapsLock,
    Pause, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6,
    Kp7, Kp8, Kp9, KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter, LeftShift,
    LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper,
}
