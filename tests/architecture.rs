//! The import rules of `docs/architecture.md`, held against the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, with all that it may import.
const LAYERS: [(&str, &str); 17] = [
    ("model", ""),
    ("locale", "model"),
    ("format", "model"),
    ("dungeon", "model"),
    ("story", "model locale"),
    ("document", "model"),
    ("sound", "model"),
    ("session", "model locale format dungeon story"),
    ("proof", "model locale dungeon story session"),
    ("bot", "model locale dungeon story session proof"),
    ("generator", "model dungeon proof"),
    ("net", "model locale format dungeon story session bot generator"),
    ("view", "model locale format dungeon story"),
    ("editor", "model locale format dungeon story document session proof bot generator view"),
    ("app", "model locale format dungeon story sound session proof bot generator net view editor"),
    ("shell", "sound view app"),
    (
        "cli",
        "model locale format dungeon story session proof bot generator net view editor app shell",
    ),
];

/// The files of a module and their text, without its tests.
fn source_of(module: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut files) =
        (vec![root.join(module), root.join(format!("{module}.rs"))], Vec::new());
    while let Some(path) = pending.pop() {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        pending
            .extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        if let Ok(text) = fs::read_to_string(&path) {
            let text = text.replace("\r\n", "\n");
            files.push((path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()));
        }
    }
    assert!(!files.is_empty(), "there is no module {module}");
    files
}

#[test]
fn modules_import_only_what_their_layer_allows() {
    for (module, allowed) in LAYERS {
        for (path, text) in source_of(module) {
            for path_in_crate in text.split("crate::").skip(1) {
                let imported =
                    path_in_crate.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                let is_allowed = [module, "testing"].contains(&imported)
                    || allowed.split_whitespace().any(|it| it == imported);
                assert!(is_allowed, "{} imports crate::{imported}", path.display());
            }
        }
    }
}

#[test]
fn platform_crates_stay_in_the_shell_and_egui_out_of_the_rules() {
    for (module, _) in LAYERS.into_iter().filter(|&(module, _)| module != "shell") {
        for (path, text) in source_of(module) {
            let draws_panels = ["editor", "app"].contains(&module);
            let crates = [
                "macroquad",
                "miniquad",
                "evdev",
                "gilrs",
                "cpal",
                "libloading",
                "x11_dl",
                "arboard",
                "egui",
            ];
            for name in crates.into_iter().filter(|&name| name != "egui" || !draws_panels) {
                assert!(!text.contains(&format!("{name}::")), "{} uses {name}", path.display());
            }
        }
    }
}

#[test]
fn the_real_time_rules_use_no_clock_float_or_hash_order() {
    for (path, text) in source_of("dungeon") {
        for banned in ["f32", "f64", "HashMap", "HashSet", "Instant", "SystemTime"] {
            assert!(!text.contains(banned), "{} uses {banned}", path.display());
        }
    }
}
