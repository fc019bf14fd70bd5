//! What lies inside a module, as seen from outside: its items, under its path.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use mlc_base::{HashMap, Symbol, with_stack};

use super::Entry;
use crate::signature::Layout;
use crate::*;

pub(crate) struct Module {
    pub path: Path,
    pub decl: Rc<ModuleDecl>,
    pub is_parameter: bool,
    /// For an alias, its target; or, past other aliases that take no field, theirs.
    pub(super) target: Option<Path>,
    /// Where its type makes sense.
    env: Env,
    shape: OnceCell<Shape>,
    /// Set while the shape is sought, in case ill-formed recursive modules lead back here.
    resolving: Cell<bool>,
}

pub(super) enum Shape {
    Structure(Rc<Structure>),
    Functor(Functor),
    Abstract,
    /// An alias of a unit that cannot be found.
    Missing(Path),
}

pub(super) struct Structure {
    pub path: Path,
    pub layout: Rc<Layout>,
    env: Env,
    signature: Signature,
    prefix: Subst,
    entries: Box<[OnceCell<Entry>]>,
}

pub(super) struct Functor {
    pub ty: Rc<FunctorType>,
    applications: RefCell<HashMap<Path, Rc<Module>>>,
}

impl Module {
    pub fn new(
        types: &Types,
        env: Env,
        path: Path,
        decl: Rc<ModuleDecl>,
        is_parameter: bool,
    ) -> Rc<Module> {
        let further = |target| match types.scopes.entry_of(env, types.path_ident(target)?)? {
            Entry::Module(module) if !module.decl.present => module.target,
            _ => None,
        };
        let target = match decl.ty {
            ModuleType::Alias(target) => further(target).or(Some(target)),
            _ => None,
        };
        let (shape, resolving) = Default::default();
        Rc::new(Module { path, decl, is_parameter, target, env, shape, resolving })
    }

    /// That of its declaration, but an alias names `target`.
    pub(super) fn ty(&self) -> ModuleType {
        self.target.map_or_else(|| self.decl.ty.clone(), ModuleType::Alias)
    }

    /// An alias needs no strengthening: its types expand when their paths are normalised.
    pub(super) fn shape(&self, types: &mut Types) -> &Shape {
        if self.shape.get().is_none() && !self.resolving.replace(true) {
            let shape = match with_stack(|| types.follow_aliases(self.env, &self.ty())).0 {
                ModuleType::Signature(signature) => {
                    Shape::Structure(Structure::new(types, self.env, self.path, signature))
                }
                ModuleType::Functor(ty) => {
                    Shape::Functor(Functor { ty, applications: RefCell::default() })
                }
                ModuleType::Ident(_) => Shape::Abstract,
                ModuleType::Alias(path) => Shape::Missing(path),
            };
            return self.shape.get_or_init(|| shape);
        }
        self.shape.get().unwrap_or(&Shape::Abstract)
    }

    pub(super) fn submodule(&self, types: &mut Types, name: Symbol) -> Option<Rc<Module>> {
        let Shape::Structure(structure) = self.shape(types) else { return None };
        match structure.member(types, Namespace::Module, name)? {
            Entry::Module(module) => Some(module),
            _ => None,
        }
    }

    /// `F(X)`, with no check that `X` suits `F`.
    pub(super) fn apply(&self, types: &mut Types, env: Env, argument: Path) -> Option<Rc<Module>> {
        let Shape::Functor(functor) = self.shape(types) else { return None };
        let FunctorParam::Named(param, _) = functor.ty.param else { return None };
        let mut applications = functor.applications.borrow_mut();
        let module = applications.entry(argument).or_insert_with(|| {
            let mut subst = Subst::default();
            if let Some(param) = param {
                subst.add_module(types.ident_path(param), argument);
            }
            let path = types.apply_path(self.path, argument);
            let scope = Rescope::To(types.path_scope(path));
            let ty = types.substitute_module_type(&subst, scope, &functor.ty.result);
            Module::new(types, env, path, ModuleDecl::plain(ty), false)
        });
        Some(module.clone())
    }
}

impl Structure {
    fn new(types: &mut Types, env: Env, path: Path, signature: Signature) -> Rc<Structure> {
        let outline = signature.outline(types);
        let (layout, binders) = (outline.layout.clone(), outline.binders.clone());
        let entries = binders.idents.iter().map(|_| OnceCell::new()).collect();
        let prefix = Subst::prefixing(binders, path);
        Rc::new(Structure { path, layout, env, signature, prefix, entries })
    }

    /// The items that bind the name, in order.
    pub fn indices(&self, namespace: Namespace, name: Symbol) -> &[u32] {
        self.layout.index.get(&(namespace, name)).map_or(&[], |indices| indices)
    }

    pub fn entry(&self, types: &mut Types, index: u32) -> Entry {
        let derive = || {
            let item = self.signature.item(types, index as usize);
            let kind = types.substitute_item(&self.prefix, &item.kind);
            types.entry(self.env, kind, |types| types.dot_path(self.path, item.ident.name))
        };
        self.entries[index as usize].get_or_init(derive).clone()
    }

    pub fn member(&self, types: &mut Types, namespace: Namespace, name: Symbol) -> Option<Entry> {
        Some(self.entry(types, *self.indices(namespace, name).last()?))
    }
}
