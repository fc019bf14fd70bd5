//! The bytes of a section that gimli writes, with the places that the linker fills in.

use gimli::LittleEndian;
use gimli::write::{EndianVec, RelocateWriter, Relocation};

#[derive(Clone)]
pub struct Relocated {
    pub bytes: EndianVec<LittleEndian>,
    pub relocations: Vec<Relocation>,
}

impl Default for Relocated {
    fn default() -> Relocated {
        Relocated { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() }
    }
}

impl RelocateWriter for Relocated {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}
