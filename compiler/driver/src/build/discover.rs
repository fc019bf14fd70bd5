//! Finds the sources that a program uses, starting from its main file.

use std::path::PathBuf;

use mlc_base::{HashMap, HashSet, IndexSet, Symbol};

use super::Build;
use super::state::{Key, digest};
use crate::compiler::generator_hint;
use crate::error::Result;
use crate::files;
use crate::options::SourceKind;
use crate::plan::{Plan, Task, source_kind};
use crate::report::to_stderr;
use crate::search::unit_name;

type Sources = HashMap<Symbol, Vec<(SourceKind, PathBuf)>>;

impl Build<'_> {
    /// With a digest of each task's source.
    pub(super) fn discover(&self) -> Result<(Plan, Vec<Key>)> {
        let mut sources = self.sources();
        for root in &self.roots {
            let known = sources.entry(unit_name(root)).or_default();
            if !known.iter().any(|(_, path)| path == root) {
                let interface = Some(root.with_extension("mli")).filter(|path| path.is_file());
                *known = vec![(SourceKind::Implementation, root.clone())];
                known.extend(interface.map(|path| (SourceKind::Interface, path)));
            }
        }
        let mut units: IndexSet<Symbol> = self.roots.iter().map(|root| unit_name(root)).collect();
        let (mut tasks, mut keys) = (Vec::new(), Vec::new());
        let mut next = 0;
        while let Some(&unit) = units.get_index(next) {
            next += 1;
            for (kind, path) in sources.remove(&unit).unwrap_or_default() {
                let key = digest(&(self.settings, files::read(&path)?));
                let read = || Ok(Task::read(unit, kind, &path, &self.options)?.uses);
                let uses = self.state.uses(&path, key, read)?;
                units.extend(uses.iter().copied());
                tasks.push(Task { unit, kind, path, uses });
                keys.push(key);
            }
        }
        Ok((Plan::new(tasks)?, keys))
    }

    /// Points to each `.mll` or `.mly` whose module is in use, and has not been generated.
    pub(super) fn mention_generators(&self, plan: &Plan) {
        let used: HashSet<_> = plan.tasks.iter().flat_map(|task| &task.uses).collect();
        let paths: IndexSet<_> = self.files().collect();
        for (path, unit) in paths.iter().map(|path| (path, unit_name(path))) {
            if used.contains(&unit)
                && !plan.has(unit, SourceKind::Implementation)
                && let Some(hint) = generator_hint(path)
            {
                to_stderr(&format!("Hint: {hint}\n"));
            }
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.source_folders.iter().flat_map(|folder| files::list(folder)).flatten()
    }

    /// The files of each unit, from the first folder that has any.
    fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        for path in self.files() {
            let Some(kind) = source_kind(&path) else { continue };
            // Such as `a.old.ml`, or an editor's `.#a.ml`.
            if path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().contains(&b'.')) {
                continue;
            }
            let known = sources.entry(unit_name(&path)).or_default();
            if known.iter().all(|other| other.0 != kind && other.1.parent() == path.parent()) {
                known.push((kind, path));
            }
        }
        sources
    }
}
