//! Classes, class types and the bodies of objects, after Rémy and Vouillon, "Objective ML" (1998).
//!
//! The type of self is an open object type. While a class is checked, a private method that no
//! program can name keeps that type open, and inside the class; its row variable is then
//! generalised, and each `inherit` unifies an instance of it with the heir's own.

mod description;
mod expression;
mod group;
mod inclusion;
mod members;
mod outline;
mod structure;

use std::collections::BTreeMap;
use std::rc::Rc;

use mlc_base::{HashMap, HashSet, Ident, Span, Symbol, with_stack};
use mlc_syntax::{self as syn, ClassDeclaration, ClassDescription, ClassTypeDeclaration};
use mlc_typedtree::ClassDefinition;
use mlc_types::{
    ClassMethod, ClassSignature, ClassType, Env, Item, Level, Path, RowName, TypeId, TypeKind,
    Types, Uid,
};

use crate::{Res, Typer};
use group::Form;
use members::Members;
pub(crate) use members::copy_spine;

/// The name under which methods find the innermost self.
pub(crate) const SELF_NAME: &str = "*self*";

/// What the typing of classes remembers.
#[derive(Default)]
pub(crate) struct State {
    /// Every `object ... end` so far. The names that it binds carry its index.
    pub bodies: Vec<Body>,
    /// The classes and class types whose definitions have not been read to the end.
    undefined: HashSet<Path>,
    /// The class types that stand in for those of recursive modules.
    approximations: HashSet<Uid>,
    /// By object type, a place where self is coerced to its own class.
    pub self_coercions: HashMap<Path, Span>,
}

/// An `object ... end`, as its methods see it.
pub(crate) struct Body {
    pub object: Ident,
    pub members: Members,
    /// The methods of each parent.
    pub parents: Vec<BTreeMap<Symbol, ClassMethod>>,
    /// The object type of the class, unless the object is immediate.
    pub class: Option<Path>,
    pub is_virtual: bool,
}

/// The class, class type or immediate object that a class expression is a part of.
#[derive(Clone, Copy)]
struct Owner {
    /// `None` for an immediate object.
    object_type: Option<Path>,
    /// The level that the type of self may not leave.
    scope: Level,
    is_virtual: bool,
}

impl Owner {
    /// The self type of an immediate object may go anywhere.
    const IMMEDIATE: Owner = Owner { object_type: None, scope: 0, is_virtual: false };

    /// A parent may leave members undefined for its heir to define.
    fn of_parent(self) -> Owner {
        Owner { is_virtual: true, ..self }
    }
}

/// Every type in a class type.
fn types_of(mut ty: &ClassType) -> Vec<TypeId> {
    let mut types = Vec::new();
    loop {
        ty = match ty {
            ClassType::Constr(_, args, body) => {
                types.extend_from_slice(args);
                body
            }
            ClassType::Arrow(_, param, body) => {
                types.push(*param);
                body
            }
            ClassType::Signature(signature) => {
                types.push(signature.self_type);
                types.extend(signature.variables.values().map(|variable| variable.ty));
                types.extend(signature.methods.values().map(|method| method.ty));
                return types;
            }
        }
    }
}

/// The parameters of a class, and the class type that follows them.
fn split_parameters(mut ty: &ClassType) -> (Vec<(syn::ArgLabel, TypeId)>, &ClassType) {
    let mut parameters = Vec::new();
    while let ClassType::Arrow(label, param, body) = ty {
        parameters.push((*label, *param));
        ty = body;
    }
    (parameters, ty)
}

fn with_parameters(parameters: &[(syn::ArgLabel, TypeId)], body: ClassType) -> ClassType {
    parameters.iter().rfold(body, |body, &(label, ty)| ClassType::Arrow(label, ty, Rc::new(body)))
}

fn with_signature(ty: &ClassType, signature: ClassSignature) -> ClassType {
    let replace = |body, signature| Rc::new(with_stack(|| with_signature(body, signature)));
    match ty {
        ClassType::Signature(_) => ClassType::Signature(Rc::new(signature)),
        ClassType::Arrow(label, ty, body) => {
            ClassType::Arrow(*label, *ty, replace(body, signature))
        }
        ClassType::Constr(path, args, body) => {
            ClassType::Constr(*path, args.clone(), replace(body, signature))
        }
    }
}

/// Makes the type of self print as `#c`, for as long as it gains no method.
fn name_self(types: &mut Types, signature: &ClassSignature, path: Path, args: &[TypeId]) {
    if let TypeKind::Object(fields, _) = types.kind(signature.self_type) {
        let name = RowName { path, args: [&[signature.self_row], args].concat().into() };
        types.set_kind(signature.self_type, TypeKind::Object(fields, Some(Rc::new(name))));
    }
}

impl Typer {
    /// `class c = ... and ...`: three items for each class, and the environment that has them.
    pub(crate) fn class_declarations(
        &mut self,
        env: Env,
        group: &[ClassDeclaration],
    ) -> Res<(Vec<ClassDefinition>, Vec<Item>, Env)> {
        let mut bodies = Vec::new();
        let labels = expression::parameter_labels;
        let (items, env) =
            self.class_group(env, group, Form::Class, labels, |typer, env, owner, syntax| {
                let body = typer.class_expression(env, owner, syntax)?;
                let ty = body.ty.clone();
                bodies.push(body);
                Ok((ty, syntax.span))
            })?;
        let classes = items.iter().filter_map(|item| match &item.kind {
            mlc_types::ItemKind::Class(decl) => Some((item.ident, decl.clone())),
            _ => None,
        });
        let define = |((ident, decl), body)| ClassDefinition { ident, decl, body };
        let classes: Vec<_> = classes.zip(bodies).map(define).collect();
        self.check_recursive_classes(&classes)?;
        Ok((classes, items, env))
    }

    /// `class c : ... and ...`: three items for each class.
    pub(crate) fn class_descriptions(
        &mut self,
        env: Env,
        group: &[ClassDescription],
    ) -> Res<(Vec<Item>, Env)> {
        self.described_group(env, group, Form::Class)
    }

    /// `class type c = ... and ...`: two items for each class type.
    pub(crate) fn class_type_declarations(
        &mut self,
        env: Env,
        group: &[ClassTypeDeclaration],
    ) -> Res<(Vec<Item>, Env)> {
        self.described_group(env, group, Form::ClassType)
    }

    fn described_group(
        &mut self,
        env: Env,
        group: &[ClassDescription],
        form: Form,
    ) -> Res<(Vec<Item>, Env)> {
        let labels = description::parameter_labels;
        self.class_group(env, group, form, labels, |typer, env, owner, syntax| {
            Ok((typer.class_type(env, owner, syntax)?, syntax.span))
        })
    }

    /// For a first look at a recursive module's signature: the class types and object types of
    /// the group, with the right number of parameters and no member.
    pub(crate) fn approximate_classes(
        &mut self,
        env: Env,
        group: &[ClassDescription],
    ) -> Res<Vec<Item>> {
        let empty = |typer: &mut Self, _, _, syntax: &syn::ClassType| {
            let signature = Members::new(&mut typer.types).signature;
            Ok((ClassType::Signature(Rc::new(signature)), syntax.span))
        };
        let (items, _) = self.without_warnings(|typer| {
            typer.class_group(env, group, Form::ClassType, |_| Vec::new(), empty)
        })?;
        self.classes.approximations.extend(items.iter().map(|item| item.kind.meta().uid));
        Ok(items)
    }
}
