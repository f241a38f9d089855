//! X11. miniquad drops dead keys, knows keys only by their letters, and lets go of the pointer in
//! every frame, so all input is taken from it and read on a connection of our own.

mod compose;
mod connection;
mod keys;

use std::time::Duration;

use macroquad::miniquad::window;

use crate::app::Layout;
use crate::shell::events::Keymap;
use crate::shell::inbox::Inbox;
use connection::Connection;

pub const KEYMAP: Keymap = Keymap { layout: Layout::default, accent: |_, _| None };

/// With no connection, which takes GLX to make, miniquad's own events are all that there is.
pub struct System(Option<Connection>);

impl System {
    pub fn open(inbox: &mut Inbox) -> Self {
        Self(Connection::open(inbox))
    }

    /// Until something happens, or the `timer` runs out.
    pub fn wait(&self, timer: Option<Duration>) {
        match &self.0 {
            Some(connection) => connection.wait(timer),
            None => super::nap(timer),
        }
    }

    pub fn read(&mut self, inbox: &mut Inbox) {
        if let Some(connection) = &mut self.0 {
            connection.read(inbox);
        }
    }

    /// The sleeping is done in `wait`, so miniquad must go on to the next frame.
    pub fn idle(&self) {
        if self.0.is_some() {
            window::schedule_update();
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        match &self.0 {
            Some(connection) => connection.set_fullscreen(on),
            None => window::set_fullscreen(on),
        }
    }
}
