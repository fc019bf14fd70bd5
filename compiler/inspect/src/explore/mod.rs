//! `mlc explore`: one page that shows a source beside all its stages.
//!
//! The page gets its contents as JSON, each stage apart so that it is read only when it is shown.
//! Every offset there counts UTF-16 units.

mod stages;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use mlc_base::{HashMap, IndexSet, SourceFile, Span};
use serde_json::{Value, json};
pub use stages::Stages;

use crate::compare::{Program, Startup, Trial};
use crate::listing::Listing;
use crate::traced::Traced;

const STAGES: [&str; 7] =
    ["Parse tree", "Typed tree", "Lambda", "Closures", "Optimised", "Cranelift", "Machine code"];
const TIMEOUT: Duration = Duration::from_secs(300);

/// What the page is about.
pub struct Subject<'a> {
    pub source: &'a SourceFile,
    pub stages: &'a Stages,
    pub listing: Listing<'a>,
    pub program: &'a Program,
    /// With which mlc is to link the program, and ocamlopt to compile it.
    pub flags: [&'a [OsString]; 2],
    pub ocamlopt: &'a Path,
    /// A temporary folder.
    pub scratch: &'a Path,
}

pub fn page(subject: &Subject) -> io::Result<String> {
    let Subject { program, flags, ocamlopt, scratch, .. } = *subject;
    let ours = Trial::new(&std::env::current_exe()?, flags[0], program, TIMEOUT, scratch)?;
    let theirs = || Trial::new(ocamlopt, flags[1], program, TIMEOUT, scratch);
    let text = Text::new(subject.source.bytes());
    let functions = &subject.stages.functions;
    let blocks = thread::scope(|scope| {
        let reference = scope.spawn(|| reference_stages(&theirs()?, functions));
        let their_startup = scope.spawn(|| startup(theirs().and_then(|trial| trial.startup())));
        let our_startup = scope.spawn(|| startup(ours.startup()));
        let mut blocks = own_stages(subject, &text);
        let reference = finished(reference);
        for (index, traced) in reference.iter().flatten().enumerate() {
            blocks += &block(&format!("ocamlopt-{index}"), &text.stage(traced));
        }
        let mut contents = contents(subject, &text);
        contents["noReference"] = json!(reference.as_ref().err().map(io::Error::to_string));
        contents["startup"] = json!({
            "mlc": finished(our_startup),
            "ocamlopt": reference.is_ok().then(|| finished(their_startup)),
        });
        blocks + &block("contents", &contents)
    });
    Ok(include_str!("page.html")
        .replacen("/* style */", include_str!("page.css"), 1)
        .replacen("/* script */", concat!(include_str!("pane.js"), include_str!("page.js")), 1)
        .replacen("<!-- contents -->", &blocks, 1))
}

fn finished<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn own_stages(&Subject { stages, listing, .. }: &Subject, text: &Text) -> String {
    let all: [&Traced; STAGES.len()] = [
        &stages.parse_tree,
        &stages.typed_tree,
        &stages.lambda,
        &stages.raw_closures,
        &stages.clambda.traced(listing.unit),
        &Traced::cranelift(listing.compiled),
        &listing.traced(),
    ];
    let to_block = |(index, traced)| block(&format!("mlc-{index}"), &text.stage(traced));
    all.into_iter().enumerate().map(to_block).collect()
}

fn contents(&Subject { source, stages, listing, .. }: &Subject, text: &Text) -> Value {
    let mut nodes = stages.nodes.clone();
    nodes.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    json!({
        "name": source.name().as_str(),
        "unit": listing.unit.name.as_str(),
        "source": text.text,
        "nodes": nodes.iter().map(|&(span, ty)| json!([text.range(span), ty])).collect::<Value>(),
        "types": stages.types.iter().collect::<Vec<_>>(),
        "stages": STAGES,
    })
}

/// Without a `<`, no text can end the element that holds it.
fn block(id: &str, contents: &Value) -> String {
    let text = contents.to_string().replace('<', "\\u003c");
    format!("<script id=\"{id}\" type=\"application/json\">{text}</script>\n")
}

/// ocamlopt's nearest stage to each of ours.
fn reference_stages(
    trial: &Trial,
    functions: &HashMap<String, Span>,
) -> io::Result<[Traced; STAGES.len()]> {
    trial.prepare()?;
    let by_function = |text: &str| Traced::functions(text, functions);
    let back_end = trial.dump(&["-c", "-S", "-dclambda", "-dcmm", "-dno-locations"])?;
    let (clambda, cmm) = back_end.split_once("\ncmm:").unwrap_or((&back_end, ""));
    Ok([
        Traced::tree(&trial.dump(&["-stop-after", "parsing", "-dparsetree"])?),
        Traced::tree(&trial.dump(&["-stop-after", "typing", "-dtypedtree"])?),
        by_function(&trial.dump(&["-stop-after", "lambda", "-dlambda", "-dcanonical-ids"])?),
        by_function(clambda),
        by_function(clambda),
        by_function(cmm),
        by_function(&trial.listing()?),
    ])
}

fn startup(startup: io::Result<Startup>) -> Value {
    match startup {
        Ok(Startup { entries, command, sections, functions, .. }) => json!({
            "entries": entries, "command": command, "sections": sections, "functions": functions,
        }),
        Err(error) => json!({ "error": error.to_string() }),
    }
}

/// The source as the page holds it.
struct Text {
    text: String,
    /// For each byte, and for the end.
    offsets: Vec<usize>,
}

impl Text {
    /// Bytes that are not UTF-8 are read as Latin-1.
    fn new(bytes: &[u8]) -> Text {
        let (mut text, mut offsets, mut units) = (String::new(), Vec::new(), 0);
        for chunk in bytes.utf8_chunks() {
            let valid = chunk.valid().chars().map(|letter| (letter, letter.len_utf8()));
            for (letter, length) in valid.chain(chunk.invalid().iter().map(|&it| (it.into(), 1))) {
                offsets.extend(std::iter::repeat_n(units, length));
                units += letter.len_utf16();
                text.push(letter);
            }
        }
        offsets.push(units);
        Text { text, offsets }
    }

    fn range(&self, span: Span) -> Option<[usize; 2]> {
        Some([*self.offsets.get(span.start as usize)?, *self.offsets.get(span.end as usize)?])
    }

    /// A stage repeats its lines a lot, so a row is an indentation and the number of a line. A mark
    /// is the distance from the last one, then the start and length of its source, or -1 and 0.
    fn stage(&self, traced: &Traced) -> Value {
        let (mut lines, mut rows) = (IndexSet::default(), Vec::new());
        for row in traced.text.split('\n') {
            let line = row.trim_start_matches(' ');
            rows.extend([row.len() - line.len(), lines.insert_full(line).0]);
        }
        let (mut marks, mut last) = (Vec::new(), 0);
        for &(offset, span) in &traced.marks {
            let source = self.range(span).map(|range| range.map(|offset| offset as i64));
            let [start, end] = source.unwrap_or([-1, -1]);
            let distance = traced.text[last..offset].encode_utf16().count() as i64;
            marks.extend([distance, start, end - start]);
            last = offset;
        }
        json!({ "lines": Vec::from_iter(lines), "rows": rows, "marks": marks })
    }
}
