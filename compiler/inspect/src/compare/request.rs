//! The command line of `mlc compare`.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Error, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::measure::is_readable_within;
use super::program::{Finder, Program, unreadable};
use super::stage::Stage;

pub const USAGE: &str = "\
Usage: mlc compare [OPTION]... FILE.ml|DIR... [-- ARGUMENT...]

Builds each program with mlc and with ocamlopt, runs both, and shows any difference in output or
exit status. Exits with 0 if all agree, 1 if some differ, 2 if some could not be compared.
A program takes in the modules beside it that it uses, and a first line (* flags: ... *) gives
flags to both compilers. It runs in a temporary folder, with the files that its arguments name.

  --stage STAGE      run nothing, and show one stage side by side:
                     parsetree, interface, lambda, clambda, asm or startup
  --width COLUMNS    of that view (default: the terminal's)
  --stdin FILE       the programs' input; - waits for all of mlc's (default: what is sent at once)
  --with FILE        add this .ml, .mli or .c file to each program
  --json             print the results as JSON, and the progress on standard error
  --ocamlopt PATH    the reference compiler (default: ocamlopt, on PATH)
  --timeout SECONDS  the limit on each compilation and each run (default: 60)
  --time             add a table of compile time, run time and peak memory
  --runs N           with --time, take the best of N interleaved rounds (default: 3)
  --mlc-flag FLAG    give this flag to mlc alone, as in --mlc-flag -O0
";

/// An inherited pipe may stay open and silent for good.
const INPUT_PATIENCE: Duration = Duration::from_millis(200);

pub struct Request {
    pub programs: Vec<Program>,
    pub arguments: Vec<OsString>,
    pub input: Vec<u8>,
    pub stage: Option<Stage>,
    pub width: Option<usize>,
    pub json: bool,
    pub ocamlopt: PathBuf,
    pub timeout: Duration,
    pub time: bool,
    pub runs: u32,
    pub mlc_flags: Vec<OsString>,
}

impl Request {
    /// `None` if the arguments ask for help.
    pub fn parse(arguments: &[OsString], find: Finder) -> io::Result<Option<Request>> {
        let mut request = Request {
            programs: Vec::new(),
            arguments: Vec::new(),
            input: Vec::new(),
            stage: None,
            width: None,
            json: false,
            ocamlopt: "ocamlopt".into(),
            timeout: Duration::from_secs(60),
            time: false,
            runs: 3,
            mlc_flags: Vec::new(),
        };
        let (mut input, mut shared) = (None, Vec::new());
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let word = argument.to_string_lossy();
            let (name, joined) = match word.split_once('=') {
                Some((name, value)) => (name, Some(OsString::from(value))),
                None => (&*word, None),
            };
            let value = || joined.or_else(|| arguments.next().cloned());
            let value = || value().ok_or_else(|| needs(name, "a value"));
            match name {
                "-help" | "--help" => return Ok(None),
                "--" => request.arguments.extend(arguments.by_ref().cloned()),
                "--json" => request.json = true,
                "--time" => request.time = true,
                "--stdin" => input = Some(PathBuf::from(value()?)),
                "--with" => shared.push(PathBuf::from(value()?)),
                "--ocamlopt" => request.ocamlopt = value()?.into(),
                "--mlc-flag" => request.mlc_flags.push(value()?),
                "--stage" | "--width" | "--runs" | "--timeout" => {
                    request.set(name, &value()?.to_string_lossy())?;
                }
                _ if name.starts_with('-') => {
                    return Err(Error::other(format!("Unknown option {name}; see --help")));
                }
                _ => request.programs.extend(Program::all_at(Path::new(argument), find)?),
            }
        }
        if request.programs.is_empty() {
            return Err(Error::other("No programs to compare: name .ml files, or their folders"));
        }
        for program in &mut request.programs {
            let added: Vec<_> = shared.iter().filter(|it| !program.files.contains(it)).collect();
            program.files.splice(..0, added.into_iter().cloned());
        }
        if request.stage.is_none() {
            request.input = read_input(input.as_deref())?;
        }
        Ok(Some(request))
    }

    fn set(&mut self, name: &str, value: &str) -> io::Result<()> {
        let count = value.parse().ok().filter(|&count: &u16| count > 0);
        let count = count.ok_or_else(|| needs(name, "a whole number above zero"));
        match name {
            "--stage" => {
                let stages = "one of parsetree, interface, lambda, clambda, asm and startup";
                self.stage = Some(Stage::named(value).ok_or_else(|| needs(name, stages))?);
            }
            "--width" => self.width = Some(count?.into()),
            "--runs" => self.runs = count?.into(),
            _ => {
                let seconds = value.parse().ok().filter(|&seconds| seconds > 0.0);
                let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                self.timeout = limit.ok_or_else(|| needs(name, "a number above zero"))?;
            }
        }
        Ok(())
    }
}

fn needs(option: &str, what: &str) -> Error {
    Error::other(format!("{option} needs {what}"))
}

fn read_input(path: Option<&Path>) -> io::Result<Vec<u8>> {
    if let Some(path) = path.filter(|&path| path != "-") {
        return fs::read(path).map_err(unreadable(path));
    }
    let (mut stdin, mut input) = (io::stdin(), Vec::new());
    let is_sent =
        !io::IsTerminal::is_terminal(&stdin) && is_readable_within(stdin.as_fd(), INPUT_PATIENCE)?;
    if is_sent || path.is_some() {
        stdin.read_to_end(&mut input)?;
    }
    Ok(input)
}
