//! The closure IR as nested expressions, in the notation of `ocamlopt -dclambda`.

mod function;
mod nesting;
mod words;

use mlc_base::pretty::Printer;
use mlc_base::{HashMap, Span, Symbol};
use mlc_closure::{Address, Function, Name, Object, Unit, Var};

use crate::traced::Traced;

/// Prints a unit before or after the optimiser, whose parameters it still knows by name.
#[derive(Default)]
pub struct Clambda {
    parameters: HashMap<Name, Vec<Option<Symbol>>>,
}

impl Clambda {
    /// `unit` is as closure conversion made it.
    pub fn new(unit: &Unit) -> Clambda {
        let of_function = |function: &Function| {
            let names = source_names(function);
            (function.name, function.params().iter().map(|var| names.get(var).copied()).collect())
        };
        Clambda { parameters: unit.functions.values().map(of_function).collect() }
    }

    pub fn text(&self, unit: &Unit) -> String {
        self.traced(unit).text
    }

    pub(crate) fn traced(&self, unit: &Unit) -> Traced {
        let mut out = Page { printer: Printer::new(), spans: Vec::new() };
        for function in unit.functions.values() {
            function::print(&mut out, function, self.names(function));
            out.printer.newline();
        }
        for (&name, data) in &unit.data {
            for Object { words, contents } in &data.objects {
                write!(out.printer, "{}: {contents}", Address { name, words: *words });
                out.printer.newline();
            }
        }
        let (text, offsets) = out.printer.finish_with_marks();
        Traced { text, marks: offsets.into_iter().zip(out.spans).collect() }
    }

    fn names(&self, function: &Function) -> HashMap<Var, Symbol> {
        let mut names = source_names(function);
        let parameters = self.parameters.get(&function.name);
        let parameters = parameters.filter(|names| names.len() == function.params().len());
        let named = function.params().iter().zip(parameters.into_iter().flatten());
        names.extend(named.filter_map(|(&var, &name)| Some((var, name?))));
        names
    }
}

/// The first name of each variable, unless the compiler made it up.
fn source_names(function: &Function) -> HashMap<Var, Symbol> {
    let names = function.var_names.iter().rev();
    names.filter(|(_, name)| !name.starts_with('*')).copied().collect()
}

/// The text so far, and the source of each of the printer's marks.
struct Page {
    printer: Printer,
    spans: Vec<Span>,
}

impl Page {
    /// Credits what follows to `span`, and gives the span to return to.
    fn credit(&mut self, span: Span) -> Span {
        let outer = self.spans.last().copied().unwrap_or(Span::NONE);
        if span != outer {
            self.printer.mark();
            self.spans.push(span);
        }
        outer
    }
}
