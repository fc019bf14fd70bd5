//! Polymorphic comparisons, of operands whose type has become known.

use mlc_abi::value::tag;
use mlc_closure::Operand::Word;
use mlc_closure::*;

use super::Simplifier;
use crate::summary::Summary;

impl Simplifier<'_, '_> {
    pub fn compare(&mut self, relation: Option<Relation>, a: Operand, b: Operand) -> Operand {
        let is_equality = matches!(relation, Some(Relation::Equal | Relation::NotEqual));
        let reps = [self.rep(a), self.rep(b)];
        let leaf = |side: usize| leaf_tag(reps[side]).map(|tag| (side, tag));
        let pair = [a, b];
        match reps {
            [Rep::Word, _] | [_, Rep::Word] if is_equality => {
                self.by_code(pair, |code, [a, b]| code.compare(relation, Rep::Word, a, b))
            }
            [rep @ (Rep::String | Rep::Boxed(_)), other] if rep == other => {
                self.by_code(pair, |code, [a, b]| code.compare(relation, rep, a, b))
            }
            _ if let Some((side, tag)) = leaf(0).or(leaf(1)) => self.by_code(pair, |code, pair| {
                let comparison = Likely::new(code, relation, pair, pair[1 - side], tag);
                let answer = code.compare(relation, reps[side], pair[0], pair[1]);
                comparison.finish(code, answer)
            }),
            _ if let Some((side, tag, fields)) = self.plain_tuple_among(pair) => {
                self.by_code(pair, |code, pair| by_fields(code, relation, pair, side, tag, &fields))
            }
            _ => self.emit(Op::Compare(relation), &pair, &[Rep::Word])[0],
        }
    }

    fn by_code(
        &mut self,
        pair: [Operand; 2],
        body: impl FnOnce(&mut Builder, [Operand; 2]) -> Operand,
    ) -> Operand {
        let mut code = Builder::new(Function::new(self.out.name));
        let params = [code.param(Rep::Value), code.param(Rep::Value)];
        let answer = body(&mut code, params);
        code.ret(answer);
        self.expand(&Summary::new(code.finish()), &pair, &[Rep::Word], false)[0]
    }

    /// Which operand is a new tuple of integers, floats and strings, with its tag and their kinds.
    fn plain_tuple_among(&mut self, pair: [Operand; 2]) -> Option<(usize, u8, Vec<Rep>)> {
        (0..2).find_map(|side| {
            let (tag, fields) = self.new_tuple(pair[side]).filter(|_| self.is_hot())?;
            let reps: Vec<Rep> = fields.into_iter().map(|field| self.rep(field)).collect();
            let is_plain = reps.iter().all(|&rep| rep == Rep::Word || leaf_tag(rep).is_some());
            is_plain.then_some((side, tag, reps))
        })
    }
}

fn leaf_tag(rep: Rep) -> Option<u8> {
    match rep {
        Rep::String => Some(tag::STRING),
        Rep::Boxed(Number::Float) => Some(tag::DOUBLE),
        _ => None,
    }
}

/// A comparison whose one operand is likely to be like the other. Through `Obj.t`, or as another
/// constructor, it could be anything, and then the runtime is asked.
struct Likely {
    otherwise: BlockId,
    done: BlockId,
}

impl Likely {
    /// Goes on if `doubtful` is a block with this tag.
    fn new(
        code: &mut Builder,
        relation: Option<Relation>,
        pair: [Operand; 2],
        doubtful: Operand,
        tag: u8,
    ) -> Likely {
        let likely = Likely { otherwise: code.new_block(&[]), done: code.new_block(&[Rep::Word]) };
        let start = code.block;
        code.enter(likely.otherwise);
        code.mark_cold();
        let answer = code.runtime(Relation::runtime_symbol(relation), &pair, Rep::Word);
        code.jump(likely.done, &[answer]);
        code.enter(start);
        likely.expect_tag(code, doubtful, tag);
        likely
    }

    fn expect_tag(&self, code: &mut Builder, value: Operand, tag: u8) {
        code.jump_if(Test::IsImmediate, [value, Operand::UNIT], self.otherwise, &[]);
        let found = code.emit(Op::Tag, &[value], Rep::Word);
        code.jump_if(Test::NOT_EQUAL, [found, Word(tag.into())], self.otherwise, &[]);
    }

    fn expect_immediate(&self, code: &mut Builder, value: Operand) {
        let block = code.branch(Test::IsImmediate, value, Operand::UNIT);
        code.function.blocks[block].exit = Exit::jump(self.otherwise, &[]);
    }

    fn finish(self, code: &mut Builder, answer: Operand) -> Operand {
        code.jump(self.done, &[answer]);
        code.enter(self.done)
    }
}

/// The operand at `side` is a block of `fields`. The first pair of them that differs decides.
fn by_fields(
    code: &mut Builder,
    relation: Option<Relation>,
    pair: [Operand; 2],
    side: usize,
    tag: u8,
    fields: &[Rep],
) -> Operand {
    let likely = Likely::new(code, relation, pair, pair[1 - side], tag);
    let size = code.emit(Op::ArrayLength, &[pair[1 - side]], Rep::Word);
    code.jump_if(Test::NOT_EQUAL, [size, Operand::int(fields.len() as i64)], likely.otherwise, &[]);
    for (index, &rep) in fields.iter().enumerate() {
        let load = Op::Load(Access::field(index, Scalar::Value, Region::Field));
        let values = pair.map(|block| code.emit(load, &[block], Rep::Value));
        match leaf_tag(rep) {
            Some(tag) => likely.expect_tag(code, values[1 - side], tag),
            None => likely.expect_immediate(code, values[1 - side]),
        }
        let [a, b] = values;
        // Two of `nan` are alike to `compare`, and differ to a relation.
        let (first, alike) = match relation {
            None => (code.compare(None, rep, a, b), Operand::int(0)),
            Some(_) => (code.compare(Some(Relation::Equal), rep, a, b), Operand::TRUE),
        };
        let next = code.branch(Test::NOT_EQUAL, first, alike);
        let answer = if relation.is_none() { first } else { code.compare(relation, rep, a, b) };
        code.jump(likely.done, &[answer]);
        code.enter(next);
    }
    let when_equal = relation.is_some_and(|relation| relation.holds(0, 0));
    likely.finish(code, Operand::int(when_equal.into()))
}
