//! Whether one type scheme is at least as general as another.

use mlc_base::{HashSet, Symbol, with_stack};

use super::{Binders, Relate};
use crate::instance::Copier;
use crate::map::Mapper;
use crate::row::merge;
use crate::*;

/// The level of the variables of the specific type, which nothing may instantiate.
const RIGID: Level = GENERIC - 1;

struct Matcher<'a> {
    types: &'a mut Types,
    env: Env,
    binders: Binders,
    bind_weak: bool,
    seen: HashSet<(TypeId, TypeId)>,
}

impl Types {
    /// Whether `specific` is an instance of the scheme `general`, whose weak variables may be
    /// instantiated if `bind_weak`.
    pub fn more_general(
        &mut self,
        env: Env,
        bind_weak: bool,
        general: TypeId,
        specific: TypeId,
    ) -> Relation {
        self.more_general_all(env, bind_weak, &[general], &[specific])
    }

    /// The same for lists of types that share variables.
    pub fn more_general_all(
        &mut self,
        env: Env,
        bind_weak: bool,
        general: &[TypeId],
        specific: &[TypeId],
    ) -> Relation {
        let rigid = Copier::new(self, RIGID).keeping_names().list(specific);
        let flexible = Copier::new(self, GENERIC).list(general);
        self.as_one_operation(env, |types| {
            let (binders, seen) = Default::default();
            let mut matcher = Matcher { types, env, binders, bind_weak, seen };
            (0..general.len().min(specific.len())).try_for_each(|i| {
                matcher.relate(flexible[i], rigid[i]).map_err(|mut mismatch| {
                    mismatch.trace.pop();
                    mismatch.within(general[i], rigid[i])
                })
            })
        })
    }
}

impl Relate for Matcher<'_> {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders) {
        (self.types, self.env, &mut self.binders)
    }

    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.types.same(a, b) || self.types.same_constant(a, b) {
            return Ok(());
        }
        with_stack(|| self.match_nodes(a, b)).map_err(|mismatch| mismatch.within(a, b))
    }
}

impl Matcher<'_> {
    fn is_flexible(&self, ty: TypeId) -> bool {
        let level = self.types.level_of(ty);
        self.types.is_var(ty) && if self.bind_weak { level != RIGID } else { level == GENERIC }
    }

    fn bind(&mut self, variable: TypeId, ty: TypeId) -> Relation {
        if self.types.level_of(variable) < RIGID {
            let mut is_polymorphic = false;
            self.types.scan(&[ty], |types, ty| {
                is_polymorphic |= types.is_var(ty) && types.level_of(ty) >= RIGID;
                true
            });
            if is_polymorphic {
                return Cause::Weak(variable).into();
            }
            self.types.check_cycle(self.env, self.types.rectypes, variable, ty)?;
        }
        if !self.binders.is_empty() {
            self.types.check_no_free_univar(self.env, ty)?;
        }
        self.types.fit_into(self.env, variable, ty)?;
        self.types.link(variable, ty);
        Ok(())
    }

    fn match_nodes(&mut self, a: TypeId, b: TypeId) -> Relation {
        let a_head = self.types.expand_head(self.env, a);
        if self.is_flexible(a_head) && !self.types.occurs_in(a_head, b) {
            return self.bind(a_head, b);
        }
        let b_head = self.types.expand_head(self.env, b);
        if self.types.same(a_head, b_head) || !self.seen.insert((a_head, b_head)) {
            return Ok(());
        }
        match (self.types.kind_ref(a_head), self.types.kind_ref(b_head)) {
            _ if self.is_flexible(a_head) => self.bind(a_head, b),
            (TypeKind::Object(..), TypeKind::Object(..))
            | (TypeKind::Field(..), _)
            | (_, TypeKind::Field(..)) => self.match_methods(a_head, b_head),
            (TypeKind::Variant(_), TypeKind::Variant(_)) => self.match_variants(a_head, b_head),
            _ => self.relate_structures(a_head, b_head),
        }
    }

    fn match_methods(&mut self, a: TypeId, b: TypeId) -> Relation {
        let ((a_methods, a_rest), (b_methods, b_rest)) =
            (self.types.methods(a), self.types.methods(b));
        let methods = merge(&a_methods, &b_methods, |method| method.name);
        if let Some(method) = methods.left.first() {
            return Cause::MissingMethod(Side::Second, method.name).into();
        }
        if let (Some(method), false) = (methods.right.first(), self.is_flexible(a_rest)) {
            return Cause::MissingMethod(Side::First, method.name).into();
        }
        let extension = self.types.method_chain(self.types.level_of(b), &methods.right, b_rest);
        self.relate(a_rest, extension)?;
        methods.both.iter().try_for_each(|(a, b)| {
            self.types.link_method(a.state, b.state);
            if self.types.method_state(a.state) != self.types.method_state(b.state) {
                return Cause::MethodPrivacy(a.name).into();
            }
            self.relate(a.ty, b.ty)
        })
    }

    fn match_variants(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (a, b) = (self.types.row_of(a), self.types.row_of(b));
        if a.more == b.more {
            return Ok(());
        }
        let flexible =
            self.is_flexible(a.more) || matches!(self.types.kind_ref(a.more), TypeKind::Nil);
        let mut tags = merge(&a.tags, &b.tags, |entry| entry.0);
        if b.closed {
            self.types.drop_absent_tags(&mut tags.left, flexible);
            self.types.drop_absent_tags(&mut tags.right, false);
        }
        let names = |tags: &[(Symbol, Tag)]| tags.iter().map(|tag| tag.0).collect();
        if !tags.left.is_empty() {
            return Cause::TagsNotAllowed(Side::Second, names(&tags.left)).into();
        }
        if a.closed && !b.closed {
            return Cause::Openness(Side::Second).into();
        }
        if a.closed && !tags.right.is_empty() {
            return Cause::TagsNotAllowed(Side::First, names(&tags.right)).into();
        }
        match (self.types.kind_ref(a.more), self.types.kind_ref(b.more)) {
            (TypeKind::Univar(_), _) | (_, TypeKind::Univar(_)) => {
                self.relate_structures(a.more, b.more)?;
            }
            _ if self.types.is_static_row(&a) => {}
            _ if flexible => {
                let extension = Row { tags: tags.right.into(), name: None, ..b };
                let extension = self.types.variant_at(GENERIC, extension);
                self.bind(a.more, extension)?;
            }
            (TypeKind::Constr(..), TypeKind::Constr(..)) => self.relate(a.more, b.more)?,
            _ => return Cause::Different.into(),
        }
        tags.both.iter().try_for_each(|((name, a), (_, b))| self.match_tags(*name, flexible, a, b))
    }

    fn match_tags(&mut self, name: Symbol, flexible: bool, a: &Tag, b: &Tag) -> Relation {
        let (a, b) = (self.types.resolve_tag(a), self.types.resolve_tag(b));
        let agrees = match (&a, &b) {
            (Tag::Absent, Tag::Absent) => true,
            (Tag::Present(a), Tag::Present(b)) => a.is_some() == b.is_some(),
            (Tag::Possible(a), Tag::Possible(b)) if a.cell == b.cell => return Ok(()),
            (Tag::Possible(a), Tag::Possible(b)) => {
                (b.constant || !a.constant) && (a.args.is_empty() || !b.args.is_empty())
            }
            (Tag::Possible(a), Tag::Present(Some(_))) if flexible => !a.constant,
            (Tag::Possible(a), Tag::Present(None)) if flexible => a.constant && a.args.is_empty(),
            (Tag::Possible(_), Tag::Absent) if flexible => true,
            (Tag::Absent, _) => return Cause::TagsNotAllowed(Side::First, vec![name]).into(),
            (_, Tag::Absent) => return Cause::TagsNotAllowed(Side::Second, vec![name]).into(),
            (Tag::Possible(_), _) => return Cause::TagNotGuaranteed(Side::First, name).into(),
            (_, Tag::Possible(_)) => return Cause::TagNotGuaranteed(Side::Second, name).into(),
        };
        if !agrees {
            return Cause::TagArguments(name).into();
        }
        if let Tag::Possible(possible) = &a {
            self.types.set_tag(possible.cell, b.clone());
        }
        match (a.argument_types(), b.argument_types()) {
            (a, b) if a.len() == b.len() => {
                self.relate_all(a.iter().copied().zip(b.iter().copied()))
            }
            (a, [first, ..]) => self.relate_all(a.iter().map(|&a| (a, *first))),
            _ => Ok(()),
        }
    }
}
