//! mlc under the names of OCaml's commands, for dune and Makefiles.
//!
//! Those have `ocamlc` write each `.cmi`, and expect files that mlc has no use for. So `ocamlc`
//! checks types, writes the `.cmi`, and leaves placeholders for the rest.

mod mklib;
mod script;

use std::ffi::OsString;
use std::path::Path;

pub use mklib::make_library;
pub use script::run as run_script;

use crate::compile::Job;
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::library::Library;
use crate::options::{Goal, Input, Options, Role, SourceKind};
use crate::report::{to_stderr, to_stdout};

pub const PLACEHOLDER: &str =
    "mlc placeholder: a build system expects this file, but mlc makes native code only.\n";

const REFUSAL: &str = "#!/bin/sh
echo \"$0 is a placeholder for a bytecode executable: mlc is native only\" >&2
exit 2
";

/// Those that are always at hand.
const PACKAGES: [&str; 6] = ["unix", "str", "threads", "threads.posix", "bigarray", "stdlib"];

const USAGE: &str = "\
Usage: mlc toolchain DIR

Writes ocamlopt, ocamlc, ocamldep, ocamlmklib and ocaml, and their library, in DIR.
With DIR first on PATH, dune and Makefiles build with mlc.
";

#[derive(Clone, Copy)]
pub enum Tool {
    Ocamlopt,
    Ocamlc,
    Ocamldep,
    Ocamlmklib,
    Ocaml,
}

const TOOLS: [(&str, Tool); 5] = [
    ("ocamlopt", Tool::Ocamlopt),
    ("ocamlc", Tool::Ocamlc),
    ("ocamldep", Tool::Ocamldep),
    ("ocamlmklib", Tool::Ocamlmklib),
    ("ocaml", Tool::Ocaml),
];

impl Tool {
    pub fn named(program: &Path) -> Option<Tool> {
        let name = program.file_stem()?;
        TOOLS.iter().find(|tool| name == tool.0).map(|tool| tool.1)
    }
}

pub fn install(arguments: &[OsString], library: &Library) -> Result<()> {
    let folder = match arguments {
        [word] if word == "-help" || word == "--help" => return to_stdout(USAGE),
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => Path::new(folder),
        _ => return Err(Error::new("mlc toolchain takes one folder")),
    };
    // Build systems prefer the `.opt` commands, wherever on PATH those are.
    let names = TOOLS.iter().flat_map(|(name, _)| [name.to_string(), format!("{name}.opt")]);
    let commands: Vec<_> = names.map(|name| folder.join(name)).collect();
    let is_ours = |command: &Path| command.read_link().is_ok_and(|to| to == Path::new("mlc"));
    if let Some(command) = commands.iter().find(|command| command.exists() && !is_ours(command)) {
        let message = format!("{} exists, and is not mlc's", command.display());
        return Err(Error::with_hint(message, "Give the toolchain a folder of its own."));
    }

    library.unpack_in(folder)?;
    let (scratch, copy) = (Scratch::within(folder)?, folder.join("mlc"));
    let executable = std::env::current_exe().map_err(Error::io("find", Path::new("mlc")))?;
    let staged = scratch.path().join("mlc");
    let copied = std::fs::copy(executable, &staged).and_then(|_| std::fs::rename(&staged, &copy));
    copied.map_err(Error::io("write", &copy))?;
    for command in commands.iter().filter(|command| !is_ours(command)) {
        std::os::unix::fs::symlink("mlc", command).map_err(Error::io("write", command))?;
    }
    Ok(())
}

/// The files that OCaml's command would write beside the `.cmi` or `.cmx`.
pub fn write_placeholders(job: &Job, options: &Options) -> Result<()> {
    let is_implementation = job.kind == SourceKind::Implementation;
    let annotations = if is_implementation { ".cmt" } else { ".cmti" };
    let annotations = (options.role != Role::Mlc && options.annotations).then_some(annotations);
    let bytecode = (options.role == Role::Ocamlc && is_implementation).then_some(".cmo");
    let mut suffixes = annotations.into_iter().chain(bytecode);
    suffixes.try_for_each(|suffix| files::write(&job.output(suffix), PLACEHOLDER.as_bytes()))
}

/// Has `ocamlc` act as `ocamlopt` if it is to make, of sources alone, a program with a runtime of
/// its own. Configure scripts do that to try a C library, and a native program serves as well.
pub fn prefer_native_program(options: &mut Options) {
    let is_of = |input: &Input, kinds: &[&str]| match input {
        Input::File(file) => kinds.contains(&files::extension(file)),
        Input::Source(..) | Input::Linker(_) => false,
    };
    let is_c = |input| matches!(input, &Input::Linker(_)) || is_of(input, &["c", "o", "a"]);
    let mut inputs = options.inputs.clone();
    inputs.retain(|input| !matches!(input, Input::File(file) if is_built_in_archive(file)));
    if (options.role, &options.goal) == (Role::Ocamlc, &Goal::Executable)
        && (options.own_runtime || inputs.iter().any(is_c))
        && !inputs.iter().any(|input| is_of(input, &["cmo", "cma"]))
    {
        (options.role, options.inputs) = (Role::Ocamlopt, inputs);
    }
}

fn is_built_in_archive(path: &Path) -> bool {
    let is_package = |stem| PACKAGES.iter().any(|package| stem == *package);
    files::extension(path) == "cma" && path.file_stem().is_some_and(is_package)
}

pub fn link_bytecode(options: &Options) -> Result<()> {
    if options.goal == Goal::Archive {
        return files::write(options.required_output("-a")?, PLACEHOLDER.as_bytes());
    }
    match options.output.as_deref().filter(|output| is_wanted_by_dune(output)) {
        Some(output) => write_refusal(output),
        None => Err(Error::with_hint(
            "Cannot link a bytecode executable: mlc is native only",
            "Link with ocamlopt; in a dune file, use (modes exe).",
        )),
    }
}

/// A plain `dune build` asks for every mode of an executable, and fails if one does.
fn is_wanted_by_dune(output: &Path) -> bool {
    let name = output.to_string_lossy();
    std::env::var_os("INSIDE_DUNE").is_some()
        && (name.ends_with(".bc") || name.ends_with(".bc.exe"))
}

/// Puts the refusal off until the program is run.
fn write_refusal(output: &Path) -> Result<()> {
    files::write_executable(output, REFUSAL.as_bytes())?;
    let name = output.display();
    to_stderr(&format!("Warning: {name} is a placeholder that cannot run: mlc is native only\n"));
    Ok(())
}
