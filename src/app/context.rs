//! What every screen shares: settings, language, art, controls, and the way out to the shell.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::Duration;

use super::bindings::Action;
use super::controls::{Controls, Device};
use super::frame::PAGE;
use super::online::Online;
use super::screen::Drawing;
use super::settings::Settings;
use super::{Effect, Layout, Viewport};
use crate::dungeon::Rules;
use crate::dungeon::stats::SECOND;
use crate::format::Folders;
use crate::locale::{Locale, Message};
use crate::session::Setup;
use crate::sound::{self, Cue, Tune, Volumes};
use crate::view::art::Art;
use crate::view::{Align, Border, Colour, LINE, Rect, Ui};

const FADE_TICKS: u32 = 14;
const WARNING_TICKS: u32 = 8 * SECOND;

pub struct Context {
    pub folders: Option<Folders>,
    pub settings: Settings,
    pub locale: Locale,
    pub controls: Controls,
    pub layout: Layout,
    pub viewport: Viewport,
    /// The sheets in use, which an adventure may replace while it is played.
    pub art: Rc<Art>,
    pub built_in_art: Rc<Art>,
    pub online: Option<Online>,
    pub effects: Vec<Effect>,
    /// The time since the app started.
    pub clock: Duration,
    /// The same, in the ticks that were played.
    pub ticks: u32,
    fade: u32,
    warning: Option<(String, Colour, u32)>,
    tune: Option<Tune>,
    volumes: Option<Volumes>,
}

impl Context {
    pub fn new(folders: Option<Folders>, locale: Option<Locale>) -> Self {
        let (settings, fault) = match folders.as_ref().map(Settings::load) {
            Some(Err(error)) => (Settings::default(), Some(error)),
            loaded => (loaded.and_then(Result::ok).unwrap_or_default(), None),
        };
        let chosen = settings.language.as_deref().and_then(Locale::from_tag);
        let locale = locale.or(chosen).unwrap_or_else(Locale::of_system);
        let art = Rc::new(Art::default());
        Self {
            folders,
            settings,
            locale,
            controls: Controls::default(),
            layout: Layout::default(),
            viewport: Viewport::default(),
            built_in_art: art.clone(),
            art,
            online: None,
            effects: Vec::new(),
            clock: Duration::ZERO,
            ticks: 0,
            fade: FADE_TICKS,
            warning: fault.map(|error| {
                (locale.fill(Ui::SettingsDamaged, &[&error]), Colour::RED, WARNING_TICKS)
            }),
            tune: None,
            volumes: None,
        }
    }

    pub fn say(&self, words: impl Message) -> &'static str {
        self.locale.say(words)
    }

    /// What to call the key or button for an action on the screen.
    pub fn switch_name(&self, device: Device, action: Action) -> &'static str {
        self.settings.bindings.name(device, action, &self.layout, self.locale)
    }

    /// How to walk, fire, and use a potion and the hero's move, in a line.
    pub fn controls_line(&self, device: Device) -> String {
        let name = |action| self.switch_name(device, action);
        let moves = [Action::Up, Action::Left, Action::Down, Action::Right].map(name).join(" ");
        let [fire, potion, special] = [Action::Fire, Action::Potion, Action::Special].map(name);
        self.locale.fill(Ui::ControlsLine, &[&moves, &fire, &potion, &special])
    }

    pub fn sound(&mut self, effect: sound::Effect) {
        self.effects.push(Effect::Sound(Cue::Effect(effect)));
    }

    pub fn music(&mut self, tune: Option<Tune>) {
        if std::mem::replace(&mut self.tune, tune) != tune {
            self.effects.push(Effect::Sound(Cue::Music(tune)));
        }
    }

    /// Shows something that went wrong, over whatever screen is up.
    pub fn warn(&mut self, text: String) {
        self.warning = Some((text, Colour::RED, WARNING_TICKS));
    }

    /// The same, briefly, for something that went right.
    pub fn inform(&mut self, text: String) {
        self.warning = Some((text, Colour::TEAL, WARNING_TICKS / 3));
    }

    pub const fn fade_in(&mut self) {
        self.fade = FADE_TICKS;
    }

    pub fn choose_language(&mut self, locale: Locale) {
        (self.locale, self.settings.language) = (locale, Some(locale.code().to_owned()));
    }

    pub fn save_settings(&mut self) {
        if let Some(Err(error)) = self.folders.as_ref().map(|folders| self.settings.save(folders)) {
            self.warn(self.locale.fill(Ui::NotSaved, &[&error]));
        }
    }

    /// A number that differs from one run to the next, except in tests.
    pub fn entropy(&self) -> u64 {
        if cfg!(test) { self.ticks.into() } else { RandomState::new().hash_one(self.clock) }
    }

    /// How a new game begins: with a fresh seed, at the chosen difficulty.
    pub fn setup(&self) -> Setup {
        let rules = Rules { difficulty: self.settings.difficulty, ..Rules::default() };
        Setup { seed: self.entropy(), rules, ..Setup::default() }
    }

    /// Whether a text cursor is lit just now.
    pub const fn blink(&self) -> bool {
        self.ticks % SECOND < 2 * SECOND / 3
    }

    pub(super) fn changed_volumes(&mut self) -> Option<Volumes> {
        let volumes = self.settings.volumes;
        (self.volumes.replace(volumes) != Some(volumes)).then_some(volumes)
    }

    pub(super) fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.fade = self.fade.saturating_sub(1);
        self.warning = self
            .warning
            .take()
            .and_then(|(text, colour, left)| Some((text, colour, left.checked_sub(1)?)));
    }

    /// The fade and the warning. The editor's panels cover both.
    pub(super) fn draw_over(&self, Drawing { canvas, viewport, .. }: &mut Drawing) {
        if self.fade > 0 {
            canvas.fill(viewport.whole(), Colour::INK.faded(self.fade as f32 / FADE_TICKS as f32));
        }
        if let Some((text, colour, _)) = &self.warning {
            let lines = canvas.font().wrap(text, PAGE.w - 60).len().min(6) as i32;
            let area = Rect::new(20, 4, PAGE.w - 40, lines * LINE + 16);
            canvas.border(area, Border::Panel);
            canvas.paragraph(text, area.centred(PAGE.w - 60, lines * LINE), Align::Centre, *colour);
        }
    }
}
