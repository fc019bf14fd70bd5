//! `ocamlmklib`: a static library of C stubs, and the OCaml library that links it.

use std::ffi::OsString;
use std::path::PathBuf;

use super::PLACEHOLDER;
use crate::command_line::Action::{Expand, Ignore, Set, Text};
use crate::command_line::{self, Action, Flag, Section};
use crate::error::Result;
use crate::library::Library;
use crate::options::{Goal, Input, Options, Role, with_suffix};
use crate::process::shell_word;
use crate::query::LANGUAGE_VERSION;
use crate::report::to_stdout;
use crate::{compiler, files, link};

#[derive(Default)]
struct Request {
    files: Vec<PathBuf>,
    name: Option<PathBuf>,
    stubs_name: Option<PathBuf>,
    c_libraries: Vec<String>,
    compiler: Options,
    answer: Option<String>,
}

#[rustfmt::skip]
const FLAGS: Section<Request> = Section { title: "Flags", flags: &[
    Flag("-o <name>", "make <name>.cmxa (default: a)", Action::Path(|r, name| r.name = Some(name))),
    Flag("-oc <name>", "make lib<name>.a (default: that of -o)",
        Action::Path(|r, name| r.stubs_name = Some(name))),
    Flag("-I <dir>", "look for units in this folder too",
        Action::Path(|r, folder| r.compiler.search.folders.push(folder))),
    Flag("-cclib <option>", "pass this to the linker of each program, as -lLIB and -LDIR are",
        Text(|r, option| r.c_libraries.push(option))),
    Flag("-ccopt <option>", "the same, before the objects",
        Text(|r, option| r.compiler.c.options.push(option))),
    Flag("-rpath <dir> -R <dir> -dllpath <dir>", "have programs look for shared libraries there",
        Text(|r, folder| r.compiler.c.options.push(quoted(&format!("-Wl,-rpath,{folder}"))))),
    Flag("-linkall", "link the units even if unused", Set(|r| r.compiler.link_all = true)),
    Flag("-g", "record source positions", Set(|r| r.compiler.debug = true)),
    Flag("-args <file>", "read more arguments, one a line", Expand(b'\n')),
    Flag("-args0 <file>", "the same, each ended by a null byte", Expand(0)),
    Flag("-version -vnum", "print the version of OCaml",
        Set(|r| r.answer = Some(format!("{LANGUAGE_VERSION}\n")))),
    Flag("-help --help -h", "print this text", Set(|r| r.answer = Some(help()))),
    Flag("-custom -failsafe -v -verbose -ldopt <option> -ocamlc <cmd> -ocamlopt <cmd>", "", Ignore),
]};

fn help() -> String {
    command_line::help("Usage: ocamlmklib [FLAG]... FILE...", &[&FLAGS])
}

fn quoted(word: &str) -> String {
    shell_word(word.as_ref()).to_string_lossy().into_owned()
}

/// `-lm` and its kin carry their value in the same word.
fn spell_out(word: &OsString) -> Vec<OsString> {
    match word.to_str() {
        Some("-linkall" | "-ldopt") | None => vec![word.clone()],
        Some(text) if text.starts_with("-l") => vec!["-cclib".into(), quoted(text).into()],
        Some(text) if text.starts_with("-L") || text.starts_with("-Wl,") => {
            vec!["-ccopt".into(), quoted(text).into()]
        }
        Some(_) => vec![word.clone()],
    }
}

pub fn make_library(arguments: &[OsString], library: &Library) -> Result<()> {
    let mut words: Vec<OsString> = Vec::new();
    for word in arguments {
        match words.last().and_then(|flag| flag.to_str()) {
            Some("-cclib" | "-ccopt" | "-ldopt") => words.push(word.clone()),
            _ => words.extend(spell_out(word)),
        }
    }
    let mut request = Request { compiler: Options::new(Role::Ocamlopt), ..Request::default() };
    command_line::parse(&[&FLAGS], words, &mut request, |request, file| request.files.push(file))?;
    let Request { files, name, stubs_name, mut c_libraries, compiler: mut options, answer } =
        request;
    if let Some(answer) = answer {
        return to_stdout(&answer);
    }
    let name = name.unwrap_or("a".into());
    let of_kinds = |kinds: &[&str]| -> Vec<PathBuf> {
        files.iter().filter(|file| kinds.contains(&files::extension(file))).cloned().collect()
    };

    let objects = of_kinds(&["o"]);
    let stubs = stubs_name.as_ref().unwrap_or(&name);
    let stubs_stem = stubs.file_name().unwrap_or_default().to_string_lossy();
    if !objects.is_empty() {
        link::write_object_archive(&stubs.with_file_name(format!("lib{stubs_stem}.a")), &objects)?;
    }
    if !of_kinds(&["cmo", "cma", "ml"]).is_empty() {
        files::write(&with_suffix(&name, ".cma"), PLACEHOLDER.as_bytes())?;
    }
    if of_kinds(&["cmx", "ml"]).is_empty() {
        return Ok(());
    }
    c_libraries.insert(0, quoted(&format!("-l{stubs_stem}")));
    options.inputs = c_libraries.into_iter().map(Input::Linker).collect();
    options.inputs.extend(of_kinds(&["cmx", "ml", "mli", "a"]).into_iter().map(Input::File));
    (options.goal, options.output) = (Goal::Archive, Some(with_suffix(&name, ".cmxa")));
    compiler::run(options, library)
}
