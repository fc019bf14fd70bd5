//! Reading and writing arrays, strings and bigarrays.

use mlc_abi::value::{bigarray, tag};
use mlc_lambda::{
    self as lambda, ArrayKind, BigarrayAccess, BigarrayElement, BigarrayLayout, Buffer,
    IntegerKind, Mutability, Shape,
};

use super::{array_rep, numeric, rep_of};
use crate::Builder;
use crate::ir::*;

pub fn region(mutability: Mutability, if_mutable: Region) -> Region {
    if mutability == Mutability::Mutable { if_mutable } else { Region::Fixed }
}

pub fn store(code: &mut Builder, access: Access, value: Operand, place: &[Operand]) -> Operand {
    let mut args = Operands::from_slice(place);
    args.insert(0, value);
    code.effect(Op::Store(access), &args);
    Operand::UNIT
}

/// The raw tag of a block that may be lazy.
pub fn current_tag(code: &mut Builder, block: Operand) -> Operand {
    let access =
        Access { scalar: Scalar::Unsigned(1), region: Region::Element, scale: 0, offset: -8 };
    code.emit(Op::Load(access), &[block], Rep::Word)
}

pub fn make_array(
    code: &mut Builder,
    kind: ArrayKind,
    mutability: Mutability,
    elements: &[Operand],
) -> Operand {
    let mutable = mutability == Mutability::Mutable;
    let array = if kind == ArrayKind::Float {
        let floats: Vec<_> = elements.iter().map(|&e| code.unbox(Number::Float, e)).collect();
        code.block(tag::DOUBLE_ARRAY, mutable, &floats)
    } else {
        code.block(0, mutable, elements)
    };
    match kind {
        ArrayKind::Generic => code.runtime("caml_array_of_uniform_array", &[array], Rep::Value),
        _ => code.emit(Op::Refine, &[array], array_rep(kind)),
    }
}

fn check_index(code: &mut Builder, array: Operand, index: Operand) {
    let length = code.emit(Op::ArrayLength, &[array], Rep::Word);
    code.effect(Op::CheckBound, &[index, length]);
}

pub fn array_get(
    code: &mut Builder,
    kind: ArrayKind,
    element: Shape,
    checked: bool,
    args: &[Operand],
) -> Operand {
    if checked {
        check_index(code, args[0], args[1]);
    }
    let float = |code: &mut Builder| {
        let access = Access::element(Scalar::Float, Region::Float);
        let float = code.emit(Op::Load(access), args, Rep::Float);
        code.box_number(Number::Float, float)
    };
    let value = |code: &mut Builder| {
        let (region, rep) = match (kind, element) {
            (ArrayKind::Immediate, _) => (Region::Immediate, Rep::Word),
            (_, Shape::Any) => (Region::Element, Rep::Value),
            (_, Shape::NotFloat) => (Region::Element, Rep::NotFloat),
            _ => (Region::Pointer, rep_of(element)),
        };
        code.emit(Op::Load(Access::element(Scalar::Value, region)), args, rep)
    };
    match kind {
        ArrayKind::Float => float(code),
        ArrayKind::Address | ArrayKind::Immediate => value(code),
        ArrayKind::Generic => {
            code.choose((Test::IsFloatArray, args[0], Operand::Word(0)), Rep::Value, float, value)
        }
    }
}

pub fn array_set(code: &mut Builder, kind: ArrayKind, checked: bool, args: &[Operand]) -> Operand {
    let (place, value) = (&args[..2], args[2]);
    if checked {
        check_index(code, place[0], place[1]);
    }
    let float = |code: &mut Builder| {
        let float = code.unbox(Number::Float, value);
        store(code, Access::element(Scalar::Float, Region::Float), float, place)
    };
    let pointer = |code: &mut Builder| {
        store(code, Access::element(Scalar::Value, Region::Element), value, place)
    };
    match kind {
        ArrayKind::Float => float(code),
        ArrayKind::Address => pointer(code),
        ArrayKind::Immediate => {
            store(code, Access::element(Scalar::Word, Region::Immediate), value, place)
        }
        // With the value as its second operand, the test is decided if either is known.
        ArrayKind::Generic => {
            code.choose((Test::IsFloatArray, place[0], value), Rep::Word, float, pointer)
        }
    }
}

fn raw_field(code: &mut Builder, block: Operand, index: usize) -> Operand {
    code.emit(Op::Load(Access::field(index, Scalar::Word, Region::Fixed)), &[block], Rep::Word)
}

pub fn dimension(code: &mut Builder, array: Operand, index: usize) -> Operand {
    raw_field(code, array, bigarray::FIRST_DIMENSION + index)
}

pub fn buffer_length(code: &mut Builder, buffer: Buffer, value: Operand) -> Operand {
    match buffer {
        Buffer::Bigstring => dimension(code, value, 0),
        Buffer::String | Buffer::Bytes => code.emit(Op::StringLength, &[value], Rep::Word),
    }
}

/// A load from `[buffer, index]`, or a store if a value follows them.
pub fn buffer_access(
    code: &mut Builder,
    buffer: Buffer,
    width: lambda::Width,
    checked: bool,
    args: &[Operand],
) -> Operand {
    let (element, bytes) = match width {
        lambda::Width::Bits8 => (BigarrayElement::Unsigned8, 1),
        lambda::Width::Bits16 => (BigarrayElement::Unsigned16, 2),
        lambda::Width::Bits32 => (BigarrayElement::Integer(IntegerKind::Int32), 4),
        lambda::Width::Bits64 => (BigarrayElement::Integer(IntegerKind::Int64), 8),
    };
    let index = code.untag(args[1]);
    if checked {
        let mut limit = buffer_length(code, buffer, args[0]);
        if bytes > 1 {
            let (room, zero) = (code.offset(limit, 1 - bytes), Operand::Word(0));
            limit = code.emit(Op::Select(Test::LESS), &[room, zero, zero, room], Rep::Word);
        }
        code.effect(Op::CheckBound, &[index, limit]);
    }
    let place: &[Operand] = match buffer {
        Buffer::Bigstring => &[raw_field(code, args[0], bigarray::DATA), index, args[0]],
        Buffer::String | Buffer::Bytes => &[args[0], index],
    };
    raw_access(code, element, Some(1), place, args.get(2).copied())
}

/// A load from `[array, indices...]`, or a store if a value follows them.
pub fn bigarray_access(code: &mut Builder, access: BigarrayAccess, args: &[Operand]) -> Operand {
    let (array, rank) = (args[0], usize::from(access.rank));
    let mut position = Operand::Word(0);
    for step in 0..rank {
        let (axis, origin) = match access.layout {
            BigarrayLayout::C => (step, 0),
            BigarrayLayout::Fortran => (rank - 1 - step, 1),
        };
        let index = code.untag(args[1 + axis]);
        let index = code.offset(index, -origin);
        let size = dimension(code, array, axis);
        if access.checked {
            code.effect(Op::CheckBound, &[index, size]);
        }
        let rows = code.word(Binary::Mul, position, size);
        position = code.word(Binary::Add, rows, index);
    }
    let place = [raw_field(code, array, bigarray::DATA), position, array];
    raw_access(code, access.element, None, &place, args.get(1 + rank).copied())
}

/// Loads an element, or stores `value` there. The index counts elements unless `scale` is given.
fn raw_access(
    code: &mut Builder,
    element: BigarrayElement,
    scale: Option<u8>,
    place: &[Operand],
    value: Option<Operand>,
) -> Operand {
    let (scalar, size, integer) = match element {
        BigarrayElement::Float32 => (Scalar::Float32, 4, None),
        BigarrayElement::Float64 => (Scalar::Float, 8, None),
        BigarrayElement::Signed8 => (Scalar::Signed(1), 1, Some(IntegerKind::Int)),
        BigarrayElement::Unsigned8 => (Scalar::Unsigned(1), 1, Some(IntegerKind::Int)),
        BigarrayElement::Signed16 => (Scalar::Signed(2), 2, Some(IntegerKind::Int)),
        BigarrayElement::Unsigned16 => (Scalar::Unsigned(2), 2, Some(IntegerKind::Int)),
        BigarrayElement::Integer(kind @ IntegerKind::Int32) => (Scalar::Unsigned(4), 4, Some(kind)),
        BigarrayElement::Integer(kind) => (Scalar::Word, 8, Some(kind)),
    };
    let access = Access { scalar, region: Region::Bytes, scale: scale.unwrap_or(size), offset: 0 };
    let number = integer.map_or(Some(Number::Float), numeric::boxed_kind);
    let Some(value) = value else {
        let raw = code.emit(Op::Load(access), place, number.map_or(Rep::Word, Number::unboxed));
        return match number {
            Some(number) => code.box_number(number, raw),
            None => code.tag(raw),
        };
    };
    let raw = match number {
        Some(number) => code.unbox(number, value),
        None => code.untag(value),
    };
    store(code, access, raw, place)
}
