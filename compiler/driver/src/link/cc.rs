//! The command lines of the system's C compiler, which is also the linker.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Native;
use crate::error::Result;
use crate::files::{self, Scratch};
use crate::library::Library;
use crate::options::Options;
use crate::process::Invocation;
use crate::search::SearchPath;

pub const C_FLAGS: &str =
    "-O2 -fno-strict-aliasing -fwrapv -fPIC -pipe -pthread -D_FILE_OFFSET_BITS=64";
pub const C_LIBRARIES: &str = "-lm -ldl -lpthread";

/// The runtime finds frame tables through `.eh_frame_hdr`. Binding a symbol lazily would take
/// more stack than a fibre has.
const LINK_FLAGS: &str = "-no-pie -Wl,--gc-sections,--eh-frame-hdr,-z,now";

/// OCaml has these as C libraries, which Makefiles name. Here the runtime holds them.
const BUILT_IN_STUBS: [&str; 6] =
    ["-lunix", "-lunixnat", "-lcamlstr", "-lcamlstrnat", "-lthreads", "-lthreadsnat"];

/// Faster than the default one; the fastest first. A `-fuse-ld` in `-ccopt` overrides the choice.
const LINKERS: [&str; 2] = ["gold", "lld"];

/// C code may look its own or the runtime's functions up with `dlsym`, or load a library that calls
/// them. The symbols of OCaml units are kept back, so that unused ones are still dropped.
const EXPORTS: &str = "{ local: caml[A-Z]*; };\n";

pub struct Link {
    /// The code of OCaml units, and the runtime.
    pub objects: Vec<PathBuf>,
    pub native: Vec<Native>,
    /// The `-ccopt` of libraries.
    pub options: Vec<String>,
}

fn compiler(options: &Options) -> Invocation {
    Invocation::new(options.c.compiler.as_deref().unwrap_or("cc"))
}

fn add_folders(command: &mut Invocation, flag: &str, search: &SearchPath) {
    for folder in search.folders() {
        let mut word = OsString::from(flag);
        word.push(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        command.word(word);
    }
}

fn fastest_linker() -> Option<&'static str> {
    let path = std::env::var_os("PATH")?;
    LINKERS.into_iter().find(|linker| {
        std::env::split_paths(&path).any(|folder| folder.join(format!("ld.{linker}")).is_file())
    })
}

impl Link {
    pub fn executable(
        &self,
        output: &Path,
        options: &Options,
        search: &SearchPath,
        scratch: &Scratch,
    ) -> Result<()> {
        let mut command = compiler(options);
        command.shell_text(LINK_FLAGS);
        if let Some(linker) = fastest_linker().filter(|_| options.c.compiler.is_none()) {
            command.word(format!("-fuse-ld={linker}"));
        }
        if options.c.link_statically {
            command.word("-static");
        } else if !self.native.is_empty() {
            let script = scratch.add("exports", EXPORTS.as_bytes())?;
            command.shell_text("-rdynamic -Xlinker --version-script -Xlinker").file(&script);
        }
        for option in self.options.iter().chain(&options.c.options) {
            command.shell_text(option);
        }
        self.add_inputs(&mut command, true, search);
        command.shell_text(C_LIBRARIES);
        run_linker(command, output, options)
    }

    /// One relocatable object. Only a `complete` one takes in the C libraries.
    pub fn object(
        &self,
        output: &Path,
        complete: bool,
        options: &Options,
        search: &SearchPath,
    ) -> Result<()> {
        let mut command = compiler(options);
        command.shell_text("-r -nostdlib -no-pie");
        self.add_inputs(&mut command, complete, search);
        run_linker(command, output, options)
    }

    fn add_inputs(&self, command: &mut Invocation, with_native: bool, search: &SearchPath) {
        for object in &self.objects {
            command.file(object);
        }
        if !with_native || self.native.is_empty() {
            return;
        }
        add_folders(command, "-L", search);
        for native in &self.native {
            match native {
                Native::File(path) => command.file(path),
                Native::Option(text) if BUILT_IN_STUBS.contains(&text.trim()) => continue,
                Native::Option(text) => command.shell_text(text),
            };
        }
    }
}

fn run_linker(mut command: Invocation, output: &Path, options: &Options) -> Result<()> {
    files::replace(output, |file| {
        command.word("-o").file(file.path()).run("linker", &options.report)
    })
}

pub fn compile_c(
    source: &Path,
    output: &Path,
    options: &Options,
    search: &SearchPath,
    library: &Library,
) -> Result<()> {
    let headers = Scratch::new()?;
    for name in library.header_names()? {
        headers.add(&name, &library.file(&name)?)?;
    }
    let mut command = compiler(options);
    command.shell_text(C_FLAGS).word("-c");
    if options.debug {
        // The folder's random name would make each build differ.
        command.word("-g").word(format!("-fdebug-prefix-map={}=mlc", headers.path().display()));
    }
    for option in &options.c.options {
        command.shell_text(option);
    }
    add_folders(&mut command, "-I", search);
    command.word("-I").word(headers.path()).file(source);
    // Older Makefiles name the object through `-ccopt`.
    let mut words = options.c.options.iter().flat_map(|option| option.split_whitespace());
    if options.output.is_none() && words.any(|word| word.starts_with("-o")) {
        return command.run("C compiler", &options.report);
    }
    files::replace(output, |file| {
        command.word("-o").file(file.path()).run("C compiler", &options.report)
    })
}
