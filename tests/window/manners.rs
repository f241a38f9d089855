//! The window among others: closing, repainting, dragging, resting, and the clipboard.

use std::thread::sleep;
use std::time::Duration;

use super::{Desktop, Process, eventually};

impl Desktop {
    /// An idle editor of 1024x600 in the screen's corner, with the pointer outside it.
    fn small_editor(&self) -> Process {
        let editor = self.open("edit a.map");
        self.run("wmctrl", "-r Manopla -b remove,maximized_vert,maximized_horz");
        self.run("wmctrl", "-r Manopla -e 0,0,30,1024,600");
        eventually("the window has shrunk", || self.size() == "1024x600");
        self.act("mousemove 1200 690");
        self.rest();
        editor
    }

    fn size(&self) -> String {
        let geometry = self.run("xdotool", "search --class manopla getwindowgeometry");
        geometry.split_whitespace().last().unwrap().to_owned()
    }

    fn rest(&self) {
        eventually("the program makes no more frames", || {
            let before = self.frames();
            sleep(Duration::from_secs(3));
            self.frames() == before
        });
    }
}

#[test]
#[ignore = "needs a desktop"]
fn an_idle_editor_draws_nothing_but_repaints_and_closes_unprompted() {
    let desktop = Desktop::managed("us");
    let editor = desktop.small_editor();
    let (frames, picture) = (desktop.frames(), desktop.pixels());
    desktop.act("mousemove_relative 5 5 sleep 0.3 mousemove 1200 690 sleep 1");
    assert_eq!(desktop.frames(), frames);

    // This one takes no focus, so only being uncovered can call for a frame.
    let cover = "-geometry 400x300+200+200 -xrm *overrideRedirect:true cover";
    let cover = Process(desktop.command("xmessage", cover).spawn().expect("xmessage"));
    eventually("the editor is covered", || desktop.pixels() != picture);
    drop(cover);
    eventually("the editor is whole again", || desktop.pixels() == picture);
    assert!(desktop.frames() > frames);

    desktop.rest();
    desktop.close(editor);
}

#[test]
#[ignore = "needs a desktop"]
fn a_drag_that_is_released_outside_the_window_ends() {
    let desktop = Desktop::managed("us");
    let _editor = desktop.small_editor();
    desktop.act("mousemove 450 300 sleep 0.3 mousedown 1 sleep 0.3 mousemove 520 300 sleep 0.3");
    desktop.act("mousemove 1200 300 sleep 0.3 mouseup 1 sleep 0.3");
    desktop.act("mousemove 520 420 sleep 0.3 mousemove 450 450 sleep 0.3 key ctrl+s");
    eventually("the map is saved", || desktop.walls().is_some());
    let walls = desktop.walls().unwrap();
    assert!(walls.len() >= 4 && walls.iter().all(|pos| pos.y() == walls[0].y()), "{walls:?}");
}

#[test]
#[ignore = "needs a desktop"]
fn a_room_is_copied_into_another_program_and_back() {
    let desktop = Desktop::managed("us");
    let editor = desktop.open("edit a.map");
    desktop.paint_a_line();
    desktop.act("key ctrl+s sleep 0.3 key ctrl+c");
    eventually("text is on offer", || {
        let offer = desktop.command("xclip", "-selection clipboard -o -t TARGETS").output();
        String::from_utf8_lossy(&offer.expect("xclip").stdout).contains("UTF8_STRING")
    });
    let room = desktop.run("xclip", "-selection clipboard -o");
    let line = desktop.walls().unwrap();
    assert!(line.len() >= 5 && room.lines().count() == 32, "{room}");
    desktop.close(editor);

    std::fs::remove_file(desktop.folder.path().join("a.map")).unwrap();
    desktop.write("room.txt", &room.replace('\n', "\r\n"));
    let mut owner = desktop.command("xclip", "-selection clipboard -quiet room.txt");
    let _owner = Process(owner.stderr(std::process::Stdio::null()).spawn().unwrap());
    let _editor = desktop.open("edit a.map");
    desktop.act("key ctrl+v sleep 1 click 1 sleep 0.5 key ctrl+s");
    eventually("the map is saved", || desktop.walls().is_some());
    assert_eq!(desktop.walls().unwrap(), line);
}

#[test]
#[ignore = "needs a desktop"]
fn leaving_fullscreen_gives_the_window_its_size_back() {
    let desktop = Desktop::managed("us");
    let _game = desktop.open("");
    desktop.run("wmctrl", "-r Manopla -b remove,maximized_vert,maximized_horz");
    desktop.run("wmctrl", "-r Manopla -e 0,0,30,1024,600");
    eventually("the window has shrunk", || desktop.size() == "1024x600");
    // Options begins the title's last row, and Fullscreen is its fifth.
    desktop.act("mousemove 1200 690 key Up Return sleep 0.5 key Down Down Down Down Return");
    eventually("it fills the screen", || desktop.size() == "1280x720");
    desktop.act("key Return");
    eventually("it is as it was", || desktop.size() == "1024x600");
}
