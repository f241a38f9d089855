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
use tree::Tree;

pub fn parse(bytes: &[u8]) -> Result<serde_json::Value> {
    let text = Arc::new(encoding::decode(bytes.into())?);
    let tree = Tree::parse(&text).map_err(|fault| fault.in_text(&text))?;
    Ok(tree.root().to_value())
}

/// Reads one of the program's own files: an object whose `version`, if it has one, is at most
/// `newest`. An error names the field at fault.
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T> {
    let mut file = parse(bytes)?;
    let fields = file.as_object_mut().ok_or_else(|| Error::new("it isn't a JSON object"))?;
    if let Some(field) = fields.get_mut("version") {
        let version = field.as_u64().or_else(|| integer(field.as_str()?));
        let version =
            version.ok_or_else(|| Error::new(format!("its version is {field}, not a number")))?;
        if version > newest.into() {
            return Err(Error::new(format!("it is version {version}, from a newer Manopla")));
        }
        *field = version.into();
    }
    serde_path_to_error::deserialize(file)
        .map_err(|error| Error::new(format!("in \"{}\": {}", error.path(), error.inner())))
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
