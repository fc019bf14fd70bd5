//! `Hashtbl.hash` in line, for an integer or a new tuple of them.

use mlc_abi::hash::{self, Step};
use mlc_abi::value::header;
use mlc_closure::Operand::Word;
use mlc_closure::*;

use super::Simplifier;

impl Simplifier<'_, '_> {
    /// The arguments are those of `caml_hash`.
    pub fn hash(&mut self, args: &[Operand]) -> Option<Operand> {
        let &[Word(meaningful), Word(total), seed, value] = args else { return None };
        let (head, integers) = match self.new_tuple(value) {
            Some((tag, fields)) => (Some(header(fields.len(), tag) as i64), fields),
            None => (None, Operands::from_slice(&[value])),
        };
        let is_read_whole = meaningful.min(total) >> 1 > integers.len() as i64;
        let are_integers = integers.iter().all(|&field| self.out.rep(field) == Rep::Word);
        if !(is_read_whole && are_integers && self.is_hot()) {
            return None;
        }
        let mut state = self.unary(Unary::Untag, seed, Rep::Word);
        if let Some(head) = head {
            state = self.mix(state, Word(head));
        }
        for integer in integers {
            let high = self.binary(Binary::Shr, integer, Word(32));
            let sign = self.binary(Binary::Sar, integer, Word(63));
            let folded = self.binary32(Binary::Xor, high, sign);
            let folded = self.binary32(Binary::Xor, folded, integer);
            state = self.mix(state, folded);
        }
        let finished = self.hash_steps(&hash::FINISH, state);
        let raw = self.binary(Binary::And, finished, Word(hash::MASK.into()));
        Some(self.tag(raw))
    }

    fn mix(&mut self, state: Operand, datum: Operand) -> Operand {
        let scrambled = self.hash_steps(&hash::SCRAMBLE, datum);
        let mixed = self.binary32(Binary::Xor, state, scrambled);
        self.hash_steps(&hash::STIR, mixed)
    }

    fn hash_steps(&mut self, steps: &[Step], word: Operand) -> Operand {
        if let Word(constant) = word {
            return Word(hash::run(steps, constant as u32).into());
        }
        steps.iter().fold(word, |word, step| match *step {
            Step::Multiply(factor) => self.binary32(Binary::Mul, word, Word(factor.into())),
            Step::Add(term) => self.binary32(Binary::Add, word, Word(term.into())),
            Step::RotateLeft(by) => self.binary32(Binary::RotateLeft, word, Word(by.into())),
            Step::Fold(by) => {
                let shifted = self.binary32(Binary::Shr, word, Word(by.into()));
                self.binary32(Binary::Xor, word, shifted)
            }
        })
    }
}
