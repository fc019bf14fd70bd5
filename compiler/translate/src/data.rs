//! Makes and accesses tuples, variants, records and arrays.

use mlc_abi::value::MAX_YOUNG_WORDS;
use mlc_base::{Span, Symbol};
use mlc_lambda::{
    ArrayKind, AtomicOp, Constant, Field, FieldNotation, FloatLiteral, Lambda, Mutability,
    Primitive, Shape, Store,
};
use mlc_typedtree::{self as typed, Expr, RecordExpr};
use mlc_types::{Constructor, ConstructorTag, Label, Record, RecordRepr, hash_tag};

use crate::Translator;
use crate::recursion::Size;

/// A longer array of constants is copied from static data.
const MAX_BUILT_ARRAY: usize = 4;

pub(crate) fn constant(literal: &typed::Constant) -> Constant {
    match literal {
        typed::Constant::Int(value) => Constant::Int(*value),
        typed::Constant::Char(byte) => Constant::Char(*byte),
        typed::Constant::String(bytes) => Constant::string(bytes),
        typed::Constant::Float(float) => {
            Constant::Float(FloatLiteral { bits: float.value.to_bits(), text: float.text })
        }
        typed::Constant::Int32(value) => Constant::Int32(*value),
        typed::Constant::Int64(value) => Constant::Int64(*value),
        typed::Constant::Nativeint(value) => Constant::Nativeint(*value),
    }
}

/// The block of these terms, flat if `floats`, provided that all are constants.
fn constant_block(tag: u8, floats: bool, terms: &[Lambda]) -> Option<Constant> {
    let mut constants = Vec::new();
    for term in terms {
        let Lambda::Constant(constant) = term else { return None };
        constants.push(constant.clone());
    }
    if !floats {
        return Some(Constant::Block { tag, fields: constants.into() });
    }
    let literal = |constant| if let Constant::Float(it) = constant { Some(it) } else { None };
    constants.into_iter().map(literal).collect::<Option<_>>().map(Constant::FloatArray)
}

pub(crate) fn mutability(mutable: bool) -> Mutability {
    if mutable { Mutability::Mutable } else { Mutability::Immutable }
}

/// Where a field lies in its record's block.
pub(crate) fn field_index(record: &Record, index: usize) -> u32 {
    index as u32 + u32::from(matches!(record.repr, RecordRepr::Extension(_)))
}

/// The load of a field, unless the record is unboxed and so is its field.
pub(crate) fn field_load(record: &Record, index: usize, shape: Shape) -> Option<Primitive> {
    let mutability = mutability(record.fields[index].mutable);
    let index = field_index(record, index);
    match record.repr {
        RecordRepr::Unboxed { .. } => None,
        RecordRepr::Float => Some(Primitive::FloatField { index, mutability }),
        _ => Some(Primitive::Field(typed_field(index, mutability, shape))),
    }
}

/// A load that is spelt by its shape if that is immediate.
pub(crate) fn typed_field(index: u32, mutability: Mutability, shape: Shape) -> Field {
    let field = Field::new(index, mutability, shape);
    if shape.is_immediate() { Field { notation: FieldNotation::Integer, ..field } } else { field }
}

pub(crate) fn store(shape: Shape) -> Store {
    if shape.is_immediate() { Store::Immediate } else { Store::Pointer }
}

fn read_field(record: &Record, index: usize, shape: Shape, block: Lambda, span: Span) -> Lambda {
    if record.fields[index].atomic {
        let operands = vec![block, Lambda::int(field_index(record, index).into())];
        return Lambda::Primitive(Primitive::Atomic(AtomicOp::Load), operands, span);
    }
    match field_load(record, index, shape) {
        Some(load) => Lambda::Primitive(load, vec![block], span),
        None => block,
    }
}

impl Translator<'_> {
    pub fn tuple(&mut self, expr: &Expr, items: &[Expr]) -> Lambda {
        self.immutable_block(expr, 0, None, items)
    }

    /// A block of the items, after a `leading` field of that shape.
    fn immutable_block(
        &mut self,
        expr: &Expr,
        tag: u8,
        leading: Option<(Lambda, Shape)>,
        items: &[Expr],
    ) -> Lambda {
        let (leading, leading_shape) = leading.unzip();
        let fields = leading.into_iter().chain(items.iter().map(|item| self.expression(item)));
        let fields: Vec<_> = fields.collect();
        if let Some(constant) = constant_block(tag, false, &fields) {
            return Lambda::Constant(constant);
        }
        let shapes = items.iter().map(|item| self.shape(item.env, item.ty));
        let shapes = leading_shape.into_iter().chain(shapes).collect();
        let block = Primitive::MakeBlock { tag, mutability: Mutability::Immutable, shapes };
        Lambda::Primitive(block, fields, expr.span)
    }

    pub fn construct(&mut self, expr: &Expr, constructor: &Constructor, items: &[Expr]) -> Lambda {
        match constructor.tag {
            _ if constructor.inline_record.is_some() => self.expression(&items[0]),
            ConstructorTag::Unboxed => self.expression(&items[0]),
            ConstructorTag::Constant(value) => Lambda::int(value.into()),
            ConstructorTag::Block(tag) => self.immutable_block(expr, tag as u8, None, items),
            ConstructorTag::Extension(path) => {
                let identity = self.extension(expr.env, path, expr.span);
                if items.is_empty() {
                    return identity;
                }
                self.immutable_block(expr, 0, Some((identity, Shape::Block)), items)
            }
        }
    }

    pub fn variant(&mut self, expr: &Expr, tag: Symbol, argument: Option<&Expr>) -> Lambda {
        let hash = Lambda::int(hash_tag(&tag).into());
        let Some(argument) = argument else { return hash };
        let items = std::slice::from_ref(argument);
        self.immutable_block(expr, 0, Some((hash, Shape::Immediate)), items)
    }

    pub fn record(&mut self, expr: &Expr, literal: &RecordExpr) -> Lambda {
        let Some(base) = &literal.base else { return self.build_record(expr, literal, None) };
        let base = self.expression(base);
        if literal.record.fields.len() >= MAX_YOUNG_WORDS {
            return self.patched_copy(expr, literal, base);
        }
        let ident = self.fresh("init");
        let record = self.build_record(expr, literal, Some(Lambda::Variable(ident)));
        Lambda::bind_strict(ident, base, record)
    }

    fn build_record(&mut self, expr: &Expr, literal: &RecordExpr, base: Option<Lambda>) -> Lambda {
        let record = &*literal.record;
        let (mut fields, mut shapes) = (Vec::new(), Vec::new());
        if let RecordRepr::Extension(path) = record.repr {
            fields.push(self.extension(expr.env, path, expr.span));
            shapes.push(Shape::Block);
        }
        let mut written = literal.fields.iter().peekable();
        for (index, decl) in record.fields.iter().enumerate() {
            if let Some((_, value)) = written.next_if(|(position, _)| *position == index) {
                fields.push(self.expression(value));
                shapes.push(self.shape(value.env, value.ty));
            } else {
                let base = base.clone().expect("the base gives the fields that are not written");
                let shape = self.shape(expr.env, decl.ty);
                fields.push(read_field(record, index, shape, base, expr.span));
                shapes.push(shape);
            }
        }
        let tag = match record.repr {
            RecordRepr::Unboxed { .. } => return fields.remove(0),
            RecordRepr::Inline(tag) => tag as u8,
            _ => 0,
        };
        let floats = record.repr == RecordRepr::Float;
        let mutability = mutability(record.fields.iter().any(|field| field.mutable));
        if mutability == Mutability::Immutable
            && let Some(constant) = constant_block(tag, floats, &fields)
        {
            return Lambda::Constant(constant);
        }
        let make = match floats {
            true => Primitive::MakeArray(ArrayKind::Float, mutability),
            false => Primitive::MakeBlock { tag, mutability, shapes: shapes.into() },
        };
        Lambda::Primitive(make, fields, expr.span)
    }

    /// `{ base with ... }`, in code whose size does not depend on that of the record.
    fn patched_copy(&mut self, expr: &Expr, literal: &RecordExpr, base: Lambda) -> Lambda {
        let record = &*literal.record;
        let copy = self.fresh("newrecord");
        let words = field_index(record, record.fields.len()) as usize;
        let floats = record.repr == RecordRepr::Float;
        self.sizes.insert(copy, if floats { Size::Floats(words) } else { Size::Block(words) });
        let mut steps = Vec::new();
        for (index, value) in literal.fields.iter().rev() {
            let operands = vec![Lambda::Variable(copy), self.expression(value)];
            steps.push(Lambda::primitive(field_store(record, *index, Shape::Any), operands));
        }
        steps.push(Lambda::Variable(copy));
        let duplicate = Lambda::runtime_call("caml_obj_dup", [base], expr.span);
        Lambda::bind_strict(copy, duplicate, Lambda::Sequence(steps))
    }

    pub fn get_field(&mut self, expr: &Expr, record: &Expr, label: &Label) -> Lambda {
        let (block, shape) = (self.expression(record), self.shape(expr.env, expr.ty));
        read_field(&label.record, label.index, shape, block, expr.span)
    }

    pub fn set_field(&mut self, expr: &Expr, record: &Expr, label: &Label, value: &Expr) -> Lambda {
        let mut operands = vec![self.expression(record), self.expression(value)];
        if label.atomic {
            operands.insert(1, Lambda::int(field_index(&label.record, label.index).into()));
            let exchange = Primitive::Atomic(AtomicOp::Exchange);
            let old = Lambda::Primitive(exchange, operands, expr.span);
            return Lambda::primitive(Primitive::Ignore, [old]);
        }
        let shape = self.shape(value.env, value.ty);
        Lambda::Primitive(field_store(&label.record, label.index, shape), operands, expr.span)
    }

    pub fn atomic_location(&mut self, expr: &Expr, record: &Expr, label: &Label) -> Lambda {
        let index = Lambda::int(field_index(&label.record, label.index).into());
        Lambda::block(0, Mutability::Immutable, vec![self.expression(record), index], expr.span)
    }

    pub fn array(&mut self, expr: &Expr, literal: typed::ArrayKind, items: &[Expr]) -> Lambda {
        let kind = match self.shape(expr.env, expr.ty) {
            Shape::Array(kind) => kind,
            _ => ArrayKind::Generic,
        };
        let mutability = mutability(literal != typed::ArrayKind::Iarray);
        let items = self.expressions(items);
        if items.len() > MAX_BUILT_ARRAY
            && kind != ArrayKind::Generic
            && let Some(model) = constant_block(0, kind == ArrayKind::Float, &items)
        {
            let model = Lambda::Constant(model);
            return match mutability {
                Mutability::Immutable => model,
                Mutability::Mutable => {
                    Lambda::Primitive(Primitive::DuplicateArray(kind), vec![model], expr.span)
                }
            };
        }
        Lambda::Primitive(Primitive::MakeArray(kind, mutability), items, expr.span)
    }
}

fn field_store(record: &Record, index: usize, shape: Shape) -> Primitive {
    let index = field_index(record, index);
    match record.repr {
        RecordRepr::Float => Primitive::SetFloatField { index },
        _ => Primitive::SetField { index, store: store(shape) },
    }
}
