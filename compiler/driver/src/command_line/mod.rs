//! Reads a command line by a table of flags, which also gives the text of `-help`.

mod flags;
mod ocamlparam;

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub use flags::COMPILER_FLAGS;
pub use ocamlparam::with_environment_flags;

use crate::error::{Error, Result};
use crate::files;

/// So that a file of arguments that names itself is an error.
const MAX_ARGUMENT_FILES: usize = 1000;

pub enum Action<T> {
    Set(fn(&mut T)),
    Path(fn(&mut T, PathBuf)),
    Text(fn(&mut T, String)),
    Checked(fn(&mut T, &str) -> std::result::Result<(), String>),
    /// Reads more arguments from a file, in which this byte ends each.
    Expand(u8),
    /// The help is the reason.
    Refuse,
    Ignore,
}

/// The names, with `<value>` after each that takes one; the help; and what the flag does.
pub struct Flag<T>(pub &'static str, pub &'static str, pub Action<T>);

pub struct Section<T: 'static> {
    pub title: &'static str,
    pub flags: &'static [Flag<T>],
}

impl<T> Flag<T> {
    /// If the flag has this name, whether it takes a value.
    fn takes_value(&self, name: &[u8]) -> Option<bool> {
        let mut words = self.0.split(' ');
        words.find(|word| word.as_bytes() == name)?;
        Some(words.next().is_some_and(|word| word.starts_with('<')))
    }
}

/// Gives the flags that it met, with their values.
pub fn parse<T>(
    sections: &[&Section<T>],
    arguments: impl IntoIterator<Item = OsString>,
    target: &mut T,
    file: fn(&mut T, PathBuf),
) -> Result<Vec<(String, OsString)>> {
    let mut given = Vec::new();
    let mut arguments: VecDeque<OsString> = arguments.into_iter().collect();
    let mut expansions = 0;
    while let Some(argument) = arguments.pop_front() {
        if !argument.as_bytes().starts_with(b"-") {
            file(target, argument.into());
            continue;
        }
        let mut parts = argument.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        let name = parts.next().unwrap_or_default().to_string_lossy();
        let (flag, takes_value) = find(sections, &name)?;
        let value = match (parts.next(), takes_value) {
            (Some(_), false) => return Err(Error::new(format!("{name} takes no value"))),
            (Some(value), true) => value.to_owned(),
            (None, false) => OsString::new(),
            (None, true) => {
                arguments.pop_front().ok_or_else(|| Error::new(format!("{name} needs a value")))?
            }
        };
        given.push((name.to_string(), value.clone()));
        let wrong = |why: &str| Error::new(format!("Wrong value for {name}: {why}"));
        let text = || value.to_str().ok_or_else(|| wrong("it is not UTF-8"));
        match flag.2 {
            Action::Set(set) => set(target),
            Action::Path(set) => set(target, value.into()),
            Action::Text(set) => set(target, text()?.into()),
            Action::Checked(set) => set(target, text()?).map_err(|why| wrong(&why))?,
            Action::Expand(_) if expansions == MAX_ARGUMENT_FILES => {
                return Err(wrong("the files of arguments name each other without end"));
            }
            Action::Expand(terminator) => {
                expansions += 1;
                for argument in read_arguments(Path::new(&value), terminator)?.into_iter().rev() {
                    arguments.push_front(argument);
                }
            }
            Action::Refuse => return Err(Error::new(format!("mlc has no {name}: {}", flag.1))),
            Action::Ignore => {}
        }
    }
    Ok(given)
}

pub fn takes_value<T: 'static>(sections: &[&Section<T>], word: &OsStr) -> bool {
    find(sections, &word.to_string_lossy()).is_ok_and(|(_, takes_value)| takes_value)
}

fn find<T>(sections: &[&Section<T>], name: &str) -> Result<(&'static Flag<T>, bool)> {
    let flags = || sections.iter().flat_map(|section| section.flags);
    flags().find_map(|flag| Some((flag, flag.takes_value(name.as_bytes())?))).ok_or_else(|| {
        let names = flags().flat_map(|flag| flag.0.split(' '));
        let hint = mlc_base::did_you_mean(name, names).unwrap_or("-help lists the flags.".into());
        Error::with_hint(format!("Unknown flag {name}"), hint)
    })
}

fn read_arguments(path: &Path, terminator: u8) -> Result<Vec<OsString>> {
    let bytes = files::read(path)?;
    let arguments = bytes.split_inclusive(|&byte| byte == terminator).map(|argument| {
        let line = argument.strip_suffix(b"\r\n").filter(|_| terminator == b'\n');
        let argument = line.or(argument.strip_suffix(&[terminator])).unwrap_or(argument);
        OsStr::from_bytes(argument).to_owned()
    });
    Ok(arguments.collect())
}

pub fn help<T>(usage: &str, sections: &[&Section<T>]) -> String {
    let mut text = format!("{usage}\n");
    for section in sections {
        writeln!(text, "\n{}:", section.title).expect("writing to a string succeeds");
        for Flag(names, help, _) in section.flags {
            let line = format!("  {names:<26} {help}");
            writeln!(text, "{}", line.trim_end()).expect("writing to a string succeeds");
        }
    }
    text
}
