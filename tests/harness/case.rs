//! One test program, copied into a temporary folder.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::Failed;
use similar::TextDiff;
use tempfile::TempDir;

/// Only so that a hang is a failure.
const SECONDS_ALLOWED: &str = "300";
const SHOWN_LINES: usize = 60;
/// Any other variable might change what a tool prints, as `CI` does for dune.
const INHERITED_VARIABLES: [&str; 5] = ["HOME", "OCAMLLIB", "PATH", "TMPDIR", "XDG_CACHE_HOME"];

pub struct Case {
    pub path: PathBuf,
    folder: TempDir,
    /// Its own flags, and the names of its files.
    arguments: Vec<OsString>,
}

pub fn mlc() -> OsString {
    std::env::var_os("MLC").unwrap_or(env!("CARGO_BIN_EXE_mlc").into())
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// A command that runs in `folder`, the same wherever the tests are started from.
pub fn isolated(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let inherited = INHERITED_VARIABLES.map(|name| Some((name, std::env::var_os(name)?)));
    let mut command = Command::new("timeout");
    command.arg(SECONDS_ALLOWED).arg(program).current_dir(folder).stdin(Stdio::null());
    command.env_clear().envs(inherited.into_iter().flatten());
    command
}

impl Case {
    pub fn new(path: PathBuf) -> Result<Case, Failed> {
        let folder = TempDir::new()?;
        let source = text(&fs::read(&path)?);
        let flags = source.strip_prefix("(* flags:").and_then(|rest| rest.split_once("*)"));
        let flags = flags.unwrap_or_default().0.split_whitespace();
        let mut arguments: Vec<_> = flags.map(OsString::from).collect();
        for file in ["c", "mli", "ml"].map(|extension| path.with_extension(extension)) {
            if let Some(name) = file.file_name().filter(|_| file.exists()) {
                // The object of `x.c` would take the place of that of `x.ml`.
                let is_c = file.extension().is_some_and(|extension| extension == "c");
                let name = if is_c { OsStr::new("c_stubs.c") } else { name };
                fs::copy(&file, folder.path().join(name))?;
                arguments.push(name.into());
            }
        }
        Ok(Case { path, folder, arguments })
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        isolated(program, self.folder.path())
    }

    pub fn compile(&self, compiler: &OsStr, flags: &[&str]) -> Result<Output, Failed> {
        Ok(self.command(compiler).args(flags).args(&self.arguments).output()?)
    }

    /// The same, where a failure fails the test.
    pub fn build(&self, compiler: &OsStr, flags: &[&str]) -> Result<Output, Failed> {
        let output = self.compile(compiler, flags)?;
        if !output.status.success() {
            let (flags, messages) = (flags.join(" "), text(&output.stderr));
            return Err(format!("compiling with {flags}: {}\n{messages}", output.status).into());
        }
        Ok(output)
    }

    pub fn expected(&self) -> Option<Vec<u8>> {
        fs::read(self.path.with_extension("expected")).ok()
    }

    pub fn record(&self, expected: &[u8]) -> Result<(), Failed> {
        Ok(fs::write(self.path.with_extension("expected"), expected)?)
    }

    pub fn expect(&self, found: &[u8], context: &str) -> Result<(), Failed> {
        let expected = self.expected().ok_or("it has no .expected file: record or bless it")?;
        if expected == found {
            return Ok(());
        }
        let (expected, found) = (text(&expected), text(found));
        let difference = TextDiff::from_lines(&expected, &found);
        let lines = difference.unified_diff().header("expected", "found").to_string();
        let shown: Vec<_> = lines.lines().take(SHOWN_LINES).collect();
        Err(format!("{context}\n{}", shown.join("\n")).into())
    }
}
