//! Typing environments: a tree of frames, each of which adds one binding to its parent.
//!
//! One hash table holds the names of one branch, and moves to another when a look-up needs it, as
//! in Baker's shallow binding. The checker goes depth first, so each step takes constant time.

mod candidates;
mod find;
mod lookup;
mod module;
mod unbound;

use std::rc::Rc;

use candidates::Namesakes;
pub use candidates::{Candidate, Wanted};
pub use lookup::{Lookup, Notice};
use mlc_base::{HashMap, Ident, Symbol};
pub(crate) use module::Module;
use module::Structure;
use smallvec::SmallVec;

use crate::members::TypeEntry;
use crate::store::USUAL_TABLE_LENGTH;
use crate::*;

/// A typing environment: persistent, and only a number. Read and extend it through `Types`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Env(u32);

impl Env {
    pub(crate) const EMPTY: Env = Env(0);
    /// The predefined types and exceptions, and the units that the loader finds.
    pub const INITIAL: Env = Env((predefined::TYPES.len() + PREDEFINED_EXCEPTIONS.len()) as u32);
}

/// An item, with what has been derived from it.
#[derive(Clone)]
pub(crate) enum Entry {
    Value(Rc<ValueDecl>),
    Type(Rc<TypeEntry>),
    Extension(Rc<Constructor>),
    Module(Rc<Module>),
    ModuleType(Rc<ModuleTypeDecl>),
    Class(Rc<ClassDecl>),
    ClassType(Rc<ClassTypeDecl>),
}

enum Binding {
    /// See `Types::isolate_values`. Also the root of the tree.
    Isolation,
    /// With the frame that last bound the same identifier.
    Item(Ident, Entry, Env),
    ForbiddenModule(Symbol),
    /// Each look-up that comes by searches it.
    Open(Rc<Structure>, Uid),
    /// Its names are entered one by one, so that look-ups need not search it.
    IndexedOpen(Rc<Structure>, Uid),
    Equation(Rc<TypeEntry>),
}

/// The innermost frames of some kinds, or `Env::EMPTY`.
#[derive(Clone, Copy)]
struct Landmarks {
    open: Env,
    equation: Env,
    isolation: Env,
    /// How many frames are `Binding::Open`.
    open_count: u32,
}

/// Past this many in one scope, an `open` costs less if its names are entered.
const MOST_SEARCHED_OPENS: u32 = 48;

struct Frame {
    parent: Env,
    /// An ancestor, chosen so that any other is a logarithmic number of steps away.
    jump: Env,
    depth: u32,
    last: Landmarks,
    binding: Binding,
}

pub(crate) struct Scopes {
    frames: Vec<Frame>,
    /// The environment that `names` describes.
    focus: Env,
    /// The frames that bind each name, outermost first.
    names: HashMap<(Namespace, Symbol), SmallVec<[Env; 4]>>,
    /// By stamp, the frame that last bound each identifier.
    latest: Vec<Env>,
    /// The entries of inline records, by the address of their declaration, which they keep alive.
    inline_records: HashMap<*const TypeDecl, Rc<TypeEntry>>,
    /// By the frame of `isolate_values`, the copy of the type of an older value.
    isolated_types: HashMap<(Env, TypeId), TypeId>,
    /// For the names of constructors and fields that many types share.
    namesakes: HashMap<(Namespace, Symbol), Namesakes>,
}

impl Entry {
    fn namespace(&self) -> Namespace {
        match self {
            Entry::Value(_) => Namespace::Value,
            Entry::Type(_) => Namespace::Type,
            Entry::Extension(_) => Namespace::Constructor,
            Entry::Module(_) => Namespace::Module,
            Entry::ModuleType(_) => Namespace::ModuleType,
            Entry::Class(_) => Namespace::Class,
            Entry::ClassType(_) => Namespace::ClassType,
        }
    }

    fn meta(&self) -> &Meta {
        match self {
            Entry::Value(decl) => &decl.meta,
            Entry::Type(entry) => &entry.decl.meta,
            Entry::Extension(constructor) => &constructor.meta,
            Entry::Module(module) => &module.decl.meta,
            Entry::ModuleType(decl) => &decl.meta,
            Entry::Class(decl) => &decl.meta,
            Entry::ClassType(decl) => &decl.meta,
        }
    }
}

impl Binding {
    fn for_each_name(&self, mut visit: impl FnMut((Namespace, Symbol))) {
        match self {
            Binding::Item(ident, entry, _) => {
                visit((entry.namespace(), ident.name));
                if let Entry::Type(entry) = entry {
                    entry.decl.member_names().for_each(visit);
                }
            }
            Binding::ForbiddenModule(name) => visit((Namespace::Module, *name)),
            Binding::IndexedOpen(structure, _) => {
                structure.layout.index.keys().copied().for_each(visit)
            }
            Binding::Isolation | Binding::Open(..) | Binding::Equation(_) => {}
        }
    }
}

impl Scopes {
    pub fn new() -> Scopes {
        let none = Env::EMPTY;
        let last = Landmarks { open: none, equation: none, isolation: none, open_count: 0 };
        let root = Frame { parent: none, jump: none, depth: 0, last, binding: Binding::Isolation };
        let mut frames = Vec::with_capacity(USUAL_TABLE_LENGTH);
        frames.push(root);
        let (names, latest, inline_records, isolated_types, namesakes) = Default::default();
        Scopes { frames, focus: none, names, latest, inline_records, isolated_types, namesakes }
    }

    fn frame(&self, env: Env) -> &Frame {
        &self.frames[env.0 as usize]
    }

    fn depth(&self, env: Env) -> u32 {
        self.frame(env).depth
    }

    fn next_env(&self) -> Env {
        Env(self.frames.len() as u32)
    }

    fn push(&mut self, parent: Env, binding: Binding) -> Env {
        let env = self.next_env();
        let Frame { depth, jump, mut last, .. } = *self.frame(parent);
        let further = self.frame(jump).jump;
        let doubles = depth - self.depth(jump) == self.depth(jump) - self.depth(further);
        match binding {
            Binding::Open(..) => (last.open, last.open_count) = (env, last.open_count + 1),
            Binding::Equation(_) => last.equation = env,
            Binding::Isolation => last.isolation = env,
            Binding::Item(..) | Binding::ForbiddenModule(_) | Binding::IndexedOpen(..) => {}
        }
        let jump = if doubles { further } else { parent };
        self.frames.push(Frame { parent, jump, depth: depth + 1, last, binding });
        env
    }

    fn bind(&mut self, env: Env, ident: Ident, entry: Entry) -> Env {
        let (stamp, next) = (ident.stamp as usize, self.next_env());
        if self.latest.len() <= stamp {
            self.latest.resize(stamp + 1, Env::EMPTY);
        }
        let previous = std::mem::replace(&mut self.latest[stamp], next);
        self.push(env, Binding::Item(ident, entry, previous))
    }

    /// Whether `env` extends `ancestor`, or is it.
    fn extends(&self, mut env: Env, ancestor: Env) -> bool {
        let depth = self.depth(ancestor);
        while self.depth(env) > depth {
            let frame = self.frame(env);
            env = if self.depth(frame.jump) >= depth { frame.jump } else { frame.parent };
        }
        env == ancestor
    }

    /// The binding of `ident` that `env` sees, or else the latest: a type outlives its scope.
    fn entry_of(&self, env: Env, ident: Ident) -> Option<&Entry> {
        let mut candidate = *self.latest.get(ident.stamp as usize).filter(|_| env != Env::EMPTY)?;
        let Binding::Item(_, latest, previous) = &self.frame(candidate).binding else {
            return None;
        };
        if *previous != Env::EMPTY {
            while let Binding::Item(_, entry, previous) = &self.frame(candidate).binding {
                if candidate.0 <= env.0 && self.extends(env, candidate) {
                    return Some(entry);
                }
                candidate = *previous;
            }
        }
        Some(latest)
    }

    /// Makes `names` describe `env` or an extension of it.
    fn focus_on(&mut self, env: Env) {
        if env == self.focus || (env.0 < self.focus.0 && self.extends(self.focus, env)) {
            return;
        }
        let (mut old, mut new) = (self.focus, env);
        let mut entered: SmallVec<[Env; 16]> = SmallVec::new();
        while old != new {
            if self.depth(old) >= self.depth(new) {
                let frame = &self.frames[old.0 as usize];
                frame.binding.for_each_name(|name| _ = self.names.entry(name).or_default().pop());
                old = frame.parent;
            } else {
                entered.push(new);
                new = self.frame(new).parent;
            }
        }
        for frame in entered.into_iter().rev() {
            let binding = &self.frames[frame.0 as usize].binding;
            binding.for_each_name(|name| self.names.entry(name).or_default().push(frame));
        }
        self.focus = env;
    }

    /// The frames of `env` that bind `name`, outermost first.
    fn frames_binding(&mut self, env: Env, name: (Namespace, Symbol)) -> &[Env] {
        self.focus_on(env);
        let Some(frames) = self.names.get(&name) else { return &[] };
        if env == self.focus { frames } else { &frames[..frames.partition_point(|f| f.0 <= env.0)] }
    }

    fn equation(&self, env: Env, path: Path) -> Option<&Rc<TypeEntry>> {
        let mut frame = self.frame(self.frame(env).last.equation);
        while let Binding::Equation(entry) = &frame.binding {
            if entry.path == path {
                return Some(entry);
            }
            frame = self.frame(self.frame(frame.parent).last.equation);
        }
        None
    }
}

impl Types {
    /// The entry of an item; `path` is asked for only if it is needed.
    fn entry(&mut self, env: Env, kind: ItemKind, path: impl FnOnce(&mut Types) -> Path) -> Entry {
        match kind {
            ItemKind::Value(decl) => Entry::Value(decl),
            ItemKind::Type(decl) => Entry::Type(TypeEntry::new(path(self), decl)),
            ItemKind::Extension(decl) => {
                let path = path(self);
                Entry::Extension(self.describe_extension(path, &decl))
            }
            ItemKind::Module(decl) => {
                let path = path(self);
                Entry::Module(Module::new(self, env, path, decl, false))
            }
            ItemKind::ModuleType(decl) => Entry::ModuleType(decl),
            ItemKind::Class(decl) => Entry::Class(decl),
            ItemKind::ClassType(decl) => Entry::ClassType(decl),
        }
    }

    /// Binds the item; a type brings its constructors or labels. An identifier may be bound again.
    pub fn add_item(&mut self, env: Env, ident: Ident, kind: ItemKind) -> Env {
        let entry = self.entry(env, kind, |types| types.ident_path(ident));
        self.scopes.bind(env, ident, entry)
    }

    pub fn add_value(&mut self, env: Env, ident: Ident, decl: ValueDecl) -> Env {
        self.scopes.bind(env, ident, Entry::Value(Rc::new(decl)))
    }

    pub fn add_type(&mut self, env: Env, ident: Ident, decl: Rc<TypeDecl>) -> Env {
        self.add_item(env, ident, ItemKind::Type(decl))
    }

    /// A present module, with no `Meta`.
    pub fn add_module(&mut self, env: Env, ident: Ident, ty: ModuleType) -> Env {
        self.add_item(env, ident, ItemKind::Module(ModuleDecl::plain(ty)))
    }

    /// A functor's parameter, which cannot be aliased.
    pub fn add_parameter(&mut self, env: Env, ident: Ident, decl: Rc<ModuleDecl>) -> Env {
        let path = self.ident_path(ident);
        let module = Module::new(self, env, path, decl, true);
        self.scopes.bind(env, ident, Entry::Module(module))
    }

    /// The same, with no `Meta`.
    pub fn add_plain_parameter(&mut self, env: Env, ident: Ident, ty: &ModuleType) -> Env {
        self.add_parameter(env, ident, ModuleDecl::plain(ty.clone()))
    }

    /// Makes naming this module an error, as inside the signatures of its own `module rec`.
    pub fn add_forbidden_module(&mut self, env: Env, name: Symbol) -> Env {
        self.scopes.push(env, Binding::ForbiddenModule(name))
    }

    /// Binds the items under their own identifiers.
    pub fn add_signature(&mut self, env: Env, signature: &Signature) -> Env {
        let items = self.items(signature);
        self.add_items(env, &items)
    }

    pub fn add_items(&mut self, env: Env, items: &[Item]) -> Env {
        items.iter().fold(env, |env, item| self.add_item(env, item.ident, item.kind.clone()))
    }

    /// Look-ups through it mark `uid`. `None` unless the module is a structure.
    pub fn open(&mut self, env: Env, module: Path, uid: Uid) -> Option<Env> {
        let structure = self.structure_at(env, module)?;
        let binding = match self.scopes.frame(env).last.open_count {
            ..MOST_SEARCHED_OPENS => Binding::Open(structure, uid),
            _ => Binding::IndexedOpen(structure, uid),
        };
        Some(self.scopes.push(env, binding))
    }

    /// What `env` binds since `opened`, but on top of `before`: the end of a pattern `M.(p)`.
    pub fn close_open(&mut self, mut env: Env, opened: Env, before: Env) -> Env {
        let mut later = Vec::new();
        while env.0 > opened.0 {
            later.push(env);
            env = self.scopes.frame(env).parent;
        }
        later.into_iter().rev().fold(before, |env, frame| match &self.scopes.frame(frame).binding {
            Binding::Item(ident, entry, _) => self.scopes.bind(env, *ident, entry.clone()),
            Binding::Equation(entry) => self.scopes.push(env, Binding::Equation(entry.clone())),
            _ => env,
        })
    }

    /// Overrides the declaration of `path`, as a GADT equation does.
    pub fn add_equation(&mut self, env: Env, path: Path, decl: Rc<TypeDecl>) -> Env {
        self.scopes.push(env, Binding::Equation(TypeEntry::new(path, decl)))
    }

    pub fn has_equations(&self, env: Env) -> bool {
        self.scopes.frame(env).last.equation != Env::EMPTY
    }

    /// From here on, the type of each value bound so far is `duplicate`d when looked up, so that
    /// the equations of one GADT case leave no mark on it.
    pub fn isolate_values(&mut self, env: Env) -> Env {
        self.scopes.push(env, Binding::Isolation)
    }
}
