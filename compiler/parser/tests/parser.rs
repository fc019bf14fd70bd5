//! The parser through its interface. Each `forms/x.parsetree` is `ocamlopt -dparsetree` on `x`.

use std::fs;
use std::path::Path;

use mlc_base::{Diagnostic, Reporter, Severity, SourceFile};
use mlc_parser::{Options, parse_implementation, parse_interface};
use mlc_syntax::*;

const FORMS: [&str; 5] =
    ["documentation.mli", "expressions.ml", "lexical.ml", "modules.ml", "types.ml"];

fn read_form(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/forms");
    fs::read_to_string(folder.join(name)).unwrap()
}

struct Printed {
    tree: String,
    located_tree: String,
    source: String,
}

fn print(name: &str, text: impl Into<Vec<u8>>) -> Result<Printed, Box<Diagnostic>> {
    let file = &mut SourceFile::new(name, text);
    let (options, reporter) = (&Options::default(), &mut Reporter::default());
    Ok(if name.ends_with(".mli") {
        let items = parse_interface(file, options, reporter)?;
        let (tree, located_tree) =
            (dump_signature(&items, None), dump_signature(&items, Some(file)));
        Printed { tree, located_tree, source: signature_source(&items) }
    } else {
        let items = parse_implementation(file, options, reporter)?;
        let (tree, located_tree) =
            (dump_structure(&items, None), dump_structure(&items, Some(file)));
        Printed { tree, located_tree, source: structure_source(&items) }
    })
}

fn parse(text: &str, options: &Options) -> Result<Structure, Box<Diagnostic>> {
    parse_implementation(&mut SourceFile::new("a.ml", text), options, &mut Reporter::default())
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn trees_and_locations_are_ocamlopts() {
    for name in FORMS {
        let ours = without_blanks(&print(name, read_form(name)).unwrap().located_tree);
        let recorded = without_blanks(&read_form(&format!("{name}.parsetree")));
        let agreed = ours.bytes().zip(recorded.bytes()).take_while(|(a, b)| a == b).count();
        let from =
            |text: &str| text[agreed.saturating_sub(80)..].chars().take(160).collect::<String>();
        assert_eq!(from(&ours), from(&recorded), "in {name}");
    }
}

#[test]
fn printed_source_parses_back() {
    for name in FORMS {
        let first = print(name, read_form(name)).unwrap();
        assert_eq!(print(name, first.source).unwrap().tree, first.tree, "in {name}");
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    for name in FORMS {
        let text = read_form(name);
        let clean = print(name, text.as_str()).unwrap().tree;
        let saved = [
            text.replace('\n', "\r\n"),
            format!("\u{FEFF}{text}"),
            format!("\x0C\t{}", text.trim_end()),
            text.replace('é', "e\u{301}").replace('ç', "c\u{327}"),
        ];
        for variant in saved {
            assert_eq!(print(name, variant).unwrap().tree, clean, "in {name}");
        }
    }
    let latin1 = print("a.ml", b"(* \xE9 *) let x = \"\xE9\", '\xE9'").unwrap();
    assert_eq!(latin1.source, "let x = (\"\\233\", '\\233')\n");
}

/// The ranges are ocamlopt's, but for UTF-16.
#[test]
fn errors_name_their_cause() {
    let cases: [(&[u8], (u32, u32), &str); 16] = [
        (b"let x = 1 +", (11, 11), "expected an expression"),
        (b"let x : = 1", (8, 9), "expected a type"),
        (b"let x = [1; 2)", (13, 14), "expected `]`"),
        (b"let f = fun x = 1", (14, 15), "expected `->`"),
        (b"let x == 1", (6, 8), "expected `=`"),
        (b"let x = s.[0] <- 'a'", (8, 20), "strings cannot change"),
        (b"let x = (module M : sig end)", (20, 27), "a package type"),
        (b"let x = 12ab", (8, 12), "not a number"),
        (b"let x = \"\\300\"", (9, 13), "stop at 255"),
        (b"let x = \"\\u{D800}\"", (9, 17), "Unicode scalar"),
        (b"let x = {a|", (8, 11), "never closed"),
        (b"(* (* *)", (0, 2), "never closed"),
        (b"let x = f ~in:1", (10, 14), "cannot be a label"),
        (b"let x =\xC2\xA01", (7, 10), "no-break space"),
        (b"let x = \xE2\x80\x9Ca\xE2\x80\x9D", (8, 15), "typographic quote"),
        (b"\xFF\xFEl\0e\0t\0", (0, 1), "UTF-16"),
    ];
    for (text, range, cause) in cases {
        let error = print("a.ml", text).err().expect(cause);
        assert!(error.message.contains(cause), "{}", error.message);
        assert_eq!((error.span.start, error.span.end), range, "{cause}");
    }
}

#[test]
fn the_lexer_warns() {
    let text = "(*) *) let a = \"\\q\" and b = (2 *) (** stray *) 3";
    let mut reporter = Reporter::default();
    let file = &mut SourceFile::new("a.ml", text);
    assert!(parse_implementation(file, &Options::default(), &mut reporter).is_err());
    reporter.settings.parse_warnings("+50").unwrap();
    let file = &mut SourceFile::new("a.ml", "let a = (** stray *) 1\n(** both *)\nlet b = 2");
    parse_implementation(file, &Options::default(), &mut reporter).unwrap();
    let numbers = reporter.diagnostics.iter().filter_map(|warning| match warning.severity {
        Severity::Warning { number, .. } => Some(number),
        _ => None,
    });
    assert_eq!(numbers.collect::<Vec<_>>(), [1, 14, 2, 50, 50]);
}

#[test]
fn options_change_the_reading() {
    let with = |set: &str| Options { keywords: set.parse().unwrap(), ..Options::default() };
    assert!(parse("let effect = 1", &Options::default()).is_err());
    assert!(parse("let effect = f ~effect:1", &with("5.2")).is_ok());
    assert!(parse("let effect = 1", &with("5.2+effect")).is_err());
    assert!(parse("let atomic = 1", &with("+atomic")).is_err());

    let unchecked = Options { unsafe_indexing: true, ..Options::default() };
    let items = parse("a.(0) <- s.[1]", &unchecked).unwrap();
    assert_eq!(structure_source(&items), "Array.unsafe_set a 0 (String.unsafe_get s 1)\n");
}

#[test]
fn dependencies_are_the_free_module_names() {
    let text = "module L = Aliased
                module M = struct module Inner = struct end module Short = Target end
                open M
                module F (X : Sig.S) = struct let x : X.t = Inner.y + Short.z end
                let f (module P : S) = let module Q = P in Q.x, Free.C, a.(0) [@a Ignored.x]
                let g = P.x";
    let found = Dependencies::of_structure(
        &parse(text, &Options::default()).unwrap(),
        &Default::default(),
        &[],
    );
    assert_eq!(Vec::from_iter(found.used), ["Array", "Free", "P", "Sig", "Target"]);
    assert_eq!(Vec::from_iter(found.aliased), ["Aliased", "Target"]);
}

#[test]
fn nesting_has_a_limit() {
    for text in ["(".repeat(1_000_001), format!("[{}]", "1;".repeat(500_001))] {
        let error = parse(&text, &Options::default()).unwrap_err();
        assert!(error.message.contains("over the limit"), "{}", error.message);
    }
}

/// A damaged file is either read or refused at a place inside it.
#[test]
fn no_mutation_panics() {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for name in FORMS {
        let original = read_form(name).into_bytes();
        for _ in 0..150 {
            let mut text = original.clone();
            let (at, from) = (below(text.len()), below(text.len()));
            let removed = at..text.len().min(at + below(8));
            match below(4) {
                0 => text.truncate(at),
                1 => text[at] = below(256) as u8,
                _ => drop(text.splice(removed, original[from..].iter().copied().take(below(12)))),
            }
            if let Err(error) = print(name, text.as_slice()) {
                assert!(
                    error.span.start <= error.span.end && error.span.end as usize <= text.len()
                );
                assert!(error.render(&SourceFile::new(name, text), false).contains("Error: "));
            }
        }
    }
}
