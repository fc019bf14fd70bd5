//! Frame tables, in the format that `mlc_abi::frames` describes.

use mlc_base::{HashMap, Symbol};
use mlc_closure::{SourcePlace, Unit};

use crate::code::{Code, Site};

/// Each `u32` record or string is stored once.
#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, u32>,
    strings: HashMap<Symbol, u32>,
}

impl Pool {
    fn add(&mut self, record: Vec<u8>) -> u32 {
        *self.offsets.entry(record).or_insert_with_key(|record| {
            let offset = self.bytes.len() as u32;
            self.bytes.extend(record);
            self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
            offset
        })
    }

    fn words(&mut self, words: impl IntoIterator<Item = u32>) -> u32 {
        self.add(words.into_iter().flat_map(u32::to_le_bytes).collect())
    }

    fn string(&mut self, text: Symbol) -> u32 {
        let known = self.strings.get(&text).copied();
        let offset = known.unwrap_or_else(|| self.add([text.as_bytes(), &[0]].concat()));
        *self.strings.entry(text).or_insert(offset)
    }

    fn locations(&mut self, places: impl Iterator<Item = SourcePlace>) -> u32 {
        let mut words = vec![0];
        for SourcePlace { function, file, start, end } in places {
            words[0] += 1;
            words.extend(
                [self.string(file), self.string(function)].into_iter().chain(start).chain(end),
            );
        }
        self.words(words)
    }
}

pub fn encode(unit: &Unit, code: &Code, returns: impl Iterator<Item = u32>) -> Vec<u8> {
    let calls: Vec<(u32, &[u32], &Site)> = returns
        .filter_map(|address| {
            let index = code.sites.partition_point(|(range, _)| range.end < address);
            let (_, site) = code.sites.get(index).filter(|(range, _)| range.start < address)?;
            let roots = site.roots.as_deref()?;
            (!roots.is_empty() || unit.trails.is_some()).then_some((address, roots, site))
        })
        .collect();
    if calls.is_empty() {
        return Vec::new();
    }

    let mut rows = vec![calls.len() as u32];
    let mut pool = Pool { bytes: vec![0; 4 + 12 * calls.len()], ..Pool::default() };
    for (address, roots, site) in calls {
        let roots = pool.words([roots.len() as u32].into_iter().chain(roots.iter().copied()));
        let location = unit.trails.as_ref().map_or(0, |trails| {
            pool.locations(site.trail.into_iter().flat_map(|trail| trails.places(trail)))
        });
        rows.extend([address, roots, location]);
    }
    let rows: Vec<u8> = rows.into_iter().flat_map(u32::to_le_bytes).collect();
    pool.bytes[..rows.len()].copy_from_slice(&rows);
    pool.bytes
}
