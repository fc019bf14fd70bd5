//! The compiler's commands: flags, the pipeline, files and linking.

mod build;
mod command_line;
mod compile;
mod compiler;
mod depend;
mod error;
mod files;
mod formats;
mod inspect;
mod interrupt;
mod library;
mod link;
mod options;
mod plan;
mod process;
mod query;
mod report;
mod search;
mod toolchain;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::ffi::OsString;
use std::panic::{self, PanicHookInfo};
use std::path::Path;

pub use error::{Error, Result};
pub use library::{Library, build_runtime, build_stdlib};
use options::Role;
use toolchain::Tool;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const FAILURE: i32 = 2;
const INTERNAL_ERROR: i32 = 70;

/// Runs the command of this process's arguments, and exits.
pub fn main(library: &Library) -> ! {
    run_and_exit(|| dispatch(std::env::args_os().collect(), library))
}

/// Gives `work` the stack that the compiler needs, and reports its failure or panic.
pub fn run_and_exit(work: impl Fn() -> Result<()> + Sync) -> ! {
    panic::set_hook(Box::new(report_panic));
    let work_and_exit = || {
        let status = work().inspect_err(Error::report).map_or(FAILURE, |()| 0);
        std::process::exit(status)
    };
    std::thread::scope(|scope| drop(process::spawn_on_large_stack(scope, &work_and_exit).join()));
    std::process::exit(INTERNAL_ERROR)
}

fn dispatch(arguments: Vec<OsString>, library: &Library) -> Result<()> {
    let Some((program, arguments)) = arguments.split_first() else { return Ok(()) };
    let compile = |role| {
        let arguments = command_line::with_environment_flags(arguments)?;
        compiler::run(compiler::parse_options(role, arguments)?, library)
    };
    let (command, rest) = arguments.split_first().unzip();
    let (command, rest) = (command.and_then(|word| word.to_str()), rest.unwrap_or_default());
    match (Tool::named(Path::new(program)), command) {
        (Some(Tool::Ocaml), _) => toolchain::run_script(arguments, library),
        (Some(Tool::Ocamldep), _) => depend::run(arguments),
        (Some(Tool::Ocamlmklib), _) => toolchain::make_library(arguments, library),
        (_, Some("-depend")) => depend::run(rest),
        (Some(Tool::Ocamlopt), _) => compile(Role::Ocamlopt),
        (Some(Tool::Ocamlc), _) => compile(Role::Ocamlc),
        (None, Some("help")) => {
            let command = [std::slice::from_ref(program), rest, &["-help".into()]].concat();
            dispatch(command, library)
        }
        (None, Some("build")) => build::build_command(rest, library),
        (None, Some("run")) => build::run_command(rest, library),
        (None, Some("debug")) => build::debug_command(rest, library),
        (None, Some("compare")) => std::process::exit(inspect::compare(rest, library)?),
        (None, Some("disassemble")) => inspect::disassemble(rest, library),
        (None, Some("explore")) => inspect::explore(rest, library),
        (None, Some("toolchain")) => toolchain::install(rest, library),
        (None, _) => compile(Role::Mlc),
    }
}

fn report_panic(panic: &PanicHookInfo) {
    let message = panic.payload_as_str().unwrap_or_default();
    let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
    let command: Vec<_> = std::env::args_os().map(|word| word.display().to_string()).collect();
    let backtrace =
        Some(Backtrace::capture()).filter(|it| it.status() == BacktraceStatus::Captured);
    report::to_stderr(&format!(
        "Error: internal compiler error{place}: {message}\n{}\
         This is a bug in mlc {VERSION}. Please report it, with this message, the source and the \
         command: {}\n",
        backtrace.map(|backtrace| backtrace.to_string()).unwrap_or_default(),
        command.join(" "),
    ));
}
