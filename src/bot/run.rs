//! Lets the bot play a game to its end, and keeps the figures.

use super::Autoplayer;
use crate::dungeon::{Event, Party};
use crate::model::{EndingKind, LocationId};
use crate::session::{Game, Happening, Input, Session};

/// One playthrough by the bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub won: bool,
    /// Every arrival, in order.
    pub stays: Vec<Stay>,
}

/// The time between one arrival and the next. Health is the whole party's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stay {
    pub location: LocationId,
    pub ticks: u64,
    /// What monsters, traps and poison took. Time takes one more a second from each hero.
    pub health_lost: u32,
    /// What was left at the end.
    pub health: u32,
}

impl Run {
    /// Plays `game` until it is over or the bot gives up, showing `watch` each dungeon tick.
    pub fn play(game: &mut Game, watch: impl FnMut(&Session)) -> Self {
        Self::play_by(Autoplayer::new(), game, watch)
    }

    pub fn play_by(
        mut autoplayer: Autoplayer,
        game: &mut Game,
        mut watch: impl FnMut(&Session),
    ) -> Self {
        let mut stays = Vec::new();
        let mut stay = Stay::beginning(game.session());
        while let Some(input) = autoplayer.next(game.session()) {
            let is_tick = matches!(input, Input::Tick(_));
            let has_arrived = game.apply(input).contains(&Happening::Arrived);
            let session = game.session();
            stay.ticks += u64::from(is_tick);
            stay.health = health(session.party());
            if has_arrived {
                stays.push(std::mem::replace(&mut stay, Stay::beginning(session)));
            } else if let Some(world) = session.world().filter(|_| is_tick) {
                let hurt = |event: &Event| {
                    if let Event::Hurt { amount, .. } = *event { amount } else { 0 }
                };
                stay.health_lost += world.events().iter().map(hurt).sum::<u32>();
                watch(session);
            }
        }
        stays.push(stay);
        let won = game.session().epilogue().is_some_and(|it| it.kind == EndingKind::End);
        Self { won, stays }
    }
}

impl Stay {
    fn beginning(session: &Session) -> Self {
        Self {
            location: session.location().id,
            ticks: 0,
            health_lost: 0,
            health: health(session.party()),
        }
    }
}

fn health(party: Party) -> u32 {
    party.players().map(|(_, player)| player.health).sum()
}
