//! How tightly operators bind, in expressions and in patterns.

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    End,
    Assignment,
    Alias,
    Alternative,
    Comma,
    Or,
    And,
    Comparison,
    Concatenation,
    Attribute,
    Cons,
    Sum,
    Product,
    Power,
    /// A sign, or the application of a function or a constructor.
    Prefix,
    Simple,
}

impl Level {
    /// That of an infix operator.
    pub fn of(operator: &[u8]) -> Level {
        match operator {
            b":=" => Level::Assignment,
            b"|" => Level::Alternative,
            b"or" | b"||" => Level::Or,
            b"&" | b"&&" => Level::And,
            b"::" => Level::Cons,
            b"lsl" | b"lsr" | b"asr" | [b'*', b'*', ..] => Level::Power,
            [b'*' | b'/' | b'%' | b'a'..=b'z', ..] => Level::Product,
            [b'+' | b'-', ..] => Level::Sum,
            [b'@' | b'^', ..] => Level::Concatenation,
            _ => Level::Comparison,
        }
    }

    /// Whether an operator of this level takes its right operand before one of level `next` can.
    pub fn goes_before(self, next: Level) -> bool {
        use Level::{Alternative, Comparison, Product, Sum};
        self > next || self == next && matches!(self, Alternative | Comparison | Sum | Product)
    }
}
