//! Links a program: its units, the built-in ones that they use, a startup unit and the runtime.

use std::path::{Path, PathBuf};

use super::select::{LinkUnit, Origin, select};
use super::{Inputs, Native, cc, code_beside};
use crate::compile::generate;
use crate::error::Result;
use crate::files::{self, Scratch};
use crate::formats::{ArchiveFile, UnitFile};
use crate::library::{Library, RUNTIME_OBJECT, SHARED_OBJECT, UNIX_RUNTIME_OBJECT};
use crate::options::{Goal, Options, with_suffix};
use crate::process::shell_word;
use crate::report::Report;
use crate::search::{SearchPath, file_name};

/// Runs `at_exit`, which flushes the channels.
const EXIT_UNIT: &str = "Std_exit";

/// What the `.cmx` and `.cmxa` files of the command line hold.
#[derive(Default)]
struct Given {
    units: Vec<LinkUnit>,
    code: Vec<PathBuf>,
    c_options: Vec<String>,
    c_libraries: Vec<String>,
    names_unix: bool,
}

pub fn link_program(
    mut inputs: Inputs,
    output: &Path,
    options: &Options,
    search: &SearchPath,
    library: &Library,
) -> Result<()> {
    let report = Report::new(&options.report, output);
    let mut given = Given::default();
    let units = report.stage("choose units", || {
        inputs.units.iter().try_for_each(|path| given.add(path, options, search))?;
        let is_executable = options.goal == Goal::Executable && !options.typing.no_pervasives;
        let last = is_executable.then(|| EXIT_UNIT.into());
        select(std::mem::take(&mut given.units), last, options.link_all, library)
    })?;

    let entries: Vec<_> = units.iter().flat_map(|unit| unit.info.entries.clone()).collect();
    let startup_path = with_suffix(output, ".startup");
    let listing = options.report.startup_listing.then(|| with_suffix(&startup_path, ".s"));
    let startup = generate(&mlc_codegen::startup_unit(&entries), listing.as_deref(), &report)?;
    report.write_dumps(&startup_path)?;

    inputs.native.extend(given.c_libraries.into_iter().map(Native::Option));
    // C code may call the helpers of `unixsupport.h`.
    let may_use_unix = given.names_unix
        || !inputs.native.is_empty()
        || units.iter().any(|unit| unit.info.name == "Unix");
    let runtime = match options.goal {
        Goal::Object { complete } => complete.then_some(UNIX_RUNTIME_OBJECT),
        _ => Some(if may_use_unix { UNIX_RUNTIME_OBJECT } else { RUNTIME_OBJECT }),
    };
    report.stage("link", || {
        let scratch = Scratch::new()?;
        // The startup unit comes first, as it names the members that archives must give.
        let mut objects = vec![scratch.add("startup.o", &startup)?];
        objects.append(&mut given.code);
        let built_in = units.iter().filter(|unit| unit.origin == Origin::BuiltIn);
        let mut names: Vec<_> = built_in.map(|unit| file_name(&unit.info.name, "o")).collect();
        names.push(SHARED_OBJECT.into());
        names.extend(runtime.map(String::from));
        for name in names {
            objects.push(scratch.add(&name, &library.file(&name)?)?);
        }
        let link = cc::Link { objects, native: inputs.native, options: given.c_options };
        match options.goal {
            Goal::Object { complete } => link.object(output, complete, options, search),
            _ => link.executable(output, options, search, &scratch),
        }
    })
}

impl Given {
    fn add(&mut self, path: &Path, options: &Options, search: &SearchPath) -> Result<()> {
        let found = search.find_input(path)?;
        let path = found.path.clone();
        if found.is_built_in {
            self.names_unix |= path.ends_with("unix.cmxa");
            return Ok(());
        }
        if files::extension(&path) != "cmxa" {
            let file = UnitFile::decode(found)?;
            self.code.push(code_beside(&path, "o")?);
            self.units.push(LinkUnit::new(file, path, Origin::Listed));
            return Ok(());
        }
        let archive = ArchiveFile::decode(&found)?;
        if !archive.units.is_empty() {
            self.code.push(code_beside(&path, "a")?);
        }
        if !options.c.no_auto_link {
            let folder = shell_word(files::folder_of(&path).as_os_str());
            let folder = folder.to_string_lossy();
            let expand = |option: &String| option.replace("$CAMLORIGIN", &folder);
            self.c_options.extend(archive.c_options.iter().map(expand));
            // A later library's stubs may call those of an earlier one.
            self.c_libraries.splice(..0, archive.c_libraries.iter().map(expand));
        }
        let origin = Origin::Archive;
        let member = |(info, digest)| LinkUnit { info, digest, path: path.clone(), origin };
        self.units.extend(archive.units.into_iter().map(member));
        Ok(())
    }
}
