//! The body of a class or of an immediate object.
//!
//! A first pass declares every member and checks what is evaluated before the object exists. A
//! second checks the methods and initialisers, each with the names that the fields before it bind.

use std::rc::Rc;

use mlc_base::{Span, Symbol, Warning, WarningSettings};
use mlc_syntax::{self as syn};
use mlc_typedtree::{ClassField, ClassStructure, Expr};
use mlc_types::{ClassSignature, Env, Meta, Path, TypeId, TypeKind, Usage, ValueDecl, ValueKind};

use super::members::{Members, check_concrete, check_distinct_hashes};
use super::outline::{Outline, Step, join};
use super::{Owner, SELF_NAME, copy_spine};
use crate::expr::Site;
use crate::{Res, Typer};

impl Typer {
    pub(crate) fn immediate_object(
        &mut self,
        env: Env,
        syntax: &syn::ClassStructure,
        span: Span,
    ) -> Res<ClassStructure> {
        let structure = self.structure_of(env, Owner::IMMEDIATE, true, syntax, span)?;
        check_distinct_hashes(span, &structure.signature)?;
        Ok(structure)
    }

    pub(super) fn class_structure(
        &mut self,
        env: Env,
        owner: Owner,
        syntax: &syn::ClassStructure,
        span: Span,
    ) -> Res<ClassStructure> {
        self.structure_of(env, owner, false, syntax, span)
    }

    fn structure_of(
        &mut self,
        env: Env,
        owner: Owner,
        is_immediate: bool,
        syntax: &syn::ClassStructure,
        span: Span,
    ) -> Res<ClassStructure> {
        let mut outline = self.new_outline(env, owner, is_immediate);
        if !is_immediate {
            self.keep_open(env, owner, &outline.members.signature);
        }
        let (index, self_type) = (outline.index as usize, outline.members.signature.self_type);
        let written = self.types.new_var();
        let (_, mut selves) = self.class_pattern(env, &syntax.self_pattern, written)?;
        self.unify_self(env, syntax.self_pattern.span, written, &outline.members)?;
        if let syn::PatternKind::Var(_) = syntax.self_pattern.kind {
            selves[0].meta.span = syntax.self_pattern.span;
        }
        let kind = ValueKind::SelfObject { class: outline.index };
        let itself = ValueDecl { ty: self_type, kind, meta: Meta::NONE };
        outline.steps.push(Step::Bind(SELF_NAME.into(), itself.clone()));
        for variable in &selves {
            let decl = ValueDecl { meta: variable.meta.clone(), ..itself.clone() };
            self.bind_in_methods(&mut outline, variable.ident.name, decl, "self variable");
        }
        self.with_warning_scope(|typer| {
            syntax.fields.iter().try_for_each(|field| typer.outline_field(&mut outline, field))
        })?;

        let Outline { mut members, parents, steps, ancestors, .. } = outline;
        self.adopt_implied_methods(env, span, &mut members)?;
        check_concrete(span, owner, &members.signature)?;
        members.unshare_methods(&mut self.types);
        if is_immediate && !members.close(&mut self.types, env) {
            return Err(self.type_error(env, span, self_type, |ty| {
                format!("The type of this object, {ty}, is that of a class's self, so it is open")
            }));
        }
        let body = &mut self.classes.bodies[index];
        body.members = members;
        body.parents = parents.iter().map(|parent| parent.methods.clone()).collect();
        let fields = self.check_steps(env, steps)?;
        self.report_unused_variables(&selves, false);
        self.report_unused_ancestors(ancestors);

        let mut signature = self.finish_body(env, span, index)?;
        if is_immediate {
            // As it may have been written, with its abbreviation.
            signature.self_type = self_type;
        }
        check_concrete(span, owner, &signature)?;
        let object = self.classes.bodies[index].object;
        Ok(ClassStructure { object, signature: Rc::new(signature), fields })
    }

    fn finish_body(&mut self, env: Env, span: Span, index: usize) -> Res<ClassSignature> {
        let spare = Members::new(&mut self.types);
        let mut members = std::mem::replace(&mut self.classes.bodies[index].members, spare);
        let made_public = self.adopt_implied_methods(env, span, &mut members)?;
        if !made_public.is_empty() {
            let message =
                format!("their use makes these private methods public: {}.", join(&made_public));
            self.warn(span, Warning::ImplicitPublicMethods, message);
        }
        Ok(members.finish(&mut self.types, env))
    }

    fn report_unused_ancestors(&mut self, ancestors: Vec<(Symbol, Meta, WarningSettings)>) {
        for (name, meta, settings) in ancestors {
            if self.types.usage(meta.uid) == Usage::UNUSED && !name.starts_with('_') {
                let message = format!("unused ancestor variable {name}.");
                self.with_warnings(settings, |typer| {
                    typer.warn_later(meta.span, Warning::UnusedAncestor, message);
                });
            }
        }
    }

    fn check_steps(&mut self, mut env: Env, steps: Vec<Step>) -> Res<Vec<ClassField>> {
        let mut fields = Vec::new();
        for step in steps {
            match step {
                Step::Checked(field) => fields.push(field),
                Step::Bind(name, decl) => {
                    let ident = self.types.stamps.fresh(name);
                    env = self.types.add_value(env, ident, decl);
                }
                Step::Method(name, body, ty, settings) => {
                    let body = self.with_warnings(settings, |t| t.method_body(env, body, ty))?;
                    fields.push(ClassField::Method(name, body));
                }
                Step::Initializer(body, settings) => {
                    let unit = self.types.constr(Path::UNIT, &[]);
                    let body = self.with_warnings(settings, |t| t.method_body(env, body, unit))?;
                    fields.push(ClassField::Initializer(body));
                }
            }
        }
        Ok(fields)
    }

    /// A method is evaluated at each call, so it may be polymorphic without being a value.
    fn method_body(&mut self, env: Env, body: &syn::Expression, ty: TypeId) -> Res<Expr> {
        let ty = copy_spine(&mut self.types, ty);
        let TypeKind::Poly(scheme, univars) = self.types.kind(ty) else {
            return self.at_inner_level(|typer| typer.check(env, body, ty));
        };
        if univars.is_empty() {
            return self.at_inner_level(|typer| typer.check(env, body, scheme));
        }
        let (variables, typed) = self.at_inner_level(|typer| {
            let (variables, expected) = typer.types.instance_poly_named(&univars, scheme, true);
            let typed = typer.check(env, body, expected)?;
            let site = Site { env, span: body.span, expected };
            typer.conform(site, typed).map(|typed| (variables, typed))
        })?;
        variables.iter().chain([&typed.ty]).for_each(|&ty| self.types.generalize(ty));
        self.require_polymorphic(&typed, &variables, ty, "method")?;
        Ok(typed)
    }
}
