//! Runs the tests that are data: each `x.ml` under `tests/`, against its `x.expected`.
//!
//! | Folder | What `x.expected` holds |
//! |---|---|
//! | `run`, `bench` | the program's standard output, and then `[exit N]` unless that is 0 |
//! | `accept` | its interface, as `-i` prints it but for white space; it may be absent |
//! | `reject`, `warn` | mlc's messages |
//!
//! A first line `(* flags: ... *)` gives flags. `BLESS=1` rewrites mlc's messages, `RECORD=ocamlopt`
//! rewrites the rest with that compiler, and `MLC=PATH` tests another build of mlc.

mod case;
mod checks;

use std::path::{Path, PathBuf};

use case::Case;
use libtest_mimic::{Arguments, Failed, Trial};

type Check = fn(&Case) -> Result<(), Failed>;

const SUITES: [(&str, Check); 5] = [
    ("bench", checks::benchmark),
    ("run", checks::run),
    ("accept", checks::accept),
    ("reject", checks::reject),
    ("warn", checks::warn),
];

fn main() {
    let mut trials = Vec::new();
    for (suite, check) in SUITES {
        for path in programs(&Path::new("tests").join(suite)) {
            let name = path.with_extension("").display().to_string().replacen("tests/", "", 1);
            trials.push(Trial::test(name, move || check(&Case::new(path)?)));
        }
    }
    assert!(!trials.is_empty(), "the harness runs in the checkout's root");
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn programs(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    let paths = paths.into_iter().flat_map(|it| if it.is_dir() { programs(&it) } else { vec![it] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ml")).collect()
}
