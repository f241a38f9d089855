//! Saves an adventure with its maps. Every changed file is safely on the disk before the first one
//! is swapped in, so a full disk changes nothing, and any mix of old and new files still opens.

use std::fs;
use std::path::Path;

use super::folder::{Found, Name, confine};
use super::opening::pictures_of;
use super::{Form, PICTURES, STOCK, Source};
use crate::format::adventure::{File, PartialAdventure, Shape, write_files};
use crate::format::disk::{Staged, folder_of, rename, unwritable};
use crate::format::limits::{ADVENTURE_BYTES, MAP_BYTES, PICTURE_BYTES};
use crate::format::{Error, MapFormat, Result, encoding, extension, read_limited, save_map};
use crate::model::{Adventure, Bundle};

impl Source {
    /// Whether [`Self::save`] can work. A built-in adventure, a pack and legacy XML need a copy.
    pub fn can_save(&self) -> bool {
        match self.form() {
            Form::BuiltIn(_) | Form::Pack(_) => false,
            Form::Folder(_) => true,
            Form::Lone(file) => extension(file) != "xml",
            Form::Map(file) => MapFormat::of(file).is_some(),
        }
    }

    /// Saves `bundle` over this source, touching only the files that differ. A changed map goes
    /// back to where it was found, or to the adventure's folder if it is new or built in.
    pub fn save(&self, bundle: &Bundle) -> Result<()> {
        match self.form() {
            Form::Map(file) => bundle.maps.values().try_for_each(|map| save_map(file, map)),
            Form::Folder(folder) => self.save_files(bundle, folder, None),
            Form::Lone(file) if self.can_save() => {
                self.save_files(bundle, folder_of(file), Some(file))
            }
            Form::Lone(file) => {
                Err(Error::new(tr!("legacy XML is only read: save a copy instead")).in_file(file))
            }

            Form::Pack(file) => {
                Err(Error::new(tr!("a pack is only read: save a copy instead")).in_file(file))
            }
            Form::BuiltIn(_) => {
                Err(Error::new(tr!("the built-in adventure can't change: save a copy")))
            }
        }
    }

    /// Saves `bundle` in `folder` with its maps and this source's pictures, and returns the copy.
    /// A folder that doesn't exist yet appears whole or not at all.
    pub fn save_copy(&self, bundle: &Bundle, folder: &Path) -> Result<Self> {
        if folder.is_dir() {
            self.copy_into(bundle, folder)?;
        } else {
            let failed = |error| unwritable(folder, &error);
            fs::create_dir_all(folder_of(folder)).map_err(failed)?;
            let scratch =
                tempfile::Builder::new().prefix(".manopla-").tempdir_in(folder_of(folder));
            let scratch = scratch.map_err(failed)?;
            // A temporary folder is private, and one made inside it has the usual permissions.
            let draft = scratch.path().join(folder.file_name().unwrap_or("copy".as_ref()));
            fs::create_dir(&draft).map_err(failed)?;
            self.copy_into(bundle, &draft)
                .map_err(|error| Error::new(error.detail()).in_file(folder))?;
            rename(&draft, folder).map_err(failed)?;
        }
        Ok(Self::Path(folder.to_owned()))
    }

    fn copy_into(&self, bundle: &Bundle, folder: &Path) -> Result<()> {
        let mut staged = Vec::new();
        self.each_asset(bundle, |name, bytes| {
            stage_within(folder, name, bytes).map(|file| staged.push(file))
        })?;
        save_graph(&bundle.adventure, folder, None, staged)
    }

    /// Hands over the name and bytes of each map and picture that a copy of `bundle` needs.
    pub(super) fn each_asset(
        &self,
        bundle: &Bundle,
        mut take: impl FnMut(&str, &[u8]) -> Result<()>,
    ) -> Result<()> {
        for (name, map) in &bundle.maps {
            let format = MapFormat::required_of(Path::new(name))?;
            // A map that is still as it was read keeps its bytes.
            let found = self.find_map(name).ok().flatten();
            let old = found.and_then(|found| found.read(MAP_BYTES).ok());
            let old = old.filter(|old| format.read(old).is_ok_and(|old| old == *map));
            take(name, &old.unwrap_or_else(|| format.write(map).into()))?;
        }
        let folder = self.folder();
        let own = |found: Found| {
            let name = found.path().strip_prefix(folder.path()).unwrap_or(found.path());
            (name.to_string_lossy().into_owned(), found)
        };
        let used = pictures_of(&bundle.adventure).filter_map(|(name, _)| match self.stock(name) {
            Some(found) => Some((name.to_owned(), found)),
            None => self.find_picture(name).ok().map(own),
        });
        used.chain(self.other_pictures().map(own))
            .try_for_each(|(name, found)| take(&name, &found.read(PICTURE_BYTES)?))
    }

    /// The pictures and sprite sheets in an adventure's own subfolders, used or not.
    fn other_pictures(&self) -> impl Iterator<Item = Found> {
        let folder = self.folder();
        let is_own = matches!(self.form(), Form::BuiltIn(_) | Form::Pack(_) | Form::Folder(_));
        let subfolders = [PICTURES, "art"].into_iter().filter(move |_| is_own);
        let names = subfolders.flat_map(|inner| {
            folder.list(inner).into_iter().map(move |name| format!("{inner}/{name}"))
        });
        let names: Vec<_> = names.filter(|name| extension(Path::new(name)) == "png").collect();
        names.into_iter().filter_map(|name| self.find_picture(&name).ok())
    }

    fn save_files(&self, bundle: &Bundle, folder: &Path, lone: Option<&Path>) -> Result<()> {
        let mut staged = Vec::new();
        for (name, map) in &bundle.maps {
            let format = MapFormat::required_of(Path::new(name))?;
            match self.find_map(name)? {
                Some(Found::Disk(path)) if format.is_saved(&path, map) => {}
                Some(Found::Disk(path)) => {
                    staged.push(Staged::new(&path, &format.rewrite(&path, map))?)
                }
                Some(Found::BuiltIn(_))
                    if self.map(name).is_ok_and(|built_in| built_in == *map) => {}
                _ => staged.push(stage_within(folder, name, &format.write(map))?),
            }
        }
        staged.extend(self.stage_stock(&bundle.adventure, folder)?);
        save_graph(&bundle.adventure, folder, lone, staged)
    }

    /// A stock picture that this source has no copy of yet.
    fn stock(&self, name: &str) -> Option<Found> {
        let found = name.starts_with(STOCK).then(|| self.find_picture(name).ok())?;
        found.filter(|found| matches!(found, Found::BuiltIn(_)))
    }

    /// With its own copies, an adventure looks the same whatever becomes of the built-in one.
    fn stage_stock(&self, adventure: &Adventure, folder: &Path) -> Result<Vec<Staged>> {
        let used = pictures_of(adventure).filter_map(|(name, _)| Some((name, self.stock(name)?)));
        used.map(|(name, found)| stage_within(folder, name, &found.read(PICTURE_BYTES)?)).collect()
    }
}

/// Writes the JSON files that differ, and swaps them in after the files already `staged`.
fn save_graph(
    adventure: &Adventure,
    folder: &Path,
    lone: Option<&Path>,
    staged: Vec<Staged>,
) -> Result<()> {
    let shape = if lone.is_some() { Shape::Lone } else { Shape::Folder };
    let files = write_files(adventure, shape);
    let mut proof = PartialAdventure::trial();
    let mut graph = Vec::new();
    for (file, text) in files {
        let path = lone
            .filter(|_| file == File::Locations)
            .map_or_else(|| folder.join(file.name()), Path::to_owned);
        if !holds(&path, &text) {
            if Some(path.as_path()) != lone {
                confine(folder, &path)?;
            }
            graph.push(Staged::new(&path, text.as_bytes())?);
        }
        // Reading it back is what guarantees that no save leaves a file that won't open.
        proof.add(file, Some(&path), text.into_bytes().into())?;
    }
    if let Some(refusal) = proof.refusal.filter(|_| adventure.unread.is_empty()) {
        return Err(refusal);
    }
    // Whatever is named goes in before the file that names it.
    staged.into_iter().chain(graph.into_iter().rev()).try_for_each(Staged::commit)
}

/// Whether the file at `path` already has this text, in whatever encoding.
fn holds(path: &Path, text: &str) -> bool {
    let bytes = path.is_file().then(|| read_limited(path, ADVENTURE_BYTES).ok()).flatten();
    bytes.is_some_and(|bytes| encoding::decode(bytes.into()).is_ok_and(|old| old == text))
}

fn stage_within(folder: &Path, name: &str, bytes: &[u8]) -> Result<Staged> {
    let path = folder.join(Name::new(name)?.path());
    confine(folder, &path)?;
    fs::create_dir_all(folder_of(&path)).map_err(|error| unwritable(&path, &error))?;
    Staged::new(&path, bytes)
}
