//! The collector of one compilation's warnings and alerts.

use crate::{Diagnostic, Severity, Span, Warning, WarningSettings};

#[derive(Clone, Debug, Default)]
pub struct Reporter {
    /// Those in force now. An attribute's scope saves a clone, and puts it back at its end.
    pub settings: WarningSettings,
    pub diagnostics: Vec<Diagnostic>,
}

impl Reporter {
    pub fn new(settings: WarningSettings) -> Reporter {
        Reporter { settings, diagnostics: Vec::new() }
    }

    /// Lets a costly check, or a costly message, be skipped.
    pub fn is_enabled(&self, warning: Warning) -> bool {
        self.settings.is_enabled(warning)
    }

    pub fn warn(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        if self.is_enabled(warning) {
            let fatal = self.settings.is_fatal(warning);
            let (number, name) = (warning.number(), warning.name());
            self.push(Severity::Warning { number, name, fatal }, span, message.into());
        }
    }

    pub fn alert(&mut self, name: &str, span: Span, message: impl Into<String>) {
        if self.settings.alert_is_enabled(name) {
            let fatal = self.settings.alert_is_fatal(name);
            self.push(Severity::Alert { name: name.into(), fatal }, span, message.into());
        }
    }

    /// Whether a warning or alert that counts as an error was reported.
    pub fn has_fatal(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity.is_fatal())
    }

    fn push(&mut self, severity: Severity, span: Span, message: String) {
        self.diagnostics.push(Diagnostic { severity, ..*Diagnostic::error(span, message) });
    }
}
