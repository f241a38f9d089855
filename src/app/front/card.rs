//! A seat's card in a lobby: its hero, what they are good at, and who plays them.

use crate::app::context::Context;
use crate::dungeon::{Class, Edition, Player, Seat, stats};
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui, panel};

pub struct Card<'a> {
    pub seat: Seat,
    pub class: Class,
    pub icon: Option<Sprite>,
    pub footer: &'a str,
    pub can_turn: bool,
}

fn area(seat: Seat) -> Rect {
    Rect::new(8, 36, 153, 220).column(seat.index(), 4)
}

/// Whether a click at `point` turns this seat's hero forwards, if it is on the card.
pub fn turn(seat: Seat, point: (i32, i32)) -> Option<bool> {
    area(seat).contains(point).then(|| point.0 > area(seat).x + 30)
}

pub fn draw_empty(canvas: &mut Canvas, seat: Seat, icon: Sprite, words: &str) {
    let card = area(seat);
    canvas.border(card, Border::Panel);
    canvas.stretched(icon, card.centred(32, 32).shifted(0, -24), Colour::DIM);
    canvas.paragraph(words, card.centred(120, 3 * LINE).shifted(0, 18), Align::Centre, Colour::DIM);
}

impl Card<'_> {
    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (card, class, colour) = (area(self.seat), self.class, Colour::of_class(self.class));
        let line = |y, h| Rect::new(card.x + 8, card.y + y, card.w - 16, h);
        canvas.border(card, Border::Panel);
        canvas.fill(line(6, 96).centred(96, 96), colour.faded(0.16));
        panel::portrait(canvas, class, line(6, 96).centred(96, 96), Colour::WHITE);
        canvas.tinted(Sprite::badge(self.seat), card.x + 6, card.y + 6, colour);
        self.icon.into_iter().for_each(|icon| canvas.sprite(icon, card.right() - 23, card.y + 6));
        if self.can_turn {
            canvas.heading("←", line(44, 26), Align::Left, Colour::DIM);
            canvas.heading("→", line(44, 26), Align::Right, Colour::DIM);
        }
        canvas.heading(cx.say(Ui::class(class)), line(99, 26), Align::Centre, colour);

        let prowess = stats::of_hero(&Player::new(class));
        let shots = i32::from(prowess.shot_damage.0 + prowess.shot_damage.1) * prowess.shot_speed;
        let ratings = [
            (Ui::Speed, (prowess.speed - 16) * 100 / 16),
            (Ui::Shots, (shots - 64) * 100 / 128),
            (
                Ui::Armour,
                (Edition::default().balance().armour(&Player::new(class)) as i32 + 5) * 100 / 38,
            ),
            (Ui::Melee, i32::from(prowess.melee) * 50),
            (Ui::Magic, i32::from(prowess.blast.monsters + prowess.blast.generators) * 100 / 6),
        ];
        for (row, (name, percent)) in ratings.into_iter().enumerate() {
            let area = line(123, 11).row(row, 0);
            canvas.label(cx.say(name), area, Align::Left, Colour::DIM);
            let bar = Rect::new(area.x + 56, area.y + 3, area.w - 56, 5);
            canvas.fill(bar, Colour::SLATE);
            canvas.fill(Rect { w: bar.w * percent / 100, ..bar }, colour);
        }
        canvas.paragraph(self.footer, line(179, 3 * LINE), Align::Centre, Colour::PAPER);
    }
}
