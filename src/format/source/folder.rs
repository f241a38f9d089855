//! A folder that an adventure may read from. No name, however it is written or linked, reaches a
//! file outside it.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::pack::Pack;
use crate::format::disk::too_large;
use crate::format::{Error, Result, read_limited};

pub static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/adventures/manopla");
pub static EXAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/adventures/sea-is-out");
pub static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// The name of a map or picture as an adventure gives it: a path that only goes down.
pub struct Name(PathBuf);

impl Name {
    pub fn new(name: &str) -> Result<Self> {
        let steps = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
        let is_outside =
            |step: &str| step.trim_matches(['.', ' ']).is_empty() || step.contains([':', '\0']);
        if name.starts_with(['/', '\\']) || steps.clone().any(is_outside) {
            return Err(outside().in_file(name));
        }
        Ok(Self(steps.collect()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

fn outside() -> Error {
    Error::new(tr!("an adventure can't use a file outside its own folder and the maps folder"))
}

#[derive(Clone)]
pub enum Folder {
    BuiltIn(&'static Dir<'static>),
    Disk(PathBuf),
    /// The adventure in the pack at this path.
    Packed(PathBuf),
}

/// A file that is in a folder.
pub enum Found {
    BuiltIn(&'static include_dir::File<'static>),
    Disk(PathBuf),
    /// The pack's path with the file's name after it, and the file's bytes.
    Packed(PathBuf, Arc<[u8]>),
}

impl Folder {
    /// What the paths of its files begin with.
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(folder) => folder.path(),
            Self::Disk(path) | Self::Packed(path) => path,
        }
    }

    pub fn find(&self, name: &Name) -> Result<Option<Found>> {
        match self {
            Self::BuiltIn(folder) => Ok(folder.get_file(name.path()).map(Found::BuiltIn)),
            Self::Packed(pack) => {
                let found = |bytes| Found::Packed(pack.join(name.path()), bytes);
                Ok(Pack::open(pack)?.file(name).map(found))
            }
            Self::Disk(folder) => {
                let path = folder.join(name.path());
                if !path.exists() {
                    return Ok(None);
                }
                confine(folder, &path)?;
                if !path.is_file() {
                    return Err(Error::new(tr!("it isn't an ordinary file")).in_file(path));
                }
                Ok(Some(Found::Disk(path)))
            }
        }
    }

    /// The names of the files directly in a subfolder, in order.
    pub fn list(&self, subfolder: &str) -> Vec<String> {
        let paths: Vec<PathBuf> = match self {
            Self::BuiltIn(folder) => {
                let folder =
                    if subfolder.is_empty() { Some(*folder) } else { folder.get_dir(subfolder) };
                folder.iter().flat_map(|it| it.files()).map(|file| file.path().to_owned()).collect()
            }
            Self::Packed(pack) => {
                let pack = Pack::open(pack);
                let names = pack.iter().flat_map(|pack| pack.names());
                names
                    .filter(|it| it.parent() == Some(subfolder.as_ref()))
                    .map(Path::to_owned)
                    .collect()
            }
            Self::Disk(folder) => {
                let entries = fs::read_dir(folder.join(subfolder)).into_iter().flatten().flatten();
                entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
            }
        };
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }
}

impl Found {
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(file) => file.path(),
            Self::Disk(path) | Self::Packed(path, _) => path,
        }
    }

    pub fn read(&self, limit: u64) -> Result<Cow<'static, [u8]>> {
        match self {
            Self::BuiltIn(file) => Ok(file.contents().into()),
            Self::Disk(path) => read_limited(path, limit).map(Cow::Owned),
            Self::Packed(path, bytes) if bytes.len() as u64 > limit => {
                Err(too_large(limit).in_file(path))
            }
            Self::Packed(_, bytes) => Ok(bytes.to_vec().into()),
        }
    }
}

/// Fails if a symbolic link would take `path`, which need not exist, out of `folder`.
pub fn confine(folder: &Path, path: &Path) -> Result<()> {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    let resolved = existing.and_then(|part| part.canonicalize().ok());
    match (resolved, folder.canonicalize()) {
        (Some(resolved), Ok(folder)) if resolved.starts_with(&folder) => Ok(()),
        _ => Err(outside().in_file(path)),
    }
}
