//! macOS. miniquad reports keys by their place, and takes no part in the system's text input.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::time::Duration;

use macroquad::miniquad::window;
use objc2::runtime::AnyObject;
use objc2::{class, msg_send};

use super::alarm::Alarm;
use crate::app::{Key, Layout, Legend, Modifiers};
use crate::shell::events::Keymap;
use crate::shell::inbox::Inbox;

pub const KEYMAP: Keymap = Keymap { layout, accent };

/// The key codes of `Layout::PLACES`.
#[rustfmt::skip]
const CODES: [u16; Layout::PLACES.len()] = [
    0x12, 0x13, 0x14, 0x15, 0x17, 0x16, 0x1a, 0x1c, 0x19, 0x1d, 0x1b, 0x18,
    0x0c, 0x0d, 0x0e, 0x0f, 0x11, 0x10, 0x20, 0x22, 0x1f, 0x23, 0x21, 0x1e,
    0x00, 0x01, 0x02, 0x03, 0x05, 0x04, 0x26, 0x28, 0x25, 0x29, 0x27, 0x32,
    0x2a, 0x06, 0x07, 0x08, 0x09, 0x0b, 0x2d, 0x2e, 0x2b, 0x2f, 0x2c,
];
const SPACE: u16 = 0x31;
const SHIFT: u32 = 2;
const OPTION: u32 = 8;
const SWAP_INTERVAL: isize = 222;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_state: *mut u32,
        room: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub struct System(Alarm);

impl System {
    /// miniquad turns vsync off, and with a loop that can sleep puts nothing in its place.
    pub fn open(_: &mut Inbox) -> Self {
        // SAFETY: the messages have the types that AppKit declares, and the value is only read.
        unsafe {
            let context: *mut AnyObject = msg_send![class!(NSOpenGLContext), currentContext];
            if let Some(context) = context.as_ref() {
                let on: *const i32 = &1;
                let () = msg_send![context, setValues: on, forParameter: SWAP_INTERVAL];
            }
        }
        Self(Alarm::new(window::schedule_update))
    }

    pub fn wait(&self, timer: Option<Duration>) {
        super::nap(timer);
    }

    /// miniquad says that the focus has gone when the window is moved, and never that it is back.
    pub fn read(&mut self, inbox: &mut Inbox) {
        // SAFETY: this is the main thread, and the messages have the types that AppKit declares.
        inbox.note_focus(unsafe {
            let app: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
            let key_window: *mut AnyObject = msg_send![app, keyWindow];
            !key_window.is_null()
        });
    }

    pub fn idle(&self) {
        self.0.set();
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        window::set_fullscreen(on);
    }
}

fn layout() -> Layout {
    Layout::new(CODES.map(|code| legend(code, 0)))
}

fn accent(key: Key, held: Modifiers) -> Option<char> {
    let code = CODES[Layout::PLACES.iter().position(|&place| place == key)?];
    match legend(code, SHIFT * u32::from(held.shift) + OPTION * u32::from(held.alt))? {
        Legend::Dead(accent) => Some(accent),
        Legend::Letter(_) => None,
    }
}

fn legend(code: u16, modifiers: u32) -> Option<Legend> {
    // SAFETY: this is the main thread. The table belongs to the source, which is ours until it is
    // released, and `text` has the room that is claimed for it.
    unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource().as_ref()?;
        let table = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let mut dead_state = 0;
        let mut press = |code, modifiers| {
            let (mut text, mut length) = ([0; 4], 0);
            let status = UCKeyTranslate(
                CFDataGetBytePtr(table.as_ref()?),
                code,
                0,
                modifiers,
                LMGetKbdType().into(),
                0,
                &mut dead_state,
                text.len(),
                &mut length,
                text.as_mut_ptr(),
            );
            char::from_u32(text[0].into()).filter(|_| status == 0 && length > 0)
        };
        // A dead key types nothing, and then a space types its accent.
        let legend = press(code, modifiers).map(Legend::Letter);
        let legend = legend.or_else(|| press(SPACE, 0).filter(|&it| it != ' ').map(Legend::Dead));
        CFRelease(source);
        legend
    }
}
