//! The window and its loop, which makes no frames while the app is idle.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use image::imageops::{self, FilterType};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, CursorIcon, conf, window};
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};

use super::audio::Speaker;
use super::clipboard::Clipboard;
use super::events::{Events, Os};
use super::pace::Pace;
use super::pads::Pads;
use super::painter::{BATCH, Painter};
use super::system::{KEYMAP, System};
use crate::app::{App, Effect, Event, Viewport};
use crate::view::art::{Art, Sheet};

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
    let mut input = Events::new(Os::HERE, KEYMAP);
    let mut system = System::open(&mut input.inbox);
    let (speaker, mut pads, mut clipboard) = (Speaker::open(), Pads::open(), Clipboard::default());
    let mut last_frame = Instant::now();
    // On X11 input is read after the sleep, and so a sleep costs nothing.
    let mut pace = Pace::new(last_frame, Os::HERE != Os::X11);
    let traces = std::env::var_os(TRACE_VARIABLE).is_some();
    let (mut timer, mut shown, mut takes_text) = (None, None, None);
    loop {
        repeat_all_miniquad_input(&mut input, subscriber);
        let inbox = &mut input.inbox;
        std::thread::sleep(pace.pause(Instant::now()));
        if inbox.is_empty() && !is_quit_requested() && shown == Some(viewport()) {
            system.wait(timer);
        }
        system.read(inbox);
        let mut events = inbox.take(|| clipboard.paste());
        events.extend(pads.poll(inbox.has_focus()).into_iter().map(Event::Pad));
        events.extend(is_quit_requested().then_some(Event::CloseRequested));

        let (viewport, now) = (*shown.insert(viewport()), Instant::now());
        let elapsed = now - std::mem::replace(&mut last_frame, now);
        let frame = app.frame(&events, elapsed, viewport);
        let made_in = now.elapsed();
        painter.paint(&frame, (viewport.width, viewport.height));
        let times = [elapsed, made_in, now.elapsed() - made_in].map(|time| time.as_micros());
        for effect in frame.effects {
            match effect {
                Effect::Sound(cue) => speaker.send(cue),
                Effect::Copy(text) => clipboard.copy(text),
                Effect::Paste => inbox.paste(),
                Effect::Cursor(icon) => window::set_mouse_cursor(cursor(icon)),
                Effect::Fullscreen(on) => system.set_fullscreen(on),
                Effect::Quit => return,
            }
        }
        // An input method would take the keys that walk and fire.
        if takes_text.replace(frame.takes_text) != takes_text {
            window::set_ime_enabled(frame.takes_text);
        }
        // One more frame follows any input, for what came just after it and wakes nobody.
        let is_quiet = events.is_empty() && inbox.is_empty();
        timer = if is_quiet { frame.next_within } else { Some(Duration::ZERO) };
        match timer {
            Some(_) => window::schedule_update(),
            None => system.idle(),
        }
        next_frame().await;
        if traces {
            writeln!(std::io::stdout(), "{} {} {}", times[0], times[1], times[2]).ok();
        }
    }
}

fn viewport() -> Viewport {
    let (width, height) = window::screen_size();
    Viewport { width: width as i32, height: height as i32, density: window::dpi_scale() }
}

fn config(fullscreen: bool) -> macroquad::conf::Conf {
    let miniquad_conf = conf::Conf {
        window_title: "Manopla".to_owned(),
        window_width: Viewport::default().width,
        window_height: Viewport::default().height,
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
