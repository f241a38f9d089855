//! Who drives each hero, and how a player takes a seat in the middle of a game.

use crate::app::Event;
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::controls::{Device, Switch};
use crate::app::menu::turned;
use crate::bot::Companion;
use crate::dungeon::{Class, Intent, Intents, Party, Seat, World, stats};
use crate::net::{Sitter, Table};
use crate::session::Input;
use crate::sound::Effect;
use crate::view::Ui;
use crate::view::panel::SeatNote;

/// How long a newcomer's choice stays up, in case the key was pressed by accident.
const CHOOSING_TICKS: u32 = 8 * stats::SECOND;

/// How long a fallen hero stays down, so that a fight's last shots don't bring them back.
const DOWN_TICKS: u32 = stats::SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Person(Device),
    Bot,
    Guest(Sitter),
}

#[derive(Clone, Copy)]
struct Newcomer {
    device: Device,
    class: Class,
    ticks_left: u32,
}

pub struct Seats {
    /// The person in each seat. A companion plays any hero that has none.
    people: [Option<Device>; 4],
    /// Who has each seat that belongs to another machine.
    elsewhere: [Option<Sitter>; 4],
    companions: [Companion; 4],
    newcomers: [Option<Newcomer>; 4],
    down_for: [u32; 4],
}

impl Seats {
    pub fn new(drivers: [Option<Driver>; 4]) -> Self {
        let people = drivers.map(|driver| {
            if let Some(Driver::Person(device)) = driver { Some(device) } else { None }
        });
        Self {
            people,
            elsewhere: drivers
                .map(|it| if let Some(Driver::Guest(sitter)) = it { Some(sitter) } else { None }),
            companions: Seat::ALL.map(Companion::new),
            newcomers: [None; 4],
            down_for: [0; 4],
        }
    }

    pub fn led_by(device: Device) -> Self {
        Self::new([Some(Driver::Person(device)), None, None, None])
    }

    /// On a host, leaves the guests' seats to them. Gives those who have come or gone.
    pub(super) fn make_room(&mut self, table: Table) -> Vec<(Seat, bool)> {
        let before = Seat::ALL.map(|seat| self.is_played_elsewhere(seat));
        self.elsewhere =
            table.map(|it| Some(it?.0).filter(|it| matches!(it, Sitter::Guest(_) | Sitter::Away)));
        let now = Seat::ALL.map(|seat| (seat, self.is_played_elsewhere(seat)));
        now.into_iter().filter(|&(seat, is_here)| before[seat.index()] != is_here).collect()
    }

    /// On a guest, gives its one seat to whichever device was used last.
    pub(super) fn sit_only_in(&mut self, own: Option<Seat>, device: Device, table: Table) {
        self.people = Seat::ALL.map(|seat| (Some(seat) == own).then_some(device));
        let sitter = |seat: Seat| table[seat.index()].map_or(Sitter::Away, |(sitter, _)| sitter);
        self.elsewhere = Seat::ALL.map(|seat| (Some(seat) != own).then(|| sitter(seat)));
    }

    const fn is_played_elsewhere(&self, seat: Seat) -> bool {
        matches!(self.elsewhere[seat.index()], Some(Sitter::Local | Sitter::Guest(_)))
    }

    pub(super) fn has_company(&self) -> bool {
        Seat::ALL.into_iter().any(|seat| self.is_played_elsewhere(seat))
    }

    const fn is_a_bot(&self, seat: Seat) -> bool {
        !self.is_a_person(seat) && !self.is_played_elsewhere(seat)
    }

    /// The first seat that somebody at this machine has.
    pub(super) fn own_seat(&self) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.is_a_person(seat))
    }

    /// The device of the first person seated.
    pub(super) fn leader(&self) -> Device {
        self.people.into_iter().flatten().next().unwrap_or_default()
    }

    pub(super) fn seat_of(&self, device: Device) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| self.people[seat.index()] == Some(device))
    }

    pub(super) const fn device_of(&self, seat: Seat) -> Option<Device> {
        self.people[seat.index()]
    }

    pub(super) const fn is_a_person(&self, seat: Seat) -> bool {
        self.people[seat.index()].is_some()
    }

    /// Frees a lost pad's seat, so that any device can take it over.
    pub(super) fn vacate(&mut self, device: Device) -> bool {
        self.seat_of(device).map(|seat| self.people[seat.index()] = None).is_some()
    }

    /// Makes sure that somebody is playing, after a load or a lost pad.
    pub(super) fn ensure_a_person(&mut self, party: &Party, device: Device) {
        for seat in Seat::ALL.into_iter().filter(|seat| party.0[seat.index()].is_none()) {
            self.people[seat.index()] = None;
        }
        if self.people == [None; 4]
            && let Some((seat, _)) =
                party.players().find(|(seat, _)| self.elsewhere[seat.index()].is_none())
        {
            self.people[seat.index()] = Some(device);
        }
    }

    /// Whether every person's hero has been lying fallen for a while. A guest who has only just gone
    /// quiet still counts.
    pub(super) fn are_all_down(&self) -> bool {
        let has_a_person =
            |&seat: &Seat| self.is_a_person(seat) || self.elsewhere[seat.index()].is_some();
        let mut people = Seat::ALL.into_iter().filter(has_a_person).peekable();
        people.peek().is_some() && people.all(|seat| self.down_for[seat.index()] >= 2 * DOWN_TICKS)
    }

    /// What everyone at this machine does on this tick. While they are `in_a_menu` and the game goes
    /// on, their heroes wait, and defend themselves.
    pub(super) fn intents(&mut self, world: &World, in_a_menu: bool, cx: &Context) -> Intents {
        let bots: Vec<_> =
            world.heroes().map(|hero| hero.seat).filter(|&seat| self.is_a_bot(seat)).collect();
        let pressed = |device| cx.controls.intent(device, &cx.settings.bindings);
        // Someone playing alone may walk with either set of keys.
        let spare_keys =
            [Device::FirstKeys, Device::SecondKeys].into_iter().filter(|&keys| self.is_idle(keys));
        let spare_walk = spare_keys
            .filter(|_| self.people.iter().flatten().count() == 1)
            .find_map(|keys| pressed(keys).walk);
        Seat::ALL.map(|seat| {
            let index = seat.index();
            let is_down = world.hero(seat).is_some_and(|hero| !hero.player.is_alive());
            self.down_for[index] = if is_down { self.down_for[index] + 1 } else { 0 };
            self.newcomers[index] = self.newcomers[index]
                .and_then(|it| Some(Newcomer { ticks_left: it.ticks_left.checked_sub(1)?, ..it }));
            let mut intent = self.people[index].map(pressed).unwrap_or_default();
            let is_minded = in_a_menu && self.is_a_person(seat);
            if is_minded && !world.is_beset() {
                return Intent::default();
            }
            if is_minded || (bots.contains(&seat) && cx.as_guest().is_none()) {
                self.companions[index].set_fellows(&bots);
                return self.companions[index].intent(world);
            }
            intent.walk = intent.walk.or(spare_walk.filter(|_| self.people[index].is_some()));
            intent
        })
    }

    /// Companions forget one dungeon before the next, where any that fell come back.
    pub(super) fn arrive(&mut self, party: &Party) -> Vec<Input> {
        self.companions = Seat::ALL.map(Companion::new);
        let fallen =
            party.players().filter(|&(seat, player)| !player.is_alive() && self.is_a_bot(seat));
        fallen.map(|(seat, player)| Input::Join(seat, player.class)).collect()
    }

    /// Fire on a free device starts a choice of hero, and fire again joins.
    pub(super) fn handle(
        &mut self,
        event: &Event,
        party: &Party,
        may_revive: bool,
        cx: &mut Context,
    ) -> Option<Input> {
        let (device, action) = cx.settings.bindings.action(Switch::pressed(event)?)?;
        if let Some(seat) = self.seat_of(device) {
            let revives =
                may_revive && action == Action::Fire && self.down_for[seat.index()] >= DOWN_TICKS;
            return revives.then_some(Input::Join(seat, party.0[seat.index()]?.class));
        }
        let Some(seat) = Seat::ALL
            .into_iter()
            .find(|seat| self.newcomers[seat.index()].is_some_and(|it| it.device == device))
        else {
            if action == Action::Fire {
                self.welcome(device, party, cx);
            }
            return None;
        };
        let newcomer = self.newcomers[seat.index()].take()?;
        let class = match action {
            Action::Fire => {
                self.people[seat.index()] = Some(device);
                return Some(Input::Join(seat, newcomer.class));
            }
            Action::Potion => return None,
            Action::Left | Action::Right => {
                turned(&Class::ALL, newcomer.class, action == Action::Right)
            }
            _ => newcomer.class,
        };
        cx.sound(Effect::MenuMove);
        self.newcomers[seat.index()] =
            Some(Newcomer { class, ticks_left: CHOOSING_TICKS, ..newcomer });
        None
    }

    /// A newcomer takes over from a companion if there is one, and otherwise takes an empty seat.
    fn next_free(&self, party: &Party) -> Option<Seat> {
        let free = Seat::ALL.into_iter().filter(|seat| {
            let index = seat.index();
            self.people[index].is_none()
                && self.newcomers[index].is_none()
                && self.elsewhere[index].is_none()
        });
        free.min_by_key(|seat| party.0[seat.index()].is_none())
    }

    fn welcome(&mut self, device: Device, party: &Party, cx: &mut Context) {
        let Some(seat) = self.next_free(party) else { return };
        cx.sound(Effect::MenuPick);
        if party.0[seat.index()].is_some() {
            self.people[seat.index()] = Some(device);
            return;
        }
        let class = Class::first_besides(party.players().map(|(_, player)| player.class));
        self.newcomers[seat.index()] = Some(Newcomer { device, class, ticks_left: CHOOSING_TICKS });
    }

    fn is_idle(&self, device: Device) -> bool {
        self.seat_of(device).is_none()
            && self.newcomers.iter().flatten().all(|it| it.device != device)
    }

    pub(super) fn notes(&self, party: &Party, may_revive: bool, cx: &Context) -> [SeatNote; 4] {
        let fire = |words, device| cx.locale.fill(words, &[&cx.switch_name(device, Action::Fire)]);
        let mut spare_keys =
            [Device::FirstKeys, Device::SecondKeys].into_iter().filter(|&keys| self.is_idle(keys));
        Seat::ALL.map(|seat| {
            let (person, newcomer) = (self.people[seat.index()], self.newcomers[seat.index()]);
            let is_seated = party.0[seat.index()].is_some();
            let invitation = match (newcomer, person) {
                (Some(Newcomer { device, .. }), _) => {
                    let [left, right, fire] = [Action::Left, Action::Right, Action::Fire]
                        .map(|action| cx.switch_name(device, action));
                    cx.locale.fill(Ui::Choose, &[&left, &right, &fire])
                }
                (None, Some(device)) if may_revive => fire(Ui::ComeBack, device),
                _ if is_seated || self.elsewhere[seat.index()].is_some() => String::new(),
                _ => spare_keys.next().map_or_else(
                    || cx.say(Ui::JoinWithPad).into(),
                    |keys| match self.next_free(party).and_then(|seat| party.0[seat.index()]) {
                        Some(hero) => {
                            let key = cx.switch_name(keys, Action::Fire);
                            cx.locale
                                .fill(Ui::TakeOverWith, &[&key, &cx.say(Ui::class(hero.class))])
                        }
                        None => fire(Ui::JoinWith, keys),
                    },
                ),
            };
            SeatNote {
                choosing: newcomer.map(|it| it.class),
                invitation,
                special: person.map_or("", |device| cx.switch_name(device, Action::Special)),
                is_bot: is_seated && self.is_a_bot(seat),
                is_hurting: false,
            }
        })
    }
}
