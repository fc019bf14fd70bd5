//! The blocks of the output, and the labels that source blocks stand at until they are reached.

use mlc_base::HashMap;
use mlc_closure::*;

use super::range::Range;
use super::{BlockState, Label, LabelId, Simplifier, Source};

/// Drops each test of which types rule one outcome out.
pub fn drop_impossible_arms(function: &mut Function) {
    for id in function.blocks.keys().rev() {
        let Exit::Branch { targets: [yes, no], .. } = function.blocks[id].exit else { continue };
        let is_impossible = |arm: BlockId| {
            let Block { insts, exit, .. } = &function.blocks[arm];
            matches!(exit, Exit::Unreachable) && insts.iter().all(|inst| inst.op.is_removable())
        };
        function.blocks[id].exit = match (is_impossible(yes), is_impossible(no)) {
            (false, false) => continue,
            (true, true) => Exit::Unreachable,
            (true, false) => Exit::jump(no, &[]),
            (false, true) => Exit::jump(yes, &[]),
        };
    }
}

impl Simplifier<'_, '_> {
    /// A new block that only the current one leads to.
    pub(super) fn successor(&mut self) -> BlockId {
        self.new_block(&[self.here()])
    }

    fn new_block(&mut self, predecessors: &[BlockId]) -> BlockId {
        let block = self.out.blocks.push(Block::default());
        self.dominators.add(block, predecessors.iter().copied());
        let epochs = self.merge_epochs(predecessors);
        self.blocks[block] = BlockState { epochs, settled: 0 };
        block
    }

    pub(super) fn close(&mut self, exit: Exit) {
        if let Some(block) = self.current.take() {
            self.out.blocks[block].exit = exit;
        }
    }

    pub(super) fn jump(&mut self, label: LabelId, args: Operands) {
        match self.labels[label.0].header {
            Some(header) => self.close(Exit::Jump(header, args)),
            None => self.labels[label.0].edges.extend(self.current.take().map(|from| (from, args))),
        }
    }

    pub(super) fn ret(&mut self, values: Operands) {
        match self.context.continuation {
            Some(label) => self.jump(label, values),
            None => self.close(Exit::Return(values)),
        }
    }

    pub(super) fn new_label(&mut self) -> LabelId {
        self.labels.push(Label::default());
        LabelId(self.labels.len() - 1)
    }

    /// Goes on at a label and returns its values, unless nothing leads to it.
    pub(super) fn bind(
        &mut self,
        label: LabelId,
        reps: &[Rep],
        is_loop_header: bool,
    ) -> Option<Operands> {
        let mut edges = std::mem::take(&mut self.labels[label.0].edges);
        // Types rule out the path that reads a generic array as floats where none can be.
        edges.retain(|(_, args)| {
            let is_float = |&arg: &Operand| self.is_float_element(arg);
            !args.iter().zip(reps).any(|(arg, rep)| !rep.may_be_float() && is_float(arg))
        });
        let (block, values) =
            if edges.len() > 1 { self.join(&edges, reps) } else { edges.pop()? };
        self.current = Some(block);
        if !is_loop_header {
            return Some(values);
        }
        let header = self.successor();
        self.close(Exit::Jump(header, values));
        self.current = Some(header);
        self.labels[label.0].header = Some(header);
        self.forget_memory();
        Some(reps.iter().map(|&rep| self.out.add_param(header, rep).into()).collect())
    }

    fn join(&mut self, edges: &[(BlockId, Operands)], reps: &[Rep]) -> (BlockId, Operands) {
        let block = self.new_block(&edges.iter().map(|edge| edge.0).collect::<Vec<_>>());
        let varies: Vec<bool> =
            (0..reps.len()).map(|i| edges.iter().any(|edge| edge.1[i] != edges[0].1[i])).collect();
        let values = (0..reps.len()).map(|index| {
            let args = || edges.iter().map(|edge| edge.1[index]);
            if !varies[index] {
                return edges[0].1[index];
            }
            let common = args().map(|arg| self.rep(arg)).reduce(Rep::join);
            let rep = common.map_or(reps[index], |common| reps[index].meet(common));
            let param = self.out.add_param(block, rep);
            self.ranges[param] =
                args().map(|arg| self.range(arg)).reduce(Range::union).unwrap_or_default();
            param.into()
        });
        let values = values.collect();
        for (from, args) in edges {
            let passed =
                args.iter().zip(&varies).filter(|(_, varies)| **varies).map(|(&arg, _)| arg);
            self.out.blocks[*from].exit = Exit::Jump(block, passed.collect());
        }
        (block, values)
    }

    pub(super) fn switch(&mut self, source: &Source, index: Operand, targets: &[BlockId]) {
        if let Some(case) = self.exact(index) {
            return match usize::try_from(case).ok().and_then(|case| targets.get(case)) {
                Some(&target) => self.jump(source.label(target), Operands::new()),
                None => self.close(Exit::Unreachable),
            };
        }
        let mut edges = HashMap::default();
        let targets = targets.iter().map(|&target| {
            *edges.entry(target).or_insert_with(|| {
                let edge = self.successor();
                self.labels[source.label(target).0].edges.push((edge, Operands::new()));
                edge
            })
        });
        let targets = targets.collect();
        self.close(Exit::Switch { index, targets });
    }
}
