//! Carries out commands, typed or pressed. A sentence gives one reply and at most one snapshot,
//! however many things it names.

use super::{Happening, LONGEST_LINE, ReplyKind, Session};
use crate::model::{Cell, Direction, LocationId};
use crate::story::{Command, Line, Misheard, Move, Phrase};

/// Whether the rest of a line still makes sense.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Continue,
    Stop,
}

impl Session {
    pub(super) fn read(&mut self, text: &str) {
        if text.len() > LONGEST_LINE {
            return self.say(ReplyKind::Unknown, self.locale.say(Phrase::NotUnderstood));
        }
        let mut line = Line::new(text);
        while let Some(heard) = self.parser.next(&mut line, &self.now.story, self.locale) {
            let commands = match heard {
                Ok(commands) => commands,
                Err(Misheard::Unknown(text)) => return self.say(ReplyKind::Unknown, text),
                Err(Misheard::Reply(_)) if self.is_lost() => return self.too_late(ReplyKind::Said),
                Err(Misheard::Reply(text)) => return self.say(ReplyKind::Said, text),
            };
            if matches!(commands[..], [Command::Load(_)]) {
                self.after_load = line.rest().map(str::to_owned);
            }
            if self.obey(&commands) == Flow::Stop {
                return;
            }
        }
    }

    pub(super) fn press(&mut self, command: Command) {
        let commands = [command];
        self.parser.note(&commands);
        self.obey(&commands);
    }

    fn obey(&mut self, commands: &[Command]) -> Flow {
        let Some(command) = commands.first() else { return Flow::Continue };
        let (story, locale) = (&self.now.story, self.locale);
        match command {
            Command::Undo => self.undo(),
            Command::TryAgain => self.try_again(),
            Command::RestartDungeon => self.restart_dungeon(),
            Command::Restart => self.restart(),
            Command::Help => self.say(ReplyKind::Said, locale.say(Phrase::Help)),
            Command::Saves => self.happenings.push(Happening::WantsSaveList),
            Command::Load(slot) => return self.hand_over(Happening::WantsLoad(slot.clone())),
            Command::Hint => return self.hand_over(Happening::WantsHint),
            Command::Quit => return self.hand_over(Happening::WantsQuit),
            _ if self.is_lost() => {
                let is_move = matches!(command, Command::Go(_) | Command::GoTo(_) | Command::Back);
                self.too_late(if is_move { ReplyKind::Blocked } else { ReplyKind::Said });
                return Flow::Stop;
            }
            &Command::Go(way) => return self.go(way),
            &Command::GoTo(goal) => return self.go_to(goal),
            Command::Back => return self.go_back(),
            Command::Save(slot) => {
                let save = Box::new(self.to_save());
                self.happenings.push(Happening::WantsSave(slot.clone(), save));
            }
            Command::Look => self.say(ReplyKind::Said, self.look()),
            &Command::LookTowards(way) => {
                self.say(ReplyKind::Said, story.look_towards(way, locale))
            }
            Command::Exits => self.say(ReplyKind::Said, story.tell_exits(locale)),
            Command::Places => self.say(ReplyKind::Said, story.tell_places(locale)),
            Command::Inventory => self.say(ReplyKind::Said, story.tell_inventory(locale)),
            Command::Act(_) => return self.act(commands),
        }
        Flow::Continue
    }

    /// In a dungeon, an exit that the party hasn't used must be found on foot. Its refusal can
    /// be heard from anywhere.
    fn go(&mut self, way: Direction) -> Flow {
        let story = &self.now.story;
        let is_new = !story.used_exits(self.location().id).contains(way);
        let on_foot = self.bearing(Cell::Exit(way)).filter(|_| is_new);
        if let Some(bearing) = on_foot.filter(|_| !story.is_only_words(&Move::Go(way))) {
            let pointer = self.locale.fill(Phrase::WalkToExit, &[&self.locale.say(bearing)]);
            self.say(ReplyKind::Blocked, pointer);
            return Flow::Stop;
        }
        self.take_route(&[way])
    }

    fn go_to(&mut self, goal: LocationId) -> Flow {
        match self.now.story.route(goal) {
            Some(route) if route.is_empty() => {
                self.say(ReplyKind::Said, self.locale.say(Phrase::AlreadyThere));
                Flow::Continue
            }
            Some(route) => self.take_route(&route),
            None => {
                self.say(ReplyKind::Blocked, self.locale.say(Phrase::NoRoute));
                Flow::Stop
            }
        }
    }

    fn go_back(&mut self) -> Flow {
        let Some(way) = self.now.story.progress().way_back else {
            self.say(ReplyKind::Blocked, self.locale.say(Phrase::NoWayBack));
            return Flow::Stop;
        };
        self.go(way)
    }

    fn take_route(&mut self, route: &[Direction]) -> Flow {
        self.perform(&Vec::from_iter(route.iter().copied().map(Move::Go)));
        Flow::Continue
    }

    /// Carries out commands on things, as one step.
    fn act(&mut self, commands: &[Command]) -> Flow {
        let acts = commands.iter().filter_map(|command| match command {
            Command::Act(act) => Some(Move::Act(act.clone())),
            _ => None,
        });
        self.perform(&Vec::from_iter(acts));
        Flow::Continue
    }

    /// Where the nearest such cell of the dungeon lies from the party, if there is one.
    pub(super) fn bearing(&self, wanted: Cell) -> Option<Phrase> {
        let world = self.world()?;
        let from = world.active_heroes().chain(world.heroes()).next()?.at.cell();
        let cells = self.now.map()?.find(|cell| cell == wanted);
        let to = cells.iter().min_by_key(|cell| cell.distance_squared(from))?;
        Some(Phrase::bearing(to.x() - from.x(), to.y() - from.y()))
    }

    /// The last hero lies still for a moment before the game is over. No word saves them then.
    fn is_lost(&self) -> bool {
        self.now.fate.is_some() || self.has_fallen()
    }

    fn too_late(&mut self, kind: ReplyKind) {
        self.say(kind, self.locale.say(Phrase::GameIsOver));
    }

    fn hand_over(&mut self, request: Happening) -> Flow {
        self.happenings.push(request);
        Flow::Stop
    }
}
