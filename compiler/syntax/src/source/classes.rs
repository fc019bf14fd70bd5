//! Classes and class types, for `-dsource`.

use super::expressions::{argument, bindings, definition, parameter};
use super::types::domain;
use super::*;

/// A group of classes, whose names `separator` parts from their bodies.
pub(super) fn classes<'a, T: Print>(
    keyword: &'a str,
    list: &'a [ClassInfos<T>],
    separator: &'a str,
) -> impl Print {
    group(keyword, list, move |class| {
        let head = (class.virtual_flag, in_brackets(&class.params), class.name);
        (head, separator, SPACE, &class.body, item_attributes(&class.attributes))
    })
}

fn in_brackets(types: &[impl Print]) -> impl Print {
    (!types.is_empty()).then(|| ("[ ", joined(types, ", "), " ] "))
}

fn local_open(open: &OpenDescription) -> impl Print {
    let keywords = ("let open", open.override_flag, attributes(&open.attributes));
    (keywords, &open.module, " in", SPACE)
}

impl Print for ClassExpr {
    fn print(&self, p: &mut Printer) {
        use ClassExprKind::*;
        let kind = By(|p| match &self.kind {
            Constr(path, args) => put!(p, in_brackets(args), path),
            Structure(body) => put!(p, body),
            Fun(label, default, pattern, body) => {
                put!(p, "fun ", parameter(*label, default.as_deref(), pattern), " ->", SPACE, body);
            }
            Apply(class, arguments) => {
                let class = bracketed_if(!matches!(class.kind, Constr(..)), class);
                put!(p, FILL, class, each(SPACE, arguments.iter().map(argument)), END);
            }
            Let(flag, list, body) => put!(p, bindings(*flag, list), " in", SPACE, body),
            Constraint(class, ty) => put!(p, "(", class, " :", SPACE, ty, ")"),
            Extension(extension) => put!(p, extension),
            Open(open, body) => put!(p, local_open(open), body),
        });
        put!(p, attributed(&self.attributes, kind));
    }
}

impl Print for ClassStructure {
    fn print(&self, p: &mut Printer) {
        let is_named = !self.self_pattern.span.ghost;
        let opening = ("object", is_named.then_some((" (", &self.self_pattern, ")")));
        put!(p, block(opening, joined(&self.fields, SPACE)));
    }
}

impl Print for ClassField {
    fn print(&self, p: &mut Printer) {
        use ClassFieldKind::*;
        put!(p, FILL);
        match &self.kind {
            Inherit(flag, class, name) => put!(p, "inherit", flag, class, after(" as ", *name)),
            Val(name, flag, Member::Virtual(ty)) => put!(p, "val virtual ", flag, name, " : ", ty),
            Val(name, flag, Member::Concrete(overrides, value)) => {
                put!(p, "val", overrides, flag, name, definition(value, false));
            }
            Method(name, flag, Member::Virtual(ty)) => {
                put!(p, "method virtual ", flag, name, " :", SPACE, ty);
            }
            Method(name, flag, Member::Concrete(overrides, value)) => {
                put!(p, "method", overrides, flag, name);
                match &value.kind {
                    ExpressionKind::Poly(body, ty) => {
                        put!(p, after((" :", SPACE), ty.as_ref()), definition(body, ty.is_none()));
                    }
                    _ => put!(p, definition(value, true)),
                }
            }
            Constraint(left, right) => put!(p, "constraint ", left, " =", SPACE, right),
            Initializer(body) => put!(p, "initializer", SPACE, body),
            Attribute(attribute) => put!(p, attribute),
            Extension(extension) => put!(p, item_extension(extension)),
        }
        put!(p, item_attributes(&self.attributes), END);
    }
}

impl Print for ClassType {
    fn print(&self, p: &mut Printer) {
        use ClassTypeKind::*;
        with_stack(|| match &self.kind {
            Constr(path, args) => put!(p, in_brackets(args), path),
            Signature(body) => {
                let is_named = !body.self_type.span.ghost;
                let opening = ("object", is_named.then_some((" (", &body.self_type, ")")));
                put!(p, block(opening, joined(&body.fields, SPACE)));
            }
            Arrow(label, from, to) => put!(p, domain(*label, from), to),
            Extension(extension) => put!(p, extension),
            Open(open, body) => put!(p, local_open(open), body),
        });
        put!(p, attributes(&self.attributes));
    }
}

impl Print for ClassTypeField {
    fn print(&self, p: &mut Printer) {
        use ClassTypeFieldKind::*;
        put!(p, FILL);
        match &self.kind {
            Inherit(ty) => put!(p, "inherit ", ty),
            Val(name, flag, kind, ty) => put!(p, "val ", flag, kind, name, " :", SPACE, ty),
            Method(name, flag, kind, ty) => put!(p, "method ", flag, kind, name, " :", SPACE, ty),
            Constraint(left, right) => put!(p, "constraint ", left, " =", SPACE, right),
            Attribute(attribute) => put!(p, attribute),
            Extension(extension) => put!(p, item_extension(extension)),
        }
        put!(p, item_attributes(&self.attributes), END);
    }
}
