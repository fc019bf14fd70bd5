//! The children of expressions, patterns, types and their declarations.

use super::{Visitor, attributes, class_structure};
use crate::*;

pub fn expression(v: &mut impl Visitor, node: &Expression) {
    use ExpressionKind::*;
    match &node.kind {
        Constant(_) | Unreachable => {}
        Ident(path) | New(path) => v.path(path),
        Let(_, list, body) => {
            bindings(v, list);
            v.expression(body);
        }
        Function(params, result, body) => function(v, params, result.as_deref(), body),
        Apply(function, arguments) => {
            v.expression(function);
            arguments.iter().for_each(|(_, argument)| v.expression(argument));
        }
        Match(subject, cases) | Try(subject, cases) => {
            v.expression(subject);
            cases.iter().for_each(|case| v.case(case));
        }
        Tuple(elements) => elements.iter().for_each(|(_, element)| v.expression(element)),
        Construct(path, argument) => {
            v.path(path);
            expressions(v, argument);
        }
        Variant(_, argument) => expressions(v, argument),
        Record(fields, base) => {
            expressions(v, base);
            for (label, value) in fields {
                v.path(label);
                v.expression(value);
            }
        }
        Field(record, label) => {
            v.expression(record);
            v.path(label);
        }
        SetField(record, label, value) => {
            v.expression(record);
            v.path(label);
            v.expression(value);
        }
        Array(elements) => elements.iter().for_each(|element| v.expression(element)),
        IfThenElse(test, yes, no) => expressions(v, [test, yes].into_iter().chain(no)),
        Sequence(first, second) | While(first, second) => expressions(v, [first, second]),
        For(index, from, to, _, body) => {
            v.pattern(index);
            expressions(v, [from, to, body]);
        }
        Constraint(inner, ty) => {
            v.expression(inner);
            v.core_type(ty);
        }
        Coerce(inner, from, to) => {
            v.expression(inner);
            types(v, from.iter().chain([to]));
        }
        Poly(inner, ty) => {
            types(v, ty);
            v.expression(inner);
        }
        Send(inner, _) | SetInstVar(_, inner) | Assert(inner) | Lazy(inner) | Newtype(_, inner) => {
            v.expression(inner);
        }
        Override(fields) => fields.iter().for_each(|(_, value)| v.expression(value)),
        LetModule(_, module, body) => {
            v.module_expr(module);
            v.expression(body);
        }
        LetException(constructor, body) => {
            extension_constructor(v, constructor);
            v.expression(body);
        }
        Object(body) => class_structure(v, body),
        Pack(module, ty) => {
            v.module_expr(module);
            ty.iter().for_each(|ty| package_type(v, ty));
        }
        Open(open, body) => {
            v.module_expr(&open.module);
            v.expression(body);
        }
        Letop(letop) => {
            for binding in [&letop.first].into_iter().chain(&letop.ands) {
                v.pattern(&binding.pattern);
                v.expression(&binding.expression);
            }
            v.expression(&letop.body);
        }
        Extension(extension) => v.extension(extension),
    }
    attributes(v, &node.attributes);
}

pub(super) fn expressions<'a>(
    v: &mut impl Visitor,
    nodes: impl IntoIterator<Item = &'a Box<Expression>>,
) {
    nodes.into_iter().for_each(|node| v.expression(node));
}

pub(super) fn types<'a>(v: &mut impl Visitor, nodes: impl IntoIterator<Item = &'a Box<CoreType>>) {
    nodes.into_iter().for_each(|node| v.core_type(node));
}

fn function(
    v: &mut impl Visitor,
    params: &[FunctionParam],
    result: Option<&TypeConstraint>,
    body: &FunctionBody,
) {
    for param in params {
        if let FunctionParamKind::Value(_, default, pattern) = &param.kind {
            expressions(v, default);
            v.pattern(pattern);
        }
    }
    match result {
        Some(TypeConstraint::Constraint(ty)) => v.core_type(ty),
        Some(TypeConstraint::Coerce(from, to)) => types(v, from.iter().chain([to])),
        None => {}
    }
    match body {
        FunctionBody::Body(body) => v.expression(body),
        FunctionBody::Cases(body) => {
            attributes(v, &body.attributes);
            body.cases.iter().for_each(|case| v.case(case));
        }
    }
}

pub fn case(v: &mut impl Visitor, node: &Case) {
    v.pattern(&node.pattern);
    expressions(v, &node.guard);
    v.expression(&node.body);
}

/// Visits the patterns last, as what they bind is for what follows.
pub(super) fn bindings(v: &mut impl Visitor, bindings: &[ValueBinding]) {
    for binding in bindings {
        match &binding.constraint {
            Some(ValueConstraint::Constraint { ty, .. }) => v.core_type(ty),
            Some(ValueConstraint::Coercion { ground, coercion }) => {
                types(v, ground.iter().chain([coercion]));
            }
            None => {}
        }
        v.expression(&binding.expression);
        attributes(v, &binding.attributes);
    }
    bindings.iter().for_each(|binding| v.pattern(&binding.pattern));
}

pub fn pattern(v: &mut impl Visitor, node: &Pattern) {
    use PatternKind::*;
    match &node.kind {
        Any | Var(_) | Constant(_) | Interval(..) | Unpack(_) => {}
        Alias(inner, _) | Lazy(inner) | Exception(inner) => v.pattern(inner),
        Tuple(elements, _) => elements.iter().for_each(|(_, element)| v.pattern(element)),
        Construct(path, argument) => {
            v.path(path);
            argument.iter().for_each(|(_, argument)| v.pattern(argument));
        }
        Variant(_, argument) => argument.iter().for_each(|argument| v.pattern(argument)),
        Record(fields, _) => {
            for (label, field) in fields {
                v.path(label);
                v.pattern(field);
            }
        }
        Array(elements) => elements.iter().for_each(|element| v.pattern(element)),
        Or(left, right) | Effect(left, right) => {
            v.pattern(left);
            v.pattern(right);
        }
        Constraint(inner, ty) => {
            v.core_type(ty);
            v.pattern(inner);
        }
        Type(path) => v.path(path),
        Extension(extension) => v.extension(extension),
        Open(module, inner) => {
            v.module_path(module);
            v.pattern(inner);
        }
    }
    attributes(v, &node.attributes);
}

pub fn core_type(v: &mut impl Visitor, node: &CoreType) {
    use CoreTypeKind::*;
    match &node.kind {
        Any | Var(_) => {}
        Arrow(_, domain, result) => types(v, [domain, result]),
        Tuple(factors) => factors.iter().for_each(|(_, factor)| v.core_type(factor)),
        Constr(path, args) | Class(path, args) => applied(v, path, args),
        Object(fields, _) => {
            for field in fields {
                let (ObjectFieldKind::Tag(_, ty) | ObjectFieldKind::Inherit(ty)) = &field.kind;
                v.core_type(ty);
                attributes(v, &field.attributes);
            }
        }
        Alias(inner, _) | Poly(_, inner) => v.core_type(inner),
        Variant(fields, ..) => {
            for field in fields {
                match &field.kind {
                    RowFieldKind::Tag(_, _, args) => args.iter().for_each(|ty| v.core_type(ty)),
                    RowFieldKind::Inherit(ty) => v.core_type(ty),
                }
                attributes(v, &field.attributes);
            }
        }
        Package(package) => package_type(v, package),
        Open(module, inner) => {
            v.module_path(module);
            v.core_type(inner);
        }
        Extension(extension) => v.extension(extension),
    }
    attributes(v, &node.attributes);
}

pub(super) fn applied(v: &mut impl Visitor, path: &Lid, args: &[CoreType]) {
    args.iter().for_each(|arg| v.core_type(arg));
    v.path(path);
}

fn package_type(v: &mut impl Visitor, node: &PackageType) {
    v.path(&node.path);
    node.constraints.iter().for_each(|(_, ty)| v.core_type(ty));
    attributes(v, &node.attributes);
}

pub(super) fn type_declaration(v: &mut impl Visitor, node: &TypeDeclaration) {
    node.manifest.iter().for_each(|ty| v.core_type(ty));
    match &node.kind {
        TypeKind::Abstract | TypeKind::Open => {}
        TypeKind::Record(labels) => label_declarations(v, labels),
        TypeKind::Variant(constructors) => {
            for constructor in constructors {
                constructor_type(v, &constructor.args, constructor.result.as_ref());
                attributes(v, &constructor.attributes);
            }
        }
    }
    for (left, right, _) in &node.constraints {
        v.core_type(left);
        v.core_type(right);
    }
    attributes(v, &node.attributes);
}

fn label_declarations(v: &mut impl Visitor, labels: &[LabelDeclaration]) {
    for label in labels {
        v.core_type(&label.ty);
        attributes(v, &label.attributes);
    }
}

fn constructor_type(v: &mut impl Visitor, args: &ConstructorArguments, result: Option<&CoreType>) {
    match args {
        ConstructorArguments::Tuple(args) => args.iter().for_each(|ty| v.core_type(ty)),
        ConstructorArguments::Record(labels) => label_declarations(v, labels),
    }
    result.into_iter().for_each(|ty| v.core_type(ty));
}

pub(super) fn extension_constructor(v: &mut impl Visitor, node: &ExtensionConstructor) {
    match &node.kind {
        ExtensionConstructorKind::Decl { args, result, .. } => {
            constructor_type(v, args, result.as_deref());
        }
        ExtensionConstructorKind::Rebind(path) => v.path(path),
    }
    attributes(v, &node.attributes);
}
