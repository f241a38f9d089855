//! The screen on which a game is played. Its pages ask for things as a `Request`, and only
//! `happenings` passes that on to the game, so everything that happens is heard in one place.

mod arcade;
mod automap;
mod banner;
mod board;
mod choices;
mod dungeon;
mod ending;
mod guide;
mod happenings;
mod hints;
mod journal;
mod log;
mod meeting;
mod pages;
mod pause;
mod perks;
mod petition;
mod pictures;
mod pointer;
#[cfg(test)]
mod rig;
mod run;
mod saves;
mod seats;
mod sounds;
mod spots;
pub mod tale;
mod together;
mod trace;
mod watching;

use self::automap::AutomapPage;
use self::dungeon::DungeonPage;
use self::ending::Ending;
use self::guide::{Guide, HintCard};
use self::journal::Journal;
use self::log::Voice;
use self::meeting::Meeting;
use self::pause::Pause;
use self::perks::Perks;
use self::petition::Petition;
use self::pictures::Pictures;
use self::run::{Purpose, Role};
use self::saves::Saves;
use super::bindings::Action;
use super::context::Context;
use super::controls::{Device, Switch};
use super::editor::EditorScreen;
use super::front::{Notice, Options};
use super::pad::PadEvent;
use super::screen::{Backdrop, Drawing, Next, Screen};
use super::{Event, Key};
use crate::dungeon::Perk;
use crate::dungeon::stats::SECOND;
use crate::format::Result;
use crate::locale::Locale;
use crate::model::{Direction, EndingKind, ItemId, Music};
use crate::net::Host;
use crate::session::{Damaged, Input, Phase, Saved};
use crate::sound::Tune;
use crate::story::{Command, Phrase};
use crate::view::Ui;

pub use run::Run;
pub use seats::{Driver, Seats};

/// How long a page that follows a fight ignores presses, which were meant for the fight.
const SETTLING_TICKS: u32 = SECOND / 2;

/// What a player asks of the screen.
#[derive(Clone, Debug)]
enum Request {
    Input(Input),
    /// A button's command, which the journal echoes as if it had been typed.
    Press(Command),
    /// The verbs of something that a hero is beside.
    Meet(ItemId),
    Pause,
    Journal,
    Map,
    Hint,
    /// This many undos.
    GoBack(usize),
    Saves,
    /// Report a damaged save, and offer the one before.
    Salvage(Box<Damaged>),
    /// Go on to an arcade run's next level with this.
    Perk(Perk),
    /// The host's answer to a guest: whether they may.
    Answer(bool),
    CopyCode,
    /// Put the host's adventure in the library.
    Keep,
    Options,
    Edit,
    /// Back to the game itself.
    Resume,
    /// The same, or to the menu if that is where the player is.
    Close,
    Leave,
}

/// A page that stops the game while it is open, unless somebody is playing it elsewhere.
enum Overlay {
    Pause(Pause),
    Journal,
    Meeting(Meeting),
    Hint(HintCard),
    AutomapPage(Box<AutomapPage>),
    Saves(Saves),
    Perks(Perks),
    Petition(Petition),
}

pub struct Play {
    run: Run,
    seats: Seats,
    pictures: Pictures,
    dungeon_page: DungeonPage,
    journal: Journal,
    ending: Ending,
    guide: Guide,
    overlay: Option<Overlay>,
    /// Ticks until presses count again, or until a replay goes on.
    waiting: u32,
    /// The one key whose repeats count: the last that was pressed on this page.
    fresh_key: Option<Key>,
    hints_saved: usize,
    /// What came about under another screen, and is done once that has closed.
    deferred: Option<Next>,
    /// On a guest, the ticks since it was last in step with the host.
    stalled: u32,
}

impl Play {
    pub fn new(run: Run, seats: Seats, cx: &mut Context) -> Self {
        let mut play = Self {
            pictures: Pictures::new(run.source.clone(), cx),
            dungeon_page: DungeonPage::default(),
            journal: Journal::default(),
            ending: Ending::default(),
            guide: Guide::default(),
            overlay: None,
            waiting: 0,
            fresh_key: None,
            hints_saved: cx.settings.hints_seen.len(),
            deferred: None,
            stalled: 0,
            run,
            seats,
        };
        play.invite(cx);
        play.journal.log.add(Voice::Arrival, &play.run.session().opening().text);
        play.arrive(cx);
        let session = play.run.session();
        if session.setup().from.is_none()
            && session.figures().moves == 0
            && let Err(error) = play.run.game.set_autosave_aside(cx.say(Ui::EarlierGame))
        {
            cx.warn(cx.locale.fill(Ui::NotSaved, &[&error]));
        }
        if matches!(play.run.purpose, Purpose::Replay { other_rules: true, .. }) {
            cx.warn(cx.say(Ui::OtherRules).to_owned());
        }
        play
    }

    pub fn continuing(saved: Saved, cx: &mut Context) -> Result<Self> {
        let run = Run::continuing(
            saved,
            cx.setup(),
            cx.folders.as_ref(),
            cx.locale,
            cx.online.is_some(),
        )?;
        Ok(Self::new(run, Seats::led_by(cx.controls.last_used), cx))
    }

    fn grant(&mut self, request: Request, cx: &mut Context) -> Next {
        let session = self.run.session();
        self.overlay = match request {
            Request::Input(input) => {
                self.overlay.take_if(|overlay| !matches!(overlay, Overlay::Journal));
                return self.apply(input, cx);
            }
            Request::Press(command) => {
                let line = session.story().spell(&command, cx.locale);
                self.journal.log.add(Voice::Player, &format!("> {line}"));
                return self.press(command, cx);
            }
            Request::Hint => {
                self.journal
                    .log
                    .add(Voice::Player, &format!("> {}", cx.say(Ui::Hint).to_lowercase()));
                self.ask_for_hint();
                return Next::Stay;
            }
            Request::Perk(perk) => return self.next_level(Some(perk), cx),
            Request::GoBack(undos) => return self.go_back(undos, cx),
            Request::Meet(thing) => {
                self.dungeon_page.make_way_for_a_meeting();
                Some(Overlay::Meeting(Meeting::new(
                    thing,
                    self.dungeon_page.banners_on_top,
                    session,
                    cx,
                )))
            }
            Request::Close if self.overlay.is_some() => None,
            Request::Pause | Request::Close => Some(Overlay::Pause(Pause::new(Ui::Paused))),
            Request::Resume => None,
            Request::Journal => {
                self.journal.is_shared = self.seats.seat_of(Device::SecondKeys).is_some();
                self.journal.refocus(session, !matches!(cx.controls.last_used, Device::Pad(_)), cx);
                (session.phase() == Phase::Dungeon).then_some(Overlay::Journal)
            }
            Request::Map => Some(Overlay::AutomapPage(Box::new(AutomapPage::new(&self.run)))),
            Request::Saves => {
                self.run.game.slots().map(|slots| Overlay::Saves(Saves::new(slots, session)))
            }
            Request::Salvage(damaged) => return Next::push(Notice::damaged_save(*damaged, cx)),
            Request::Answer(is_allowed) => return self.answer(is_allowed, cx),
            Request::CopyCode => {
                cx.copy_code();
                None
            }
            Request::Keep => {
                cx.keep_adventure();
                None
            }
            Request::Edit if self.run.role != Role::Alone => return Next::Stay,
            Request::Options => return Next::push(Options::default()),
            Request::Edit if !self.run.under_editor => {
                self.pause(Ui::Paused);
                return Next::push(EditorScreen::new(self.run.opening(), cx));
            }
            Request::Edit => return Next::Pop,
            Request::Leave => return self.leave(cx),
        };
        // The press that closes a page must not also fire a shot or spend a potion.
        cx.controls.release_buttons(&cx.settings.bindings);
        self.seats.ensure_a_person(&session.party(), cx.controls.last_used);
        Next::Stay
    }

    fn leave(&self, cx: &mut Context) -> Next {
        if self.run.role == Role::Guest {
            cx.online = None;
        }
        self.finish(cx)
    }

    /// Writes what is kept as play goes on, besides the autosave.
    fn store(&mut self, cx: &mut Context) {
        if let Err(error) = self.run.write_recording() {
            cx.warn(cx.locale.fill(Ui::NotSaved, &[&error]));
        }
        if std::mem::replace(&mut self.hints_saved, cx.settings.hints_seen.len())
            != self.hints_saved
        {
            cx.save_settings();
        }
    }

    fn autosave(&mut self, cx: &mut Context) {
        // A game begun part-way through is a test of that part, and mustn't replace the autosave.
        if self.run.session().setup().from.is_none()
            && let Some(failure) = self.run.game.autosave()
        {
            cx.warn(failure.text);
        }
    }

    /// One tick of a game that isn't a replay.
    fn play_on(&mut self, cx: &mut Context) -> Next {
        let next = match self.run.role {
            Role::Alone => Next::Stay,
            Role::Host => self.hear_guests(cx),
            Role::Guest => self.hear_host(cx),
        };
        let (session, is_fighting) = (self.run.game.session(), self.is_fighting());
        let goes_on =
            is_fighting || (self.seats.has_company() && session.phase() == Phase::Dungeon);
        let shown = self.run.foreseen.as_ref().unwrap_or(session);
        let Some(world) = shown.world().filter(|_| goes_on && matches!(next, Next::Stay)) else {
            return next;
        };
        let mut intents = self.seats.intents(world, !is_fighting, cx);
        self.fresh_key.take_if(|_| is_fighting);
        let next = match (self.run.role, cx.host()) {
            (Role::Guest, _) => self.foresee(&intents, cx),
            (role, host) => {
                host.filter(|_| role == Role::Host)
                    .into_iter()
                    .for_each(|it| it.steer(&mut intents, world));
                self.enact(Input::Tick(intents), None, cx)
            }
        };
        match next {
            Next::Stay if self.is_fighting() => self.approach(&intents, cx),
            next => next,
        }
    }

    fn is_fighting(&self) -> bool {
        self.overlay.is_none() && self.run.session().phase() == Phase::Dungeon
    }

    fn pause(&mut self, why: Ui) {
        if self.is_fighting() {
            self.overlay = Some(Overlay::Pause(Pause::new(why)));
        }
    }

    /// The keys and buttons that open and close pages.
    fn shortcut(&self, event: &Event, cx: &mut Context) -> Option<Request> {
        let (device, action) = cx.settings.bindings.action(Switch::pressed(event)?)?;
        let is_over = matches!(self.run.session().phase(), Phase::Over(_));
        let request = match (action, &self.overlay) {
            (_, None | Some(Overlay::Journal))
                if !self.is_fighting() && self.journal.wants(event) =>
            {
                return None;
            }
            (_, Some(Overlay::Saves(saves))) if saves.is_typing() => return None,
            (_, Some(Overlay::Perks(_) | Overlay::Petition(_))) => return None,
            (Action::Edit, _) => Request::Edit,
            _ if is_over && !self.is_between_levels() => return None,
            (Action::Pause, None) => Request::Pause,
            (Action::Pause, Some(Overlay::Pause(_) | Overlay::Hint(_)))
            | (Action::Map, Some(Overlay::AutomapPage(_))) => Request::Resume,
            (Action::Journal, Some(Overlay::Journal)) => Request::Resume,
            (Action::Journal, None) if self.run.is_story() => {
                self.dungeon_page.approach.request().unwrap_or(Request::Journal)
            }
            (Action::Map, _) if !self.run.is_replay() => Request::Map,
            _ => return None,
        };
        cx.controls.last_used = device;
        Some(request)
    }

    fn tune(&self) -> Tune {
        let session = self.run.session();
        match (session.epilogue().map(|epilogue| epilogue.kind), &self.run.purpose) {
            (_, Purpose::Arcade(_) | Purpose::ArcadeLevel(_)) => Tune::Arcade,
            (Some(EndingKind::Death), _) => Tune::Defeat,
            (Some(EndingKind::End), _) => Tune::Victory,
            _ if session.world().is_some_and(|it| it.woken_boss().is_some()) => Tune::Arcade,
            (None, _) => Tune::Region(session.location().music.unwrap_or(Music::Ruins)),
        }
    }
}

impl Screen for Play {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        match *event {
            Event::FocusLost if !self.seats.has_company() => self.pause(Ui::Paused),
            Event::Pad(PadEvent::Lost(pad)) if self.seats.vacate(Device::Pad(pad)) => {
                self.pause(Ui::PadLost)
            }
            _ if self.waiting > 0 && !self.run.is_replay() => return Next::Stay,
            Event::KeyDown { key, repeat: true, .. } if self.fresh_key != Some(key) => {
                return Next::Stay;
            }
            Event::KeyDown { key, .. } => self.fresh_key = Some(key),
            _ => {}
        }
        let (session, is_between_levels) = (self.run.game.session(), self.is_between_levels());
        let request =
            self.shortcut(event, cx).or_else(|| match (&mut self.overlay, session.phase()) {
                (Some(Overlay::Pause(pause)), _) => pause.handle(event, &self.run, cx),
                (Some(Overlay::AutomapPage(automap_page)), _) => {
                    automap_page.handle(event, session, cx)
                }
                (Some(Overlay::Hint(card)), _) => card.handle(event, cx),
                (Some(Overlay::Perks(perks)), _) => perks.handle(event, cx),
                (Some(Overlay::Petition(petition)), _) => petition.handle(event, cx),
                (Some(Overlay::Saves(saves)), _) => saves.handle(event, cx),
                (Some(Overlay::Meeting(meeting)), _) => meeting.handle(event, session, cx),
                (None, Phase::Over(_)) if is_between_levels => None,
                (None, Phase::Over(_)) => self.ending.handle(event, &self.run, cx),
                _ if self.run.is_replay() => None,
                (Some(Overlay::Journal), _) | (None, Phase::Scene) => {
                    self.journal.handle(event, session, cx)
                }
                (None, Phase::Dungeon) if matches!(event, Event::Mouse { pressed: true, .. }) => {
                    self.dungeon_page.approach.request()
                }
                (None, Phase::Dungeon) => self
                    .seats
                    .handle(event, &session.party(), self.run.is_story(), cx)
                    .map(Request::Input),
            });
        request.map_or(Next::Stay, |request| self.grant(request, cx))
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.run.is_replay() {
            return if self.overlay.is_none() { self.play_back(cx) } else { Next::Stay };
        }
        self.waiting = self.waiting.saturating_sub(1);
        self.deferred.take().unwrap_or_else(|| self.play_on(cx))
    }

    fn tick_beneath(&mut self, cx: &mut Context) {
        if self.run.role != Role::Alone && self.deferred.is_none() {
            self.pause(Ui::Paused);
            self.deferred = Some(self.play_on(cx)).filter(|next| !matches!(next, Next::Stay));
        }
    }

    fn prepare(&mut self, cx: &mut Context) -> Next {
        self.hear_hint();
        cx.music(Some(self.tune()));
        self.autosave(cx);
        Next::Stay
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Context) {
        self.draw_page(drawing, cx);
    }

    fn takes_text(&self, cx: &Context) -> bool {
        let session = self.run.session();
        match (&self.overlay, session.phase()) {
            (Some(Overlay::Saves(saves)), _) => saves.is_typing(),
            (Some(Overlay::Journal), _) | (None, Phase::Scene) => {
                self.journal.is_typing(session, cx)
            }
            _ => false,
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Own
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.art = self.pictures.art.clone();
        cx.controls.release_buttons(&cx.settings.bindings);
        if self.run.session().locale() != cx.locale {
            self.run.game.set_locale(cx.locale);
            self.journal.log.add(Voice::Arrival, &self.run.session().story().look(cx.locale));
        }
        if self.run.is_story() && self.run.role != Role::Guest {
            self.pass_on(Input::Difficulty(cx.settings.difficulty), None, cx);
        }
    }

    fn closed(&mut self, cx: &mut Context) {
        cx.art = cx.built_in_art.clone();
        cx.host().filter(|_| self.run.role == Role::Host).into_iter().for_each(Host::end);
        self.run.game.mark_for_autosave();
        self.autosave(cx);
        self.store(cx);
    }
}

/// A direction's name with a capital.
fn way_name(direction: Direction, locale: Locale) -> String {
    capitalised(locale.say(Phrase::direction(direction)))
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
