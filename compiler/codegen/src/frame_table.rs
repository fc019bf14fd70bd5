//! Frame tables, in the format that `mlc_abi::frames` describes.

use mlc_base::{HashMap, SourceFile, Span, Symbol};

use crate::code::{Code, Site};

/// Each `u32` record or string is stored once.
struct Pool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, u32>,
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

    fn string(&mut self, text: &str) -> u32 {
        self.add([text.as_bytes(), &[0]].concat())
    }

    fn location(&mut self, source: &SourceFile, span: Span, function: &str) -> u32 {
        let (start, end) = (source.position(span.start), source.position(span.end));
        let (file, function) = (self.string(&start.file), self.string(function));
        self.words([1, file, function, start.line, start.column, end.line, end.column])
    }
}

pub fn encode(
    unit: Symbol,
    code: &Code,
    returns: impl Iterator<Item = u32>,
    source: Option<&SourceFile>,
) -> Vec<u8> {
    let place = |site: &Site| source.filter(|_| !site.span.is_none());
    let calls: Vec<(u32, &[u32], &Site)> = returns
        .filter_map(|address| {
            let index = code.sites.partition_point(|(range, _)| range.end < address);
            let (_, site) = code.sites.get(index).filter(|(range, _)| range.start < address)?;
            let roots = site.roots.as_deref()?;
            (!roots.is_empty() || place(site).is_some()).then_some((address, roots, site))
        })
        .collect();
    if calls.is_empty() {
        return Vec::new();
    }

    let function = format!("{unit}.{}", code.name.source_path());
    let mut rows = vec![calls.len() as u32];
    let mut pool = Pool { bytes: vec![0; 4 + 12 * calls.len()], offsets: HashMap::default() };
    for (address, roots, site) in calls {
        let roots = pool.words([roots.len() as u32].into_iter().chain(roots.iter().copied()));
        let function = if code.name.local() == "entry" { &unit } else { &*function };
        let location = place(site).map_or(0, |source| pool.location(source, site.span, function));
        rows.extend([address, roots, location]);
    }
    let rows: Vec<u8> = rows.into_iter().flat_map(u32::to_le_bytes).collect();
    pool.bytes[..rows.len()].copy_from_slice(&rows);
    pool.bytes
}
