//! Parameters, and a lexical block for each local variable.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use gimli::write::{self, Address, AttributeValue, Expression, RangeList, UnitEntryId};
use mlc_abi::value::WORD;
use mlc_closure::{Function, Local, Variable};

use super::{Layout, Writer};
use crate::code::Code;

impl Writer<'_> {
    pub fn variables(&mut self, entry: UnitEntryId, function: &Function, code: &Code, at: Address) {
        let Some(types) = self.types.all else { return };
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
            let ty = &types.variables[&variable.ident];
            let (entry, target) =
                (self.named(parent, tag, &variable.ident.name), self.value_type(ty));
            let location = location(variable, &ty.layout, code);
            self.set(entry, gimli::DW_AT_type, AttributeValue::UnitRef(target));
            self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
        }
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

fn location(variable: &Variable, layout: &Layout, code: &Code) -> Expression {
    let mut location = Expression::new();
    location.op_fbreg(i64::from(variable.slot) * WORD as i64 - i64::from(code.first_slot));
    let steps: &[_] = match layout {
        Layout::Int | Layout::Char | Layout::Constants(_) => {
            &[gimli::DW_OP_deref, gimli::DW_OP_lit1, gimli::DW_OP_shra, gimli::DW_OP_stack_value]
        }
        Layout::Float => &[gimli::DW_OP_deref],
        Layout::String | Layout::Other => &[],
    };
    steps.iter().for_each(|&step| location.op(step));
    location
}
