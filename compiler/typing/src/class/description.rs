//! Class types as they are written.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Symbol, WarningSettings, with_stack};
use mlc_syntax::{
    self as syn, ArgLabel, ClassTypeFieldKind as Field, ClassTypeKind as Kind, CoreType,
    CoreTypeKind, Lid, Longident, MutableFlag, PrivateFlag, VirtualFlag,
};
use mlc_types::{ClassType, ClassVariable, Env, Path, TypeId};

use super::members::{Declared, Members, check_concrete};
use super::{Owner, split_parameters, with_parameters};
use crate::attributes::extension_error;
use crate::{Res, Typer};

pub(super) fn parameter_labels(mut ty: &syn::ClassType) -> Vec<ArgLabel> {
    let mut labels = Vec::new();
    while let Kind::Arrow(label, _, body) = &ty.kind {
        labels.push(*label);
        ty = body;
    }
    labels
}

/// The name of a class or class type, with its type arguments and what is declared of it.
pub(super) struct Named<'a> {
    pub name: &'a Lid,
    pub args: &'a [CoreType],
    pub span: Span,
    pub path: Path,
    pub params: &'a [TypeId],
    pub ty: &'a ClassType,
}

/// A public method's type is polymorphic in the variables that no other kind of field names, so
/// it is read last.
struct Postponed<'a> {
    name: Symbol,
    span: Span,
    written: &'a CoreType,
    ty: TypeId,
    settings: WarningSettings,
}

fn too_early_error(name: &Lid) -> Box<Diagnostic> {
    let message = format!("The class type {} is not known yet", name.value);
    let span = if let Longident::Dot(module, _) = &name.value { module.span } else { name.span };
    Diagnostic::error(span, message)
        .hint("The signature of a recursive module cannot build on a class type of its group.")
}

impl Typer {
    pub(super) fn class_type(
        &mut self,
        env: Env,
        owner: Owner,
        syntax: &syn::ClassType,
    ) -> Res<ClassType> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            with_stack(|| typer.class_type_form(env, owner, syntax))
        })
    }

    fn class_type_form(
        &mut self,
        env: Env,
        owner: Owner,
        syntax: &syn::ClassType,
    ) -> Res<ClassType> {
        let span = syntax.span;
        match &syntax.kind {
            Kind::Constr(name, args) => {
                let (path, decl) = self.types.lookup_class_type(env, &name.value, name.span)?;
                if self.classes.approximations.contains(&decl.meta.uid) {
                    return Err(too_early_error(name));
                }
                let named = Named { name, args, span, path, params: &decl.params, ty: &decl.ty };
                self.named_class_type(env, owner, named)
            }
            Kind::Signature(signature) => {
                self.with_warning_scope(|typer| typer.class_signature(env, owner, signature, span))
            }
            Kind::Arrow(label, param, body) => {
                let mut param = self.type_expression(env, param)?;
                if label.is_optional() {
                    param = self.types.constr(Path::OPTION, &[param]);
                }
                Ok(ClassType::Arrow(*label, param, Rc::new(self.class_type(env, owner, body)?)))
            }
            Kind::Open(open, body) => {
                let env = self.open_description(env, open)?;
                self.class_type(env, owner, body)
            }
            Kind::Extension(extension) => Err(extension_error(extension)),
        }
    }

    /// An instance of a declared class type, which keeps its name.
    pub(super) fn named_class_type(
        &mut self,
        env: Env,
        owner: Owner,
        Named { name, args, span, path, params, ty }: Named,
    ) -> Res<ClassType> {
        let name = &name.value;
        if self.classes.undefined.contains(&path) {
            let message = format!("The class {name} is not yet completely defined");
            return Err(Diagnostic::error(span, message)
                .hint("A class can only build on those of its group that come before it."));
        }
        if params.len() != args.len() {
            let (expected, given) = (params.len(), args.len());
            let plural = if expected == 1 { "" } else { "s" };
            let message = format!(
                "The class {name} takes {expected} type argument{plural}, but is given {given}"
            );
            return Err(Diagnostic::error(span, message));
        }
        let (params, ty) = self.types.instance_class(params, ty);
        self.keep_open(env, owner, ty.signature());
        for (syntax, &param) in args.iter().zip(&params) {
            let arg = self.type_expression(env, syntax)?;
            self.types.unify(env, arg, param).map_err(|mismatch| {
                let wording = ("The type argument", "does not meet its constraint: it should be");
                self.mismatch_error(env, syntax.span, &mismatch, wording)
            })?;
        }
        let (parameters, body) = split_parameters(&ty);
        let body = ClassType::Signature(body.signature().clone());
        Ok(with_parameters(&parameters, ClassType::Constr(path, params.into(), Rc::new(body))))
    }

    fn class_signature(
        &mut self,
        env: Env,
        owner: Owner,
        syntax: &syn::ClassSignature,
        span: Span,
    ) -> Res<ClassType> {
        let mut members = Members::new(&mut self.types);
        members.variables_shadow = true;
        self.keep_open(env, owner, &members.signature);
        let written = self.type_expression(env, &syntax.self_type)?;
        self.unify_self(env, syntax.self_type.span, written, &members)?;
        let mut postponed = Vec::new();
        for field in &syntax.fields {
            if let Field::Attribute(attribute) = &field.kind {
                self.apply_warning_attribute(attribute);
            }
            self.with_warning_attributes(&field.attributes, |typer| {
                typer.class_type_field(env, owner, &mut members, &mut postponed, field)
            })?;
        }
        for Postponed { name, span, written, ty, settings } in postponed {
            let written =
                self.with_warnings(settings, |t| t.implicitly_polymorphic_type(env, written))?;
            self.unify_member(env, span, ("method", name), written, ty)?;
        }
        self.adopt_implied_methods(env, span, &mut members)?;
        check_concrete(span, owner, &members.signature)?;
        Ok(ClassType::Signature(Rc::new(members.finish(&mut self.types, env))))
    }

    pub(super) fn unify_self(
        &mut self,
        env: Env,
        span: Span,
        written: TypeId,
        members: &Members,
    ) -> Res<()> {
        self.types.unify(env, written, members.signature.self_type).map_err(|mismatch| {
            let wording = ("Self is given the type", "but it has the open object type");
            self.mismatch_error(env, span, &mismatch, wording)
        })
    }

    fn class_type_field<'a>(
        &mut self,
        env: Env,
        owner: Owner,
        members: &mut Members,
        postponed: &mut Vec<Postponed<'a>>,
        field: &'a syn::ClassTypeField,
    ) -> Res<()> {
        let span = field.span;
        match &field.kind {
            Field::Inherit(syntax) => {
                let parent = self.class_type(env, owner.of_parent(), syntax)?;
                self.inherit_members(env, span, members, &parent)
            }
            Field::Val(name, mutable, is_virtual, ty) => {
                let variable = ClassVariable {
                    mutable: *mutable == MutableFlag::Mutable,
                    is_virtual: *is_virtual == VirtualFlag::Virtual,
                    ty: self.type_expression(env, ty)?,
                };
                self.declare_variable(env, span, members, name.value, variable)
            }
            Field::Method(name, private, is_virtual, written) => {
                let declared = Declared {
                    name: name.value,
                    is_private: *private == PrivateFlag::Private,
                    is_virtual: *is_virtual == VirtualFlag::Virtual,
                };
                let (name, ty) = (name.value, self.declare_method(env, span, members, declared)?);
                if declared.is_private || matches!(written.kind, CoreTypeKind::Poly(..)) {
                    let written = self.method_annotation(env, written)?;
                    return self.unify_member(env, span, ("method", name), written, ty);
                }
                let settings = self.reporter.settings.clone();
                postponed.push(Postponed { name, span, written, ty, settings });
                Ok(())
            }
            Field::Constraint(left, right) => self.unify_constraint(env, span, [left, right]),
            Field::Attribute(_) => Ok(()),
            Field::Extension(extension) => Err(extension_error(extension)),
        }
    }

    /// The `Poly` type that is written for a method.
    pub(super) fn method_annotation(&mut self, env: Env, syntax: &CoreType) -> Res<TypeId> {
        let ty = self.type_expression(env, syntax)?;
        Ok(if matches!(syntax.kind, CoreTypeKind::Poly(..)) { ty } else { self.types.mono(ty) })
    }
}
