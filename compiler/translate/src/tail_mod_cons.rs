//! Checks that a `[@tail_mod_cons]` function has a call to transform, and that it is clear which.

use mlc_base::{Diagnostic, HashMap, Ident, Reporter, Warning, with_stack};
use mlc_lambda::{Apply, Function, Lambda, Position, Primitive, find_hole};

struct Checker<'a> {
    reporter: &'a mut Reporter,
    /// Of the functions that have the attribute.
    arities: HashMap<Ident, usize>,
    error: Option<Box<Diagnostic>>,
}

pub(crate) fn check(term: &Lambda, reporter: &mut Reporter) -> Option<Box<Diagnostic>> {
    let mut checker = Checker { reporter, arities: HashMap::default(), error: None };
    checker.visit(term, false);
    checker.error
}

impl Checker<'_> {
    fn can_fill(&self, apply: &Apply) -> bool {
        let Lambda::Variable(ident) = &apply.function else { return false };
        self.arities.get(ident) == Some(&apply.arguments.len())
    }

    fn define(&mut self, ident: Ident, function: &Function) {
        if function.attributes.tail_mod_cons {
            self.arities.insert(ident, function.parameters.len());
        }
    }

    fn function(&mut self, function: &Function) {
        let has_attribute = function.attributes.tail_mod_cons;
        if has_attribute && !self.ends_in_call(&function.body) {
            let message = "this function has [@tail_mod_cons], but no call that it could apply to.";
            self.reporter.warn(Warning::UnusedTmcAttribute, function.span, message);
        }
        self.visit(&function.body, has_attribute);
    }

    /// Whether a result, constructors aside, may be that of a function that has the attribute.
    fn ends_in_call(&self, term: &Lambda) -> bool {
        if let Lambda::Apply(apply) = term {
            return matches!(apply.function, Lambda::Variable(it) if self.arities.contains_key(&it));
        }
        let is_transparent = match term {
            // Simplification may yet bring these values into tail position.
            Lambda::Let(binding) => {
                binding.is_returned() || matches!(binding.value, Lambda::Function(_))
            }
            Lambda::Primitive(primitive, ..) => matches!(primitive, Primitive::MakeBlock { .. }),
            _ => matches!(term, Lambda::Try(_) | Lambda::Function(_)),
        };
        let mut found = false;
        term.visit(|child, position| {
            found =
                found || (is_transparent || position == Position::Tail) && self.ends_in_call(child)
        });
        found
    }

    /// `is_result` says that the term ends a function that has the attribute.
    fn visit(&mut self, term: &Lambda, is_result: bool) {
        with_stack(|| match term {
            Lambda::LetRec(group) => {
                group.functions.iter().for_each(|(ident, function)| self.define(*ident, function));
                group.functions.iter().for_each(|(_, function)| self.function(function));
                self.visit(&group.body, is_result);
            }
            Lambda::Let(binding) if let Lambda::Function(function) = &binding.value => {
                self.function(function);
                self.define(binding.binder.ident, function);
                self.visit(&binding.body, is_result);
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
