//! The optimiser: passes over the closure IR that work across units and into the Stdlib.
//!
//! Functions are optimised on demand, callees first, starting from the unit's entry. What clients
//! may inline is the result of the main passes; the late ones then shape loops and recursion for
//! the machine.

mod budget;
mod carry;
mod catching;
mod closures;
mod dead;
mod duplicate;
mod fusion;
mod gather;
mod heat;
mod hoist;
mod nest;
mod params;
mod passes;
mod program;
mod publish;
mod recursion;
mod refs;
mod remainder;
mod select;
mod simplify;
mod sink;
mod slow_paths;
mod specialize;
mod summary;
mod tail_loop;
mod thread;
mod unbox;
mod usage;
mod worker;

pub use budget::Purpose;
pub use passes::{Options, Pass};

use gather::Reachable;
use mlc_closure::{Imports, Unit};
use program::Program;

pub struct Optimized {
    pub unit: Unit,
    /// For [`mlc_closure::Exports`].
    pub exports: Vec<u8>,
    /// The text that [`Options::dump_after`] asked for.
    pub dump: String,
}

pub fn optimize(
    unit: Unit,
    purpose: Purpose,
    imports: &mut dyn Imports,
    options: &Options,
) -> Optimized {
    let purpose = if options.is_thorough { Purpose::Program } else { purpose };
    let mut program = Program::new(unit, purpose, imports, options);
    let reachable = Reachable::new(&mut program);
    let exports = reachable.export(&program);
    let mut unit = reachable.into_unit(&mut program);
    publish::add_publishers(&mut unit);
    Optimized { unit, exports, dump: program.dump }
}
