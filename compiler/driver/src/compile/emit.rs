//! From the closure IR to the `.o` and `.cmx` files.

use std::path::Path;

use mlc_base::SourceFile;
use mlc_closure::Unit;
use mlc_codegen::{Compiled, DebugInfo};
use mlc_inspect::Listing;

use super::{Job, Notes, discard};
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
    pub notes: Notes,
    pub unit: Unit,
    pub unit_file: Vec<u8>,
}

impl Emission<'_> {
    /// The `.cmx` is written last, as build systems take it for the sign of success.
    pub fn finish(self) -> Result<()> {
        let Emission { job, options, .. } = self;
        let compiled = self.machine_code(options.report.listing);
        if options.report.listing {
            files::write(&job.output(".s"), self.listing(&compiled).text().as_bytes())?;
        }
        discard(self.unit, options.leak);
        self.report.write_dumps(&job.output(".cmx"))?;
        files::write(&job.output(".o"), &compiled.object)?;
        files::write(&job.output(".cmx"), &self.unit_file)
    }

    pub fn machine_code(&self, for_listing: bool) -> Compiled {
        let Emission { options, source, notes, .. } = self;
        let has_dwarf = options.debug && !options.backtraces_only;
        let folder = has_dwarf.then(|| std::env::current_dir().unwrap_or(".".into()));
        let types = notes.types.as_ref();
        let settings = mlc_codegen::Options {
            polish: options.optimizer.enables(mlc_optimize::Pass::Polish),
            keep_clif: options.records_stages,
            keep_sites: for_listing || has_dwarf,
            dwarf: folder.as_deref().map(|folder| DebugInfo { source, folder, types }),
        };
        machine_code(&self.unit, settings, &self.report)
    }

    pub fn listing<'a>(&'a self, compiled: &'a Compiled) -> Listing<'a> {
        let (source, fields) = (Some(&self.source), &self.notes.fields[..]);
        Listing { unit: &self.unit, compiled, source, fields, shows_bytes: true }
    }
}

/// For a unit that has no source: gives the bytes of the object file, and writes any listing.
pub fn generate(unit: &Unit, listing: Option<&Path>, report: &Report) -> Result<Vec<u8>> {
    let settings =
        mlc_codegen::Options { polish: true, keep_sites: listing.is_some(), ..Default::default() };
    let compiled = &machine_code(unit, settings, report);
    if let Some(path) = listing {
        let listing = Listing { unit, compiled, source: None, fields: &[], shows_bytes: true };
        files::write(path, listing.text().as_bytes())?;
    }
    Ok(compiled.object.clone())
}

fn machine_code(unit: &Unit, mut settings: mlc_codegen::Options, report: &Report) -> Compiled {
    settings.keep_clif |= report.wants(Dump::Clif);
    let compiled = report.stage("generate code", || mlc_codegen::compile(unit, settings));
    report.dump(Dump::Clif, || {
        compiled.code.iter().flat_map(|code| &code.clif).map(|text| format!("{text}\n")).collect()
    });
    compiled
}
