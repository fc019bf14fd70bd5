//! Modules, module types and their items, for `-dparsetree`.

use mlc_base::with_stack;

use super::{Dump, Outline, rec_flag};
use crate::*;

impl Dump<'_> {
    pub(super) fn module_expr(&mut self, depth: usize, node: &ModuleExpr) {
        use ModuleExprKind::*;
        let depth = self.node(depth, "module_expr", node.span, &node.attributes);
        with_stack(|| match &node.kind {
            Ident(path) => emit!(self, depth, "Pmod_ident {}", self.name(path)),
            Structure(items) => {
                emit!(self, depth, "Pmod_structure");
                self.list(depth, items, Dump::structure_item);
            }
            Functor(param, body) => {
                self.functor_parameter(depth, "Pmod", param);
                self.module_expr(depth, body);
            }
            Apply(functor, argument) => {
                emit!(self, depth, "Pmod_apply");
                self.module_expr(depth, functor);
                self.module_expr(depth, argument);
            }
            ApplyUnit(functor) => {
                emit!(self, depth, "Pmod_apply_unit");
                self.module_expr(depth, functor);
            }
            Constraint(module, ty) => {
                emit!(self, depth, "Pmod_constraint");
                self.module_expr(depth, module);
                self.module_type(depth, ty);
            }
            Unpack(value) => {
                emit!(self, depth, "Pmod_unpack");
                self.expression(depth, value);
            }
            Extension(extension) => self.extension(depth, "Pmod", extension, &[]),
        });
    }

    fn module_type(&mut self, depth: usize, node: &ModuleType) {
        use ModuleTypeKind::*;
        let depth = self.node(depth, "module_type", node.span, &node.attributes);
        with_stack(|| match &node.kind {
            Ident(path) => emit!(self, depth, "Pmty_ident {}", self.name(path)),
            Alias(path) => emit!(self, depth, "Pmty_alias {}", self.name(path)),
            Signature(items) => {
                emit!(self, depth, "Pmty_signature");
                self.list(depth, items, Dump::signature_item);
            }
            Functor(param, result) => {
                self.functor_parameter(depth, "Pmty", param);
                self.module_type(depth, result);
            }
            With(ty, constraints) => {
                emit!(self, depth, "Pmty_with");
                self.module_type(depth, ty);
                self.list(depth, constraints, Dump::with_constraint);
            }
            TypeOf(module) => {
                emit!(self, depth, "Pmty_typeof");
                self.module_expr(depth, module);
            }
            // ocamlopt prints `Pmod` here too.
            Extension(extension) => self.extension(depth, "Pmod", extension, &[]),
        });
    }

    fn functor_parameter(&mut self, depth: usize, prefix: &str, param: &FunctorParameter) {
        match param {
            FunctorParameter::Unit => emit!(self, depth, "{prefix}_functor ()"),
            FunctorParameter::Named(name, ty) => {
                emit!(self, depth, "{prefix}_functor {}", self.optional_name(name));
                self.module_type(depth, ty);
            }
        }
    }

    fn with_constraint(&mut self, depth: usize, constraint: &WithConstraint) {
        use WithConstraint::*;
        let (head, path) = match constraint {
            Type(path, _) => ("Pwith_type", path),
            TypeSubst(path, _) => ("Pwith_typesubst", path),
            Module(path, _) => ("Pwith_module", path),
            ModuleSubst(path, _) => ("Pwith_modsubst", path),
            ModuleType(path, _) => ("Pwith_modtype", path),
            ModuleTypeSubst(path, _) => ("Pwith_modtypesubst", path),
        };
        let path = self.name(path);
        match constraint {
            Type(_, declaration) | TypeSubst(_, declaration) => {
                emit!(self, depth, "{head} {path}");
                self.type_declaration(depth + 1, declaration);
            }
            Module(_, other) | ModuleSubst(_, other) => {
                emit!(self, depth, "{head} {path} = {}", self.name(other));
            }
            ModuleType(_, ty) | ModuleTypeSubst(_, ty) => {
                emit!(self, depth, "{head} {path}");
                self.module_type(depth + 1, ty);
            }
        }
    }

    pub(super) fn structure_item(&mut self, depth: usize, item: &StructureItem) {
        use StructureItemKind::*;
        let depth = self.node(depth, "structure_item", item.span, &[]);
        match &item.kind {
            Eval(expression, attributes) => {
                emit!(self, depth, "Pstr_eval");
                self.attributes(depth, attributes);
                self.expression(depth, expression);
            }
            Value(flag, bindings) => {
                emit!(self, depth, "Pstr_value {}", rec_flag(*flag));
                self.list(depth, bindings, Dump::value_binding);
            }
            Primitive(value) => self.head(depth, "Pstr_primitive").value_description(depth, value),
            Type(flag, types) => {
                emit!(self, depth, "Pstr_type {}", rec_flag(*flag));
                self.list(depth, types, Dump::type_declaration);
            }
            TypeExtension(node) => self.head(depth, "Pstr_typext").type_extension(depth, node),
            Exception(node) => self.head(depth, "Pstr_exception").type_exception(depth, node),
            Module(binding) => self.head(depth, "Pstr_module").module_binding(depth, binding),
            RecModule(group) => {
                self.head(depth, "Pstr_recmodule").list(depth, group, Dump::module_binding);
            }
            ModuleType(node) => self.module_type_declaration(depth, "Pstr_modtype", node),
            Open(open) => {
                emit!(self, depth, "Pstr_open {:?}", open.override_flag);
                self.module_expr(depth, &open.module);
                self.attributes(depth, &open.attributes);
            }
            Class(classes) => {
                emit!(self, depth, "Pstr_class");
                self.classes(depth, "class_declaration", classes, Dump::class_expr);
            }
            ClassType(classes) => {
                emit!(self, depth, "Pstr_class_type");
                self.classes(depth, "class_type_declaration", classes, Dump::class_type);
            }
            Include(include) => {
                self.head(depth, "Pstr_include").attributes(depth, &include.attributes);
                self.module_expr(depth, &include.module);
            }
            Attribute(attribute) => self.floating_attribute(depth, "Pstr", attribute),
            Extension(extension, after) => self.extension(depth, "Pstr", extension, after),
        }
    }

    pub(super) fn signature_item(&mut self, depth: usize, item: &SignatureItem) {
        use SignatureItemKind::*;
        let depth = self.node(depth, "signature_item", item.span, &[]);
        match &item.kind {
            Value(value) => self.head(depth, "Psig_value").value_description(depth, value),
            Type(flag, types) => {
                emit!(self, depth, "Psig_type {}", rec_flag(*flag));
                self.list(depth, types, Dump::type_declaration);
            }
            TypeSubst(types) => {
                self.head(depth, "Psig_typesubst").list(depth, types, Dump::type_declaration);
            }
            TypeExtension(node) => self.head(depth, "Psig_typext").type_extension(depth, node),
            Exception(node) => self.head(depth, "Psig_exception").type_exception(depth, node),
            Module(node) => {
                emit!(self, depth, "Psig_module {}", self.optional_name(&node.name));
                self.attributes(depth, &node.attributes);
                self.module_type(depth, &node.ty);
            }
            ModuleSubst(node) => {
                let (name, manifest) = (self.name(&node.name), self.name(&node.manifest));
                emit!(self, depth, "Psig_modsubst {name} = {manifest}");
                self.attributes(depth, &node.attributes);
            }
            RecModule(group) => {
                self.head(depth, "Psig_recmodule").list(depth, group, Dump::module_declaration);
            }
            ModuleType(node) => self.module_type_declaration(depth, "Psig_modtype", node),
            ModuleTypeSubst(node) => self.module_type_declaration(depth, "Psig_modtypesubst", node),
            Open(open) => {
                self.open_description(depth, "Psig", open);
                self.attributes(depth, &open.attributes);
            }
            Include(include) => {
                self.head(depth, "Psig_include").module_type(depth, &include.module);
                self.attributes(depth, &include.attributes);
            }
            Class(classes) => {
                emit!(self, depth, "Psig_class");
                self.classes(depth, "class_description", classes, Dump::class_type);
            }
            ClassType(classes) => {
                emit!(self, depth, "Psig_class_type");
                self.classes(depth, "class_type_declaration", classes, Dump::class_type);
            }
            Attribute(attribute) => self.floating_attribute(depth, "Psig", attribute),
            Extension(extension, after) => self.extension(depth, "Psig", extension, after),
        }
    }

    fn head(&mut self, depth: usize, constructor: &str) -> &mut Self {
        emit!(self, depth, "{constructor}");
        self
    }

    fn module_binding(&mut self, depth: usize, node: &ModuleBinding) {
        emit!(self, depth, "{}", self.optional_name(&node.name));
        self.attributes(depth, &node.attributes);
        self.module_expr(depth + 1, &node.expr);
    }

    fn module_declaration(&mut self, depth: usize, node: &ModuleDeclaration) {
        emit!(self, depth, "{}", self.optional_name(&node.name));
        self.attributes(depth, &node.attributes);
        self.module_type(depth + 1, &node.ty);
    }

    fn module_type_declaration(&mut self, depth: usize, head: &str, node: &ModuleTypeDeclaration) {
        emit!(self, depth, "{head} {}", self.name(&node.name));
        self.attributes(depth, &node.attributes);
        match &node.ty {
            Some(ty) => self.module_type(depth + 1, ty),
            None => emit!(self, depth, "#abstract"),
        }
    }
}
