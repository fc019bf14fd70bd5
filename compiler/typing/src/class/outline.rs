//! The first pass over the body of a class, which declares its members.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Span, Symbol, Warning, WarningSettings};
use mlc_syntax::{
    self as syn, ClassFieldKind as Field, CoreType, ExpressionKind, Member, MutableFlag, Name,
    OverrideFlag, PrivateFlag,
};
use mlc_typedtree::ClassField;
use mlc_types::{ClassSignature, ClassVariable, Env, Meta, TypeId, ValueDecl, ValueKind};

use super::members::{Declared, Members};
use super::{Body, Owner};
use crate::attributes::extension_error;
use crate::placement::place_of;
use crate::{Res, Typer};

/// What the first pass leaves to the second.
pub(super) enum Step<'a> {
    Checked(ClassField),
    Bind(Symbol, ValueDecl),
    Method(Symbol, &'a syn::Expression, TypeId, WarningSettings),
    Initializer(&'a syn::Expression, WarningSettings),
}

/// The state of the first pass.
pub(super) struct Outline<'a> {
    /// For the values of instance variables and the arguments of parents.
    pub env: Env,
    owner: Owner,
    is_immediate: bool,
    pub index: u32,
    pub members: Members,
    pub parents: Vec<Rc<ClassSignature>>,
    pub steps: Vec<Step<'a>>,
    /// The members that this very body defines.
    defined: HashSet<(Sort, Symbol)>,
    /// The names given to parents, and the warnings in force there.
    pub ancestors: Vec<(Symbol, Meta, WarningSettings)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Method,
    Variable,
}

impl Sort {
    fn noun(self) -> &'static str {
        match self {
            Sort::Method => "method",
            Sort::Variable => "instance variable",
        }
    }

    fn override_warning(self) -> Warning {
        match self {
            Sort::Method => Warning::MethodOverride,
            Sort::Variable => Warning::InstanceVariableOverride,
        }
    }

    fn is_concrete(self, signature: &ClassSignature, name: Symbol) -> bool {
        match self {
            Sort::Method => signature.methods.get(&name).is_some_and(|it| !it.is_virtual),
            Sort::Variable => signature.variables.get(&name).is_some_and(|it| !it.is_virtual),
        }
    }
}

/// The body of a method, and its annotation.
pub(super) fn split_method(expression: &syn::Expression) -> (&syn::Expression, Option<&CoreType>) {
    match &expression.kind {
        ExpressionKind::Poly(body, ty) => (body, ty.as_deref()),
        _ => (expression, None),
    }
}

pub(super) fn join(names: &[Symbol]) -> String {
    names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ")
}

impl Typer {
    pub(super) fn new_outline<'a>(
        &mut self,
        env: Env,
        owner: Owner,
        is_immediate: bool,
    ) -> Outline<'a> {
        let members = Members::new(&mut self.types);
        let index = self.classes.bodies.len() as u32;
        self.classes.bodies.push(Body {
            object: self.types.stamps.fresh("self"),
            members: Members::new(&mut self.types),
            parents: Vec::new(),
            class: owner.object_type,
            is_virtual: owner.is_virtual,
        });
        let (parents, steps, defined, ancestors) = Default::default();
        Outline { env, owner, is_immediate, index, members, parents, steps, defined, ancestors }
    }

    /// Binds a name for the methods that follow, and hides it from the other fields.
    pub(super) fn bind_in_methods(
        &mut self,
        outline: &mut Outline,
        name: Symbol,
        decl: ValueDecl,
        noun: &str,
    ) {
        let kind = ValueKind::Unavailable(noun.into());
        let hidden = ValueDecl { ty: decl.ty, kind, meta: Meta::NONE };
        let ident = self.types.stamps.fresh(name);
        outline.env = self.types.add_value(outline.env, ident, hidden);
        outline.steps.push(Step::Bind(name, decl));
    }

    fn bind_variable(&mut self, outline: &mut Outline, name: Symbol, meta: Meta) {
        let ClassVariable { mutable, ty, .. } = outline.members.signature.variables[&name];
        let kind = ValueKind::InstanceVariable { mutable, class: outline.index };
        self.bind_in_methods(outline, name, ValueDecl { ty, kind, meta }, "instance variable");
    }

    pub(super) fn outline_field<'a>(
        &mut self,
        outline: &mut Outline<'a>,
        field: &'a syn::ClassField,
    ) -> Res<()> {
        if let Field::Attribute(attribute) = &field.kind {
            self.apply_warning_attribute(attribute);
        }
        let (env, span) = (outline.env, field.span);
        self.with_warning_attributes(&field.attributes, |typer| match &field.kind {
            Field::Inherit(flag, parent, name) => {
                typer.inherit(outline, span, *flag, parent, *name)
            }
            Field::Val(name, mutable, member) => {
                typer.outline_variable(outline, field, *name, *mutable, member)
            }
            Field::Method(name, private, member) => {
                if let Member::Concrete(_, body) = member {
                    typer.check_placement(&field.attributes, place_of(split_method(body).0));
                }
                typer.outline_method(outline, span, *name, *private, member)
            }
            Field::Constraint(left, right) => typer.unify_constraint(env, span, [left, right]),
            Field::Initializer(body) => {
                outline.steps.push(Step::Initializer(body, typer.reporter.settings.clone()));
                Ok(())
            }
            Field::Attribute(_) => Ok(()),
            Field::Extension(extension) => Err(extension_error(extension)),
        })
    }

    fn inherit(
        &mut self,
        outline: &mut Outline,
        span: Span,
        flag: OverrideFlag,
        syntax: &syn::ClassExpr,
        name: Option<Name>,
    ) -> Res<()> {
        let (env, owner) = (outline.env, outline.owner);
        let parent = self.class_expression(env, owner.of_parent(), syntax)?;
        let signature = parent.ty.signature().clone();
        if outline.is_immediate {
            Members::resume(&mut self.types, env, &signature).release(
                &mut self.types,
                env,
                owner.scope,
            );
        }
        self.check_inherited_overrides(span, flag, &outline.members.signature, &signature)?;
        self.inherit_members(outline.env, span, &mut outline.members, &parent.ty)?;
        for &name in signature.variables.keys() {
            self.bind_variable(outline, name, Meta::NONE);
        }
        if let Some(name) = name {
            let (class, parent) = (outline.index, outline.parents.len() as u32);
            let (ty, meta) = (outline.members.signature.self_type, self.types.meta(span));
            outline.ancestors.push((name.value, meta.clone(), self.reporter.settings.clone()));
            let decl = ValueDecl { ty, kind: ValueKind::Ancestor { class, parent }, meta };
            self.bind_in_methods(outline, name.value, decl, "ancestor variable");
        }
        outline.parents.push(signature);
        outline.steps.push(Step::Checked(ClassField::Inherit(parent)));
        Ok(())
    }

    fn check_inherited_overrides(
        &mut self,
        span: Span,
        flag: OverrideFlag,
        own: &ClassSignature,
        parent: &ClassSignature,
    ) -> Res<()> {
        let mut overrides = false;
        let methods: Vec<Symbol> = parent.methods.keys().copied().collect();
        let variables = parent.variables.keys().copied().collect();
        for (sort, mut names) in [(Sort::Method, methods), (Sort::Variable, variables)] {
            names.retain(|&name| sort.is_concrete(parent, name) && sort.is_concrete(own, name));
            overrides |= !names.is_empty();
            if !names.is_empty() && flag == OverrideFlag::Fresh {
                let message =
                    format!("this parent overrides the {} {}.", sort.noun(), join(&names));
                self.warn(span, sort.override_warning(), message);
            }
        }
        if flag == OverrideFlag::Override && !overrides {
            let message = "This parent overrides nothing, although it is marked with !";
            return Err(Diagnostic::error(span, message));
        }
        Ok(())
    }

    /// To be called before the member is declared.
    fn check_definition(
        &mut self,
        outline: &mut Outline,
        span: Span,
        flag: OverrideFlag,
        (sort, Name { value: name, span: name_span }): (Sort, Name),
    ) -> Res<()> {
        let noun = sort.noun();
        if !outline.defined.insert((sort, name)) {
            let message = format!("The {noun} {name} is defined twice in this object");
            return Err(Diagnostic::error(span, message));
        }
        match (flag, sort.is_concrete(&outline.members.signature, name)) {
            (OverrideFlag::Fresh, true) => {
                let message = format!("the {noun} {name} is overridden without a !.");
                let span = if sort == Sort::Variable { name_span } else { span };
                self.warn(span, sort.override_warning(), message);
            }
            (OverrideFlag::Override, false) => {
                let message = format!("The {noun} {name} has no earlier definition to override");
                return Err(Diagnostic::error(span, message));
            }
            _ => {}
        }
        Ok(())
    }

    fn outline_variable(
        &mut self,
        outline: &mut Outline,
        field: &syn::ClassField,
        label: Name,
        mutable: MutableFlag,
        member: &Member,
    ) -> Res<()> {
        let (env, span, name) = (outline.env, field.span, label.value);
        let (ty, is_virtual) = match member {
            Member::Virtual(ty) => (self.type_expression(env, ty)?, true),
            Member::Concrete(flag, value) => {
                self.check_definition(outline, span, *flag, (Sort::Variable, label))?;
                let value = self.infer(env, value)?;
                let ty = value.ty;
                outline.steps.push(Step::Checked(ClassField::Variable(name, value)));
                (ty, false)
            }
        };
        let variable = ClassVariable { mutable: mutable == MutableFlag::Mutable, is_virtual, ty };
        let is_new = !outline.members.signature.variables.contains_key(&name);
        self.declare_variable(env, span, &mut outline.members, name, variable)?;
        let meta = self.declaration_meta(span, &field.attributes);
        // One that overrides does not hide the names bound since the first.
        if is_new {
            self.bind_variable(outline, name, meta);
        }
        Ok(())
    }

    fn outline_method<'a>(
        &mut self,
        outline: &mut Outline<'a>,
        span: Span,
        label: Name,
        private: PrivateFlag,
        member: &'a Member,
    ) -> Res<()> {
        let (env, name) = (outline.env, label.value);
        let (body, annotation) = match member {
            Member::Virtual(ty) => (None, Some(&**ty)),
            Member::Concrete(flag, body) => {
                self.check_definition(outline, span, *flag, (Sort::Method, label))?;
                let (body, annotation) = split_method(body);
                (Some(body), annotation)
            }
        };
        let written = annotation.map(|ty| self.method_annotation(env, ty)).transpose()?;
        let is_private = private == PrivateFlag::Private;
        let declared = Declared { name, is_private, is_virtual: body.is_none() };
        let ty = self.declare_method(env, span, &mut outline.members, declared)?;
        if let Some(written) = written {
            self.unify_member(env, span, ("method", name), written, ty)?;
        }
        let Some(body) = body else { return Ok(()) };
        let (approximation, known) = (self.approximate(env, body)?, self.method_instance(env, ty));
        self.unify_member(env, span, ("method", name), approximation, known)?;
        outline.steps.push(Step::Method(name, body, ty, self.reporter.settings.clone()));
        Ok(())
    }
}
