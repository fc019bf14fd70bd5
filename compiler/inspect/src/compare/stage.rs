//! Gets one stage of a program out of either compiler.

use std::io::{self, Error};
use std::path::PathBuf;

use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SymbolKind};

use super::measure::{Outcome, Status};
use super::trial::{EXECUTABLE, Trial};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    ParseTree,
    Interface,
    Lambda,
    Clambda,
    Assembly,
    Startup,
}

impl Stage {
    const NAMES: [(&str, Stage); 6] = [
        ("parsetree", Stage::ParseTree),
        ("interface", Stage::Interface),
        ("lambda", Stage::Lambda),
        ("clambda", Stage::Clambda),
        ("asm", Stage::Assembly),
        ("startup", Stage::Startup),
    ];

    pub fn named(name: &str) -> Option<Stage> {
        Stage::NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }
}

/// How a program is linked and starts.
pub struct Startup {
    pub listing: String,
    /// The units, in the order in which their entries run.
    pub entries: Vec<String>,
    pub command: Vec<String>,
    /// Those that are loaded, with their sizes.
    pub sections: Vec<(String, u64)>,
    /// The largest first.
    pub functions: Vec<(String, u64)>,
}

const QUIET: [&str; 4] = ["-w", "-a", "-alert", "-all"];

impl Trial {
    fn succeed(&self, flags: &[&str], files: &[PathBuf]) -> io::Result<Outcome> {
        let outcome = self.invoke(&[&QUIET, flags].concat(), files)?;
        match outcome.status {
            Status::Exited(0) => Ok(outcome),
            status => Err(Error::other(format!("{status}\n{}", printable(&outcome.stderr)))),
        }
    }

    /// Compiles what the main file needs.
    pub fn prepare(&self) -> io::Result<()> {
        match &self.files[..self.files.len() - 1] {
            [] => Ok(()),
            others => self.succeed(&["-c"], others).map(drop),
        }
    }

    /// What the compiler prints about the main file.
    pub fn dump(&self, flags: &[&str]) -> io::Result<String> {
        let outcome = self.succeed(flags, &self.files[self.files.len() - 1..])?;
        Ok(printable(&[outcome.stdout, outcome.stderr].concat()))
    }

    /// What an earlier `-S` wrote of the main file.
    pub fn listing(&self) -> io::Result<String> {
        Ok(printable(&self.read(self.files[self.files.len() - 1].with_extension("s"))?))
    }

    pub fn startup(&self) -> io::Result<Startup> {
        let outcome = self.succeed(&["-verbose", "-dstartup", "-o", EXECUTABLE], &self.files)?;
        let log = printable(&outcome.stderr);
        let command =
            log.lines().rev().find_map(|line| line.strip_prefix("+ ")).unwrap_or_default();
        let listing = printable(&self.read(format!("{EXECUTABLE}.startup.s"))?);
        let entries = listing.split_whitespace().filter_map(|word| {
            let symbol = word.trim_end_matches("@PLT").strip_prefix("caml")?;
            ["__entry", ".entry"].iter().find_map(|suffix| symbol.strip_suffix(suffix))
        });
        let bytes = self.read(EXECUTABLE)?;
        let executable = object::File::parse(&*bytes).map_err(Error::other)?;
        Ok(Startup {
            entries: entries.map(String::from).collect(),
            command: command.split_whitespace().map(link_word).collect(),
            sections: sections(&executable),
            functions: functions(&executable),
            listing,
        })
    }
}

/// Without the folders and the random names that differ from run to run.
fn link_word(word: &str) -> String {
    let word = word.trim_matches('\'');
    match word.rsplit('/').next().unwrap_or(word) {
        _ if word.starts_with('-') => word.into(),
        name if name.starts_with("camlstartup") => "startup.o".into(),
        name if name.starts_with(".mlc") => link_word(EXECUTABLE),
        name => name.into(),
    }
}

fn sections(executable: &object::File) -> Vec<(String, u64)> {
    let is_loaded = |flags| match flags {
        SectionFlags::Elf { sh_flags } => sh_flags & u64::from(object::elf::SHF_ALLOC) != 0,
        _ => false,
    };
    let loaded = executable.sections().filter(|section| is_loaded(section.flags()));
    loaded.filter_map(|section| Some((section.name().ok()?.into(), section.size()))).collect()
}

fn functions(executable: &object::File) -> Vec<(String, u64)> {
    let code = executable.symbols().filter(|it| it.kind() == SymbolKind::Text && it.size() > 0);
    let mut functions: Vec<(String, u64)> =
        code.filter_map(|symbol| Some((symbol.name().ok()?.into(), symbol.size()))).collect();
    functions.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    functions
}
