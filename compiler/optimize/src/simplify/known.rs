//! What the simplifier knows of a value from where it came.

use mlc_abi::value::tag;
use mlc_closure::*;

use super::Simplifier;
use crate::unbox::Form;

impl Simplifier<'_, '_> {
    pub fn origin(&self, value: Operand) -> Option<&Inst> {
        let (block, index) = self.origins[value.var()?]?;
        Some(&self.out.blocks[block].insts[index as usize])
    }

    /// The operation that gave `value`, with its first two operands.
    pub fn parts(&self, value: Operand) -> Option<(Op, Operand, Operand)> {
        let inst = self.origin(value)?;
        Some((inst.op, *inst.args.first()?, inst.args.get(1).copied().unwrap_or(Operand::UNIT)))
    }

    /// A block that was made static after it was emitted is known by its address.
    pub fn resolve(&self, value: Operand) -> Operand {
        match self.origin(value) {
            Some(&Inst { op: Op::Initialize { object, .. }, .. }) => object.into(),
            _ => value,
        }
    }

    pub fn contents(&mut self, value: Operand) -> Option<&Contents> {
        let Operand::Static(address) = value else { return None };
        self.program.contents(address)
    }

    pub fn rep(&mut self, value: Operand) -> Rep {
        match self.contents(value) {
            Some(Contents::String(_)) => Rep::String,
            Some(&Contents::Number(number, _)) => Rep::Boxed(number),
            Some(Contents::Block { tag: tag::DOUBLE_ARRAY, .. }) => Rep::FloatArray,
            Some(_) => Rep::Block,
            None => self.out.rep(value),
        }
    }

    /// Whether nothing has been emitted since `value`.
    pub fn is_latest(&self, value: Operand) -> bool {
        let last = self.out.blocks[self.here()].insts.last();
        last.is_some_and(|inst| inst.results.iter().any(|&var| value == var.into()))
    }

    fn is_built_here(&self, value: Operand) -> bool {
        self.origin(value).is_some_and(|inst| inst.op.is_allocation())
    }

    /// Whether `value` is certainly a pointer. Its type does not tell, since programs use
    /// `Obj.magic 0` as a null record or array.
    pub fn is_block(&self, value: Operand) -> bool {
        matches!(self.out.rep(value), Rep::Boxed(_))
            || matches!(value, Operand::Static(_))
            || self.is_built_here(value)
    }

    /// The same value, known to fit `rep`.
    pub fn refine(&mut self, value: Operand, rep: Rep) -> Operand {
        let adds_knowledge = |&var: &Var| self.out.reps[var].meet(rep) != self.out.reps[var];
        let Some(var) = value.var().filter(adds_knowledge).filter(|_| !self.is_built_here(value))
        else {
            return value;
        };
        // Until its block ends or something may raise, the variable is under the same tests as at
        // its definition, so it can be told directly.
        let (here, settled) = (self.here(), self.blocks[self.here()].settled);
        let is_own_param = here != BlockId::ENTRY && self.out.blocks[here].params.contains(&var);
        let is_recent = self.origins[var]
            .is_some_and(|(block, index)| block == here && index >= settled.saturating_sub(1));
        if is_recent || (is_own_param && settled == 0) {
            self.out.reps[var] = rep;
            return value;
        }
        if rep.is_vague() {
            return value;
        }
        let key = (Op::Refine, Operands::from_slice(&[value]), 0);
        match self.computed.get(&key) {
            Some(&(copy, since)) if self.holds_here(since) => copy,
            _ => self.pure(Op::Refine, &[value], rep),
        }
    }

    /// How an immutable value was built, and from what, unless some part is hidden.
    pub fn form(&mut self, value: Operand) -> Option<(Form, Operands)> {
        let inst = self.origin(value)?;
        Some((Form::of(inst)?, inst.args.iter().map(|&arg| self.resolve(arg)).collect()))
    }

    /// Like [`Self::form`], but a constant closure over data is also seen as built from its parts.
    pub fn form_of_state(&mut self, value: Operand) -> Option<(Form, Operands)> {
        let Some(contents @ Contents::Closure { captures, .. }) = self.contents(value) else {
            return self.form(value);
        };
        let constant =
            |field: &Field| if let Field::Constant(part) = *field { Some(part) } else { None };
        let parts: Operands = captures.iter().map(constant).collect::<Option<_>>()?;
        Some((Form::of_static(contents)?, parts)).filter(|(form, _)| form.parts > 0)
    }

    /// The code and arity of a known closure, and whether it has captures.
    pub fn closure(&mut self, value: Operand) -> Option<(Name, usize, bool)> {
        if let Some((Op::Recognize { code, arity }, ..)) = self.parts(value) {
            return Some((code, arity.into(), true));
        }
        let form = match self.contents(value) {
            Some(contents) => Form::of_static(contents),
            None => Form::of(self.origin(value)?),
        };
        match form? {
            Form { op: Op::Closure { code, arity }, parts } => {
                Some((code, arity.into(), parts > 0))
            }
            _ => None,
        }
    }

    /// The tag and size of a known block.
    fn shape(&mut self, value: Operand) -> Option<(u8, usize)> {
        match self.contents(value) {
            Some(Contents::Block { tag, fields, .. }) => return Some((*tag, fields.len())),
            Some(string @ Contents::String(_)) => return Some((tag::STRING, string.words())),
            _ => {}
        }
        match *self.origin(value)? {
            Inst { op: Op::Block { tag, .. }, ref args, .. } => Some((tag, args.len())),
            _ => None,
        }
    }

    /// Whether the value is an element of a float array, newly boxed.
    pub fn is_float_element(&self, value: Operand) -> bool {
        let Some((Op::Box(Number::Float), raw, _)) = self.parts(value) else { return false };
        matches!(self.parts(raw), Some((Op::Load(Access { region: Region::Float, .. }), ..)))
    }

    pub fn is_float_array(&mut self, array: Operand, element: Operand) -> Option<bool> {
        if let Some((tag, _)) = self.shape(array) {
            return Some(tag == tag::DOUBLE_ARRAY);
        }
        match self.rep(array).array_layout() {
            Some(layout) => Some(layout == Rep::FloatArray),
            // An array of `Obj.t` may hold boxed floats, so a float decides nothing.
            None => (element != Operand::Word(0) && self.is_no_float(element)).then_some(false),
        }
    }

    pub fn is_no_float(&mut self, value: Operand) -> bool {
        match self.rep(value) {
            Rep::Boxed(Number::Float) => false,
            // The type of what was read from an array of `Obj.t` does not say what it is.
            Rep::Value | Rep::NotFloat => self.is_built_here(value),
            _ => true,
        }
    }

    /// The tag and fields of a small immutable block of values that was built here.
    pub fn new_tuple(&mut self, value: Operand) -> Option<(u8, Operands)> {
        match self.form(value)? {
            (Form { op: Op::Block { tag: tag @ ..tag::FORCING, .. }, parts: ..=4 }, fields) => {
                Some((tag, fields))
            }
            _ => None,
        }
    }

    /// The result of an operation that looks at a value's header or payload.
    pub fn inspect(&mut self, op: Op, value: Operand) -> Option<Operand> {
        match op {
            Op::Tag => Some(Operand::Word(self.shape(value)?.0.into())),
            Op::ArrayLength => Some(Operand::int(self.shape(value)?.1 as i64)),
            Op::StringLength => match (self.parts(value), self.contents(value)) {
                (Some((Op::ShortString, length, _)), _) => Some(length),
                (_, Some(Contents::String(bytes))) => Some(Operand::Word(bytes.len() as i64)),
                _ => None,
            },
            Op::Unbox(number) => match (self.parts(value), self.contents(value)) {
                (Some((Op::Box(boxed), raw, _)), _) if boxed == number => Some(raw),
                (_, Some(&Contents::Number(boxed, bits))) if boxed == number => {
                    Some(match number {
                        Number::Float => Operand::Float(bits),
                        _ => Operand::Word(bits as i64),
                    })
                }
                _ => None,
            },
            _ => None,
        }
    }
}
