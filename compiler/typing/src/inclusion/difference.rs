//! Why a module type is not included in another, and how that is put.

use mlc_base::{Diagnostic, HashMap, IndexSet, Span, Symbol, did_you_mean};
use mlc_types::{Env, Item, Meta, ModuleType, Namespace};

use super::Inclusion;
use super::signatures::Provided;

/// The one item at fault.
pub(crate) struct Difference {
    explanation: String,
    /// The enclosing modules, module types and functor parts, innermost first.
    within: Vec<String>,
    notes: Vec<(Span, &'static str)>,
}

/// Of the enclosing modules, or of the other items that are missing.
const MOST_LISTED: usize = 10;

pub(super) type Outcome<T> = Result<T, Box<Difference>>;

pub(super) fn difference(explanation: String) -> Box<Difference> {
    Box::new(Difference { explanation, within: Vec::new(), notes: Vec::new() })
}

impl Difference {
    pub(super) fn within(mut self: Box<Self>, place: String) -> Box<Self> {
        self.within.push(place);
        self
    }

    pub(super) fn note(mut self: Box<Self>, meta: &Meta, text: &'static str) -> Box<Self> {
        self.notes.extend((!meta.span.is_none()).then_some((meta.span, text)));
        self
    }

    pub(crate) fn to_error(&self, span: Span, headline: &str) -> Box<Diagnostic> {
        let mut places: Vec<&str> = self.within.iter().rev().map(String::as_str).collect();
        if places.len() > MOST_LISTED {
            places.splice(1..places.len() + 2 - MOST_LISTED, ["..."]);
        }
        let context = match places.is_empty() {
            true => String::new(),
            false => format!("In {}:\n", places.join(", in ")),
        };
        let error = Diagnostic::error(span, format!("{headline}\n{context}{}", self.explanation));
        self.notes.iter().fold(error, |error, &(span, text)| error.note(span, text))
    }
}

/// What messages call an item of a signature.
pub(crate) fn item_noun(namespace: Namespace) -> &'static str {
    match namespace {
        Namespace::Type => "type",
        Namespace::Constructor => "extension constructor",
        _ => namespace.noun(),
    }
}

pub(crate) fn indented(text: &str) -> String {
    format!("  {}", text.trim_end().replace('\n', "\n  "))
}

impl Inclusion<'_> {
    pub(super) fn module_types_differ(
        &mut self,
        env: Env,
        a: &ModuleType,
        b: &ModuleType,
    ) -> Box<Difference> {
        if let &ModuleType::Alias(path) = b
            && !self.types.is_aliasable(env, path)
        {
            let name = self.types.show_path(env, Namespace::Module, path);
            return difference(format!(
                "An alias of {name} is required, but that module can have none."
            ));
        }
        let [found, expected] = [a, b].map(|ty| indented(&self.types.show_module_type(env, ty)));
        difference(format!("The module type\n{found}\nis not included in\n{expected}"))
    }

    pub(super) fn missing(
        &mut self,
        env: Env,
        provided: &HashMap<(Namespace, Symbol), Provided>,
        expected: &[Item],
        key: (Namespace, Symbol),
    ) -> Box<Difference> {
        let item = expected.iter().find(|item| (item.kind.namespace(), item.ident.name) == key);
        let item = item.expect("a private row is followed by its type");
        let (noun, name) = (item_noun(key.0), key.1);
        let env = self.types.add_items(env, expected);
        let shown = indented(&self.types.show_item(env, item));
        let mut explanation = format!("The {noun} {name} is required but not provided:\n{shown}");
        let wanted: IndexSet<_> =
            expected.iter().map(|item| (item.kind.namespace(), item.ident.name)).collect();
        let others = wanted
            .iter()
            .filter(|&other| *other != key && other.0 == key.0 && !provided.contains_key(other));
        let others: Vec<&str> = others.map(|other| other.1.as_str()).take(MOST_LISTED).collect();
        if !others.is_empty() {
            explanation += &format!("\nAlso missing: {}", others.join(", "));
        }
        let spare = provided.keys().filter(|&own| own.0 == key.0 && !wanted.contains(own));
        if let Some(hint) = did_you_mean(&name, spare.map(|own| own.1.as_str())) {
            explanation += &format!("\nThe module has a name like it. {hint}");
        }
        difference(explanation).note(item.kind.meta(), "It is required here.")
    }

    pub(crate) fn items_differ(
        &mut self,
        env: Env,
        found: &Item,
        expected: &Item,
        reason: String,
    ) -> Box<Difference> {
        let [own, other] = [found, expected].map(|item| indented(&self.types.show_item(env, item)));
        difference(format!("The declaration\n{own}\nis not included in\n{other}\n{reason}"))
            .note(expected.kind.meta(), "This is what is expected.")
            .note(found.kind.meta(), "This is what is provided.")
    }
}
