//! The `mlc` command, with its library inside it.

use mlc_driver::Library;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

fn main() {
    mlc_driver::main(&Library::Embedded(FILES))
}
