//! The built-in attributes that concern every kind of node: warnings and alerts.

use mlc_base::{Diagnostic, Span, Symbol, Warning};
use mlc_syntax::{Attribute, Expression, ExpressionKind, Extension, Payload};
use mlc_types::{Alert, Meta};

use crate::Typer;
use crate::placement::Place;

pub(crate) fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.is(name))
}

/// The error for an extension node, which no preprocessor has replaced.
pub(crate) fn extension_error(extension: &Extension) -> Box<Diagnostic> {
    let name = extension.name.value;
    let message = match string_payload(&extension.payload) {
        Some(message) if name == "error" || name == "ocaml.error" => message,
        _ => format!("Uninterpreted extension '{name}'."),
    };
    Diagnostic::error(extension.name.span, message)
}

fn string_payload(payload: &Payload) -> Option<String> {
    Some(String::from_utf8_lossy(payload.as_string()?).into_owned())
}

/// The alerts that attributes put on a declaration: one of each kind, with all its messages.
pub(crate) fn declared_alerts<'a>(
    attributes: impl IntoIterator<Item = &'a Attribute>,
) -> Vec<Alert> {
    let mut alerts: Vec<Alert> = Vec::new();
    for alert in attributes.into_iter().filter_map(declared_alert) {
        match alerts.iter_mut().find(|earlier| earlier.kind == alert.kind) {
            Some(earlier) => {
                earlier.message = format!("{}\n{}", earlier.message, alert.message).trim().into()
            }
            None => alerts.push(alert),
        }
    }
    alerts
}

fn declared_alert(attribute: &Attribute) -> Option<Alert> {
    if let kind @ ("deprecated" | "deprecated_mutable" | "warn_on_literal_pattern") =
        attribute.bare_name()
    {
        let message = string_payload(&attribute.payload).unwrap_or_default();
        return Some(Alert { kind: kind.into(), message: message.into() });
    }
    if !attribute.is("alert") {
        return None;
    }
    let simple_name = |expression: &Expression| match &expression.kind {
        ExpressionKind::Ident(name) => name.value.as_ident(),
        _ => None,
    };
    let payload = attribute.payload.as_expression()?;
    if let ExpressionKind::Apply(kind, arguments) = &payload.kind
        && let [(_, message)] = arguments.as_slice()
    {
        let message = Symbol::new(&String::from_utf8_lossy(message.as_string()?));
        return Some(Alert { kind: simple_name(kind)?, message });
    }
    Some(Alert { kind: simple_name(payload)?, message: "".into() })
}

impl Typer {
    /// The `Meta` of a new declaration.
    pub(crate) fn declaration_meta(&mut self, span: Span, attributes: &[Attribute]) -> Meta {
        let mut meta = self.types.meta(span);
        if !attributes.is_empty() {
            self.check_placement(attributes, Place::Declaration);
            meta.alerts = declared_alerts(attributes).into();
        }
        meta
    }

    /// Runs `work` under the `[@warning]`, `[@warnerror]` and `[@alert]` among `attributes`. The
    /// other built-in ones count as misplaced, unless `check_placement` finds their place.
    #[inline]
    pub(crate) fn with_warning_attributes<T>(
        &mut self,
        attributes: &[Attribute],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if attributes.is_empty() {
            return work(self);
        }
        self.with_warning_scope(|typer| {
            attributes.iter().rev().for_each(|attribute| typer.apply_warning_attribute(attribute));
            typer.check_placement(attributes, Place::Other);
            work(typer)
        })
    }

    /// `[@@@attribute]`, as an item of a structure or a signature.
    pub(crate) fn floating_attribute(&mut self, attribute: &Attribute) {
        self.apply_warning_attribute(attribute);
        self.check_placement(std::slice::from_ref(attribute), Place::Other);
    }

    /// Confines to `work` the effect of `apply_warning_attribute`.
    pub(crate) fn with_warning_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_warnings(self.reporter.settings.clone(), work)
    }

    /// Changes the settings from here on, as `[@@@warning "..."]` does.
    pub(crate) fn apply_warning_attribute(&mut self, attribute: &Attribute) {
        let name = attribute.bare_name();
        if !matches!(name, "warning" | "warnerror" | "alert" | "ppwarning") {
            return;
        }
        self.report_notices();
        let settings = &mut self.reporter.settings;
        let outcome = match (name, string_payload(&attribute.payload)) {
            ("warning", Some(list)) => settings.parse_warnings(&list),
            ("warnerror", Some(list)) => settings.parse_warn_error(&list),
            ("alert", Some(list)) => settings.parse_alerts(&list),
            (_, Some(message)) => {
                let span = attribute.payload.as_expression().map_or(attribute.span, |it| it.span);
                return self.warn_of_attribute(span, Warning::Preprocessor, message);
            }
            ("alert", None) => match declared_alert(attribute) {
                Some(alert) if alert.kind == "all" => Err("The name 'all' is reserved".into()),
                Some(_) => Ok(()),
                None => Err("It takes a list of alerts, or a name and a message".into()),
            },
            (_, None) => Err("It takes one string".into()),
        };
        if let Err(reason) = outcome {
            let message = format!("illegal payload for attribute '{name}'.\n{reason}.");
            self.warn_of_attribute(attribute.span, Warning::AttributePayload, message);
        }
    }

    fn warn_of_attribute(&mut self, span: Span, warning: Warning, message: String) {
        if self.warning_enabled(warning) && self.noted_attributes.insert(span) {
            self.warn(span, warning, message);
        }
    }
}
