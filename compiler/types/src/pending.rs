//! The operations whose bodies are still to come.
#![allow(unused_variables, dead_code)]

use std::rc::Rc;

use mlc_base::{Diagnostic, Ident, Span, Stamps, Symbol};

use crate::path::PathTable;
use crate::*;
use mlc_syntax::Longident;

/// All the type checker's state for one compilation unit. Every operation is a method of it.
pub struct Types {
    pub stamps: Stamps,
    /// `-rectypes`.
    pub rectypes: bool,
    /// `-nolabels`.
    pub ignore_labels: bool,
    /// What look-ups met that may deserve a warning. The caller drains it after a look-up.
    pub notices: Vec<Notice>,
    pub(crate) paths: PathTable,
}

/// A typing environment: persistent, and only a number. Read and extend it through `Types`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Env(u32);

impl Env {
    /// The predefined types and exceptions, and the units that the loader finds.
    pub const INITIAL: Env = Env(0);
}

/// Cheap to clone. Read it with `Types::items`, which does the pending substitution or decoding.
#[derive(Clone, Debug)]
pub struct Signature(Rc<Vec<Item>>);

impl Signature {
    pub fn new(items: Vec<Item>) -> Signature {
        todo!()
    }
    /// Whether both are one signature in memory.
    pub fn is_same(&self, other: &Signature) -> bool {
        todo!()
    }
}

#[derive(Clone, Debug)]
pub enum Notice {
    /// A declaration with an alert was named. `what` reads like "module Foo" or "List.f".
    Alert { span: Span, what: String, alert: Alert },
    /// A name was found through this `open`, which hides another binding of it (warnings 44, 45).
    Shadowing { open: Uid, namespace: Namespace, name: Symbol },
}

/// Bits that record how a declaration or an `open` was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage(u8);

impl Usage {
    pub const UNUSED: Usage = Usage(0);
    /// Named; for a constructor, built; for a field, read.
    pub const USED: Usage = Usage(1);
    /// A constructor in a pattern.
    pub const MATCHED: Usage = Usage(2);
    /// A field in a record expression.
    pub const BUILT: Usage = Usage(4);
    pub const MUTATED: Usage = Usage(8);
    pub const EXPORTED: Usage = Usage(16);
    pub const EXPORTED_PRIVATE: Usage = Usage(32);
    pub fn has(self, bits: Usage) -> bool {
        self.0 & bits.0 != 0
    }
}

/// A constructor as expressions and patterns see it. Its types are generic.
#[derive(Debug)]
pub struct Constructor {
    pub name: Symbol,
    pub type_path: Path,
    pub result: TypeId,
    /// For an inline record, one argument: the record's type.
    pub args: List<TypeId>,
    pub existentials: List<TypeId>,
    pub tag: ConstructorTag,
    /// How many constant constructors, and how many others, the type has; 0 if it is open.
    pub constant_count: u32,
    pub block_count: u32,
    /// Declared in GADT syntax.
    pub generalized: bool,
    pub private: bool,
    pub inline_record: Option<Rc<TypeDecl>>,
    pub meta: Meta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstructorTag {
    Constant(u32),
    Block(u32),
    Unboxed,
    /// The path of the constructor itself: see `Types::address`.
    Extension(Path),
}

/// A record type as expressions and patterns see it. Its types are generic.
#[derive(Debug)]
pub struct Record {
    pub type_path: Path,
    pub result: TypeId,
    pub fields: List<FieldDecl>,
    pub repr: RecordRepr,
    pub private: bool,
}

/// A field of a record type; it dereferences to its `FieldDecl`.
#[derive(Clone, Debug)]
pub struct Label {
    pub record: Rc<Record>,
    pub index: usize,
}

impl std::ops::Deref for Label {
    type Target = FieldDecl;
    fn deref(&self) -> &FieldDecl {
        &self.record.fields[self.index]
    }
}

/// One meaning of a constructor's or label's name. Pass the chosen one's `open` to `mark_used`.
#[derive(Clone, Debug)]
pub struct Candidate<T> {
    pub value: T,
    /// The `open` that brought it in scope, or `Uid::NONE`.
    pub open: Uid,
    /// Whether that `open` hides another meaning.
    pub shadows: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Snapshot(usize);

/// Why two types are not related. Show it with `Types::explain`.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Pairs (found, expected), from the innermost that differ to the types first compared.
    pub trace: Vec<(TypeId, TypeId)>,
}

pub type Relation<T = ()> = Result<T, Box<Mismatch>>;
pub type Lookup<T> = Result<T, Box<Diagnostic>>;

#[derive(Debug)]
pub enum ArrowError {
    NotAFunction,
    /// The label that the type has instead.
    WrongLabel(ArgLabel),
    Mismatch(Box<Mismatch>),
}

#[derive(Debug)]
pub enum MethodError {
    NotAnObject,
    NoSuchMethod,
    Mismatch(Box<Mismatch>),
}

/// What unification in a pattern needs to add GADT equations.
#[derive(Clone, Copy, Debug)]
pub struct PatternEnv {
    /// Grows with the equations and the existential types.
    pub env: Env,
    /// The scope of those.
    pub scope: Level,
    /// Set when checking counter-examples: a cyclic equation then proves nothing.
    pub allow_recursive_equations: bool,
}

#[derive(Clone, Debug)]
pub struct ConstructorInstance {
    pub args: Vec<TypeId>,
    pub result: TypeId,
    pub existentials: Vec<TypeId>,
}

#[derive(Clone, Debug)]
pub struct LabelInstance {
    /// The variables that stand for those of a polymorphic field.
    pub vars: Vec<TypeId>,
    pub field: TypeId,
    pub record: TypeId,
}

/// How `substitute_signature` treats the identifiers that the signature binds; all are renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rescope {
    Keep,
    To(Level),
}

/// A replacement of paths; cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Subst;

impl Subst {
    /// Also for class and class type paths.
    pub fn add_type(&mut self, from: Path, to: Path) {
        todo!()
    }
    pub fn add_type_function(&mut self, from: Path, params: List<TypeId>, body: TypeId) {
        todo!()
    }
    pub fn add_module(&mut self, from: Path, to: Path) {
        todo!()
    }
    pub fn add_module_type(&mut self, from: Path, to: ModuleType) {
        todo!()
    }
}

/// Which way to approximate a module type that mentions a vanishing identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approximation {
    Supertype,
    Subtype,
    Exact,
}

/// The bytes of a `.cmi`, and the name of the file for messages.
pub struct InterfaceFile {
    pub file_name: String,
    pub bytes: std::borrow::Cow<'static, [u8]>,
}

/// How the driver supplies interfaces.
pub trait Loader {
    /// `Ok(None)` if there is no such unit; `Err` with a message if its file cannot be read.
    fn load(&self, unit: Symbol) -> Result<Option<InterfaceFile>, String>;
    /// The units that it could load, for spelling hints.
    fn unit_names(&self) -> Vec<Symbol> {
        Vec::new()
    }
}

pub type Digest = u128;

/// An encoded interface.
pub struct Interface {
    pub bytes: Vec<u8>,
    pub digest: Digest,
}

/// The predefined exceptions, in the order of their run-time slots.
pub const PREDEFINED_EXCEPTIONS: [&str; 12] = [
    "Out_of_memory",
    "Sys_error",
    "Failure",
    "Invalid_argument",
    "End_of_file",
    "Division_by_zero",
    "Not_found",
    "Match_failure",
    "Stack_overflow",
    "Sys_blocked_io",
    "Assert_failure",
    "Undefined_recursive_module",
];

impl Path {
    pub const INT: Path = Path(0);
    pub const CHAR: Path = Path(1);
    pub const STRING: Path = Path(2);
    pub const BYTES: Path = Path(3);
    pub const FLOAT: Path = Path(4);
    pub const BOOL: Path = Path(5);
    pub const UNIT: Path = Path(6);
    pub const EXN: Path = Path(7);
    pub const EFF: Path = Path(8);
    pub const CONTINUATION: Path = Path(9);
    pub const ARRAY: Path = Path(10);
    pub const LIST: Path = Path(11);
    pub const OPTION: Path = Path(12);
    pub const NATIVEINT: Path = Path(13);
    pub const INT32: Path = Path(14);
    pub const INT64: Path = Path(15);
    pub const LAZY: Path = Path(16);
    pub const EXTENSION_CONSTRUCTOR: Path = Path(17);
    pub const FLOATARRAY: Path = Path(18);
    pub const IARRAY: Path = Path(19);
    pub const ATOMIC_LOC: Path = Path(20);

    pub fn is_predefined(self) -> bool {
        self.0 <= 20
    }
}

// ---- The store: nodes, levels, the undo trail.
impl Types {
    /// `unit` is the unit being compiled, which may not refer to itself.
    pub fn new(unit: Symbol, loader: Box<dyn Loader>) -> Types {
        todo!()
    }
    pub fn unit_name(&self) -> Symbol {
        todo!()
    }
    /// The node that `ty` was unified into. Every other method follows links by itself.
    pub fn repr(&self, ty: TypeId) -> TypeId {
        todo!()
    }
    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        todo!()
    }
    /// A cheap clone, so that the store is not left borrowed. Abbreviations are not expanded.
    pub fn kind(&self, ty: TypeId) -> TypeKind {
        todo!()
    }
    pub fn is_var(&self, ty: TypeId) -> bool {
        todo!()
    }
    /// The path, if the node is a `Constr`.
    pub fn constr_path(&self, ty: TypeId) -> Option<Path> {
        todo!()
    }
    pub fn level_of(&self, ty: TypeId) -> Level {
        todo!()
    }
    pub fn scope_of(&self, ty: TypeId) -> Level {
        todo!()
    }
    /// The nodes just below.
    pub fn children(&self, ty: TypeId) -> smallvec::SmallVec<[TypeId; 4]> {
        todo!()
    }
    /// Calls `visit` once on each reachable node; it returns whether to go below.
    pub fn walk(&mut self, ty: TypeId, visit: &mut dyn FnMut(&mut Types, TypeId) -> bool) {
        todo!()
    }

    /// The level of new nodes.
    pub fn level(&self) -> Level {
        todo!()
    }
    pub fn set_current_level(&mut self, level: Level) {
        todo!()
    }
    /// Starts a definition whose type will be generalised.
    pub fn enter_level(&mut self) {
        todo!()
    }
    /// The same for a class: the level of weak variables stays where it is.
    pub fn enter_class_level(&mut self) {
        todo!()
    }
    /// Returns to the level of before the matching `enter_level`, whatever `new_scope` did.
    pub fn leave_level(&mut self) {
        todo!()
    }
    /// Raises the current level for good, and returns it as the scope of new type names.
    pub fn new_scope(&mut self) -> Level {
        todo!()
    }
    /// Makes the current level that of weak variables, as each structure item does.
    pub fn reset_weak_level(&mut self) {
        todo!()
    }

    pub fn new_type(&mut self, kind: TypeKind) -> TypeId {
        todo!()
    }
    pub fn new_type_at(&mut self, level: Level, kind: TypeKind) -> TypeId {
        todo!()
    }
    pub fn new_var(&mut self) -> TypeId {
        todo!()
    }
    pub fn new_var_at(&mut self, level: Level) -> TypeId {
        todo!()
    }
    /// A `known` arrow.
    pub fn arrow(&mut self, label: ArgLabel, param: TypeId, result: TypeId) -> TypeId {
        todo!()
    }
    /// Without labels.
    pub fn tuple(&mut self, items: &[TypeId]) -> TypeId {
        todo!()
    }
    /// As in `types.constr(Path::INT, &[])` or `types.constr(Path::LIST, &[item])`.
    pub fn constr(&mut self, path: Path, args: &[TypeId]) -> TypeId {
        todo!()
    }
    /// `Poly(ty, [])`.
    pub fn mono(&mut self, ty: TypeId) -> TypeId {
        todo!()
    }

    /// Makes `from` stand for `to`, with no check.
    pub fn link(&mut self, from: TypeId, to: TypeId) {
        todo!()
    }
    pub fn set_kind(&mut self, ty: TypeId, kind: TypeKind) {
        todo!()
    }
    pub fn set_level(&mut self, ty: TypeId, level: Level) {
        todo!()
    }
    pub fn snapshot(&mut self) -> Snapshot {
        todo!()
    }
    /// Undoes every change to the types that existed at the snapshot.
    pub fn backtrack(&mut self, snapshot: Snapshot) {
        todo!()
    }
}

// ---- Rows of variants and objects.
impl Types {
    /// The whole row of a `Variant` node, with its tags resolved; `None` for any other node.
    pub fn row(&self, ty: TypeId) -> Option<Row> {
        todo!()
    }
    /// One tag of a `Variant` node, in logarithmic time; `Absent` if it is not listed.
    pub fn find_tag(&self, ty: TypeId, name: Symbol) -> Tag {
        todo!()
    }
    /// Sorts the tags.
    pub fn variant(&mut self, row: Row) -> TypeId {
        todo!()
    }
    pub fn possible_tag(&mut self, constant: bool, args: List<TypeId>, matched: bool) -> Tag {
        todo!()
    }
    pub fn resolve_tag(&self, tag: &Tag) -> Tag {
        todo!()
    }
    /// Decides what a `Possible` tag becomes.
    pub fn set_tag(&mut self, cell: TagCell, tag: Tag) {
        todo!()
    }
    /// Closed, with no `Possible` tag.
    pub fn is_static_row(&self, row: &Row) -> bool {
        todo!()
    }
    /// `row.fixed`, or what the kind of `row.more` implies.
    pub fn row_fixity(&self, row: &Row) -> Option<Fixed> {
        todo!()
    }

    /// Of an `Object` or a chain of fields: those not absent, sorted by name, and the row's end.
    pub fn methods(&self, ty: TypeId) -> (Vec<Method>, TypeId) {
        todo!()
    }
    /// The chain of `Field`s.
    pub fn method_chain(&mut self, level: Level, methods: &[Method], rest: TypeId) -> TypeId {
        todo!()
    }
    pub fn new_private_method(&mut self) -> MethodCell {
        todo!()
    }
    pub fn method_state(&self, cell: MethodCell) -> MethodState {
        todo!()
    }
    /// Makes a private method's state that of `to`.
    pub fn link_method(&mut self, private: MethodCell, to: MethodCell) {
        todo!()
    }
    /// The row variable of an object or non-static variant type; for other types, `ty`.
    pub fn row_variable(&self, ty: TypeId) -> TypeId {
        todo!()
    }
}

// ---- Generalisation and instances.
impl Types {
    /// Makes generic the nodes above the current level. Call it after `leave_level`.
    pub fn generalize(&mut self, ty: TypeId) {
        todo!()
    }
    /// The same, but variables are lowered to the current level instead.
    pub fn generalize_structure(&mut self, ty: TypeId) {
        todo!()
    }
    /// The relaxed value restriction: call it before `generalize` on an expansive definition.
    pub fn lower_contravariant(&mut self, env: Env, ty: TypeId) {
        todo!()
    }
    /// Generalises in `types` only what is generic already or leads to the variable `row`.
    pub fn generalize_around(&mut self, row: TypeId, types: &[TypeId]) {
        todo!()
    }
    /// Lowers `ty` to `level`; fails if a local type or an equation would escape.
    pub fn lower_to(&mut self, env: Env, level: Level, ty: TypeId) -> Relation {
        todo!()
    }
    /// The same check, with no change.
    pub fn check_scope_escape(&mut self, env: Env, level: Level, ty: TypeId) -> Relation {
        todo!()
    }
    /// With an environment, those that an abbreviation drops are left out.
    pub fn free_variables(&mut self, env: Option<Env>, types: &[TypeId]) -> Vec<TypeId> {
        todo!()
    }
    /// The free variables that are not generic.
    pub fn weak_variables(&mut self, env: Env, ty: TypeId) -> Vec<TypeId> {
        todo!()
    }
    pub fn occurs_in(&mut self, node: TypeId, ty: TypeId) -> bool {
        todo!()
    }

    pub fn instance(&mut self, scheme: TypeId) -> TypeId {
        todo!()
    }
    /// One instance of several types that share variables.
    pub fn instances(&mut self, schemes: &[TypeId]) -> Vec<TypeId> {
        todo!()
    }
    /// A copy whose new nodes are generic again.
    pub fn generic_instance(&mut self, scheme: TypeId) -> TypeId {
        todo!()
    }
    /// For the scrutinee of GADT cases: each non-generic part with variables becomes a new
    /// variable, of the part's level if `keep_levels`.
    pub fn partial_instance(&mut self, ty: TypeId, keep_levels: bool) -> TypeId {
        todo!()
    }
    /// Copies all but the variables, keeping levels and forgetting scopes.
    pub fn duplicate(&mut self, ty: TypeId) -> TypeId {
        todo!()
    }
    /// With `pattern`, the existentials become new local types in it; without, variables.
    pub fn instance_constructor(
        &mut self,
        constructor: &Constructor,
        pattern: Option<&mut PatternEnv>,
    ) -> ConstructorInstance {
        todo!()
    }
    /// `fixed` as in `instance_poly`.
    pub fn instance_label(&mut self, label: &Label, fixed: bool) -> LabelInstance {
        todo!()
    }
    /// Opens `Poly(body, univars)`: new variables, and the body over them. With `fixed`, rows
    /// over them stay rigid, as when checking that a definition is that polymorphic.
    pub fn instance_poly(
        &mut self,
        univars: &[TypeId],
        body: TypeId,
        fixed: bool,
    ) -> (Vec<TypeId>, TypeId) {
        todo!()
    }
    /// Closes a generalised `body` over the `vars` from `instance_poly`. Also says whether all of
    /// them were still distinct generic variables.
    pub fn polyfy(&mut self, env: Env, body: TypeId, vars: &[TypeId]) -> (TypeId, bool) {
        todo!()
    }
    pub fn instance_declaration(&mut self, decl: &TypeDecl) -> TypeDecl {
        todo!()
    }
    pub fn instance_class(
        &mut self,
        params: &[TypeId],
        ty: &ClassType,
    ) -> (Vec<TypeId>, ClassType) {
        todo!()
    }
    /// `body` with `args` for `params`, which may be constrained.
    pub fn apply(
        &mut self,
        env: Env,
        params: &[TypeId],
        body: TypeId,
        args: &[TypeId],
    ) -> Relation<TypeId> {
        todo!()
    }
}

// ---- Abbreviations.
impl Types {
    /// Expands public abbreviations and GADT equations until the head is none. Returns a `repr`.
    pub fn expand_head(&mut self, env: Env, ty: TypeId) -> TypeId {
        todo!()
    }
    /// `kind(expand_head(..))`.
    pub fn head(&mut self, env: Env, ty: TypeId) -> TypeKind {
        todo!()
    }
    /// Through private abbreviations too, for questions of representation.
    pub fn expand_head_private(&mut self, env: Env, ty: TypeId) -> TypeId {
        todo!()
    }
    pub fn expand_once(&mut self, env: Env, ty: TypeId) -> Option<TypeId> {
        todo!()
    }
    pub fn expand_once_private(&mut self, env: Env, ty: TypeId) -> Option<TypeId> {
        todo!()
    }
    /// The first record, variant or open type met when expanding the head.
    pub fn concrete_declaration(&mut self, env: Env, ty: TypeId) -> Option<(Path, Rc<TypeDecl>)> {
        todo!()
    }
    /// Through all abbreviations, `Poly` and `[@@unboxed]` types: what the values really are.
    pub fn representation(&mut self, env: Env, ty: TypeId) -> TypeId {
        todo!()
    }
    /// Of `representation(ty)`.
    pub fn immediacy(&mut self, env: Env, ty: TypeId) -> Immediacy {
        todo!()
    }
    /// Whether `path` is surely not an abbreviation of one of its parameters.
    pub fn is_contractive(&mut self, env: Env, path: Path) -> bool {
        todo!()
    }
}

// ---- Relations. The first type is the one found, the second the one expected.
impl Types {
    pub fn unify(&mut self, env: Env, found: TypeId, expected: TypeId) -> Relation {
        todo!()
    }
    /// May add equations on local abstract types to `pattern.env`.
    pub fn unify_gadt(
        &mut self,
        pattern: &mut PatternEnv,
        found: TypeId,
        expected: TypeId,
    ) -> Relation {
        todo!()
    }
    /// Whether unification would succeed; nothing changes.
    pub fn can_unify(&mut self, env: Env, a: TypeId, b: TypeId) -> bool {
        todo!()
    }
    /// Whether the types could be equal under some equations.
    pub fn compatible(&mut self, env: Env, a: TypeId, b: TypeId) -> bool {
        todo!()
    }
    /// The parameter and result of a function type with this label; a variable becomes one.
    pub fn filter_arrow(
        &mut self,
        env: Env,
        ty: TypeId,
        label: ArgLabel,
    ) -> Result<(TypeId, TypeId), ArrowError> {
        todo!()
    }
    /// The type of a public method, which is added if the row is open.
    pub fn filter_method(
        &mut self,
        env: Env,
        ty: TypeId,
        name: Symbol,
    ) -> Result<TypeId, MethodError> {
        todo!()
    }
    /// Whether `specific` is an instance of the scheme `general`, whose weak variables may be
    /// instantiated if `bind_weak`.
    pub fn more_general(
        &mut self,
        env: Env,
        bind_weak: bool,
        general: TypeId,
        specific: TypeId,
    ) -> Relation {
        todo!()
    }
    /// The same for lists of types that share variables.
    pub fn more_general_all(
        &mut self,
        env: Env,
        bind_weak: bool,
        general: &[TypeId],
        specific: &[TypeId],
    ) -> Relation {
        todo!()
    }
    /// Whether `pattern` unifies with `ty` without instantiating `ty`; nothing changes.
    pub fn matches(&mut self, env: Env, ty: TypeId, pattern: TypeId) -> Relation {
        todo!()
    }
    /// Pairwise equality, up to a bijection of the variables if `rename`.
    pub fn equal(&mut self, env: Env, rename: bool, left: &[TypeId], right: &[TypeId]) -> Relation {
        todo!()
    }
    /// Checks `(_ : sub :> sup)`. Returns the pairs that must still unify for it to hold.
    pub fn subtype(
        &mut self,
        env: Env,
        sub: TypeId,
        sup: TypeId,
    ) -> Relation<Vec<(TypeId, TypeId)>> {
        todo!()
    }
    /// For `(_ :> ty)`: a type whose instances are subtypes of `ty`, and whether it was cut short.
    pub fn enlarge(&mut self, env: Env, ty: TypeId) -> (TypeId, bool) {
        todo!()
    }
    /// Lets unification compare `(module S)` with `(module T)`: whether the first module type,
    /// under its constraints, is included in the second. Functor applications in paths, as in
    /// `F(X).t`, are checked with it too, with no constraints.
    pub fn set_inclusion_check(&mut self, check: InclusionCheck) {
        todo!()
    }
}

pub type PackageConstraints = [(List<Symbol>, TypeId)];
pub type InclusionCheck = fn(
    &mut Types,
    Env,
    (&ModuleType, &PackageConstraints),
    (&ModuleType, &PackageConstraints),
) -> Result<(), Box<Diagnostic>>;

// ---- Environments: adding, and finding by path.
impl Types {
    /// A new `Uid`, and no alert.
    pub fn meta(&mut self, span: Span) -> Meta {
        todo!()
    }
    pub fn mark_used(&mut self, uid: Uid, usage: Usage) {
        todo!()
    }
    pub fn usage(&self, uid: Uid) -> Usage {
        todo!()
    }
    /// Forgets, and returns, the uses so far: those inside a recursive definition, say.
    pub fn take_usage(&mut self, uid: Uid) -> Usage {
        todo!()
    }

    /// Binds the item; a type brings its constructors or labels. An identifier may be bound again.
    pub fn add_item(&mut self, env: Env, ident: Ident, kind: ItemKind) -> Env {
        todo!()
    }
    pub fn add_value(&mut self, env: Env, ident: Ident, decl: ValueDecl) -> Env {
        todo!()
    }
    pub fn add_type(&mut self, env: Env, ident: Ident, decl: Rc<TypeDecl>) -> Env {
        todo!()
    }
    /// A present module, with no `Meta`.
    pub fn add_module(&mut self, env: Env, ident: Ident, ty: ModuleType) -> Env {
        todo!()
    }
    /// A functor's parameter, which cannot be aliased.
    pub fn add_parameter(&mut self, env: Env, ident: Ident, decl: Rc<ModuleDecl>) -> Env {
        todo!()
    }
    /// Makes naming this module an error, as inside the signatures of its own `module rec`.
    pub fn add_forbidden_module(&mut self, env: Env, name: Symbol) -> Env {
        todo!()
    }
    /// Binds the items under their own identifiers.
    pub fn add_signature(&mut self, env: Env, signature: &Signature) -> Env {
        todo!()
    }
    /// In constant time. Look-ups through it mark `uid`. `None` unless the module is a structure.
    pub fn open(&mut self, env: Env, module: Path, uid: Uid) -> Option<Env> {
        todo!()
    }
    /// Overrides the declaration of `path`, as a GADT equation does.
    pub fn add_equation(&mut self, env: Env, path: Path, decl: Rc<TypeDecl>) -> Env {
        todo!()
    }
    pub fn has_equations(&self, env: Env) -> bool {
        todo!()
    }
    /// From here on, the type of each value bound so far is `duplicate`d when looked up, so that
    /// the equations of one GADT case leave no mark on it.
    pub fn isolate_values(&mut self, env: Env) -> Env {
        todo!()
    }

    pub fn find_value(&mut self, env: Env, path: Path) -> Option<Rc<ValueDecl>> {
        todo!()
    }
    pub fn find_type(&mut self, env: Env, path: Path) -> Option<Rc<TypeDecl>> {
        todo!()
    }
    pub fn find_extension(&mut self, env: Env, path: Path) -> Option<Rc<Constructor>> {
        todo!()
    }
    /// As declared, not strengthened. Also for `F(X)`.
    pub fn find_module(&mut self, env: Env, path: Path) -> Option<Rc<ModuleDecl>> {
        todo!()
    }
    pub fn find_module_type(&mut self, env: Env, path: Path) -> Option<Rc<ModuleTypeDecl>> {
        todo!()
    }
    pub fn find_class(&mut self, env: Env, path: Path) -> Option<Rc<ClassDecl>> {
        todo!()
    }
    pub fn find_class_type(&mut self, env: Env, path: Path) -> Option<Rc<ClassTypeDecl>> {
        todo!()
    }
    /// In the order of declaration; empty unless the type is a variant. Cached.
    pub fn constructors_of(&mut self, env: Env, type_path: Path) -> List<Rc<Constructor>> {
        todo!()
    }
    /// The constructor of that name of a variant type, in constant time.
    pub fn constructor_of(
        &mut self,
        env: Env,
        type_path: Path,
        name: Symbol,
    ) -> Option<Rc<Constructor>> {
        todo!()
    }
    /// Also for inline records. Cached.
    pub fn record_of(&mut self, env: Env, type_path: Path) -> Option<Rc<Record>> {
        todo!()
    }
    pub fn label_of(&mut self, env: Env, type_path: Path, name: Symbol) -> Option<Label> {
        todo!()
    }
    /// False if the path is, or is inside, a functor's parameter or application.
    pub fn is_aliasable(&mut self, env: Env, module: Path) -> bool {
        todo!()
    }
    /// Follows module aliases.
    pub fn normalize_module_path(&mut self, env: Env, module: Path) -> Path {
        todo!()
    }
    /// Follows module aliases in the prefix of the path of any other item.
    pub fn normalize_path(&mut self, env: Env, path: Path) -> Path {
        todo!()
    }
    /// Also follows `module type S = T`.
    pub fn normalize_module_type_path(&mut self, env: Env, path: Path) -> Path {
        todo!()
    }
    /// For a `Value` that is no primitive, a `Module`, a `Class`, or an extension `Constructor`.
    /// Absent aliases are followed. `None` if an interface on the way is missing.
    pub fn address(&mut self, env: Env, namespace: Namespace, path: Path) -> Option<Address> {
        todo!()
    }
    /// The index in `PREDEFINED_EXCEPTIONS`, if `ident` is one.
    pub fn predefined_exception(&self, ident: Ident) -> Option<usize> {
        todo!()
    }
}

// ---- Look-ups by name. They mark what they find as used, queue `notices`, and fail with a
// complete message, spelling hint included.
impl Types {
    pub fn lookup_value(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<ValueDecl>)> {
        todo!()
    }
    pub fn lookup_type(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<TypeDecl>)> {
        todo!()
    }
    pub fn lookup_module(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<ModuleDecl>)> {
        todo!()
    }
    /// With `load` false, an unknown simple name is taken for a unit unread (`-no-alias-deps`).
    pub fn lookup_module_path(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
        load: bool,
    ) -> Lookup<Path> {
        todo!()
    }
    pub fn lookup_module_type(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<ModuleTypeDecl>)> {
        todo!()
    }
    pub fn lookup_class(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<ClassDecl>)> {
        todo!()
    }
    pub fn lookup_class_type(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<(Path, Rc<ClassTypeDecl>)> {
        todo!()
    }
    /// The latest constructor of that name; it is not marked as used.
    pub fn lookup_constructor(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<Candidate<Rc<Constructor>>> {
        todo!()
    }
    /// Latest first, and none marked as used. Empty if only the last name is unbound.
    pub fn lookup_constructors(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<Vec<Candidate<Rc<Constructor>>>> {
        todo!()
    }
    pub fn lookup_label(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<Candidate<Label>> {
        todo!()
    }
    pub fn lookup_labels(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<Vec<Candidate<Label>>> {
        todo!()
    }
    /// What a simple name means, with no mark, notice or error. Not for constructors and labels.
    pub fn resolve_name(&mut self, env: Env, namespace: Namespace, name: Symbol) -> Option<Path> {
        todo!()
    }
    /// "Unbound value x", with its hint.
    pub fn unbound(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: &Longident,
        span: Span,
    ) -> Box<Diagnostic> {
        todo!()
    }
}

// ---- Signatures and module types.
impl Types {
    pub fn items(&mut self, signature: &Signature) -> List<Item> {
        todo!()
    }
    /// Expands names of module types.
    pub fn scrape(&mut self, env: Env, ty: &ModuleType) -> ModuleType {
        todo!()
    }
    /// Expands aliases too, to the strengthened type of their target.
    pub fn scrape_alias(&mut self, env: Env, ty: &ModuleType) -> ModuleType {
        todo!()
    }
    /// Makes the abstract types equal to those of `path`; submodules become aliases if `aliasable`.
    pub fn strengthen(
        &mut self,
        env: Env,
        ty: &ModuleType,
        path: Path,
        aliasable: bool,
    ) -> ModuleType {
        todo!()
    }

    pub fn substitute(&mut self, subst: &Subst, ty: TypeId) -> TypeId {
        todo!()
    }
    pub fn substitute_path(&mut self, subst: &Subst, namespace: Namespace, path: Path) -> Path {
        todo!()
    }
    pub fn substitute_item(&mut self, subst: &Subst, item: &ItemKind) -> ItemKind {
        todo!()
    }
    pub fn substitute_type_decl(&mut self, subst: &Subst, decl: &TypeDecl) -> TypeDecl {
        todo!()
    }
    /// Lazy: constant time until the items are read.
    pub fn substitute_module_type(
        &mut self,
        subst: &Subst,
        scope: Rescope,
        ty: &ModuleType,
    ) -> ModuleType {
        todo!()
    }
    pub fn substitute_signature(
        &mut self,
        subst: &Subst,
        scope: Rescope,
        signature: &Signature,
    ) -> Signature {
        todo!()
    }

    /// An equal type that does not mention `idents`, or else the one that cannot be removed.
    pub fn eliminate(&mut self, env: Env, idents: &[Ident], ty: TypeId) -> Result<TypeId, Ident> {
        todo!()
    }
    pub fn eliminate_in_item(
        &mut self,
        env: Env,
        idents: &[Ident],
        way: Approximation,
        item: &Item,
    ) -> Result<Item, Ident> {
        todo!()
    }
    pub fn eliminate_in_module_type(
        &mut self,
        env: Env,
        idents: &[Ident],
        way: Approximation,
        ty: &ModuleType,
    ) -> Result<ModuleType, Ident> {
        todo!()
    }
    /// Tidies an inferred type for printing and saving: duplicate conjuncts, stale `#c` names.
    pub fn normalize(&mut self, ty: TypeId) {
        todo!()
    }
}

// ---- Interfaces.
impl Types {
    /// The `.cmi` of this unit. `alerts` are the unit's own, from `[@@@alert ...]`.
    pub fn encode_interface(
        &mut self,
        signature: &Signature,
        alerts: &[Alert],
        opaque: bool,
    ) -> Interface {
        todo!()
    }
    /// Reads this unit's own `.cmi`, to check the implementation against it.
    pub fn decode_own_interface(
        &mut self,
        file: InterfaceFile,
    ) -> Result<(Signature, Digest), Box<Diagnostic>> {
        todo!()
    }
    /// Every interface that was read, or that one of those was built against; sorted.
    pub fn imports(&self) -> Vec<(Symbol, Digest)> {
        todo!()
    }
    /// Whether the unit's interface was compiled with `-opaque`.
    pub fn is_opaque(&mut self, unit: Symbol) -> bool {
        todo!()
    }
    /// A stale or damaged interface met where no error could be returned, or a type that grew
    /// past the limit. Check it when typing ends, whether or not that succeeded: it comes first.
    pub fn take_fatal_error(&mut self) -> Option<Box<Diagnostic>> {
        todo!()
    }
}

// ---- Printing.
impl Types {
    pub fn show_type(&mut self, env: Env, ty: TypeId) -> String {
        todo!()
    }
    /// With one naming of the variables.
    pub fn show_types(&mut self, env: Env, types: &[TypeId]) -> Vec<String> {
        todo!()
    }
    pub fn show_path(&mut self, env: Env, namespace: Namespace, path: Path) -> String {
        todo!()
    }
    pub fn show_item(&mut self, env: Env, item: &Item) -> String {
        todo!()
    }
    pub fn show_module_type(&mut self, env: Env, ty: &ModuleType) -> String {
        todo!()
    }
    pub fn show_class_type(&mut self, env: Env, ty: &ClassType) -> String {
        todo!()
    }
    /// The output of `-i`.
    pub fn show_signature(&mut self, env: Env, signature: &Signature) -> String {
        todo!()
    }
    /// "{found} T1 {expected} T2", then the part that differs and why; `found` reads like
    /// "This expression has type", `expected` like "but an expression was expected of type".
    pub fn explain(
        &mut self,
        env: Env,
        mismatch: &Mismatch,
        found: &str,
        expected: &str,
    ) -> String {
        todo!()
    }
}
