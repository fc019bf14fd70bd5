//! Collects the items of a signature or structure, and removes those that are not exported.
//!
//! A value may always be shadowed; any other name only if an `include` brought it. What is
//! shadowed, or comes from `open struct ... end`, must then vanish from the types of the rest.

use std::ops::Range;

use mlc_base::{Diagnostic, HashMap, HashSet, Ident, Span, Symbol};
use mlc_types::{
    Approximation, Env, Group, Item, ItemKind, Namespace, ROW_SUFFIX, Signature, Subst, Types,
};

use crate::Res;
use crate::inclusion::item_noun;

#[derive(Default)]
pub(super) struct Exports {
    items: Vec<Item>,
    /// The indices of those that are shadowed, or come from an `open`.
    removed: HashSet<usize>,
    names: HashMap<(Namespace, Symbol), Claim>,
    /// The removed items that types can mention.
    hidden: HashMap<Ident, Hiding>,
    /// From `type t := ...` and its kin.
    subst: Option<Subst>,
}

pub(super) struct Exported {
    pub signature: Signature,
    /// If a module is hidden, the signature that still mentions it. Its layout may differ, since an
    /// alias of that module takes no field here, and needs one in `signature`.
    pub with_aliases: Option<Signature>,
}

enum Claim {
    Exclusive(Span),
    /// The items that go when the name is taken again: all three of a class, say.
    Shadowable(Range<usize>),
}

#[derive(Clone, Copy)]
struct Hiding {
    span: Span,
    namespace: Namespace,
    by_open: bool,
}

impl Exports {
    pub(super) fn items(&self) -> Vec<Item> {
        remaining_items(self.items.clone(), &self.removed)
    }

    pub(super) fn declare(&mut self, item: Item, span: Span) -> Res<()> {
        let index = self.items.len();
        let claim = match item.kind {
            ItemKind::Value(_) => Claim::Shadowable(index..index + 1),
            _ => Claim::Exclusive(span),
        };
        self.add(item, claim, span)
    }

    /// Each at the place of its own declaration.
    pub(super) fn declare_all(&mut self, items: impl IntoIterator<Item = Item>) -> Res<()> {
        items.into_iter().try_for_each(|item| {
            let span = item.kind.meta().span;
            self.declare(item, span)
        })
    }

    pub(super) fn include(&mut self, mut items: &[Item], span: Span) -> Res<()> {
        while let Some(first) = items.first() {
            let (together, rest) = items.split_at(first.kind.item_count().min(items.len()));
            let range = self.items.len()..self.items.len() + together.len();
            for item in together {
                self.add(item.clone(), Claim::Shadowable(range.clone()), span)?;
            }
            items = rest;
        }
        Ok(())
    }

    pub(super) fn open(&mut self, items: &[Item], span: Span) {
        for item in items {
            self.items.push(item.clone());
            self.hide(self.items.len() - 1, span, true);
        }
    }

    /// What is applied to all the items at the end. Apply it first to any replacement added to it.
    pub(super) fn substitution(&mut self) -> &mut Subst {
        self.subst.get_or_insert_default()
    }

    fn add(&mut self, item: Item, claim: Claim, span: Span) -> Res<()> {
        let (namespace, name) = (item.kind.namespace(), item.ident.name);
        match self.names.insert((namespace, name), claim) {
            Some(Claim::Exclusive(first)) if !name.ends_with(ROW_SUFFIX) => {
                let message = format!("The {} {name} is defined twice", item_noun(namespace));
                return Err(Diagnostic::error(span, message)
                    .hint("Only values may share a name within a structure or signature.")
                    .note(first, "This is the first definition."));
            }
            Some(Claim::Shadowable(range)) => range.for_each(|index| self.hide(index, span, false)),
            _ => {}
        }
        self.items.push(item);
        Ok(())
    }

    fn hide(&mut self, index: usize, span: Span, by_open: bool) {
        let item = &self.items[index];
        self.removed.insert(index);
        let namespace = item.kind.namespace();
        if !matches!(namespace, Namespace::Value | Namespace::Constructor) {
            self.hidden.insert(item.ident, Hiding { span, namespace, by_open });
        }
    }

    /// `env` has all the items.
    pub(super) fn finish(mut self, types: &mut Types, env: Env) -> Res<Exported> {
        self.items = remaining_items(self.items, &self.removed);
        if let Some(subst) = &self.subst {
            self.items
                .iter_mut()
                .for_each(|item| item.kind = types.substitute_item(subst, &item.kind));
        }
        if self.hidden.is_empty() {
            return Ok(Exported { signature: Signature::new(self.items), with_aliases: None });
        }
        let hidden: HashSet<Ident> = self.hidden.keys().copied().collect();
        let without_hidden = |item| {
            let without = types.eliminate_in_item(env, &hidden, Approximation::Supertype, item);
            without.map_err(|ident| cannot_hide(ident, self.hidden[&ident], item))
        };
        let signature = Signature::new(self.items.iter().map(without_hidden).collect::<Res<_>>()?);
        let hides_module = self.hidden.values().any(|hiding| hiding.namespace == Namespace::Module);
        Ok(Exported { signature, with_aliases: hides_module.then(|| Signature::new(self.items)) })
    }
}

/// The items whose index is not `removed`. The next of its group takes the place of one that is.
pub(super) fn remaining_items(mut items: Vec<Item>, removed: &HashSet<usize>) -> Vec<Item> {
    let (mut index, mut vacant) = (0, None);
    items.retain_mut(|item| {
        if item.group == Group::Next {
            item.group = vacant.unwrap_or(Group::Next);
        }
        let is_removed = removed.contains(&index);
        vacant = (is_removed && !item.is_private_row()).then_some(item.group);
        index += 1;
        !is_removed
    });
    items
}

fn cannot_hide(ident: Ident, hiding: Hiding, user: &Item) -> Box<Diagnostic> {
    let (noun, name) = (item_noun(hiding.namespace), ident.name);
    let (user_noun, user_name) = (item_noun(user.kind.namespace()), user.ident.name);
    let cause = match hiding.by_open {
        true => format!("The {noun} {name} that this open brings is not exported"),
        false => format!("This shadows the included {noun} {name}"),
    };
    Diagnostic::error(hiding.span, format!("{cause}, but the {user_noun} {user_name} needs it"))
        .note(user.kind.meta().span, format!("The {user_noun} {user_name} has no type without it."))
}
