//! Reads a format string as the `CamlinternalFormatBasics` value that stands for it.

use mlc_base::with_stack;

use super::conversion::{Modifiers, Size, float, integer, skip};
use super::term::{Item, Term, chain, option, signature};

pub(super) type Result<T> = std::result::Result<T, String>;

/// The `Format (items, text)` value for `text`, or why it is no format. Unless `strict`, a modifier
/// that means nothing for its conversion is passed over.
pub fn parse(text: &[u8], strict: bool) -> Result<Term<'_>> {
    let items = Reader { text, at: 0, strict }.items(None)?;
    Ok(Term::Constructor("Format", vec![chain(items, "End_of_format"), Term::String(text.into())]))
}

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
    strict: bool,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn next(&mut self) -> Result<u8> {
        let byte = self.peek().ok_or("it ends in the middle of a conversion")?;
        self.at += 1;
        Ok(byte)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Reads to the end of the text, or past `%` followed by `closer`.
    fn items(&mut self, closer: Option<u8>) -> Result<Vec<Item<'a>>> {
        let mut items = Vec::new();
        loop {
            let rest = &self.text[self.at..];
            let length = rest.iter().position(|byte| b"%@".contains(byte)).unwrap_or(rest.len());
            match rest[..length] {
                [] => {}
                [byte] => items.push(char_literal(byte)),
                _ => items.push(("String_literal", vec![Term::String(rest[..length].into())])),
            }
            self.at += length;
            if self.eat(b'@') {
                items.push(self.formatting()?);
            } else if !self.eat(b'%') {
                return match closer {
                    None => Ok(items),
                    Some(closer) => Err(format!("a closing %{} is missing", closer as char)),
                };
            } else if closer.is_some_and(|closer| self.eat(closer)) {
                return Ok(items);
            } else {
                items.extend(with_stack(|| self.conversion())?);
            }
        }
    }

    fn number(&mut self) -> Result<Option<i64>> {
        const LONGEST_STRING: i64 = (1 << 57) - 9;
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            self.at += 1;
            let value = number.unwrap_or(0) * 10 + i64::from(digit - b'0');
            if value > LONGEST_STRING {
                return Err("a number in it is too large".into());
            }
            number = Some(value);
        }
        Ok(number)
    }

    fn size(&mut self) -> Result<Size> {
        if self.eat(b'*') {
            return Ok(Size::Argument);
        }
        Ok(self.number()?.map_or(Size::Absent, Size::Literal))
    }

    fn modifiers(&mut self) -> Result<Modifiers> {
        let skipped = self.eat(b'_');
        let mut flags = Vec::new();
        while let Some(flag @ (b'0' | b'-' | b'+' | b'#' | b' ')) = self.peek() {
            flags.push(flag);
            self.at += 1;
        }
        let width = self.size()?;
        let mut modifiers =
            Modifiers { skipped, flags, width, precision: Size::Absent, strict: self.strict };
        if self.strict {
            modifiers.check_flags()?;
        }
        if width == Size::Absent && modifiers.has(b'0') && !modifiers.has(b'-') {
            // A lone zero is a width, not a flag.
            modifiers.flags.retain(|&flag| flag != b'0');
            modifiers.width = Size::Literal(0);
        }
        if self.eat(b'.') {
            self.precision(&mut modifiers)?;
        }
        Ok(modifiers)
    }

    /// Reads what follows a `.`.
    fn precision(&mut self, modifiers: &mut Modifiers) -> Result<()> {
        let is_negative = !self.strict && !self.eat(b'+') && self.eat(b'-');
        modifiers.precision = match self.size()? {
            Size::Absent if self.strict => return Err("a precision must follow the '.'".into()),
            Size::Absent => Size::Literal(0),
            size => size,
        };
        // For text, it stands in for a missing width.
        let is_text = self.peek().is_some_and(|letter| b"sSbB".contains(&letter));
        if !self.strict && is_text && modifiers.width == Size::Absent {
            modifiers.width = std::mem::replace(&mut modifiers.precision, Size::Absent);
            modifiers.flags.extend(is_negative.then_some(b'-'));
        }
        Ok(())
    }

    /// Reads what follows a `%`.
    fn conversion(&mut self) -> Result<Option<Item<'a>>> {
        let modifiers = self.modifiers()?;
        let letter = self.next()?;
        let sized = b"lnL".contains(&letter) && self.peek().is_some_and(is_integer_letter);
        let plain = |allowed, name, ignored, arguments| {
            modifiers.allow(allowed, letter)?;
            Ok(Some(if modifiers.skipped { skip(ignored, arguments) } else { (name, arguments) }))
        };
        let padded = |name, ignored| match modifiers.skipped {
            true => plain("_w", name, ignored, vec![option(modifiers.width)]),
            false => plain("-w*", name, ignored, vec![modifiers.padding(false)]),
        };
        let counter = |kind| {
            plain("_", "Scan_get_counter", "Ignored_scan_get_counter", vec![Term::constant(kind)])
        };
        match letter {
            b'l' if sized => integer(&modifiers, self.next()?, "Int32", "Ignored_int32"),
            b'n' if sized => integer(&modifiers, self.next()?, "Nativeint", "Ignored_nativeint"),
            b'L' if sized => integer(&modifiers, self.next()?, "Int64", "Ignored_int64"),
            _ if is_integer_letter(letter) => integer(&modifiers, letter, "Int", "Ignored_int"),
            b'f' | b'e' | b'E' | b'g' | b'G' | b'F' | b'h' | b'H' => float(&modifiers, letter),
            b'l' => counter("Line_counter"),
            b'n' => counter("Char_counter"),
            b'L' | b'N' => counter("Token_counter"),
            b's' => padded("String", "Ignored_string"),
            b'S' => padded("Caml_string", "Ignored_caml_string"),
            b'b' | b'B' => padded("Bool", "Ignored_bool"),
            b'c' if modifiers.width == Size::Literal(0) => {
                plain("_w", "Scan_next_char", "Ignored_scan_next_char", vec![])
            }
            b'c' => plain("_", "Char", "Ignored_char", vec![]),
            b'C' => plain("_", "Caml_char", "Ignored_caml_char", vec![]),
            b'r' => plain("_", "Reader", "Ignored_reader", vec![]),
            b'a' => plain("", "Alpha", "", vec![]),
            b't' => plain("", "Theta", "", vec![]),
            b'!' => plain("", "Flush", "", vec![]),
            b'%' | b'@' => plain("", "Char_literal", "", vec![Term::Char(letter)]),
            b',' => modifiers.allow("", letter).map(|()| None),
            b'[' => {
                let arguments = vec![option(modifiers.width), self.character_set()?];
                plain("_w", "Scan_char_set", "Ignored_scan_char_set", arguments)
            }
            b'{' => {
                let arguments = vec![option(modifiers.width), signature(self.items(Some(b'}'))?)];
                plain("_w", "Format_arg", "Ignored_format_arg", arguments)
            }
            b'(' => {
                let arguments = vec![option(modifiers.width), signature(self.items(Some(b')'))?)];
                plain("_w", "Format_subst", "Ignored_format_subst", arguments)
            }
            b'_' => Err("the flag '_' must come straight after the '%'".into()),
            _ => Err(format!("%{} is not a conversion", letter.escape_ascii())),
        }
    }

    fn set_member(&mut self) -> Result<u8> {
        match (self.next()?, self.peek()) {
            (b'%', Some(b'%' | b'@')) => self.next(),
            (b'%', _) => Err("a '%' in a character set must be written %%".into()),
            (byte, _) => Ok(byte),
        }
    }

    /// Reads what follows a `%[`, as a bitmap of 256 bits.
    fn character_set(&mut self) -> Result<Term<'a>> {
        let complement = self.eat(b'^');
        let mut bits = vec![if complement { 0xFF } else { 0 }; 32];
        loop {
            let first = self.set_member()?;
            let is_range = self.peek() == Some(b'-') && self.text.get(self.at + 1) != Some(&b']');
            let last = if is_range && self.eat(b'-') { self.set_member()? } else { first };
            for member in first..=last {
                let (byte, mask) = (&mut bits[usize::from(member >> 3)], 1 << (member & 7));
                *byte = if complement { *byte & !mask } else { *byte | mask };
            }
            if self.eat(b']') {
                return Ok(Term::String(bits.into()));
            }
        }
    }

    /// Reads what follows an `@`.
    fn formatting(&mut self) -> Result<Item<'a>> {
        let start = self.at - 1;
        let letter = match self.text[self.at..] {
            [b'%', b'%', ..] => {
                self.at += 1;
                self.next()?
            }
            [] | [b'%', ..] => return Ok(char_literal(b'@')),
            _ => self.next()?,
        };
        let (name, numbers) = match letter {
            b'[' => return self.opening("Open_box"),
            b'{' => return self.opening("Open_tag"),
            b']' => ("Close_box", vec![]),
            b'}' => ("Close_tag", vec![]),
            b'?' => ("FFlush", vec![]),
            b'\n' => ("Force_newline", vec![]),
            b'.' => ("Flush_newline", vec![]),
            b'@' => ("Escaped_at", vec![]),
            b'%' => ("Escaped_percent", vec![]),
            b',' => ("Break", vec![0, 0]),
            b' ' => ("Break", vec![1, 0]),
            b';' => match self.bracketed_numbers(self.at, 2).as_deref() {
                Some(&[width]) => ("Break", vec![width, 0]),
                Some(&[width, offset]) => ("Break", vec![width, offset]),
                _ => ("Break", vec![1, 0]),
            },
            b'<' if let Some(size) = self.bracketed_numbers(start + 1, 1) => ("Magic_size", size),
            _ => {
                let indication = Term::Constructor("Scan_indic", vec![Term::Char(letter)]);
                return Ok(("Formatting_lit", vec![indication]));
            }
        };
        let text = (!numbers.is_empty()).then(|| Term::String(self.text[start..self.at].into()));
        let arguments = text.into_iter().chain(numbers.into_iter().map(Term::Int)).collect();
        Ok(("Formatting_lit", vec![Term::Constructor(name, arguments)]))
    }

    /// Reads `<`, from one to `most` integers, and `>` at `start`; or else reads nothing.
    fn bracketed_numbers(&mut self, start: usize, most: usize) -> Option<Vec<i64>> {
        let mut ahead = Reader { at: start, ..*self };
        let mut numbers = Vec::new();
        ahead.eat(b'<').then_some(())?;
        while numbers.len() <= most {
            while ahead.eat(b' ') {}
            if !numbers.is_empty() && ahead.eat(b'>') {
                self.at = ahead.at;
                return Some(numbers);
            }
            let sign = if ahead.eat(b'-') { -1 } else { 1 };
            numbers.push(sign * ahead.number().ok()??);
        }
        None
    }

    /// Reads the optional `<...>` after `@[` or `@{`, which is a format of its own.
    fn opening(&mut self, name: &'static str) -> Result<Item<'a>> {
        let rest = &self.text[self.at..];
        let end = match rest {
            [b'<', ..] => rest.iter().position(|&byte| byte == b'>').map_or(0, |end| end + 1),
            _ => 0,
        };
        self.at += end;
        let inner = with_stack(|| parse(&rest[..end], self.strict))?;
        Ok(("Formatting_gen", vec![Term::Constructor(name, vec![inner])]))
    }
}

fn is_integer_letter(letter: u8) -> bool {
    b"dixXou".contains(&letter)
}

fn char_literal(byte: u8) -> Item<'static> {
    ("Char_literal", vec![Term::Char(byte)])
}
