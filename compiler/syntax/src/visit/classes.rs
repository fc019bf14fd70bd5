//! The children of class expressions and class types.

use super::core::{applied, bindings, expressions, types};
use super::{Visitor, attributes};
use crate::*;

pub fn class_expr(v: &mut impl Visitor, node: &ClassExpr) {
    use ClassExprKind::*;
    match &node.kind {
        Constr(path, args) => applied(v, path, args),
        Structure(body) => class_structure(v, body),
        Fun(_, default, pattern, body) => {
            expressions(v, default);
            v.pattern(pattern);
            v.class_expr(body);
        }
        Apply(class, arguments) => {
            v.class_expr(class);
            arguments.iter().for_each(|(_, argument)| v.expression(argument));
        }
        Let(_, list, body) => {
            bindings(v, list);
            v.class_expr(body);
        }
        Constraint(class, ty) => {
            v.class_expr(class);
            v.class_type(ty);
        }
        Extension(extension) => v.extension(extension),
        Open(open, body) => {
            v.module_path(&open.module);
            attributes(v, &open.attributes);
            v.class_expr(body);
        }
    }
    attributes(v, &node.attributes);
}

pub(super) fn class_structure(v: &mut impl Visitor, node: &ClassStructure) {
    use ClassFieldKind::*;
    v.pattern(&node.self_pattern);
    for field in &node.fields {
        match &field.kind {
            Inherit(_, class, _) => v.class_expr(class),
            Val(_, _, member) | Method(_, _, member) => match member {
                Member::Virtual(ty) => v.core_type(ty),
                Member::Concrete(_, body) => v.expression(body),
            },
            Constraint(left, right) => types(v, [left, right]),
            Initializer(body) => v.expression(body),
            Attribute(attribute) => v.attribute(attribute),
            Extension(extension) => v.extension(extension),
        }
        attributes(v, &field.attributes);
    }
}

pub fn class_type(v: &mut impl Visitor, node: &ClassType) {
    use ClassTypeKind::*;
    match &node.kind {
        Constr(path, args) => applied(v, path, args),
        Signature(body) => class_signature(v, body),
        Arrow(_, domain, result) => {
            v.core_type(domain);
            v.class_type(result);
        }
        Extension(extension) => v.extension(extension),
        Open(open, body) => {
            v.module_path(&open.module);
            attributes(v, &open.attributes);
            v.class_type(body);
        }
    }
    attributes(v, &node.attributes);
}

fn class_signature(v: &mut impl Visitor, node: &ClassSignature) {
    use ClassTypeFieldKind::*;
    v.core_type(&node.self_type);
    for field in &node.fields {
        match &field.kind {
            Inherit(ty) => v.class_type(ty),
            Val(.., ty) | Method(.., ty) => v.core_type(ty),
            Constraint(left, right) => types(v, [left, right]),
            Attribute(attribute) => v.attribute(attribute),
            Extension(extension) => v.extension(extension),
        }
        attributes(v, &field.attributes);
    }
}
