//! Finds what a unit must hold, optimising each function as it is reached.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::rc::Rc;

use mlc_base::IndexSet;
use mlc_closure::*;

use crate::closures;
use crate::passes::{self, Pass};
use crate::program::Program;
use crate::summary::Summary;

/// All that the entry and the module block lead to after the main passes.
pub struct Reachable {
    functions: Vec<Rc<Summary>>,
    data: Vec<Name>,
}

impl Reachable {
    pub fn new(program: &mut Program) -> Reachable {
        let (entry, block) =
            (Name::entry(program.unit.name), Name::module_block(program.unit.name));
        program.optimized(entry);
        resolve_mirrors(&mut program.unit, block);
        let mut names = IndexSet::from_iter([entry, block]);
        if program.options.off {
            names.extend(program.function_names());
            names.sort_unstable();
        }
        let mut reachable = Reachable { functions: Vec::new(), data: Vec::new() };
        let mut visited = 0;
        while let Some(&name) = names.get_index(visited) {
            visited += 1;
            if program.defines(name) {
                let summary = program.optimized_for_closure(name);
                names.extend(summary.function.references());
                reachable.functions.push(summary);
            } else if let Some(data) = program.unit.data.get(&name) {
                names.extend(data.references());
                reachable.data.push(name);
            }
        }
        reachable
    }

    pub fn export(&self, program: &Program) -> Vec<u8> {
        let functions = self.functions.iter().map(|summary| &summary.function);
        let functions = functions.map(|f| (f.name, Definition::Function(Cow::Borrowed(f))));
        let data = self
            .data
            .iter()
            .map(|name| (*name, Definition::Data(Cow::Borrowed(&program.unit.data[name]))));
        let trails = program.unit.trails.as_ref().map(Trails::store).map(Definition::Trails);
        let trails = trails.map(|trails| (Name::trails(program.unit.name), trails));
        export(functions.chain(data).chain(trails))
    }

    /// The unit after the late passes. It holds all that was exported, since clients may name that.
    pub fn into_unit(self, program: &mut Program) -> Unit {
        let mut unit = Unit::new(program.unit.name);
        closures::set_budget(program, program.budget.used_closures);
        let entry = Name::entry(unit.name);
        let mut seldom_called = add(program, &mut unit, [entry].into(), true);
        closures::set_budget(program, program.budget.exported_closures);
        let functions = self.functions.iter().map(|summary| summary.function.name);
        seldom_called.extend(add(program, &mut unit, functions.collect(), true));
        add(program, &mut unit, self.data.into_iter().chain(seldom_called).collect(), false);
        unit.functions.sort_by_cached_key(|_, function| function.span.start);
        unit.trails = program.unit.trails.take();
        unit
    }
}

/// Adds what `pending` leads to. The closures in a module are seldom called, and nor are those that
/// a closure with code of its own holds. While it `specializes`, it stops at them and returns them.
fn add(
    program: &mut Program,
    unit: &mut Unit,
    mut pending: VecDeque<Name>,
    specializes: bool,
) -> Vec<Name> {
    let mut seldom_called = Vec::new();
    let originals = program.unit.data.len();
    while let Some(name) = pending.pop_front() {
        if unit.functions.contains_key(&name) || unit.data.contains_key(&name) {
            continue;
        }
        if program.defines(name) {
            let mut function = program.optimized_for_closure(name).function.clone();
            passes::run_late(program, &mut function);
            pending.extend(function.references());
            unit.functions.insert(name, function);
        } else if let Some(mut data) = program.unit.data.get(&name).cloned() {
            // A copy can lead to new constants without end, as the steps of a sequence do.
            let is_original = program.unit.data.get_index_of(&name) < Some(originals);
            let has_own_code = specializes
                && is_original
                && program.options.enables(Pass::Closures)
                && closures::specialize_static(program, name, &mut data);
            match data.objects[0].contents {
                Contents::Block { .. } if specializes => seldom_called.extend(data.references()),
                Contents::Closure { code, .. } if has_own_code => {
                    pending.push_back(code);
                    seldom_called.extend(data.references());
                }
                _ => pending.extend(data.references()),
            }
            unit.data.insert(name, data);
        }
    }
    seldom_called
}

/// Puts the exports that turned out to be constant straight into the module block.
fn resolve_mirrors(unit: &mut Unit, block: Name) {
    let mut data = std::mem::take(&mut unit.data[&block]);
    for field in data.objects[0].contents.fields_mut() {
        if let Field::Mirror(slot) = *field
            && let Some(constant) = unit.data[&slot].objects[0].contents.constant_field(0)
        {
            *field = Field::Constant(constant);
        }
    }
    unit.data[&block] = data;
}
