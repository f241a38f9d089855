//! Whatever carries packets, and the real thing.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

const USUAL_PORT: u16 = 4747;

/// It may lose, repeat and reorder them, and never waits.
pub trait Wire {
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// One, or two where a system keeps IPv4 and IPv6 apart.
pub struct Sockets(Vec<(UdpSocket, SocketAddr)>);

impl Sockets {
    /// `[::]` stands for every address of this machine, of both kinds.
    fn bind(address: SocketAddr) -> io::Result<Self> {
        let bind = |address: SocketAddr| -> io::Result<_> {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            socket.local_addr().map(|bound| (socket, bound))
        };
        let first = bind(address);
        if address.ip() != Ipv6Addr::UNSPECIFIED {
            return first.map(|it| Self(vec![it]));
        }
        let port = first.as_ref().map_or(address.port(), |(_, bound)| bound.port());
        match (first, bind((Ipv4Addr::UNSPECIFIED, port).into())) {
            (Err(_), Err(error)) => Err(error),
            (first, second) => Ok(Self(first.into_iter().chain(second).collect())),
        }
    }

    /// At `address`, or with none at every address: on the usual port, or any if that is taken.
    pub fn listen(address: Option<SocketAddr>) -> io::Result<Self> {
        let everywhere = |port| Self::bind((Ipv6Addr::UNSPECIFIED, port).into());
        address.map_or_else(|| everywhere(USUAL_PORT).or_else(|_| everywhere(0)), Self::bind)
    }

    /// One from which `host` can be called.
    pub fn towards(host: SocketAddr) -> io::Result<Self> {
        let own: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind((own, 0).into())
    }

    /// The addresses at which friends may find it, the likeliest first.
    /// They are read from this machine's interfaces, and nothing is sent to learn them.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let bound = self.0[0].1;
        if !bound.ip().is_unspecified() {
            return vec![bound];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable =
            interfaces.filter(|it| !it.is_link_local() && !it.is_loopback()).map(|it| it.ip());
        let mut ips: Vec<_> = usable.filter(|ip| ip.is_ipv4() || bound.is_ipv6()).collect();
        ips.sort_by_key(IpAddr::is_ipv6);
        ips.push(Ipv4Addr::LOCALHOST.into());
        ips.into_iter().map(|ip| (ip, bound.port()).into()).collect()
    }
}

impl Wire for Sockets {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let socket = self.0.iter().find(|(_, bound)| bound.is_ipv4() == to.is_ipv4());
        // One that can't be sent is as good as lost.
        _ = socket.map(|(socket, _)| socket.send_to(packet, to));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.0.iter().find_map(|(socket, bound)| match socket.recv_from(buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
            // Windows reports an oversized packet, or one that bounced, in place of the next.
            received => Some(received.unwrap_or((0, *bound))),
        })
    }
}
