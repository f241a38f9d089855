//! The bot plays the whole adventure, and reports on each dungeon.

use std::sync::{Arc, Mutex};

use egui::{RichText, ScrollArea, Ui};

use crate::bot::{Autoplayer, Run};
use crate::document::{Document, Node, Revision};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Class, Party};
use crate::editor::Request;
use crate::editor::actions::Action;
use crate::editor::message::Message;
use crate::editor::names;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::editor::worker::Worker;
use crate::locale::Locale;
use crate::model::{EndingId, EndingKind, LocationId};
use crate::proof::adventure::Goal;
use crate::session::{Fate, Game, Phase, Recording, Session, Setup};

#[derive(Default)]
pub struct Playthrough {
    /// What the bot was last asked to play.
    asked: Option<(Order, Document)>,
    bot: Worker<Order, Option<Report>>,
    /// The dungeon that it has got to.
    whereabouts: Arc<Mutex<Option<LocationId>>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Order {
    revision: Revision,
    ending: Option<EndingId>,
    class: Class,
    /// Each press of the button plays another game.
    seed: u64,
}

struct Report {
    has_succeeded: bool,
    /// How the game ended, unless the bot gave up.
    fate: Option<Fate>,
    last_place: LocationId,
    /// In the order of first arrival, with every stay added up.
    dungeons: Vec<Cost>,
    recording: Recording,
}

struct Cost {
    location: LocationId,
    ticks: u64,
    health_lost: u32,
}

impl Playthrough {
    pub fn begin(&mut self, ending: Option<EndingId>, cx: &PanelContext) {
        let seed = self.asked.as_ref().map_or(0, |(last, _)| last.seed + 1);
        let (revision, class) = (cx.project.history.revision(), cx.preferences.hero);
        self.asked = Some((Order { revision, ending, class, seed }, cx.document.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, ending: Option<EndingId>, cx: &mut PanelContext) {
        ui.add_space(8.0);
        let Some((order, document)) = &self.asked else {
            return cx.named_button(ui, Action::Playthrough);
        };
        self.bot.ask(ui.ctx(), order, || {
            let (order, document) = (*order, document.clone());
            self.whereabouts = Arc::default();
            let whereabouts = self.whereabouts.clone();
            move || {
                play(order, &document, |session| {
                    drop(whereabouts.lock().map(|mut it| *it = Some(session.location().id)))
                })
            }
        });
        if !self.bot.has_finished(order) {
            let place = self.whereabouts.lock().ok().and_then(|it| *it);
            let place =
                place.map_or(tr!("the adventure").to_owned(), |id| cx.name(Node::Location(id)));
            return widgets::note(ui, &tr!("The bot is playing {0}…", place));
        }
        let report = self.bot.latest().and_then(Option::as_ref);
        report.inspect(|report| report.show(ui, order.class, cx));
        if order.revision != cx.project.history.revision() {
            widgets::note(ui, tr!("The adventure has changed since."));
        } else if order.ending != ending {
            widgets::note(ui, tr!("That was on the way to another ending."));
        }
        widgets::buttons(ui, |ui| {
            cx.named_button(ui, Action::Playthrough);
            if let Some(Report { recording, .. }) = report
                && widgets::button(ui, Some(Glyph::Play), tr!("Watch"))
                    .on_hover_text(tr!("Watch the bot's game."))
                    .clicked()
            {
                let (recording, source) = (recording.clone(), cx.project.source.clone());
                cx.send(Message::Request(Request::WatchAdventure { recording, source }));
            }
        });
    }
}

fn play(
    Order { ending, class, seed, .. }: Order,
    document: &Document,
    watch: impl FnMut(&Session),
) -> Option<Report> {
    let setup = Setup { seed, party: Party::of(&[class]), ..Setup::default() };
    let session = Session::new(Arc::new(document.bundle()), setup, Locale::default()).ok()?;
    let mut game = Game::new(session).recorded();
    let run = Run::play_by(Autoplayer::towards(ending), &mut game, watch);
    let mut dungeons: Vec<Cost> = Vec::new();
    for stay in run.stays.iter().filter(|stay| stay.ticks > 0) {
        let (location, ticks, health_lost) = (stay.location, stay.ticks, stay.health_lost);
        match dungeons.iter_mut().find(|cost| cost.location == location) {
            Some(cost) => {
                (cost.ticks, cost.health_lost) =
                    (cost.ticks + ticks, cost.health_lost + health_lost)
            }
            None => dungeons.push(Cost { location, ticks, health_lost }),
        }
    }
    let (session, goal) = (game.session(), ending.map_or(Goal::Win, Goal::Ending));
    let fate = if let Phase::Over(fate) = session.phase() { Some(fate) } else { None };
    Some(Report {
        has_succeeded: matches!(fate, Some(Fate::Ending(id)) if goal.is_won_by(id, session.story().book())),
        fate,
        last_place: session.location().id,
        dungeons,
        recording: game.recording()?,
    })
}

impl Report {
    fn show(&self, ui: &mut Ui, class: Class, cx: &mut PanelContext) {
        let place = cx.name(Node::Location(self.last_place));
        let result = match self.fate {
            Some(Fate::Ending(id)) if cx.document.outline().ending_kind(id) == EndingKind::End => {
                tr!("won: {0}", cx.name(Node::Ending(id)))
            }
            Some(Fate::Ending(id)) => tr!("died: {0}", cx.name(Node::Ending(id))),
            Some(Fate::Fallen) => tr!("fell in {0}", place),
            Some(Fate::TimeUp) => tr!("ran out of time in {0}", place),
            None => tr!("gave up in {0}", place),
        };
        let ink = if self.has_succeeded { colour::GOOD } else { colour::BAD };
        ui.label(RichText::new(format!("{} {result}", names::hero(class))).color(ink));
        if self.dungeons.is_empty() {
            return widgets::note(ui, tr!("It entered no dungeon."));
        }
        let ticks = self.dungeons.iter().map(|cost| cost.ticks).sum();
        let lost: u32 = self.dungeons.iter().map(|cost| cost.health_lost).sum();
        widgets::note(ui, &tr!("{0} in dungeons  ·  {1} health lost", clock(ticks), lost));
        let height = widgets::ROW * (self.dungeons.len() as f32).min(6.5);
        ScrollArea::vertical()
            .id_salt("costs")
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for cost in &self.dungeons {
                    let node = Node::Location(cost.location);
                    let note = tr!("{0}  ·  {1} lost", clock(cost.ticks), cost.health_lost);
                    let icon = Some((Glyph::Map, colour::DIM));
                    if widgets::list_row(ui, icon, &cx.name(node), &note, false).clicked() {
                        cx.send(Message::Follow(node));
                    }
                }
            });
    }
}

fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
