//! The correspondence between the universal variables of two polymorphic types.

use crate::*;

/// The pairs of `Poly` nodes that a relation is under, innermost last.
#[derive(Clone, Default)]
pub(super) struct Binders(Vec<[Vec<Bound>; 2]>);

/// Quantifiers are unordered, so a variable learns its partner when they first meet.
#[derive(Clone)]
struct Bound {
    univar: TypeId,
    partner: Option<TypeId>,
}

fn position(types: &Types, bound: &[Bound], univar: TypeId) -> Option<usize> {
    bound.iter().position(|entry| types.same(entry.univar, univar))
}

impl Binders {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Goes under two `Poly` nodes, each given with its variables.
    pub fn enter(
        &mut self,
        types: &mut Types,
        env: Env,
        left: (TypeId, &[TypeId]),
        right: (TypeId, &[TypeId]),
    ) -> Relation {
        let bind = |univars: &[TypeId]| -> Vec<Bound> {
            univars.iter().map(|&u| Bound { univar: types.repr(u), partner: None }).collect()
        };
        let frame = [bind(left.1), bind(right.1)];
        self.check_reentry(types, env, &frame[0], right.0)?;
        self.check_reentry(types, env, &frame[1], left.0)?;
        self.0.push(frame);
        Ok(())
    }

    /// When a recursive type binds `rebound` again, `other` must not go on using their partners.
    fn check_reentry(
        &self,
        types: &mut Types,
        env: Env,
        rebound: &[Bound],
        other: TypeId,
    ) -> Relation {
        let mut stale = Vec::new();
        for [left, right] in &self.0 {
            for (own, opposite) in [(left, right), (right, left)] {
                if rebound.iter().any(|entry| position(types, own, entry.univar).is_some()) {
                    stale.extend(opposite.iter().map(|entry| types.repr(entry.univar)));
                }
            }
        }
        if stale.is_empty() {
            return Ok(());
        }
        let free = types.free_univars(env, other, |variance| variance != Variance::UNUSED);
        match free.into_iter().find(|univar| stale.contains(univar)) {
            Some(univar) => Cause::UnivarEscapes(univar).into(),
            None => Ok(()),
        }
    }

    pub fn binds_either(&self, a: TypeId, b: TypeId) -> bool {
        self.0.iter().flatten().flatten().any(|entry| entry.univar == a || entry.univar == b)
    }

    pub fn leave(&mut self) {
        self.0.pop();
    }

    /// Checks that two variables are bound together and have no other partner.
    pub fn pair(&mut self, types: &Types, a: TypeId, b: TypeId) -> Relation {
        for [left, right] in self.0.iter_mut().rev() {
            // Unification exchanges its operands at times.
            for (a, b) in [(a, b), (b, a)] {
                if let (Some(i), Some(j)) = (position(types, left, a), position(types, right, b)) {
                    return match (left[i].partner, right[j].partner) {
                        (None, None) => {
                            (left[i].partner, right[j].partner) = (Some(b), Some(a));
                            Ok(())
                        }
                        (Some(partner), _) if types.same(partner, b) => Ok(()),
                        _ => Cause::Different.into(),
                    };
                }
            }
            if [a, b]
                .into_iter()
                .any(|u| position(types, left, u).or(position(types, right, u)).is_some())
            {
                break;
            }
        }
        if a == b { Ok(()) } else { Cause::Different.into() }
    }
}
