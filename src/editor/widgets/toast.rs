//! A line of news that shows for a few seconds, and takes no click.

use std::time::Duration;

use egui::{Align2, Context, FontId, Id, LayerId, Order, Stroke, StrokeKind, vec2};

use super::{colour, wrapped};

#[derive(Default)]
pub struct Toast {
    words: String,
    /// When it goes, once it has first been shown.
    until: Option<f64>,
}

impl Toast {
    pub fn say(&mut self, words: impl Into<String>) {
        *self = Self { words: words.into(), until: None };
    }

    pub fn show(&mut self, ctx: &Context) {
        if self.words.is_empty() {
            return;
        }
        let now = ctx.input(|input| input.time);
        let until = *self.until.get_or_insert(now + 1.2 + self.words.len().min(120) as f64 / 25.0);
        if now >= until {
            return self.words.clear();
        }
        ctx.request_repaint_after(Duration::from_secs_f64(until - now + 0.05));
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("toast")));
        let words = wrapped(&painter, &self.words, FontId::proportional(13.5), 560.0, 3);
        let foot = ctx.screen_rect().center_bottom() - vec2(0.0, 44.0);
        let plate = Align2::CENTER_BOTTOM.anchor_size(foot, words.size() + vec2(24.0, 14.0));
        painter.rect(
            plate,
            6.0,
            colour::RAISED,
            Stroke::new(1.0, colour::FAINT),
            StrokeKind::Inside,
        );
        painter.galley(plate.min + vec2(12.0, 7.0), words, colour::TEXT);
    }
}
