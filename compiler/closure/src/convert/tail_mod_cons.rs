//! `[@tail_mod_cons]`: a call under a constructor becomes a tail call of the function's twin, which
//! stores its result in the block (Bour, Clément and Scherer, "Tail modulo cons").

use mlc_lambda::{Apply, Lambda, find_hole};

use super::scope::Binding;
use super::{Converter, Destination};
use crate::ir::*;

impl Converter<'_> {
    /// The twin that `apply` could call in place of its function.
    pub fn twin(&self, apply: &Apply) -> Option<Name> {
        let Lambda::Variable(ident) = &apply.function else { return None };
        let twin = *self.twins.get(ident)?;
        let (Binding::Value { code: Some(code), .. } | Binding::Member { code, .. }) =
            self.bindings.get(ident)?
        else {
            return None;
        };
        let saturated = usize::from(code.arity) == apply.arguments.len();
        (saturated && apply.tail_call != Some(false)).then_some(twin)
    }

    /// The field of a constructor in tail position that is to be filled last.
    pub fn hole_in(&mut self, fields: &[Lambda], destination: Destination) -> Option<usize> {
        if !self.frame().tail_mod_cons || matches!(destination, Destination::Join(_)) {
            return None;
        }
        find_hole(fields, &|apply| self.twin(apply).is_some()).map(|hole| hole.index)
    }

    pub fn construct_around(&mut self, tag: u8, fields: &[Lambda], hole: usize, to: Destination) {
        let after = self.values(&fields[hole + 1..]);
        let mut values = self.values(&fields[..hole]);
        values.push(Operand::UNIT);
        values.extend(after);
        let block = self.code().block(tag, true, &values);
        let index = Operand::int(hole as i64);
        if let Destination::Hole { block: outer, index: outer_index, next } = to {
            self.fill(outer, outer_index, block);
            return self.deliver(&fields[hole], Destination::Hole { block, index, next });
        }
        let next = self.code().new_block(&[]);
        self.deliver(&fields[hole], Destination::Hole { block, index, next: Some(next) });
        self.code().enter(next);
        self.send(block, to);
    }

    pub fn fill(&mut self, block: Operand, index: Operand, value: Operand) {
        let access = Access::element(Scalar::Value, Region::Element);
        self.code().effect(Op::Store(access), &[value, block, index]);
    }
}
