//! Reads that stop at a limit, and writes that leave the old file or the new one, never a mix.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Error, Result};

/// Reads a whole file, unless it has more than `limit` bytes or never ends.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |error| failure(tr!("can't be read"), path, &error);
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve_exact(size as usize);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(too_large(limit).in_file(path));
    }
    Ok(bytes)
}

pub(super) fn too_large(limit: u64) -> Error {
    Error::new(match limit >> 20 {
        0 => tr!("the file is too large: the limit is {0} bytes", limit),
        mebibytes => tr!("the file is too large: the limit is {0} MiB", mebibytes),
    })
}

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
/// Its folder must exist.
pub fn write_atomic(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Staged::new(path, bytes.as_ref())?.commit()
}

/// As [`write_atomic`], but it fails rather than replace anything.
pub(super) fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = Staged::new(path, bytes)?.file.persist_noclobber(path);
    written.map(drop).map_err(|error| unwritable(path, &error.error))
}

/// Replaces several files, in order. None changes unless all the new bytes fit on the disk.
pub fn write_together(files: &[(&Path, &[u8])]) -> Result<()> {
    let staged = files.iter().rev().map(|(path, bytes)| Staged::new(path, bytes));
    staged.collect::<Result<Vec<_>>>()?.into_iter().rev().try_for_each(Staged::commit)
}

/// A file's new bytes, safely on the disk beside it. Dropping this leaves the file as it was.
pub(super) struct Staged {
    file: NamedTempFile,
    target: PathBuf,
    shown: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        let staged = link_target(path).and_then(|target| Ok((stage(&target, bytes)?, target)));
        let (file, target) = staged.map_err(|error| unwritable(path, &error))?;
        Ok(Self { file, target, shown: path.to_owned() })
    }

    pub fn commit(self) -> Result<()> {
        let mut draft = self.file.into_temp_path();
        rename(&draft, &self.target).map_err(|error| unwritable(&self.shown, &error))?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

/// On Windows a virus scanner or an indexer holds a new file for a moment, so this waits for it.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(cfg!(windows), || fs::rename(from, to), std::thread::sleep)
}

fn patiently(
    is_windows: bool,
    mut attempt: impl FnMut() -> io::Result<()>,
    mut sleep: impl FnMut(Duration),
) -> io::Result<()> {
    // Access denied, a sharing violation and a lock violation.
    let is_held = |error: &io::Error| matches!(error.raw_os_error(), Some(5 | 32 | 33));
    for milliseconds in [10, 20, 40, 80, 150, 300, 400, 500, 500] {
        match attempt() {
            Err(error) if is_windows && is_held(&error) => {
                sleep(Duration::from_millis(milliseconds))
            }
            outcome => return outcome,
        }
    }
    attempt()
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if !old.is_file() => {
            return Err(io::Error::other(tr!("it isn't an ordinary file")));
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other(tr!("the file is read-only")));
        }
        _ => {}
    }
    // `File::create_new` gives the permissions of any new file, where a temporary one is private.
    let mut file = (tempfile::Builder::new().prefix(".manopla-").suffix(".tmp"))
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions to set, and that is no reason to lose the save.
        file.as_file().set_permissions(old.permissions()).ok();
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Follows `path` through any symbolic links, even to a file that doesn't exist yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(link);
    }
    Err(io::Error::other(tr!("its symbolic links go round in a circle")))
}

/// The folder that holds `path`, which is the current one for a bare name.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Error {
    failure(tr!("can't be written"), path, error)
}

fn failure(what: &str, path: &Path, error: &io::Error) -> Error {
    let why = match error.kind() {
        io::ErrorKind::NotFound => tr!("no such file or folder").to_owned(),
        io::ErrorKind::IsADirectory => tr!("it is a folder").to_owned(),
        io::ErrorKind::StorageFull => tr!("the disk is full").to_owned(),
        io::ErrorKind::PermissionDenied => tr!("permission denied").to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => tr!("the disk is read-only").to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("{what}: {why}")).in_file(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a rename succeeds that fails `times` with `code`, and how long that takes.
    fn held(is_windows: bool, code: i32, times: usize) -> (bool, Duration) {
        let mut failures = (0..times).map(|_| Err(io::Error::from_raw_os_error(code)));
        let mut slept = Duration::ZERO;
        let outcome = patiently(is_windows, || failures.next().unwrap_or(Ok(())), |it| slept += it);
        (outcome.is_ok(), slept)
    }

    #[test]
    fn a_file_that_windows_holds_is_waited_for_but_not_for_ever() {
        assert_eq!(held(true, 32, 3), (true, Duration::from_millis(70)));
        assert_eq!(held(true, 5, 100), (false, Duration::from_secs(2)));
        assert_eq!(held(true, 112, 1), (false, Duration::ZERO));
        assert_eq!(held(false, 5, 1), (false, Duration::ZERO));
    }
}
