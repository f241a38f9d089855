//! While Steam runs it makes a virtual twin of each pad, and both report every press. Only one of
//! the two is let through.

use std::collections::BTreeMap;

use super::report::{DeviceId, Model, Report};

const STEAM_VIRTUAL_PAD: Model = Model { vendor: 0x28de, product: 0x11ff };
/// Here Steam tells a game that it starts which pads it stands in for: `0x045e/0x028e,...`.
pub const STEAM_VARIABLE: &str = "SDL_GAMECONTROLLER_IGNORE_DEVICES";

pub struct Twins {
    taken_by_steam: Vec<Model>,
    devices: BTreeMap<DeviceId, Model>,
}

impl Twins {
    pub fn new(steam_variable: &str) -> Self {
        let number = |text: &str| u16::from_str_radix(text.trim().trim_start_matches("0x"), 16);
        let model = |text: &str| {
            let (vendor, product) = text.split_once('/')?;
            Some(Model { vendor: number(vendor).ok()?, product: number(product).ok()? })
        };
        let taken_by_steam = steam_variable.split(',').filter_map(model).collect();
        Self { taken_by_steam, devices: BTreeMap::new() }
    }

    /// The report as if there were no twins: a device goes when its better comes, and the reverse.
    pub fn sift(&mut self, report: Report) -> Vec<Report> {
        let before = self.heard();
        match report {
            Report::Found(device, model) => self.devices.insert(device, model),
            Report::Gone(device) => self.devices.remove(&device),
            Report::Read(device, _) => {
                return before.contains_key(&device).then_some(report).into_iter().collect();
            }
        };
        let now = self.heard();
        let gone = before.keys().filter(|device| !now.contains_key(device));
        let found = now.iter().filter(|(device, _)| !before.contains_key(device));
        gone.map(|&device| Report::Gone(device))
            .chain(found.map(|(&device, &model)| Report::Found(device, model)))
            .collect()
    }

    /// Started by Steam, the twins count, since they carry the player's own layout. Otherwise the
    /// real pads do. Either kind counts when it is the only one.
    fn heard(&self) -> BTreeMap<DeviceId, Model> {
        let is_virtual = |model: &Model| *model == STEAM_VIRTUAL_PAD;
        let mut heard = self.devices.clone();
        if self.devices.values().any(is_virtual) && !self.devices.values().all(is_virtual) {
            heard.retain(|_, model| match self.taken_by_steam.as_slice() {
                [] => !is_virtual(model),
                taken => is_virtual(model) || !taken.contains(model),
            });
        }
        heard
    }
}
