//! JSON as people write it: in any common encoding, with comments, trailing commas, single quotes
//! and bare keys.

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
