//! Code generation: the closure IR to Cranelift IR, machine code and an object file.

mod code;
mod data;
mod detours;
mod dwarf;
mod elf;
mod frame_table;
mod liveness;
mod lower;
mod relocated;
mod schedule;
mod support;
mod unwind;
mod x86_64;

pub use code::{Code, Relocation, RelocationKind, Site, SiteKind};
pub use data::{Image, image};
pub use dwarf::{DebugInfo, Layout, PRETTY_PRINTER, ValueType, ValueTypes};
pub use support::{shared_unit, startup_unit};

use mlc_base::IndexSet;
use mlc_closure::{Helper, Name, SHARED_ARITY, Unit};
use schedule::compile_all;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Whether to improve on the instructions that Cranelift chose.
    pub polish: bool,
    /// Whether to fill [`Code::clif`].
    pub keep_clif: bool,
    /// Whether [`Code::sites`] is to cover every instruction.
    pub keep_sites: bool,
    /// Asks for DWARF, which needs `keep_sites`.
    pub dwarf: Option<DebugInfo<'a>>,
}

pub struct Compiled {
    pub object: Vec<u8>,
    pub code: Vec<Code>,
}

pub fn compile(unit: &Unit, options: Options) -> Compiled {
    let mut code = compile_all(unit, unit.functions.values(), options);

    let arities = code.iter().map(|code| code.arity).chain(unit.data.values().map(data::arity));
    let largest = arities.max().unwrap_or(0);
    let helpers: Vec<_> = Helper::all(SHARED_ARITY + 1..=largest).map(Helper::define).collect();
    code.extend(compile_all(unit, &helpers, options));

    let thunks: IndexSet<_> = code.iter().flat_map(|code| code.thunks.iter().copied()).collect();
    code.extend(thunks.into_iter().map(x86_64::thunk));
    let is_exported = |name: Name| unit.functions.contains_key(&name);
    Compiled { object: elf::write(unit, &code, options.dwarf, is_exported), code }
}
