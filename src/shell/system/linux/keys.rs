//! X11's key codes, symbols and masks as the app's keys.

use x11_dl::{keysym as sym, xlib};

use crate::app::{Key, Layout, Modifiers};
use crate::shell::events::after;
use crate::shell::system::scan_codes;

/// The key codes of `Layout::PLACES`.
pub fn codes() -> impl Iterator<Item = u8> {
    scan_codes().map(|code| code + 8)
}

/// A key that types goes by its place. Any other goes by its plain `symbol`, as the user may have
/// made Caps Lock an Escape.
pub fn key(code: u8, symbol: u32) -> Option<Key> {
    use Key::*;
    Some(match symbol {
        sym::XK_space => Space,
        sym::XK_Escape => Escape,
        sym::XK_Return => Enter,
        sym::XK_Tab => Tab,
        sym::XK_BackSpace => Backspace,
        sym::XK_Insert => Insert,
        sym::XK_Delete => Delete,
        sym::XK_Right => Right,
        sym::XK_Left => Left,
        sym::XK_Down => Down,
        sym::XK_Up => Up,
        sym::XK_Page_Up => PageUp,
        sym::XK_Page_Down => PageDown,
        sym::XK_Home => Home,
        sym::XK_End => End,
        sym::XK_Caps_Lock => CapsLock,
        sym::XK_Pause => Pause,
        sym::XK_F1..=sym::XK_F12 => {
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12][(symbol - sym::XK_F1) as usize]
        }
        sym::XK_KP_Home..=sym::XK_KP_Delete => {
            [Kp7, Kp4, Kp8, Kp6, Kp2, Kp9, Kp3, Kp1, Kp5, Kp0, KpDecimal]
                [(symbol - sym::XK_KP_Home) as usize]
        }
        sym::XK_KP_Divide => KpDivide,
        sym::XK_KP_Multiply => KpMultiply,
        sym::XK_KP_Subtract => KpSubtract,
        sym::XK_KP_Add => KpAdd,
        sym::XK_KP_Enter => KpEnter,
        sym::XK_Shift_L => LeftShift,
        sym::XK_Shift_R => RightShift,
        sym::XK_Control_L => LeftControl,
        sym::XK_Control_R => RightControl,
        sym::XK_Alt_L | sym::XK_Meta_L => LeftAlt,
        sym::XK_Alt_R | sym::XK_Meta_R | sym::XK_ISO_Level3_Shift => RightAlt,
        sym::XK_Super_L => LeftSuper,
        sym::XK_Super_R => RightSuper,
        _ => Layout::PLACES[codes().position(|own| own == code)?],
    })
}

/// What is held once `key` has gone down or up, from the `state` before.
pub fn modifiers(state: u32, key: Key, symbol: u32, pressed: bool) -> Modifiers {
    let held = |mask| state & mask != 0;
    let before = Modifiers {
        shift: held(xlib::ShiftMask),
        control: held(xlib::ControlMask),
        alt: held(xlib::Mod1Mask),
        alt_gr: held(xlib::Mod5Mask),
    };
    if symbol == sym::XK_ISO_Level3_Shift {
        Modifiers { alt_gr: pressed, ..before }
    } else {
        after(before, key, pressed)
    }
}

/// Whether Ctrl, Alt or the logo key is down.
pub const fn is_shortcut(state: u32) -> bool {
    state & (xlib::ControlMask | xlib::Mod1Mask | xlib::Mod4Mask) != 0
}

/// The accent of the commoner dead keys.
pub const fn accent(symbol: u32) -> Option<char> {
    Some(match symbol {
        sym::XK_dead_grave => '`',
        sym::XK_dead_acute => '´',
        sym::XK_dead_circumflex => '^',
        sym::XK_dead_tilde => '~',
        sym::XK_dead_diaeresis => '¨',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_go_by_place_and_other_keys_by_symbol() {
        assert_eq!(codes().count(), Layout::PLACES.len());
        assert_eq!(key(25, sym::XK_z), Some(Key::W));
        assert_eq!(key(39, sym::XK_Cyrillic_yeru), Some(Key::S));
        assert_eq!(key(61, sym::XK_minus), Some(Key::Slash));
        assert_eq!(key(66, sym::XK_Escape), Some(Key::Escape));
        assert_eq!(key(88, sym::XK_KP_Down), Some(Key::Kp2));
        assert_eq!(key(94, sym::XK_less), None);
    }

    #[test]
    fn a_modifier_counts_from_its_own_press_and_alt_gr_is_not_alt() {
        let none = Modifiers::default();
        let (control, alt_gr) = (sym::XK_Control_L, sym::XK_ISO_Level3_Shift);
        assert_eq!(
            modifiers(0, Key::LeftControl, control, true),
            Modifiers { control: true, ..none }
        );
        assert_eq!(modifiers(xlib::ControlMask, Key::LeftControl, control, false), none);
        assert_eq!(modifiers(0, Key::RightAlt, alt_gr, true), Modifiers { alt_gr: true, ..none });
    }
}
