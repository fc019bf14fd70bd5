//! The polymorphic type that an annotation `type a b. t` stands for.

use mlc_base::{Diagnostic, with_stack};

use crate::{CoreType, CoreTypeKind, Name, ObjectFieldKind, RowFieldKind};

impl CoreType {
    /// Turns each use of the types `names` into the variable of the same name. Fails if a
    /// variable already has such a name.
    pub fn replace_with_variables(&mut self, names: &[Name]) -> Result<(), Box<Diagnostic>> {
        let is_bound = |name| names.iter().any(|bound| bound.value == name);
        let span = self.span;
        let check = |name| {
            let message = || format!("The name '{name} is taken by the local type {name}");
            if is_bound(name) { Err(Diagnostic::error(span, message())) } else { Ok(()) }
        };
        match &self.kind {
            CoreTypeKind::Constr(path, args) if args.is_empty() => {
                if let Some(name) = path.value.as_ident().filter(|&name| is_bound(name)) {
                    self.kind = CoreTypeKind::Var(name);
                }
            }
            CoreTypeKind::Var(name) => check(*name)?,
            CoreTypeKind::Alias(_, name) => check(name.value)?,
            CoreTypeKind::Poly(variables, _) => {
                variables.iter().try_for_each(|variable| check(variable.value))?;
            }
            _ => {}
        }
        with_stack(|| self.parts().into_iter().try_for_each(|ty| ty.replace_with_variables(names)))
    }

    fn parts(&mut self) -> Vec<&mut CoreType> {
        use CoreTypeKind::*;
        match &mut self.kind {
            Any | Var(_) | Extension(_) => vec![],
            Arrow(_, domain, result) => vec![domain, result],
            Tuple(factors) => factors.iter_mut().map(|(_, ty)| ty).collect(),
            Constr(_, args) | Class(_, args) => args.iter_mut().collect(),
            Alias(ty, _) | Poly(_, ty) | Open(_, ty) => vec![ty],
            Package(package) => package.constraints.iter_mut().map(|(_, ty)| ty).collect(),
            Object(fields, _) => (fields.iter_mut())
                .map(|field| match &mut field.kind {
                    ObjectFieldKind::Tag(_, ty) | ObjectFieldKind::Inherit(ty) => ty,
                })
                .collect(),
            Variant(fields, ..) => (fields.iter_mut())
                .flat_map(|field| match &mut field.kind {
                    RowFieldKind::Tag(_, _, types) => types.as_mut_slice(),
                    RowFieldKind::Inherit(ty) => std::slice::from_mut(ty),
                })
                .collect(),
        }
    }
}
