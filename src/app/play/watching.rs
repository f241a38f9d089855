//! Watching a recording: its inputs are fed to the game at the pace that they were played.

use super::pause::Pause;
use super::run::Purpose;
use super::{Overlay, Play};
use crate::app::context::Context;
use crate::app::screen::Next;
use crate::dungeon::stats::SECOND;
use crate::session::Phase;
use crate::view::Ui;

/// How long a replay lingers on each page between dungeons.
const READING_TICKS: u32 = 2 * SECOND;

/// How many times faster a replay runs while fire is held.
const HURRY: u32 = 6;

impl Play {
    pub(super) fn play_back(&mut self, cx: &mut Context) -> Next {
        let hurried = cx.controls.intent(self.seats.leader(), &cx.settings.bindings).fire;
        for _ in 0..if hurried { HURRY } else { 1 } {
            let Purpose::Replay { playback, .. } = &mut self.run.purpose else { break };
            if self.waiting > 0 {
                self.waiting -= 1;
                continue;
            }
            let had_drifted = playback.drift().is_some();
            let input = playback.next(self.run.game.session());
            if let Some(drift) = playback.drift().filter(|_| !had_drifted) {
                cx.warn(cx.locale.fill(Ui::Drifted, &[&drift]));
            }
            let Some(input) = input else {
                if !matches!(self.run.session().phase(), Phase::Over(_)) {
                    self.overlay = Some(Overlay::Pause(Pause::new(Ui::ReplayOver)));
                }
                break;
            };
            if let next @ Next::Pop = self.apply(input, cx) {
                return next;
            }
            self.waiting = if self.is_fighting() { 0 } else { READING_TICKS };
        }
        Next::Stay
    }
}
