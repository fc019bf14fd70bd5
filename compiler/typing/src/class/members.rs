//! The methods and instance variables of a class, kept in step with the type of self.

use std::collections::BTreeMap;

use mlc_base::{Diagnostic, HashMap, Span, Symbol, with_stack};
use mlc_types::{
    Arrow, ClassMethod, ClassSignature, ClassType, ClassVariable, DUMMY_METHOD, Env, Level, Method,
    MethodCell, MethodState, Path, TypeId, TypeKind, Types, hash_tag,
};

use super::{Owner, with_signature};
use crate::{Res, Typer};

/// A class signature that is being read.
pub(crate) struct Members {
    pub signature: ClassSignature,
    /// The fields of the self type that come before `signature.self_row`.
    fields: HashMap<Symbol, Method>,
    /// In a class type, an instance variable may be declared again with any type.
    pub(super) variables_shadow: bool,
}

/// What is declared of one method.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub name: Symbol,
    pub is_private: bool,
    pub is_virtual: bool,
}

/// A copy of the arrows, tuples and type constructors at the top of `ty`.
pub(crate) fn copy_spine(types: &mut Types, ty: TypeId) -> TypeId {
    copy_spine_with(types, ty, &mut HashMap::default())
}

fn copy_spine_with(types: &mut Types, ty: TypeId, copies: &mut HashMap<TypeId, TypeId>) -> TypeId {
    let (ty, kind) = (types.repr(ty), types.kind(ty));
    if let Some(&copy) = copies.get(&ty) {
        return copy;
    }
    // A cycle goes back to the original.
    copies.insert(ty, ty);
    let mut part = |ty| with_stack(|| copy_spine_with(types, ty, copies));
    let kind = match kind {
        TypeKind::Arrow(arrow) => {
            TypeKind::Arrow(Arrow { param: part(arrow.param), result: part(arrow.result), ..arrow })
        }
        TypeKind::Tuple(items) => {
            TypeKind::Tuple(items.iter().map(|&(l, ty)| (l, part(ty))).collect())
        }
        TypeKind::Constr(path, args) => {
            TypeKind::Constr(path, args.iter().copied().map(part).collect())
        }
        TypeKind::Poly(body, univars) => TypeKind::Poly(part(body), univars),
        _ => return ty,
    };
    let copy = types.new_type_at(types.level_of(ty), kind);
    types.set_scope(copy, types.scope_of(ty));
    copies.insert(ty, copy);
    copy
}

impl Members {
    pub(super) fn new(types: &mut Types) -> Members {
        let self_row = types.new_var();
        let self_type = types.new_type(TypeKind::Object(self_row, None));
        let (variables, methods) = (BTreeMap::new(), BTreeMap::new());
        let signature = ClassSignature { self_type, self_row, variables, methods };
        Members { signature, fields: HashMap::default(), variables_shadow: false }
    }

    /// Goes on with a signature whose self type may have grown.
    pub(super) fn resume(types: &mut Types, env: Env, signature: &ClassSignature) -> Members {
        let mut signature = signature.clone();
        if let TypeKind::Object(first, _) = types.head(env, signature.self_type) {
            signature.self_row = first;
        }
        Members { signature, fields: HashMap::default(), variables_shadow: false }
    }

    /// Takes note of the fields that unification has added to the self type.
    fn catch_up(&mut self, types: &mut Types, env: Env) {
        let (methods, rest) = types.methods(self.signature.self_row);
        self.fields.extend(methods.into_iter().map(|method| (method.name, method)));
        self.signature.self_row = rest;
        self.signature.self_type = types.expand_head(env, self.signature.self_type);
    }

    /// The field of that name, which is added if the self type is open.
    fn field(&mut self, types: &mut Types, env: Env, name: Symbol) -> Option<Method> {
        self.catch_up(types, env);
        if let Some(&field) = self.fields.get(&name).filter(|&&field| types.is_present(field)) {
            return Some(field);
        }
        let row = Some(self.signature.self_row).filter(|&row| types.is_var(row))?;
        let level = types.level_of(row);
        let field = Method { name, state: types.new_private_method(), ty: types.new_var_at(level) };
        let rest = types.new_var_at(level);
        types.set_kind(row, TypeKind::Field(field, rest));
        Some(field)
    }

    /// Takes a method that is called on self but not declared for a virtual one, if it can be.
    pub fn assume_method(&mut self, types: &mut Types, env: Env, name: Symbol) -> Option<TypeId> {
        let Method { state, ty, .. } = self.field(types, env, name)?;
        let private = Some(state).filter(|_| types.method_state(state) == MethodState::Private);
        self.signature.methods.insert(name, ClassMethod { private, is_virtual: true, ty });
        Some(ty)
    }

    /// Removes the private methods from the type of self, which is how others will see it.
    pub(super) fn finish(&mut self, types: &mut Types, env: Env) -> ClassSignature {
        self.catch_up(types, env);
        for cell in self.signature.methods.values_mut().filter_map(|method| method.private.as_mut())
        {
            types.link_method(*cell, MethodCell::ABSENT);
            *cell = MethodCell::ABSENT;
        }
        self.unlink_absent_fields(types, env);
        self.signature.clone()
    }

    /// A row that has gained only absent fields is still the one that `#c` names.
    fn unlink_absent_fields(&self, types: &mut Types, env: Env) {
        let TypeKind::Object(mut field, _) = types.head(env, self.signature.self_type) else {
            return;
        };
        while let TypeKind::Field(method, rest) = types.kind(field) {
            if !types.is_present(method) {
                types.link(field, rest);
            }
            field = rest;
        }
    }

    /// Undoes `Typer::keep_open`, unless self has become that of a class of a deeper scope.
    pub(super) fn release(&mut self, types: &mut Types, env: Env, scope: Level) {
        self.catch_up(types, env);
        if let Some(guard) = self.fields.get(&DUMMY_METHOD.into())
            && types.scope_of(guard.ty) <= scope
        {
            types.link_method(guard.state, MethodCell::ABSENT);
            self.unlink_absent_fields(types, env);
        }
    }

    /// Gives each method a type of its own, so that no abbreviation met later renames its parts.
    pub(super) fn unshare_methods(&mut self, types: &mut Types) {
        for method in self.signature.methods.values_mut() {
            method.ty = copy_spine(types, method.ty);
        }
    }

    /// Lets the self type have no other method. False if it must stay open for a class.
    pub(super) fn close(&mut self, types: &mut Types, env: Env) -> bool {
        self.catch_up(types, env);
        let row = self.signature.self_row;
        if types.is_var(row) {
            types.set_kind(row, TypeKind::Nil);
        }
        let guard = self.fields.get(&DUMMY_METHOD.into());
        guard.is_none_or(|&guard| !types.is_present(guard))
    }
}

impl Typer {
    /// Keeps the self type of a class from being closed, and from leaving the class.
    pub(super) fn keep_open(&mut self, env: Env, owner: Owner, signature: &ClassSignature) {
        let mut members = Members::resume(&mut self.types, env, signature);
        if let Some(guard) = members.field(&mut self.types, env, DUMMY_METHOD.into())
            && self.types.is_var(guard.ty)
        {
            self.types.set_kind(guard.ty, TypeKind::Constr(Path::UNIT, Default::default()));
            self.types.set_scope(guard.ty, owner.scope);
        }
    }

    /// Declares a method, perhaps again, and gives its type.
    pub(super) fn declare_method(
        &mut self,
        env: Env,
        span: Span,
        members: &mut Members,
        Declared { name, is_private, is_virtual }: Declared,
    ) -> Res<TypeId> {
        let older = members.signature.methods.get(&name).copied();
        let is_virtual = is_virtual && older.is_none_or(|older| older.is_virtual);
        let (private, ty) = match members.field(&mut self.types, env, name) {
            Some(field) => {
                if !is_private {
                    self.types.link_method(field.state, MethodCell::PUBLIC);
                }
                let is_public = self.types.method_state(field.state) == MethodState::Public;
                ((!is_public).then_some(field.state), field.ty)
            }
            None if is_private => {
                (Some(MethodCell::ABSENT), older.map_or_else(|| self.types.new_var(), |it| it.ty))
            }
            None => {
                return Err(self.type_error(env, span, members.signature.self_type, |ty| {
                    format!("This object is expected to have type {ty}\nwith no method {name}")
                }));
            }
        };
        if let Some(older) = older {
            self.unify_member(env, span, ("method", name), ty, older.ty)?;
        }
        members.signature.methods.insert(name, ClassMethod { private, is_virtual, ty });
        Ok(ty)
    }

    pub(super) fn declare_variable(
        &mut self,
        env: Env,
        span: Span,
        members: &mut Members,
        name: Symbol,
        mut variable: ClassVariable,
    ) -> Res<()> {
        if let Some(older) = members.signature.variables.get(&name) {
            variable.is_virtual &= older.is_virtual;
        }
        if let Some(older) = members.signature.variables.get(&name)
            && !members.variables_shadow
        {
            if older.mutable != variable.mutable {
                let was = if older.mutable { "mutable" } else { "immutable" };
                let message = format!("The instance variable {name} is {was}, and must stay so");
                return Err(Diagnostic::error(span, message));
            }
            self.unify_member(env, span, ("instance variable", name), variable.ty, older.ty)?;
        }
        members.signature.variables.insert(name, variable);
        Ok(())
    }

    pub(super) fn unify_member(
        &mut self,
        env: Env,
        span: Span,
        (noun, name): (&str, Symbol),
        found: TypeId,
        expected: TypeId,
    ) -> Res<()> {
        self.types.unify(env, found, expected).map_err(|mismatch| {
            let subject = format!("The {noun} {name} has type");
            self.mismatch_error(env, span, &mismatch, (&subject, "but is expected to have type"))
        })
    }

    pub(super) fn inherit_members(
        &mut self,
        env: Env,
        span: Span,
        members: &mut Members,
        parent: &ClassType,
    ) -> Res<()> {
        if let ClassType::Arrow(..) = parent {
            let ty = self.types.show_class_type(env, parent);
            let message = format!("This class has type {ty}\nIt needs arguments to be inherited");
            return Err(Diagnostic::error(span, message));
        }
        let parent = parent.signature();
        self.types.unify(env, members.signature.self_type, parent.self_type).map_err(|why| {
            let wording = ("The type of self,", "does not agree with that in the parent,");
            self.mismatch_error(env, span, &why, wording)
        })?;
        for (&name, method) in &parent.methods {
            let declared = Declared {
                name,
                is_private: method.private.is_some(),
                is_virtual: method.is_virtual,
            };
            let ty = self.declare_method(env, span, members, declared)?;
            self.unify_member(env, span, ("method", name), method.ty, ty)?;
        }
        for (&name, &variable) in &parent.variables {
            self.declare_variable(env, span, members, name, variable)?;
        }
        Ok(())
    }

    /// Declares the methods that unification gave to self. Returns the private methods that it
    /// made public.
    pub(super) fn adopt_implied_methods(
        &mut self,
        env: Env,
        span: Span,
        members: &mut Members,
    ) -> Res<Vec<Symbol>> {
        let mut made_public = Vec::new();
        let self_type = self.types.expand_head(env, members.signature.self_type);
        for Method { name, state, .. } in self.types.methods(self_type).0 {
            let is_private = self.types.method_state(state) == MethodState::Private;
            match members.signature.methods.get(&name) {
                _ if name == DUMMY_METHOD => continue,
                Some(method) if method.private.is_some() && !is_private => made_public.push(name),
                Some(_) => continue,
                None => {}
            }
            let declared = Declared { name, is_private, is_virtual: true };
            self.declare_method(env, span, members, declared)?;
        }
        Ok(made_public)
    }

    /// The class type, with the methods that its arguments have given to self.
    pub(super) fn completed(&mut self, env: Env, span: Span, ty: &ClassType) -> Res<ClassType> {
        let mut members = Members::resume(&mut self.types, env, ty.signature());
        self.adopt_implied_methods(env, span, &mut members)?;
        Ok(with_signature(ty, members.finish(&mut self.types, env)))
    }

    pub(super) fn unify_constraint(
        &mut self,
        env: Env,
        span: Span,
        sides: [&mlc_syntax::CoreType; 2],
    ) -> Res<()> {
        let left = self.type_expression(env, sides[0])?;
        let right = self.type_expression(env, sides[1])?;
        self.types.unify(env, left, right).map_err(|mismatch| {
            let wording = ("This constraint cannot hold: the type", "is not compatible with");
            self.mismatch_error(env, span, &mismatch, wording)
        })
    }
}

/// Only a virtual class may leave members undefined.
pub(super) fn check_concrete(span: Span, owner: Owner, signature: &ClassSignature) -> Res<()> {
    let methods = signature.methods.iter().filter(|(_, method)| method.is_virtual);
    let variables = signature.variables.iter().filter(|(_, variable)| variable.is_virtual);
    let missing: Vec<String> = (methods.map(|(name, _)| format!("method {name}")))
        .chain(variables.map(|(name, _)| format!("val {name}")))
        .collect();
    if missing.is_empty() || owner.is_virtual {
        return Ok(());
    }
    let missing = missing.join(", ");
    Err(match owner.object_type {
        None => Diagnostic::error(span, format!("This object leaves undefined: {missing}")),
        Some(_) => {
            Diagnostic::error(span, format!("This class is not virtual, yet these are: {missing}"))
                .hint("Define them, or write \"virtual\" before the name of the class.")
        }
    })
}

/// Public methods are found by the hash of their name.
pub(super) fn check_distinct_hashes(span: Span, signature: &ClassSignature) -> Res<()> {
    let mut seen = HashMap::default();
    for (&name, _) in signature.methods.iter().filter(|(_, method)| method.private.is_none()) {
        if let Some(other) = seen.insert(hash_tag(&name), name) {
            let message = format!("The methods {other} and {name} have the same hash value");
            return Err(Diagnostic::error(span, message).hint("Rename one of them."));
        }
    }
    Ok(())
}
