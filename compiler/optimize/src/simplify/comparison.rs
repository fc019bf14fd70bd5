//! Polymorphic comparisons, of operands whose type has become known.

use mlc_abi::value::tag;
use mlc_closure::*;

use super::Simplifier;
use crate::summary::Summary;

impl Simplifier<'_, '_> {
    pub fn compare(&mut self, relation: Option<Relation>, a: Operand, b: Operand) -> Operand {
        let is_equality = matches!(relation, Some(Relation::Equal | Relation::NotEqual));
        let (rep, in_doubt) = match (self.rep(a), self.rep(b)) {
            (Rep::Word, _) | (_, Rep::Word) if is_equality => (Rep::Word, None),
            (rep @ (Rep::String | Rep::Boxed(_)), other) if rep == other => (rep, None),
            (Rep::String, _) => (Rep::String, Some(1)),
            (_, Rep::String) => (Rep::String, Some(0)),
            _ => return self.emit(Op::Compare(relation), &[a, b], &[Rep::Word])[0],
        };
        let mut code = Builder::new(Function::new(self.out.name));
        let params = [code.param(Rep::Value), code.param(Rep::Value)];
        let answer = match in_doubt {
            None => code.compare(relation, rep, params[0], params[1]),
            Some(index) => as_strings(&mut code, relation, params, params[index]),
        };
        code.ret(answer);
        self.expand(&Summary::new(code.finish()), &[a, b], &[Rep::Word], false)[0]
    }
}

/// Compares a string with what is `likely` to be one. Through `Obj.t` it could be anything.
fn as_strings(
    code: &mut Builder,
    relation: Option<Relation>,
    [a, b]: [Operand; 2],
    likely: Operand,
) -> Operand {
    let (other, done) = (code.new_block(&[]), code.new_block(&[Rep::Word]));
    code.jump_if(Test::IsImmediate, [likely, Operand::UNIT], other, &[]);
    let found = code.emit(Op::Tag, &[likely], Rep::Word);
    code.jump_if(Test::NOT_EQUAL, [found, Operand::Word(tag::STRING.into())], other, &[]);
    let answer = code.compare(relation, Rep::String, a, b);
    code.jump(done, &[answer]);
    code.enter(other);
    code.mark_cold();
    let answer = code.runtime(Relation::runtime_symbol(relation), &[a, b], Rep::Word);
    code.jump(done, &[answer]);
    code.enter(done)
}
