//! `mlc explore`: one page that shows a source beside all its stages.
//!
//! The page gets its contents as JSON, each stage apart so that it is read only when it is shown.
//! Every offset there counts UTF-16 units.

mod stages;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use mlc_base::{IndexSet, SourceFile, Span};
use serde_json::{Value, json};
pub use stages::Stages;

use crate::compare::{Program, Startup, Trial};
use crate::listing::Listing;
use crate::traced::Traced;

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
}

pub fn page(subject: &Subject) -> io::Result<String> {
    let Subject { source, stages, listing, program, flags, ocamlopt } = *subject;
    let ours = Trial::new(&std::env::current_exe()?, flags[0], program, TIMEOUT)?;
    let theirs = Trial::new(ocamlopt, flags[1], program, TIMEOUT)?;
    let reference = reference_stages(&theirs);
    let text = Text::new(source.bytes());
    let own = [
        ("Parse tree", &stages.parse_tree),
        ("Typed tree", &stages.typed_tree),
        ("Lambda", &stages.lambda),
        ("Closures", &stages.raw_closures),
        ("Optimised", &stages.clambda.traced(listing.unit)),
        ("Cranelift", &Traced::cranelift(listing.compiled)),
        ("Machine code", &listing.traced()),
    ];
    let mut blocks = String::new();
    for (index, (_, traced)) in own.iter().enumerate() {
        blocks += &block(&format!("mlc-{index}"), &text.stage(traced));
    }
    for (index, traced) in reference.iter().flatten().enumerate() {
        blocks += &block(&format!("ocamlopt-{index}"), &text.stage(traced));
    }
    let mut nodes = stages.nodes.clone();
    nodes.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    let contents = json!({
        "name": source.name().as_str(),
        "unit": listing.unit.name.as_str(),
        "source": text.text,
        "nodes": nodes.iter().map(|&(span, ty)| json!([text.range(span), ty])).collect::<Value>(),
        "types": stages.types.iter().collect::<Vec<_>>(),
        "stages": own.map(|stage| stage.0),
        "noReference": reference.as_ref().err().map(io::Error::to_string),
        "startup": {
            "mlc": startup(ours.startup()),
            "ocamlopt": reference.is_ok().then(|| startup(theirs.startup())),
        },
    });
    blocks += &block("contents", &contents);
    Ok(include_str!("page.html")
        .replacen("/* style */", include_str!("page.css"), 1)
        .replacen("/* script */", concat!(include_str!("pane.js"), include_str!("page.js")), 1)
        .replacen("<!-- contents -->", &blocks, 1))
}

/// Without a `<`, no text can end the element that holds it.
fn block(id: &str, contents: &Value) -> String {
    let text = contents.to_string().replace('<', "\\u003c");
    format!("<script id=\"{id}\" type=\"application/json\">{text}</script>\n")
}

/// ocamlopt's nearest stage to each of ours.
fn reference_stages(trial: &Trial) -> io::Result<[Traced; 7]> {
    trial.prepare()?;
    let dump = |flags: &[&str]| trial.dump(flags).map(|text| Traced::plain(text.trim().into()));
    Ok([
        Traced::tree(&trial.dump(&["-stop-after", "parsing", "-dparsetree"])?),
        Traced::tree(&trial.dump(&["-stop-after", "typing", "-dtypedtree"])?),
        dump(&["-stop-after", "lambda", "-dlambda", "-dcanonical-ids"])?,
        dump(&["-c", "-drawclambda"])?,
        dump(&["-c", "-dclambda"])?,
        dump(&["-c", "-dcmm", "-dno-locations"])?,
        Traced::plain(trial.assembly()?),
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
