//! When to give up a cpal stream. On Windows it stays with its device when the player picks
//! another, and on macOS a default device that goes reports no error, so neither is waited for.

/// Looks in a row that may find a stream idle: a wireless headset is slow to wake.
const PATIENCE: u8 = 4;

pub struct Watch {
    device: Option<String>,
    idle_looks: u8,
}

impl Watch {
    pub fn new(device: Option<String>) -> Self {
        Self { device, idle_looks: 0 }
    }

    /// From the default device's name, and whether samples were asked for since the last look.
    pub fn is_playing(&mut self, default: Option<&str>, was_fed: bool) -> bool {
        self.idle_looks = if was_fed { 0 } else { self.idle_looks + 1 };
        default == self.device.as_deref() && self.idle_looks <= PATIENCE
    }
}
