//! Feeds the front end seeded mutations of our own sources, none of which may make it crash.
//!
//! `MUTANTS=100000 cargo test --release --test mutants` searches for longer.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

const FOLDERS: [&str; 5] =
    ["tests/accept", "tests/reject", "tests/warn", "tests/run/objects", "samples"];
const DEFAULT_COUNT: u64 = 1000;
const BRACKETS: [(&str, &str); 6] =
    [("(", ")"), ("[", "]"), ("{", "}"), ("struct", "end"), ("sig", "end"), ("object", "end")];

/// Knuth's linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len())].clone())
    }
}

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return Vec::from_iter(path.extension().filter(|it| *it == "ml").map(|_| path.to_owned()));
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a file").path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| sources(path)).collect()
}

/// Whole words, and every other byte by itself.
fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_'`".contains(byte);
    text.chunk_by(|one, next| is_in_word(one) && is_in_word(next)).collect()
}

/// The phrases in brackets.
fn subtrees(tokens: &[&[u8]]) -> Vec<Range<usize>> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        if let Some((_, closer)) = BRACKETS.iter().find(|pair| pair.0.as_bytes() == token) {
            open.push((index, closer.as_bytes()));
        } else if let Some((start, _)) = open.pop_if(|(_, closer)| *closer == token) {
            found.push(start..index + 1);
        }
    }
    found
}

/// Puts one part of the text in the place of another, mostly of the same sort.
fn mutate(tokens: &mut Vec<&[u8]>, dice: &mut Dice) -> Option<()> {
    let sort = |part: &Range<usize>| match tokens[part.start][0] {
        b'a'..=b'z' | b'_' => b'a',
        b'A'..=b'Z' => b'A',
        other => other,
    };
    let parts = match dice.below(3) {
        0 => subtrees(tokens),
        _ => (0..tokens.len()).filter(|&at| tokens[at] != b" ").map(|at| at..at + 1).collect(),
    };
    let place = dice.pick(&parts)?;
    let alike: Vec<_> = parts.iter().filter(|part| sort(part) == sort(&place)).cloned().collect();
    let replacement = match dice.below(8) {
        0 => 0..0,
        1 => dice.pick(&parts)?,
        _ => dice.pick(&alike)?,
    };
    let replacement = tokens[replacement].to_vec();
    tokens.splice(place, replacement);
    Some(())
}

#[test]
fn no_mutant_crashes_the_front_end() {
    let count = std::env::var("MUTANTS").map_or(DEFAULT_COUNT, |it| it.parse().expect("a number"));
    let paths: Vec<_> = FOLDERS.iter().flat_map(|folder| sources(Path::new(folder))).collect();
    let folder = tempfile::tempdir().expect("a temporary folder");
    for seed in 0..count {
        let mut dice = Dice(seed);
        let original = std::fs::read(dice.pick(&paths).expect("a source")).expect("it is readable");
        let mut tokens = tokens(&original);
        for _ in 0..=dice.below(3) {
            mutate(&mut tokens, &mut dice);
        }
        let text = tokens.concat();
        std::fs::write(folder.path().join("mutant.ml"), &text).expect("a writable folder");
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlc"));
        command.args(["-i", "-w", "+a", "mutant.ml"]).current_dir(&folder);
        let result = command.output().expect("it starts");
        let [text, messages] = [&text, &result.stderr].map(|it| String::from_utf8_lossy(it));
        let is_orderly = matches!(result.status.code(), Some(0 | 2))
            && !messages.contains("internal compiler error");
        assert!(is_orderly, "seed {seed}, {}:\n{text}\n{messages}", result.status);
    }
}
