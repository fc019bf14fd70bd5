//! Bindings, conditionals, handlers and loops.

use mlc_lambda::{self as lambda, Direction, Lambda, LetKind, Primitive};

use super::scope::Binding;
use super::{Converter, Destination, rep_of};
use crate::ir::*;

impl Converter<'_> {
    pub fn value(&mut self, term: &Lambda) -> Operand {
        self.value_as(term, Rep::Value)
    }

    /// Evaluates a term whose value is known to fit `rep`.
    fn value_as(&mut self, term: &Lambda, rep: Rep) -> Operand {
        self.in_scope(|this| this.evaluate(term, rep))
    }

    fn evaluate(&mut self, term: &Lambda, rep: Rep) -> Operand {
        match self.run_prefix(term) {
            Lambda::Variable(ident) | Lambda::MutableVariable(ident) => {
                self.uses.entry(*ident).and_modify(|uses| uses.total += 1);
                self.variable(*ident)
            }
            Lambda::Assign(ident, value) => {
                let (cell, value) = (self.cell(*ident), self.value(value));
                self.code().effect(Op::Write(cell), &[value]);
                Operand::UNIT
            }
            Lambda::Constant(constant) => self.constant(constant),
            Lambda::Global(unit) => Name::module_block(*unit).into(),
            Lambda::Exception(name) => {
                Name::external(&format!("{}{name}", mlc_abi::symbols::EXCEPTION_PREFIX)).into()
            }
            Lambda::Apply(apply) => self.apply(apply),
            Lambda::Function(function) => self.function(function).0,
            Lambda::While(repeat) => self.while_loop(repeat),
            Lambda::For(repeat) => self.for_loop(repeat),
            Lambda::Primitive(primitive, operands, span) if !is_lazy(primitive) => {
                self.primitive(primitive, operands, *span)
            }
            branching => {
                let join = self.code().new_block(&[rep]);
                self.deliver(branching, Destination::Join(join));
                self.code().enter(join)
            }
        }
    }

    /// Converts the bindings and statements that open a term, and returns the rest.
    fn run_prefix<'t>(&mut self, mut term: &'t Lambda) -> &'t Lambda {
        loop {
            term = match term {
                Lambda::Let(binding) => {
                    self.let_binding(binding);
                    &binding.body
                }
                Lambda::LetRec(group) => {
                    self.recursive_functions(&group.functions);
                    &group.body
                }
                Lambda::Sequence(steps) => {
                    let (last, statements) = steps.split_last().expect("never empty");
                    for statement in statements {
                        self.value(statement);
                    }
                    last
                }
                _ => return term,
            }
        }
    }

    fn let_binding(&mut self, binding: &lambda::Let) {
        let (ident, rep) = (binding.binder.ident, rep_of(binding.binder.shape));
        if binding.kind == LetKind::Mutable {
            let value = self.value_as(&binding.value, rep);
            let cell = self.frame().cells.push(rep);
            self.code().effect(Op::Write(cell), &[value]);
            self.bindings.insert(ident, Binding::Mutable(cell));
        } else if let Lambda::Function(function) = &binding.value {
            let (closure, code) = self.function(function);
            self.bind(ident, closure, Some(code));
            self.count_uses(ident, code);
        } else {
            let mut value = self.value_as(&binding.value, rep);
            let code = self.code();
            if !rep.is_vague() && value.var().is_some_and(|var| code.function.reps[var].is_vague())
            {
                value = code.emit(Op::Refine, &[value], rep);
            }
            self.bind(ident, value, None);
        }
    }

    pub fn send(&mut self, value: Operand, destination: Destination) {
        match destination {
            Destination::Return => self.code().ret(value),
            Destination::Join(join) => self.code().jump(join, &[value]),
            Destination::Hole { block, index, next } => {
                self.fill(block, index, value);
                match next {
                    Some(next) => self.code().jump(next, &[]),
                    None => self.code().ret(Operand::UNIT),
                }
            }
        }
    }

    /// Evaluates a term and sends its value on, which ends the current block.
    pub fn deliver(&mut self, term: &Lambda, destination: Destination) {
        self.in_arm(|this| this.evaluate_into(term, destination))
    }

    fn evaluate_into(&mut self, term: &Lambda, destination: Destination) {
        match self.run_prefix(term) {
            Lambda::Apply(apply) => self.deliver_application(apply, destination),
            Lambda::If(choice) => {
                let otherwise = self.assume(&choice.condition, true);
                self.deliver(&choice.then, destination);
                self.code().enter(otherwise);
                self.deliver(&choice.otherwise, destination);
            }
            Lambda::Primitive(primitive, operands, _) if is_lazy(primitive) => {
                let goes_on = *primitive == Primitive::And;
                let decided = self.assume(&operands[0], goes_on);
                self.deliver(&operands[1], destination);
                self.code().enter(decided);
                self.send(Operand::int((!goes_on).into()), destination);
            }
            Lambda::Primitive(Primitive::MakeBlock { tag, .. }, fields, _)
                if let Some(hole) = self.hole_in(fields, destination) =>
            {
                self.construct_around(*tag, fields, hole, destination);
            }
            Lambda::Switch(switch) => self.switch(switch, destination),
            Lambda::StringSwitch(switch) => self.string_switch(switch, destination),
            Lambda::Catch(catch) => self.catch(catch, destination),
            Lambda::Exit(label, arguments) => {
                let (target, values) = (self.labels[label], self.values(arguments));
                self.code().jump(target, &values);
            }
            Lambda::Try(attempt) => self.attempt(attempt, destination),
            simple => {
                let value = self.value(simple);
                self.send(value, destination);
            }
        }
    }

    /// Goes on where `condition` is `outcome`, and returns the block for where it is not.
    fn assume(&mut self, condition: &Lambda, outcome: bool) -> BlockId {
        let otherwise = self.code().new_block(&[]);
        self.require(condition, outcome, otherwise);
        otherwise
    }

    fn require(&mut self, condition: &Lambda, outcome: bool, otherwise: BlockId) {
        self.in_scope(|this| this.branch_on(condition, outcome, otherwise))
    }

    fn branch_on(&mut self, condition: &Lambda, outcome: bool, otherwise: BlockId) {
        match self.run_prefix(condition) {
            Lambda::Primitive(Primitive::Not, operands, _) => {
                self.require(&operands[0], !outcome, otherwise);
            }
            Lambda::Primitive(primitive, operands, _) if is_lazy(primitive) => {
                if (*primitive == Primitive::And) == outcome {
                    self.require(&operands[0], outcome, otherwise);
                    return self.require(&operands[1], outcome, otherwise);
                }
                let decided = self.assume(&operands[0], !outcome);
                self.require(&operands[1], outcome, otherwise);
                self.code().jump(decided, &[]);
                self.code().enter(decided);
            }
            simple => {
                let value = self.value(simple);
                let code = self.code();
                let if_false = code.branch(Test::NOT_EQUAL, value, Operand::FALSE);
                let (stay, leave) = match outcome {
                    true => (code.block, if_false),
                    false => (if_false, code.block),
                };
                code.function.blocks[leave].exit = Exit::jump(otherwise, &[]);
                code.enter(stay);
            }
        }
    }

    fn catch(&mut self, catch: &lambda::Catch, destination: Destination) {
        let reps: Vec<Rep> = catch.parameters.iter().map(|binder| rep_of(binder.shape)).collect();
        let handler = self.code().new_block(&reps);
        self.labels.insert(catch.label, handler);
        self.deliver(&catch.body, destination);
        self.code().enter(handler);
        let params = self.code().function.blocks[handler].params.clone();
        for (binder, param) in catch.parameters.iter().zip(params) {
            self.bind(binder.ident, param.into(), None);
        }
        self.deliver(&catch.handler, destination);
    }

    fn attempt(&mut self, attempt: &lambda::Try, destination: Destination) {
        let handler = self.code().new_block(&[Rep::Value]);
        let outer = self.code().handler.replace(handler);
        let value = self.value(&attempt.body);
        self.code().handler = outer;
        self.send(value, destination);
        let exception = self.code().enter(handler);
        self.bind(attempt.exception, exception, None);
        self.deliver(&attempt.handler, destination);
    }

    fn while_loop(&mut self, repeat: &lambda::While) -> Operand {
        let header = self.code().new_block(&[]);
        self.code().jump(header, &[]);
        self.code().enter(header);
        let done = self.assume(&repeat.condition, true);
        self.value(&repeat.body);
        let code = self.code();
        code.span = repeat.span;
        code.effect(Op::Poll { counted: false }, &[]);
        code.jump(header, &[]);
        code.enter(done)
    }

    /// The end is tested by equality, which holds even if the step past `max_int` wraps.
    fn for_loop(&mut self, repeat: &lambda::For) -> Operand {
        let (first, last) = (self.value(&repeat.first), self.value(&repeat.last));
        let (empty, step) = match repeat.direction {
            Direction::Up => (Relation::Greater, 2),
            Direction::Down => (Relation::Less, -2),
        };
        let code = self.code();
        let (body, done) = (code.new_block(&[Rep::Word]), code.new_block(&[]));
        code.jump_if(Test::Signed(empty), [first, last], done, &[]);
        let end = code.offset(last, step);
        code.jump(body, &[first]);
        let index = code.enter(body);
        self.bind(repeat.index, index, None);
        self.value(&repeat.body);
        let code = self.code();
        code.span = repeat.span;
        let next = code.offset(index, step);
        code.jump_if(Test::EQUAL, [next, end], done, &[]);
        code.effect(Op::Poll { counted: true }, &[]);
        code.jump(body, &[next]);
        code.enter(done)
    }
}

fn is_lazy(primitive: &Primitive) -> bool {
    matches!(primitive, Primitive::And | Primitive::Or)
}
