//! The variance, immediacy and separability of a recursive group, each a least fixed point.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap};
use mlc_syntax::{Attribute, TypeDeclaration};
use mlc_types::{
    Env, Immediacy, List, Path, Separability, TypeDecl, TypeDeclKind, TypeId, Types, Variance,
};

use super::definition::parts;
use super::{Annotation, Member};
use crate::attributes::has_attribute;
use crate::{Res, Typer};

pub(super) fn declared_immediacy(attributes: &[Attribute]) -> Immediacy {
    if has_attribute(attributes, "immediate") {
        Immediacy::Always
    } else if has_attribute(attributes, "immediate64") {
        Immediacy::On64Bits
    } else {
        Immediacy::Unknown
    }
}

/// That of a name for `ty`. Only what the head's declaration records counts: it is not expanded.
pub(crate) fn abbreviation_immediacy(types: &mut Types, env: Env, ty: TypeId) -> Immediacy {
    match types.constr_path(ty) {
        Some(path) => types.find_type(env, path).map_or(Immediacy::Unknown, |decl| decl.immediacy),
        None => types.immediacy(env, ty),
    }
}

impl Typer {
    /// `defined` is `outer` with the members as they come; the result has them completed.
    pub(super) fn infer_properties(
        &mut self,
        outer: Env,
        defined: Env,
        members: &mut [Member],
    ) -> Res<Env> {
        let mut env = defined;
        for member in members.iter_mut().filter(|member| !member.decl.params.is_empty()) {
            let decl = Rc::make_mut(&mut member.decl);
            decl.variance = decl.params.iter().map(|_| Variance::UNUSED).collect();
            decl.separability = decl.params.iter().map(|_| Separability::Independent).collect();
            env = self.types.add_type(env, member.ident, member.decl.clone());
        }
        let users = self.users_within(members);
        let mut pending: Vec<usize> = (0..members.len()).rev().collect();
        let mut is_pending = vec![true; members.len()];
        while let Some(index) = pending.pop() {
            is_pending[index] = false;
            let member = &mut members[index];
            let Some(decl) = self.improve(env, member.syntax, &member.decl)? else { continue };
            member.decl = Rc::new(decl);
            env = self.types.add_type(env, member.ident, member.decl.clone());
            for &user in &users[index] {
                if !std::mem::replace(&mut is_pending[user], true) {
                    pending.push(user);
                }
            }
        }
        if env != defined {
            env = self.add_members(outer, members);
        }
        for member in members.iter().filter(|member| !member.is_row()) {
            self.check_properties(env, member.syntax, &member.decl)?;
        }
        Ok(env)
    }

    /// For each member, those whose definitions name it.
    pub(crate) fn users_within(&mut self, members: &[Member]) -> Vec<Vec<usize>> {
        let indices: HashMap<Path, usize> = members.iter().map(|m| m.path).zip(0..).collect();
        let mut users = vec![Vec::new(); members.len()];
        for (user, member) in members.iter().enumerate() {
            let whole = self.types.tuple(&[&member.decl.params[..], &parts(&member.decl)].concat());
            self.types.walk(whole, &mut |types, node| {
                if let Some(&used) = types.constr_path(node).and_then(|path| indices.get(&path))
                    && users[used].last() != Some(&user)
                {
                    users[used].push(user);
                }
                true
            });
        }
        users
    }

    /// The declaration with what can now be inferred, unless that is nothing new.
    fn improve(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
        decl: &TypeDecl,
    ) -> Res<Option<TypeDecl>> {
        let annotations = Annotation::of_params(&syntax.params);
        let variance = self.infer_variance(env, decl, &annotations)?;
        let variance: List<_> = variance.iter().zip(&decl.variance).map(|(&a, &b)| a | b).collect();
        let immediacy = self.infer_immediacy(env, syntax, decl);
        let separability =
            self.infer_separability(env, &TypeDecl { immediacy, ..decl.clone() }, syntax.span)?;
        let separability: List<_> =
            separability.iter().zip(&decl.separability).map(|(&a, &b)| a.max(b)).collect();
        let is_new = (&variance, immediacy, &separability)
            != (&decl.variance, decl.immediacy, &decl.separability);
        Ok(is_new.then(|| TypeDecl { variance, immediacy, separability, ..decl.clone() }))
    }

    /// For a declaration that is in no group, as that of a `with` constraint.
    pub(crate) fn complete_declaration(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
        mut decl: TypeDecl,
    ) -> Res<TypeDecl> {
        let annotations = Annotation::of_params(&syntax.params);
        decl.variance = self.infer_variance(env, &decl, &annotations)?.into();
        self.check_variance(env, &decl, &annotations, syntax.span)?;
        decl.immediacy = self.infer_immediacy(env, syntax, &decl);
        decl.separability = self.infer_separability(env, &decl, syntax.span)?.into();
        Ok(decl)
    }

    fn infer_immediacy(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
        decl: &TypeDecl,
    ) -> Immediacy {
        if let Some(argument) = decl.unboxed_argument() {
            return self.types.immediacy(env, argument);
        }
        match (&decl.kind, decl.manifest) {
            (TypeDeclKind::Abstract, Some(manifest)) => {
                abbreviation_immediacy(&mut self.types, env, manifest)
            }
            (TypeDeclKind::Abstract, None) => declared_immediacy(&syntax.attributes),
            (TypeDeclKind::Variant(all, _), _)
                if all.iter().all(|one| one.args.types().next().is_none()) =>
            {
                Immediacy::Always
            }
            _ => Immediacy::Unknown,
        }
    }

    fn check_properties(&mut self, env: Env, syntax: &TypeDeclaration, decl: &TypeDecl) -> Res<()> {
        self.check_variance(env, decl, &Annotation::of_params(&syntax.params), syntax.span)?;
        if decl.immediacy < declared_immediacy(&syntax.attributes) {
            let message = "This type is marked as immediate, but it is not known to be so";
            return Err(Diagnostic::error(syntax.span, message));
        }
        Ok(())
    }
}
