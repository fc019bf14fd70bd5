//! Links units into a program, a library or a pack.

mod archive;
mod cc;
mod pack;
mod program;
mod select;

use std::path::{Path, PathBuf};

pub use archive::{make_archive, object_archive, write_object_archive};
pub use cc::{C_FLAGS, C_LIBRARIES, compile_c};
pub use pack::make_pack;
pub use program::link_program;

use crate::error::{Error, Result};

/// What is left to link once the sources are compiled, in the order of the command line.
#[derive(Default, Hash)]
pub struct Inputs {
    /// `.cmx` and `.cmxa` files; for a pack, `.cmi` files too.
    pub units: Vec<PathBuf>,
    pub native: Vec<Native>,
}

#[derive(Hash)]
pub enum Native {
    File(PathBuf),
    /// As `-cclib` gives it: text for the shell.
    Option(String),
}

impl Native {
    pub fn file(&self) -> Option<&PathBuf> {
        if let Native::File(path) = self { Some(path) } else { None }
    }
}

/// The `.o` of a `.cmx`, or the `.a` of a `.cmxa`.
fn code_beside(path: &Path, extension: &str) -> Result<PathBuf> {
    let code = path.with_extension(extension);
    if code.is_file() {
        return Ok(code);
    }
    let (code, path) = (code.display(), path.display());
    Err(Error::with_hint(
        format!("{code}, the code of {path}, is missing"),
        format!("Rebuild {path}."),
    ))
}
