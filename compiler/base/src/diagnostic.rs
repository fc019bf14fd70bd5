//! Errors and warnings as plain values.

use crate::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning { number: u8, name: &'static str, fatal: bool },
    Alert { name: String, fatal: bool },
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
}
