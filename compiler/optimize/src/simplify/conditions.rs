//! Deciding tests, from their operands and from the branches taken on the way.

use mlc_closure::Operand::Word;
use mlc_closure::Relation::*;
use mlc_closure::*;

use super::{LabelId, Simplifier};

/// On integers the test is `Equal` or `Less`, so that each question has one spelling.
pub type Condition = (Test, Operand, Operand);

/// The blocks from which on a condition is known to hold, and known not to.
pub type Outcome = [BlockId; 2];

/// The answer, or what is left to test and whether it must hold for the answer to be yes.
pub type Decision = Result<bool, (Condition, bool)>;

fn negate(decision: Decision) -> Decision {
    decision.map(|answer| !answer).map_err(|(condition, sense)| (condition, !sense))
}

impl Simplifier<'_, '_> {
    /// The constant that a word is known to be here.
    pub fn exact(&self, value: Operand) -> Option<i64> {
        let known = value.var().and_then(|var| self.equalities.get(&var));
        value.word().or(known.filter(|(_, since)| self.holds_here(*since)).map(|&(word, _)| word))
    }

    pub fn decide(&mut self, test: Test, a: Operand, b: Operand) -> Decision {
        if let (Some(x), Some(y)) = (self.exact(a), self.exact(b))
            && let Some(answer) = test.on_words(x, y)
        {
            return Ok(answer);
        }
        let decided = match test {
            Test::Signed(Equal) | Test::Unsigned(Equal) => self.equal(a, b),
            Test::Signed(NotEqual) | Test::Unsigned(NotEqual) => {
                Some(negate(self.decide(Test::EQUAL, a, b)))
            }
            Test::Signed(Less) => self.less(a, b),
            Test::Unsigned(Less) => self.below(a, b),
            Test::Signed(relation) => Some(self.by_less(Test::LESS, relation, a, b)),
            Test::Unsigned(relation) => Some(self.by_less(Test::BELOW, relation, a, b)),
            Test::Float(relation @ (Greater | GreaterEqual)) => {
                Some(self.decide(Test::Float(relation.swapped()), b, a))
            }
            Test::Float(relation) => match (a, b) {
                (Operand::Float(x), Operand::Float(y)) => {
                    Some(Ok(relation.holds(f64::from_bits(x), f64::from_bits(y))))
                }
                _ => None,
            },
            Test::IsImmediate => self.both_immediate(a, b),
            Test::IsFloatArray => match self.is_float_array(a, b) {
                Some(answer) => Some(Ok(answer)),
                None => (b != Word(0)).then(|| self.decide(test, a, Word(0))),
            },
        };
        decided.unwrap_or_else(|| match self.outcomes.get(&(test, a, b)) {
            Some(&[yes, _]) if self.holds_here(yes) => Ok(true),
            Some(&[_, no]) if self.holds_here(no) => Ok(false),
            _ => Err(((test, a, b), true)),
        })
    }

    fn by_less(&mut self, less: Test, relation: Relation, a: Operand, b: Operand) -> Decision {
        match relation {
            Greater => self.decide(less, b, a),
            GreaterEqual => negate(self.decide(less, a, b)),
            _ => negate(self.decide(less, b, a)),
        }
    }

    fn both_immediate(&mut self, a: Operand, b: Operand) -> Option<Decision> {
        let is_immediate = |value| self.out.rep(value) == Rep::Word;
        match (is_immediate(a), is_immediate(b)) {
            _ if self.is_block(a) || self.is_block(b) => Some(Ok(false)),
            (true, true) => Some(Ok(true)),
            (true, false) => Some(self.decide(Test::IsImmediate, b, Operand::UNIT)),
            (false, true) if b != Operand::UNIT => {
                Some(self.decide(Test::IsImmediate, a, Operand::UNIT))
            }
            _ => None,
        }
    }

    fn equal(&mut self, a: Operand, b: Operand) -> Option<Decision> {
        let (x, y) = (self.range(a), self.range(b));
        let is_new = |value| self.origin(value).is_some_and(|inst| inst.op.is_allocation());
        match (a, b) {
            _ if a == b => Some(Ok(true)),
            (Operand::Static(_), Operand::Static(_)) => Some(Ok(false)),
            (Word(_) | Operand::Static(_), Operand::Var(_)) => Some(self.decide(Test::EQUAL, b, a)),
            (_, Word(_)) if self.is_block(a) => Some(Ok(false)),
            (_, Operand::Static(_)) if is_new(a) || a.word().is_some() => Some(Ok(false)),
            _ if x.high < y.low || y.high < x.low => Some(Ok(false)),
            (_, Word(constant)) => self.against_constant(Equal, a, constant),
            _ => self.untagged(Test::EQUAL, a, b),
        }
    }

    fn less(&mut self, a: Operand, b: Operand) -> Option<Decision> {
        let (x, y) = (self.range(a), self.range(b));
        match (a, b) {
            _ if x.high < y.low => Some(Ok(true)),
            _ if a == b || x.low >= y.high => Some(Ok(false)),
            (_, Word(constant)) => self.against_constant(Less, a, constant),
            (Word(constant), _) => self.against_constant(Greater, b, constant),
            _ => self.untagged(Test::LESS, a, b),
        }
    }

    fn below(&mut self, a: Operand, b: Operand) -> Option<Decision> {
        let (x, y) = (self.range(a), self.range(b));
        (x.is_natural() && y.is_natural())
            .then(|| self.decide(Test::LESS, a, b))
            .filter(Result::is_ok)
    }

    fn untagged(&mut self, test: Test, a: Operand, b: Operand) -> Option<Decision> {
        let [x, y] =
            [a, b].map(|value| self.tagging_of(value).filter(|&raw| self.range(raw).fits_tagged()));
        Some(self.decide(test, x?, y?))
    }

    /// Looks through what `value` was computed from.
    fn against_constant(
        &mut self,
        relation: Relation,
        value: Operand,
        constant: i64,
    ) -> Option<Decision> {
        let inst = self.origin(value)?;
        let choice = match (inst.op, &inst.args[..]) {
            (Op::Test(test), &[a, b]) => Some((test, a, b, 3, 1)),
            (Op::Select(test), &[a, b, Word(yes), Word(no)]) => Some((test, a, b, yes, no)),
            _ => None,
        };
        if let Some((test, a, b, yes, no)) = choice {
            return Some(match (relation.holds(yes, constant), relation.holds(no, constant)) {
                (true, false) => self.decide(test, a, b),
                (false, true) => negate(self.decide(test, a, b)),
                (always, _) => Ok(always),
            });
        }
        if let (Op::StringOrder, &[a, b], Equal, 1) = (inst.op, &inst.args[..], relation, constant)
            && self.is_latest(value)
        {
            let equal = self.emit(Op::StringEqual, &[a, b], &[Rep::Word])[0];
            return Some(self.decide(Test::EQUAL, equal, Operand::TRUE));
        }
        if let Some((a, b)) = self.ordered_pair(value).filter(|_| constant == 1) {
            return Some(self.decide(Test::Signed(relation), a, b));
        }
        if let Some(raw) = self.tagging_of(value).filter(|&raw| self.range(raw).fits_tagged()) {
            return (constant % 2 != 0)
                .then(|| self.decide(Test::Signed(relation), raw, Word(constant >> 1)));
        }
        let (dividend, divisor) = self.with_constant(value, Binary::Rem)?;
        let is_of_bits = relation == Equal && divisor > 0 && divisor.count_ones() == 1;
        (is_of_bits && constant >= 0).then(|| {
            // A negative dividend has no positive remainder.
            let sign = if constant > 0 { i64::MIN } else { 0 };
            let bits = self.binary(Binary::And, dividend, Word(sign | (divisor - 1)));
            self.decide(Test::EQUAL, bits, Word(constant))
        })
    }

    /// The two integers that `value` is the `compare` of.
    fn ordered_pair(&self, value: Operand) -> Option<(Operand, Operand)> {
        let inst = self.origin(value).filter(|inst| inst.op == Op::Select(Test::LESS))?;
        let [a, b, Word(-1), greater] = inst.args[..] else { return None };
        (self.parts(greater)? == (Op::Test(Test::LESS), b, a)).then_some((a, b))
    }

    pub fn test(&mut self, test: Test, a: Operand, b: Operand) -> Operand {
        let ((test, a, b), sense) = match self.decide(test, a, b) {
            Ok(answer) => return Operand::int(answer.into()),
            Err(open) => open,
        };
        let opposite = match test {
            _ if sense => test,
            Test::EQUAL => Test::NOT_EQUAL,
            Test::LESS => Test::Signed(GreaterEqual),
            _ => {
                return self.pure(
                    Op::Select(test),
                    &[a, b, Operand::FALSE, Operand::TRUE],
                    Rep::Word,
                );
            }
        };
        self.pure(Op::Test(opposite), &[a, b], Rep::Word)
    }

    pub fn select(&mut self, test: Test, args: &[Operand], rep: Rep) -> Operand {
        match (args[2], args[3]) {
            (yes, no) if yes == no => yes,
            (Operand::TRUE, Operand::FALSE) => self.test(test, args[0], args[1]),
            (yes, no) => match self.decide(test, args[0], args[1]) {
                Ok(answer) => {
                    if answer {
                        yes
                    } else {
                        no
                    }
                }
                Err(((test, a, b), true)) => self.pure(Op::Select(test), &[a, b, yes, no], rep),
                Err(((test, a, b), false)) => self.pure(Op::Select(test), &[a, b, no, yes], rep),
            },
        }
    }

    pub(super) fn branch(&mut self, test: Test, a: Operand, b: Operand, mut labels: [LabelId; 2]) {
        let (condition, sense) = match self.decide(test, a, b) {
            Ok(answer) => return self.jump(labels[usize::from(!answer)], Operands::new()),
            Err(open) => open,
        };
        if !sense {
            labels.reverse();
        }
        let targets = [self.successor(), self.successor()];
        for (label, target) in labels.into_iter().zip(targets) {
            self.labels[label.0].edges.push((target, Operands::new()));
        }
        self.outcomes.insert(condition, targets);
        match condition {
            (Test::EQUAL, Operand::Var(var), Word(word)) => {
                _ = self.equalities.insert(var, (word, targets[0]))
            }
            (Test::LESS, a, b) => self.bound_by_test(a, b, targets),
            _ => {}
        }
        self.close(Exit::Branch { test: condition.0, args: [condition.1, condition.2], targets });
    }
}
