//! Moving types between levels: generalisation, lowering, and the escape of local types.
//!
//! Levels are Rémy's. A node's level bounds those below it, so each pass stops early.

use std::rc::Rc;

use mlc_base::{HashMap, HashSet, with_stack};

use crate::*;

impl Types {
    /// Makes generic the nodes above the current level. Call it after `leave_level`.
    pub fn generalize(&mut self, ty: TypeId) {
        self.generalize_nodes(ty, GENERIC);
    }

    /// The same, but variables are lowered to the current level instead.
    pub fn generalize_structure(&mut self, ty: TypeId) {
        self.generalize_nodes(ty, self.level);
    }

    fn generalize_nodes(&mut self, ty: TypeId, variable_level: Level) {
        self.expansions.forget_above(self.level);
        let mut pending = smallvec::SmallVec::<[TypeId; 32]>::from_slice(&[ty]);
        while let Some(ty) = pending.pop() {
            let level = self.level_of(ty);
            if level > self.level && level != GENERIC {
                self.set_level(ty, if self.is_var(ty) { variable_level } else { GENERIC });
                self.for_each_child(ty, |child| pending.push(child));
            }
        }
    }

    /// The relaxed value restriction: call it before `generalize` on an expansive definition.
    pub fn lower_contravariant(&mut self, env: Env, ty: TypeId) {
        self.lower_contravariant_to(env, self.weak_level, ty);
    }

    pub fn lower_contravariant_to(&mut self, env: Env, level: Level, ty: TypeId) {
        if self.level_of(ty) <= level {
            return;
        }
        self.as_one_operation(env, |types| {
            let mut seen = HashSet::default();
            let mut pending = vec![(ty, false)];
            while let Some((ty, weak)) = pending.pop() {
                let ty = types.repr(ty);
                if types.level_of(ty) > level && seen.insert((ty, weak)) {
                    if weak && types.is_var(ty) {
                        types.set_level(ty, level);
                    }
                    types.push_weak_places(env, ty, weak, &mut pending);
                }
            }
        });
    }

    /// Adds the children of `ty`, each with whether its variables must stay weak.
    fn push_weak_places(
        &mut self,
        env: Env,
        ty: TypeId,
        weak: bool,
        out: &mut Vec<(TypeId, bool)>,
    ) {
        match self.kind(ty) {
            TypeKind::Arrow(arrow) => out.extend([(arrow.param, true), (arrow.result, weak)]),
            TypeKind::Package(_, constraints) => {
                out.extend(constraints.iter().map(|c| (c.1, true)))
            }
            TypeKind::Constr(_, args) if args.is_empty() => {}
            TypeKind::Constr(path, args) => {
                let decl = self.find_type(env, path);
                if decl.as_ref().is_some_and(|decl| decl.is_abstract())
                    && let Some(expansion) = self.expand_once(env, ty)
                {
                    return out.push((expansion, weak));
                }
                for (&arg, variance) in args.iter().zip(self.variances(env, path)) {
                    if variance != Variance::UNUSED {
                        out.push((arg, weak || variance.has(Variance::MAY_WEAK)));
                    }
                }
            }
            _ => out.extend(self.children(ty).into_iter().map(|child| (child, weak))),
        }
    }

    /// Those of the parameters of `path`, then `UNKNOWN` without end.
    pub(crate) fn variances(
        &mut self,
        env: Env,
        path: Path,
    ) -> impl Iterator<Item = Variance> + use<> {
        let known = self.find_type(env, path).map(|decl| decl.variance.clone()).unwrap_or_default();
        (0..).map(move |index| known.get(index).copied().unwrap_or(Variance::UNKNOWN))
    }

    /// Generalises in `types` only what is generic already or leads to the variable `row`.
    pub fn generalize_around(&mut self, row: TypeId, types: &[TypeId]) {
        self.expansions.forget();
        let (row, level) = (self.repr(row), self.level);
        let mut parents: HashMap<TypeId, Vec<TypeId>> = HashMap::default();
        let (mut inner, mut pending) = (Vec::new(), Vec::new());
        self.scan(types, |types, ty| {
            if types.level_of(ty) <= level && ty != row {
                return false;
            }
            inner.push(ty);
            if ty == row || types.level_of(ty) == GENERIC {
                pending.push(ty);
            }
            for child in types.children(ty) {
                parents.entry(types.repr(child)).or_default().push(ty);
            }
            true
        });
        let mut generic = HashSet::default();
        while let Some(ty) = pending.pop() {
            if generic.insert(ty) {
                pending.extend(parents.get(&ty).into_iter().flatten());
                let more = self.row(ty).map(|row| row.more);
                pending.extend(more.filter(|&more| self.level_of(more) > level));
            }
        }
        for ty in inner {
            self.set_level(ty, if generic.contains(&ty) { GENERIC } else { level });
        }
    }

    /// Lowers `ty` to `level`; fails if a local type or an equation would escape.
    #[inline]
    pub fn lower_to(&mut self, env: Env, level: Level, ty: TypeId) -> Relation {
        if self.level_of(ty) <= level {
            return Ok(());
        }
        with_stack(|| self.lower_node(env, level, self.repr(ty)))
    }

    fn lower_node(&mut self, env: Env, level: Level, ty: TypeId) -> Relation {
        if level < self.scope_of(ty) {
            return Cause::Ambiguous(ty).into();
        }
        if let Some(path) = self.escaping_path(level, ty) {
            self.remove_path(env, ty, path)?;
            return self.lower_to(env, level, ty);
        }
        if self.hides_deeper_argument(env, level, ty) && self.replace_by_expansion(env, ty) {
            return self.lower_to(env, level, ty);
        }
        if let TypeKind::Field(method, _) = self.kind_ref(ty)
            && level < self.scope_of(method.ty)
            && method.name == DUMMY_METHOD
            && self.is_present(*method)
        {
            return Cause::SelfEscapes.into();
        }
        let old_level = self.level_of(ty);
        self.set_level(ty, level);
        let result = self.children(ty).into_iter().try_for_each(|t| self.lower_to(env, level, t));
        if result.is_err() {
            // What escapes may be an argument that the abbreviation drops.
            self.set_level(ty, old_level);
            if self.replace_by_expansion(env, ty) {
                return self.lower_to(env, level, ty);
            }
        }
        result
    }

    /// The path in the node itself, if it is not in scope at `level`.
    fn escaping_path(&self, level: Level, ty: TypeId) -> Option<Path> {
        let path = match self.kind_ref(ty) {
            TypeKind::Constr(path, _) | TypeKind::Package(path, _) => *path,
            TypeKind::Object(_, Some(name)) => name.path,
            TypeKind::Variant(_) => self.row_of(ty).name?.path,
            _ => return None,
        };
        (level < self.path_scope(path)).then_some(path)
    }

    /// Rewrites the node so that it no longer names `path`.
    fn remove_path(&mut self, env: Env, ty: TypeId, path: Path) -> Relation {
        match self.kind(ty) {
            TypeKind::Object(fields, _) => self.set_kind(ty, TypeKind::Object(fields, None)),
            TypeKind::Variant(_) => {
                let row = Row { name: None, ..self.row_of(ty) };
                self.set_kind(ty, TypeKind::Variant(Rc::new(row)));
            }
            TypeKind::Package(_, constraints) => match self.normalize_module_type_path(env, path) {
                same if same == path => return Cause::ModuleTypeEscapes(path).into(),
                other => self.set_kind(ty, TypeKind::Package(other, constraints)),
            },
            _ if self.replace_by_expansion(env, ty) => {}
            _ => return Cause::TypeEscapes(path).into(),
        }
        Ok(())
    }

    fn hides_deeper_argument(&mut self, env: Env, level: Level, ty: TypeId) -> bool {
        match self.kind_ref(ty) {
            TypeKind::Constr(path, args) if !args.is_empty() && !path.is_predefined() => {
                let (path, args) = (*path, args.clone());
                let mut places = args.iter().zip(self.variances(env, path));
                places.any(|(&arg, v)| v == Variance::UNUSED && self.level_of(arg) > level)
            }
            _ => false,
        }
    }

    fn replace_by_expansion(&mut self, env: Env, ty: TypeId) -> bool {
        match self.expand_once(env, ty) {
            Some(expansion) if !self.same(expansion, ty) => {
                self.link(ty, expansion);
                true
            }
            _ => false,
        }
    }

    /// Records that `ty` relies on an equation of that scope.
    #[inline]
    pub fn raise_scope(&mut self, scope: Level, ty: TypeId) -> Relation {
        if scope > self.scope_of(ty) {
            if self.level_of(ty) < scope {
                return Cause::Ambiguous(ty).into();
            }
            self.set_scope(ty, scope);
        }
        Ok(())
    }

    /// Gives `ty` the level and the scope of `place`, which is about to stand for it.
    pub(crate) fn fit_into(&mut self, env: Env, place: TypeId, ty: TypeId) -> Relation {
        self.lower_to(env, self.level_of(place), ty)?;
        self.raise_scope(self.scope_of(place), ty)
    }

    /// The check of `lower_to`, with no change.
    pub fn check_scope_escape(&mut self, env: Env, level: Level, ty: TypeId) -> Relation {
        let mut seen = HashSet::default();
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let ty = self.repr(ty);
            if !seen.insert(ty) {
                continue;
            }
            if level < self.scope_of(ty) {
                return Cause::Ambiguous(ty).into();
            }
            match (self.escaping_path(level, ty), self.kind(ty)) {
                (Some(path), TypeKind::Constr(..)) => match self.expand_once(env, ty) {
                    Some(expansion) => pending.push(expansion),
                    None => return Cause::TypeEscapes(path).into(),
                },
                (Some(path), TypeKind::Package(..)) => {
                    let normal = self.normalize_module_type_path(env, path);
                    if level < self.path_scope(normal) {
                        return Cause::ModuleTypeEscapes(path).into();
                    }
                    pending.extend(self.children(ty));
                }
                _ => pending.extend(self.children(ty)),
            }
        }
        Ok(())
    }
}
