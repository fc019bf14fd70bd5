//! Under `-O0 -g`: a copy of each source variable in the frame, for as long as it is in scope.

use mlc_base::{Ident, IndexSet, Span, with_stack};
use mlc_lambda::Lambda;

use super::Converter;
use super::scope::Binding;
use crate::ir::*;

/// Every call lists the variables in scope as roots, so those nested deeper are not shown.
const MAX_SLOTS: u32 = 200;
/// Finding what a function captures takes a walk over the functions inside it.
const MAX_NESTING: usize = 32;

impl Converter<'_> {
    /// Brings a variable into scope, if it is one that a debugger is to show.
    pub fn keep(&mut self, ident: Ident, value: Operand) {
        if !self.shown.is_some_and(|is_shown| is_shown(ident)) {
            return;
        }
        let frame = self.frame();
        let slot = frame.code.function.slots_in(frame.scope);
        if slot < MAX_SLOTS {
            let variable = Variable { ident, outer: frame.scope, slot, is_parameter: false };
            let local = frame.code.function.locals.push(variable);
            frame.code.effect(Op::Keep(local), &[value]);
            self.mark_scope(Some(local));
        }
    }

    /// Notes that a top-level variable is in the unit's field `index`. Functions have their names.
    pub fn keep_global(&mut self, value: &Lambda, index: usize) {
        if let (Some(is_shown), Lambda::Variable(ident)) = (self.shown, value)
            && is_shown(*ident)
            && matches!(self.bindings[ident], Binding::Value { code: None, .. })
            && let Some(field) = self.fields[index]
        {
            self.code().function.globals.push((*ident, field));
        }
    }

    /// Follows the parameters with the variables from outside that `body` uses.
    pub fn keep_captures(&mut self, body: &Lambda) {
        let locals = self.code().function.locals.values_mut();
        locals.for_each(|variable| variable.is_parameter = true);
        if self.shown.is_some() && self.frames.len() <= MAX_NESTING {
            let mut captures = IndexSet::default();
            self.outer_variables(body, &mut captures);
            for ident in captures {
                let value = self.variable(ident);
                self.keep(ident, value);
            }
        }
    }

    fn outer_variables(&self, term: &Lambda, found: &mut IndexSet<Ident>) {
        if let Lambda::Variable(ident) = term
            && let Some(Binding::Value { depth, code: None, .. }) = self.bindings.get(ident)
            && *depth < self.frames.len()
        {
            found.insert(*ident);
        }
        term.for_each_child(|child| with_stack(|| self.outer_variables(child, found)));
    }

    /// Converts a term that gives a value here. What it binds goes out of scope after it.
    pub fn in_scope<T>(&mut self, convert: impl FnOnce(&mut Self) -> T) -> T {
        if self.shown.is_none() {
            return with_stack(|| convert(self));
        }
        let (scope, block) = (self.frame().scope, self.code().block);
        let result = with_stack(|| convert(self));
        if (scope, block) != (self.frame().scope, self.code().block) {
            self.mark_scope(scope);
        }
        result
    }

    /// Converts one arm of a branch, which leaves neither its scope nor its line to the next.
    pub fn in_arm(&mut self, convert: impl FnOnce(&mut Self)) {
        if self.shown.is_none() {
            return with_stack(|| convert(self));
        }
        let (scope, span) = (self.frame().scope, self.code().span);
        self.mark_scope(scope);
        with_stack(|| convert(self));
        (self.frame().scope, self.code().span) = (scope, span);
    }

    /// Credits the code that follows to `span`, even if it has no operation of its own.
    pub fn mark_line(&mut self, span: Span) {
        if self.shown.is_some() && !span.is_none() {
            let scope = self.frame().scope;
            self.mark_scope(scope);
        }
    }

    fn mark_scope(&mut self, scope: Option<Local>) {
        self.frame().scope = scope;
        self.code().effect(Op::Scope(scope), &[]);
    }
}
