//! The clean-up that follows translation. Each pass counts in one walk and rewrites in another.

mod exits;
mod lets;
mod local_functions;

use mlc_base::Stamps;

use crate::Program;

pub fn simplify(program: &mut Program, stamps: &Stamps) {
    // Local functions go first: their exits can then be inlined, and the references that they
    // captured can become variables.
    local_functions::run(&mut program.body, program.last_label);
    exits::run(&mut program.body);
    lets::run(&mut program.body, stamps.limit());
}
