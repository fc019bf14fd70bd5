//! `mlc -depend`: the dependencies of source files, in the formats of ocamldep.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mlc_base::{HashMap, Symbol};

use crate::command_line::Action::{self, Checked, Expand, Ignore, Refuse, Set, Text};
use crate::command_line::{self, Flag, Section};
use crate::error::{Error, Result};
use crate::options::SourceKind::{self, Implementation, Interface};
use crate::options::{Options, with_suffix};
use crate::plan::{Plan, Task};
use crate::query::LANGUAGE_VERSION;
use crate::report::to_stdout;
use crate::search::unit_name;
use crate::{compile, files};

#[derive(Default)]
struct Request {
    files: Vec<(Option<SourceKind>, PathBuf)>,
    suffixes: Vec<(SourceKind, String)>,
    maps: Vec<PathBuf>,
    compiler: Options,
    format: Format,
    all: bool,
    one_line: bool,
    no_bytecode: bool,
    no_native: bool,
    shared: bool,
}

#[derive(Default)]
enum Format {
    #[default]
    Rules,
    Modules,
    Sorted,
    Help,
    Version,
}

#[rustfmt::skip]
const FLAGS: Section<Request> = Section { title: "Flags", flags: &[
    Flag("-modules", "print the module names that each file uses",
        Set(|r| r.format = Format::Modules)),
    Flag("-sort", "print the files in an order for compiling", Set(|r| r.format = Format::Sorted)),
    Flag("-native", "print no rules for .cmo files", Set(|r| r.no_bytecode = true)),
    Flag("-bytecode", "print no rules for .cmx files", Set(|r| r.no_native = true)),
    Flag("-shared", "print rules for .cmxs files too", Set(|r| r.shared = true)),
    Flag("-all", "name every file that is read or written", Set(|r| r.all = true)),
    Flag("-one-line", "print each rule on one line", Set(|r| r.one_line = true)),
    Flag("-I <dir> -H <dir>", "look for sources in this folder too",
        Action::Path(|r, folder| r.compiler.search.folders.push(folder))),
    Flag("-nocwd", "do not look in the current folder",
        Set(|r| r.compiler.search.no_current_folder = true)),
    Flag("-impl <file>", "read as an .ml file",
        Action::Path(|r, file| r.files.push((Some(Implementation), file)))),
    Flag("-intf <file>", "read as an .mli file",
        Action::Path(|r, file| r.files.push((Some(Interface), file)))),
    Flag("-ml-synonym <suffix>", "take this suffix as .ml",
        Text(|r, suffix| r.suffixes.push((Implementation, suffix)))),
    Flag("-mli-synonym <suffix>", "take this suffix as .mli",
        Text(|r, suffix| r.suffixes.push((Interface, suffix)))),
    Flag("-open <module>", "open this module first",
        Text(|r, name| r.compiler.typing.open.push(name))),
    Flag("-map <file>", "follow the module aliases in this file",
        Action::Path(|r, file| r.maps.push(file))),
    Flag("-as-map", "an alias of a unit is no dependency",
        Set(|r| r.compiler.typing.no_alias_deps = true)),
    Flag("-pp <command>", "pipe each source through this command",
        Text(|r, command| r.compiler.preprocessor = Some(command))),
    Flag("-keywords <set>", "take another version's keywords",
        Checked(|r, set| set.parse().map(|set| r.compiler.parser.keywords = set))),
    Flag("-absname", "name files by their absolute paths in messages",
        Set(|r| r.compiler.report.absolute_names = true)),
    Flag("-args <file>", "read more arguments, one a line", Expand(b'\n')),
    Flag("-args0 <file>", "the same, each ended by a null byte", Expand(0)),
    Flag("-version -vnum", "print the version of OCaml", Set(|r| r.format = Format::Version)),
    Flag("-help --help", "print this text", Set(|r| r.format = Format::Help)),
    Flag("-slash -no-slash -no-absname -strict", "", Ignore),
    Flag("-ppx <command>", "a rewriter needs OCaml's own trees; -pp takes source text", Refuse),
]};

pub fn run(arguments: &[OsString]) -> Result<()> {
    let suffixes = vec![(Implementation, ".ml".into()), (Interface, ".mli".into())];
    let mut request = Request { suffixes, ..Request::default() };
    let add_file = |request: &mut Request, file| request.files.push((None, file));
    command_line::parse(&[&FLAGS], arguments.to_vec(), &mut request, add_file)?;
    request.read_maps()?;
    to_stdout(&match request.format {
        Format::Help => command_line::help("Usage: mlc -depend [FLAG]... FILE...", &[&FLAGS]),
        Format::Version => format!("{LANGUAGE_VERSION}\n"),
        Format::Modules => request.tasks()?.iter().map(modules).collect(),
        Format::Sorted => sorted(Plan::new(request.tasks()?)?)?,
        Format::Rules => {
            let sources = request.sources();
            request.tasks()?.iter().map(|task| request.rules(task, &sources)).collect()
        }
    })
}

fn modules(task: &Task) -> String {
    let names: String = task.uses.iter().map(|name| format!(" {name}")).collect();
    format!("{}:{names}\n", escaped(&task.path))
}

fn sorted(plan: Plan) -> Result<String> {
    let paths = plan.order()?.into_iter().map(|index| escaped(&plan.tasks[index].path) + " ");
    Ok(paths.collect::<String>() + "\n")
}

/// As make reads it.
fn escaped(path: &Path) -> String {
    path.to_string_lossy().replace(' ', "\\ ")
}

/// The files that a unit has.
struct Sources {
    prefix: PathBuf,
    kinds: Vec<SourceKind>,
}

impl Request {
    fn kind_of(&self, path: &Path) -> Option<SourceKind> {
        let name = path.to_string_lossy();
        self.suffixes.iter().find(|(_, suffix)| name.ends_with(suffix)).map(|entry| entry.0)
    }

    fn read_maps(&mut self) -> Result<()> {
        for path in &self.maps {
            let kind = self.kind_of(path).unwrap_or(Implementation);
            let found = compile::dependencies(path, kind, &self.compiler)?;
            self.compiler.alias_maps.add(unit_name(path), &found);
        }
        Ok(())
    }

    fn tasks(&self) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        let mut has_failed = false;
        for (kind, path) in &self.files {
            let Some(kind) = kind.or(self.kind_of(path)) else { continue };
            let task = Task::read(unit_name(path), kind, path, &self.compiler);
            has_failed |= task.map(|task| tasks.push(task)).inspect_err(Error::report).is_err();
        }
        tasks.sort_by(|first, second| first.path.as_os_str().cmp(second.path.as_os_str()));
        if has_failed { Err(Error::Reported) } else { Ok(tasks) }
    }

    /// Each unit, in the first folder that has it.
    fn sources(&self) -> HashMap<Symbol, Sources> {
        let search = &self.compiler.search;
        let current = (!search.no_current_folder).then(PathBuf::new);
        let mut sources = HashMap::default();
        for path in current.iter().chain(&search.folders).flat_map(|it| files::list(it)).flatten() {
            let Some(kind) = self.kind_of(&path) else { continue };
            let prefix = path.strip_prefix(".").unwrap_or(&path).with_extension("");
            let new = || Sources { prefix: prefix.clone(), kinds: Vec::new() };
            let unit = sources.entry(unit_name(&path)).or_insert_with(new);
            if unit.prefix == prefix {
                unit.kinds.push(kind);
            }
        }
        sources
    }

    fn rules(&self, task: &Task, sources: &HashMap<Symbol, Sources>) -> String {
        let prefix = task.path.with_extension("");
        let own = |suffix: &str| with_suffix(&prefix, suffix);
        let used = task.uses.iter().rev().filter(|&&unit| unit != task.unit);
        let used: Vec<_> = used.filter_map(|unit| sources.get(unit)).collect();
        let needs = |native| used.iter().flat_map(move |unit| self.needed_files(unit, native));
        if task.kind == Interface {
            return self.rule(vec![own(".cmi")], needs(false).collect());
        }
        let is_interface =
            |(kind, suffix): &(_, String)| *kind == Interface && own(suffix).exists();
        let has_interface = self.suffixes.iter().any(is_interface);
        let rule = |target: &str, native: bool| {
            let (mut targets, mut needs) = (vec![own(target)], Vec::from_iter(needs(native)));
            needs.extend(has_interface.then(|| own(".cmi")));
            if self.all {
                targets.extend(native.then(|| own(".o")));
                targets.extend((!has_interface).then(|| own(".cmi")));
                needs.push(task.path.clone());
            }
            self.rule(targets, needs)
        };
        let kinds = [
            (!self.no_bytecode).then(|| rule(".cmo", false)),
            (!self.no_native).then(|| rule(".cmx", true)),
            (!self.no_native && self.shared).then(|| rule(".cmxs", true)),
        ];
        kinds.into_iter().flatten().collect()
    }

    /// A unit without an `.mli` has its `.cmi` made by the rule for its code.
    fn needed_files(&self, unit: &Sources, native: bool) -> Vec<PathBuf> {
        let takes_code = native && unit.kinds.contains(&Implementation);
        let suffixes: &[&str] = match (takes_code, self.all) {
            (true, true) => &[".cmi", ".cmx"],
            (true, false) => &[".cmx"],
            (false, all) if all || unit.kinds.contains(&Interface) => &[".cmi"],
            (false, _) if self.no_bytecode => &[".cmx"],
            (false, _) => &[".cmo"],
        };
        suffixes.iter().map(|suffix| with_suffix(&unit.prefix, suffix)).collect()
    }

    fn rule(&self, targets: Vec<PathBuf>, needs: Vec<PathBuf>) -> String {
        let separator = if self.one_line { " " } else { " \\\n    " };
        let targets: String = targets.iter().map(|path| escaped(path) + " ").collect();
        let needs: String =
            needs.iter().map(|path| separator.to_owned() + &escaped(path)).collect();
        format!("{targets}:{needs}\n")
    }
}
