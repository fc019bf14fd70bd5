//! Type annotations, coercions, locally abstract types, and explicit polymorphism.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Symbol};
use mlc_syntax::{self as syn, CoreType, Name};
use mlc_typedtree::Expr;
use mlc_types::{Env, Mismatch, Path, TypeDecl, TypeId, TypeKind};

use super::Site;
use crate::type_expr::Delayed;
use crate::{Res, Typer};

#[derive(Clone, Copy)]
pub(super) enum Annotation<'a> {
    Exact(&'a CoreType),
    /// `: source :> target`
    Coercion(Option<&'a CoreType>, &'a CoreType),
}

impl<'a> From<&'a syn::TypeConstraint> for Annotation<'a> {
    fn from(constraint: &'a syn::TypeConstraint) -> Self {
        match constraint {
            syn::TypeConstraint::Constraint(ty) => Annotation::Exact(ty),
            syn::TypeConstraint::Coerce(source, target) => {
                Annotation::Coercion(source.as_deref(), target)
            }
        }
    }
}

impl Typer {
    pub(super) fn check_annotated(
        &mut self,
        site: Site,
        inner: &syn::Expression,
        annotation: Annotation,
    ) -> Res<Expr> {
        let (inner, ty) = self.annotated(site, inner.span, annotation, |typer, expected| {
            typer.check_argument(site.env, inner, expected)
        })?;
        self.conform(site, Expr { ty, ..inner })
    }

    /// Has `subject` checked as the annotation demands. Also gives the type that it has outside.
    pub(super) fn annotated<T>(
        &mut self,
        site: Site,
        subject_span: Span,
        annotation: Annotation,
        subject: impl FnOnce(&mut Self, TypeId) -> Res<T>,
    ) -> Res<(T, TypeId)> {
        let [inside, outside] = match annotation {
            Annotation::Exact(ty) => [self.annotation(site.env, ty)?; 2],
            Annotation::Coercion(Some(source), target) => {
                self.full_coercion(site, source, target)?
            }
            Annotation::Coercion(None, target) => {
                let (scheme, delayed) = self.untied_annotation(site.env, target)?;
                let (source, target) = (self.types.new_var(), self.types.instance(scheme));
                let typed = subject(self, source)?;
                self.coerce(site, subject_span, source, target, |typer| {
                    typer.force_delayed(delayed)
                })?;
                return Ok((typed, self.types.instance(scheme)));
            }
        };
        let typed = subject(self, inside)?;
        Ok((typed, self.types.instance(outside)))
    }

    /// The type that is written, with a generic structure.
    pub(crate) fn annotation(&mut self, env: Env, ty: &CoreType) -> Res<TypeId> {
        let translate = |typer: &mut Self| typer.type_expression(env, ty).map(|ty| [ty]);
        self.with_generic_structure(translate).map(|[ty]| ty)
    }

    /// The same, with its named variables not yet tied to their other uses.
    pub(crate) fn untied_annotation(&mut self, env: Env, ty: &CoreType) -> Res<(TypeId, Delayed)> {
        let (ty, variables) =
            self.at_inner_level(|typer| typer.type_expression_delayed(env, ty))?;
        self.types.generalize_structure(ty);
        Ok((ty, variables))
    }

    fn full_coercion(&mut self, site: Site, from: &CoreType, to: &CoreType) -> Res<[TypeId; 2]> {
        let (source, source_variables) = self.untied_annotation(site.env, from)?;
        let (target, target_variables) = self.untied_annotation(site.env, to)?;
        let [sub, sup] = [source, target].map(|ty| self.types.instance(ty));
        self.require_subtype(site, sub, sup, |typer| {
            typer.force_delayed(source_variables)?;
            typer.force_delayed(target_variables)
        })?;
        Ok([source, target])
    }

    /// The named variables of the types are tied to their other uses, by `tie`, only after the
    /// comparison: what is known of them elsewhere must not sway it.
    fn require_subtype(
        &mut self,
        site: Site,
        source: TypeId,
        target: TypeId,
        tie: impl FnOnce(&mut Self) -> Res<()>,
    ) -> Res<()> {
        let error = |typer: &mut Self, mismatch: Box<Mismatch>| {
            let wording = ("The type", "is not a subtype of");
            typer.mismatch_error(site.env, site.span, &mismatch, wording)
        };
        let equalities = self.types.subtype(site.env, source, target);
        let equalities = equalities.map_err(|mismatch| error(self, mismatch))?;
        tie(self)?;
        for (left, right) in equalities {
            if let Err(mut mismatch) = self.types.unify(site.env, left, right) {
                mismatch.trace.push((source, target));
                return Err(error(self, mismatch));
            }
        }
        Ok(())
    }

    /// `(subject :> target)`. Subtyping is decided only between types without variables; any other
    /// source must be an instance of the enlarged target.
    fn coerce(
        &mut self,
        site: Site,
        subject_span: Span,
        source: TypeId,
        target: TypeId,
        tie: impl FnOnce(&mut Self) -> Res<()>,
    ) -> Res<()> {
        if self.types.free_variables(Some(site.env), &[source, target]).is_empty() {
            return self.require_subtype(site, source, target, tie);
        }
        let (enlarged, is_approximate) = self.types.enlarge(site.env, target);
        tie(self)?;
        self.types.unify(site.env, source, enlarged).map_err(|mismatch| {
            let target = self.types.show_type(site.env, target);
            let found = format!("This expression cannot be coerced to {target}: it has type");
            let wording = (found.as_str(), "but the coercion needs");
            let error = self.mismatch_error(site.env, subject_span, &mismatch, wording);
            match is_approximate {
                true => error.hint("Giving both types may help: (e : source :> target)."),
                false => error,
            }
        })
    }

    pub(super) fn check_newtype(
        &mut self,
        site: Site,
        name: &Name,
        body: &syn::Expression,
    ) -> Res<Expr> {
        let names = std::slice::from_ref(name);
        let (body, ty) = self.with_local_types(site.env, names, |typer, env| {
            typer.infer(env, body).map(|body| (body.ty, body))
        })?;
        self.conform(site, Expr { ty, ..body })
    }

    /// Runs `work` with new abstract types. In the type that it gives, they are then replaced by
    /// variables.
    pub(crate) fn with_local_types<T>(
        &mut self,
        mut env: Env,
        names: &[Name],
        work: impl FnOnce(&mut Self, Env) -> Res<(TypeId, T)>,
    ) -> Res<(T, TypeId)> {
        self.types.enter_level();
        let mut paths = Vec::new();
        for name in names {
            let decl = TypeDecl::new_local(self.types.meta(name.span));
            self.watch_type(name.value, &decl.meta);
            paths.push(self.declare_local_type(&mut env, name.value, self.types.level(), decl));
        }
        let (ty, result) = work(self, env)?;
        self.types.leave_level();
        let printable = |name: &Name| Some(name.value).filter(|name| !name.starts_with('_'));
        let variables: Vec<TypeId> =
            names.iter().map(|name| self.types.new_type(TypeKind::Var(printable(name)))).collect();
        let copy = self.types.duplicate(ty);
        let mut occurrences = Vec::new();
        self.types.walk(copy, &mut |types, node| {
            let path = types.constr_path(node);
            let index = paths.iter().position(|&local| Some(local) == path);
            occurrences.extend(index.map(|index| (node, variables[index])));
            true
        });
        occurrences.into_iter().for_each(|(node, variable)| self.types.link(node, variable));
        let ty = self.types.instance(copy);
        let lowered = self.types.lower_to(env, self.types.level(), ty);
        let site = Site { env, span: names[0].span, expected: ty };
        lowered.map_err(|mismatch| self.expression_mismatch(site, &mismatch))?;
        Ok((result, ty))
    }

    pub(crate) fn declare_local_type(
        &mut self,
        env: &mut Env,
        name: Symbol,
        scope: mlc_types::Level,
        decl: TypeDecl,
    ) -> Path {
        let ident = self.types.fresh_ident(name, scope);
        *env = self.types.add_type(*env, ident, Rc::new(decl));
        self.types.ident_path(ident)
    }

    /// Checks that `expr` is as polymorphic as the `Poly` type `required`. It was typed against
    /// the body of that type over `variables`, and all of those have since been generalised.
    pub(crate) fn require_polymorphic(
        &mut self,
        expr: &Expr,
        variables: &[TypeId],
        required: TypeId,
        what: &str,
    ) -> Res<()> {
        let (env, span) = (expr.env, expr.span);
        let required = self.types.instance(required);
        let TypeKind::Poly(body, univars) = self.types.kind(required) else { return Ok(()) };
        let copies = self.at_inner_level(|typer| -> Res<_> {
            let (_, expected) = typer.types.instance_poly(&univars, body, true);
            let copies = typer.types.instances(&[&[expr.ty], variables].concat());
            typer.unify_at(Site { env, span, expected }, copies[0])?;
            Ok(copies)
        })?;
        copies.iter().for_each(|&copy| self.types.generalize(copy));
        let (found, is_general) = self.types.polyfy(env, copies[0], &copies[1..]);
        if is_general {
            return Ok(());
        }
        let shown = self.types.show_types(env, &[found, required]);
        let (found, required) = (&shown[0], &shown[1]);
        let message =
            format!("This {what} has type {found}\nwhich is less general than {required}");
        Err(Diagnostic::error(span, message))
    }
}
