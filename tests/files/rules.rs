//! `rules.json`: what reads it, what `check` says of it, and how it is saved.

use super::*;

const RULES: &str = r#"[
  // The ferry.
  {"on": "Give", "thing": "rum", "with": "marta", "once": "paid", "mood": "warm",
   "do": [{"say": {"en": "Thanks.", "es": "Gracias."}}, {"move": "rum", "to": 0}]},
  {"on": "go", "at": 1, "direction": "north", "if": {"not": {"flag": "paid"}}, "do": {"say": "No."}}
]
"#;

fn ferry(rules: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write(
        "locations.json",
        r#"[{"id": 1, "exits": [{"direction": 1, "destination": -1}], "rules": 3}]"#,
    );
    dir.write("death_infos.json", r#"[{"id": -1, "kind": "end"}]"#);
    let items = r#"[{"id": "rum"}, {"id": "marta", "kind": "person", "location": 1}]"#;
    dir.write("adventure.json", format!(r#"{{"version": 1, "rules": "none", "items": {items}}}"#));
    dir.write("rules.json", rules);
    dir
}

#[test]
fn saving_keeps_the_rules_as_written_and_raises_the_version() {
    let dir = ferry(RULES);
    let adventure = manopla::load_adventure(dir.path("")).unwrap();
    manopla::save_adventure(dir.path(""), &adventure).unwrap();
    assert_eq!(dir.text("rules.json"), RULES);
    assert_says(&dir.text("adventure.json"), r#"{"version": 2, "rules": "none", "#);
    manopla::save_adventure(dir.path("copy"), &adventure).unwrap();
    assert_eq!(manopla::load_adventure(dir.path("copy")).unwrap(), adventure);
}

#[test]
fn an_adventure_with_no_rules_gets_no_new_file_or_version() {
    let dir = Workdir::new();
    let adventure = manopla::load_adventure(sample("adventure-1")).unwrap();
    manopla::save_adventure(dir.path(""), &adventure).unwrap();
    assert!(!dir.path("rules.json").exists());
    assert_eq!(dir.text("adventure.json"), sample_text("adventure-1/adventure.json"));
}

#[test]
fn a_rule_that_cannot_be_read_is_refused_with_its_place_and_cause() {
    for (rule, cause) in [
        (r#"{"thing": "rum"}"#, "column 1: this rule has no \"on\""),
        (r#"{"on": "go", "do": [{"sya": "x"}]}"#, "column 21: `{\"sya\": \"x\"}` makes no effect"),
        (
            r#"{"on": "go", "do": {"say": "x", "set": "f"}}"#,
            "column 40: \"set\" doesn't go with \"say\"",
        ),
        (r#"{"on": "go", "do": {"move": "rum"}}"#, "column 29: \"move\" needs \"to\""),
        (r#"{"on": "go", "do": {"open": 4}}"#, "column 29: open is 4, but must be a trap group"),
        (
            r#"{"on": "go", "do": {"reward": "cake"}}"#,
            "column 31: reward is \"cake\", but must be one of potion",
        ),
        (
            r#"{"on": "go", "if": {"count": "n", "atLeast": 100}}"#,
            "column 46: atLeast is 100, but must be a number from 0 to 99",
        ),
    ] {
        let dir = ferry(&format!("[\n{rule}]"));
        let error = manopla::load_adventure(dir.path("")).unwrap_err().to_string();
        assert_says(&error, &format!("rules.json: line 2, {cause}"));
    }
}

#[test]
fn rules_have_limits() {
    let refusal =
        |rules: String| manopla::load_adventure(ferry(&rules).path("")).unwrap_err().to_string();
    let many = |one: &str, count| vec![one; count].join(",");
    assert_says(&refusal(format!("[{}]", many("{on: 'go'}", 10_001))), "the limit is 10000");
    assert_says(
        &refusal(format!("[{{on: 'go', do: [{}]}}]", many("{set: 'a'}", 1001))),
        "the limit is 1000",
    );
}
