//! Brings either compiler's stage to one form: titled parts of lines, without stamps.

use std::io;

use mlc_base::{HashMap, IndexMap};
use mlc_closure::Name;

use super::stage::{Stage, Startup};
use super::trial::Trial;

/// Parts with one title are shown side by side.
pub type Parts = IndexMap<String, Vec<Line>>;

pub struct Line {
    pub text: String,
    /// Lines with one key are shown side by side, if their order allows.
    pub key: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Compiler {
    Mlc,
    Ocamlopt,
}

/// Where the instruction starts in a row of mlc's listing.
const INSTRUCTION_COLUMN: usize = 39;
const DATA_DIRECTIVES: [&str; 7] =
    [".quad", ".long", ".word", ".short", ".byte", ".ascii", ".space"];

pub fn letters(text: &str) -> String {
    text.split_whitespace().collect()
}

fn lines<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Line> {
    let texts = texts.into_iter().filter(|text| !text.trim().is_empty());
    texts.map(|text| Line { text: text.trim_end().into(), key: letters(text) }).collect()
}

pub fn parts(trial: &Trial, stage: Stage, compiler: Compiler) -> io::Result<Parts> {
    if !matches!(stage, Stage::ParseTree | Stage::Startup) {
        trial.prepare()?;
    }
    let text = match stage {
        Stage::ParseTree => {
            trial.dump(&["-stop-after", "parsing", "-dparsetree", "-dno-locations"])?
        }
        Stage::Interface => trial.dump(&["-i"])?,
        Stage::Lambda => trial.dump(&["-stop-after", "lambda", "-dlambda", "-dcanonical-ids"])?,
        Stage::Clambda => {
            let dump = trial.dump(&["-c", "-dclambda"])?;
            without_stamps(dump.trim_start().trim_start_matches("clambda:"), compiler)
        }
        Stage::Assembly => {
            trial.dump(&["-c", "-S"])?;
            return Ok(assembly(&trial.listing()?, compiler));
        }
        Stage::Startup => return Ok(startup(trial.startup()?, compiler)),
    };
    Ok(Parts::from_iter([(String::new(), lines(text.lines()))]))
}

fn startup(startup: Startup, compiler: Compiler) -> Parts {
    let words = |words: &[String]| lines(words.iter().map(String::as_str));
    let mut sections = startup.sections;
    sections.sort();
    sections.push(("total".into(), sections.iter().map(|section| section.1).sum()));
    let sizes =
        sections.into_iter().map(|(key, size)| Line { text: format!("{key:18}{size:9}"), key });
    let program = assembly(&startup.listing, compiler).swap_remove(mlc_abi::symbols::PROGRAM);
    Parts::from_iter([
        ("link command".into(), words(&startup.command)),
        ("entry order".into(), words(&startup.entries)),
        ("section sizes".into(), sizes.collect()),
        (mlc_abi::symbols::PROGRAM.into(), program.unwrap_or_default()),
    ])
}

/// A part for each function, and one for all the data.
fn assembly(listing: &str, compiler: Compiler) -> Parts {
    const DATA: &str = "data";
    let mut parts = IndexMap::<String, String>::default();
    let (mut title, mut in_code) = (DATA.to_string(), false);
    for line in without_stamps(listing, compiler).lines() {
        let line = match compiler {
            Compiler::Mlc if line.starts_with(' ') => line.get(INSTRUCTION_COLUMN..).unwrap_or(""),
            _ => line.trim().trim_start_matches("# section "),
        };
        if [".text", ".data", ".section", ".rodata"].iter().any(|it| line.starts_with(it)) {
            in_code = line.contains(".text");
            continue;
        }
        let text = match (line.strip_suffix(':'), line.split_once([' ', '\t'])) {
            _ if line.starts_with('#') => continue,
            (Some(name), None) if in_code && !name.starts_with(".L") => {
                title = name.into();
                continue;
            }
            (Some(_), None) => line.into(),
            (_, Some((head, _))) if head.starts_with('.') && !DATA_DIRECTIVES.contains(&head) => {
                continue;
            }
            (_, Some((head @ ".ascii", rest))) => format!("  {head:7} {}", string_literal(rest)),
            (_, Some((head, rest))) => {
                format!("  {head:7} {}", rest.split("# ").next().unwrap_or(rest).trim())
            }
            (None, None) if line.starts_with('.') => continue,
            (None, None) => format!("  {line}"),
        };
        let part = parts.entry(if in_code { title.clone() } else { DATA.into() }).or_default();
        part.extend([&text, "\n"]);
    }
    parts.into_iter().map(|(title, text)| (title, lines(relabelled(&text).lines()))).collect()
}

fn string_literal(text: &str) -> &str {
    text.rfind('"').map_or(text, |end| &text[..=end]).trim()
}

/// Letters, digits, and the marks that symbols and stamps are written with.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_.$/*'".contains(letter)
}

fn map_words(text: &str, mut rewrite: impl FnMut(&str) -> Option<String>) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
        let (word, end) =
            piece.split_at(piece.trim_end_matches(|letter| !is_in_word(letter)).len());
        result.extend([rewrite(word).as_deref().unwrap_or(word), end]);
    }
    result
}

/// Drops the labels that nothing in the part names, and numbers the rest by their first mention.
fn relabelled(text: &str) -> String {
    let mut numbers = HashMap::default();
    let is_label = |line: &str| line.starts_with(".L") && line.ends_with(':');
    for line in text.lines().filter(|line| !is_label(line)) {
        for word in line.split(|letter| !is_in_word(letter)).filter(|it| it.starts_with(".L")) {
            let next = numbers.len() + 1;
            numbers.entry(word).or_insert(next);
        }
    }
    let is_kept = |line: &&str| !is_label(line) || numbers.contains_key(line.trim_end_matches(':'));
    let text = text.lines().filter(is_kept).collect::<Vec<_>>().join("\n");
    map_words(&text, |word| Some(format!(".L{}", numbers.get(word)?)))
}

/// `camlA__f` and `camlA.f_274` both become `camlA.f`, and `x/275` becomes `x`.
fn without_stamps(text: &str, compiler: Compiler) -> String {
    let before_number = |word: &str, mark| {
        let (stem, stamp) = word.rsplit_once(mark)?;
        stamp.parse::<u32>().is_ok().then(|| stem.to_owned())
    };
    map_words(&text.replace("@PLT", ""), |word| {
        let is_symbol =
            word.strip_prefix("caml").is_some_and(|it| it.starts_with(char::is_uppercase));
        match compiler {
            Compiler::Ocamlopt => before_number(word, if is_symbol { '_' } else { '/' }),
            Compiler::Mlc if is_symbol && Name::external(word).as_module_block().is_none() => {
                word.rsplit_once("__").map(|(unit, local)| format!("{unit}.{local}"))
            }
            Compiler::Mlc => before_number(word, '/'),
        }
    })
}
