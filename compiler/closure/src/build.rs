//! Appends code to a function.

use mlc_base::{Span, Symbol};

use crate::ir::*;

pub struct Builder {
    pub function: Function,
    pub block: BlockId,
    /// The block that takes exceptions raised here.
    pub handler: Option<BlockId>,
    pub span: Span,
    /// Whether a raise under that handler is to show in backtraces.
    pub notes_raises: bool,
    /// The latest block that nothing reaches.
    nowhere: Option<BlockId>,
}

impl Builder {
    pub fn new(function: Function) -> Builder {
        Builder {
            span: function.span,
            function,
            block: BlockId::ENTRY,
            handler: None,
            notes_raises: false,
            nowhere: None,
        }
    }

    pub fn finish(mut self) -> Function {
        crate::flow::normalize(&mut self.function);
        self.function
    }

    pub fn param(&mut self, rep: Rep) -> Operand {
        self.function.add_param(BlockId::ENTRY, rep).into()
    }

    pub fn new_block(&mut self, params: &[Rep]) -> BlockId {
        let block = self.function.blocks.push(Block::default());
        for &rep in params {
            self.function.add_param(block, rep);
        }
        block
    }

    /// Goes on in `block`, and returns its first parameter or unit.
    pub fn enter(&mut self, block: BlockId) -> Operand {
        self.block = block;
        self.function.blocks[block].params.first().map_or(Operand::UNIT, |&var| var.into())
    }

    /// Ends the block. Until the next `enter`, code goes to a block that nothing reaches.
    pub fn exit(&mut self, exit: Exit) {
        self.function.blocks[self.block].exit = exit;
        let is_unused = |&id: &BlockId| {
            let block = &self.function.blocks[id];
            id != self.block && block.insts.is_empty() && matches!(block.exit, Exit::Unreachable)
        };
        self.block = self.nowhere.filter(is_unused).unwrap_or_else(|| self.new_block(&[]));
        self.nowhere = Some(self.block);
    }

    pub fn jump(&mut self, target: BlockId, args: &[Operand]) {
        self.exit(Exit::jump(target, args));
    }

    pub fn ret(&mut self, value: Operand) {
        self.exit(Exit::Return(Operands::from_slice(&[value])));
    }

    pub fn tail_call(&mut self, op: Op, args: &[Operand]) {
        self.exit(Exit::TailCall(Inst { span: self.span, ..Inst::new(op, args, &[]) }));
    }

    pub fn raise(&mut self, kind: RaiseKind, exception: Operand) {
        if let Some(note) = kind.note().filter(|_| self.notes_raises && self.handler.is_some()) {
            self.effect(note, &[exception]);
        }
        match self.handler {
            Some(handler) => self.jump(handler, &[exception]),
            None => self.exit(Exit::Raise { kind, exception, span: self.span, trail: None }),
        }
    }

    /// Goes on where the test holds, and returns the block where it does not.
    pub fn branch(&mut self, test: Test, a: Operand, b: Operand) -> BlockId {
        let targets = [self.new_block(&[]), self.new_block(&[])];
        self.function.blocks[self.block].exit = Exit::Branch { test, args: [a, b], targets };
        self.block = targets[0];
        targets[1]
    }

    /// Jumps away if the test holds, and goes on if it does not.
    pub fn jump_if(&mut self, test: Test, [a, b]: [Operand; 2], to: BlockId, args: &[Operand]) {
        let otherwise = self.branch(test, a, b);
        self.function.blocks[self.block].exit = Exit::jump(to, args);
        self.block = otherwise;
    }

    /// The value of `then` if the test holds, else that of `otherwise`.
    pub fn choose(
        &mut self,
        (test, a, b): (Test, Operand, Operand),
        rep: Rep,
        then: impl FnOnce(&mut Builder) -> Operand,
        otherwise: impl FnOnce(&mut Builder) -> Operand,
    ) -> Operand {
        let join = self.new_block(&[rep]);
        let other = self.branch(test, a, b);
        let value = then(self);
        self.jump(join, &[value]);
        self.enter(other);
        let value = otherwise(self);
        self.jump(join, &[value]);
        self.enter(join)
    }

    pub fn mark_cold(&mut self) {
        self.function.blocks[self.block].cold = true;
    }

    pub fn emit_many(&mut self, op: Op, args: &[Operand], reps: &[Rep]) -> Vars {
        let mut inst = Inst { span: self.span, ..Inst::new(op, args, &[]) };
        let Some(handler) = self.handler.filter(|_| op.may_raise()) else {
            inst.results.extend(reps.iter().map(|&rep| self.function.reps.push(rep)));
            let results = inst.results.clone();
            self.function.blocks[self.block].insts.push(inst);
            return results;
        };
        let targets = [self.new_block(reps), self.new_block(&[Rep::Value])];
        self.function.blocks[self.block].exit = Exit::Invoke { inst, targets };
        let exception = self.enter(targets[1]);
        self.function.blocks[targets[1]].exit = Exit::jump(handler, &[exception]);
        self.block = targets[0];
        self.function.blocks[self.block].params.clone()
    }

    pub fn emit(&mut self, op: Op, args: &[Operand], rep: Rep) -> Operand {
        self.emit_many(op, args, &[rep])[0].into()
    }

    pub fn effect(&mut self, op: Op, args: &[Operand]) {
        self.emit_many(op, args, &[]);
    }

    pub fn word(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        self.emit(Op::word(op), &[a, b], Rep::Word)
    }

    pub fn offset(&mut self, word: Operand, amount: i64) -> Operand {
        self.word(Binary::Add, word, Operand::Word(amount))
    }

    pub fn tag(&mut self, raw: Operand) -> Operand {
        let doubled = self.word(Binary::Shl, raw, Operand::Word(1));
        self.offset(doubled, 1)
    }

    pub fn untag(&mut self, tagged: Operand) -> Operand {
        match tagged {
            Operand::Word(word) => Operand::Word(word >> 1),
            _ => self.emit(Op::Unary(Unary::Untag), &[tagged], Rep::Word),
        }
    }

    pub fn low_half(&mut self, word: Operand) -> Operand {
        self.word(Binary::And, word, Operand::Word(u32::MAX.into()))
    }

    pub fn sign_extend(&mut self, int32: Operand) -> Operand {
        self.emit(Op::Unary(Unary::SignExtend), &[int32], Rep::Word)
    }

    pub fn test(&mut self, test: Test, a: Operand, b: Operand) -> Operand {
        self.emit(Op::Test(test), &[a, b], Rep::Word)
    }

    pub fn box_number(&mut self, number: Number, raw: Operand) -> Operand {
        self.emit(Op::Box(number), &[raw], Rep::Boxed(number))
    }

    pub fn unbox(&mut self, number: Number, boxed: Operand) -> Operand {
        self.emit(Op::Unbox(number), &[boxed], number.unboxed())
    }

    /// Loads a field that never changes.
    pub fn field(&mut self, block: Operand, index: usize, rep: Rep) -> Operand {
        let scalar = if rep == Rep::Float { Scalar::Float } else { Scalar::Value };
        self.emit(Op::Load(Access::field(index, scalar, Region::Fixed)), &[block], rep)
    }

    pub fn set_field(&mut self, block: Operand, index: usize, value: Operand) {
        let access = Access::field(index, Scalar::Value, Region::Field);
        self.effect(Op::Store(access), &[value, block]);
    }

    /// Calls a function of the runtime that may allocate.
    pub fn runtime(&mut self, symbol: &str, args: &[Operand], rep: Rep) -> Operand {
        let call = Foreign { symbol: Symbol::new(symbol), allocates: true, read_only: false };
        self.emit(Op::Foreign(call), args, rep)
    }

    /// A new block of values, of any size but zero.
    pub fn block(&mut self, tag: u8, mutable: bool, fields: &[Operand]) -> Operand {
        if fields.len() <= mlc_abi::value::MAX_YOUNG_WORDS {
            return self.emit(Op::Block { tag, mutable }, fields, Rep::Value);
        }
        let shape = [Operand::int(tag.into()), Operand::int(fields.len() as i64)];
        let block = self.runtime("caml_obj_block", &shape, Rep::Value);
        for (index, &field) in fields.iter().enumerate() {
            match self.function.rep(field) {
                Rep::Float => {
                    let access = Access::field(index, Scalar::Float, Region::Float);
                    self.effect(Op::Store(access), &[field, block]);
                }
                _ => self.set_field(block, index, field),
            }
        }
        // Loads of its fields take them for fixed, and must not be moved above the stores.
        self.emit(Op::Opaque, &[block], Rep::Value)
    }
}
