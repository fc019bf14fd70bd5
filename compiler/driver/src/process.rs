//! Runs other programs, and gives the compiler's own threads their stacks.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::error::{Error, Result};
use crate::options::ReportOptions;
use crate::report::to_stderr;

/// Only the pages in use cost memory. Smaller stacks are for systems that limit address space.
const STACK_SIZES: [usize; 3] = [4 << 30, 256 << 20, 16 << 20];

/// Destructors recurse as deep as the input nests, so they need a stack that does not run out.
pub fn spawn_on_large_stack<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: &'scope (impl Fn() -> T + Sync),
) -> ScopedJoinHandle<'scope, T> {
    let spawn = |&size| thread::Builder::new().stack_size(size).spawn_scoped(scope, work).ok();
    STACK_SIZES.iter().find_map(spawn).expect("the system has room for a thread")
}

/// A command whose options may be written for the shell, as those of `-ccopt` and `-pp` are.
pub struct Invocation {
    /// As the shell would read it.
    line: OsString,
    /// Its words, while none needs the shell.
    words: Option<Vec<OsString>>,
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+,-./:=@_".contains(&byte) || !byte.is_ascii()
}

/// Text that the shell reads as this one word.
pub fn shell_word(word: &OsStr) -> OsString {
    if !word.is_empty() && word.as_bytes().iter().all(|&byte| is_plain(byte)) {
        return word.into();
    }
    let pieces: Vec<_> = word.as_bytes().split(|&byte| byte == b'\'').collect();
    let escaped = pieces.join(br"'\''".as_slice());
    OsStr::from_bytes(&[b"'", escaped.as_slice(), b"'"].concat()).into()
}

impl Invocation {
    pub fn new(command: &str) -> Invocation {
        let mut invocation = Invocation { line: Default::default(), words: Some(Vec::new()) };
        invocation.shell_text(command);
        if command.split(' ').next().is_some_and(|first| first.contains('=')) {
            invocation.words = None;
        }
        invocation
    }

    pub fn shell_text(&mut self, text: &str) -> &mut Invocation {
        self.line.push(" ");
        self.line.push(text);
        match &mut self.words {
            Some(words) if text.bytes().all(|byte| byte == b' ' || is_plain(byte)) => {
                words.extend(text.split_ascii_whitespace().map(Into::into));
            }
            _ => self.words = None,
        }
        self
    }

    /// One word, whatever it holds.
    pub fn word(&mut self, word: impl AsRef<OsStr>) -> &mut Invocation {
        let word = word.as_ref();
        self.line.push(" ");
        self.line.push(shell_word(word));
        self.words.iter_mut().for_each(|words| words.push(word.into()));
        self
    }

    /// A path, which the program must not take for a flag.
    pub fn file(&mut self, path: &Path) -> &mut Invocation {
        match path.as_os_str().as_encoded_bytes().first() {
            Some(b'-' | b'@') => self.word(Path::new(".").join(path)),
            _ => self.word(path),
        }
    }

    /// `role` names the program in messages.
    pub fn run(&self, role: &str, report: &ReportOptions) -> Result<()> {
        self.run_with(Stdio::inherit(), role, report).map(drop)
    }

    pub fn output(&self, role: &str, report: &ReportOptions) -> Result<Vec<u8>> {
        self.run_with(Stdio::piped(), role, report)
    }

    fn run_with(&self, stdout: Stdio, role: &str, report: &ReportOptions) -> Result<Vec<u8>> {
        if report.commands {
            to_stderr(&format!("+{}\n", self.line.display()));
        }
        let through_shell = ["sh".into(), "-c".into(), self.line.clone()];
        let words = self.words.as_deref().filter(|words| !words.is_empty());
        let words = words.unwrap_or(&through_shell);
        let program = words[0].display();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::inherit()).stdout(stdout).stderr(Stdio::inherit());
        match command.output() {
            Ok(output) if output.status.success() => Ok(output.stdout),
            // The user's interrupt can reach the command before it reaches this process.
            Ok(output) if output.status.signal() == Some(libc::SIGINT) => Err(Error::Reported),
            Ok(output) => Err(Error::with_hint(
                format!("The {role} failed ({})", output.status),
                "-verbose shows its command line.",
            )),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(Error::with_hint(
                format!("Cannot find the {role}, {program}"),
                "Install it, or put its folder on PATH.",
            )),
            Err(cause) => Err(Error::io("run", words[0].as_ref())(cause)),
        }
    }
}
