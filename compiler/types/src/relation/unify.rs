//! Unification.
//!
//! Nodes that may lie on a cycle are linked before their children are unified, so that it ends.
//! The others are linked afterwards, so that no occurrence is hidden from the check for cycles.

use mlc_base::{HashSet, with_stack};

use super::{Binders, Relate, either_is_optional};
use crate::*;

/// From this depth on, any node is taken to lie on a cycle.
const MAX_UNLINKED_DEPTH: usize = 256;

pub(super) struct Unifier<'a> {
    pub types: &'a mut Types,
    pub env: Env,
    pub binders: Binders,
    pub depth: usize,
    /// Set in a pattern, where unification may add equations.
    pub pattern: Option<Box<PatternMode>>,
}

pub(super) struct PatternMode {
    pub scope: Level,
    pub allow_recursive_equations: bool,
    /// True at the root, which is the GADT itself.
    pub assume_injective: bool,
    /// Types that are equal only by an equation must not be linked, so they are listed instead.
    pub equal: HashSet<(TypeId, TypeId)>,
}

impl Types {
    pub fn unify(&mut self, env: Env, found: TypeId, expected: TypeId) -> Relation {
        self.as_one_operation(env, |types| Unifier::new(types, env).relate(found, expected))
    }

    /// Whether unification would succeed; nothing changes.
    pub fn can_unify(&mut self, env: Env, a: TypeId, b: TypeId) -> bool {
        let snapshot = self.snapshot();
        let result = self.unify(env, a, b);
        self.backtrack(snapshot);
        result.is_ok()
    }

    /// Whether `pattern` unifies with `ty` without instantiating `ty`; nothing changes.
    pub fn matches(&mut self, env: Env, ty: TypeId, pattern: TypeId) -> Relation {
        let snapshot = self.snapshot();
        self.expansions.forget();
        self.make_rows_rigid(ty);
        let variables = self.free_variables(None, &[ty]);
        let result = self.unify(env, ty, pattern).and_then(|()| {
            let mut seen = HashSet::default();
            let stayed_free = variables.into_iter().all(|variable| {
                let head = self.expand_head(env, variable);
                self.is_var(head) && seen.insert(head)
            });
            if stayed_free { Ok(()) } else { Cause::Different.into() }
        });
        self.backtrack(snapshot);
        result.map_err(|mismatch| mismatch.within(ty, pattern))
    }

    fn make_rows_rigid(&mut self, ty: TypeId) {
        self.walk(ty, &mut |types, ty| {
            if let Some(row) = types.row(ty)
                && types.is_var(row.more)
                && row.fixed.is_none()
            {
                let level = types.level_of(row.more);
                let more = types.new_var_at(level);
                let rigid = Row { tags: List::new(), more, fixed: Some(Fixed::Rigid), ..row };
                let rigid = types.variant_at(level, rigid);
                types.link(row.more, rigid);
            }
            true
        });
    }
}

impl Relate for Unifier<'_> {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders) {
        (self.types, self.env, &mut self.binders)
    }

    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (a, b) = (self.types.repr(a), self.types.repr(b));
        if self.known_equal(a, b) {
            return Ok(());
        }
        self.unify_nodes(a, b).map_err(|mismatch| mismatch.within(a, b))
    }
}

impl<'a> Unifier<'a> {
    pub fn new(types: &'a mut Types, env: Env) -> Self {
        Unifier { types, env, binders: Binders::default(), depth: 0, pattern: None }
    }

    pub fn known_equal(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.pattern.as_ref().is_some_and(|p| p.equal.contains(&(a.min(b), a.max(b))))
    }

    pub fn allows_cycles(&self) -> bool {
        self.types.rectypes || self.pattern.as_ref().is_some_and(|p| p.allow_recursive_equations)
    }

    fn unify_nodes(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.types.is_var(a) && !self.may_abbreviate(b, a) {
            self.bind(a, b)
        } else if self.types.is_var(b) && !self.may_abbreviate(a, b) {
            self.bind(b, a)
        } else if self.types.same_constant(a, b) {
            self.merge(a, b)
        } else if self.types.is_deep_in_constraints()
            && self.types.constr_path(a).is_some()
            && let Some(arguments) = self.types.matching_children(a, b)
        {
            self.merge(a, b)?;
            with_stack(|| self.relate_all(arguments))
        } else {
            with_stack(|| self.unify_expansions(a, b))
        }
    }

    /// Whether `ty` could expand to `variable`, or to something without it.
    fn may_abbreviate(&mut self, ty: TypeId, variable: TypeId) -> bool {
        let TypeKind::Constr(path, args) = self.types.kind_ref(ty) else { return false };
        !path.is_predefined() && !args.is_empty() && self.types.occurs_in(variable, ty)
    }

    pub fn merge(&mut self, from: TypeId, to: TypeId) -> Relation {
        self.types.fit_into(self.env, from, to)?;
        self.types.link(from, to);
        Ok(())
    }

    fn bind(&mut self, variable: TypeId, ty: TypeId) -> Relation {
        self.types.check_cycle(self.env, self.allows_cycles(), variable, ty)?;
        if !self.binders.is_empty()
            && let Err(escape) = self.types.check_no_free_univar(self.env, ty)
        {
            if self.pattern.is_none() {
                return Err(escape);
            }
            self.reify(variable)?;
            self.reify(ty)?;
            return self.types.check_no_injective_univar(self.env, ty);
        }
        self.merge(variable, ty)
    }

    /// Expands two names step by step, the older definition first, in the hope that they meet
    /// before an equation is needed.
    fn approach(&mut self, mut a: TypeId, mut b: TypeId) -> (TypeId, TypeId) {
        while let (Some(p), Some(q)) = (self.types.constr_path(a), self.types.constr_path(b)) {
            if self.types.same(a, b) || self.types.same_constant(a, b) {
                break;
            }
            let next =
                if self.definition_scope(p) > self.definition_scope(q) { &mut b } else { &mut a };
            let Some(expansion) = self.types.expand_once(self.env, *next) else { break };
            *next = expansion;
        }
        (a, b)
    }

    fn definition_scope(&mut self, path: Path) -> Level {
        match self.types.find_type(self.env, path) {
            Some(decl) if decl.manifest.is_some() => decl.equation_scope,
            _ if self.types.normalize_path(self.env, path) != path => 0,
            _ => GENERIC,
        }
    }

    fn unify_expansions(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (mut a_head, mut b_head) = (a, b);
        if self.types.has_equations(self.env) {
            (a_head, b_head) = self.approach(a, b);
            if self.types.same_constant(a_head, b_head) {
                return self.merge(a_head, b_head);
            }
        }
        a_head = self.types.expand_head_strictly(self.env, a_head)?;
        b_head = self.types.expand_head_strictly(self.env, b_head)?;
        // Expanding `b` may have instantiated a variable, through a constraint.
        a_head = self.types.expand_head_strictly(self.env, a_head)?;
        let level = self.types.level_of(a_head).min(self.types.level_of(b_head));
        let scope = self.types.scope_of(a_head).max(self.types.scope_of(b_head));
        for ty in [b, a] {
            self.types.lower_to(self.env, level, ty)?;
            self.types.raise_scope(scope, ty)?;
        }
        let [a, b, a_head, b_head] = [a, b, a_head, b_head].map(|ty| self.types.repr(ty));
        if self.known_equal(a_head, b_head) {
            Ok(())
        } else if a == a_head || b != b_head {
            self.unify_heads((a, a_head), (b, b_head))
        } else {
            self.unify_heads((b, b_head), (a, a_head)).map_err(Mismatch::swapped)
        }
    }

    /// Each operand is a type and its expansion. The second keeps its abbreviation.
    fn unify_heads(
        &mut self,
        (a, a_head): (TypeId, TypeId),
        (b, b_head): (TypeId, TypeId),
    ) -> Relation {
        let (a_kind, b_kind) = (self.types.kind(a_head), self.types.kind(b_head));
        match (&a_kind, &b_kind) {
            (TypeKind::Var(_), _) => return self.bind(a_head, b),
            (_, TypeKind::Var(_)) => return self.bind(b_head, a),
            (TypeKind::Univar(_), TypeKind::Univar(_)) => {
                self.binders.pair(self.types, a_head, b_head)?;
                self.types.link(a_head, b_head);
                return Ok(());
            }
            (TypeKind::Field(..), TypeKind::Field(..)) => {
                return self.unify_methods(a_head, b_head);
            }
            (TypeKind::Field(..), _) | (_, TypeKind::Field(..)) if self.pattern.is_none() => {
                return self.end_methods(a_head, b_head);
            }
            _ => {}
        }
        if let Some(pattern) = &mut self.pattern {
            pattern.equal.insert((a_head.min(b_head), a_head.max(b_head)));
            return self.unify_in_pattern([a, b], a_head, b_head);
        }
        if let (TypeKind::Arrow(left), TypeKind::Arrow(right)) = (&a_kind, &b_kind)
            && left.known
            && !right.known
        {
            self.types.set_kind(b_head, TypeKind::Arrow(Arrow { known: true, ..*right }));
        }
        let written = if a == a_head { b } else { b_head };
        match self.types.matching_children(a_head, b_head) {
            Some(children) if !self.types.rectypes && self.depth < MAX_UNLINKED_DEPTH => {
                self.depth += 1;
                let result = self.relate_all(children);
                self.depth -= 1;
                result.map(|()| self.link_heads(a_head, written, b_head))
            }
            _ => {
                // Linking hides the first node, so the comparison goes on with a twin of it.
                let twin = self.types.new_type_at(self.types.level_of(a_head), a_kind);
                self.link_heads(a_head, written, b_head);
                let result = self.unify_structures(twin, b_head);
                result.inspect_err(|_| self.types.set_link(a_head, a_head))
            }
        }
    }

    /// Makes `node` stand for `written`, or for its expansion if that would close a cycle.
    fn link_heads(&mut self, node: TypeId, written: TypeId, expansion: TypeId) {
        if !self.types.same(node, expansion) {
            let keeps_name = written != expansion && !self.types.occurs_in(node, written);
            self.types.link(node, if keeps_name { written } else { expansion });
        }
    }

    pub fn unify_structures(&mut self, a: TypeId, b: TypeId) -> Relation {
        match (self.types.kind(a), self.types.kind(b)) {
            (TypeKind::Object(a_fields, a_name), TypeKind::Object(b_fields, _)) => {
                self.unify_methods(a_fields, b_fields)?;
                self.pass_object_name(a_name, b);
                Ok(())
            }
            (TypeKind::Variant(_), TypeKind::Variant(_)) => self.unify_variants(a, b),
            (TypeKind::Field(..), _) | (_, TypeKind::Field(..)) => self.end_methods(a, b),
            (TypeKind::Arrow(a), TypeKind::Arrow(b))
                if self.pattern.is_some() && !either_is_optional(&a, &b) =>
            {
                self.relate_all([(a.param, b.param), (a.result, b.result)])
            }
            _ => self.relate_structures(a, b),
        }
    }
}
