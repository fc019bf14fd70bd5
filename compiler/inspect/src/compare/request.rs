//! The command line of `mlc compare`.

use std::ffi::OsString;
use std::io::{self, Error};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const USAGE: &str = "\
Usage: mlc compare [OPTION]... FILE.ml|DIR...

Builds each program with mlc and with ocamlopt, runs both, and shows any difference in output or
exit status. Exits with 0 if all agree, 1 if some differ, 2 if some could not be compared.
A first line (* flags: ... *) in a program gives flags to both compilers.

  --ocamlopt PATH    the reference compiler (default: ocamlopt, on PATH)
  --timeout SECONDS  the limit on each compilation and each run (default: 60)
  --time             add a table of compile time, run time and peak memory
  --runs N           with --time, take the best of N interleaved rounds (default: 3)
  --mlc-flag FLAG    give this flag to mlc alone, as in --mlc-flag -O0
";

pub struct Request {
    pub programs: Vec<PathBuf>,
    pub ocamlopt: PathBuf,
    pub timeout: Duration,
    pub time: bool,
    pub runs: u32,
    pub mlc_flags: Vec<OsString>,
}

impl Request {
    /// `None` if the arguments ask for help.
    pub fn parse(arguments: &[OsString]) -> io::Result<Option<Request>> {
        let mut request = Request {
            programs: Vec::new(),
            ocamlopt: "ocamlopt".into(),
            timeout: Duration::from_secs(60),
            time: false,
            runs: 3,
            mlc_flags: Vec::new(),
        };
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let name = argument.to_string_lossy();
            let needs = |what| Error::other(format!("{name} needs {what}"));
            let mut value = || arguments.next().ok_or_else(|| needs("a value"));
            match &*name {
                "-help" | "--help" => return Ok(None),
                "--ocamlopt" => request.ocamlopt = command_path(Path::new(value()?))?,
                "--time" => request.time = true,
                "--mlc-flag" => request.mlc_flags.push(value()?.clone()),
                "--runs" => {
                    let runs = value()?.to_string_lossy().parse().ok().filter(|&runs| runs > 0);
                    request.runs = runs.ok_or_else(|| needs("a whole number above zero"))?;
                }
                "--timeout" => {
                    let seconds = value()?.to_string_lossy().parse().ok().filter(|&it| it > 0.0);
                    let limit = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
                    request.timeout = limit.ok_or_else(|| needs("a number above zero"))?;
                }
                _ if name.starts_with('-') => {
                    return Err(Error::other(format!("Unknown option {name}; see --help")));
                }
                _ => request.programs.extend(programs(Path::new(argument))?),
            }
        }
        if request.programs.is_empty() {
            return Err(Error::other("No programs to compare: name .ml files, or their folders"));
        }
        Ok(Some(request))
    }
}

/// The command is run in another folder.
fn command_path(path: &Path) -> io::Result<PathBuf> {
    if path.components().count() > 1 { std::path::absolute(path) } else { Ok(path.into()) }
}

fn programs(path: &Path) -> io::Result<Vec<PathBuf>> {
    let unreadable = |cause| Error::other(format!("Cannot read {}: {cause}", path.display()));
    let is_program = |path: &Path| path.extension().is_some_and(|extension| extension == "ml");
    if path.metadata().map_err(unreadable)?.is_dir() {
        let entries = path.read_dir().map_err(unreadable)?.flatten();
        let mut found: Vec<_> = entries.map(|it| it.path()).filter(|it| is_program(it)).collect();
        found.sort();
        Ok(found)
    } else if is_program(path) {
        Ok(vec![path.into()])
    } else {
        Err(Error::other(format!("{} is neither an .ml file nor a folder", path.display())))
    }
}
