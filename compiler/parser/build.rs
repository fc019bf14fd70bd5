//! Joins the parts of the grammar, as lalrpop has no includes, and generates the parser.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const PARTS: [&str; 7] =
    ["common", "expressions", "bindings", "patterns", "types", "classes", "modules"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammar");
    let mut grammar = String::new();
    for part in PARTS {
        grammar += &fs::read_to_string(format!("grammar/{part}.lalrpop"))?;
    }
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let joined = out_dir.join("grammar.lalrpop");
    fs::write(&joined, grammar)?;
    lalrpop::Configuration::new().set_out_dir(&out_dir).process_file(&joined)
}
