//! The text of a stage, with the source that each part of it came from.

use mlc_base::{HashMap, Span};
use mlc_codegen::Compiled;

#[derive(Default)]
pub struct Traced {
    pub text: String,
    /// From each offset to the next, the text comes from that span.
    pub marks: Vec<(usize, Span)>,
}

impl Traced {
    pub fn line(&mut self, span: Span, line: &str) {
        if self.marks.last().map_or(Span::NONE, |mark| mark.1) != span {
            self.marks.push((self.text.len(), span));
        }
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    /// Moves the locations of `-dparsetree` or `-dtypedtree` from the text to the marks.
    pub fn tree(dump: &str) -> Traced {
        Traced::outline(dump, split_location)
    }

    /// Credits each function in a later stage of ocamlopt's to the one of that name.
    pub fn functions(dump: &str, spans: &HashMap<String, Span>) -> Traced {
        Traced::outline(dump.trim(), |line| Some((line, *spans.get(defined_name(line)?)?)))
    }

    /// A line that `locate` finds a source for shares it with those that are indented below it.
    fn outline(dump: &str, locate: impl Fn(&str) -> Option<(&str, Span)>) -> Traced {
        let mut traced = Traced::default();
        let mut nodes: Vec<(usize, Span)> = Vec::new();
        for line in dump.lines() {
            let is_local_label = line.starts_with(".L");
            let indent = line.len() - line.trim_start().len() + usize::from(is_local_label);
            while nodes.pop_if(|node| node.0 >= indent).is_some() {}
            let located = locate(line);
            nodes.extend(located.map(|(_, span)| (indent, span)));
            let line = located.map_or(line, |(rest, _)| rest);
            traced.line(nodes.last().map_or(Span::NONE, |node| node.1), line);
        }
        traced
    }

    /// Cranelift starts a line with `@` and the number of its source location.
    pub fn cranelift(compiled: &Compiled) -> Traced {
        let mut traced = Traced::default();
        for code in &compiled.code {
            for line in code.clif.iter().flat_map(|text| text.lines()) {
                let located = line.strip_prefix('@').and_then(|rest| rest.split_once(' '));
                let span = located.and_then(|(number, _)| usize::from_str_radix(number, 16).ok());
                let span = span.and_then(|index| code.clif_spans.get(index).copied());
                let line = located.map_or(line, |(_, rest)| rest);
                let indent = if line.starts_with(' ') { "    " } else { "" };
                traced.line(span.unwrap_or(Span::NONE), &format!("{indent}{}", line.trim_start()));
            }
            traced.line(Span::NONE, "");
        }
        traced
    }
}

/// The `f` of `(f/0 =`, `(fun camlA.f_7:int 1 x`, `(function camlA.f_7` or `camlA.f_7:`.
fn defined_name(line: &str) -> Option<&str> {
    let mut words = line.trim_start().trim_start_matches('(').split_whitespace();
    let symbol = match (words.next()?, words.next()) {
        ("fun" | "function", Some(symbol)) => symbol,
        (label, None) if label.ends_with(':') => label,
        (binder, None | Some("=")) => return Some(binder.split_once('/')?.0),
        _ => return None,
    };
    Some(symbol.strip_prefix("caml")?.split_once('.')?.1.rsplit_once('_')?.0)
}

/// Splits a line that ends like ` (a.ml[2,14+4]..[2,14+9])`.
fn split_location(line: &str) -> Option<(&str, Span)> {
    let offset = |position: &str| {
        let (line_start, column) = position.split_once(',')?.1.split_once('+')?;
        line_start.parse::<usize>().ok()?.checked_add(column.parse().ok()?)
    };
    let (rest, end) = line.trim_end_matches(" ghost").strip_suffix("])")?.rsplit_once('[')?;
    let (rest, start) = rest.rsplit_once("]..")?.0.rsplit_once('[')?;
    let span = offset(start).zip(offset(end)).map(|(start, end)| Span::new(start, end));
    Some((rest.rsplit_once(" (")?.0, span.unwrap_or(Span::NONE)))
}
