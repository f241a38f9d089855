//! Windows. miniquad reports keys by their place, and the system composes text.
#![allow(unsafe_code)]

use std::time::Duration;

use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, ReleaseCapture, SetCapture,
};
use windows_sys::Win32::UI::Shell::DragAcceptFiles;

use super::alarm::Alarm;
use crate::app::{Layout, Legend, Viewport};
use crate::shell::events::Keymap;
use crate::shell::inbox::Inbox;

pub const KEYMAP: Keymap = Keymap { layout, accent: |_, _| None };

pub struct System {
    window: HWND,
    alarm: Alarm,
    has_mouse: bool,
    /// The corner and the size to come back to from fullscreen.
    windowed: ((u32, u32), (u32, u32)),
}

impl System {
    pub fn open(_: &mut Inbox) -> Self {
        // SAFETY: miniquad's context is current on this thread, and its window outlives us. The
        // list has room for the two processes that are asked for.
        let window = unsafe {
            // A console with no other process was made for us by a double click.
            if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
                FreeConsole();
            }
            let window = WindowFromDC(wglGetCurrentDC());
            // miniquad reads whatever is dropped, and panics at a folder.
            DragAcceptFiles(window, 0);
            window
        };
        let Viewport { width, height, .. } = Viewport::default();
        let windowed = ((40, 40), (width as u32, height as u32));
        Self { window, alarm: Alarm::new(window::schedule_update), has_mouse: false, windowed }
    }

    pub fn wait(&self, timer: Option<Duration>) {
        super::nap(timer);
    }

    /// A drag holds on to the mouse, or a release outside the window would never be heard.
    pub fn read(&mut self, inbox: &mut Inbox) {
        // SAFETY: the window is this thread's.
        match (std::mem::replace(&mut self.has_mouse, inbox.is_dragging()), self.has_mouse) {
            (false, true) => _ = unsafe { SetCapture(self.window) },
            (true, false) => _ = unsafe { ReleaseCapture() },
            _ => {}
        }
    }

    pub fn idle(&self) {
        self.alarm.set();
    }

    /// miniquad leaves fullscreen at the size of the screen.
    pub fn set_fullscreen(&mut self, on: bool) {
        window::set_fullscreen(on);
        if on {
            let (width, height) = window::screen_size();
            self.windowed = (window::get_window_position(), (width as u32, height as u32));
        } else {
            let ((x, y), (width, height)) = self.windowed;
            window::set_window_size(width, height);
            window::set_window_position(x, y);
        }
    }
}

fn layout() -> Layout {
    const DEAD: u32 = 1 << 31;
    Layout::new(super::scan_codes().map(|code| {
        // SAFETY: these take and give plain numbers.
        let legend = unsafe {
            MapVirtualKeyW(MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
        };
        let letter = char::from_u32(legend & !DEAD).filter(|&letter| letter != '\0')?;
        Some(if legend & DEAD == 0 { Legend::Letter(letter) } else { Legend::Dead(letter) })
    }))
}
