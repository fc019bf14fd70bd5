//! Types and their declarations, for `-dparsetree`.

use mlc_base::with_stack;

use super::{Dump, Outline};
use crate::spelling::type_variable;
use crate::*;

fn variables(names: &[Name]) -> String {
    names.iter().map(|name| format!(" {}", type_variable(&name.value))).collect()
}

impl Dump<'_> {
    pub(super) fn core_type(&mut self, depth: usize, node: &CoreType) {
        let depth = self.node(depth, "core_type", node.span, &node.attributes);
        with_stack(|| self.core_type_kind(depth, &node.kind));
    }

    fn core_type_kind(&mut self, depth: usize, kind: &CoreTypeKind) {
        use CoreTypeKind::*;
        match kind {
            Any => emit!(self, depth, "Ptyp_any"),
            Var(name) => emit!(self, depth, "Ptyp_var {name}"),
            Arrow(label, domain, result) => {
                emit!(self, depth, "Ptyp_arrow");
                self.label(depth, *label);
                self.core_type(depth, domain);
                self.core_type(depth, result);
            }
            Tuple(factors) => {
                emit!(self, depth, "Ptyp_tuple");
                self.list(depth, factors, |dump, depth, (label, factor)| {
                    dump.option(depth, label.as_ref(), Dump::string);
                    dump.core_type(depth, factor);
                });
            }
            Constr(path, args) => self.applied(depth, "Ptyp_constr", path, args),
            Class(path, args) => self.applied(depth, "Ptyp_class", path, args),
            Object(fields, closed) => {
                emit!(self, depth, "Ptyp_object {closed:?}");
                fields.iter().for_each(|field| self.object_field(depth + 1, field));
            }
            Alias(inner, name) => {
                emit!(self, depth, "Ptyp_alias \"{}\"", name.value);
                self.core_type(depth, inner);
            }
            Variant(fields, closed, present) => {
                emit!(self, depth, "Ptyp_variant closed={closed:?}");
                self.list(depth, fields, Dump::row_field);
                self.option(depth, present.as_ref(), |dump, depth, tags| {
                    dump.list(depth, tags, Dump::string);
                });
            }
            Poly(names, body) => {
                emit!(self, depth, "Ptyp_poly{}", variables(names));
                self.core_type(depth, body);
            }
            Package(package) => {
                emit!(self, depth, "Ptyp_package");
                self.package_type(depth, package);
            }
            Open(module, inner) => {
                emit!(self, depth, "Ptyp_open \"{}\"", self.name(module));
                self.core_type(depth, inner);
            }
            Extension(extension) => self.extension(depth, "Ptyp", extension, &[]),
        }
    }

    pub(super) fn applied(&mut self, depth: usize, head: &str, path: &Lid, args: &[CoreType]) {
        emit!(self, depth, "{head} {}", self.name(path));
        self.list(depth, args, Dump::core_type);
    }

    fn object_field(&mut self, depth: usize, field: &ObjectField) {
        let (ObjectFieldKind::Tag(_, ty) | ObjectFieldKind::Inherit(ty)) = &field.kind;
        match &field.kind {
            ObjectFieldKind::Tag(name, _) => emit!(self, depth, "method {}", name.value),
            ObjectFieldKind::Inherit(_) => emit!(self, depth, "Oinherit"),
        }
        self.attributes(depth, &field.attributes);
        self.core_type(depth + 1, ty);
    }

    fn row_field(&mut self, depth: usize, field: &RowField) {
        match &field.kind {
            RowFieldKind::Tag(tag, constant, args) => {
                emit!(self, depth, "Rtag \"{}\" {constant}", tag.value);
                self.attributes(depth + 1, &field.attributes);
                self.list(depth + 1, args, Dump::core_type);
            }
            RowFieldKind::Inherit(ty) => {
                emit!(self, depth, "Rinherit");
                self.core_type(depth + 1, ty);
            }
        }
    }

    pub(super) fn package_type(&mut self, depth: usize, package: &PackageType) {
        let depth = depth + 1;
        emit!(self, depth, "package_type {}", self.name(&package.path));
        self.list(depth, &package.constraints, |dump, depth, (path, ty)| {
            emit!(dump, depth, "with type {}", dump.name(path));
            dump.core_type(depth, ty);
        });
        self.attributes(depth, &package.attributes);
    }

    pub(super) fn value_description(&mut self, depth: usize, node: &ValueDescription) {
        let head = format!("value_description {}", self.name(&node.name));
        let depth = self.node(depth, &head, node.span, &node.attributes);
        self.core_type(depth, &node.ty);
        self.list(depth, &node.primitive, Dump::string);
    }

    pub(super) fn type_params(&mut self, depth: usize, field: &str, params: &[TypeParam]) {
        emit!(self, depth, "{field} =");
        self.list(depth + 1, params, |dump, depth, param| dump.core_type(depth, &param.ty));
    }

    pub(super) fn type_declaration(&mut self, depth: usize, node: &TypeDeclaration) {
        let head = format!("type_declaration {}", self.name(&node.name));
        let depth = self.node(depth, &head, node.span, &node.attributes);
        self.type_params(depth, "ptype_params", &node.params);
        emit!(self, depth, "ptype_cstrs =");
        self.list(depth + 1, &node.constraints, |dump, depth, (left, right, span)| {
            let depth = dump.node(depth, "<constraint>", *span, &[]);
            dump.core_type(depth, left);
            dump.core_type(depth, right);
        });
        emit!(self, depth, "ptype_kind =");
        match &node.kind {
            TypeKind::Abstract => emit!(self, depth + 1, "Ptype_abstract"),
            TypeKind::Open => emit!(self, depth + 1, "Ptype_open"),
            TypeKind::Variant(constructors) => {
                emit!(self, depth + 1, "Ptype_variant");
                self.list(depth + 2, constructors, Dump::constructor_declaration);
            }
            TypeKind::Record(labels) => {
                emit!(self, depth + 1, "Ptype_record");
                self.list(depth + 2, labels, Dump::label_declaration);
            }
        }
        emit!(self, depth, "ptype_private = {:?}", node.private);
        emit!(self, depth, "ptype_manifest =");
        self.option(depth + 1, node.manifest.as_ref(), Dump::core_type);
    }

    fn constructor_declaration(&mut self, depth: usize, node: &ConstructorDeclaration) {
        emit!(self, depth, "{}", self.at(node.span));
        self.name_line(depth + 1, &node.name);
        if !node.vars.is_empty() {
            emit!(self, depth + 1, "pcd_vars ={}", variables(&node.vars));
        }
        self.attributes(depth, &node.attributes);
        self.constructor_type(depth + 1, &node.args, node.result.as_ref());
    }

    fn constructor_type(
        &mut self,
        depth: usize,
        args: &ConstructorArguments,
        result: Option<&CoreType>,
    ) {
        match args {
            ConstructorArguments::Tuple(args) => self.list(depth, args, Dump::core_type),
            ConstructorArguments::Record(labels) => {
                self.list(depth, labels, Dump::label_declaration)
            }
        }
        self.option(depth, result, Dump::core_type);
    }

    fn label_declaration(&mut self, depth: usize, node: &LabelDeclaration) {
        emit!(self, depth, "{}", self.at(node.span));
        self.attributes(depth, &node.attributes);
        emit!(self, depth + 1, "{:?}", node.mutable);
        self.name_line(depth + 1, &node.name);
        self.core_type(depth + 1, &node.ty);
    }

    pub(super) fn type_extension(&mut self, depth: usize, node: &TypeExtension) {
        emit!(self, depth, "type_extension");
        self.attributes(depth, &node.attributes);
        emit!(self, depth + 1, "ptyext_path = {}", self.name(&node.path));
        self.type_params(depth + 1, "ptyext_params", &node.params);
        emit!(self, depth + 1, "ptyext_constructors =");
        self.list(depth + 2, &node.constructors, Dump::extension_constructor);
        emit!(self, depth + 1, "ptyext_private = {:?}", node.private);
    }

    pub(super) fn type_exception(&mut self, depth: usize, node: &TypeException) {
        emit!(self, depth, "type_exception");
        self.attributes(depth, &node.attributes);
        emit!(self, depth + 1, "ptyext_constructor =");
        self.extension_constructor(depth + 2, &node.constructor);
    }

    pub(super) fn extension_constructor(&mut self, depth: usize, node: &ExtensionConstructor) {
        let depth = self.node(depth, "extension_constructor", node.span, &node.attributes);
        emit!(self, depth, "pext_name = \"{}\"", node.name.value);
        emit!(self, depth, "pext_kind =");
        match &node.kind {
            ExtensionConstructorKind::Decl { vars, args, result } => {
                emit!(self, depth + 1, "Pext_decl");
                if !vars.is_empty() {
                    emit!(self, depth + 2, "vars{}", variables(vars));
                }
                self.constructor_type(depth + 2, args, result.as_deref());
            }
            ExtensionConstructorKind::Rebind(path) => {
                emit!(self, depth + 1, "Pext_rebind");
                self.name_line(depth + 2, path);
            }
        }
    }
}
