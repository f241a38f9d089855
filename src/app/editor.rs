//! The editor as a screen: the app's events go to egui, and its meshes and requests come back.

use std::time::Duration;

use egui::{PointerButton, ViewportCommand, ViewportId};

use super::context::Context;
use super::controls::Device;
use super::front::Notice;
use super::line;
use super::play::{Play, Run, Seats};
use super::screen::{Backdrop, Drawing, Next, Screen};
use super::{Effect, Event, Key, Modifiers, MouseButton, Panels};
use crate::dungeon::Party;
use crate::editor::{Editor, Opening, Request};
use crate::session::{Session, Setup};

pub struct EditorScreen {
    editor: Editor,
    egui: egui::Context,
    input: Vec<egui::Event>,
    modifiers: egui::Modifiers,
    /// Whether AltGr is down, or Option on a Mac.
    is_third_letter: bool,
    takes_text: bool,
    cursor: egui::CursorIcon,
    /// What egui has drawn that the shell hasn't had yet.
    shapes: Vec<egui::epaint::ClippedShape>,
    textures: egui::TexturesDelta,
    repaint_in: Duration,
    may_quit: bool,
}

impl EditorScreen {
    pub fn new(opening: Opening, cx: &Context) -> Self {
        let egui = egui::Context::default();
        // A blinking cursor would keep an idle editor drawing.
        egui.all_styles_mut(|style| style.visuals.text_cursor.blink = false);
        Self {
            editor: cx.locale.speech().during(|| Editor::open(opening, cx.folders.clone())),
            egui,
            input: Vec::new(),
            modifiers: egui::Modifiers::NONE,
            is_third_letter: false,
            takes_text: false,
            cursor: egui::CursorIcon::Default,
            shapes: Vec::new(),
            textures: egui::TexturesDelta::default(),
            repaint_in: Duration::ZERO,
            may_quit: false,
        }
    }

    fn key(&mut self, place: Key, held: Modifiers, pressed: bool, repeat: bool, cx: &Context) {
        let Modifiers { shift, control, alt, alt_gr } = held;
        self.modifiers =
            egui::Modifiers { alt, ctrl: control, shift, mac_cmd: false, command: control };
        self.is_third_letter = alt || alt_gr;
        match cx.layout.shortcut(place) {
            _ if pressed && alt_gr && line::prints(place) => {}
            Some(Key::C) if pressed && control => self.input.push(egui::Event::Copy),
            Some(Key::X) if pressed && control => self.input.push(egui::Event::Cut),
            Some(Key::V) if control => {}
            key => self.input.extend(key.and_then(egui_key).map(|key| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat,
                modifiers: self.modifiers,
            })),
        }
    }

    /// A sign that takes AltGr, as `[` does on most keyboards, is a shortcut all the same.
    fn typed(&mut self, letter: char) {
        let is_sign = self.is_third_letter && letter.is_ascii_punctuation();
        if let Some(key) = egui::Key::from_name(&letter.to_string()).filter(|_| is_sign) {
            self.input.extend([true, false].map(|pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: egui::Modifiers::NONE,
            }));
        }
        self.input.push(egui::Event::Text(letter.into()));
    }

    fn serve(&mut self, request: Request, cx: &mut Context) -> Next {
        let run = match request {
            Request::Leave => return Next::Pop,
            Request::Quit => {
                self.may_quit = true;
                return Next::Quit;
            }
            Request::Language(locale) => {
                cx.choose_language(locale);
                cx.save_settings();
                return Next::Stay;
            }
            Request::Watch(recording) => Run::replay(recording, cx.locale),
            Request::WatchAdventure { recording, source } => {
                Run::replay(recording, cx.locale).map(|run| run.illustrated_by(source))
            }
            Request::Playtest { bundle, source, from, cell, class, progress } => {
                let setup = Setup { party: Party::of(&[class]), from, cell, ..cx.setup() };
                Session::midway(bundle, setup, progress.as_deref(), cx.locale)
                    .map(|session| Run::playtest(session, source))
            }
        };
        self.show_cursor(egui::CursorIcon::Default, cx);
        match run {
            Ok(run) => {
                Next::push(Play::new(run.under_editor(), Seats::led_by(Device::FirstKeys), cx))
            }
            Err(error) => Next::push(Notice::cannot_open(&error, cx)),
        }
    }

    fn show_cursor(&mut self, cursor: egui::CursorIcon, cx: &mut Context) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            cx.effects.push(Effect::Cursor(cursor));
        }
    }
}

impl Screen for EditorScreen {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        let scale = self.egui.zoom_factor() * cx.viewport.density;
        let point = |(x, y)| egui::pos2(x as f32, y as f32) / scale;
        let modifiers = self.modifiers;
        match *event {
            Event::KeyDown { key, modifiers, repeat } => self.key(key, modifiers, true, repeat, cx),
            Event::KeyUp { key, modifiers } => self.key(key, modifiers, false, false, cx),
            Event::Typed { letter, .. } => self.typed(letter),
            Event::Paste(ref text) => self.input.push(egui::Event::Paste(text.clone())),
            Event::Pointer(at) => self.input.push(egui::Event::PointerMoved(point(at))),
            Event::Mouse { at, button, pressed } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Middle => PointerButton::Middle,
                    MouseButton::Right => PointerButton::Secondary,
                };
                self.input.push(egui::Event::PointerButton {
                    pos: point(at),
                    button,
                    pressed,
                    modifiers,
                });
            }
            Event::Wheel { right, up } => {
                self.input.push(egui::Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Line,
                    delta: egui::vec2(right, up),
                    modifiers,
                });
            }
            Event::FocusLost => {
                self.modifiers = egui::Modifiers::NONE;
                self.egui.input_mut(|input| input.keys_down.clear());
            }
            Event::Pad(_) | Event::Layout(_) | Event::CloseRequested => {}
        }
        Next::Stay
    }

    fn prepare(&mut self, cx: &mut Context) -> Next {
        cx.music(None);
        let scale = self.egui.zoom_factor() * cx.viewport.density;
        let size = egui::vec2(cx.viewport.width as f32, cx.viewport.height as f32) / scale;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            time: Some(cx.clock.as_secs_f64()),
            modifiers: self.modifiers,
            events: std::mem::take(&mut self.input),
            ..Default::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(cx.viewport.density);

        self.editor.has_accent_keys = cx.layout.has_accents();
        let mut requests = Vec::new();
        let output = self.egui.run(input, |egui| requests.extend(self.editor.show(egui)));
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        let root = output.viewport_output.get(&ViewportId::ROOT);
        self.repaint_in = root.map_or(Duration::MAX, |root| root.repaint_delay);
        if root.is_some_and(|root| root.commands.contains(&ViewportCommand::RequestPaste)) {
            cx.effects.push(Effect::Paste);
        }
        self.takes_text = output.platform_output.ime.is_some();
        self.show_cursor(output.platform_output.cursor_icon, cx);
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                cx.effects.push(Effect::Copy(text));
            }
        }
        requests.pop().map_or(Next::Stay, |request| self.serve(request, cx))
    }

    fn draw(&mut self, drawing: &mut Drawing, _: &Context) {
        let pixels_per_point = self.egui.pixels_per_point();
        let shapes = self.egui.tessellate(std::mem::take(&mut self.shapes), pixels_per_point);
        drawing.panels =
            Some(Panels { shapes, textures: std::mem::take(&mut self.textures), pixels_per_point });
        drawing.next_within = (self.repaint_in != Duration::MAX).then_some(self.repaint_in);
    }

    fn takes_text(&self, _: &Context) -> bool {
        self.takes_text
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Own
    }

    /// The keys that were down when a playtest began were released during it.
    fn shown(&mut self, _: &mut Context) {
        self.modifiers = egui::Modifiers::NONE;
        self.egui.input_mut(|input| input.keys_down.clear());
    }

    fn closed(&mut self, cx: &mut Context) {
        self.show_cursor(egui::CursorIcon::Default, cx);
    }

    fn objects_to_quitting(&mut self) -> bool {
        if !self.may_quit {
            self.editor.ask_to_quit();
        }
        !self.may_quit
    }
}

fn egui_key(key: Key) -> Option<egui::Key> {
    match key {
        Key::Equal => Some(egui::Key::Equals),
        Key::KpAdd => Some(egui::Key::Plus),
        Key::KpSubtract => Some(egui::Key::Minus),
        Key::LeftBracket => Some(egui::Key::OpenBracket),
        Key::RightBracket => Some(egui::Key::CloseBracket),
        Key::GraveAccent => Some(egui::Key::Backtick),
        Key::Apostrophe => Some(egui::Key::Quote),
        _ => egui::Key::from_name(
            <&str>::from(key).trim_start_matches("Key").trim_start_matches("Kp"),
        ),
    }
}
