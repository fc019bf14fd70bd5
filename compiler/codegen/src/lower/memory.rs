//! Loads, stores and the write barrier.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, Value, types};
use cranelift_entity::EntityRef;
use mlc_abi::heap::{DOMAIN_SHIFT, YOUNG_BASE, YOUNG_SHIFT};
use mlc_abi::symbols::{ADD_STATIC_ROOT, REMEMBER};
use mlc_abi::value::{SIZE_SHIFT, WORD};
use mlc_base::HashSet;
use mlc_closure::flow::use_counts;
use mlc_closure::{Access, Function, Name, Number, Op, Operand, Scalar, Var};

use super::{Lowering, MEMORY};

const YOUNG_PREFIX: i64 = (YOUNG_BASE >> YOUNG_SHIFT) as i64;
const HEADER: i32 = -(WORD as i32);

fn integer_type(bytes: u8) -> ir::Type {
    ir::Type::int_with_byte_size(bytes.into()).expect("an access has 1, 2 or 4 bytes")
}

/// The array lengths that are used only as the limit of a bounds check.
pub fn mere_bounds(function: &Function) -> HashSet<Var> {
    let lengths = function.operations().filter(|inst| inst.op == Op::ArrayLength);
    let mut bounds: HashSet<Var> = lengths.map(|inst| inst.results[0]).collect();
    if bounds.is_empty() {
        return bounds;
    }
    let mut uses = use_counts(function);
    for check in function.operations().filter(|inst| inst.op == Op::CheckBound) {
        if let Operand::Var(bound) = check.args[1] {
            uses[bound.index()] -= 1;
        }
    }
    bounds.retain(|var| uses[var.index()] == 0);
    bounds
}

impl Lowering<'_> {
    /// Cranelift folds this into the instruction, so no pointer into a block stays in a register.
    fn indexed(&mut self, scale: u8, place: &[Operand]) -> Value {
        let base = self.value(place[0]);
        if scale == 0 {
            return base;
        }
        let mut index = self.value(place[1]);
        if scale > 1 {
            index = self.clif.ins().ishl_imm_u(index, i64::from(scale.ilog2()));
        }
        self.clif.ins().iadd(base, index)
    }

    pub fn load(&mut self, access: Access, place: &[Operand]) -> Value {
        let (address, offset) = (self.indexed(access.scale, place), access.offset);
        let mut load = |ty| self.clif.ins().load(ty, MEMORY, address, offset);
        match access.scalar {
            Scalar::Value | Scalar::Word => load(types::I64),
            Scalar::Float => load(types::F64),
            Scalar::Float32 => {
                let narrow = load(types::F32);
                self.clif.ins().fpromote(types::F64, narrow)
            }
            Scalar::Unsigned(1) => self.clif.ins().uload8(types::I64, MEMORY, address, offset),
            Scalar::Unsigned(2) => self.clif.ins().uload16(types::I64, MEMORY, address, offset),
            Scalar::Unsigned(_) => self.clif.ins().uload32(MEMORY, address, offset),
            Scalar::Signed(1) => self.clif.ins().sload8(types::I64, MEMORY, address, offset),
            Scalar::Signed(2) => self.clif.ins().sload16(types::I64, MEMORY, address, offset),
            Scalar::Signed(_) => self.clif.ins().sload32(MEMORY, address, offset),
        }
    }

    pub fn store(&mut self, access: Access, stored: Operand, place: &[Operand]) {
        let (address, value) = (self.indexed(access.scale, place), self.value(stored));
        let is_young =
            |operand: Operand| operand.var().is_some_and(|var| self.places.is_young(var));
        let may_be_young = stored.var().is_some() && self.function.rep(stored).is_root();
        let value = match access.scalar {
            Scalar::Value if may_be_young && !is_young(place[0]) => {
                let (value_is_young, in_heap) = (is_young(stored), place[0].var().is_some());
                let old = self.load_word(address, access.offset);
                self.store_at(value, address, access.offset);
                let done = self.new_block(false);
                if !value_is_young {
                    let is_old = self.is_not_young(value);
                    self.leave_if(is_old, done, &[], false);
                }
                if in_heap {
                    let block = self.value(place[0]);
                    let block_is_own = self.is_in_own_nursery(block, true);
                    self.leave_if(block_is_own, done, &[], false);
                }
                // A field that held a block of this nursery is remembered already.
                let was_own = self.is_in_own_nursery(old, false);
                self.leave_if(was_own, done, &[], true);
                let field = self.indexed(access.scale, place);
                let field = self.clif.ins().iadd_imm_s(field, i64::from(access.offset));
                self.call_preserving(REMEMBER, &[field], None);
                self.jump(done, &[]);
                return self.clif.goto_bottom(done);
            }
            Scalar::Value | Scalar::Word | Scalar::Float => value,
            Scalar::Float32 => self.clif.ins().fdemote(types::F32, value),
            Scalar::Unsigned(bytes) | Scalar::Signed(bytes) => {
                self.clif.ins().ireduce(integer_type(bytes), value)
            }
        };
        self.store_at(value, address, access.offset);
    }

    fn is_not_young(&mut self, value: Value) -> Value {
        let turned = self.clif.ins().rotr_imm_u(value, 1);
        let high = self.clif.ins().ushr_imm_u(turned, i64::from(YOUNG_SHIFT - 1));
        self.clif.ins().icmp_imm_u(IntCC::NotEqual, high, YOUNG_PREFIX)
    }

    /// Such a block is even, and has the high bits of the allocation pointer.
    fn is_in_own_nursery(&mut self, value: Value, is_block: bool) -> Value {
        let young = self.clif.ins().get_pinned_reg(types::I64);
        let difference = self.clif.ins().bxor(value, young);
        let high = if is_block {
            self.clif.ins().ushr_imm_u(difference, i64::from(DOMAIN_SHIFT))
        } else {
            let turned = self.clif.ins().rotr_imm_u(difference, 1);
            self.clif.ins().ushr_imm_u(turned, i64::from(DOMAIN_SHIFT - 1))
        };
        self.clif.ins().icmp_imm_u(IntCC::Equal, high, 0)
    }

    pub fn atomic_load(&mut self, block: Operand, index: Operand) -> Value {
        let address = self.indexed(4, &[block, index]);
        let address = self.clif.ins().iadd_imm_s(address, -4);
        self.clif.ins().atomic_load(types::I64, MEMORY, address)
    }

    /// The operands are pairs of a field's number and its value.
    pub fn initialize(&mut self, name: Name, args: &[Operand], is_mutable: bool) -> Value {
        let object = self.address(name.into());
        for &[index, field] in args.as_chunks().0 {
            let offset = index.word().expect("the field is known") * WORD as i64;
            let value = self.value(field);
            self.store_at(value, object, offset as i32);
            let rep = self.function.rep(field);
            let may_point = field.var().is_some() && rep.is_root();
            if may_point || (is_mutable && rep != mlc_closure::Rep::Float) {
                let address = self.clif.ins().iadd_imm_s(object, offset);
                self.call_preserving(ADD_STATIC_ROOT, &[address], None);
            }
        }
        object
    }

    pub fn tag(&mut self, block: Operand) -> Value {
        let block = self.value(block);
        self.clif.ins().uload8(types::I64, MEMORY, block, HEADER)
    }

    pub fn header(&mut self, block: Value) -> Value {
        self.load_word(block, HEADER)
    }

    pub fn array_length(&mut self, array: Operand, length: Var) -> Value {
        let array = self.value(array);
        let header = self.header(array);
        let doubled = self.clif.ins().ushr_imm_u(header, i64::from(SIZE_SHIFT - 1));
        // An index is odd, so it compares with the bound alike whether or not that has its tag.
        if self.mere_bounds.contains(&length) {
            doubled
        } else {
            self.clif.ins().bor_imm_u(doubled, 1)
        }
    }

    pub fn unbox(&mut self, number: Number, boxed: Operand) -> Value {
        let (field, scalar) = match number {
            Number::Float => (0, Scalar::Float),
            Number::Int32 => (1, Scalar::Unsigned(4)),
            Number::Int64 | Number::Nativeint => (1, Scalar::Word),
        };
        self.load(Access::field(field, scalar, mlc_closure::Region::Fixed), &[boxed])
    }
}
