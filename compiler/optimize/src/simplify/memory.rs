//! Loads, stores and allocation.
//!
//! Mutable memory is split into classes that cannot overlap. Each has an epoch, which a store or a
//! call renews, and a load is shared with any earlier load or store of the same epoch.

use mlc_closure::*;

use super::Simplifier;
use crate::program::data_name;

const CLASSES: usize = 9;
const FIELD_CLASSES: usize = 4;
pub const ALL_CLASSES: u16 = (1 << CLASSES) - 1;

#[derive(Clone, Copy, Default)]
pub struct Epochs([u32; CLASSES]);

fn class(access: Access) -> Option<usize> {
    Some(match access.region {
        Region::Fixed => return None,
        Region::Field => access.offset as usize / 8 % FIELD_CLASSES,
        Region::Immediate => FIELD_CLASSES,
        Region::Pointer => FIELD_CLASSES + 1,
        Region::Element => FIELD_CLASSES + 2,
        Region::Float => FIELD_CLASSES + 3,
        Region::Bytes => FIELD_CLASSES + 4,
    })
}

/// The classes that a load reads, as bits.
pub fn classes_read(access: Access) -> u16 {
    class(access).map_or(0, |class| 1 << class)
}

/// The classes that an operation may change, as bits.
pub fn classes_written(op: Op) -> u16 {
    let element = 1 << (FIELD_CLASSES + 2);
    match op {
        Op::Store(access) => match access.region {
            Region::Element => 2 * element - 1,
            Region::Float | Region::Bytes => classes_read(access),
            _ => classes_read(access) | element,
        },
        Op::Poll { counted: true } | Op::NoteRaise(_) => 0,
        _ if op.effect() >= Effect::Writes => ALL_CLASSES,
        _ => 0,
    }
}

/// Moves a constant index into the offset.
fn fold_index(access: Access, place: &[Operand]) -> (Access, Operands) {
    if let [base, Operand::Word(index)] = *place
        && let Ok(index) = i16::try_from(index)
    {
        let offset = access.offset + i32::from(index) * i32::from(access.scale);
        return (Access { scale: 0, offset, ..access }, Operands::from_slice(&[base]));
    }
    (access, place.into())
}

impl Simplifier<'_, '_> {
    fn renew(&mut self, classes: u16) {
        if classes != 0 {
            self.last_epoch += 1;
            let here = self.here();
            for (class, epoch) in self.blocks[here].epochs.0.iter_mut().enumerate() {
                if classes >> class & 1 == 1 {
                    *epoch = self.last_epoch;
                }
            }
        }
    }

    pub fn clobber(&mut self, op: Op) {
        self.renew(classes_written(op));
    }

    pub fn forget_memory(&mut self) {
        self.renew(ALL_CLASSES);
    }

    pub fn merge_epochs(&mut self, predecessors: &[BlockId]) -> Epochs {
        self.last_epoch += 1;
        let mut merged = self.blocks[predecessors[0]].epochs;
        for &other in &predecessors[1..] {
            for (epoch, other) in merged.0.iter_mut().zip(self.blocks[other].epochs.0) {
                if *epoch != other {
                    *epoch = self.last_epoch;
                }
            }
        }
        merged
    }

    fn epoch(&self, access: Access) -> u32 {
        class(access).map_or(0, |class| self.blocks[self.here()].epochs.0[class])
    }

    /// Moves what is constant in the index into the offset.
    fn sharpen(&mut self, mut access: Access, place: &[Operand]) -> (Access, Operands) {
        let mut place = Operands::from_slice(place);
        if let Some(index) = place.get_mut(1)
            && let (base, amount) = self.split(*index)
            && let (Some(_), Ok(amount)) = (base.var(), i16::try_from(amount))
        {
            *index = base;
            access.offset += i32::from(amount) * i32::from(access.scale);
        }
        fold_index(access, &place)
    }

    pub fn load(&mut self, access: Access, place: &[Operand], rep: Rep) -> Operand {
        let (mut access, place) = self.sharpen(access, place);
        if let Some(value) = self.known_field(access, place[0], rep) {
            return value;
        }
        if access.scalar == Scalar::Word
            && access.region != Region::Bytes
            && access.region != Region::Fixed
        {
            access.scalar = Scalar::Value;
        }
        self.shared(Op::Load(access), &place, self.epoch(access), Some(rep))
    }

    fn known_field(&mut self, access: Access, base: Operand, rep: Rep) -> Option<Operand> {
        if let (Scalar::Unsigned(1), 0, Some(Contents::String(bytes))) =
            (access.scalar, access.scale, self.contents(base))
        {
            return Some(Operand::Word((*bytes.get(usize::try_from(access.offset).ok()?)?).into()));
        }
        let index = access.field_index()?;
        let value = match self.contents(base) {
            Some(contents) => match contents.field(index)? {
                Field::Mirror(slot) => {
                    return Some(self.load(Access { offset: 0, ..access }, &[slot.into()], rep));
                }
                _ => contents.constant_field(index)?,
            },
            None => {
                let (form, parts) = self.form(base).filter(|(form, _)| !form.is_number())?;
                *parts.get(index.checked_sub(form.first_field())?)?
            }
        };
        // The two disagree only on a path that types rule out.
        ((self.out.rep(value) == Rep::Float) == (rep == Rep::Float)).then_some(value)
    }

    pub fn store(&mut self, access: Access, args: &[Operand]) -> Operands {
        let (mut access, place) = self.sharpen(access, &args[1..]);
        let reps = [args[0], place[0]].map(|operand| self.out.rep(operand));
        if access.region == Region::Element && reps == [Rep::Word, Rep::IntArray] {
            access.region = Region::Immediate;
        }
        self.emit(Op::Store(access), &[&args[..1], &place].concat(), &[]);
        self.remember(access, place, args[0]);
        Operands::new()
    }

    /// Notes what a load of a place that was just written would give.
    fn remember(&mut self, mut access: Access, place: Operands, value: Operand) {
        match access.scalar {
            Scalar::Word if access.region != Region::Bytes => access.scalar = Scalar::Value,
            Scalar::Value | Scalar::Word | Scalar::Float => {}
            _ => return,
        }
        self.computed.insert((Op::Load(access), place, self.epoch(access)), (value, self.here()));
    }

    pub fn allocate(&mut self, op: Op, args: &[Operand], rep: Rep) -> Operand {
        if let Op::Box(number) = op {
            // A number that was in a box already needs no new one.
            if let Some((Op::Unbox(unboxed), boxed, _)) = self.parts(args[0])
                && unboxed == number
            {
                return boxed;
            }
        }
        let is_mutable = matches!(op, Op::Block { mutable: true, .. });
        let is_constant = !is_mutable && args.iter().all(|arg| arg.is_constant());
        match is_constant.then(|| Contents::of(op, args)).flatten() {
            // Programs tell closures apart by their addresses, as in a list of listeners.
            Some(contents @ Contents::Closure { .. }) if !args.is_empty() && self.runs_once() => {
                let name = data_name(self.out.name, &contents);
                Operand::Static(self.program.unit.define(&name, contents.into()))
            }
            Some(contents) => self.program.constant(self.out.name, contents),
            None => self.emit(op, args, &[rep])[0],
        }
    }

    pub fn check(&mut self, op: Op, args: &[Operand]) -> Operands {
        let passes = match op {
            Op::CheckBound => self.decide(Test::BELOW, args[0], args[1]),
            _ => self.decide(Test::NOT_EQUAL, args[0], Operand::Word(0)),
        };
        if passes != Ok(true) {
            self.shared(op, args, 0, None);
        }
        Operands::new()
    }
}
