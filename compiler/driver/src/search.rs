//! Finds compiled units: in the current folder, the `-I` folders, and the built-in library.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use mlc_base::{HashMap, HashSet, IndexSet, Symbol};
use mlc_types::{InterfaceFile, Loader};

use crate::error::{Error, Result};
use crate::files;
use crate::library::Library;
use crate::options::SearchOptions;

/// How the files of OCaml's compilers start.
pub const OCAML_MAGIC: &[u8] = b"Caml1999";

pub struct Found {
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
    pub is_built_in: bool,
}

impl Found {
    pub fn read(path: &Path) -> Result<Found> {
        Ok(Found { path: path.into(), bytes: files::read(path)?.into(), is_built_in: false })
    }

    fn read_if_present(path: PathBuf) -> Result<Option<Found>> {
        let bytes = files::read_if_present(&path)?;
        Ok(bytes.map(|bytes| Found { path, bytes: bytes.into(), is_built_in: false }))
    }

    /// Whether it is a part of OCaml's own library, to which an installed ocamlfind points.
    fn is_ocaml_library(&self) -> bool {
        let has_stdlib = |folder: &Path| folder.join("stdlib.cmxa").exists();
        self.bytes.starts_with(OCAML_MAGIC) && self.path.ancestors().skip(1).take(2).any(has_stdlib)
    }

    pub fn into_interface(self) -> InterfaceFile {
        InterfaceFile { file_name: self.path.display().to_string(), bytes: self.bytes }
    }
}

#[derive(Clone)]
pub struct SearchPath {
    /// Those of `-H` come last.
    folders: Vec<PathBuf>,
    first_hidden: usize,
    hidden_units: Arc<OnceLock<IndexSet<Symbol>>>,
    library: Option<Library>,
    build_folder: Option<Arc<BuildFolder>>,
    announced: Arc<Mutex<Announced>>,
}

/// By name, the files that this process is about to write, each with its canonical folder.
type Announced = HashMap<OsString, Vec<(PathBuf, Vec<u8>)>>;

/// A folder that other jobs are filling, of which one job sees only the files that it waited for.
pub struct BuildFolder {
    pub path: PathBuf,
    pub file_names: HashSet<String>,
}

/// The unit that a file holds: `Foo` for `dir/foo.pp.ml`.
pub fn unit_name(path: &Path) -> Symbol {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut letters = name.split('.').next().unwrap_or_default().chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect::<String>().into()
}

/// The usual name of a unit's file: `foo.cmi`.
pub fn file_name(unit: &str, extension: &str) -> String {
    let mut letters = unit.chars();
    let initial = letters.next().into_iter().flat_map(char::to_lowercase);
    initial.chain(letters).chain(['.']).chain(extension.chars()).collect()
}

impl SearchPath {
    pub fn new(options: &SearchOptions, library: &Library) -> SearchPath {
        let current = (!options.no_current_folder).then(PathBuf::new);
        let mut folders: Vec<_> = current.into_iter().chain(options.folders.clone()).collect();
        let first_hidden = folders.len();
        folders.extend(options.hidden_folders.clone());
        let library = (!options.no_library).then(|| library.clone());
        let (hidden_units, build_folder, announced) = Default::default();
        SearchPath { folders, first_hidden, hidden_units, library, build_folder, announced }
    }

    pub fn with_build_folder(&self, folder: BuildFolder) -> SearchPath {
        SearchPath { build_folder: Some(Arc::new(folder)), ..self.clone() }
    }

    /// The same, but these folders come first.
    pub fn with_folders<'a>(&self, first: impl Iterator<Item = &'a Path>) -> SearchPath {
        let first: IndexSet<_> = first.map(PathBuf::from).collect();
        let first_hidden = self.first_hidden + first.len();
        let folders = first.into_iter().chain(self.folders.clone()).collect();
        SearchPath { folders, first_hidden, ..self.clone() }
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub fn find_unit(&self, unit: &str, extension: &str) -> Result<Option<Found>> {
        let names = [file_name(unit, extension), format!("{unit}.{extension}")];
        if let Some(folder) = &self.build_folder
            && folder.file_names.contains(&names[0])
        {
            return Found::read_if_present(folder.path.join(&names[0]));
        }
        // The Stdlib's own units are not looked for in every folder, as nothing else may be one.
        let built_in = self.library.as_ref().and_then(|library| library.find(&names[0]));
        if built_in.is_some() && unit.starts_with("Stdlib__") {
            return Ok(built_in);
        }
        let paths =
            self.folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        for path in paths {
            if let Some(bytes) = self.announced(&path) {
                return Ok(Some(Found { path, bytes: bytes.into(), is_built_in: false }));
            }
            if let Some(found) = Found::read_if_present(path)? {
                return Ok(Some(self.prefer_built_in(found)));
            }
        }
        Ok(built_in)
    }

    fn prefer_built_in(&self, found: Found) -> Found {
        let namesake = || self.library.as_ref()?.find(found.path.file_name()?.to_str()?);
        found.is_ocaml_library().then(namesake).flatten().unwrap_or(found)
    }

    /// From now on, finds these bytes at `path`, whether or not they have been written.
    pub fn announce(&self, path: &Path, bytes: Vec<u8>) {
        if let (Some(name), Ok(folder)) = (path.file_name(), files::folder_of(path).canonicalize())
        {
            let mut announced = self.announced.lock().expect("no holder panics");
            announced.entry(name.into()).or_default().push((folder, bytes));
        }
    }

    fn announced(&self, path: &Path) -> Option<Vec<u8>> {
        let announced = self.announced.lock().expect("no holder panics");
        let namesakes = announced.get(path.file_name()?)?;
        let folder = files::folder_of(path).canonicalize().ok()?;
        namesakes.iter().rfind(|file| file.0 == folder).map(|file| file.1.clone())
    }

    /// A `.cmx` or `.cmxa` of the command line, which need not spell out its folder.
    pub fn find_input(&self, path: &Path) -> Result<Found> {
        let in_folders = self.folders[..self.first_hidden].iter().map(|folder| folder.join(path));
        for candidate in [path.to_owned()].into_iter().chain(in_folders) {
            if let Some(found) = Found::read_if_present(candidate)? {
                return Ok(self.prefer_built_in(found));
            }
        }
        let built_in = self.library.as_ref().and_then(|library| library.find(path.to_str()?));
        built_in.ok_or_else(|| Error::new(format!("Cannot find the file {}", path.display())))
    }
}

impl Loader for SearchPath {
    fn load(&self, unit: Symbol) -> std::result::Result<Option<InterfaceFile>, String> {
        let found = self.find_unit(&unit, "cmi").map_err(Error::into_text)?;
        Ok(found.map(Found::into_interface))
    }

    fn is_hidden(&self, unit: Symbol) -> bool {
        let (visible, hidden) = self.folders.split_at(self.first_hidden);
        !hidden.is_empty()
            && self
                .hidden_units
                .get_or_init(|| &units_in(hidden) - &units_in(visible))
                .contains(&unit)
    }

    fn unit_names(&self) -> Vec<Symbol> {
        let mut names = units_in(&self.folders[..self.first_hidden]);
        let built = self.build_folder.iter().flat_map(|folder| &folder.file_names);
        names.extend(built.map(|name| unit_name(name.as_ref())));
        names.into_iter().collect()
    }
}

/// Those that have a `.cmi`.
fn units_in(folders: &[PathBuf]) -> IndexSet<Symbol> {
    let interfaces = files::of_kinds(folders.iter().map(PathBuf::as_path), &["cmi"]);
    interfaces.iter().map(|path| unit_name(path)).collect()
}
