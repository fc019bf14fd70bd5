//! Type-checks files and writes their `.cmi`, without the back end.
//!
//! `check [-i] [-I DIR]... [-o FILE.cmi] [FLAG]... FILE...`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use mlc_base::{Diagnostic, SourceFile, Symbol};
use mlc_types::{InterfaceFile, Loader};
use mlc_typing::{Exports, Options, Typer};

#[derive(Clone, Default)]
struct Command {
    folders: Vec<PathBuf>,
    output: Option<PathBuf>,
    print: bool,
    options: Options,
}

fn read_interface(path: &Path) -> Option<InterfaceFile> {
    let bytes = std::fs::read(path).ok()?.into();
    Some(InterfaceFile { file_name: path.display().to_string(), bytes })
}

impl Loader for Command {
    fn load(&self, unit: Symbol) -> Result<Option<InterfaceFile>, String> {
        let (first, rest) = unit.split_at(unit.ceil_char_boundary(1));
        let name = format!("{}{rest}.cmi", first.to_lowercase());
        Ok(self.folders.iter().find_map(|folder| read_interface(&folder.join(&name))))
    }
}

fn check(
    typer: &mut Typer,
    command: &Command,
    source: &mut SourceFile,
    cmi: &Path,
) -> Result<(), Box<Diagnostic>> {
    let path = PathBuf::from(source.name().as_str());
    let syntax_options = Default::default();
    let mut has_interface = false;
    let (signature, alerts) = if path.extension().is_some_and(|extension| extension == "mli") {
        let syntax = mlc_parser::parse_interface(source, &syntax_options, &mut typer.reporter)?;
        let typed = typer.interface(&syntax)?;
        (typed.signature, typed.alerts)
    } else {
        let syntax =
            mlc_parser::parse_implementation(source, &syntax_options, &mut typer.reporter)?;
        has_interface = !command.print && path.with_extension("mli").exists();
        let exports = match read_interface(cmi).filter(|_| has_interface) {
            Some(file) => Exports::Declared(
                typer.types.decode_own_interface(file)?.0,
                cmi.display().to_string(),
            ),
            None if command.print => Exports::Printed,
            None => Exports::Inferred,
        };
        (
            typer.implementation(&syntax, exports)?.signature,
            mlc_typing::implementation_alerts(&syntax),
        )
    };
    if command.print {
        let env = typer.initial_env()?;
        print!("{}", typer.types.show_signature(env, &signature)?);
    } else if !has_interface {
        let interface = typer.types.encode_interface(&signature, &alerts, false)?;
        std::fs::write(cmi, interface.bytes).expect("a writable folder");
    }
    Ok(())
}

fn compile(command: &Command, file: &str) -> bool {
    let cmi = command.output.clone().unwrap_or(Path::new(file).with_extension("cmi"));
    let stem = cmi.file_stem().expect("a file name").to_string_lossy();
    let unit = format!("{}{}", stem[..1].to_uppercase(), &stem[1..]);
    let mut typer = Typer::new(unit.into(), Box::new(command.clone()), command.options.clone());
    let mut source = SourceFile::new(file, std::fs::read(file).expect("a readable file"));
    let error = check(&mut typer, command, &mut source, &cmi).err();
    for diagnostic in typer.reporter.diagnostics.iter().chain(error.as_deref()) {
        eprint!("{}", diagnostic.render(&source, false));
    }
    error.is_none() && !typer.reporter.has_fatal()
}

fn run() -> ExitCode {
    let mut command = Command { folders: vec![".".into()], ..Command::default() };
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().expect("a value after the flag");
        let options = &mut command.options;
        match argument.as_str() {
            "-i" => command.print = true,
            "-I" => command.folders.push(value().into()),
            "-o" => command.output = Some(value().into()),
            "-w" => options.warnings.parse_warnings(&value()).expect("a list of warnings"),
            "-open" => options.open.push(value()),
            "-nopervasives" => options.no_pervasives = true,
            "-no-alias-deps" => options.no_alias_deps = true,
            "-no-app-funct" => options.no_applicative_functors = true,
            "-nolabels" => options.no_labels = true,
            "-rectypes" => options.rectypes = true,
            "-strict-sequence" => options.strict_sequence = true,
            file if compile(&command, file) => {}
            _ => return ExitCode::from(2),
        }
    }
    ExitCode::SUCCESS
}

fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(4 << 30).spawn(run);
    thread.expect("a thread").join().unwrap_or(ExitCode::FAILURE)
}
