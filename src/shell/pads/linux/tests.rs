//! Pads as the kernel describes them, fed the events that it sends.

use evdev::{AbsoluteAxisCode as Axis, EventType, InputEvent, KeyCode as Key};

use super::layout::{Layout, Shape};
use crate::app::pad::PadButton::{self, *};
use crate::shell::pads::report::{Model, Reading};

const PAD: Key = Key::BTN_SOUTH;
const JOYSTICK: Key = Key::BTN_TRIGGER;

const ONE_STICK: &[Axis] = &[Axis::ABS_X, Axis::ABS_Y];
const TWO_STICKS: &[Axis] = &[Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RZ];
const SIX_AXES: &[Axis] =
    &[Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_RZ];
const PEDALS: &[Axis] =
    &[Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_GAS, Axis::ABS_BRAKE];

fn shape(model: u32, keys: &[Key], axes: &[Axis]) -> Shape {
    Shape {
        model: Model { vendor: (model >> 16) as u16, product: model as u16 },
        keys: keys.to_vec(),
        axes: axes.iter().map(|&axis| (axis, 0..=255)).collect(),
    }
}

/// A pad with no driver of its own.
fn numbered(model: u32, first: Key, buttons: u16, axes: &[Axis]) -> Shape {
    shape(model, &(0..buttons).map(|number| Key(first.0 + number)).collect::<Vec<_>>(), axes)
}

/// A pad with a driver, which leaves out the C and Z buttons.
fn named(model: u32) -> Shape {
    let mut shape = numbered(model, PAD, 15, SIX_AXES);
    shape.keys.retain(|key| ![Key::BTN_C, Key::BTN_Z].contains(key));
    shape
}

fn read(shape: &Shape, events: &[(EventType, u16, i32)]) -> Reading {
    let (layout, mut reading) = (Layout::of(shape).unwrap(), Reading::default());
    for &(kind, code, value) in events {
        layout.apply(&mut reading, InputEvent::new(kind.0, code, value));
    }
    reading
}

fn pressing(shape: &Shape, key: Key) -> Vec<PadButton> {
    read(shape, &[(EventType::KEY, key.0, 1)]).buttons.into_iter().collect()
}

fn moving(shape: &Shape, axes: &[(Axis, i32)]) -> Reading {
    let events = axes.iter().map(|&(axis, value)| (EventType::ABSOLUTE, axis.0, value));
    read(shape, &events.collect::<Vec<_>>())
}

#[test]
fn the_face_buttons_and_start_are_in_their_places_on_common_pads() {
    // The numbers of south, east, west, north and Start.
    let pads = [
        ("Xbox 360", named(0x045e_028e), [0, 1, 3, 4, 11]),
        ("DualSense", named(0x054c_0ce6), [0, 1, 4, 3, 11]),
        ("Switch Pro", named(0x057e_2009), [0, 1, 4, 3, 11]),
        ("Horipad for Switch", numbered(0x0f0d_00c1, PAD, 14, TWO_STICKS), [1, 2, 0, 3, 9]),
        ("Horipad Mini for PS4", numbered(0x0f0d_00ee, PAD, 14, SIX_AXES), [1, 2, 0, 3, 9]),
        ("Horipad for Steam", numbered(0x0f0d_01ab, PAD, 16, PEDALS), [0, 1, 3, 4, 11]),
        ("PowerA for Switch", numbered(0x20d6_a711, PAD, 14, TWO_STICKS), [1, 2, 0, 3, 9]),
        ("PowerA Moga", numbered(0x24c6_891a, PAD, 15, PEDALS), [0, 1, 3, 4, 11]),
        ("Logitech F310", numbered(0x046d_c216, JOYSTICK, 12, TWO_STICKS), [1, 2, 0, 3, 9]),
        ("Logitech F710", numbered(0x046d_c219, PAD, 12, TWO_STICKS), [1, 2, 0, 3, 9]),
        ("an unknown stick for PS3", numbered(0x1234_5678, PAD, 13, TWO_STICKS), [1, 2, 0, 3, 9]),
        ("a plain USB pad", numbered(0x0079_0006, JOYSTICK, 12, TWO_STICKS), [2, 1, 3, 0, 9]),
        ("a retro pad", numbered(0x081f_e401, JOYSTICK, 10, ONE_STICK), [2, 1, 3, 0, 9]),
        ("one of eight buttons", numbered(0x1c59_0026, JOYSTICK, 8, ONE_STICK), [2, 1, 3, 0, 7]),
        ("Buffalo", numbered(0x0583_2060, JOYSTICK, 8, ONE_STICK), [1, 0, 3, 2, 7]),
        ("ShanWan", numbered(0x2563_0575, PAD, 13, TWO_STICKS), [2, 1, 3, 0, 9]),
        ("Thrustmaster", numbered(0x044f_b315, PAD, 12, TWO_STICKS), [0, 2, 1, 3, 9]),
        ("Xbox One, by Bluetooth", numbered(0x045e_02e0, PAD, 10, SIX_AXES), [0, 1, 2, 3, 7]),
        ("Xbox Series, by Bluetooth", numbered(0x045e_0b13, PAD, 15, PEDALS), [0, 1, 3, 4, 11]),
        ("8BitDo SN30 Pro", numbered(0x2dc8_6101, PAD, 16, PEDALS), [1, 0, 4, 3, 11]),
        ("8BitDo M30", numbered(0x2dc8_5006, PAD, 16, TWO_STICKS), [0, 1, 3, 4, 11]),
        ("Hori Fighting Commander", numbered(0x0f0d_0086, PAD, 13, TWO_STICKS), [0, 1, 2, 3, 9]),
        ("Hori Real Arcade Pro V", numbered(0x0f0d_00aa, PAD, 14, TWO_STICKS), [2, 1, 3, 0, 9]),
        ("PDP Fight Pad Pro", numbered(0x0e6f_0185, PAD, 14, TWO_STICKS), [1, 0, 2, 3, 9]),
        ("Logitech WingMan", numbered(0x046d_c211, PAD, 11, TWO_STICKS), [0, 1, 3, 4, 8]),
        ("PlayStation Classic", numbered(0x054c_0cda, PAD, 10, ONE_STICK), [2, 1, 3, 0, 9]),
        ("Elecom", numbered(0x056e_2007, PAD, 12, TWO_STICKS), [2, 3, 0, 1, 9]),
        ("Gravis", numbered(0x0428_4001, JOYSTICK, 10, ONE_STICK), [1, 2, 0, 3, 9]),
        ("8BitDo FC30 Pro", numbered(0x1002_9000, PAD, 15, TWO_STICKS), [1, 0, 4, 3, 11]),
        ("Scuf Envision", numbered(0x2e95_434d, PAD, 16, SIX_AXES), [0, 1, 2, 3, 7]),
        ("8BitDo Ultimate", numbered(0x2dc8_3012, PAD, 16, PEDALS), [0, 1, 3, 4, 11]),
    ];
    for (name, shape, numbers) in pads {
        let pressed = numbers.map(|number| pressing(&shape, Key(shape.keys[0].0 + number)));
        assert_eq!(pressed, [[South], [East], [West], [North], [Start]], "{name}");
    }
}

#[test]
fn a_driver_that_names_the_buttons_is_trusted_over_the_models_numbers() {
    let (with, without) = (named(0x057e_2009), numbered(0x057e_2009, PAD, 16, TWO_STICKS));
    assert_eq!(pressing(&with, Key::BTN_START), [Start]);
    assert_eq!(pressing(&without, Key::BTN_TR2), [Start]);
}

#[test]
fn numbers_pass_over_the_codes_that_a_pad_lacks() {
    let mut first_xbox = numbered(0x045e_0202, PAD, 6, SIX_AXES);
    first_xbox.keys.insert(0, Key::KEY_MENU);
    first_xbox.keys.extend([Key::BTN_SELECT, Key::BTN_START, Key::BTN_THUMBL, Key::BTN_THUMBR]);
    assert_eq!([PAD, Key::BTN_START].map(|key| pressing(&first_xbox, key)), [[South], [Start]]);
}

#[test]
fn a_stick_of_two_buttons_has_select_and_start_after_them() {
    let atari = numbered(0x3250_1001, PAD, 5, ONE_STICK);
    let pressed = Vec::from_iter(atari.keys.iter().flat_map(|&key| pressing(&atari, key)));
    assert_eq!(pressed, [South, East, Select, Start]);
}

#[test]
fn a_stick_with_one_button_fires_with_it() {
    for first in [PAD, JOYSTICK] {
        assert_eq!(pressing(&numbered(0x1781_0a99, first, 1, ONE_STICK), first), [South]);
    }
}

#[test]
fn a_keyboard_or_a_mouse_is_no_pad() {
    for keys in [[Key::KEY_A, Key::KEY_BACK], [Key::BTN_LEFT, Key::BTN_RIGHT]] {
        assert!(Layout::of(&shape(0x046d_c52b, &keys, ONE_STICK)).is_none());
    }
}

#[test]
fn sticks_of_any_range_read_alike() {
    for (least, most) in [(0, 255), (-32768, 32767), (i32::MIN, i32::MAX)] {
        let axes = ONE_STICK.iter().map(|&axis| (axis, least..=most)).collect();
        let pad = Shape { axes, ..named(0) };
        assert_eq!(moving(&pad, &[(Axis::ABS_X, most), (Axis::ABS_Y, least)]).stick, [1.0, -1.0]);
    }
}

#[test]
fn a_hat_holds_one_direction_at_a_time() {
    let pad = Shape { axes: vec![(Axis::ABS_HAT0X, -1..=1)], ..named(0) };
    for (value, held) in [(-1, Some(Left)), (1, Some(Right)), (0, None)] {
        let reading = moving(&pad, &[(Axis::ABS_HAT0X, -1), (Axis::ABS_HAT0X, value)]);
        assert_eq!(reading.buttons, held.into_iter().collect());
    }
}

#[test]
fn z_is_a_trigger_only_where_it_is_not_the_right_stick() {
    for (pad, triggers) in [
        (named(0x045e_028e), [1.0; 2]),
        (numbered(0x045e_02e0, PAD, 10, SIX_AXES), [1.0; 2]),
        (numbered(0x0f0d_00ee, PAD, 14, SIX_AXES), [0.0; 2]),
        (numbered(0x0079_0006, JOYSTICK, 12, SIX_AXES), [0.0; 2]),
        (numbered(0x045e_0b13, PAD, 15, PEDALS), [0.0; 2]),
    ] {
        assert_eq!(moving(&pad, &[(Axis::ABS_Z, 255), (Axis::ABS_RZ, 255)]).triggers, triggers);
    }
}
