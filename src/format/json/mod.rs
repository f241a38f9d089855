//! JSON as people write it: in any common encoding, with comments, trailing commas, single quotes
//! and bare keys.
//!
//! Only the tokens come from jsonc-parser. Its `cst` feature edits in place, but can't save for us.
//! In version 0.34 it takes 57 bytes of memory for each byte of locations, so 18 MB of them pass
//! 1 GiB where the limit is 128 MiB. Adding a field also spreads a one-line record over many lines.

pub(super) mod layout;
pub(super) mod tree;

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::adventure::values::integer;
use super::{Error, Result, encoding};
use tree::{Kind, Node, Tree};

pub fn parse(bytes: &[u8]) -> Result<serde_json::Value> {
    Ok(tree_of(bytes)?.root().to_value())
}

fn tree_of(bytes: &[u8]) -> Result<Tree> {
    let text = Arc::new(encoding::decode(bytes.into())?);
    Tree::parse(&text).map_err(|fault| fault.in_text(&text))
}

/// A file's top object, for a file so large that [`parse`] would take too much memory.
pub struct Members(Tree);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyOrder {
    AsWritten,
    Sorted,
}

impl Members {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        tree_of(bytes).map(Self)
    }

    /// Null if there is no such member.
    pub fn value(&self, key: &str) -> serde_json::Value {
        self.find(key).map(Node::to_value).unwrap_or_default()
    }

    /// A member as strict JSON with no spacing.
    pub fn compact(&self, key: &str, order: KeyOrder) -> String {
        let mut text = String::new();
        self.find(key).inspect(|&node| write_compact(node, order, &mut text));
        text
    }

    fn find(&self, key: &str) -> Option<Node<'_>> {
        self.0.root().children().find(|member| member.key() == key)
    }
}

fn write_compact(node: Node, order: KeyOrder, text: &mut String) {
    let (open, close) = match node.kind() {
        Kind::Object => ('{', '}'),
        Kind::List => ('[', ']'),
        _ => return text.push_str(&node.to_value().to_string()),
    };
    let is_object = node.kind() == Kind::Object;
    let mut members: Vec<_> = node.children().collect();
    if is_object && order == KeyOrder::Sorted {
        members.sort_by_key(|member| member.key());
    }
    text.push(open);
    for (index, member) in members.into_iter().enumerate() {
        text.extend((index > 0).then_some(','));
        text.extend(is_object.then(|| format!("{}:", serde_json::Value::from(member.key()))));
        write_compact(member, order, text);
    }
    text.push(close);
}

/// Reads one of the program's own files: an object whose `version`, if it has one, is at most
/// `newest`. An error names the field at fault.
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T> {
    let mut file = parse(bytes)?;
    let fields = file.as_object_mut().ok_or_else(|| Error::new(tr!("it isn't a JSON object")))?;
    if let Some(field) = fields.get_mut("version") {
        let version = field.as_u64().or_else(|| integer(field.as_str()?));
        let version =
            version.ok_or_else(|| Error::new(tr!("its version is {0}, not a number", field)))?;
        if version > newest.into() {
            return Err(Error::new(tr!("it is version {0}, from a newer Manopla", version)));
        }
        *field = version.into();
    }
    serde_path_to_error::deserialize(file)
        .map_err(|error| Error::new(tr!("in \"{0}\": {1}", error.path(), error.inner())))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn whole_numbers_may_have_a_point_and_a_fault_names_its_field() {
        let read = |text: &str| read_versioned::<BTreeMap<String, u8>>(text.as_bytes(), 2);
        let fields = read(r#"{"version": "2", "music": 7.0}"#).unwrap();
        assert_eq!((fields["version"], fields["music"]), (2, 7));
        for (text, cause) in [("{music: 7.5}", "in \"music\""), ("{version: 3.0}", "version 3")] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
