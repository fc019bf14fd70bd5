//! All that is particular to x86-64 Linux: Cranelift's settings, and the few instructions that it
//! cannot express, which are the tests at a function's entry and the switch to the C stack.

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

use crate::code::{Code, Relocation, RelocationKind};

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
const PUSH_FRAME: &[u8] = &[0x55, 0x48, 0x89, 0xe5];
const POP_FRAME: &[u8] = &[0x48, 0x89, 0xec, POP_RBP];
const POP_RBP: u8 = 0x5d;
const LEAVE_RET: &[u8] = &[0xc9, 0xc3];
const NOP_PREFIX: u8 = 0x66;
const NOP: u8 = 0x90;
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

/// Puts the entry tests before Cranelift's code, and their slow path after it.
pub fn wrap_body(code: &mut Code, body: &MachBufferFinalized<Final>, frame: u32, entry: &Entry) {
    let frame_bytes = frame + 16;
    let mut slow_jumps = Vec::new();
    if entry.feigns_prologue {
        code.bytes.extend(PUSH_FRAME.iter().chain(&[POP_RBP]));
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
    // Constants at the end of the body rely on its alignment.
    while !code.position().is_multiple_of(body.alignment) {
        let is_last = (code.position() + 1).is_multiple_of(body.alignment.min(4));
        code.bytes.push(if is_last { NOP } else { NOP_PREFIX });
    }
    let start = code.position();
    code.bytes.extend(body.data());
    code.body = start..code.position();
    code.end = code.position();
    if slow_jumps.is_empty() {
        return;
    }

    slow_jumps.into_iter().for_each(|jump| code.land(jump));
    let descriptor = code.instruction(LEA_R11_RIP, 0);
    code.refer(JMP, RelocationKind::Relative, symbols::ENTER);
    code.end = code.position();
    code.bytes.resize(code.bytes.len().next_multiple_of(4), INT3);
    code.land(descriptor);
    code.bytes.extend((start as i32 - code.position() as i32).to_le_bytes());
    code.bytes.extend(frame_bytes.to_le_bytes());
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
        code.bytes.extend(PUSH_FRAME);
        code.refer(MOV_RSP_FS, RelocationKind::ThreadLocal, symbols::C_STACK);
        // A variadic function is told how many vector registers may hold arguments.
        code.bytes.extend([MOV_AL, 8]);
        code.refer(CALL, RelocationKind::Call, &thunk.symbol);
        code.bytes.extend(LEAVE_RET);
        code.body = 0..code.position() - 1;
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

/// How unwinding changes along a function. Only a debugger stops within an epilogue.
pub fn frame_rules(code: &Code, with_epilogues: bool) -> Vec<(u32, Rule)> {
    let mut rules = Vec::new();
    if code.body.start > 0 && code.bytes.starts_with(PUSH_FRAME) {
        rules.extend([(1, Rule::CfaOffset(16)), (PUSH_FRAME.len() as u32 + 1, Rule::CfaOffset(8))]);
    }
    if !code.body.is_empty() {
        let (pushed, framed) = (code.body.start + 1, code.body.start + PUSH_FRAME.len() as u32);
        rules.extend([(pushed, Rule::CfaOffset(16)), (pushed, Rule::Offset(RBP, -16))]);
        rules.push((framed, Rule::CfaRegister(RBP)));
        for (range, _) in code.sites.iter().filter(|_| with_epilogues) {
            if let Some(last) = exit_length(&code.bytes[range.start as usize..range.end as usize]) {
                rules.push((range.end - last, Rule::Cfa(RSP, 8)));
                rules.push((range.end, Rule::Cfa(RBP, 16)));
            }
        }
        if code.body.end < code.end {
            rules.extend([(code.body.end, Rule::Cfa(RSP, 8)), (code.body.end, Rule::Restore(RBP))]);
        }
    }
    rules
}

/// If the bytes end by leaving the frame, the length of the return or jump that comes last.
fn exit_length(bytes: &[u8]) -> Option<u32> {
    let follows_pop = |length: &usize| {
        bytes.len().checked_sub(*length).is_some_and(|end| bytes[..end].ends_with(POP_FRAME))
    };
    (1..=JMP.len() + 4).find(follows_pop).map(|length| length as u32)
}
