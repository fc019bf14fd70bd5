//! The main command, which takes ocamlopt's command line.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use mlc_base::did_you_mean;

use crate::command_line::{self, COMPILER_FLAGS};
use crate::compile::{Emission, Job, prepare};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::link::{self, Inputs, Native};
use crate::options::{Goal, Input, Options, Role, SourceKind};
use crate::plan::source_kind;
use crate::search::SearchPath;
use crate::{files, query, toolchain};

pub const DEFAULT_OUTPUT: &str = "a.out";
const COMMANDS: [&str; 7] =
    ["build", "run", "debug", "compare", "disassemble", "explore", "toolchain"];
/// Bounds the memory of units that wait for their machine code.
const WAITING_UNITS: usize = 8;

pub fn parse_options(role: Role, arguments: impl IntoIterator<Item = OsString>) -> Result<Options> {
    let mut options = Options::new(role);
    command_line::parse(COMPILER_FLAGS, arguments, &mut options, Options::add_file)?;
    Ok(options)
}

pub fn run(mut options: Options, library: &Library) -> Result<()> {
    if let Goal::Query(query) = &options.goal {
        return query::answer(query, &options, library);
    }
    if options.inputs.is_empty() && !matches!(options.goal, Goal::Archive | Goal::Pack) {
        return Err(Error::with_hint("No input files", "mlc -help lists the commands and flags."));
    }
    toolchain::prefer_native_program(&mut options);
    let steps = steps(&options)?;
    options.leak = steps.iter().filter(|step| matches!(step, Step::Compile(_))).count() <= 2;

    let search = SearchPath::new(&options.search, library);
    compile_all(&steps, &options, &search, library)?;
    let inputs = link_inputs(steps);
    match options.goal {
        Goal::Units | Goal::Signatures | Goal::Query(_) => Ok(()),
        Goal::Pack => link::make_pack(inputs, &options, &search),
        // As with ocamlopt, interfaces alone make no program.
        Goal::Executable if inputs.units.is_empty() && inputs.native.is_empty() => Ok(()),
        _ if options.role == Role::Ocamlc => toolchain::link_bytecode(&options),
        Goal::Archive => link::make_archive(inputs, &options, &search),
        Goal::Object { .. } => {
            let output = options.required_output("-output-obj")?;
            if files::extension(output) != "o" {
                return Err(Error::new("-output-obj makes only .o files: no C or shared library"));
            }
            link::link_program(inputs, output, &options, &search, library)
        }
        Goal::Executable => {
            let output = options.output.as_deref().unwrap_or(Path::new(DEFAULT_OUTPUT));
            link::link_program(inputs, output, &options, &search, library)
        }
    }
}

/// What to do with one input.
pub enum Step {
    Compile(Job),
    CompileC { source: PathBuf, object: PathBuf },
    LinkUnit(PathBuf),
    LinkNative(Native),
}

pub fn steps(options: &Options) -> Result<Vec<Step>> {
    let steps = options.inputs.iter().map(|input| step(input, options));
    let steps: Vec<_> = steps.collect::<Result<_>>()?;
    check_output(&steps, options)?;
    Ok(steps)
}

fn step(input: &Input, options: &Options) -> Result<Step> {
    let output = options.output.as_deref().filter(|_| options.goal == Goal::Units);
    let source = |kind, path| Step::Compile(Job::new(kind, path, output.unwrap_or(path)));
    let path = match input {
        Input::Linker(text) => return Ok(Step::LinkNative(Native::Option(text.clone()))),
        Input::Source(kind, path) => return Ok(source(*kind, path)),
        Input::File(path) => path,
    };
    let is_interface = path.to_string_lossy().ends_with(options.interface_suffix());
    Ok(match files::extension(path) {
        "ml" | "mlt" => source(SourceKind::Implementation, path),
        _ if is_interface => source(SourceKind::Interface, path),
        "c" => {
            let here = Path::new(path.file_name().unwrap_or_default()).with_extension("o");
            Step::CompileC { source: path.clone(), object: output.map_or(here, Into::into) }
        }
        "cmx" | "cmxa" => Step::LinkUnit(path.clone()),
        "cmo" | "cma" if options.role == Role::Ocamlc => Step::LinkUnit(path.clone()),
        "cmi" if options.goal == Goal::Pack => Step::LinkUnit(path.clone()),
        "o" | "a" | "so" => Step::LinkNative(Native::File(path.clone())),
        _ => {
            let message = format!("Cannot tell what to do with {}", path.display());
            return Err(Error::with_hint(message, hint_for_stray(path)));
        }
    })
}

fn hint_for_stray(path: &Path) -> String {
    let word = path.to_string_lossy();
    if COMMANDS.contains(&&*word) {
        return format!("A command comes before its flags: mlc {word} FLAG... FILE...");
    }
    generator_hint(path).or_else(|| did_you_mean(&word, COMMANDS)).unwrap_or(
        "mlc takes .ml, .mli, .cmx, .cmxa, .c, .o and .a files; -impl names an implementation of \
         any other name. A program's own arguments follow --, in mlc run."
            .into(),
    )
}

/// What to do with the input of a tool that writes OCaml.
pub fn generator_hint(path: &Path) -> Option<String> {
    let tool = match files::extension(path) {
        "mll" => "ocamllex",
        "mly" => "ocamlyacc or menhir",
        _ => return None,
    };
    Some(format!("Run {tool} on {} first: mlc compiles what that writes.", path.display()))
}

fn check_output(steps: &[Step], options: &Options) -> Result<()> {
    let Some(output) = &options.output else { return Ok(()) };
    let sources = steps.iter().filter_map(|step| match step {
        Step::Compile(job) => Some(&job.path),
        Step::CompileC { source, .. } => Some(source),
        Step::LinkUnit(_) | Step::LinkNative(_) => None,
    });
    let mut stems = sources.clone().map(|source| source.with_extension(""));
    let first = stems.next();
    if options.goal == Goal::Units && stems.any(|stem| Some(stem) != first) {
        return Err(Error::new("With -c, -o names one unit, but there are several"));
    }
    refuse_to_overwrite(output, sources)
}

pub fn refuse_to_overwrite<'a>(
    output: &Path,
    mut sources: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    let is_ocaml = source_kind(output).is_some();
    match identity(output) {
        Some(target) if is_ocaml || sources.any(|source| identity(source) == Some(target)) => {
            Err(Error::new(format!("The output would overwrite the source {}", output.display())))
        }
        _ => Ok(()),
    }
}

/// Machine code is made on a second thread, while the next unit is compiled on this one.
fn compile_all(
    steps: &[Step],
    options: &Options,
    search: &SearchPath,
    library: &Library,
) -> Result<()> {
    let last = steps.iter().rposition(|step| matches!(step, Step::Compile(_)));
    let keeps_order = options.report.timings || !options.report.dumps.is_empty();
    let (sender, receiver) = mpsc::sync_channel::<Emission>(WAITING_UNITS);
    let mut receiver = Some(receiver);
    std::thread::scope(|scope| {
        let mut emitter = None;
        let prepared = steps.iter().enumerate().try_for_each(|(index, step)| match step {
            Step::Compile(job) => match prepare(job, options, search)? {
                Some(emission) if keeps_order || Some(index) == last => emission.finish(),
                Some(emission) => {
                    if let Some(receiver) = receiver.take() {
                        let emit = move || receiver.into_iter().try_for_each(Emission::finish);
                        emitter = Some(scope.spawn(emit));
                    }
                    search.announce(&job.output(".cmx"), emission.unit_file.clone());
                    sender.send(emission).map_err(|_| Error::Reported)
                }
                None => Ok(()),
            },
            Step::CompileC { source, object } => {
                link::compile_c(source, object, options, search, library)
            }
            Step::LinkUnit(_) | Step::LinkNative(_) => Ok(()),
        });
        drop(sender);
        let emitted = emitter.map_or(Ok(Ok(())), |emitter| emitter.join());
        emitted.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(prepared)
    })
}

fn link_inputs(steps: Vec<Step>) -> Inputs {
    let mut inputs = Inputs::default();
    for step in steps {
        match step {
            Step::Compile(job) if job.kind == SourceKind::Interface => {}
            Step::Compile(job) => inputs.units.push(job.output(".cmx")),
            Step::CompileC { object, .. } => inputs.native.push(Native::File(object)),
            Step::LinkUnit(path) => inputs.units.push(path),
            Step::LinkNative(native) => inputs.native.push(native),
        }
    }
    inputs
}
