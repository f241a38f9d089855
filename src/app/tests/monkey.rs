//! Random keys, clicks and resizes through every screen. `MANOPLA_EVENTS` sets how many.

use strum::VariantArray;

use super::*;
use crate::dungeon::Rng;

/// The events of one visit, after which the program starts afresh.
const VISIT: u32 = 400;

const LINES: [&str; 8] =
    ["n", "e", "s", "take all", "undo", "save ñ", "load", "\u{202e}é\u{301}😀\n"];

fn random_events(rng: &mut Rng, visitor: &Visitor) -> Vec<Event> {
    const USUAL: [Key; 9] = [
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Enter,
        Key::Space,
        Key::Escape,
        Key::Tab,
        Key::F5,
    ];
    let anywhere =
        (rng.within(-9..=visitor.viewport.width + 9), rng.within(-9..=visitor.viewport.height + 9));
    let words: Vec<_> = visitor.frame.words.iter().map(|(_, area)| area.centre()).collect();
    let at = rng.pick(&words).filter(|_| rng.chance(3, 4)).unwrap_or(anywhere);
    let mouse = |button, pressed| Event::Mouse { at, button, pressed };
    let keys = if rng.chance(1, 2) { &USUAL } else { Key::VARIANTS };
    let key = rng.pick(keys).unwrap();
    let modifiers =
        Modifiers { shift: rng.chance(1, 8), control: rng.chance(1, 5), alt: rng.chance(1, 16) };
    let (pad, pad_button) = (PadId(rng.below(4) as u8), rng.pick(PadButton::VARIANTS).unwrap());
    let button = rng.pick(&[MouseButton::Left, MouseButton::Middle, MouseButton::Right]).unwrap();
    match rng.below(20) {
        0..5 => vec![Event::KeyDown { key, modifiers, repeat: false }, up(key)],
        5 => vec![Event::KeyDown { key, modifiers, repeat: rng.chance(1, 2) }],
        6..10 => vec![
            Event::Pointer(at),
            mouse(MouseButton::Left, true),
            mouse(MouseButton::Left, false),
        ],
        10 | 11 => vec![mouse(button, rng.chance(1, 2))],
        12 | 13 => vec![Event::Pointer(anywhere)],
        14 => vec![Event::Wheel { right: 0.0, up: rng.within(-3..=3) as f32 }],
        15 => vec![Event::Typed {
            letter: rng.pick(&['a', ' ', 'ñ', '7', '字']).unwrap(),
            repeat: false,
        }],
        16 => vec![
            Event::Paste(rng.pick(&LINES).unwrap().to_owned()),
            down(Key::Enter),
            up(Key::Enter),
        ],
        17 => vec![Event::Pad(PadEvent::Pressed(pad, pad_button))],
        18 => vec![Event::Pad(PadEvent::Released(pad, pad_button))],
        _ => vec![
            [Event::FocusLost, Event::Pad(PadEvent::Lost(pad)), Event::CloseRequested]
                [rng.below(3) as usize]
                .clone(),
        ],
    }
}

#[test]
fn random_input_never_panics_or_leaves_a_blank_screen() {
    let wanted = std::env::var("MANOPLA_EVENTS").map_or(4_000, |count| count.parse().unwrap());
    for seed in 0..wanted / VISIT {
        let mut rng = Rng::new(seed.into());
        let mut visitor = Visitor::new();
        crate::testing::FENCE.set(Some(visitor.home.path().to_owned()));
        match seed % 5 {
            0 => {}
            1 => drop(
                visitor.click("Adventures").click("The Toll").click("Start").walk_to_the_porch(),
            ),
            2 => drop(visitor.click("New game").click("Start")),
            3 => drop(visitor.click("Arcade").click("Start").click("Start")),
            _ => {
                visitor.app = visitor.app.editing(crate::editor::Opening::Source(Source::Path(
                    Folders::under(visitor.home.path()).adventures().join("toll"),
                )))
            }
        }
        let mut sent = 0;
        while sent < VISIT as usize {
            if rng.chance(1, 60) {
                let density = rng.pick(&[1.0, 1.0, 1.5, 2.0]).unwrap();
                visitor.viewport =
                    Viewport { width: rng.within(1..=2000), height: rng.within(1..=1200), density };
            }
            let events = random_events(&mut rng, &visitor);
            sent += events.len();
            let frame = &visitor.pass(&events, TICK * rng.below(6)).frame;
            assert!(!frame.words.is_empty() || frame.panels.is_some(), "seed {seed}");
        }
    }
}
