//! What a build folder remembers: what each source uses, and what each output was made from.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use mlc_base::Symbol;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::error::{Error, Result};
use crate::files;

pub type Key = u64;

pub fn digest(value: &impl Hash) -> Key {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Changes whenever one of the files is written, replaced or removed.
pub fn stamps(paths: &[PathBuf]) -> Key {
    let stamp = |path: &PathBuf| {
        let file = path.metadata().ok()?;
        Some((file.ino(), file.len(), file.mtime(), file.mtime_nsec()))
    };
    digest(&(paths, paths.iter().map(stamp).collect::<Vec<_>>()))
}

#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// By source, with a digest of its text.
    uses: BTreeMap<OsString, (Key, Vec<Symbol>)>,
    /// By first output.
    steps: BTreeMap<OsString, Record>,
    #[serde(skip)]
    has_changed: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Record {
    inputs: Key,
    outputs: Key,
    result: Key,
}

pub struct State {
    path: PathBuf,
    memory: Mutex<Memory>,
    /// Other builds in the folder wait while this is open.
    _lock: File,
}

impl State {
    pub fn open(folder: &Path) -> Result<State> {
        files::create_folder(folder)?;
        let lock = File::open(folder).and_then(|lock| lock.lock().map(|()| lock));
        let _lock = lock.map_err(Error::io("lock", folder))?;
        let path = folder.join("mlc-state");
        // A damaged file costs only a rebuild.
        let bytes = files::read_if_present(&path)?.unwrap_or_default();
        let memory = Mutex::new(postcard::from_bytes(&bytes).unwrap_or_default());
        Ok(State { path, memory, _lock })
    }

    pub fn save(&self) -> Result<()> {
        let memory = self.memory();
        if !memory.has_changed {
            return Ok(());
        }
        files::write(&self.path, &postcard::to_stdvec(&*memory).expect("the state serialises"))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("no holder panics")
    }

    pub fn uses(
        &self,
        source: &Path,
        text: Key,
        read: impl FnOnce() -> Result<Vec<Symbol>>,
    ) -> Result<Vec<Symbol>> {
        let known = self.memory().uses.get(source.as_os_str()).cloned();
        if let Some((_, uses)) = known.filter(|known| known.0 == text) {
            return Ok(uses);
        }
        let uses = read()?;
        let mut memory = self.memory();
        memory.uses.insert(source.into(), (text, uses.clone()));
        memory.has_changed = true;
        Ok(uses)
    }

    /// Runs `make`, unless the outputs are as it left them when it last had these inputs.
    pub fn refresh(
        &self,
        outputs: &[PathBuf],
        inputs: Key,
        make: impl FnOnce() -> Result<Key>,
    ) -> Result<Key> {
        let name = outputs[0].as_os_str();
        let known = self.memory().steps.get(name).copied();
        if let Some(known) = known.filter(|it| it.inputs == inputs && it.outputs == stamps(outputs))
        {
            return Ok(known.result);
        }
        let result = make()?;
        let record = Record { inputs, outputs: stamps(outputs), result };
        let mut memory = self.memory();
        memory.steps.insert(name.into(), record);
        memory.has_changed = true;
        Ok(result)
    }
}
