//! The variance of the places where each node of a declaration occurs.

use mlc_base::{HashMap, HashSet, with_stack};
use mlc_types::{Env, Tag, TypeId, TypeKind, Types, Variance};

use super::variance::{Annotation, Case};

pub(super) struct Occurrences<'a> {
    pub types: &'a mut Types,
    env: Env,
    places: HashMap<TypeId, Variance>,
}

impl<'a> Occurrences<'a> {
    pub fn of_case(types: &'a mut Types, env: Env, case: &Case) -> Occurrences<'a> {
        let mut found = Occurrences { types, env, places: HashMap::default() };
        case.parts.iter().for_each(|&(ty, variance)| found.add(ty, variance));
        for &param in case.params.iter().filter(|_| !case.is_datatype) {
            if !found.types.is_var(param) && found.is_determined(param, &mut HashSet::default()) {
                found.add(param, Variance::INJECTIVE);
            }
        }
        found
    }

    pub fn get(&self, ty: TypeId) -> Variance {
        self.places.get(&self.types.repr(ty)).copied().unwrap_or_default()
    }

    fn add(&mut self, ty: TypeId, variance: Variance) {
        let known = self.get(ty);
        if known.has(variance) {
            return;
        }
        let variance = variance | known;
        self.places.insert(self.types.repr(ty), variance);
        with_stack(|| self.add_children(ty, variance));
    }

    fn add_children(&mut self, ty: TypeId, variance: Variance) {
        match self.types.kind(ty) {
            TypeKind::Arrow(arrow) => {
                self.add(arrow.param, variance.flip());
                self.add(arrow.result, variance);
            }
            TypeKind::Constr(_, args) if args.is_empty() => {}
            TypeKind::Constr(path, args) => match self.types.find_type(self.env, path) {
                Some(decl) => {
                    for (&arg, &inner) in args.iter().zip(&decl.variance) {
                        self.add(arg, variance.compose(inner));
                    }
                }
                None => args.iter().for_each(|&arg| self.add(arg, Variance::UNKNOWN)),
            },
            TypeKind::Package(_, constraints) => {
                let inner = variance.compose(Variance::INVARIANT);
                constraints.iter().for_each(|&(_, ty)| self.add(ty, inner));
            }
            TypeKind::Variant(_) => self.add_tags(ty, variance),
            TypeKind::Object(body, _) | TypeKind::Poly(body, _) => self.add(body, variance),
            _ => self.types.children(ty).into_iter().for_each(|child| self.add(child, variance)),
        }
    }

    fn add_tags(&mut self, variant: TypeId, variance: Variance) {
        let Some(row) = self.types.row(variant) else { return };
        for (_, tag) in &row.tags {
            match tag {
                Tag::Present(Some(arg)) => self.add(*arg, variance),
                // The tag may vanish, so its arguments do not surely occur.
                Tag::Possible(tag) => {
                    tag.args.iter().for_each(|&arg| self.add(arg, variance & Variance::UNKNOWN));
                }
                Tag::Present(None) | Tag::Absent => {}
            }
        }
        self.add(row.more, variance);
    }

    /// Whether all the variables that matter in `ty` occur in injective places.
    fn is_determined(&mut self, ty: TypeId, seen: &mut HashSet<TypeId>) -> bool {
        if !seen.insert(self.types.repr(ty)) || self.get(ty).has(Variance::INJECTIVE) {
            return true;
        }
        if self.types.is_var(ty) {
            return false;
        }
        let before = seen.clone();
        let children = self.types.children(ty);
        if with_stack(|| children.into_iter().all(|child| self.is_determined(child, seen))) {
            return true;
        }
        *seen = before;
        let expanded = self.types.expand_head(self.env, ty);
        !self.types.same(expanded, ty) && self.is_determined(expanded, seen)
    }

    /// A variable inside a constrained parameter may be used only as the parameter surely uses it.
    pub fn unjustified_variable(
        &mut self,
        case: &Case,
        annotations: &[Annotation],
    ) -> Option<(TypeId, &'static str)> {
        let mut inner = self.types.free_variables(None, &case.params);
        let params: HashSet<TypeId> = case.params.iter().map(|&p| self.types.repr(p)).collect();
        inner.retain(|variable| !params.contains(variable));
        if inner.is_empty() {
            return None;
        }
        let mut promised =
            Occurrences { types: self.types, env: self.env, places: HashMap::default() };
        for (&param, claim) in case.params.iter().zip(annotations) {
            if !promised.types.is_var(param) {
                promised.add(param, claim.lower_bound());
            }
        }
        let promised = promised.places;
        let mut seen = HashSet::default();
        let mut pending: Vec<TypeId> = case.parts.iter().rev().map(|&(ty, _)| ty).collect();
        while let Some(ty) = pending.pop() {
            let ty = self.types.repr(ty);
            if !seen.insert(ty) {
                continue;
            }
            let is_equal = |(other, _): &(&TypeId, _)| {
                self.types.equal(self.env, false, &[ty], &[**other]).is_ok()
            };
            let sure = promised.iter().filter(is_equal).fold(Variance::UNUSED, |a, (_, &b)| a | b);
            let (positive, negative) = self.get(ty).upper();
            if (!positive || sure.has(Variance::POS)) && (!negative || sure.has(Variance::NEG)) {
                continue;
            }
            if inner.contains(&ty) {
                return Some(match sure.has(Variance::INJECTIVE) {
                    true => (ty, "has a variance that the type parameters do not reflect"),
                    false => (ty, "cannot be deduced from the type parameters"),
                });
            }
            pending.extend(self.types.children(ty));
        }
        None
    }
}
