//! Puts the library in a real folder, for the C compilers and build systems that ask `-where`.

use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{Library, UNIX_RUNTIME_OBJECT};
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::link::object_archive;
use crate::query::LANGUAGE_VERSION;
use crate::toolchain::PLACEHOLDER;

/// What dune and Makefiles read of OCaml's own configuration.
const MAKEFILE_CONFIG: &str = "\
ARCH=amd64\nMODEL=default\nSYSTEM=linux\nCC=cc\nEXE=\nO=o\nA=a\nSO=so\nEXT_OBJ=.o\nEXT_LIB=.a\n\
EXT_DLL=.so\nNATDYNLINK=false\nSUPPORTS_SHARED_LIBRARIES=false\n";

/// Build systems look for these packages, and configure scripts for their interfaces, although mlc
/// finds its own units without them. The last four have long been parts of the Stdlib.
const PACKAGES: [(&str, &[&str]); 9] = [
    ("stdlib", &[]),
    ("str", &["str"]),
    ("threads", &["thread", "event"]),
    ("unix", &["unix", "unixLabels"]),
    ("dynlink", &["dynlink"]),
    ("bigarray", &[]),
    ("bytes", &[]),
    ("seq", &[]),
    ("uchar", &[]),
];
const ARCHIVES: [&str; 4] = ["stdlib", "str", "threads", "unix"];

impl Library {
    /// The folder of a toolchain, if this is one; or else one in the user's cache.
    pub(crate) fn unpacked(&self) -> Result<PathBuf> {
        let executable = env::current_exe().unwrap_or_default();
        let beside = self.folder_in(files::folder_of(&executable))?;
        if beside.is_dir() {
            return Ok(beside);
        }
        let variable = |name| env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
        let cache = variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache")));
        match cache.map(|cache| self.unpack_in(&cache.join("mlc"))) {
            Some(Ok(folder)) => Ok(folder),
            _ => self.unpack_in(&own_temporary_folder()?),
        }
    }

    fn folder_in(&self, parent: &Path) -> Result<PathBuf> {
        Ok(parent.join(format!("lib-{}", self.fingerprint()?)))
    }

    /// The folder appears whole, however many processes do this at once.
    pub(crate) fn unpack_in(&self, parent: &Path) -> Result<PathBuf> {
        let folder = self.folder_in(parent)?;
        if folder.is_dir() {
            return Ok(folder);
        }
        files::create_folder(parent)?;
        let scratch = Scratch::within(parent)?;
        self.write_files(&|name, bytes| scratch.add(&format!("lib/{name}"), bytes).map(drop))?;
        match fs::rename(scratch.path().join("lib"), &folder) {
            Err(cause) if !folder.is_dir() => Err(Error::io("create", &folder)(cause)),
            _ => Ok(folder),
        }
    }

    fn write_files(&self, write: &dyn Fn(&str, &[u8]) -> Result<()>) -> Result<()> {
        for name in self.names()? {
            // dune takes a `dynlink.cmxa` to mean that `-shared` works.
            if name != "dynlink.cmxa" {
                write(&name, &self.file(&name)?)?;
            }
        }
        for (package, units) in PACKAGES {
            for name in units.iter().map(|unit| format!("{unit}.cmi")) {
                write(&format!("{package}/{name}"), &self.file(&name)?)?;
            }
            write(&format!("{package}/META"), description(package).as_bytes())?;
        }
        for package in ARCHIVES {
            let name = format!("{package}.cmxa");
            write(&format!("{package}/{name}"), &self.file(&name)?)?;
            write(&format!("{package}/{package}.a"), &object_archive(&[])?)?;
            write(&format!("{package}/{package}.cma"), PLACEHOLDER.as_bytes())?;
        }
        write("libasmrun.a", &object_archive(self.find(UNIX_RUNTIME_OBJECT).as_slice())?)?;
        write("Makefile.config", MAKEFILE_CONFIG.as_bytes())?;
        write("VERSION", format!("{LANGUAGE_VERSION}\n").as_bytes())
    }
}

/// In findlib's format.
fn description(package: &str) -> String {
    let mut text = format!("version = \"{LANGUAGE_VERSION}\"\n");
    if ARCHIVES.contains(&package) {
        text += &format!("archive(byte) = \"{package}.cma\"\n");
        text += &format!("archive(native) = \"{package}.cmxa\"\n");
    }
    if package == "threads" {
        text += "requires = \"unix\"\ntype_of_threads = \"posix\"\n";
        text += "package \"posix\" (requires = \"threads\")\n";
    }
    text
}

/// Its name can be guessed, so it must not be one that someone else made.
fn own_temporary_folder() -> Result<PathBuf> {
    // SAFETY: the call takes nothing and cannot fail.
    let user = unsafe { libc::geteuid() };
    let folder = env::temp_dir().join(format!("mlc-{user}"));
    let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    let found = created.and_then(|()| folder.symlink_metadata());
    let found = found.map_err(Error::io("create the folder", &folder))?;
    if !found.is_dir() || found.uid() != user {
        let message = format!("{} belongs to another user", folder.display());
        return Err(Error::with_hint(message, "Set XDG_CACHE_HOME to a folder of your own."));
    }
    Ok(folder)
}
