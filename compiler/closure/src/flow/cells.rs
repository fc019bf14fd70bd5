//! Turns mutable cells into SSA variables.
//!
//! A read looks backwards for its write and adds a parameter at each join on the way (Braun and
//! others, "Simple and efficient construction of static single assignment form"). Parameters that
//! turn out to be needless are left for the optimiser.

use cranelift_entity::PrimaryMap;
use mlc_base::HashMap;

use super::{Predecessors, Substitution};
use crate::ir::{BlockId, Cell, Exit, Function, Op, Operand, Rep};

struct Promotion<'a> {
    function: &'a mut Function,
    cells: &'a PrimaryMap<Cell, Rep>,
    predecessors: Predecessors,
    at_exit: HashMap<(BlockId, Cell), Operand>,
    at_entry: HashMap<(BlockId, Cell), Operand>,
    /// The parameters added so far, in order.
    joins: Vec<(BlockId, Cell)>,
}

/// The function must be in normal form.
pub fn promote_cells(function: &mut Function, cells: &PrimaryMap<Cell, Rep>) {
    if cells.is_empty() {
        return;
    }
    let mut substitution = Substitution::default();
    let mut at_exit = HashMap::default();
    let mut exposed_reads = Vec::new();
    for (id, block) in &mut function.blocks {
        block.insts.retain(|inst| {
            match inst.op {
                Op::Write(cell) => drop(at_exit.insert((id, cell), inst.args[0])),
                Op::Read(cell) => match at_exit.get(&(id, cell)) {
                    Some(&written) => substitution.insert(inst.results[0], written),
                    None => exposed_reads.push((id, cell, inst.results[0])),
                },
                _ => return true,
            }
            false
        });
    }
    let predecessors = Predecessors::new(function);
    let (at_entry, joins) = Default::default();
    let mut promotion = Promotion { function, cells, predecessors, at_exit, at_entry, joins };
    for (block, cell, var) in exposed_reads {
        substitution.insert(var, promotion.value_at_entry(block, cell));
    }
    promotion.pass_arguments();
    substitution.apply(function);
}

impl Promotion<'_> {
    fn value_at_entry(&mut self, mut block: BlockId, cell: Cell) -> Operand {
        let mut passed = Vec::new();
        let value = loop {
            if let Some(&known) = self.at_entry.get(&(block, cell)) {
                break known;
            }
            passed.push(block);
            match *self.predecessors.of(block) {
                [] if self.cells[cell] == Rep::Float => break Operand::Float(0),
                [] => break Operand::UNIT,
                [only] => match self.at_exit.get(&(only, cell)) {
                    Some(&written) => break written,
                    None => block = only,
                },
                _ => {
                    self.joins.push((block, cell));
                    break self.function.add_param(block, self.cells[cell]).into();
                }
            }
        };
        self.at_entry.extend(passed.into_iter().map(|block| ((block, cell), value)));
        value
    }

    fn pass_arguments(&mut self) {
        let mut done = 0;
        while let Some(&(join, cell)) = self.joins.get(done) {
            done += 1;
            for index in 0..self.predecessors.of(join).len() {
                let from = self.predecessors.of(join)[index];
                let written = self.at_exit.get(&(from, cell)).copied();
                let value = written.unwrap_or_else(|| self.value_at_entry(from, cell));
                let Exit::Jump(_, args) = &mut self.function.blocks[from].exit else {
                    unreachable!("only jumps enter a join")
                };
                args.push(value);
            }
        }
    }
}
