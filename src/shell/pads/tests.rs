use super::Interpreter;
use super::report::{DeviceId, Model, Reading, Report};
use super::sockets::Sockets;
use crate::app::pad::PadButton::{self, *};
use crate::app::pad::PadEvent::{self, *};
use crate::app::pad::PadId;

const FIRST: PadId = PadId(0);

fn one_pad() -> impl FnMut(Reading) -> Vec<PadEvent> {
    let mut sockets = Sockets::default();
    sockets.update(Report::Read(DeviceId(7), Reading::default()));
    move |reading| sockets.update(Report::Read(DeviceId(7), reading))
}

/// The stick, clockwise from the right.
fn tilted(degrees: f32, travel: f32) -> Reading {
    let (y, x) = degrees.to_radians().sin_cos();
    Reading { stick: [x * travel, y * travel], ..Reading::default() }
}

fn holding(button: PadButton) -> Reading {
    Reading { buttons: [button].into(), ..Reading::default() }
}

#[test]
fn the_stick_has_eight_even_sectors() {
    let sectors: [&[_]; 8] = [
        &[Right],
        &[Down, Right],
        &[Down],
        &[Down, Left],
        &[Left],
        &[Up, Left],
        &[Up],
        &[Up, Right],
    ];
    for (eighth, buttons) in sectors.into_iter().enumerate() {
        for off_centre in [-22.0, 0.0, 22.0] {
            let pressed: Vec<_> = buttons.iter().map(|&button| Pressed(FIRST, button)).collect();
            assert_eq!(one_pad()(tilted(45.0 * eighth as f32 + off_centre, 0.8)), pressed);
        }
    }
}

#[test]
fn a_drifting_stick_presses_nothing_and_a_shaky_one_does_not_chatter() {
    let mut pad = one_pad();
    assert_eq!(pad(tilted(0.0, 0.4)), []);
    assert_eq!(pad(tilted(0.0, 0.5)), [Pressed(FIRST, Right)]);
    assert_eq!(pad(tilted(0.0, 0.4)), []);
    assert_eq!(pad(tilted(-25.0, 1.0)), []);
    assert_eq!(pad(tilted(-30.0, 1.0)), [Pressed(FIRST, Up)]);
    assert_eq!(pad(tilted(-20.0, 1.0)), []);
    assert_eq!(pad(tilted(-20.0, 0.2)), [Released(FIRST, Up), Released(FIRST, Right)]);
}

#[test]
fn a_direction_stays_held_while_either_stick_or_d_pad_holds_it() {
    let mut pad = one_pad();
    assert_eq!(pad(holding(Right)), [Pressed(FIRST, Right)]);
    assert_eq!(pad(Reading { stick: [1.0, 0.0], ..holding(Right) }), []);
    assert_eq!(pad(tilted(0.0, 1.0)), []);
    assert_eq!(pad(Reading::default()), [Released(FIRST, Right)]);
}

#[test]
fn an_analogue_trigger_is_a_button() {
    let mut pad = one_pad();
    let pulled = |travel| Reading { triggers: [0.0, travel], ..Reading::default() };
    assert_eq!(pad(pulled(0.6)), [Pressed(FIRST, RightTrigger)]);
    assert_eq!(pad(pulled(0.4)), []);
    assert_eq!(pad(pulled(0.1)), [Released(FIRST, RightTrigger)]);
}

#[test]
fn an_unplugged_pad_leaves_nothing_held() {
    let mut sockets = Sockets::default();
    sockets.update(Report::Read(DeviceId(1), Reading { stick: [-1.0, 0.0], ..holding(South) }));
    let events = sockets.update(Report::Gone(DeviceId(1)));
    assert_eq!(events, [Released(FIRST, Left), Released(FIRST, South), Lost(FIRST)]);
}

#[test]
fn a_fifth_pad_waits_for_a_free_socket() {
    let mut sockets = Sockets::default();
    for number in 0..4 {
        let events = sockets.update(Report::Read(DeviceId(number), Reading::default()));
        assert_eq!(events, [Connected(PadId(number as u8))]);
    }
    assert_eq!(sockets.update(Report::Read(DeviceId(4), holding(Start))), []);
    assert_eq!(sockets.update(Report::Gone(DeviceId(2))), [Lost(PadId(2))]);
    assert_eq!(sockets.update(Report::Gone(DeviceId(5))), []);
    let events = sockets.update(Report::Read(DeviceId(4), holding(Start)));
    assert_eq!(events, [Connected(PadId(2)), Pressed(PadId(2), Start)]);
}

const REAL: Model = Model { vendor: 0x045e, product: 0x02ea };
const OTHER: Model = Model { vendor: 0x0f0d, product: 0x00c1 };
const VIRTUAL: Model = Model { vendor: 0x28de, product: 0x11ff };
const STARTED_BY_STEAM: &str = "0x054c/0x0ce6,0x045E/0x02EA,";

fn plugged_in(steam_variable: &str, models: &[Model]) -> Interpreter {
    let found = models.iter().enumerate().map(|(id, &model)| Report::Found(DeviceId(id), model));
    let mut pads = Interpreter::new(steam_variable);
    pads.events(found.collect(), true);
    pads
}

fn press(device: usize, button: PadButton) -> Vec<Report> {
    vec![Report::Read(DeviceId(device), holding(button))]
}

#[test]
fn what_is_pressed_for_another_program_never_reaches_the_game() {
    let mut pads = plugged_in("", &[REAL]);
    assert_eq!(pads.events(press(0, South), true), [Pressed(FIRST, South)]);
    assert_eq!(pads.events(press(0, Start), false), [Released(FIRST, South)]);
    // This one waited for the frame that the focus came back in, and is still held after it.
    assert_eq!(pads.events(press(0, East), true), [Released(FIRST, Start)]);
    assert_eq!(pads.events(press(0, East), true), []);
    assert_eq!(pads.events(press(0, South), true), [Released(FIRST, East), Pressed(FIRST, South)]);
}

#[test]
fn a_pad_and_its_twin_from_steam_are_one_player() {
    // Which device each player is heard through.
    let cases: [(_, &[_], &[_]); 8] = [
        ("", &[REAL, VIRTUAL], &[0]),
        ("", &[VIRTUAL, REAL], &[1]),
        ("", &[REAL, VIRTUAL, REAL, VIRTUAL, REAL, VIRTUAL, OTHER, VIRTUAL], &[0, 2, 4, 6]),
        ("", &[VIRTUAL, VIRTUAL], &[0, 1]),
        ("nonsense/", &[REAL, VIRTUAL], &[0]),
        (STARTED_BY_STEAM, &[REAL, VIRTUAL], &[1]),
        (STARTED_BY_STEAM, &[REAL, VIRTUAL, OTHER], &[1, 2]),
        (STARTED_BY_STEAM, &[REAL, REAL], &[0, 1]),
    ];
    for (steam_variable, models, players) in cases {
        let mut pads = plugged_in(steam_variable, models);
        for device in 0..models.len() {
            let player = players.iter().position(|&heard| heard == device);
            let pressed = Vec::from_iter(player.map(|player| Pressed(PadId(player as u8), South)));
            assert_eq!(pads.events(press(device, South), true), pressed, "{device} of {models:x?}");
        }
    }
}

#[test]
fn the_real_pad_takes_over_when_steam_quits() {
    let mut pads = plugged_in(STARTED_BY_STEAM, &[REAL, VIRTUAL]);
    assert_eq!(pads.events(vec![Report::Gone(DeviceId(1))], true), [Lost(FIRST), Connected(FIRST)]);
    assert_eq!(pads.events(press(0, South), true), [Pressed(FIRST, South)]);
}
