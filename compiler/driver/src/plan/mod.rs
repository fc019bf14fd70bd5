//! Orders source files by their dependencies.

mod run;

use std::path::{Path, PathBuf};

use mlc_base::{HashMap, HashSet, IndexSet, Symbol, with_stack};

use crate::error::{Error, Result};
use crate::options::Options;
use crate::options::SourceKind::{self, Implementation, Interface};
use crate::search::{BuildFolder, file_name};
use crate::{compile, files};

pub struct Task {
    pub unit: Symbol,
    pub kind: SourceKind,
    pub path: PathBuf,
    /// The module names in its source. Those that no task defines are ignored.
    pub uses: Vec<Symbol>,
}

impl Task {
    pub fn read(unit: Symbol, kind: SourceKind, path: &Path, options: &Options) -> Result<Task> {
        let mut found = compile::dependencies(path, kind, options)?;
        if options.typing.no_alias_deps {
            found.aliased.clear();
        }
        Ok(Task { unit, kind, path: path.into(), uses: found.all().collect() })
    }
}

pub struct Plan {
    pub tasks: Vec<Task>,
    indices: HashMap<(Symbol, SourceKind), usize>,
    /// For each task, those that it waits for.
    needs: Vec<Vec<usize>>,
}

pub fn source_kind(path: &Path) -> Option<SourceKind> {
    match files::extension(path) {
        "ml" => Some(Implementation),
        "mli" => Some(Interface),
        _ => None,
    }
}

impl Plan {
    /// Fails if the tasks form a cycle.
    pub fn new(tasks: Vec<Task>) -> Result<Plan> {
        let indices = tasks.iter().zip(0..).map(|(task, index)| ((task.unit, task.kind), index));
        let mut plan = Plan { indices: indices.collect(), tasks, needs: Vec::new() };
        plan.needs = plan.tasks.iter().map(|task| plan.direct_needs(task)).collect();
        plan.order()?;
        Ok(plan)
    }

    fn direct_needs(&self, task: &Task) -> Vec<usize> {
        let others = task.uses.iter().filter(|&&unit| unit != task.unit);
        let own_interface = self.indices.get(&(task.unit, Interface));
        let own_interface = own_interface.filter(|_| task.kind == Implementation).copied();
        let others = others.filter_map(|&unit| self.provider(unit, task.kind));
        own_interface.into_iter().chain(others).collect()
    }

    /// The last task of `unit` that a source of this kind waits for.
    fn provider(&self, unit: Symbol, user: SourceKind) -> Option<usize> {
        let kinds = [user, Interface, Implementation];
        kinds.into_iter().find_map(|kind| self.indices.get(&(unit, kind)).copied())
    }

    /// Makes the tasks of these kinds wait for `unit`, except those that it waits for itself.
    pub fn put_first(&mut self, unit: Symbol, users: &[SourceKind]) {
        for &kind in users {
            let Some(first) = self.provider(unit, kind) else { continue };
            let earlier = self.all_needs(first);
            for (index, task) in self.tasks.iter().enumerate() {
                if task.kind == kind && index != first && !earlier.contains(&index) {
                    self.needs[index].push(first);
                }
            }
        }
    }

    pub fn has(&self, unit: Symbol, kind: SourceKind) -> bool {
        self.indices.contains_key(&(unit, kind))
    }

    pub fn needs(&self, index: usize) -> &[usize] {
        &self.needs[index]
    }

    /// Directly or not.
    pub fn all_needs(&self, index: usize) -> HashSet<usize> {
        let mut found = HashSet::default();
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            pending.extend(self.needs[index].iter().filter(|&&need| found.insert(need)));
        }
        found
    }

    /// What a task may read of the folder, so that its result does not depend on timing.
    pub fn visible_files(&self, index: usize, folder: &Path) -> BuildFolder {
        let mut file_names = HashSet::default();
        for task in self.all_needs(index).into_iter().map(|need| &self.tasks[need]) {
            file_names.insert(file_name(&task.unit, "cmi"));
            if task.kind == Implementation {
                file_names.insert(file_name(&task.unit, "cmx"));
            }
        }
        BuildFolder { path: folder.into(), file_names }
    }

    /// Every task, after those that it needs.
    pub fn order(&self) -> Result<Vec<usize>> {
        let mut walk = Walk { plan: self, path: Default::default(), done: Default::default() };
        (0..self.tasks.len()).try_for_each(|index| walk.visit(index))?;
        Ok(walk.done.into_iter().collect())
    }
}

struct Walk<'a> {
    plan: &'a Plan,
    path: IndexSet<usize>,
    done: IndexSet<usize>,
}

impl Walk<'_> {
    fn visit(&mut self, index: usize) -> Result<()> {
        if self.done.contains(&index) {
            return Ok(());
        }
        if let (start, false) = self.path.insert_full(index) {
            let cycle = self.path[start..].iter().chain([&index]);
            let names: Vec<_> =
                cycle.map(|&index| self.plan.tasks[index].path.display().to_string()).collect();
            let cycle = names.join(" -> ");
            return Err(Error::new(format!("These files use each other in a cycle:\n{cycle}")));
        }
        with_stack(|| self.plan.needs[index].iter().try_for_each(|&need| self.visit(need)))?;
        self.path.pop();
        self.done.insert(index);
        Ok(())
    }
}
