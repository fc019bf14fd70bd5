//! Where each variable is: in a register, in its slot of the frame, or in both.
//!
//! A variable is stored once, before the first call that it outlives, and loaded only when it is
//! next used. So the collector finds every root, and the register allocator sees nothing live
//! across a call. A poll stores and reloads the roots, on its slow path alone.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use cranelift_entity::SecondaryMap;
use mlc_abi::symbols::POLL_MASK;
use mlc_abi::value::WORD;
use mlc_closure::{BlockId, Function, Name, Op, Var};

use super::{Lowering, MEMORY, type_of};
use crate::code::SiteKind;
use crate::liveness::Liveness;

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub register: Option<Value>,
    pub saved: bool,
}

#[derive(Default)]
pub struct Places {
    pub of: SecondaryMap<Var, Place>,
    /// Takes in every live variable, and some that have died since the last call.
    pub held: Vec<Var>,
    slots: SecondaryMap<Var, Option<u32>>,
    /// For each slot, the position after which it is free.
    busy_until: Vec<u32>,
    /// Counts instructions, over the whole function.
    clock: u32,
    /// For the variables of the current block, the time of the last use.
    needed_until: SecondaryMap<Var, u32>,
    /// When each block of the heap was allocated, and when a collection last could have run.
    born: SecondaryMap<Var, u32>,
    last_safepoint: u32,
}

impl Places {
    /// The first slots belong to the variables that are kept for a debugger.
    pub fn new(function: &Function) -> Places {
        let kept = function.locals.keys().map(|local| function.slots_in(Some(local))).max();
        Places { busy_until: vec![u32::MAX; kept.unwrap_or(0) as usize], ..Places::default() }
    }

    pub fn slot_count(&self) -> usize {
        self.busy_until.len()
    }

    pub fn begin_block(&mut self, function: &Function, liveness: &Liveness, id: BlockId) {
        let block = &function.blocks[id];
        self.held.iter().for_each(|&var| self.needed_until[var] = 0);
        let steps = block.insts.iter().map(|inst| &inst.args[..]).chain([block.exit.args()]);
        for (args, time) in steps.zip(self.clock + 1..) {
            args.iter().filter_map(|arg| arg.var()).for_each(|var| self.needed_until[var] = time);
        }
        for &target in block.exit.targets() {
            liveness.live_in[target].iter().for_each(|&var| self.needed_until[var] = u32::MAX);
        }
        self.last_safepoint = self.clock;
    }

    pub fn advance(&mut self) {
        self.clock += 1;
    }

    pub fn note_allocation(&mut self, var: Var) {
        self.born[var] = self.clock;
    }

    /// Whether no collection can have run since the block was allocated.
    pub fn is_young(&self, var: Var) -> bool {
        self.born[var] > self.last_safepoint
    }

    /// The variables that are used after the current instruction.
    fn survivors(&mut self) -> Vec<Var> {
        self.last_safepoint = self.clock;
        self.held.retain(|&var| self.needed_until[var] > self.clock);
        self.held.clone()
    }
}

impl Lowering<'_> {
    pub fn define(&mut self, var: Var, value: Value) {
        self.places.of[var] = Place { register: Some(value), saved: false };
        self.places.held.push(var);
    }

    pub fn fetch(&mut self, var: Var) -> Value {
        let value = self.places.of[var].register.unwrap_or_else(|| self.reload(var));
        self.places.of[var].register = Some(value);
        value
    }

    fn slot(&mut self, var: Var) -> u32 {
        // Only a few slots are tried, so that a huge frame does not take quadratic time.
        const TRIED: usize = 64;
        let (interval, busy_until) = (self.liveness.intervals[var], &mut self.places.busy_until);
        *self.places.slots[var].get_or_insert_with(|| {
            let mut recent = busy_until.len().saturating_sub(TRIED)..busy_until.len();
            let slot =
                recent.find(|&slot| busy_until[slot] <= interval.start).unwrap_or_else(|| {
                    busy_until.push(0);
                    busy_until.len() - 1
                });
            busy_until[slot] = interval.end;
            slot as u32
        })
    }

    pub fn spill(&mut self, var: Var, value: Value) {
        let offset = self.slot(var) as i32 * WORD as i32;
        self.clif.ins().stack_store(types::I64, value, self.out.root_area, offset);
    }

    pub fn reload(&mut self, var: Var) -> Value {
        let offset = self.slot(var) as i32 * WORD as i32;
        let ty = type_of(self.function.reps[var]);
        self.clif.ins().stack_load(types::I64, ty, self.out.root_area, offset)
    }

    /// Leaves each of `live` in its slot only, and returns the slots of the roots.
    fn save(&mut self, live: &[Var]) -> Vec<u32> {
        let mut roots = Vec::new();
        for &var in live {
            if let Place { register: Some(value), saved: false } = self.places.of[var] {
                self.spill(var, value);
            }
            self.places.of[var] = Place { register: None, saved: true };
            if self.function.reps[var].is_root() {
                roots.push(self.slot(var));
            }
        }
        roots
    }

    /// Gets ready for a call, and returns the slots of the roots.
    pub fn save_all(&mut self) -> Vec<u32> {
        let live = self.places.survivors();
        self.save(&live)
    }

    pub fn poll(&mut self, routine: &str) {
        self.poll_then(routine, |_| {});
    }

    /// `after` runs on the slow path, where the roots are in their slots.
    pub fn poll_then(&mut self, routine: &str, after: impl FnOnce(&mut Self)) {
        self.allocated = 0;
        let mut live = self.places.survivors();
        live.retain(|&var| self.function.reps[var].is_root());
        let before: Vec<Place> = live.iter().map(|&var| self.places.of[var]).collect();
        let in_registers: Vec<Value> = before.iter().filter_map(|place| place.register).collect();
        let next = self.new_block(false);

        let young = self.clif.ins().get_pinned_reg(types::I64);
        let young = self.clif.ins().ireduce(types::I32, young);
        let mask = self.address(Name::external(POLL_MASK).into());
        let mask = self.clif.ins().load(types::I32, MEMORY, mask, 0);
        let room = self.clif.ins().band(young, mask);
        let is_idle = self.clif.ins().icmp_imm_u(IntCC::NotEqual, room, 0);
        self.leave_if(is_idle, next, &in_registers, true);

        let slots = self.save(&live);
        self.site_kind = SiteKind::Operation(Op::Poll { counted: false });
        self.call_preserving(routine, &[], Some(slots));
        after(self);
        let mut reloaded = Vec::with_capacity(in_registers.len());
        for (var, place) in live.into_iter().zip(before) {
            let register = place.register.map(|_| {
                reloaded.push(self.reload(var));
                self.add_param(next, types::I64)
            });
            self.places.of[var] = Place { register, ..place };
        }
        self.jump(next, &reloaded);
        self.clif.goto_bottom(next);
    }

    /// Steps back one tick, so that a poll keeps the operands of the current instruction too.
    pub fn before_current<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        self.places.clock -= 1;
        let result = action(self);
        self.places.clock += 1;
        result
    }
}
