//! Bytes to text, by what they are rather than by what they declare.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::{Fault, Place};
use super::{Error, Result};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
pub fn decode(bytes: Cow<'_, [u8]>) -> Result<String> {
    let declared = Encoding::for_bom(&bytes).or(match *bytes {
        [0, 1..=127, ..] => Some((UTF_16BE, 0)),
        [1..=127, 0, ..] => Some((UTF_16LE, 0)),
        _ => None,
    });
    if let Some((encoding, mark)) = declared {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        let broken = || format!("the file starts as {} but doesn't go on so", encoding.name());
        return text.map(Cow::into_owned).ok_or_else(|| Error::at(Place::Byte(0), broken()));
    }
    String::from_utf8(bytes.into_owned()).or_else(|error| {
        // Reading UTF-8 with one bad byte as Windows-1252 would garble every accent in it.
        let valid = error.utf8_error().valid_up_to();
        let before = String::from_utf8_lossy(&error.as_bytes()[..valid]);
        if !before.is_ascii() {
            let cause = "the text is UTF-8 up to here, and then is cut or in another encoding";
            return Err(Fault::new(valid, cause).in_text(&before));
        }
        Ok(WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
    })
}
