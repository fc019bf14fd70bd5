//! Checks on a finished declaration: no free variable, constraints obeyed, re-exports faithful.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Ident, Span};
use mlc_syntax::{self as syntax, ConstructorArguments, TypeDeclaration};
use mlc_types::{
    Env, Item, ItemKind, Mismatch, Path, Subst, TypeDecl, TypeDeclKind, TypeId, TypeKind,
};

use super::definition::parts;
use crate::inclusion::Inclusion;
use crate::{Res, Typer};

impl Typer {
    /// Every variable must occur in the parameters, but for those of GADT constructors.
    pub(crate) fn check_closed(
        &mut self,
        env: Env,
        span: Span,
        ident: Ident,
        decl: &Rc<TypeDecl>,
    ) -> Res<()> {
        let body = match &decl.kind {
            TypeDeclKind::Variant(constructors, _) => {
                let ordinary = constructors.iter().filter(|one| one.result.is_none());
                ordinary.flat_map(|one| one.args.types()).chain(decl.manifest).collect()
            }
            _ => parts(decl),
        };
        let item = Item::new(ident, ItemKind::Type(decl.clone()));
        self.check_bound_by(env, span, &decl.params, &body, &item)
    }

    pub(super) fn check_bound_by(
        &mut self,
        env: Env,
        span: Span,
        params: &[TypeId],
        body: &[TypeId],
        item: &Item,
    ) -> Res<()> {
        let bound = self.types.free_variables(None, params).len();
        if self.types.free_variables(None, &[params, body].concat()).len() == bound {
            return Ok(());
        }
        let shown = self.types.show_item(env, item);
        let message = format!("A type variable is unbound in this declaration:\n  {shown}");
        Err(Diagnostic::error(span, message)
            .hint("An open object or variant type hides a variable, which must be a parameter."))
    }

    /// The types of a group are read before their constraints are known, so check them now.
    pub(super) fn check_constraints(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
        decl: &TypeDecl,
    ) -> Res<()> {
        for (&ty, param) in decl.params.iter().zip(&syntax.params) {
            self.check_constraints_in(env, param.ty.span, ty)?;
        }
        for (ty, span) in parts(decl).into_iter().zip(spans_of_parts(syntax)) {
            self.check_constraints_in(env, span, ty)?;
        }
        Ok(())
    }

    fn check_constraints_in(&mut self, env: Env, span: Span, ty: TypeId) -> Res<()> {
        let mut seen = HashSet::default();
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let children = self.types.children(ty);
            if children.is_empty() || !seen.insert(self.types.repr(ty)) {
                continue;
            }
            match self.types.kind(ty) {
                TypeKind::Poly(body, univars) => {
                    pending.push(self.types.instance_poly(&univars, body, false).1);
                    continue;
                }
                TypeKind::Constr(path, args) => self.check_arguments(env, span, path, &args)?,
                _ => {}
            }
            pending.extend(children);
        }
        Ok(())
    }

    fn check_arguments(&mut self, env: Env, span: Span, path: Path, args: &[TypeId]) -> Res<()> {
        let Some(decl) = self.types.find_type(env, path) else { return Ok(()) };
        if !self.types.are_constrained(&decl.params) {
            return Ok(());
        }
        let params = self.types.instances(&decl.params);
        let [given, allowed] = [args, &params].map(|types| match types {
            [only] => *only,
            _ => self.types.tuple(types),
        });
        let outcome = self.types.matches(env, given, allowed);
        outcome.map_err(|mismatch| self.unsatisfied_constraint(env, span, &mismatch))
    }

    pub(super) fn unsatisfied_constraint(
        &mut self,
        env: Env,
        span: Span,
        mismatch: &Mismatch,
    ) -> Box<Diagnostic> {
        let wording = ("A constraint is not satisfied here: the type", "should be an instance of");
        self.mismatch_error(env, span, mismatch, wording)
    }

    /// In `type t = M.t = A | B`, the two definitions must be the same.
    pub(crate) fn check_reexport(
        &mut self,
        env: Env,
        span: Span,
        path: Path,
        decl: &TypeDecl,
    ) -> Res<()> {
        let Some(manifest) = decl.manifest.filter(|_| !decl.is_abstract()) else { return Ok(()) };
        self.compare_with_original(env, span, path, decl, manifest).map_err(|reason| {
            let original = self.types.show_type(env, manifest);
            let message = format!("This definition does not match that of the type {original}.");
            Diagnostic::error(span, format!("{message}\n{reason}"))
        })
    }

    fn compare_with_original(
        &mut self,
        env: Env,
        span: Span,
        path: Path,
        decl: &TypeDecl,
        manifest: TypeId,
    ) -> Result<(), String> {
        let TypeKind::Constr(original_path, args) = self.types.kind(manifest) else {
            return Err("Only a named type can be re-exported.".into());
        };
        let original = self.types.find_type(env, original_path);
        let original = original.ok_or("Its definition is not available.")?;
        if self.types.equal(env, false, &args, &decl.params).is_err() {
            return Err("It must be applied to exactly the parameters, in their order.".into());
        }
        let mut subst = Subst::default();
        subst.add_type(path, original_path);
        let decl = self.types.substitute_type_decl(&subst, decl);
        Inclusion::at(&mut self.types, span).type_decls(env, original_path, &original, &decl)
    }
}

/// In the order of `parts`.
fn spans_of_parts(syntax: &TypeDeclaration) -> Vec<Span> {
    let mut spans = Vec::from_iter(syntax.manifest.iter().map(|manifest| manifest.span));
    match &syntax.kind {
        syntax::TypeKind::Record(labels) => spans.extend(labels.iter().map(|label| label.ty.span)),
        syntax::TypeKind::Variant(constructors) => {
            for constructor in constructors {
                match &constructor.args {
                    ConstructorArguments::Tuple(args) => spans.extend(args.iter().map(|a| a.span)),
                    ConstructorArguments::Record(all) => {
                        spans.extend(all.iter().map(|l| l.ty.span))
                    }
                }
                spans.extend(constructor.result.iter().map(|result| result.span));
            }
        }
        syntax::TypeKind::Abstract | syntax::TypeKind::Open => {}
    }
    spans
}
