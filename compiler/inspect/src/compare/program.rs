//! The files of one program.

use std::io::{self, Error};
use std::path::{Path, PathBuf};

use mlc_base::HashSet;

/// Gives the sources that a main file needs, in link order, and then the file itself.
pub type Finder<'a> = &'a dyn Fn(&Path) -> Vec<PathBuf>;

pub struct Program {
    /// In link order, so the main file is the last.
    pub files: Vec<PathBuf>,
}

/// For `map_err`.
pub(super) fn unreadable(path: &Path) -> impl FnOnce(Error) -> Error {
    move |cause| Error::other(format!("Cannot read {}: {cause}", path.display()))
}

impl Program {
    pub fn main(&self) -> &Path {
        self.files.last().expect("a program has a main file")
    }

    /// The program of a file; or those of a folder, whose main files are the ones no other uses.
    pub(super) fn all_at(path: &Path, find: Finder) -> io::Result<Vec<Program>> {
        let is_source = |path: &Path| path.extension().is_some_and(|extension| extension == "ml");
        let mut mains: Vec<PathBuf> = if path.metadata().map_err(unreadable(path))?.is_dir() {
            let entries = path.read_dir().map_err(unreadable(path))?.flatten();
            entries.map(|entry| entry.path()).filter(|path| is_source(path)).collect()
        } else if is_source(path) {
            vec![path.into()]
        } else {
            let path = path.display();
            return Err(Error::other(format!("{path} is neither an .ml file nor a folder")));
        };
        mains.sort();
        let mut programs: Vec<_> = mains.iter().map(|main| Program { files: find(main) }).collect();
        let used = programs.iter().flat_map(|program| program.files.iter().rev().skip(1));
        let used: HashSet<PathBuf> = used.cloned().collect();
        programs.retain(|program| !used.contains(program.main()));
        Ok(programs)
    }
}
