//! The meanings of the name of a constructor or a record field, which many types may share.

use std::rc::Rc;

use mlc_base::{HashMap, Span};
use mlc_syntax::Longident;

use super::Entry;
use super::lookup::{Place, Places};
use crate::*;

/// One meaning of a constructor's or label's name. Pass the chosen one's `open` to `mark_used`.
#[derive(Clone, Debug)]
pub struct Candidate<T> {
    pub value: T,
    /// The `open` that brought it in scope, or `Uid::NONE`.
    pub open: Uid,
    /// Whether that `open` hides another meaning.
    pub shadows: bool,
}

/// Which of the meanings of a name are sought.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// At least this many, if there are as many.
    Latest(usize),
    /// The latest of all, and the latest in each of these types or in a re-export of it.
    InTypes(&'a [Path]),
}

/// The meanings of one name, by type.
pub(super) struct Namesakes {
    /// Latest first. The first place decides all the others.
    places: Places,
    /// By `Types::original_type`, the index of the first place.
    by_type: HashMap<Path, usize>,
}

impl Types {
    /// Latest first, and none marked as used. Empty if only the last name is unbound.
    pub fn constructor_candidates(
        &mut self,
        env: Env,
        name: &Longident,
        wanted: Wanted,
    ) -> Lookup<Vec<Candidate<Rc<Constructor>>>> {
        self.candidates(env, (Namespace::Constructor, name), wanted, |types, entry| match entry {
            Entry::Type(entry) => entry.constructor(types, name.last()),
            Entry::Extension(constructor) => Some(constructor),
            _ => None,
        })
    }

    pub fn label_candidates(
        &mut self,
        env: Env,
        name: &Longident,
        wanted: Wanted,
    ) -> Lookup<Vec<Candidate<Label>>> {
        self.candidates(env, (Namespace::Label, name), wanted, |types, entry| match entry {
            Entry::Type(entry) => entry.label(types, name.last()),
            _ => None,
        })
    }

    /// The latest constructor of that name; it is not marked as used.
    pub fn lookup_constructor(
        &mut self,
        env: Env,
        name: &Longident,
        span: Span,
    ) -> Lookup<Candidate<Rc<Constructor>>> {
        let latest = self.constructor_candidates(env, name, Wanted::Latest(2))?.into_iter().next();
        latest.ok_or_else(|| self.unbound(env, Namespace::Constructor, name, span))
    }

    fn candidates<T>(
        &mut self,
        env: Env,
        (namespace, name): (Namespace, &Longident),
        wanted: Wanted,
        member: impl Fn(&mut Types, Entry) -> Option<T>,
    ) -> Lookup<Vec<Candidate<T>>> {
        let places = match wanted {
            Wanted::Latest(limit) => self.places_of(env, namespace, name, limit)?,
            Wanted::InTypes(owners) => self.places_in_types(env, namespace, name, owners)?,
        };
        let outermost = places.last().map(|place| self.open_of(place));
        let candidate = |place: &Place| {
            let (entry, open) = (self.entry_at(place)?, self.open_of(place));
            let shadows = open != Uid::NONE && Some(open) != outermost;
            Some(Candidate { value: member(self, entry)?, open, shadows })
        };
        Ok(places.iter().filter_map(candidate).collect())
    }

    fn places_in_types(
        &mut self,
        env: Env,
        namespace: Namespace,
        name: &Longident,
        owners: &[Path],
    ) -> Lookup<Places> {
        let key = (namespace, name.last());
        let Some(latest) = self.places_of(env, namespace, name, 1)?.into_iter().next() else {
            return Ok(Places::new());
        };
        let namesakes = match self.scopes.namesakes.remove(&key) {
            Some(known) if known.places[0] == latest => known,
            _ => self.namesakes(env, namespace, name)?,
        };
        let index_of = |&owner| namesakes.by_type.get(&self.original_type(env, owner)).copied();
        let mut indices: Vec<usize> = owners.iter().filter_map(index_of).chain([0]).collect();
        indices.sort();
        indices.dedup();
        let places = indices.into_iter().map(|index| namesakes.places[index].clone()).collect();
        self.scopes.namesakes.insert(key, namesakes);
        Ok(places)
    }

    fn namesakes(&mut self, env: Env, namespace: Namespace, name: &Longident) -> Lookup<Namesakes> {
        let places = self.places_of(env, namespace, name, usize::MAX)?;
        let mut by_type = HashMap::default();
        for (index, place) in places.iter().enumerate() {
            let owner = match self.entry_at(place) {
                Some(Entry::Type(entry)) => entry.path,
                Some(Entry::Extension(constructor)) => constructor.type_path,
                _ => continue,
            };
            by_type.entry(self.original_type(env, owner)).or_insert(index);
        }
        Ok(Namesakes { places, by_type })
    }
}
