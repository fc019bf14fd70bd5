//! What a backtrace says of an operation: its place, and those of the inlined calls around it.

use cranelift_entity::{EntityRef, entity_impl};
use mlc_base::{IndexSet, Position, Symbol};
use serde::{Deserialize, Serialize};

/// A list of places, innermost first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trail(u32);
entity_impl!(Trail, "trail");

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourcePlace {
    /// With its unit, as in `Stdlib__List.map`.
    pub function: Symbol,
    pub file: Symbol,
    /// A line and a column.
    pub start: [u32; 2],
    pub end: [u32; 2],
}

impl SourcePlace {
    pub fn new(function: Symbol, start: Position, end: Position) -> SourcePlace {
        let file = start.file;
        let [start, end] = [start, end].map(|position| [position.line, position.column]);
        SourcePlace { function, file, start, end }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trails {
    places: IndexSet<SourcePlace>,
    /// An index into `places`, and the rest of the list.
    links: IndexSet<(u32, Option<Trail>)>,
}

impl Trails {
    pub fn add(&mut self, place: SourcePlace, rest: Option<Trail>) -> Trail {
        let place = self.places.insert_full(place).0 as u32;
        self.link(place, rest)
    }

    fn link(&mut self, place: u32, rest: Option<Trail>) -> Trail {
        Trail::new(self.links.insert_full((place, rest)).0)
    }

    /// The trail of an operation that is inlined at `call`.
    pub fn join(&mut self, own: Option<Trail>, call: Option<Trail>) -> Option<Trail> {
        let (Some(own), Some(_)) = (own, call) else { return own.or(call) };
        let (place, rest) = self.links[own.index()];
        let rest = mlc_base::with_stack(|| self.join(rest, call));
        Some(self.link(place, rest))
    }

    pub fn places(&self, trail: Trail) -> impl Iterator<Item = SourcePlace> {
        let link = |trail: Trail| self.links[trail.index()];
        std::iter::successors(Some(link(trail)), move |&(_, rest)| rest.map(link))
            .map(|(place, _)| self.places[place as usize])
    }

    /// Takes over a trail of another unit.
    pub fn adopt(&mut self, other: &Trails, trail: Trail) -> Option<Trail> {
        let places: Vec<SourcePlace> = other.places(trail).collect();
        places.into_iter().rfold(None, |rest, place| Some(self.add(place, rest)))
    }
}
