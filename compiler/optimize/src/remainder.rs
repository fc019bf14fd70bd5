//! Takes a remainder without a division of its own: from the quotient where that is computed too,
//! and by a subtraction where the dividend is a short sum, as in `(i + 1) mod n`.

use mlc_base::HashSet;
use mlc_closure::*;

use crate::dead::Origins;

/// Sums of small numbers lie on both sides of twice a smaller constant, and so mispredict.
const LEAST_MODULUS: i64 = 1000;
const MAX_SUM_DEPTH: usize = 4;

const QUOTIENT: Op = Op::word(Binary::Div);
const REMAINDER: Op = Op::word(Binary::Rem);

/// Simplification is to follow, which shares the quotients.
pub fn from_quotients(function: &mut Function) -> bool {
    let quotients = function.operations().filter(|inst| inst.op == QUOTIENT);
    let divided: HashSet<Operands> = quotients.map(|inst| inst.args.clone()).collect();
    let has_quotient = |inst: &Inst| inst.op == REMAINDER && divided.contains(&inst.args);
    let mut changed = false;
    for block in function.blocks.values_mut().filter(|block| block.insts.iter().any(has_quotient)) {
        changed = true;
        for inst in std::mem::take(&mut block.insts) {
            if !has_quotient(&inst) {
                block.insts.push(inst);
                continue;
            }
            let [quotient, multiple] = [(); 2].map(|()| function.reps.push(Rep::Word));
            let steps = [
                (Binary::Div, [inst.args[0], inst.args[1]], quotient),
                (Binary::Mul, [quotient.into(), inst.args[1]], multiple),
                (Binary::Sub, [inst.args[0], multiple.into()], inst.results[0]),
            ];
            block.insts.extend(steps.map(|(op, args, result)| Inst {
                span: inst.span,
                ..Inst::new(Op::word(op), &args, &[result])
            }));
        }
    }
    changed
}

pub fn of_sums(function: &mut Function) -> bool {
    if !function.operations().any(|inst| inst.op == REMAINDER) {
        return false;
    }
    let sums = Sums { origins: Origins::new(function), function };
    let wrapping = function.operations().filter(|inst| sums.wraps_once(inst));
    let wrapping: HashSet<Var> = wrapping.map(|inst| inst.results[0]).collect();
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        if inst.op == REMAINDER && wrapping.contains(&inst.results[0]) {
            inst.op = Op::word(Binary::Wrap);
        }
    }
    !wrapping.is_empty()
}

struct Sums<'f> {
    function: &'f Function,
    origins: Origins,
}

impl Sums<'_> {
    fn wraps_once(&self, inst: &Inst) -> bool {
        let (REMAINDER, &[dividend, divisor]) = (inst.op, &inst.args[..]) else { return false };
        let is_cheap = |constant: i64| constant < LEAST_MODULUS || constant.count_ones() == 1;
        let sum = self.untagging_of(dividend).filter(|&sum| self.summands(sum).is_some());
        !divisor.word().is_some_and(is_cheap)
            && sum.is_some_and(|sum| self.terms(sum, divisor, MAX_SUM_DEPTH) <= 2)
    }

    fn untagging_of(&self, value: Operand) -> Option<Operand> {
        let inst = self.origins.inst(self.function, value)?;
        (inst.op == Op::Unary(Unary::Untag)).then(|| inst.args[0])
    }

    fn summands(&self, value: Operand) -> Option<&[Operand]> {
        let inst = self.origins.inst(self.function, value)?;
        matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub, Width::W64)).then(|| &inst.args[..])
    }

    /// How many terms the tagged `value` has besides constants and the divisor. A product is many.
    fn terms(&self, value: Operand, divisor: Operand, depth: usize) -> usize {
        const MANY: usize = 3;
        let origin = self.origins.inst(self.function, value);
        match origin.map(|inst| (inst.op, &inst.args[..])) {
            _ if value.is_constant() || self.untagging_of(divisor) == Some(value) => 0,
            Some((Op::Binary(Binary::Shl, _), &[raw, Operand::Word(1)])) => {
                usize::from(raw != divisor)
            }
            Some((Op::Binary(Binary::Mul | Binary::Shl, _), _)) => MANY,
            _ => match self.summands(value) {
                Some(_) if depth == 0 => MANY,
                Some(parts) => parts.iter().map(|&part| self.terms(part, divisor, depth - 1)).sum(),
                None => 1,
            },
        }
    }
}
