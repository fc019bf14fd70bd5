//! Runs a job for each task of a plan, in parallel.

use std::any::Any;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::{Plan, Task};
use crate::error::{Error, Result};
use crate::process::spawn_on_large_stack;
use crate::report::to_stderr;

struct Schedule {
    /// For each task, those that wait for it.
    users: Vec<Vec<usize>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// For each task, how many of its needs are unfinished.
    waiting: Vec<usize>,
    ready: BTreeSet<usize>,
    running: usize,
    succeeded: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl Plan {
    /// Reports each failure, and goes on with the tasks that do not need the failed one.
    pub fn run(&self, job: impl Fn(usize, &Task) -> Result<()> + Sync) -> Result<()> {
        let schedule = Schedule::new(&self.needs);
        let work = || {
            while let Some(index) = schedule.next() {
                let task = &self.tasks[index];
                let result = catch_unwind(AssertUnwindSafe(|| job(index, task)));
                let result = result.unwrap_or_else(|panic| {
                    to_stderr(&format!("It happened in {}.\n", task.path.display()));
                    schedule.queue().panic = Some(panic);
                    Err(Error::Reported)
                });
                schedule.finish(index, result.inspect_err(Error::report).is_ok());
            }
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            for _ in 1..threads.min(self.tasks.len()) {
                spawn_on_large_stack(scope, &work);
            }
            work();
        });
        let Queue { panic, succeeded, .. } = std::mem::take(&mut *schedule.queue());
        match panic {
            Some(panic) => resume_unwind(panic),
            None if succeeded == self.tasks.len() => Ok(()),
            None => Err(Error::Reported),
        }
    }
}

impl Schedule {
    fn new(needs: &[Vec<usize>]) -> Schedule {
        let mut users = vec![Vec::new(); needs.len()];
        for (index, needs) in needs.iter().enumerate() {
            needs.iter().for_each(|&need| users[need].push(index));
        }
        let waiting = needs.iter().map(Vec::len).collect();
        let ready = (0..needs.len()).filter(|&index| needs[index].is_empty()).collect();
        let queue = Mutex::new(Queue { waiting, ready, ..Queue::default() });
        Schedule { users, queue, changed: Condvar::new() }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("no holder panics")
    }

    /// Waits for a task to be ready; `None` once no more can be.
    fn next(&self) -> Option<usize> {
        let must_wait = |queue: &mut Queue| queue.ready.is_empty() && queue.running > 0;
        let mut queue = self.changed.wait_while(self.queue(), must_wait).expect("no holder panics");
        let index = queue.ready.pop_first()?;
        queue.running += 1;
        Some(index)
    }

    fn finish(&self, index: usize, succeeded: bool) {
        let mut queue = self.queue();
        queue.running -= 1;
        if succeeded {
            queue.succeeded += 1;
            for &user in &self.users[index] {
                queue.waiting[user] -= 1;
                if queue.waiting[user] == 0 {
                    queue.ready.insert(user);
                }
            }
        }
        self.changed.notify_all();
    }
}
