//! The compiler with its library in a folder, so that an edit need not recompile the Stdlib.
//!
//! `quick runtime` and `quick stdlib [FLAG]...` rebuild those parts of `target/library`. Any other
//! command line is mlc's.

use std::ffi::OsString;
use std::path::Path;

use mlc_driver::{Library, build_runtime, build_stdlib, run_and_exit};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("a checkout");
    let folder = checkout.join("target/library");
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    match arguments.first().and_then(|word| word.to_str()) {
        Some("runtime") => {
            run_and_exit(|| build_runtime(checkout, &checkout.join("target/runtime"), &folder))
        }
        Some("stdlib") => run_and_exit(|| build_stdlib(checkout, &folder, &arguments[1..])),
        _ => mlc_driver::main(&Library::Folder(folder)),
    }
}
