//! What each folder of tests checks.

use std::env::var_os;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::absolute;

use libtest_mimic::Failed;

use crate::case::{Case, mlc, text};

type Outcome = Result<(), Failed>;

const PROGRAM: &str = "./program.exe";
const STRESS: &str = "S=1";
const SMALL_MINOR_HEAP: &str = "s=4k";

fn reference() -> Option<OsString> {
    var_os("RECORD")
}

pub fn run(case: &Case) -> Outcome {
    check_runs(case, &[], &["", STRESS])?;
    check_runs(case, &["-O0"], &[""])
}

pub fn benchmark(case: &Case) -> Outcome {
    check_runs(case, &[], &["", SMALL_MINOR_HEAP])
}

/// Builds the program once, and runs it under each `OCAMLRUNPARAM`.
fn check_runs(case: &Case, flags: &[&str], parameters: &[&str]) -> Outcome {
    if let Some(reference) = reference().filter(|_| flags.is_empty()) {
        case.build(&reference, &["-o", PROGRAM])?;
        case.record(&execute(case, "")?.0)?;
    }
    case.build(&mlc(), &[flags, &["-dcheck", "-o", PROGRAM]].concat())?;
    for parameter in parameters {
        let (found, errors) = execute(case, parameter)?;
        case.expect(&found, &format!("with {flags:?} and OCAMLRUNPARAM={parameter}\n{errors}"))?;
    }
    Ok(())
}

/// What `.expected` records, and the standard error.
fn execute(case: &Case, parameter: &str) -> Result<(Vec<u8>, String), Failed> {
    let output = case.command(PROGRAM).env("OCAMLRUNPARAM", parameter).output()?;
    let mut found = output.stdout;
    match output.status.code() {
        Some(0) => {}
        Some(code) => writeln!(found, "[exit {code}]")?,
        None => writeln!(found, "[{}]", output.status)?,
    }
    Ok((found, text(&output.stderr)))
}

pub fn accept(case: &Case) -> Outcome {
    let interface = |compiler: &OsStr| case.build(compiler, &["-i"]).map(|output| output.stdout);
    if let Some(reference) = reference() {
        case.record(&interface(&reference)?)?;
    }
    let found = interface(&mlc())?;
    let letters = |bytes: &[u8]| text(bytes).split_whitespace().collect::<String>();
    match case.expected() {
        Some(expected) if letters(&expected) != letters(&found) => case.expect(&found, "with -i"),
        _ => Ok(()),
    }
}

pub fn reject(case: &Case) -> Outcome {
    let output = case.compile(&mlc(), &["-c"])?;
    if output.status.code() != Some(2) {
        return Err(format!("not rejected: {}\n{}", output.status, text(&output.stderr)).into());
    }
    if let Some(reference) = reference() {
        let [ours, theirs] = [&output, &case.compile(&reference, &["-c"])?]
            .map(|output| error_location(&text(&output.stderr)));
        if ours != theirs {
            return Err(
                format!("the error is at {ours:?}, and the reference's at {theirs:?}").into()
            );
        }
    }
    check_messages(case, &output.stderr)
}

fn error_location(messages: &str) -> Option<String> {
    let (before, _) = messages.split_once("\nError")?;
    before.lines().rfind(|line| line.starts_with("File ")).map(String::from)
}

pub fn warn(case: &Case) -> Outcome {
    check_messages(case, &case.build(&mlc(), &["-c"])?.stderr)
}

pub fn script(case: &Case) -> Outcome {
    let mut shell = case.command("sh");
    shell.arg(absolute("tests/cli/prelude")?).arg(absolute(&case.path)?);
    check_messages(case, &shell.env("MLC", mlc()).output()?.stdout)
}

fn check_messages(case: &Case, messages: &[u8]) -> Outcome {
    if var_os("BLESS").is_some() {
        case.record(messages)?;
    }
    case.expect(messages, "the messages differ")
}
