//! The host's end of the wire. It answers only a packet that was sealed with the secret.

use std::collections::BTreeMap;
use std::time::Duration;

use renetcode::{
    NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
};

use super::link::{self, Allowance, FAREWELLS, Link, PACKETS_AT_ONCE, PLACEHOLDER, PROTOCOL_ID};
use super::{Secret, Wire};

/// More than there are seats, so that the rest can be told that the game is full.
const MOST_CALLERS: usize = 8;

/// Three times what a guest sends.
const PACKETS_A_SECOND: u32 = 200;

pub type CallerId = u64;

pub struct Door {
    wire: Box<dyn Wire>,
    server: NetcodeServer,
    links: BTreeMap<CallerId, (Link, Allowance)>,
}

impl Door {
    pub fn new(wire: Box<dyn Wire>, secret: Secret, now: Duration) -> Self {
        let server = NetcodeServer::new(ServerConfig {
            current_time: now,
            max_clients: MOST_CALLERS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![PLACEHOLDER],
            authentication: ServerAuthentication::Secure { private_key: secret.key() },
        });
        Self { wire, server, links: BTreeMap::new() }
    }

    pub fn receive(&mut self, now: Duration) {
        self.server.update(now.saturating_sub(self.server.current_time()));
        self.links.values_mut().for_each(|(link, _)| link.advance(now));
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..PACKETS_AT_ONCE {
            let Some((length, from)) = self.wire.receive(&mut buffer) else { break };
            let packet = &mut buffer[..length];
            if link::is_whole(packet) {
                link::contained(|| {
                    follow(
                        self.server.process_packet(from, packet),
                        &mut *self.wire,
                        &mut self.links,
                        now,
                    );
                });
            }
        }
        for id in self.callers() {
            match self.links.get(&id) {
                Some((link, _)) if !link.is_broken() => {
                    match self.server.update_client(id) {
                        // It isn't told, so that it calls again.
                        ServerResult::ClientDisconnected { .. } => self.close(id),
                        result => follow(result, &mut *self.wire, &mut self.links, now),
                    }
                }
                _ => self.close(id),
            }
        }
    }

    /// In an order that doesn't depend on their ids, which are random.
    pub fn callers(&self) -> Vec<CallerId> {
        self.server.clients_id()
    }

    pub fn link(&mut self, id: CallerId) -> Option<&mut Link> {
        self.links.get_mut(&id).map(|(link, _)| link)
    }

    pub fn close(&mut self, id: CallerId) {
        self.server.disconnect(id);
        self.links.remove(&id);
    }

    pub fn send(&mut self) {
        for id in self.callers() {
            for payload in self.link(id).map(Link::flush).unwrap_or_default() {
                if let Ok((to, packet)) = self.server.generate_payload_packet(id, &payload) {
                    self.wire.send(to, packet);
                }
            }
        }
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        for id in self.callers() {
            if let ServerResult::ClientDisconnected { addr, payload: Some(packet), .. } =
                self.server.disconnect(id)
            {
                (0..FAREWELLS).for_each(|_| self.wire.send(addr, packet));
            }
        }
    }
}

fn follow(
    result: ServerResult,
    wire: &mut dyn Wire,
    links: &mut BTreeMap<CallerId, (Link, Allowance)>,
    now: Duration,
) {
    match result {
        ServerResult::None => {}
        ServerResult::PacketToSend { addr, payload } => wire.send(addr, payload),
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            let allowance = Allowance::new(PACKETS_A_SECOND, PACKETS_A_SECOND);
            links.insert(client_id, (Link::to_guest(now), allowance));
            wire.send(addr, payload);
        }
        ServerResult::Payload { client_id, payload } => {
            if let Some((link, allowance)) = links.get_mut(&client_id)
                && allowance.spend(now)
            {
                link.take(payload);
            }
        }
        ServerResult::ClientDisconnected { client_id, .. } => drop(links.remove(&client_id)),
    }
}
