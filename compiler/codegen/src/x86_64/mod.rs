//! All that is particular to x86-64 Linux: Cranelift's settings, the rewriting of its output, and
//! the few instructions that it cannot express, which are the tests at a function's entry and the
//! switch to the C stack.

mod copies;
mod decode;
mod encode;
mod frame;
mod jumps;
mod liveness;
mod machine;
mod peephole;
mod registers;

use std::sync::LazyLock;

use cranelift_codegen::isa::{self, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{Final, MachBufferFinalized};
use gimli::write::CallFrameInstruction as Rule;
use mlc_abi::frames::SMALL_FRAME;
use mlc_abi::symbols;
use mlc_base::Symbol;
use mlc_closure::Name;
use target_lexicon::triple;

use crate::code::{Code, FrameState, Relocation, RelocationKind};
use crate::lower::Lowered;
pub use encode::Places;
pub use registers::Oracle;

#[derive(Clone, Copy)]
pub enum Allocator {
    Quick,
    Thorough,
}

pub fn isa(allocator: Allocator) -> &'static dyn TargetIsa {
    &**shared_isa(allocator)
}

pub fn shared_isa(allocator: Allocator) -> &'static OwnedTargetIsa {
    static QUICK: LazyLock<OwnedTargetIsa> = LazyLock::new(|| configure("single_pass"));
    static THOROUGH: LazyLock<OwnedTargetIsa> = LazyLock::new(|| configure("backtracking"));
    match allocator {
        Allocator::Quick => &QUICK,
        Allocator::Thorough => &THOROUGH,
    }
}

fn configure(allocator: &str) -> OwnedTargetIsa {
    let mut flags = settings::builder();
    for (name, value) in [
        // The closure IR is optimised already, and Cranelift's own passes would double its time.
        ("opt_level", "none"),
        ("regalloc_algorithm", allocator),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("enable_pinned_reg", "true"),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    let mut target = isa::lookup(triple!("x86_64-unknown-linux-gnu")).expect("it is built in");
    target.enable("x86-64-v2").expect("Cranelift has this preset");
    target.finish(settings::Flags::new(flags)).expect("the settings agree")
}

/// What a function's entry has to test, and what `caml_enter` must know of its arguments.
#[derive(Default)]
pub struct Entry {
    /// gdb looks past the first line for the arguments only in a function that starts with one.
    pub feigns_prologue: bool,
    pub makes_calls: bool,
    pub polls: bool,
    pub argument_roots: u8,
    pub result_roots: u8,
    pub extra_roots: Vec<bool>,
}

const CMP_RSP_FS: &[u8] = &[0x64, 0x48, 0x3b, 0x24, 0x25];
const CMP_RAX_FS: &[u8] = &[0x64, 0x48, 0x3b, 0x04, 0x25];
const MOV_RSP_FS: &[u8] = &[0x64, 0x48, 0x8b, 0x24, 0x25];
const LEA_RAX_RSP: &[u8] = &[0x48, 0x8d, 0x84, 0x24];
const LEA_R11_RIP: &[u8] = &[0x4c, 0x8d, 0x1d];
const TEST_R15D_RIP: &[u8] = &[0x44, 0x85, 0x3d];
const MOV_R10D: &[u8] = &[0x41, 0xba];
const MOV_AL: u8 = 0xb0;
const JB: &[u8] = &[0x0f, 0x82];
const JZ: &[u8] = &[0x0f, 0x84];
const JMP: &[u8] = &[0xe9];
const CALL: &[u8] = &[0xe8];
const PUSH_RBP: u8 = 0x55;
const MOV_RBP_RSP: &[u8] = &[0x48, 0x89, 0xe5];
const POP_RBP: u8 = 0x5d;
const LEAVE: u8 = 0xc9;
const RET: u8 = 0xc3;
const INT3: u8 = 0xcc;

impl Code {
    fn position(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// Appends an instruction that ends in 32 bits, and returns where those are.
    fn instruction(&mut self, opcode: &[u8], operand: i32) -> u32 {
        self.bytes.extend(opcode);
        self.bytes.extend(operand.to_le_bytes());
        self.position() - 4
    }

    /// Notes how far the frame is made from here on.
    fn enter_state(&mut self, state: FrameState) {
        let here = self.position();
        self.frame_states.pop_if(|(offset, _)| *offset == here);
        if self.frame_states.last().map_or(FrameState::Absent, |it| it.1) != state {
            self.frame_states.push((here, state));
        }
    }

    fn refer(&mut self, opcode: &[u8], kind: RelocationKind, symbol: &str) {
        let offset = self.instruction(opcode, 0);
        let addend = if kind == RelocationKind::ThreadLocal { 0 } else { -4 };
        self.relocations.push(Relocation { offset, kind, symbol: Name::external(symbol), addend });
    }

    /// Points the displacement at `field` to the current position.
    fn land(&mut self, field: u32) {
        let distance = self.position() - (field + 4);
        self.bytes[field as usize..][..4].copy_from_slice(&distance.to_le_bytes());
    }
}

/// Rewrites Cranelift's code, and puts the entry tests before it and their slow path after.
pub fn assemble(
    code: &mut Code,
    compiled: &MachBufferFinalized<Final>,
    lowered: &Lowered,
    oracle: &mut Oracle,
    polishes: bool,
) -> Places {
    let mut machine = decode::decode(compiled, lowered, oracle);
    if polishes {
        peephole::improve(&mut machine, oracle);
        copies::propagate(&mut machine, oracle);
        liveness::shorten(&mut machine, oracle);
        frame::make_where_needed(&mut machine);
        jumps::shortcut(&mut machine);
    } else {
        frame::make_at_entry(&mut machine);
    }
    code.frame_bytes = machine.frame_bytes;
    let slow_jumps = entry_tests(code, &lowered.entry);
    let start = code.position();
    let places = encode::encode(&machine, code);
    code.body = start..code.position();
    code.end = code.position();
    if !slow_jumps.is_empty() {
        slow_jumps.into_iter().for_each(|jump| code.land(jump));
        slow_entry(code, &lowered.entry);
    }
    places
}

/// The return address and the caller's frame pointer.
const LINKAGE: u32 = 16;

/// Returns the jumps to the slow path.
fn entry_tests(code: &mut Code, entry: &Entry) -> Vec<u32> {
    let frame_bytes = code.frame_bytes + LINKAGE;
    let mut slow_jumps = Vec::new();
    if entry.feigns_prologue {
        push_frame(code);
        code.bytes.push(POP_RBP);
        code.enter_state(FrameState::Absent);
    }
    if frame_bytes as usize > SMALL_FRAME {
        code.instruction(LEA_RAX_RSP, -(frame_bytes as i32));
        code.refer(CMP_RAX_FS, RelocationKind::ThreadLocal, symbols::STACK_LIMIT);
        slow_jumps.push(code.instruction(JB, 0));
    } else if entry.makes_calls {
        code.refer(CMP_RSP_FS, RelocationKind::ThreadLocal, symbols::STACK_LIMIT);
        slow_jumps.push(code.instruction(JB, 0));
    }
    if entry.polls {
        code.refer(TEST_R15D_RIP, RelocationKind::Relative, symbols::POLL_MASK);
        slow_jumps.push(code.instruction(JZ, 0));
    }
    slow_jumps
}

fn push_frame(code: &mut Code) {
    code.bytes.push(PUSH_RBP);
    code.enter_state(FrameState::Pushed);
    code.bytes.extend(MOV_RBP_RSP);
    code.enter_state(FrameState::Whole);
}

fn slow_entry(code: &mut Code, entry: &Entry) {
    code.enter_state(FrameState::Absent);
    let descriptor = code.instruction(LEA_R11_RIP, 0);
    code.refer(JMP, RelocationKind::Relative, symbols::ENTER);
    code.end = code.position();
    code.bytes.resize(code.bytes.len().next_multiple_of(4), INT3);
    code.land(descriptor);
    code.bytes.extend((code.body.start as i32 - code.position() as i32).to_le_bytes());
    code.bytes.extend((code.frame_bytes + LINKAGE).to_le_bytes());
    code.bytes.extend([entry.argument_roots, entry.result_roots]);
    code.bytes.extend((entry.extra_roots.len() as u16).to_le_bytes());
    code.bytes.extend(entry.extra_roots.chunks(8).map(|roots| bitmap(roots.iter().copied())));
}

pub fn bitmap(bits: impl Iterator<Item = bool>) -> u8 {
    bits.enumerate().map(|(index, bit)| u8::from(bit) << index).sum()
}

/// The way to a C function, which OCaml code calls like one of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thunk {
    pub symbol: Symbol,
    pub allocates: bool,
    pub extra_arguments: u16,
}

impl Thunk {
    pub fn name(self) -> Name {
        Name::external(&match (self.allocates, self.extra_arguments) {
            (false, 0) => format!("{}$noalloc", self.symbol),
            (true, 0) => format!("{}$c", self.symbol),
            (allocates, extra) => format!("{}$c{extra}.{}", self.symbol, u8::from(allocates)),
        })
    }
}

pub fn thunk(thunk: Thunk) -> Code {
    let mut code = Code::new(thunk.name());
    if !thunk.allocates && thunk.extra_arguments == 0 {
        push_frame(&mut code);
        code.refer(MOV_RSP_FS, RelocationKind::ThreadLocal, symbols::C_STACK);
        // A variadic function is told how many vector registers may hold arguments.
        code.bytes.extend([MOV_AL, 8]);
        code.refer(CALL, RelocationKind::Call, &thunk.symbol);
        code.bytes.push(LEAVE);
        code.enter_state(FrameState::Absent);
        code.bytes.push(RET);
    } else {
        code.refer(LEA_R11_RIP, RelocationKind::Call, &thunk.symbol);
        if thunk.extra_arguments == 0 {
            code.refer(JMP, RelocationKind::Relative, symbols::C_CALL);
        } else {
            code.instruction(MOV_R10D, thunk.extra_arguments.into());
            code.refer(JMP, RelocationKind::Relative, symbols::C_CALL_EXTRA);
        }
    }
    code.end = code.position();
    code.body = 0..code.end;
    code
}

const RBP: gimli::Register = gimli::X86_64::RBP;
const RSP: gimli::Register = gimli::X86_64::RSP;
pub const FRAME_POINTER: gimli::Register = RBP;
pub const RETURN_ADDRESS: gimli::Register = gimli::X86_64::RA;

/// How to unwind where there is no frame.
pub fn frameless_rules() -> [Rule; 2] {
    [Rule::Cfa(RSP, 8), Rule::Offset(RETURN_ADDRESS, -8)]
}

/// How unwinding changes along a function.
pub fn frame_rules(code: &Code) -> impl Iterator<Item = (u32, Rule)> {
    let before = std::iter::once(FrameState::Absent).chain(code.frame_states.iter().map(|it| it.1));
    code.frame_states.iter().zip(before).flat_map(|(&(offset, state), before)| {
        let rules = match (before, state) {
            (_, FrameState::Absent) => vec![Rule::Cfa(RSP, 8), Rule::Restore(RBP)],
            (_, FrameState::Pushed) => vec![Rule::CfaOffset(16), Rule::Offset(RBP, -16)],
            (FrameState::Pushed, FrameState::Whole) => vec![Rule::CfaRegister(RBP)],
            (_, FrameState::Whole) => vec![Rule::Cfa(RBP, 16), Rule::Offset(RBP, -16)],
        };
        rules.into_iter().map(move |rule| (offset, rule))
    })
}
