//! Whether a class type matches another, which may hide instance variables and private methods.

use mlc_types::{
    ClassDecl, ClassSignature, ClassType, ClassTypeDecl, Env, GENERIC, Relation, TypeId, Types,
};

use super::split_parameters;
use crate::inclusion::Inclusion;

/// A failure is a sentence that says how the first differs from the second.
type Verdict<T = ()> = Result<T, String>;

/// The types that two class types must agree on, side by side.
#[derive(Default)]
struct Pairs {
    subjects: Vec<String>,
    found: Vec<TypeId>,
    expected: Vec<TypeId>,
}

impl Pairs {
    fn push(&mut self, subject: impl Into<String>, found: TypeId, expected: TypeId) {
        self.subjects.push(subject.into());
        self.found.push(found);
        self.expected.push(expected);
    }

    fn add_members(&mut self, found: &ClassSignature, expected: &ClassSignature) -> Verdict {
        for (name, wanted) in &expected.variables {
            let complaint = match found.variables.get(name) {
                None => "is missing",
                Some(own) if wanted.mutable && !own.mutable => "is not mutable",
                Some(own) if own.is_virtual && !wanted.is_virtual => "is virtual",
                Some(own) => {
                    self.push(format!("The instance variable {name} has type"), own.ty, wanted.ty);
                    continue;
                }
            };
            return Err(format!("The instance variable {name} {complaint}."));
        }
        for (name, wanted) in &expected.methods {
            let complaint = match found.methods.get(name) {
                None => "is missing",
                Some(own) if wanted.private.is_some() && own.private.is_none() => "is public",
                Some(own) if own.is_virtual && !wanted.is_virtual => "is virtual",
                Some(own) => {
                    self.push(format!("The method {name} has type"), own.ty, wanted.ty);
                    continue;
                }
            };
            return Err(format!("The method {name} {complaint}."));
        }
        check_hidden(found, expected)
    }

    fn add_parameters(&mut self, found: &ClassType, expected: &ClassType) -> Verdict {
        let ((found, _), (expected, _)) = (split_parameters(found), split_parameters(expected));
        if !found.iter().map(|param| param.0).eq(expected.iter().map(|param| param.0)) {
            return Err("They do not take the same parameters.".into());
        }
        for ((_, found), (_, expected)) in found.into_iter().zip(expected) {
            self.push("A parameter has type", found, expected);
        }
        Ok(())
    }

    /// Relates all the pairs at once, as they share variables, and names the one at fault.
    fn relate(
        &self,
        types: &mut Types,
        env: Env,
        relation: impl Fn(&mut Types, &[TypeId], &[TypeId]) -> Relation,
    ) -> Verdict {
        relation(types, &self.found, &self.expected).map_err(|mismatch| {
            let is_at_fault = |&index: &usize| {
                mismatch.trace.last() == Some(&(self.found[index], self.expected[index]))
            };
            let index = (0..self.subjects.len()).find(is_at_fault);
            let subject = index.map_or("The type", |index| &self.subjects[index]);
            types.explain(env, &mismatch, subject, "but is expected to have type")
        })
    }

    fn check_more_general(&self, types: &mut Types, env: Env) -> Verdict {
        self.relate(types, env, |types, a, b| types.more_general_all(env, true, a, b))
    }
}

fn check_hidden(found: &ClassSignature, expected: &ClassSignature) -> Verdict {
    for (name, variable) in &found.variables {
        if variable.is_virtual && !expected.variables.contains_key(name) {
            return Err(format!("The virtual instance variable {name} cannot be hidden."));
        }
    }
    for (name, method) in &found.methods {
        let kind = match (method.private, method.is_virtual) {
            _ if expected.methods.contains_key(name) => continue,
            (None, _) => "public",
            (_, true) => "virtual",
            _ => continue,
        };
        return Err(format!("The {kind} method {name} cannot be hidden."));
    }
    Ok(())
}

/// For `(class : expected)`, where both types are polymorphic in self.
pub(super) fn check_constraint(
    types: &mut Types,
    env: Env,
    found: &ClassType,
    expected: &ClassType,
) -> Verdict {
    let mut pairs = Pairs::default();
    pairs.push("Self has type", found.signature().self_type, expected.signature().self_type);
    pairs.add_members(found.signature(), expected.signature())?;
    pairs.add_parameters(found, expected)?;
    pairs.check_more_general(types, env)
}

/// A generic copy in which self is a variable, so that self types need not be compared.
fn with_abstract_self(
    types: &mut Types,
    (params, ty): (&[TypeId], &ClassType),
) -> (Vec<TypeId>, ClassType) {
    types.enter_level();
    types.set_current_level(GENERIC);
    let (params, ty) = types.instance_class(params, ty);
    let unknown = types.new_var();
    types.leave_level();
    types.link(ty.signature().self_type, unknown);
    (params, ty)
}

fn check_declarations(
    types: &mut Types,
    env: Env,
    found: (&[TypeId], &ClassType),
    expected: (&[TypeId], &ClassType),
) -> Verdict {
    if found.0.len() != expected.0.len() {
        return Err("They do not have the same number of type parameters.".into());
    }
    let (own_params, found) = with_abstract_self(types, found);
    let (wanted_params, expected) = with_abstract_self(types, expected);
    let (own, wanted) = (found.signature(), expected.signature());
    let mut pairs = Pairs::default();
    pairs.push("Self has type", own.self_type, wanted.self_type);
    pairs.push("The row of self is", own.self_row, wanted.self_row);
    for (own, wanted) in own_params.into_iter().zip(wanted_params) {
        pairs.push("A type parameter is", own, wanted);
    }
    pairs.add_members(own, wanted)?;
    pairs.relate(types, env, |types, a, b| types.equal(env, true, a, b))?;
    pairs.add_parameters(&found, &expected)?;
    pairs.check_more_general(types, env)
}

impl Inclusion<'_> {
    pub(crate) fn classes(&mut self, env: Env, found: &ClassDecl, expected: &ClassDecl) -> Verdict {
        if found.constructor.is_none() && expected.constructor.is_some() {
            return Err("The class is virtual.".into());
        }
        let (found, expected) = ((&*found.params, &found.ty), (&*expected.params, &expected.ty));
        check_declarations(self.types, env, found, expected)
    }

    pub(crate) fn class_types(
        &mut self,
        env: Env,
        found: &ClassTypeDecl,
        expected: &ClassTypeDecl,
    ) -> Verdict {
        let (found, expected) = ((&*found.params, &found.ty), (&*expected.params, &expected.ty));
        check_declarations(self.types, env, found, expected)
    }
}
