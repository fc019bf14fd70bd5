//! Removal of identifiers that go out of scope, such as an anonymous argument of a functor.

use std::rc::Rc;

use mlc_base::{HashMap, HashSet, Ident, with_stack};

use crate::map::Mapper;
use crate::*;

/// Which way to approximate a module type that mentions a vanishing identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approximation {
    Supertype,
    Subtype,
    Exact,
}

impl Approximation {
    fn flip(self) -> Approximation {
        match self {
            Approximation::Supertype => Approximation::Subtype,
            Approximation::Subtype => Approximation::Supertype,
            Approximation::Exact => Approximation::Exact,
        }
    }
}

struct Eliminator<'a> {
    types: &'a mut Types,
    env: Env,
    idents: &'a HashSet<Ident>,
    through_private: bool,
    copies: HashMap<TypeId, TypeId>,
    /// The keys of `copies` in order, to forget those of an attempt that failed.
    copied: Vec<TypeId>,
    /// The identifier that the current attempt could not remove.
    stuck: Option<Ident>,
}

impl Types {
    /// An equal type that does not mention `idents`, or else the one that cannot be removed.
    pub fn eliminate(&mut self, env: Env, idents: &[Ident], ty: TypeId) -> Result<TypeId, Ident> {
        let idents = idents.iter().copied().collect();
        Eliminator::new(self, env, &idents).attempt(|this| this.ty(ty))
    }

    pub fn eliminate_in_item(
        &mut self,
        env: Env,
        idents: &HashSet<Ident>,
        way: Approximation,
        item: &Item,
    ) -> Result<Item, Ident> {
        Eliminator::new(self, env, idents).approximate_item(way, item)
    }

    pub fn eliminate_in_module_type(
        &mut self,
        env: Env,
        idents: &[Ident],
        way: Approximation,
        ty: &ModuleType,
    ) -> Result<ModuleType, Ident> {
        let idents = idents.iter().copied().collect();
        Eliminator::new(self, env, &idents).approximate(way, ty)
    }
}

impl<'a> Eliminator<'a> {
    fn new(types: &'a mut Types, env: Env, idents: &'a HashSet<Ident>) -> Self {
        let (copies, copied) = Default::default();
        Eliminator { types, env, idents, through_private: false, copies, copied, stuck: None }
    }

    fn vanishing(&self, path: Path) -> Option<Ident> {
        self.types.find_in_path(path, &|ident| self.idents.contains(&ident))
    }

    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Result<T, Ident> {
        let (outer, known) = (self.stuck.take(), self.copied.len());
        let result = step(self);
        let Some(ident) = std::mem::replace(&mut self.stuck, outer) else { return Ok(result) };
        for ty in self.copied.drain(known..) {
            self.copies.remove(&ty);
        }
        Err(ident)
    }

    fn remember(&mut self, ty: TypeId, copy: TypeId) {
        self.copies.insert(ty, copy);
        self.copied.push(ty);
    }

    fn copy_into(&mut self, ty: TypeId, copy: TypeId) {
        let kind = match self.types.kind(ty) {
            TypeKind::Variant(_) => {
                let row = self.types.row_of(ty);
                let more = if self.types.is_static_row(&row) {
                    self.types.new_type_at(GENERIC, TypeKind::Nil)
                } else {
                    self.ty(row.more)
                };
                let row =
                    Row { fixed: row.fixed.filter(|f| !matches!(f, Fixed::Reified(_))), ..row };
                TypeKind::Variant(Rc::new(self.row(&row, more, |_, cell| cell)))
            }
            kind @ TypeKind::Constr(..) => match self.attempt(|this| this.kind(&kind)) {
                Ok(kind) => kind,
                Err(ident) => return self.copy_expansion(ty, copy, ident),
            },
            kind => self.kind(&kind),
        };
        self.types.nodes[copy.0 as usize].kind = kind;
    }

    fn copy_expansion(&mut self, ty: TypeId, copy: TypeId, ident: Ident) {
        let expansion = match self.through_private {
            true => self.types.expand_once_private(self.env, ty),
            false => self.types.expand_once(self.env, ty),
        };
        match expansion.map(|expansion| self.attempt(|this| this.ty(expansion))) {
            Some(Ok(expansion)) => self.types.link(copy, expansion),
            Some(Err(other)) => self.stuck = Some(other),
            None => self.stuck = Some(ident),
        }
    }

    fn approximate_type_decl(
        &mut self,
        way: Approximation,
        decl: &TypeDecl,
    ) -> Result<TypeDecl, Ident> {
        let may_forget = way == Approximation::Supertype;
        let params = self.attempt(|this| this.list(&decl.params))?;
        let kind = match self.attempt(|this| this.type_decl_kind(&decl.kind)) {
            Err(_) if may_forget => TypeDeclKind::Abstract,
            kind => kind?,
        };
        let mut private = decl.private;
        let manifest = match self.attempt(|this| decl.manifest.map(|ty| this.ty(ty))) {
            Err(_) if may_forget => {
                self.through_private = true;
                let manifest = self.attempt(|this| decl.manifest.map(|ty| this.ty(ty)));
                self.through_private = false;
                private |= manifest.is_ok();
                manifest.unwrap_or(None)
            }
            manifest => manifest?,
        };
        private |= manifest.is_some_and(|ty| self.types.has_private_row(ty));
        Ok(TypeDecl { params, kind, manifest, private, ..decl.clone() })
    }

    /// The extended type must still have a name.
    fn rename_extended_type(&mut self, decl: &ExtensionDecl) -> Result<ExtensionDecl, Ident> {
        let Some(ident) = self.vanishing(decl.type_path) else { return Ok(decl.clone()) };
        let extended = self.types.generic_constr(decl.type_path, decl.type_params.clone());
        let extended = self.attempt(|this| this.ty(extended))?;
        let TypeKind::Constr(type_path, type_params) = self.types.kind(extended) else {
            return Err(ident);
        };
        Ok(ExtensionDecl { type_path, type_params, ..decl.clone() })
    }

    fn approximate_item(&mut self, way: Approximation, item: &Item) -> Result<Item, Ident> {
        self.copies.clear();
        let kind = match &item.kind {
            ItemKind::Type(decl) => ItemKind::Type(Rc::new(self.approximate_type_decl(way, decl)?)),
            ItemKind::Extension(decl) => {
                let decl = self.rename_extended_type(decl)?;
                ItemKind::Extension(Rc::new(self.attempt(|this| this.extension(&decl))?))
            }
            ItemKind::Module(decl) => {
                let ty = self.approximate(way, &decl.ty)?;
                let present = decl.present || !matches!(ty, ModuleType::Alias(_));
                ItemKind::Module(Rc::new(ModuleDecl { ty, present, meta: decl.meta.clone() }))
            }
            ItemKind::ModuleType(decl) => {
                let exact = decl.ty.as_ref().map(|ty| self.approximate(Approximation::Exact, ty));
                let ty = exact.transpose()?;
                ItemKind::ModuleType(Rc::new(ModuleTypeDecl { ty, meta: decl.meta.clone() }))
            }
            other => self.attempt(|this| this.item(other))?,
        };
        Ok(Item { kind, ..*item })
    }

    fn approximate(&mut self, way: Approximation, ty: &ModuleType) -> Result<ModuleType, Ident> {
        let outer_env = self.env;
        let result = with_stack(|| self.approximate_in_env(way, ty));
        self.env = outer_env;
        result
    }

    fn approximate_in_env(
        &mut self,
        way: Approximation,
        ty: &ModuleType,
    ) -> Result<ModuleType, Ident> {
        match ty {
            ModuleType::Ident(path) => {
                let Some(ident) = self.vanishing(*path) else { return Ok(ty.clone()) };
                let decl = self.types.find_module_type(self.env, *path).ok_or(ident)?;
                self.approximate(way, decl.ty.as_ref().ok_or(ident)?)
            }
            ModuleType::Alias(path) => {
                let Some(ident) = self.vanishing(*path) else { return Ok(ty.clone()) };
                let target = self.types.normalize_module_path(self.env, *path);
                if target != *path {
                    return self.approximate(way, &ModuleType::Alias(target));
                }
                let decl = self.types.find_module(self.env, *path).ok_or(ident)?;
                self.approximate(way, &decl.ty)
            }
            ModuleType::Signature(signature) => {
                // Its binders may be among those that vanish, as they are shared with a copy.
                let signature =
                    self.types.substitute_signature(&Subst::default(), Rescope::Keep, signature);
                self.env = self.types.add_signature(self.env, &signature);
                let items = self.types.items(&signature);
                let items = items.iter().map(|item| self.approximate_item(way, item));
                Ok(ModuleType::Signature(Signature::new(items.collect::<Result<_, _>>()?)))
            }
            ModuleType::Functor(functor) => {
                let mut param = FunctorParam::Unit;
                if let FunctorParam::Named(ident, ty) = &functor.param {
                    param = FunctorParam::Named(*ident, self.approximate(way.flip(), ty)?);
                    if let Some(ident) = ident {
                        self.env = self.types.add_plain_parameter(self.env, *ident, ty);
                    }
                }
                let result = self.approximate(way, &functor.result)?;
                Ok(ModuleType::Functor(Rc::new(FunctorType { param, result })))
            }
        }
    }
}

impl Mapper for Eliminator<'_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        let ty = self.types.repr(ty);
        if self.stuck.is_some()
            || matches!(self.types.kind_ref(ty), TypeKind::Var(_) | TypeKind::Univar(_))
        {
            return ty;
        }
        if let Some(&copy) = self.copies.get(&ty) {
            return copy;
        }
        let copy = self.types.new_var_at(GENERIC);
        self.remember(ty, copy);
        with_stack(|| self.copy_into(ty, copy));
        copy
    }

    fn path(&mut self, namespace: Namespace, mut path: Path) -> Path {
        if namespace == Namespace::ModuleType && self.vanishing(path).is_some() {
            path = self.types.normalize_module_type_path(self.env, path);
        }
        self.stuck = self.stuck.or(self.vanishing(path));
        path
    }

    fn row_name(&mut self, name: &RowName) -> Option<RowName> {
        let args = self.attempt(|this| this.list(&name.args)).ok()?;
        self.vanishing(name.path).is_none().then_some(RowName { path: name.path, args })
    }

    fn keeps_class_name(&mut self, path: Path) -> bool {
        self.vanishing(path).is_none()
    }
}
