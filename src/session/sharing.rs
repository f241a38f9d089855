//! What it takes for several machines to play one session.

use std::sync::Arc;

use super::{Coverage, Happening, Input, Phase, Reply, Session};
use crate::dungeon::World;
use crate::model::{EndingKind, LocationId};
use crate::story::Command;

/// What a typed line comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// Each with the place where it is meant to be given.
    pub commands: Vec<(LocationId, Command)>,
    /// The parser's answer to the rest of the line, if it stopped short.
    pub reply: Option<Reply>,
}

impl Input {
    /// Whether it changes nothing in the game, and so concerns only whoever gave it.
    pub const fn is_private(&self) -> bool {
        use Command::*;
        let Self::Command(command) = self else { return false };
        match command {
            Look | LookTowards(_) | Exits | Places | Inventory | Help | Hint | Save(_)
            | Load(_) | Saves | Quit => true,
            Go(_) | GoTo(_) | Back | Act(_) | Undo | TryAgain | RestartDungeon | Restart => false,
        }
    }
}

impl Command {
    /// Whether it takes back what has been played.
    pub const fn goes_back(&self) -> bool {
        matches!(self, Self::Undo | Self::TryAgain | Self::RestartDungeon | Self::Restart)
    }
}

impl Session {
    pub fn checksum(&self) -> u32 {
        self.now.checksum(Coverage::Full)
    }

    /// Turns a line into commands without giving them, so that only commands need be shared, and
    /// everybody can be told of them in their own language. Only the parser's memory changes.
    pub fn interpret(&mut self, line: &str) -> Reading {
        let (mut trial, mut commands) = (self.clone(), Vec::new());
        let reply =
            trial.read_noting(line, |place, command| commands.push((place, command.clone())));
        self.parser = trial.parser;
        Reading { commands, reply }
    }

    /// Whether a command would take back everybody's play, or kill them all.
    pub fn is_drastic(&self, command: &Command) -> bool {
        let kills = || {
            let mut trial = self.clone();
            trial.apply(Input::Command(command.clone())).contains(&Happening::Ended)
                && trial.epilogue().is_some_and(|it| it.kind == EndingKind::Death)
        };
        command.goes_back() || kills()
    }

    /// A copy to draw, with another world in place of its own.
    pub fn showing(&self, world: World) -> Self {
        let mut copy = self.clone();
        if self.phase() == Phase::Dungeon {
            copy.now.world = Some(Arc::new(world));
        }
        copy
    }
}
