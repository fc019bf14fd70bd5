//! The arguments of an application that no parameter has taken yet.

use std::collections::VecDeque;

use mlc_base::{HashMap, Symbol};
use mlc_syntax::{self as syn, ArgLabel};

pub(super) type Written<'a> = (ArgLabel, &'a syn::Expression);

pub(super) struct Pending<'a> {
    /// In source order; `None` once taken.
    arguments: Vec<Option<Written<'a>>>,
    /// The index of the first that is left.
    first: usize,
    /// The indices of those that are left, by label; empty if none has a label.
    by_label: HashMap<Option<Symbol>, VecDeque<usize>>,
}

impl<'a> Pending<'a> {
    pub fn new(written: impl Iterator<Item = Written<'a>>) -> Self {
        let arguments: Vec<_> = written.map(Some).collect();
        let labels = arguments.iter().flatten().map(|(label, _)| label.name());
        let mut by_label: HashMap<_, VecDeque<_>> = HashMap::default();
        if labels.clone().any(|label| label.is_some()) {
            labels
                .zip(0..)
                .for_each(|(label, at)| by_label.entry(label).or_default().push_back(at));
        }
        Pending { arguments, first: 0, by_label }
    }

    /// How many there were, if none had a label.
    pub fn count_if_unlabelled(&self) -> Option<usize> {
        self.by_label.is_empty().then_some(self.arguments.len())
    }

    pub fn first(&self) -> Option<Written<'a>> {
        *self.arguments.get(self.first)?
    }

    /// The index of the first with this label.
    fn position(&self, label: Option<Symbol>) -> Option<usize> {
        if self.by_label.is_empty() {
            return (label.is_none() && self.first < self.arguments.len()).then_some(self.first);
        }
        self.by_label.get(&label)?.front().copied()
    }

    pub fn has(&self, label: Option<Symbol>) -> bool {
        self.position(label).is_some()
    }

    /// Takes the first with this label.
    pub fn take(&mut self, label: Option<Symbol>) -> Option<Written<'a>> {
        let index = self.position(label)?;
        let taken = self.arguments[index].take();
        self.by_label.get_mut(&label).and_then(VecDeque::pop_front);
        self.first += self.arguments[self.first..].iter().take_while(|it| it.is_none()).count();
        taken
    }

    pub fn take_first(&mut self) -> Option<Written<'a>> {
        self.take(self.first()?.0.name())
    }
}
