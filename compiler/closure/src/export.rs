//! A unit's IR as its clients read it: a sorted table of definitions, each decoded on demand.
//!
//! The bytes are a `u32` count, then three `u32` offsets for each definition (its name, its
//! body, its end), then the names and bodies.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::ir::*;

/// Larger definitions are of no use to an optimiser, and are left out.
const MAX_OPERATIONS: usize = 3000;
const MAX_DATA_WORDS: usize = 4096;

#[derive(Serialize, Deserialize)]
pub enum Definition<'a> {
    Function(Cow<'a, Function>),
    Data(Cow<'a, Data>),
    /// Under [`Name::trails`].
    Trails(StoredTrails),
}

/// How the optimiser sees other units.
pub trait Imports {
    /// The exports of `unit`, unless it is opaque or has no `.cmx`. An answer makes the unit being
    /// compiled depend on that very `.cmx`.
    fn exports(&mut self, unit: &str) -> Option<Exports>;
}

pub struct Exports {
    file: Cow<'static, [u8]>,
    range: Range<usize>,
}

impl Definition<'_> {
    fn is_of_use(&self) -> bool {
        match self {
            Definition::Function(function) => {
                let is_for_debugger =
                    function.operations().any(|inst| matches!(inst.op, Op::Scope(_)));
                function.inline != Inline::Initializer
                    && !is_for_debugger
                    && function.operations().count() <= MAX_OPERATIONS
            }
            Definition::Trails(_) => true,
            Definition::Data(data) => {
                let words = data.objects.iter().map(|object| object.contents.words());
                words.sum::<usize>() <= MAX_DATA_WORDS
            }
        }
    }
}

pub fn export<'a>(definitions: impl Iterator<Item = (Name, Definition<'a>)>) -> Vec<u8> {
    let mut definitions: Vec<_> =
        definitions.filter(|(_, definition)| definition.is_of_use()).collect();
    definitions.sort_unstable_by_key(|&(name, _)| name);

    let mut table = (definitions.len() as u32).to_le_bytes().to_vec();
    let mut bytes = vec![0; 4 + 12 * definitions.len()];
    for (name, definition) in &definitions {
        table.extend((bytes.len() as u32).to_le_bytes());
        bytes.extend(name.as_str().as_bytes());
        table.extend((bytes.len() as u32).to_le_bytes());
        bytes = postcard::to_extend(definition, bytes).expect("the IR serialises");
        table.extend((bytes.len() as u32).to_le_bytes());
    }
    bytes[..table.len()].copy_from_slice(&table);
    bytes
}

impl Exports {
    /// `range` holds what [`export`] made. Whoever stored it vouches for it with a digest.
    pub fn new(file: Cow<'static, [u8]>, range: Range<usize>) -> Exports {
        Exports { file, range }
    }

    pub fn find(&self, name: Name) -> Option<Definition<'static>> {
        let bytes = self.file.get(self.range.clone())?;
        let (count, rest) = bytes.split_first_chunk::<4>()?;
        let (rows, _) = rest.get(..12 * u32::from_le_bytes(*count) as usize)?.as_chunks::<12>();
        let part = |row: &[u8; 12], index: usize| {
            let offset = |i: usize| u32::from_le_bytes(row.as_chunks::<4>().0[i]) as usize;
            bytes.get(offset(index)..offset(index + 1))
        };
        let wanted = Some(name.as_str().as_bytes());
        let index = rows.binary_search_by(|row| part(row, 0).cmp(&wanted)).ok()?;
        postcard::from_bytes(part(&rows[index], 1)?).ok()
    }
}
