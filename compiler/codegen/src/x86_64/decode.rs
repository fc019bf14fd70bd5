//! Reads Cranelift's bytes as a [`Machine`].

use std::ops::Range;

use cranelift_codegen::ir::ExternalName;
use cranelift_codegen::{Final, FinalizedRelocTarget, MachBufferFinalized};
use cranelift_entity::{EntityRef, PrimaryMap};
use iced_x86::{Code, Decoder, DecoderOptions, FlowControl, Mnemonic, Register};
use mlc_base::HashMap;

use super::machine::*;
use super::registers::{Oracle, SAVED_BY_C, bit};
use crate::lower::{Lowered, Transfer};

/// Few functions have shorter instructions on average.
const USUAL_LENGTH: usize = 3;

struct Reader<'a> {
    buffer: &'a MachBufferFinalized<Final>,
    lowered: &'a Lowered,
    oracle: &'a mut Oracle,
    /// How many source locations and relocations lie behind.
    runs: usize,
    relocations: usize,
    steps: Vec<Step>,
    /// For each jump table, the offsets that it leads to.
    tables: Vec<Vec<usize>>,
    table_at: HashMap<usize, usize>,
    /// Where the constants start, as far as is known.
    constants: usize,
}

pub fn decode(
    buffer: &MachBufferFinalized<Final>,
    lowered: &Lowered,
    oracle: &mut Oracle,
) -> Machine {
    let (tables, table_at) = Default::default();
    let steps = Vec::with_capacity(buffer.data().len() / USUAL_LENGTH);
    let constants = buffer.data().len();
    let mut reader = Reader {
        buffer,
        lowered,
        oracle,
        runs: 0,
        relocations: 0,
        steps,
        tables,
        table_at,
        constants,
    };
    reader.read_steps();
    let mut machine = reader.into_graph();
    strip_frame(&mut machine);
    machine
}

impl Reader<'_> {
    fn read_steps(&mut self) {
        let bytes = self.buffer.data();
        let mut decoder = Decoder::with_ip(64, bytes, 0, DecoderOptions::NONE);
        // Zeros pad the constants, and start no instruction that Cranelift emits.
        while decoder.position() < self.constants && bytes[decoder.position()] != 0 {
            let instruction = decoder.decode();
            let place = instruction.ip() as u32..instruction.next_ip() as u32;
            let (site, reference) = (self.site(place.start), self.symbol(place));
            let effects = self.oracle.effects(&instruction);
            let mut step = Step { instruction, reference, effects, site };
            let is_local = reference.is_none() && instruction.is_ip_rel_memory_operand();
            if is_local && instruction.mnemonic() != Mnemonic::Lea {
                self.constants = self.constants.min(instruction.ip_rel_memory_address() as usize);
            }
            let table_bytes = self.transfer(&mut step);
            self.steps.push(step);
            let next = decoder.position() + table_bytes;
            decoder.set_position(next).expect("a table is within its function");
            decoder.set_ip(next as u64);
        }
    }

    fn site(&mut self, offset: u32) -> Option<u32> {
        let runs = self.buffer.get_srclocs_sorted();
        while runs.get(self.runs)?.end <= offset {
            self.runs += 1;
        }
        let run = &runs[self.runs];
        (run.start <= offset && !run.loc.is_default()).then(|| run.loc.bits())
    }

    fn symbol(&mut self, place: Range<u32>) -> Option<Reference> {
        let relocations = self.buffer.relocs();
        let relocation = relocations.get(self.relocations).filter(|it| it.offset < place.end)?;
        self.relocations += 1;
        let FinalizedRelocTarget::ExternalName(ExternalName::User(symbol)) = relocation.target
        else {
            unreachable!("x86-64-v2 needs no library calls")
        };
        let name = self.lowered.symbols[symbol.index()];
        Some(Reference::Symbol(name, relocation.addend + i64::from(place.end - relocation.offset)))
    }

    /// Notes what a call, return or switch passes. Returns the size of the table that follows.
    fn transfer(&mut self, step: &mut Step) -> usize {
        match step.instruction.flow_control() {
            FlowControl::Return => step.effects.pass_results(self.lowered.results),
            FlowControl::UnconditionalBranch if step.reference.is_none() => {}
            FlowControl::Next | FlowControl::ConditionalBranch | FlowControl::Exception => {}
            _ => match self.lowered.transfers[&step.site.expect("a transfer has a site")] {
                Transfer::Call(passed, clobbers) => step.effects.pass_arguments(passed, clobbers),
                Transfer::Switch { cases } => return self.table(step, cases),
            },
        }
        0
    }

    fn table(&mut self, jump: &Step, cases: usize) -> usize {
        let start = jump.instruction.next_ip() as usize;
        let entries = &self.buffer.data()[start..].as_chunks().0[..cases];
        let target = |&entry| start.wrapping_add_signed(i32::from_le_bytes(entry) as isize);
        self.table_at.insert(start, self.tables.len());
        self.tables.push(entries.iter().map(target).collect());

        // Cranelift clamps the index, which is in range already.
        let own = self.steps.iter_mut().rev().take(8).filter(|step| step.site == jump.site);
        for step in own.filter(|step| step.instruction.code() == Code::Cmovb_r32_rm32) {
            step.instruction.set_code(Code::Mov_r32_rm32);
            step.effects = self.oracle.effects(&step.instruction);
        }
        size_of_val(entries)
    }

    /// The offset in the function that a step names.
    fn target(step: &Step) -> Option<usize> {
        let instruction = &step.instruction;
        match () {
            _ if step.reference.is_some() => None,
            _ if instruction.is_ip_rel_memory_operand() => {
                Some(instruction.ip_rel_memory_address() as usize)
            }
            _ if instruction.is_jcc_near() || instruction.is_jmp_near() => {
                Some(instruction.near_branch_target() as usize)
            }
            _ => None,
        }
    }

    /// The offsets at which blocks start, in order.
    fn starts(&self) -> Vec<usize> {
        let mut starts = vec![0];
        starts.extend(self.tables.iter().flatten());
        let named = self.steps.iter().filter_map(Reader::target);
        starts.extend(named.filter(|at| *at < self.constants && !self.table_at.contains_key(at)));
        for [step, next] in self.steps.array_windows() {
            if step.instruction.flow_control() != FlowControl::Next && !step.is_call() {
                starts.push(next.instruction.ip() as usize);
            }
        }
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    fn into_graph(self) -> Machine {
        let starts = self.starts();
        let label = |at| Label::new(starts.binary_search(&at).expect("a block starts there"));
        let falls_on = |index| Block::new(End::Jump(Label::new(index + 1)));
        let mut blocks: PrimaryMap<Label, Block> = (0..starts.len()).map(falls_on).collect();
        let first_constant = self.constants - self.constants % CONSTANT_ALIGNMENT;

        let mut here = Label::new(0);
        for (index, &(mut step)) in self.steps.iter().enumerate() {
            let next = Label::new(here.index() + 1);
            if starts.get(next.index()) == Some(&(step.instruction.ip() as usize)) {
                here = next;
                let end = starts.get(next.index() + 1).map_or(u64::MAX, |&start| start as u64);
                let own = self.steps[index..].iter().take_while(|step| step.instruction.ip() < end);
                blocks[here].steps.reserve_exact(own.count());
            }
            let table = self.table_at.get(&(step.instruction.next_ip() as usize));
            match (step.instruction.flow_control(), Reader::target(&step)) {
                (FlowControl::UnconditionalBranch, Some(target)) => {
                    blocks[here].end = End::Jump(label(target));
                    blocks[here].jump_site = step.site;
                    continue;
                }
                (FlowControl::ConditionalBranch, Some(target)) => {
                    blocks[here].end = End::Branch([label(target), Label::new(here.index() + 1)]);
                    blocks[here].jump_site = step.site;
                }
                (_, Some(target)) if target >= self.constants => {
                    step.reference = Some(Reference::Constant((target - first_constant) as u32));
                }
                (_, Some(target)) if let Some(&table) = self.table_at.get(&target) => {
                    step.reference = Some(Reference::Table(table));
                }
                (_, Some(target)) => {
                    step.reference = Some(Reference::Handler(label(target)));
                    blocks[label(target)].is_handler = true;
                }
                (FlowControl::Next | FlowControl::Call | FlowControl::IndirectCall, _) => {}
                (FlowControl::Exception, _) => blocks[here].end = End::Trap,
                _ => blocks[here].end = table.map_or(End::Leave, |&table| End::Switch(table)),
            }
            blocks[here].steps.push(step);
        }

        let bytes = self.buffer.data();
        let mut constants = Vec::new();
        if self.constants < bytes.len() {
            constants.resize(self.constants - first_constant, 0);
            constants.extend(&bytes[self.constants..]);
        }
        let tables = self.tables.iter().map(|table| table.iter().copied().map(label).collect());
        let layout = self.buffer.frame_layout().expect("every function has a frame");
        Machine {
            order: blocks.keys().collect(),
            blocks,
            tables: tables.collect(),
            constants,
            frame_bytes: layout.frame_to_fp_offset,
        }
    }
}

/// Removes the prologue and epilogues. No OCaml function keeps registers for its caller, so the
/// room in which Cranelift saves some is freed.
fn strip_frame(machine: &mut Machine) {
    // `push`, `mov` and, unless the frame is empty, `sub`; an epilogue mirrors them.
    let fixed = 2 + usize::from(machine.frame_bytes > 0);
    let entry = &mut machine.blocks[machine.order[0]].steps;
    let is_save = |step: &&Step| {
        step.instruction.memory_base() == Register::RSP
            && bit(step.instruction.op1_register()) & SAVED_BY_C != 0
    };
    let saves = entry[fixed..].iter().take_while(is_save).count();
    entry.drain(..fixed + saves);
    for block in machine.blocks.values_mut().filter(|block| block.end == End::Leave) {
        let last = block.steps.len() - 1;
        debug_assert_eq!(block.steps[last - 1].instruction.mnemonic(), Mnemonic::Pop);
        block.steps.drain(last - fixed - saves..last);
    }
    machine.frame_bytes -= (8 * saves as u32).next_multiple_of(16);
}
