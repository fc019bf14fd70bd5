//! From Lambda to the `.o` and `.cmx` files.

use std::path::Path;

use mlc_base::{IndexSet, SourceFile};
use mlc_closure::Unit;
use mlc_lambda::Program;
use mlc_types::Digest;

use super::imports::{UnitFiles, qualify_units};
use super::{Compilation, discard};
use crate::error::Result;
use crate::files;
use crate::formats::{UnitFile, UnitInfo};
use crate::options::{Dump, Stage};
use crate::report::Report;

/// What the optimiser leaves for code generation and for the `.cmx`.
pub struct Optimized {
    pub unit: Unit,
    pub info: UnitInfo,
    pub exports: Vec<u8>,
}

impl Compilation<'_> {
    pub(super) fn native(&mut self, mut program: Program, interface: Digest) -> Result<()> {
        let requires = program.required_units.clone();
        if let Some(pack) = self.options.for_pack {
            qualify_units(&mut program, pack, self.search)?;
        }
        let optimized = self.optimize(program, &requires, interface)?;
        if !self.stops_after(Stage::Clambda) {
            files::write(&self.job.output(".o"), &self.object(&optimized.unit)?)?;
            let unit_file = UnitFile::encode(&optimized.info, &[&optimized.exports]);
            files::write(&self.job.output(".cmx"), &unit_file)?;
        }
        discard(optimized, self.options);
        Ok(())
    }

    pub fn optimize(
        &mut self,
        program: Program,
        requires: &[mlc_base::Symbol],
        interface: Digest,
    ) -> Result<Optimized> {
        let (options, report, search) = (self.options, &self.report, self.search);
        let types = &mut self.typer.types;
        let (name, mut interfaces) = (types.unit_name(), types.imports());
        interfaces.retain(|import| import.0 != name);
        interfaces.push((name, interface));

        let convert = || mlc_closure::convert(&program, &mut types.stamps);
        let unit = report.stage("closure conversion", convert);
        discard(program, options);
        report.dump(Dump::RawClambda, || unit.to_string());

        let mut imports = UnitFiles::new(search, types, unit.name);
        let optimize = || mlc_optimize::optimize(unit, &mut imports, &options.optimizer);
        let mlc_optimize::Optimized { unit, exports, dump } = report.stage("optimise", optimize);
        let implementations = imports.finish()?;
        report.dump_text(&dump);
        report.dump(Dump::Clambda, || unit.to_string());

        let inlined = implementations.iter().map(|import| &import.0);
        let requires = requires.iter().chain(&self.typer.aliased_units).chain(inlined);
        let requires: IndexSet<_> = requires.copied().filter(|&unit| unit != name).collect();
        let info = UnitInfo {
            name,
            for_pack: options.for_pack,
            entries: vec![unit.name],
            requires: requires.into_iter().collect(),
            interfaces,
            implementations,
            link_always: options.link_all,
        };
        Ok(Optimized { unit, info, exports: if options.opaque { Vec::new() } else { exports } })
    }

    pub fn object(&self, unit: &Unit) -> Result<Vec<u8>> {
        let listing = self.options.report.listing.then(|| self.job.output(".s"));
        let debug = self.options.debug.then_some(&self.source);
        generate(unit, debug, listing.as_deref(), &self.report)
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
