//! What the compiler tells of its work: diagnostics, timings and dumps.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use mlc_base::{Diagnostic, SourceFile};

use crate::error::{Error, Result};
use crate::files;
use crate::options::{Dump, ReportOptions, with_suffix};

/// In one write, so that the texts of parallel jobs do not mix.
pub fn to_stderr(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn to_stdout(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Err(Error::Reported),
        written => written.map_err(Error::io("write to", Path::new("standard output"))),
    }
}

/// The report on one file.
pub struct Report<'a> {
    pub options: &'a ReportOptions,
    subject: &'a Path,
    kept_dumps: RefCell<String>,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a ReportOptions, subject: &'a Path) -> Report<'a> {
        Report { options, subject, kept_dumps: RefCell::default() }
    }

    pub fn stage<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        if self.options.timings {
            let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
            to_stderr(&format!("{}: {name:<18} {milliseconds:8.2} ms\n", self.subject.display()));
        }
        result
    }

    pub fn wants(&self, dump: Dump) -> bool {
        self.options.dumps.contains(&dump)
    }

    pub fn dump(&self, dump: Dump, text: impl FnOnce() -> String) {
        if self.wants(dump) {
            self.dump_text(&text());
        }
    }

    pub fn dump_text(&self, text: &str) {
        if self.options.dump_into_file || self.options.dump_folder.is_some() {
            self.kept_dumps.borrow_mut().push_str(text);
        } else {
            to_stderr(text);
        }
    }

    /// Writes the dumps that did not go to standard error, in a file named after `output`.
    pub fn write_dumps(&self, output: &Path) -> Result<()> {
        let text = self.kept_dumps.take();
        if text.is_empty() {
            return Ok(());
        }
        let mut path = with_suffix(output, ".dump");
        if let (Some(folder), Some(name)) = (&self.options.dump_folder, path.file_name()) {
            files::create_folder(folder)?;
            path = folder.join(name);
        }
        files::write(&path, text.as_bytes())
    }

    /// Fails if any of them is fatal.
    pub fn diagnostics(&self, source: &SourceFile, diagnostics: &[Diagnostic]) -> Result<()> {
        if diagnostics.is_empty() {
            return Ok(());
        }
        let colour = self.options.colour.unwrap_or_else(terminal_takes_colour);
        let texts = diagnostics.iter().map(|diagnostic| diagnostic.render(source, colour));
        to_stderr(&texts.collect::<Vec<_>>().join("\n"));
        match diagnostics.iter().any(|diagnostic| diagnostic.severity.is_fatal()) {
            true => Err(Error::Reported),
            false => Ok(()),
        }
    }
}

fn terminal_takes_colour() -> bool {
    let variable = |name| std::env::var(name).unwrap_or_default();
    match variable("OCAML_COLOR").as_str() {
        "always" => true,
        "never" => false,
        _ => {
            let is_refused = !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb";
            io::stderr().is_terminal() && !is_refused
        }
    }
}
