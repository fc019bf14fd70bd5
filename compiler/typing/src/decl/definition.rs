//! The right-hand side of one type declaration: its manifest, constructors and fields.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Span, Symbol, Warning};
use mlc_syntax::{
    self as syntax, ClosedFlag, ConstructorArguments, ConstructorDeclaration, CoreType,
    CoreTypeKind, LabelDeclaration, MutableFlag, Name, PrivateFlag, TypeDeclaration, TypeParam,
};
use mlc_types::{
    ConstructorArgs, ConstructorDecl, Env, FieldDecl, Fixed, Immediacy, List, Meta, Path,
    ROW_SUFFIX, RecordRepr, Row, TypeDecl, TypeDeclKind, TypeId, TypeKind, VariantRepr,
};

use super::properties::declared_immediacy;
use crate::attributes::has_attribute;
use crate::placement::Place;
use crate::type_expr::Policy;
use crate::{Res, Typer};

/// How many constructors with arguments the tags of blocks can tell apart.
const MOST_BLOCK_CONSTRUCTORS: usize = 244;

/// What follows a constructor's name.
pub(super) struct ConstructorSyntax<'a> {
    pub vars: &'a [Name],
    pub args: &'a ConstructorArguments,
    pub result: Option<&'a CoreType>,
    pub span: Span,
}

/// Whether this is `private` followed by an open object or variant type.
pub(crate) fn has_private_row(syntax: &TypeDeclaration) -> bool {
    let Some(mut manifest) = syntax.manifest.as_ref() else { return false };
    while let CoreTypeKind::Alias(inner, _) = &manifest.kind {
        manifest = inner;
    }
    let is_open = matches!(
        manifest.kind,
        CoreTypeKind::Class(..)
            | CoreTypeKind::Object(_, ClosedFlag::Open)
            | CoreTypeKind::Variant(_, ClosedFlag::Open, _)
            | CoreTypeKind::Variant(_, _, Some(_))
    );
    is_open
        && syntax.private == PrivateFlag::Private
        && matches!(syntax.kind, syntax::TypeKind::Abstract)
}

/// The name of the abstract type that ends the private row of the type `name`.
pub(crate) fn row_type_name(name: Symbol) -> Symbol {
    format!("{name}{ROW_SUFFIX}").into()
}

/// Every type on the right of a declaration.
pub(crate) fn parts(decl: &TypeDecl) -> Vec<TypeId> {
    let mut parts = Vec::from_iter(decl.manifest);
    match &decl.kind {
        TypeDeclKind::Record(fields, _) => parts.extend(fields.iter().map(|field| field.ty)),
        TypeDeclKind::Variant(constructors, _) => {
            parts.extend(constructors.iter().flat_map(|one| one.args.types().chain(one.result)));
        }
        TypeDeclKind::Abstract | TypeDeclKind::Open => {}
    }
    parts
}

impl Typer {
    /// `row` is the type that ends its private row, if it has one.
    pub(crate) fn type_definition(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
        path: Path,
        row: Option<Path>,
        meta: Meta,
    ) -> Res<TypeDecl> {
        let mut decl = TypeDecl::new_abstract(self.type_parameters(&syntax.params)?, meta);
        let constraints = self.parameter_constraints(env, syntax)?;
        let unboxed = is_unboxed(syntax)?;
        decl.unboxed_by_default = why_boxed(&syntax.kind).is_none()
            && !unboxed
            && !has_attribute(&syntax.attributes, "boxed");
        decl.private = syntax.private == PrivateFlag::Private;
        decl.declares_immediacy = declared_immediacy(&syntax.attributes) != Immediacy::Unknown;
        decl.kind = match &syntax.kind {
            syntax::TypeKind::Abstract => TypeDeclKind::Abstract,
            syntax::TypeKind::Open => TypeDeclKind::Open,
            syntax::TypeKind::Variant(constructors) => {
                let repr = if unboxed { VariantRepr::Unboxed } else { VariantRepr::Boxed };
                TypeDeclKind::Variant(self.constructors(env, path, syntax, constructors)?, repr)
            }
            syntax::TypeKind::Record(labels) => {
                let fields = self.fields(env, Policy::Closed, &[], labels)?;
                let repr = self.record_representation(env, &fields, unboxed);
                TypeDeclKind::Record(fields, repr)
            }
        };
        if let Some(manifest) = &syntax.manifest {
            let policy = if row.is_some() { Policy::Open } else { Policy::Closed };
            decl.manifest = Some(self.type_expression_under(env, policy, &[], manifest)?);
        }
        for (left, right, span) in constraints {
            self.impose_constraint(env, span, left, right)?;
        }
        if let (Some(row), Some(manifest)) = (row, decl.manifest) {
            self.seal_private_row(env, syntax.span, manifest, row, &decl.params)?;
        }
        Ok(decl)
    }

    /// Starts the scope of a declaration's variables.
    pub(crate) fn type_parameters(&mut self, params: &[TypeParam]) -> Res<List<TypeId>> {
        self.reset_type_variables();
        params.iter().map(|param| self.type_parameter(&param.ty)).collect()
    }

    fn parameter_constraints(
        &mut self,
        env: Env,
        syntax: &TypeDeclaration,
    ) -> Res<Vec<(TypeId, TypeId, Span)>> {
        let constraint = |(left, right, span): &(CoreType, CoreType, Span)| {
            Ok((self.type_expression(env, left)?, self.type_expression(env, right)?, *span))
        };
        syntax.constraints.iter().map(constraint).collect()
    }

    pub(crate) fn impose_constraint(
        &mut self,
        env: Env,
        at: Span,
        a: TypeId,
        b: TypeId,
    ) -> Res<()> {
        self.types.unify(env, a, b).map_err(|mismatch| {
            let wording = ("The constraints disagree: the type", "is not compatible with type");
            self.mismatch_error(env, at, &mismatch, wording)
        })
    }

    /// Replaces the row variable of `manifest` by the abstract type `row`.
    fn seal_private_row(
        &mut self,
        env: Env,
        span: Span,
        manifest: TypeId,
        row_path: Path,
        params: &List<TypeId>,
    ) -> Res<()> {
        let expanded = self.types.expand_head(env, manifest);
        let variable = self.types.row_variable(expanded);
        if !self.types.is_var(variable) {
            let message = "This private row type has no free row variable to make private";
            return Err(Diagnostic::error(span, message));
        }
        if let Some(row) = self.types.row(expanded) {
            let fixed = Row { fixed: Some(Fixed::Private), ..row };
            self.types.set_kind(expanded, TypeKind::Variant(Rc::new(fixed)));
        }
        self.types.set_kind(variable, TypeKind::Constr(row_path, params.clone()));
        Ok(())
    }

    fn record_representation(&mut self, env: Env, all: &[FieldDecl], unboxed: bool) -> RecordRepr {
        let mut is_float = |field: &FieldDecl| {
            let representation = self.types.representation(env, field.ty);
            !field.atomic && self.types.constr_path(representation) == Some(Path::FLOAT)
        };
        if unboxed {
            RecordRepr::Unboxed { inline: false }
        } else if all.iter().all(&mut is_float) {
            RecordRepr::Float
        } else {
            RecordRepr::Boxed
        }
    }

    fn constructors(
        &mut self,
        env: Env,
        path: Path,
        owner: &TypeDeclaration,
        all: &[ConstructorDeclaration],
    ) -> Res<List<ConstructorDecl>> {
        check_constructor_names(all, owner.span)?;
        if let Some((_, _, span)) = owner.constraints.first()
            && all.iter().any(|constructor| constructor.result.is_some())
        {
            let message = "the constraints of a type do not apply to its GADT constructors.";
            self.warn(*span, Warning::ConstraintOnGadt, message);
        }
        if matches!(all, [only] if only.name.value == "()") && owner.manifest.is_none() {
            let message =
                "this declaration defines a new constructor (), which hides that of unit.";
            self.warn(owner.span, Warning::RedefiningUnit, message);
        }
        let constructor = |one: &ConstructorDeclaration| {
            let ConstructorDeclaration { vars, args, span, .. } = one;
            let syntax = ConstructorSyntax { vars, args, result: one.result.as_ref(), span: *span };
            let (args, result) = self.with_warning_attributes(&one.attributes, |typer| {
                typer.check_placement(&one.attributes, Place::Constructor);
                typer.constructor_type(env, path, syntax)
            })?;
            let meta = self.declaration_meta(one.span, &one.attributes);
            Ok(ConstructorDecl { name: one.name.value, args, result, meta })
        };
        all.iter().map(constructor).collect()
    }

    /// The arguments and the result of a constructor of the type `path`.
    pub(super) fn constructor_type(
        &mut self,
        env: Env,
        path: Path,
        syntax: ConstructorSyntax,
    ) -> Res<(ConstructorArgs, Option<TypeId>)> {
        let Some(result_syntax) = syntax.result else {
            return Ok((self.declared_arguments(env, Policy::Closed, &[], syntax.args)?, None));
        };
        let policy = if syntax.vars.is_empty() { Policy::Open } else { Policy::Closed };
        let (bound, args, result) = self.at_inner_level(|typer| {
            typer.with_local_type_variables(|typer| -> Res<_> {
                typer.reset_type_variables();
                let bound = typer.quantified_variables(syntax.vars);
                let args = typer.declared_arguments(env, policy, &bound, syntax.args)?;
                let result = typer.type_expression_under(env, policy, &bound, result_syntax)?;
                Ok((bound, args, result))
            })
        })?;
        if self.types.constr_path(result) != Some(path) {
            let (found, name) = (self.types.show_type(env, result), self.types.path_last(path));
            let message = format!("The result of this constructor is {found}, not the type {name}");
            return Err(Diagnostic::error(result_syntax.span, message));
        }
        self.check_quantified(env, &bound, syntax.span)?;
        Ok((args, Some(result)))
    }

    fn declared_arguments(
        &mut self,
        env: Env,
        policy: Policy,
        bound: &[(Symbol, TypeId)],
        syntax: &ConstructorArguments,
    ) -> Res<ConstructorArgs> {
        Ok(match syntax {
            ConstructorArguments::Tuple(args) => {
                let argument = |arg| self.type_expression_under(env, policy, bound, arg);
                ConstructorArgs::Tuple(args.iter().map(argument).collect::<Res<_>>()?)
            }
            ConstructorArguments::Record(labels) => {
                ConstructorArgs::Record(self.fields(env, policy, bound, labels)?)
            }
        })
    }

    fn fields(
        &mut self,
        env: Env,
        policy: Policy,
        bound: &[(Symbol, TypeId)],
        labels: &[LabelDeclaration],
    ) -> Res<List<FieldDecl>> {
        let mut seen = HashSet::default();
        if let Some(label) = labels.iter().find(|label| !seen.insert(label.name.value)) {
            let message = format!("Two fields are named {}", label.name.value);
            return Err(Diagnostic::error(label.name.span, message));
        }
        let field = |label: &LabelDeclaration| {
            let mut ty = self.with_warning_attributes(&label.attributes, |typer| {
                typer.check_placement(&label.attributes, Place::Field);
                typer.type_expression_under(env, policy, bound, &label.ty)
            })?;
            if let TypeKind::Poly(body, univars) = self.types.kind(ty)
                && univars.is_empty()
            {
                ty = body;
            }
            let (name, mutable) = (label.name.value, label.mutable == MutableFlag::Mutable);
            let atomic = has_attribute(&label.attributes, "atomic");
            if atomic && !mutable {
                let message = format!("The field {name} is atomic, so it must be mutable");
                return Err(Diagnostic::error(label.span, message));
            }
            let meta = self.declaration_meta(label.span, &label.attributes);
            Ok(FieldDecl { name, mutable, atomic, ty, meta })
        };
        labels.iter().map(field).collect()
    }
}

fn check_constructor_names(all: &[ConstructorDeclaration], span: Span) -> Res<()> {
    let mut seen = HashSet::default();
    if let Some(twice) = all.iter().find(|one| !seen.insert(one.name.value)) {
        let message = format!("Two constructors are named {}", twice.name.value);
        return Err(Diagnostic::error(span, message).note(twice.name.span, "This is the second."));
    }
    let is_constant = |args: &_| matches!(args, ConstructorArguments::Tuple(a) if a.is_empty());
    if all.iter().filter(|one| !is_constant(&one.args)).count() > MOST_BLOCK_CONSTRUCTORS {
        let most = MOST_BLOCK_CONSTRUCTORS;
        let message = format!("A type may have at most {most} constructors with arguments");
        return Err(Diagnostic::error(span, message));
    }
    Ok(())
}

fn is_unboxed(syntax: &TypeDeclaration) -> Res<bool> {
    if !has_attribute(&syntax.attributes, "unboxed") {
        return Ok(false);
    }
    let is_boxed = has_attribute(&syntax.attributes, "boxed");
    match is_boxed.then_some("it is also marked [@@boxed]").or(why_boxed(&syntax.kind)) {
        Some(reason) => {
            Err(Diagnostic::error(syntax.span, format!("This type cannot be unboxed: {reason}")))
        }
        None => Ok(true),
    }
}

/// Why a type of this kind could not be unboxed.
fn why_boxed(kind: &syntax::TypeKind) -> Option<&'static str> {
    let record = |labels: &[LabelDeclaration]| match labels {
        [only] => (only.mutable == MutableFlag::Mutable).then_some("its field is mutable"),
        _ => Some("it has more than one field"),
    };
    match kind {
        syntax::TypeKind::Abstract => Some("it is abstract"),
        syntax::TypeKind::Open => Some("it is extensible"),
        syntax::TypeKind::Record(labels) => record(labels),
        syntax::TypeKind::Variant(constructors) => match constructors.as_slice() {
            [only] => match &only.args {
                ConstructorArguments::Record(labels) => record(labels),
                ConstructorArguments::Tuple(args) => {
                    (args.len() != 1).then_some("its constructor must have exactly one argument")
                }
            },
            _ => Some("it must have exactly one constructor"),
        },
    }
}
