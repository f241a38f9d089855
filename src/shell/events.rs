//! The window's events as the app's. They come from a subscriber, since polling loses short taps.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton as Button, window};

use crate::app::{Event, Key, Modifiers, MouseButton};

/// What happened, and whether the window has the focus if that changed.
#[derive(Default)]
pub struct Events(pub Vec<Event>, pub Option<bool>);

impl Events {
    fn key(&mut self, code: KeyCode, mods: KeyMods, pressed: bool, repeat: bool) {
        // `Key` has the same names as `KeyCode`, for the keys that the game can use.
        let Ok(key) = format!("{code:?}").parse::<Key>() else { return };
        // On X11 a modifier's own event carries the state from before it.
        let held = |keys: [Key; 2], reported| if keys.contains(&key) { pressed } else { reported };
        let command =
            cfg!(target_os = "macos") && held([Key::LeftSuper, Key::RightSuper], mods.logo);
        let modifiers = Modifiers {
            shift: held([Key::LeftShift, Key::RightShift], mods.shift),
            control: held([Key::LeftControl, Key::RightControl], mods.ctrl) || command,
            alt: held([Key::LeftAlt, Key::RightAlt], mods.alt),
        };
        self.0.push(if pressed {
            Event::KeyDown { key, modifiers, repeat }
        } else {
            Event::KeyUp { key, modifiers }
        });
        if pressed && modifiers.control && key == Key::V {
            self.0.push(Event::Paste(window::clipboard_get().unwrap_or_default()));
        }
    }

    fn button(&mut self, button: Button, x: f32, y: f32, pressed: bool) {
        let button = match button {
            Button::Left => MouseButton::Left,
            Button::Middle => MouseButton::Middle,
            Button::Right => MouseButton::Right,
            Button::Unknown => return,
        };
        self.0.push(Event::Mouse { at: (x as i32, y as i32), button, pressed });
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.key(code, mods, true, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.key(code, mods, false, false);
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS sends arrows as private letters.
        let shortcut = mods.ctrl && !mods.alt || mods.logo;
        if !letter.is_control() && !shortcut && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.0.push(Event::Typed { letter, repeat });
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Event::Pointer((x as i32, y as i32)));
    }

    fn mouse_button_down_event(&mut self, button: Button, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: Button, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // What one notch of the wheel reports.
        let notch = if cfg!(windows) {
            120.0
        } else if cfg!(target_os = "macos") {
            10.0
        } else {
            1.0
        };
        self.0.push(Event::Wheel { right: x / notch, up: y / notch });
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Event::FocusLost);
        self.1 = Some(false);
    }

    fn window_restored_event(&mut self) {
        self.1 = Some(true);
    }
}
