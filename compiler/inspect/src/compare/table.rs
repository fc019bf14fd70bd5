//! The table of `mlc compare --time`.

use std::path::Path;

use serde_json::{Value, json};

use super::measure::Outcome;

/// Each with its unit's number of decimals.
const QUANTITIES: [(&str, usize); 3] = [("compile, ms", 0), ("run, ms", 0), ("peak memory, MB", 1)];
const GROUP_WIDTH: usize = 26;

pub struct Row {
    name: String,
    /// For each quantity, the best of mlc and of ocamlopt.
    best: [[f64; 2]; 3],
}

impl Row {
    pub fn new(program: &Path, builds: &[Outcome; 2], runs: &[Outcome; 2]) -> Row {
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into();
        let mut row = Row { name, best: [[f64::INFINITY; 2]; 3] };
        row.improve(builds, runs);
        row
    }

    pub fn improve(&mut self, builds: &[Outcome; 2], runs: &[Outcome; 2]) {
        let milliseconds = |outcome: &Outcome| outcome.time.as_secs_f64() * 1e3;
        let figures = [
            builds.each_ref().map(milliseconds),
            runs.each_ref().map(milliseconds),
            runs.each_ref().map(|run| run.peak_bytes as f64 / 1e6),
        ];
        for (best, figure) in self.best.iter_mut().flatten().zip(figures.into_iter().flatten()) {
            *best = best.min(figure);
        }
    }

    pub fn to_json(&self) -> Value {
        let [compile, run, memory] = self.best.map(|it| json!({ "mlc": it[0], "ocamlopt": it[1] }));
        json!({ "compile_ms": compile, "run_ms": run, "peak_mb": memory })
    }

    fn ratio(&self, quantity: usize) -> f64 {
        self.best[quantity][1] / self.best[quantity][0]
    }
}

pub fn render(rows: &[Row], runs: u32) -> String {
    const MEAN: &str = "geometric mean";
    let width = rows.iter().map(|row| row.name.len()).fold(MEAN.len(), usize::max);
    let line = |name: &str, group: &dyn Fn(usize) -> String| {
        let groups = (0..QUANTITIES.len()).map(|index| format!(" {:>GROUP_WIDTH$}", group(index)));
        format!("{name:width$}{}\n", groups.collect::<String>())
    };
    let mut text =
        format!("Best of {runs}. Each ratio is ocamlopt / mlc: above 1, mlc is better.\n");
    text += &line("", &|quantity| QUANTITIES[quantity].0.into());
    text += &line("program", &|_| format!("mlc {:>8} {:>6}", "ocamlopt", "ratio"));
    for row in rows {
        text += &line(&row.name, &|quantity| {
            let ([ours, theirs], decimals) = (row.best[quantity], QUANTITIES[quantity].1);
            format!("{ours:.decimals$} {theirs:8.decimals$} {:6.2}", row.ratio(quantity))
        });
    }
    text + &line(MEAN, &|quantity| {
        let logarithms: f64 = rows.iter().map(|row| row.ratio(quantity).ln()).sum();
        format!("{:.2}", (logarithms / rows.len() as f64).exp())
    })
}
