//! What a script has beyond an `.ml` file: directives, and phrases that may redefine any name.

use std::ops::Range;

use mlc_syntax::TokenKind::{False, Hash, Integer, Lident, SemiSemi, StartImplementation, True};
use mlc_syntax::{
    ModuleExpr, ModuleExprKind, OpenInfos, OverrideFlag, StructureItem, StructureItemKind,
    TokenKind,
};

use crate::{Keywords, lexer};

/// `#use "file"` and its kin.
pub struct Directive {
    pub range: Range<usize>,
    pub name: String,
    /// Empty unless it is a string.
    pub argument: Vec<u8>,
}

/// Those before any lexical error, which parsing will report.
pub fn find_directives(text: &[u8]) -> Vec<Directive> {
    let lexed = lexer::lex(text, StartImplementation, &Keywords::default());
    let mut directives = Vec::new();
    let (mut rest, mut starts_phrase) = (&lexed.tokens[1..], true);
    while let [first, others @ ..] = rest {
        rest = others;
        let name = rest.first().filter(|name| name.kind == Lident);
        let Some(name) = name.filter(|_| starts_phrase && first.kind == Hash) else {
            starts_phrase = first.kind == SemiSemi;
            continue;
        };
        let argument =
            rest.get(1).filter(|it| matches!(it.kind, TokenKind::String | Integer | True | False));
        let string = argument.filter(|it| it.kind == TokenKind::String);
        directives.push(Directive {
            range: first.start as usize..argument.unwrap_or(name).end as usize,
            name: String::from_utf8_lossy(&text[name.start as usize..name.end as usize]).into(),
            argument: string
                .map_or(Vec::new(), |it| lexed.strings[it.value as usize].bytes.to_vec()),
        });
        rest = &rest[1 + usize::from(argument.is_some())..];
    }
    directives
}

/// `open struct item end`, which exports nothing: so its names can be defined again, and its types
/// can stay weak.
pub(crate) fn as_phrase(item: StructureItem) -> StructureItem {
    if let StructureItemKind::Attribute(_) | StructureItemKind::Open(_) = item.kind {
        return item;
    }
    let span = item.span;
    let kind = ModuleExprKind::Structure(vec![item]);
    let module = ModuleExpr { kind, span, attributes: Vec::new() };
    let open =
        OpenInfos { module, override_flag: OverrideFlag::Override, span, attributes: vec![] };
    StructureItem { kind: StructureItemKind::Open(Box::new(open)), span }
}
