//! What tests need to see a game, and to bring about what would take long or never happen.

use super::Play;
use crate::app::context::Context;
use crate::app::screen::Next;
use crate::dungeon::Party;
use crate::session::{Game, Input, Session, Setup};

impl Play {
    pub const fn session(&self) -> &Session {
        self.run.session()
    }

    /// The game as its player sees it.
    pub fn seen(&self) -> &Session {
        self.run.shown()
    }

    /// Plays an input on this machine alone.
    pub fn corrupt(&mut self, input: Input) {
        self.run.game.apply(input);
    }

    /// Goes on to an arcade run's next stage, as if `party` had come through this one.
    pub fn skip_level(&mut self, party: Party, cx: &mut Context) {
        let (session, setup) = (self.session(), Setup { party, ..*self.session().setup() });
        self.run.game =
            Game::new(Session::new(session.bundle().clone(), setup, cx.locale).unwrap());
        assert!(matches!(self.next_level(None, cx), Next::Stay));
    }
}
