//! The ends of blocks, checks, and operations under a handler.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, JumpTableData, TrapCode, Value, types};
use mlc_abi::{domain, symbols};
use mlc_base::{HashMap, Span};
use mlc_closure::{BlockId, Exit, Inst, Name, Op, Operand, RaiseKind};

use super::{Lowering, Transfer};
use crate::code::SiteKind;
use crate::support::BOUNDS_EXCEPTION;

impl Lowering<'_> {
    pub fn exit(&mut self, id: BlockId, exit: &Exit) {
        self.trail = match *exit {
            Exit::Raise { trail, .. } => trail,
            _ => exit.inst().and_then(|inst| inst.trail),
        };
        match (exit, exit.inst()) {
            (_, Some(inst)) => self.begin_site(SiteKind::Operation(inst.op), inst.span),
            (Exit::Raise { span, .. }, _) => self.begin_site(SiteKind::Exit, *span),
            _ => self.begin_site(SiteKind::Exit, Span::NONE),
        }
        match *exit {
            Exit::Jump(target, ref args) if target <= id => self.close_loop(target, args),
            Exit::Jump(target, ref args) => {
                let values = args.iter().map(|&arg| self.value(arg)).collect();
                self.add_edge(self.here(), target, values);
            }
            Exit::Branch { test, args: [a, b], targets } => {
                let condition = self.condition(test, a, b);
                let [yes, no] = targets.map(|target| self.edge_to(target, Vec::new()));
                self.clif.ins().brif(condition, yes, &[], no, &[]);
            }
            Exit::Switch { index, ref targets } => self.switch(index, targets),
            Exit::Invoke { ref inst, targets } => match inst.op {
                Op::CheckBound | Op::CheckDivisor => self.check_in_try(inst, targets),
                Op::Poll { .. } => self.poll_in_try(targets),
                _ => self.call_in_try(inst, targets),
            },
            Exit::Return(ref results) => {
                let values: Vec<Value> = results.iter().map(|&result| self.value(result)).collect();
                self.clif.ins().return_(&values);
            }
            Exit::TailCall(ref inst) => self.tail_call(inst),
            Exit::Raise { kind, exception, .. } => {
                let exception = self.value(exception);
                let routine = match kind {
                    RaiseKind::Regular => symbols::RAISE,
                    RaiseKind::Reraise => symbols::RERAISE,
                    RaiseKind::Onwards => symbols::PASS_ON,
                    RaiseKind::NoTrace => symbols::RAISE_NOTRACE,
                };
                self.raise(routine, &[exception]);
            }
            Exit::Unreachable => self.unreachable(),
        }
    }

    /// A new block that leads to `target`, with the roots where they are now.
    pub fn edge_to(&mut self, target: BlockId, args: Vec<Value>) -> ir::Block {
        let block = self.new_block(self.cold[target]);
        self.add_edge(block, target, args);
        block
    }

    fn unreachable(&mut self) {
        self.clif.ins().trap(TrapCode::unwrap_user(1));
    }

    fn raise(&mut self, routine: &str, args: &[Value]) {
        self.call_preserving(routine, args, Some(Vec::new()));
        self.unreachable();
    }

    pub fn note_raise(&mut self, kind: RaiseKind, exception: Operand) {
        let routine = match kind {
            RaiseKind::Regular => symbols::NOTE_RAISE,
            RaiseKind::Reraise => symbols::NOTE_RERAISE,
            RaiseKind::Onwards => symbols::NOTE_PASSING_ON,
            RaiseKind::NoTrace => return,
        };
        let exception = self.value(exception);
        self.call_preserving(routine, &[exception], Some(Vec::new()));
    }

    fn switch(&mut self, index: Operand, targets: &[BlockId]) {
        let index = self.value(index);
        let index = self.clif.ins().ireduce(types::I32, index);
        let mut edges = HashMap::default();
        let cases = targets.iter().map(|&target| {
            let edge = *edges.entry(target).or_insert_with(|| self.edge_to(target, Vec::new()));
            self.clif.func.dfg.block_call(edge, &[])
        });
        let mut cases: Vec<_> = cases.collect();
        let last = cases.pop().expect("a switch has cases");
        let table = self.clif.func.create_jump_table(JumpTableData::new(last, &cases));
        let transfer = Transfer::Switch { cases: targets.len() };
        self.transfer(transfer, None, |this| this.clif.ins().br_table(index, table));
    }

    fn check_fails(&mut self, check: &Inst) -> Value {
        let value = self.value(check.args[0]);
        if check.op == Op::CheckDivisor {
            return self.clif.ins().icmp_imm_s(IntCC::Equal, value, 0);
        }
        let length = self.value(check.args[1]);
        self.clif.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, value, length)
    }

    pub fn check(&mut self, check: &Inst) {
        let fails = self.check_fails(check);
        let routine = match check.op {
            Op::CheckBound => symbols::RAISE_BOUNDS,
            _ => symbols::RAISE_ZERO_DIVIDE,
        };
        // A backtrace has to tell the checks apart.
        let shared = self.failures.get(routine).filter(|_| check.trail.is_none());
        let failure = shared.copied().unwrap_or_else(|| {
            let (here, failure) = (self.here(), self.new_block(true));
            self.clif.goto_bottom(failure);
            self.raise(routine, &[]);
            self.clif.goto_bottom(here);
            self.failures.insert(routine, failure);
            failure
        });
        self.leave_if(fails, failure, &[], false);
    }

    fn check_in_try(&mut self, check: &Inst, [next, handler]: [BlockId; 2]) {
        let fails = self.check_fails(check);
        let (failure, success) = (self.new_block(true), self.edge_to(next, Vec::new()));
        self.clif.ins().brif(fails, failure, &[], success, &[]);
        self.clif.goto_bottom(failure);
        let exception = match check.op {
            Op::CheckBound => Name::external(BOUNDS_EXCEPTION),
            _ => Name::external(&format!("{}Division_by_zero", symbols::EXCEPTION_PREFIX)),
        };
        let exception = self.address(exception.into());
        if check.trail.is_some() {
            self.call_preserving(symbols::NOTE_FAILED_CHECK, &[exception], Some(Vec::new()));
        }
        self.add_edge(failure, handler, vec![exception]);
    }

    fn poll_in_try(&mut self, [next, handler]: [BlockId; 2]) {
        self.poll_then(symbols::POLL_IN_TRY, |this| {
            let record = this.domain();
            let pending = this.load_word(record, domain::PENDING_EXCEPTION as i32);
            let none = this.constant(0);
            this.store_at(none, record, domain::PENDING_EXCEPTION as i32);
            let raised = this.new_block(true);
            this.add_edge(raised, handler, vec![pending]);
            this.leave_if(pending, raised, &[], true);
        });
        self.add_edge(self.here(), next, Vec::new());
    }
}
