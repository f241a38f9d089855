//! Our own connection to the X server, which gets the window's input in place of miniquad's.
//!
//! Every call here is Xlib's, on the window's thread, with displays that stay open and a window
//! that exists for as long as the `Connection` does. That is what makes each `unsafe` block sound.
#![allow(unsafe_code)]

use std::collections::BTreeSet;
use std::ffi::{CStr, c_int, c_long};
use std::mem::zeroed;
use std::ptr::{self, NonNull};
use std::time::{Duration, Instant};

use libloading::Library;
use x11_dl::xinput2::{self, XInput2};
use x11_dl::xlib::{self, Display, Window, XEvent, XKeyEvent, Xlib};

use super::compose::Composer;
use super::keys;
use crate::app::{Layout, Legend, MouseButton};
use crate::shell::inbox::Inbox;

const INPUT: c_long = xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::KeymapStateMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::FocusChangeMask
    | xlib::ExposureMask;

/// The bits of an event's state that say which of the user's layouts is in use.
const GROUP_SHIFT: u32 = 13;
const GROUP: u32 = 3 << GROUP_SHIFT;
const CORE_KEYBOARD: u32 = 0x100;

pub struct Connection {
    xlib: Xlib,
    ours: *mut Display,
    /// miniquad's, which still hears of a new size and of a request to close.
    theirs: *mut Display,
    window: Window,
    composer: Composer,
    held: BTreeSet<u8>,
}

impl Connection {
    pub fn open(inbox: &mut Inbox) -> Option<Self> {
        let (xlib, composer) = (Xlib::open().ok()?, Composer::new()?);
        unsafe {
            let gl = Library::new("libGL.so.1").ok()?;
            let current = gl.get::<unsafe extern "C" fn() -> *mut Display>(b"glXGetCurrentDisplay");
            let theirs = NonNull::new(current.ok()?())?.as_ptr();
            let ours = NonNull::new((xlib.XOpenDisplay)(ptr::null()))?.as_ptr();
            let mut connection =
                Self { xlib, ours, theirs, window: 0, composer, held: BTreeSet::new() };
            connection.take_over()?;
            let (mut focus, mut revert) = (0, 0);
            (connection.xlib.XGetInputFocus)(ours, &mut focus, &mut revert);
            // With no window manager, the keyboard follows the pointer.
            inbox.note_focus([connection.window, xlib::PointerRoot as Window].contains(&focus));
            inbox.layout(connection.layout(connection.group()));
            Some(connection)
        }
    }

    fn take_over(&mut self) -> Option<()> {
        let (x, theirs) = (&self.xlib, self.theirs);
        unsafe {
            let root = (x.XDefaultRootWindow)(theirs);
            // No window may move or go during the search.
            (x.XGrabServer)(theirs);
            let window = self.window_under(root);
            (x.XUngrabServer)(theirs);
            (x.XFlush)(theirs);
            self.window = window?;
            // miniquad asks for every motion of the mouse, anywhere, which would end each wait.
            if let Ok(input) = XInput2::open() {
                let (deviceid, mask) = (xinput2::XIAllDevices, &mut [0_u8; 4]);
                let mut none =
                    xinput2::XIEventMask { deviceid, mask_len: 4, mask: mask.as_mut_ptr() };
                (input.XISelectEvents)(theirs, root, &mut none, 1);
            }
            // Only one connection at a time may ask for the buttons.
            (x.XSelectInput)(theirs, self.window, xlib::StructureNotifyMask);
            (x.XSync)(theirs, xlib::False);
            (x.XSelectInput)(self.ours, self.window, INPUT);
            (x.XkbSetDetectableAutoRepeat)(self.ours, xlib::True, ptr::null_mut());
        }
        Some(())
    }

    /// miniquad's window is the one whose keys its connection has asked for.
    fn window_under(&self, window: Window) -> Option<Window> {
        let (x, theirs) = (&self.xlib, self.theirs);
        unsafe {
            let mut attributes = zeroed();
            (x.XGetWindowAttributes)(theirs, window, &mut attributes);
            if attributes.your_event_mask & xlib::KeyPressMask != 0 {
                return Some(window);
            }
            let (mut root, mut parent, mut list, mut count) = (0, 0, ptr::null_mut(), 0);
            (x.XQueryTree)(theirs, window, &mut root, &mut parent, &mut list, &mut count);
            let children = std::slice::from_raw_parts(NonNull::new(list)?.as_ptr(), count as usize);
            let found = children.iter().rev().find_map(|&child| self.window_under(child));
            (x.XFree)(list.cast());
            found
        }
    }

    /// Until either connection has an event, or the `timer` runs out.
    pub fn wait(&self, timer: Option<Duration>) {
        let began = Instant::now();
        let displays = [self.ours, self.theirs];
        while displays.iter().all(|&display| unsafe { (self.xlib.XPending)(display) } == 0) {
            let milliseconds = match timer.map(|timer| timer.saturating_sub(began.elapsed())) {
                Some(Duration::ZERO) => return,
                Some(left) => left.as_millis().clamp(1, 60_000) as c_int,
                None => -1,
            };
            let mut sockets = displays.map(|display| libc::pollfd {
                fd: unsafe { (self.xlib.XConnectionNumber)(display) },
                events: libc::POLLIN,
                revents: 0,
            });
            unsafe { libc::poll(sockets.as_mut_ptr(), 2, milliseconds) };
        }
    }

    pub fn read(&mut self, inbox: &mut Inbox) {
        for _ in 0..unsafe { (self.xlib.XPending)(self.ours) } {
            let mut event: XEvent = unsafe { zeroed() };
            unsafe { (self.xlib.XNextEvent)(self.ours, &mut event) };
            match event.get_type() {
                xlib::KeyPress | xlib::KeyRelease => self.key(event.into(), inbox),
                xlib::ButtonPress | xlib::ButtonRelease => button(&event.into(), inbox),
                xlib::MotionNotify => {
                    let xlib::XMotionEvent { x, y, .. } = event.into();
                    inbox.pointer((x, y));
                }
                kind @ (xlib::FocusIn | xlib::FocusOut) => {
                    self.composer.reset();
                    inbox.focus(kind == xlib::FocusIn);
                    inbox.layout(self.layout(self.group()));
                }
                // It comes with the focus, and says which keys went down or up meanwhile.
                xlib::KeymapNotify => {
                    let xlib::XKeymapEvent { key_vector: bits, .. } = event.into();
                    let is_down = |&code: &u8| bits[usize::from(code / 8)] >> (code % 8) & 1 != 0;
                    self.held = (8..=u8::MAX).filter(is_down).collect();
                }
                xlib::MappingNotify => {
                    unsafe { (self.xlib.XRefreshKeyboardMapping)(&mut event.into()) };
                    inbox.layout(self.layout(self.group()));
                }
                _ => {}
            }
        }
    }

    /// Asks the window manager. miniquad would hide the window and show it again.
    pub fn set_fullscreen(&self, on: bool) {
        let (x, ours) = (&self.xlib, self.ours);
        unsafe {
            let atom = |name: &CStr| (x.XInternAtom)(ours, name.as_ptr(), xlib::False);
            let mut message: xlib::XClientMessageEvent = zeroed();
            (message.type_, message.window) = (xlib::ClientMessage, self.window);
            (message.message_type, message.format) = (atom(c"_NET_WM_STATE"), 32);
            message.data.set_long(0, on.into());
            message.data.set_long(1, atom(c"_NET_WM_STATE_FULLSCREEN") as c_long);
            let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            let root = (x.XDefaultRootWindow)(ours);
            (x.XSendEvent)(ours, root, xlib::False, mask, &mut message.into());
            (x.XFlush)(ours);
        }
    }

    fn key(&mut self, mut event: XKeyEvent, inbox: &mut Inbox) {
        let (code, state) = (event.keycode as u8, event.state);
        let pressed = event.type_ == xlib::KeyPress;
        let plain = self.symbol(code, state & GROUP);
        let key = keys::key(code, plain).map(|it| (it, keys::modifiers(state, it, plain, pressed)));
        if !pressed {
            self.held.remove(&code);
            key.inspect(|&(key, modifiers)| inbox.key_up(key, modifiers));
            return;
        }
        let repeat = !self.held.insert(code);
        inbox.layout(self.layout(state & GROUP));
        key.inspect(|&(key, modifiers)| inbox.key_down(key, modifiers, repeat));
        if keys::is_shortcut(state) {
            return self.composer.reset();
        }
        let (mut symbol, no_text) = (0, ptr::null_mut());
        unsafe { (self.xlib.XLookupString)(&mut event, no_text, 0, &mut symbol, ptr::null_mut()) };
        self.composer.feed(symbol as u32).chars().for_each(|letter| inbox.typed(letter, repeat));
    }

    fn layout(&self, group: u32) -> Layout {
        Layout::new(keys::codes().map(|code| {
            let symbol = self.symbol(code, group);
            let letter = self.composer.letter(symbol).map(Legend::Letter);
            letter.or(keys::accent(symbol).map(Legend::Dead))
        }))
    }

    fn group(&self) -> u32 {
        let mut state: xlib::XkbStateRec = unsafe { zeroed() };
        unsafe { (self.xlib.XkbGetState)(self.ours, CORE_KEYBOARD, &mut state) };
        u32::from(state.group) << GROUP_SHIFT
    }

    fn symbol(&self, code: u8, state: u32) -> u32 {
        let (mut used, mut symbol) = (0, 0);
        unsafe { (self.xlib.XkbLookupKeySym)(self.ours, code, state, &mut used, &mut symbol) };
        symbol as u32
    }
}

fn button(event: &xlib::XButtonEvent, inbox: &mut Inbox) {
    let (at, pressed) = ((event.x, event.y), event.type_ == xlib::ButtonPress);
    match event.button {
        1 => inbox.button(MouseButton::Left, at, pressed),
        2 => inbox.button(MouseButton::Middle, at, pressed),
        3 => inbox.button(MouseButton::Right, at, pressed),
        4 if pressed => inbox.wheel(0.0, 1.0),
        5 if pressed => inbox.wheel(0.0, -1.0),
        6 if pressed => inbox.wheel(1.0, 0.0),
        7 if pressed => inbox.wheel(-1.0, 0.0),
        _ => {}
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        unsafe { (self.xlib.XCloseDisplay)(self.ours) };
    }
}
