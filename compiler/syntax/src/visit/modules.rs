//! The children of modules, module types and their items.

use super::core::{bindings, extension_constructor, type_declaration};
use super::{Visitor, attributes};
use crate::*;

pub fn module_expr(v: &mut impl Visitor, node: &ModuleExpr) {
    use ModuleExprKind::*;
    match &node.kind {
        Ident(path) => v.module_path(path),
        Structure(items) => v.structure(items),
        Functor(param, body) => {
            functor_parameter(v, param);
            v.module_expr(body);
        }
        Apply(functor, argument) => {
            v.module_expr(functor);
            v.module_expr(argument);
        }
        ApplyUnit(functor) => v.module_expr(functor),
        Constraint(module, ty) => {
            v.module_expr(module);
            v.module_type(ty);
        }
        Unpack(value) => v.expression(value),
        Extension(extension) => v.extension(extension),
    }
    attributes(v, &node.attributes);
}

pub fn module_type(v: &mut impl Visitor, node: &ModuleType) {
    use ModuleTypeKind::*;
    match &node.kind {
        Ident(path) => v.path(path),
        Alias(path) => v.module_path(path),
        Signature(items) => v.signature(items),
        Functor(param, result) => {
            functor_parameter(v, param);
            v.module_type(result);
        }
        With(ty, constraints) => {
            v.module_type(ty);
            constraints.iter().for_each(|constraint| with_constraint(v, constraint));
        }
        TypeOf(module) => v.module_expr(module),
        Extension(extension) => v.extension(extension),
    }
    attributes(v, &node.attributes);
}

fn functor_parameter(v: &mut impl Visitor, param: &FunctorParameter) {
    if let FunctorParameter::Named(_, ty) = param {
        v.module_type(ty);
    }
}

fn with_constraint(v: &mut impl Visitor, node: &WithConstraint) {
    use WithConstraint::*;
    match node {
        Type(_, declaration) | TypeSubst(_, declaration) => type_declaration(v, declaration),
        Module(_, path) | ModuleSubst(_, path) => v.module_path(path),
        ModuleType(_, ty) | ModuleTypeSubst(_, ty) => v.module_type(ty),
    }
}

pub fn structure(v: &mut impl Visitor, items: &[StructureItem]) {
    items.iter().for_each(|item| structure_item(v, item));
}

pub fn structure_item(v: &mut impl Visitor, item: &StructureItem) {
    use StructureItemKind::*;
    match &item.kind {
        Eval(expression, after) => {
            v.expression(expression);
            attributes(v, after);
        }
        Value(_, list) => bindings(v, list),
        Primitive(value) => value_description(v, value),
        Type(_, types) => types.iter().for_each(|ty| type_declaration(v, ty)),
        TypeExtension(extension) => type_extension(v, extension),
        Exception(exception) => type_exception(v, exception),
        Module(binding) => module_binding(v, binding),
        RecModule(group) => group.iter().for_each(|binding| module_binding(v, binding)),
        ModuleType(declaration) => module_type_declaration(v, declaration),
        Open(open) => {
            v.module_expr(&open.module);
            attributes(v, &open.attributes);
        }
        Class(classes) => {
            for class in classes {
                v.class_expr(&class.body);
                attributes(v, &class.attributes);
            }
        }
        ClassType(classes) => class_types(v, classes),
        Include(include) => {
            v.module_expr(&include.module);
            attributes(v, &include.attributes);
        }
        Attribute(attribute) => v.attribute(attribute),
        Extension(extension, after) => {
            v.extension(extension);
            attributes(v, after);
        }
    }
}

pub fn signature(v: &mut impl Visitor, items: &[SignatureItem]) {
    items.iter().for_each(|item| signature_item(v, item));
}

pub fn signature_item(v: &mut impl Visitor, item: &SignatureItem) {
    use SignatureItemKind::*;
    match &item.kind {
        Value(value) => value_description(v, value),
        Type(_, types) | TypeSubst(types) => types.iter().for_each(|ty| type_declaration(v, ty)),
        TypeExtension(extension) => type_extension(v, extension),
        Exception(exception) => type_exception(v, exception),
        Module(declaration) => module_declaration(v, declaration),
        ModuleSubst(substitution) => {
            v.module_path(&substitution.manifest);
            attributes(v, &substitution.attributes);
        }
        RecModule(group) => group.iter().for_each(|member| module_declaration(v, member)),
        ModuleType(declaration) | ModuleTypeSubst(declaration) => {
            module_type_declaration(v, declaration);
        }
        Open(open) => {
            v.module_path(&open.module);
            attributes(v, &open.attributes);
        }
        Include(include) => {
            v.module_type(&include.module);
            attributes(v, &include.attributes);
        }
        Class(classes) | ClassType(classes) => class_types(v, classes),
        Attribute(attribute) => v.attribute(attribute),
        Extension(extension, after) => {
            v.extension(extension);
            attributes(v, after);
        }
    }
}

fn value_description(v: &mut impl Visitor, node: &ValueDescription) {
    v.core_type(&node.ty);
    attributes(v, &node.attributes);
}

fn type_extension(v: &mut impl Visitor, node: &TypeExtension) {
    v.path(&node.path);
    node.constructors.iter().for_each(|constructor| extension_constructor(v, constructor));
    attributes(v, &node.attributes);
}

fn type_exception(v: &mut impl Visitor, node: &TypeException) {
    extension_constructor(v, &node.constructor);
    attributes(v, &node.attributes);
}

fn module_binding(v: &mut impl Visitor, node: &ModuleBinding) {
    v.module_expr(&node.expr);
    attributes(v, &node.attributes);
}

fn module_declaration(v: &mut impl Visitor, node: &ModuleDeclaration) {
    v.module_type(&node.ty);
    attributes(v, &node.attributes);
}

fn module_type_declaration(v: &mut impl Visitor, node: &ModuleTypeDeclaration) {
    node.ty.iter().for_each(|ty| v.module_type(ty));
    attributes(v, &node.attributes);
}

fn class_types(v: &mut impl Visitor, classes: &[ClassInfos<ClassType>]) {
    for class in classes {
        v.class_type(&class.body);
        attributes(v, &class.attributes);
    }
}
