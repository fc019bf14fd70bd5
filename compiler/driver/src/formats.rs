//! The `.cmx` and `.cmxa` formats: a stamp, a checksum of the rest, a header and a body.
//!
//! The body of a `.cmx` is what the optimiser exported, for each of the unit's entries in turn.

use std::borrow::Cow;

use mlc_base::Symbol;
use mlc_closure::Exports;
use mlc_types::Digest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::{Error, Result};
use crate::search::Found;

/// Change the last number whenever a header, the closure IR or a calling convention changes.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/1\n");

struct Format {
    stamp: &'static str,
    noun: &'static str,
}

const UNIT: Format = Format { stamp: "mlc unit ", noun: "unit" };
const ARCHIVE: Format = Format { stamp: "mlc library ", noun: "library" };

/// What the linker must know of a unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct UnitInfo {
    pub name: Symbol,
    pub for_pack: Option<Symbol>,
    /// The names in its symbols: those of a pack's members, in order, and then its own.
    pub entries: Vec<Symbol>,
    /// The units to initialise first.
    pub requires: Vec<Symbol>,
    /// The `.cmi` files that it was compiled against, with its own.
    pub interfaces: Vec<(Symbol, Digest)>,
    /// The `.cmx` files that it took code from.
    pub implementations: Vec<(Symbol, Digest)>,
    pub link_always: bool,
}

impl UnitInfo {
    pub fn own_interface(&self) -> Option<Digest> {
        self.interfaces.iter().find(|import| import.0 == self.name).map(|import| import.1)
    }
}

/// The name in a unit's symbols, which keeps apart the like-named members of two packs.
pub fn symbol_name(unit: Symbol, for_pack: Option<Symbol>) -> Symbol {
    for_pack.map_or(unit, |pack| format!("{pack}.{unit}").into())
}

pub struct UnitFile {
    pub info: UnitInfo,
    pub digest: Digest,
    export_sizes: Vec<usize>,
    bytes: Cow<'static, [u8]>,
}

impl UnitFile {
    pub fn encode(info: &UnitInfo, exports: &[&[u8]]) -> Vec<u8> {
        let sizes: Vec<usize> = exports.iter().map(|exports| exports.len()).collect();
        UNIT.encode(&(info, sizes), exports)
    }

    pub fn decode(found: Found) -> Result<UnitFile> {
        let ((info, export_sizes), digest) = UNIT.decode(&found)?;
        Ok(UnitFile { info, digest, export_sizes, bytes: found.bytes })
    }

    /// For each entry; none if the unit is opaque.
    pub fn export_bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.export_ranges().map(|range| &self.bytes[range])
    }

    pub fn into_exports(self, entry: &str) -> Option<Exports> {
        let index = self.info.entries.iter().position(|name| *name == entry)?;
        let range = self.export_ranges().nth(index).filter(|range| !range.is_empty())?;
        Some(Exports::new(self.bytes, range))
    }

    fn export_ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut end = self.bytes.len() - self.export_sizes.iter().sum::<usize>();
        self.export_sizes.iter().map(move |size| {
            end += size;
            end - size..end
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct ArchiveFile {
    /// With the digest of each one's `.cmx`.
    pub units: Vec<(UnitInfo, Digest)>,
    pub c_options: Vec<String>,
    pub c_libraries: Vec<String>,
}

impl ArchiveFile {
    pub fn encode(&self) -> Vec<u8> {
        ARCHIVE.encode(self, &[])
    }

    pub fn decode(found: &Found) -> Result<ArchiveFile> {
        Ok(ARCHIVE.decode(found)?.0)
    }
}

impl Format {
    fn encode(&self, header: &impl Serialize, body: &[&[u8]]) -> Vec<u8> {
        let mut contents = postcard::to_stdvec(header).expect("a header serialises");
        body.iter().for_each(|part| contents.extend_from_slice(part));
        let checksum = xxh3_128(&contents).to_le_bytes();
        [self.stamp.as_bytes(), VERSION.as_bytes(), &checksum, &contents].concat()
    }

    fn decode<T: DeserializeOwned>(&self, found: &Found) -> Result<(T, Digest)> {
        let Format { stamp, noun } = self;
        let refuse = |why: &str| Error::new(format!("{} {why}", found.path.display()));
        let damaged = || refuse("is damaged or cut short: rebuild it");
        if [stamp.as_bytes(), VERSION.as_bytes()].concat().starts_with(&found.bytes) {
            return Err(damaged());
        }
        let Some(rest) = found.bytes.strip_prefix(stamp.as_bytes()) else {
            return Err(refuse(&format!("is not a {noun} compiled by mlc: rebuild it with mlc")));
        };
        let Some(rest) = rest.strip_prefix(VERSION.as_bytes()) else {
            return Err(refuse("was compiled by another version of mlc: rebuild it"));
        };
        let (checksum, contents) = rest.split_first_chunk().ok_or_else(damaged)?;
        let digest = Digest::from_le_bytes(*checksum);
        if !found.is_built_in && xxh3_128(contents) != digest {
            return Err(damaged());
        }
        Ok((postcard::take_from_bytes(contents).map_err(|_| damaged())?.0, digest))
    }
}
