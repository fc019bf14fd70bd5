//! Fills in the module blocks that the unit's code uses as values. See [`Name::publisher`].

use mlc_base::IndexSet;
use mlc_closure::*;

pub fn add_publishers(unit: &mut Unit) {
    let own_block = Name::module_block(unit.name);
    let in_code = unit.functions.values().flat_map(Function::references);
    let named = in_code.chain(unit.data.values().flat_map(Data::references));
    let used: IndexSet<_> = named.filter_map(Name::as_module_block).collect();

    let entry = &mut unit.functions[&Name::entry(unit.name)];
    let calls = used.into_iter().filter(|&other| other != unit.name).map(|other| {
        Inst::new(Op::Call(Name::publisher(other)), &[], &[entry.reps.push(Rep::Word)])
    });
    let calls: Vec<Inst> = calls.collect();
    entry.blocks[BlockId::ENTRY].insts.splice(0..0, calls);

    let mut code = Builder::new(Function::new(Name::publisher(unit.name)));
    for (index, field) in unit.data[&own_block].objects[0].contents.fields().iter().enumerate() {
        if let Field::Mirror(slot) = *field {
            let args = [Operand::Word(index as i64), code.field(slot.into(), 0, Rep::Value)];
            code.emit(Op::Initialize { object: own_block, mutable: false }, &args, Rep::Value);
        }
    }
    code.ret(Operand::UNIT);
    unit.functions.insert(code.function.name, code.finish());
}
