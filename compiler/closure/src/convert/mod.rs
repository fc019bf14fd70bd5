//! Closure conversion: Lambda to first-order functions, with tagging and boxing spelled out.
//!
//! The code made here is naive. Every float operation unboxes and boxes, and every value of another
//! unit is loaded from its module block; the optimiser removes what is not needed.

mod apply;
mod compare;
mod constant;
mod control;
mod external;
mod function;
mod locals;
mod memory;
mod numeric;
mod primitive;
mod scope;
mod string_switch;
mod switch;
mod tail_mod_cons;
mod trails;

use std::sync::Arc;

use mlc_base::{HashMap, Ident, SourceFile, Stamps};
use mlc_lambda::{self as lambda, ArrayKind, Shape, Structure};

use crate::Builder;
use crate::ir::*;
use function::Frame;
use scope::{Binding, Uses};

struct Converter<'a> {
    program: &'a lambda::Program,
    stamps: &'a mut Stamps,
    unit: Unit,
    /// The functions being converted, innermost last.
    frames: Vec<Frame>,
    bindings: HashMap<Ident, Binding>,
    labels: HashMap<lambda::Label, BlockId>,
    /// The unit's own fields that are initialised so far.
    fields: Vec<Option<Field>>,
    /// The destination-passing twins of `[@tail_mod_cons]` functions.
    twins: HashMap<Ident, Name>,
    uses: HashMap<Ident, Uses>,
    comparisons: HashMap<(Arc<Structure>, compare::Question), Name>,
    shown: Option<&'a dyn Fn(Ident) -> bool>,
}

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
enum Destination {
    Return,
    /// To the parameter of a block, or nowhere if it has none.
    Join(BlockId),
    /// Into a field of a block under construction, and then to `next` or back to the caller.
    Hole {
        block: Operand,
        index: Operand,
        next: Option<BlockId>,
    },
}

/// `shown` picks the variables that are kept for a debugger, which no optimisation may follow.
/// With a `source`, backtraces will name places in it.
pub fn convert(
    program: &lambda::Program,
    stamps: &mut Stamps,
    shown: Option<&dyn Fn(Ident) -> bool>,
    source: Option<&SourceFile>,
) -> Unit {
    let entry =
        Function { inline: Inline::Initializer, ..Function::new(Name::entry(program.unit)) };
    let mut converter = Converter {
        program,
        stamps,
        unit: Unit::new(program.unit),
        frames: vec![Frame::new(entry, source.is_some())],
        bindings: HashMap::default(),
        labels: HashMap::default(),
        fields: vec![None; program.fields.len()],
        twins: HashMap::default(),
        uses: HashMap::default(),
        comparisons: HashMap::default(),
        shown,
    };
    converter.value(&program.body);
    converter.code().ret(Operand::UNIT);
    converter.finish_frame();
    converter.mark_single_uses();

    // A field is left unset only where the code before it always raises.
    let exported = converter.fields[..program.exported].iter();
    let fields = exported.map(|field| field.unwrap_or(Field::Constant(Operand::UNIT))).collect();
    let block = Contents::Block { tag: 0, mutable: false, fields };
    converter.unit.data.insert(Name::module_block(program.unit), block.into());
    if let Some(source) = source {
        trails::mark(&mut converter.unit, source);
    }
    converter.unit
}

impl Converter<'_> {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the entry is the outermost frame")
    }

    fn code(&mut self) -> &mut Builder {
        &mut self.frame().code
    }

    /// The value of one of the unit's own fields.
    fn own_field(&mut self, index: usize, rep: Rep) -> Operand {
        match self.fields[index] {
            Some(Field::Constant(value)) => value,
            _ => {
                let slot = self.slot(index);
                self.code().field(slot.into(), 0, rep)
            }
        }
    }

    fn set_own_field(&mut self, index: usize, value: Operand) {
        if value.is_constant() && self.fields[index].is_none() {
            self.fields[index] = Some(Field::Constant(value));
        } else {
            let op = Op::Initialize { object: self.slot(index), mutable: false };
            self.code().emit(op, &[Operand::Word(0), value], Rep::Value);
        }
    }

    /// The one-field object that holds a computed field of the unit.
    fn slot(&mut self, index: usize) -> Name {
        if let Some(Field::Mirror(slot)) = self.fields[index] {
            return slot;
        }
        let base = format!("{}$$slot", Namer::escape(&self.program.fields[index]));
        let contents = Contents::Block { tag: 0, mutable: false, fields: vec![Field::Late] };
        let slot = self.unit.define(&base, contents.into()).name;
        self.fields[index] = Some(Field::Mirror(slot));
        slot
    }
}

fn rep_of(shape: Shape) -> Rep {
    match shape {
        Shape::Immediate => Rep::Word,
        Shape::Float => Rep::Boxed(Number::Float),
        Shape::Int32 => Rep::Boxed(Number::Int32),
        Shape::Int64 => Rep::Boxed(Number::Int64),
        Shape::Nativeint => Rep::Boxed(Number::Nativeint),
        Shape::String => Rep::String,
        Shape::Array(kind) => array_rep(kind),
        Shape::Block => Rep::Block,
        Shape::NotFloat => Rep::NotFloat,
        Shape::Any => Rep::Value,
    }
}

fn array_rep(kind: ArrayKind) -> Rep {
    match kind {
        ArrayKind::Generic => Rep::Block,
        ArrayKind::Address => Rep::ValueArray,
        ArrayKind::Immediate => Rep::IntArray,
        ArrayKind::Float => Rep::FloatArray,
    }
}
