//! Calls of OCaml and C functions, and receiving arguments.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{
    self, AbiParam, BlockArg, ExceptionTableData, ExceptionTableItem, ExtFuncData, InstBuilder,
    Signature, Value, types,
};
use cranelift_codegen::isa::CallConv;
use mlc_abi::domain::{self, handler};
use mlc_abi::frames::{FLOAT_ARGUMENT_REGISTERS, WORD_ARGUMENT_REGISTERS};
use mlc_abi::value::{WORD, closure};
use mlc_base::Symbol;
use mlc_closure::{BlockId, Helper, Inst, Name, Op, Relation, Rep};

use super::{Clobbers, Lowering, MEMORY, Passed, Transfer, stack_slot, type_of};
use crate::code::SiteKind;
use crate::x86_64::{Thunk, bitmap};

#[derive(Clone, Copy)]
enum Callee {
    Direct(ir::FuncRef),
    Indirect(Value),
}

/// A call that is ready to be made.
struct Call {
    callee: Callee,
    signature: ir::SigRef,
    args: Vec<Value>,
    clobbers: Clobbers,
}

/// For each argument, its offset in the domain's record if it finds no register.
fn extra_offsets(types: impl Iterator<Item = ir::Type>) -> Vec<Option<i32>> {
    let mut free = [WORD_ARGUMENT_REGISTERS, FLOAT_ARGUMENT_REGISTERS];
    let mut offsets = (domain::EXTRA_ARGUMENTS as i32..).step_by(WORD);
    let offset = |ty: ir::Type| match &mut free[usize::from(ty.is_float())] {
        0 => offsets.next(),
        registers => {
            *registers -= 1;
            None
        }
    };
    types.map(offset).collect()
}

fn calls_c(op: Op) -> bool {
    matches!(op, Op::Foreign(_) | Op::Compare(_))
}

impl Lowering<'_> {
    pub fn receive_arguments(&mut self) {
        let function = self.function;
        let block = self.new_block(false);
        self.clif.goto_bottom(block);
        self.begin_site(SiteKind::Exit, function.span);
        let mut signature = Signature::new(CallConv::Tail);
        signature.returns.extend(function.results.iter().map(|&rep| AbiParam::new(type_of(rep))));
        let reps = || function.params().iter().map(|&var| function.reps[var]);
        let offsets = extra_offsets(reps().map(type_of));
        let mut record = None;
        let mut in_registers = Vec::new();
        for ((&var, rep), offset) in function.params().iter().zip(reps()).zip(offsets) {
            let value = if let Some(offset) = offset {
                self.out.entry.extra_roots.push(rep.is_root());
                let record = *record.get_or_insert_with(|| self.domain());
                self.clif.ins().load(type_of(rep), MEMORY, record, offset)
            } else {
                in_registers.push(rep);
                signature.params.push(AbiParam::new(type_of(rep)));
                self.add_param(block, type_of(rep))
            };
            self.define(var, value);
        }
        let roots = |reps: &[Rep]| {
            bitmap(reps.iter().filter(|&&rep| rep != Rep::Float).map(|rep| rep.is_root()))
        };
        self.out.entry.argument_roots = roots(&in_registers);
        self.out.entry.result_roots = roots(&function.results);
        self.clif.func.signature = signature;
    }

    fn signature(&mut self, convention: CallConv, args: &[Value], results: &[Rep]) -> ir::SigRef {
        let func = &mut *self.clif.func;
        let mut signature = Signature::new(convention);
        signature.params.extend(args.iter().map(|&arg| AbiParam::new(func.dfg.value_type(arg))));
        signature.returns.extend(results.iter().map(|&rep| AbiParam::new(type_of(rep))));
        let entry = self.signatures.entry(signature);
        *entry.or_insert_with_key(|signature| func.import_signature(signature.clone()))
    }

    fn import(&mut self, name: Name, signature: ir::SigRef) -> ir::FuncRef {
        let data =
            ExtFuncData { name: self.symbol(name), signature, colocated: true, patchable: false };
        *self
            .callees
            .entry((name, signature))
            .or_insert_with(|| self.clif.func.import_function(data))
    }

    fn direct(&mut self, name: Name, args: &[Value], results: &[Rep], clobbers: Clobbers) -> Call {
        let convention =
            if let Clobbers::Nothing = clobbers { CallConv::PreserveAll } else { CallConv::Tail };
        let signature = self.signature(convention, args, results);
        let callee = Callee::Direct(self.import(name, signature));
        Call { callee, signature, args: args.into(), clobbers }
    }

    /// Calls a routine of the runtime that changes no register.
    pub fn call_preserving(&mut self, routine: &str, args: &[Value], roots: Option<Vec<u32>>) {
        let call = self.direct(Name::external(routine), args, &[], Clobbers::Nothing);
        self.emit_call(&call, roots);
    }

    /// Calls a C function of values that neither allocates nor raises.
    pub fn call_leaf(&mut self, symbol: &str, args: &[Value]) -> Value {
        let name =
            self.thunk(Thunk { symbol: symbol.into(), allocates: false, extra_arguments: 0 });
        let call = self.direct(name, args, &[Rep::Word], Clobbers::LikeC);
        self.emit_call(&call, None)[0]
    }

    fn transfer_of(&self, call: &Call) -> Transfer {
        let types = call.args.iter().map(|&arg| self.clif.func.dfg.value_type(arg));
        Transfer::Call(Passed::of(types), call.clobbers)
    }

    fn emit_call(&mut self, call: &Call, roots: Option<Vec<u32>>) -> Vec<Value> {
        let Call { callee, signature, ref args, .. } = *call;
        let inst = self.transfer(self.transfer_of(call), roots, |this| match callee {
            Callee::Direct(function) => this.clif.ins().call(function, args),
            Callee::Indirect(code) => this.clif.ins().call_indirect(signature, code, args),
        });
        self.clif.func.dfg.inst_results(inst).into()
    }

    /// Emits a call that ends its block, and goes on to `returned` or to `raised`.
    fn emit_try_call(
        &mut self,
        call: &Call,
        roots: Vec<u32>,
        returned: ir::Block,
        raised: Option<ir::Block>,
    ) -> Vec<Value> {
        let Call { callee, signature, ref args, .. } = *call;
        let dfg = &mut self.clif.func.dfg;
        let types: Vec<_> =
            dfg.signatures[signature].returns.iter().map(|it| it.value_type).collect();
        let results = types.iter().map(|&ty| dfg.append_block_param(returned, ty)).collect();
        let passed: Vec<_> = (0..types.len() as u32).map(BlockArg::TryCallRet).collect();
        let normal = dfg.block_call(returned, &passed);
        let catch = raised.map(|raised| dfg.block_call(raised, &[BlockArg::TryCallExn(0)]));
        let table =
            ExceptionTableData::new(signature, normal, catch.map(ExceptionTableItem::Default));
        let table = dfg.exception_tables.push(table);
        self.transfer(self.transfer_of(call), Some(roots), |this| match callee {
            Callee::Direct(function) => this.clif.ins().try_call(function, args, table),
            Callee::Indirect(code) => this.clif.ins().try_call_indirect(code, args, table),
        });
        self.clif.goto_bottom(returned);
        results
    }

    fn thunk(&mut self, thunk: Thunk) -> Name {
        self.out.thunks.push(thunk);
        thunk.name()
    }

    fn prepare(&mut self, inst: &Inst, results: &[Rep], convention: CallConv) -> Call {
        let mut values: Vec<Value> = inst.args.iter().map(|&arg| self.value(arg)).collect();
        let pointer = match inst.op {
            Op::CallCode => values.pop(),
            Op::Apply => Some(self.entry_point(values[values.len() - 1], values.len() - 1)),
            _ => None,
        };
        let offsets = extra_offsets(values.iter().map(|&v| self.clif.func.dfg.value_type(v)));
        let mut record = None;
        let mut args = Vec::with_capacity(values.len());
        for (&value, offset) in values.iter().zip(offsets) {
            let Some(offset) = offset else {
                args.push(value);
                continue;
            };
            let record = *record.get_or_insert_with(|| self.domain());
            self.store_at(value, record, offset);
        }

        let signature = self.signature(convention, &args, results);
        let clobbers = if calls_c(inst.op) { Clobbers::LikeC } else { Clobbers::Everything };
        let extra_arguments = (values.len() - args.len()) as u16;
        let name = match inst.op {
            Op::Call(name) => name,
            Op::Foreign(call) => self.thunk(Thunk {
                symbol: call.symbol,
                allocates: call.allocates,
                extra_arguments,
            }),
            Op::Compare(relation) => {
                let symbol = Symbol::new(Relation::runtime_symbol(relation));
                self.thunk(Thunk { symbol, allocates: true, extra_arguments })
            }
            _ => {
                let callee = Callee::Indirect(pointer.expect("the other calls have a pointer"));
                return Call { callee, signature, args, clobbers };
            }
        };
        Call { callee: Callee::Direct(self.import(name, signature)), signature, args, clobbers }
    }

    /// The code that applies a closure to `count` arguments.
    fn entry_point(&mut self, function: Value, count: usize) -> Value {
        let field = |index: usize| (WORD * index) as i32;
        if count == 1 {
            return self.load_word(function, field(closure::UNARY_CODE));
        }
        self.out.arity = self.out.arity.max(count as u8);
        let arity_byte = field(closure::INFO) + closure::ARITY_SHIFT as i32 / 8;
        let arity = self.clif.ins().load(types::I8, MEMORY, function, arity_byte);
        let differs = self.clif.ins().icmp_imm_u(IntCC::NotEqual, arity, count as i64);
        let (generic, join) = (self.new_block(true), self.new_block(false));
        self.leave_if(differs, generic, &[], false);
        let code = self.load_word(function, field(closure::FULL_CODE));
        self.jump(join, &[code]);
        self.clif.goto_bottom(generic);
        let helper = self.address(Helper::Apply(count as u8).name().into());
        self.jump(join, &[helper]);
        self.clif.goto_bottom(join);
        self.add_param(join, types::I64)
    }

    /// An OCaml function changes every register. Cranelift believes that of a `try_call`, and of
    /// the `winch` convention, which with one result is otherwise the same as `tail`.
    pub fn call(&mut self, inst: &Inst) {
        let reps: Vec<Rep> = inst.results.iter().map(|&var| self.function.reps[var]).collect();
        let is_winch = !calls_c(inst.op) && reps.len() <= 1;
        let call =
            self.prepare(inst, &reps, if is_winch { CallConv::Winch } else { CallConv::Tail });
        self.out.entry.makes_calls |= inst.op.is_call();
        let roots = self.save_all();
        let results = if is_winch || calls_c(inst.op) {
            self.emit_call(&call, inst.op.is_call().then_some(roots))
        } else {
            let returned = self.new_block(false);
            self.emit_try_call(&call, roots, returned, None)
        };
        inst.results.iter().zip(results).for_each(|(&var, value)| self.define(var, value));
    }

    pub fn tail_call(&mut self, inst: &Inst) {
        self.out.entry.polls = true;
        let call = self.prepare(inst, &self.function.results, CallConv::Tail);
        let Call { callee, signature, ref args, .. } = call;
        self.transfer(self.transfer_of(&call), None, |this| match callee {
            Callee::Direct(function) => this.clif.ins().return_call(function, args),
            Callee::Indirect(code) => this.clif.ins().return_call_indirect(signature, code, args),
        });
    }

    /// Links a handler record for the time of one call.
    pub fn call_in_try(&mut self, inst: &Inst, [next, handler]: [BlockId; 2]) {
        self.out.entry.makes_calls = true;
        let params = &self.function.blocks[next].params;
        let reps: Vec<Rep> = params.iter().map(|&var| self.function.reps[var]).collect();
        let call = self.prepare(inst, &reps, CallConv::Tail);
        let roots = self.save_all();
        let record = self.link_handler();

        let (returned, raised) =
            (self.new_block(self.cold[next]), self.new_block(self.cold[handler]));
        let exception = self.add_param(raised, types::I64);
        let results = self.emit_try_call(&call, roots, returned, Some(raised));
        self.add_edge(raised, handler, vec![exception]);
        let offset = handler::PREVIOUS as i32;
        let previous = self.clif.ins().stack_load(types::I64, types::I64, record, offset);
        let domain = self.domain();
        self.store_at(previous, domain, domain::HANDLER as i32);
        self.add_edge(returned, next, results);
    }

    /// The current block must end in the call that the record is for.
    fn link_handler(&mut self) -> ir::StackSlot {
        let create = || self.clif.func.create_sized_stack_slot(stack_slot(handler::SIZE));
        let record = *self.handler_record.get_or_insert_with(create);
        // Cranelift's entry block cannot be named, as the handler's address needs.
        let here = self.new_block(false);
        self.jump(here, &[]);
        self.clif.goto_bottom(here);
        let domain = self.domain();
        for offset in
            [handler::PREVIOUS, handler::CODE, handler::FRAME_POINTER, handler::STACK_POINTER]
        {
            let value = match offset {
                handler::PREVIOUS => self.load_word(domain, domain::HANDLER as i32),
                handler::CODE => self.clif.ins().get_exception_handler_address(types::I64, here, 0),
                handler::FRAME_POINTER => self.clif.ins().get_frame_pointer(types::I64),
                _ => self.clif.ins().get_stack_pointer(types::I64),
            };
            self.clif.ins().stack_store(types::I64, value, record, offset as i32);
        }
        let address = self.clif.ins().stack_addr(types::I64, record, 0);
        self.store_at(address, domain, domain::HANDLER as i32);
        record
    }
}
