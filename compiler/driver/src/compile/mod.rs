//! The pipeline for one source file.

mod emit;
mod front;
mod imports;
mod middle;

use std::path::{Path, PathBuf};

pub use emit::{Emission, generate};
pub use front::{dependencies, only_defines, used_modules};
pub use imports::rename_units;
use middle::Optimized;
use mlc_base::{Diagnostic, SourceFile, Symbol, Warning};
use mlc_codegen::ValueTypes;
use mlc_inspect::Stages;
use mlc_typing::Typer;

use crate::error::{Error, Result};
use crate::formats::UnitFile;
use crate::options::{Options, SourceKind, with_suffix};
use crate::plan::Task;
use crate::report::Report;
use crate::search::{SearchPath, file_name, unit_name};

#[derive(Clone)]
pub struct Job {
    pub kind: SourceKind,
    pub path: PathBuf,
    /// The name in messages and in the program.
    pub shown_path: PathBuf,
    /// The outputs' path without their extension, which also gives the unit its name.
    pub prefix: PathBuf,
}

impl Job {
    pub fn new(kind: SourceKind, path: &Path, output: &Path) -> Job {
        Job { kind, path: path.into(), shown_path: path.into(), prefix: output.with_extension("") }
    }

    pub fn in_folder(task: &Task, folder: &Path) -> Job {
        Job::new(task.kind, &task.path, &folder.join(file_name(&task.unit, "cmx")))
    }

    pub fn unit(&self) -> Symbol {
        unit_name(&self.prefix)
    }

    pub fn output(&self, suffix: &str) -> PathBuf {
        with_suffix(&self.prefix, suffix)
    }
}

/// The state that the stages share.
pub struct Compilation<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    pub search: &'a SearchPath,
    pub report: Report<'a>,
    pub source: SourceFile,
    pub typer: Typer,
    pub notes: Notes,
}

/// What the early stages leave for listings, debuggers and the explorer.
#[derive(Default)]
pub struct Notes {
    /// The names of the fields of the unit's block.
    pub fields: Vec<Symbol>,
    pub types: Option<ValueTypes>,
    pub stages: Option<Stages>,
}

pub fn compile(job: &Job, options: &Options, search: &SearchPath) -> Result<()> {
    prepare(job, options, search)?.map_or(Ok(()), Emission::finish)
}

/// Does all that other units wait for, and gives what is left to do.
pub fn prepare<'a>(
    job: &'a Job,
    options: &'a Options,
    search: &'a SearchPath,
) -> Result<Option<Emission<'a>>> {
    let source = front::read_source(&job.path, &job.shown_path, options)?;
    let mut compilation = Compilation::new(job, options, search, source);
    let (result, product) = match job.kind {
        SourceKind::Interface => (compilation.interface().map(|()| None), ".cmi"),
        SourceKind::Implementation => (compilation.implementation(), ".cmx"),
    };
    let Compilation { report, source, typer, notes, .. } = compilation;
    discard(typer, options.leak && !matches!(result, Ok(Some(_))));
    if let Ok(Some(Optimized { unit, info, exports })) = result {
        let unit_file = UnitFile::encode(&info, &[&exports]);
        return Ok(Some(Emission { job, options, report, source, notes, unit, unit_file }));
    }
    report.write_dumps(&job.output(product))?;
    result.map(|_| None)
}

/// Freeing pays only if a later stage can use the memory.
fn discard<T>(value: T, leaks: bool) {
    if leaks {
        std::mem::forget(value);
    }
}

impl<'a> Compilation<'a> {
    pub fn new(
        job: &'a Job,
        options: &'a Options,
        search: &'a SearchPath,
        source: SourceFile,
    ) -> Compilation<'a> {
        let unit = job.unit();
        let mut typer = Typer::new(unit, Box::new(search.clone()), options.typing.clone());
        if !is_module_name(&unit) {
            let message =
                format!("{unit:?} is not a module name, so no other unit can use this one.");
            typer.reporter.warn(Warning::BadModuleName, mlc_base::Span::NONE, message);
        }
        let report = Report::new(&options.report, &job.shown_path);
        let notes =
            Notes { stages: options.records_stages.then(Stages::default), ..Notes::default() };
        Compilation { job, options, search, report, source, typer, notes }
    }

    /// Prints the warnings so far, and then any error.
    pub fn check<T>(&mut self, result: std::result::Result<T, Box<Diagnostic>>) -> Result<T> {
        match result {
            // A fatal warning stops nothing until `finish_checks`, so that all are shown.
            Ok(value) if self.typer.reporter.has_fatal() => Ok(value),
            Ok(value) => self.finish_checks().map(|()| value),
            Err(error) => {
                self.typer.reporter.diagnostics.push(*error);
                self.finish_checks().and(Err(Error::Reported))
            }
        }
    }

    /// Fails if a warning counts as an error.
    pub fn finish_checks(&mut self) -> Result<()> {
        self.report.diagnostics(&self.source, &std::mem::take(&mut self.typer.reporter.diagnostics))
    }
}

fn is_module_name(name: &str) -> bool {
    let is_inner = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '\'';
    name.starts_with(char::is_uppercase) && name.chars().all(is_inner)
}
