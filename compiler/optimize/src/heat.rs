//! Guesses which functions of a library run often, and so are worth growing: those that recurse,
//! and all that they or a loop lead to.

use std::iter::repeat;

use mlc_base::{HashMap, HashSet};
use mlc_closure::*;

use crate::program::Program;
use crate::summary::Summary;

/// What a function names outside its cold paths, each with whether that is in a loop.
fn references(raw: &Summary) -> impl Iterator<Item = (Name, bool)> {
    let warm = raw.function.blocks.iter().filter(|(id, _)| !raw.places[*id].is_cold);
    warm.flat_map(|(id, block)| block.references().zip(repeat(raw.places[id].in_loop)))
}

impl Program<'_> {
    fn named_by(&self, name: Name) -> Vec<(Name, bool)> {
        let in_code = self.raw_function(name).into_iter().flat_map(references);
        let in_data = self.unit.data.get(&name).into_iter().flat_map(Data::references);
        in_code.chain(in_data.map(|name| (name, false))).collect()
    }

    /// Peels off what nothing that is left names. A cycle never goes, nor what a loop names.
    pub fn find_hot(&self) -> HashSet<Name> {
        let names = self.function_names().chain(self.unit.data.keys().copied());
        let graph: HashMap<Name, _> = names.map(|name| (name, self.named_by(name))).collect();
        let mut users = HashMap::<Name, usize>::default();
        graph.values().flatten().for_each(|&(name, _)| *users.entry(name).or_default() += 1);

        let mut peeled: Vec<&Name> = graph.keys().filter(|it| !users.contains_key(it)).collect();
        while let Some(user) = peeled.pop() {
            let named = graph.get(user).into_iter().flatten();
            for (name, _) in named.filter(|(_, in_loop)| !in_loop) {
                let left = users.get_mut(name).expect("it was counted");
                *left -= 1;
                peeled.extend((*left == 0).then_some(name));
            }
        }
        users.into_iter().filter(|&(_, left)| left > 0).map(|(name, _)| name).collect()
    }

    pub fn is_hot(&self, function: Name) -> bool {
        self.hot.as_ref().is_none_or(|hot| hot.contains(&function))
    }

    /// Notes that a function has turned out to be hot, with all that it leads to.
    pub fn heat(&mut self, function: Name) {
        let mut pending = vec![function];
        while let Some(name) = pending.pop() {
            if self.hot.as_mut().is_some_and(|hot| hot.insert(name)) {
                pending.extend(self.named_by(name).into_iter().map(|(name, _)| name));
            }
        }
    }
}
