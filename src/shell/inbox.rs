//! The events that wait for the next frame, and what is true of them on every system.

use crate::app::{Event, Key, Layout, Modifiers, MouseButton};

#[derive(Default)]
pub struct Inbox {
    events: Vec<Event>,
    layout: Layout,
    pointer: (i32, i32),
    buttons: Vec<MouseButton>,
    is_in_background: bool,
}

impl Inbox {
    pub const fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub const fn has_focus(&self) -> bool {
        !self.is_in_background
    }

    #[cfg(any(test, windows))]
    pub const fn is_dragging(&self) -> bool {
        !self.buttons.is_empty()
    }

    /// Empties it. `paste` reads the clipboard, if that was asked for.
    pub fn take(&mut self, mut paste: impl FnMut() -> String) -> Vec<Event> {
        for event in &mut self.events {
            if let Event::Paste(text) = event {
                *text = paste();
            }
        }
        std::mem::take(&mut self.events)
    }

    pub fn layout(&mut self, layout: Layout) {
        if self.layout != layout {
            self.layout = layout.clone();
            self.events.push(Event::Layout(layout));
        }
    }

    pub fn key_down(&mut self, key: Key, modifiers: Modifiers, repeat: bool) {
        self.events.push(Event::KeyDown { key, modifiers, repeat });
        if modifiers.control && self.layout.shortcut(key) == Some(Key::V)
            || modifiers.shift && key == Key::Insert
        {
            self.paste();
        }
    }

    pub fn key_up(&mut self, key: Key, modifiers: Modifiers) {
        self.events.push(Event::KeyUp { key, modifiers });
    }

    pub fn paste(&mut self) {
        self.events.push(Event::Paste(String::new()));
    }

    pub fn typed(&mut self, letter: char, repeat: bool) {
        // macOS sends the arrows as private letters.
        if !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.events.push(Event::Typed { letter, repeat });
        }
    }

    pub fn pointer(&mut self, at: (i32, i32)) {
        self.pointer = at;
        self.events.push(Event::Pointer(at));
    }

    /// Presses and releases come in pairs, whatever the system has missed.
    pub fn button(&mut self, button: MouseButton, at: (i32, i32), pressed: bool) {
        if self.buttons.contains(&button) {
            self.buttons.retain(|&held| held != button);
            let at = if pressed { self.pointer } else { at };
            self.events.push(Event::Mouse { at, button, pressed: false });
        }
        self.pointer = at;
        if pressed {
            self.buttons.push(button);
            self.events.push(Event::Mouse { at, button, pressed });
        }
    }

    /// Ends any drag where the pointer was last seen.
    pub fn release_buttons(&mut self) {
        for button in self.buttons.clone() {
            self.button(button, self.pointer, false);
        }
    }

    /// In notches.
    pub fn wheel(&mut self, right: f32, up: f32) {
        self.events.push(Event::Wheel { right, up });
    }

    /// Tells nobody: a window that is yet to be given the focus hasn't lost it, and no game pauses.
    #[cfg(not(windows))]
    pub const fn note_focus(&mut self, has_focus: bool) {
        self.is_in_background = !has_focus;
    }

    pub fn focus(&mut self, has_focus: bool) {
        if self.has_focus() && !has_focus {
            self.release_buttons();
            self.events.push(Event::FocusLost);
        }
        self.is_in_background = !has_focus;
    }
}
