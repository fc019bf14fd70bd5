//! Decides how a graph of blocks nests as one expression.
//!
//! Blocks follow the dominator tree (Ramsey, "Beyond Relooper"). A value that is used once is
//! written where it is used, if that keeps the order of effects; operands run from right to left.

use cranelift_entity::{EntityRef, SecondaryMap};
use mlc_closure::flow::{Dominators, Predecessors, use_counts};
use mlc_closure::{Block, BlockId, Effect, Exit, Function, Inst, Operand, Var};

use super::words::operands;

/// Where a block is written.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    /// At the only edge that leads to it, loops aside.
    #[default]
    AtEdge,
    /// After the branches of its dominator, which all yield its arguments or raise.
    Sequel,
    /// As a handler of a `catch` in its dominator.
    Handler,
}

#[derive(Clone, Default)]
pub struct Node {
    pub place: Place,
    pub is_loop: bool,
    pub handlers: Vec<BlockId>,
    pub sequel: Option<BlockId>,
}

pub fn nest_blocks(function: &Function) -> SecondaryMap<BlockId, Node> {
    let predecessors = Predecessors::new(function);
    let dominators = Dominators::new(function, &predecessors);
    let mut nodes = SecondaryMap::<BlockId, Node>::new();
    let mut depths = SecondaryMap::<BlockId, u32>::with_default(1);
    for block in function.blocks.keys().skip(1) {
        let parent = dominators.parent(block);
        depths[block] = depths[parent] + 1;
        nodes[block].is_loop = predecessors.is_loop_header(block);
        if predecessors.of(block).get(1).is_some_and(|&second| second < block) {
            nodes[block].place = Place::Handler;
            nodes[parent].handlers.push(block);
        }
    }
    // How far up the tree control goes from a block, or from those below it. A return goes to 0.
    let mut reach = SecondaryMap::<BlockId, u32>::with_default(u32::MAX);
    let mut reach_of_children = reach.clone();
    for (id, block) in function.blocks.iter().rev() {
        let own = match block.exit {
            Exit::Return(_) | Exit::TailCall(_) => 0,
            Exit::Jump(target, _) => depths[target],
            _ => u32::MAX,
        };
        let before_last_handler = own.min(reach_of_children[id]);
        let last_handler = nodes[id].handlers.last().copied();
        reach[id] = before_last_handler.min(last_handler.map_or(u32::MAX, |last| reach[last]));
        if let Some(last) = last_handler.filter(|_| before_last_handler > depths[id]) {
            nodes[id].sequel = nodes[id].handlers.pop();
            nodes[last].place = Place::Sequel;
        }
        let parent = dominators.parent(id);
        if nodes[parent].handlers.last() != Some(&id) {
            reach_of_children[parent] = reach_of_children[parent].min(reach[id]);
        }
    }
    nodes
}

/// The instructions that are written in place of their results.
pub struct Inlined<'a> {
    uses: Vec<u32>,
    insts: SecondaryMap<Var, Option<&'a Inst>>,
}

impl<'a> Inlined<'a> {
    /// A variable that `is_named` keeps its binding.
    pub fn new(function: &'a Function, is_named: impl Fn(Var) -> bool) -> Inlined<'a> {
        let mut inlined = Inlined { uses: use_counts(function), insts: SecondaryMap::new() };
        for block in function.blocks.values() {
            inlined.nest_values(block, &is_named);
        }
        inlined
    }

    pub fn get(&self, operand: Operand) -> Option<&'a Inst> {
        self.insts[operand.var()?]
    }

    pub fn is_used(&self, var: Var) -> bool {
        self.uses[var.index()] > 0
    }

    fn nest_values(&mut self, block: &'a Block, is_named: impl Fn(Var) -> bool) {
        let mut pending = Pending::default();
        for inst in &block.insts {
            let has_effect = self.absorb(&mut pending, &operands(inst));
            let result = match inst.results[..] {
                [var] if self.uses[var.index()] == 1 && !is_named(var) => Some(var),
                _ => None,
            };
            if has_effect || inst.op.effect() > Effect::Allocates {
                pending.effects.push((result, inst));
            } else {
                pending.pure.extend(result.map(|var| (var, inst)));
            }
        }
        match &block.exit {
            // An operand that raises is outside the handler.
            Exit::Invoke { inst, .. } => {
                pending.effects.clear();
                self.absorb(&mut pending, &inst.args)
            }
            Exit::TailCall(inst) => self.absorb(&mut pending, &operands(inst)),
            exit => self.absorb(&mut pending, exit.args()),
        };
    }

    /// Tells whether an effect moved into the operands.
    fn absorb(&mut self, pending: &mut Pending<'a>, operands: &[Operand]) -> bool {
        let mut has_effect = false;
        for var in operands.iter().filter_map(|operand| operand.var()) {
            let latest = pending.effects.pop_if(|effect| effect.0 == Some(var));
            has_effect |= latest.is_some();
            self.insts[var] = latest.map(|effect| effect.1).or_else(|| pending.pure.remove(&var));
        }
        has_effect
    }
}

/// The instructions of a block that nothing has absorbed yet.
#[derive(Default)]
struct Pending<'a> {
    pure: mlc_base::HashMap<Var, &'a Inst>,
    /// In order, each with its result if that may be written in place.
    effects: Vec<(Option<Var>, &'a Inst)>,
}
