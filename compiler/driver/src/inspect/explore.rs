//! `mlc explore`: writes the page that shows a file beside all its stages.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mlc_inspect::{Listing, Program, Subject};

use super::{program_files, with_last_unit};
use crate::command_line::{self, Action, COMPILER_FLAGS, Flag, Section};
use crate::compiler::refuse_to_overwrite;
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::library::Library;
use crate::options::{Goal, Options, Query, Role};
use crate::report::to_stdout;

const USAGE: &str = "\
Usage: mlc explore [FLAG]... [FILE]... FILE.ml [-o PAGE.html] [--ocamlopt PATH]

Writes one self-contained page (default: FILE.html, in the current folder) on which the source
stands beside each stage, and beside ocamlopt's if that is on PATH. It takes in the modules beside
FILE.ml that it uses. The flags are mlc's; with -O0 every function is there, as it was written.
";

const REFERENCE: &str = "--ocamlopt";
const FLAGS: Section<Options> =
    Section { title: "Exploring", flags: &[Flag("--ocamlopt <path>", "", Action::Ignore)] };
const NOT_FOR_OCAMLOPT: [&str; 4] = ["-O0", "-no-pass", "-dump-pass", "-dcheck"];

pub fn explore(arguments: &[OsString], library: &Library) -> Result<()> {
    let mut options = Options { records_stages: true, ..Options::new(Role::Mlc) };
    let sections = [&[&FLAGS], COMPILER_FLAGS].concat();
    let given =
        command_line::parse(&sections, arguments.to_vec(), &mut options, Options::add_file)?;
    if options.goal == Goal::Query(Query::Help) {
        return to_stdout(USAGE);
    }
    let program = Program { files: program_files(&options.named_files(), &options, library) };
    let ocamlopt = given.iter().rfind(|(name, _)| name == REFERENCE);
    let ocamlopt = ocamlopt.map_or(Path::new("ocamlopt"), |(_, path)| Path::new(path));
    let scratch = Scratch::new()?;
    let flags = [&forwarded(&given, &[])[..], &forwarded(&given, &NOT_FOR_OCAMLOPT)];
    with_last_unit(&program.files, &options, library, |unit| {
        let default = || PathBuf::from(program.main().file_name().unwrap_or_default());
        let output = options.output.clone().unwrap_or_else(|| default().with_extension("html"));
        refuse_to_overwrite(&output, program.files.iter())?;
        let compiled = unit.machine_code(true);
        let subject = Subject {
            source: &unit.source,
            stages: unit.notes.stages.as_ref().expect("they were recorded"),
            listing: Listing { shows_bytes: false, ..unit.listing(&compiled) },
            program: &program,
            flags,
            ocamlopt,
            scratch: scratch.path(),
        };
        let page = mlc_inspect::page(&subject).map_err(|cause| Error::new(cause.to_string()))?;
        files::write(&output, page.as_bytes())
    })
}

fn absolute(path: &OsString) -> OsString {
    std::path::absolute(path).map_or(path.clone(), Into::into)
}

/// The flags for a compiler that runs in another folder.
fn forwarded(given: &[(String, OsString)], left_out: &[&str]) -> Vec<OsString> {
    let mut words = Vec::new();
    for (name, value) in given {
        match name.as_str() {
            "-o" | "-" | "-args" | "-args0" | REFERENCE => {}
            name if left_out.contains(&name) => {}
            "-I" | "-H" if Path::new(value).is_dir() => {
                words.extend([name.into(), absolute(value)])
            }
            _ if value.is_empty() => words.push(name.into()),
            _ => words.extend([name.into(), value.clone()]),
        }
    }
    words
}
