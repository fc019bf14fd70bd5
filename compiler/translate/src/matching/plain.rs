//! Binds patterns that are made of tuples and variables, and so test nothing.

use mlc_base::{Ident, with_stack};
use mlc_lambda::{Binder, Lambda, LetKind};
use mlc_typedtree::{Pattern, PatternKind};

use super::Subject;
use crate::Translator;

/// How far a load moves towards its uses, and how deep the search for those goes.
const REACH: u32 = 12;

pub(crate) fn is_plain(pattern: &Pattern) -> bool {
    with_stack(|| match &pattern.kind {
        PatternKind::Any | PatternKind::Var(_) => true,
        PatternKind::Alias(inner, _) => is_plain(inner),
        PatternKind::Tuple(items) => items.iter().all(is_plain),
        _ => false,
    })
}

impl Translator<'_> {
    /// Binds the variables of a plain pattern, under the names that `rename` gives.
    pub fn destructure(
        &mut self,
        pattern: &Pattern,
        subject: &Subject,
        rename: &dyn Fn(Ident) -> Ident,
        mut body: Lambda,
    ) -> Lambda {
        if let PatternKind::Var(ident) | PatternKind::Alias(_, ident) = pattern.kind
            && let Subject::Variable(whole) = *subject
            && rename(ident) != whole
        {
            let binder = self.binder(rename(ident), pattern);
            bind_late(binder, self.variable(whole), &mut body, REACH);
        }
        with_stack(|| match &pattern.kind {
            PatternKind::Alias(inner, _) => self.destructure(inner, subject, rename, body),
            PatternKind::Tuple(items) => {
                items.iter().enumerate().rfold(body, |body, (index, item)| {
                    self.bind_component(item, subject, index, rename, body)
                })
            }
            _ => body,
        })
    }

    fn bind_component(
        &mut self,
        item: &Pattern,
        tuple: &Subject,
        index: usize,
        rename: &dyn Fn(Ident) -> Ident,
        body: Lambda,
    ) -> Lambda {
        let tuple = match tuple {
            Subject::Variable(tuple) => *tuple,
            Subject::Tuple(components) => {
                return self.destructure(item, &Subject::Variable(components[index]), rename, body);
            }
        };
        let binder = match item.kind {
            PatternKind::Var(ident) | PatternKind::Alias(_, ident) => {
                self.binder(rename(ident), item)
            }
            _ => Binder::any(self.fresh("*match*")),
        };
        let mut body = self.destructure(item, &Subject::Variable(binder.ident), rename, body);
        let value = self.access(tuple, &[index as u32], binder.shape);
        bind_late(binder, value, &mut body, REACH);
        body
    }
}

/// Binds an alias below the other aliases, and in the only branch that needs it.
fn bind_late(binder: Binder, value: Lambda, body: &mut Lambda, reach: u32) {
    let needs = |term: &Lambda| may_mention(term, binder.ident, REACH);
    let inner = match body {
        _ if reach == 0 => None,
        Lambda::Let(binding) if binding.kind == LetKind::Alias && !needs(&binding.value) => {
            Some(&mut binding.body)
        }
        Lambda::If(branch) => {
            match [&branch.condition, &branch.then, &branch.otherwise].map(needs) {
                [false, false, false] => return,
                [false, true, false] => Some(&mut branch.then),
                [false, false, true] => Some(&mut branch.otherwise),
                _ => None,
            }
        }
        _ => None,
    };
    match inner {
        Some(inner) => bind_late(binder, value, inner, reach - 1),
        None => *body = Lambda::bind(LetKind::Alias, binder, value, body.take()),
    }
}

fn may_mention(term: &Lambda, ident: Ident, reach: u32) -> bool {
    let within = |term| may_mention(term, ident, reach - 1);
    match term {
        Lambda::Variable(other) => *other == ident,
        Lambda::Constant(_) | Lambda::Global(_) | Lambda::Exception(_) => false,
        _ if reach == 0 => true,
        Lambda::Primitive(_, operands, _) | Lambda::Exit(_, operands) => {
            operands.iter().any(within)
        }
        Lambda::Let(binding) if binding.kind == LetKind::Alias => {
            within(&binding.value) || within(&binding.body)
        }
        _ => true,
    }
}
