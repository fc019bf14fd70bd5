//! From the closure IR to the `.o` and `.cmx` files.

use std::path::Path;

use mlc_base::SourceFile;
use mlc_closure::Unit;

use super::{Job, discard};
use crate::error::Result;
use crate::files;
use crate::options::{Dump, Options};
use crate::report::Report;

/// A unit that lacks only its machine code.
pub struct Emission<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    pub report: Report<'a>,
    pub source: SourceFile,
    pub unit: Unit,
    pub unit_file: Vec<u8>,
}

impl Emission<'_> {
    /// The `.cmx` is written last, as build systems take it for the sign of success.
    pub fn finish(self) -> Result<()> {
        let Emission { job, options, report, source, unit, unit_file } = self;
        let listing = options.report.listing.then(|| job.output(".s"));
        let object =
            generate(&unit, options.debug.then_some(&source), listing.as_deref(), &report)?;
        discard(unit, options);
        report.write_dumps(&job.output(".cmx"))?;
        files::write(&job.output(".o"), &object)?;
        files::write(&job.output(".cmx"), &unit_file)
    }
}

/// Gives the bytes of the object file, and writes any listing.
pub fn generate(
    unit: &Unit,
    debug: Option<&SourceFile>,
    listing: Option<&Path>,
    report: &Report,
) -> Result<Vec<u8>> {
    let (keep_clif, keep_sites) = (report.wants(Dump::Clif), listing.is_some());
    let options = mlc_codegen::Options { debug, keep_clif, keep_sites };
    let compiled = report.stage("generate code", || mlc_codegen::compile(unit, options));
    report.dump(Dump::Clif, || {
        compiled.code.iter().flat_map(|code| &code.clif).map(|text| format!("{text}\n")).collect()
    });
    if let Some(path) = listing {
        files::write(path, mlc_inspect::listing(unit, &compiled).as_bytes())?;
    }
    Ok(compiled.object)
}
