//! The simplifier, which rebuilds a function block by block and emits only what it cannot decide.
//!
//! Blocks are visited in order, so all that jumps forward to a block is known when it is reached:
//! one that nothing reaches is dropped, and one with a single jump is merged into it. Inlining is
//! the same walk over another body, so a callee is simplified against its arguments as it arrives.

mod arithmetic;
mod calls;
mod comparison;
mod conditions;
mod control;
mod foreign;
mod hashing;
mod inlining;
mod known;
mod memory;
mod patterns;
mod range;
mod statics;

use cranelift_entity::{EntityRef, SecondaryMap};
use mlc_base::{HashMap, Span, with_stack};
use mlc_closure::flow::{Dominators, normalize};
use mlc_closure::*;
use smallvec::SmallVec;

use crate::program::Program;
use crate::summary::{self, Place, Summary};
use conditions::{Condition, Outcome};
use memory::Epochs;
pub use memory::{ALL_CLASSES, classes_read, classes_written};
use range::Range;

/// What to do with calls.
#[derive(Clone, Copy)]
pub enum Calls<'s> {
    Keep,
    /// Inline this body at the calls of its function, one level deep, and change no other call.
    Expand(&'s Summary),
    /// Test for the base cases of recursive functions before calling them.
    Guard,
    /// Inline and specialise, while the function stays below `max_size`.
    Optimize {
        max_size: usize,
        /// What each of its calls may grow it by, on average.
        share: usize,
        is_recursive: bool,
        is_hot: bool,
        /// Whether it asks for a major collection.
        collects: bool,
    },
}

#[derive(Clone, Copy)]
struct LabelId(usize);

/// A block of the source, or the end of an inlined call.
#[derive(Default)]
struct Label {
    /// The open blocks that lead here.
    edges: SmallVec<[(BlockId, Operands); 1]>,
    header: Option<BlockId>,
}

/// Where in the output a piece of source is being put.
#[derive(Clone, Copy)]
struct Context {
    /// Where returns go, unless they leave the function.
    continuation: Option<LabelId>,
    handler: Option<LabelId>,
    in_loop: bool,
    is_cold: bool,
    span: Span,
    trail: Option<Trail>,
    /// The trail of the inlined call, up to any handler.
    caller: Option<Trail>,
    /// That of a tail call, which leaves no frame, and so shows only if the callee always raises.
    tail_trail: Option<Trail>,
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    epochs: Epochs,

    /// How many instructions there are up to the last that may raise.
    settled: u32,
}

struct Simplifier<'s, 'a> {
    program: &'s mut Program<'a>,
    calls: Calls<'s>,
    out: Function,
    /// None after a raise or a jump.
    current: Option<BlockId>,
    context: Context,
    labels: Vec<Label>,
    dominators: Dominators,
    blocks: SecondaryMap<BlockId, BlockState>,
    origins: SecondaryMap<Var, Option<(BlockId, u32)>>,
    ranges: SecondaryMap<Var, Range>,
    /// The narrower ranges that hold below the last test of each variable.
    tested_ranges: SecondaryMap<Var, Option<[(Range, BlockId); 2]>>,
    made_in_loop: SecondaryMap<Var, bool>,
    /// What each operation gave, and the block from which on that holds.
    computed: HashMap<(Op, Operands, u32), (Operand, BlockId)>,
    outcomes: HashMap<Condition, Outcome>,
    /// Variables that are known to equal a constant from a block on.
    equalities: HashMap<Var, (i64, BlockId)>,
    last_epoch: u32,
    /// The functions being inlined, outermost first.
    inlining: Vec<Name>,
    size: usize,
}

pub fn simplify<'s>(program: &'s mut Program, source: &Function, calls: Calls<'s>) -> Function {
    simplify_placed(program, source, &summary::places(source), calls)
}

pub fn simplify_placed<'s>(
    program: &'s mut Program,
    source: &Function,
    places: &SecondaryMap<BlockId, Place>,
    calls: Calls<'s>,
) -> Function {
    let context = Context {
        continuation: None,
        handler: None,
        in_loop: false,
        is_cold: false,
        span: source.span,
        trail: None,
        caller: None,
        tail_trail: None,
    };
    let mut simplifier = Simplifier {
        program,
        calls,
        out: source.header(),
        current: Some(BlockId::ENTRY),
        context,
        labels: Vec::new(),
        dominators: Dominators::default(),
        blocks: SecondaryMap::with_capacity(source.blocks.len()),
        origins: SecondaryMap::with_capacity(source.reps.len()),
        ranges: SecondaryMap::with_capacity(source.reps.len()),
        tested_ranges: SecondaryMap::new(),
        made_in_loop: SecondaryMap::new(),
        computed: HashMap::with_capacity_and_hasher(source.reps.len(), Default::default()),
        outcomes: HashMap::default(),
        equalities: HashMap::default(),
        last_epoch: 0,
        inlining: Vec::new(),
        size: summary::size(source),
    };
    let params = source.params().iter();
    let args: Operands = params
        .map(|&param| simplifier.out.add_param(BlockId::ENTRY, source.reps[param]).into())
        .collect();
    simplifier.out.reps.reserve(source.reps.len());
    simplifier.out.blocks.reserve(source.blocks.len());
    simplifier.body(source, places, &args);
    let mut function = simplifier.out;
    control::drop_impossible_arms(&mut function);
    normalize(&mut function);
    function
}

/// A source function with what its variables and blocks have become.
struct Source<'f> {
    function: &'f Function,
    values: Vec<Operand>,
    first_label: usize,
}

impl Source<'_> {
    fn label(&self, block: BlockId) -> LabelId {
        LabelId(self.first_label + block.index())
    }

    fn reps(&self, vars: &[Var]) -> SmallVec<[Rep; 4]> {
        vars.iter().map(|&var| self.function.reps[var]).collect()
    }
}

impl Simplifier<'_, '_> {
    /// Emits a function's body, starting in the current block.
    fn body(
        &mut self,
        function: &Function,
        places: &SecondaryMap<BlockId, Place>,
        args: &[Operand],
    ) {
        // A variable that is not defined yet has no range.
        let values = vec![Operand::Float(0); function.reps.len()];
        let mut source = Source { function, values, first_label: self.labels.len() };
        self.labels.resize_with(source.first_label + function.blocks.len(), Label::default);
        self.jump(source.label(BlockId::ENTRY), args[..function.params().len()].into());
        let outer = self.context;
        for (id, block) in &function.blocks {
            let place = places[id];
            self.context.in_loop = outer.in_loop || place.in_loop;
            self.context.is_cold = outer.is_cold || place.is_cold;
            let reps = source.reps(&block.params);
            let Some(values) = self.bind(source.label(id), &reps, place.is_loop_header) else {
                continue;
            };
            let here = self.here();
            if block.cold && here != BlockId::ENTRY && self.out.blocks[here].insts.is_empty() {
                self.out.blocks[here].cold = true;
            }
            if let Some(counter) = place.counter {
                let end = self.operands(&source, &[counter.end])[0];
                self.bound_counter(counter, end);
            }
            self.assign(&mut source, &block.params, &values);
            self.block(&mut source, block, outer.span);
        }
        self.labels.truncate(source.first_label);
        self.context = outer;
    }

    fn assign(&mut self, source: &mut Source, vars: &[Var], values: &[Operand]) {
        for (&var, &value) in vars.iter().zip(values) {
            source.values[var.index()] = self.refine(value, source.function.reps[var]);
        }
    }

    fn operands(&self, source: &Source, operands: &[Operand]) -> Operands {
        let translate = |&operand: &Operand| match operand {
            Operand::Var(var) => self.resolve(source.values[var.index()]),
            constant => constant,
        };
        operands.iter().map(translate).collect()
    }

    fn block(&mut self, source: &mut Source, block: &Block, call_span: Span) {
        let locate = |span: Span| if span.is_none() { call_span } else { span };
        for inst in &block.insts {
            self.context.span = locate(inst.span);
            self.context.trail = match inst.op {
                Op::NoteRaise(_) => inst.trail,
                op => op.is_traced().then(|| self.inlined(inst.trail)).flatten(),
            };
            let args = self.operands(source, &inst.args);
            let results = self.operation(inst.op, &args, &source.reps(&inst.results));
            if self.current.is_none() {
                return;
            }
            self.assign(source, &inst.results, &results);
        }
        if let Exit::Raise { span, .. }
        | Exit::Invoke { inst: Inst { span, .. }, .. }
        | Exit::TailCall(Inst { span, .. }) = block.exit
        {
            self.context.span = locate(span);
        }
        // A backtrace ends at the function that has the handler.
        self.context.trail = match block.exit {
            Exit::Invoke { ref inst, .. } => inst.trail,
            Exit::Raise { trail, .. } => self.inlined(trail),
            _ => self.context.caller,
        };
        self.exit(source, &block.exit);
    }

    fn inlined(&mut self, own: Option<Trail>) -> Option<Trail> {
        self.program.unit.trails.as_mut()?.join(own, self.context.caller)
    }

    fn raise(&mut self, kind: RaiseKind, exception: Operand) {
        let Context { span, trail, handler, .. } = self.context;
        let Some(handler) = handler else {
            return self.close(Exit::Raise { kind, exception, span, trail });
        };
        if let Some(note) = kind.note() {
            self.operation(note, &[exception], &[]);
        }
        self.jump(handler, Operands::from_slice(&[exception]));
    }

    fn exit(&mut self, source: &Source, exit: &Exit) {
        let args = self.operands(source, exit.args());
        match *exit {
            Exit::Jump(target, _) => self.jump(source.label(target), args),
            Exit::Branch { test, targets, .. } => {
                self.branch(test, args[0], args[1], targets.map(|target| source.label(target)));
            }
            Exit::Switch { ref targets, .. } => self.switch(source, args[0], targets),
            Exit::Invoke { ref inst, targets: [next, handler] } => {
                let outer = self.context.handler.replace(source.label(handler));
                let reps = source.reps(&source.function.blocks[next].params);
                let results = self.operation(inst.op, &args, &reps);
                self.context.handler = outer;
                self.jump(source.label(next), results);
            }
            Exit::Return(_) => self.ret(args),
            Exit::TailCall(ref inst) => {
                let is_tail = self.context.continuation.is_none();
                self.context.tail_trail = self.inlined(inst.trail);
                let results = self.call(inst.op, &args, &source.function.results, is_tail);
                self.context.tail_trail = None;
                self.ret(results);
            }
            Exit::Raise { kind, .. } => self.raise(kind, args[0]),
            Exit::Unreachable => self.close(Exit::Unreachable),
        }
    }

    fn operation(&mut self, op: Op, args: &[Operand], reps: &[Rep]) -> Operands {
        let result = match op {
            Op::Call(_) | Op::Apply => return with_stack(|| self.call(op, args, reps, false)),
            Op::Binary(op, Width::W64) => self.binary(op, args[0], args[1]),
            Op::Binary(op, Width::W32) => self.binary32(op, args[0], args[1]),
            Op::Unary(op) => self.unary(op, args[0], reps[0]),
            Op::FloatBinary(op) => self.float_binary(op, args[0], args[1]),
            Op::Test(test) => self.test(test, args[0], args[1]),
            Op::Select(test) => self.select(test, args, reps[0]),
            Op::Refine => args[0],
            Op::Recognize { .. } if self.closure(args[0]).is_some() => args[0],
            Op::Compare(relation) => self.compare(relation, args[0], args[1]),
            Op::Foreign(call) => return self.foreign(call, args, reps),
            Op::CheckBound | Op::CheckDivisor => return self.check(op, args),
            Op::Load(access) => self.load(access, args, reps[0]),
            Op::Store(access) => return self.store(access, args),
            Op::Tag | Op::ArrayLength | Op::StringLength | Op::Unbox(_) => {
                self.inspect(op, args[0]).unwrap_or_else(|| self.pure(op, args, reps[0]))
            }
            Op::Block { .. } | Op::Closure { .. } | Op::Box(_) => self.allocate(op, args, reps[0]),
            Op::Initialize { object, mutable } => self.initialize(object, mutable, args),
            Op::NoteRaise(_) if self.program.unit.trails.is_none() => return Operands::new(),
            _ => return self.emit(op, args, reps),
        };
        Operands::from_slice(&[result])
    }

    fn here(&self) -> BlockId {
        self.current.expect("a block is open")
    }

    fn holds_here(&self, since: BlockId) -> bool {
        since == self.here() || self.dominators.dominates(since, self.here())
    }

    /// Emits an operation as it is.
    fn emit(&mut self, op: Op, args: &[Operand], reps: &[Rep]) -> Operands {
        self.clobber(op);
        let here = self.here();
        let trail = self.context.trail.filter(|_| op.is_traced());
        let mut inst = Inst { span: self.context.span, trail, ..Inst::new(op, args, &[]) };
        if let Some(handler) = self.context.handler.filter(|_| op.may_raise()) {
            let targets = [self.successor(), self.successor()];
            self.close(Exit::Invoke { inst, targets });
            let exception = self.out.add_param(targets[1], Rep::Value);
            self.labels[handler.0]
                .edges
                .push((targets[1], Operands::from_slice(&[exception.into()])));
            self.current = Some(targets[0]);
            return reps.iter().map(|&rep| self.out.add_param(targets[0], rep).into()).collect();
        }
        inst.results = reps.iter().map(|&rep| self.out.reps.push(rep)).collect();
        let results = inst.results.iter().map(|&var| var.into()).collect();
        if let [result] = inst.results[..] {
            self.origins[result] = Some((here, self.out.blocks[here].insts.len() as u32));
            self.ranges[result] = self.range_of(op, args);
            self.made_in_loop[result] = self.context.in_loop;
        }
        self.out.blocks[here].insts.push(inst);
        if op.may_raise() {
            self.blocks[here].settled = self.out.blocks[here].insts.len() as u32;
        }
        results
    }

    /// Emits an operation, unless it was done before with memory in the same `epoch`.
    fn shared(&mut self, op: Op, args: &[Operand], epoch: u32, rep: Option<Rep>) -> Operand {
        let key = (op, Operands::from_slice(args), epoch);
        if let Some(&(value, since)) = self.computed.get(&key)
            && self.holds_here(since)
        {
            return self.resolve(value);
        }
        let value = self.emit(op, args, rep.as_slice()).first().copied().unwrap_or(Operand::UNIT);
        self.computed.insert(key, (value, self.here()));
        value
    }

    fn pure(&mut self, op: Op, args: &[Operand], rep: Rep) -> Operand {
        self.shared(op, args, 0, Some(rep))
    }
}
