//! `mlc disassemble`, `mlc explore` and `mlc compare`, which leave nothing beside the sources.

mod disassemble;
mod explore;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use disassemble::disassemble;
pub use explore::explore;
use mlc_base::{HashSet, IndexSet, Symbol, with_stack};

use crate::compile::{self, Emission, Job};
use crate::error::{Error, Result};
use crate::files::Scratch;
use crate::library::Library;
use crate::options::{Options, Role, SourceKind};
use crate::plan::source_kind;
use crate::search::{SearchPath, file_name, unit_name};

/// Gives the exit status.
pub fn compare(arguments: &[OsString], library: &Library) -> Result<i32> {
    let (options, scratch) = (Options::new(Role::Mlc), Scratch::new()?);
    Ok(mlc_inspect::compare(arguments, &|main| sources(main, &options, library), scratch.path()))
}

/// The sources beside `main` that it needs, in link order, and then `main` itself.
fn sources(main: &Path, options: &Options, library: &Library) -> Vec<PathBuf> {
    let mut search = SourceSearch { options, library, seen: HashSet::default(), found: Vec::new() };
    search.add_unit(main);
    search.found
}

struct SourceSearch<'a> {
    options: &'a Options,
    library: &'a Library,
    seen: HashSet<Symbol>,
    found: Vec<PathBuf>,
}

impl SourceSearch<'_> {
    fn add_unit(&mut self, implementation: &Path) {
        let is_main = self.seen.is_empty();
        if !self.seen.insert(unit_name(implementation)) {
            return;
        }
        let interface = Some(implementation.with_extension("mli")).filter(|path| path.is_file());
        let implementation =
            Some(implementation.into()).filter(|it: &PathBuf| is_main || it.is_file());
        for path in interface.into_iter().chain(implementation) {
            let kind = source_kind(&path).unwrap_or(SourceKind::Implementation);
            for unit in compile::used_modules(&path, kind, self.options) {
                let beside = path.with_file_name(file_name(&unit, "ml"));
                // A `queue.ml` may hide `Queue`, or be just one of a folder's separate programs.
                if library_unit(&unit, self.library).is_none()
                    || compile::only_defines(&beside, self.options)
                {
                    with_stack(|| self.add_unit(&beside));
                }
            }
            self.found.push(path);
        }
    }
}

/// The built-in unit that a module name stands for.
fn library_unit(module: &str, library: &Library) -> Option<Symbol> {
    let units = [format!("Stdlib__{module}"), module.into()];
    units.into_iter().find(|unit| library.find(&file_name(unit, "cmx")).is_some()).map(Symbol::from)
}

/// The files of the command line, with the sources that they need before them.
fn program_files(named: &[PathBuf], options: &Options, library: &Library) -> Vec<PathBuf> {
    let with_needs = |path: &PathBuf| match source_kind(path) {
        Some(SourceKind::Implementation) => sources(path, options, library),
        _ => vec![path.clone()],
    };
    named.iter().flat_map(with_needs).collect::<IndexSet<_>>().into_iter().collect()
}

/// Compiles the sources into a temporary folder, and hands over the last before its code is made.
fn with_last_unit<T>(
    files: &[PathBuf],
    options: &Options,
    library: &Library,
    inspect: impl FnOnce(Emission) -> Result<T>,
) -> Result<T> {
    let scratch = Scratch::new()?;
    let search =
        SearchPath::new(&options.search, library).with_folders([scratch.path()].into_iter());
    let job = |path: &PathBuf| {
        let output = scratch.path().join(file_name(&unit_name(path), "cmx"));
        Some(Job::new(source_kind(path)?, path, &output))
    };
    let mut jobs: Vec<Job> = files.iter().filter_map(job).collect();
    let no_code = || Error::new("There is no code to show: name an .ml file last");
    let last = jobs.pop().ok_or_else(no_code)?;
    let plain = Options { records_stages: false, ..options.clone() };
    jobs.iter().try_for_each(|job| compile::compile(job, &plain, &search))?;
    inspect(compile::prepare(&last, options, &search)?.ok_or_else(no_code)?)
}
