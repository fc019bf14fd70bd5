//! `mlc build`, `run` and `debug`: finds a program's modules, and rebuilds those that changed.

mod discover;
mod state;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use state::{Key, State, digest, stamps};

use crate::command_line::{self, Action, COMPILER_FLAGS, Flag, Section};
use crate::compile::{Job, compile};
use crate::compiler::{self, Step};
use crate::error::{Error, Result};
use crate::files;
use crate::library::Library;
use crate::link::{self, Inputs, Native};
use crate::options::{Goal, Options, Query, Role, SourceKind};
use crate::plan::Plan;
use crate::report::{to_stderr, to_stdout};
use crate::search::{SearchPath, file_name};

const USAGE: &str = "\
Usage: mlc build [FLAG]... MAIN.ml [FILE]...
       mlc run [FLAG]... MAIN.ml [FILE]... [-- ARGUMENT...]
       mlc debug [FLAG]... MAIN.ml [FILE]... [-- ARGUMENT...]

Finds the modules that MAIN.ml uses in its folder and the -I folders, compiles those that
changed, and links MAIN.exe (or -o FILE). Other files may be .ml, .c, .cmxa, .o or .a.
mlc debug builds with -O0 -g, and opens the program in gdb, which shows values as OCaml's.";

#[rustfmt::skip]
const FLAGS: Section<Options> = Section { title: "Building", flags: &[
    Flag("-build-dir <dir>", "keep compiled units here (default: _mlc, beside MAIN.ml)",
        Action::Path(|o, folder| o.build_folder = Some(folder))),
]};

pub fn build_command(arguments: &[OsString], library: &Library) -> Result<()> {
    let Some(build) = Build::new(arguments, true, library)? else { return Ok(()) };
    build.program(Path::new("")).map(drop)
}

pub fn run_command(arguments: &[OsString], library: &Library) -> Result<()> {
    launch(&[], arguments, library, |program, _| Ok(Command::new(program)))
}

pub fn debug_command(arguments: &[OsString], library: &Library) -> Result<()> {
    launch(&["-O0", "-g"], arguments, library, |program, folder| {
        // Named outright, the script needs no leave to load, as the program's own copy would.
        let script = folder.join("ocaml_values.py");
        files::write(&script, mlc_codegen::PRETTY_PRINTER.as_bytes())?;
        let mut gdb = Command::new("gdb");
        gdb.args(["-q", "-iex", "set auto-load python-scripts off", "-x"]).arg(script);
        gdb.arg("--args").arg(program);
        Ok(gdb)
    })
}

/// Builds a program, and runs the `command` that is made from it and from its build folder.
fn launch(
    flags: &[&str],
    arguments: &[OsString],
    library: &Library,
    command: impl FnOnce(&Path, &Path) -> Result<Command>,
) -> Result<()> {
    let mut parts = arguments.splitn(2, |word| word == "--");
    let (own, programs) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let own: Vec<_> = flags.iter().map(OsString::from).chain(own.iter().cloned()).collect();
    let shows_progress = std::io::stderr().is_terminal();
    let Some(build) = Build::new(&own, shows_progress, library)? else { return Ok(()) };
    let program = Path::new(".").join(build.program(&build.folder)?);
    let mut command = command(&program, &build.folder)?;
    // The folder stays locked until the program has replaced this process.
    let cause = command.args(programs).exec();
    Err(Error::io("run", Path::new(command.get_program()))(cause))
}

struct Build<'a> {
    options: Options,
    library: &'a Library,
    roots: Vec<PathBuf>,
    /// Where sources are looked for.
    source_folders: Vec<PathBuf>,
    folder: PathBuf,
    search: SearchPath,
    state: State,
    /// Covers all but the sources that a step's result depends on.
    settings: Key,
    shows_progress: bool,
}

impl<'a> Build<'a> {
    /// `None` if the arguments ask only for help.
    fn new(words: &[OsString], shows_progress: bool, library: &'a Library) -> Result<Option<Self>> {
        let sections = [&[&FLAGS], COMPILER_FLAGS].concat();
        let mut options = Options::new(Role::Mlc);
        let flags =
            command_line::parse(&sections, words.to_vec(), &mut options, Options::add_file)?;
        match options.goal {
            Goal::Executable => {}
            Goal::Query(Query::Help) => {
                return to_stdout(&command_line::help(USAGE, &sections)).map(|()| None);
            }
            _ => return Err(Error::new("mlc build and mlc run make executables only")),
        }
        let roots: Vec<_> = (compiler::steps(&options)?.into_iter())
            .filter_map(|step| if let Step::Compile(job) = step { Some(job.path) } else { None })
            .collect();
        let main = roots.last().ok_or_else(|| Error::new("Name the program's main .ml file"))?;
        main.metadata().map_err(Error::io("read", main))?;
        let folder = options.build_folder.clone().unwrap_or(main.with_file_name("_mlc"));
        let own_folders = roots.iter().rev().filter_map(|root| root.parent()).map(PathBuf::from);
        let source_folders = own_folders.chain(options.search.folders.clone()).collect();

        options.search.no_current_folder = true;
        let search = SearchPath::new(&options.search, library);
        let state = State::open(&folder)?;
        let settings = settings(flags, &search, library)?;
        Ok(Some(Build {
            options,
            library,
            roots,
            source_folders,
            folder,
            search,
            state,
            settings,
            shows_progress,
        }))
    }

    /// Without `-o`, the executable goes in `default_folder`.
    fn program(&self, default_folder: &Path) -> Result<PathBuf> {
        let name = self.roots.last().and_then(|main| main.file_name()).unwrap_or_default();
        let default = default_folder.join(name).with_extension("exe");
        let output = self.options.output.clone().unwrap_or(default);
        let built = self.discover().and_then(|(plan, sources)| {
            compiler::refuse_to_overwrite(&output, plan.tasks.iter().map(|task| &task.path))?;
            let units = self.compile_units(&plan, &sources);
            let units = units.inspect_err(|_| self.mention_generators(&plan))?;
            self.link(&plan, &units, &output)
        });
        self.state.save()?;
        built.map(|()| output)
    }

    /// Gives a digest for each task, of its outputs and of all that it waited for.
    fn compile_units(&self, plan: &Plan, sources: &[Key]) -> Result<Vec<Key>> {
        let results: Vec<OnceLock<Key>> = sources.iter().map(|_| OnceLock::new()).collect();
        let started = AtomicUsize::new(0);
        plan.run(|index, task| {
            let number = started.fetch_add(1, Ordering::Relaxed) + 1;
            let needs: Vec<_> = plan.needs(index).iter().map(|&need| results[need].get()).collect();
            let mut options = self.options.clone();
            let job = Job::in_folder(task, &self.folder);
            let has_interface = plan.has(task.unit, SourceKind::Interface);
            let outputs = match task.kind {
                SourceKind::Interface => &[".cmi"][..],
                SourceKind::Implementation if has_interface => &[".cmx", ".o"],
                SourceKind::Implementation => &[".cmx", ".o", ".cmi"],
            };
            let outputs: Vec<_> = outputs.iter().map(|suffix| job.output(suffix)).collect();
            options.interface_file = has_interface.then(|| job.output(".cmi"));
            let inputs = digest(&(self.settings, &task.path, sources[index], &needs));
            let result = self.state.refresh(&outputs, inputs, || {
                self.progress(&format!("[{number}/{}]", results.len()), &task.path);
                let search = self.search.with_build_folder(plan.visible_files(index, &self.folder));
                compile(&job, &options, &search)?;
                // A `.cmx` holds the digest of its `.cmi`.
                Ok(digest(&files::read(&outputs[0])?))
            })?;
            results[index].get_or_init(|| digest(&(result, needs)));
            Ok(())
        })?;
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    fn link(&self, plan: &Plan, units: &[Key], output: &Path) -> Result<()> {
        let mut inputs = Inputs::default();
        for step in compiler::steps(&self.options)? {
            match step {
                Step::Compile(_) => {}
                Step::CompileC { source, .. } => {
                    inputs.native.push(Native::File(self.compile_c(&source)?));
                }
                Step::LinkUnit(path) => inputs.units.push(path),
                Step::LinkNative(native) => inputs.native.push(native),
            }
        }
        for task in plan.order()?.into_iter().map(|index| &plan.tasks[index]) {
            if task.kind == SourceKind::Implementation {
                inputs.units.push(self.folder.join(file_name(&task.unit, "cmx")));
            }
        }
        // An object changes even when its `.cmx` does not.
        let code =
            inputs.units.iter().flat_map(|unit| ["o", "a"].map(|it| unit.with_extension(it)));
        let mut files: Vec<_> = code.collect();
        files.extend(inputs.native.iter().filter_map(Native::file).cloned());
        let key = digest(&(self.settings, units, &inputs, stamps(&files)));
        let link = || {
            self.progress("Linking", output);
            link::link_program(inputs, output, &self.options, &self.search, self.library)
                .map(|()| 0)
        };
        self.state.refresh(&[output.into()], key, link).map(drop)
    }

    fn compile_c(&self, source: &Path) -> Result<PathBuf> {
        let name = Path::new(source.file_name().unwrap_or_default());
        let object = self.folder.join(name.with_extension("c.o"));
        let folders = self.search.folders().iter().map(PathBuf::as_path);
        let headers = files::of_kinds(folders.chain([files::folder_of(source)]), &["h"]);
        let key = digest(&(self.settings, source, files::read(source)?, stamps(&headers)));
        self.state.refresh(std::slice::from_ref(&object), key, || {
            self.progress("Compiling", source);
            link::compile_c(source, &object, &self.options, &self.search, self.library).map(|()| 0)
        })?;
        Ok(object)
    }

    fn progress(&self, action: &str, path: &Path) {
        if self.shows_progress {
            to_stderr(&format!("{action} {}\n", path.display()));
        }
    }
}

fn settings(
    mut flags: Vec<(String, OsString)>,
    search: &SearchPath,
    library: &Library,
) -> Result<Key> {
    flags.retain(|(name, _)| !["-o", "-verbose", "-dtimings", "-color"].contains(&name.as_str()));
    let folders = search.folders().iter().map(PathBuf::as_path);
    let mut compiled = files::of_kinds(folders, &["cmi", "cmx", "cmxa", "a"]);
    compiled.extend(std::env::current_exe());
    Ok(digest(&(flags, stamps(&compiled), library.fingerprint()?)))
}
