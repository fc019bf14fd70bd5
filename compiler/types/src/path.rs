//! Access paths such as `M.N.t` and `F(X).t`, interned so that they copy and compare as a number.

use mlc_base::{HashMap, Ident, Symbol, with_stack};
use serde::{Deserialize, Serialize};

use crate::store::USUAL_TABLE_LENGTH;
use crate::{Level, Types};

/// Those of the predefined types are constants, such as `Path::INT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Path(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PathKind {
    Ident(Ident),
    Dot(Path, Symbol),
    Apply(Path, Path),
    /// The type of the inline record of the named constructor of a variant type.
    InlineRecord(Path, Symbol),
    /// The type of the inline record of an extension constructor.
    ExtensionRecord(Path),
}

impl PathKind {
    /// The same form over other paths.
    pub(crate) fn map(self, mut map: impl FnMut(Path) -> Path) -> PathKind {
        match self {
            PathKind::Ident(_) => self,
            PathKind::Dot(parent, name) => PathKind::Dot(map(parent), name),
            PathKind::Apply(functor, argument) => PathKind::Apply(map(functor), map(argument)),
            PathKind::InlineRecord(owner, name) => PathKind::InlineRecord(map(owner), name),
            PathKind::ExtensionRecord(owner) => PathKind::ExtensionRecord(map(owner)),
        }
    }
}

pub(crate) struct PathTable {
    entries: Vec<(PathKind, Level)>,
    /// All but the local identifiers, which are the most frequent and have a faster table.
    index: HashMap<PathKind, Path>,
    /// By stamp.
    locals: Vec<Local>,
}

#[derive(Clone, Copy, Default)]
struct Local {
    scope: Level,
    path: Option<Path>,
}

impl PathTable {
    pub fn new() -> PathTable {
        PathTable {
            entries: Vec::with_capacity(USUAL_TABLE_LENGTH),
            index: HashMap::default(),
            locals: Vec::with_capacity(USUAL_TABLE_LENGTH),
        }
    }
    fn local(&mut self, ident: Ident) -> &mut Local {
        let stamp = ident.stamp as usize;
        if self.locals.len() <= stamp {
            self.locals.resize(stamp + 1, Local::default());
        }
        &mut self.locals[stamp]
    }

    fn add(&mut self, kind: PathKind, scope: Level) -> Path {
        self.entries.push((kind, scope));
        Path(self.entries.len() as u32 - 1)
    }
}

impl Types {
    /// A binder of a type, module or module type, which may not appear in a type whose level is
    /// below `scope`. Values need no scope: `types.stamps.fresh(name)` will do.
    pub fn fresh_ident(&mut self, name: impl Into<Symbol>, scope: Level) -> Ident {
        let ident = self.stamps.fresh(name);
        self.paths.local(ident).scope = scope;
        ident
    }

    pub fn ident_scope(&self, ident: Ident) -> Level {
        self.paths.locals.get(ident.stamp as usize).map_or(0, |local| local.scope)
    }

    pub fn path(&mut self, kind: PathKind) -> Path {
        let scope = match kind {
            PathKind::Ident(ident) if !ident.is_unit() => return self.local_path(ident),
            PathKind::Ident(_) => 0,
            PathKind::Apply(functor, arg) => self.path_scope(functor).max(self.path_scope(arg)),
            PathKind::Dot(parent, _)
            | PathKind::InlineRecord(parent, _)
            | PathKind::ExtensionRecord(parent) => self.path_scope(parent),
        };
        if let Some(&path) = self.paths.index.get(&kind) {
            return path;
        }
        let path = self.paths.add(kind, scope);
        self.paths.index.insert(kind, path);
        path
    }

    fn local_path(&mut self, ident: Ident) -> Path {
        let Local { scope, path } = *self.paths.local(ident);
        path.unwrap_or_else(|| {
            let path = self.paths.add(PathKind::Ident(ident), scope);
            *self.paths.local(ident).path.insert(path)
        })
    }

    pub fn ident_path(&mut self, ident: Ident) -> Path {
        self.path(PathKind::Ident(ident))
    }

    pub fn dot_path(&mut self, parent: Path, name: Symbol) -> Path {
        self.path(PathKind::Dot(parent, name))
    }

    pub fn apply_path(&mut self, functor: Path, argument: Path) -> Path {
        self.path(PathKind::Apply(functor, argument))
    }

    pub fn path_kind(&self, path: Path) -> PathKind {
        self.paths.entries[path.0 as usize].0
    }

    /// The innermost scope among the identifiers of the path.
    pub fn path_scope(&self, path: Path) -> Level {
        self.paths.entries[path.0 as usize].1
    }

    pub fn path_ident(&self, path: Path) -> Option<Ident> {
        match self.path_kind(path) {
            PathKind::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    /// The leftmost identifier.
    pub fn path_head(&self, mut path: Path) -> Ident {
        loop {
            match self.path_kind(path) {
                PathKind::Ident(ident) => return ident,
                PathKind::Dot(parent, _)
                | PathKind::Apply(parent, _)
                | PathKind::InlineRecord(parent, _)
                | PathKind::ExtensionRecord(parent) => path = parent,
            }
        }
    }

    /// The rightmost name.
    pub fn path_last(&self, mut path: Path) -> Symbol {
        loop {
            match self.path_kind(path) {
                PathKind::Ident(ident) => return ident.name,
                PathKind::Dot(_, name) | PathKind::InlineRecord(_, name) => return name,
                PathKind::Apply(_, inner) | PathKind::ExtensionRecord(inner) => path = inner,
            }
        }
    }

    /// The first identifier of the path, functor arguments included, that passes the test.
    pub fn find_in_path(&self, mut path: Path, test: &dyn Fn(Ident) -> bool) -> Option<Ident> {
        loop {
            match self.path_kind(path) {
                PathKind::Ident(ident) => return test(ident).then_some(ident),
                PathKind::Apply(functor, argument) => {
                    if let Some(ident) = with_stack(|| self.find_in_path(functor, test)) {
                        return Some(ident);
                    }
                    path = argument;
                }
                PathKind::Dot(parent, _)
                | PathKind::InlineRecord(parent, _)
                | PathKind::ExtensionRecord(parent) => path = parent,
            }
        }
    }

    pub fn path_has_application(&self, mut path: Path) -> bool {
        loop {
            match self.path_kind(path) {
                PathKind::Ident(_) => return false,
                PathKind::Apply(..) => return true,
                PathKind::Dot(parent, _)
                | PathKind::InlineRecord(parent, _)
                | PathKind::ExtensionRecord(parent) => path = parent,
            }
        }
    }

    pub fn is_inline_record_path(&self, path: Path) -> bool {
        matches!(self.path_kind(path), PathKind::InlineRecord(..) | PathKind::ExtensionRecord(_))
    }

    /// In full, as in `Stdlib.List.t`. For messages, `show_path` is shorter.
    pub fn path_name(&self, path: Path) -> String {
        with_stack(|| match self.path_kind(path) {
            PathKind::Ident(ident) => ident.name.to_string(),
            PathKind::Dot(parent, name) | PathKind::InlineRecord(parent, name) => {
                format!("{}.{name}", self.path_name(parent))
            }
            PathKind::Apply(functor, argument) => {
                format!("{}({})", self.path_name(functor), self.path_name(argument))
            }
            PathKind::ExtensionRecord(extension) => self.path_name(extension),
        })
    }
}
