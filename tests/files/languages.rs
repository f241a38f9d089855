//! `check` in each language.

use serde_json::{Value, json};

use super::*;

/// A maze with too few keys, a drawing that can't be read, and an adventure with several flaws.
fn flawed() -> Workdir {
    let dir = Workdir::new();
    dir.write("shut.txt", "#####\n#@DX#\n#####");
    dir.write("odd.txt", "@.é");
    let exits = json!([{"direction": 1, "destination": 9}, {"direction": 13, "destination": 1}]);
    let farm =
        json!({"id": 1, "name": {"en": "Farm", "es": "Granja", "ca": "Mas"}, "exits": exits});
    dir.write("a.json", json!([farm, {"id": 2, "picture": "no.png"}]).to_string());
    dir
}

#[test]
fn check_speaks_the_language_that_is_asked_for() {
    let dir = flawed();
    let said = |code| dir.run(&format!("check shut.txt a.json --lang {code}")).out;
    for (code, words) in [
        ("en", "error: the north exit of location 1 (Farm) leads to location 9, which doesn't"),
        ("es", "error: la salida «norte» de «Granja» (lugar 1) lleva al lugar 9, que no existe"),
        ("es", "ninguna salida: 1 puerta, 0 llaves; la puerta de (2, 1) se queda cerrada [unbeat"),
        ("es", "direction es 13, pero debe ser un número de 1 a 12"),
        ("ca", "avís: cap camí no porta de l'inici a «Lloc 2» [unreachable]"),
    ] {
        assert_says(&said(code), words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn check_speaks_the_systems_language_by_default() {
    let dir = flawed();
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    command.arg("check").arg(dir.path("shut.txt")).env_clear().env("LANG", "ca_ES.UTF-8");
    assert_says(&Run::of(command).out, "1 error, 0 avisos");
}

#[test]
fn only_the_messages_of_the_json_depend_on_the_language() {
    let dir = flawed();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/proof");
    let report = |code| {
        let mut command =
            dir.command(&format!("check --json --lang {code} shut.txt odd.txt a.json"));
        command.args(["decoy-door", "beyond-the-stairs"].map(|name| samples.join(name)));
        let mut report: Value = serde_json::from_str(&Run::of(command).out).unwrap();
        let problems = report["problems"].as_array_mut().unwrap().iter_mut();
        (Vec::from_iter(problems.map(|it| it["message"].take())), report)
    };
    let (english, codes) = report("en");
    assert!(english.len() >= 8, "{english:?}");
    for (messages, rest) in ["es", "ca"].map(report) {
        assert_eq!(rest, codes);
        assert!(messages.iter().all(|it| !english.contains(it)), "{messages:?}");
    }
}
