//! Polymorphic comparison, specialised to what the type says of its operands.

use std::sync::Arc;

use mlc_lambda::{Comparison, Shape, Structure};

use super::{Converter, rep_of};
use crate::Builder;
use crate::ir::*;

/// The two walks over a pair of values. They differ in `nan`, and in where they may stop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    Equal,
    Order,
}

impl Question {
    /// The answer that lets the walk go on.
    fn undecided(self) -> Operand {
        if self == Question::Equal { Operand::TRUE } else { Operand::int(0) }
    }

    fn relation(self) -> Option<Relation> {
        (self == Question::Equal).then_some(Relation::Equal)
    }
}

pub fn relation(comparison: Comparison) -> Option<Relation> {
    Some(match comparison {
        Comparison::Equal => Relation::Equal,
        Comparison::NotEqual => Relation::NotEqual,
        Comparison::Less => Relation::Less,
        Comparison::LessEqual => Relation::LessEqual,
        Comparison::Greater => Relation::Greater,
        Comparison::GreaterEqual => Relation::GreaterEqual,
        Comparison::Order => return None,
    })
}

impl Converter<'_> {
    pub fn compare(
        &mut self,
        comparison: Comparison,
        structure: &Arc<Structure>,
        a: Operand,
        b: Operand,
    ) -> Operand {
        let relation = relation(comparison);
        let is_equality = matches!(relation, Some(Relation::Equal | Relation::NotEqual));
        let question = if is_equality { Question::Equal } else { Question::Order };
        let rep = match **structure {
            _ if is_equality && (a.word().is_some() || b.word().is_some()) => Rep::Word,
            Structure::Leaf(shape) => rep_of(shape),
            // An ordering that meets `nan` is false, which `compare` cannot tell.
            _ if !is_equality && relation.is_some() && may_hold_float(structure) => Rep::Value,
            _ => {
                let walk = self.walk(structure, question);
                let answer = self.code().emit(Op::Call(walk), &[a, b], Rep::Word);
                let Some(relation) = relation else { return answer };
                return self.code().test(Test::Signed(relation), answer, question.undecided());
            }
        };
        self.code().compare(relation, rep, a, b)
    }

    /// The function that answers `question` for two values of this structure.
    fn walk(&mut self, structure: &Arc<Structure>, question: Question) -> Name {
        *self.comparisons.entry((structure.clone(), question)).or_insert_with(|| {
            let base = if question == Question::Equal { "$equal" } else { "$compare" };
            let mut code = Builder::new(Function::new(self.unit.namer.fresh(base)));
            code.function.results[0] = Rep::Word;
            let (a, b) = (code.param(Rep::Value), code.param(Rep::Value));
            let decided = code.new_block(&[Rep::Word]);
            Walk { code: &mut code, question, decided }.values(structure, a, b);
            code.ret(question.undecided());
            let answer = code.enter(decided);
            code.ret(answer);
            let name = code.function.name;
            self.unit.functions.insert(name, code.finish());
            name
        })
    }
}

fn may_hold_float(structure: &Structure) -> bool {
    match structure {
        Structure::Leaf(shape) => {
            !matches!(rep_of(*shape), Rep::Word | Rep::String | Rep::Boxed(_))
                || *shape == Shape::Float
        }
        Structure::Variant { blocks, .. } => blocks.iter().flatten().any(may_hold_float),
        Structure::List(element) => may_hold_float(element),
        Structure::FloatRecord(_) => true,
    }
}

/// Builds code that jumps to `decided` at the first difference, and otherwise goes on.
struct Walk<'a> {
    code: &'a mut Builder,
    question: Question,
    decided: BlockId,
}

impl Walk<'_> {
    fn leaves(&mut self, rep: Rep, a: Operand, b: Operand) {
        if rep == Rep::Word {
            let same = self.code.branch(Test::NOT_EQUAL, a, b);
            let answer = match self.question {
                Question::Equal => Operand::FALSE,
                Question::Order => {
                    let operands = [a, b, Operand::int(-1), Operand::int(1)];
                    self.code.emit(Op::Select(Test::LESS), &operands, Rep::Word)
                }
            };
            self.code.jump(self.decided, &[answer]);
            self.code.enter(same);
        } else {
            let answer = self.code.compare(self.question.relation(), rep, a, b);
            let operands = [answer, self.question.undecided()];
            self.code.jump_if(Test::NOT_EQUAL, operands, self.decided, &[answer]);
        }
    }

    fn fields(&mut self, index: usize, structure: &Structure, a: Operand, b: Operand) {
        let rep = if let Structure::Leaf(shape) = structure { rep_of(*shape) } else { Rep::Value };
        let load = Op::Load(Access::field(index, Scalar::Value, Region::Field));
        let (a, b) = (self.code.emit(load, &[a], rep), self.code.emit(load, &[b], rep));
        self.values(structure, a, b);
    }

    /// Settles the cases with an immediate, jumping to `same` if both are that one.
    fn immediates(&mut self, a: Operand, b: Operand, same: BlockId) {
        let (less, greater) = match self.question {
            Question::Equal => (Operand::FALSE, Operand::FALSE),
            Question::Order => (Operand::int(-1), Operand::int(1)),
        };
        let a_is_block = self.code.branch(Test::IsImmediate, a, Operand::UNIT);
        let b_is_block = self.code.branch(Test::IsImmediate, b, Operand::UNIT);
        self.leaves(Rep::Word, a, b);
        self.code.jump(same, &[]);
        self.code.enter(b_is_block);
        self.code.jump(self.decided, &[less]);
        self.code.enter(a_is_block);
        self.code.jump_if(Test::IsImmediate, [b, Operand::UNIT], self.decided, &[greater]);
    }

    fn values(&mut self, structure: &Structure, a: Operand, b: Operand) {
        let same = self.code.new_block(&[]);
        match structure {
            Structure::Leaf(shape) => self.leaves(rep_of(*shape), a, b),
            Structure::FloatRecord(count) => {
                for index in 0..*count as usize {
                    let load = Op::Load(Access::field(index, Scalar::Float, Region::Float));
                    let [a, b] = [a, b].map(|record| self.code.emit(load, &[record], Rep::Float));
                    self.leaves(Rep::Float, a, b);
                }
            }
            Structure::Variant { constants, blocks } => {
                if *constants > 0 {
                    self.immediates(a, b, same);
                }
                self.constructors(blocks, a, b, same);
            }
            Structure::List(element) => self.lists(element, a, b, same),
        }
        self.code.jump(same, &[]);
        self.code.enter(same);
    }

    fn constructors(&mut self, blocks: &[Vec<Structure>], a: Operand, b: Operand, same: BlockId) {
        let [tag, other] = [a, b].map(|block| self.code.emit(Op::Tag, &[block], Rep::Word));
        if blocks.len() > 1 {
            self.leaves(Rep::Word, tag, other);
        }
        for (number, fields) in blocks.iter().enumerate() {
            let is_last = number + 1 == blocks.len();
            let case = Operand::Word(number as i64);
            let next = (!is_last).then(|| self.code.branch(Test::EQUAL, tag, case));
            for (index, field) in fields.iter().enumerate() {
                self.fields(index, field, a, b);
            }
            self.code.jump(same, &[]);
            next.map(|next| self.code.enter(next));
        }
    }

    fn lists(&mut self, element: &Structure, a: Operand, b: Operand, same: BlockId) {
        let header = self.code.new_block(&[Rep::Value, Rep::Value]);
        self.code.jump(header, &[a, b]);
        self.code.enter(header);
        let params = &self.code.function.blocks[header].params;
        let (a, b) = (params[0].into(), params[1].into());
        if self.question == Question::Order {
            self.code.jump_if(Test::EQUAL, [a, b], same, &[]);
        }
        self.immediates(a, b, same);
        self.fields(0, element, a, b);
        let tails = [a, b].map(|list| self.code.field(list, 1, Rep::Value));
        self.code.effect(Op::Poll { counted: true }, &[]);
        self.code.jump(header, &tails);
    }
}

impl Builder {
    /// Compares two values of one representation: by a relation, or as `compare` does.
    pub fn compare(
        &mut self,
        relation: Option<Relation>,
        rep: Rep,
        a: Operand,
        b: Operand,
    ) -> Operand {
        match (rep, relation) {
            (Rep::Word, Some(relation)) => self.test(Test::Signed(relation), a, b),
            (Rep::Float, Some(relation)) => self.test(Test::Float(relation), a, b),
            (Rep::Word, None) => self.order(a, b),
            (Rep::Float, None) => self.float_order(a, b),
            (Rep::Boxed(number), _) => {
                let [a, b] = [a, b].map(|boxed| {
                    let raw = self.unbox(number, boxed);
                    if number == Number::Int32 { self.sign_extend(raw) } else { raw }
                });
                self.compare(relation, number.unboxed(), a, b)
            }
            (Rep::String, Some(relation @ (Relation::Equal | Relation::NotEqual))) => {
                let equal = self.emit(Op::StringEqual, &[a, b], Rep::Word);
                self.test(Test::Signed(relation), equal, Operand::TRUE)
            }
            (Rep::String, _) => {
                let order = self.emit(Op::StringOrder, &[a, b], Rep::Word);
                relation.map_or(order, |r| self.test(Test::Signed(r), order, Operand::int(0)))
            }
            // An immediate may equal a block, which is a forced lazy value.
            _ => self.choose(
                (Test::IsImmediate, a, b),
                Rep::Word,
                |code| code.compare(relation, Rep::Word, a, b),
                |code| code.emit(Op::Compare(relation), &[a, b], Rep::Word),
            ),
        }
    }

    /// -1, 0 or 1.
    fn order(&mut self, a: Operand, b: Operand) -> Operand {
        let greater = self.test(Test::LESS, b, a);
        self.emit(Op::Select(Test::LESS), &[a, b, Operand::int(-1), greater], Rep::Word)
    }

    fn float_order(&mut self, a: Operand, b: Operand) -> Operand {
        let done = self.new_block(&[Rep::Word]);
        self.jump_if(Test::Float(Relation::Less), [a, b], done, &[Operand::int(-1)]);
        self.jump_if(Test::Float(Relation::Less), [b, a], done, &[Operand::int(1)]);
        // `nan` is the one float that differs from itself, and is below all others.
        let [is_a, is_b] = [a, b].map(|x| self.test(Test::Float(Relation::Equal), x, x));
        let difference = self.word(Binary::Sub, is_a, is_b);
        let by_nan = self.offset(difference, 1);
        self.jump(done, &[by_nan]);
        self.enter(done)
    }
}
