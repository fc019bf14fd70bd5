//! The arguments of an application, or the parts of a tuple pattern, that have no place yet.

use std::collections::VecDeque;

use mlc_base::{HashMap, Symbol};

pub(crate) struct Pending<T> {
    /// In source order, with their labels; `None` once taken.
    items: Vec<Option<(Option<Symbol>, T)>>,
    /// The index of the first that is left.
    first: usize,
    /// The indices of those that are left, by label; empty if none has a label.
    by_label: HashMap<Option<Symbol>, VecDeque<usize>>,
}

impl<T: Copy> Pending<T> {
    pub fn new(written: impl Iterator<Item = (Option<Symbol>, T)>) -> Self {
        let items: Vec<_> = written.map(Some).collect();
        let labels = items.iter().flatten().map(|(label, _)| *label);
        let mut by_label: HashMap<_, VecDeque<_>> = HashMap::default();
        if labels.clone().any(|label| label.is_some()) {
            for (index, label) in labels.enumerate() {
                by_label.entry(label).or_default().push_back(index);
            }
        }
        Pending { items, first: 0, by_label }
    }

    /// How many there were, if none had a label.
    pub fn count_if_unlabelled(&self) -> Option<usize> {
        self.by_label.is_empty().then_some(self.items.len())
    }

    pub fn first(&self) -> Option<T> {
        Some(self.items.get(self.first)?.as_ref()?.1)
    }

    /// The index of the first with this label.
    fn position(&self, label: Option<Symbol>) -> Option<usize> {
        if self.by_label.is_empty() {
            return (label.is_none() && self.first < self.items.len()).then_some(self.first);
        }
        self.by_label.get(&label)?.front().copied()
    }

    pub fn has(&self, label: Option<Symbol>) -> bool {
        self.position(label).is_some()
    }

    /// Takes the first with this label.
    pub fn take(&mut self, label: Option<Symbol>) -> Option<T> {
        let index = self.position(label)?;
        let (_, taken) = self.items[index].take()?;
        self.by_label.get_mut(&label).and_then(VecDeque::pop_front);
        self.first += self.items[self.first..].iter().take_while(|item| item.is_none()).count();
        Some(taken)
    }

    pub fn take_first(&mut self) -> Option<T> {
        self.take(self.items.get(self.first)?.as_ref()?.0)
    }
}
