//! Substitution of paths in types, declarations and module types.

use std::rc::Rc;

use mlc_base::{HashMap, Ident, with_stack};

use crate::map::Mapper;
use crate::signature::{Binders, Source};
use crate::*;

/// The scope of the new identifiers that a substituted signature binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rescope {
    Keep,
    To(Level),
}

/// A simultaneous replacement of paths; cheap to clone. A whole path is tried before its prefix.
#[derive(Clone, Default)]
pub struct Subst(Option<Rc<Layer>>);

struct Layer {
    rule: Rule,
    below: Subst,
}

enum Rule {
    Table(HashMap<(Namespace, Path), Replacement>),
    Rename(Rc<Binders>, Rc<Binders>),
    /// Turns each binder `x` into `path.x`.
    Prefix(Rc<Binders>, Path),
}

#[derive(Clone)]
enum Replacement {
    Path(Path),
    TypeFunction(List<TypeId>, TypeId),
    ModuleType(ModuleType),
}

impl std::fmt::Debug for Subst {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("<substitution>")
    }
}

impl Subst {
    /// Also for class and class type paths.
    pub fn add_type(&mut self, from: Path, to: Path) {
        self.add(Namespace::Type, from, Replacement::Path(to));
    }

    pub fn add_type_function(&mut self, from: Path, params: List<TypeId>, body: TypeId) {
        self.add(Namespace::Type, from, Replacement::TypeFunction(params, body));
    }

    pub fn add_module(&mut self, from: Path, to: Path) {
        self.add(Namespace::Module, from, Replacement::Path(to));
    }

    pub fn add_module_type(&mut self, from: Path, to: ModuleType) {
        let replacement = match to {
            ModuleType::Ident(path) => Replacement::Path(path),
            other => Replacement::ModuleType(other),
        };
        self.add(Namespace::ModuleType, from, replacement);
    }

    /// A table that clones share stays as it is. Merging those of like size keeps them few.
    fn add(&mut self, namespace: Namespace, from: Path, to: Replacement) {
        if let Some(Layer { rule: Rule::Table(table), .. }) = self.0.as_mut().and_then(Rc::get_mut)
        {
            table.insert((namespace, from), to);
            return;
        }
        let mut table = HashMap::from_iter([((namespace, from), to)]);
        let mut below = &*self;
        while let Some(Layer { rule: Rule::Table(older), below: further }) = below.0.as_deref()
            && older.len() <= 2 * table.len()
        {
            for (key, replacement) in older {
                table.entry(*key).or_insert_with(|| replacement.clone());
            }
            below = further;
        }
        *self = below.under(Rule::Table(table));
    }

    fn under(&self, rule: Rule) -> Subst {
        Subst(Some(Rc::new(Layer { rule, below: self.clone() })))
    }

    pub(crate) fn renaming(&self, from: Rc<Binders>, to: Rc<Binders>) -> Subst {
        self.under(Rule::Rename(from, to))
    }

    pub(crate) fn prefixing(binders: Rc<Binders>, module: Path) -> Subst {
        Subst::default().under(Rule::Prefix(binders, module))
    }

    fn find(&self, types: &mut Types, namespace: Namespace, path: Path) -> Option<Replacement> {
        if path.is_predefined() {
            return None;
        }
        let namespace = match namespace {
            Namespace::Class | Namespace::ClassType => Namespace::Type,
            other => other,
        };
        let ident = types.path_ident(path);
        let mut layers = std::iter::successors(self.0.as_deref(), |layer| layer.below.0.as_deref());
        layers.find_map(|layer| match &layer.rule {
            Rule::Table(table) => table.get(&(namespace, path)).cloned(),
            Rule::Rename(from, to) => {
                Some(Replacement::Path(types.ident_path(to.idents[from.index_of(ident?)?])))
            }
            Rule::Prefix(binders, module) => {
                binders.index_of(ident?)?;
                Some(Replacement::Path(types.dot_path(*module, ident?.name)))
            }
        })
    }
}

struct Substituter<'a> {
    types: &'a mut Types,
    subst: &'a Subst,
    scope: Rescope,
    copies: HashMap<TypeId, TypeId>,
}

impl Substituter<'_> {
    fn type_function(&mut self, path: Path) -> Option<(List<TypeId>, TypeId)> {
        match self.subst.find(self.types, Namespace::Type, path)? {
            Replacement::TypeFunction(params, body) => Some((params, body)),
            _ => None,
        }
    }

    /// Fills in `copy`, or links it to what `ty` becomes.
    fn copy_into(&mut self, ty: TypeId, copy: TypeId) {
        let kind = match self.types.private_row_owner(ty) {
            Some((path, args)) => TypeKind::Constr(path, args),
            None => self.types.kind(ty),
        };
        if let TypeKind::Constr(path, args) = &kind
            && let Some((params, body)) = self.type_function(*path)
        {
            let args = self.list(args);
            let applied = self.types.apply_at(Env::INITIAL, GENERIC, &params, body, &args);
            return self.types.link(copy, applied.unwrap_or(body));
        }
        let kind = match kind {
            TypeKind::Variant(_) => match self.copy_row(self.types.row_of(ty), copy) {
                Ok(row) => TypeKind::Variant(Rc::new(row)),
                Err(earlier) => return self.types.link(copy, earlier),
            },
            _ => self.kind(&kind),
        };
        self.types.nodes[copy.0 as usize].kind = kind;
    }

    /// Fails with the copy of a variant over the same row variable, if there is one.
    fn copy_row(&mut self, row: Row, copy: TypeId) -> Result<Row, TypeId> {
        let end = self.types.kind(row.more);
        let is_variable = matches!(end, TypeKind::Var(_) | TypeKind::Univar(_));
        if is_variable && let Some(earlier) = self.copies.insert(row.more, copy) {
            return Err(earlier);
        }
        let shared = is_variable
            && self.types.level_of(row.more) != GENERIC
            && !self.types.is_static_row(&row);
        let more = match end {
            TypeKind::Var(_) if !shared => self.types.new_type_at(GENERIC, end),
            _ => self.ty(row.more),
        };
        let cell = |this: &mut Self, cell| {
            if !shared {
                return this.types.new_tag_cell();
            }
            this.types.substituted_tags.extend(this.subst.0.is_some().then_some(cell));
            cell
        };
        Ok(self.row(&row, more, cell))
    }
}

impl Mapper for Substituter<'_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        let ty = self.types.repr(ty);
        match self.types.kind_ref(ty) {
            TypeKind::Var(_) | TypeKind::Univar(_) => return ty,
            TypeKind::Field(method, _)
                if method.name == DUMMY_METHOD
                    && self.types.level_of(ty) != GENERIC
                    && self.types.is_present(*method) =>
            {
                return ty;
            }
            _ => {}
        }
        if let Some(&copy) = self.copies.get(&ty) {
            return copy;
        }
        let copy = self.types.new_var_at(GENERIC);
        self.types.nodes[copy.0 as usize].scope = self.types.scope_of(ty);
        self.copies.insert(ty, copy);
        with_stack(|| self.copy_into(ty, copy));
        copy
    }

    fn path(&mut self, namespace: Namespace, path: Path) -> Path {
        self.types.substitute_path(self.subst, namespace, path)
    }

    fn row_name(&mut self, name: &RowName) -> Option<RowName> {
        if self.type_function(name.path).is_some() {
            return None;
        }
        Some(RowName { path: self.path(Namespace::Type, name.path), args: self.list(&name.args) })
    }

    fn module_type(&mut self, ty: &ModuleType) -> ModuleType {
        self.types.substitute_module_type(self.subst, self.scope, ty)
    }
}

impl Types {
    fn substituter<'a>(&'a mut self, subst: &'a Subst, scope: Rescope) -> Substituter<'a> {
        Substituter { types: self, subst, scope, copies: HashMap::default() }
    }

    /// The result is generic but for the variables, which it shares with `ty`.
    pub fn substitute(&mut self, subst: &Subst, ty: TypeId) -> TypeId {
        self.substituter(subst, Rescope::Keep).ty(ty)
    }

    pub fn substitute_path(&mut self, subst: &Subst, namespace: Namespace, path: Path) -> Path {
        if let Some(Replacement::Path(path)) = subst.find(self, namespace, path) {
            return path;
        }
        let kind = self.path_kind(path);
        let mut inner =
            |namespace, path| with_stack(|| self.substitute_path(subst, namespace, path));
        let substituted = match kind {
            PathKind::Ident(_) => return path,
            PathKind::Dot(parent, name) => PathKind::Dot(inner(Namespace::Module, parent), name),
            PathKind::Apply(functor, argument) => PathKind::Apply(
                inner(Namespace::Module, functor),
                inner(Namespace::Module, argument),
            ),
            PathKind::InlineRecord(ty, name) => {
                PathKind::InlineRecord(inner(Namespace::Type, ty), name)
            }
            PathKind::ExtensionRecord(extension) => {
                PathKind::ExtensionRecord(inner(Namespace::Constructor, extension))
            }
        };
        if substituted == kind { path } else { self.path(substituted) }
    }

    pub fn substitute_item(&mut self, subst: &Subst, item: &ItemKind) -> ItemKind {
        self.substitute_item_in(subst, Rescope::Keep, item)
    }

    pub(crate) fn substitute_item_in(
        &mut self,
        subst: &Subst,
        scope: Rescope,
        item: &ItemKind,
    ) -> ItemKind {
        self.substituter(subst, scope).item(item)
    }

    pub fn substitute_type_decl(&mut self, subst: &Subst, decl: &TypeDecl) -> TypeDecl {
        self.substituter(subst, Rescope::Keep).type_decl(decl)
    }

    pub fn substitute_class_type(&mut self, subst: &Subst, ty: &ClassType) -> ClassType {
        self.substituter(subst, Rescope::Keep).class_type(ty)
    }

    /// Lazy: constant time until the items are read.
    pub fn substitute_module_type(
        &mut self,
        subst: &Subst,
        scope: Rescope,
        ty: &ModuleType,
    ) -> ModuleType {
        match ty {
            ModuleType::Ident(path) => match subst.find(self, Namespace::ModuleType, *path) {
                Some(Replacement::ModuleType(ty)) => ty,
                _ => ModuleType::Ident(self.substitute_path(subst, Namespace::ModuleType, *path)),
            },
            ModuleType::Alias(path) => {
                ModuleType::Alias(self.substitute_path(subst, Namespace::Module, *path))
            }
            ModuleType::Signature(signature) => {
                ModuleType::Signature(self.substitute_signature(subst, scope, signature))
            }
            ModuleType::Functor(functor) => with_stack(|| {
                let mut inner = subst.clone();
                let param = match &functor.param {
                    FunctorParam::Unit => FunctorParam::Unit,
                    FunctorParam::Named(ident, ty) => {
                        let renamed = ident.map(|ident| self.rename(ident, Rescope::Keep));
                        if let Some((from, to)) = ident.zip(renamed) {
                            inner.add_module(self.ident_path(from), self.ident_path(to));
                        }
                        FunctorParam::Named(renamed, self.substitute_module_type(subst, scope, ty))
                    }
                };
                let result = self.substitute_module_type(&inner, scope, &functor.result);
                ModuleType::Functor(Rc::new(FunctorType { param, result }))
            }),
        }
    }

    /// Renames all that the signature binds.
    pub fn substitute_signature(
        &mut self,
        subst: &Subst,
        scope: Rescope,
        signature: &Signature,
    ) -> Signature {
        Signature::from_source(Source::Substituted(signature.clone(), subst.clone(), scope))
    }

    pub(crate) fn rename(&mut self, ident: Ident, scope: Rescope) -> Ident {
        let scope = match scope {
            Rescope::Keep => self.ident_scope(ident),
            Rescope::To(scope) => scope,
        };
        self.fresh_ident(ident.name, scope)
    }
}
