//! Chooses the units of a program, and checks that they fit together.

use std::path::PathBuf;

use mlc_base::{HashMap, HashSet, Symbol};
use mlc_types::Digest;

use crate::error::{Error, Result};
use crate::formats::{UnitFile, UnitInfo};
use crate::library::Library;
use crate::search::file_name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Listed,
    /// Linked only if it is needed.
    Archive,
    BuiltIn,
}

pub struct LinkUnit {
    pub info: UnitInfo,
    pub digest: Digest,
    /// Its `.cmx` or `.cmxa`.
    pub path: PathBuf,
    pub origin: Origin,
}

impl LinkUnit {
    pub fn new(file: UnitFile, path: PathBuf, origin: Origin) -> LinkUnit {
        LinkUnit { info: file.info, digest: file.digest, path, origin }
    }

    fn describe(&self) -> String {
        match self.origin {
            Origin::Listed => self.path.display().to_string(),
            Origin::Archive => format!("{}({})", self.path.display(), self.info.name),
            Origin::BuiltIn => format!("mlc's own {}", self.info.name),
        }
    }
}

/// The units to link, in the order of their initialisation: the built-in ones in use, the given
/// ones, and `last`, which is built in.
pub fn select(
    given: Vec<LinkUnit>,
    last: Option<Symbol>,
    link_all: bool,
    library: &Library,
) -> Result<Vec<LinkUnit>> {
    let (chosen, left_out) = needed(given, link_all);
    check_order(&chosen)?;
    let defined = chosen.iter().map(|unit| unit.info.name).collect();
    let mut built_in = BuiltIn { library, seen: defined, units: Vec::new() };
    for user in &chosen {
        for &name in &user.info.requires {
            if !built_in.add(name)? {
                let late = left_out.iter().find(|unit| unit.info.name == name);
                return Err(late.map_or_else(|| missing(user, name), |unit| misordered(user, unit)));
            }
        }
    }
    let last = match last {
        Some(name) if !built_in.seen.contains(&name) && built_in.add(name)? => built_in.units.pop(),
        _ => None,
    };
    let units: Vec<_> = built_in.units.into_iter().chain(chosen).chain(last).collect();
    check_consistency(&units)?;
    check_packs(&units)?;
    Ok(units)
}

/// Parts those that are linked from the members of archives that nothing after them needs.
fn needed(given: Vec<LinkUnit>, link_all: bool) -> (Vec<LinkUnit>, Vec<LinkUnit>) {
    let mut wanted = HashSet::default();
    let (mut chosen, mut left_out) = (Vec::new(), Vec::new());
    for unit in given.into_iter().rev() {
        let is_wanted = wanted.remove(&unit.info.name);
        if is_wanted || link_all || unit.info.link_always || unit.origin == Origin::Listed {
            wanted.extend(unit.info.requires.iter().copied());
            chosen.push(unit);
        } else {
            left_out.push(unit);
        }
    }
    chosen.reverse();
    (chosen, left_out)
}

struct BuiltIn<'a> {
    library: &'a Library,
    seen: HashSet<Symbol>,
    units: Vec<LinkUnit>,
}

impl BuiltIn<'_> {
    /// Adds a unit after those that it needs, and says whether it exists.
    fn add(&mut self, name: Symbol) -> Result<bool> {
        if !self.seen.insert(name) {
            return Ok(true);
        }
        let Some(found) = self.library.find(&file_name(&name, "cmx")) else { return Ok(false) };
        let path = found.path.clone();
        let unit = LinkUnit::new(UnitFile::decode(found)?, path, Origin::BuiltIn);
        for &required in &unit.info.requires {
            if !self.add(required)? {
                return Err(missing(&unit, required));
            }
        }
        self.units.push(unit);
        Ok(true)
    }
}

fn missing(user: &LinkUnit, name: Symbol) -> Error {
    let (user, file) = (user.describe(), file_name(&name, "cmx"));
    let hint = format!("Put {file}, or the library that holds it, before {user}.");
    Error::with_hint(format!("{user} uses the module {name}, which is not linked"), hint)
}

fn misordered(user: &LinkUnit, used: &LinkUnit) -> Error {
    let (name, user_file, used_file) = (used.info.name, user.describe(), used.describe());
    Error::with_hint(
        format!("Wrong link order: {user_file} uses the module {name}, which comes after it"),
        format!("Put {used_file} before {user_file}."),
    )
}

/// Each unit stands once, and before its users.
pub fn check_order(units: &[LinkUnit]) -> Result<()> {
    let mut positions = HashMap::default();
    for (position, unit) in units.iter().enumerate() {
        if let Some(earlier) = positions.insert(unit.info.name, position) {
            let (first, second, name) =
                (units[earlier].describe(), unit.describe(), unit.info.name);
            let message = format!("{first} and {second} both define the module {name}");
            return Err(Error::with_hint(message, "Leave one out, or rename its source."));
        }
    }
    for (position, user) in units.iter().enumerate() {
        let mut required = user.info.requires.iter().filter_map(|name| positions.get(name));
        if let Some(&later) = required.find(|&&used| used > position) {
            return Err(misordered(user, &units[later]));
        }
    }
    Ok(())
}

/// All were compiled against the same interfaces, and against these very implementations.
pub fn check_consistency(units: &[LinkUnit]) -> Result<()> {
    let by_name: HashMap<_, _> = units.iter().map(|unit| (unit.info.name, unit)).collect();
    let own =
        units.iter().filter_map(|unit| Some((unit.info.name, (unit.info.own_interface()?, unit))));
    let mut interfaces: HashMap<_, _> = own.collect();
    for user in units {
        for &(name, digest) in &user.info.interfaces {
            let (known, witness) = *interfaces.entry(name).or_insert((digest, user));
            if known != digest {
                return Err(stale(user, witness, "interface", name));
            }
        }
        for &(name, digest) in &user.info.implementations {
            if let Some(used) = by_name.get(&name).filter(|used| used.digest != digest) {
                return Err(stale(user, used, "implementation", name));
            }
        }
    }
    Ok(())
}

fn stale(user: &LinkUnit, other: &LinkUnit, part: &str, name: Symbol) -> Error {
    let (first, second) = (user.describe(), other.describe());
    let hint = match (user.origin, other.origin) {
        (_, Origin::BuiltIn) => format!("Rebuild {first}."),
        (Origin::BuiltIn, _) => format!("Rename {second}: the Stdlib has a unit of that name."),
        _ if part == "implementation" => format!("Rebuild {first}."),
        _ => format!("Rebuild whichever is older than {}.", file_name(&name, "cmi")),
    };
    let message = format!("{first} and {second} disagree about the {part} of {name}");
    Error::with_hint(message, hint)
}

/// The symbols of a pack's member are known only to the other members.
fn check_packs(units: &[LinkUnit]) -> Result<()> {
    let members = units.iter().filter_map(|unit| Some((unit.info.name, unit.info.for_pack?)));
    let packs: HashMap<_, _> = members.collect();
    for user in units.iter().filter(|unit| unit.info.for_pack.is_none()) {
        if let Some((name, pack)) = user.info.requires.iter().find_map(|it| packs.get_key_value(it))
        {
            let user = user.describe();
            let message = format!("{user} uses {name}, which was compiled with -for-pack {pack}");
            return Err(Error::with_hint(
                message,
                format!("Link the pack, and use {pack}.{name}."),
            ));
        }
    }
    Ok(())
}
