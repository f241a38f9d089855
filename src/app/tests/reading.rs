//! However long an author's text is, all of it can be read, from its start.

use super::*;

fn verses(name: &str) -> String {
    Vec::from_iter((1..=60).map(|number| format!("{name} {number}."))).join("\\n")
}

/// In a scene of sixty lines, north of which is an ending of as many.
fn in_a_long_scene() -> Visitor {
    let mut visitor = Visitor::new();
    let exit = r#"{"direction": 1, "destination": -1}"#;
    let scene =
        format!(r#"[{{"id": 1, "description": "{}", "exits": [{exit}]}}]"#, verses("Verse"));
    let ending = format!(r#"[{{"id": -1, "kind": "end", "text": "{}"}}]"#, verses("Coda"));
    for (name, text) in [("locations.json", scene), ("death_infos.json", ending)] {
        fs::write(visitor.toll().join(name), text).unwrap();
    }
    visitor.click("Adventures").click("The Toll").click("Start");
    visitor
}

#[track_caller]
fn reads_every_line(visitor: &mut Visitor, name: &str, turn: fn(&mut Visitor) -> &mut Visitor) {
    visitor.sees(&format!("{name} 1.")).sees("PgDn");
    let mut read = String::new();
    while visitor.text().contains("PgDn") && read.len() < 100_000 {
        read += &visitor.text();
        turn(visitor);
    }
    read += &visitor.does_not_see("PgDn").text();
    assert_eq!((1..=60).find(|number| !read.contains(&format!("{name} {number}."))), None);
}

#[test]
fn a_long_scene_and_a_long_ending_are_read_by_keyboard_mouse_or_pad() {
    let turns: [fn(&mut Visitor) -> &mut Visitor; 3] = [
        |it| it.tap(Key::PageDown),
        |it| it.send([Event::Wheel { right: 0.0, up: -1.0 }]),
        |it| it.press(PadButton::RightShoulder),
    ];
    for turn in turns {
        let mut visitor = in_a_long_scene();
        reads_every_line(&mut visitor, "Verse", turn);
        visitor.say("look");
        reads_every_line(&mut visitor, "Verse", turn);
        visitor.say("north");
        reads_every_line(&mut visitor, "Coda", turn);
    }
}

#[test]
fn an_ending_also_turns_with_the_arrows_or_a_click() {
    let turns: [fn(&mut Visitor) -> &mut Visitor; 2] = [|it| it.tap(Key::Down), |it| it.click("↓")];
    for turn in turns {
        reads_every_line(in_a_long_scene().say("north"), "Coda", turn);
    }
}
