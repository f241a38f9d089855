//! Where an adventure comes from, and how its files, maps and pictures are found there.

mod folder;
mod opening;
mod pack;
mod saving;
mod sharing;

use std::io::Read;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use include_dir::Dir;

use super::adventure::{File, PartialAdventure};
use super::disk::{folder_of, unwritable};
use super::{Error, MapFormat, Result, extension, limits, picture, tmx};
use crate::model::{Adventure, Bundle, Map};
use folder::{EXAMPLE, Folder, Found, MAPS, Name, SHIPPED};

pub use opening::Opened;
pub use pack::{EXTENSION as PACK_EXTENSION, is_pack};
pub use sharing::Added;

/// The subfolder that is also searched for pictures.
const PICTURES: &str = "pictures";

/// What the names of the built-in adventure's pictures begin with, in any other.
const STOCK: &str = "stock/";

/// The name of [`Source::Example`], and what stands for its path.
const EXAMPLE_NAME: &str = "sea-is-out";
const EXAMPLE_ADDRESS: &str = "built-in:sea-is-out";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// The campaign, which is in the binary.
    #[default]
    BuiltIn,
    /// The short adventure that is there too, for authors to learn from.
    Example,
    /// An adventure's folder or pack, a lone locations file, or one map.
    Path(PathBuf),
}

/// What a source turns out to be.
enum Form<'a> {
    BuiltIn(&'static Dir<'static>),
    Pack(&'a Path),
    Folder(&'a Path),
    Lone(&'a Path),
    Map(&'a Path),
}

/// Reads an adventure's folder, or a lone locations file in JSON or legacy XML. Exits that dangle
/// and ids that repeat are kept as they are, but a value that makes no sense is an error.
pub fn load_adventure(path: impl AsRef<Path>) -> Result<Adventure> {
    let partial = Source::Path(path.as_ref().to_owned()).read_files(PartialAdventure::default())?;
    partial.refusal.map_or(Ok(partial.adventure), Err)
}

/// Writes an adventure's JSON files into `folder`, which is made if need be. Whatever is unchanged
/// since [`load_adventure`] keeps its bytes, unknown fields and comments included.
pub fn save_adventure(folder: impl AsRef<Path>, adventure: &Adventure) -> Result<()> {
    let folder = folder.as_ref();
    std::fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    Source::Path(folder.to_owned())
        .save(&Bundle { adventure: adventure.clone(), ..Bundle::default() })
}

impl Source {
    pub const ALL_BUILT_IN: [Self; 2] = [Self::BuiltIn, Self::Example];

    /// What is at an [address](Self::address).
    pub fn new(address: Option<PathBuf>) -> Self {
        match address {
            None => Self::BuiltIn,
            Some(address) if address.as_os_str() == EXAMPLE_ADDRESS => Self::Example,
            Some(path) => Self::Path(path),
        }
    }

    /// What a command line or a save calls it. The campaign needs no name.
    pub fn address(&self) -> Option<String> {
        match self {
            Self::BuiltIn => None,
            Self::Example => Some(EXAMPLE_ADDRESS.to_owned()),
            Self::Path(path) => Some(path.to_string_lossy().into_owned()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn | Self::Example => None,
            Self::Path(path) => Some(path),
        }
    }

    /// The same, by a path that holds from any working folder.
    pub fn resolved(&self) -> Self {
        self.path()
            .and_then(|path| path.canonicalize().ok())
            .map_or_else(|| self.clone(), Self::Path)
    }

    /// Whether it is somebody else's work, of which an author edits a copy.
    pub fn is_sealed(&self) -> bool {
        matches!(self.form(), Form::BuiltIn(_) | Form::Pack(_))
    }

    /// Whether it is one map, which opens as [`Bundle::of_map`].
    pub fn is_map(&self) -> bool {
        matches!(self.form(), Form::Map(_))
    }

    /// Its folder on the disk, unless it is a lone file that may share that with anything.
    pub fn own_folder(&self) -> Option<&Path> {
        if let Form::Folder(folder) = self.form() { Some(folder) } else { None }
    }

    /// The name of its folder, or of its file without the extension.
    pub fn name(&self) -> String {
        let name = match self.form() {
            Form::BuiltIn(_) => (*self == Self::Example).then(|| EXAMPLE_NAME.into()),
            Form::Folder(folder) => (folder.file_name().map(ToOwned::to_owned))
                .or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned())),
            Form::Pack(file) | Form::Lone(file) | Form::Map(file) => {
                file.file_stem().map(ToOwned::to_owned)
            }
        };
        name.map_or_else(|| "manopla".to_owned(), |name| name.to_string_lossy().into_owned())
    }

    /// The adventures and `.map` files directly in `folder`, by name.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let is_adventure = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_lone = matches!(extension(path).as_str(), "json" | "xml")
                && [File::Endings, File::Rules].iter().all(|part| name != part.name());
            let is_folder = opening::MARKS_OF_A_FOLDER.iter().any(|name| path.join(name).is_file());
            let is_file = || {
                is_pack(path) || extension(path) == "map" || (is_lone && !tmx::is_from_tiled(path))
            };
            !name.starts_with('.') && (is_folder || (path.is_file() && is_file()))
        };
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_adventure).collect();
        paths.sort();
        paths.into_iter().map(Self::Path).collect()
    }

    /// Reads a map from the adventure's folder, the `maps` folder, or else the built-in maps.
    pub fn map(&self, name: &str) -> Result<Map> {
        let format = MapFormat::required_of(Path::new(name))?;
        let found = self.find_map(name)?.ok_or_else(|| {
            Error::new(tr!("no such map in the adventure's folder or the maps folder"))
                .in_file(name)
        })?;
        format.read(&found.read(limits::MAP_BYTES)?).map_err(|error| error.in_file(found.path()))
    }

    /// The file that [`Self::map`] reads, unless it is built in or missing.
    pub fn map_path(&self, name: &str) -> Option<PathBuf> {
        match self.find_map(name) {
            Ok(Some(Found::Disk(path))) => Some(path),
            _ => None,
        }
    }

    /// Reads a PNG from the adventure's folder, or from `pictures` inside it.
    pub fn picture(&self, name: &str) -> Result<RgbaImage> {
        let found = self.find_picture(name)?;
        picture::read(&found.read(limits::PICTURE_BYTES)?)
            .map_err(|error| error.in_file(found.path()))
    }

    /// The names that [`Self::picture`] would find.
    pub fn pictures(&self) -> Vec<String> {
        let mut names = [self.folder().list(PICTURES), self.folder().list("")].concat();
        names.retain(|name| extension(Path::new(name)) == "png");
        names
    }

    /// The names of the pictures that every adventure can use. Saving copies in those that it does.
    pub fn stock_pictures() -> Vec<String> {
        Self::BuiltIn.pictures().into_iter().map(|name| format!("{STOCK}{name}")).collect()
    }

    /// The names of the sprite sheets that it replaces, as [`Self::picture`] wants them.
    pub fn sheets(&self) -> Vec<String> {
        self.folder().list("art").into_iter().map(|name| format!("art/{name}")).collect()
    }

    /// The files on the disk that hold the graph, whether or not each exists yet.
    pub fn graph_files(&self) -> Vec<PathBuf> {
        match self.form() {
            Form::BuiltIn(_) => Vec::new(),
            Form::Folder(folder) => File::ALL.map(|file| folder.join(file.name())).into(),
            Form::Lone(file) => {
                let beside = [File::Endings, File::Rules].map(|it| file.with_file_name(it.name()));
                [file.to_owned()].into_iter().chain(beside).collect()
            }
            Form::Pack(file) | Form::Map(file) => vec![file.to_owned()],
        }
    }

    /// Any of an adventure's files stands for its whole folder, if that has a header.
    fn form(&self) -> Form<'_> {
        let path = match self {
            Self::BuiltIn => return Form::BuiltIn(&SHIPPED),
            Self::Example => return Form::BuiltIn(&EXAMPLE),
            Self::Path(path) => path,
        };
        let is_part = File::ALL.iter().any(|file| path.ends_with(file.name()));
        if path.is_dir() {
            Form::Folder(path)
        } else if is_pack(path) {
            Form::Pack(path)
        } else if MapFormat::of(path).is_some() || tmx::is_from_tiled(path) {
            Form::Map(path)
        } else if is_part && path.exists() && has_header(folder_of(path)) {
            Form::Folder(folder_of(path))
        } else {
            Form::Lone(path)
        }
    }

    fn folder(&self) -> Folder {
        match self.form() {
            Form::BuiltIn(folder) => Folder::BuiltIn(folder),
            Form::Pack(file) => Folder::Packed(file.to_owned()),
            Form::Folder(folder) => Folder::Disk(folder.to_owned()),
            // A folder that isn't there has no claim on the files beside it.
            Form::Lone(path) if !path.exists() && extension(path) != "json" => {
                Folder::Disk(path.to_owned())
            }
            Form::Lone(file) | Form::Map(file) => Folder::Disk(folder_of(file).to_owned()),
        }
    }

    /// The `maps` folder beside the `adventures` folder that this adventure is in.
    fn maps_folder(&self) -> Option<PathBuf> {
        let Folder::Disk(folder) = self.folder() else { return None };
        let folder = folder.canonicalize().ok()?;
        let adventures = folder.ancestors().take(2).find(|it| it.ends_with("adventures"))?;
        Some(adventures.with_file_name("maps"))
    }

    fn find_map(&self, name: &str) -> Result<Option<Found>> {
        let name = Name::new(name)?;
        if let Some(own) = self.folder().find(&name)? {
            return Ok(Some(own));
        }
        let shared = self.maps_folder().map(Folder::Disk).into_iter();
        let built_in = [Folder::BuiltIn(&MAPS), Folder::BuiltIn(&SHIPPED)];
        shared.chain(built_in).find_map(|folder| folder.find(&name).transpose()).transpose()
    }

    fn find_picture(&self, name: &str) -> Result<Found> {
        let folder = self.folder();
        let found = match folder.find(&Name::new(name)?)? {
            None => folder.find(&Name::new(&format!("{PICTURES}/{name}"))?)?,
            found => found,
        };
        let stock = || {
            SHIPPED
                .get_file(format!("{PICTURES}/{}", name.strip_prefix(STOCK)?))
                .map(Found::BuiltIn)
        };
        found.or_else(stock).ok_or_else(|| {
            Error::new(tr!("no such picture in the adventure's folder")).in_file(name)
        })
    }
}

/// Whether `folder` has an `adventure.json` that isn't just a locations file by that name.
fn has_header(folder: &Path) -> bool {
    let path = folder.join(File::Header.name());
    let Some(file) = path.is_file().then(|| std::fs::File::open(path).ok()).flatten() else {
        return false;
    };
    let mut start = std::io::BufReader::new(file.take(1024)).bytes().map_while(|byte| byte.ok());
    !matches!(start.find(|byte| b"{[<".contains(byte)), Some(b'[' | b'<'))
}

#[cfg(test)]
mod tests;
