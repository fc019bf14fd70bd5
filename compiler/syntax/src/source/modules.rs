//! Modules, module types and their items, for `-dsource`.

use super::classes::classes;
use super::expressions::{bindings, statement};
use super::types::type_declaration;
use super::*;

impl Print for ModuleExpr {
    fn print(&self, p: &mut Printer) {
        use ModuleExprKind::*;
        let applied = |functor| {
            bracketed_if(matches!(functor, &ModuleExpr { kind: Functor(..), .. }), functor)
        };
        let kind = By(|p| match &self.kind {
            Ident(path) => put!(p, path),
            Structure(items) => put!(p, block("struct", structure(items))),
            Functor(param, body) => put!(p, "functor ", param, " ->", SPACE, body),
            Apply(functor, argument) => put!(p, applied(functor), " (", argument, ")"),
            ApplyUnit(functor) => put!(p, applied(functor), " ()"),
            Constraint(module, ty) => put!(p, "(", module, " :", SPACE, ty, ")"),
            Unpack(value) => put!(p, "(val ", statement(value), ")"),
            Extension(extension) => put!(p, extension),
        });
        put!(p, attributed(&self.attributes, kind));
    }
}

impl Print for FunctorParameter {
    fn print(&self, p: &mut Printer) {
        match self {
            FunctorParameter::Unit => put!(p, "()"),
            FunctorParameter::Named(name, ty) => put!(p, "(", name, " : ", ty, ")"),
        }
    }
}

/// A module type that takes in no `with` or `and` after it.
fn closed(ty: &ModuleType) -> impl Print {
    bracketed_if(matches!(ty.kind, ModuleTypeKind::Functor(..) | ModuleTypeKind::With(..)), ty)
}

impl Print for ModuleType {
    fn print(&self, p: &mut Printer) {
        use ModuleTypeKind::*;
        let kind = By(|p| match &self.kind {
            Ident(path) | Alias(path) => put!(p, path),
            Signature(items) => put!(p, block("sig", joined(items, SPACE))),
            Functor(param, result) => put!(p, "functor ", param, " ->", SPACE, result),
            With(ty, constraints) => {
                put!(p, closed(ty), SPACE, "with ", joined(constraints, (SPACE, "and ")));
            }
            TypeOf(module) => put!(p, "module type of ", module),
            Extension(extension) => put!(p, extension),
        });
        put!(p, attributed(&self.attributes, kind));
    }
}

impl Print for WithConstraint {
    fn print(&self, p: &mut Printer) {
        use WithConstraint::*;
        match self {
            Type(path, node) => put!(p, FILL, "type ", type_declaration(node, path, "="), END),
            TypeSubst(path, node) => {
                put!(p, FILL, "type ", type_declaration(node, path, ":="), END)
            }
            Module(path, other) => put!(p, "module ", path, " = ", other),
            ModuleSubst(path, other) => put!(p, "module ", path, " := ", other),
            ModuleType(path, ty) => put!(p, "module type ", path, " = ", closed(ty)),
            ModuleTypeSubst(path, ty) => put!(p, "module type ", path, " := ", closed(ty)),
        }
    }
}

/// An expression needs a `;;` before it, unless it comes first.
pub(super) fn structure(items: &[StructureItem]) -> impl Print {
    let parted = items.iter().enumerate().map(|(index, item)| {
        let is_expression = matches!(item.kind, StructureItemKind::Eval(..));
        ((index > 0 && is_expression).then_some(";; "), item)
    });
    joined(parted, SPACE)
}

fn types<'a>(flag: RecFlag, list: &'a [TypeDeclaration], equal: &'a str) -> impl Print {
    let keyword = if flag == RecFlag::Recursive { "type" } else { "type nonrec" };
    group(keyword, list, move |node| type_declaration(node, node.name, equal))
}

fn module_type_declaration<'a>(node: &'a ModuleTypeDeclaration, equal: &'a str) -> impl Print {
    let ty = after((equal, SPACE), node.ty.as_ref());
    ("module type ", node.name, ty, item_attributes(&node.attributes))
}

impl<T: Print> Print for OpenInfos<T> {
    fn print(&self, p: &mut Printer) {
        put!(p, "open", self.override_flag, self.module, item_attributes(&self.attributes));
    }
}

impl<T: Print> Print for IncludeInfos<T> {
    fn print(&self, p: &mut Printer) {
        put!(p, "include ", self.module, item_attributes(&self.attributes));
    }
}

impl Print for ModuleBinding {
    fn print(&self, p: &mut Printer) {
        put!(p, self.name, " =", SPACE, self.expr, item_attributes(&self.attributes));
    }
}

impl Print for StructureItem {
    fn print(&self, p: &mut Printer) {
        use StructureItemKind::*;
        put!(p, FILL);
        match &self.kind {
            Eval(expression, after) => put!(p, expression, item_attributes(after)),
            Value(flag, list) => put!(p, bindings(*flag, list)),
            Primitive(node) => put!(p, node),
            Type(flag, list) => put!(p, types(*flag, list, "=")),
            TypeExtension(node) => put!(p, node),
            Exception(node) => put!(p, node),
            Module(node) => put!(p, "module ", node),
            RecModule(list) => put!(p, group("module rec", list, |node| node)),
            ModuleType(node) => put!(p, module_type_declaration(node, " =")),
            Open(node) => put!(p, node),
            Class(list) => put!(p, classes("class", list, " =")),
            ClassType(list) => put!(p, classes("class type", list, " =")),
            Include(node) => put!(p, node),
            Attribute(attribute) => put!(p, attribute),
            Extension(node, after) => put!(p, item_extension(node), item_attributes(after)),
        }
        put!(p, END);
    }
}

impl Print for SignatureItem {
    fn print(&self, p: &mut Printer) {
        use SignatureItemKind::*;
        put!(p, FILL);
        match &self.kind {
            Value(node) => put!(p, node),
            Type(flag, list) => put!(p, types(*flag, list, "=")),
            TypeSubst(list) => put!(p, types(RecFlag::Recursive, list, ":=")),
            TypeExtension(node) => put!(p, node),
            Exception(node) => put!(p, node),
            Module(node) => {
                let is_alias = matches!(node.ty.kind, ModuleTypeKind::Alias(_));
                put!(p, "module ", node.name, if is_alias { " =" } else { " :" }, SPACE, node.ty);
                put!(p, item_attributes(&node.attributes));
            }
            ModuleSubst(node) => {
                put!(p, "module ", node.name, " := ", node.manifest);
                put!(p, item_attributes(&node.attributes));
            }
            RecModule(list) => {
                put!(
                    p,
                    group("module rec", list, |node| {
                        (
                            node.name,
                            " :",
                            SPACE,
                            closed(&node.ty),
                            item_attributes(&node.attributes),
                        )
                    })
                );
            }
            ModuleType(node) => put!(p, module_type_declaration(node, " =")),
            ModuleTypeSubst(node) => put!(p, module_type_declaration(node, " :=")),
            Open(node) => put!(p, node),
            Include(node) => put!(p, node),
            Class(list) => put!(p, classes("class", list, " :")),
            ClassType(list) => put!(p, classes("class type", list, " =")),
            Attribute(attribute) => put!(p, attribute),
            Extension(node, after) => put!(p, item_extension(node), item_attributes(after)),
        }
        put!(p, END);
    }
}
