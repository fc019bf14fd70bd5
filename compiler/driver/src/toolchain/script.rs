//! `ocaml SCRIPT`: compiles a script to native code, and runs it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use mlc_base::SourceFile;
use mlc_parser::Directive;

use super::{PACKAGES, is_built_in_archive};
use crate::command_line::{self, COMPILER_FLAGS};
use crate::compiler;
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::library::Library;
use crate::options::{Goal, Input, Options, Role};
use crate::search::unit_name;

/// So that a script that uses itself is an error.
const MAX_NESTING: usize = 64;

pub fn run(arguments: &[OsString], library: &Library) -> Result<()> {
    let (flags, command) = split_arguments(arguments);
    let mut options = compiler::parse_options(Role::Ocamlopt, flags)?;
    if let Goal::Query(_) = options.goal {
        return compiler::run(options, library);
    }
    let Some((script, script_arguments)) = command.split_first() else {
        let message = "This ocaml is mlc's, which runs scripts but has no interactive toplevel";
        return Err(Error::with_hint(message, "Name a script: ocaml FILE.ml ARGS."));
    };
    options.named_files().iter().try_for_each(|archive| load(archive))?;

    let mut expander = Expander { text: Vec::new(), folders: options.search.folders.clone() };
    if arguments.iter().any(|word| word == "+compiler-libs") {
        expander.text.extend(include_bytes!("toploop.ml"));
    }
    expander.add_file(Path::new(script), 0)?;
    let program = compile(&expander.text, &mut options, library)?;
    let path = format!("/proc/self/fd/{}", program.as_raw_fd());
    let cause = Command::new(path).arg0(script).args(script_arguments).exec();
    Err(Error::io("run", Path::new(script))(cause))
}

/// The flags and archives; and the script with its own arguments.
fn split_arguments(arguments: &[OsString]) -> (Vec<OsString>, &[OsString]) {
    let (mut flags, mut rest) = (Vec::new(), arguments);
    while let Some(word) = rest.first() {
        let is_archive = matches!(files::extension(Path::new(word)), "cma" | "cmo");
        if !is_archive && !word.as_bytes().starts_with(b"-") {
            break;
        }
        let length = 1 + usize::from(command_line::takes_value(COMPILER_FLAGS, word));
        let (own, others) = rest.split_at(length.min(rest.len()));
        if word != "-noinit" && word != "-noprompt" {
            flags.extend_from_slice(own);
        }
        rest = others;
    }
    (flags, rest)
}

/// Gives the executable open, as its folder is gone by then.
fn compile(text: &[u8], options: &mut Options, library: &Library) -> Result<File> {
    let scratch = Scratch::new()?;
    let program = scratch.path().join("script");
    options.inputs = vec![Input::File(scratch.add("script.ml", text)?)];
    options.output = Some(program.clone());
    options.parser.is_script = true;
    // Scripts are glue for builds: optimising one takes longer than running it.
    options.optimizer.off = true;
    options.search = Default::default();
    options.search.no_current_folder = true;
    compiler::run(options.clone(), library)?;
    File::open(&program).map_err(Error::io("read", &program))
}

fn load(archive: &Path) -> Result<()> {
    if is_built_in_archive(archive) { Ok(()) } else { Err(cannot_load(&archive.to_string_lossy())) }
}

fn cannot_load(name: &str) -> Error {
    Error::with_hint(
        format!("A script cannot load {name}: mlc is native only"),
        "Unix, Str and Thread are at hand, and #use and #mod_use read sources.",
    )
}

/// Makes one source of a script and the files that it uses.
struct Expander {
    text: Vec<u8>,
    folders: Vec<PathBuf>,
}

impl Expander {
    fn add_file(&mut self, path: &Path, depth: usize) -> Result<()> {
        if depth == MAX_NESTING {
            return Err(Error::new(format!("{} uses itself without end", path.display())));
        }
        // As a source file, it loses any byte-order mark.
        let mut bytes = SourceFile::new("", files::read(path)?).bytes().to_vec();
        if bytes.starts_with(b"#!") {
            bytes.iter_mut().take_while(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        let (mut done, mut line) = (0, 1);
        for directive in mlc_parser::find_directives(&bytes) {
            self.add_text(&bytes[done..directive.range.start], line, path);
            self.follow(&directive, depth)?;
            line += bytes[done..directive.range.end].iter().filter(|&&byte| byte == b'\n').count();
            done = directive.range.end;
        }
        self.add_text(&bytes[done..], line, path);
        Ok(())
    }

    fn add_text(&mut self, text: &[u8], line: usize, path: &Path) {
        let name = path.to_string_lossy().replace(['"', '\n', '\r'], "?");
        self.text.extend(format!("\n;;\n# {line} \"{name}\"\n").bytes());
        self.text.extend(text);
    }

    fn follow(&mut self, directive: &Directive, depth: usize) -> Result<()> {
        let path = Path::new(OsStr::from_bytes(&directive.argument));
        let argument = path.to_string_lossy();
        match directive.name.as_str() {
            "use" if argument == "topfind" => {}
            "use" => self.add_file(&self.find(path), depth + 1)?,
            "mod_use" => {
                self.text.extend(format!("\nmodule {} = struct", unit_name(path)).bytes());
                self.add_file(&self.find(path), depth + 1)?;
                self.text.extend(b"\nend");
            }
            "directory" => self.folders.push(path.into()),
            "load" | "load_rec" => load(path)?,
            "require" => {
                let mut packages = argument.split([',', ' ']).filter(|name| !name.is_empty());
                if let Some(package) = packages.find(|name| !PACKAGES.contains(name)) {
                    return Err(cannot_load(package));
                }
            }
            "warnings" => self.text.extend(format!("[@@@warning {argument:?}]").bytes()),
            "warn_error" => self.text.extend(format!("[@@@warnerror {argument:?}]").bytes()),
            "thread" | "print_depth" | "print_length" => {}
            name => return Err(Error::new(format!("mlc has no directive #{name}"))),
        }
        Ok(())
    }

    fn find(&self, path: &Path) -> PathBuf {
        let in_folders = self.folders.iter().map(|folder| folder.join(path));
        [path.into()].into_iter().chain(in_folders).find(|it| it.exists()).unwrap_or(path.into())
    }
}
