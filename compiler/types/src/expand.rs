//! Expansion of abbreviations and of GADT equations.
//!
//! Expansions are remembered by definition and arguments. As recursive abbreviations are regular,
//! unfolding one then gives a finite graph, on which the relations terminate.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, Span};

use crate::instance::Copier;
use crate::map::Mapper;
use crate::*;

/// The longest chain of abbreviations, each standing for the next.
const MAX_CHAIN: u32 = 100_000;
/// From this length on, a chain is worth a shortcut.
const LONG_CHAIN: u32 = 16;
/// How deep the constraints of abbreviations may lead to other abbreviations.
const MAX_NESTING: u32 = 200;

#[derive(Default)]
pub(crate) struct Expansions {
    known: HashMap<Key, TypeId>,
    /// Of the entries that are not generic.
    highest_level: Level,
    /// Whether unification under equations may have left scopes on the entries.
    tainted: bool,
    /// The size of the store when the current operation began.
    operation_start: Option<usize>,
    nesting: u32,
    /// The latest expansion, and how many in a row led to it.
    chain: Option<(TypeId, u32)>,
    /// By the body of a synonym, a later one in its chain.
    shortcuts: HashMap<TypeId, Path>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    body: TypeId,
    level: Level,
    scope: Level,
    args: TypeVec,
}

impl Expansions {
    pub fn forget(&mut self) {
        if self.known.capacity() > 256 {
            self.known = HashMap::default();
        }
        self.known.clear();
        self.highest_level = 0;
    }

    pub fn forget_above(&mut self, level: Level) {
        if self.highest_level > level {
            self.forget();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Public,
    /// Through private abbreviations too, and leaving no trace of the equations used.
    Private,
}

impl Types {
    /// Under equations, expansions are shared within `operation` but not with any other, since
    /// the scopes that unification leaves on them would make unrelated types ambiguous.
    #[inline]
    pub fn as_one_operation<R>(&mut self, env: Env, operation: impl FnOnce(&mut Types) -> R) -> R {
        if self.expansions.operation_start.is_some() {
            return operation(self);
        }
        let has_equations = self.has_equations(env);
        if std::mem::replace(&mut self.expansions.tainted, has_equations) || has_equations {
            self.expansions.forget();
        }
        self.expansions.operation_start = Some(self.nodes.len());
        let result = operation(self);
        self.expansions.operation_start = None;
        result
    }

    /// Expands public abbreviations and GADT equations until the head is none. Returns a `repr`.
    pub fn expand_head(&mut self, env: Env, mut ty: TypeId) -> TypeId {
        while let Some(expansion) = self.expand_once(env, ty) {
            ty = expansion;
        }
        self.repr(ty)
    }

    /// `expand_head`, but it is an error if an equation is out of scope or a constraint fails.
    pub(crate) fn expand_head_strictly(&mut self, env: Env, mut ty: TypeId) -> Relation<TypeId> {
        while let Some(expansion) = self.expand(env, ty, Reach::Public)? {
            ty = expansion;
        }
        Ok(self.repr(ty))
    }

    /// `kind(expand_head(..))`.
    pub fn head(&mut self, env: Env, ty: TypeId) -> TypeKind {
        let head = self.expand_head(env, ty);
        self.kind(head)
    }

    /// Through private abbreviations too, for questions of representation.
    pub fn expand_head_private(&mut self, env: Env, mut ty: TypeId) -> TypeId {
        while let Some(expansion) = self.expand_once_private(env, ty) {
            ty = expansion;
        }
        self.repr(ty)
    }

    pub fn expand_once(&mut self, env: Env, ty: TypeId) -> Option<TypeId> {
        self.expand(env, ty, Reach::Public).ok()?
    }

    pub fn expand_once_private(&mut self, env: Env, ty: TypeId) -> Option<TypeId> {
        self.expand(env, ty, Reach::Private).ok()?
    }

    #[inline]
    fn expand(&mut self, env: Env, ty: TypeId, reach: Reach) -> Relation<Option<TypeId>> {
        match self.kind_ref(ty) {
            TypeKind::Constr(path, args) if !path.is_predefined() && !self.has_fatal_error() => {
                let (mut path, args) = (*path, args.clone());
                if self.chain_length(ty) == LONG_CHAIN && !self.has_equations(env) {
                    path = self.last_synonym(env, path);
                }
                let expansion = self.expand_constr(env, ty, path, args, reach)?;
                Ok(expansion.map(|expansion| self.follow_chain(path, ty, expansion)))
            }
            _ => Ok(None),
        }
    }

    fn expand_constr(
        &mut self,
        env: Env,
        ty: TypeId,
        path: Path,
        args: List<TypeId>,
        reach: Reach,
    ) -> Relation<Option<TypeId>> {
        let level = self.level_of(ty);
        let decl = self.find_type(env, path).filter(|decl| decl.params.len() == args.len());
        let body = decl.as_ref().and_then(|decl| match reach {
            Reach::Public => self.public_manifest(decl),
            Reach::Private => decl.manifest,
        });
        let (Some(decl), Some(body)) = (decl, body) else {
            let normal = self.normalize_path(env, path);
            let renamed = || self.new_type_at(level, TypeKind::Constr(normal, args));
            return Ok((normal != path).then(renamed));
        };
        let scope = match reach {
            Reach::Public => decl.equation_scope.max(self.scope_of(ty)),
            Reach::Private => 0,
        };
        self.raise_scope(scope, ty)?;
        let key = Key { body, level, scope, args: self.argument_key(&decl.params, &args) };
        let expansion =
            self.as_one_operation(env, |types| types.unfold(env, key, path, &decl, &args))?;
        self.raise_scope(scope, expansion)?;
        Ok(Some(expansion).filter(|&expansion| !self.same(expansion, ty)))
    }

    /// How many expansions in a row have just led to `ty`.
    fn chain_length(&self, ty: TypeId) -> u32 {
        self.expansions.chain.filter(|&(end, _)| self.same(end, ty)).map_or(0, |(_, length)| length)
    }

    /// Follows definitions such as `type 'a t = 'a u`, to the last type that is defined so.
    fn last_synonym(&mut self, env: Env, mut path: Path) -> Path {
        let (mut passed, mut last) = (Vec::new(), path);
        while let Some((body, next)) = self.synonym_of(env, path)
            && !self.has_fatal_error()
        {
            if passed.len() > MAX_CHAIN as usize {
                self.fail_as_cyclic(path);
            }
            passed.push(body);
            last = path;
            path = self.expansions.shortcuts.get(&body).copied().unwrap_or(next);
        }
        passed.pop();
        self.expansions.shortcuts.extend(passed.into_iter().map(|body| (body, last)));
        last
    }

    /// The body of `path` and the path in it, if it only passes its parameters on.
    fn synonym_of(&mut self, env: Env, path: Path) -> Option<(TypeId, Path)> {
        let decl = self.find_type(env, path)?;
        let body = self.public_manifest(&decl)?;
        let TypeKind::Constr(next, args) = self.kind_ref(body) else { return None };
        let is_passed =
            |(&arg, &param): (&TypeId, &TypeId)| self.is_var(arg) && self.same(arg, param);
        (args.len() == decl.params.len() && args.iter().zip(&decl.params).all(is_passed))
            .then_some((body, *next))
    }

    /// Counts the expansions that follow from one another, and gives up on an endless chain:
    /// applying a functor can make a cyclic abbreviation where no declaration shows it.
    fn follow_chain(&mut self, path: Path, from: TypeId, to: TypeId) -> TypeId {
        let length = self.chain_length(from) + 1;
        self.expansions.chain = Some((to, length));
        if length > MAX_CHAIN {
            self.fail_as_cyclic(path);
        }
        to
    }

    /// What the type is equal to, unless that is private.
    pub fn public_manifest(&self, decl: &TypeDecl) -> Option<TypeId> {
        decl.manifest
            .filter(|&body| !decl.private || !decl.is_abstract() || self.has_private_row(body))
    }

    fn unfold(
        &mut self,
        env: Env,
        key: Key,
        path: Path,
        decl: &TypeDecl,
        args: &List<TypeId>,
    ) -> Relation<TypeId> {
        // The node may since have been generalised, or linked to an abbreviation.
        if let Some(&known) = self.expansions.known.get(&key)
            && self.level_of(known) <= key.level
            && self.constr_path(known) == self.constr_path(key.body)
        {
            return Ok(known);
        }
        if self.expansions.operation_start.is_some_and(|size| self.has_outgrown(size)) {
            return Cause::Different.into();
        }
        let (level, body) = (key.level, key.body);
        let (expansion, constraints) = self.copy_definition(level, &decl.params, body, args);
        if let Some(row) = self.row(body).and(self.row(expansion))
            && self.is_static_row(&row)
            && constraints.is_empty()
            && decl.equation_scope == 0
            && self.path_ident(path).is_none()
            && self.level_of(body) == GENERIC
        {
            // The rows that derive from it then print as `[< M.t ]` or `[> M.t ]`.
            let name = Some(RowName { path, args: args.clone() });
            self.set_kind(expansion, TypeKind::Variant(Rc::new(Row { name, ..row })));
        }
        if level != GENERIC {
            self.expansions.highest_level = self.expansions.highest_level.max(level);
        }
        // It is known before the constraints are met, as they may mention it.
        self.expansions.known.insert(key, expansion);
        self.expansions.nesting += 1;
        if self.expansions.nesting > MAX_NESTING {
            self.fail_as_cyclic(path);
        }
        let result = self.meet_constraints(env, level, &constraints, args);
        self.expansions.nesting -= 1;
        result.map(|()| expansion).inspect_err(|_| self.expansions.forget())
    }

    pub(crate) fn is_in_constraints(&self) -> bool {
        self.expansions.nesting > 0
    }

    /// The parameters of classes may be constrained by the very abbreviations that they belong
    /// to. Unification then stops expanding a name that stands on both sides.
    pub(crate) fn is_deep_in_constraints(&self) -> bool {
        self.expansions.nesting > 2
    }

    fn fail_as_cyclic(&mut self, path: Path) {
        let message = format!("The type abbreviation {} is cyclic", self.path_name(path));
        self.fail(Diagnostic::error(Span::NONE, message));
    }

    /// The parts of `args` that the variables of `params` stand for.
    fn argument_key(&self, params: &[TypeId], args: &[TypeId]) -> TypeVec {
        const MAX_STEPS: usize = 32;
        let mut pairs: smallvec::SmallVec<[_; 4]> =
            params.iter().copied().zip(args.iter().copied()).collect();
        let (mut key, mut steps) = (TypeVec::new(), 0);
        while let Some((param, arg)) = pairs.pop() {
            match self.matching_children(param, arg) {
                Some(children) if steps < MAX_STEPS => pairs.extend(children),
                _ => key.push(self.repr(arg)),
            }
            steps += 1;
        }
        key
    }

    /// `body` with `args` for `params`, which may be constrained.
    pub fn apply(
        &mut self,
        env: Env,
        params: &[TypeId],
        body: TypeId,
        args: &[TypeId],
    ) -> Relation<TypeId> {
        self.apply_at(env, self.level, params, body, args)
    }

    pub fn apply_at(
        &mut self,
        env: Env,
        level: Level,
        params: &[TypeId],
        body: TypeId,
        args: &[TypeId],
    ) -> Relation<TypeId> {
        let (body, constraints) = self.copy_definition(level, params, body, args);
        self.meet_constraints(env, level, &constraints, args).map(|()| body)
    }

    /// Whether the parameters of a declaration are anything but distinct variables.
    pub fn are_constrained(&mut self, params: &[TypeId]) -> bool {
        let mut variable_count = 0;
        self.scan(params, |types, param| {
            variable_count += usize::from(types.is_var(param));
            false
        });
        variable_count < params.len()
    }

    /// Also returns the copies of the parameters, unless `args` could simply replace them.
    fn copy_definition(
        &mut self,
        level: Level,
        params: &[TypeId],
        body: TypeId,
        args: &[TypeId],
    ) -> (TypeId, List<TypeId>) {
        let is_generic = |&param: &TypeId| self.level_of(param) == GENERIC;
        let unconstrained = params.iter().all(is_generic) && !self.are_constrained(params);
        let mut copier = Copier::new(self, level);
        if unconstrained {
            params.iter().zip(args).for_each(|(&param, &arg)| copier.assign(param, arg));
            return (copier.ty(body), List::new());
        }
        (copier.ty(body), copier.list(params))
    }

    fn meet_constraints(
        &mut self,
        env: Env,
        level: Level,
        params: &[TypeId],
        args: &[TypeId],
    ) -> Relation {
        let outer_level = std::mem::replace(&mut self.level, level);
        let result = params.iter().zip(args).try_for_each(|(&p, &arg)| self.unify(env, p, arg));
        self.level = outer_level;
        result
    }
}
