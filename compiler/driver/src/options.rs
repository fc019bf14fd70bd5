//! What a command line asks for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mlc_base::Symbol;
use mlc_lambda::IdentStyle;

use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct Options {
    pub role: Role,
    pub goal: Goal,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    pub search: SearchOptions,

    pub preprocessor: Option<String>,
    pub parser: mlc_parser::Options,
    pub typing: mlc_typing::Options,
    pub alias_maps: mlc_syntax::AliasMaps,
    pub translation: mlc_translate::Options,
    pub optimizer: mlc_optimize::Options,
    pub debug: bool,
    /// Under `debug`, leaves out the DWARF.
    pub backtraces_only: bool,
    /// For `mlc explore`.
    pub records_stages: bool,
    pub opaque: bool,
    pub link_all: bool,
    pub for_pack: Option<Symbol>,
    pub interface_suffix: Option<String>,
    pub interface_file: Option<PathBuf>,
    pub stop_after: Option<Stage>,
    pub annotations: bool,
    /// `-custom`, for `ocamlc`.
    pub own_runtime: bool,
    pub build_folder: Option<PathBuf>,

    pub c: COptions,
    pub report: ReportOptions,
    /// Set where the process ends after one unit, so that freeing its trees would be wasted.
    pub leak: bool,
}

/// The command of OCaml's that mlc stands in for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Mlc,
    Ocamlopt,
    Ocamlc,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Executable,
    /// `-c`
    Units,
    /// `-i`
    Signatures,
    Archive,
    Pack,
    /// `-output-obj`, and with the runtime `-output-complete-obj`.
    Object {
        complete: bool,
    },
    Query(Query),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Query {
    Help,
    WarningHelp,
    Version,
    LanguageVersion,
    LongVersion,
    Where,
    Config,
    ConfigVariable(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Parsing,
    Typing,
    Lambda,
    Clambda,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SourceKind {
    Interface,
    Implementation,
}

#[derive(Clone)]
pub enum Input {
    /// Its extension tells what it is.
    File(PathBuf),
    Source(SourceKind, PathBuf),
    /// `-cclib`
    Linker(String),
}

#[derive(Clone, Default)]
pub struct SearchOptions {
    pub folders: Vec<PathBuf>,
    pub hidden_folders: Vec<PathBuf>,
    pub no_current_folder: bool,
    pub no_library: bool,
}

#[derive(Clone, Default)]
pub struct COptions {
    pub compiler: Option<String>,
    pub options: Vec<String>,
    pub no_auto_link: bool,
    pub link_statically: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dump {
    Source,
    ParseTree,
    TypedTree,
    RawLambda,
    Lambda,
    RawClambda,
    Clambda,
    Ssa,
    Clif,
}

impl Dump {
    pub const ALL: [Dump; 9] = {
        use Dump::*;
        [Source, ParseTree, TypedTree, RawLambda, Lambda, RawClambda, Clambda, Ssa, Clif]
    };
}

#[derive(Clone, Default)]
pub struct ReportOptions {
    pub commands: bool,
    pub timings: bool,
    pub dumps: Vec<Dump>,
    pub dump_into_file: bool,
    pub dump_folder: Option<PathBuf>,
    pub no_locations: bool,
    pub idents: IdentStyle,
    pub listing: bool,
    pub startup_listing: bool,
    /// Left to the terminal if `None`.
    pub colour: Option<bool>,
    pub absolute_names: bool,
}

impl Options {
    pub fn new(role: Role) -> Options {
        let mut options = Options { role, ..Options::default() };
        options.optimizer.check = cfg!(debug_assertions);
        options
    }

    pub fn add_file(&mut self, path: PathBuf) {
        self.inputs.push(Input::File(path));
    }

    pub fn named_files(&self) -> Vec<PathBuf> {
        let file =
            |input: &Input| if let Input::File(path) = input { Some(path.clone()) } else { None };
        self.inputs.iter().filter_map(file).collect()
    }

    /// Whether a debugger is to see variables, and to stop on every line.
    pub fn keeps_variables(&self) -> bool {
        self.debug && self.optimizer.off && !self.backtraces_only
    }

    pub fn interface_suffix(&self) -> &str {
        self.interface_suffix.as_deref().unwrap_or(".mli")
    }

    /// `-o`, which the flag named `goal` cannot do without.
    pub fn required_output(&self, goal: &str) -> Result<&Path> {
        let missing = || Error::new(format!("{goal} needs the name of its output: add -o FILE"));
        self.output.as_deref().ok_or_else(missing)
    }
}

/// `path` with `suffix` added, whatever dots it holds.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}
