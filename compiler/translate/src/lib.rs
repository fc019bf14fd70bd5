//! Translates the typed tree to Lambda.

mod apply;
mod binding;
mod builtin;
mod class;
mod data;
mod expression;
mod function;
mod handler;
mod lazy;
mod matching;
mod module;
mod recursion;
mod shape;
mod tail_calls;
mod tail_mod_cons;
mod translator;

use mlc_base::{Diagnostic, Reporter, SourceFile, Symbol};
use mlc_lambda::Program;
use mlc_typedtree::Implementation;
use mlc_types::Types;

pub use module::{PackMember, translate_pack};
use translator::Translator;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `-noassert`
    pub no_assert: bool,
    /// `-safer-matching`
    pub safer_matching: bool,
    /// `-O0 -g`: a debugger is to stop on the lines that compute nothing, too.
    pub marks_lines: bool,
    /// `-for-pack`, which is part of the names of exceptions.
    pub pack: Option<Symbol>,
}

/// Gives the unit's raw Lambda, with identifiers from `types.stamps`.
pub fn translate(
    implementation: &Implementation,
    types: &mut Types,
    source: &SourceFile,
    reporter: &mut Reporter,
    options: Options,
) -> Result<Program, Box<Diagnostic>> {
    let mut translator = Translator::new(types, source, options);
    let program = translator.implementation(implementation);
    tail_calls::check(&program.body, true, reporter);
    if translator.has_tail_mod_cons
        && let Some(error) = tail_mod_cons::check(&program.body, reporter)
    {
        translator.fail(error);
    }
    translator.error.map_or(Ok(program), Err)
}
