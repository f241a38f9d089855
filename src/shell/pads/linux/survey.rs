use evdev::{AbsoluteAxisCode as Axis, EventType, InputEvent, KeyCode as Key};
use super::layout::{Layout, Shape};
use crate::app::pad::PadButton::*;
use crate::shell::pads::report::{Model, Reading};
#[test]
fn survey() {
    for line in std::fs::read_to_string("/tmp/devdraft/rows").unwrap().lines() {
        let (n, name) = line.split_once('|').unwrap();
        let n: Vec<u16> = n.split(' ').map(|x| x.parse().unwrap()).collect();
        let (first, count) = (n[2], n[3]);
        let shape = Shape { model: Model { vendor: n[0], product: n[1] }, keys: (0..count).map(|i| Key(first + i)).collect(), axes: n[7..].iter().map(|&a| (Axis(a), 0..=255)).collect() };
        let layout = Layout::of(&shape).unwrap();
        let got = [n[4], n[5], n[6]].map(|b| { let mut r = Reading::default(); layout.apply(&mut r, InputEvent::new(EventType::KEY.0, first + b, 1)); r.buttons.first().copied() });
        println!("ROW {} {} {first:x} {count} {:04x}:{:04x} {name}", got[0] == Some(South), got[2] == Some(Start), n[0], n[1]);
    }
}
