//! One program under one compiler, in a temporary folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::measure::{Outcome, measure};
use super::request::Request;

/// The same for both compilers, as a program may print its own name.
const EXECUTABLE: &str = "./program.exe";

pub struct Trial {
    folder: TempDir,
    compiler: PathBuf,
    arguments: Vec<OsString>,
    timeout: Duration,
}

impl Trial {
    pub fn new(
        compiler: &Path,
        flags: &[OsString],
        program: &Path,
        request: &Request,
    ) -> io::Result<Trial> {
        let folder = TempDir::with_prefix("mlc-compare")?;
        let text = fs::read(program)?;
        let mut arguments = flags.to_vec();
        arguments.extend(own_flags(&String::from_utf8_lossy(&text)).map(OsString::from));
        for source in [program.with_extension("mli"), program.into()] {
            if let Some(name) = source.file_name().filter(|_| source.is_file()) {
                fs::copy(&source, folder.path().join(name))?;
                arguments.extend(name.as_encoded_bytes().starts_with(b"-").then(|| "-".into()));
                arguments.push(name.into());
            }
        }
        arguments.extend(["-o".into(), EXECUTABLE.into()]);
        Ok(Trial { folder, compiler: compiler.into(), arguments, timeout: request.timeout })
    }

    pub fn compile(&self) -> io::Result<Outcome> {
        let mut command = Command::new(&self.compiler);
        measure(command.args(&self.arguments).current_dir(&self.folder), self.timeout)
    }

    pub fn run(&self) -> io::Result<Outcome> {
        measure(Command::new(EXECUTABLE).current_dir(&self.folder), self.timeout)
    }
}

fn own_flags(text: &str) -> impl Iterator<Item = &str> {
    let flags = text.strip_prefix("(* flags:").and_then(|rest| rest.split_once("*)"));
    flags.unwrap_or_default().0.split_whitespace()
}
