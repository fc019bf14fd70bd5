//! `mlc compare`: builds and runs programs with mlc and with ocamlopt, and shows what differs.

mod measure;
mod request;
mod table;
mod trial;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use measure::{Outcome, Status};
use request::{Request, USAGE};
use similar::TextDiff;
use table::Row;
use trial::Trial;

/// Lines of one difference; the rest is counted.
const SHOWN_LINES: usize = 40;

/// In rising order of weight. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Agree = 0,
    Differ = 1,
    Unknown = 2,
}

/// Gives the exit status: 0 if all agree, 1 if some differ, 2 if some could not be compared.
pub fn compare(arguments: &[OsString]) -> i32 {
    let out = &mut io::stdout();
    let verdict = Request::parse(arguments).and_then(|request| match request {
        Some(request) => compare_all(&request, out),
        None => write!(out, "{USAGE}").map(|()| Verdict::Agree),
    });
    verdict.inspect_err(|error| eprintln!("Error: {error}")).unwrap_or(Verdict::Unknown) as i32
}

fn compare_all(request: &Request, out: &mut impl Write) -> io::Result<Verdict> {
    // A missing reference is reported before any work is done.
    measure::measure(Command::new(&request.ocamlopt).arg("-version"), request.timeout)?;
    let mut verdicts = Vec::new();
    let mut rows = Vec::new();
    for (number, program) in (1..).zip(&request.programs) {
        write!(out, "[{number}/{}] {}: ", request.programs.len(), program.display())?;
        out.flush()?;
        let (verdict, text) = compare_one(program, request, &mut rows)?;
        writeln!(out, "{}", text.trim_end())?;
        verdicts.push(verdict);
    }
    if !rows.is_empty() {
        write!(out, "\n{}", table::render(&rows, request.runs))?;
    }
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let [agree, differ, unknown] = [Verdict::Agree, Verdict::Differ, Verdict::Unknown].map(count);
    writeln!(out, "\n{agree} agree, {differ} differ, {unknown} could not be compared")?;
    Ok(verdicts.into_iter().max().unwrap_or(Verdict::Unknown))
}

fn compare_one(
    program: &Path,
    request: &Request,
    rows: &mut Vec<Row>,
) -> io::Result<(Verdict, String)> {
    let ours = Trial::new(&std::env::current_exe()?, &request.mlc_flags, program, request)?;
    let theirs = Trial::new(&request.ocamlopt, &[], program, request)?;
    let builds = [ours.compile()?, theirs.compile()?];
    let messages = |build: &Outcome| format!("{}\n{}", build.status, printable(&build.stderr));
    match builds.each_ref().map(|build| build.status == Status::Exited(0)) {
        [true, true] => {}
        [true, false] => {
            return Ok((Verdict::Differ, format!("only ocamlopt fails: {}", messages(&builds[1]))));
        }
        [false, true] => {
            return Ok((Verdict::Differ, format!("only mlc fails: {}", messages(&builds[0]))));
        }
        [false, false] => {
            return Ok((
                Verdict::Unknown,
                format!("neither compiles it: {}", messages(&builds[0])),
            ));
        }
    }
    let runs = [ours.run()?, theirs.run()?];
    if runs[1].status == Status::TimedOut {
        return Ok((Verdict::Unknown, "ocamlopt's program ran out of time; see --timeout".into()));
    }
    let differences = differences(&runs[0], &runs[1]);
    if !differences.is_empty() {
        return Ok((Verdict::Differ, format!("differs\n{differences}")));
    }
    if request.time {
        let mut row = Row::new(program, &builds, &runs);
        for _ in 1..request.runs {
            row.improve(&[ours.compile()?, theirs.compile()?], &[ours.run()?, theirs.run()?]);
        }
        rows.push(row);
    }
    Ok((Verdict::Agree, "agrees".into()))
}

fn differences(ours: &Outcome, theirs: &Outcome) -> String {
    let mut text = String::new();
    if ours.status != theirs.status {
        text += &format!("  mlc: {}; ocamlopt: {}\n", ours.status, theirs.status);
    }
    text += &difference("standard output", &ours.stdout, &theirs.stdout);
    text + &difference("standard error", &ours.stderr, &theirs.stderr)
}

fn difference(stream: &str, ours: &[u8], theirs: &[u8]) -> String {
    if ours == theirs {
        return String::new();
    }
    let (ours, theirs) = (printable(ours), printable(theirs));
    let mut settings = TextDiff::configure();
    let lines = settings.timeout(std::time::Duration::from_secs(1)).diff_lines(&theirs, &ours);
    let (old, new) = (format!("ocamlopt, {stream}"), format!("mlc, {stream}"));
    let whole = lines.unified_diff().context_radius(2).header(&old, &new).to_string();
    let shown: String = whole.lines().take(SHOWN_LINES).map(|line| format!("  {line}\n")).collect();
    match whole.lines().count().saturating_sub(SHOWN_LINES) {
        0 => shown,
        rest => format!("{shown}  ... and {rest} more lines\n"),
    }
}

/// Bytes that are not text, or that a terminal would obey, are shown as escapes.
fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter.is_control() && !"\n\t".contains(letter) {
                true => text.extend(letter.escape_default()),
                false => text.push(letter),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}
