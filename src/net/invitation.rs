//! The code that a host sends to friends: an address, a secret, and a checksum that tells a slip
//! of the fingers from a host that doesn't answer.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use data_encoding::{Encoding, Specification};

const SECRET_BYTES: usize = 12;
const GROUP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Secret([u8; SECRET_BYTES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: SocketAddr,
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongCode;

impl Secret {
    pub fn random() -> Self {
        Self(renetcode::generate_random_bytes())
    }

    pub(super) fn key(self) -> [u8; renetcode::NETCODE_KEY_BYTES] {
        let mut key = [0; renetcode::NETCODE_KEY_BYTES];
        let seed = hmac_sha256::HKDF::extract("manopla", self.0);
        hmac_sha256::HKDF::expand(&mut key, seed, "connection");
        key
    }
}

/// Crockford's base 32, which forgives case, spacing and look-alike letters.
fn alphabet() -> Encoding {
    let mut spelling = Specification::new();
    spelling.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    spelling.translate.from.push_str("OIL");
    spelling.translate.to.push_str("011");
    spelling.encoding().expect("it has 32 symbols")
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = self.secret.0.to_vec();
        bytes.extend(self.address.port().to_be_bytes());
        match self.address.ip() {
            IpAddr::V4(ip) => bytes.extend(ip.octets()),
            IpAddr::V6(ip) => bytes.extend(ip.octets()),
        }
        bytes.extend(checksum(&bytes));
        let letters = Vec::from_iter(alphabet().encode(&bytes).chars());
        f.write_str(&Vec::from_iter(letters.chunks(GROUP).map(String::from_iter)).join("-"))
    }
}

/// Whatever a chat program puts between or around the letters is passed over.
impl FromStr for Invitation {
    type Err = WrongCode;

    fn from_str(text: &str) -> Result<Self, WrongCode> {
        let letters = text.to_ascii_uppercase().replace(|it: char| !it.is_alphanumeric(), "");
        let bytes = alphabet().decode(letters.as_bytes()).map_err(|_| WrongCode)?;
        let (bytes, &sum) = bytes.split_last_chunk().ok_or(WrongCode)?;
        let (&secret, rest) = bytes.split_first_chunk().ok_or(WrongCode)?;
        let (&port, ip) =
            rest.split_first_chunk().filter(|_| sum == checksum(bytes)).ok_or(WrongCode)?;
        let ip = (<[u8; 4]>::try_from(ip).map(IpAddr::from))
            .or_else(|_| <[u8; 16]>::try_from(ip).map(IpAddr::from))
            .map_err(|_| WrongCode)?;
        Ok(Self { address: (ip, u16::from_be_bytes(port)).into(), secret: Secret(secret) })
    }
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invitation(address: &str) -> Invitation {
        Invitation { address: address.parse().unwrap(), secret: Secret(*b"twelve bytes") }
    }

    #[test]
    fn a_code_is_read_as_people_paste_it() {
        for invitation in ["127.0.0.1:4000", "[::1]:65535"].map(invitation) {
            let code = invitation.to_string();
            let typed = code.to_lowercase().replace('0', "o").replace('1', "l").replace('-', " ");
            for text in [typed, format!(" `{}`\r\n", code.replace('-', "\u{2011}")), code] {
                assert_eq!(text.parse(), Ok(invitation), "{text}");
            }
        }
    }

    #[test]
    fn any_wrong_or_missing_letter_is_noticed() {
        let code = invitation("127.0.0.1:4000").to_string().replace('-', "");
        for (place, old) in code.char_indices() {
            for new in ["", "7", "X"].into_iter().filter(|it| !it.contains(old)) {
                let slip = [&code[..place], new, &code[place + 1..]].concat();
                assert_eq!(slip.parse::<Invitation>(), Err(WrongCode), "{slip}");
            }
        }
    }
}
