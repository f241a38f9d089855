//! Which page of a game is drawn.

use super::board::{self, PICTURE};
use super::perks::Perks;
use super::run::Purpose;
use super::spots::Painting;
use super::trace::Trace;
use super::{Overlay, Play};
use crate::app::Viewport;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::screen::Drawing;
use crate::dungeon::World;
use crate::session::Phase;
use crate::view::art::Sheet;
use crate::view::stage::{STAGE, to_stage};
use crate::view::{Align, Border, Canvas, Colour, Rect};

impl Play {
    pub(super) fn draw_page(&mut self, drawing: &mut Drawing, cx: &Context) {
        match (&self.overlay, self.run.session().phase()) {
            (Some(Overlay::AutomapPage(automap_page)), _) => return automap_page.draw(drawing, cx),
            (Some(Overlay::Saves(saves)), _) => return saves.draw(&mut drawing.canvas, cx),
            (Some(Overlay::Perks(perks)), _) => {
                return perks.draw(&mut drawing.canvas, &self.run.session().party(), cx);
            }
            (_, Phase::Over(_)) if self.is_between_levels() => {
                if let Some(offered) = self.run.perks() {
                    let party = self.run.session().party();
                    Perks::new(offered).draw_for_a_guest(&mut drawing.canvas, &party, cx);
                }
            }
            (_, Phase::Over(_)) => {
                self.ending.draw(&mut drawing.canvas, &self.run, &mut self.pictures, cx)
            }
            (Some(Overlay::Journal), _) | (_, Phase::Scene) => self.draw_journal(drawing, cx),
            (overlay, Phase::Dungeon) => {
                let trace = self.trace();
                self.dungeon_page.draw(
                    drawing,
                    &self.run,
                    &self.seats,
                    overlay.is_none(),
                    trace.as_ref(),
                    cx,
                )
            }
        }
        if let Some(Overlay::Meeting(meeting)) = &self.overlay {
            meeting.draw(&mut drawing.canvas, self.run.session(), cx);
        }
        if let Some(Overlay::Hint(card)) = &self.overlay {
            if self.run.session().phase() == Phase::Scene {
                drawing.canvas.fill(drawing.viewport.whole(), Colour::INK.faded(0.6));
            }
            card.draw(&mut drawing.canvas, self.guide.is_thinking(), cx);
        }
        if let Some(Overlay::Pause(pause)) = &self.overlay {
            drawing.canvas.fill(drawing.viewport.whole(), Colour::INK.faded(0.6));
            pause.draw(&mut drawing.canvas, &self.run, cx);
        }
        if let Some(Overlay::Petition(petition)) = &self.overlay {
            drawing.canvas.fill(drawing.viewport.whole(), Colour::INK.faded(0.6));
            petition.draw(&mut drawing.canvas, cx);
        }
        if let Some(status) = self.stall(cx) {
            let plate = PAGE.centred(drawing.canvas.font().width(&status) + 30, 30);
            drawing.canvas.border(plate, Border::Panel);
            drawing.canvas.label(&status, plate, Align::Centre, Colour::TEAL);
        }
    }

    fn trace(&self) -> Option<Trace> {
        let session = self.run.session();
        let is_wanted =
            matches!(self.run.purpose, Purpose::Playtest) && session.story().book().has_rules();
        is_wanted.then(|| Trace::of(session))
    }

    /// In a dungeon, the picture is a window on the party.
    fn draw_journal(&mut self, drawing: &mut Drawing, cx: &Context) {
        let (session, viewport) = (self.run.shown(), drawing.viewport);
        if let Some(world) = session.world() {
            drawing.stage = self.dungeon_page.stage(
                session,
                behind_picture(world, viewport),
                &drawing.canvas,
                cx,
            );
            cover_around(&mut drawing.canvas, viewport.whole(), PICTURE);
            self.journal.painting = None;
        } else {
            let stock = if session.story().is_dark() { Sheet::Dark } else { Sheet::Scene };
            let picture = self.pictures.picture(session.picture(), stock);
            let area = drawing.canvas.picture(&picture, PICTURE, Colour::WHITE);
            self.journal.painting = Some(Painting { picture, area });
        }
        let trace = self.trace();
        self.journal.draw(&mut drawing.canvas, self.run.session(), trace.as_ref(), cx);
        if self.guide.is_thinking() {
            board::draw_thinking(&mut drawing.canvas, cx);
        }
    }
}

/// Where the stage goes, in pixels, to fill the journal's picture with the party in its middle.
fn behind_picture(world: &World, viewport: Viewport) -> Rect {
    let (x, y) =
        world.active_heroes().next().map_or(STAGE.centre(), |hero| to_stage(world, hero.at));
    let (scale, (left, top)) = (viewport.scale(), viewport.origin());
    let frame = PICTURE.scaled(scale).shifted(left, top);
    let factor = scale * 3 / 2;
    let Rect { w, h, .. } = STAGE.scaled(factor);
    let (middle_x, middle_y) = frame.centre();
    let x = (middle_x - x * factor).clamp(frame.right() - w, frame.x);
    let y = (middle_y - y * factor).clamp(frame.bottom() - h, frame.y);
    Rect::new(x, y, w, h)
}

/// Blanks all of `whole` but `hole`.
pub fn cover_around(canvas: &mut Canvas, whole: Rect, hole: Rect) {
    canvas.fill(Rect { h: hole.y - whole.y, ..whole }, Colour::INK);
    canvas.fill(Rect { y: hole.bottom(), h: whole.bottom() - hole.bottom(), ..whole }, Colour::INK);
    canvas.fill(Rect { x: whole.x, w: hole.x - whole.x, ..hole }, Colour::INK);
    canvas.fill(Rect { x: hole.right(), w: whole.right() - hole.right(), ..hole }, Colour::INK);
}
