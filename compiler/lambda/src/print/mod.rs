//! Prints Lambda in the notation of `ocamlopt -dlambda`.

mod constant;
mod primitive;

use mlc_base::pretty::{Layout, Printer};
use mlc_base::{HashMap, Ident, Span, Symbol, with_stack};

pub use constant::print_constant;

use crate::{
    Apply, Binder, Catch, Direction, For, Function, FunctionKind, Inline, Lambda, Let, LetKind,
    LetRec, Primitive, Program, Shape, StringSwitch, Switch,
};

const MOST_LISTED_CASES: usize = 64;

/// What follows the name of a variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdentStyle {
    #[default]
    Stamped,
    /// `-dcanonical-ids`: its rank among the variables of that name.
    Canonical,
    /// `-dno-unique-ids`: nothing.
    Bare,
}

/// The text ends with a new line.
pub fn print(program: &Program, style: IdentStyle) -> String {
    Dump::of(program, style, None).out.finish() + "\n"
}

/// Names a field of a unit's block.
type FieldNames<'a> = &'a mut dyn FnMut(Symbol, u32) -> Option<Symbol>;

/// With the fields of units named in comments, and the offsets at which the text's source changes.
pub fn print_traced(program: &Program, field_name: FieldNames) -> (String, Vec<(usize, Span)>) {
    let trace = Trace { field_name, spans: Vec::new() };
    let dump = Dump::of(program, IdentStyle::Canonical, Some(trace));
    let (text, offsets) = dump.out.finish_with_marks();
    let spans = dump.trace.into_iter().flat_map(|trace| trace.spans);
    (text, offsets.into_iter().zip(spans).collect())
}

struct Trace<'a> {
    field_name: FieldNames<'a>,
    /// One for each of the printer's marks.
    spans: Vec<Span>,
}

struct Dump<'a> {
    trace: Option<Trace<'a>>,
    out: Printer,
    style: IdentStyle,
    ranks: HashMap<Ident, u32>,
    homonyms: HashMap<Symbol, u32>,
}

/// The shapes that ocamlopt has a name for.
fn shape_name(shape: Shape) -> Option<&'static str> {
    match shape {
        Shape::Immediate => Some("int"),
        Shape::Float => Some("float"),
        Shape::Int32 => Some("int32"),
        Shape::Int64 => Some("int64"),
        Shape::Nativeint => Some("nativeint"),
        Shape::Any | Shape::NotFloat | Shape::String | Shape::Block | Shape::Array(_) => None,
    }
}

fn inline_name(inline: Inline) -> Option<&'static str> {
    match inline {
        Inline::Default => None,
        Inline::Always => Some("always_inline"),
        Inline::Hint => Some("hint_inline"),
        Inline::Never => Some("never_inline"),
    }
}

impl<'t> Dump<'t> {
    fn of(program: &Program, style: IdentStyle, trace: Option<Trace<'t>>) -> Dump<'t> {
        let (ranks, homonyms) = Default::default();
        let mut dump = Dump { out: Printer::new(), style, ranks, homonyms, trace };
        dump.term(&program.body);
        dump
    }

    /// Credits what `contents` prints to `span`.
    fn traced(&mut self, span: Span, contents: impl FnOnce(&mut Self)) {
        let Some(trace) = self.trace.as_ref().filter(|_| !span.is_none()) else {
            return contents(self);
        };
        let outer = trace.spans.last().copied().unwrap_or(Span::NONE);
        self.mark(span);
        contents(self);
        self.mark(outer);
    }

    fn mark(&mut self, span: Span) {
        self.out.mark();
        self.trace.iter_mut().for_each(|trace| trace.spans.push(span));
    }

    fn name_field(&mut self, primitive: &Primitive, operands: &[Lambda]) {
        let index = match primitive {
            Primitive::Field(field) => field.index,
            Primitive::SetField { index, .. } => *index,
            _ => return,
        };
        if let (Some(trace), Lambda::Global(unit)) = (&mut self.trace, &operands[0])
            && let Some(name) = (trace.field_name)(*unit, index)
        {
            write!(self.out, " (* {name} *)");
        }
    }

    fn ident(&mut self, ident: Ident) {
        match self.style {
            IdentStyle::Stamped => write!(self.out, "{}/{}", ident.name, ident.stamp),
            IdentStyle::Bare => write!(self.out, "{}", ident.name),
            IdentStyle::Canonical => {
                let rank = *self.ranks.entry(ident).or_insert_with(|| {
                    let count = self.homonyms.entry(ident.name).or_default();
                    std::mem::replace(count, *count + 1)
                });
                write!(self.out, "{}/{rank}", ident.name);
            }
        }
    }

    fn shape(&mut self, shape: Shape) {
        if let Some(name) = shape_name(shape) {
            write!(self.out, "[{name}]");
        }
    }

    fn binder(&mut self, binder: Binder) {
        self.ident(binder.ident);
        self.shape(binder.shape);
    }

    /// `(head contents)`, in a box.
    fn form(&mut self, head: &str, contents: impl FnOnce(&mut Self)) {
        self.out.open(Layout::B, 2).text("(").text(head);
        contents(self);
        self.out.text(")").close();
    }

    fn operand(&mut self, term: &Lambda) {
        self.out.space();
        self.term(term);
    }

    fn operands<'a>(&mut self, terms: impl IntoIterator<Item = &'a Lambda>) {
        terms.into_iter().for_each(|term| self.operand(term));
    }

    fn term(&mut self, term: &Lambda) {
        with_stack(|| match term {
            Lambda::Variable(ident) => self.ident(*ident),
            Lambda::MutableVariable(ident) => {
                self.out.text("*");
                self.ident(*ident);
            }
            Lambda::Assign(ident, value) => self.form("assign", |this| {
                this.out.space();
                this.ident(*ident);
                this.operand(value);
            }),
            Lambda::Constant(constant) => print_constant(&mut self.out, constant),
            Lambda::Global(unit) => self.form(&format!("global {unit}!"), |_| {}),
            Lambda::Exception(name) => {
                let rank = if self.style == IdentStyle::Canonical { "/0" } else { "" };
                self.form(&format!("global {name}{rank}!"), |_| {});
            }
            Lambda::Apply(apply) => self.traced(apply.span, |this| this.apply(apply)),
            Lambda::Function(function) => self.function(function),
            Lambda::Let(binding) => self.bindings(binding),
            Lambda::LetRec(group) => self.recursive(group),
            Lambda::Primitive(primitive, operands, span) => self.traced(*span, |this| {
                this.form(&primitive.to_string(), |this| {
                    this.name_field(primitive, operands);
                    this.operands(operands)
                })
            }),
            Lambda::If(branch) => self.form("if", |this| {
                this.operands([&branch.condition, &branch.then, &branch.otherwise])
            }),
            Lambda::Switch(switch) => self.switch(switch),
            Lambda::StringSwitch(switch) => self.string_switch(switch),
            Lambda::Exit(label, arguments) => self.form("exit", |this| {
                write!(this.out.space(), "{}", label.0);
                this.operands(arguments);
            }),
            Lambda::Catch(catch) => self.catch(catch),
            Lambda::Try(attempt) => self.form("try", |this| {
                this.operand(&attempt.body);
                this.out.break_hint(1, -1).text("with ");
                this.ident(attempt.exception);
                this.operand(&attempt.handler);
            }),
            Lambda::Sequence(_) => self.form("seq", |this| this.sequence(term)),
            Lambda::While(repeat) => self.traced(repeat.span, |this| {
                this.form("while", |this| this.operands([&repeat.condition, &repeat.body]))
            }),
            Lambda::For(repeat) => self.traced(repeat.span, |this| this.for_loop(repeat)),
        })
    }

    fn sequence(&mut self, term: &Lambda) {
        match term {
            Lambda::Sequence(_) => term.for_each_child(|item| self.sequence(item)),
            _ => self.operand(term),
        }
    }

    fn apply(&mut self, apply: &Apply) {
        self.form("apply", |this| {
            this.operand(&apply.function);
            this.operands(&apply.arguments);
            if let Some(expected) = apply.tail_call {
                this.out.text(if expected { " tailcall" } else { " tailcall(false)" });
            }
            if let Some(name) = inline_name(apply.inline) {
                write!(this.out, " {name}");
            }
        })
    }

    fn function(&mut self, function: &Function) {
        self.traced(function.span, |this| this.function_form(function));
    }

    fn function_form(&mut self, function: &Function) {
        let shown = |shape| if function.attributes.stub { Shape::Any } else { shape };
        self.form("function", |this| {
            let tupled = function.kind == FunctionKind::Tupled;
            for (index, &parameter) in function.parameters.iter().enumerate() {
                match (tupled, index) {
                    (false, _) => this.out.space(),
                    (true, 0) => this.out.text(" ("),
                    (true, _) => this.out.text(",").space(),
                };
                this.binder(Binder { shape: shown(parameter.shape), ..parameter });
            }
            this.out.text(if tupled { ")" } else { "" });
            let attributes = function.attributes;
            let words = [
                attributes.is_functor.then_some("is_a_functor"),
                attributes.stub.then_some("stub"),
                inline_name(attributes.inline),
                attributes.local.map(|local| if local { "always_local" } else { "never_local" }),
                attributes.tail_mod_cons.then_some("tail_mod_cons"),
            ];
            for word in words.into_iter().flatten() {
                this.out.space().text(word);
            }
            if let Some(name) = shape_name(shown(function.result)) {
                write!(this.out.space(), ": {name}");
            }
            this.operand(&function.body);
        })
    }

    /// Prints a chain of `let`s as one.
    fn bindings(&mut self, mut binding: &Let) {
        self.form("let", |this| {
            this.out.space().open(Layout::Hv, 1).text("(");
            loop {
                this.binding(binding);
                let Lambda::Let(next) = &binding.body else { break };
                this.out.space();
                binding = next;
            }
            this.out.text(")").close();
            this.operand(&binding.body);
        })
    }

    fn binding(&mut self, binding: &Let) {
        self.out.open(Layout::B, 2);
        self.ident(binding.binder.ident);
        self.out.text(match binding.kind {
            LetKind::Strict => " =",
            LetKind::Alias => " =a",
            LetKind::Droppable => " =o",
            LetKind::Mutable => " =mut",
        });
        if binding.shape_shown {
            self.shape(binding.binder.shape);
        }
        self.operand(&binding.value);
        self.out.close();
    }

    fn recursive(&mut self, group: &LetRec) {
        self.form("letrec", |this| {
            this.out.space().text("(").open(Layout::Hv, 1);
            for (index, (ident, function)) in group.functions.iter().enumerate() {
                if index > 0 {
                    this.out.space();
                }
                this.out.open(Layout::B, 2);
                this.ident(*ident);
                this.out.space();
                this.function(function);
                this.out.close();
            }
            this.out.close().text(")");
            this.operand(&group.body);
        })
    }

    fn cases<'a>(
        &mut self,
        head: &str,
        scrutinee: &Lambda,
        cases: impl Iterator<Item = (String, &'a Lambda)>,
    ) {
        write!(self.out.open(Layout::B, 1), "({head} ");
        self.term(scrutinee);
        self.out.space().open(Layout::V, 0);
        for (index, (label, body)) in cases.enumerate() {
            if index > 0 {
                self.out.space();
            }
            self.out.open(Layout::Hv, 1).text(&label);
            self.operand(body);
            self.out.close();
        }
        self.out.text(")").close().close();
    }

    fn switch(&mut self, switch: &Switch) {
        // The rest of the characters, say, are too many to list.
        let rest = switch.arms.iter().position(|arm| arm.constants.len() > MOST_LISTED_CASES);
        let rest = rest.filter(|_| switch.default.is_none());
        let listed = switch.arms.iter().enumerate().filter(|&(index, _)| Some(index) != rest);
        let arms = listed.map(|(_, arm)| {
            let constants = arm.constants.iter().map(|case| format!("case int {case}:"));
            let tags = arm.tags.iter().map(|case| format!("case tag {case}:"));
            (constants.chain(tags).collect::<Vec<_>>().join(" "), &arm.body)
        });
        let default = rest.map(|index| &switch.arms[index].body).or(switch.default.as_ref());
        let default = default.map(|body| ("default:".to_owned(), body));
        let head = if default.is_some() { "switch" } else { "switch*" };
        self.cases(head, &switch.scrutinee, arms.chain(default));
    }

    fn string_switch(&mut self, switch: &StringSwitch) {
        let label = |text| format!("case \"{}\":", constant::escape(text, b'"'));
        let cases = switch.cases.iter().map(|(text, body)| (label(text), body));
        let default = ("default:".to_owned(), &switch.default);
        self.cases("stringswitch", &switch.scrutinee, cases.chain([default]));
    }

    fn catch(&mut self, catch: &Catch) {
        self.form("catch", |this| {
            this.operand(&catch.body);
            write!(this.out.break_hint(1, -1), "with ({}", catch.label.0);
            for &parameter in &catch.parameters {
                this.out.text(" ");
                this.binder(parameter);
            }
            this.out.text(")");
            this.operand(&catch.handler);
        })
    }

    fn for_loop(&mut self, repeat: &For) {
        self.form("for ", |this| {
            this.ident(repeat.index);
            this.operand(&repeat.first);
            this.out.space().text(if repeat.direction == Direction::Up { "to" } else { "downto" });
            this.operands([&repeat.last, &repeat.body]);
        })
    }
}
