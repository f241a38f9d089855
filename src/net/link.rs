//! Messages between two machines that have found each other, by renet, within limits.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// It never changes, so that any version gets far enough to be told that it is the wrong one.
pub const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"manopla!");

/// Tokens are sealed for this address, since a host can't know how a router has renamed it.
pub const PLACEHOLDER: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1));

/// After this much silence, the other end has gone.
pub const TIMEOUT: Duration = Duration::from_secs(5);

/// The most packets that are read from a wire at once, so that a flood can't hold up a frame.
pub const PACKETS_AT_ONCE: usize = 256;

/// How often a last packet is sent, since nothing will answer it.
pub const FAREWELLS: usize = 4;

/// Every other tick, which halves what the packets' own headers cost.
const PERIOD: Duration = Duration::from_millis(30);
const BYTES_IN_A_PERIOD: u64 = 24_000;
const RESEND: Duration = Duration::from_millis(200);

/// How much may be on its way to a guest, and how much of a guest's may be waiting to be read.
const HOST_BYTES: usize = 512 << 10;
const GUEST_BYTES: usize = 32 << 10;

/// The first bytes of renet's packets that hold a slice of a long message. It panics on a slice
/// whose index is too high, and no message of ours is long enough to be sliced.
const SLICES: [u8; 2] = [2, 3];

#[derive(Clone, Copy)]
pub enum Channel {
    /// Whatever arrives. What matters is sent again until it is answered.
    Quick,
    /// Everything, in order.
    Sure,
}

pub struct Link {
    renet: RenetClient,
    now: Duration,
    heard: Duration,
    next_flush: Duration,
    is_abused: bool,
    /// Packets that go out next, in place of renet's.
    #[cfg(test)]
    pub forged: Vec<Vec<u8>>,
}

/// So many things a second, with some saved up.
pub struct Allowance {
    cost: Duration,
    savings: Duration,
    paid_until: Duration,
}

impl Allowance {
    pub fn new(a_second: u32, at_once: u32) -> Self {
        let cost = Duration::from_secs(1) / a_second;
        Self { cost, savings: cost * at_once, paid_until: Duration::ZERO }
    }

    pub fn is_spent(&self, now: Duration) -> bool {
        self.paid_until >= now + self.savings
    }

    pub fn spend(&mut self, now: Duration) -> bool {
        let has_some = !self.is_spent(now);
        if has_some {
            self.paid_until = self.paid_until.max(now) + self.cost;
        }
        has_some
    }
}

impl Link {
    pub fn to_guest(now: Duration) -> Self {
        Self::new(HOST_BYTES, GUEST_BYTES, now)
    }

    pub fn to_host(now: Duration) -> Self {
        Self::new(GUEST_BYTES, 2 * HOST_BYTES, now)
    }

    fn new(outwards: usize, inwards: usize, now: Duration) -> Self {
        let channels = |max_memory_usage_bytes| {
            let sure = SendType::ReliableOrdered { resend_time: RESEND };
            let kinds = [(Channel::Quick, SendType::Unreliable), (Channel::Sure, sure)];
            Vec::from(kinds.map(|(channel, send_type)| ChannelConfig {
                channel_id: channel as u8,
                max_memory_usage_bytes,
                send_type,
            }))
        };
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BYTES_IN_A_PERIOD,
            client_channels_config: channels(outwards),
            server_channels_config: channels(inwards),
        });
        renet.set_connected();
        Self {
            renet,
            now,
            heard: now,
            next_flush: now,
            is_abused: false,
            #[cfg(test)]
            forged: Vec::new(),
        }
    }

    pub fn advance(&mut self, now: Duration) {
        self.renet.update(now.saturating_sub(self.now));
        self.now = now;
    }

    /// A packet that would make renet panic, or does, breaks the link and nothing else.
    pub fn take(&mut self, packet: &[u8]) {
        self.heard = self.now;
        let is_slice = packet.first().is_some_and(|kind| SLICES.contains(kind));
        if is_slice || contained(|| self.renet.process_packet(packet)).is_none() {
            self.is_abused = true;
            self.renet.disconnect();
        }
    }

    pub const fn is_abused(&self) -> bool {
        self.is_abused
    }

    pub fn is_broken(&self) -> bool {
        self.renet.is_disconnected() || self.now > self.heard + TIMEOUT
    }

    pub fn round_trip(&self) -> Duration {
        Duration::try_from_secs_f64(self.renet.rtt()).unwrap_or_default()
    }

    pub fn receive(&mut self, channel: Channel) -> Option<Bytes> {
        self.renet.receive_message(channel as u8)
    }

    /// False if there is no room for it yet.
    pub fn send(&mut self, channel: Channel, message: Vec<u8>) -> bool {
        let has_room = self.renet.can_send_message(channel as u8, message.len());
        if has_room {
            self.renet.send_message(channel as u8, message);
        }
        has_room
    }

    pub fn is_due(&self) -> bool {
        self.now >= self.next_flush
    }

    pub fn flush(&mut self) -> Vec<Vec<u8>> {
        if !self.is_due() {
            return Vec::new();
        }
        self.next_flush = self.now + PERIOD;
        #[cfg(test)]
        if !self.forged.is_empty() {
            return std::mem::take(&mut self.forged);
        }
        self.renet.get_packets_to_send()
    }
}

/// renetcode panics on a packet that is too short for the counter that its first byte announces.
pub fn is_whole(packet: &[u8]) -> bool {
    packet
        .first()
        .is_some_and(|first| first >> 4 <= 8 && packet.len() >= 17 + usize::from(first >> 4))
}

pub fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
