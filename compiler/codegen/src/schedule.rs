//! Shares a unit's functions out among threads.

use std::cmp::Reverse;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use mlc_base::with_stack;
use mlc_closure::{Function, Unit};

use crate::Options;
use crate::code::{Code, Compiler};

/// For less work than this, starting a thread costs more than it saves.
const OPERATIONS_PER_THREAD: usize = 200;

/// The caller's thread takes part, as it has the memory that earlier stages freed.
pub fn compile_all<'f>(
    unit: &Unit,
    functions: impl IntoIterator<Item = &'f Function>,
    options: Options,
) -> Vec<Code> {
    let sized =
        |(index, function): (_, &'f Function)| (function.operations().count(), index, function);
    let mut jobs: Vec<_> = functions.into_iter().enumerate().map(sized).collect();
    // With the largest first, the threads finish together.
    jobs.sort_by_key(|&(size, ..)| Reverse(size));
    let next = AtomicUsize::new(0);
    let work = || {
        let mut compiler = Compiler::default();
        let mut done = Vec::new();
        while let Some(&(_, index, function)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            done.push((index, with_stack(|| compiler.function(unit, function, options))));
        }
        done
    };

    let for_others: usize = jobs.iter().skip(1).map(|&(size, ..)| size).sum();
    let helpers = match for_others / OPERATIONS_PER_THREAD {
        0 => 0,
        wanted => wanted.min(thread::available_parallelism().map_or(0, |all| all.get() - 1)),
    };
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
        let mut done = work();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        done
    });
    done.sort_by_cached_key(|&(index, _)| index);
    done.into_iter().map(|(_, code)| code).collect()
}
