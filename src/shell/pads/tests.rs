use super::sockets::{DeviceId, Reading, Report, Sockets};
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
