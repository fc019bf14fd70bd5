//! One program under one compiler, in a temporary folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::measure::{Outcome, measure};
use super::program::{Program, unreadable};

/// The same for both compilers, as a program may print its own name.
pub const EXECUTABLE: &str = "./program.exe";

pub struct Trial {
    folder: TempDir,
    compiler: PathBuf,
    flags: Vec<OsString>,
    /// The copies of the program's files, in link order.
    pub files: Vec<PathBuf>,
    timeout: Duration,
}

impl Trial {
    pub fn new(
        compiler: &Path,
        flags: &[OsString],
        program: &Program,
        timeout: Duration,
        scratch: &Path,
    ) -> io::Result<Trial> {
        let folder = TempDir::new_in(scratch)?;
        let mut files = Vec::new();
        for source in &program.files {
            let name = Path::new(source.file_name().unwrap_or_default());
            fs::copy(source, folder.path().join(name)).map_err(unreadable(source))?;
            let is_like_flag = name.as_os_str().as_encoded_bytes().starts_with(b"-");
            files.push(if is_like_flag { Path::new(".").join(name) } else { name.into() });
        }
        let text = fs::read(program.main())?;
        let mut flags = flags.to_vec();
        flags.extend(own_flags(&String::from_utf8_lossy(&text)).map(OsString::from));
        Ok(Trial { folder, compiler: command_path(compiler)?, flags, files, timeout })
    }

    pub fn invoke(&self, flags: &[&str], files: &[PathBuf]) -> io::Result<Outcome> {
        let mut command = Command::new(&self.compiler);
        command.args(&self.flags).args(flags).args(files).stdin(Stdio::null());
        measure(command.current_dir(&self.folder), self.timeout)
    }

    pub fn compile(&self) -> io::Result<Outcome> {
        self.invoke(&["-o", EXECUTABLE], &self.files)
    }

    pub fn run(&self, arguments: &[OsString], input: &[u8]) -> io::Result<Outcome> {
        let mut command = Command::new(EXECUTABLE);
        for argument in arguments {
            command.arg(self.bring(argument)?);
        }
        let mut file: File = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        measure(command.stdin(file).current_dir(&self.folder), self.timeout)
    }

    /// Makes an argument that names a file in the user's folder name it in this one too.
    fn bring(&self, argument: &OsStr) -> io::Result<OsString> {
        let path = Path::new(argument);
        if path.is_absolute() || !path.is_file() {
            return Ok(argument.into());
        }
        if path.components().any(|part| part == Component::ParentDir) {
            return Ok(std::path::absolute(path)?.into());
        }
        let copy = self.folder.path().join(path);
        copy.parent().map(fs::create_dir_all).transpose()?;
        fs::write(copy, fs::read(path)?).map(|()| argument.into())
    }

    pub fn read(&self, name: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        fs::read(self.folder.path().join(name))
    }
}

/// The command is run in another folder.
fn command_path(path: &Path) -> io::Result<PathBuf> {
    if path.components().count() > 1 { std::path::absolute(path) } else { Ok(path.into()) }
}

fn own_flags(text: &str) -> impl Iterator<Item = &str> {
    let flags = text.strip_prefix("(* flags:").and_then(|rest| rest.split_once("*)"));
    flags.unwrap_or_default().0.split_whitespace()
}
