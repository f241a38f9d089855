//! What a playtest shows its author: the flags and counters, and what the rules made of the last
//! turn. It is in the editor's language.

use crate::model::wording::Wording;
use crate::session::Session;
use crate::story::{Consequence, Unmet};
use crate::view::{Align, Canvas, Colour, LINE, Rect};

/// The most lines of one entry, and the most rules that are told of.
const MOST_LINES: usize = 3;
const MOST_RULES: usize = 3;

pub struct Trace(Vec<(String, Colour)>);

impl Trace {
    pub fn of(session: &Session) -> Self {
        let (story, adventure) = (session.story(), &session.bundle().adventure);
        let (progress, book) = (story.progress(), story.book());
        let flags = progress.flags.iter().map(ToString::to_string);
        let counters = progress.counters.iter().map(|(name, count)| format!("{name} = {count}"));
        let state = Vec::from_iter(flags.chain(counters)).join(", ");
        let state =
            tr!("Playtest · Flags: {0}", if state.is_empty() { tr!("none set") } else { &state });

        let wording = Wording { cast: adventure, language: session.locale().code() };
        let rules = session.last_outcome().0.iter().filter_map(|consequence| match consequence {
            &Consequence::Fired(id) => {
                Some((tr!("Answered: {0}", wording.rule(book.rule(id))), Colour::GREEN))
            }
            Consequence::PassedOver(id, unmet) => {
                let rule = book.rule(*id);
                let why = match unmet {
                    Unmet::Elsewhere => tr!("the party was somewhere else").to_owned(),
                    Unmet::Absent(thing) => tr!("{0} wasn't here", wording.thing(thing)),
                    Unmet::Spent => tr!("it happens once, and has").to_owned(),
                    &Unmet::Condition(index) => {
                        tr!("it needs that {0}", wording.condition(&rule.conditions[index]))
                    }
                };
                Some((tr!("Passed over: {0}: {1}.", wording.trigger(rule), why), Colour::DIM))
            }
            _ => None,
        });
        let mut rules: Vec<_> = rules.collect();
        // Those that were passed over make room first.
        let left_out = rules.len().saturating_sub(MOST_RULES);
        for _ in 0..left_out {
            rules.remove(rules.iter().position(|(_, colour)| *colour == Colour::DIM).unwrap_or(0));
        }
        rules.extend((left_out > 0).then(|| (tr!("And {0} more.", left_out), Colour::DIM)));
        Self([(state, Colour::BLUE)].into_iter().chain(rules).collect())
    }

    /// Along the top or bottom of `room`. Returns what is left of that.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect, on_top: bool) -> Rect {
        let font = canvas.font();
        let height = |text: &str| font.wrap(text, room.w - 10).len().min(MOST_LINES) as i32 * LINE;
        let h = self.0.iter().map(|(text, _)| height(text)).sum::<i32>() + 8;
        let frame = Rect { y: if on_top { room.y } else { room.bottom() - h }, h, ..room };
        canvas.fill(frame, Colour::INK.faded(0.8));
        canvas.outline(frame, Colour::BLUE.faded(0.4));
        let mut y = frame.y + 4;
        for (text, colour) in &self.0 {
            let area = Rect::new(frame.x + 5, y, frame.w - 10, height(text));
            y = canvas.paragraph(text, area, Align::Left, *colour);
        }
        Rect { y: if on_top { frame.bottom() + 2 } else { room.y }, h: room.h - h - 2, ..room }
    }
}
