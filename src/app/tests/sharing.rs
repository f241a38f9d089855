//! The library, adding to it, and the gallery.

use super::*;

impl Visitor {
    /// Waits for the proof's thread.
    #[track_caller]
    fn hears_the_verdict(&mut self, words: &str) -> &mut Self {
        while self.wait(1).text().contains("Working out") {
            std::thread::sleep(TICK);
        }
        self.sees(words)
    }

    /// Moves "The Toll" from the library to the downloads, as a pack with this header.
    fn is_sent_the_toll(&mut self, header: &str) -> PathBuf {
        fs::write(self.toll().join("adventure.json"), header).unwrap();
        let toll = Source::Path(self.toll());
        let file = self.folders().inboxes[0].join("toll.manopla");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, toll.pack(&toll.open().unwrap().bundle).unwrap()).unwrap();
        fs::remove_dir_all(self.toll()).unwrap();
        file
    }
}

fn signed() -> String {
    ADVENTURE.replace(r#""start""#, r#""author": "A friend", "blurb": "Mind the pit.", "start""#)
}

#[test]
fn a_download_is_added_shown_proved_and_played() {
    let mut visitor = Visitor::new();
    visitor.is_sent_the_toll(&signed());
    visitor.click("Adventures").does_not_see("The Toll").click("Add an").click("toll.manopla");
    visitor.sees("Added to your").sees("by A friend").sees("Mind the pit.");
    visitor.hears_the_verdict("Proved: it can always be won");
    visitor.click("Add an").click("toll.manopla").sees("You already have this one.");
    visitor.tap(Key::Enter).click("Start").walk_to_the_porch();
    visitor.restarted().click("Continue").sees("A gate with a slot.");
}

#[test]
fn the_verdict_is_this_machines_own() {
    let mut visitor = Visitor::new();
    let file = visitor.is_sent_the_toll(&ADVENTURE.replace(r#""location": 2"#, r#""location": 0"#));
    visitor
        .click("Adventures")
        .click("Add an")
        .send([Event::Paste(format!("\"{}\"", file.display()))]);
    visitor.hears_the_verdict("It can't be won");
}

#[test]
fn a_cut_download_is_refused_by_name() {
    let mut visitor = Visitor::new();
    let file = visitor.is_sent_the_toll(ADVENTURE);
    fs::write(&file, &fs::read(&file).unwrap()[..300]).unwrap();
    visitor.click("Adventures").click("Add an").click("toll.manopla").sees("cut short");
    visitor.click("Back").click("Back").sees("The Smoking Mountain").does_not_see("The Toll");
}

#[test]
fn the_gallery_keeps_what_has_been_found_even_when_the_adventure_moves() {
    let mut visitor = Visitor::new();
    fs::write(visitor.toll().join("adventure.json"), signed()).unwrap();
    fs::write(visitor.toll().join("hall.txt"), HALL.replace("#........#\n#@", "#??....?.#\n#@"))
        .unwrap();
    visitor.click("Gallery").sees("1/2").sees("Endings: 0 of").click("Back");
    visitor.click("Adventures").click("The Toll").click("Start");
    visitor.tap(Key::Up).hold(Key::Space, 150).walk_to_the_porch().say("take coin. n");
    visitor.sees("Endings: 1 of 1").sees("Secrets: 1 of 2").sees("The Toll, by A friend");
    fs::rename(visitor.toll(), visitor.toll().with_file_name("moved")).unwrap();

    let mut visitor = visitor.restarted();
    visitor.click("Gallery").tap(Key::Left).sees("The Toll").sees("Ways to die: 0 of 1");
    visitor.tap(Key::Down).tap(Key::Right).sees("Not found yet");
    visitor.tap(Key::Enter).does_not_see("Still falling.");
    visitor.tap(Key::Left).sees("Home at last").tap(Key::Enter).sees("Supper is warm.");
    visitor.tap(Key::Escape).sees("Endings: 1 of 1");
}

#[test]
fn the_list_opens_with_file_names_and_the_titles_follow() {
    let mut visitor = Visitor::new();
    fs::create_dir(visitor.toll().with_file_name("broken")).unwrap();
    fs::write(visitor.toll().with_file_name("broken").join("locations.json"), "[").unwrap();
    let library = front::Pastime::Adventures.start(None, &mut visitor.app.cx);
    visitor.app.go(library);
    visitor.frame = visitor.app.draw();
    visitor.sees("The Smoking Mountain").sees("toll").does_not_see("The Toll");
    visitor.send([]).sees("broken").sees("The Toll");
}
