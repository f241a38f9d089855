//! The screens that invite friends and join them. The connection lives in the `Context`, where the
//! app keeps it going under whichever screen is up.

mod hosting;
mod joining;

use std::time::Duration;

use super::Effect;
use super::context::Context;
use crate::format::Added;
use crate::net::{Guest, Host, Invitation, Sitter, Table, Words};
use crate::view::Ui;

pub use hosting::Hosting;
pub use joining::Joining;

pub enum Online {
    Host(Box<Host>, Invitation),
    Guest(Box<Guest>),
}

impl Online {
    pub fn receive(&mut self, now: Duration) {
        match self {
            Self::Host(host, _) => host.receive(now),
            Self::Guest(guest) => guest.receive(now),
        }
    }

    pub fn send(&mut self) {
        match self {
            Self::Host(host, _) => host.send(),
            Self::Guest(guest) => guest.send(),
        }
    }
}

impl Context {
    pub fn host(&mut self) -> Option<&mut Host> {
        if let Some(Online::Host(host, _)) = &mut self.online { Some(host) } else { None }
    }

    pub fn guest(&mut self) -> Option<&mut Guest> {
        if let Some(Online::Guest(guest)) = &mut self.online { Some(guest) } else { None }
    }

    pub fn as_guest(&self) -> Option<&Guest> {
        if let Some(Online::Guest(guest)) = &self.online { Some(guest) } else { None }
    }

    pub const fn invitation(&self) -> Option<Invitation> {
        if let Some(Online::Host(_, invitation)) = self.online { Some(invitation) } else { None }
    }

    pub fn table(&self) -> Table {
        match &self.online {
            Some(Online::Host(host, _)) => host.table(),
            Some(Online::Guest(guest)) => guest.table(),
            None => Table::default(),
        }
    }

    pub fn copy_code(&mut self) {
        if let Some(invitation) = self.invitation() {
            self.effects.push(Effect::Copy(invitation.to_string()));
            self.inform(self.say(Words::Copied).to_owned());
        }
    }

    /// Puts the host's adventure in the library, and says how that went.
    pub fn keep_adventure(&mut self) {
        let pack = self.as_guest().and_then(Guest::pack).zip(self.folders.as_ref());
        match pack.map(|(pack, folders)| pack.add_to(folders)) {
            Some(Ok(added)) => self.inform(self.say(news_of(&added)).to_owned()),
            Some(Err(error)) => self.warn(self.locale.fill(Ui::NotSaved, &[&error])),
            None => {}
        }
    }

    /// Who is in a seat, as a guest or the host is told of somebody else.
    pub fn name_of(&self, sitter: Sitter) -> String {
        match sitter {
            Sitter::Local => self.say(Words::TheHost).to_owned(),
            Sitter::Companion => self.say(Ui::Companion).to_owned(),
            Sitter::Guest(millis) => self.locale.fill(Words::Guest, &[&millis]),
            Sitter::Away => self.say(Words::Away).to_owned(),
        }
    }
}

pub const fn news_of(added: &Added) -> Ui {
    match added {
        Added::New(_) => Ui::Added,
        Added::Beside(_) => Ui::AddedBeside,
        Added::Already(_) => Ui::AlreadyAdded,
    }
}
