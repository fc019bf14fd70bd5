//! Literals: their values and their types.

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{self as syn, ConstantKind};
use mlc_typedtree::{Constant, Expr, ExprKind, FloatLiteral};
use mlc_types::Path;

use super::Site;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn check_constant(&mut self, site: Site, constant: &syn::Constant) -> Res<Expr> {
        if let ConstantKind::String { bytes, .. } = &constant.kind
            && let Some(format6) = self.format_path(site.env, site.expected)
        {
            let format = self.format_literal(site.env, format6, bytes, site.span)?;
            return self.conform(site, format);
        }
        let constant = convert_constant(constant, site.span)?;
        let path = constant_path(&constant);
        if self.types.constr_path(site.expected) == Some(path) {
            return Ok(self.as_expected(site, ExprKind::Constant(constant)));
        }
        let ty = self.types.constr(path, &[]);
        self.with_type(site, ExprKind::Constant(constant), ty)
    }
}

pub(crate) fn constant_path(constant: &Constant) -> Path {
    match constant {
        Constant::Int(_) => Path::INT,
        Constant::Char(_) => Path::CHAR,
        Constant::String(_) => Path::STRING,
        Constant::Float(_) => Path::FLOAT,
        Constant::Int32(_) => Path::INT32,
        Constant::Int64(_) => Path::INT64,
        Constant::Nativeint(_) => Path::NATIVEINT,
    }
}

pub(crate) fn convert_constant(constant: &syn::Constant, span: Span) -> Res<Constant> {
    let integer = |text: &str, bits, name| {
        parse_integer(text, bits).ok_or_else(|| {
            Diagnostic::error(span, format!("This literal does not fit in the type {name}"))
        })
    };
    Ok(match &constant.kind {
        ConstantKind::Char(byte) => Constant::Char(*byte),
        ConstantKind::String { bytes, .. } => Constant::String((**bytes).into()),
        ConstantKind::Integer { text, suffix: None } => Constant::Int(integer(text, 63, "int")?),
        ConstantKind::Integer { text, suffix: Some('l') } => {
            Constant::Int32(integer(text, 32, "int32")? as i32)
        }
        ConstantKind::Integer { text, suffix: Some('L') } => {
            Constant::Int64(integer(text, 64, "int64")?)
        }
        ConstantKind::Integer { text, suffix: Some('n') } => {
            Constant::Nativeint(integer(text, 64, "nativeint")?)
        }
        ConstantKind::Float { text, suffix: None } => {
            Constant::Float(FloatLiteral { value: parse_float(text), text: (**text).into() })
        }
        ConstantKind::Integer { text, suffix: Some(suffix) }
        | ConstantKind::Float { text, suffix: Some(suffix) } => {
            let message = format!("The suffix '{suffix}' means nothing after the literal {text}");
            return Err(Diagnostic::error(span, message));
        }
    })
}

/// Whether the number is negative, and its digits in lower case, without `_`.
fn split_sign(text: &str) -> (bool, String) {
    let digits = text.trim_start_matches(['-', '+']).chars().filter(|&c| c != '_');
    (text.starts_with('-'), digits.map(|c| c.to_ascii_lowercase()).collect())
}

/// Only decimal literals are signed, and they may reach the opposite of the least integer.
fn parse_integer(text: &str, bits: u32) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let unsigned_limit = u64::MAX >> (64 - bits);
    let (radix, digits, limit) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits, unsigned_limit),
        Some(("0o", digits)) => (8, digits, unsigned_limit),
        Some(("0b", digits)) => (2, digits, unsigned_limit),
        _ => (10, digits.as_str(), 1 << (bits - 1)),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|&value| value <= limit)?;
    let value = if negative { magnitude.wrapping_neg() } else { magnitude };
    Some((value as i64) << (64 - bits) >> (64 - bits))
}

fn parse_float(text: &str) -> f64 {
    let (negative, digits) = split_sign(text);
    let magnitude = match digits.strip_prefix("0x") {
        Some(digits) => parse_hexadecimal_float(digits),
        None => digits.parse().expect("the lexer checked the syntax"),
    };
    if negative { -magnitude } else { magnitude }
}

fn parse_hexadecimal_float(text: &str) -> f64 {
    const BEYOND_ANY_FLOAT: f64 = 1200.0;
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let fraction_digits = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let mut exponent = exponent.parse::<f64>().unwrap_or(0.0) - 4.0 * fraction_digits as f64;
    let mut mantissa = 0u64;
    for digit in digits.chars().filter_map(|c| c.to_digit(16)) {
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | u64::from(digit);
        } else {
            // The lowest bit remembers, for rounding, that something was dropped.
            mantissa |= u64::from(digit != 0);
            exponent += 4.0;
        }
    }
    // In two steps, as the power alone may be out of range.
    let exponent = exponent.clamp(-BEYOND_ANY_FLOAT, BEYOND_ANY_FLOAT) as i32;
    mantissa as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}
