//! `[@tail_mod_cons]`: a call under a constructor becomes a tail call of the function's twin, which
//! stores its result in the block (Bour, Clément and Scherer, "Tail modulo cons").

use mlc_base::with_stack;
use mlc_lambda::{Apply, Lambda, Primitive};

use super::scope::Binding;
use super::{Converter, Destination};
use crate::ir::*;

/// How strongly a term asks to be the one that fills a hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    Implicit,
    Annotated,
}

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

    fn claim(&self, term: &Lambda) -> Claim {
        let parts: Vec<&Lambda> = match term {
            Lambda::Apply(apply) if self.twin(apply).is_some() => {
                return if apply.tail_call.is_some() { Claim::Annotated } else { Claim::Implicit };
            }
            Lambda::Primitive(Primitive::MakeBlock { .. }, fields, _) => fields.iter().collect(),
            Lambda::Let(binding) => vec![&binding.body],
            Lambda::LetRec(group) => vec![&group.body],
            Lambda::Sequence(steps) => steps.last().into_iter().collect(),
            Lambda::If(choice) => vec![&choice.then, &choice.otherwise],
            Lambda::Catch(catch) => vec![&catch.body, &catch.handler],
            Lambda::Try(attempt) => vec![&attempt.handler],
            Lambda::Switch(switch) => {
                switch.arms.iter().map(|arm| &arm.body).chain(&switch.default).collect()
            }
            Lambda::StringSwitch(switch) => {
                switch.cases.iter().map(|(_, body)| body).chain([&switch.default]).collect()
            }
            _ => Vec::new(),
        };
        let claims = parts.into_iter().map(|part| with_stack(|| self.claim(part)));
        claims.max().unwrap_or(Claim::None)
    }

    /// The field of a constructor in tail position that is to be filled last.
    pub fn hole_in(&mut self, fields: &[Lambda], destination: Destination) -> Option<usize> {
        if !self.frame().tail_mod_cons || matches!(destination, Destination::Join(_)) {
            return None;
        }
        let (claim, index) = fields.iter().map(|field| self.claim(field)).zip(0..).max()?;
        (claim != Claim::None).then_some(index)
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
