//! Refuses a `[@tail_mod_cons]` function that leaves open which call is to be the tail call.

use mlc_base::{Diagnostic, HashMap, Ident, with_stack};
use mlc_lambda::{Apply, Lambda, Position, Primitive, find_hole};

#[derive(Default)]
struct Checker {
    /// Of the functions that have the attribute.
    arities: HashMap<Ident, usize>,
    error: Option<Box<Diagnostic>>,
}

pub(crate) fn check(term: &Lambda) -> Option<Box<Diagnostic>> {
    let mut checker = Checker::default();
    checker.visit(term, false);
    checker.error
}

impl Checker {
    fn can_fill(&self, apply: &Apply) -> bool {
        let Lambda::Variable(ident) = &apply.function else { return false };
        self.arities.get(ident) == Some(&apply.arguments.len())
    }

    /// `is_result` says that the term ends a function that has the attribute.
    fn visit(&mut self, term: &Lambda, is_result: bool) {
        with_stack(|| match term {
            Lambda::LetRec(group) => {
                for (ident, function) in &group.functions {
                    let arity = (*ident, function.parameters.len());
                    self.arities.extend(function.attributes.tail_mod_cons.then_some(arity));
                }
                for (_, function) in &group.functions {
                    self.visit(&function.body, function.attributes.tail_mod_cons);
                }
                self.visit(&group.body, is_result);
            }
            Lambda::Primitive(Primitive::MakeBlock { .. }, fields, span) if is_result => {
                let hole = find_hole(fields, &|apply| self.can_fill(apply));
                if hole.as_ref().is_some_and(|hole| hole.is_contested) {
                    let message = "Several calls under this constructor could become its tail call";
                    let hint = "Choose one of them, as in (f [@tailcall]) x.";
                    self.error.get_or_insert(Diagnostic::error(*span, message).hint(hint));
                }
                for (index, field) in fields.iter().enumerate() {
                    self.visit(field, hole.as_ref().is_some_and(|hole| hole.index == index));
                }
            }
            _ => term.visit(|child, at| self.visit(child, is_result && at == Position::Tail)),
        })
    }
}
