//! What is known of how a type depends on a parameter, as a set of upper and lower bounds.

use std::ops::{BitAnd, BitOr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variance(pub(crate) u8);

impl Variance {
    /// The parameter does not occur.
    pub const UNUSED: Variance = Variance(0);
    /// May occur in a positive position.
    pub const MAY_POS: Variance = Variance(1);
    /// May occur under an arrow's left or in a mutable place, so it is not generalised.
    pub const MAY_WEAK: Variance = Variance(4);
    /// May occur in a negative position.
    pub const MAY_NEG: Variance = Variance(2 | 4);
    pub const INJECTIVE: Variance = Variance(8);
    /// Surely occurs in a positive position.
    pub const POS: Variance = Variance(16 | 8 | 1);
    /// Surely occurs in a negative position.
    pub const NEG: Variance = Variance(32 | 8 | 4 | 2);
    /// Surely occurs in an invariant position.
    pub const INVARIANT: Variance = Variance(63);
    /// That of an abstract type's unannotated parameter.
    pub const UNKNOWN: Variance = Variance(7);

    /// Each constant includes those that it implies, and this tests for them all.
    pub fn has(self, bound: Variance) -> bool {
        self.0 & bound.0 == bound.0
    }

    pub fn when(self, condition: bool) -> Variance {
        if condition { self } else { Variance::UNUSED }
    }

    /// Whether it may occur positively, and whether negatively.
    pub fn upper(self) -> (bool, bool) {
        (self.has(Self::MAY_POS), self.has(Self::MAY_NEG))
    }

    /// The variance of the same place seen from the left of an arrow.
    pub fn flip(self) -> Variance {
        let swapped = Self::MAY_POS.when(self.has(Self::MAY_NEG))
            | Self::MAY_NEG.when(self.has(Self::MAY_POS))
            | Self::POS.when(self.has(Self::NEG))
            | Self::NEG.when(self.has(Self::POS));
        swapped | Variance(self.0 & (4 | 8))
    }

    /// The variance of a place of variance `inner` within a place of variance `self`.
    pub fn compose(self, inner: Variance) -> Variance {
        if self.has(Self::INVARIANT) && inner.has(Self::INJECTIVE) {
            return Self::INVARIANT;
        }
        let both = |outer_bound, inner_bound| self.has(outer_bound) && inner.has(inner_bound);
        let same = |pos, neg| both(pos, pos) || both(neg, neg);
        let opposite = |pos, neg| both(pos, neg) || both(neg, pos);
        let occurs = |variance: Variance| variance.upper() != (false, false);
        let weak = (self.has(Self::MAY_WEAK) && occurs(inner))
            || (inner.has(Self::MAY_WEAK) && occurs(self));
        let surely = self.has(Self::POS) || self.has(Self::NEG);
        Self::MAY_POS.when(same(Self::MAY_POS, Self::MAY_NEG))
            | Self::MAY_NEG.when(opposite(Self::MAY_POS, Self::MAY_NEG))
            | Self::MAY_WEAK.when(weak)
            | Self::INJECTIVE.when(both(Self::INJECTIVE, Self::INJECTIVE))
            | Self::POS.when(same(Self::POS, Self::NEG))
            | Self::NEG.when(opposite(Self::POS, Self::NEG))
            | Self::INVARIANT.when(surely && inner.has(Self::INVARIANT))
    }

    /// Forgets `MAY_WEAK` on a parameter that is covariant all the same.
    pub fn strengthen(self) -> Variance {
        if self.has(Self::MAY_NEG) { self } else { Variance(self.0 & !Self::MAY_WEAK.0) }
    }
}

impl BitOr for Variance {
    type Output = Variance;

    fn bitor(self, other: Variance) -> Variance {
        Variance(self.0 | other.0)
    }
}

impl BitAnd for Variance {
    type Output = Variance;

    fn bitand(self, other: Variance) -> Variance {
        Variance(self.0 & other.0)
    }
}
