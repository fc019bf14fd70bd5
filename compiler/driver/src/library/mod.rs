//! The files that travel with the compiler: the compiled Stdlib, the runtime and its C headers.

mod build;
mod unpack;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use build::{build_runtime, build_stdlib, options_for as library_options};

use crate::error::{Error, Result};
use crate::files;
use crate::search::Found;

pub const RUNTIME_OBJECT: &str = "mlc-runtime.o";
/// The same with the primitives of `Unix`, which take time to link and suit no static program.
pub const UNIX_RUNTIME_OBJECT: &str = "mlc-runtime-unix.o";
pub const SHARED_OBJECT: &str = "mlc-shared.o";
/// Holds a digest of all the other files, in hexadecimal.
const FINGERPRINT: &str = "mlc-fingerprint";
const HEADER_FOLDER: &str = "caml";

#[derive(Clone)]
pub enum Library {
    /// Names and contents, sorted by name.
    Embedded(&'static [(&'static str, &'static [u8])]),
    Folder(PathBuf),
}

impl Library {
    pub(crate) fn find(&self, name: &str) -> Option<Found> {
        let bytes = match self {
            Library::Embedded(files) => {
                Cow::Borrowed(files[files.binary_search_by_key(&name, |file| file.0).ok()?].1)
            }
            Library::Folder(folder) => std::fs::read(folder.join(name)).ok()?.into(),
        };
        Some(Found { path: Path::new("<library>").join(name), bytes, is_built_in: true })
    }

    pub(crate) fn file(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        let missing = || Error::new(format!("The built-in library lacks {name}"));
        Ok(self.find(name).ok_or_else(missing)?.bytes)
    }

    /// Sorted.
    pub fn names(&self) -> Result<Vec<String>> {
        let folder = match self {
            Library::Embedded(files) => {
                return Ok(files.iter().map(|file| file.0.into()).collect());
            }
            Library::Folder(folder) => folder,
        };
        let paths = [files::list(folder)?, files::list(&folder.join(HEADER_FOLDER))?].concat();
        let paths = paths.iter().filter(|path| path.is_file());
        let names = paths.filter_map(|path| path.strip_prefix(folder).ok()?.to_str());
        let mut names: Vec<_> = names.map(String::from).collect();
        names.sort();
        Ok(names)
    }

    pub(crate) fn header_names(&self) -> Result<Vec<String>> {
        Ok(self.names()?.into_iter().filter(|name| name.ends_with(".h")).collect())
    }

    pub(crate) fn fingerprint(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.file(FINGERPRINT)?).into_owned())
    }
}
