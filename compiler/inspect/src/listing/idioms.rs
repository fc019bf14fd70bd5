//! Says what an instruction is for, from the operation of the closure IR that it came from.

use iced_x86::{FlowControl, Instruction, Mnemonic, OpKind, Register};
use mlc_abi::symbols;
use mlc_abi::value::{SIZE_SHIFT, closure};
use mlc_base::{HashMap, HashSet};
use mlc_closure::{
    Access, Binary, Exit, Function, Inst, Op, Operand, Region, Rep, Scalar, Test, Unary, Var, Width,
};
use mlc_codegen::{Code, Site};

use super::data::{header_text, info_text};
use super::decode::{Item, Kind, immediate};
use super::pool::Pool;
use super::tables::roots_text;

/// What it means to name a symbol of the runtime.
const ROUTINES: [(&str, &str); 21] = [
    (symbols::STACK_LIMIT, "is there room on the stack?"),
    (symbols::POLL_MASK, "poll: is the minor heap full, or a signal pending?"),
    (symbols::ENTER, "cold path: collect or grow the stack, then run the body"),
    (symbols::POLL, "cold path: collect, or run signal handlers"),
    (symbols::POLL_IN_TRY, "cold path: collect, or run signal handlers"),
    (symbols::COLLECT, "cold path of allocation: empty the minor heap"),
    (symbols::REMEMBER, "write barrier: an old field now points to a young block"),
    (symbols::ADD_STATIC_ROOT, "make this static field a root"),
    (symbols::RAISE, "raise"),
    (symbols::RERAISE, "raise again"),
    (symbols::RAISE_NOTRACE, "raise, without a backtrace"),
    (symbols::NOTE_RAISE, "for backtraces: a raise that is now a jump"),
    (symbols::NOTE_RERAISE, "for backtraces: a raise that is now a jump"),
    (symbols::NOTE_PASSING_ON, "for backtraces: no case has matched the exception"),
    (symbols::PASS_ON, "no case has matched: raise it again"),
    (symbols::NOTE_FAILED_CHECK, "for backtraces: a check failed"),
    (symbols::RAISE_BOUNDS, "a bounds check failed"),
    (symbols::RAISE_ZERO_DIVIDE, "the divisor was zero"),
    (symbols::C_STACK, "switch to the C stack"),
    (symbols::C_CALL, "switch to the C stack, and call %r11"),
    (symbols::C_CALL_EXTRA, "switch to the C stack, and call %r11"),
];

pub struct Idioms<'a> {
    function: Option<&'a Function>,
    code: &'a Code,
    pool: Pool<'a>,
    /// The variables that hold machine integers, not tagged ones, with the operation that says so.
    raw: HashMap<Var, Op>,
    /// The offsets of the slots in which roots wait, from the stack pointer.
    root_slots: HashSet<u64>,
    /// By how much the allocation under way lowers its pointer.
    reserved: Option<i64>,
}

/// The operation or exit behind an instruction.
struct Origin<'a> {
    inst: Option<&'a Inst>,
    exit: Option<&'a Exit>,
    args: &'a [Operand],
}

impl<'a> Idioms<'a> {
    pub fn new(function: Option<&'a Function>, code: &'a Code) -> Idioms<'a> {
        let roots = code.sites.iter().flat_map(|(_, site)| site.roots.iter().flatten());
        let root_slots = roots.map(|&below| code.frame_bytes.wrapping_sub(below).into()).collect();
        let raw = function.map(raw_variables).unwrap_or_default();
        Idioms { function, code, pool: Pool::new(code), raw, root_slots, reserved: None }
    }

    pub fn comment(&mut self, item: &Item) -> String {
        let instruction = match &item.kind {
            Kind::Instruction(instruction) => instruction,
            Kind::Case { index, .. } => return format!("case {index}"),
            Kind::Constant => return self.pool.meaning_at(item.offset),
            Kind::Padding => return String::new(),
        };
        let routine =
            ROUTINES.iter().find(|it| item.symbol.is_some_and(|name| name.as_str() == it.0));
        let origin = item.site.and_then(|site| self.origin(site));
        let idiom = match (routine, origin) {
            (Some(routine), _) => Some(routine.1.into()),
            (None, Some(origin)) => self.idiom(instruction, &origin),
            (None, None) => self.frame(instruction, item.offset).map(String::from),
        };
        let is_call =
            matches!(instruction.flow_control(), FlowControl::Call | FlowControl::IndirectCall);
        let never_returns = routine.is_some_and(|routine| routine.0.contains("raise"));
        let roots =
            item.site.and_then(|site| site.roots.as_ref()).filter(|_| is_call && !never_returns);
        let roots = roots.map(|roots| roots_text(roots.iter().copied(), self.code.frame_bytes));
        let pooled = item.symbol.is_none().then(|| self.pool.read_by(instruction)).flatten();
        [idiom, pooled, roots].into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    fn origin(&self, site: &Site) -> Option<Origin<'a>> {
        let (block, index) = site.origin?;
        let block = &self.function?.blocks[block];
        Some(match block.insts.get(index as usize) {
            Some(inst) => Origin { inst: Some(inst), exit: None, args: &inst.args },
            None => {
                Origin { inst: block.exit.inst(), exit: Some(&block.exit), args: block.exit.args() }
            }
        })
    }

    fn frame(&self, instruction: &Instruction, offset: usize) -> Option<&'static str> {
        match (instruction.mnemonic(), instruction.op0_register()) {
            (Mnemonic::Push, _) if offset < self.code.body.start as usize => {
                Some("a prologue for gdb to recognise")
            }
            (Mnemonic::Sub, Register::RSP) => Some("make the frame"),
            _ => None,
        }
    }

    fn idiom(&mut self, instruction: &Instruction, origin: &Origin) -> Option<String> {
        let op = origin.inst.map(|inst| inst.op);
        let specific = match origin.inst {
            Some(inst) if inst.op.is_allocation() => self.allocation(instruction, inst),
            _ => None,
        };
        let specific = specific
            .or_else(|| self.root(instruction, op))
            .or_else(|| control(instruction, origin.exit?).map(String::from))
            .or_else(|| self.test(instruction, origin))
            .or_else(|| self.operation(instruction, origin.inst?));
        let words: Vec<_> =
            specific.into_iter().chain(self.constant(instruction, origin)).collect();
        (!words.is_empty()).then(|| words.join("; "))
    }

    fn root(&self, instruction: &Instruction, op: Option<Op>) -> Option<String> {
        if instruction.mnemonic() != Mnemonic::Mov || instruction.memory_base() != Register::RSP {
            return None;
        }
        let is_store = instruction.op0_kind() == OpKind::Memory;
        if let Some(Op::Keep(local)) = op.filter(|_| is_store) {
            return Some(format!(
                "keep {} for the debugger",
                self.function?.locals[local].ident.name
            ));
        }
        let text = if is_store { "save a root" } else { "reload a root, which may have moved" };
        self.root_slots.contains(&instruction.memory_displacement64()).then(|| text.into())
    }

    fn allocation(&mut self, instruction: &Instruction, inst: &Inst) -> Option<String> {
        self.reserved = self.reserved.or(added(instruction).filter(|&bytes| bytes < 0));
        if instruction.op0_register() == Register::R15 && instruction.mnemonic() != Mnemonic::Test {
            return Some(match self.reserved.take().filter(|_| inst.op != Op::ShortString) {
                Some(bytes) => format!("allocate {} bytes on the minor heap", -bytes),
                None => "allocate on the minor heap".into(),
            });
        }
        let word = immediate(instruction).filter(|_| instruction.mnemonic() == Mnemonic::Mov)?;
        if let Op::Closure { arity, .. } = inst.op
            && word >> closure::ARITY_SHIFT == i64::from(arity)
        {
            return Some(info_text(word as u64));
        }
        let is_field = inst.args.contains(&Operand::Word(word));
        (!is_field && word >> SIZE_SHIFT > 0).then(|| header_text(word as u64))
    }

    fn test(&self, instruction: &Instruction, origin: &Origin) -> Option<String> {
        let test = test_of(origin).filter(|_| is_comparison(instruction))?;
        match (test, origin.args) {
            (Test::IsImmediate, _) => Some("tag test: an integer or a block?".into()),
            (Test::IsFloatArray, _) => Some("tag test: an array of floats?".into()),
            (_, [Operand::Var(var), Operand::Word(tag), ..])
                if self.raw.get(var) == Some(&Op::Tag) =>
            {
                Some(format!("tag test: against tag {tag}"))
            }
            (_, [Operand::Var(var), Operand::Word(1), ..])
                if self.function?.reps[*var].is_root() =>
            {
                Some("is it [], None or a first constant constructor?".into())
            }
            _ => None,
        }
    }

    fn operation(&self, instruction: &Instruction, inst: &Inst) -> Option<String> {
        let mnemonic = instruction.mnemonic();
        let base = instruction.memory_base();
        let reads_heap =
            !matches!(base, Register::None | Register::RSP) && mnemonic != Mnemonic::Lea;
        let text = match inst.op {
            Op::CheckBound if is_comparison(instruction) => "bounds check",
            Op::CheckDivisor if is_comparison(instruction) => "is the divisor zero?",
            Op::Tag if reads_heap => "read the block's tag from its header",
            Op::ArrayLength | Op::StringLength
                if instruction.memory_displacement64() as i64 == -8 =>
            {
                "read the length from the header"
            }
            Op::Unbox(_) if reads_heap => "unbox",
            Op::Unary(Unary::Untag) if mnemonic == Mnemonic::Sar => "untag",
            Op::Apply if is_comparison(instruction) => "does the closure take this many arguments?",
            Op::Store(_) if mnemonic == Mnemonic::Ror => "write barrier: is this a young block?",
            Op::Store(_) if instruction.flow_control() == FlowControl::ConditionalBranch => {
                "write barrier: only a young value in an old block is remembered"
            }
            Op::Store(access) if reads_heap && instruction.op0_kind() == OpKind::Memory => {
                return Some(format!("store {}", place(access)));
            }
            Op::Store(_) if reads_heap => "write barrier: the old value",
            Op::Load(access) if reads_heap => return Some(format!("load {}", place(access))),
            Op::Binary(Binary::Add | Binary::Sub, Width::W64) if self.is_tagged(inst.args[0]) => {
                let step = added(instruction)
                    .filter(|step| step % 2 == 0 && inst.args[1].is_constant())?;
                return Some(format!("{:+} on a tagged integer", step / 2));
            }
            _ => return None,
        };
        Some(text.into())
    }

    fn is_tagged(&self, operand: Operand) -> bool {
        operand.var().is_none_or(|var| !self.raw.contains_key(&var))
    }

    /// The value of a float or of a tagged integer.
    fn constant(&self, instruction: &Instruction, origin: &Origin) -> Option<String> {
        let word = immediate(instruction)?;
        if word != 0 && origin.args.contains(&Operand::Float(word as u64)) {
            return Some(format!("the float {:?}", f64::from_bits(word as u64)));
        }
        let is_use = matches!(instruction.mnemonic(), Mnemonic::Mov | Mnemonic::Cmp);
        let holds_values = match origin.inst.map(|inst| inst.op) {
            _ if test_of(origin).is_some() => origin.args.iter().all(|&arg| self.is_tagged(arg)),
            Some(Op::Store(access)) => matches!(access.scalar, Scalar::Value | Scalar::Word),
            Some(Op::Block { .. } | Op::Closure { .. } | Op::Keep(_) | Op::Initialize { .. }) => {
                true
            }
            Some(op) => op.is_call(),
            None => true,
        };
        (word & 1 == 1 && is_use && holds_values && origin.args.contains(&Operand::Word(word)))
            .then(|| format!("{word} is the integer {}", word >> 1))
    }
}

fn control(instruction: &Instruction, exit: &Exit) -> Option<&'static str> {
    match (exit, instruction.flow_control()) {
        (Exit::TailCall(_), FlowControl::IndirectBranch) => Some("tail call"),
        (Exit::TailCall(_), FlowControl::UnconditionalBranch)
            if instruction.near_branch_target() == instruction.next_ip() =>
        {
            Some("tail call")
        }
        (Exit::Switch { .. }, FlowControl::IndirectBranch) => {
            Some("switch, through the table below")
        }
        (Exit::Jump(..), FlowControl::UnconditionalBranch)
            if instruction.near_branch_target() < instruction.ip() =>
        {
            Some("go back")
        }
        (Exit::Invoke { .. }, FlowControl::Call | FlowControl::IndirectCall) => {
            Some("under an exception handler")
        }
        _ => None,
    }
}

fn test_of(origin: &Origin) -> Option<Test> {
    match (origin.inst.map(|inst| inst.op), origin.exit) {
        (Some(Op::Test(test) | Op::Select(test)), _) | (_, Some(&Exit::Branch { test, .. })) => {
            Some(test)
        }
        _ => None,
    }
}

fn is_comparison(instruction: &Instruction) -> bool {
    matches!(instruction.mnemonic(), Mnemonic::Cmp | Mnemonic::Test)
}

/// The constant that an instruction adds to a register.
fn added(instruction: &Instruction) -> Option<i64> {
    match instruction.mnemonic() {
        Mnemonic::Add => immediate(instruction),
        Mnemonic::Sub => immediate(instruction).map(i64::wrapping_neg),
        Mnemonic::Lea if !matches!(instruction.memory_base(), Register::RIP | Register::RSP) => {
            Some(instruction.memory_displacement64() as i64)
        }
        _ => None,
    }
}

fn place(access: Access) -> String {
    match access.field_index() {
        Some(index) => format!("field {index}"),
        None if access.region == Region::Bytes => "bytes".into(),
        None => "an element".into(),
    }
}

/// The IR has one representation for tagged and raw words, so this goes by what defines each.
fn raw_variables(function: &Function) -> HashMap<Var, Op> {
    let mut raw = HashMap::default();
    for inst in function.operations() {
        let from_raw =
            inst.args.iter().any(|arg| arg.var().is_some_and(|var| raw.contains_key(&var)));
        let sets_tag = inst.args.iter().any(|arg| arg.word().is_some_and(|word| word & 1 == 1));
        let is_raw = match inst.op {
            Op::Tag | Op::StringLength | Op::Unbox(_) | Op::Unary(_) => true,
            Op::Load(access) => !matches!(access.scalar, Scalar::Value | Scalar::Word),
            Op::Binary(Binary::Add | Binary::Or, Width::W64) if sets_tag => !from_raw,
            Op::Binary(Binary::Add | Binary::Sub, Width::W64) => {
                from_raw || sets_tag || inst.args.iter().all(|arg| !arg.is_constant())
            }
            Op::Binary(Binary::And | Binary::Or, Width::W64) => from_raw,
            Op::Binary(..) => true,
            _ => false,
        };
        let words = inst.results.iter().filter(|&&var| is_raw && function.reps[var] == Rep::Word);
        raw.extend(words.map(|&var| (var, inst.op)));
    }
    raw
}
