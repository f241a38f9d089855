//! What is held down, and what that means: an `Intent` in a dungeon, a `Nav` in a menu.

use super::bindings::{Action, Bindings};
use super::pad::{PadButton, PadEvent, PadId};
use super::{Event, Key};
use crate::dungeon::{Heading, Intent};
use crate::model::Side;

/// What one player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    FirstKeys,
    SecondKeys,
    Pad(PadId),
}

/// A key or a pad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Key(Key),
    Button(PadId, PadButton),
}

impl Switch {
    /// The switch that `event` presses afresh, if it does.
    pub const fn pressed(event: &Event) -> Option<Self> {
        match *event {
            Event::KeyDown { key, repeat: false, .. } => Some(Self::Key(key)),
            Event::Pad(PadEvent::Pressed(pad, button)) => Some(Self::Button(pad, button)),
            _ => None,
        }
    }

    const fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::FirstKeys,
            Self::Button(pad, _) => Device::Pad(pad),
        }
    }
}

/// A step in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Move(Side),
    Pick,
    Back,
}

impl Nav {
    /// The arrows, Enter, Escape and a pad's usual buttons always work, so that no rebinding can
    /// lock a player out. Each player's own keys work too. Only a move repeats while held.
    pub fn of(event: &Event, bindings: &Bindings) -> Option<(Device, Self)> {
        let held =
            if let Event::KeyDown { key, .. } = *event { Some(Switch::Key(key)) } else { None };
        let switch = held.or(Switch::pressed(event))?;
        let bound = bindings.action(switch);
        let nav = Self::usual(switch).or_else(|| Self::of_action(bound?.1))?;
        let counts = matches!(nav, Self::Move(_)) || Switch::pressed(event).is_some();
        counts.then_some((bound.map_or(switch.device(), |(device, _)| device), nav))
    }

    const fn usual(switch: Switch) -> Option<Self> {
        use {Key as K, PadButton as B, Switch as S};
        Some(match switch {
            S::Key(K::Up) | S::Button(_, B::Up) => Self::Move(Side::North),
            S::Key(K::Down) | S::Button(_, B::Down) => Self::Move(Side::South),
            S::Key(K::Left) | S::Button(_, B::Left) => Self::Move(Side::West),
            S::Key(K::Right) | S::Button(_, B::Right) => Self::Move(Side::East),
            S::Key(K::Enter | K::KpEnter) | S::Button(_, B::South) => Self::Pick,
            S::Key(K::Escape) | S::Button(_, B::East) => Self::Back,
            _ => return None,
        })
    }

    const fn of_action(action: Action) -> Option<Self> {
        Some(match action {
            Action::Up => Self::Move(Side::North),
            Action::Down => Self::Move(Side::South),
            Action::Left => Self::Move(Side::West),
            Action::Right => Self::Move(Side::East),
            Action::Fire => Self::Pick,
            Action::Potion | Action::Pause => Self::Back,
            Action::Special | Action::Journal | Action::Map | Action::Edit => return None,
        })
    }
}

#[derive(Debug, Default)]
pub struct Controls {
    /// In the order that they were pressed.
    held: Vec<Switch>,
    /// Pressed since the last tick, so that a tap shorter than a frame counts.
    tapped: Vec<Switch>,
    /// The device that last picked something in a menu.
    pub last_used: Device,
}

impl Controls {
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::KeyUp { key, .. } => self.held.retain(|&held| held != Switch::Key(key)),
            Event::Pad(PadEvent::Released(pad, button)) => {
                self.held.retain(|&held| held != Switch::Button(pad, button))
            }
            Event::Pad(PadEvent::Lost(pad)) => {
                self.held.retain(|held| held.device() != Device::Pad(pad))
            }
            Event::FocusLost => *self = Self { last_used: self.last_used, ..Self::default() },
            // A key that was down when the focus went is still reported as a repeat.
            Event::KeyDown { key, repeat: true, .. } if !self.held.contains(&Switch::Key(key)) => {
                self.held.push(Switch::Key(key))
            }
            _ => {}
        }
        if let Some(switch) = Switch::pressed(event) {
            self.held.retain(|&held| held != switch);
            self.held.push(switch);
            self.tapped.push(switch);
        }
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// Lets go of the three buttons until they are pressed again.
    pub fn release_buttons(&mut self, bindings: &Bindings) {
        self.forget_taps();
        self.held.retain(|&held| {
            !matches!(
                bindings.action(held),
                Some((_, Action::Fire | Action::Potion | Action::Special))
            )
        });
    }

    /// What a device asks for now. Of two opposite directions, the later wins.
    pub fn intent(&self, device: Device, bindings: &Bindings) -> Intent {
        let (mut intent, mut dx, mut dy) = (Intent::default(), 0, 0);
        let actions =
            self.tapped.iter().chain(&self.held).filter_map(|&switch| bindings.action(switch));
        for (_, action) in actions.filter(|&(owner, _)| owner == device) {
            match action {
                Action::Up => dy = -1,
                Action::Down => dy = 1,
                Action::Left => dx = -1,
                Action::Right => dx = 1,
                Action::Fire => intent.fire = true,
                Action::Potion => intent.magic = true,
                Action::Special => intent.feat = true,
                Action::Pause | Action::Journal | Action::Map | Action::Edit => {}
            }
        }
        Intent { walk: Heading::from_signs(dx, dy), ..intent }
    }
}
