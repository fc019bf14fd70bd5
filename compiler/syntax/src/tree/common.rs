//! Flags, labels, constants and attributes, which every sublanguage uses.

use std::fmt;

use mlc_base::{Span, Spanned, Symbol};

use super::{CoreType, Expression, Pattern, Signature, Structure, StructureItemKind};

pub type Name = Spanned<Symbol>;

/// The name of a module, which is `None` for `_`.
pub type OptionalName = Spanned<Option<Symbol>>;

macro_rules! flags {
    ($($name:ident { $($case:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($case),* }
    )*};
}

flags! {
    RecFlag { Nonrecursive, Recursive }
    DirectionFlag { Upto, Downto }
    PrivateFlag { Private, Public }
    MutableFlag { Immutable, Mutable }
    VirtualFlag { Virtual, Concrete }
    OverrideFlag { Override, Fresh }
    ClosedFlag { Closed, Open }
    Variance { Covariant, Contravariant, NoVariance, Bivariant }
    Injectivity { Injective, NoInjectivity }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum ArgLabel {
    Nolabel,
    Labelled(Symbol),
    Optional(Symbol),
}

impl ArgLabel {
    pub fn name(self) -> Option<Symbol> {
        match self {
            ArgLabel::Nolabel => None,
            ArgLabel::Labelled(name) | ArgLabel::Optional(name) => Some(name),
        }
    }

    pub fn is_optional(self) -> bool {
        matches!(self, ArgLabel::Optional(_))
    }
}

/// As in a type: nothing, `name` or `?name`.
impl fmt::Display for ArgLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ArgLabel::Nolabel => Ok(()),
            ArgLabel::Labelled(name) => write!(f, "{name}"),
            ArgLabel::Optional(name) => write!(f, "?{name}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub kind: ConstantKind,
    pub span: Span,
}

/// Numbers keep their text (sign, base prefix and `_` included), as the type checker converts them.
#[derive(Clone, Debug)]
pub enum ConstantKind {
    Integer {
        text: Box<str>,
        suffix: Option<char>,
    },
    Char(u8),
    /// `span` is that of the contents; `delimiter` is the `id` of `{id|...|id}`.
    String {
        bytes: Box<[u8]>,
        span: Span,
        delimiter: Option<Symbol>,
    },
    Float {
        text: Box<str>,
        suffix: Option<char>,
    },
}

/// `[@name payload]`, with any number of `@`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub payload: Payload,
    pub span: Span,
}

pub type Attributes = Vec<Attribute>;

impl Attribute {
    /// Whether this is the built-in attribute `name`, which may also be spelt `ocaml.name`.
    pub fn is(&self, name: &str) -> bool {
        self.bare_name() == name
    }

    /// Without `ocaml.`.
    pub fn bare_name(&self) -> &'static str {
        let own = self.name.value.as_str();
        own.strip_prefix("ocaml.").unwrap_or(own)
    }
}

/// `[%name payload]`
#[derive(Clone, Debug)]
pub struct Extension {
    pub name: Name,
    pub payload: Payload,
}

#[derive(Clone, Debug)]
pub enum Payload {
    Structure(Structure),
    Signature(Signature),
    Type(Box<CoreType>),
    Pattern(Box<Pattern>, Option<Box<Expression>>),
}

impl Payload {
    pub fn is_empty(&self) -> bool {
        matches!(self, Payload::Structure(items) if items.is_empty())
    }

    /// The expression, if the payload is just one.
    pub fn as_expression(&self) -> Option<&Expression> {
        let Payload::Structure(items) = self else { return None };
        let [item] = items.as_slice() else { return None };
        match &item.kind {
            StructureItemKind::Eval(expression, _) => Some(expression),
            _ => None,
        }
    }

    /// The string, if the payload is just one.
    pub fn as_string(&self) -> Option<&[u8]> {
        self.as_expression()?.as_string()
    }
}
