//! Classes and class types, for `-dparsetree`.

use mlc_base::with_stack;

use super::{Dump, Outline, rec_flag};
use crate::*;

impl Dump<'_> {
    pub(super) fn classes<T>(
        &mut self,
        depth: usize,
        kind: &str,
        classes: &[ClassInfos<T>],
        body: fn(&mut Self, usize, &T),
    ) {
        self.list(depth, classes, |dump, depth, class| {
            let depth = dump.node(depth, kind, class.span, &class.attributes);
            emit!(dump, depth, "pci_virt = {:?}", class.virtual_flag);
            dump.type_params(depth, "pci_params", &class.params);
            emit!(dump, depth, "pci_name = {}", dump.name(&class.name));
            emit!(dump, depth, "pci_expr =");
            body(dump, depth + 1, &class.body);
        });
    }

    pub(super) fn open_description(&mut self, depth: usize, prefix: &str, open: &OpenDescription) {
        emit!(self, depth, "{prefix}_open {:?} {}", open.override_flag, self.name(&open.module));
    }

    pub(super) fn class_expr(&mut self, depth: usize, node: &ClassExpr) {
        use ClassExprKind::*;
        let depth = self.node(depth, "class_expr", node.span, &node.attributes);
        with_stack(|| match &node.kind {
            Constr(path, args) => self.applied(depth, "Pcl_constr", path, args),
            Structure(body) => {
                emit!(self, depth, "Pcl_structure");
                self.class_structure(depth, body);
            }
            Fun(label, default, pattern, body) => {
                emit!(self, depth, "Pcl_fun");
                self.parameter(depth, *label, default.as_deref(), pattern);
                self.class_expr(depth, body);
            }
            Apply(class, arguments) => {
                emit!(self, depth, "Pcl_apply");
                self.class_expr(depth, class);
                self.list(depth, arguments, Dump::argument);
            }
            Let(flag, bindings, body) => {
                emit!(self, depth, "Pcl_let {}", rec_flag(*flag));
                self.list(depth, bindings, Dump::value_binding);
                self.class_expr(depth, body);
            }
            Constraint(class, ty) => {
                emit!(self, depth, "Pcl_constraint");
                self.class_expr(depth, class);
                self.class_type(depth, ty);
            }
            Extension(extension) => self.extension(depth, "Pcl", extension, &[]),
            Open(open, body) => {
                self.open_description(depth, "Pcl", open);
                self.class_expr(depth, body);
            }
        });
    }

    pub(super) fn class_structure(&mut self, depth: usize, node: &ClassStructure) {
        emit!(self, depth, "class_structure");
        self.pattern(depth + 1, &node.self_pattern);
        self.list(depth + 1, &node.fields, Dump::class_field);
    }

    fn class_field(&mut self, depth: usize, node: &ClassField) {
        use ClassFieldKind::*;
        let depth = self.node(depth, "class_field", node.span, &[]);
        self.attributes(depth, &node.attributes);
        match &node.kind {
            Inherit(flag, class, name) => {
                emit!(self, depth, "Pcf_inherit {flag:?}");
                self.class_expr(depth + 1, class);
                self.option(depth + 1, name.as_ref(), Dump::name_line);
            }
            Val(name, flag, member) => {
                emit!(self, depth, "Pcf_val {flag:?}");
                self.member(depth + 1, name, member);
            }
            Method(name, flag, member) => {
                emit!(self, depth, "Pcf_method {flag:?}");
                self.member(depth + 1, name, member);
            }
            Constraint(left, right) => self.type_equation(depth, "Pcf", left, right),
            Initializer(body) => {
                emit!(self, depth, "Pcf_initializer");
                self.expression(depth + 1, body);
            }
            Attribute(attribute) => self.floating_attribute(depth, "Pcf", attribute),
            Extension(extension) => self.extension(depth, "Pcf", extension, &[]),
        }
    }

    fn member(&mut self, depth: usize, name: &Name, member: &Member) {
        self.name_line(depth, name);
        match member {
            Member::Virtual(ty) => {
                emit!(self, depth, "Virtual");
                self.core_type(depth, ty);
            }
            Member::Concrete(flag, body) => {
                emit!(self, depth, "Concrete {flag:?}");
                self.expression(depth, body);
            }
        }
    }

    fn type_equation(&mut self, depth: usize, prefix: &str, left: &CoreType, right: &CoreType) {
        emit!(self, depth, "{prefix}_constraint");
        self.core_type(depth + 1, left);
        self.core_type(depth + 1, right);
    }

    pub(super) fn class_type(&mut self, depth: usize, node: &ClassType) {
        use ClassTypeKind::*;
        let depth = self.node(depth, "class_type", node.span, &node.attributes);
        with_stack(|| match &node.kind {
            Constr(path, args) => self.applied(depth, "Pcty_constr", path, args),
            Signature(body) => {
                emit!(self, depth, "Pcty_signature");
                emit!(self, depth, "class_signature");
                self.core_type(depth + 1, &body.self_type);
                self.list(depth + 1, &body.fields, Dump::class_type_field);
            }
            Arrow(label, domain, result) => {
                emit!(self, depth, "Pcty_arrow");
                self.label(depth, *label);
                self.core_type(depth, domain);
                self.class_type(depth, result);
            }
            Extension(extension) => self.extension(depth, "Pcty", extension, &[]),
            Open(open, body) => {
                self.open_description(depth, "Pcty", open);
                self.class_type(depth, body);
            }
        });
    }

    fn class_type_field(&mut self, depth: usize, node: &ClassTypeField) {
        use ClassTypeFieldKind::*;
        let depth = self.node(depth, "class_type_field", node.span, &[]);
        self.attributes(depth, &node.attributes);
        match &node.kind {
            Inherit(ty) => {
                emit!(self, depth, "Pctf_inherit");
                self.class_type(depth, ty);
            }
            Val(name, mutable, virtual_flag, ty) => {
                emit!(self, depth, "Pctf_val \"{}\" {mutable:?} {virtual_flag:?}", name.value);
                self.core_type(depth + 1, ty);
            }
            Method(name, private, virtual_flag, ty) => {
                emit!(self, depth, "Pctf_method \"{}\" {private:?} {virtual_flag:?}", name.value);
                self.core_type(depth + 1, ty);
            }
            Constraint(left, right) => self.type_equation(depth, "Pctf", left, right),
            Attribute(attribute) => self.floating_attribute(depth, "Pctf", attribute),
            Extension(extension) => self.extension(depth, "Pctf", extension, &[]),
        }
    }
}
