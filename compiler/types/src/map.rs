//! Rebuilding a node or a declaration with other types and paths in it.

use std::rc::Rc;

use mlc_base::Ident;

use crate::*;

/// What copying, substitution, encoding and decoding each do to the leaves of a declaration.
pub(crate) trait Mapper {
    fn ty(&mut self, ty: TypeId) -> TypeId;

    fn path(&mut self, _namespace: Namespace, path: Path) -> Path {
        path
    }

    fn method_cell(&mut self, cell: MethodCell) -> MethodCell {
        cell
    }

    fn module_type(&mut self, ty: &ModuleType) -> ModuleType {
        ty.clone()
    }

    /// The part of `module_type` that stops at signatures; `param` maps a functor's parameter.
    fn outer_module_type(
        &mut self,
        ty: &ModuleType,
        param: fn(&mut Self, Ident) -> Ident,
    ) -> ModuleType {
        match ty {
            ModuleType::Signature(_) => ty.clone(),
            ModuleType::Ident(path) => ModuleType::Ident(self.path(Namespace::ModuleType, *path)),
            ModuleType::Alias(path) => ModuleType::Alias(self.path(Namespace::Module, *path)),
            ModuleType::Functor(functor) => {
                let param = match &functor.param {
                    FunctorParam::Unit => FunctorParam::Unit,
                    FunctorParam::Named(ident, ty) => FunctorParam::Named(
                        ident.map(|ident| param(self, ident)),
                        self.module_type(ty),
                    ),
                };
                ModuleType::Functor(Rc::new(FunctorType {
                    param,
                    result: self.module_type(&functor.result),
                }))
            }
        }
    }

    fn list(&mut self, types: &[TypeId]) -> List<TypeId> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    fn row_name(&mut self, name: &RowName) -> Option<RowName> {
        Some(RowName { path: self.path(Namespace::Type, name.path), args: self.list(&name.args) })
    }

    /// Rows are shared through their variable, so each mapper treats `Variant` before this.
    fn kind(&mut self, kind: &TypeKind) -> TypeKind {
        match kind {
            TypeKind::Var(_) | TypeKind::Univar(_) | TypeKind::Nil | TypeKind::Variant(_) => {
                kind.clone()
            }
            TypeKind::Arrow(arrow) => {
                let (param, result) = (self.ty(arrow.param), self.ty(arrow.result));
                TypeKind::Arrow(Arrow { param, result, ..*arrow })
            }
            TypeKind::Tuple(items) => {
                TypeKind::Tuple(items.iter().map(|&(label, ty)| (label, self.ty(ty))).collect())
            }
            TypeKind::Constr(path, args) => {
                TypeKind::Constr(self.path(Namespace::Type, *path), self.list(args))
            }
            TypeKind::Object(fields, name) => {
                let fields = self.ty(*fields);
                TypeKind::Object(fields, name.as_ref().and_then(|n| self.row_name(n)).map(Rc::new))
            }
            TypeKind::Field(method, rest) => {
                let (state, ty) = (self.method_cell(method.state), self.ty(method.ty));
                TypeKind::Field(Method { name: method.name, state, ty }, self.ty(*rest))
            }
            TypeKind::Poly(body, univars) => TypeKind::Poly(self.ty(*body), self.list(univars)),
            TypeKind::Package(path, constraints) => {
                let path = self.path(Namespace::ModuleType, *path);
                let constraints = constraints.iter().map(|(name, ty)| (name.clone(), self.ty(*ty)));
                TypeKind::Package(path, constraints.collect())
            }
        }
    }

    /// `row` over `more`; `cell` gives the cell of each tag that is only possible.
    fn row(
        &mut self,
        row: &Row,
        more: TypeId,
        mut cell: impl FnMut(&mut Self, TagCell) -> TagCell,
    ) -> Row {
        let mut map_tag = |tag: &Tag| match tag {
            Tag::Present(argument) => Tag::Present(argument.map(|ty| self.ty(ty))),
            Tag::Possible(possible) => {
                let (args, cell) = (self.list(&possible.args), cell(self, possible.cell));
                Tag::Possible(PossibleTag { args, cell, ..*possible })
            }
            Tag::Absent => Tag::Absent,
        };
        let tags = row.tags.iter().map(|(name, tag)| (*name, map_tag(tag))).collect();
        let name = row.name.as_ref().and_then(|name| self.row_name(name));
        let fixed = row.fixed.map(|fixed| match fixed {
            Fixed::Univar(_) => Fixed::Univar(more),
            Fixed::Reified(path) => Fixed::Reified(self.path(Namespace::Type, path)),
            other => other,
        });
        Row { tags, more, closed: row.closed, fixed, name }
    }

    fn fields(&mut self, fields: &[FieldDecl]) -> List<FieldDecl> {
        fields.iter().map(|field| FieldDecl { ty: self.ty(field.ty), ..field.clone() }).collect()
    }

    fn constructor_args(&mut self, args: &ConstructorArgs) -> ConstructorArgs {
        match args {
            ConstructorArgs::Tuple(types) => ConstructorArgs::Tuple(self.list(types)),
            ConstructorArgs::Record(fields) => ConstructorArgs::Record(self.fields(fields)),
        }
    }

    fn type_decl_kind(&mut self, kind: &TypeDeclKind) -> TypeDeclKind {
        match kind {
            TypeDeclKind::Abstract | TypeDeclKind::Open => kind.clone(),
            TypeDeclKind::Record(fields, repr) => TypeDeclKind::Record(self.fields(fields), *repr),
            TypeDeclKind::Variant(constructors, repr) => {
                let constructors = constructors.iter().map(|constructor| ConstructorDecl {
                    name: constructor.name,
                    args: self.constructor_args(&constructor.args),
                    result: constructor.result.map(|ty| self.ty(ty)),
                    meta: constructor.meta.clone(),
                });
                TypeDeclKind::Variant(constructors.collect(), *repr)
            }
        }
    }

    fn type_decl(&mut self, decl: &TypeDecl) -> TypeDecl {
        TypeDecl {
            params: self.list(&decl.params),
            kind: self.type_decl_kind(&decl.kind),
            manifest: decl.manifest.map(|ty| self.ty(ty)),
            ..decl.clone()
        }
    }

    fn extension(&mut self, decl: &ExtensionDecl) -> ExtensionDecl {
        ExtensionDecl {
            type_path: self.path(Namespace::Type, decl.type_path),
            type_params: self.list(&decl.type_params),
            args: self.constructor_args(&decl.args),
            result: decl.result.map(|ty| self.ty(ty)),
            ..decl.clone()
        }
    }

    fn class_signature(&mut self, signature: &ClassSignature) -> ClassSignature {
        let mut signature = signature.clone();
        signature.self_type = self.ty(signature.self_type);
        signature.self_row = self.ty(signature.self_row);
        for variable in signature.variables.values_mut() {
            variable.ty = self.ty(variable.ty);
        }
        for method in signature.methods.values_mut() {
            method.private = method.private.map(|cell| self.method_cell(cell));
            method.ty = self.ty(method.ty);
        }
        signature
    }

    /// Whether a class type may keep the name `path`, rather than be spelled out.
    fn keeps_class_name(&mut self, _path: Path) -> bool {
        true
    }

    fn class_type(&mut self, ty: &ClassType) -> ClassType {
        mlc_base::with_stack(|| match ty {
            ClassType::Constr(path, _, body) if !self.keeps_class_name(*path) => {
                self.class_type(body)
            }
            ClassType::Constr(path, args, body) => {
                let (path, args) = (self.path(Namespace::ClassType, *path), self.list(args));
                ClassType::Constr(path, args, Rc::new(self.class_type(body)))
            }
            ClassType::Signature(signature) => {
                ClassType::Signature(Rc::new(self.class_signature(signature)))
            }
            ClassType::Arrow(label, param, body) => {
                ClassType::Arrow(*label, self.ty(*param), Rc::new(self.class_type(body)))
            }
        })
    }

    fn item(&mut self, item: &ItemKind) -> ItemKind {
        match item {
            ItemKind::Value(decl) => {
                ItemKind::Value(Rc::new(ValueDecl { ty: self.ty(decl.ty), ..(**decl).clone() }))
            }
            ItemKind::Type(decl) => ItemKind::Type(Rc::new(self.type_decl(decl))),
            ItemKind::Extension(decl) => ItemKind::Extension(Rc::new(self.extension(decl))),
            ItemKind::Module(decl) => {
                let ty = self.module_type(&decl.ty);
                ItemKind::Module(Rc::new(ModuleDecl { ty, ..(**decl).clone() }))
            }
            ItemKind::ModuleType(decl) => {
                let ty = decl.ty.as_ref().map(|ty| self.module_type(ty));
                ItemKind::ModuleType(Rc::new(ModuleTypeDecl { ty, meta: decl.meta.clone() }))
            }
            ItemKind::Class(decl) => ItemKind::Class(Rc::new(ClassDecl {
                params: self.list(&decl.params),
                ty: self.class_type(&decl.ty),
                path: self.path(Namespace::Type, decl.path),
                constructor: decl.constructor.map(|ty| self.ty(ty)),
                ..(**decl).clone()
            })),
            ItemKind::ClassType(decl) => ItemKind::ClassType(Rc::new(ClassTypeDecl {
                params: self.list(&decl.params),
                ty: self.class_type(&decl.ty),
                path: self.path(Namespace::Type, decl.path),
                hash_type: Rc::new(self.type_decl(&decl.hash_type)),
                ..(**decl).clone()
            })),
        }
    }
}
