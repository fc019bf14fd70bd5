//! Errors and warnings as plain values.

use crate::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning { number: u8, name: &'static str, fatal: bool },
    Alert { name: String, fatal: bool },
}

impl Severity {
    /// Whether the compilation fails.
    pub fn is_fatal(&self) -> bool {
        match self {
            Severity::Error => true,
            Severity::Warning { fatal, .. } | Severity::Alert { fatal, .. } => *fatal,
        }
    }
}

/// A further place that a diagnostic points to.
#[derive(Clone, Debug)]
pub struct Note {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub notes: Vec<Note>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    /// Boxed, so that a `Result` stays small on the path without errors.
    pub fn error(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic {
            severity: Severity::Error,
            span,
            message: message.into(),
            notes: Vec::new(),
            hints: Vec::new(),
        })
    }

    pub fn note(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Self> {
        self.notes.push(Note { span, message: message.into() });
        self
    }

    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Box<Self> {
        self.hints.push(hint.into());
        self
    }

    /// Adds a hint that names the candidates which `name` may be a misspelling of, if any.
    pub fn suggest<S: AsRef<str>>(
        mut self: Box<Self>,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Box<Self> {
        self.hints.extend(crate::did_you_mean(name, candidates));
        self
    }
}
