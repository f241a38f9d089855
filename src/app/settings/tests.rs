use proptest::prelude::*;

use super::*;
use crate::app::Key;
use crate::app::bindings::Action;
use crate::app::controls::{Device, Switch};
use crate::app::pad::{PadButton, PadId};
use crate::testing::fuzzed;

const VERSION_1: &str = include_str!("../../../tests/samples/settings-v1.json");
const VERSION_2: &str = include_str!("../../../tests/samples/settings-v2.json");

fn home_with(text: &str) -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir_all(&folders.config).unwrap();
    fs::write(Settings::path(&folders), text).unwrap();
    (home, folders)
}

#[test]
fn version_1_opens_whole_and_is_written_back_as_version_2_with_its_unknown_fields() {
    let (_home, folders) = home_with(VERSION_1);
    let settings = Settings::load(&folders).unwrap();
    assert_eq!((settings.language.as_deref(), settings.difficulty), (Some("ca"), Difficulty::Hard));
    assert_eq!(settings.volumes, Volumes { music: 3, effects: 9 });
    assert_eq!(
        [settings.fullscreen, settings.shake, settings.flashes, settings.hints],
        [true, false, false, true]
    );
    assert_eq!(
        settings.bindings.action(Switch::Key(Key::LeftControl)),
        Some((Device::FirstKeys, Action::Fire))
    );
    assert!(settings.hints_seen.contains("force-field"));
    settings.save(&folders).unwrap();
    let written = format::json::parse(&fs::read(Settings::path(&folders)).unwrap()).unwrap();
    assert_eq!(written, format::json::parse(VERSION_2.as_bytes()).unwrap());
    assert_eq!(Settings::read(VERSION_2.as_bytes()).unwrap(), settings);
}

#[test]
fn version_1_gets_a_switch_for_the_special_move_that_nothing_else_has() {
    let taken = [("LeftControl", "H"), ("Key1", "N"), ("RightTrigger", "RightShoulder")];
    let text = taken.iter().fold(VERSION_1.to_owned(), |text, (old, new)| text.replace(old, new));
    let bindings = Settings::read(text.as_bytes()).unwrap().bindings;
    let pad = PadId(0);
    for (switch, device, action) in [
        (Switch::Key(Key::H), Device::FirstKeys, Action::Fire),
        (Switch::Key(Key::N), Device::SecondKeys, Action::Potion),
        (Switch::Button(pad, PadButton::RightShoulder), Device::Pad(pad), Action::Fire),
        (Switch::Key(Key::B), Device::FirstKeys, Action::Special),
        (Switch::Key(Key::E), Device::SecondKeys, Action::Special),
        (Switch::Button(pad, PadButton::LeftShoulder), Device::Pad(pad), Action::Special),
    ] {
        assert_eq!(bindings.action(switch), Some((device, action)));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_fault_and_kept() {
    for (text, fault) in [
        ("{\n\"shake\": ", "line 2"),
        (r#"{"shake": 3}"#, "shake"),
        (r#"{"version": 7}"#, "version 7"),
    ] {
        let (_home, folders) = home_with(text);
        let error = Settings::load(&folders).unwrap_err().to_string();
        assert!(error.contains("settings.json") && error.contains(fault), "{error}");
        Settings::default().save(&folders).unwrap();
        assert_eq!(
            fs::read_to_string(folders.config.join("settings.unread-1.json")).unwrap(),
            text
        );
        assert_eq!(Settings::load(&folders).unwrap(), Settings::default());
    }
}

proptest! {
    #![proptest_config(fuzzed(300))]

    #[test]
    fn a_fuzzed_file_is_refused_or_read_to_usable_settings(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"09-.e\"{}[]:,A \xff".to_vec())), 1..4),
    ) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(settings) = Settings::read(&bytes) {
            prop_assert!(settings.volumes.music <= Volumes::MAX && settings.volumes.effects <= Volumes::MAX);
            prop_assert_eq!(Settings::read(serde_json::json!(settings).to_string().as_bytes()).unwrap(), settings);
        }
    }
}
