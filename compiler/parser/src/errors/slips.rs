//! The likely slip behind a syntax error, as told by the tokens around it.

use mlc_syntax::TokenKind as K;

use super::Stuck;

impl Stuck<'_> {
    pub(super) fn likely_slip(&self) -> Option<String> {
        let text = self.text(self.found);
        let hint = self.slip_in_definition().or_else(|| self.slip_of_token(&text));
        Some(match self.found.kind {
            _ if let Some(hint) = hint => hint.into(),
            K::RParen | K::RBracket | K::BarRBracket | K::RBrace | K::End | K::Done
                if self.may_start_item() =>
            {
                format!("Nothing is open for this `{text}` to close.")
            }
            _ if mlc_syntax::is_keyword(&text) && self.wants_name() => {
                format!("`{text}` is a keyword. As a name, write it `\\#{text}`.")
            }
            _ => return None,
        })
    }

    /// The last of these keywords before the error.
    fn latest(&self, keywords: &[K]) -> Option<K> {
        self.before.iter().rev().map(|token| token.kind).find(|kind| keywords.contains(kind))
    }

    /// The token `distance` places before the one that was found.
    fn back(&self, distance: usize) -> Option<K> {
        Some(self.before.iter().nth_back(distance - 1)?.kind)
    }

    /// The slips that depend on the construct that is being read.
    fn slip_in_definition(&self) -> Option<&'static str> {
        let definition = self.latest(&[K::Let, K::Type, K::Exception, K::Val, K::Module])?;
        let is_type = matches!(definition, K::Type | K::Exception);
        Some(match self.found.kind {
            K::Comma if is_type && !self.expects(";") => {
                "The parts of a tuple type are joined by `*`."
            }
            K::Bar if is_type && self.back(2) == Some(K::Equal) => {
                "A constructor starts with a capital."
            }
            K::Less if is_type || self.back(2) == Some(K::Colon) => {
                "The arguments of a type come before it: `int list`."
            }
            K::Comma if self.back(2) == Some(K::Colon) && self.back(4) == Some(K::LParen) => {
                "Each parameter has its own parentheses: `(x : int) (y : int)`."
            }
            K::Lident if self.back(2) == Some(K::Function) => {
                "`function` has only one parameter. For several, write `fun`."
            }
            K::Lident if definition == K::Module && self.back(1) == Some(K::LParen) => {
                "A functor takes a module, such as `Int` or `struct ... end`."
            }
            _ if self.expects("with") && &*self.text(self.previous()) == "catch" => {
                "A handler is written `try ... with Failure _ -> ...`."
            }
            K::Equal if is_type && self.expects(":") => "A field is declared as `name : type`.",
            K::Let if self.expects("val") && !self.expects("let") => {
                "A signature declares a value as `val name : type`."
            }
            K::Bar if self.latest(&[K::Fun, K::Function, K::With, K::Let]) == Some(K::Fun) => {
                "`fun` has only one case. For several, write `function`."
            }
            K::In if self.back(2) == Some(K::For) => {
                "A loop is written `for i = first to last do`."
            }
            K::Then if !self.expects("then") && self.latest(&[K::If, K::Then]) == Some(K::Then) => {
                "This `then` has no `if`. A further test starts with `else if`."
            }
            _ if self.back(1) == Some(K::Colon) && self.back(3) == Some(K::LBrace) && !is_type => {
                "A field is given its value as `name = value`."
            }
            _ if self.back(2) == Some(K::And)
                && self.expects("=")
                && self.back(1) != Some(K::Lident) =>
            {
                "`and` joins definitions. The operator on booleans is `&&`."
            }
            K::Lident | K::Integer | K::String | K::LParen
                if self.back(2) == Some(K::Uident) && !is_type && self.expects("::") =>
            {
                "The arguments of a constructor go in one tuple: `C (x, y)`."
            }
            _ => return None,
        })
    }

    fn slip_of_token(&self, text: &str) -> Option<&'static str> {
        Some(match self.found.kind {
            K::Else if !self.expects("then") => {
                "Only one expression fits between `then` and `else`.\n\
                 Remove the `;`, or put the sequence in `begin ... end`."
            }
            K::In if self.may_start_item() => {
                "No local `let` is open here. If the last one was meant to be local,\n\
                 look for a missing `in` or `;;` before it."
            }
            K::Comma if self.expects(";") && self.expects("}") => "Fields are separated by `;`.",
            K::Equal if self.previous().kind == K::Uident && self.expects(".") => {
                "The name of a type starts with a lowercase letter."
            }
            K::Underscore if self.expects("begin") => "`_` is a pattern, not a value.",
            K::Uident if self.expects("LIDENT") => "This name must start with a lowercase letter.",
            K::Lident if self.expects("UIDENT") => "This name must start with a capital.",
            _ if text == "'" && self.expects("STRING") => {
                "Single quotes hold one byte. Strings and accented letters take double quotes."
            }
            _ if text.starts_with('#') && !self.is_within_line() => {
                "Prompts and directives such as `#use` belong to the toplevel only."
            }
            _ if text == "==" && self.expects("=") => "A definition takes `=`.",
            _ if text == "=>" && self.expects("->") => "The arrow is written `->`.",
            _ if ["//", "/*", "--"].iter().any(|opening| text.starts_with(opening)) => {
                "A comment is written `(* ... *)`."
            }
            _ => return None,
        })
    }

    fn wants_name(&self) -> bool {
        let previous = self.previous().kind;
        let binds = matches!(previous, K::Let | K::Rec | K::And | K::Fun | K::Val | K::Type);
        self.expects("LIDENT") && self.is_within_line() && (binds || !self.expects("begin"))
    }
}
