//! Equality of types, perhaps up to a renaming of their variables.

use mlc_base::{HashMap, HashSet, Symbol, with_stack};

use super::{Binders, Relate};
use crate::row::merge;
use crate::*;

struct Equality<'a> {
    types: &'a mut Types,
    env: Env,
    binders: Binders,
    /// From each side's variables to the other's, if renaming is allowed.
    renaming: Option<[HashMap<TypeId, TypeId>; 2]>,
    seen: HashSet<(TypeId, TypeId)>,
}

impl Types {
    /// Pairwise equality, up to a bijection of the variables if `rename`.
    pub fn equal(&mut self, env: Env, rename: bool, left: &[TypeId], right: &[TypeId]) -> Relation {
        if left.len() != right.len() {
            return Cause::Different.into();
        }
        self.as_one_operation(env, |types| {
            let (binders, seen) = Default::default();
            Equality { types, env, binders, renaming: rename.then(Default::default), seen }
                .relate_all(left.iter().copied().zip(right.iter().copied()))
        })
    }
}

impl Relate for Equality<'_> {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders) {
        (self.types, self.env, &mut self.binders)
    }

    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.types.same_constant(a, b) {
            return Ok(());
        }
        let a_head = self.types.expand_head(self.env, a);
        let b_head = self.types.expand_head(self.env, b);
        if (a_head == b_head && self.renaming.is_none()) || !self.seen.insert((a_head, b_head)) {
            return Ok(());
        }
        with_stack(|| self.compare_heads(a_head, b_head)).map_err(|mismatch| mismatch.within(a, b))
    }
}

impl Equality<'_> {
    fn compare_heads(&mut self, a: TypeId, b: TypeId) -> Relation {
        match (self.types.kind_ref(a), self.types.kind_ref(b), &mut self.renaming) {
            (TypeKind::Var(_), TypeKind::Var(_), Some([forth, back])) => {
                let agree = *forth.entry(a).or_insert(b) == b && *back.entry(b).or_insert(a) == a;
                if agree { Ok(()) } else { Cause::Different.into() }
            }
            (TypeKind::Object(..), TypeKind::Object(..), _)
            | (TypeKind::Field(..), TypeKind::Field(..) | TypeKind::Nil, _)
            | (TypeKind::Nil, TypeKind::Field(..), _) => self.compare_methods(a, b),
            (TypeKind::Variant(_), TypeKind::Variant(_), _) => self.compare_variants(a, b),
            _ => self.relate_structures(a, b),
        }
    }

    /// A private row may have been given a definition, which is then the whole type.
    fn defined_row(&mut self, rest: TypeId) -> Option<TypeId> {
        let head = self.types.expand_head(self.env, rest);
        matches!(self.types.kind_ref(head), TypeKind::Object(..) | TypeKind::Variant(_))
            .then_some(head)
    }

    fn compare_methods(&mut self, a: TypeId, b: TypeId) -> Relation {
        let ((a_methods, a_rest), (b_methods, b_rest)) =
            (self.types.methods(a), self.types.methods(b));
        if let Some(whole) = self.defined_row(b_rest) {
            return self.relate(a, whole);
        }
        let methods = merge(&a_methods, &b_methods, |method| method.name);
        for (side, missing) in [(Side::Second, &methods.left), (Side::First, &methods.right)] {
            if let Some(method) = missing.first() {
                return Cause::MissingMethod(side, method.name).into();
            }
        }
        self.relate(a_rest, b_rest)?;
        methods.both.iter().try_for_each(|(a, b)| {
            if self.types.method_state(a.state) != self.types.method_state(b.state) {
                return Cause::MethodPrivacy(a.name).into();
            }
            self.relate(a.ty, b.ty)
        })
    }

    fn compare_variants(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (a_row, b_row) = (self.types.row_of(a), self.types.row_of(b));
        if let Some(whole) = self.defined_row(b_row.more) {
            return self.relate(a, whole);
        }
        if a_row.closed != b_row.closed {
            return Cause::Openness(if a_row.closed { Side::Second } else { Side::First }).into();
        }
        let tags = merge(&a_row.tags, &b_row.tags, |entry| entry.0);
        for (side, missing) in [(Side::Second, &tags.left), (Side::First, &tags.right)] {
            let counted = missing.iter().filter(|(_, tag)| !a_row.closed || !tag.is_absent());
            let names: Vec<_> = counted.map(|tag| tag.0).collect();
            if !names.is_empty() {
                return Cause::TagsNotAllowed(side, names).into();
            }
        }
        if !self.types.is_static_row(&a_row) {
            self.relate(a_row.more, b_row.more)?;
        }
        tags.both.iter().try_for_each(|((name, a), (_, b))| self.compare_tags(*name, a, b))
    }

    fn compare_tags(&mut self, name: Symbol, a: &Tag, b: &Tag) -> Relation {
        match (a, b) {
            (Tag::Absent, Tag::Absent) | (Tag::Present(_), Tag::Present(_)) => {}
            (Tag::Possible(a), Tag::Possible(b)) if a.constant == b.constant => {}
            (Tag::Possible(_), Tag::Possible(_)) => return Cause::TagArguments(name).into(),
            (Tag::Absent, _) => return Cause::TagsNotAllowed(Side::First, vec![name]).into(),
            (_, Tag::Absent) => return Cause::TagsNotAllowed(Side::Second, vec![name]).into(),
            (Tag::Possible(_), _) => return Cause::TagNotGuaranteed(Side::First, name).into(),
            (_, Tag::Possible(_)) => return Cause::TagNotGuaranteed(Side::Second, name).into(),
        }
        match (a.argument_types(), b.argument_types()) {
            (a, b) if a.len() == b.len() => {
                self.relate_all(a.iter().copied().zip(b.iter().copied()))
            }
            ([], _) | (_, []) => Cause::TagArguments(name).into(),
            (a, b) => self.relate_all(a.iter().flat_map(|&a| b.iter().map(move |&b| (a, b)))),
        }
    }
}
