//! Calls of the runtime's functions, of which the operands tell something.

use mlc_closure::*;

use super::Simplifier;

impl Simplifier<'_, '_> {
    pub fn foreign(&mut self, call: Foreign, args: &[Operand], reps: &[Rep]) -> Operands {
        let array = match (call.symbol.as_str(), args) {
            ("caml_hash", _) if let Some(hash) = self.hash(args) => {
                return Operands::from_slice(&[hash]);
            }
            ("caml_array_make", &[_, element]) => self.array_of(element),
            ("caml_array_sub", &[array, _, _]) => self.rep(array).array_layout(),
            _ => None,
        };
        match (array, reps) {
            (Some(array), [rep]) => self.emit(Op::Foreign(call), args, &[rep.meet(array)]),
            _ => self.emit(Op::Foreign(call), args, reps),
        }
    }

    fn array_of(&mut self, element: Operand) -> Option<Rep> {
        match self.parts(element) {
            Some((Op::Box(Number::Float), ..)) => Some(Rep::FloatArray),
            _ => self.is_no_float(element).then_some(Rep::ValueArray),
        }
    }
}
