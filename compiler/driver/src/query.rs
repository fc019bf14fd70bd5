//! The flags that ask about mlc: `-help`, `-version`, `-config` and their kin.

use mlc_base::Warning;

use crate::VERSION;
use crate::command_line::{self, COMPILER_FLAGS};
use crate::compiler::DEFAULT_OUTPUT;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::link::{C_FLAGS, C_LIBRARIES};
use crate::options::{Options, Query, Role};
use crate::report::to_stdout;

pub const LANGUAGE_VERSION: &str = "5.4.0";

const USAGE: &str = "\
mlc, a native-code compiler for OCaml 5.4

  mlc [FLAG]... FILE...              compile and link, as ocamlopt does
  mlc build [FLAG]... MAIN.ml        find the modules in use, and rebuild what changed
  mlc run [FLAG]... MAIN.ml -- ARGS  build, and run
  mlc debug [FLAG]... MAIN.ml        build with -O0 -g, and open in gdb
  mlc compare FILE.ml|DIR...         check and time programs against ocamlopt
  mlc disassemble FILE.ml [NAME]     print annotated machine code, the library's too
  mlc explore FILE.ml -o PAGE.html   write a page with the source beside each stage
  mlc toolchain DIR                  write ocamlopt, ocamlc... for dune and Makefiles
  mlc -depend [FLAG]... FILE...      print dependencies, as ocamldep does

Each command has its own -help.";

pub fn answer(query: &Query, options: &Options, library: &Library) -> Result<()> {
    let folder = || Ok(library.unpacked()?.display().to_string());
    let version = match options.role {
        Role::Mlc => format!("mlc {VERSION} (OCaml {LANGUAGE_VERSION})"),
        Role::Ocamlopt | Role::Ocamlc => LANGUAGE_VERSION.into(),
    };
    let text = match query {
        Query::Help => command_line::help(USAGE, COMPILER_FLAGS),
        Query::WarningHelp => {
            let line = |warning: &Warning| format!("{:3} [{}]\n", warning.number(), warning.name());
            Warning::ALL.iter().map(line).collect()
        }
        Query::Version => version,
        Query::LanguageVersion => LANGUAGE_VERSION.into(),
        // Configure scripts read what follows "version" and the colon.
        Query::LongVersion => format!(
            "mlc {VERSION}, a compiler for OCaml version {LANGUAGE_VERSION}\n\
             Standard library directory: {}",
            folder()?
        ),
        Query::Where => folder()?,
        Query::Config => {
            let values = configuration(folder()?);
            values.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
        }
        Query::ConfigVariable(name) => {
            let found = configuration(folder()?).into_iter().find(|entry| entry.0 == name);
            found.ok_or_else(|| Error::new(format!("-config has no variable {name}")))?.1
        }
    };
    to_stdout(&format!("{}\n", text.trim_end_matches('\n')))
}

/// The variables that build systems ask of `ocamlc -config`.
fn configuration(folder: String) -> Vec<(&'static str, String)> {
    let compiler = format!("cc {C_FLAGS}");
    let groups: &[(&'static str, &str)] = &[
        ("version", LANGUAGE_VERSION),
        ("mlc_version", VERSION),
        ("standard_library_default standard_library", &folder),
        ("ccomp_type c_compiler", "cc"),
        ("bytecode_cflags ocamlc_cflags native_cflags ocamlopt_cflags", C_FLAGS),
        ("bytecode_cppflags ocamlc_cppflags native_cppflags ocamlopt_cppflags", ""),
        ("bytecomp_c_compiler native_c_compiler", &compiler),
        ("bytecomp_c_libraries native_c_libraries", C_LIBRARIES),
        ("native_ldflags ext_exe", ""),
        ("native_pack_linker", "ld -r -o "),
        ("architecture", "amd64"),
        ("model", "default"),
        ("int_size", "63"),
        ("word_size", "64"),
        ("system", "linux"),
        ("asm", "as"),
        ("ext_obj", ".o"),
        ("ext_asm", ".s"),
        ("ext_lib", ".a"),
        ("ext_dll", ".so"),
        ("os_type", "Unix"),
        ("default_executable_name", DEFAULT_OUTPUT),
        ("host target", "x86_64-pc-linux-gnu"),
        ("native_compiler asm_cfi_supported with_frame_pointers systhread_supported", "true"),
        ("safe_string default_safe_string flat_float_array function_sections", "true"),
        ("flambda afl_instrument tsan windows_unicode naked_pointers", "false"),
        ("supports_shared_libraries native_dynlink", "false"),
        ("exec_magic_number cmi_magic_number cmo_magic_number cma_magic_number", "mlc"),
        ("cmx_magic_number cmxa_magic_number cmxs_magic_number cmt_magic_number", "mlc"),
        ("ast_impl_magic_number ast_intf_magic_number", "mlc"),
    ];
    let groups = groups.iter();
    groups.flat_map(|&(names, value)| names.split(' ').map(|name| (name, value.into()))).collect()
}
