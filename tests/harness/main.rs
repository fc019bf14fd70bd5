//! Runs the tests that are data: each `x.ml` under `tests/`, against its `x.expected`.
//!
//! | Folder | What `x.expected` holds |
//! |---|---|
//! | `run`, `bench` | the program's standard output, and then `[exit N]` unless that is 0 |
//! | `accept` | its interface, as `-i` prints it but for white space; it may be absent |
//! | `reject`, `warn` | mlc's messages |
//! | `cli` | all that the script `x.sh` prints; see `cli/prelude` |
//!
//! A first line `(* flags: ... *)` gives flags, and an `x.mli` or `x.c` is compiled too. A script
//! that starts with `# needs: COMMAND...` is skipped where one is missing, unless `NO_SKIP=1`.
//!
//! `BLESS=1` rewrites mlc's messages and the output in `docs/tour.md`, `RECORD=ocamlopt` rewrites
//! the rest with that compiler, and `MLC=PATH` tests another build of mlc.

mod case;
mod checks;
mod tour;

use std::env::var_os;
use std::path::{Path, PathBuf};

use case::Case;
use libtest_mimic::{Arguments, Failed, Trial};

type Check = fn(&Case) -> Result<(), Failed>;

/// Each folder with the extension of its tests; the slowest first.
const SUITES: [(&str, &str, Check); 6] = [
    ("bench", "ml", checks::benchmark),
    ("run", "ml", checks::run),
    ("cli", "sh", checks::script),
    ("accept", "ml", checks::accept),
    ("reject", "ml", checks::reject),
    ("warn", "ml", checks::warn),
];

fn main() {
    let mut trials = Vec::new();
    for (suite, extension, check) in SUITES {
        let files = files(&Path::new("tests").join(suite)).into_iter();
        for path in files.filter(|path| path.extension().is_some_and(|it| it == extension)) {
            let name = path.with_extension("").display().to_string().replacen("tests/", "", 1);
            let missing = missing_command(&path).filter(|_| var_os("NO_SKIP").is_none());
            let note = missing.as_ref().map(|command| format!(" (skipped: no {command})"));
            let name = name + &note.unwrap_or_default();
            let trial = Trial::test(name, move || check(&Case::new(path)?));
            trials.push(trial.with_ignored_flag(missing.is_some()));
        }
    }
    assert!(!trials.is_empty(), "the harness runs in the checkout's root");
    trials.push(Trial::test("tour", tour::check));
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// The first command of a script's `# needs:` line that is not on `PATH`.
fn missing_command(path: &Path) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    let mut needed = text.lines().next()?.strip_prefix("# needs:")?.split_whitespace();
    let folders: Vec<_> = std::env::split_paths(&var_os("PATH").unwrap_or_default()).collect();
    needed.find(|name| !folders.iter().any(|folder| folder.join(name).exists())).map(String::from)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|it| if it.is_dir() { files(&it) } else { vec![it] }).collect()
}
