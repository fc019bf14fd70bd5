//! Class expressions: functions, applications, `let`s and constraints around an object's body.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Warning, with_stack};
use mlc_syntax::{self as syn, ArgLabel, ClassExprKind as Kind};
use mlc_typedtree::{ClassExpr, ClassExprKind, Expr, ExprKind, Param};
use mlc_types::{ClassType, Env, Path, TypeId, TypeKind};

use super::description::Named;
use super::inclusion::check_constraint;
use super::{Owner, name_self, split_parameters, types_of, with_parameters};
use crate::attributes::extension_error;
use crate::exhaustive::Row;
use crate::expr::Callee;
use crate::pattern::{Binder, PatternScope, Variable, check_distinct_variables};
use crate::{Res, Typer};

type Typed = (ClassExprKind, ClassType);

/// Those of the parameters that the syntax shows.
pub(super) fn parameter_labels(mut class: &syn::ClassExpr) -> Vec<ArgLabel> {
    let mut labels = Vec::new();
    loop {
        class = match &class.kind {
            Kind::Fun(label, _, _, body) => {
                labels.push(*label);
                body
            }
            Kind::Let(_, _, body) | Kind::Constraint(body, _) => body,
            _ => return labels,
        }
    }
}

fn refuse_modules(variables: &[Variable]) -> Res<()> {
    match variables.iter().find(|variable| variable.binder == Binder::Module) {
        Some(module) => Err(Diagnostic::error(
            module.meta.span,
            "A module cannot be unpacked by the pattern of a class",
        )),
        None => Ok(()),
    }
}

impl Typer {
    pub(super) fn class_expression(
        &mut self,
        env: Env,
        owner: Owner,
        syntax: &syn::ClassExpr,
    ) -> Res<ClassExpr> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            with_stack(|| typer.class_form(env, owner, syntax))
        })
    }

    fn class_form(&mut self, env: Env, owner: Owner, syntax: &syn::ClassExpr) -> Res<ClassExpr> {
        let span = syntax.span;
        let (kind, ty) = match &syntax.kind {
            Kind::Constr(name, args) => {
                let (path, decl) = self.types.lookup_class(env, &name.value, name.span)?;
                let named = Named { name, args, span, path, params: &decl.params, ty: &decl.ty };
                let ty = self.named_class_type(env, owner, named)?;
                if owner.object_type.is_none() {
                    self.name_after_class(&ty, decl.path);
                }
                (ClassExprKind::Path(path), ty)
            }
            Kind::Structure(structure) => {
                let structure = self.class_structure(env, owner, structure, span)?;
                let ty = ClassType::Signature(structure.signature.clone());
                (ClassExprKind::Structure(Box::new(structure)), ty)
            }
            Kind::Fun(label, default, pattern, body) => {
                self.class_function(env, owner, (*label, default.as_deref(), pattern), body)?
            }
            Kind::Apply(class, arguments) => {
                self.class_application(env, owner, class, arguments)?
            }
            Kind::Let(recursion, bindings, body) => {
                let place = "the \"let\" of a class";
                let definitions =
                    self.check_definitions(env, *recursion, bindings, place, false)?;
                refuse_modules(&definitions.variables)?;
                let body = self.class_expression(definitions.env, owner, body)?;
                self.report_unused_definitions(*recursion, &definitions);
                let ty = body.ty.clone();
                (ClassExprKind::Let(*recursion, definitions.bindings, Box::new(body)), ty)
            }
            Kind::Constraint(class, ty) => self.constrained_class(env, owner, class, ty)?,
            Kind::Open(open, body) => {
                let env = self.open_description(env, open)?;
                return self.class_expression(env, owner, body);
            }
            Kind::Extension(extension) => return Err(extension_error(extension)),
        };
        Ok(ClassExpr { kind, span, ty, env })
    }

    /// Lets an object that adds no method to its parent's print under the parent's name.
    fn name_after_class(&mut self, ty: &ClassType, object_type: Path) {
        if let ClassType::Constr(_, args, body) = split_parameters(ty).1 {
            name_self(&mut self.types, body.signature(), object_type, args);
        }
    }

    /// A pattern that binds no type and no module, and its variables.
    pub(super) fn class_pattern<'a>(
        &mut self,
        env: Env,
        pattern: &'a syn::Pattern,
        expected: TypeId,
    ) -> Res<(mlc_typedtree::Pattern, Vec<Variable<'a>>)> {
        let mut scope = PatternScope::new(env, self.types.level(), Some("the pattern of a class"));
        let pattern = self.check_pattern(&mut scope, pattern, expected)?;
        check_distinct_variables(&scope.variables)?;
        self.settle_variants(&[&pattern])?;
        self.tie_annotations(&mut scope)?;
        refuse_modules(&scope.variables)?;
        Ok((pattern, scope.variables))
    }

    fn class_function(
        &mut self,
        env: Env,
        owner: Owner,
        (label, default, pattern): (ArgLabel, Option<&syn::Expression>, &syn::Pattern),
        body: &syn::ClassExpr,
    ) -> Res<Typed> {
        let contents = self.types.new_var();
        let ty = match label.is_optional() {
            true => self.types.constr(Path::OPTION, &[contents]),
            false => contents,
        };
        let matched = if default.is_some() { contents } else { ty };
        let (pattern, variables) = self.class_pattern(env, pattern, matched)?;
        let span = pattern.span;
        let coverage = self.check_cases(env, &[Row::plain(&pattern)], matched, Some(span))?;
        let inner = self.bind_variables(env, &variables)?;

        // What follows a parameter is evaluated anew for each object.
        self.types.enter_weak_level();
        let default = default.map(|default| self.check(env, default, contents)).transpose()?;
        let body = self.class_expression(inner, owner, body)?;
        self.types.leave_level();
        self.report_unused_variables(&variables, false);

        let (later, _) = split_parameters(&body.ty);
        if label.is_optional() && later.iter().all(|(label, _)| *label != ArgLabel::Nolabel) {
            let message = "no unlabelled parameter follows, so this one can never be left out.";
            let span = default.as_ref().map_or(span, |default| default.span);
            self.warn(span, Warning::UnerasableOptionalArgument, message);
        }
        let ident = match default {
            Some(_) => self.types.stamps.fresh("*opt*"),
            None => self.name_argument([&pattern]),
        };
        let default = default.map(Box::new);
        let param = Param { label, ident, ty, pattern, default, coverage, span };
        let ty = ClassType::Arrow(label, ty, Rc::new(body.ty.clone()));
        Ok((ClassExprKind::Function(Box::new(param), Box::new(body)), ty))
    }

    /// Arguments go to parameters as for a function, whose result stands for the class's body.
    fn class_application(
        &mut self,
        env: Env,
        owner: Owner,
        class: &syn::ClassExpr,
        arguments: &[(ArgLabel, syn::Expression)],
    ) -> Res<Typed> {
        let class = self.class_expression(env, owner, class)?;
        let (parameters, body) = split_parameters(&class.ty);
        if parameters.is_empty() {
            return Err(Diagnostic::error(class.span, "This class takes no argument"));
        }
        let ty = self.maker_type(&parameters, body.signature().self_type);
        let function = Expr { kind: ExprKind::Unreachable, span: class.span, ty, env };
        let callee = Callee { function, span: class.span, never_returns: false };
        let written = arguments.iter().map(|(label, argument)| (*label, argument));
        let (arguments, mut rest) = self.apply_arguments(env, &callee, written)?;
        let mut remaining = Vec::new();
        while let TypeKind::Arrow(arrow) = self.types.kind(rest) {
            remaining.push((arrow.label, arrow.param));
            rest = arrow.result;
        }
        let ty = with_parameters(&remaining, body.clone());
        Ok((ClassExprKind::Apply(Box::new(class), arguments), ty))
    }

    pub(super) fn maker_type(
        &mut self,
        parameters: &[(ArgLabel, TypeId)],
        object: TypeId,
    ) -> TypeId {
        parameters.iter().rfold(object, |result, &(label, ty)| self.types.arrow(label, ty, result))
    }

    fn constrained_class(
        &mut self,
        env: Env,
        owner: Owner,
        class: &syn::ClassExpr,
        ty: &syn::ClassType,
    ) -> Res<Typed> {
        self.types.enter_class_level();
        let mut class =
            self.with_local_type_variables(|t| t.class_expression(env, owner, class))?;
        class.ty = self.completed(env, class.span, &class.ty)?;
        let wanted = self.with_local_type_variables(|t| t.class_type(env, owner, ty))?;
        let wanted = self.completed(env, ty.span, &wanted)?;
        self.types.leave_level();
        self.generalize_self(env, &[], &class.ty);
        self.generalize_self(env, &[], &wanted);
        if let Err(reason) = check_constraint(&mut self.types, env, &class.ty, &wanted) {
            return Err(self.constraint_error(env, class.span, [&class.ty, &wanted], reason));
        }
        let (_, ty) = self.types.instance_class(&[], &wanted);
        Ok((ClassExprKind::Constraint(Box::new(class)), ty))
    }

    fn constraint_error(
        &mut self,
        env: Env,
        span: Span,
        types: [&ClassType; 2],
        reason: String,
    ) -> Box<Diagnostic> {
        let [found, wanted] =
            types.map(|ty| crate::inclusion::indented(&self.types.show_class_type(env, ty)));
        let message = format!("This class has type\n{found}\nwhich does not match\n{wanted}");
        Diagnostic::error(span, format!("{message}\n{reason}"))
    }

    /// Makes a class type, whose level was just left, polymorphic in the type of self alone.
    pub(super) fn generalize_self(&mut self, env: Env, params: &[TypeId], ty: &ClassType) {
        let self_type = self.types.expand_head(env, ty.signature().self_type);
        let mut row = self.types.row_end(self_type);
        // A row that belongs to an enclosing class is not this one's to generalise.
        if self.types.level_of(row) <= self.types.level() {
            row = self.types.new_var();
        }
        self.types.generalize_around(row, &[params, &types_of(ty)].concat());
    }
}
