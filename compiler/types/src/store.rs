//! The store of type nodes, with the current level and the trail that undoes changes.

use std::cell::{Cell, RefCell};

use mlc_base::{Diagnostic, HashMap, HashSet, Span, Stamps, Symbol};
use smallvec::SmallVec;

use crate::env::Scopes;
use crate::expand::Expansions;
use crate::interface::Units;
use crate::methods::MethodIndex;
use crate::path::PathTable;
use crate::row::TagHashes;
use crate::*;

/// All the type checker's state for one compilation unit. Every operation is a method of it.
pub struct Types {
    pub stamps: Stamps,
    /// `-rectypes`.
    pub rectypes: bool,
    /// `-short-paths`.
    pub short_paths: bool,
    /// `-nolabels`.
    pub ignore_labels: bool,
    /// What look-ups met that may deserve a warning. The caller drains it after a look-up.
    pub notices: Vec<Notice>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) tag_cells: Vec<Option<Tag>>,
    /// The cells that the copies of a weak row share, while their arguments may differ.
    pub(crate) substituted_tags: HashSet<TagCell>,
    pub(crate) tag_hashes: TagHashes,
    /// Each links to another, or to itself while it is private.
    pub(crate) method_cells: Vec<MethodCell>,
    /// For the long rows that have been searched, by the field that each starts from.
    pub(crate) method_indexes: HashMap<TypeId, MethodIndex>,
    pub(crate) level: Level,
    pub(crate) weak_level: Level,
    outer_levels: Vec<(Level, Level)>,
    trail: RefCell<Vec<Change>>,
    /// Changes to nodes from this one on need no record: no snapshot knows them.
    first_unrecorded: u32,
    pub(crate) last_mark: u32,
    pub(crate) paths: PathTable,
    pub(crate) expansions: Expansions,
    pub(crate) scopes: Scopes,
    pub(crate) units: Units,
    pub(crate) usages: Vec<Usage>,
    pub(crate) inclusion_check: Option<InclusionCheck>,
    /// Weak variables, in the order in which printing numbered them.
    pub(crate) weak_names: mlc_base::IndexSet<TypeId>,
    fatal_error: Option<Box<Diagnostic>>,
}

pub(crate) struct Node {
    pub kind: TypeKind,
    /// The node itself until it is unified into another.
    link: Cell<TypeId>,
    pub level: Level,
    pub scope: Level,
    /// The last traversal that came by. Those that use it never nest.
    pub mark: u32,
    /// What that traversal made of the node, if it was copying.
    pub copy: TypeId,
}

pub(crate) enum Change {
    Link(TypeId, TypeId),
    Kind(TypeId, Box<TypeKind>),
    Level(TypeId, Level),
    Scope(TypeId, Level),
    Tag(TagCell),
    Method(MethodCell),
}

#[derive(Clone, Copy, Debug)]
pub struct Snapshot(usize);

/// The most nodes that one operation may create. Only a type that grows exponentially gets there.
const MAX_GROWTH: usize = 1 << 20;

/// The room that the tables of a store start with. It costs nothing until it is used, whereas each
/// growth moves a table to fresh pages.
pub(crate) const USUAL_TABLE_LENGTH: usize = 1 << 15;

/// A short list of types.
pub type TypeVec = SmallVec<[TypeId; 4]>;

impl Types {
    /// `unit` is the unit being compiled, which may not refer to itself.
    pub fn new(unit: Symbol, loader: Box<dyn Loader>) -> Types {
        let mut types = Types {
            stamps: Stamps::default(),
            rectypes: false,
            short_paths: false,
            ignore_labels: false,
            notices: Vec::new(),
            nodes: Vec::with_capacity(4 * USUAL_TABLE_LENGTH),
            tag_cells: Vec::new(),
            substituted_tags: HashSet::default(),
            tag_hashes: TagHashes::default(),
            method_cells: vec![MethodCell::PUBLIC, MethodCell::ABSENT],
            level: 0,
            weak_level: 0,
            outer_levels: Vec::new(),
            trail: RefCell::default(),
            first_unrecorded: 0,
            last_mark: 0,
            paths: PathTable::new(),
            method_indexes: HashMap::default(),
            expansions: Expansions::default(),
            scopes: Scopes::new(),
            units: Units::new(unit, loader),
            usages: vec![Usage::UNUSED],
            inclusion_check: None,
            weak_names: Default::default(),
            fatal_error: None,
        };
        types.define_predefined();
        types
    }

    /// A stale or damaged interface met where no error could be returned, or a type that grew
    /// past the limit. Check it when typing ends, whether or not that succeeded: it comes first.
    pub fn take_fatal_error(&mut self) -> Option<Box<Diagnostic>> {
        self.fatal_error.take()
    }

    #[inline]
    pub fn has_fatal_error(&self) -> bool {
        self.fatal_error.is_some()
    }

    pub(crate) fn fail(&mut self, error: Box<Diagnostic>) {
        self.fatal_error.get_or_insert(error);
    }

    /// Whether to give up the operation that started when the store had `size` nodes.
    pub(crate) fn has_outgrown(&mut self, size: usize) -> bool {
        if self.nodes.len() - size > MAX_GROWTH && !self.has_fatal_error() {
            let message = format!("A type here is too large: it has grown past {MAX_GROWTH} nodes");
            self.fail(Diagnostic::error(Span::NONE, message));
        }
        self.has_fatal_error()
    }

    /// The node that `ty` was unified into. Every other method follows links by itself.
    #[inline]
    pub fn repr(&self, ty: TypeId) -> TypeId {
        let next = self.nodes[ty.0 as usize].link.get();
        if next == ty { ty } else { self.compress(ty, next) }
    }

    fn compress(&self, mut ty: TypeId, mut next: TypeId) -> TypeId {
        loop {
            let after = self.nodes[next.0 as usize].link.get();
            if after == next {
                return next;
            }
            self.set_link(ty, after);
            (ty, next) = (next, after);
        }
    }

    pub(crate) fn set_link(&self, from: TypeId, to: TypeId) {
        let old = self.nodes[from.0 as usize].link.replace(to);
        if from.0 < self.first_unrecorded {
            self.trail.borrow_mut().push(Change::Link(from, old));
        }
    }

    #[inline]
    pub(crate) fn node(&self, ty: TypeId) -> &Node {
        &self.nodes[self.repr(ty).0 as usize]
    }

    #[inline]
    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        self.repr(a) == self.repr(b)
    }

    /// A cheap clone, so that the store is not left borrowed. Abbreviations are not expanded.
    #[inline]
    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.node(ty).kind.clone()
    }

    #[inline]
    pub fn kind_ref(&self, ty: TypeId) -> &TypeKind {
        &self.node(ty).kind
    }

    #[inline]
    pub fn is_var(&self, ty: TypeId) -> bool {
        matches!(self.kind_ref(ty), TypeKind::Var(_))
    }

    /// The path, if the node is a `Constr`.
    #[inline]
    pub fn constr_path(&self, ty: TypeId) -> Option<Path> {
        match self.kind_ref(ty) {
            TypeKind::Constr(path, _) => Some(*path),
            _ => None,
        }
    }

    #[inline]
    pub fn level_of(&self, ty: TypeId) -> Level {
        self.node(ty).level
    }

    /// The scope of the innermost GADT equation that the node relies on, or 0.
    #[inline]
    pub fn scope_of(&self, ty: TypeId) -> Level {
        self.node(ty).scope
    }

    /// The level of new nodes.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }

    pub fn set_current_level(&mut self, level: Level) {
        self.level = level;
        self.weak_level = level;
    }

    /// Starts a definition whose type will be generalised.
    #[inline]
    pub fn enter_level(&mut self) {
        self.enter_class_level();
        self.weak_level = self.level;
    }

    /// The same for a class: the level of weak variables stays where it is.
    #[inline]
    pub fn enter_class_level(&mut self) {
        self.outer_levels.push((self.level, self.weak_level));
        self.level += 1;
    }

    /// Stays at this level, but makes it that of weak variables until `leave_level`.
    pub fn enter_weak_level(&mut self) {
        self.outer_levels.push((self.level, self.weak_level));
        self.weak_level = self.level;
    }

    /// Returns to the level of before the matching `enter_level`, whatever `new_scope` did.
    #[inline]
    pub fn leave_level(&mut self) {
        (self.level, self.weak_level) = self.outer_levels.pop().expect("a level was entered");
    }

    /// Raises the current level for good, and returns it as the scope of new type names.
    pub fn new_scope(&mut self) -> Level {
        self.set_current_level(self.level + 1);
        self.level
    }

    /// Makes the current level that of weak variables, as each structure item does.
    pub fn reset_weak_level(&mut self) {
        self.weak_level = self.level;
    }

    #[inline]
    pub fn new_type(&mut self, kind: TypeKind) -> TypeId {
        self.new_type_at(self.level, kind)
    }

    #[inline]
    pub fn new_type_at(&mut self, level: Level, kind: TypeKind) -> TypeId {
        let id = TypeId(self.nodes.len() as u32);
        self.nodes.push(Node { kind, link: Cell::new(id), level, scope: 0, mark: 0, copy: id });
        id
    }

    #[inline]
    pub fn new_var(&mut self) -> TypeId {
        self.new_var_at(self.level)
    }

    #[inline]
    pub fn new_var_at(&mut self, level: Level) -> TypeId {
        self.new_type_at(level, TypeKind::Var(None))
    }

    /// A `known` arrow.
    pub fn arrow(&mut self, label: ArgLabel, param: TypeId, result: TypeId) -> TypeId {
        self.new_type(TypeKind::Arrow(Arrow { label, param, result, known: true }))
    }

    /// Without labels.
    pub fn tuple(&mut self, items: &[TypeId]) -> TypeId {
        self.new_type(TypeKind::Tuple(items.iter().map(|&item| (None, item)).collect()))
    }

    /// As in `types.constr(Path::INT, &[])` or `types.constr(Path::LIST, &[item])`.
    pub fn constr(&mut self, path: Path, args: &[TypeId]) -> TypeId {
        self.new_type(TypeKind::Constr(path, args.into()))
    }

    pub fn generic_constr(&mut self, path: Path, args: List<TypeId>) -> TypeId {
        self.new_type_at(GENERIC, TypeKind::Constr(path, args))
    }

    /// `Poly(ty, [])`.
    pub fn mono(&mut self, ty: TypeId) -> TypeId {
        self.new_type(TypeKind::Poly(ty, List::new()))
    }

    /// Makes `from` stand for `to`, with no check. Of two variables' names, the outer survives.
    pub fn link(&mut self, from: TypeId, to: TypeId) {
        let (from, to) = (self.repr(from), self.repr(to));
        if from == to {
            return;
        }
        if let TypeKind::Var(name @ Some(_)) = *self.kind_ref(from)
            && let TypeKind::Var(other) = *self.kind_ref(to)
            && (other.is_none() || self.level_of(from) < self.level_of(to))
        {
            self.set_kind(to, TypeKind::Var(name));
        }
        self.set_link(from, to);
    }

    pub fn set_kind(&mut self, ty: TypeId, kind: TypeKind) {
        let ty = self.repr(ty);
        let old = std::mem::replace(&mut self.nodes[ty.0 as usize].kind, kind);
        if ty.0 < self.first_unrecorded {
            self.record(Change::Kind(ty, Box::new(old)));
        }
    }

    pub fn set_level(&mut self, ty: TypeId, level: Level) {
        let ty = self.repr(ty);
        let old = std::mem::replace(&mut self.nodes[ty.0 as usize].level, level);
        if ty.0 < self.first_unrecorded {
            self.record(Change::Level(ty, old));
        }
    }

    pub fn set_scope(&mut self, ty: TypeId, scope: Level) {
        let ty = self.repr(ty);
        let old = std::mem::replace(&mut self.nodes[ty.0 as usize].scope, scope);
        if ty.0 < self.first_unrecorded {
            self.record(Change::Scope(ty, old));
        }
    }

    pub(crate) fn record(&mut self, change: Change) {
        self.trail.get_mut().push(change);
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.first_unrecorded = self.nodes.len() as u32;
        Snapshot(self.trail.get_mut().len())
    }

    /// Undoes every change to the types that existed at the snapshot.
    pub fn backtrack(&mut self, snapshot: Snapshot) {
        self.expansions.forget();
        self.method_indexes = HashMap::default();
        let trail = self.trail.get_mut();
        for change in trail.drain(snapshot.0.min(trail.len())..).rev() {
            match change {
                Change::Link(ty, old) => self.nodes[ty.0 as usize].link.set(old),
                Change::Kind(ty, old) => self.nodes[ty.0 as usize].kind = *old,
                Change::Level(ty, old) => self.nodes[ty.0 as usize].level = old,
                Change::Scope(ty, old) => self.nodes[ty.0 as usize].scope = old,
                Change::Tag(cell) => self.tag_cells[cell.0 as usize] = None,
                Change::Method(cell) => self.method_cells[cell.0 as usize] = cell,
            }
        }
    }
}
