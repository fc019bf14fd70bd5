//! Separability: a type must hold only floats or no float, or flat float arrays would be unsafe.
//!
//! Only an `[@@unboxed]` existential can break that. The method is that of Colin, Lepigre and
//! Scherer, "Unboxing Mutually Recursive Type Definitions in OCaml" (2019).

use mlc_base::{Diagnostic, HashMap, Span};
use mlc_types::Separability::{self, Deep, Independent, Separable};
use mlc_types::{Env, Immediacy, TypeDecl, TypeDeclKind, TypeId, TypeKind};

use crate::{Res, Typer};

impl Typer {
    /// What each parameter must satisfy for the type to be separable.
    pub(super) fn infer_separability(
        &mut self,
        env: Env,
        decl: &TypeDecl,
        span: Span,
    ) -> Res<Vec<Separability>> {
        let arity = decl.params.len();
        let Some(body) = decl.unboxed_argument().or(decl.manifest.filter(|_| decl.is_abstract()))
        else {
            let is_unknown = decl.is_abstract() && decl.immediacy == Immediacy::Unknown;
            return Ok(vec![if is_unknown { Deep } else { Independent }; arity]);
        };
        let mut params = decl.params.clone();
        if let TypeDeclKind::Variant(constructors, _) = &decl.kind
            && let Some(TypeKind::Constr(_, indices)) =
                constructors[0].result.map(|r| self.types.kind(r))
        {
            params = indices;
        }
        let mut needs = self.separability_needs(env, body);
        let modes = params.iter().map(|&param| self.discharge(&mut needs, param)).collect();
        let Some(&existential) = needs.keys().filter(|&&ty| self.types.is_var(ty)).min() else {
            return Ok(modes);
        };
        let variable = self.types.show_type(env, existential);
        let message = format!(
            "This type cannot be unboxed: depending on the existential variable {variable},\n\
             its values might be floats or not"
        );
        Err(Diagnostic::error(span, message).hint("Mark it [@@boxed]."))
    }

    /// The mode that a parameter needs for its variables to have theirs, which are then removed.
    fn discharge(&mut self, needs: &mut HashMap<TypeId, Separability>, ty: TypeId) -> Separability {
        if self.types.is_var(ty) {
            return needs.remove(&self.types.repr(ty)).unwrap_or(Independent);
        }
        let variables = self.types.free_variables(None, &[ty]);
        let needed = variables.iter().filter_map(|variable| needs.remove(variable)).count();
        if needed == 0 { Independent } else { Deep }
    }

    /// The mode that each node must have for `body` to be separable.
    fn separability_needs(&mut self, env: Env, body: TypeId) -> HashMap<TypeId, Separability> {
        let mut needs = HashMap::default();
        let mut pending = vec![(body, Separable)];
        while let Some((ty, mode)) = pending.pop() {
            let ty = self.types.repr(ty);
            if mode <= needs.get(&ty).copied().unwrap_or(Independent) {
                continue;
            }
            needs.insert(ty, mode);
            match self.types.kind(ty) {
                TypeKind::Poly(body, _) => pending.push((body, mode)),
                _ if mode == Deep => {
                    pending.extend(self.types.children(ty).into_iter().map(|child| (child, Deep)));
                }
                TypeKind::Constr(path, args) if !args.is_empty() => {
                    let decl = self.types.find_type(env, path);
                    let mode = |index: usize| decl.as_ref().map_or(Deep, |d| d.separability[index]);
                    pending.extend(args.iter().enumerate().map(|(index, &arg)| (arg, mode(index))));
                }
                _ => {}
            }
        }
        needs
    }
}
