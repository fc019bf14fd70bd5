//! Agreeing, where paths meet, on the place of each root.
//!
//! A forward edge stays an open Cranelift block until its target is lowered. All edges are known
//! by then, and each can be given the stores and loads that it lacks.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{self, Value, types};
use mlc_base::HashSet;
use mlc_closure::{BlockId, Op, Operand, Var};

use super::roots::Place;
use super::{Lowering, type_of};

#[derive(Clone)]
pub struct Edge {
    block: ir::Block,
    args: Vec<Value>,
    /// One for each root that is live into the target.
    places: Vec<Place>,
    allocated: usize,
    is_cold: bool,
    site: ir::SourceLoc,
}

/// What the edges that close a loop must pass to its header.
pub struct LoopEntry {
    header: ir::Block,
    carried: Vec<Var>,
    allocated: usize,
}

/// Where a root is to be after a join.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// In the register that every edge has it in.
    Same(Value),
    Parameter,
    SlotOnly,
}

impl Lowering<'_> {
    /// Records that the open block `from` leads to `target`.
    pub fn add_edge(&mut self, from: ir::Block, target: BlockId, args: Vec<Value>) {
        let live = &self.liveness.live_in[target];
        let places = live.iter().map(|&var| self.roots.places[var]).collect();
        let (allocated, is_cold) = (self.allocated, self.is_cold);
        let site = self.current_site();
        self.edges[target].push(Edge { block: from, args, places, allocated, is_cold, site });
    }

    pub fn enter(&mut self, id: BlockId) {
        let mut edges = std::mem::take(&mut self.edges[id]);
        self.is_cold = self.cold[id];
        if edges.len() > 1 {
            let roots = 0..self.liveness.live_in[id].len();
            let plans: Vec<Plan> = roots.map(|root| self.plan(&edges, root)).collect();
            self.merge(id, edges, &plans);
            return;
        }
        let edge = edges.pop().expect("every block is reachable");
        self.clif.goto_bottom(edge.block);
        self.arrive(id, edge.places, edge.args, edge.allocated);
    }

    fn arrive(&mut self, id: BlockId, places: Vec<Place>, params: Vec<Value>, allocated: usize) {
        self.allocated = allocated;
        self.roots.held.clone_from(&self.liveness.live_in[id]);
        for (&var, place) in self.liveness.live_in[id].iter().zip(places) {
            self.roots.places[var] = place;
        }
        for (&var, value) in self.function.blocks[id].params.iter().zip(params) {
            self.define(var, value);
        }
    }

    fn plan(&self, edges: &[Edge], root: usize) -> Plan {
        let first = edges[0].places[root].register;
        let mut usual = edges.iter().filter(|edge| self.is_cold || !edge.is_cold);
        match first {
            Some(value) if edges.iter().all(|edge| edge.places[root].register == first) => {
                Plan::Same(value)
            }
            _ if edges.iter().all(|edge| edge.places[root].saved) => Plan::SlotOnly,
            _ if usual.all(|edge| edge.places[root].register.is_some()) => Plan::Parameter,
            _ => Plan::SlotOnly,
        }
    }

    fn merge(&mut self, id: BlockId, edges: Vec<Edge>, plans: &[Plan]) -> ir::Block {
        let live = self.liveness.live_in[id].clone();
        let join = self.new_block(false);
        let function = self.function;
        let params = function.blocks[id].params.iter();
        let params = params.map(|&var| self.add_param(join, type_of(function.reps[var]))).collect();
        let places = plans.iter().enumerate().map(|(root, plan)| {
            let saved = edges.iter().all(|edge| edge.places[root].saved);
            match *plan {
                Plan::Same(value) => Place { register: Some(value), saved },
                Plan::Parameter => {
                    Place { register: Some(self.add_param(join, types::I64)), saved }
                }
                Plan::SlotOnly => Place { register: None, saved: true },
            }
        });
        let places = places.collect();
        let allocated = edges.iter().map(|edge| edge.allocated).max().unwrap_or(0);

        for Edge { block, mut args, places, site, .. } in edges {
            self.clif.goto_bottom(block);
            self.clif.set_srcloc(site);
            for ((&var, place), plan) in live.iter().zip(places).zip(plans) {
                match (plan, place.register) {
                    (Plan::Parameter, Some(value)) => args.push(value),
                    (Plan::Parameter, None) => args.push(self.reload(var)),
                    (Plan::SlotOnly, Some(value)) if !place.saved => self.spill(var, value),
                    _ => {}
                }
            }
            self.jump(join, &args);
        }
        self.clif.goto_bottom(join);
        self.arrive(id, places, params, allocated);
        join
    }

    /// A loop keeps the roots that it uses in registers, unless it makes calls on its usual path.
    pub fn enter_loop(&mut self, id: BlockId) {
        let edges = std::mem::take(&mut self.edges[id]);
        self.is_cold = self.cold[id];
        let body = &self.loops.around(id).expect("a header is in its loop").blocks;
        let usual = || body.iter().filter(|&&b| !self.cold[b]).map(|&b| &self.function.blocks[b]);
        let makes_calls =
            usual().flat_map(|block| block.operations()).any(|inst| inst.op.is_call());
        let used: HashSet<Var> = usual().flat_map(|block| block.uses()).collect();
        let mut operations = body.iter().flat_map(|&b| self.function.blocks[b].operations());
        let may_collect = operations.any(|inst| {
            inst.op.is_call() || inst.op.is_allocation() || matches!(inst.op, Op::Poll { .. })
        });

        let live = &self.liveness.live_in[id];
        let plans = live.iter().enumerate().map(|(root, var)| match self.plan(&edges, root) {
            same @ Plan::Same(_) if !may_collect => same,
            _ if used.contains(var) && !makes_calls => Plan::Parameter,
            _ => Plan::SlotOnly,
        });
        let plans: Vec<Plan> = plans.collect();
        let carried = live.iter().zip(&plans).filter(|(_, plan)| **plan == Plan::Parameter);
        let carried = carried.map(|(&var, _)| var).collect();
        let header = self.merge(id, edges, &plans);
        self.loop_entries.insert(id, LoopEntry { header, carried, allocated: self.allocated });
    }

    pub fn close_loop(&mut self, id: BlockId, args: &[Operand]) {
        if self.allocated > self.loop_entries[&id].allocated {
            self.before_current(|this| this.poll(mlc_abi::symbols::COLLECT));
        }
        let entry = &self.loop_entries[&id];
        let carried = entry.carried.iter().map(|&var| Operand::Var(var));
        let (header, args) =
            (entry.header, args.iter().copied().chain(carried).collect::<Vec<_>>());
        let values: Vec<Value> = args.into_iter().map(|arg| self.value(arg)).collect();
        self.jump(header, &values);
    }
}
