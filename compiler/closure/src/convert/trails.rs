//! Gives each operation that may raise its place in the source, which then survives inlining.

use mlc_base::{SourceFile, Symbol};

use crate::ir::*;

pub fn mark(unit: &mut Unit, source: &SourceFile) {
    let trails = unit.trails.insert(Trails::default());
    for function in unit.functions.values_mut() {
        let name = match function.inline {
            Inline::Initializer => unit.name,
            _ => Symbol::new(&format!("{}.{}", unit.name, function.name.source_path())),
        };
        for (span, trail) in function.blocks.values_mut().flat_map(Block::trails_mut) {
            if !span.is_none() {
                let [start, end] = [span.start, span.end].map(|offset| source.position(offset));
                *trail = Some(trails.add(SourcePlace::new(name, start, end), None));
            }
        }
    }
}
