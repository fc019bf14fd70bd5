//! Compiled interfaces, and the units that a compilation has read.
//!
//! A `.cmi` is a magic string, a checksum of the rest, a `Header`, and a body. In the body each
//! signature is a table of its names, and each item is encoded apart, to be decoded when named.

mod decode;
mod encode;

use std::borrow::Cow;

use std::rc::Rc;

pub(crate) use decode::StoredFile;
use mlc_base::{Diagnostic, HashMap, Ident, Span, Symbol};
use serde::{Deserialize, Serialize};

use crate::env::Module;
use crate::signature::Source;
use crate::*;

/// What every version starts with.
const FAMILY: &[u8] = b"mlc interface ";
/// Change the last number whenever a serialised type changes.
const VERSION: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "/2\n").as_bytes();

pub type Digest = u128;

/// The bytes of a `.cmi`, and the name of the file for messages.
pub struct InterfaceFile {
    pub file_name: String,
    pub bytes: Cow<'static, [u8]>,
}

/// How the driver supplies interfaces.
pub trait Loader {
    /// `Ok(None)` if there is no such unit; `Err` with a message if its file cannot be read.
    fn load(&self, unit: Symbol) -> Result<Option<InterfaceFile>, String>;

    /// Whether the source may not name the unit, though other interfaces may lead to it (`-H`).
    fn is_hidden(&self, _unit: Symbol) -> bool {
        false
    }

    /// The units that it could load, for spelling hints.
    fn unit_names(&self) -> Vec<Symbol> {
        Vec::new()
    }
}

/// An encoded interface.
pub struct Interface {
    pub bytes: Vec<u8>,
    pub digest: Digest,
}

#[derive(Serialize, Deserialize)]
struct Header {
    digest: [u8; 16],
    imports: Vec<(Symbol, [u8; 16])>,
    directory: Directory,
}

/// With the body, what the digest covers.
#[derive(Serialize, Deserialize)]
struct Directory {
    unit: Symbol,
    opaque: bool,
    alerts: Vec<Alert>,
    /// Identifiers are numbered from 1 to this.
    ident_count: u32,
    /// The paths after the predefined ones; each refers only to earlier ones.
    paths: Vec<PathKind>,
    /// Where the table of each signature starts in the body. The last is the unit's own.
    signatures: Vec<u32>,
}

/// An item over its own nodes, which are numbered from 0.
#[derive(Serialize, Deserialize)]
struct StoredItem {
    nodes: Vec<TypeKind>,
    kind: ItemKind,
    group: Group,
}

struct Unit {
    module: Rc<Module>,
    opaque: bool,
}

pub(crate) struct Units {
    own_name: Symbol,
    pub loader: Box<dyn Loader>,
    loaded: HashMap<Symbol, Option<Unit>>,
    /// The digest of each unit, and the first file that assumed it.
    assumptions: HashMap<Symbol, (Digest, Rc<StoredFile>)>,
}

impl Units {
    pub fn new(own_name: Symbol, loader: Box<dyn Loader>) -> Units {
        Units { own_name, loader, loaded: HashMap::default(), assumptions: HashMap::default() }
    }

    fn assume(
        &mut self,
        unit: Symbol,
        digest: [u8; 16],
        file: &Rc<StoredFile>,
    ) -> Result<(), String> {
        let digest = Digest::from_le_bytes(digest);
        let (known, witness) =
            self.assumptions.entry(unit).or_insert_with(|| (digest, file.clone()));
        if *known == digest {
            return Ok(());
        }
        let (first, second) = (&witness.file.file_name, &file.file.file_name);
        let stale =
            match (witness.header.directory.unit == unit, file.header.directory.unit == unit) {
                (true, _) => second,
                (_, true) => first,
                _ => "the older of them",
            };
        Err(format!(
            "The files {first} and {second} disagree about the interface of {unit}: rebuild {stale}"
        ))
    }
}

impl Types {
    pub fn unit_name(&self) -> Symbol {
        self.units.own_name
    }

    fn read_interface(
        &mut self,
        unit: Symbol,
        file: InterfaceFile,
    ) -> Result<(Signature, Rc<StoredFile>), String> {
        let stored = Rc::new(StoredFile::open(self, file)?);
        let Header { digest, imports, directory } = &stored.header;
        if directory.unit != unit {
            let (file, found) = (&stored.file.file_name, directory.unit);
            return Err(format!(
                "{file} holds the interface of {found}, not of {unit}: rebuild it"
            ));
        }
        self.units.assume(unit, *digest, &stored)?;
        imports.iter().try_for_each(|&(unit, digest)| self.units.assume(unit, digest, &stored))?;
        let own = directory.signatures.len().saturating_sub(1) as u32;
        Ok((Signature::from_source(Source::Stored(stored.clone(), own)), stored))
    }

    /// Loads a unit on first use.
    pub(crate) fn unit(&mut self, name: Symbol) -> Result<Option<Rc<Module>>, String> {
        if let Some(known) = self.units.loaded.get(&name) {
            return Ok(known.as_ref().map(|unit| unit.module.clone()));
        }
        self.units.loaded.insert(name, None);
        if name == self.units.own_name {
            return Ok(None);
        }
        let Some(file) = self.units.loader.load(name)? else { return Ok(None) };
        let (signature, stored) = self.read_interface(name, file)?;
        let meta = Meta { alerts: stored.header.directory.alerts[..].into(), ..Meta::NONE };
        let decl = ModuleDecl { ty: ModuleType::Signature(signature), present: true, meta };
        let path = self.ident_path(Ident::unit(name));
        let module = Module::new(self, Env::INITIAL, path, Rc::new(decl), false);
        let opaque = stored.header.directory.opaque;
        self.units.loaded.insert(name, Some(Unit { module: module.clone(), opaque }));
        Ok(Some(module))
    }

    pub(crate) fn unit_or_fail(&mut self, name: Symbol) -> Option<Rc<Module>> {
        self.unit(name).map_err(|message| self.fail(Diagnostic::error(Span::NONE, message))).ok()?
    }

    /// Reads this unit's own `.cmi`, to check the implementation against it.
    pub fn decode_own_interface(
        &mut self,
        file: InterfaceFile,
    ) -> Result<(Signature, Digest), Box<Diagnostic>> {
        let (signature, stored) = (self.read_interface(self.units.own_name, file))
            .map_err(|message| Diagnostic::error(Span::NONE, message))?;
        Ok((signature, Digest::from_le_bytes(stored.header.digest)))
    }

    /// Every interface that was read, or that one of those was built against; sorted.
    pub fn imports(&self) -> Vec<(Symbol, Digest)> {
        let assumptions = self.units.assumptions.iter();
        let mut imports: Vec<_> = assumptions.map(|(&unit, &(digest, _))| (unit, digest)).collect();
        imports.sort_unstable();
        imports
    }

    /// Drops them from `imports`: a pack does not import its own members.
    pub fn forget_imports(&mut self, units: &[Symbol]) {
        units.iter().for_each(|unit| _ = self.units.assumptions.remove(unit));
    }

    /// Whether the loader has the unit. It is not recorded as an import.
    pub fn unit_exists(&mut self, unit: Symbol) -> bool {
        if let Some(known) = self.units.loaded.get(&unit) {
            return known.is_some();
        }
        let exists =
            unit != self.units.own_name && !matches!(self.units.loader.load(unit), Ok(None));
        if !exists {
            self.units.loaded.insert(unit, None);
        }
        exists
    }

    /// Whether the unit's interface was compiled with `-opaque`.
    pub fn is_opaque(&mut self, unit: Symbol) -> bool {
        self.unit_or_fail(unit);
        let loaded = self.units.loaded.get(&unit).and_then(Option::as_ref);
        loaded.is_some_and(|unit| unit.opaque)
    }
}
