//! Numbers for locations that a file calls by name, which only `convert` asks for. A name may be
//! used before its location, so the files are read twice: for the names, and then with them.

use std::collections::HashMap;

use super::values::Plain;
use crate::format::json::tree::Node;
use crate::model::LocationId;

#[derive(Default)]
pub enum Rooms {
    /// A name is no id.
    #[default]
    Numbered,
    /// Any name will do, while those of the locations are noted.
    Gathering {
        names: Vec<String>,
        highest: u32,
    },
    Named(HashMap<String, u32>),
}

impl Rooms {
    pub const GATHERING: Self = Self::Gathering { names: Vec::new(), highest: 0 };

    /// Notes a location's id, as it is written.
    pub fn declare(&mut self, id: &str) {
        let Self::Gathering { names, highest } = self else { return };
        match LocationId::parse(id) {
            Some(id) => *highest = id.0.max(*highest),
            None => names.push(id.trim().to_owned()),
        }
    }

    /// Numbers the names in the order of the file, after any numbers that it has.
    pub fn gathered(self) -> Option<Self> {
        let Self::Gathering { names, highest } = self else { return None };
        let numbers = highest.checked_add(1)?..=u32::MAX;
        (!names.is_empty()).then(|| Self::Named(names.into_iter().zip(numbers).collect()))
    }

    /// As [`Plain::read`], but a place may go by its name.
    pub fn read<T: Plain>(&self, node: Node) -> Option<T> {
        T::read(node).or_else(|| self.place(&node.text()?))
    }

    /// The place that `name` stands for, if `T` is one.
    pub fn place<T: Plain>(&self, name: &str) -> Option<T> {
        let number = match self {
            _ if !T::IS_PLACE || !is_name(name) => None,
            Self::Numbered => None,
            Self::Gathering { .. } => Some(1),
            Self::Named(numbers) => numbers.get(name.trim()).copied(),
        };
        T::parse(&number?.to_string())
    }
}

pub fn is_name(id: &str) -> bool {
    id.contains(char::is_alphabetic)
}
