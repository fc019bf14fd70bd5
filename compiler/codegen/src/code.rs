//! One function's machine code, and how it is got from Cranelift.

use std::ops::Range;

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use mlc_base::Span;
use mlc_closure::{BlockId, Function, Local, Name, Op, Trail, Unit};

use crate::lower::{Lowered, lower};
use crate::x86_64::{self, Allocator, Oracle, Thunk};
use crate::{Options, frame_table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationKind {
    /// 32 bits, from the place itself.
    Relative,
    /// As `Relative`, to a function that may be in a shared library.
    Call,
    /// 32 bits, from the thread pointer.
    ThreadLocal,
    Absolute,
}

#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocationKind,
    pub symbol: Name,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Operation(Op),
    /// A branch, return or raise that ends a block.
    Exit,
}

/// What a run of instructions came from.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    pub span: Span,
    pub trail: Option<Trail>,
    /// For a call at which the collector may run: each root's distance below the frame pointer.
    pub roots: Option<Vec<u32>>,
    /// The block, and the index in it of the instruction; one past the last for its exit.
    pub origin: Option<(BlockId, u32)>,
    /// The innermost variable that is kept for a debugger.
    pub scope: Option<Local>,
}

/// How much of the frame exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FrameState {
    Absent,
    /// The caller's frame pointer is on the stack.
    Pushed,
    Whole,
}

pub struct Code {
    pub name: Name,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// The entry tests come before it, and their slow path after.
    pub body: Range<u32>,
    /// The end of the body, which holds the jump tables and then the constants.
    pub data: Range<u32>,
    pub tables: Vec<Range<u32>>,
    pub constants: Range<u32>,
    /// From the stack pointer to the frame pointer.
    pub frame_bytes: u32,
    /// Where instructions end and the entry descriptor starts.
    pub end: u32,
    pub frame_table: Vec<u8>,
    /// In address order.
    pub sites: Vec<(Range<u32>, Site)>,
    pub clif: Option<String>,
    /// Indexed by the source locations in `clif`.
    pub clif_spans: Vec<Span>,
    /// The distance of the first slot for roots below the frame pointer.
    pub(crate) first_slot: u32,
    /// Each holds from its offset on.
    pub(crate) frame_states: Vec<(u32, FrameState)>,
    pub(crate) thunks: Vec<Thunk>,
    /// The largest arity whose generic helpers the code names.
    pub(crate) arity: u8,
}

impl Code {
    pub(crate) fn new(name: Name) -> Code {
        Code {
            name,
            bytes: Vec::new(),
            relocations: Vec::new(),
            body: 0..0,
            data: 0..0,
            tables: Vec::new(),
            constants: 0..0,
            frame_bytes: 0,
            frame_states: Vec::new(),
            end: 0,
            frame_table: Vec::new(),
            sites: Vec::new(),
            clif: None,
            clif_spans: Vec::new(),
            first_slot: 0,
            thunks: Vec::new(),
            arity: 0,
        }
    }
}

/// Keeps Cranelift's buffers from one function to the next.
pub struct Compiler {
    context: Context,
    oracle: Oracle,
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler { context: Context::new(), oracle: Oracle::default() }
    }
}

/// The backtracking allocator is more than linear, so larger functions get the single-pass one.
const MAX_BACKTRACKING_INSTRUCTIONS: usize = 40_000;
/// Nor is it worth its memory on thousands of cases, of which one runs.
const MAX_BACKTRACKING_BLOCKS: usize = 20_000;

impl Compiler {
    pub fn function(&mut self, unit: &Unit, function: &Function, options: Options) -> Code {
        let context = &mut self.context;
        context.clear();
        let mut lowered = lower(function, &mut context.func, options);
        let mut code = Code::new(function.name);
        code.clif = options.keep_clif.then(|| clif_text(context, function.name, &lowered));
        if options.keep_clif {
            code.clif_spans = lowered.sites.iter().map(|site| site.span).collect();
        }
        code.thunks = std::mem::take(&mut lowered.thunks);
        code.arity = lowered.arity;

        let runs_once = function.name == Name::entry(unit.name) && !lowered.has_loops;
        let dfg = &context.func.dfg;
        let is_table = !lowered.has_loops && dfg.num_blocks() > MAX_BACKTRACKING_BLOCKS;
        let is_huge = is_table || dfg.num_insts() > MAX_BACKTRACKING_INSTRUCTIONS;
        let allocator = if runs_once || is_huge { Allocator::Quick } else { Allocator::Thorough };
        if let Err(error) = context.compile(x86_64::isa(allocator), &mut ControlPlane::default()) {
            panic!("Cranelift refused {}: {:?}", function.name, error.inner);
        }
        let compiled = &context.take_compiled_code().expect("it was just compiled").buffer;
        if is_huge {
            // Its buffers are large, and the rewriting needs room of its own.
            *context = Context::new();
        }
        let polishes = options.polish && !runs_once;
        let places = x86_64::assemble(&mut code, compiled, &lowered, &mut self.oracle, polishes);

        let layout = compiled.frame_layout().expect("every function has a frame");
        let roots_at = code.frame_bytes - layout.stackslots[lowered.root_area].offset;
        code.first_slot = roots_at;
        for slot in lowered.sites.iter_mut().filter_map(|site| site.roots.as_mut()).flatten() {
            *slot = roots_at - 8 * *slot;
        }
        let site = |(run, index): (_, u32)| (run, lowered.sites[index as usize].clone());
        code.sites = places.sites.into_iter().map(site).collect();
        let returns = places.return_addresses.into_iter();
        code.frame_table = frame_table::encode(unit, &code, returns);
        code
    }
}

fn clif_text(context: &Context, name: Name, lowered: &Lowered) -> String {
    let symbols = lowered.symbols.iter().enumerate();
    let legend: String =
        symbols.map(|(index, name)| format!(";   u0:{index} = {name}\n")).collect();
    format!("; {name}\n{legend}{}", context.func.display())
}
