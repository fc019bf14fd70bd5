//! Which field of a constructor holds the call that `[@tail_mod_cons]` makes a tail call.

use mlc_base::with_stack;

use crate::{Apply, Lambda, Position, Primitive};

/// The field of a block that is filled last, by a call.
pub struct Hole {
    pub index: usize,
    /// Whether another field has as good a claim.
    pub is_contested: bool,
}

/// How strongly a term asks to be the one that fills a hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    Implicit,
    Annotated,
}

/// `can_fill` tells the calls of functions that have the attribute.
pub fn find_hole(fields: &[Lambda], can_fill: &dyn Fn(&Apply) -> bool) -> Option<Hole> {
    let claims: Vec<Claim> = fields.iter().map(|field| claim(field, can_fill)).collect();
    let (best, index) = claims.iter().copied().zip(0..).max()?;
    (best != Claim::None).then(|| Hole { index, is_contested: claims[..index].contains(&best) })
}

fn claim(term: &Lambda, can_fill: &dyn Fn(&Apply) -> bool) -> Claim {
    if let Lambda::Apply(apply) = term {
        return match apply.tail_call {
            Some(true) if can_fill(apply) => Claim::Annotated,
            None if can_fill(apply) => Claim::Implicit,
            _ => Claim::None,
        };
    }
    let is_block = matches!(term, Lambda::Primitive(Primitive::MakeBlock { .. }, ..));
    let mut best = Claim::None;
    term.visit(|child, position| {
        if is_block || position == Position::Tail {
            best = best.max(with_stack(|| claim(child, can_fill)));
        }
    });
    best
}
