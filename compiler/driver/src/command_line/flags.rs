//! The table of the compiler's flags.

use std::path::PathBuf;

use mlc_lambda::IdentStyle;
use mlc_optimize::Pass;

use super::Action::{Checked, Expand, Ignore, Path, Refuse, Set, Text};
use super::{Flag, Section};
use crate::options::{Dump, Goal, Input, Options, Query, SourceKind, Stage};

pub const COMPILER_FLAGS: &[&Section<Options>] =
    &[&OUTPUT, &FILES, &LANGUAGE, &MESSAGES, &CODE, &LINKING, &INSIDE, &ABOUT, &IGNORED, &REFUSED];

#[rustfmt::skip]
const OUTPUT: Section<Options> = Section { title: "What to make", flags: &[
    Flag("-o <file>", "name the output (default: a.out)", Path(|o, file| o.output = Some(file))),
    Flag("-c", "compile, and do not link", Set(|o| set_goal(o, Goal::Units))),
    Flag("-i", "print the inferred interface", Set(|o| o.goal = Goal::Signatures)),
    Flag("-a", "make a library (.cmxa and .a)", Set(|o| o.goal = Goal::Archive)),
    Flag("-pack", "make one unit of the given ones", Set(|o| o.goal = Goal::Pack)),
    Flag("-for-pack <module>", "compile for a later -pack",
        Text(|o, pack| o.for_pack = Some(pack.into()))),
    Flag("-output-obj", "link into an object file, for a C program",
        Set(|o| o.goal = Goal::Object { complete: false })),
    Flag("-output-complete-obj", "the same, with the runtime",
        Set(|o| o.goal = Goal::Object { complete: true })),
    Flag("-stop-after <stage>", "parsing, typing, lambda or clambda", Checked(stop_after)),
]};

#[rustfmt::skip]
const FILES: Section<Options> = Section { title: "Finding files", flags: &[
    Flag("-I <dir>", "look for units in this folder too",
        Path(|o, folder| o.search.folders.extend(outside_library(folder)))),
    Flag("-H <dir>", "the same, but the source cannot name them",
        Path(|o, folder| o.search.hidden_folders.extend(outside_library(folder)))),
    Flag("-nocwd", "do not look in the current folder", Set(|o| o.search.no_current_folder = true)),
    Flag("-nostdlib", "do not look in the built-in library", Set(|o| o.search.no_library = true)),
    Flag("-impl <file>", "compile as an .ml file",
        Path(|o, file| o.inputs.push(Input::Source(SourceKind::Implementation, file)))),
    Flag("-intf <file>", "compile as an .mli file",
        Path(|o, file| o.inputs.push(Input::Source(SourceKind::Interface, file)))),
    Flag("- <file>", "a file whose name starts with -",
        Path(Options::add_file)),
    Flag("-intf-suffix <suffix>", "the suffix of interfaces (default: .mli)",
        Text(|o, suffix| o.interface_suffix = Some(suffix))),
    Flag("-cmi-file <file>", "check the implementation against this interface",
        Path(|o, file| o.interface_file = Some(file))),
    Flag("-pp <command>", "pipe each source through this command",
        Text(|o, command| o.preprocessor = Some(command))),
    Flag("-args <file>", "read more arguments, one a line", Expand(b'\n')),
    Flag("-args0 <file>", "the same, each ended by a null byte", Expand(0)),
]};

#[rustfmt::skip]
const LANGUAGE: Section<Options> = Section { title: "The language", flags: &[
    Flag("-open <module>", "open this module first",
        Text(|o, names| o.typing.open.extend(names.split(',').map(String::from)))),
    Flag("-nopervasives", "do not open Stdlib", Set(|o| o.typing.no_pervasives = true)),
    Flag("-keywords <set>", "take another version's keywords, as in 5.2 or 4.14+effect",
        Checked(|o, set| set.parse().map(|set| o.parser.keywords = set))),
    Flag("-no-alias-deps", "an alias of a unit does not link it",
        Set(|o| o.typing.no_alias_deps = true)),
    Flag("-alias-deps", "", Set(|o| o.typing.no_alias_deps = false)),
    Flag("-no-app-funct", "each functor application makes new types",
        Set(|o| o.typing.no_applicative_functors = true)),
    Flag("-app-funct", "", Set(|o| o.typing.no_applicative_functors = false)),
    Flag("-nolabels", "ignore labels that are not optional", Set(|o| o.typing.no_labels = true)),
    Flag("-labels", "", Set(|o| o.typing.no_labels = false)),
    Flag("-rectypes", "allow any recursive type", Set(|o| o.typing.rectypes = true)),
    Flag("-no-rectypes", "", Set(|o| o.typing.rectypes = false)),
    Flag("-strict-sequence", "the left side of ; must be unit",
        Set(|o| o.typing.strict_sequence = true)),
    Flag("-no-strict-sequence", "", Set(|o| o.typing.strict_sequence = false)),
    Flag("-no-strict-formats", "pass over a format's meaningless flags",
        Set(|o| o.typing.no_strict_formats = true)),
    Flag("-strict-formats", "", Set(|o| o.typing.no_strict_formats = false)),
]};

#[rustfmt::skip]
const MESSAGES: Section<Options> = Section { title: "Messages", flags: &[
    Flag("-w <list>", "switch warnings on or off, as in +a-4-9",
        Checked(|o, list| o.typing.warnings.parse_warnings(list))),
    Flag("-warn-error <list>", "make these warnings errors",
        Checked(|o, list| o.typing.warnings.parse_warn_error(list))),
    Flag("-alert <list>", "switch alerts on or off, as in -deprecated",
        Checked(|o, list| o.typing.warnings.parse_alerts(list))),
    Flag("-short-paths", "name a module by an alias that is in scope",
        Set(|o| o.typing.short_paths = true)),
    Flag("-color <when>", "auto, always or never", Checked(colour)),
    Flag("-absname", "name files by their absolute paths", Set(|o| o.report.absolute_names = true)),
    Flag("-no-absname", "", Set(|o| o.report.absolute_names = false)),
]};

#[rustfmt::skip]
const CODE: Section<Options> = Section { title: "The code", flags: &[
    Flag("-g", "record lines for backtraces and gdb; with -O0, variables too",
        Set(|o| o.debug = true)),
    Flag("-no-g", "", Set(|o| o.debug = false)),
    Flag("-O0", "switch the optimiser off", Set(|o| o.optimizer.off = true)),
    Flag("-Omax", "let a library's code grow as a program's may",
        Set(|o| o.optimizer.is_thorough = true)),
    Flag("-no-pass <pass>", "switch one of its passes off",
        Checked(|o, name| pass(name).map(|pass| o.optimizer.disabled.push(pass)))),
    Flag("-opaque", "let other units rely on the interface alone", Set(|o| o.opaque = true)),
    Flag("-unsafe", "do not check the bounds in a.(i) and s.[i]",
        Set(|o| o.parser.unsafe_indexing = true)),
    Flag("-safer-matching", "also test for the cases that types rule out",
        Set(|o| o.translation.safer_matching = true)),
    Flag("-noassert", "do not check assertions", Set(|o| o.translation.no_assert = true)),
]};

#[rustfmt::skip]
const LINKING: Section<Options> = Section { title: "C and linking", flags: &[
    Flag("-cc <command>", "the C compiler and linker (default: cc)",
        Text(|o, command| o.c.compiler = Some(command))),
    Flag("-ccopt <option>", "pass this to it", Text(|o, option| o.c.options.push(option))),
    Flag("-cclib <option>", "pass this to it after the objects",
        Text(|o, option| o.inputs.push(Input::Linker(option)))),
    Flag("-noautolink", "leave out the C options that libraries record",
        Set(|o| o.c.no_auto_link = true)),
    Flag("-linkall", "link a library's units even if unused", Set(|o| o.link_all = true)),
    Flag("-static", "make a static executable", Set(|o| o.c.link_statically = true)),
]};

#[rustfmt::skip]
const INSIDE: Section<Options> = Section { title: "Seeing inside", flags: &[
    Flag("-verbose", "print each stage with its time, and each command",
        Set(|o| (o.report.timings, o.report.commands) = (true, true))),
    Flag("-dtimings -dprofile", "print each stage with its time", Set(|o| o.report.timings = true)),
    Flag("-S", "keep each unit's listing, in <unit>.s", Set(|o| o.report.listing = true)),
    Flag("-dstartup", "keep the startup unit's, in <output>.startup.s",
        Set(|o| o.report.startup_listing = true)),
    Flag("-dsource", "dump the source, as parsed", Set(|o| dump(o, Dump::Source))),
    Flag("-dparsetree", "dump the parse tree", Set(|o| dump(o, Dump::ParseTree))),
    Flag("-dtypedtree", "dump the typed tree", Set(|o| dump(o, Dump::TypedTree))),
    Flag("-drawlambda", "dump Lambda", Set(|o| dump(o, Dump::RawLambda))),
    Flag("-dlambda", "dump Lambda, simplified", Set(|o| dump(o, Dump::Lambda))),
    Flag("-drawclambda", "dump the closure IR", Set(|o| dump(o, Dump::RawClambda))),
    Flag("-dclambda", "dump the closure IR, optimised", Set(|o| dump(o, Dump::Clambda))),
    Flag("-dssa", "dump the same, block by block", Set(|o| dump(o, Dump::Ssa))),
    Flag("-dclif -dcmm", "dump the Cranelift IR", Set(|o| dump(o, Dump::Clif))),
    Flag("-dall", "dump all of these", Set(|o| o.report.dumps = Dump::ALL.into())),
    Flag("-dump-pass <pass>", "dump each function that this pass changes",
        Checked(|o, name| pass(name).map(|pass| o.optimizer.dump_after.push(pass)))),
    Flag("-dump-into-file", "dump into <unit>.cmx.dump", Set(|o| o.report.dump_into_file = true)),
    Flag("-dump-dir <dir>", "the same, in this folder",
        Path(|o, folder| o.report.dump_folder = Some(folder))),
    Flag("-dno-locations", "leave locations out of dumps", Set(|o| o.report.no_locations = true)),
    Flag("-dlocations", "", Set(|o| o.report.no_locations = false)),
    Flag("-dcanonical-ids", "number the variables of each name from 0",
        Set(|o| o.report.idents = IdentStyle::Canonical)),
    Flag("-dno-unique-ids", "do not number them", Set(|o| o.report.idents = IdentStyle::Bare)),
    Flag("-dunique-ids -dno-canonical-ids", "", Set(|o| o.report.idents = IdentStyle::Stamped)),
    Flag("-dcheck", "check the IR after every pass", Set(|o| o.optimizer.check = true)),
]};

#[rustfmt::skip]
const ABOUT: Section<Options> = Section { title: "About mlc", flags: &[
    Flag("-help --help -h", "print this text", Set(|o| ask(o, Query::Help))),
    Flag("-warn-help", "list the warnings", Set(|o| ask(o, Query::WarningHelp))),
    Flag("-version --version", "print mlc's version", Set(|o| ask(o, Query::Version))),
    Flag("-vnum", "print the version of OCaml", Set(|o| ask(o, Query::LanguageVersion))),
    Flag("-v", "print both, and the library's folder", Set(|o| ask(o, Query::LongVersion))),
    Flag("-where", "print a folder with the library and caml/*.h", Set(|o| ask(o, Query::Where))),
    Flag("-config", "print the configuration", Set(|o| ask(o, Query::Config))),
    Flag("-config-var <name>", "print one of its values",
        Text(|o, name| ask(o, Query::ConfigVariable(name)))),
]};

#[rustfmt::skip]
const IGNORED: Section<Options> = Section { title: "Accepted, and without effect", flags: &[
    Flag("-O1 -O2 -O3 -Oclassic -compact -linscan -insn-sched -no-insn-sched", "", Ignore),
    Flag("-inline <n> -inline-toplevel <n> -inline-max-depth <n> -rounds <n>", "", Ignore),
    Flag("-inline-max-unroll <n> -inline-branch-factor <n> -inline-alloc-cost <n>", "", Ignore),
    Flag("-inline-branch-cost <n> -inline-call-cost <n> -inline-prim-cost <n>", "", Ignore),
    Flag("-inline-indirect-cost <n> -inline-lifting-benefit <n> -inlining-report", "", Ignore),
    Flag("-unbox-closures -unbox-closures-factor <n> -remove-unused-arguments", "", Ignore),
    Flag("-no-unbox-free-vars-of-closures -no-unbox-specialised-args", "", Ignore),
    Flag("-no-float-const-prop -match-context-rows <n>", "", Ignore),
    Flag("-function-sections -nodynlink -fPIC -fno-PIC -with-runtime -thread", "", Ignore),
    Flag("-runtime-variant <name> -safe-string -no-unboxed-types", "", Ignore),
    Flag("-principal -no-principal -error-style <style>", "", Ignore),
    Flag("-keep-docs -no-keep-docs -keep-locs -no-keep-locs -annot -dtypes", "", Ignore),
    Flag("-dllib <lib> -dllpath <dir> -bin-annot-occurrences -clambda-checks", "", Ignore),
    Flag("-custom -output-complete-exe", "", Set(|o| o.own_runtime = true)),
    Flag("-bin-annot", "", Set(|o| o.annotations = true)),
]};

#[rustfmt::skip]
const REFUSED: Section<Options> = Section { title: "Refused", flags: &[
    Flag("-ppx <command>", "a rewriter needs OCaml's own trees; -pp takes source text", Refuse),
    Flag("-shared", "plugins cannot be loaded; link the units into the program", Refuse),
    Flag("-make-runtime", "it makes native code only", Refuse),
    Flag("-unsafe-string", "strings are immutable, as in OCaml 5", Refuse),
    Flag("-unboxed-types", "put [@@unboxed] on the types", Refuse),
    Flag("-afl-instrument -p", "it does not instrument code; perf needs no flag", Refuse),
    Flag("-without-runtime", "-output-obj links without the runtime", Refuse),
]};

/// `-c` is implied by the other goals, and does not override them.
fn set_goal(options: &mut Options, goal: Goal) {
    if options.goal == Goal::Executable {
        options.goal = goal;
    }
}

fn ask(options: &mut Options, query: Query) {
    options.goal = Goal::Query(query);
}

fn dump(options: &mut Options, dump: Dump) {
    options.report.dumps.push(dump);
}

/// `+unix` and the like name parts of the built-in library, all of which is always searched.
fn outside_library(folder: PathBuf) -> Option<PathBuf> {
    (!folder.as_os_str().as_encoded_bytes().starts_with(b"+")).then_some(folder)
}

fn stop_after(options: &mut Options, stage: &str) -> Result<(), String> {
    options.stop_after = match stage {
        "parsing" => Some(Stage::Parsing),
        "typing" => Some(Stage::Typing),
        "lambda" => Some(Stage::Lambda),
        "clambda" | "scheduling" => Some(Stage::Clambda),
        "emit" => None,
        _ => return Err("the stages are parsing, typing, lambda and clambda".into()),
    };
    set_goal(options, Goal::Units);
    Ok(())
}

fn colour(options: &mut Options, when: &str) -> Result<(), String> {
    options.report.colour = match when {
        "auto" => None,
        "always" => Some(true),
        "never" => Some(false),
        _ => return Err("it is auto, always or never".into()),
    };
    Ok(())
}

fn pass(name: &str) -> Result<Pass, String> {
    Pass::named(name).ok_or_else(|| {
        let passes = Pass::ALL.iter().map(|(_, name, purpose)| format!("\n{name:<12} {purpose}"));
        format!("the passes are{}", passes.collect::<String>())
    })
}
