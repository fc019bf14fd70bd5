//! Why a command failed.

use std::io;
use std::path::Path;

use crate::report;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The reason is on standard error already.
    Reported,
    Message {
        text: String,
        hint: Option<String>,
    },
}

impl Error {
    pub fn new(text: impl Into<String>) -> Error {
        Error::Message { text: text.into(), hint: None }
    }

    pub fn with_hint(text: impl Into<String>, hint: impl Into<String>) -> Error {
        Error::Message { text: text.into(), hint: Some(hint.into()) }
    }

    /// For `map_err`: "Cannot {verb} {path}: {cause}".
    pub fn io<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Error + 'a {
        move |cause| {
            // The kind alone is vague, and the whole text may name a temporary file.
            let cause = cause.to_string();
            let cause = cause.split(" (os error").next().unwrap_or_default();
            Error::new(format!("Cannot {verb} {}: {cause}", path.display()))
        }
    }

    /// Without the heading and the hint.
    pub fn into_text(self) -> String {
        match self {
            Error::Reported => "See the error above".into(),
            Error::Message { text, .. } => text,
        }
    }

    pub fn report(&self) {
        if let Error::Message { text, hint } = self {
            let hint = hint.as_ref().map(|hint| format!("Hint: {hint}\n")).unwrap_or_default();
            report::to_stderr(&format!("Error: {}\n{hint}", text.replace('\n', "\n       ")));
        }
    }
}
