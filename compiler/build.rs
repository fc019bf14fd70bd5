//! Builds the runtime and compiles the Stdlib, and lists their files for `main.rs` to embed.

use std::path::{Path, PathBuf};
use std::{env, fs};

use mlc_driver::{Error, Library, Result, build_runtime, build_stdlib, run_and_exit};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SOURCES: [&str; 8] = [
    "stdlib",
    "runtime/src",
    "runtime/abi",
    "runtime/include",
    "runtime/Cargo.toml",
    "runtime/staticlib/src",
    "runtime/staticlib/Cargo.toml",
    "runtime/staticlib/Cargo.lock",
];

fn main() {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    // Relocating the binary would be a seventh of the time that it takes to start.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let folder = |name| PathBuf::from(env::var_os(name).expect("Cargo sets the variable"));
    run_and_exit(|| build(&folder("CARGO_MANIFEST_DIR"), &folder("OUT_DIR")))
}

fn build(checkout: &Path, output: &Path) -> Result<()> {
    let folder = output.join("library");
    if folder.exists() {
        fs::remove_dir_all(&folder).map_err(Error::io("remove", &folder))?;
    }
    build_runtime(checkout, &output.join("runtime"), &folder)?;
    build_stdlib(checkout, &folder, &[])?;

    let entry = |name: &String| format!("({name:?}, include_bytes!({:?})),\n", folder.join(name));
    let entries: String = Library::Folder(folder.clone()).names()?.iter().map(entry).collect();
    let table = output.join("library.rs");
    fs::write(&table, format!("&[\n{entries}]\n")).map_err(Error::io("write", &table))
}
