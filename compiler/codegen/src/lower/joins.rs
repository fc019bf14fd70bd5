//! Agreeing, where paths meet, on the place of each variable.
//!
//! A forward edge stays an open Cranelift block until its target is lowered. All edges are known
//! by then, and each can be given the stores and loads that it lacks.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{self, Value};
use mlc_base::HashSet;
use mlc_closure::{BlockId, Op, Operand, Var};

use super::places::Place;
use super::{Lowering, type_of};
use crate::detours::{Flags, is_interrupted};

#[derive(Clone)]
pub struct Edge {
    block: ir::Block,
    args: Vec<Value>,
    /// One for each variable that is live into the target.
    places: Vec<Place>,
    allocated: usize,
    is_rare: bool,
    site: ir::SourceLoc,
}

/// What the edges that close a loop must pass to its header.
pub struct LoopEntry {
    header: ir::Block,
    carried: Vec<Var>,
    allocated: usize,
}

/// Where a variable is to be after a join.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// In the register that every edge has it in.
    Same(Value),
    Parameter,
    /// A parameter that is in its slot too.
    Both,
    SlotOnly,
}

impl Lowering<'_> {
    /// Records that the open block `from` leads to `target`.
    pub fn add_edge(&mut self, from: ir::Block, target: BlockId, args: Vec<Value>) {
        let live = &self.liveness.live_in[target];
        let places = live.iter().map(|&var| self.places.of[var]).collect();
        let (allocated, is_rare) = (self.allocated, self.is_rare);
        let site = self.current_site();
        self.edges[target].push(Edge { block: from, args, places, allocated, is_rare, site });
    }

    pub fn enter(&mut self, id: BlockId) {
        let mut edges = std::mem::take(&mut self.edges[id]);
        (self.is_cold, self.is_rare) = (self.cold[id], self.rare[id]);
        if edges.len() > 1 {
            let indices = 0..self.liveness.live_in[id].len();
            let plans: Vec<Plan> = indices.map(|index| self.plan(id, &edges, index)).collect();
            self.merge(id, edges, &plans);
            return;
        }
        let edge = edges.pop().expect("every block is reachable");
        self.clif.goto_bottom(edge.block);
        self.arrive(id, edge.places, edge.args, edge.allocated);
    }

    fn arrive(&mut self, id: BlockId, places: Vec<Place>, params: Vec<Value>, allocated: usize) {
        self.allocated = allocated;
        self.places.held.clone_from(&self.liveness.live_in[id]);
        for (&var, place) in self.liveness.live_in[id].iter().zip(places) {
            self.places.of[var] = place;
        }
        for (&var, value) in self.function.blocks[id].params.iter().zip(params) {
            self.define(var, value);
        }
    }

    fn plan(&self, id: BlockId, edges: &[Edge], index: usize) -> Plan {
        let first = edges[0].places[index].register;
        let mut usual = edges.iter().filter(|edge| self.is_rare || !edge.is_rare);
        match first {
            Some(value) if edges.iter().all(|edge| edge.places[index].register == first) => {
                Plan::Same(value)
            }
            _ if edges.iter().all(|edge| edge.places[index].saved) => Plan::SlotOnly,
            // A path that has made no call may get by without any store.
            _ if self.quiet[id] && usual.clone().any(|edge| !edge.places[index].saved) => {
                Plan::Parameter
            }
            _ if usual.all(|edge| edge.places[index].register.is_some()) => Plan::Parameter,
            _ => Plan::SlotOnly,
        }
    }

    fn merge(&mut self, id: BlockId, edges: Vec<Edge>, plans: &[Plan]) -> ir::Block {
        let live = self.liveness.live_in[id].clone();
        let join = self.new_block(false);
        let function = self.function;
        let params = function.blocks[id].params.iter();
        let params = params.map(|&var| self.add_param(join, type_of(function.reps[var]))).collect();
        let places = plans.iter().enumerate().map(|(index, plan)| {
            let saved = edges.iter().all(|edge| edge.places[index].saved);
            match *plan {
                Plan::Same(value) => Place { register: Some(value), saved },
                Plan::Parameter | Plan::Both => {
                    let value = self.add_param(join, type_of(function.reps[live[index]]));
                    Place { register: Some(value), saved: saved || *plan == Plan::Both }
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
                if let (Plan::SlotOnly | Plan::Both, Some(value)) = (plan, place.register)
                    && !place.saved
                {
                    self.spill(var, value);
                }
                if let Plan::Parameter | Plan::Both = plan {
                    args.push(place.register.unwrap_or_else(|| self.reload(var)));
                }
            }
            self.jump(join, &args);
        }
        self.clif.goto_bottom(join);
        self.arrive(id, places, params, allocated);
        join
    }

    /// A loop keeps the variables that it uses in registers, unless its usual path makes calls.
    pub fn enter_loop(&mut self, id: BlockId) {
        let edges = std::mem::take(&mut self.edges[id]);
        (self.is_cold, self.is_rare) = (self.cold[id], self.rare[id]);
        let body = &self.loops.around(id).expect("a header is in its loop").blocks;
        let without = |skipped: &Flags| {
            let kept = body.iter().filter(|&&block| !skipped[block]);
            kept.map(|&block| &self.function.blocks[block]).collect::<Vec<_>>()
        };
        let [all, warm, usual] = [&Flags::new(), &self.cold, &self.rare].map(without);
        let [may_call, warmly_calls, usually_calls] =
            [&all, &warm, &usual].map(|blocks| blocks.iter().any(|block| is_interrupted(block)));
        let mut operations = all.iter().flat_map(|block| block.operations());
        let may_poll =
            operations.any(|inst| inst.op.is_allocation() || matches!(inst.op, Op::Poll { .. }));
        let used: HashSet<Var> = usual.iter().flat_map(|block| block.uses()).collect();

        let live = &self.liveness.live_in[id];
        let plans = live.iter().enumerate().map(|(index, &var)| {
            let may_move = may_call || (may_poll && self.function.reps[var].is_root());
            match self.plan(id, &edges, index) {
                same @ Plan::Same(_) if !may_move => same,
                _ if usually_calls || !used.contains(&var) => Plan::SlotOnly,
                _ if warmly_calls => Plan::Both,
                _ => Plan::Parameter,
            }
        });
        let plans: Vec<Plan> = plans.collect();
        let is_carried = |(_, plan): &(_, &Plan)| matches!(plan, Plan::Parameter | Plan::Both);
        let carried = live.iter().zip(&plans).filter(is_carried);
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
