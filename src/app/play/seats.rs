//! Who drives each hero, and how a player takes a seat in the middle of a game.

use crate::app::Event;
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::controls::{Device, Switch};
use crate::app::menu::turned;
use crate::bot::Companion;
use crate::dungeon::{Class, Intents, Party, Seat, World, stats};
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
            companions: Seat::ALL.map(Companion::new),
            newcomers: [None; 4],
            down_for: [0; 4],
        }
    }

    pub fn led_by(device: Device) -> Self {
        Self::new([Some(Driver::Person(device)), None, None, None])
    }

    /// The device of the first person seated.
    pub(super) fn leader(&self) -> Device {
        self.people.into_iter().flatten().next().unwrap_or_default()
    }

    pub(super) fn seat_of(&self, device: Device) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| self.people[seat.index()] == Some(device))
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
            && let Some((seat, _)) = party.players().next()
        {
            self.people[seat.index()] = Some(device);
        }
    }

    /// Whether every person's hero has been lying fallen for a while.
    pub(super) fn are_all_down(&self) -> bool {
        let mut people =
            self.people.iter().zip(self.down_for).filter(|(person, _)| person.is_some()).peekable();
        people.peek().is_some() && people.all(|(_, ticks)| ticks >= 2 * DOWN_TICKS)
    }

    /// What everyone does on this tick.
    pub(super) fn intents(&mut self, world: &World, cx: &Context) -> Intents {
        let bots: Vec<_> = world
            .heroes()
            .map(|hero| hero.seat)
            .filter(|seat| self.people[seat.index()].is_none())
            .collect();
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
            if bots.contains(&seat) {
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
        let fallen = party
            .players()
            .filter(|&(seat, player)| !player.is_alive() && self.people[seat.index()].is_none());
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
    fn welcome(&mut self, device: Device, party: &Party, cx: &mut Context) {
        let free = Seat::ALL.into_iter().filter(|seat| {
            self.people[seat.index()].is_none() && self.newcomers[seat.index()].is_none()
        });
        let Some(seat) = free.min_by_key(|seat| party.0[seat.index()].is_none()) else { return };
        cx.sound(Effect::MenuPick);
        if party.0[seat.index()].is_some() {
            self.people[seat.index()] = Some(device);
            return;
        }
        let unplayed = Class::ALL
            .into_iter()
            .find(|&class| party.players().all(|(_, player)| player.class != class));
        self.newcomers[seat.index()] = Some(Newcomer {
            device,
            class: unplayed.unwrap_or_default(),
            ticks_left: CHOOSING_TICKS,
        });
    }

    fn is_idle(&self, device: Device) -> bool {
        self.seat_of(device).is_none()
            && self.newcomers.iter().flatten().all(|it| it.device != device)
    }

    pub(super) fn notes(&self, party: &Party, may_revive: bool, cx: &Context) -> [SeatNote; 4] {
        let fire = |words, device| {
            cx.locale.fill(words, &[&cx.settings.bindings.name(device, Action::Fire, cx.locale)])
        };
        let mut spare_keys =
            [Device::FirstKeys, Device::SecondKeys].into_iter().filter(|&keys| self.is_idle(keys));
        Seat::ALL.map(|seat| {
            let (person, newcomer) = (self.people[seat.index()], self.newcomers[seat.index()]);
            let is_seated = party.0[seat.index()].is_some();
            let invitation = match (newcomer, person) {
                (Some(Newcomer { device, .. }), _) => {
                    let [left, right, fire] = [Action::Left, Action::Right, Action::Fire]
                        .map(|action| cx.settings.bindings.name(device, action, cx.locale));
                    cx.locale.fill(Ui::Choose, &[&left, &right, &fire])
                }
                (None, Some(device)) if may_revive => fire(Ui::ComeBack, device),
                _ if is_seated => String::new(),
                _ => spare_keys.next().map_or_else(
                    || cx.say(Ui::JoinWithPad).into(),
                    |keys| fire(Ui::JoinWith, keys),
                ),
            };
            SeatNote {
                choosing: newcomer.map(|it| it.class),
                invitation,
                special: person.map_or("", |device| {
                    cx.settings.bindings.name(device, Action::Special, cx.locale)
                }),
                is_bot: is_seated && person.is_none(),
                is_hurting: false,
            }
        })
    }
}
