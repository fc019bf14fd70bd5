//! Look-ups by name. They mark what they find as used, queue `Notice`s, and fail with a complete
//! message, spelling hint included.

use std::rc::Rc;

use mlc_base::{Diagnostic, Ident, Span, Symbol, with_stack};
use mlc_syntax::{Lid, Longident};
use smallvec::SmallVec;

use super::module::{Shape, Structure};
use super::{Binding, Entry, Module};
use crate::*;

pub type Lookup<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug)]
pub enum Notice {
    /// A declaration with an alert was named. `what` reads like "module Foo" or "List.f".
    Alert { span: Span, what: String, alert: Alert },
    /// A name was found through this `open`, which hides another binding of it (warnings 44, 45).
    Shadowing { open: Uid, namespace: Namespace, name: Symbol },
}

/// Where a name is bound.
#[derive(Clone)]
pub(super) enum Place {
    Frame(Env),
    /// `open` is the frame that opens the structure, or `Env::EMPTY` for a qualified name.
    Member {
        structure: Rc<Structure>,
        index: u32,
        open: Env,
    },
}

pub(super) type Places = SmallVec<[Place; 2]>;

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        let identity = |place: &Place| match *place {
            Place::Frame(frame) => (frame, None),
            Place::Member { ref structure, index, open } => {
                (open, Some((Rc::as_ptr(structure), index)))
            }
        };
        identity(self) == identity(other)
    }
}

/// Defines the look-up of the items of one namespace.
macro_rules! lookup {
    ($method:ident, $namespace:ident, $decl:ty, $entry:ident => $result:expr) => {
        pub fn $method(
            &mut self,
            env: Env,
            name: &Longident,
            span: Span,
        ) -> Lookup<(Path, Rc<$decl>)> {
            match self.lookup(env, Namespace::$namespace, name, span)? {
                (path, Entry::$namespace($entry)) => Ok((path, $result)),
                _ => Err(self.unbound(env, Namespace::$namespace, name, span)),
            }
        }
    };
}

impl Types {
    lookup!(lookup_value, Value, ValueDecl, decl => decl);
    lookup!(lookup_type, Type, TypeDecl, entry => entry.decl.clone());
    lookup!(lookup_module, Module, ModuleDecl, module => module.decl.clone());
    lookup!(lookup_module_type, ModuleType, ModuleTypeDecl, decl => decl);
    lookup!(lookup_class, Class, ClassDecl, decl => decl);
    lookup!(lookup_class_type, ClassType, ClassTypeDecl, decl => decl);

    /// The first `limit` bindings of a simple name, innermost first.
    fn places(&mut self, env: Env, namespace: Namespace, name: Symbol, limit: usize) -> Places {
        let local = self.scopes.frames_binding(env, (namespace, name));
        let local: SmallVec<[Env; 4]> = local.iter().rev().take(limit).copied().collect();
        let mut local = local.into_iter().peekable();
        let mut places = Places::new();
        let mut last_open = self.scopes.frame(env).last.open;
        loop {
            while let Some(frame) = local.next_if(|frame| frame.0 > last_open.0) {
                match &self.scopes.frame(frame).binding {
                    Binding::IndexedOpen(structure, _) => {
                        places.extend(members(structure, namespace, name, frame).take(limit))
                    }
                    _ => places.push(Place::Frame(frame)),
                }
            }
            let frame = self.scopes.frame(last_open);
            let (Binding::Open(structure, _), true) = (&frame.binding, places.len() < limit) else {
                return places;
            };
            let (inner, module, outer) = (places.len(), structure.path, frame.parent);
            places.extend(members(structure, namespace, name, last_open).take(limit));
            let is_initial = outer == Env::INITIAL && namespace == Namespace::Module;
            if is_initial && places.len() > inner && self.yields_to_unit(module, name) {
                places.truncate(inner);
            }
            last_open = self.scopes.frame(outer).last.open;
        }
    }

    /// The user's own units hide the modules of the Stdlib that is opened by default.
    fn yields_to_unit(&mut self, opened: Path, name: Symbol) -> bool {
        self.path_ident(opened).is_some_and(|unit| unit.name == "Stdlib")
            && !self.units.loader.is_hidden(name)
            && self.unit_exists(name)
    }

    pub(super) fn places_of(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: &Longident,
        limit: usize,
    ) -> Lookup<Places> {
        match name {
            Longident::Ident(name) => Ok(self.places(env, namespace, *name, limit)),
            Longident::Dot(prefix, name) => {
                let structure = self.lookup_structure(env, prefix)?;
                Ok(members(&structure, namespace, name.value, Env::EMPTY).take(limit).collect())
            }
            Longident::Apply(..) => Ok(Places::new()),
        }
    }

    /// The mark of the `open` that brings the place in scope, or `Uid::NONE`.
    pub(super) fn open_of(&self, place: &Place) -> Uid {
        let Place::Member { open, .. } = *place else { return Uid::NONE };
        match self.scopes.frame(open).binding {
            Binding::Open(_, uid) | Binding::IndexedOpen(_, uid) => uid,
            _ => Uid::NONE,
        }
    }

    /// `None` for a forbidden module.
    pub(super) fn entry_at(&mut self, place: &Place) -> Option<Entry> {
        match place {
            Place::Member { structure, index, .. } => Some(structure.entry(self, *index)),
            Place::Frame(frame) => match &self.scopes.frame(*frame).binding {
                Binding::Item(_, entry, _) => Some(entry.clone()),
                _ => None,
            },
        }
    }

    fn is_unavailable(&mut self, place: &Place) -> bool {
        let entry = matches!(place, Place::Frame(_)).then(|| self.entry_at(place)).flatten();
        matches!(entry, Some(Entry::Value(decl)) if matches!(decl.kind, ValueKind::Unavailable(_)))
    }

    fn path_at(&mut self, place: &Place, name: Symbol) -> Option<Path> {
        match place {
            Place::Member { structure, .. } => Some(self.dot_path(structure.path, name)),
            Place::Frame(frame) => match self.scopes.frame(*frame).binding {
                Binding::Item(ident, ..) => Some(self.ident_path(ident)),
                _ => None,
            },
        }
    }

    fn lookup(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Entry)> {
        let places = self.places_of(env, namespace, name, 1)?;
        let (path, entry) = match (places.first(), name) {
            (Some(place), _) => self.take_from(env, place, name.last(), span)?,
            (None, Longident::Apply(functor, argument)) => {
                let module = self.lookup_application(env, functor, argument, span)?;
                (module.path, Entry::Module(module))
            }
            (None, Longident::Ident(unit))
                if namespace == Namespace::Module && !self.units.loader.is_hidden(*unit) =>
            {
                let loaded =
                    self.unit(*unit).map_err(|message| Diagnostic::error(span, message))?;
                let module = loaded.ok_or_else(|| self.unbound(env, namespace, name, span))?;
                (module.path, Entry::Module(module))
            }
            (None, _) => return Err(self.unbound(env, namespace, name, span)),
        };
        self.mark_used(entry.meta().uid, Usage::USED);
        for &alert in &entry.meta().alerts {
            let prefix = if namespace == Namespace::Module { "module " } else { "" };
            let what = format!("{prefix}{}", self.path_name(path));
            self.notices.push(Notice::Alert { span, what, alert });
        }
        Ok((path, entry))
    }

    fn take_from(
        &mut self,
        env: Env,
        place: &Place,
        name: Symbol,
        span: Span,
    ) -> Lookup<(Path, Entry)> {
        let (Some(path), Some(mut entry)) = (self.path_at(place, name), self.entry_at(place))
        else {
            let message = format!(
                "This refers to the recursive module {name} too early: its type is not known yet"
            );
            return Err(Diagnostic::error(span, message));
        };
        let open = self.open_of(place);
        match (place, &entry) {
            _ if open != Uid::NONE => {
                self.mark_used(open, Usage::USED);
                let namespace = entry.namespace();
                let hidden = self.places(env, namespace, name, 2).into_iter().nth(1);
                if hidden.is_some_and(|place| !self.is_unavailable(&place)) {
                    self.notices.push(Notice::Shadowing { open, namespace, name });
                }
            }
            (Place::Frame(frame), Entry::Value(decl))
                if frame.0 < self.scopes.frame(env).last.isolation.0 =>
            {
                let key = (self.scopes.frame(env).last.isolation, self.repr(decl.ty));
                let known = self.scopes.isolated_types.get(&key).copied();
                let ty = known.unwrap_or_else(|| self.duplicate(decl.ty));
                self.scopes.isolated_types.insert(key, ty);
                entry = Entry::Value(Rc::new(ValueDecl { ty, ..(**decl).clone() }));
            }
            _ => {}
        }
        Ok((path, entry))
    }

    fn lookup_module_entry(&mut self, env: Env, name: &Lid) -> Lookup<Rc<Module>> {
        match with_stack(|| self.lookup(env, Namespace::Module, &name.value, name.span))? {
            (_, Entry::Module(module)) => Ok(module),
            _ => Err(self.unbound(env, Namespace::Module, &name.value, name.span)),
        }
    }

    pub(super) fn lookup_structure(&mut self, env: Env, name: &Lid) -> Lookup<Rc<Structure>> {
        let module = self.lookup_module_entry(env, name)?;
        match module.shape(self) {
            Shape::Structure(structure) => Ok(structure.clone()),
            shape => Err(self.wrong_shape(name, shape, "so it has no components")),
        }
    }

    fn wrong_shape(&self, name: &Lid, shape: &Shape, consequence: &str) -> Box<Diagnostic> {
        let what = match shape {
            Shape::Structure(_) => "a structure".to_string(),
            Shape::Functor(functor) if matches!(functor.ty.param, FunctorParam::Unit) => {
                "a generative functor".to_string()
            }
            Shape::Functor(_) => "a functor".to_string(),
            Shape::Abstract => "abstract".to_string(),
            Shape::Missing(path) => {
                format!("an alias of the missing module {}", self.path_name(*path))
            }
        };
        Diagnostic::error(name.span, format!("The module {} is {what}, {consequence}", name.value))
    }

    fn lookup_application(
        &mut self,
        env: Env,
        functor: &Lid,
        argument: &Lid,
        span: Span,
    ) -> Lookup<Rc<Module>> {
        let module = self.lookup_module_entry(env, functor)?;
        let argument_module = self.lookup_module_entry(env, argument)?;
        let shape = module.shape(self);
        let applied = module.apply(self, env, argument_module.path);
        let (Shape::Functor(shape), Some(applied)) = (shape, applied) else {
            return Err(self.wrong_shape(functor, shape, "so it cannot be applied in a path"));
        };
        if let (FunctorParam::Named(_, expected), Some(check)) =
            (&shape.ty.param, self.inclusion_check)
        {
            let aliasable = self.is_aliasable(env, argument_module.path);
            let found =
                self.strengthen(env, &argument_module.decl.ty, argument_module.path, aliasable);
            check(self, env, (&found, &[]), (expected, &[])).map_err(|mut error| {
                let (functor, argument) = (&functor.value, &argument.value);
                error.message =
                    format!("{argument} does not suit the functor {functor}.\n{}", error.message);
                error.span = span;
                error
            })?;
        }
        Ok(applied)
    }

    /// With `load` false, an unknown simple name is taken for a unit unread (`-no-alias-deps`).
    pub fn lookup_module_path(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
        load: bool,
    ) -> Lookup<Path> {
        match name.as_ident() {
            Some(unit) if !load && self.places(env, Namespace::Module, unit, 1).is_empty() => {
                Ok(self.ident_path(Ident::unit(unit)))
            }
            _ => Ok(self.lookup(env, Namespace::Module, name, span)?.0),
        }
    }

    /// What a simple name means, with no mark, notice or error. Not for constructors and labels.
    pub fn resolve_name(&mut self, env: Env, namespace: Namespace, name: Symbol) -> Option<Path> {
        let places = self.places(env, namespace, name, 1);
        self.path_at(places.first()?, name)
    }

    /// All that a simple name has meant, innermost first.
    pub(crate) fn resolve_all(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: Symbol,
    ) -> Vec<Path> {
        let places = self.places(env, namespace, name, usize::MAX);
        places.iter().filter_map(|place| self.path_at(place, name)).collect()
    }
}

fn members(
    structure: &Rc<Structure>,
    namespace: Namespace,
    name: Symbol,
    open: Env,
) -> impl Iterator<Item = Place> {
    let indices = structure.indices(namespace, name).iter().rev();
    indices.map(move |&index| Place::Member { structure: structure.clone(), index, open })
}
