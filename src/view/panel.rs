//! The panel beside the dungeon: where the party is, what it holds, and each hero's state.

use super::art::Sheet;
use super::sprite::Sprite;
use super::{Align, Border, Canvas, Colour, LINE, Rect, Ui, feats};
use crate::dungeon::{Class, Hero, Seat, World, stats};
use crate::locale::Locale;
use crate::model::{Amulet, Pickup, Upgrade};

/// In points.
pub const PANEL: Rect = Rect::new(0, 0, 160, 360);

const PORTRAIT: i32 = 48;

/// What a seat shows besides its hero, if it has one.
#[derive(Clone, Debug, Default)]
pub struct SeatNote {
    /// A class that a player is about to join as.
    pub choosing: Option<Class>,
    /// How to take the seat or come back to it.
    pub invitation: String,
    /// What to press for the hero's own move.
    pub special: &'static str,
    pub is_bot: bool,
    pub is_hurting: bool,
}

pub struct Panel<'a> {
    pub world: &'a World,
    pub locale: Locale,
    pub title: &'a str,
    pub carried: &'a [Sprite],
    pub seats: [SeatNote; 4],
    pub footer: &'a str,
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Rect { x, y, w, .. } = area;
        canvas.border(Rect::new(x + 2, y + 2, w - 4, 42), Border::Panel);
        canvas.label(self.title, Rect::new(x + 6, y + 6, w - 12, 14), Align::Centre, Colour::GOLD);
        canvas.tinted(
            Sprite::KEY,
            x + 9,
            y + 22,
            if self.world.keys() > 0 { Colour::WHITE } else { Colour::FAINT },
        );
        canvas.text(&self.world.keys().to_string(), x + 28, y + 23, Colour::PAPER);
        let pitch = (100 / self.carried.len().max(1) as i32).min(17);
        for (&item, place) in self.carried.iter().zip(0..) {
            canvas.sprite(item, x + w - 25 - place * pitch, y + 22);
        }
        for (seat, note) in Seat::ALL.into_iter().zip(&self.seats) {
            self.seat(canvas, seat, note, Rect::new(x + 2, y + 45, w - 4, 71).row(seat.index(), 1));
        }
        canvas.paragraph(
            self.footer,
            Rect::new(x + 2, y + 334, w - 4, 2 * LINE),
            Align::Centre,
            Colour::DIM,
        );
    }

    fn seat(&self, canvas: &mut Canvas, seat: Seat, note: &SeatNote, area: Rect) {
        let hero = self.world.hero(seat);
        canvas.border(area, if note.choosing.is_some() { Border::Focused } else { Border::Panel });
        let Some(class) = note.choosing.or(hero.map(|hero| hero.player.class)) else {
            let (x, _) = area.centre();
            canvas.tinted(Sprite::badge(seat), x - 8, area.y + 12, Colour::FAINT);
            canvas.paragraph(
                &note.invitation,
                area.inset(8).shifted(0, 22),
                Align::Centre,
                Colour::DIM,
            );
            return;
        };
        let living = hero.filter(|hero| hero.player.is_alive());
        let tint = match () {
            () if note.is_hurting => Colour::RED,
            () if living.is_none() && note.choosing.is_none() => Colour::FAINT,
            () => Colour::WHITE,
        };
        portrait(canvas, class, Rect::new(area.x + 4, area.y + 3, PORTRAIT, PORTRAIT), tint);
        let name = Rect::new(area.x + 70, area.y + 5, 80, 14);
        canvas.tinted(Sprite::badge(seat), area.x + 54, area.y + 4, Colour::of_class(class));
        canvas.label(self.locale.say(Ui::class(class)), name, Align::Left, Colour::of_class(class));
        if note.is_bot {
            canvas.sprite(Sprite::ROBOT, area.right() - 22, area.y + 5);
        }
        match living {
            Some(hero) => {
                self.figures(canvas, hero, area);
                special(
                    canvas,
                    hero,
                    note.special,
                    Rect::new(area.x + 5, area.y + 40, PORTRAIT - 2, 10),
                );
            }
            None => {
                canvas.paragraph(
                    &note.invitation,
                    Rect::new(area.x + 56, area.y + 22, 96, 3 * LINE),
                    Align::Left,
                    Colour::PAPER,
                );
            }
        }
    }

    fn figures(&self, canvas: &mut Canvas, hero: &Hero, Rect { x, y, w, .. }: Rect) {
        let player = &hero.player;
        let alarmed = player.health < stats::LOW_HEALTH && self.world.tick() % stats::SECOND < 40;
        canvas.sprite(Sprite::HEART, x + 54, y + 22);
        let health = Rect::new(x + 72, y + 17, 76, 26);
        canvas.heading(
            &player.health.to_string(),
            health,
            Align::Left,
            if alarmed { Colour::RED } else { Colour::PAPER },
        );
        let bar = Rect::new(x + w - 15, y + 21, 6, 17);
        let full = stats::STARTING_HEALTH;
        let h = (bar.h * player.health.min(full) as i32 + full as i32 - 1) / full as i32;
        canvas.fill(bar.inset(-1), Colour::INK);
        let colour = if 4 * player.health < full { Colour::RED } else { Colour::GREEN };
        canvas.fill(Rect { y: bar.bottom() - h, h, ..bar }, colour);
        let score = Rect::new(x + 57, y + 39, w - 65, LINE);
        canvas.label(self.locale.say(Ui::Score), score, Align::Left, Colour::DIM);
        canvas.label(&player.score.to_string(), score, Align::Right, Colour::GOLD);

        let shelf = y + 51;
        canvas.tinted(
            Sprite::pickup(Pickup::Potion),
            x + 4,
            shelf,
            if player.potions > 0 { Colour::WHITE } else { Colour::FAINT },
        );
        canvas.text(&player.potions.to_string(), x + 20, shelf + 2, Colour::PAPER);
        let upgrades =
            Upgrade::ALL.into_iter().filter(|&upgrade| player.has(upgrade)).map(Pickup::Upgrade);
        let runs_out = |amulet| amulet != Amulet::Pierce && hero.charge(amulet) < 3 * stats::SECOND;
        let shows = |&amulet: &Amulet| {
            hero.wears(amulet) && !(runs_out(amulet) && hero.charge(amulet) % 30 < 10)
        };
        let powers: Vec<_> =
            upgrades.chain(Amulet::ALL.into_iter().filter(shows).map(Pickup::Amulet)).collect();
        let pitch = (112 / powers.len().max(1) as i32).min(16);
        for (power, place) in powers.into_iter().zip(0..) {
            canvas.sprite(Sprite::pickup(power), x + 36 + place * pitch, shelf);
        }
    }
}

/// A button that fills until the hero's move is ready, and then shows its key.
fn special(canvas: &mut Canvas, hero: &Hero, key: &str, area: Rect) {
    let colour = Colour::of_class(hero.player.class);
    canvas.fill(area.inset(-1), Colour::INK);
    let w = (feats::readiness(hero) * area.w as f32) as i32;
    canvas.fill(Rect { w, ..area }, colour.shaded(if hero.cooldown == 0 { 0.6 } else { 0.3 }));
    if hero.cooldown == 0 {
        canvas.label(key, area.inset(-1), Align::Centre, Colour::WHITE);
    }
}

pub fn portrait(canvas: &mut Canvas, class: Class, area: Rect, tint: Colour) {
    canvas.part(
        Sheet::Portraits,
        Rect::new(class as i32 * PORTRAIT, 0, PORTRAIT, PORTRAIT),
        area,
        tint,
    );
}
