//! miniquad's events as the app's. They come from a subscriber, since polling loses short taps.
//! Each system's habits are values here, so that tests try them all on any system.

#[cfg(test)]
mod tests;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton as Button};
use unicode_normalization::char::compose;

use super::inbox::Inbox;
use crate::app::{Key, Layout, Modifiers, MouseButton};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Os {
    Windows,
    Mac,
    /// Only without GLX. Otherwise `system` reads the X server itself.
    X11,
}

impl Os {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::X11
    };
}

/// What miniquad doesn't say of the keyboard.
#[derive(Clone, Copy)]
pub struct Keymap {
    pub layout: fn() -> Layout,
    /// The accent of a dead key, where the system may leave it to us to put it on the letter.
    pub accent: fn(Key, Modifiers) -> Option<char>,
}

pub struct Events {
    pub inbox: Inbox,
    os: Os,
    keymap: Keymap,
    accent: Option<char>,
    /// On X11 a letter comes before its key.
    early_letter: Option<char>,
}

impl Events {
    pub fn new(os: Os, keymap: Keymap) -> Self {
        let mut inbox = Inbox::default();
        inbox.layout((keymap.layout)());
        Self { inbox, os, keymap, accent: None, early_letter: None }
    }

    fn modifiers(&self, mods: KeyMods) -> Modifiers {
        // Windows reports AltGr as Ctrl with Alt.
        let alt_gr = self.os == Os::Windows && mods.ctrl && mods.alt;
        let control = mods.ctrl && !alt_gr || self.os == Os::Mac && mods.logo;
        Modifiers { shift: mods.shift, control, alt: mods.alt && !alt_gr, alt_gr }
    }

    fn key(&self, code: KeyCode, mods: KeyMods, pressed: bool) -> Option<(Key, Modifiers)> {
        // `Key` has the same names as `KeyCode`, for the keys that the game can use.
        let key = format!("{code:?}").parse().ok()?;
        let modifiers = self.modifiers(mods);
        Some((key, if self.os == Os::X11 { after(modifiers, key, pressed) } else { modifiers }))
    }

    fn button(&mut self, button: Button, x: f32, y: f32, pressed: bool) {
        let button = match button {
            Button::Left => MouseButton::Left,
            Button::Middle => MouseButton::Middle,
            Button::Right => MouseButton::Right,
            // This is how macroquad says that the pointer has come back with no button down.
            Button::Unknown => return self.inbox.release_buttons(),
        };
        self.inbox.button(button, (x as i32, y as i32), pressed);
    }
}

/// On X11 a modifier's own event carries the state from before it.
pub const fn after(mut modifiers: Modifiers, key: Key, pressed: bool) -> Modifiers {
    match key {
        Key::LeftShift | Key::RightShift => modifiers.shift = pressed,
        Key::LeftControl | Key::RightControl => modifiers.control = pressed,
        Key::LeftAlt | Key::RightAlt => modifiers.alt = pressed,
        _ => {}
    }
    modifiers
}

/// `letter` under a dead key's accent. One that can't take it, or has it already, stays as it is.
fn accented(letter: char, accent: char) -> char {
    let mark = match accent {
        _ if letter == ' ' => return accent,
        '`' => '\u{300}',
        '´' | '\'' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¨' | '"' => '\u{308}',
        '˚' => '\u{30a}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        _ => return letter,
    };
    compose(letter, mark).filter(|_| letter.is_ascii()).unwrap_or(letter)
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        if let Some((key, modifiers)) = self.key(code, mods, true) {
            self.inbox.layout((self.keymap.layout)());
            self.inbox.key_down(key, modifiers, repeat);
            if !modifiers.control {
                self.accent = (self.keymap.accent)(key, modifiers).or(self.accent);
            }
        }
        if let Some(letter) = self.early_letter.take() {
            self.inbox.typed(letter, repeat);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        if let Some((key, modifiers)) = self.key(code, mods, false) {
            self.inbox.key_up(key, modifiers);
        }
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, repeat: bool) {
        let letter = self.accent.take().map_or(letter, |accent| accented(letter, accent));
        match self.os {
            _ if self.modifiers(mods).control || mods.logo => {}
            Os::X11 => self.early_letter = Some(letter),
            Os::Windows | Os::Mac => self.inbox.typed(letter, repeat),
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inbox.pointer((x as i32, y as i32));
    }

    fn mouse_button_down_event(&mut self, button: Button, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: Button, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // What one notch reports, across and up.
        let notch = match self.os {
            Os::Windows => (-120.0, 120.0),
            Os::Mac => (10.0, 10.0),
            Os::X11 => (1.0, 1.0),
        };
        self.inbox.wheel(x / notch.0, y / notch.1);
    }

    fn window_minimized_event(&mut self) {
        self.accent = None;
        self.inbox.focus(false);
    }

    fn window_restored_event(&mut self) {
        self.inbox.focus(true);
    }
}
