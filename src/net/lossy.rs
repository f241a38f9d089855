//! A network in memory that loses, delays, repeats and reorders packets, by a seed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use super::Wire;
use crate::dungeon::Rng;

/// 150 ms there and back, give or take.
const DELAY_MILLIS: std::ops::RangeInclusive<i32> = 60..=90;
const LOST_PERCENT: u32 = 10;
const REPEATED_PERCENT: u32 = 3;

/// What IPv4 and UDP add to each packet.
const HEADER_BYTES: usize = 28;

/// A machine, by its port on loopback.
pub type Port = u16;

#[derive(Clone)]
pub struct Network(Rc<RefCell<Traffic>>);

struct Traffic {
    rng: Rng,
    now: Duration,
    /// By where each goes, when it is due, and a number that tells it from its like.
    packets: BTreeMap<(Port, Duration, u64), (Port, Vec<u8>)>,
    unplugged: BTreeSet<Port>,
    bytes: BTreeMap<(Port, Port), usize>,
}

struct Plug(Network, Port);

pub fn address(port: Port) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

impl Network {
    pub fn new(seed: u64) -> Self {
        let (now, packets, unplugged, bytes) = Default::default();
        Self(Rc::new(RefCell::new(Traffic { rng: Rng::new(seed), now, packets, unplugged, bytes })))
    }

    pub fn wire(&self, port: Port) -> Box<dyn Wire> {
        Box::new(Plug(self.clone(), port))
    }

    pub fn now(&self) -> Duration {
        self.0.borrow().now
    }

    pub fn pass(&self, time: Duration) {
        self.0.borrow_mut().now += time;
    }

    pub fn set_plugged(&self, port: Port, is_plugged: bool) {
        let unplugged = &mut self.0.borrow_mut().unplugged;
        _ = if is_plugged { unplugged.remove(&port) } else { unplugged.insert(port) };
    }

    /// All that has been sent this way, lost or not.
    pub fn bytes(&self, from: Port, to: Port) -> usize {
        self.0.borrow().bytes.get(&(from, to)).copied().unwrap_or_default()
    }
}

impl Wire for Plug {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let (traffic, from, to) = (&mut *self.0.0.borrow_mut(), self.1, to.port());
        *traffic.bytes.entry((from, to)).or_default() += packet.len() + HEADER_BYTES;
        let is_cut = [from, to].iter().any(|port| traffic.unplugged.contains(port));
        if is_cut || traffic.rng.chance(LOST_PERCENT, 100) {
            return;
        }
        for _ in 0..=u32::from(traffic.rng.chance(REPEATED_PERCENT, 100)) {
            let due = traffic.now + Duration::from_millis(traffic.rng.within(DELAY_MILLIS) as u64);
            traffic.packets.insert((to, due, traffic.rng.bits()), (from, packet.to_vec()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let traffic = &mut *self.0.0.borrow_mut();
        let due = (self.1, Duration::ZERO, 0)..=(self.1, traffic.now, u64::MAX);
        let key = *traffic.packets.range(due).next()?.0;
        let (from, packet) = traffic.packets.remove(&key)?;
        let length = packet.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet[..length]);
        Some((length, address(from)))
    }
}
