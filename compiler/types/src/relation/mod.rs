//! The relations between two types, and the steps that they share.

mod compatible;
mod enlarge;
mod equal;
mod equation;
mod filter;
mod mismatch;
mod more_general;
mod package;
mod subtype;
mod unify;
mod unify_objects;
mod unify_variants;
mod univars;

pub use equation::PatternEnv;
pub use filter::{ArrowError, MethodError};
pub use mismatch::{Cause, Mismatch, Relation, Side};
pub use package::{InclusionCheck, PackageConstraints};

use smallvec::SmallVec;

use crate::*;
use univars::Binders;

type Pairs = SmallVec<[(TypeId, TypeId); 4]>;

impl Types {
    /// The children in pairs, for two arrows, tuples or type constructors of the same form.
    pub(crate) fn matching_children(&self, a: TypeId, b: TypeId) -> Option<Pairs> {
        match (self.kind_ref(a), self.kind_ref(b)) {
            (TypeKind::Arrow(a), TypeKind::Arrow(b)) => {
                let agree = a.label == b.label || (self.ignore_labels && !either_is_optional(a, b));
                agree.then(|| Pairs::from_slice(&[(a.param, b.param), (a.result, b.result)]))
            }
            (TypeKind::Tuple(a), TypeKind::Tuple(b)) => {
                let agree = a.iter().map(|item| item.0).eq(b.iter().map(|item| item.0));
                agree.then(|| a.iter().zip(b).map(|(a, b)| (a.1, b.1)).collect())
            }
            (TypeKind::Constr(p, a), TypeKind::Constr(q, b)) if p == q && a.len() == b.len() => {
                Some(a.iter().copied().zip(b.iter().copied()).collect())
            }
            _ => None,
        }
    }

    /// Whether both are the same type constructor, without arguments.
    fn same_constant(&self, a: TypeId, b: TypeId) -> bool {
        matches!(
            (self.kind_ref(a), self.kind_ref(b)),
            (TypeKind::Constr(p, args), TypeKind::Constr(q, _)) if p == q && args.is_empty()
        )
    }
}

fn either_is_optional(a: &Arrow, b: &Arrow) -> bool {
    a.label.is_optional() || b.label.is_optional()
}

/// A relation that follows the structure of both types.
trait Relate: Sized {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders);
    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation;

    fn relate_all(&mut self, pairs: impl IntoIterator<Item = (TypeId, TypeId)>) -> Relation {
        pairs.into_iter().try_for_each(|(a, b)| self.relate(a, b))
    }

    /// Two heads that have no row.
    fn relate_structures(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (types, env, binders) = self.context();
        if let Some(children) = types.matching_children(a, b) {
            return self.relate_all(children);
        }
        match (types.kind(a), types.kind(b)) {
            (TypeKind::Nil, TypeKind::Nil) => Ok(()),
            (TypeKind::Univar(_), TypeKind::Univar(_)) => binders.pair(types, a, b),
            (TypeKind::Poly(left, left_vars), TypeKind::Poly(right, right_vars)) => {
                if left_vars.is_empty() && right_vars.is_empty() {
                    return self.relate(left, right);
                }
                binders.enter(types, env, (a, &left_vars), (b, &right_vars))?;
                let result = self.relate(left, right);
                self.context().2.leave();
                result
            }
            (TypeKind::Package(..), TypeKind::Package(..)) => {
                let pairs = types.package_constraint_pairs(env, a, b, false)?;
                self.relate_all(pairs)?;
                self.context().0.check_same_package(env, a, b)
            }
            _ => Cause::Different.into(),
        }
    }
}
