//! From Lambda to the optimised closure IR, and what the `.cmx` says of it.

use mlc_base::{IndexSet, Span, Symbol, Warning};
use mlc_closure::Unit;
use mlc_inspect::Clambda;
use mlc_lambda::Program;
use mlc_optimize::Purpose;
use mlc_types::Digest;

use super::Compilation;
use super::imports::{UnitFiles, qualify_units};
use crate::error::Result;
use crate::formats::UnitInfo;
use crate::options::Dump;

/// What the optimiser leaves for code generation and for the `.cmx`.
pub struct Optimized {
    pub unit: Unit,
    pub info: UnitInfo,
    pub exports: Vec<u8>,
}

impl Compilation<'_> {
    pub(super) fn closures(
        &mut self,
        mut program: Program,
        purpose: Purpose,
        interface: Digest,
    ) -> Result<Optimized> {
        let requires = program.required_units.clone();
        if let Some(pack) = self.options.for_pack {
            qualify_units(&mut program, pack, self.search)?;
        }
        self.optimize(program, purpose, &requires, interface)
    }

    pub fn optimize(
        &mut self,
        mut program: Program,
        purpose: Purpose,
        requires: &[Symbol],
        interface: Digest,
    ) -> Result<Optimized> {
        let (options, report, search) = (self.options, &self.report, self.search);
        let types = &mut self.typer.types;
        let (name, mut interfaces) = (types.unit_name(), types.imports());
        interfaces.retain(|import| import.0 != name);
        interfaces.push((name, interface));

        let described = self.notes.types.as_ref();
        let shown = described.map(|types| |ident| types.variables.contains_key(&ident));
        let shown = shown.as_ref().map(|shown| shown as &dyn Fn(_) -> bool);
        let source = options.debug.then_some(&self.source);
        let convert = || mlc_closure::convert(&program, &mut types.stamps, shown, source);
        let unit = report.stage("closure conversion", convert);
        self.notes.fields = std::mem::take(&mut program.fields);
        self.notes.stages.iter_mut().for_each(|stages| stages.converted(&unit));
        drop(program);
        report.dump(Dump::RawClambda, || Clambda::default().text(&unit));
        let clambda = report.wants(Dump::Clambda).then(|| Clambda::new(&unit));

        let mut imports = UnitFiles::new(search, types, unit.name);
        let optimize = || mlc_optimize::optimize(unit, purpose, &mut imports, &options.optimizer);
        let mlc_optimize::Optimized { unit, exports, dump } = report.stage("optimise", optimize);
        let absent = std::mem::take(&mut imports.absent);
        let implementations = imports.finish()?;
        report.dump_text(&dump);
        report.dump(Dump::Clambda, || clambda.unwrap_or_default().text(&unit));
        report.dump(Dump::Ssa, || unit.to_string());

        for unit in absent.iter().filter(|unit| requires.contains(unit)) {
            let message = format!(
                "no .cmx was found for {unit}, so its code is not inlined; its interface was not \
                 compiled with -opaque."
            );
            self.typer.reporter.warn(Warning::NoCmxFile, Span::NONE, message);
        }
        self.finish_checks()?;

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
}
