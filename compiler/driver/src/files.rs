//! Reads files, and writes them whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::interrupt::Guard;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(Error::io("read", path))
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match fs::read(path) {
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
        read => read.map(Some).map_err(Error::io("read", path)),
    }
}

/// The paths in a folder, sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder_or_current(folder)).map_err(Error::io("list", folder))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    Ok(paths)
}

/// The files with these extensions, in those of the folders that can be listed.
pub fn of_kinds<'a>(folders: impl Iterator<Item = &'a Path>, kinds: &[&str]) -> Vec<PathBuf> {
    folders.flat_map(list).flatten().filter(|path| kinds.contains(&extension(path))).collect()
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    folder_or_current(path.parent().unwrap_or(path))
}

/// The empty path stands for the current folder, so that names joined to it stay short.
fn folder_or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, |file| file.as_file().write_all(bytes).map_err(Error::io("write", path)))
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, bytes)?;
    fs::set_permissions(path, Permissions::from_mode(0o755)).map_err(Error::io("write", path))
}

/// Has `fill` make a temporary file, which then takes the place of `path`.
pub fn replace(path: &Path, fill: impl FnOnce(&NamedTempFile) -> Result<()>) -> Result<()> {
    let _guard = Guard::new();
    // A device such as /dev/null is to be written to, not replaced.
    let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let folder = if is_special { std::env::temp_dir() } else { folder_of(path).to_owned() };
    let mut builder = tempfile::Builder::new();
    builder.prefix(".mlc").permissions(Permissions::from_mode(0o666));
    let file = builder.tempfile_in(folder).map_err(Error::io("write", path))?;
    fill(&file)?;
    let moved = match is_special {
        true => fs::read(&file).and_then(|bytes| fs::write(path, bytes)),
        false => file.persist(path).map(drop).map_err(|failure| failure.error),
    };
    moved.map_err(Error::io("write", path))
}

/// A private folder, which is removed even on an interrupt.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        Scratch::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> Result<Scratch> {
        let guard = Guard::new();
        let mut builder = tempfile::Builder::new();
        builder.prefix("mlc").permissions(Permissions::from_mode(0o700));
        let folder = builder.tempdir_in(parent).map_err(Error::io("create a folder in", parent))?;
        guard.remove_on_interrupt(folder.path());
        Ok(Scratch(folder.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let (_guard, path) = (Guard::new(), self.path().join(name));
        if name.contains('/') {
            create_folder(folder_of(&path))?;
        }
        fs::write(&path, bytes).map_err(Error::io("write", &path))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let guard = Guard::new();
        // What cannot be removed is no reason to fail.
        let _ = fs::remove_dir_all(&self.0);
        guard.forget(&self.0);
    }
}
