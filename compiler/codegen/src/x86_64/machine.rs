//! A function's machine code as a graph of instructions, in which it can be rewritten.
//!
//! The graph has no prologue or epilogue: [`super::frame`] decides where they go.

use cranelift_entity::{PrimaryMap, entity_impl};
use iced_x86::{FlowControl, Instruction};
use mlc_closure::Name;

use super::registers::Effects;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(u32);
entity_impl!(Label);

/// What an instruction's displacement stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reference {
    /// This many bytes past a symbol.
    Symbol(Name, i64),
    /// An offset into [`Machine::constants`].
    Constant(u32),
    Handler(Label),
    /// An index into [`Machine::tables`].
    Table(usize),
}

#[derive(Clone, Copy)]
pub struct Step {
    pub instruction: Instruction,
    pub reference: Option<Reference>,
    pub effects: Effects,
    /// An index into the function's sites.
    pub site: Option<u32>,
}

impl Step {
    pub fn is_call(&self) -> bool {
        matches!(self.instruction.flow_control(), FlowControl::Call | FlowControl::IndirectCall)
    }

    /// Whether it reads registers that it does not name, so that its effects cannot be worked out
    /// afresh.
    pub fn passes_values(&self) -> bool {
        self.instruction.flow_control() != FlowControl::Next
    }
}

/// Where a block goes. But for a jump, its last step is the instruction that takes it there.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Jump(Label),
    /// The target if the condition holds, and the other.
    Branch([Label; 2]),
    Switch(usize),
    /// A return or a tail call.
    Leave,
    Trap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Absent,
    MadeHere,
    Present,
}

#[derive(Clone)]
pub struct Block {
    pub steps: Vec<Step>,
    pub end: End,
    /// The site of a jump that ends it.
    pub jump_site: Option<u32>,
    pub frame: Frame,
    /// Only a raise enters it.
    pub is_handler: bool,
}

impl Block {
    pub fn new(end: End) -> Block {
        Block { steps: Vec::new(), end, jump_site: None, frame: Frame::Present, is_handler: false }
    }
}

pub struct Machine {
    pub blocks: PrimaryMap<Label, Block>,
    /// The blocks as they will lie in memory, from the entry on.
    pub order: Vec<Label>,
    pub tables: Vec<Vec<Label>>,
    /// Starts at a multiple of [`CONSTANT_ALIGNMENT`].
    pub constants: Vec<u8>,
    /// From the stack pointer to the frame pointer.
    pub frame_bytes: u32,
}

pub const CONSTANT_ALIGNMENT: usize = 16;

impl Machine {
    pub fn successors(&self, label: Label) -> &[Label] {
        match &self.blocks[label].end {
            End::Jump(target) => std::slice::from_ref(target),
            End::Branch(targets) => targets,
            End::Switch(table) => &self.tables[*table],
            End::Leave | End::Trap => &[],
        }
    }

    pub fn handlers(&self, label: Label) -> impl Iterator<Item = Label> {
        self.blocks[label].steps.iter().filter_map(|step| match step.reference {
            Some(Reference::Handler(handler)) => Some(handler),
            _ => None,
        })
    }

    pub fn retarget(&mut self, label: Label, mut replace: impl FnMut(Label) -> Label) {
        let targets = match &mut self.blocks[label].end {
            End::Jump(target) => std::slice::from_mut(target),
            End::Branch(targets) => targets,
            End::Switch(table) => &mut self.tables[*table][..],
            End::Leave | End::Trap => &mut [],
        };
        targets.iter_mut().for_each(|target| *target = replace(*target));
    }
}
