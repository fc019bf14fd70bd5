//! Bound names, made unique by a stamp.

use serde::{Deserialize, Serialize};

use crate::Symbol;

/// A binder of the typed tree or of Lambda, or the name of a compilation unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ident {
    /// Unique within one compilation, and dense; zero for a compilation unit.
    pub stamp: u32,
    pub name: Symbol,
}

impl Ident {
    pub fn unit(name: Symbol) -> Ident {
        Ident { stamp: 0, name }
    }

    pub fn is_unit(self) -> bool {
        self.stamp == 0
    }
}

/// The source of fresh identifiers for one compilation, handed from stage to stage.
#[derive(Clone, Debug, Default)]
pub struct Stamps {
    last: u32,
}

impl Stamps {
    pub fn fresh(&mut self, name: impl Into<Symbol>) -> Ident {
        self.last += 1;
        Ident { stamp: self.last, name: name.into() }
    }

    /// Sets aside the `count` stamps that follow the one returned.
    pub fn reserve(&mut self, count: u32) -> u32 {
        self.last += count;
        self.last - count
    }

    /// A bound on every stamp given so far, for tables indexed by stamp.
    pub fn limit(&self) -> usize {
        self.last as usize + 1
    }
}
