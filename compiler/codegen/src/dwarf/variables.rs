//! Parameters, top-level values, and a lexical block for each local variable.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use gimli::DwTag;
use gimli::write::{self, Address, AttributeValue, Expression, RangeList, UnitEntryId};
use mlc_abi::value::WORD;
use mlc_base::{Ident, IndexMap};
use mlc_closure::{Field, Function, Local, Operand, Unit};

use super::{Layout, Writer};
use crate::code::Code;

impl Writer<'_> {
    pub fn variables(&mut self, entry: UnitEntryId, function: &Function, code: &Code, at: Address) {
        let extents = extents(function, code);
        let mut blocks = SecondaryMap::<Local, Option<UnitEntryId>>::new();
        for (local, variable) in &function.locals {
            let outer = variable.outer.and_then(|outer| blocks[outer]).unwrap_or(entry);
            let (parent, tag) = match &extents[local][..] {
                _ if variable.is_parameter => (entry, gimli::DW_TAG_formal_parameter),
                [] => continue,
                extent => (self.lexical_block(outer, at, extent), gimli::DW_TAG_variable),
            };
            blocks[local] = Some(parent);
            let mut value = Expression::new();
            value.op_fbreg(i64::from(variable.slot) * WORD as i64 - i64::from(code.first_slot));
            value.op_deref();
            self.variable(parent, tag, variable.ident, value);
        }
    }

    /// Of those with one name, only the last is shown.
    pub fn globals(&mut self, unit: &Unit, function: &Function, first_symbol: usize) {
        let last: IndexMap<_, _> = function.globals.iter().map(|it| (it.0.name, *it)).collect();
        for (ident, field) in last.into_values() {
            let (name, words) = match field {
                Field::Mirror(slot) => (slot, 0),
                Field::Constant(Operand::Static(address)) => (address.name, address.words),
                Field::Constant(Operand::Word(word)) => {
                    let mut value = Expression::new();
                    value.op_consts(word);
                    self.global(ident, value);
                    continue;
                }
                _ => continue,
            };
            let Some(index) = unit.data.get_index_of(&name) else { continue };
            let (symbol, addend) = (first_symbol + index, WORD as i64 * i64::from(words));
            let mut value = Expression::new();
            value.op_addr(Address::Symbol { symbol, addend });
            if matches!(field, Field::Mirror(_)) {
                value.op_deref();
            }
            self.global(ident, value);
        }
    }

    fn global(&mut self, ident: Ident, value: Expression) {
        let entry = self.variable(self.dwarf.unit.root(), gimli::DW_TAG_variable, ident, value);
        self.set(entry, gimli::DW_AT_external, AttributeValue::FlagPresent);
    }

    /// `value` computes the word that the variable holds.
    fn variable(
        &mut self,
        parent: UnitEntryId,
        tag: DwTag,
        ident: Ident,
        mut value: Expression,
    ) -> UnitEntryId {
        let ty = &self.types.all.expect("only described variables are kept").variables[&ident];
        let steps: &[_] = match ty.layout {
            Layout::Int | Layout::Char | Layout::Constants(_) => {
                &[gimli::DW_OP_lit1, gimli::DW_OP_shra, gimli::DW_OP_stack_value]
            }
            Layout::Float => &[],
            Layout::String | Layout::Other => &[gimli::DW_OP_stack_value],
        };
        steps.iter().for_each(|&step| value.op(step));
        let (entry, target) = (self.named(parent, tag, &ident.name), self.value_type(ty));
        self.set(entry, gimli::DW_AT_type, AttributeValue::UnitRef(target));
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(value));
        entry
    }

    fn lexical_block(
        &mut self,
        parent: UnitEntryId,
        address: Address,
        extent: &[Range<u32>],
    ) -> UnitEntryId {
        let mut ranges = vec![write::Range::BaseAddress { address }];
        ranges.extend(extent.iter().map(|range| write::Range::OffsetPair {
            begin: range.start.into(),
            end: range.end.into(),
        }));
        let ranges = self.dwarf.unit.ranges.add(RangeList(ranges));
        let block = self.dwarf.unit.add(parent, gimli::DW_TAG_lexical_block);
        self.set(block, gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
        block
    }
}

/// The addresses at which each variable is in scope.
fn extents(function: &Function, code: &Code) -> SecondaryMap<Local, Vec<Range<u32>>> {
    let mut extents = SecondaryMap::<Local, Vec<Range<u32>>>::new();
    let mut previous_end = 0;
    for (range, site) in &code.sites {
        for local in std::iter::successors(site.scope, |&local| function.locals[local].outer) {
            match extents[local].last_mut() {
                Some(last) if last.end == previous_end => last.end = range.end,
                _ => extents[local].push(range.clone()),
            }
        }
        previous_end = range.end;
    }
    extents
}
