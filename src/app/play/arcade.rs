//! What follows a level of an arcade run: a gift, the next level, or the score.

use super::perks::Perks;
use super::run::Purpose;
use super::{Overlay, Play};
use crate::app::context::Context;
use crate::app::front::{NameEntry, Notice};
use crate::app::screen::Next;
use crate::dungeon::Perk;
use crate::session::{Fate, Phase};

impl Play {
    /// What comes of a tick on the machine whose run it is.
    pub(super) fn follow_arcade(&mut self, cx: &mut Context) -> Next {
        match self.run.session().phase() {
            Phase::Over(Fate::Fallen) => self.leave(cx),
            // Companions don't take exits, so a run can't go on without a person.
            _ if self.seats.are_all_down() => self.leave(cx),
            Phase::Over(_) => match self.run.perks() {
                Some(offered) => {
                    self.overlay = Some(Overlay::Perks(Perks::new(offered)));
                    Next::Stay
                }
                None => self.next_level(None, cx),
            },
            Phase::Scene | Phase::Dungeon => Next::Stay,
        }
    }

    pub(super) fn next_level(&mut self, perk: Option<Perk>, cx: &mut Context) -> Next {
        cx.controls.release_buttons(&cx.settings.bindings);
        if let Err(error) = self.run.advance(perk) {
            return Next::replace(Notice::cannot_open(&error, cx));
        }
        self.invite(cx);
        self.arrive(cx);
        Next::Stay
    }

    /// Whether a guest's level is over, and the host has yet to say what follows it.
    pub(super) fn is_between_levels(&self) -> bool {
        matches!(self.run.purpose, Purpose::ArcadeLevel(_))
            && matches!(self.run.session().phase(), Phase::Over(_))
    }

    /// Closes the screen. However an arcade run ends, everybody who played has its score.
    pub(super) fn finish(&self, cx: &Context) -> Next {
        let score = self.run.high_score(self.seats.own_seat());
        score.map_or(Next::Pop, |score| Next::replace(NameEntry::new(score, cx)))
    }
}
