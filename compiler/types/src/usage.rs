//! How each declaration was used, for the warnings about unused ones.

use std::ops::BitOr;

use mlc_base::Span;

use crate::{List, Meta, Types, Uid};

/// Bits that record how a declaration or an `open` was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage(u8);

impl Usage {
    pub const UNUSED: Usage = Usage(0);
    /// Named; for a constructor, built; for a field, read.
    pub const USED: Usage = Usage(1);
    /// A constructor in a pattern.
    pub const MATCHED: Usage = Usage(2);
    /// A field in a record expression.
    pub const BUILT: Usage = Usage(4);
    pub const MUTATED: Usage = Usage(8);
    pub const EXPORTED: Usage = Usage(16);
    pub const EXPORTED_PRIVATE: Usage = Usage(32);

    /// Whether any of the bits is set.
    pub fn has(self, bits: Usage) -> bool {
        self.0 & bits.0 != 0
    }
}

impl BitOr for Usage {
    type Output = Usage;

    fn bitor(self, other: Usage) -> Usage {
        Usage(self.0 | other.0)
    }
}

impl Types {
    /// A new `Uid`, and no alert.
    pub fn meta(&mut self, span: Span) -> Meta {
        self.usages.push(Usage::UNUSED);
        Meta { span, uid: Uid(self.usages.len() as u32 - 1), alerts: List::new() }
    }

    pub fn mark_used(&mut self, uid: Uid, usage: Usage) {
        self.usages[uid.0 as usize].0 |= usage.0;
    }

    pub fn usage(&self, uid: Uid) -> Usage {
        self.usages[uid.0 as usize]
    }

    /// Forgets, and returns, the uses so far: those inside a recursive definition, say.
    pub fn take_usage(&mut self, uid: Uid) -> Usage {
        std::mem::take(&mut self.usages[uid.0 as usize])
    }
}
