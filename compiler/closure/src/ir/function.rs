//! Functions as graphs of blocks.
//!
//! Only a `Jump` passes arguments or enters a block that has several predecessors, so every other
//! edge has a block to itself. Between passes the blocks are all reachable and in reverse
//! postorder, and the graph is reducible: a jump that does not go forward closes a loop.

use cranelift_entity::{PrimaryMap, entity_impl};
use mlc_base::{Ident, Span, Symbol};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Field, Name, Op, Operand, Rep, Test, Trail};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Var(u32);
entity_impl!(Var, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BlockId(u32);
entity_impl!(BlockId, "b");

impl BlockId {
    /// Its parameters are the function's, and nothing jumps to it.
    pub const ENTRY: BlockId = BlockId(0);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Local(u32);
entity_impl!(Local, "local");

/// A source variable that a debugger can show. Those in scope fill the frame's first slots.
#[derive(Clone, Debug)]
pub struct Variable {
    pub ident: Ident,
    /// The innermost variable that is in scope where this one is bound.
    pub outer: Option<Local>,
    pub slot: u32,
    pub is_parameter: bool,
}

pub type Operands = SmallVec<[Operand; 2]>;
pub type Vars = SmallVec<[Var; 4]>;

fn no_span() -> Span {
    Span::NONE
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inst {
    pub op: Op,
    pub args: Operands,
    pub results: Vars,
    /// In this unit's source. Code from another unit takes the span of its call.
    #[serde(skip, default = "no_span")]
    pub span: Span,
    pub trail: Option<Trail>,
}

impl Inst {
    /// The function that it calls directly.
    pub fn callee(&self) -> Option<Name> {
        if let Op::Call(name) = self.op { Some(name) } else { None }
    }

    pub fn new(op: Op, args: &[Operand], results: &[Var]) -> Inst {
        let (args, results) = (Operands::from_slice(args), Vars::from_slice(results));
        Inst { op, args, results, span: Span::NONE, trail: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RaiseKind {
    Regular,
    Reraise,
    /// Passes on what no case of a handler has matched.
    Onwards,
    NoTrace,
}

impl RaiseKind {
    /// What stands for the raise in a backtrace once it is gone.
    pub fn note(self) -> Option<Op> {
        (self != RaiseKind::NoTrace).then_some(Op::NoteRaise(self))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Exit {
    Jump(BlockId, Operands),
    /// To `targets[0]` if the test holds.
    Branch {
        test: Test,
        args: [Operand; 2],
        targets: [BlockId; 2],
    },
    /// On a raw index that is in range.
    Switch {
        index: Operand,
        targets: Vec<BlockId>,
    },
    /// An operation under a handler. Its results are the parameters of `targets[0]`, and the
    /// exception that of `targets[1]`.
    Invoke {
        inst: Inst,
        targets: [BlockId; 2],
    },
    Return(Operands),
    TailCall(Inst),
    Raise {
        kind: RaiseKind,
        exception: Operand,
        #[serde(skip, default = "no_span")]
        span: Span,
        trail: Option<Trail>,
    },
    #[default]
    Unreachable,
}

impl Exit {
    pub fn jump(target: BlockId, args: &[Operand]) -> Exit {
        Exit::Jump(target, Operands::from_slice(args))
    }

    pub fn targets(&self) -> &[BlockId] {
        match self {
            Exit::Jump(target, _) => std::slice::from_ref(target),
            Exit::Branch { targets, .. } | Exit::Invoke { targets, .. } => targets,
            Exit::Switch { targets, .. } => targets,
            _ => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Exit::Jump(target, _) => std::slice::from_mut(target),
            Exit::Branch { targets, .. } | Exit::Invoke { targets, .. } => targets,
            Exit::Switch { targets, .. } => targets,
            _ => &mut [],
        }
    }

    pub fn args(&self) -> &[Operand] {
        match self {
            Exit::Jump(_, args) | Exit::Return(args) => args,
            Exit::Branch { args, .. } => args,
            Exit::Invoke { inst, .. } | Exit::TailCall(inst) => &inst.args,
            Exit::Switch { index: arg, .. } | Exit::Raise { exception: arg, .. } => {
                std::slice::from_ref(arg)
            }
            Exit::Unreachable => &[],
        }
    }

    pub fn args_mut(&mut self) -> &mut [Operand] {
        match self {
            Exit::Jump(_, args) | Exit::Return(args) => args,
            Exit::Branch { args, .. } => args,
            Exit::Invoke { inst, .. } | Exit::TailCall(inst) => &mut inst.args,
            Exit::Switch { index: arg, .. } | Exit::Raise { exception: arg, .. } => {
                std::slice::from_mut(arg)
            }
            Exit::Unreachable => &mut [],
        }
    }

    pub fn inst(&self) -> Option<&Inst> {
        match self {
            Exit::Invoke { inst, .. } | Exit::TailCall(inst) => Some(inst),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Block {
    pub params: Vars,
    pub insts: Vec<Inst>,
    pub exit: Exit,
    /// Marks a slow path. Paths that only raise are cold without it.
    pub cold: bool,
}

impl Block {
    /// The instructions, with that of the exit.
    pub fn operations(&self) -> impl Iterator<Item = &Inst> {
        self.insts.iter().chain(self.exit.inst())
    }

    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.insts.iter().flat_map(|inst| &inst.args).chain(self.exit.args()).copied()
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.insts.iter_mut().flat_map(|inst| &mut inst.args).chain(self.exit.args_mut())
    }

    /// The span and the trail of all that a backtrace may name.
    pub fn trails_mut(&mut self) -> impl Iterator<Item = (Span, &mut Option<Trail>)> {
        let exit = match &mut self.exit {
            Exit::Invoke { inst: Inst { span, trail, .. }, .. }
            | Exit::TailCall(Inst { span, trail, .. })
            | Exit::Raise { span, trail, .. } => Some((*span, trail)),
            _ => None,
        };
        let insts = self.insts.iter_mut().filter(|inst| inst.op.is_traced());
        insts.map(|inst| (inst.span, &mut inst.trail)).chain(exit)
    }

    /// Every symbol that it names.
    pub fn references(&self) -> impl Iterator<Item = Name> {
        let data = self.operands().filter_map(|operand| match operand {
            Operand::Static(address) => Some(address.name),
            _ => None,
        });
        data.chain(self.operations().filter_map(|inst| match inst.op {
            Op::Call(name) | Op::Closure { code: name, .. } => Some(name),
            Op::Initialize { object, .. } => Some(object),
            _ => None,
        }))
    }

    pub fn uses(&self) -> impl Iterator<Item = Var> {
        self.operands().filter_map(Operand::var)
    }

    pub fn definitions(&self) -> impl Iterator<Item = Var> {
        self.params.iter().chain(self.insts.iter().flat_map(|inst| &inst.results)).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inline {
    Default,
    Always,
    Never,
    /// The source names it in one place, so that inlining moves its code and copies none.
    SingleUse,
    /// The body of a functor, which is worth inlining where it runs once.
    Functor,
    /// A unit's entry, which runs once.
    Initializer,
    /// Where inlining stops, in a cycle of functions.
    BreaksCycle,
}

/// Why a function exists. Its copies inherit this.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Roles {
    /// The source binds it to a name, so other units may come to call it directly.
    pub is_named: bool,
    /// It takes or returns unboxed values for a wrapper.
    pub is_worker: bool,
    /// It is a loop over a sequence, as a recursive function.
    pub takes_steps: bool,
    /// Its last result says whether it has raised.
    pub returns_raises: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: Name,
    pub inline: Inline,
    pub roles: Roles,
    pub results: SmallVec<[Rep; 4]>,
    pub reps: PrimaryMap<Var, Rep>,
    pub blocks: PrimaryMap<BlockId, Block>,
    #[serde(skip, default = "no_span")]
    pub span: Span,
    /// Source names, for dumps and debuggers. The optimiser drops them.
    #[serde(skip)]
    pub var_names: Vec<(Var, Symbol)>,
    #[serde(skip)]
    pub locals: PrimaryMap<Local, Variable>,
    /// In a unit's entry, the top-level values that a debugger can show.
    #[serde(skip)]
    pub globals: Vec<(Ident, Field)>,
}

impl Function {
    /// A function with an empty entry block, which returns one value.
    pub fn new(name: Name) -> Function {
        Function {
            name,
            inline: Inline::Default,
            roles: Roles::default(),
            results: SmallVec::from_slice(&[Rep::Value]),
            reps: PrimaryMap::new(),
            blocks: PrimaryMap::from_iter([Block::default()]),
            span: Span::NONE,
            var_names: Vec::new(),
            locals: PrimaryMap::new(),
            globals: Vec::new(),
        }
    }

    /// An empty function that is otherwise like this one.
    pub fn header(&self) -> Function {
        let Function { name, inline, roles, span, .. } = *self;
        Function { inline, roles, results: self.results.clone(), span, ..Function::new(name) }
    }

    pub fn mark_single_use(&mut self) {
        if self.inline == Inline::Default {
            self.inline = Inline::SingleUse;
        }
    }

    /// How many variables are in scope where `innermost` is the last of them.
    pub fn slots_in(&self, innermost: Option<Local>) -> u32 {
        innermost.map_or(0, |local| self.locals[local].slot + 1)
    }

    pub fn params(&self) -> &[Var] {
        &self.blocks[BlockId::ENTRY].params
    }

    pub fn rep(&self, operand: Operand) -> Rep {
        match operand {
            Operand::Var(var) => self.reps[var],
            Operand::Word(_) => Rep::Word,
            Operand::Float(_) => Rep::Float,
            Operand::Static(_) => Rep::Value,
        }
    }

    pub fn add_param(&mut self, block: BlockId, rep: Rep) -> Var {
        let var = self.reps.push(rep);
        self.blocks[block].params.push(var);
        var
    }

    pub fn operations(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(Block::operations)
    }

    /// Every symbol that the code names.
    pub fn references(&self) -> impl Iterator<Item = Name> {
        self.blocks.values().flat_map(Block::references)
    }
}
