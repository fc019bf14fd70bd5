//! The two units that have no source.

use mlc_abi::symbols::{EXCEPTION_PREFIX, PROGRAM};
use mlc_base::Symbol;
use mlc_closure::{
    Address, Builder, Contents, Data, Function, Helper, Name, Op, Operand, Rep, SHARED_ARITY,
    Trails, Unit,
};

/// The exception that a failed bounds check hands to a handler in the same function.
pub const BOUNDS_EXCEPTION: &str = "caml_bounds_exception";

/// A unit that backtraces leave out.
fn sourceless(name: &str) -> Unit {
    Unit { trails: Some(Trails::default()), ..Unit::new(name.into()) }
}

/// The startup unit, whose `caml_program` calls the entry of each unit in turn.
pub fn startup_unit(units: &[Symbol]) -> Unit {
    let mut code = Builder::new(Function::new(Name::external(PROGRAM)));
    for &unit in units {
        code.emit(Op::Call(Name::entry(unit)), &[], Rep::Value);
    }
    code.ret(Operand::UNIT);
    let mut unit = sourceless("_startup");
    unit.functions.insert(code.function.name, code.finish());
    unit
}

/// What every program is linked with: the helpers of generic application.
pub fn shared_unit() -> Unit {
    let mut unit = sourceless("_shared");
    let helpers = Helper::all(2..=SHARED_ARITY);
    unit.functions.extend(helpers.map(|helper| (helper.name(), helper.define())));

    let name = Name::external(BOUNDS_EXCEPTION);
    let constructor = Name::external(&format!("{EXCEPTION_PREFIX}Invalid_argument"));
    // The message follows the exception's two fields and its own header.
    let message = Operand::Static(Address { name, words: 3 });
    let mut data = Data::from(Contents::block(0, [constructor.into(), message]));
    data.push(Contents::String(b"index out of bounds".to_vec()));
    unit.data.insert(name, data);
    unit
}
