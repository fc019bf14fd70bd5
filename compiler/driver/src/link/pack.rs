//! `-pack`: one unit whose submodules are the given units.

use std::path::{Path, PathBuf};

use mlc_base::{HashMap, IndexMap, IndexSet, SourceFile, Symbol};
use mlc_optimize::Purpose;
use mlc_translate::{PackMember, translate_pack};

use super::select::{LinkUnit, Origin, check_consistency, check_order};
use super::{Inputs, cc, code_beside};
use crate::compile::{Compilation, Job, generate, rename_units};
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::formats::{UnitFile, UnitInfo, symbol_name};
use crate::options::{Options, Role, SourceKind};
use crate::search::{SearchPath, unit_name};
use crate::toolchain;

/// The members that have code.
#[derive(Default)]
struct Parts {
    units: Vec<LinkUnit>,
    objects: Vec<PathBuf>,
    /// For each of their entries.
    exports: Vec<Vec<u8>>,
}

pub fn make_pack(inputs: Inputs, options: &Options, search: &SearchPath) -> Result<()> {
    let output = options.required_output("-pack")?;
    let job = Job::new(SourceKind::Implementation, output, output);
    let search = search.with_folders(inputs.units.iter().map(|path| files::folder_of(path)));
    let source = SourceFile::new(&*output.to_string_lossy(), "");
    let mut compilation = Compilation::new(&job, options, &search, source);

    let names: Vec<_> = inputs.units.iter().map(|path| unit_name(path)).collect();
    let (exports, declared) = compilation.exports()?;
    let typed = compilation.typer.pack(&names, exports);
    let typed = compilation.check(typed)?;
    compilation.finish_checks()?;
    // Outside the pack, other units may have the names of its members.
    compilation.typer.types.forget_imports(&names);
    let interface =
        declared.map_or_else(|| compilation.write_interface(&typed.signature, &[]), Ok)?;
    toolchain::write_placeholders(&job, options)?;
    if options.role == Role::Ocamlc {
        return Ok(());
    }

    let own_name = symbol_name(job.unit(), options.for_pack);
    let mut parts = Parts::default();
    let mut members = Vec::new();
    for (path, &name) in inputs.units.iter().zip(&names) {
        let has_code = files::extension(path) != "cmi";
        if has_code {
            parts.add(path, own_name, &search)?;
        }
        members.push(PackMember { name, unit: has_code.then_some(name) });
    }
    check_order(&parts.units)?;
    check_consistency(&parts.units)?;

    let types = &mut compilation.typer.types;
    let program = translate_pack(&members, &typed.coercion, &typed.signature, types);
    let mut program = compilation.check(program)?;
    let mut symbols: HashMap<_, _> =
        names.iter().map(|&name| (name, symbol_name(name, Some(own_name)))).collect();
    symbols.insert(program.unit, own_name);
    rename_units(&mut program, &symbols);
    let own = compilation.optimize(program, Purpose::Library, &[], interface)?;

    let scratch = Scratch::new()?;
    let object = generate(&own.unit, None, &compilation.report)?;
    parts.objects.push(scratch.add("pack.o", &object)?);
    let link = cc::Link { objects: parts.objects, native: Vec::new(), options: Vec::new() };
    link.object(&job.output(".o"), false, options, &search)?;
    parts.exports.push(own.exports);
    let exports: Vec<_> = parts.exports.iter().map(Vec::as_slice).collect();
    let info = merge(&parts.units, own.info, &names);
    files::write(&job.output(".cmx"), &UnitFile::encode(&info, &exports))
}

impl Parts {
    fn add(&mut self, path: &Path, pack: Symbol, search: &SearchPath) -> Result<()> {
        let found = search.find_input(path)?;
        let path = found.path.clone();
        let file = UnitFile::decode(found)?;
        if file.info.for_pack != Some(pack) {
            let message = format!("{} was not compiled for the pack {pack}", path.display());
            return Err(Error::with_hint(message, format!("Rebuild it with -for-pack {pack}.")));
        }
        self.exports.extend(file.export_bytes().map(Vec::from));
        self.objects.push(code_beside(&path, "o")?);
        self.units.push(LinkUnit::new(file, path, Origin::Listed));
        Ok(())
    }
}

/// The pack runs its members' entries, and needs all that they need of other units.
fn merge(members: &[LinkUnit], own: UnitInfo, names: &[Symbol]) -> UnitInfo {
    let infos = || members.iter().map(|member| &member.info).chain([&own]);
    let names: IndexSet<_> = names.iter().collect();
    let is_outside = |name: &Symbol| !names.contains(name);
    let outside = |digests: fn(&UnitInfo) -> &Vec<_>| {
        let all = infos().flat_map(digests).copied().filter(|(name, _)| is_outside(name));
        all.collect::<IndexMap<_, _>>().into_iter().collect()
    };
    let requires = infos().flat_map(|info| &info.requires).copied().filter(is_outside);
    UnitInfo {
        name: own.name,
        for_pack: own.for_pack,
        entries: infos().flat_map(|info| &info.entries).copied().collect(),
        requires: requires.collect::<IndexSet<_>>().into_iter().collect(),
        interfaces: outside(|info| &info.interfaces),
        implementations: outside(|info| &info.implementations),
        link_always: infos().any(|info| info.link_always),
    }
}
