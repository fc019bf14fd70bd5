//! The length of a string, and comparisons that settle short strings without a call.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, Value, types};
use mlc_abi::value::{SIZE_SHIFT, WORD};
use mlc_closure::Operand;

use super::{Lowering, MEMORY};

impl Lowering<'_> {
    pub fn string_length(&mut self, string: Operand) -> Value {
        let string = self.value(string);
        let header = self.header(string);
        let words = self.clif.ins().ushr_imm_u(header, i64::from(SIZE_SHIFT));
        let bytes = self.clif.ins().ishl_imm_u(words, i64::from(WORD.ilog2()));
        let end = self.clif.ins().iadd(string, bytes);
        let padding = self.clif.ins().uload8(types::I64, MEMORY, end, -1);
        let last = self.clif.ins().iadd_imm_s(bytes, -1);
        self.clif.ins().isub(last, padding)
    }

    pub fn string_equal(&mut self, a: Operand, b: Operand) -> Value {
        let strings = [a, b].map(|string| self.value(string));
        let [x, y] = strings.map(|string| self.load_word(string, 0));
        let done = self.new_block(false);
        let differ = self.clif.ins().icmp(IntCC::NotEqual, x, y);
        let no = self.value(Operand::FALSE);
        self.leave_if(differ, done, &[no], false);
        let no_difference = self.constant(0);
        self.finish_comparison(strings, no_difference, Operand::TRUE, "caml_string_equal", done)
    }

    /// Padding is zero up to a word's last byte, so a difference before that byte decides.
    pub fn string_order(&mut self, a: Operand, b: Operand) -> Value {
        let strings = [a, b].map(|string| self.value(string));
        let words = strings.map(|string| self.load_word(string, 0));
        let [x, y] = words.map(|word| {
            let big_endian = self.clif.ins().bswap(word);
            self.clif.ins().ushr_imm_u(big_endian, 8)
        });
        let (done, tied) = (self.new_block(false), self.new_block(false));
        let same = self.clif.ins().icmp(IntCC::Equal, x, y);
        self.leave_if(same, tied, &[], false);
        let less = self.clif.ins().icmp(IntCC::UnsignedLessThan, x, y);
        let [below, above] = [-1, 1].map(|order| self.value(Operand::int(order)));
        let order = self.clif.ins().select(less, below, above);
        self.jump(done, &[order]);
        self.clif.goto_bottom(tied);
        let difference = self.clif.ins().bxor(words[0], words[1]);
        self.finish_comparison(strings, difference, Operand::int(0), "caml_string_compare", done)
    }

    /// Gives `equal` if each string has one word and `difference` is zero, else asks the runtime.
    fn finish_comparison(
        &mut self,
        strings: [Value; 2],
        difference: Value,
        equal: Operand,
        symbol: &str,
        done: ir::Block,
    ) -> Value {
        let [x, y] = strings.map(|string| self.header(string));
        let headers = self.clif.ins().bor(x, y);
        let longer = self.clif.ins().ushr_imm_u(headers, i64::from(SIZE_SHIFT + 1));
        let doubt = self.clif.ins().bor(longer, difference);
        let is_equal = self.clif.ins().icmp_imm_u(IntCC::Equal, doubt, 0);
        let equal = self.value(equal);
        self.leave_if(is_equal, done, &[equal], true);
        let answer = self.call_leaf(symbol, &strings);
        self.jump(done, &[answer]);
        self.clif.goto_bottom(done);
        self.add_param(done, types::I64)
    }
}
