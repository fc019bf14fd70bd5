//! From source to Lambda, and the `.cmi`.

use std::path::Path;

use mlc_base::{Reporter, SourceFile, Span, Warning, WarningSettings};
use mlc_lambda::Program;
use mlc_optimize::Purpose;
use mlc_syntax::Dependencies;
use mlc_syntax::{PatternKind, StructureItem, StructureItemKind};
use mlc_typedtree::Implementation;
use mlc_types::{Alert, Digest, Env, Signature};
use mlc_typing::Exports;

use super::{Compilation, Optimized, discard};
use crate::error::{Error, Result};
use crate::options::{Dump, Goal, Options, Role, SourceKind, Stage, with_suffix};
use crate::process::Invocation;
use crate::report::{self, Report};
use crate::search::{Found, OCAML_MAGIC};
use crate::{files, toolchain};

/// Spans are 32 bits wide.
const MAX_SOURCE_BYTES: usize = 1 << 31;

pub fn read_source(path: &Path, shown_path: &Path, options: &Options) -> Result<SourceFile> {
    let bytes = match &options.preprocessor {
        Some(command) => {
            Invocation::new(command).file(path).output("preprocessor", &options.report)?
        }
        None => files::read(path)?,
    };
    let name = path.display();
    if bytes.starts_with(OCAML_MAGIC) {
        let message =
            format!("{name} is a parse tree in OCaml's own format, which mlc cannot read");
        return Err(Error::with_hint(message, "Have the preprocessor print source text."));
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(Error::new(format!("{name} is larger than 2 GB, the limit for a source file")));
    }
    let absolute = options.report.absolute_names.then(|| std::path::absolute(path).ok()).flatten();
    Ok(SourceFile::new(&*absolute.as_deref().unwrap_or(shown_path).to_string_lossy(), bytes))
}

/// The module names that a file uses, with those that `-open` adds.
pub fn dependencies(path: &Path, kind: SourceKind, options: &Options) -> Result<Dependencies> {
    let mut source = read_source(path, path, options)?;
    let found = parse_dependencies(&mut source, kind, options);
    found.or_else(|error| {
        Report::new(&options.report, path).diagnostics(&source, &[*error]).and(Err(Error::Reported))
    })
}

/// Says nothing of a file that does not parse, as compiling it will.
pub fn used_modules(path: &Path, kind: SourceKind, options: &Options) -> Vec<mlc_base::Symbol> {
    let source = read_source(path, path, options).ok();
    let found = source.and_then(|mut source| parse_dependencies(&mut source, kind, options).ok());
    found.into_iter().flat_map(|found| found.used).collect()
}

/// Whether a top-level item is a `let () =`, a `let _ =` or a bare expression.
fn is_statement(item: &StructureItem) -> bool {
    match &item.kind {
        StructureItemKind::Value(_, bindings) => {
            matches!(bindings[0].pattern.kind, PatternKind::Any | PatternKind::Construct(..))
        }
        kind => matches!(kind, StructureItemKind::Eval(..)),
    }
}

/// Whether the file parses, and has no statement.
pub fn only_defines(path: &Path, options: &Options) -> bool {
    let reporter = &mut Reporter::new(WarningSettings::silent());
    read_source(path, path, options).is_ok_and(|mut source| {
        let items = mlc_parser::parse_implementation(&mut source, &options.parser, reporter);
        items.is_ok_and(|items| !items.iter().any(is_statement))
    })
}

fn parse_dependencies(
    source: &mut SourceFile,
    kind: SourceKind,
    options: &Options,
) -> std::result::Result<Dependencies, Box<mlc_base::Diagnostic>> {
    let reporter = &mut Reporter::new(WarningSettings::silent());
    let (maps, opened) = (&options.alias_maps, &options.typing.open);
    match kind {
        SourceKind::Interface => mlc_parser::parse_interface(source, &options.parser, reporter)
            .map(|items| Dependencies::of_signature(&items, maps, opened)),
        SourceKind::Implementation => {
            mlc_parser::parse_implementation(source, &options.parser, reporter)
                .map(|items| Dependencies::of_structure(&items, maps, opened))
        }
    }
}

impl Compilation<'_> {
    pub(super) fn interface(&mut self) -> Result<()> {
        let Compilation { options, report, source, typer, .. } = self;
        let parse = || mlc_parser::parse_interface(source, &options.parser, &mut typer.reporter);
        let syntax = report.stage("parse", parse);
        let syntax = self.check(syntax)?;
        self.report.dump(Dump::ParseTree, || mlc_syntax::dump_signature(&syntax, self.locations()));
        self.report.dump(Dump::Source, || mlc_syntax::signature_source(&syntax));
        if self.stops_after(Stage::Parsing) {
            return self.finish_checks();
        }
        let typed = self.report.stage("type", || self.typer.interface(&syntax));
        discard(syntax, self.options.leak);
        let typed = self.check(typed)?;
        self.finish_checks()?;
        if self.report.wants(Dump::TypedTree) {
            let env = self.initial_env()?;
            let text = mlc_typedtree::dump_signature(&mut self.typer.types, env, &typed.signature);
            self.report.dump_text(&text);
        }
        if self.options.goal == Goal::Signatures {
            return self.print_signature(&typed.signature);
        }
        self.write_interface(&typed.signature, &typed.alerts)?;
        toolchain::write_placeholders(self.job, self.options)
    }

    pub(super) fn implementation(&mut self) -> Result<Option<Optimized>> {
        let Compilation { options, report, source, typer, .. } = self;
        let parse =
            || mlc_parser::parse_implementation(source, &options.parser, &mut typer.reporter);
        let syntax = report.stage("parse", parse);
        let syntax = self.check(syntax)?;
        self.report.dump(Dump::ParseTree, || mlc_syntax::dump_structure(&syntax, self.locations()));
        self.report.dump(Dump::Source, || mlc_syntax::structure_source(&syntax));
        self.notes.stages.iter_mut().for_each(|stages| stages.parsed(&syntax, &self.source));
        if self.stops_after(Stage::Parsing) {
            return self.finish_checks().map(|()| None);
        }

        let (exports, declared) = self.exports()?;
        let typed = self.report.stage("type", || self.typer.implementation(&syntax, exports));
        let alerts = mlc_typing::implementation_alerts(&syntax);
        let has_statements = syntax.iter().any(is_statement);
        let needs_code = self.options.role != Role::Ocamlc && !self.stops_after(Stage::Typing);
        let leaks = self.options.leak && !needs_code;
        discard(syntax, leaks);
        let typed = self.check(typed)?;
        self.report.dump(Dump::TypedTree, || {
            let source = (!self.options.report.no_locations).then_some(&self.source);
            mlc_typedtree::dump_structure(&mut self.typer.types, &typed.structure, source)
        });
        if self.options.goal == Goal::Signatures {
            self.finish_checks()?;
            return self.print_signature(&typed.signature).map(|()| None);
        }
        if declared.is_none() {
            self.typer.reporter.warn(
                Warning::MissingMli,
                Span::NONE,
                "this file has no interface.",
            );
        }
        // Encoded now, so that its bytes do not depend on whether code is made.
        let inferred = declared.is_none().then(|| {
            self.typer.types.encode_interface(&typed.signature, &alerts, self.options.opaque)
        });
        let inferred = self.check(inferred.transpose())?;
        let program = needs_code.then(|| self.lambda(&typed)).transpose()?;
        discard(typed, leaks);
        self.finish_checks()?;
        if let Some(interface) = &inferred {
            files::write(&self.job.output(".cmi"), &interface.bytes)?;
        }
        toolchain::write_placeholders(self.job, self.options)?;

        let digest = declared.or(inferred.map(|interface| interface.digest));
        let program = program.zip(digest).filter(|_| !self.stops_after(Stage::Lambda));
        let optimized = program.map(|(program, interface)| {
            let offers_values = declared.is_some() && !program.fields.is_empty();
            let is_program = has_statements && !offers_values;
            let purpose = if is_program { Purpose::Program } else { Purpose::Library };
            self.closures(program, purpose, interface)
        });
        Ok(optimized.transpose()?.filter(|_| !self.stops_after(Stage::Clambda)))
    }

    fn lambda(&mut self, typed: &Implementation) -> Result<Program> {
        let Compilation { options, report, source, typer, notes, .. } = self;
        notes.stages.iter_mut().for_each(|stages| stages.typed(&mut typer.types, typed, source));
        let describe = || mlc_inspect::value_types(&mut typer.types, &typed.structure);
        notes.types = options.keeps_variables().then(describe);
        let settings = mlc_translate::Options {
            marks_lines: options.keeps_variables(),
            pack: options.for_pack,
            ..options.translation
        };
        let program = report.stage("translate", || {
            mlc_translate::translate(typed, &mut typer.types, source, &mut typer.reporter, settings)
        });
        let mut program = self.check(program)?;
        self.inspect(&program, Dump::RawLambda);
        let stamps = &self.typer.types.stamps;
        if !self.options.optimizer.off {
            self.report.stage("simplify", || mlc_lambda::simplify(&mut program, stamps));
        }
        self.inspect(&program, Dump::Lambda);
        if let Some(stages) = &mut self.notes.stages {
            stages.translated(&mut self.typer.types, typed.structure.env, &program);
        }
        Ok(program)
    }

    fn inspect(&self, program: &Program, dump: Dump) {
        self.report.dump(dump, || mlc_lambda::print(program, self.options.report.idents));
        if self.options.optimizer.check
            && let Err(why) = mlc_lambda::check(program)
        {
            panic!("ill-formed Lambda: {why}");
        }
    }

    /// What the unit shows, with the digest of its interface if it has a declared one.
    pub fn exports(&mut self) -> Result<(Exports, Option<Digest>)> {
        if self.options.goal == Goal::Signatures {
            return Ok((Exports::Printed, None));
        }
        let Some(found) = self.declared_interface()? else { return Ok((Exports::Inferred, None)) };
        let name = found.path.display().to_string();
        let decoded = self.typer.types.decode_own_interface(found.into_interface());
        let (signature, digest) = self.check(decoded)?;
        Ok((Exports::Declared(signature, name), Some(digest)))
    }

    fn declared_interface(&self) -> Result<Option<Found>> {
        if let Some(path) = &self.options.interface_file {
            return Found::read(path).map(Some);
        }
        let source =
            with_suffix(&self.job.path.with_extension(""), self.options.interface_suffix());
        if !source.exists() {
            return Ok(None);
        }
        let beside_output = self.job.output(".cmi");
        if beside_output.exists() {
            return Found::read(&beside_output).map(Some);
        }
        let found = self.search.find_unit(&self.job.unit(), "cmi")?;
        found.filter(|found| !found.is_built_in).map(Some).ok_or_else(|| {
            let (source, compiled) = (source.display(), beside_output.display());
            let message = format!("{source} has not been compiled: there is no {compiled}");
            Error::with_hint(message, format!("Put {source} before {}.", self.job.path.display()))
        })
    }

    pub fn write_interface(&mut self, signature: &Signature, alerts: &[Alert]) -> Result<Digest> {
        let interface = self.typer.types.encode_interface(signature, alerts, self.options.opaque);
        let interface = self.check(interface)?;
        files::write(&self.job.output(".cmi"), &interface.bytes)?;
        Ok(interface.digest)
    }

    fn print_signature(&mut self, signature: &Signature) -> Result<()> {
        let env = self.initial_env()?;
        let text = self.typer.types.show_signature(env, signature);
        report::to_stdout(&self.check(text)?)
    }

    fn initial_env(&mut self) -> Result<Env> {
        let env = self.typer.initial_env();
        self.check(env)
    }

    fn locations(&self) -> Option<&SourceFile> {
        (!self.options.report.no_locations).then_some(&self.source)
    }

    pub(super) fn stops_after(&self, stage: Stage) -> bool {
        self.options.stop_after.is_some_and(|last| last <= stage)
    }
}
