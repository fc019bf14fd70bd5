//! Gives static addresses to the blocks that a unit's initialiser builds for its fields, so that
//! every function can refer to them as constants.

use mlc_base::with_stack;
use mlc_closure::*;

use super::Simplifier;
use crate::program::data_name;

/// Each field of a static mutable block is a root for good, so large ones stay in the heap.
const MAX_MUTABLE_FIELDS: usize = 16;

impl Simplifier<'_, '_> {
    pub fn initialize(&mut self, object: Name, mutable: bool, args: &[Operand]) -> Operand {
        let late = self.settle_fields(object, mutable, args);
        if !late.is_empty() {
            self.emit(Op::Initialize { object, mutable }, &late, &[Rep::Value]);
        }
        object.into()
    }

    /// Writes the constants among pairs of field numbers and values into the object's data, and
    /// returns the pairs that are left for run time.
    fn settle_fields(&mut self, object: Name, mutable: bool, pairs: &[Operand]) -> Operands {
        if mutable {
            return pairs.into();
        }
        let mut late = Operands::new();
        for &[index, value] in pairs.as_chunks().0 {
            let value = with_stack(|| self.make_static(value));
            if value.is_constant() {
                let contents = &mut self.program.unit.data[&object].objects[0].contents;
                let field =
                    index.word().expect("the field is known") as usize - contents.first_field();
                contents.fields_mut()[field] = Field::Constant(value);
            } else {
                late.extend([index, value]);
            }
        }
        late
    }

    /// Turns the allocation of `value`, if it runs just once, into the filling of a static object.
    fn make_static(&mut self, value: Operand) -> Operand {
        let value = self.resolve(value);
        let origin = value.var().filter(|&var| !self.made_in_loop[var]);
        let Some((block, index)) = origin.and_then(|var| self.origins[var]) else { return value };
        let Inst { op, args, .. } = self.out.blocks[block].insts[index as usize].clone();
        let Some(mut contents) = Contents::of(op, &args).filter(|_| !matches!(op, Op::Box(_)))
        else {
            return value;
        };
        let mutable = contents.is_mutable();
        if mutable && args.len() > MAX_MUTABLE_FIELDS {
            return value;
        }
        contents.fields_mut().fill(Field::Late);
        let numbers = (contents.first_field() as i64..).map(Operand::Word);
        let pairs: Operands = numbers.zip(args).flat_map(|(number, arg)| [number, arg]).collect();
        let object =
            self.program.unit.define(&data_name(self.out.name, &contents), contents.into()).name;
        let late = self.settle_fields(object, mutable, &pairs);
        let inst = &mut self.out.blocks[block].insts[index as usize];
        (inst.op, inst.args) = (Op::Initialize { object, mutable }, late);
        object.into()
    }
}
