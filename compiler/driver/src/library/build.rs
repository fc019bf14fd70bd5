//! Builds the library into a folder, from the sources in a checkout.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use mlc_base::Symbol;
use mlc_codegen::{compile, shared_unit};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    FINGERPRINT, HEADER_FOLDER, Library, RUNTIME_OBJECT, SHARED_OBJECT, UNIX_RUNTIME_OBJECT,
};
use crate::compile::{self, Job};
use crate::compiler::parse_options;
use crate::error::{Error, Result};
use crate::formats::ArchiveFile;
use crate::options::{Options, Role, SourceKind};
use crate::plan::{Plan, Task};
use crate::search::{SearchPath, unit_name};
use crate::{files, plan};

/// The units that compiled code may name although its source does not, each before its users.
const IMPLICIT_UNITS: [&str; 5] = [
    "CamlinternalFormatBasics",
    "Stdlib",
    "CamlinternalLazy",
    "CamlinternalEffect",
    "CamlinternalMod",
];

/// What an outer Cargo, or clippy, sets for its own build.
const OUTER_SETTINGS: [&str; 5] = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_TARGET_DIR",
    "CARGO_BUILD_TARGET",
];

/// Cargo works in `work_folder`, and does nothing if the runtime has not changed.
pub fn build_runtime(checkout: &Path, work_folder: &Path, folder: &Path) -> Result<()> {
    files::create_folder(&folder.join(HEADER_FOLDER))?;
    let work_folder = std::path::absolute(work_folder).map_err(Error::io("find", work_folder))?;
    for (name, features) in [(RUNTIME_OBJECT, ""), (UNIX_RUNTIME_OBJECT, "unix")] {
        let object = work_folder.join(name);
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(checkout.join("runtime/staticlib"));
        cargo.args(["rustc", "--quiet", "--release", "--locked", "--features", features]);
        cargo.arg("--target-dir").arg(&work_folder);
        cargo.arg("--").arg(format!("--emit=obj={}", object.display()));
        for name in OUTER_SETTINGS {
            cargo.env_remove(name);
        }
        run(&mut cargo)?;
        // Rust's own library brings debugging data, which would slow every link.
        run(Command::new("objcopy").arg("--strip-debug").arg(object).arg(folder.join(name)))?;
    }
    for header in files::list(&checkout.join("runtime/include").join(HEADER_FOLDER))? {
        let name = header.file_name().unwrap_or_default();
        files::write(&folder.join(HEADER_FOLDER).join(name), &files::read(&header)?)?;
    }
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    let program = PathBuf::from(command.get_program());
    match command.status().map_err(Error::io("run", &program))?.success() {
        true => Ok(()),
        false => Err(Error::new(format!("{} failed to build the runtime", program.display()))),
    }
}

/// Compiles all that it can, and reports every unit that fails.
pub fn build_stdlib(checkout: &Path, folder: &Path, flags: &[OsString]) -> Result<()> {
    files::create_folder(&folder.join(HEADER_FOLDER))?;
    let mut options = parse_options(Role::Mlc, flags.to_vec())?;
    (options.search.no_current_folder, options.search.no_library) = (true, true);

    let root = checkout.join("stdlib");
    let mut tasks = Vec::new();
    for part in [root.clone()].into_iter().chain(subfolders(&root)?) {
        let name = part.file_name().unwrap_or_default().to_string_lossy();
        let is_stdlib = part == root || name == "internal";
        tasks.extend(read_tasks(&part, is_stdlib, &options)?);
        // Naming one of these archives is harmless: a built-in unit is linked when it is used.
        if name != "internal" {
            files::write(&folder.join(format!("{name}.cmxa")), &ArchiveFile::default().encode())?;
        }
    }
    let plan = plan(tasks)?;
    let library = Library::Folder(folder.into());
    let search = SearchPath::new(&options.search, &library);
    plan.run(|index, task| {
        let mut job = Job::in_folder(task, folder);
        job.shown_path = task.path.strip_prefix(&root).unwrap_or(&task.path).into();
        if job.kind == SourceKind::Implementation {
            keep_source(&job)?;
        }
        let search = search.with_build_folder(plan.visible_files(index, folder));
        compile::compile(&job, &options_for(task.unit, &options), &search)
    })?;
    files::write(&folder.join(SHARED_OBJECT), &compile(&shared_unit(), Default::default()).object)?;
    write_fingerprint(&library, folder)
}

/// For `mlc disassemble`.
fn keep_source(job: &Job) -> Result<()> {
    let directive = format!("# 1 \"{}\"\n", job.shown_path.display());
    files::write(&job.output(".ml"), &[directive.as_bytes(), &files::read(&job.path)?].concat())
}

fn subfolders(root: &Path) -> Result<Vec<PathBuf>> {
    Ok(files::list(root)?.into_iter().filter(|path| path.is_dir()).collect())
}

fn read_tasks(folder: &Path, is_stdlib: bool, options: &Options) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for path in files::list(folder)? {
        let Some(kind) = plan::source_kind(&path) else { continue };
        let name = unit_name(&path);
        let is_plain = name == "Stdlib" || name == "Std_exit" || name.starts_with("Camlinternal");
        let unit = if is_stdlib && !is_plain { in_stdlib(name) } else { name };
        let mut task = Task::read(unit, kind, &path, &options_for(unit, options))?;
        task.uses = task.uses.iter().flat_map(|&name| [name, in_stdlib(name)]).collect();
        tasks.push(task);
    }
    Ok(tasks)
}

fn in_stdlib(name: Symbol) -> Symbol {
    format!("Stdlib__{name}").into()
}

fn plan(tasks: Vec<Task>) -> Result<Plan> {
    let mut plan = Plan::new(tasks)?;
    for unit in IMPLICIT_UNITS {
        // Interfaces need only the first two.
        let users = if unit == "Stdlib" || unit.ends_with("Basics") {
            &[SourceKind::Interface, SourceKind::Implementation][..]
        } else {
            &[SourceKind::Implementation]
        };
        plan.put_first(unit.into(), users);
    }
    Ok(plan)
}

pub fn options_for(unit: Symbol, options: &Options) -> Options {
    // DWARF here would slow every link.
    let mut options = Options { debug: true, backtraces_only: true, ..options.clone() };
    let is_first = IMPLICIT_UNITS[..2].contains(&unit.as_str());
    options.optimizer.is_thorough = true;
    options.typing.no_pervasives = is_first;
    options.typing.no_alias_deps = is_first;
    options.typing.no_labels = unit.ends_with("Labels");
    if is_first {
        options.typing.warnings.parse_warnings("-no-cmi-file").expect("the warning exists");
    }
    options
}

fn write_fingerprint(library: &Library, folder: &Path) -> Result<()> {
    let mut hasher = Xxh3Default::new();
    for name in library.names()?.iter().filter(|name| *name != FINGERPRINT) {
        hasher.update(name.as_bytes());
        hasher.update(&library.file(name)?);
    }
    files::write(&folder.join(FINGERPRINT), format!("{:016x}", hasher.digest()).as_bytes())
}
