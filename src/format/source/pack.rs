//! An adventure in one file: a zip of its folder. It may come from a stranger, so it is read whole
//! and within limits, into memory, and none of its names is ever used as a path on the disk.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use unicode_normalization::UnicodeNormalization;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::folder::Name;
use super::opening::MARKS_OF_A_FOLDER;
use crate::format::error::excerpt;
use crate::format::limits::{PACK_BYTES, PACK_FILES};
use crate::format::{Error, Result, extension, read_limited};

pub const EXTENSION: &str = "manopla";

/// What a zip's comment holds, before the version. One with none is a plain zip.
const LABEL: &str = "manopla pack ";
const VERSION: u32 = 1;

/// The files of the adventure's folder, by their names within it.
pub struct Pack(BTreeMap<PathBuf, Arc<[u8]>>);

pub fn is_pack(path: &Path) -> bool {
    matches!(extension(path).as_str(), EXTENSION | "zip") && !path.is_dir()
}

impl Pack {
    /// Each of an adventure's maps and pictures is asked for by itself, so the last pack is kept
    /// for as long as its file stays the same.
    pub fn open(path: &Path) -> Result<Arc<Self>> {
        type Stamp = (PathBuf, u64, SystemTime);
        static LAST: Mutex<Option<(Stamp, Arc<Pack>)>> = Mutex::new(None);

        let file = path.metadata().ok();
        let stamp = file.and_then(|it| Some((path.to_owned(), it.len(), it.modified().ok()?)));
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(old, _)| Some(&*old) != stamp.as_ref());
        if let Some((_, pack)) = &*last {
            return Ok(Arc::clone(pack));
        }
        let pack = Self::read(&read_limited(path, PACK_BYTES)?);
        let pack = Arc::new(pack.map_err(|error| error.in_file(path))?);
        *last = stamp.map(|stamp| (stamp, Arc::clone(&pack)));
        Ok(pack)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        // Counted by their signatures, since the zip's own list takes memory for each.
        if bytes.windows(4).filter(|&it| it == b"PK\x01\x02").nth(PACK_FILES).is_some() {
            return Err(too_many_files());
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let version = str::from_utf8(zip.comment()).ok().and_then(|it| it.strip_prefix(LABEL));
        if let Some(version) =
            version.and_then(|it| it.parse().ok()).filter(|&it: &u32| it > VERSION)
        {
            return Err(Error::new(tr!(
                "the pack has version {0}, newer than {1}, the last that this program reads",
                version,
                VERSION
            )));
        }
        if zip.decompressed_size().is_some_and(|size| size > PACK_BYTES.into()) {
            return Err(too_large());
        }
        let (mut files, mut room) = (BTreeMap::new(), PACK_BYTES);
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).map_err(unreadable)?;
            let written = file.name().map_err(unreadable)?.into_owned();
            let fault = |cause: &str| Error::new(format!("{}: {cause}", excerpt(&written)));
            let name = key(&written).map_err(|_| fault(tr!("its name leads out of the pack")))?;
            if file.is_symlink() {
                return Err(fault(tr!("it is a link, and a pack holds only files")));
            }
            let mut contents = Vec::new();
            let read = (&mut file).take(room + 1).read_to_end(&mut contents);
            read.map_err(|error| fault(&tr!("it is damaged: {0}", error)))?;
            room = room.checked_sub(contents.len() as u64).ok_or_else(too_large)?;
            if !file.is_dir() && files.insert(name, contents.into()).is_some() {
                return Err(fault(tr!("two files have this name")));
            }
        }
        let root = root_of(&files)?;
        let inside = |(name, contents): (PathBuf, _)| {
            Some((name.strip_prefix(&root).ok()?.to_owned(), contents))
        };
        Ok(Self(files.into_iter().filter_map(inside).collect()))
    }

    pub fn file(&self, name: &Name) -> Option<Arc<[u8]>> {
        self.0.get(&key(&name.path().to_string_lossy()).ok()?).cloned()
    }

    pub fn names(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }
}

/// The same files give the same bytes, on any system and at any time.
pub fn write(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    if files.len() > PACK_FILES {
        return Err(too_many_files());
    }
    if files.values().map(|it| it.len() as u64).sum::<u64>() > PACK_BYTES {
        return Err(too_large());
    }
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let pack = || -> std::result::Result<_, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(format!("{LABEL}{VERSION}"))?;
        for (name, contents) in files {
            zip.start_file(name, options)?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(|error| Error::new(tr!("it can't be packed: {0}", error)))
}

/// macOS writes an accent apart from its letter, and people type them as one.
fn key(name: &str) -> Result<PathBuf> {
    Ok(Name::new(&String::from_iter(name.nfc()))?.path().to_owned())
}

/// The adventure's folder, which is the zip's top or, as most programs make them, inside that.
fn root_of<T>(files: &BTreeMap<PathBuf, T>) -> Result<PathBuf> {
    let marks = files.keys().filter(|it| MARKS_OF_A_FOLDER.iter().any(|mark| it.ends_with(mark)));
    let mut folders: Vec<_> = marks.filter_map(|it| it.parent()).collect();
    folders.sort_by_key(|folder| (folder.iter().count(), *folder));
    folders.dedup();
    match folders[..] {
        [] => Err(Error::new(tr!("it isn't an adventure: it has no locations.json"))),
        [one, other, ..] if one.iter().count() == other.iter().count() => {
            let [one, other] = [one, other].map(|it| excerpt(&it.to_string_lossy()));
            Err(Error::new(tr!("it holds more than one adventure: {0} and {1}", one, other)))
        }
        [folder, ..] => Ok(folder.to_owned()),
    }
}

fn unreadable(error: ZipError) -> Error {
    Error::new(match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => {
            tr!("it is cut short, damaged or no zip at all: ask for it again").to_owned()
        }
        _ => tr!("it can't be unpacked ({0}): it must be a plain zip, with no password", error),
    })
}

fn too_many_files() -> Error {
    Error::new(tr!("the pack has too many files: the limit is {0}", PACK_FILES))
}

fn too_large() -> Error {
    Error::new(tr!("the pack is too large unpacked: the limit is {0} MiB", PACK_BYTES >> 20))
}
