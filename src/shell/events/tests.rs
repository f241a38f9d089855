//! Each test sends what miniquad 0.4.11 does on that system, by its source.

use super::*;
use crate::app::Event;

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };

fn on(os: Os, layout: fn() -> Layout) -> Events {
    let mut events = Events::new(os, Keymap { layout, accent: |_, _| None });
    events.taken();
    events
}

/// A Mac with Spanish keys, whose acute is the diaeresis with Shift.
fn spanish_mac() -> Events {
    let accent = |key, held: Modifiers| {
        (key == Key::Apostrophe).then_some(if held.shift { '¨' } else { '´' })
    };
    Events::new(Os::Mac, Keymap { layout: Layout::spanish, accent })
}

impl Events {
    fn taken(&mut self) -> Vec<Event> {
        self.inbox.take(|| "copied".into())
    }

    fn press(&mut self, code: KeyCode, mods: KeyMods, letter: Option<char>) -> &mut Self {
        self.key_down_event(code, mods, false);
        letter.inspect(|&letter| self.char_event(letter, mods, false));
        self
    }

    fn text(&mut self) -> String {
        let letter =
            |event| if let Event::Typed { letter, .. } = event { Some(letter) } else { None };
        self.taken().into_iter().filter_map(letter).collect()
    }
}

fn down(key: Key, modifiers: Modifiers) -> Event {
    Event::KeyDown { key, modifiers, repeat: false }
}

fn left(at: (i32, i32), pressed: bool) -> Event {
    Event::Mouse { at, button: MouseButton::Left, pressed }
}

#[test]
fn alt_gr_on_windows_types_and_is_no_shortcut() {
    let (mut events, both) = (on(Os::Windows, Layout::default), KeyMods { alt: true, ..CTRL });
    events.press(KeyCode::LeftControl, CTRL, None).press(KeyCode::RightAlt, both, None).taken();
    let alt_gr = Modifiers { alt_gr: true, ..Modifiers::default() };
    assert_eq!(
        events.press(KeyCode::A, both, Some('ą')).press(KeyCode::V, both, None).taken(),
        [down(Key::A, alt_gr), Event::Typed { letter: 'ą', repeat: false }, down(Key::V, alt_gr)]
    );
}

#[test]
fn a_shortcut_types_nothing_and_paste_goes_by_the_letter() {
    let dvorak = || {
        let legends = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz".chars();
        Layout::new(legends.map(crate::app::Legend::Letter).map(Some))
    };
    let control = Modifiers { control: true, ..Modifiers::default() };
    for (os, mods, letter) in
        [(Os::Windows, CTRL, '\u{16}'), (Os::Mac, KeyMods { logo: true, ..NONE }, 'v')]
    {
        assert_eq!(
            on(os, dvorak)
                .press(KeyCode::V, mods, None)
                .press(KeyCode::Period, mods, Some(letter))
                .taken(),
            [down(Key::V, control), down(Key::Period, control), Event::Paste("copied".into())]
        );
    }
}

#[test]
fn the_layout_is_told_once_before_any_key() {
    let keymap = Keymap { layout: Layout::french, accent: |_, _| None };
    assert_eq!(
        Events::new(Os::Windows, keymap).press(KeyCode::W, NONE, None).taken(),
        [Event::Layout(Layout::french()), down(Key::W, Modifiers::default())]
    );
}

#[test]
fn a_dead_key_on_macos_accents_the_next_letter_whether_or_not_the_system_has() {
    let shift = KeyMods { shift: true, ..NONE };
    let mut mac = spanish_mac();
    mac.press(KeyCode::Apostrophe, NONE, None).press(KeyCode::O, NONE, Some('o'));
    mac.press(KeyCode::Apostrophe, shift, None).press(KeyCode::U, NONE, Some('ü'));
    mac.press(KeyCode::Apostrophe, NONE, None).press(KeyCode::LeftShift, shift, None);
    mac.press(KeyCode::I, shift, Some('I')).press(KeyCode::A, NONE, Some('a'));
    mac.press(KeyCode::Apostrophe, NONE, None).press(KeyCode::Space, NONE, Some(' '));
    mac.press(KeyCode::Apostrophe, NONE, None).press(KeyCode::Left, NONE, Some('\u{f702}'));
    assert_eq!(mac.press(KeyCode::E, NONE, Some('e')).text(), "óüÍa´e");
}

#[test]
fn on_x11_a_letter_is_put_after_its_key() {
    let mut events = on(Os::X11, Layout::default);
    events.char_event('w', NONE, false);
    assert_eq!(
        events.press(KeyCode::W, NONE, None).taken(),
        [down(Key::W, Modifiers::default()), Event::Typed { letter: 'w', repeat: false }]
    );
}

#[test]
fn a_drag_whose_release_was_missed_ends_where_it_was_last_seen() {
    let ends: [fn(&mut Events); 3] = [
        |it| it.mouse_button_up_event(Button::Unknown, 900.0, 0.0),
        |it| it.mouse_button_down_event(Button::Left, 900.0, 0.0),
        |it| it.window_minimized_event(),
    ];
    for end in ends {
        let mut events = on(Os::X11, Layout::default);
        events.mouse_button_down_event(Button::Left, 1.0, 1.0);
        events.mouse_motion_event(5.0, 6.0);
        assert!(events.inbox.is_dragging());
        end(&mut events);
        let drag = [left((1, 1), true), Event::Pointer((5, 6)), left((5, 6), false)];
        assert_eq!(events.taken()[..3], drag);
    }
}

#[test]
fn a_touchpads_small_steps_are_kept() {
    for (os, step) in [(Os::Windows, 30.0), (Os::Mac, 2.5)] {
        let mut events = on(os, Layout::default);
        events.mouse_wheel_event(0.0, step);
        assert_eq!(events.taken(), [Event::Wheel { right: 0.0, up: 0.25 }]);
    }
}
