//! Lets a loop that consumes a `Seq` be specialised to the sequence's state.
//!
//! Such a loop calls a closure that changes at each turn, but is built the same way each time. As
//! a recursive function, it can be copied for that shape, and the copy turns into a loop over the
//! captures.

use std::rc::Rc;

use mlc_closure::*;

use crate::program::Program;
use crate::summary::Summary;
use crate::tail_loop;
use crate::usage::{Path, Subject};

pub const SUFFIX: &str = "$$steps";

/// A loop as a function that calls itself.
#[derive(Clone)]
pub struct Consumer {
    pub function: Name,
    /// The parameters that it calls, and changes.
    pub sources: Vec<usize>,
}

impl Program<'_> {
    pub fn consumer(&mut self, callee: &Rc<Summary>) -> Option<Consumer> {
        let name = callee.function.name;
        if !self.consumers.contains_key(&name) {
            let consumer = self.define_consumer(&callee.function);
            self.consumers.insert(name, consumer);
        }
        self.consumers[&name].clone()
    }

    fn define_consumer(&mut self, function: &Function) -> Option<Consumer> {
        let (mut recursive, mut sources) = tail_loop::undo(function)?;
        sources.retain(|&param| {
            self.usage(&Subject { function: function.name, param, path: Path::new() }).called
        });
        if sources.is_empty() {
            return None;
        }
        recursive.roles = Roles { takes_steps: true, ..Roles::default() };
        recursive.name =
            self.unit.namer.fresh(&format!("{}{SUFFIX}", self.qualified_stem(function.name)));
        for block in recursive.blocks.values_mut() {
            if let Exit::TailCall(inst) = &mut block.exit
                && inst.op == Op::Call(function.name)
            {
                inst.op = Op::Call(recursive.name);
            }
        }
        let name = recursive.name;
        self.add_finished(recursive);
        Some(Consumer { function: name, sources })
    }
}
