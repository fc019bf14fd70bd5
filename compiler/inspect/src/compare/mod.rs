//! `mlc compare`: builds programs with mlc and with ocamlopt, and shows what differs.

mod measure;
mod normalize;
mod program;
mod request;
mod side_by_side;
mod stage;
mod table;
mod trial;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use measure::{Outcome, Status, measure};
use normalize::Compiler;
pub use program::{Finder, Program};
use request::{Request, USAGE};
use serde_json::{Map, Value, json};
use side_by_side::View;
use similar::TextDiff;
use stage::Stage;
pub use stage::Startup;
use table::Row;
pub use trial::Trial;

use crate::text::printable;

/// Lines of one difference; the rest is counted.
const SHOWN_LINES: usize = 40;
const PROBE_TIME: Duration = Duration::from_secs(10);

/// In rising order of weight. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Agree = 0,
    Differ = 1,
    Unknown = 2,
}

const VERDICTS: [(Verdict, &str); 3] =
    [(Verdict::Agree, "agree"), (Verdict::Differ, "differ"), (Verdict::Unknown, "unknown")];

/// What came of comparing one program.
struct Finding {
    verdict: Verdict,
    /// Its first line is the gist.
    text: String,
    /// What each compiler gave, for `--json`.
    sides: [Value; 2],
    times: Option<Row>,
}

impl Finding {
    fn new(verdict: Verdict, text: impl Into<String>) -> Finding {
        Finding { verdict, text: text.into(), sides: Default::default(), times: None }
    }

    fn gist(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    /// For a program that not both compilers accept.
    fn of_failures(ours: Option<String>, theirs: Option<String>) -> Option<Finding> {
        Some(match (ours, theirs) {
            (None, None) => return None,
            (None, Some(why)) => {
                Finding::new(Verdict::Differ, format!("only ocamlopt fails: {why}"))
            }
            (Some(why), None) => Finding::new(Verdict::Differ, format!("only mlc fails: {why}")),
            (Some(why), _) => Finding::new(Verdict::Unknown, format!("neither compiles it: {why}")),
        })
    }
}

/// Gives the exit status: 0 if all agree, 1 if some differ, 2 if some could not be compared.
pub fn compare(arguments: &[OsString], find: Finder, scratch: &Path) -> i32 {
    let out = &mut io::stdout();
    let verdict = Request::parse(arguments, find).and_then(|request| match request {
        Some(request) => compare_all(&request, scratch, out),
        None => write!(out, "{USAGE}").map(|()| Verdict::Agree),
    });
    let report = |error: &io::Error| {
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("Error: {error}");
        }
    };
    verdict.inspect_err(report).unwrap_or(Verdict::Unknown) as i32
}

fn compare_all(request: &Request, scratch: &Path, out: &mut impl Write) -> io::Result<Verdict> {
    // A missing reference is one error, and not a failure of each program.
    let hint = |cause| format!("{cause}\nHint: Put OCaml 5.4 on PATH, or give --ocamlopt PATH.");
    measure(Command::new(&request.ocamlopt).arg("-version").stdin(Stdio::null()), PROBE_TIME)
        .map_err(|cause| io::Error::other(hint(cause)))?;
    let mut findings = Vec::new();
    let progress: &mut dyn Write = if request.json { &mut io::stderr() } else { out };
    for (number, program) in (1..).zip(&request.programs) {
        write!(progress, "[{number}/{}] {}: ", request.programs.len(), program.main().display())?;
        progress.flush()?;
        let finding = compare_one(program, request, scratch)?;
        let shown = if request.json { finding.gist() } else { finding.text.trim_end() };
        writeln!(progress, "{shown}")?;
        findings.push(finding);
    }
    let counts =
        VERDICTS.map(|(verdict, _)| findings.iter().filter(|it| it.verdict == verdict).count());
    if request.json {
        writeln!(out, "{:#}", to_json(request, &findings, counts))?;
    } else {
        let rows: Vec<_> = findings.iter_mut().filter_map(|finding| finding.times.take()).collect();
        if !rows.is_empty() {
            write!(out, "\n{}", table::render(&rows, request.runs))?;
        }
        let [agree, differ, unknown] = counts;
        writeln!(out, "\n{agree} agree, {differ} differ, {unknown} could not be compared")?;
    }
    Ok(findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Unknown))
}

fn to_json(request: &Request, findings: &[Finding], counts: [usize; 3]) -> Value {
    let programs = request.programs.iter().zip(findings).map(|(program, finding)| {
        json!({
            "program": program.main().to_string_lossy(),
            "verdict": VERDICTS[finding.verdict as usize].1,
            "message": if finding.sides[0].is_null() { &finding.text } else { finding.gist() },
            "mlc": finding.sides[0],
            "ocamlopt": finding.sides[1],
            "times": finding.times.as_ref().map(Row::to_json),
        })
    });
    let counts =
        VERDICTS.iter().zip(counts).map(|(verdict, count)| (verdict.1.into(), count.into()));
    json!({ "programs": programs.collect::<Value>(), "summary": counts.collect::<Map<_, _>>() })
}

fn compare_one(program: &Program, request: &Request, scratch: &Path) -> io::Result<Finding> {
    let trial = |compiler, flags| Trial::new(compiler, flags, program, request.timeout, scratch);
    let mlc = std::env::current_exe()?;
    let (ours, theirs) = (trial(&mlc, &request.mlc_flags)?, trial(&request.ocamlopt, &[])?);
    match request.stage {
        Some(stage) => compare_stage(stage, [&ours, &theirs], request),
        None => compare_runs(program, [&ours, &theirs], request),
    }
}

fn compare_stage(
    stage: Stage,
    [ours, theirs]: [&Trial; 2],
    request: &Request,
) -> io::Result<Finding> {
    let ours = normalize::parts(ours, stage, Compiler::Mlc);
    let (ours, theirs) = match (ours, normalize::parts(theirs, stage, Compiler::Ocamlopt)) {
        (Ok(ours), Ok(theirs)) => (ours, theirs),
        (ours, theirs) => {
            let [ours, theirs] = [ours, theirs].map(|it| it.err().map(|error| error.to_string()));
            return Ok(Finding::of_failures(ours, theirs).expect("one has failed"));
        }
    };
    let (verdict, gist) = match side_by_side::agree(&ours, &theirs) {
        true => (Verdict::Agree, "agrees"),
        false => (Verdict::Differ, "differs"),
    };
    // Among many programs, only the differences are worth the room.
    let is_shown = !request.json && (verdict == Verdict::Differ || request.programs.len() == 1);
    let view = if is_shown { View::render(&ours, &theirs, request.width) } else { String::new() };
    let sides = [ours, theirs].map(|parts| json!({ "stage": side_by_side::plain(&parts) }));
    Ok(Finding { sides, ..Finding::new(verdict, format!("{gist}\n{view}")) })
}

fn compare_runs(
    program: &Program,
    [ours, theirs]: [&Trial; 2],
    request: &Request,
) -> io::Result<Finding> {
    let build = || io::Result::Ok([ours.compile()?, theirs.compile()?]);
    let (arguments, input) = (&request.arguments, &request.input);
    let run = || io::Result::Ok([ours.run(arguments, input)?, theirs.run(arguments, input)?]);
    let failure = |build: &Outcome| {
        let has_failed = build.status != Status::Exited(0);
        has_failed.then(|| format!("{}\n{}", build.status, printable(&build.stderr)))
    };
    let builds = build()?;
    if let Some(finding) = Finding::of_failures(failure(&builds[0]), failure(&builds[1])) {
        return Ok(finding);
    }
    let runs = run()?;
    let differences = differences(&runs[0], &runs[1]);
    let mut finding = if runs[1].status == Status::TimedOut {
        Finding::new(Verdict::Unknown, "ocamlopt's program ran out of time; see --timeout")
    } else if differences.is_empty() {
        Finding::new(Verdict::Agree, "agrees")
    } else {
        Finding::new(Verdict::Differ, format!("differs\n{differences}"))
    };
    if request.json {
        finding.sides = runs.each_ref().map(|run| {
            let [stdout, stderr] = [&run.stdout, &run.stderr].map(|it| String::from_utf8_lossy(it));
            json!({ "status": run.status.to_string(), "stdout": stdout, "stderr": stderr })
        });
    }
    if request.time && finding.verdict == Verdict::Agree {
        let row = finding.times.insert(Row::new(program.main(), &builds, &runs));
        for _ in 1..request.runs {
            row.improve(&build()?, &run()?);
        }
    }
    Ok(finding)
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
    let lines = settings.timeout(Duration::from_secs(1)).diff_lines(&theirs, &ours);
    let (old, new) = (format!("ocamlopt, {stream}"), format!("mlc, {stream}"));
    let whole = lines.unified_diff().context_radius(2).header(&old, &new).to_string();
    let shown: String = whole.lines().take(SHOWN_LINES).map(|line| format!("  {line}\n")).collect();
    match whole.lines().count().saturating_sub(SHOWN_LINES) {
        0 => shown,
        rest => format!("{shown}  ... and {rest} more lines\n"),
    }
}
