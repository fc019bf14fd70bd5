//! Explicitly polymorphic types, those of methods and fields: how they are opened and closed.

use std::rc::Rc;

use mlc_base::{HashMap, HashSet, with_stack};

use crate::instance::Copier;
use crate::map::Mapper;
use crate::*;

#[derive(Clone, Debug)]
pub struct LabelInstance {
    /// The variables that stand for those of a polymorphic field.
    pub vars: Vec<TypeId>,
    pub field: TypeId,
    pub record: TypeId,
}

/// Replaces universal variables, copying the nodes that lead to them. The rest is instantiated
/// apart, as a recursive type may hold the same binder again, with its variables untouched.
struct Opener<'a, 'b> {
    copier: &'a mut Copier<'b>,
    affected: HashSet<TypeId>,
    copies: HashMap<TypeId, TypeId>,
    variants: HashMap<TypeId, TypeId>,
    fixed: bool,
}

impl Opener<'_, '_> {
    fn open_variant(&mut self, row: Row) -> TypeKind {
        let types = &*self.copier.types;
        let shared = types.is_var(row.more) && types.level_of(row.more) != GENERIC;
        let is_universal = matches!(types.kind_ref(row.more), TypeKind::Univar(_));
        let more = self.ty(row.more);
        let cell =
            |this: &mut Self, cell| if shared { cell } else { this.copier.types.new_tag_cell() };
        let mut copy = self.row(&row, more, cell);
        if is_universal && self.copier.types.is_var(more) {
            copy.fixed = self.fixed.then_some(Fixed::Univar(more));
            copy.set_matched(self.fixed);
        }
        TypeKind::Variant(Rc::new(copy))
    }
}

impl Mapper for Opener<'_, '_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        let ty = self.copier.types.repr(ty);
        if let Some(&copy) = self.copies.get(&ty) {
            return copy;
        }
        if !self.affected.contains(&ty) {
            return self.copier.ty(ty);
        }
        let row = self.copier.types.row(ty);
        if let Some(&copy) = row.as_ref().and_then(|row| self.variants.get(&row.more)) {
            return copy;
        }
        let copy = self.copier.types.new_var_at(self.copier.level);
        self.copies.insert(ty, copy);
        let kind = with_stack(|| match row {
            Some(row) => {
                self.variants.insert(row.more, copy);
                self.open_variant(row)
            }
            None => self.kind(&self.copier.types.kind(ty)),
        });
        self.copier.types.nodes[copy.0 as usize].kind = kind;
        copy
    }
}

impl Types {
    /// `fixed` as in `instance_poly`.
    pub fn instance_label(&mut self, label: &Label, fixed: bool) -> LabelInstance {
        let (body, univars) = match self.kind(label.ty) {
            TypeKind::Poly(body, univars) => (body, univars),
            _ => (label.ty, List::new()),
        };
        let (mut copier, vars, field) = self.open_poly(&univars, body, fixed);
        LabelInstance { vars, field, record: copier.ty(label.record.result) }
    }

    /// Opens `Poly(body, univars)`: new variables, and the body over them. With `fixed`, rows
    /// over them stay rigid, as when checking that a definition is that polymorphic.
    pub fn instance_poly(
        &mut self,
        univars: &[TypeId],
        body: TypeId,
        fixed: bool,
    ) -> (Vec<TypeId>, TypeId) {
        let (_, vars, body) = self.open_poly(univars, body, fixed);
        (vars, body)
    }

    /// `instance_poly`, with the variables named as the universal ones were.
    pub fn instance_poly_named(
        &mut self,
        univars: &[TypeId],
        body: TypeId,
        fixed: bool,
    ) -> (Vec<TypeId>, TypeId) {
        let (vars, body) = self.instance_poly(univars, body, fixed);
        for (&var, &univar) in vars.iter().zip(univars) {
            if let TypeKind::Univar(name) = *self.kind_ref(univar) {
                self.set_kind(var, TypeKind::Var(name));
            }
        }
        (vars, body)
    }

    fn open_poly(
        &mut self,
        univars: &[TypeId],
        body: TypeId,
        fixed: bool,
    ) -> (Copier<'_>, Vec<TypeId>, TypeId) {
        if univars.is_empty() {
            let mut copier = Copier::new(self, self.level);
            let body = copier.ty(body);
            return (copier, Vec::new(), body);
        }
        let affected = self.nodes_to_open(body, univars);
        let vars: Vec<_> = univars.iter().map(|_| self.new_var()).collect();
        let copies = univars.iter().map(|&u| self.repr(u)).zip(vars.iter().copied()).collect();
        let mut copier = Copier::new(self, self.level);
        let variants = HashMap::default();
        let body = Opener { copier: &mut copier, affected, copies, variants, fixed }.ty(body);
        (copier, vars, body)
    }

    /// An inner binder that is copied takes new variables: a row variable that two different
    /// variants shared would make them one.
    fn nodes_to_open(&mut self, body: TypeId, univars: &[TypeId]) -> HashSet<TypeId> {
        let mut replaced = univars.to_vec();
        loop {
            let affected = self.nodes_with_free_univars(body, Some(&replaced));
            let known = replaced.len();
            for &ty in &affected {
                if let TypeKind::Poly(_, inner) = self.kind_ref(ty) {
                    let is_new = |univar: &&TypeId| !replaced.contains(univar);
                    replaced.extend(inner.iter().filter(is_new).collect::<Vec<_>>());
                }
            }
            if replaced.len() == known {
                return affected;
            }
        }
    }

    /// Closes a generalised `body` over the `vars` from `instance_poly`. Also says whether all of
    /// them were still distinct generic variables.
    pub fn polyfy(&mut self, env: Env, body: TypeId, vars: &[TypeId]) -> (TypeId, bool) {
        let heads: Vec<_> = vars.iter().map(|&var| self.expand_head(env, var)).collect();
        let mut copier = Copier::new(self, self.level);
        let mut univars = Vec::new();
        for var in heads {
            if let TypeKind::Var(name) = *copier.types.kind_ref(var)
                && copier.types.level_of(var) == GENERIC
                && copier.assigned(var).is_none()
            {
                let univar = copier.types.new_type(TypeKind::Univar(name));
                copier.assign(var, univar);
                univars.push(univar);
            }
        }
        let body = copier.ty(body);
        let complete = univars.len() == vars.len();
        (self.new_type(TypeKind::Poly(body, univars.into())), complete)
    }
}
