//! The flags, width and precision of a conversion, and what the numeric ones make of them.

use super::parse::Result;
use super::term::{Item, Term, option};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    Absent,
    Literal(i64),
    Argument,
}

/// What stands between a `%` and its conversion letter.
pub(super) struct Modifiers {
    pub skipped: bool,
    pub flags: Vec<u8>,
    pub width: Size,
    pub precision: Size,
    pub strict: bool,
}

impl Modifiers {
    pub fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn check_flags(&self) -> Result<()> {
        for (index, &flag) in self.flags.iter().enumerate() {
            if self.flags[..index].contains(&flag) {
                return Err(format!("the flag '{}' is repeated", flag as char));
            }
        }
        for [one, other] in [*b"-0", *b"+ "] {
            if self.has(one) && self.has(other) {
                let (one, other) = (one as char, other as char);
                return Err(format!("the flags '{one}' and '{other}' exclude each other"));
            }
        }
        if self.width == Size::Absent && self.has(b'-') {
            return Err("the flag '-' needs a width".into());
        }
        Ok(())
    }

    /// Refuses every modifier but those in `allowed`, where `w` is a width, `*` a width taken
    /// from an argument, and `.` a precision.
    pub fn allow(&self, allowed: &str, conversion: u8) -> Result<()> {
        let others = [
            (self.skipped, b'_'),
            (self.width != Size::Absent, b'w'),
            (self.width == Size::Argument, b'*'),
            (self.precision != Size::Absent, b'.'),
        ];
        let present = others.into_iter().filter_map(|(present, code)| present.then_some(code));
        let mut all = self.flags.iter().copied().chain(present);
        let matters = |&code: &u8| match code {
            _ if self.strict => true,
            b'*' => allowed.contains('w') || conversion == b'c',
            b'_' => b"at".contains(&conversion),
            _ => false,
        };
        let Some(refused) = all.find(|code| matters(code) && !allowed.as_bytes().contains(code))
        else {
            return Ok(());
        };
        let what = match refused {
            b'w' => "a width".to_string(),
            b'.' => "a precision".to_string(),
            flag => format!("the flag '{}'", flag as char),
        };
        let skip = if self.skipped && refused != b'_' { "_" } else { "" };
        Err(format!("%{skip}{} does not take {what}", conversion as char))
    }

    pub fn padding(&self, may_be_zeros: bool) -> Term<'static> {
        let side = Term::constant(match (self.has(b'-'), may_be_zeros && self.has(b'0')) {
            (true, _) => "Left",
            (_, true) => "Zeros",
            _ => "Right",
        });
        match self.width {
            Size::Absent => Term::constant("No_padding"),
            Size::Literal(width) => Term::Constructor("Lit_padding", vec![side, Term::Int(width)]),
            Size::Argument => Term::Constructor("Arg_padding", vec![side]),
        }
    }

    pub fn precision(&self) -> Term<'static> {
        match self.precision {
            Size::Absent => Term::constant("No_precision"),
            Size::Literal(digits) => Term::Constructor("Lit_precision", vec![Term::Int(digits)]),
            Size::Argument => Term::constant("Arg_precision"),
        }
    }
}

pub(super) fn skip<'a>(name: &'static str, arguments: Vec<Term<'a>>) -> Item<'a> {
    ("Ignored_param", vec![Term::Constructor(name, arguments)])
}

pub(super) fn integer(
    modifiers: &Modifiers,
    letter: u8,
    name: &'static str,
    ignored: &'static str,
) -> Result<Option<Item<'static>>> {
    let signed = b"di".contains(&letter) && !modifiers.has(b'#');
    let allowed = match (modifiers.skipped, signed) {
        (true, _) => "_w#",
        (false, true) => "-0+ w*.",
        (false, false) => "-0#w*.",
    };
    modifiers.allow(allowed, letter)?;
    let has_precision = modifiers.precision != Size::Absent;
    if modifiers.strict && modifiers.has(b'0') && has_precision {
        return Err("an integer conversion cannot have both the flag '0' and a precision".into());
    }
    let [plus, space, alternate] = b"+ #".map(|flag| modifiers.has(flag));
    let kind = Term::constant(match letter {
        b'd' if plus => "Int_pd",
        b'd' if space => "Int_sd",
        b'd' if alternate => "Int_Cd",
        b'd' => "Int_d",
        b'i' if plus => "Int_pi",
        b'i' if space => "Int_si",
        b'i' if alternate => "Int_Ci",
        b'i' => "Int_i",
        b'x' if alternate => "Int_Cx",
        b'x' => "Int_x",
        b'X' if alternate => "Int_CX",
        b'X' => "Int_X",
        b'o' if alternate => "Int_Co",
        b'o' => "Int_o",
        _ if alternate && !plus && !space => "Int_Cu",
        _ => "Int_u",
    });
    Ok(Some(match modifiers.skipped {
        true => skip(ignored, vec![kind, option(modifiers.width)]),
        false => (name, vec![kind, modifiers.padding(!has_precision), modifiers.precision()]),
    }))
}

pub(super) fn float(modifiers: &Modifiers, letter: u8) -> Result<Option<Item<'static>>> {
    if modifiers.skipped {
        modifiers.allow("_w.#", letter)?;
        if modifiers.precision == Size::Argument {
            return Err(format!("%_{} does not take the flag '*'", letter as char));
        }
        let arguments = vec![option(modifiers.width), option(modifiers.precision)];
        return Ok(Some(skip("Ignored_float", arguments)));
    }
    let sign = match (modifiers.has(b'+'), modifiers.has(b' ')) {
        (true, _) => "Float_flag_p",
        (_, true) => "Float_flag_s",
        _ => "Float_flag_",
    };
    let kind = match letter {
        b'f' => "Float_f",
        b'e' => "Float_e",
        b'E' => "Float_E",
        b'g' => "Float_g",
        b'G' => "Float_G",
        b'h' => "Float_h",
        b'H' => "Float_H",
        _ if modifiers.has(b'#') => "Float_CF",
        _ => "Float_F",
    };
    let conversion = Term::Tuple(vec![Term::constant(sign), Term::constant(kind)]);
    Ok(Some(("Float", vec![conversion, modifiers.padding(true), modifiers.precision()])))
}
