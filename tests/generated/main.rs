//! Compiles and runs what the seeded generators in this folder write.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// Gives the standard output of a command that must succeed.
fn output(folder: &Path, program: impl AsRef<Path>, arguments: &[&str]) -> String {
    let mut command = Command::new(folder.join(program));
    let result = command.args(arguments).current_dir(folder).output().expect("it starts");
    let [printed, errors] = [&result.stdout, &result.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(result.status.success(), "{command:?}: {}\n{printed}{errors}", result.status);
    printed.into_owned()
}

/// Builds a program from the flags and files, and runs it.
fn run(folder: &Path, inputs: &[&str], arguments: &[&str]) -> String {
    output(folder, env!("CARGO_BIN_EXE_mlc"), &[&["-w", "-a", "-o", "program"], inputs].concat());
    output(folder, "program", arguments)
}

/// A copy of this folder, with `generated.ml` as the generator writes it for `count` seeds.
fn generate(generator: &[&str], count: usize) -> TempDir {
    let folder = TempDir::new().expect("a temporary folder");
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/generated");
    for entry in sources.read_dir().expect("this folder").map(|entry| entry.expect("a file")) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).expect("a copy");
    }
    let text = run(folder.path(), generator, &["0", &count.to_string()]);
    std::fs::write(folder.path().join("generated.ml"), text).expect("a writable folder");
    folder
}

#[test]
fn matches_agree_with_a_naive_matcher() {
    const COUNT: usize = 150;
    let folder = generate(&["dice.ml", "match_model.ml", "matches.ml"], COUNT);
    let printed = run(folder.path(), &["dice.cmx", "match_model.cmx", "generated.ml"], &[]);
    assert_eq!(printed, format!("{COUNT} matches agree\n"));
}

#[test]
fn optimising_changes_no_result() {
    const COUNT: usize = 150;
    let generator = ["dice.ml", "program_types.ml", "program_forms.ml", "programs.ml"];
    let folder = generate(&generator, COUNT);
    let plain = run(folder.path(), &["-O0", "program_prelude.ml", "generated.ml"], &[]);
    let optimised = run(folder.path(), &["program_prelude.ml", "generated.ml"], &[]);
    assert_eq!((plain.lines().count(), optimised.lines().count()), (COUNT, COUNT));
    for (plain, optimised) in plain.lines().zip(optimised.lines()) {
        assert_eq!(plain, optimised, "at -O0 and by default");
    }
}
