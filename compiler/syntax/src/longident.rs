//! Possibly qualified names, as written in the source.

use std::fmt;

use mlc_base::{Span, Spanned, Symbol, with_stack};

/// A long identifier with its place.
pub type Lid = Spanned<Longident>;

/// `x`, `M.x` or `F(M)`. Equality ignores the spans of the parts.
#[derive(Clone, Debug)]
pub enum Longident {
    Ident(Symbol),
    Dot(Box<Lid>, Spanned<Symbol>),
    Apply(Box<Lid>, Box<Lid>),
}

impl Longident {
    /// `A.B.c` from `["A", "B", "c"]`, with every part at `span`.
    pub fn from_parts(parts: &[&str], span: Span) -> Lid {
        let (first, rest) = parts.split_first().expect("a name has at least one part");
        let root = Spanned { value: Longident::Ident(Symbol::new(first)), span };
        rest.iter().fold(root, |prefix, part| {
            let name = Spanned { value: Symbol::new(part), span };
            Spanned { value: Longident::Dot(Box::new(prefix), name), span }
        })
    }

    /// The final name; that of the argument, for an application.
    pub fn last(&self) -> Symbol {
        match self {
            Longident::Ident(name) => *name,
            Longident::Dot(_, name) => name.value,
            Longident::Apply(_, argument) => argument.value.last(),
        }
    }

    /// The name, if it is not qualified.
    pub fn as_ident(&self) -> Option<Symbol> {
        match self {
            Longident::Ident(name) => Some(*name),
            _ => None,
        }
    }

    /// Whether this is exactly the unqualified `name`.
    pub fn is(&self, name: &str) -> bool {
        self.as_ident().is_some_and(|ident| ident == name)
    }
}

impl PartialEq for Longident {
    fn eq(&self, other: &Longident) -> bool {
        use Longident::{Apply, Dot, Ident};
        with_stack(|| match (self, other) {
            (Ident(a), Ident(b)) => a == b,
            (Dot(m, a), Dot(n, b)) => a.value == b.value && m.value == n.value,
            (Apply(f, a), Apply(g, b)) => f.value == g.value && a.value == b.value,
            _ => false,
        })
    }
}

impl Eq for Longident {}

impl fmt::Display for Longident {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        with_stack(|| match self {
            Longident::Ident(name) => f.write_str(name),
            Longident::Dot(prefix, name) => write!(f, "{}.{}", prefix.value, name.value),
            Longident::Apply(functor, arg) => write!(f, "{}({})", functor.value, arg.value),
        })
    }
}
