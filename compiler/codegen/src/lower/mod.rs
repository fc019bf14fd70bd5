//! The closure IR as Cranelift IR.

mod allocate;
mod arithmetic;
mod call;
mod control;
mod joins;
mod memory;
mod places;
mod sites;
mod strings;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{
    self, BlockArg, ExternalName, GlobalValueData, InstBuilder, MemFlagsData, StackSlot,
    StackSlotData, StackSlotKind, UserExternalName, UserExternalNameRef, Value, types,
};
use cranelift_entity::SecondaryMap;
use mlc_abi::heap::DOMAIN_SHIFT;
use mlc_abi::value::WORD;
use mlc_base::{HashMap, HashSet, IndexSet, Span};
use mlc_closure::flow::{Loops, Predecessors};
use mlc_closure::{
    Address, BlockId, Function, Inst, Local, Name, Op, Operand, Rep, Trail, Unary, Var,
};

use crate::Options;
use crate::code::{Site, SiteKind};
use crate::detours::{Flags, quiet_blocks, rare_blocks, unlikely_blocks};
use crate::liveness::Liveness;
use crate::x86_64::{Entry, Thunk};
use allocate::Reserved;
use joins::{Edge, LoopEntry};
use places::Places;
pub use sites::{Clobbers, Passed, Transfer};

const MEMORY: MemFlagsData = MemFlagsData::new().with_notrap();

/// What the rest of code generation needs to know of the Cranelift function.
pub struct Lowered {
    /// Indexed by Cranelift's external name.
    pub symbols: IndexSet<Name>,
    pub thunks: Vec<Thunk>,
    /// Indexed by Cranelift's source location. Their roots are numbers of slots in `root_area`.
    pub sites: Vec<Site>,
    /// By the index of their site.
    pub transfers: HashMap<u32, Transfer>,
    pub results: Passed,
    pub root_area: StackSlot,
    pub entry: Entry,
    pub arity: u8,
    pub has_loops: bool,
}

struct Lowering<'a> {
    function: &'a Function,
    options: Options<'a>,
    clif: FuncCursor<'a>,
    out: Lowered,
    loops: Loops,
    cold: Flags,
    rare: Flags,
    quiet: Flags,
    /// The lengths that only bounds checks read.
    mere_bounds: HashSet<Var>,
    /// The words that are seen to have 63 bits.
    untagged: SecondaryMap<Var, bool>,
    liveness: Liveness,
    places: Places,
    /// The edges that lead to each block, as far as they are known.
    edges: SecondaryMap<BlockId, Vec<Edge>>,
    loop_entries: HashMap<BlockId, LoopEntry>,
    reserved: Option<Reserved>,
    /// The most bytes that any path here has allocated since it polled.
    allocated: usize,
    is_cold: bool,
    is_rare: bool,
    site_kind: SiteKind,
    span: Span,
    trail: Option<Trail>,
    origin: Option<(BlockId, u32)>,
    scope: Option<Local>,
    /// The span and the scope that each block takes over from those before it.
    inherited: SecondaryMap<BlockId, Option<(Span, Option<Local>)>>,
    handler_record: Option<StackSlot>,
    /// The blocks that raise for a failed check, by the runtime's function.
    failures: HashMap<&'static str, ir::Block>,
    signatures: HashMap<ir::Signature, ir::SigRef>,
    callees: HashMap<(Name, ir::SigRef), ir::FuncRef>,
    addresses: HashMap<Address, ir::GlobalValue>,
}

pub fn lower(function: &Function, clif: &mut ir::Function, options: Options) -> Lowered {
    // Cranelift counts from the first location that it sees, and drops them all if that is "none".
    clif.params.ensure_base_srcloc(ir::SourceLoc::new(0));
    let predecessors = Predecessors::new(function);
    let loops = Loops::new(function, &predecessors);
    let cold = unlikely_blocks(function);
    let out = Lowered {
        symbols: IndexSet::default(),
        thunks: Vec::new(),
        sites: Vec::new(),
        transfers: HashMap::default(),
        results: Passed::of(function.results.iter().map(|&rep| type_of(rep))),
        root_area: clif.create_sized_stack_slot(stack_slot(0)),
        entry: Entry { feigns_prologue: !function.locals.is_empty(), ..Entry::default() },
        arity: 0,
        has_loops: !loops.all.is_empty(),
    };
    let mut lowering = Lowering {
        function,
        options,
        clif: FuncCursor::new(clif),
        out,
        rare: rare_blocks(function, &loops, &cold),
        quiet: quiet_blocks(function, &cold),
        loops,
        cold,
        mere_bounds: memory::mere_bounds(function),
        untagged: SecondaryMap::new(),
        liveness: Liveness::new(function, &predecessors),
        places: Places::new(function),
        edges: SecondaryMap::new(),
        loop_entries: HashMap::default(),
        reserved: None,
        allocated: 0,
        is_cold: false,
        is_rare: false,
        site_kind: SiteKind::Exit,
        span: function.span,
        trail: None,
        origin: None,
        scope: None,
        inherited: SecondaryMap::new(),
        handler_record: None,
        failures: HashMap::default(),
        signatures: HashMap::default(),
        callees: HashMap::default(),
        addresses: HashMap::default(),
    };
    for id in function.blocks.keys() {
        match id {
            BlockId::ENTRY => lowering.receive_arguments(),
            _ if predecessors.is_loop_header(id) => lowering.enter_loop(id),
            _ => lowering.enter(id),
        }
        lowering.block(id);
    }
    let size = lowering.places.slot_count() * WORD;
    lowering.clif.func.sized_stack_slots[lowering.out.root_area].size = size as u32;
    lowering.out
}

fn stack_slot(bytes: usize) -> StackSlotData {
    StackSlotData::new(StackSlotKind::ExplicitSlot, bytes as u32, WORD.ilog2() as u8)
}

fn type_of(rep: Rep) -> ir::Type {
    if rep == Rep::Float { types::F64 } else { types::I64 }
}

fn block_args(values: &[Value]) -> Vec<BlockArg> {
    values.iter().map(|&value| value.into()).collect()
}

impl Lowering<'_> {
    fn block(&mut self, id: BlockId) {
        let block = &self.function.blocks[id];
        self.places.begin_block(self.function, &self.liveness, id);
        (self.span, self.scope) = self.inherited[id].unwrap_or((self.span, None));
        for (index, inst) in block.insts.iter().enumerate() {
            self.places.advance();
            self.origin = Some((id, index as u32));
            self.trail = inst.trail;
            self.begin_site(SiteKind::Operation(inst.op), inst.span);
            if inst.op.is_allocation() {
                self.allocate(&block.insts[index..]);
            } else {
                self.instruction(inst);
            }
        }
        self.places.advance();
        self.origin = Some((id, block.insts.len() as u32));
        self.exit(id, &block.exit);
        self.bequeath(block.exit.targets());
    }

    fn instruction(&mut self, inst: &Inst) {
        let args = &inst.args[..];
        let result = match inst.op {
            Op::Binary(op, width) => self.binary(op, width, args[0], args[1]),
            Op::FloatBinary(op) => self.float_binary(op, args[0], args[1]),
            Op::Unary(op) => {
                self.untagged[inst.results[0]] = op == Unary::Untag;
                self.unary(op, args[0])
            }
            Op::Test(test) => self.select(test, &[args[0], args[1], Operand::TRUE, Operand::FALSE]),
            Op::Select(test) => self.select(test, args),
            Op::Refine | Op::Opaque | Op::Recognize { .. } => self.value(args[0]),
            Op::Load(access) => self.load(access, args),
            Op::Store(access) => return self.store(access, args[0], &args[1..]),
            Op::AtomicLoad => self.atomic_load(args[0], args[1]),
            Op::Tag => self.tag(args[0]),
            Op::ArrayLength => self.array_length(args[0], inst.results[0]),
            Op::StringLength => self.string_length(args[0]),
            Op::StringEqual => self.string_equal(args[0], args[1]),
            Op::StringOrder => self.string_order(args[0], args[1]),
            Op::Unbox(number) => self.unbox(number, args[0]),
            Op::Initialize { object, mutable } => self.initialize(object, args, mutable),
            Op::DomainStorage => {
                let domain = self.domain();
                self.load_word(domain, mlc_abi::domain::LOCAL_STORAGE as i32)
            }
            Op::CheckBound | Op::CheckDivisor => return self.check(inst),
            Op::Poll { .. } => return self.poll(mlc_abi::symbols::POLL),
            Op::Call(_) | Op::Apply | Op::CallCode | Op::Foreign(_) | Op::Compare(_) => {
                return self.call(inst);
            }
            Op::Block { .. } | Op::Closure { .. } | Op::Box(_) | Op::ShortString => {
                unreachable!("allocations are lowered together")
            }
            Op::NoteRaise(kind) => return self.note_raise(kind, args[0]),
            Op::Keep(local) => return self.keep(local, args[0]),
            Op::Scope(scope) => return self.scope = scope,
            Op::Read(_) | Op::Write(_) => unreachable!("cells are promoted"),
        };
        self.define(inst.results[0], result);
    }

    /// A block that is laid out already, so that it can be filled at any time.
    fn new_block(&mut self, is_cold: bool) -> ir::Block {
        let block = self.clif.func.dfg.make_block();
        self.clif.func.layout.append_block(block);
        if is_cold || self.is_cold {
            self.clif.func.layout.set_cold(block);
        }
        block
    }

    fn add_param(&mut self, block: ir::Block, ty: ir::Type) -> Value {
        self.clif.func.dfg.append_block_param(block, ty)
    }

    fn here(&self) -> ir::Block {
        self.clif.current_block().expect("a block is open")
    }

    fn jump(&mut self, target: ir::Block, values: &[Value]) {
        self.clif.ins().jump(target, &block_args(values));
    }

    /// Leaves for `target` if `condition` is not zero, and otherwise goes on in a new block.
    fn leave_if(
        &mut self,
        condition: Value,
        target: ir::Block,
        values: &[Value],
        rarely_stays: bool,
    ) {
        let next = self.new_block(rarely_stays);
        self.clif.ins().brif(condition, target, &block_args(values), next, &[]);
        self.clif.goto_bottom(next);
    }

    fn constant(&mut self, word: i64) -> Value {
        self.clif.ins().iconst(types::I64, word)
    }

    fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Var(var) => self.fetch(var),
            Operand::Word(word) => self.constant(word),
            Operand::Float(bits) => self.clif.ins().f64const(f64::from_bits(bits)),
            Operand::Static(address) => self.address(address),
        }
    }

    fn symbol(&mut self, name: Name) -> ExternalName {
        let (index, is_new) = self.out.symbols.insert_full(name);
        if is_new {
            self.clif.func.declare_imported_user_function(UserExternalName::new(0, index as u32));
        }
        ExternalName::User(UserExternalNameRef::from_u32(index as u32))
    }

    fn address(&mut self, address: Address) -> Value {
        let global = self.addresses.get(&address).copied().unwrap_or_else(|| {
            let (name, offset) =
                (self.symbol(address.name), WORD as i64 * i64::from(address.words));
            let data = GlobalValueData::Symbol {
                name,
                offset: offset.into(),
                colocated: true,
                tls: false,
            };
            let global = self.clif.func.create_global_value(data);
            self.addresses.insert(address, global);
            global
        });
        self.clif.ins().symbol_value(types::I64, global)
    }

    fn load_word(&mut self, base: Value, offset: i32) -> Value {
        self.clif.ins().load(types::I64, MEMORY, base, offset)
    }

    fn store_at(&mut self, value: Value, base: Value, offset: i32) {
        self.clif.ins().store(MEMORY, value, base, offset);
    }

    /// The address of the domain's record.
    fn domain(&mut self) -> Value {
        let young = self.clif.ins().get_pinned_reg(types::I64);
        let high = self.clif.ins().ushr_imm_u(young, i64::from(DOMAIN_SHIFT));
        self.clif.ins().ishl_imm_u(high, i64::from(DOMAIN_SHIFT))
    }
}
