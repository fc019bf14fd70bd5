//! The closure IR: first-order functions in SSA form over machine words, and static data.

mod data;
mod function;
mod name;
mod op;
mod operand;
mod trail;

pub use data::{Contents, Data, Field, Object, padded};
pub use function::{
    Block, BlockId, Exit, Function, Inline, Inst, Local, Operands, RaiseKind, Roles, Var, Variable,
    Vars,
};
pub use name::{Address, Name, Namer};
pub use op::{
    Access, Binary, Cell, Effect, FloatBinary, Foreign, Op, Region, Relation, Scalar, Test, Unary,
    Width,
};
pub use operand::{Number, Operand, Rep};
pub use trail::{SourcePlace, StoredTrails, Trail, Trails};

use mlc_base::{HashMap, IndexMap, Symbol};

/// The code and data of one compilation unit.
#[derive(Clone)]
pub struct Unit {
    pub name: Symbol,
    pub functions: IndexMap<Name, Function>,
    pub data: IndexMap<Name, Data>,
    /// Where the immutable objects lie that may be shared.
    pub constants: HashMap<Contents, Address>,
    pub namer: Namer,
    /// None unless backtraces are to name places.
    pub trails: Option<Trails>,
}

impl Unit {
    pub fn new(name: Symbol) -> Unit {
        let (functions, data, constants) = Default::default();
        Unit { name, functions, data, constants, namer: Namer::new(name), trails: None }
    }

    /// Adds `data` under a fresh name made from `base`.
    pub fn define(&mut self, base: &str, data: Data) -> Address {
        let name = self.namer.fresh(base);
        self.data.insert(name, data);
        name.into()
    }
}
