//! The kinds of token, each with the text that it matches.

use logos::Logos;

/// Comments and strings are matched by their opening only; the lexer reads the rest. Names may hold
/// any multi-byte character here, so that a wrong one can be reported by name.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip r"([ \t\x0C]|\r*\n)+")]
#[logos(subpattern wide = br"[\xC0-\xFF][\x80-\xBF]*")]
#[logos(subpattern tail = r"([A-Za-z0-9_']|(?&wide))*")]
#[logos(subpattern name = r"([A-Za-z_]|(?&wide))(?&tail)")]
#[logos(subpattern delimiter = r"([A-Za-z_]|(?&wide))")]
#[logos(subpattern symbol = r"[!$%&*+\-./:<=>?@^|~]")]
#[logos(subpattern dot_symbol = r"[!$%&*+\-/:=>?@^|]")]
#[logos(subpattern decimal = r"[0-9][0-9_]*")]
#[logos(subpattern hex = r"0[xX][0-9A-Fa-f][0-9A-Fa-f_]*")]
#[logos(subpattern integer = r"((?&decimal)|(?&hex)|0[oO][0-7][0-7_]*|0[bB][01][01_]*)")]
#[logos(subpattern decimal_float = r"(?&decimal)(\.[0-9_]*)?([eE][+-]?(?&decimal))?")]
#[logos(subpattern hex_float = r"(?&hex)(\.[0-9A-Fa-f_]*)?([pP][+-]?(?&decimal))?")]
#[logos(subpattern float = r"((?&decimal_float)|(?&hex_float))")]
#[logos(subpattern extension = r"(?&name)(\.(?&name))*([ \t\x0C]+(?&delimiter)*)?\|")]
#[rustfmt::skip]
pub enum TokenKind {
    #[regex(r"[a-z_][A-Za-z0-9_']*", priority = 2)] Lident,
    #[regex(r"[A-Z][A-Za-z0-9_']*", priority = 2)] Uident,
    /// Raw, or not all ASCII: the lexer makes it a `Lident` or a `Uident`.
    #[regex(r"(\\#)?(?&name)", priority = 1)] UnusualName,
    #[regex(r"~(\\#)?(?&name):")] Label,
    #[regex(r"\?(\\#)?(?&name):")] OptionalLabel,

    #[regex(r"(?&integer)[G-Zg-z]?", priority = 3)] Integer,
    #[regex(r"(?&float)[G-Zg-z]?", priority = 2)] Float,
    #[regex(r"((?&integer)|(?&float))[A-Za-z0-9_']+", priority = 1)] MalformedNumber,
    #[regex(br"'([^\\'\r\n]|\r*\n)'")]
    #[regex(r#"'\\([\\'"ntbr ]|[0-9]{3}|o[0-7]{3}|x[0-9A-Fa-f]{2})'"#)] Char,
    #[regex(br"'\\[^#]|''")] MalformedChar,
    #[token("\"")] String,
    #[regex(r"\{(?&delimiter)*\|")] QuotedString,
    #[regex(r"\{%(?&extension)")] QuotedExtension,
    #[regex(r"\{%%(?&extension)")] QuotedItemExtension,
    #[token("(*")] Comment,
    #[token("*)")] CommentEnd,

    #[regex(r"[=<>|&$@^+\-*/%](?&symbol)*", priority = 1)]
    #[regex("!=|mod|land|lor|lxor|lsl|lsr|asr", priority = 9)] Infix,
    #[regex(r"[+-]\.", priority = 9)] FloatSign,
    #[regex(r"[!~?]((?&symbol)|#)+", priority = 1)] Prefix,
    #[regex(r"#((?&symbol)|#)+")] HashOperator,
    #[regex(r"\.(?&dot_symbol)(?&symbol)*")] DotOperator,
    #[regex(r"let[$&*+\-/<=>@^|](?&dot_symbol)*")] LetOperator,
    #[regex(r"and[$&*+\-/<=>@^|](?&dot_symbol)*")] AndOperator,
    #[token(".~")] #[token(">]")] Reserved,

    #[token("and")] And,
    #[token("as")] As,
    #[token("assert")] Assert,
    #[token("begin")] Begin,
    #[token("class")] Class,
    #[token("constraint")] Constraint,
    #[token("do")] Do,
    #[token("done")] Done,
    #[token("downto")] Downto,
    #[token("effect")] Effect,
    #[token("else")] Else,
    #[token("end")] End,
    #[token("exception")] Exception,
    #[token("external")] External,
    #[token("false")] False,
    #[token("for")] For,
    #[token("fun")] Fun,
    #[token("function")] Function,
    #[token("functor")] Functor,
    #[token("if")] If,
    #[token("in")] In,
    #[token("include")] Include,
    #[token("inherit")] Inherit,
    #[token("initializer")] Initializer,
    #[token("lazy")] Lazy,
    #[token("let")] Let,
    #[token("match")] Match,
    #[token("method")] Method,
    #[token("module")] Module,
    #[token("mutable")] Mutable,
    #[token("new")] New,
    #[token("nonrec")] Nonrec,
    #[token("object")] Object,
    #[token("of")] Of,
    #[token("open")] Open,
    #[token("or")] Or,
    #[token("private")] Private,
    #[token("rec")] Rec,
    #[token("sig")] Sig,
    #[token("struct")] Struct,
    #[token("then")] Then,
    #[token("to")] To,
    #[token("true")] True,
    #[token("try")] Try,
    #[token("type")] Type,
    #[token("val")] Val,
    #[token("virtual")] Virtual,
    #[token("when")] When,
    #[token("while")] While,
    #[token("with")] With,

    #[token("&", priority = 9)] Ampersand,
    #[token("`", priority = 9)] Backquote,
    #[token("!", priority = 9)] Bang,
    #[token("|", priority = 9)] Bar,
    #[token("|]")] BarRBracket,
    #[token(":", priority = 9)] Colon,
    #[token("::")] ColonColon,
    #[token(":=")] ColonEqual,
    #[token(":>")] ColonGreater,
    #[token(",", priority = 9)] Comma,
    #[token(".", priority = 9)] Dot,
    #[token("..")] DotDot,
    #[token("=", priority = 9)] Equal,
    #[token(">", priority = 9)] Greater,
    #[token(">}")] GreaterRBrace,
    #[token("#", priority = 9)] Hash,
    #[token("{", priority = 9)] LBrace,
    #[token("{<")] LBraceLess,
    #[token("[", priority = 9)] LBracket,
    #[token("[@")] LBracketAt,
    #[token("[@@")] LBracketAtAt,
    #[token("[@@@")] LBracketAtAtAt,
    #[token("[|")] LBracketBar,
    #[token("[>")] LBracketGreater,
    #[token("[<")] LBracketLess,
    #[token("[%")] LBracketPercent,
    #[token("[%%")] LBracketPercentPercent,
    #[token("<", priority = 9)] Less,
    #[token("<-")] LeftArrow,
    #[token("(", priority = 9)] LParen,
    #[token("-", priority = 9)] Minus,
    #[token("->")] Arrow,
    #[token("%", priority = 9)] Percent,
    #[token("+", priority = 9)] Plus,
    #[token("+=")] PlusEqual,
    #[token("?", priority = 9)] Question,
    #[token("'", priority = 9)] Quote,
    #[token("}", priority = 9)] RBrace,
    #[token("]", priority = 9)] RBracket,
    #[token(")", priority = 9)] RParen,
    #[token(";", priority = 9)] Semi,
    #[token(";;")] SemiSemi,
    #[token("*", priority = 9)] Star,
    #[token("~", priority = 9)] Tilde,
    #[token("_", priority = 9)] Underscore,

    /// The first token tells the parser what to read.
    StartImplementation,
    StartInterface,
    EndOfFile,
}

/// Whether the identifier `name` has to be written `\#name`.
pub fn is_keyword(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase())
        && TokenKind::lexer(name.as_bytes())
            .next()
            .is_some_and(|kind| kind != Ok(TokenKind::Lident))
}
