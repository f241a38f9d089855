//! A guest's end of the wire. It makes its own token from the secret, and sends only to the host.

use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient,
    generate_random_bytes,
};

use super::link::{self, FAREWELLS, Link, PACKETS_AT_ONCE, PLACEHOLDER, PROTOCOL_ID, TIMEOUT};
use super::{Invitation, Wire};

/// A token is dated at time zero and lasts for ever, so that no two clocks need agree.
const TOKEN_SECONDS: u64 = 1 << 40;

/// Why a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HangUp {
    Silence,
    Busy,
    ByHost,
    /// The host sent what this program never does.
    Nonsense,
}

pub struct Caller {
    wire: Box<dyn Wire>,
    invitation: Invitation,
    client: NetcodeClient,
    pub link: Link,
}

impl Caller {
    pub fn new(wire: Box<dyn Wire>, invitation: Invitation, now: Duration) -> Self {
        Self { wire, invitation, client: client(invitation, now), link: Link::to_host(now) }
    }

    pub fn call_again(&mut self, now: Duration) {
        (self.client, self.link) = (client(self.invitation, now), Link::to_host(now));
    }

    pub fn receive(&mut self, now: Duration) -> Result<(), HangUp> {
        self.link.advance(now);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..PACKETS_AT_ONCE {
            let Some((length, _)) = self.wire.receive(&mut buffer) else { break };
            let packet = &mut buffer[..length];
            if link::is_whole(packet) {
                link::contained(|| self.client.process_packet(packet).map(|it| self.link.take(it)));
            }
        }
        if let Some((packet, to)) =
            self.client.update(now.saturating_sub(self.client.current_time()))
        {
            self.wire.send(to, packet);
        }
        match self.client.disconnect_reason() {
            _ if self.link.is_abused() => Err(HangUp::Nonsense),
            Some(DisconnectReason::DisconnectedByServer) => Err(HangUp::ByHost),
            Some(DisconnectReason::ConnectionDenied) => Err(HangUp::Busy),
            None if !self.link.is_broken() => Ok(()),
            _ => Err(HangUp::Silence),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.client.is_connected()
    }

    pub fn send(&mut self) {
        if !self.is_connected() {
            return;
        }
        for payload in self.link.flush() {
            if let Ok((to, packet)) = self.client.generate_payload_packet(&payload) {
                self.wire.send(to, packet);
            }
        }
    }

    pub fn hang_up(&mut self) {
        if self.is_connected()
            && let Ok((to, packet)) = self.client.disconnect()
        {
            (0..FAREWELLS).for_each(|_| self.wire.send(to, packet));
        }
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn client(Invitation { address, secret }: Invitation, now: Duration) -> NetcodeClient {
    let id = u64::from_le_bytes(generate_random_bytes());
    let (timeout, key) = (TIMEOUT.as_secs() as i32, secret.key());
    let sealed = ConnectToken::generate(
        Duration::ZERO,
        PROTOCOL_ID,
        TOKEN_SECONDS,
        id,
        timeout,
        vec![PLACEHOLDER],
        None,
        &key,
    );
    let mut connect_token = sealed.expect("it has one address");
    connect_token.server_addresses[0] = Some(address);
    NetcodeClient::new(now, ClientAuthentication::Secure { connect_token }).expect("it has a token")
}
