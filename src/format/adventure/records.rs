//! The fields of each kind of object in an adventure's files. A new field is one line in its
//! record's `read` and one in its `write`.

use super::fields::Fields;
use super::keys::*;
use super::patch::Patch;
use super::rooms::Rooms;
use super::values::Plain;
use crate::format::error::Fault;
use crate::format::json::tree::Node;
use crate::model::speech::Phrase;
use crate::model::{
    Destination, Direction, Ending, Exit, Item, LitDescription, Location, Origin, Text,
};

/// Something that is stored as one object of a list.
pub trait Record: Sized + PartialEq {
    /// What messages call one.
    const NOUN: Phrase;
    /// The field that tells it from the others. Where a list is written as an object, the keys
    /// stand for this field.
    const IDENTITY: Key;

    fn read(fields: &mut Fields) -> Result<Self, Fault>;

    /// Reads one that is written as a key and a plain value: `"north": 4`.
    fn read_short(_: Node, _: &Rooms) -> Option<Self> {
        None
    }

    fn write(&self, patch: &mut Patch);

    fn origin(&self) -> &Origin;
}

impl Record for Location {
    const NOUN: Phrase = phrase!("record|location");
    const IDENTITY: Key = ID;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        let (id, called) = fields.location_id()?;
        let name: Text = fields.get(NAME);
        Ok(Self {
            id,
            name: called.filter(|_| name.is_blank()).unwrap_or(name),
            description: fields.get(DESCRIPTION),
            descriptions: fields.list(DESCRIPTIONS)?,
            ambient_light: fields.get(AMBIENT_LIGHT),
            map: fields.get(MAP),
            picture: fields.get(PICTURE),
            music: fields.get(MUSIC),
            exits: fields.exits()?,
            card: fields.get(CARD),
            origin: fields.origin(),
        })
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(ID, &self.id);
        patch.always(NAME, &self.name);
        if self.descriptions.is_empty() {
            patch.always(DESCRIPTION, &self.description);
        } else {
            patch.optional(DESCRIPTION, &self.description);
        }
        patch.list(DESCRIPTIONS, &self.descriptions);
        patch.optional(AMBIENT_LIGHT, &self.ambient_light);
        patch.optional(MAP, &self.map);
        patch.optional(PICTURE, &self.picture);
        patch.optional(MUSIC, &self.music);
        patch.exits(&self.exits);
        patch.optional(CARD, &self.card);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl Record for LitDescription {
    const NOUN: Phrase = phrase!("record|description");
    const IDENTITY: Key = LIGHT_SOURCE;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        Ok(Self {
            light: fields.identity::<Self, _>()?,
            description: fields.get(DESCRIPTION),
            picture: fields.get(LOCATION_IMAGE),
            origin: fields.origin(),
        })
    }

    fn read_short(node: Node, _: &Rooms) -> Option<Self> {
        let (light, description) = (Plain::parse(&node.key())?, Plain::read(node)?);
        Some(Self { light, description, ..Self::default() })
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(LIGHT_SOURCE, &self.light);
        patch.always(DESCRIPTION, &self.description);
        patch.optional(LOCATION_IMAGE, &self.picture);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl Record for Exit {
    const NOUN: Phrase = phrase!("record|exit");
    const IDENTITY: Key = DIRECTION;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        let direction = fields.identity::<Self, _>()?;
        // A way that only has a description leads nowhere. Any other field may be a misspelling.
        let destination = if fields.has_only(&[DIRECTION, DESCRIPTION]) {
            Destination::Nowhere
        } else {
            fields.required::<Self, _>(DESTINATION)?
        };
        Ok(Self {
            direction,
            destination,
            description: fields.get(DESCRIPTION),
            requires: fields.get(REQUIRES),
            refusal: fields.get(REFUSAL),
            origin: fields.origin(),
        })
    }

    fn read_short(node: Node, rooms: &Rooms) -> Option<Self> {
        Some(Self::new(Direction::parse(&node.key())?, rooms.read(node)?))
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(DIRECTION, &self.direction);
        if self.requires.is_some() || !self.refusal.is_blank() {
            patch.insist(DESTINATION, &self.destination);
        } else {
            patch.always(DESTINATION, &self.destination);
        }
        patch.always(DESCRIPTION, &self.description);
        patch.optional(REQUIRES, &self.requires);
        patch.optional(REFUSAL, &self.refusal);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl Record for Ending {
    const NOUN: Phrase = phrase!("record|ending");
    const IDENTITY: Key = ID;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        Ok(Self {
            id: fields.identity::<Self, _>()?,
            kind: fields.get(KIND),
            title: fields.get(TITLE),
            text: fields.get(TEXT),
            picture: fields.get(PICTURE),
            card: fields.get(CARD),
            origin: fields.origin(),
        })
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(ID, &self.id);
        patch.always(KIND, &self.kind);
        patch.always(TITLE, &self.title);
        patch.always(TEXT, &self.text);
        patch.optional(PICTURE, &self.picture);
        patch.optional(CARD, &self.card);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}

impl Record for Item {
    const NOUN: Phrase = phrase!("record|item");
    const IDENTITY: Key = ID;

    fn read(fields: &mut Fields) -> Result<Self, Fault> {
        Ok(Self {
            id: fields.identity::<Self, _>()?,
            name: fields.get(NAME),
            aliases: fields.get(ALIASES),
            description: fields.get(DESCRIPTION),
            location: fields.get(LOCATION),
            marker: fields.get(MARKER),
            light: fields.get(LIGHT),
            icon: fields.get(ICON),
            spot: fields.get(SPOT),
            kind: fields.get(KIND),
            origin: fields.origin(),
        })
    }

    fn write(&self, patch: &mut Patch) {
        patch.always(ID, &self.id);
        patch.always(NAME, &self.name);
        patch.optional(KIND, &self.kind);
        patch.optional(ALIASES, &self.aliases);
        patch.always(DESCRIPTION, &self.description);
        patch.optional(LOCATION, &self.location);
        patch.optional(MARKER, &self.marker);
        patch.optional(LIGHT, &self.light);
        patch.optional(ICON, &self.icon);
        patch.optional(SPOT, &self.spot);
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }
}
