//! Sends each primitive to the code that spells it out.

use mlc_abi::value::tag;
use mlc_base::{Span, Symbol};
use mlc_lambda::{
    self as lambda, ArrayKind, AtomicOp, Comparison, Lambda, Mutability, Primitive, Store,
};

use super::compare::relation;
use super::constant::empty_array;
use super::{Converter, external, memory, numeric, rep_of};
use crate::Builder;
use crate::ir::*;

impl Converter<'_> {
    pub fn primitive(&mut self, primitive: &Primitive, operands: &[Lambda], span: Span) -> Operand {
        match (primitive, operands) {
            (Primitive::Field(field), [Lambda::Global(unit)]) if *unit == self.program.unit => {
                return self.own_field(field.index as usize, rep_of(field.shape));
            }
            (Primitive::SetField { index, store: Store::Root }, [Lambda::Global(_), value]) => {
                let operand = self.value(value);
                self.set_own_field(*index as usize, operand);
                self.keep_global(value, *index as usize);
                return Operand::UNIT;
            }
            _ => {}
        }
        let args = self.values(operands);
        if !span.is_none() || matches!(primitive, Primitive::Raise(_)) {
            self.code().span = span;
        }
        if *primitive == Primitive::Ignore {
            self.mark_line(span);
        }
        match (primitive, operands) {
            (Primitive::Compare(comparison, structure), _) => {
                self.compare(*comparison, structure, args[0], args[1])
            }
            (Primitive::Field(field), [Lambda::Global(_)]) => {
                self.code().field(args[0], field.index as usize, rep_of(field.shape))
            }
            (Primitive::MakeArray(ArrayKind::Address | ArrayKind::Immediate, _), _)
                if let Some(array) = self.copy_template(&args) =>
            {
                array
            }
            _ => expand(self.code(), primitive, &args),
        }
    }
}

fn expand(code: &mut Builder, primitive: &Primitive, args: &[Operand]) -> Operand {
    match *primitive {
        Primitive::MakeBlock { .. } | Primitive::MakeArray(..) if args.is_empty() => empty_array(),
        // The collector may replace a lazy value by its result, which need not be a block.
        Primitive::MakeBlock { tag: tag @ (tag::LAZY | tag::FORWARD), .. } => {
            let block = code.block(tag, true, args);
            code.emit(Op::Opaque, &[block], Rep::Value)
        }
        Primitive::MakeBlock { tag, mutability, .. } => {
            code.block(tag, mutability == Mutability::Mutable, args)
        }
        Primitive::Field(field) => {
            let region = memory::region(field.mutability, Region::Field);
            let access = Access::field(field.index as usize, Scalar::Value, region);
            code.emit(Op::Load(access), args, rep_of(field.shape))
        }
        Primitive::SetField { index, store } => {
            let scalar = if store == Store::Immediate { Scalar::Word } else { Scalar::Value };
            let access = Access::field(index as usize, scalar, Region::Field);
            memory::store(code, access, args[1], &args[..1])
        }
        Primitive::FloatField { index, mutability } => {
            let region = memory::region(mutability, Region::Float);
            let access = Access::field(index as usize, Scalar::Float, region);
            let float = code.emit(Op::Load(access), args, Rep::Float);
            code.box_number(Number::Float, float)
        }
        Primitive::SetFloatField { index } => {
            let float = code.unbox(Number::Float, args[1]);
            let access = Access::field(index as usize, Scalar::Float, Region::Float);
            memory::store(code, access, float, &args[..1])
        }
        Primitive::OffsetRef(amount) => {
            let access = Access::field(0, Scalar::Word, Region::Field);
            let old = code.emit(Op::Load(access), args, Rep::Word);
            let new = code.offset(old, 2 * i64::from(amount));
            memory::store(code, access, new, args)
        }
        Primitive::IsInt => code.test(Test::IsImmediate, args[0], Operand::UNIT),
        Primitive::Tag => {
            let tag = memory::current_tag(code, args[0]);
            code.tag(tag)
        }

        Primitive::Not => code.test(Test::EQUAL, args[0], Operand::FALSE),
        Primitive::Integer(kind, op) => numeric::integer(code, kind, op, args),
        Primitive::OffsetInt(amount) => code.offset(args[0], amount.wrapping_mul(2)),
        Primitive::IsOutside => code.test(Test::BELOW, args[0], args[1]),
        Primitive::ConvertInteger { from, to } => {
            let raw = numeric::widen(code, from, args[0]);
            numeric::narrow(code, to, raw)
        }
        Primitive::Float(op) => numeric::float(code, op, args),
        Primitive::FloatOfInt => {
            let raw = code.untag(args[0]);
            let float = code.emit(Op::Unary(Unary::IntToFloat), &[raw], Rep::Float);
            code.box_number(Number::Float, float)
        }
        Primitive::IntOfFloat => {
            let float = code.unbox(Number::Float, args[0]);
            let raw = code.emit(Op::Unary(Unary::FloatToInt), &[float], Rep::Word);
            code.tag(raw)
        }
        Primitive::Same(comparison) => same(code, comparison, args),

        Primitive::StringLength(buffer) => {
            let length = memory::buffer_length(code, buffer, args[0]);
            code.tag(length)
        }
        Primitive::Load { buffer, width, checked }
        | Primitive::Store { buffer, width, checked } => {
            memory::buffer_access(code, buffer, width, checked, args)
        }
        Primitive::MakeArray(kind, mutability) => memory::make_array(code, kind, mutability, args),
        Primitive::DuplicateArray(kind) => {
            code.runtime("caml_obj_dup", args, super::array_rep(kind))
        }
        Primitive::ArrayLength(_) => code.emit(Op::ArrayLength, args, Rep::Word),
        Primitive::ArrayGet { kind, element, checked } => {
            memory::array_get(code, kind, element, checked, args)
        }
        Primitive::ArraySet { kind, checked } => memory::array_set(code, kind, checked, args),
        Primitive::BigarrayGet(access) | Primitive::BigarraySet(access) => {
            memory::bigarray_access(code, access, args)
        }
        Primitive::BigarrayDimension(index) => {
            let size = memory::dimension(code, args[0], index.into());
            code.tag(size)
        }
        Primitive::Atomic(op) => atomic(code, op, args),

        Primitive::Raise(kind) => {
            code.raise(raise_kind(kind, code.span), args[0]);
            Operand::UNIT
        }
        Primitive::External(ref declaration) => external::call(code, declaration, args),
        Primitive::Opaque => code.emit(Op::Opaque, args, Rep::Value),
        Primitive::Ignore => Operand::UNIT,
        Primitive::CastString(_) => args[0],
        Primitive::IntAsPointer => {
            let address = code.offset(args[0], -1);
            code.emit(Op::Opaque, &[address], Rep::Value)
        }
        Primitive::DomainLocalStorage => code.emit(Op::DomainStorage, &[], Rep::Value),
        Primitive::Poll => {
            code.effect(Op::Poll { counted: false }, &[]);
            Operand::UNIT
        }
        Primitive::Unreachable => {
            code.exit(Exit::Unreachable);
            Operand::UNIT
        }
        Primitive::And | Primitive::Or | Primitive::Compare(..) => {
            unreachable!("converted before their operands are")
        }
    }
}

fn same(code: &mut Builder, comparison: Comparison, args: &[Operand]) -> Operand {
    let relation = relation(comparison).expect("physical comparison is a relation");
    code.test(Test::Signed(relation), args[0], args[1])
}

fn atomic(code: &mut Builder, op: AtomicOp, args: &[Operand]) -> Operand {
    let (symbol, rep) = match op {
        AtomicOp::Load => return code.emit(Op::AtomicLoad, args, Rep::Value),
        AtomicOp::Exchange => ("caml_atomic_exchange_field", Rep::Value),
        AtomicOp::CompareAndSet => ("caml_atomic_cas_field", Rep::Word),
        AtomicOp::FetchAndAdd => ("caml_atomic_fetch_add_field", Rep::Word),
    };
    let call = Foreign { symbol: Symbol::new(symbol), allocates: false, read_only: false };
    code.emit(Op::Foreign(call), args, rep)
}

fn raise_kind(kind: lambda::RaiseKind, span: Span) -> RaiseKind {
    match kind {
        lambda::RaiseKind::Regular => RaiseKind::Regular,
        lambda::RaiseKind::Reraise if span.is_none() => RaiseKind::Onwards,
        lambda::RaiseKind::Reraise => RaiseKind::Reraise,
        lambda::RaiseKind::NoTrace => RaiseKind::NoTrace,
    }
}
