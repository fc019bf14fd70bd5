//! Unification of the rows of objects.

use std::rc::Rc;

use super::Relate;
use super::unify::Unifier;
use crate::row::merge;
use crate::*;

impl Unifier<'_> {
    pub fn unify_methods(&mut self, a: TypeId, b: TypeId) -> Relation {
        let ((a_methods, a_rest), (b_methods, b_rest)) =
            (self.types.methods(a), self.types.methods(b));
        let methods = merge(&a_methods, &b_methods, |method| method.name);
        let (a_level, b_level) = (self.types.level_of(a), self.types.level_of(b));
        let rest = match (methods.right.is_empty(), methods.left.is_empty()) {
            (true, _) => a_rest,
            (_, true) => b_rest,
            _ => self.types.new_var_at(a_level.min(b_level)),
        };
        let b_extension = self.types.method_chain(a_level, &methods.left, rest);
        let a_extension = self.types.method_chain(b_level, &methods.right, rest);
        let untraced = |mut mismatch: Box<Mismatch>| {
            mismatch.trace.clear();
            mismatch
        };
        let result = (self
            .relate(b_extension, b_rest)
            .and_then(|()| self.relate(a_rest, a_extension)))
        .map_err(untraced)
        .and_then(|()| methods.both.iter().try_for_each(|pair| self.unify_method(pair, rest)));
        if result.is_err() {
            // The message shows the rows as they were.
            self.types.set_link(a_rest, a_rest);
            self.types.set_link(b_rest, b_rest);
        }
        result
    }

    fn unify_method(&mut self, (a, b): &(Method, Method), rest: TypeId) -> Relation {
        self.types.link_method(a.state, b.state);
        self.types.link_method(b.state, a.state);
        // Meeting the constraints of an abbreviation only names parts of its arguments.
        if self.types.has_equations(self.env) && !self.types.is_in_constraints() {
            self.types.fit_into(self.env, rest, a.ty)?;
        }
        self.relate(a.ty, b.ty)
    }

    /// Unifies a chain of fields with the end of a row, which only private methods survive.
    pub fn end_methods(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (chain, end, side) = match self.types.kind_ref(a) {
            TypeKind::Field(..) => (a, b, Side::Second),
            _ => (b, a, Side::First),
        };
        let (methods, rest) = self.types.methods(chain);
        let is_closed = matches!(self.types.kind_ref(end), TypeKind::Nil);
        for method in methods {
            if method.name == DUMMY_METHOD {
                return Cause::SelfCannotClose.into();
            }
            if !is_closed || self.types.method_state(method.state) == MethodState::Public {
                return Cause::MissingMethod(side, method.name).into();
            }
            self.types.link_method(method.state, MethodCell::ABSENT);
        }
        self.relate(rest, end)
    }

    /// Gives `object` the name, unless its own is still valid.
    pub fn pass_object_name(&mut self, name: Option<Rc<RowName>>, object: TypeId) {
        let TypeKind::Object(fields, own) = self.types.kind(object) else { return };
        let is_valid = own.as_ref().is_some_and(|own| self.types.is_valid_object_name(own));
        if !is_valid && (own.is_some() || name.is_some()) {
            self.types.set_kind(object, TypeKind::Object(fields, name));
        }
    }
}
