//! Fields and indexing, read and assigned: `a.(i)` is `Array.get a i`, and so on.

use mlc_base::{Span, Spanned, Symbol};
use mlc_syntax::*;

use super::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

pub struct Place {
    pub base: Expr,
    pub access: Box<Access>,
}

pub enum Access {
    Field(Lid),
    /// Into an array, a string or a big array.
    Builtin(Bracket, Expr),
    /// `.M.%(i; j)`, with the last index first.
    User(Option<Lid>, Symbol, Bracket, Vec<Expr>),
}

pub enum Assignee {
    InstanceVariable(Name),
    Place(Box<Place>),
}

/// The name of an indexing operator, such as `.%(;..)<-`.
pub fn index_operator(dot: Symbol, bracket: Bracket, many: bool, assigns: bool) -> Symbol {
    let (opening, closing) = match bracket {
        Bracket::Round => ('(', ')'),
        Bracket::Square => ('[', ']'),
        Bracket::Curly => ('{', '}'),
    };
    let indices = if many { ";.." } else { "" };
    let arrow = if assigns { "<-" } else { "" };
    format!("{dot}{opening}{indices}{closing}{arrow}").into()
}

impl Context<'_> {
    pub fn read(&self, place: Place) -> Expr {
        self.access(place, None)
    }

    pub fn assignment(&self, assignee: Box<Assignee>, value: Expr) -> Fallible<Expr> {
        match *assignee {
            Assignee::InstanceVariable(name) => {
                Ok(self.expr(name.span, ExpressionKind::SetInstVar(name, value)))
            }
            Assignee::Place(place) => {
                if let Access::Builtin(Bracket::Square, _) = *place.access {
                    let error = syntax_error(self.since(place.base.span), "strings cannot change");
                    return fail(error.hint("For a value of type bytes, use `Bytes.set`."));
                }
                Ok(self.access(*place, Some(value)))
            }
        }
    }

    fn access(&self, Place { base, access }: Place, value: Option<Expr>) -> Expr {
        let span = self.since(base.span);
        let (function, indices) = match *access {
            Access::Field(label) => {
                return match value {
                    Some(value) => boxed(ExpressionKind::SetField(base, label, value), span),
                    None => boxed(ExpressionKind::Field(base, label), span),
                };
            }
            Access::Builtin(bracket, index) => {
                self.builtin_accessor(bracket, index, value.is_some(), span.ghost())
            }
            Access::User(module, dot, bracket, mut indices) => {
                let many = indices.len() > 1;
                let operator = index_operator(dot, bracket, many, value.is_some());
                let name = Spanned { value: operator, span: span.ghost() };
                let path = module.map_or(unqualified(name), |module| qualified(module, name));
                if many {
                    indices = vec![boxed(ExpressionKind::Array(unbox_reversed(indices)), span)];
                }
                (Spanned { span: span.ghost(), ..path }, indices)
            }
        };
        boxed(apply(identifier(function), [base].into_iter().chain(indices).chain(value)), span)
    }

    /// The function that does the access, and its index arguments.
    fn builtin_accessor(
        &self,
        bracket: Bracket,
        index: Expr,
        assigns: bool,
        span: Span,
    ) -> (Lid, Vec<Expr>) {
        let function = match (self.options.unsafe_indexing, assigns) {
            (false, false) => "get",
            (false, true) => "set",
            (true, false) => "unsafe_get",
            (true, true) => "unsafe_set",
        };
        let (module, indices) = match bracket {
            Bracket::Round => {
                return (Longident::from_parts(&["Array", function], span), vec![index]);
            }
            Bracket::Square => {
                return (Longident::from_parts(&["String", function], span), vec![index]);
            }
            Bracket::Curly => big_array_indices(index, span),
        };
        (Longident::from_parts(&["Bigarray", module, function], span), indices)
    }
}

fn big_array_indices(index: Expr, span: Span) -> (&'static str, Vec<Expr>) {
    let indices: Vec<Expression> = match index.kind {
        ExpressionKind::Tuple(parts) if parts.iter().all(|(label, _)| label.is_none()) => {
            parts.into_iter().map(|(_, part)| part).collect()
        }
        _ => return ("Array1", vec![index]),
    };
    match indices.len() {
        2 => ("Array2", indices.into_iter().map(Box::new).collect()),
        3 => ("Array3", indices.into_iter().map(Box::new).collect()),
        _ => ("Genarray", vec![boxed(ExpressionKind::Array(indices), span)]),
    }
}
