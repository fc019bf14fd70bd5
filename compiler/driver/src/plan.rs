//! Orders source files by their dependencies, and runs a job for each in parallel.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex};

use mlc_base::{HashMap, HashSet, IndexSet, Symbol, with_stack};

use crate::error::{Error, Result};
use crate::options::Options;
use crate::options::SourceKind::{self, Implementation, Interface};
use crate::process::spawn_on_large_stack;
use crate::search::{BuildFolder, file_name};
use crate::{compile, files, report};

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

    /// Reports each failure, and goes on with the tasks that do not need the failed one.
    pub fn run(&self, job: impl Fn(usize, &Task) -> Result<()> + Sync) -> Result<()> {
        let mut users = vec![Vec::new(); self.tasks.len()];
        for (index, needs) in self.needs.iter().enumerate() {
            needs.iter().for_each(|&need| users[need].push(index));
        }
        let waiting: Vec<usize> = self.needs.iter().map(Vec::len).collect();
        let ready = (0..waiting.len()).filter(|&index| waiting[index] == 0).collect();
        let queue = Mutex::new(Queue { waiting, ready, running: 0, succeeded: 0 });
        let changed = Condvar::new();
        let lock = || queue.lock().expect("no holder panics");
        let work = || {
            loop {
                let is_idle = |queue: &mut Queue| queue.ready.is_empty() && queue.running > 0;
                let mut queue = changed.wait_while(lock(), is_idle).expect("no holder panics");
                let Some(index) = queue.ready.pop_first() else { return };
                queue.running += 1;
                drop(queue);
                let succeeded = self.attempt(index, &job);
                lock().finish(succeeded.then_some(&users[index]));
                changed.notify_all();
            }
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            for _ in 1..threads.min(self.tasks.len()) {
                spawn_on_large_stack(scope, &work);
            }
            work();
        });
        if lock().succeeded == self.tasks.len() { Ok(()) } else { Err(Error::Reported) }
    }

    fn attempt(&self, index: usize, job: &impl Fn(usize, &Task) -> Result<()>) -> bool {
        let task = &self.tasks[index];
        match catch_unwind(AssertUnwindSafe(|| job(index, task))) {
            Ok(result) => result.inspect_err(Error::report).is_ok(),
            Err(_) => {
                report::to_stderr(&format!("It happened in {}.\n", task.path.display()));
                false
            }
        }
    }
}

struct Queue {
    /// For each task, how many of its needs are unfinished.
    waiting: Vec<usize>,
    ready: BTreeSet<usize>,
    running: usize,
    succeeded: usize,
}

impl Queue {
    /// Takes the users of a task that succeeded.
    fn finish(&mut self, users: Option<&Vec<usize>>) {
        self.running -= 1;
        self.succeeded += usize::from(users.is_some());
        for &user in users.into_iter().flatten() {
            self.waiting[user] -= 1;
            if self.waiting[user] == 0 {
                self.ready.insert(user);
            }
        }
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
