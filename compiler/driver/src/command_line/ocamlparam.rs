//! `OCAMLPARAM`, which adds flags to every command: `g=1,_,w=-40` stands for `-g ... -w -40`.

use std::ffi::OsString;

use super::{COMPILER_FLAGS, find};
use crate::error::{Error, Result};

const SEPARATORS: [char; 5] = [',', ':', '|', ';', ' '];

pub fn with_environment_flags(arguments: &[OsString]) -> Result<Vec<OsString>> {
    let text = std::env::var("OCAMLPARAM").unwrap_or_default();
    let separator = text.chars().next().filter(|first| SEPARATORS.contains(first)).unwrap_or(',');
    let settings: Vec<_> = text.split(separator).filter(|setting| !setting.is_empty()).collect();
    match settings.split(|&setting| setting == "_").collect::<Vec<_>>()[..] {
        [[]] => Ok(arguments.to_vec()),
        [before, after] => Ok([&flags(before)?, arguments, &flags(after)?].concat()),
        _ => Err(Error::new("OCAMLPARAM needs one _, to stand for the command line")),
    }
}

fn flags(settings: &[&str]) -> Result<Vec<OsString>> {
    let mut flags = Vec::new();
    for setting in settings {
        let wrong = || Error::new(format!("OCAMLPARAM holds {setting}, which mlc does not know"));
        let (name, value) = setting.split_once('=').ok_or_else(wrong)?;
        let flag = format!("-{name}");
        match (find(COMPILER_FLAGS, &flag).map_err(|_| wrong())?.1, value) {
            (true, _) => flags.extend([flag, value.into()]),
            (false, "1") => flags.push(flag),
            (false, "0") => {
                let opposite = format!("-no{flag}");
                flags.extend(find(COMPILER_FLAGS, &opposite).is_ok().then_some(opposite));
            }
            (false, _) => return Err(wrong()),
        }
    }
    Ok(flags.into_iter().map(OsString::from).collect())
}
