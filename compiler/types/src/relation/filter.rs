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
            row = self.expand_head_strictly(env, row).map_err(failed)?;
            match *self.kind_ref(row) {
                TypeKind::Field(method, _)
                    if method.name == name
                        && self.method_state(method.state) != MethodState::Absent =>
                {
                    self.link_method(method.state, MethodCell::PUBLIC);
                    return Ok(method.ty);
                }
                TypeKind::Field(_, rest) => row = rest,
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
}
