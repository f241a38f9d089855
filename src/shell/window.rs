//! The window and its loop: at most sixty frames a second, and none while the app is idle.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use image::imageops::{self, FilterType};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, CursorIcon, conf, window};
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};

use super::audio::Speaker;
use super::events::Events;
use super::pads::Pads;
use super::painter::{BATCH, Painter};
use crate::app::{App, Effect, Event, TICK, Viewport};
use crate::view::art::{Art, Sheet};

/// The longest sleep while the app waits for a timer, as input is only read between sleeps.
const LONGEST_NAP: Duration = Duration::from_millis(50);

/// With this set, each frame prints the microseconds since the last, those that it took to make,
/// and those to submit. The benchmark script reads them.
const TRACE_VARIABLE: &str = "MANOPLA_TRACE_FRAMES";

/// Shows `app` in a window until it quits.
pub fn run(app: App) -> Result<()> {
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        bail!("there is no display to open a window on (`manopla play --text` needs none)");
    }
    let config = config(app.is_fullscreen());
    let (opened, was_opened) = std::sync::mpsc::channel();
    // miniquad panics when it can't open a window. Until it has, that is an error in one line.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let shown = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async move {
            std::panic::set_hook(usual_hook);
            let painter = Painter::new();
            opened.send(painter.as_ref().err().map(ToString::to_string)).ok();
            if let Ok(painter) = painter {
                show(app, painter).await;
            }
        });
    }));
    match (was_opened.try_recv(), shown) {
        (Err(_), _) => bail!(
            "no window could be opened on this display (it needs X11 or XWayland, and OpenGL)"
        ),
        (Ok(Some(fault)), _) => bail!("the graphics driver can't draw the game: {fault}"),
        (Ok(None), Err(panic)) => std::panic::resume_unwind(panic),
        (Ok(None), Ok(())) => Ok(()),
    }
}

async fn show(mut app: App, mut painter: Painter) {
    prevent_quit();
    let subscriber = register_input_subscriber();
    let (speaker, mut pads) = (Speaker::open(), Pads::open());
    let mut last_frame = Instant::now();
    let mut due = last_frame;
    let traces = std::env::var_os(TRACE_VARIABLE).is_some();
    let mut has_focus = true;
    loop {
        let mut events = Events::default();
        repeat_all_miniquad_input(&mut events, subscriber);
        has_focus = events.1.unwrap_or(has_focus);
        events.0.extend(pads.poll(has_focus).into_iter().map(Event::Pad));
        events.0.extend(is_quit_requested().then_some(Event::CloseRequested));

        let (width, height) = window::screen_size();
        let viewport =
            Viewport { width: width as i32, height: height as i32, density: window::dpi_scale() };
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last_frame, now);
        let frame = app.frame(&events.0, elapsed, viewport);
        let made_in = now.elapsed();
        painter.paint(&frame, (viewport.width, viewport.height));
        let times = [elapsed, made_in, now.elapsed() - made_in].map(|time| time.as_micros());
        for effect in frame.effects {
            match effect {
                Effect::Sound(cue) => speaker.send(cue),
                Effect::Copy(text) => window::clipboard_set(&text),
                Effect::Cursor(icon) => window::set_mouse_cursor(cursor(icon)),
                Effect::Fullscreen(on) => window::set_fullscreen(on),
                Effect::Quit => return,
            }
        }
        // On X11, input that comes during a frame waits for one more event unless a frame is due.
        if frame.next_within.is_some() || !events.0.is_empty() {
            window::schedule_update();
        }
        next_frame().await;
        if traces {
            writeln!(std::io::stdout(), "{} {} {}", times[0], times[1], times[2]).ok();
        }

        // There may be no vsync. Counting from when the last frame was due keeps an exact rate.
        let now = Instant::now();
        due = (due + frame.next_within.unwrap_or(TICK).clamp(TICK, LONGEST_NAP)).max(now - TICK);
        std::thread::sleep(due.saturating_duration_since(now));
    }
}

fn config(fullscreen: bool) -> macroquad::conf::Conf {
    let miniquad_conf = conf::Conf {
        window_title: "Manopla".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        fullscreen,
        sample_count: 0,
        icon: icon(),
        platform: conf::Platform {
            blocking_event_loop: true,
            linux_wm_class: "manopla",
            ..Default::default()
        },
        ..Default::default()
    };
    let any_input = macroquad::conf::UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    macroquad::conf::Conf {
        miniquad_conf,
        update_on: Some(any_input),
        draw_call_vertex_capacity: BATCH,
        draw_call_index_capacity: BATCH * 3 / 2,
        ..Default::default()
    }
}

fn icon() -> Option<conf::Icon> {
    let art = Art::default();
    let sized = |side| {
        imageops::resize(&**art.sheet(Sheet::Icon), side, side, FilterType::Nearest).into_raw()
    };
    Some(conf::Icon {
        small: sized(16).try_into().ok()?,
        medium: sized(32).try_into().ok()?,
        big: sized(64).try_into().ok()?,
    })
}

const fn cursor(icon: egui::CursorIcon) -> miniquad::CursorIcon {
    use egui::CursorIcon as Wanted;
    match icon {
        Wanted::Text => CursorIcon::Text,
        Wanted::PointingHand => CursorIcon::Pointer,
        Wanted::Crosshair | Wanted::Cell => CursorIcon::Crosshair,
        Wanted::Move | Wanted::Grab | Wanted::Grabbing | Wanted::AllScroll => CursorIcon::Move,
        Wanted::ResizeHorizontal | Wanted::ResizeColumn => CursorIcon::EWResize,
        Wanted::ResizeVertical | Wanted::ResizeRow => CursorIcon::NSResize,
        Wanted::NotAllowed | Wanted::NoDrop => CursorIcon::NotAllowed,
        _ => CursorIcon::Default,
    }
}
