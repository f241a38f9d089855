//! A macroquad window with nothing in it, which prints a line for each frame.

use macroquad::prelude::*;

fn main() {
    let config = Conf { window_width: 1280, window_height: 720, ..Conf::default() };
    macroquad::Window::from_config(config, async {
        loop {
            clear_background(BLACK);
            next_frame().await;
            println!();
        }
    });
}
