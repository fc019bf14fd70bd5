//! What a backtrace says of an operation: its place, and those of the inlined calls around it.

use cranelift_entity::{EntityRef, entity_impl};
use mlc_base::{IndexSet, Position, Symbol, with_stack};
use serde::{Deserialize, Serialize};

/// A list of places, innermost first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trail(u32);
entity_impl!(Trail, "trail");

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourcePlace<Text = Symbol> {
    /// With its unit, as in `Stdlib__List.map`.
    pub function: Text,
    pub file: Text,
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

impl<Text> SourcePlace<Text> {
    fn map<New>(self, mut convert: impl FnMut(Text) -> New) -> SourcePlace<New> {
        let SourcePlace { function, file, start, end } = self;
        SourcePlace { function: convert(function), file: convert(file), start, end }
    }
}

/// An index into the places, and the rest of the list.
type Link = (u32, Option<Trail>);

#[derive(Clone, Default)]
pub struct Trails {
    places: IndexSet<SourcePlace>,
    links: IndexSet<Link>,
}

/// Trails as clients read them, who need only a few.
#[derive(Serialize, Deserialize)]
pub struct StoredTrails {
    texts: Vec<Symbol>,
    places: Vec<SourcePlace<u32>>,
    links: Vec<Link>,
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
        let rest = with_stack(|| self.join(rest, call));
        Some(self.link(place, rest))
    }

    pub fn places(&self, trail: Trail) -> impl Iterator<Item = SourcePlace> {
        let link = |trail: Trail| self.links[trail.index()];
        std::iter::successors(Some(link(trail)), move |&(_, rest)| rest.map(link))
            .map(|(place, _)| self.places[place as usize])
    }

    pub fn store(&self) -> StoredTrails {
        let mut texts = IndexSet::default();
        let mut number = |text| texts.insert_full(text).0 as u32;
        let places = self.places.iter().map(|place| place.map(&mut number)).collect();
        let links = self.links.iter().copied().collect();
        StoredTrails { texts: texts.into_iter().collect(), places, links }
    }

    /// Takes over a trail of another unit.
    pub fn adopt(&mut self, other: &StoredTrails, trail: Trail) -> Trail {
        let (place, rest) = other.links[trail.index()];
        let rest = rest.map(|rest| with_stack(|| self.adopt(other, rest)));
        self.add(other.places[place as usize].map(|text| other.texts[text as usize]), rest)
    }
}
