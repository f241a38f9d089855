//! Small windows, and keyboards with and without accents.

use super::graph::two_locations;
use super::*;

#[test]
fn unsaved_work_is_marked_in_a_window_of_any_width() {
    let mut author = two_locations();
    author.tap(Key::F2);
    author.write("The long gallery under the crater's rim");
    author.tap(Key::Enter);
    author.tap(Key::Enter);
    assert_eq!(author.editor().workspace, Workspace::Map);
    for width in [800.0, 900.0, 1024.0, 1100.0, 1280.0, 1920.0] {
        author.0.set_size(vec2(width, 600.0));
        author.send([]);
        let bounds = |label| author.0.get_by_label(label).raw_bounds().unwrap();
        // The button for commands is between them.
        assert!(bounds("• unsaved").x1 + 28.0 <= bounds("As the warrior").x0, "at {width}");
    }
}

#[test]
fn the_accent_strip_shows_only_where_it_is_needed() {
    for (language, has_accent_keys, shows) in
        [("es", false, true), ("es", true, false), ("en", false, false)]
    {
        let mut author = two_locations();
        author.0.state_mut().0.has_accent_keys = has_accent_keys;
        author.click(language);
        author.tap(Key::F2);
        assert_eq!(author.sees("ñ"), shows, "{language}, {has_accent_keys}");
    }
}
