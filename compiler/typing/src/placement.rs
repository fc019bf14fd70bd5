//! Built-in attributes that stand where they have no effect, are malformed, or are repeated.

use mlc_base::{HashSet, IndexMap, Span, Warning, WarningSettings};
use mlc_syntax::{Attribute, Expression, ExpressionKind, ModuleExpr, ModuleExprKind};

use crate::Typer;

/// What an attribute is attached to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Function,
    /// The function of an application.
    Callee,
    /// The type of a parameter or result of an `external`, or any other type.
    Type,
    /// Of anything that has a name, or of the unit.
    Declaration,
    TypeDeclaration,
    Constructor,
    Field,
    External,
    /// Any place where none of the attributes in `PLACES` means anything.
    Other,
}

/// The attributes that mean something only in some places.
const PLACES: [(&str, &[Place]); 20] = [
    ("inline", &[Place::Function]),
    ("local", &[Place::Function]),
    ("poll", &[Place::Function]),
    ("specialise", &[Place::Function]),
    ("tail_mod_cons", &[Place::Function]),
    ("inlined", &[Place::Callee]),
    ("specialised", &[Place::Callee]),
    ("tailcall", &[Place::Callee]),
    ("unrolled", &[Place::Callee]),
    ("boxed", &[Place::TypeDeclaration]),
    ("immediate", &[Place::TypeDeclaration]),
    ("immediate64", &[Place::TypeDeclaration]),
    ("unboxed", &[Place::TypeDeclaration, Place::External, Place::Type]),
    ("untagged", &[Place::External, Place::Type]),
    ("noalloc", &[Place::External]),
    ("deprecated", &[Place::Declaration]),
    ("alert", &[Place::Declaration]),
    ("atomic", &[Place::Field]),
    ("deprecated_mutable", &[Place::Field]),
    ("warn_on_literal_pattern", &[Place::Constructor]),
];

/// The words that an attribute takes, if it is not left bare.
const WORDS: [(&str, &[&str]); 7] = [
    ("inline", &["always", "never", "hint"]),
    ("inlined", &["always", "never", "hint"]),
    ("local", &["always", "never", "maybe"]),
    ("poll", &["error"]),
    ("specialise", &["always", "never"]),
    ("specialised", &["always", "never"]),
    ("tailcall", &["true", "false"]),
];

/// By the span of an attribute's name. One may be met in several places, and any of them will do.
#[derive(Default)]
pub(crate) struct Placements {
    misplaced: IndexMap<Span, (&'static str, WarningSettings)>,
    accepted: HashSet<Span>,
    /// Set if no code is to be made, which is all that these attributes bear on.
    pub is_ignored: bool,
}

fn places_of(name: &str) -> Option<&'static [Place]> {
    PLACES.iter().find(|(other, _)| *other == name).map(|(_, places)| *places)
}

/// `[@alert "-name"]` is a setting, and libraries such as Base write `[@local]` on types and
/// patterns for a compiler that allocates on the stack.
fn has_other_meaning(attribute: &Attribute) -> bool {
    attribute.is("local") || attribute.is("alert") && attribute.payload.as_string().is_some()
}

/// The one name or constructor that an attribute holds.
pub(crate) fn payload_word(attribute: &Attribute) -> Option<&'static str> {
    match &attribute.payload.as_expression()?.kind {
        ExpressionKind::Ident(word) | ExpressionKind::Construct(word, None) => {
            Some(word.value.as_ident()?.as_str())
        }
        _ => None,
    }
}

/// The place of the attributes of an expression, or of the binding that it is the value of.
pub(crate) fn place_of(mut expression: &Expression) -> Place {
    use ExpressionKind::*;
    loop {
        expression = match &expression.kind {
            Constraint(inner, _) | Coerce(inner, ..) | Newtype(_, inner) | Open(_, inner) => inner,
            Function(..) => return Place::Function,

            _ => return Place::Other,
        }
    }
}

/// The same for a module expression.
pub(crate) fn place_of_module(mut module: &ModuleExpr) -> Place {
    while let ModuleExprKind::Constraint(inner, _) = &module.kind {
        module = inner;
    }
    if matches!(module.kind, ModuleExprKind::Functor(..)) { Place::Function } else { Place::Other }
}

impl Typer {
    pub(crate) fn check_placement(&mut self, attributes: &[Attribute], place: Place) {
        if self.placements.is_ignored {
            return;
        }
        for (index, attribute) in attributes.iter().enumerate() {
            let name = attribute.bare_name();
            let Some(places) = places_of(name) else { continue };
            let span = attribute.name.span;
            if places.contains(&place) {
                if self.placements.accepted.insert(span) {
                    self.check_payload(attribute, name, &attributes[..index]);
                }
            } else if !has_other_meaning(attribute) {
                let settings = self.reporter.settings.clone();
                self.placements.misplaced.entry(span).or_insert((name, settings));
            }
        }
    }

    /// Annotations around the function of an application hide none of its attributes.
    pub(crate) fn check_callee_placement(&mut self, mut callee: &Expression) {
        use ExpressionKind::*;
        self.check_placement(&callee.attributes, Place::Callee);
        while let Constraint(inner, _) | Coerce(inner, ..) | Newtype(_, inner) = &callee.kind {
            self.check_placement(&inner.attributes, Place::Callee);
            callee = inner;
        }
    }

    /// The same for a functor that is applied.
    pub(crate) fn check_functor_placement(&mut self, mut functor: &ModuleExpr) {
        self.check_placement(&functor.attributes, Place::Callee);
        while let ModuleExprKind::Constraint(inner, _) = &functor.kind {
            self.check_placement(&inner.attributes, Place::Callee);
            functor = inner;
        }
    }

    fn check_payload(&mut self, attribute: &Attribute, name: &str, earlier: &[Attribute]) {
        let Some((_, words)) = WORDS.iter().find(|(other, _)| *other == name) else { return };
        let span = attribute.name.span;
        let is_bare = attribute.payload.is_empty();
        if earlier.iter().any(|other| other.is(name)) {
            let message = format!("this is a second [@{name}], and only the first one counts.");
            self.warn_later(span, Warning::DuplicatedAttribute, message);
        } else if !is_bare && !payload_word(attribute).is_some_and(|word| words.contains(&word)) {
            let message = format!("[@{name}] takes nothing, or one of: {}.", words.join(", "));
            self.warn_later(span, Warning::AttributePayload, message);
        }
    }

    pub(crate) fn report_misplaced_attributes(&mut self) {
        let Placements { mut misplaced, accepted, .. } = std::mem::take(&mut self.placements);
        misplaced.retain(|span, _| !accepted.contains(span));
        misplaced.sort_keys();
        for (span, (name, settings)) in misplaced {
            let message = format!("the attribute {name} has no effect here.{}", advice(name));
            self.with_warnings(settings, |typer| {
                typer.warn(span, Warning::MisplacedAttribute, message);
            });
        }
    }
}

fn advice(name: &str) -> String {
    match places_of(name).and_then(<[Place]>::first) {
        Some(Place::Function) => format!("\nIt goes on a function: let[@{name}] f x = ..."),
        Some(Place::Callee) => format!("\nIt goes on the function of a call: (f [@{name}]) x"),
        Some(Place::TypeDeclaration | Place::External) => {
            format!("\nIt goes after a declaration, with two @: [@@{name}]")
        }
        _ => String::new(),
    }
}
