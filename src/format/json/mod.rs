//! JSON as people write it: in any common encoding, with comments, trailing commas, single quotes
//! and bare keys.
//!
//! Only the tokens come from jsonc-parser. Its `cst` feature edits in place, but can't save for us.
//! In version 0.34 it takes 57 bytes of memory for each byte of locations, so 18 MB of them pass
//! 1 GiB where the limit is 128 MiB. Adding a field also spreads a one-line record over many lines.

pub(super) mod layout;
pub(super) mod tree;

use std::sync::Arc;

use super::{Result, encoding};
use tree::Tree;

pub fn parse(bytes: &[u8]) -> Result<serde_json::Value> {
    let text = Arc::new(encoding::decode(bytes.into())?);
    let tree = Tree::parse(&text).map_err(|fault| fault.in_text(&text))?;
    Ok(tree.root().to_value())
}
