//! Gamepads through evdev, which needs no library. Opening a device can take longer than a frame,
//! so one thread looks for new pads and each pad has a thread that waits on it.

mod layout;
mod models;
mod numbering;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use evdev::{Device, EventType};

use super::report::{DeviceId, Model, Reading, Report};
use layout::{Layout, Shape};

const SCAN_EVERY: Duration = Duration::from_secs(1);
/// The reports that may wait for a frame. An idle editor makes none for hours.
const BACKLOG: usize = 1024;

pub struct Driver {
    reports: Receiver<Report>,
    /// The scanning thread ends when this is dropped.
    _wanted: Arc<()>,
}

impl Driver {
    pub fn open() -> Self {
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        let wanted = Arc::new(());
        let watched = Arc::downgrade(&wanted);
        spawn(move || scan(&sender, &watched));
        Self { reports, _wanted: wanted }
    }

    pub fn poll(&mut self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}

/// The game goes on without pads if there is no thread to be had.
fn spawn(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().name("gamepads".into()).spawn(work).ok();
}

fn scan(reports: &SyncSender<Report>, wanted: &Weak<()>) {
    // By inode, since a pad that is plugged in again gets its old name back.
    let mut examined = BTreeSet::new();
    let mut found = 0;
    while wanted.strong_count() > 0 {
        let mut nodes: Vec<_> =
            fs::read_dir("/dev/input").into_iter().flatten().flatten().collect();
        nodes.retain(|node| node.file_name().to_string_lossy().starts_with("event"));
        nodes.sort_by_key(DirEntryExt::ino);
        examined.retain(|&inode| nodes.iter().any(|node| node.ino() == inode));
        nodes.retain(|node| !examined.contains(&node.ino()));
        for node in nodes {
            // A refusal is tried again: the right to read a pad comes a moment after its node.
            let Ok(device) = Device::open(node.path()) else { continue };
            examined.insert(node.ino());
            let shape = shape(&device);
            if let Some(layout) = Layout::of(&shape) {
                found += 1;
                let (id, reports) = (DeviceId(found), reports.clone());
                spawn(move || {
                    reports.send(Report::Found(id, shape.model)).ok();
                    listen(device, &layout, |reading| reports.send(Report::Read(id, reading)).ok());
                    reports.send(Report::Gone(id)).ok();
                });
            }
        }
        thread::sleep(SCAN_EVERY);
    }
}

fn shape(device: &Device) -> Shape {
    let (id, axes) = (device.input_id(), device.get_absinfo().into_iter().flatten());
    Shape {
        model: Model { vendor: id.vendor(), product: id.product() },
        keys: device.supported_keys().into_iter().flatten().collect(),
        axes: axes.map(|(axis, info)| (axis, info.minimum()..=info.maximum())).collect(),
    }
}

/// Reports each whole state of a pad, until it is unplugged or nobody listens.
fn listen(
    mut device: Device,
    layout: &Layout,
    report: impl Fn(Reading) -> Option<()>,
) -> Option<()> {
    let mut reading = Reading::default();
    loop {
        let events = match device.fetch_events() {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            events => events.ok()?,
        };
        for event in events {
            layout.apply(&mut reading, event);
            if event.event_type() == EventType::SYNCHRONIZATION {
                report(reading.clone())?;
            }
        }
    }
}
