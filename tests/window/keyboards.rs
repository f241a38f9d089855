//! Other keyboards. Keys are sent as X11's codes, since naming a letter would bypass the layout.

use std::fs;

use super::{Desktop, MANOPLA, eventually};

const YARD: &str = r#"[{"id": 1, "name": "Yard", "description": "Cobbles.", "exits": []}]"#;

/// `cançó, pingüí, l'àvia` on a Spanish keyboard: 48 is the acute, and 34 the grave.
const CATALAN: &str =
    "54 38 57 51 48 32 59 65 33 31 57 42 50+48 30 48 31 59 65 46 20 34 38 55 31 38";
const CONTROL_S: &str = "37+39";

impl Desktop {
    /// `a+b` is b with a held.
    fn press(&self, codes: &str) {
        let steps = codes.split_whitespace().map(|chord| match chord.split_once('+') {
            Some((held, code)) => format!("keydown {held} key {code} keyup {held} "),
            None => format!("key {chord} "),
        });
        self.act(&(String::from_iter(steps) + "sleep 0.5"));
    }

    fn with_a_yard(layout: &str) -> Self {
        let desktop = Self::managed(layout);
        fs::create_dir(desktop.folder.path().join("a")).unwrap();
        desktop.write("a/locations.json", YARD);
        desktop
    }

    /// Types a new location's name in the open editor, and finds it in the saved file.
    fn names_a_location(&self, codes: &str, name: &str) {
        self.press(&format!("64+57 {codes} {CONTROL_S}"));
        let quoted = format!("\"{name}\"");
        eventually(&format!("{name} is saved"), || self.read("a/locations.json").contains(&quoted));
    }
}

#[test]
#[ignore = "needs a desktop"]
fn dead_keys_and_alt_gr_type_in_the_editor() {
    let desktop = Desktop::with_a_yard("es");
    let _editor = desktop.open("edit a");
    // Then a space, É, the middle dot, AltGr with 2 and with E, and a T that takes no accent.
    desktop.names_a_location(
        &format!("{CATALAN} 65 48 50+26 50+12 108+11 108+26 34 28"),
        "cançó, pingüí, l'àvia É·@€t",
    );
}

#[test]
#[ignore = "needs a desktop"]
fn a_change_of_layout_is_followed_at_once() {
    let desktop = Desktop::with_a_yard("us");
    let _editor = desktop.open("edit a");
    desktop.run("setxkbmap", "fr");
    desktop.names_a_location("27 34 26 55 26", "rêve");
    desktop.press("36");
    // xdotool sends a code in the first of several layouts, and a letter in the one that has it.
    desktop.run("setxkbmap", "us,ru");
    desktop.names_a_location("Cyrillic_de Cyrillic_o Cyrillic_em", "дом");
}

#[test]
#[ignore = "needs a desktop"]
fn dead_keys_type_at_the_prompt() {
    let desktop = Desktop::with_a_yard("es");
    let game = desktop.open("play a --record a.replay");
    desktop.press("39 38 55 26 65 54 38 47 48 32 57 36");
    desktop.close(game);
    desktop.write("lines", "saves\n");
    let lines = fs::File::open(desktop.folder.path().join("lines")).unwrap();
    let output = desktop.command(MANOPLA, "play a --text").stdin(lines).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("cañón"), "{output:?}");
}

#[test]
#[ignore = "needs a desktop"]
fn shortcuts_go_by_the_letter_or_else_by_the_place() {
    // Select all, which on a French keyboard is where a US one quits; then undo.
    for (layout, select_and_undo) in [("fr", "37+24 37+25"), ("ru", "37+38 37+52")] {
        let desktop = Desktop::managed(layout);
        let _editor = desktop.open("edit a.map");
        desktop.paint_a_line();
        desktop.press(CONTROL_S);
        eventually("the line is saved", || desktop.walls().is_some_and(|it| it.len() >= 5));
        desktop.press(&format!("{select_and_undo} {CONTROL_S}"));
        eventually("the line is undone", || desktop.walls().is_some_and(|it| it.is_empty()));
    }
}

#[test]
#[ignore = "needs a desktop"]
fn walking_goes_by_the_place() {
    for layout in ["fr", "ru"] {
        let desktop = Desktop::managed(layout);
        desktop.write("a.txt", "#########\n#XD.k.$.@\n#########\n");
        let _game = desktop.open("play a.txt --record a.replay");
        desktop.act("keydown 38");
        eventually("the hero has walked left to the exit", || {
            let verdict = desktop.command(MANOPLA, "replay a.replay --verify").output().unwrap();
            String::from_utf8_lossy(&verdict.stdout).contains("score 120")
        });
    }
}
