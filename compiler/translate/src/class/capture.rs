//! The free variables of a term, and their replacement.

use mlc_base::{HashMap, HashSet, Ident, IndexSet};
use mlc_lambda::{Function, Lambda};

fn parameters(function: &Function) -> impl Iterator<Item = Ident> {
    function.parameters.iter().map(|binder| binder.ident)
}

/// In the order of their first use. No identifier is bound twice, so scopes do not matter.
pub(super) fn free_variables<'a>(terms: impl IntoIterator<Item = &'a Lambda>) -> IndexSet<Ident> {
    let (mut used, mut bound) = (IndexSet::default(), HashSet::default());
    let mut visit = |term: &Lambda| match term {
        Lambda::Variable(ident) => _ = used.insert(*ident),
        Lambda::Let(binding) => _ = bound.insert(binding.binder.ident),
        Lambda::Try(attempt) => _ = bound.insert(attempt.exception),
        Lambda::For(repeat) => _ = bound.insert(repeat.index),
        Lambda::Catch(catch) => bound.extend(catch.parameters.iter().map(|binder| binder.ident)),
        Lambda::Function(function) => bound.extend(parameters(function)),
        Lambda::LetRec(group) => {
            for (ident, function) in &group.functions {
                bound.extend(parameters(function).chain([*ident]));
            }
        }
        _ => {}
    };
    terms.into_iter().for_each(|term| term.walk(&mut visit));
    used.retain(|ident| !bound.contains(ident));
    used
}

/// Replaces each variable of the map by what `replace` makes of its entry.
pub(super) fn substitute<T: Copy>(
    term: &mut Lambda,
    map: &HashMap<Ident, T>,
    replace: &impl Fn(T) -> Lambda,
) {
    match term {
        Lambda::Variable(ident) if let Some(&entry) = map.get(ident) => *term = replace(entry),
        _ => term.for_each_child_mut(|child| substitute(child, map, replace)),
    }
}
