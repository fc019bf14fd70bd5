//! The `.cmx` files that the optimiser reads, and the names of a pack's members in symbols.

use mlc_base::{HashMap, IndexMap, Symbol, with_stack};
use mlc_closure::{Exports, Imports};
use mlc_lambda::{Lambda, Program};
use mlc_types::{Digest, Types};

use crate::error::{Error, Result};
use crate::formats::{UnitFile, symbol_name};
use crate::search::SearchPath;

pub struct UnitFiles<'a> {
    search: &'a SearchPath,
    types: &'a mut Types,
    interfaces: HashMap<Symbol, Digest>,
    /// The name in the symbols of the unit being compiled.
    own_name: Symbol,
    used: IndexMap<Symbol, Digest>,
    /// The units that have no `.cmx`, although they are not opaque.
    pub absent: Vec<Symbol>,
    error: Option<Error>,
}

impl<'a> UnitFiles<'a> {
    pub fn new(search: &'a SearchPath, types: &'a mut Types, own_name: Symbol) -> UnitFiles<'a> {
        let interfaces = types.imports().into_iter().collect();
        let (used, absent, error) = Default::default();
        UnitFiles { search, types, interfaces, own_name, used, absent, error }
    }

    /// The files that code was taken from.
    pub fn finish(self) -> Result<Vec<(Symbol, Digest)>> {
        self.error.map_or(Ok(self.used.into_iter().collect()), Err)
    }

    fn load(&mut self, unit: Symbol) -> Result<Option<UnitFile>> {
        let found = self.search.find_unit(&unit, "cmx")?;
        if !found.as_ref().is_some_and(|found| found.is_built_in) && self.types.is_opaque(unit) {
            return Ok(None);
        }
        let Some(found) = found else {
            self.absent.push(unit);
            return Ok(None);
        };
        let file = UnitFile::decode(found)?;
        // One that is older than its interface is yet to be rebuilt, and of no use.
        let interface = self.interfaces.get(&unit).copied();
        let is_current = interface.is_none() || interface == file.info.own_interface();
        Ok((file.info.name == unit && is_current).then_some(file))
    }
}

impl Imports for UnitFiles<'_> {
    fn exports(&mut self, entry: &str) -> Option<Exports> {
        // `P.A` is in `p.cmx`; but in `a.cmx` for `P` itself and its other members.
        let mut scope = self.own_name.split('.');
        let unit = Symbol::new(entry.split('.').find(|&part| scope.next() != Some(part))?);
        let file = self.load(unit).map_err(|error| self.error = Some(error)).ok()??;
        let digest = file.digest;
        let exports = file.into_exports(entry)?;
        self.used.insert(unit, digest);
        Some(exports)
    }
}

/// Gives the program, and the members of packs that it uses, the names in their symbols.
pub fn qualify_units(program: &mut Program, pack: Symbol, search: &SearchPath) -> Result<()> {
    let mut names = HashMap::default();
    for &unit in &program.required_units {
        let file = search.find_unit(&unit, "cmx")?.map(UnitFile::decode).transpose()?;
        names.insert(unit, symbol_name(unit, file.map_or(Some(pack), |file| file.info.for_pack)));
    }
    names.insert(program.unit, symbol_name(program.unit, Some(pack)));
    rename_units(program, &names);
    Ok(())
}

pub fn rename_units(program: &mut Program, names: &HashMap<Symbol, Symbol>) {
    fn rename(term: &mut Lambda, new_name: &impl Fn(Symbol) -> Symbol) {
        match term {
            Lambda::Global(unit) => *unit = new_name(*unit),
            _ => with_stack(|| term.for_each_child_mut(|child| rename(child, new_name))),
        }
    }
    let new_name = |unit| names.get(&unit).copied().unwrap_or(unit);
    program.unit = new_name(program.unit);
    program.required_units.iter_mut().for_each(|unit| *unit = new_name(*unit));
    rename(&mut program.body, &new_name);
}
