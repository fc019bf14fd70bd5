//! Runs the commands that `docs/tour.md` shows, in a copy of `samples/`, and checks their output.
//!
//! They are the lines after `$` in its `console` blocks. In a `console varies` block, the numbers
//! depend on the machine and are not compared.

use std::fs;
use std::path::Path;

use libtest_mimic::Failed;
use tempfile::TempDir;

use crate::case::{isolated, mlc, text};

const TOUR: &str = "docs/tour.md";
const FENCE: &str = "```";

pub fn check() -> Result<(), Failed> {
    let folder = TempDir::new()?;
    for sample in Path::new("samples").read_dir()? {
        let path = sample?.path();
        if path.extension().is_some_and(|extension| extension == "ml" || extension == "awk") {
            fs::copy(&path, folder.path().join(path.file_name().unwrap_or_default()))?;
        }
    }
    std::os::unix::fs::symlink(mlc(), folder.path().join("mlc"))?;

    let is_blessing = std::env::var_os("BLESS").is_some();
    let mut pieces: Vec<String> = fs::read_to_string(TOUR)?.split(FENCE).map(Into::into).collect();
    for block in pieces.iter_mut().skip(1).step_by(2).filter(|it| it.starts_with("console")) {
        let found = replay(block, folder.path())?;
        let varies = block.starts_with("console varies");
        if found == *block || (varies && without_numbers(&found) == without_numbers(block)) {
            continue;
        }
        if !is_blessing {
            return Err(format!("{TOUR} shows\n{block}\nbut the output is\n{found}").into());
        }
        *block = found;
    }
    if is_blessing {
        fs::write(TOUR, pieces.join(FENCE))?;
    }
    Ok(())
}

/// The block as its commands would fill it now.
fn replay(block: &str, folder: &Path) -> Result<String, Failed> {
    let mut found = format!("{}\n", block.lines().next().unwrap_or_default());
    for command in block.lines().filter_map(|line| line.strip_prefix("$ ")) {
        let mut shell = isolated("sh", folder);
        shell.arg("-c").arg(format!("exec 2>&1; PATH=$PWD:$PATH; {command}"));
        let output = shell.output()?;
        let printed = text(&output.stdout);
        if !output.status.success() {
            return Err(format!("{command}: {}\n{printed}", output.status).into());
        }
        found += &format!("$ {command}\n");
        found.extend(printed.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    Ok(found)
}

fn without_numbers(text: &str) -> Vec<&str> {
    let is_number = |word: &&str| word.starts_with(|letter: char| letter.is_ascii_digit());
    text.split_whitespace().filter(|word| !is_number(word)).collect()
}
