//! Classes and objects, for `-dtypedtree`.

use mlc_base::with_stack;
use mlc_syntax::dump::{Outline, rec_flag};
use mlc_syntax::emit;

use super::{Printer, ident};
use crate::{ClassDefinition, ClassExpr, ClassExprKind, ClassField, ClassStructure, ObjectExpr};

impl Printer<'_> {
    pub(super) fn class_definition(&mut self, depth: usize, class: &ClassDefinition) {
        emit!(self, depth, "class_declaration \"{}\"", ident(class.ident));
        self.class(depth + 1, &class.body);
    }

    fn class(&mut self, depth: usize, class: &ClassExpr) {
        let depth = self.node(depth, "class_expr", class.span);
        with_stack(|| match &class.kind {
            ClassExprKind::Path(path) => emit!(self, depth, "Tcl_ident \"{}\"", self.path(*path)),
            ClassExprKind::Structure(structure) => {
                self.class_structure(depth, "Tcl_structure", structure)
            }
            ClassExprKind::Function(param, body) => {
                emit!(self, depth, "Tcl_fun");
                self.param(depth, param);
                self.class(depth, body);
            }
            ClassExprKind::Apply(function, arguments) => {
                emit!(self, depth, "Tcl_apply");
                self.class(depth, function);
                self.list(depth, arguments, Self::argument);
            }
            ClassExprKind::Let(flag, bindings, body) => {
                emit!(self, depth, "Tcl_let {}", rec_flag(*flag));
                self.bindings(depth, *flag, bindings);
                self.class(depth, body);
            }
            ClassExprKind::Constraint(inner) => {
                emit!(self, depth, "Tcl_constraint");
                self.class(depth, inner);
            }
        })
    }

    fn class_structure(&mut self, depth: usize, head: &str, structure: &ClassStructure) {
        emit!(self, depth, "{head} \"{}\"", ident(structure.object));
        self.list(depth, &structure.fields, |printer, depth, field| {
            let (head, body) = match field {
                ClassField::Inherit(parent) => {
                    emit!(printer, depth, "Tcf_inherit");
                    return printer.class(depth + 1, parent);
                }
                ClassField::Variable(name, value) => (format!("val \"{name}\""), value),
                ClassField::Method(name, body) => (format!("method \"{name}\""), body),
                ClassField::Initializer(body) => ("initializer".into(), body),
            };
            emit!(printer, depth, "Tcf_{head}");
            printer.expression(depth + 1, body);
        });
    }

    pub(super) fn object(&mut self, depth: usize, object: &ObjectExpr) {
        match object {
            ObjectExpr::Immediate(structure) => {
                self.class_structure(depth, "Texp_object", structure)
            }
            ObjectExpr::New(path, _) => emit!(self, depth, "Texp_new \"{}\"", self.path(*path)),
            ObjectExpr::Itself(object) => emit!(self, depth, "Texp_ident \"{}\"", ident(*object)),
            ObjectExpr::Variable(_, name) => emit!(self, depth, "Texp_instvar \"{name}\""),
            ObjectExpr::SetVariable(_, name, value) => {
                emit!(self, depth, "Texp_setinstvar \"{name}\"");
                self.expression(depth, value);
            }
            ObjectExpr::Copy(_, changes) => {
                emit!(self, depth, "Texp_override");
                self.list(depth, changes, |printer, depth, (name, value)| {
                    emit!(printer, depth, "<override> \"{name}\"");
                    printer.expression(depth + 1, value);
                });
            }
            ObjectExpr::OwnMethod(object, name) => {
                emit!(self, depth, "Texp_send \"{name}\" to \"{}\"", ident(*object));
            }
            ObjectExpr::InheritedMethod(_, parent, name) => {
                emit!(self, depth, "Texp_send \"{name}\" to parent {parent}");
            }
        }
    }
}
