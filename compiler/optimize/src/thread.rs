//! Jump threading, which is case-of-case: a jump whose arguments decide the tests that follow goes
//! straight to their outcome, through a copy of the little that is computed on the way. One that
//! says which function is applied next gets its own copy of that call.

use cranelift_entity::SecondaryMap;
use mlc_abi::value::WORD;
use mlc_closure::flow::Predecessors;
use mlc_closure::*;
use smallvec::SmallVec;

use crate::dead::Origins;
use crate::duplicate::Duplication;
use crate::program::Program;

const MAX_COPIED: usize = 12;
const MAX_BLOCKS: usize = 10;

struct Thread {
    from: BlockId,
    /// The blocks to copy.
    path: Vec<BlockId>,
    /// The block to go on to, unless the last copy keeps its branch.
    end: Option<BlockId>,
}

/// Follows one jump, knowing what its arguments are.
struct Walk<'w, 'a> {
    program: &'w mut Program<'a>,
    function: &'w Function,
    origins: &'w Origins,
    values: SmallVec<[(Var, Operand); 8]>,
}

pub fn jumps(program: &mut Program, function: &mut Function) -> bool {
    let predecessors = Predecessors::new(function);
    let origins = Origins::new(function);
    let mut threads = Vec::new();
    for (from, block) in &function.blocks {
        if matches!(&block.exit, Exit::Jump(_, args) if !args.is_empty()) {
            let mut walk = Walk { program, function, origins: &origins, values: SmallVec::new() };
            threads.extend(walk.follow(&predecessors, from));
        }
    }
    if threads.is_empty() {
        return false;
    }

    let mut regions = SecondaryMap::new();
    for &block in threads.iter().flat_map(|thread| &thread.path) {
        regions[block] = Some(block);
    }
    let duplication = Duplication::new(function, &regions);
    // Every copy is made before any jump changes, since a jump may lie on another's path.
    let starts: Vec<BlockId> = threads
        .iter()
        .filter_map(|thread| {
            thread.path.iter().rev().fold(thread.end, |next, &block| {
                let copy = duplication.copy(function, &[block]);
                match (&mut function.blocks[copy].exit, next) {
                    (_, None) => {}
                    (Exit::Jump(target, _), Some(next)) => *target = next,
                    (decided, Some(next)) => *decided = Exit::jump(next, &[]),
                }
                Some(copy)
            })
        })
        .collect();
    for (thread, start) in threads.iter().zip(starts) {
        function.blocks[thread.from].exit.targets_mut()[0] = start;
    }
    duplication.finish(function);
    true
}

impl Walk<'_, '_> {
    /// The path up to the outcome of the last test that the jump decides.
    fn follow(&mut self, predecessors: &Predecessors, from: BlockId) -> Option<Thread> {
        let function = self.function;
        let (mut path, mut decided, mut copied) = (Vec::new(), 0, 0);
        let mut exit = &function.blocks[from].exit;
        while let Some(next) = self.step(exit) {
            path.push(next);
            if !matches!(exit, Exit::Jump(..)) {
                decided = path.len();
            }
            let block = &function.blocks[next];
            copied += block.insts.len();
            // Copies of an initialisation would each write their own constants into one object.
            let is_unique = block.insts.iter().any(|inst| matches!(inst.op, Op::Initialize { .. }));
            // Going through a header would give its loop a second entry.
            if predecessors.is_loop_header(next)
                || is_unique
                || copied > MAX_COPIED
                || path.len() > MAX_BLOCKS
            {
                break;
            }
            if self.knows_callee(block) {
                return Some(Thread { from, path, end: None });
            }
            if block.insts.iter().any(|inst| inst.op.effect() == Effect::Calls) {
                break;
            }
            for inst in &block.insts {
                if let Some(value) = self.evaluate(inst) {
                    self.values.push((inst.results[0], value));
                }
            }
            exit = &block.exit;
        }
        // A comparison that was made only to be tested here can take the branch itself.
        if let (Exit::Branch { args: [tested, Operand::Word(_)], .. }, Some(&last)) =
            (exit, path.last())
            && std::ptr::eq(exit, &function.blocks[last].exit)
            && let value = self.value(*tested)
            && value != *tested
            && self.origins.inst(function, value).is_some_and(|inst| {
                matches!(inst.op, Op::Test(_) | Op::StringOrder | Op::StringEqual)
            })
        {
            return Some(Thread { from, path, end: None });
        }
        path.truncate(decided);
        Some(Thread { from, end: Some(path.pop()?), path })
    }

    fn knows_callee(&self, block: &Block) -> bool {
        let mut applications = block.operations().filter(|inst| inst.op == Op::Apply);
        !matches!(block.exit, Exit::Invoke { .. })
            && applications.any(|inst| {
                let closure = inst.args[inst.args.len() - 1];
                self.value(closure) != closure && self.is_block(self.value(closure))
            })
    }

    fn value(&self, operand: Operand) -> Operand {
        let known = self.values.iter().find(|(var, _)| Operand::Var(*var) == operand);
        known.map_or(operand, |&(_, value)| value)
    }

    fn step(&mut self, exit: &Exit) -> Option<BlockId> {
        match *exit {
            Exit::Jump(target, ref args) => {
                for (&param, &arg) in self.function.blocks[target].params.iter().zip(args) {
                    self.values.push((param, self.value(arg)));
                }
                Some(target)
            }
            Exit::Branch { test, args: [a, b], targets } => {
                Some(targets[usize::from(!self.test(test, self.value(a), self.value(b))?)])
            }
            Exit::Switch { index, ref targets } => {
                targets.get(usize::try_from(self.value(index).word()?).ok()?).copied()
            }
            _ => None,
        }
    }

    fn allocation(&self, operand: Operand) -> Option<&Inst> {
        self.origins.inst(self.function, operand).filter(|inst| inst.op.is_allocation())
    }

    fn is_block(&self, operand: Operand) -> bool {
        matches!(operand, Operand::Static(_)) || self.allocation(operand).is_some()
    }

    fn test(&self, test: Test, a: Operand, b: Operand) -> Option<bool> {
        match (test, a, b) {
            (_, Operand::Word(a), Operand::Word(b)) => test.on_words(a, b),
            (Test::IsImmediate, ..) if self.is_block(a) || self.is_block(b) => Some(false),
            (Test::EQUAL, Operand::Static(a), Operand::Static(b)) => Some(a == b),
            (Test::EQUAL, ..) if self.is_block(a) && b.is_constant() => Some(false),
            (Test::EQUAL, ..) if self.is_block(b) && a.is_constant() => Some(false),
            _ => None,
        }
    }

    fn evaluate(&mut self, inst: &Inst) -> Option<Operand> {
        let first = self.value(*inst.args.first()?);
        match (inst.op, first) {
            (Op::Refine, _) => Some(first),
            (Op::Unary(Unary::Untag), Operand::Word(word)) => Some(Operand::Word(word >> 1)),
            (Op::Tag, Operand::Static(address)) => match self.program.contents(address)? {
                Contents::Block { tag, .. } => Some(Operand::Word((*tag).into())),
                _ => None,
            },
            (Op::Tag, _) => match self.allocation(first)?.op {
                Op::Block { tag, .. } => Some(Operand::Word(tag.into())),
                _ => None,
            },
            (Op::Load(Access { region: Region::Fixed, scale: 0, offset, .. }), _) => {
                let index = usize::try_from(offset).ok()? / WORD;
                if let Operand::Static(address) = first {
                    return self.program.contents(address)?.constant_field(index);
                }
                let made = self.allocation(first)?;
                matches!(made.op, Op::Block { mutable: false, .. })
                    .then(|| made.args.get(index).copied())?
            }
            _ => None,
        }
    }
}
