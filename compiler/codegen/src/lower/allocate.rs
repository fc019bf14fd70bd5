//! Allocation: one subtraction for a run of blocks, and a poll when enough has been taken.

use cranelift_codegen::ir::{InstBuilder, Value, types};
use mlc_abi::heap::{MAX_ALLOCATION, POLL_BUDGET};
use mlc_abi::symbols::COLLECT;
use mlc_abi::value::{MAX_YOUNG_WORDS, SIZE_SHIFT, WORD, closure, header, tag};
use mlc_closure::{Effect, Inst, Op, Operand};

use super::Lowering;
use crate::data::{box_tag, closure_prefix, operations};

/// Room for the next blocks. They are placed from the top, so `base` is the last of them.
pub struct Reserved {
    base: Value,
    bytes: usize,
}

/// The bytes that an instruction takes, if that is a constant.
fn size(inst: &Inst) -> Option<usize> {
    let prefix = match inst.op {
        Op::Block { .. } => 0,
        Op::Closure { arity, .. } => closure::first_capture(arity.into()),
        Op::Box(number) => operations(number).map_or(0, |_| 1),
        _ => return None,
    };
    Some(WORD * (1 + prefix + inst.args.len()))
}

impl Lowering<'_> {
    /// Lowers the first of `insts`, reserving room for those after it too.
    pub fn allocate(&mut self, insts: &[Inst]) {
        self.out.entry.polls = true;
        let inst = &insts[0];
        let block = match size(inst) {
            Some(bytes) => self.fixed_block(insts, bytes),
            None => self.short_string(inst.args[0]),
        };
        self.define(inst.results[0], block);
        self.places.note_allocation(inst.results[0]);
        if self.reserved.is_none() && self.allocated > POLL_BUDGET {
            self.poll(COLLECT);
        }
    }

    fn reserve(&mut self, insts: &[Inst]) -> Reserved {
        let ends_run =
            |inst: &&Inst| inst.op.effect() == Effect::Calls || inst.op == Op::ShortString;
        let mut bytes = 0;
        for size in insts.iter().take_while(|inst| !ends_run(inst)).filter_map(size) {
            if bytes + size > MAX_ALLOCATION {
                break;
            }
            bytes += size;
        }
        self.allocated += bytes;
        let young = self.clif.ins().get_pinned_reg(types::I64);
        let lowered = self.clif.ins().iadd_imm_s(young, -(bytes as i64));
        self.clif.ins().set_pinned_reg(lowered);
        // Given `lowered`, Cranelift would address the fields from a copy of the old pointer.
        Reserved { base: self.clif.ins().get_pinned_reg(types::I64), bytes }
    }

    fn fixed_block(&mut self, insts: &[Inst], size: usize) -> Value {
        let Reserved { base, bytes } = self.reserved.take().unwrap_or_else(|| self.reserve(insts));
        let offset = bytes - size;
        self.reserved = (offset > 0).then_some(Reserved { base, bytes: offset });

        let (tag, prefix): (u8, Vec<Operand>) = match insts[0].op {
            Op::Block { tag, .. } => (tag, Vec::new()),
            Op::Closure { code, arity } => {
                self.out.arity = self.out.arity.max(arity);
                (tag::CLOSURE, closure_prefix(code, arity).collect())
            }
            Op::Box(number) => (box_tag(number), operations(number).into_iter().collect()),
            _ => unreachable!("nothing else has a size"),
        };
        let header = Operand::Word(header(size / WORD - 1, tag) as i64);
        let words = [header].into_iter().chain(prefix).chain(insts[0].args.iter().copied());
        for (word, at) in words.zip((offset as i32 - WORD as i32..).step_by(WORD)) {
            let value = self.value(word);
            self.store_at(value, base, at);
        }
        if offset == 0 { base } else { self.clif.ins().iadd_imm_s(base, offset as i64) }
    }

    fn short_string(&mut self, length: Operand) -> Value {
        let longest = WORD * MAX_YOUNG_WORDS;
        let most = length.word().map_or(longest, |length| longest.min(length as usize));
        self.allocated += most + 2 * WORD;
        let length = self.value(length);
        let last_word = self.clif.ins().band_imm_s(length, -(WORD as i64));
        let young = self.clif.ins().get_pinned_reg(types::I64);
        let end = self.clif.ins().iadd_imm_s(young, -2 * WORD as i64);
        let string = self.clif.ins().isub(end, last_word);
        self.clif.ins().set_pinned_reg(string);

        let size = self.clif.ins().ishl_imm_u(last_word, i64::from(SIZE_SHIFT - WORD.ilog2()));
        let header = self.clif.ins().iadd_imm_s(size, header(1, tag::STRING) as i64);
        self.store_at(header, string, -(WORD as i32));
        let spare = self.clif.ins().bnot(length);
        let spare = self.clif.ins().band_imm_s(spare, WORD as i64 - 1);
        let padding = self.clif.ins().ishl_imm_u(spare, 56);
        self.store_at(padding, end, 0);
        string
    }
}
