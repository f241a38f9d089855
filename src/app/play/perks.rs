//! The choice of three perks between two levels of an arcade run.

use strum::{EnumIter, IntoStaticStr};

use super::Request;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus};
use crate::dungeon::{Party, Perk, stats};
use crate::locale::Message;
use crate::model::{Pickup, Upgrade};
use crate::net::Words;
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

const CARD: Rect = Rect::new(71, 76, 158, 170);

/// A perk's name, and on the next line what it does, said by `assets/lang/*/perks.json`.
#[derive(Clone, Copy, Debug, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Blurb {
    Speed,
    Armour,
    Melee,
    ShotSpeed,
    ShotPower,
    Magic,
    Feast,
    Flasks,
    Purse,
}

impl Message for Blurb {
    const CATALOGUE: &'static str = "perks";
}

pub struct Perks {
    offered: [Perk; 3],
    focus: Focus,
}

impl Perks {
    pub fn new(offered: [Perk; 3]) -> Self {
        Self { offered, focus: Focus::default() }
    }

    fn buttons(&self) -> Vec<Button<Perk>> {
        let card =
            |(place, action)| Button { area: CARD.column(place, 12), face: Face::Blank, action };
        self.offered.into_iter().enumerate().map(card).collect()
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        match self.focus.handle(&self.buttons(), event, cx)? {
            Choice::Picked(perk) => Some(Request::Perk(perk)),
            _ => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, party: &Party, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::ChoosePerk));
        self.focus.draw(&self.buttons(), canvas);
        self.draw_cards(canvas, party, cx);
    }

    /// With nothing to press.
    pub fn draw_for_a_guest(&self, canvas: &mut Canvas, party: &Party, cx: &Context) {
        menu::heading(canvas, cx.say(Words::HostChooses));
        self.buttons().iter().for_each(|card| canvas.border(card.area, Border::Panel));
        self.draw_cards(canvas, party, cx);
    }

    fn draw_cards(&self, canvas: &mut Canvas, party: &Party, cx: &Context) {
        for Button { area, action: perk, .. } in self.buttons() {
            let (pickup, count) = perk.contents();
            let each = match pickup {
                Pickup::Food => stats::FOOD_HEALTH,
                Pickup::Treasure => stats::TREASURE_SCORE,
                _ => 1,
            };
            let blurb = cx.locale.fill(blurb_of(perk), &[&(count * each)]);
            let (name, deed) = blurb.split_once('\n').unwrap_or_default();
            let icon = Rect { y: area.y + 16, ..area.centred(64, 64) };
            canvas.stretched(Sprite::pickup(pickup), icon, Colour::WHITE);
            let words = Rect { y: icon.bottom() + 10, h: LINE, ..area.inset(10) };
            canvas.label(name, words, Align::Centre, Colour::GOLD);
            let words = Rect { h: 4 * LINE, ..words.shifted(0, LINE + 6) };
            canvas.paragraph(deed, words, Align::Centre, Colour::PAPER);
        }
        draw_party(canvas, party);
    }
}

/// What each hero has, which is what the choice depends on.
fn draw_party(canvas: &mut Canvas, party: &Party) {
    let first =
        Rect { y: CARD.bottom() + 30, ..PAGE.centred(140 * party.players().count() as i32, 16) };
    for (place, (_, player)) in party.players().enumerate() {
        let Rect { x, y, .. } = Rect { w: 140, ..first }.column(place, 0).shifted(14, 0);
        canvas.sprite(Sprite::facing_us(player.class), x, y);
        let potion = Sprite::pickup(Pickup::Potion);
        for (left, icon, count) in
            [(22, Sprite::HEART, player.health), (74, potion, player.potions.into())]
        {
            canvas.sprite(icon, x + left, y);
            canvas.text(&count.to_string(), x + left + 18, y + 2, Colour::PAPER);
        }
    }
}

const fn blurb_of(perk: Perk) -> Blurb {
    match perk {
        Perk::Upgrade(Upgrade::Speed) => Blurb::Speed,
        Perk::Upgrade(Upgrade::Armour) => Blurb::Armour,
        Perk::Upgrade(Upgrade::Melee) => Blurb::Melee,
        Perk::Upgrade(Upgrade::ShotSpeed) => Blurb::ShotSpeed,
        Perk::Upgrade(Upgrade::ShotPower) => Blurb::ShotPower,
        Perk::Upgrade(Upgrade::Magic) => Blurb::Magic,
        Perk::Feast => Blurb::Feast,
        Perk::Flasks => Blurb::Flasks,
        Perk::Purse => Blurb::Purse,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_every_blurb() {
        crate::locale::assert_complete::<super::Blurb>();
    }
}
