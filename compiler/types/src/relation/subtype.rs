//! Subtyping, for coercions. Where it does not apply, the types are left to be unified.

use mlc_base::{HashSet, with_stack};

use super::unify::Unifier;
use super::{Binders, Relate};
use crate::row::merge;
use crate::*;

struct Subtyping<'a> {
    types: &'a mut Types,
    env: Env,
    binders: Binders,
    seen: HashSet<(TypeId, TypeId)>,
    to_unify: Vec<(TypeId, TypeId)>,
}

impl Types {
    /// Checks `(_ : sub :> sup)`. Returns the pairs that must still unify for it to hold.
    pub fn subtype(
        &mut self,
        env: Env,
        sub: TypeId,
        sup: TypeId,
    ) -> Relation<Vec<(TypeId, TypeId)>> {
        self.as_one_operation(env, |types| {
            let (binders, seen, to_unify) = Default::default();
            let mut subtyping = Subtyping { types, env, binders, seen, to_unify };
            subtyping.relate(sub, sup)?;
            Ok(subtyping.to_unify)
        })
    }

    /// Expands an abbreviation, unless it is that of a class or type still being defined.
    pub(super) fn expand_finished(&mut self, env: Env, ty: TypeId) -> Option<TypeId> {
        let decl = self.find_type(env, self.constr_path(ty)?)?;
        let is_finished = decl.manifest.is_none_or(|body| self.level_of(body) == GENERIC);
        if is_finished { self.expand_once(env, ty) } else { None }
    }
}

impl Relate for Subtyping<'_> {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders) {
        (self.types, self.env, &mut self.binders)
    }

    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (a, b) = (self.types.repr(a), self.types.repr(b));
        if a == b || self.types.same_constant(a, b) || !self.seen.insert((a, b)) {
            return Ok(());
        }
        with_stack(|| self.compare(a, b)).map_err(|mismatch| mismatch.within(a, b))
    }
}

impl Subtyping<'_> {
    /// Under a binder it is done at once, while the universal variables are still paired.
    fn require_equal(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.binders.is_empty() {
            self.to_unify.push((a, b));
            return Ok(());
        }
        let binders = std::mem::take(&mut self.binders);
        let mut unifier = Unifier { binders, ..Unifier::new(self.types, self.env) };
        let result = unifier.relate(a, b);
        self.binders = unifier.binders;
        result
    }

    fn compare(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.types.is_var(a) || self.types.is_var(b) {
            return self.require_equal(a, b);
        }
        if let Some(a) = self.types.expand_finished(self.env, a) {
            return self.relate(a, b);
        }
        if let Some(b) = self.types.expand_finished(self.env, b) {
            return self.relate(a, b);
        }
        match (self.types.kind(a), self.types.kind(b), self.types.matching_children(a, b)) {
            (TypeKind::Arrow(a), TypeKind::Arrow(b), Some(_)) => {
                self.relate_all([(b.param, a.param), (a.result, b.result)])
            }
            (TypeKind::Constr(path, _), _, Some(arguments)) => {
                let mut places = arguments.into_iter().zip(self.types.variances(self.env, path));
                places.try_for_each(|((a, b), variance)| match variance.upper() {
                    (true, true) => self.require_equal(a, b),
                    (true, false) => self.relate(a, b),
                    (false, true) => self.relate(b, a),
                    (false, false) => Ok(()),
                })
            }
            (_, _, Some(items)) => self.relate_all(items),
            (TypeKind::Constr(path, _), ..) => match self.private_expansion(path, a) {
                Some(a) => self.relate(a, b),
                None => self.require_equal(a, b),
            },
            (TypeKind::Object(..), TypeKind::Object(..), _) => self.objects(a, b),
            (TypeKind::Variant(_), TypeKind::Variant(_), _) => match self.variant_obligations(a, b)
            {
                Some(pairs) => self.relate_all(pairs),
                None => self.require_equal(a, b),
            },
            (TypeKind::Poly(a, univars), TypeKind::Poly(b, none), _)
                if none.is_empty() && !univars.is_empty() =>
            {
                let (_, instance) = self.types.instance_poly(&univars, a, false);
                self.relate(instance, b)
            }
            (TypeKind::Poly(..), TypeKind::Poly(..), _) => self.relate_structures(a, b),
            (TypeKind::Package(..), TypeKind::Package(..), _) => self.packages(a, b),
            _ => self.require_equal(a, b),
        }
    }

    fn private_expansion(&mut self, path: Path, ty: TypeId) -> Option<TypeId> {
        let decl = self.types.find_type(self.env, path)?;
        let body = decl.manifest.filter(|_| decl.private)?;
        (self.types.level_of(body) == GENERIC)
            .then(|| self.types.expand_once_private(self.env, ty))?
    }

    fn objects(&mut self, a: TypeId, b: TypeId) -> Relation {
        let ((a_methods, a_rest), (b_methods, b_rest)) =
            (self.types.methods(a), self.types.methods(b));
        if self.types.is_var(a_rest) && self.types.is_var(b_rest) {
            return self.require_equal(a, b);
        }
        let methods = merge(&a_methods, &b_methods, |method| method.name);
        match self.types.kind_ref(b_rest) {
            TypeKind::Nil => {}
            _ if methods.left.is_empty() => self.relate(a_rest, b_rest)?,
            _ => {
                let extra = self.types.method_chain(self.types.level_of(a), &methods.left, a_rest);
                self.require_equal(extra, b_rest)?;
            }
        }
        if !methods.right.is_empty() {
            let rest = self.types.new_var();
            let needed = self.types.method_chain(self.types.level_of(b), &methods.right, rest);
            self.require_equal(a_rest, needed)?;
        }
        self.relate_all(methods.both.iter().map(|(a, b)| (a.ty, b.ty)))
    }

    /// The pairs that must be in the relation, or `None` if the rows can only be unified.
    fn variant_obligations(&mut self, a: TypeId, b: TypeId) -> Option<Vec<(TypeId, TypeId)>> {
        let (a, b) = (self.types.row_of(a), self.types.row_of(b));
        let mut tags = merge(&a.tags, &b.tags, |entry| entry.0);
        tags.left.retain(|(_, tag)| !b.closed || !tag.is_absent());
        tags.right.retain(|(_, tag)| !a.closed || !tag.is_absent());
        let mut pairs = Vec::new();
        let universal = match (self.types.kind_ref(a.more), self.types.kind_ref(b.more)) {
            (TypeKind::Constr(p, _), TypeKind::Constr(q, _)) if p == q => {
                return Some(vec![(a.more, b.more)]);
            }
            (TypeKind::Univar(_), TypeKind::Univar(_))
                if a.closed == b.closed && tags.right.is_empty() =>
            {
                pairs.push((a.more, b.more));
                true
            }
            (TypeKind::Univar(_), _) | (_, TypeKind::Univar(_)) => return None,
            _ => false,
        };
        if !tags.left.is_empty() || !(universal || a.closed) {
            return None;
        }
        for ((_, a), (_, b)) in &tags.both {
            let argument = |tag: &Tag| match tag {
                Tag::Possible(tag) if tag.constant => Some(None),
                Tag::Possible(tag) if universal && tag.args.len() != 1 => None,
                Tag::Absent => None,
                _ => Some(tag.argument_types().first().copied()),
            };
            match (a, b) {
                (Tag::Absent, _) if !universal || b.is_absent() => continue,
                (Tag::Present(_), Tag::Present(_)) => {}
                (Tag::Possible(_), Tag::Present(_)) if !universal => {}
                (Tag::Possible(_), Tag::Possible(_)) if universal => {}
                _ => return None,
            }
            match (argument(a)?, argument(b)?) {
                (None, None) => {}
                (a, b) => pairs.push((a?, b?)),
            }
        }
        Some(pairs)
    }

    fn packages(&mut self, a: TypeId, b: TypeId) -> Relation {
        let Ok(pairs) = self.types.package_constraint_pairs(self.env, a, b, true) else {
            return self.require_equal(a, b);
        };
        if !self.types.same_package_path(self.env, a, b) {
            let snapshot = self.types.snapshot();
            let included = pairs.iter().all(|&(a, b)| self.types.unify(self.env, a, b).is_ok())
                && self.types.check_package_inclusion(self.env, a, b).is_ok();
            self.types.backtrack(snapshot);
            if !included {
                return self.require_equal(a, b);
            }
        }
        pairs.into_iter().try_for_each(|(a, b)| self.require_equal(a, b))
    }
}
