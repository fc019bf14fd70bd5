//! From the bytes of a source file to its parse tree.

mod build;
mod chain;
mod docs;
mod errors;
mod keywords;
mod lexer;
mod limits;
mod script;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

use mlc_base::{Diagnostic, Reporter, SourceFile};
use mlc_syntax::{Signature, Structure, TokenKind};

use build::{Context, File};
pub use keywords::Keywords;
pub use script::{Directive, find_directives};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

const STACK_BYTES_PER_TOKEN: usize = if cfg!(debug_assertions) { 512 } else { 128 };
const SPARE_STACK_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-unsafe`: `a.(i)` stands for `Array.unsafe_get a i`, and so on.
    pub unsafe_indexing: bool,
    pub keywords: Keywords,
    /// Each item is a phrase of its own, as in the toplevel.
    pub is_script: bool,
}

/// Parses an `.ml` file, and records its line directives in `source`.
pub fn parse_implementation(
    source: &mut SourceFile,
    options: &Options,
    reporter: &mut Reporter,
) -> Result<Structure> {
    match parse(source, TokenKind::StartImplementation, options, reporter)? {
        File::Implementation(structure) if options.is_script => {
            Ok(structure.into_iter().map(script::as_phrase).collect())
        }
        File::Implementation(structure) => Ok(structure),
        File::Interface(_) => unreachable!("the first token selects the kind of file"),
    }
}

/// Parses an `.mli` file, and records its line directives in `source`.
pub fn parse_interface(
    source: &mut SourceFile,
    options: &Options,
    reporter: &mut Reporter,
) -> Result<Signature> {
    match parse(source, TokenKind::StartInterface, options, reporter)? {
        File::Interface(signature) => Ok(signature),
        File::Implementation(_) => unreachable!("the first token selects the kind of file"),
    }
}

fn parse(
    source: &mut SourceFile,
    start: TokenKind,
    options: &Options,
    reporter: &mut Reporter,
) -> Result<File> {
    let lexed = lexer::lex(source.bytes(), start, &options.keywords);
    for directive in &lexed.directives {
        source.add_line_directive(directive.offset, directive.line, directive.file);
    }
    limits::check_brackets(&lexed.tokens)?;
    // After an error the tree is dropped, by a recursion as deep as the input is long.
    let stack = lexed.tokens.len() * STACK_BYTES_PER_TOKEN;
    stacker::maybe_grow(stack, stack + SPARE_STACK_BYTES, || {
        parse_tokens(source, &lexed, options, reporter)
    })
}

fn parse_tokens(
    source: &SourceFile,
    lexed: &lexer::Lexed,
    options: &Options,
    reporter: &mut Reporter,
) -> Result<File> {
    let cx = Context::new(source.bytes(), lexed, options);
    let result = grammar::FileParser::new().parse(&cx, cx.tokens());
    // What the lexer found beyond a syntax error would only distract from it.
    let reached = match &result {
        Err(build::ParseError::UnrecognizedToken { token: (.., end), .. }) => *end,
        _ => u32::MAX,
    };
    for (warning, span, message) in lexed.warnings.iter().filter(|found| found.1.start < reached) {
        reporter.warn(*warning, *span, message.as_str());
    }
    let file = result.map_err(|error| errors::explain(error, source, &lexed.tokens))?;
    limits::check_depth(&file, lexed.tokens.len())?;
    lexed.docs.report_misplaced(reporter);
    Ok(file)
}
