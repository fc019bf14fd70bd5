//! What the values of a type really are, once its abbreviations are seen through.

use std::rc::Rc;

use crate::*;

impl Types {
    /// The first record, variant or open type met when expanding the head.
    pub fn concrete_declaration(
        &mut self,
        env: Env,
        mut ty: TypeId,
    ) -> Option<(Path, Rc<TypeDecl>)> {
        loop {
            if let TypeKind::Poly(body, _) = self.kind_ref(ty) {
                ty = *body;
            }
            let path = self.constr_path(ty)?;
            let decl = self.find_type(env, path)?;
            if !decl.is_abstract() {
                return Some((path, decl));
            }
            ty = self.expand_once(env, ty)?;
        }
    }

    /// Through all abbreviations, `Poly` and `[@@unboxed]` types: what the values really are.
    pub fn representation(&mut self, env: Env, mut ty: TypeId) -> TypeId {
        // An unboxed type may be its own argument.
        const MAX_UNBOXINGS: usize = 100;
        for _ in 0..MAX_UNBOXINGS {
            ty = self.expand_head_private(env, ty);
            let inner = match self.kind(ty) {
                TypeKind::Poly(body, _) => Some(body),
                TypeKind::Constr(path, args) if !path.is_predefined() => {
                    self.find_type(env, path).and_then(|decl| {
                        let argument = decl.unboxed_argument()?;
                        self.apply_at(env, GENERIC, &decl.params, argument, &args).ok()
                    })
                }
                _ => None,
            };
            let Some(inner) = inner else { break };
            ty = inner;
        }
        ty
    }

    /// Of `representation(ty)`.
    pub fn immediacy(&mut self, env: Env, ty: TypeId) -> Immediacy {
        let ty = self.representation(env, ty);
        if let Some(path) = self.constr_path(ty) {
            return self.find_type(env, path).map_or(Immediacy::Unknown, |decl| decl.immediacy);
        }
        match self.row(ty) {
            Some(row) if row.closed && row.tags.iter().all(|t| t.1.argument_types().is_empty()) => {
                Immediacy::Always
            }
            _ => Immediacy::Unknown,
        }
    }

    /// Whether `path` is surely not an abbreviation of one of its parameters.
    pub fn is_contractive(&mut self, env: Env, path: Path) -> bool {
        let is_defined_here = self.path_ident(path).is_some();
        self.find_type(env, path)
            .is_some_and(|decl| !decl.is_abstract() || (is_defined_here && decl.manifest.is_none()))
    }
}
