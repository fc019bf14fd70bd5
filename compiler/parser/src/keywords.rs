//! The set of keywords, which `-keywords` changes.

use std::str::FromStr;

use mlc_syntax::{TokenKind, is_keyword};

/// Those of one version of OCaml, and some more. Read from text such as `5.2` or `4.14+effect`.
#[derive(Clone, Debug, Default)]
pub struct Keywords {
    version: Option<(u32, u32)>,
    additional: Vec<String>,
}

impl Keywords {
    /// Whether `text`, which today is the keyword `kind`, is a plain name in this set.
    pub(crate) fn lacks(&self, kind: TokenKind, text: &[u8]) -> bool {
        self.version.is_some_and(|version| version < introduced_in(kind)) && !self.adds(text)
    }

    pub(crate) fn adds(&self, text: &[u8]) -> bool {
        self.additional.iter().any(|keyword| keyword.as_bytes() == text)
    }

    /// Whether the set differs from today's.
    pub(crate) fn is_custom(&self) -> bool {
        self.version.is_some() || !self.additional.iter().all(|word| is_keyword(word))
    }
}

fn introduced_in(keyword: TokenKind) -> (u32, u32) {
    use TokenKind::*;
    match keyword {
        Class | Constraint | Inherit | Initializer | Method | New | Object | Private | Virtual => {
            (1, 0)
        }
        Assert | Lazy => (1, 6),
        Nonrec => (4, 2),
        Effect => (5, 3),
        _ => (0, 0),
    }
}

impl FromStr for Keywords {
    type Err = String;

    fn from_str(text: &str) -> Result<Keywords, String> {
        let mut parts = text.split('+');
        let version = match parts.next() {
            None | Some("") => None,
            Some(version) => Some(parse_version(version).ok_or_else(|| {
                format!("{text:?} is not a set of keywords, such as \"5.2\" or \"5.2+effect\"")
            })?),
        };
        Ok(Keywords { version, additional: parts.map(String::from).collect() })
    }
}

fn parse_version(text: &str) -> Option<(u32, u32)> {
    let (major, minor) = text.split_once('.')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}
