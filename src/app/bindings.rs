//! Which key or button does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Key;
use super::controls::{Device, Switch};
use super::pad::{PadButton, PadId};
use crate::locale::Locale;
use crate::view::Ui;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Fire,
    Potion,
    /// The hero's own move.
    Special,
    Pause,
    Journal,
    Map,
    Edit,
}

impl Action {
    pub const fn name(self) -> Ui {
        match self {
            Self::Up => Ui::Up,
            Self::Down => Ui::Down,
            Self::Left => Ui::Left,
            Self::Right => Ui::Right,
            Self::Fire => Ui::Fire,
            Self::Potion => Ui::Potion,
            Self::Special => Ui::Special,
            Self::Pause => Ui::Pause,
            Self::Journal => Ui::Journal,
            Self::Map => Ui::Map,
            Self::Edit => Ui::Edit,
        }
    }
}

/// No key or button is bound twice. Every pad has the same buttons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    first_keys: BTreeMap<Action, Key>,
    second_keys: BTreeMap<Action, Key>,
    pad: BTreeMap<Action, PadButton>,
}

impl Default for Bindings {
    fn default() -> Self {
        use {Key as K, PadButton as B};
        fn in_order<T>(switches: impl IntoIterator<Item = T>) -> BTreeMap<Action, T> {
            Action::VARIANTS.iter().copied().zip(switches).collect()
        }
        Self {
            first_keys: in_order([
                K::Up,
                K::Down,
                K::Left,
                K::Right,
                K::Space,
                K::M,
                K::N,
                K::Escape,
                K::Enter,
                K::Tab,
                K::F5,
            ]),
            second_keys: in_order([K::W, K::S, K::A, K::D, K::F, K::G, K::H]),
            pad: in_order([
                B::Up,
                B::Down,
                B::Left,
                B::Right,
                B::South,
                B::East,
                B::RightShoulder,
                B::Start,
                B::West,
                B::North,
            ]),
        }
    }
}

impl Bindings {
    /// Gives each device that has none a switch for the hero's move: its usual one if that is free,
    /// and otherwise another that is.
    pub fn add_special(&mut self) {
        use {Key as K, PadButton as B};
        let pad = PadId(0);
        let keys = |near: [Key; 4]| {
            near.iter().chain(Key::VARIANTS).map(|&key| Switch::Key(key)).collect()
        };
        let buttons = [B::RightShoulder, B::LeftShoulder].iter().chain(B::VARIANTS);
        let choices: [(Device, Vec<Switch>); 3] = [
            (Device::FirstKeys, keys([K::N, K::B, K::Comma, K::RightShift])),
            (Device::SecondKeys, keys([K::H, K::E, K::R, K::Q])),
            (Device::Pad(pad), buttons.map(|&button| Switch::Button(pad, button)).collect()),
        ];
        for (device, switches) in choices {
            let free = switches.into_iter().find(|&switch| self.action(switch).is_none());
            self.set(device, Action::Special, self.switch(device, Action::Special).or(free));
        }
    }

    /// Whose switch it is, and what it does.
    pub fn action(&self, switch: Switch) -> Option<(Device, Action)> {
        match switch {
            Switch::Key(key) => (bound_to(&self.first_keys, key)
                .map(|action| (Device::FirstKeys, action)))
            .or_else(|| Some((Device::SecondKeys, bound_to(&self.second_keys, key)?))),
            Switch::Button(pad, button) => Some((Device::Pad(pad), bound_to(&self.pad, button)?)),
        }
    }

    pub fn switch(&self, device: Device, action: Action) -> Option<Switch> {
        match device {
            Device::FirstKeys => self.first_keys.get(&action).copied().map(Switch::Key),
            Device::SecondKeys => self.second_keys.get(&action).copied().map(Switch::Key),
            Device::Pad(pad) => Some(Switch::Button(pad, *self.pad.get(&action)?)),
        }
    }

    /// Binds `switch`, if it suits `device`. Whatever it did before takes this action's old switch.
    pub fn bind(&mut self, device: Device, action: Action, switch: Switch) -> bool {
        if matches!(device, Device::Pad(_)) != matches!(switch, Switch::Button(..)) {
            return false;
        }
        if let Some((robbed_device, robbed_action)) = self.action(switch) {
            self.set(robbed_device, robbed_action, self.switch(device, action));
        }
        self.set(device, action, Some(switch));
        true
    }

    /// What to call the switch for an action on the screen.
    pub fn name(&self, device: Device, action: Action, locale: Locale) -> &'static str {
        match self.switch(device, action) {
            None => "–",
            Some(Switch::Key(key)) => key_name(key, locale),
            Some(Switch::Button(_, button)) => button_name(button),
        }
    }

    /// How to walk, fire, and use a potion and the hero's move, in a line.
    pub fn summary(&self, device: Device, locale: Locale) -> String {
        let name = |action| self.name(device, action, locale);
        let moves = [Action::Up, Action::Left, Action::Down, Action::Right].map(name).join(" ");
        let [fire, potion, special] = [Action::Fire, Action::Potion, Action::Special].map(name);
        locale.fill(Ui::ControlsLine, &[&moves, &fire, &potion, &special])
    }

    fn set(&mut self, device: Device, action: Action, switch: Option<Switch>) {
        let keys =
            if device == Device::FirstKeys { &mut self.first_keys } else { &mut self.second_keys };
        match (device, switch) {
            (_, Some(Switch::Key(key))) => drop(keys.insert(action, key)),
            (_, Some(Switch::Button(_, button))) => drop(self.pad.insert(action, button)),
            (Device::Pad(_), None) => drop(self.pad.remove(&action)),
            (_, None) => drop(keys.remove(&action)),
        }
    }
}

fn bound_to<T: PartialEq>(table: &BTreeMap<Action, T>, switch: T) -> Option<Action> {
    table.iter().find(|&(_, bound)| *bound == switch).map(|(&action, _)| action)
}

fn key_name(key: Key, locale: Locale) -> &'static str {
    match key {
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Left => "←",
        Key::Right => "→",
        Key::Escape => "Esc",
        Key::Space => locale.say(Ui::SpaceKey),
        Key::Enter => locale.say(Ui::EnterKey),
        _ => <&str>::from(key).trim_start_matches("Key"),
    }
}

fn button_name(button: PadButton) -> &'static str {
    match button {
        PadButton::Up => "↑",
        PadButton::Down => "↓",
        PadButton::Left => "←",
        PadButton::Right => "→",
        PadButton::South => "(A)",
        PadButton::East => "(B)",
        PadButton::West => "(X)",
        PadButton::North => "(Y)",
        PadButton::LeftShoulder => "L1",
        PadButton::RightShoulder => "R1",
        PadButton::LeftTrigger => "L2",
        PadButton::RightTrigger => "R2",
        PadButton::Select | PadButton::Start => button.into(),
    }
}
