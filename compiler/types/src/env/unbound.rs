//! The error for a name that is not bound, and the guesses at what was meant.

use mlc_base::{Diagnostic, Span, Symbol};
use mlc_syntax::Longident;

use super::Binding;
use crate::*;

/// Where to look for a value that is written without its module.
const COMMON_MODULES: [&str; 8] =
    ["List", "String", "Array", "Printf", "Option", "Hashtbl", "Char", "Fun"];

/// Names from other languages.
const FOREIGN_NAMES: [(&[&str], &str); 8] = [
    (&["//", "/*"], "A comment is written (* ... *)."),
    (&["==="], "Equality is written =."),
    (&["%"], "The remainder is written \"mod\"."),
    (&["++"], "Strings are joined with ^, and lists with @."),
    (&["+=", "-="], "A reference is changed with :=, as in r := !r + 1."),
    (&["null", "nil"], "A value that may be missing is an option: None or Some x."),
    (&["return"], "A function gives the value of its last expression, with no \"return\"."),
    (&["elif", "elsif"], "Write \"else if\"."),
];

impl Types {
    /// "Unbound value x", with its hint.
    pub fn unbound(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: &Longident,
        span: Span,
    ) -> Box<Diagnostic> {
        let last = name.last();
        let prefix = match name {
            Longident::Dot(prefix, _) => format!("{}.", prefix.value),
            _ => String::new(),
        };
        let is_word = last.chars().all(|c| c.is_alphanumeric() || "_'".contains(c));
        let shown = match namespace {
            Namespace::Value if !is_word => format!("{prefix}( {last} )"),
            _ => name.to_string(),
        };
        let mut error = Diagnostic::error(span, format!("Unbound {} {shown}", namespace.noun()));
        let known = self.names_beside(env, namespace, name);
        let misspelling =
            mlc_base::did_you_mean_after(&prefix, &last, known.iter().map(|name| name.as_str()));
        error.hints.extend(match name {
            Longident::Ident(_) => self
                .other_meaning(env, namespace, last)
                .or(misspelling)
                .or_else(|| self.in_common_modules(env, namespace, last)),
            _ => misspelling.or_else(|| self.functor_hint(env, name, &prefix)),
        });
        error
    }

    /// The names that could stand in the place of the last part of `name`.
    fn names_beside(&mut self, env: Env, namespace: Namespace, name: &Longident) -> Vec<Symbol> {
        let mut known = Vec::new();
        let mut add =
            |(own, name): (Namespace, Symbol)| known.extend((own == namespace).then_some(name));
        if let Longident::Dot(prefix, _) = name {
            let structure = self.lookup_structure(env, prefix);
            structure.iter().flat_map(|s| s.layout.index.keys()).copied().for_each(add);
            return known;
        }
        let mut frame = self.scopes.frame(env);
        while frame.depth > 0 {
            match &frame.binding {
                Binding::Open(structure, _) => {
                    structure.layout.index.keys().copied().for_each(&mut add)
                }
                binding => binding.for_each_name(&mut add),
            }
            frame = self.scopes.frame(frame.parent);
        }
        if namespace == Namespace::Module {
            known.extend(self.units.loader.unit_names());
        }
        known
    }

    /// What the name means in another namespace, or in another language.
    fn other_meaning(&mut self, env: Env, namespace: Namespace, name: Symbol) -> Option<String> {
        let (other, advice) = match namespace {
            Namespace::Module => (Namespace::ModuleType, "which has no components of its own"),
            Namespace::ModuleType => (Namespace::Module, "whose type is \"module type of\" it"),
            Namespace::Constructor => {
                (Namespace::Module, "which is a value only as (module M : S)")
            }
            Namespace::Class => (Namespace::ClassType, "which makes no objects"),
            Namespace::Value => {
                let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&&*name));
                return foreign.map(|(_, hint)| hint.to_string());
            }
            _ => return None,
        };
        self.resolve_name(env, other, name)?;
        Some(format!("{name} is a {}, {advice}.", other.noun()))
    }

    fn in_common_modules(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: Symbol,
    ) -> Option<String> {
        if namespace != Namespace::Value {
            return None;
        }
        let mut has_it = |module: &str| {
            let module = self.resolve_name(env, Namespace::Module, module.into())?;
            self.structure_at(env, module)?.indices(namespace, name).first().copied()
        };
        let modules = COMMON_MODULES.into_iter().filter(|module| has_it(module).is_some());
        let meant: Vec<_> = modules.take(3).map(|module| format!("{module}.{name}")).collect();
        (!meant.is_empty()).then(|| format!("Did you mean {}?", meant.join(" or ")))
    }

    /// For `Set.empty` and its kin.
    fn functor_hint(&mut self, env: Env, name: &Longident, prefix: &str) -> Option<String> {
        let Longident::Dot(module, _) = name else { return None };
        let structure = self.lookup_structure(env, module).ok()?;
        let has_values = structure.layout.index.keys().any(|key| key.0 == Namespace::Value);
        let has_functor = !structure.indices(Namespace::Module, "Make".into()).is_empty();
        (has_functor && !has_values)
            .then(|| format!("Apply its functor first: module M = {prefix}Make (...)."))
    }
}
