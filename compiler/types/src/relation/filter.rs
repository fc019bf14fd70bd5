//! Unification with an arrow or with one method, without building the other type.

use mlc_base::Symbol;

use crate::*;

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

impl Types {
    /// The parameter and result of a function type with this label; a variable becomes one.
    pub fn filter_arrow(
        &mut self,
        env: Env,
        ty: TypeId,
        label: ArgLabel,
    ) -> Result<(TypeId, TypeId), ArrowError> {
        let head = (self.expand_head_strictly(env, ty))
            .map_err(|mismatch| ArrowError::Mismatch(mismatch.within(ty, ty)))?;
        match *self.kind_ref(head) {
            TypeKind::Var(_) => {
                let level = self.level_of(head);
                let (mut param, result) = (self.new_var_at(level), self.new_var_at(level));
                if label.is_optional() {
                    param = self.new_type_at(level, TypeKind::Constr(Path::OPTION, [param].into()));
                }
                self.set_kind(head, TypeKind::Arrow(Arrow { label, param, result, known: true }));
                Ok((param, result))
            }
            TypeKind::Arrow(arrow) => {
                let omitted = label == ArgLabel::Nolabel && !arrow.label.is_optional();
                if arrow.label == label || (self.ignore_labels && omitted) {
                    Ok((arrow.param, arrow.result))
                } else {
                    Err(ArrowError::WrongLabel(arrow.label))
                }
            }
            _ => Err(ArrowError::NotAFunction),
        }
    }

    /// The type of a public method, which is added if the row is open.
    pub fn filter_method(
        &mut self,
        env: Env,
        ty: TypeId,
        name: Symbol,
    ) -> Result<TypeId, MethodError> {
        if let Some(declared) = self.declared_method(env, ty, name) {
            return Ok(declared);
        }
        let failed = |mismatch: Box<Mismatch>| MethodError::Mismatch(mismatch.within(ty, ty));
        let head = self.expand_head_strictly(env, ty).map_err(failed)?;
        let mut row = match *self.kind_ref(head) {
            TypeKind::Object(fields, _) => fields,
            TypeKind::Var(_) => {
                let row = self.new_var_at(self.level_of(head));
                self.set_kind(head, TypeKind::Object(row, None));
                row
            }
            _ => return Err(MethodError::NotAnObject),
        };
        loop {
            let end = match self.find_method(row, name) {
                Ok(method) => {
                    self.link_method(method.state, MethodCell::PUBLIC);
                    return Ok(method.ty);
                }
                Err(end) => end,
            };
            row = self.expand_head_strictly(env, end).map_err(failed)?;
            match *self.kind_ref(row) {
                TypeKind::Field(..) => {}
                TypeKind::Var(_) => {
                    let level = self.level_of(row);
                    let (ty, rest) = (self.new_var_at(level), self.new_var_at(level));
                    self.set_kind(
                        row,
                        TypeKind::Field(Method { name, state: MethodCell::PUBLIC, ty }, rest),
                    );
                    return Ok(ty);
                }
                _ => return Err(MethodError::NoSuchMethod),
            }
        }
    }

    /// If `ty` abbreviates an object type that has the method, its type. The rest of the object,
    /// which may be large, is not copied.
    fn declared_method(&mut self, env: Env, mut ty: TypeId, name: Symbol) -> Option<TypeId> {
        while !self.has_equations(env) && self.scope_of(ty) == 0 {
            let TypeKind::Constr(path, args) = self.kind(ty) else { return None };
            let decl = self.find_type(env, path).filter(|decl| decl.params.len() == args.len())?;
            let body =
                self.public_manifest(&decl).filter(|&body| self.level_of(body) == GENERIC)?;
            if let TypeKind::Object(fields, _) = *self.kind_ref(body) {
                let method = self.find_method(fields, name).ok()?;
                let is_public = self.method_state(method.state) == MethodState::Public;
                let level = self.level_of(ty);
                return is_public
                    .then(|| self.apply_at(env, level, &decl.params, method.ty, &args).ok())?;
            }
            ty = self.expand_once(env, ty)?;
        }
        None
    }
}
