//! Makes a pack of an adventure, and puts one in the user's library.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::folder::Name;
use super::{Source, pack};
use crate::format::adventure::{Shape, write_files};
use crate::format::disk::{unwritable, write_new};
use crate::format::limits::PACK_BYTES;
use crate::format::{Error, Folders, Result, read_limited};
use crate::model::{Bundle, Code};

/// Where an adventure is in the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Added {
    New(PathBuf),
    /// Another adventure has its name, and is left as it was.
    Beside(PathBuf),
    Already(PathBuf),
}

impl Added {
    pub fn source(&self) -> Source {
        let (Self::New(path) | Self::Beside(path) | Self::Already(path)) = self;
        Source::Path(path.clone())
    }
}

impl Source {
    /// `bundle` as a pack, with its maps and this source's pictures.
    pub fn pack(&self, bundle: &Bundle) -> Result<Vec<u8>> {
        let graph = write_files(&bundle.adventure, Shape::Folder).into_iter();
        let mut files: BTreeMap<_, _> =
            graph.map(|(file, text)| (file.name().to_owned(), text.into_bytes())).collect();
        self.each_asset(bundle, |name, bytes| {
            let name = Name::new(name)?;
            let steps: Vec<_> = name.path().iter().map(|step| step.to_string_lossy()).collect();
            files.insert(steps.join("/"), bytes.to_vec());
            Ok(())
        })?;
        pack::write(&files)
    }

    /// Puts it in the library as a pack. Nothing there is ever replaced, so every save still has
    /// its adventure.
    pub fn add_to(&self, folders: &Folders) -> Result<Added> {
        let named = |error: Error| error.in_file(self.address().unwrap_or_else(|| self.name()));
        let opened = self.open()?;
        if let Some(lack) = opened.problems.iter().find(|it| it.code == Code::Unreadable) {
            return Err(named(Error::new(&lack.message)));
        }
        let bytes = self.pack(&opened.bundle).map_err(named)?;
        let library = folders.adventures();
        let is_same = |path: &PathBuf| {
            path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
                && read_limited(path, PACK_BYTES).is_ok_and(|old| old == bytes)
        };
        let present = Self::all_in(&library);
        if let Some(path) =
            present.iter().filter_map(|it| it.path().map(PathBuf::from)).find(is_same)
        {
            return Ok(Added::Already(path));
        }
        // A name that begins with a dot would be hidden from the list.
        let name = self.name().trim_start_matches('.').to_owned();
        let name = if name.is_empty() { "adventure".to_owned() } else { name };
        let file = |stem: &str| library.join(format!("{stem}.{}", pack::EXTENSION));
        let is_free = |stem: &String| {
            !file(stem).exists() && present.iter().all(|other| other.name() != *stem)
        };
        let spares = (2..u32::MAX).map(|nth| format!("{name}-{nth}"));
        let stem = [name.clone()].into_iter().chain(spares).find(is_free).unwrap_or_default();
        fs::create_dir_all(&library).map_err(|error| unwritable(&library, &error))?;
        write_new(&file(&stem), &bytes)?;
        Ok(if stem == name { Added::New } else { Added::Beside }(file(&stem)))
    }
}

#[cfg(test)]
mod tests;
