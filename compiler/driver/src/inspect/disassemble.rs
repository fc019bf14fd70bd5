//! `mlc disassemble`: the listing of a unit, or of one of its values.

use std::ffi::OsString;
use std::path::PathBuf;

use mlc_base::Symbol;

use super::{library_unit, program_files, with_last_unit};
use crate::command_line::{self, COMPILER_FLAGS};
use crate::compile::Emission;
use crate::error::{Error, Result};
use crate::files::Scratch;
use crate::library::{Library, library_options};
use crate::options::{Goal, Options, Query, Role};
use crate::plan::source_kind;
use crate::report::to_stdout;
use crate::search::{file_name, unit_name};

const USAGE: &str = "\
Usage: mlc disassemble [FLAG]... FILE.ml [NAME]
       mlc disassemble NAME

Prints the annotated machine code and data of a file, or of one value such as fib or Sub.f.
A NAME may also be a value or a module of the built-in library, such as List.hd or Option.
The flags are mlc's; with -O0 every function is there, as it was written.
";

/// What a unit has under a name.
enum Found {
    Listing(String),
    /// It is another name for this symbol of another unit.
    Elsewhere(mlc_closure::Name),
    /// With the names that it does have.
    Nothing(Vec<String>),
}

pub fn disassemble(arguments: &[OsString], library: &Library) -> Result<()> {
    let mut target = Options::new(Role::Mlc);
    command_line::parse(COMPILER_FLAGS, arguments.to_vec(), &mut target, Options::add_file)?;
    if target.goal == Goal::Query(Query::Help) {
        return to_stdout(USAGE);
    }
    let mut files: Vec<PathBuf> = target.named_files();
    let name = files.pop_if(|last| source_kind(last).is_none());
    let name = name.map(|name| name.to_string_lossy().into_owned());
    let found = match (&name, files.last()) {
        (None, None) => return Err(Error::with_hint("Name a file or a value", USAGE.trim_end())),
        (_, None) => Found::Nothing(Vec::new()),
        (_, Some(main)) => {
            let own_prefix = format!("{}.", unit_name(main));
            let name = name.as_deref().map(|name| name.strip_prefix(&own_prefix).unwrap_or(name));
            let files = program_files(&files, &target, library);
            with_last_unit(&files, &target, library, |unit| Ok(look_up(&unit, name)))?
        }
    };
    let name = name.unwrap_or_default();
    let mut found = match found {
        Found::Nothing(own) => match in_library(&name, library)? {
            Found::Nothing(others) => Found::Nothing(if own.is_empty() { others } else { own }),
            found => found,
        },
        found => found,
    };
    if let Found::Elsewhere(symbol) = found
        && let Some(unit) = symbol.unit().and_then(|unit| library_unit(unit, library))
    {
        found = in_library_unit(unit, Some(symbol.as_str()), library)?;
    }
    match found {
        Found::Listing(text) => to_stdout(&text),
        Found::Elsewhere(symbol) => Err(Error::new(format!("{name} is {symbol}, of another unit"))),
        Found::Nothing(names) => {
            let last = name.rsplit('.').next().unwrap_or_default();
            let hint = mlc_base::did_you_mean(last, names.iter().map(String::as_str)).unwrap_or(
                "An external has none, and the optimiser may remove a function; try -O0.".into(),
            );
            Err(Error::with_hint(format!("There is no code or data for {name}"), hint))
        }
    }
}

fn look_up(unit: &Emission, name: Option<&str>) -> Found {
    let compiled = unit.machine_code(true);
    let listing = unit.listing(&compiled);
    let Some(name) = name else { return Found::Listing(listing.text()) };
    let name = &name.replace(' ', "");
    match (listing.of(name), listing.field(name)) {
        (_, Some(symbol)) if symbol.unit() != Some(&unit.unit.name) => Found::Elsewhere(symbol),
        (Some(text), _) => Found::Listing(text),
        (None, _) => {
            Found::Nothing(unit.unit.functions.keys().map(|it| it.source_path()).collect())
        }
    }
}

fn in_library(path: &str, library: &Library) -> Result<Found> {
    let path = path.strip_prefix("Stdlib.").unwrap_or(path);
    let (module, value) = path.split_once('.').map_or((path, None), |(it, rest)| (it, Some(rest)));
    let is_module = module.starts_with(char::is_uppercase) && !module.contains('/');
    match library_unit(module, library).filter(|_| is_module) {
        Some(unit) => in_library_unit(unit, value, library),
        None => in_library_unit("Stdlib".into(), Some(path), library),
    }
}

/// Compiling the unit again gives the bytes that the library holds, and what they came from.
fn in_library_unit(unit: Symbol, name: Option<&str>, library: &Library) -> Result<Found> {
    let scratch = Scratch::new()?;
    let copy = |extension| {
        let name = file_name(&unit, extension);
        scratch.add(&name, &library.file(&name)?)
    };
    let mut options = library_options(unit, &Options::new(Role::Mlc));
    options.interface_file = Some(copy("cmi")?);
    options.search.no_current_folder = true;
    with_last_unit(&[copy("ml")?], &options, library, |unit| Ok(look_up(&unit, name)))
}
