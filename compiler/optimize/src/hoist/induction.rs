//! Finds the variable that counts a loop's iterations, and the values that it goes through.

use mlc_closure::*;

use crate::nest::{Nest, Progression};

const MAX_STEP: u64 = 1 << 10;

pub struct Induction {
    pub var: Var,
    pub first: Operand,
    pub step: i64,
    /// No iteration goes beyond `bound + adjustment`, provided that for an even step this is an
    /// even distance from `first`.
    pub bound: Operand,
    pub adjustment: i64,
    pub ends_on_equality: bool,
    /// The block whose branch ends the loop.
    pub exit: BlockId,
    /// The bounds hold in the blocks that this one dominates.
    pub guarded: BlockId,
}

impl Induction {
    /// Whether the counter is seen to take only a few values.
    pub fn is_short(&self) -> bool {
        const MAX_STEPS: i64 = 256;
        let (Some(first), Some(bound)) = (self.first.word(), self.bound.word()) else {
            return false;
        };
        let distance = bound.saturating_sub(first);
        (1..=MAX_STEPS).contains(&(distance / self.step)) && distance % self.step == 0
    }
}

impl Nest<'_> {
    /// `is_invariant` also takes in what is computed in the loop, but the same each time.
    pub fn induction(&self, is_invariant: impl Fn(Operand) -> bool) -> Option<Induction> {
        let is_modest = |it: &Progression| (1..MAX_STEP).contains(&it.step.unsigned_abs());
        self.progressions().filter(is_modest).find_map(|progression| {
            let mut exits = self.body.blocks.iter().filter(|&&block| self.always_runs(block));
            exits.find_map(|&exit| self.bounded_at(exit, &progression, &is_invariant))
        })
    }

    /// The induction, if the branch of `exit` ends the loop by testing this progression.
    fn bounded_at(
        &self,
        exit: BlockId,
        &Progression { var, first, next, step }: &Progression,
        is_invariant: impl Fn(Operand) -> bool,
    ) -> Option<Induction> {
        let Exit::Branch { test, args: [a, b], targets } = self.function.blocks[exit].exit else {
            return None;
        };
        let stays = targets.map(|target| self.body.contains(target));
        let relation = match (test, stays) {
            (Test::EQUAL, [false, true]) if step.abs() == 2 => Relation::NotEqual,
            (Test::LESS, [true, false]) => Relation::Less,
            (Test::LESS, [false, true]) => Relation::GreaterEqual,
            _ => return None,
        };
        // The loop goes on while `counter relation bound`.
        let (counter, relation, bound) = match () {
            _ if is_invariant(b) => (a, relation, b),
            _ if is_invariant(a) => (b, relation.swapped(), a),
            _ => return None,
        };
        let grain = 2 - step.abs() % 2;
        let adjustment = match (relation, step > 0) {
            (Relation::NotEqual, _) => -step,
            (Relation::Less, true) => -grain,
            (Relation::Greater, false) => grain,
            (Relation::LessEqual, true) | (Relation::GreaterEqual, false) => 0,
            _ => return None,
        };
        let guarded = match counter {
            _ if counter == next => self.body.header,
            _ if counter == var.into() => targets[usize::from(stays[1])],
            _ => return None,
        };
        let ends_on_equality = relation == Relation::NotEqual;
        Some(Induction { var, first, step, bound, adjustment, ends_on_equality, exit, guarded })
    }
}
