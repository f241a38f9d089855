//! The editor with no window, driven by the keys, clicks and labels that an author would use.

mod desktop;
mod errand;
mod files;
mod graph;
mod language;
mod map;
mod monkey;
mod rules;
mod spots;
mod verbs;
mod walkthrough;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportId, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::dungeon::Class;
use crate::model::{Cell, Pos, at};

const CTRL: Modifiers = Modifiers::COMMAND;

struct Author(Harness<'static, (Editor, Vec<Request>)>);

impl Author {
    fn with(opening: Opening, home: Option<&Path>) -> Self {
        let state = (Editor::open(opening, home.map(Folders::under)), Vec::new());
        let frame = |ctx: &Context, (editor, requests): &mut (Editor, Vec<_>)| {
            requests.extend(editor.show(ctx))
        };
        let mut author = Self(
            Harness::builder()
                .with_size(vec2(1280.0, 720.0))
                .with_step_dt(0.05)
                .with_max_steps(10_000)
                .build_state(frame, state),
        );
        author.send([]);
        author
    }

    fn of_map(map: Map) -> Self {
        Self::with(Opening::Map(map.into()), None)
    }

    fn of_path(path: &Path) -> Self {
        Self::with(Opening::Source(Source::Path(path.to_owned())), None)
    }

    fn editor(&self) -> &Editor {
        &self.0.state().0
    }

    fn requests(&self) -> &[Request] {
        &self.0.state().1
    }

    fn document(&self) -> &Document {
        self.editor().document()
    }

    fn map(&self) -> Map {
        Map::clone(self.editor().panels.map.open_map(self.document()).expect("a map is open"))
    }

    fn steps(&self) -> usize {
        self.editor().project.history.present()
    }

    /// Delivers `events` in one frame, and lets the panels catch up.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.0.run_steps(3);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn tap(&mut self, key: Key) {
        self.key(Modifiers::NONE, key);
    }

    fn write(&mut self, text: &str) {
        self.send([Event::Text(text.to_owned())]);
    }

    /// Presses, jumps and releases within one frame.
    fn drag(&mut self, from: Pos2, to: Pos2, button: PointerButton, modifiers: Modifiers) {
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.send([
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(to),
            button(to, false),
        ]);
    }

    fn undo_during_drag(&mut self, from: Pos2, to: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.send([Event::PointerMoved(from), button(from, true), Event::PointerMoved(to)]);
        self.key(CTRL, Key::Z);
        self.send([button(to, false)]);
    }

    fn cell(&self, (x, y): (i32, i32)) -> Pos2 {
        self.editor().panels.map.middle_of(at(x, y))
    }

    fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(self.cell(from), self.cell(to), PointerButton::Primary, Modifiers::NONE);
    }

    fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().expect("it is there").click();
        self.0.run_steps(3);
    }

    fn sees(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Runs frames until the work on other threads shows `words`.
    fn waits_for(&mut self, words: &str) {
        self.until(|author| author.sees(words));
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..12_000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        panic!("it never happened");
    }

    /// Types a name into the file browser.
    fn choose_file(&mut self, path: &Path) {
        self.write(path.to_str().unwrap());
        self.tap(Key::Enter);
    }

    fn command(&mut self, name: &str) {
        self.key(CTRL, Key::P);
        self.write(name);
        self.tap(Key::Enter);
    }
}

/// A new folder, with these names and texts for files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn no_two_actions_that_can_be_enabled_together_share_a_key() {
    for author in [Author::of_map(Map::empty_room()), graph::two_locations()] {
        let enabled = actions::rows().filter(|row| author.editor().is_enabled(row.action));
        let keys: Vec<_> = enabled.flat_map(|row| row.keys).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }
}

#[test]
fn the_manual_gives_every_shortcut() {
    let manual = include_str!("../../../../docs/editor.md");
    for row in actions::rows().filter(|row| !row.keys.is_empty()) {
        assert!(manual.contains(&format!("`{}`", row.shortcut())), "{}", row.shortcut());
    }
}

#[test]
fn a_click_counts_in_whichever_frame_a_tooltip_appears() {
    let mut author = Author::of_map(Map::empty_room());
    for frames in 0..14 {
        author.0.state_mut().0.panels.dialog = Some(Dialog::Welcome);
        author.send([Event::PointerMoved(Pos2::ZERO)]);
        author.0.run_steps(20);
        let row = author.0.get_by_label("New adventure").raw_bounds().unwrap();
        let at = egui::pos2(row.x0 as f32 + 80.0, row.y0 as f32 + 10.0);
        author.0.input_mut().events.push(Event::PointerMoved(at));
        author.0.run_steps(frames);
        author.drag(at, at, PointerButton::Primary, Modifiers::NONE);
        assert!(author.editor().panels.dialog.is_none(), "after {frames} frames");
    }
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    for mut author in [Author::of_map(Map::empty_room()), graph::two_locations()] {
        author.until(|it| {
            it.0.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
        });
        author.0.run_steps(100);
        assert_eq!(
            author.0.output().viewport_output[&ViewportId::ROOT].repaint_delay,
            Duration::MAX
        );
    }
}

#[test]
fn the_editor_draws_europes_alphabets() {
    let author = Author::of_map(Map::empty_room());
    let font = egui::FontId::proportional(13.5);
    assert!(author.0.ctx.fonts(|fonts| fonts.has_glyphs(&font, "ŁężİğșΩώЖїґԱა")));
}
