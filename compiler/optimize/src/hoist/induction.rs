//! Finds the variable that counts a loop's iterations, and the values that it goes through.

use mlc_closure::flow::{Dominators, Loop};
use mlc_closure::*;

use crate::dead::Origins;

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

pub struct Nest<'a> {
    pub function: &'a Function,
    pub origins: &'a Origins,
    pub dominators: &'a Dominators,
    pub body: &'a Loop,
    pub preheader: BlockId,
    pub latch: BlockId,
}

impl Nest<'_> {
    pub fn is_outside(&self, operand: Operand) -> bool {
        operand.var().is_none_or(|var| !self.body.contains(self.origins.block(var)))
    }

    /// `is_invariant` also takes in what is computed in the loop, but the same each time.
    pub fn induction(&self, is_invariant: impl Fn(Operand) -> bool) -> Option<Induction> {
        let blocks = &self.function.blocks;
        let (firsts, nexts) = (blocks[self.preheader].exit.args(), blocks[self.latch].exit.args());
        let mut params = blocks[self.body.header].params.iter().zip(firsts.iter().zip(nexts));
        params.find_map(|(&var, (&first, &next))| {
            let stepped = self.origins.inst(self.function, next)?;
            let is_step = stepped.op == Op::word(Binary::Add) && stepped.args[0] == var.into();
            let step = stepped
                .args
                .get(1)?
                .word()
                .filter(|step| is_step && (1..1 << 10).contains(&step.abs()))?;
            let always_run =
                self.body.blocks.iter().filter(|&&b| self.dominators.dominates(b, self.latch));
            always_run.copied().find_map(|exit| {
                let Exit::Branch { test, args: [a, b], targets } = blocks[exit].exit else {
                    return None;
                };
                let stays = targets.map(|target| self.body.contains(target));
                let (counter, bound) = if is_invariant(b) { (a, b) } else { (b, a) };
                let relation = match (test, stays) {
                    (Test::EQUAL, [false, true]) if step.abs() == 2 => Relation::NotEqual,
                    (Test::LESS, [true, false]) => Relation::Less,
                    (Test::LESS, [false, true]) => Relation::GreaterEqual,
                    _ => return None,
                };
                let grain = 2 - step.abs() % 2;
                // The loop goes on while `counter relation bound`.
                let adjustment =
                    match (if counter == a { relation } else { relation.swapped() }, step > 0) {
                        (Relation::NotEqual, _) => -step,
                        (Relation::Less, true) => -grain,
                        (Relation::Greater, false) => grain,
                        (Relation::LessEqual, true) | (Relation::GreaterEqual, false) => 0,
                        _ => return None,
                    };
                let guarded = match counter {
                    _ if !is_invariant(bound) => return None,
                    _ if counter == next => self.body.header,
                    _ if counter == var.into() => targets[usize::from(stays[1])],
                    _ => return None,
                };
                let ends_on_equality = relation == Relation::NotEqual;
                Some(Induction {
                    var,
                    first,
                    step,
                    bound,
                    adjustment,
                    ends_on_equality,
                    exit,
                    guarded,
                })
            })
        })
    }
}
