//! A death or an end as its author tells it: the title, the picture, and words that scroll.

use super::log::{Log, Voice};
use crate::app::context::Context;
use crate::app::controls::Nav;
use crate::app::frame::PAGE;
use crate::app::pad::{PadButton, PadEvent};
use crate::app::{Event, Key, MouseButton};
use crate::model::{EndingKind, Side};
use crate::session::{Epilogue, Tally};
use crate::view::art::{Picture, Sheet};
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

const ROWS: usize = 14;
const WORDS: Rect = Rect::new(324, 48, 296, ROWS as i32 * LINE);

/// The colour of this kind of ending, and its picture where the author gives none.
pub const fn livery(kind: EndingKind) -> (Colour, Sheet) {
    match kind {
        EndingKind::Death => (Colour::RED, Sheet::Death),
        EndingKind::End => (Colour::GOLD, Sheet::End),
    }
}

/// "Endings: 2 of 4", and the like, leaving out what the adventure has none of.
pub fn tallies(tallies: impl IntoIterator<Item = (Ui, Tally)>, cx: &Context) -> String {
    let tallies = tallies.into_iter().filter(|(_, tally)| tally.all > 0);
    Vec::from_iter(tallies.map(|(words, it)| cx.locale.fill(words, &[&it.found, &it.all])))
        .join("  ·  ")
}

#[derive(Default)]
pub struct Tale {
    /// They are laid out when they are first drawn.
    words: Option<Log>,
}

impl Tale {
    /// True if the event was for the words.
    pub fn scroll(&mut self, event: &Event, cx: &Context) -> bool {
        let turn = self.words.as_mut().zip(scrolling(event, cx));
        turn.map(|(words, lines_back)| words.scroll(lines_back)).is_some()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, epilogue: Epilogue, picture: &Picture) {
        let (colour, _) = livery(epilogue.kind);
        canvas.heading(epilogue.title, Rect::new(12, 12, PAGE.w - 24, 30), Align::Centre, colour);
        let frame = Rect::new(22, 51, 288, 162);
        canvas.outline(frame.inset(-2), colour.faded(0.6));
        canvas.picture(picture, frame, Colour::WHITE);
        let lines = canvas.font().wrap(epilogue.text, WORDS.w).len().min(ROWS) as i32;
        let words = self.words.get_or_insert_with(|| {
            let mut words = Log::default();
            words.add(Voice::Story, epilogue.text);
            words
        });
        words.draw(canvas, WORDS.centred(WORDS.w, lines * LINE));
    }
}

/// How many lines back `event` scrolls. The buttons are in a row, which leaves up and down free.
fn scrolling(event: &Event, cx: &Context) -> Option<isize> {
    const TURN: isize = ROWS as isize - 3;
    Some(match *event {
        Event::Wheel { up, .. } => (up * 3.0) as isize,
        Event::KeyDown { key: Key::PageUp, .. }
        | Event::Pad(PadEvent::Pressed(_, PadButton::LeftShoulder)) => TURN,
        Event::KeyDown { key: Key::PageDown, .. }
        | Event::Pad(PadEvent::Pressed(_, PadButton::RightShoulder)) => -TURN,
        Event::Mouse { at, button: MouseButton::Left, pressed: true } => {
            let (_, y) = Some(cx.viewport.to_point(at)).filter(|&at| WORDS.contains(at))?;
            if y < WORDS.centre().1 { TURN } else { -TURN }
        }
        _ => match Nav::of(event, &cx.settings.bindings)?.1 {
            Nav::Move(Side::North) => 3,
            Nav::Move(Side::South) => -3,
            _ => return None,
        },
    })
}
