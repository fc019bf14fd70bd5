//! Syntax errors: what was expected, what is still open, and the likely slip.

mod slips;

use mlc_base::{Diagnostic, SourceFile};
use mlc_syntax::TokenKind as K;

use crate::build::ParseError;
use crate::lexer::Token;

pub fn explain(error: ParseError, source: &SourceFile, tokens: &[Token]) -> Box<Diagnostic> {
    let (found, expected) = match error {
        ParseError::User { error } => return error,
        ParseError::UnrecognizedToken { token: (_, found, _), expected } => (found, expected),
        _ => unreachable!("the tokens end with `EndOfFile`, and the grammar knows them all"),
    };
    let expected = expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    let before = &tokens[..tokens.partition_point(|token| token.start < found.start).max(1)];
    Stuck { source, before, found, expected }.diagnostic()
}

/// A parser that cannot go on.
struct Stuck<'a> {
    source: &'a SourceFile,
    before: &'a [Token],
    found: Token,
    /// Terminals, as the grammar spells them.
    expected: Vec<&'a str>,
}

/// Kinds of phrase, each with terminals that together only it can start with.
const PHRASES: [(&str, &[&str]); 7] = [
    ("an expression", &["INTEGER", "begin"]),
    ("a pattern", &["INTEGER", "_"]),
    ("a type", &["'", "[<"]),
    ("a module", &["struct"]),
    ("a module type", &["sig"]),
    ("a field of the class", &["method", "inherit", "end"]),
    ("a class", &["object", "["]),
];

/// The terminals that carry a construct on after a whole phrase, the most telling first.
const CONTINUATIONS: [&str; 17] = [
    "in", "then", "do", "done", "to", "downto", ")", "]", "|]", "}", ">}", "end", "->", "=",
    "with", ":", ">",
];

/// More terminals than this are no help as a list.
const LONGEST_LIST: usize = 6;

/// The terminal that `opener` waits for.
fn closer(opener: K) -> Option<(K, &'static str)> {
    Some(match opener {
        K::LParen => (K::RParen, ")"),
        K::LBrace => (K::RBrace, "}"),
        K::LBraceLess => (K::GreaterRBrace, ">}"),
        K::LBracketBar => (K::BarRBracket, "|]"),
        K::LBracket | K::LBracketLess | K::LBracketGreater => (K::RBracket, "]"),
        K::LBracketAt | K::LBracketAtAt | K::LBracketAtAtAt => (K::RBracket, "]"),
        K::LBracketPercent | K::LBracketPercentPercent => (K::RBracket, "]"),
        K::Begin | K::Struct | K::Sig | K::Object => (K::End, "end"),
        K::Do => (K::Done, "done"),
        K::While | K::For => (K::Do, "do"),
        K::If => (K::Then, "then"),
        K::Match | K::Try => (K::With, "with"),
        K::Let | K::LetOperator => (K::In, "in"),
        _ => return None,
    })
}

impl Stuck<'_> {
    fn diagnostic(&self) -> Box<Diagnostic> {
        let unclosed = self.innermost_opener().and_then(|index| {
            let (_, closer) = closer(self.before[index].kind)?;
            // Just after an opener, what is wrong is the phrase that should start there.
            let is_empty = index + 1 == self.before.len() && self.found.kind != K::EndOfFile;
            (self.expects(closer) && !is_empty).then_some((index, closer))
        });
        let found = match self.found.kind {
            K::EndOfFile => "the end of the file".into(),
            K::String => "a string".into(),
            K::QuotedExtension | K::QuotedItemExtension => "an extension".into(),
            _ => format!("`{}`", self.text(self.found)),
        };
        let wanted = self.wanted(unclosed.map(|(_, closer)| closer));
        let message = format!("Syntax error: expected {wanted}, but found {found}");
        let mut error = match unclosed {
            // ocamlopt puts this one on the body of the loop.
            Some((index, "done")) => {
                let body = self.before[index + 1].span().to(self.previous().span());
                Diagnostic::error(body, message)
                    .note(self.found.span(), "The loop cannot go on here")
            }
            _ => Diagnostic::error(self.found.span(), message),
        };
        if let Some((index, closer)) = unclosed {
            let opener = self.before[index];
            error = error
                .note(opener.span(), format!("This `{}` has no `{closer}`", self.text(opener)));
            if closer == "in" {
                error = self.locate_missing_in(error, index);
            }
        }
        match self.likely_slip() {
            Some(hint) => error.hint(hint),
            None => error,
        }
    }

    fn previous(&self) -> Token {
        *self.before.last().expect("a start token comes first")
    }

    fn may_start_item(&self) -> bool {
        self.expects("external")
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.contains(&terminal)
    }

    fn text(&self, token: Token) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.source.text(token.span()))
    }

    /// The index of the last token that still waits for its closer.
    fn innermost_opener(&self) -> Option<usize> {
        let mut open: Vec<(usize, K)> = Vec::new();
        for (index, token) in self.before.iter().enumerate() {
            // The `let` of an item has no `in`.
            if matches!(token.kind, K::End | K::RBracket | K::SemiSemi) {
                while open.pop_if(|(_, closer)| *closer == K::In).is_some() {}
            }
            open.pop_if(|(_, closer)| *closer == token.kind);
            let is_operator_name = token.kind == K::LetOperator
                && self.before.get(index + 1).is_some_and(|next| next.kind == K::RParen);
            if let Some((kind, _)) = closer(token.kind).filter(|_| !is_operator_name) {
                open.push((index, kind));
            }
        }
        let is_local = self.expects("in") && !self.may_start_item();
        let mut waiting = open.iter().rev();
        waiting.find(|(_, closer)| *closer != K::In || is_local).map(|(index, _)| *index)
    }

    fn wanted(&self, closer: Option<&str>) -> String {
        let starts = |firsts: &[&str]| firsts.iter().all(|first| self.expects(first));
        let phrase = PHRASES.iter().find(|(_, firsts)| starts(firsts)).map(|(name, _)| *name);
        // What may end here lacks its continuation, rather than one more argument or parameter.
        let mut continuations = CONTINUATIONS.into_iter().filter(|next| self.expects(next));
        let continuation = continuations.find(|next| !self.is_operator(next));
        let follows_opener = self::closer(self.previous().kind).is_some();
        let choices = match (closer, continuation, phrase) {
            _ if starts(&["nonrec", "while"]) => return "the name of an attribute".into(),
            _ if starts(&["=", "_", "in"]) => return "`=`".into(),
            (Some(closer), ..) => return format!("`{closer}`"),
            _ if self.may_start_item() && self.is_within_line() && !follows_opener => {
                return "the end of this definition".into();
            }
            _ if self.may_start_item() => return "a definition".into(),
            (None, _, Some(phrase)) if follows_opener => return phrase.into(),
            (None, Some(next), Some(_)) => return format!("`{next}`"),
            (None, None, Some(phrase)) => return phrase.into(),
            (None, next, None) => self.listed(next),
        };
        match choices.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => "something else".into(),
        }
    }

    /// Whether `terminal` is expected only as an infix operator.
    fn is_operator(&self, terminal: &str) -> bool {
        matches!(terminal, "=" | ">") && self.expects("INFIX")
    }

    fn listed(&self, continuation: Option<&str>) -> Vec<String> {
        let is_decoration = |terminal: &str| {
            matches!(terminal, "%" | "[@" | "[@@" | "[%" | "QUOTED_EXTENSION" | "INFIX" | "PREFIX")
        };
        let mut terminals: Vec<&str> = self.expected.clone();
        terminals.retain(|terminal| !is_decoration(terminal));
        if let Some(next) = continuation.filter(|_| terminals.len() > LONGEST_LIST) {
            terminals = vec![next];
        }
        terminals.into_iter().take(LONGEST_LIST).map(describe).collect()
    }

    /// Uses indentation, or a stray `;`, to tell what went wrong with the `let` at `index`.
    fn locate_missing_in(&self, error: Box<Diagnostic>, index: usize) -> Box<Diagnostic> {
        let previous = self.before[index - 1];
        let column = self.source.position(self.before[index].start).column;
        if previous.kind == K::Semi && column <= self.source.position(self.found.start).column {
            let note = "This `;` makes the `let` after it a local one";
            return error.note(previous.span(), note).hint("Remove the `;`, or add the `in`.");
        }
        let line = |token: &Token| self.source.line_index(token.start);
        let mut pairs = self.before[index..].windows(2).map(|pair| (pair[0], pair[1]));
        let outdented = pairs.find(|(last, next)| {
            next.kind != K::And
                && line(last) < line(next)
                && self.source.position(next.start).column <= column
        });
        match outdented {
            Some((last, _)) => error.note(last.span(), "By the indentation, it belongs after this"),
            None => error,
        }
    }

    /// Whether the token that was found is on the line of the one before.
    fn is_within_line(&self) -> bool {
        let line = |token: Token| self.source.line_index(token.start);
        self.before.len() > 1 && line(self.previous()) == line(self.found)
    }
}

fn describe(terminal: &str) -> String {
    match terminal {
        "LIDENT" => "a name".into(),
        "UIDENT" => "a capitalised name".into(),
        "LABEL" | "OPTIONAL_LABEL" => "a label".into(),
        "INTEGER" => "an integer".into(),
        "FLOAT" => "a float".into(),
        "CHAR" => "a character".into(),
        "STRING" => "a string".into(),
        "END_OF_FILE" => "the end of the file".into(),
        _ if terminal.starts_with(char::is_uppercase) => "an operator".into(),
        _ => format!("`{terminal}`"),
    }
}
