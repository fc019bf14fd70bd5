//! What the runtime reads about a function: its entry descriptor and its frame table.

use std::collections::BTreeMap;
use std::ffi::CStr;

use mlc_abi::frames::{CallSite, Entry, Location};
use mlc_codegen::Code;

use super::Writer;
use super::decode::little_endian;
use crate::text::counted;

const ARGUMENT_REGISTERS: [&str; 6] = ["%rdi", "%rsi", "%rdx", "%rcx", "%r8", "%r9"];

fn listed(label: &str, items: Vec<String>) -> String {
    if items.is_empty() { format!("no {label}") } else { format!("{label}: {}", items.join(" ")) }
}

/// The table counts down from the frame pointer, but the code counts up from the stack pointer.
pub fn roots_text(roots: impl Iterator<Item = u32>, frame_bytes: u32) -> String {
    let mut offsets: Vec<_> =
        roots.map(|below| i64::from(frame_bytes) - i64::from(below)).collect();
    offsets.sort_unstable();
    listed("live roots", offsets.iter().map(|offset| format!("{offset}(%rsp)")).collect())
}

/// The records of a frame table, by offset, each with its length and meaning.
struct Records<'a> {
    bytes: &'a [u8],
    found: BTreeMap<usize, (usize, String)>,
}

impl Records<'_> {
    fn number(&self, offset: usize) -> usize {
        little_endian(&self.bytes[offset..][..4]) as usize
    }

    fn string(&mut self, offset: usize) -> String {
        let text = CStr::from_bytes_until_nul(&self.bytes[offset..]).unwrap_or_default().to_bytes();
        self.found.insert(offset, (text.len() + 1, String::new()));
        text.escape_ascii().to_string()
    }

    fn roots(&mut self, offset: usize, frame_bytes: u32) -> String {
        let count = self.number(offset);
        let roots = (1..=count).map(|index| self.number(offset + 4 * index) as u32);
        let text = roots_text(roots, frame_bytes);
        self.found
            .insert(offset, (4 + 4 * count, format!("{}, below %rbp", counted(count, "root"))));
        text
    }

    fn locations(&mut self, offset: usize) {
        let count = self.number(offset);
        let place = |index| {
            let start = offset + 4 + index * size_of::<Location>();
            let [file, function, line] = [0, 4, 8].map(|field| self.number(start + field));
            format!("{} at {}:{line}", self.string(function), self.string(file))
        };
        let places: Vec<_> = (0..count).map(place).collect();
        self.found.insert(offset, (4 + count * size_of::<Location>(), places.join(", in ")));
    }
}

impl Writer<'_> {
    pub(super) fn entry_descriptor(&mut self, code: &Code, label: Option<&usize>) {
        let start = (code.end as usize).next_multiple_of(4);
        let Some(bytes) = code.bytes.get(start..).filter(|it| it.len() >= size_of::<Entry>())
        else {
            return;
        };
        let padding = &code.bytes[code.end as usize..start];
        if !padding.is_empty() {
            self.row(code.end as usize, padding, ".align  4", "");
        }
        label.iter().for_each(|label| self.line(&format!(".L{label}:")));
        let frame = little_endian(&bytes[4..8]);
        let comment = format!("for the cold path: the body, and its {frame} bytes of stack");
        self.numbers(start, &bytes[..8], &comment);
        let registers = (0..).zip(ARGUMENT_REGISTERS).filter(|(bit, _)| bytes[8] >> bit & 1 == 1);
        let comment = listed("roots on entry", registers.map(|(_, name)| name.into()).collect());
        let values: Vec<_> = bytes[8..].iter().map(u8::to_string).collect();
        self.row(start + 8, &bytes[8..], &format!(".byte   {}", values.join(", ")), &comment);
    }

    pub(super) fn frame_table(&mut self, code: &Code) {
        let (bytes, frame_bytes) = (&code.frame_table[..], code.frame_bytes);
        if bytes.is_empty() {
            return;
        }
        let mut records = Records { bytes, found: BTreeMap::new() };
        let count = records.number(0);
        records.found.insert(0, (4, format!("the frame table: {}", counted(count, "call"))));
        for row in (4..).step_by(size_of::<CallSite>()).take(count) {
            let [address, roots, locations] = [0, 4, 8].map(|field| records.number(row + field));
            let comment =
                format!("returning to {address:x}, {}", records.roots(roots, frame_bytes));
            records.found.insert(row, (size_of::<CallSite>(), comment));
            if locations != 0 {
                records.locations(locations);
            }
        }
        self.line(&format!("# section .rodata.{}", code.name));
        for (offset, (length, comment)) in records.found {
            let record = &bytes[offset..][..length];
            if !comment.is_empty() {
                self.numbers(offset, record, &comment);
                continue;
            }
            for (piece, offset) in record.chunks(8).zip((offset..).step_by(8)) {
                self.row(offset, piece, &format!(".ascii  \"{}\"", piece.escape_ascii()), "");
            }
        }
    }

    /// Rows of 32-bit numbers, with the comment on the first.
    fn numbers(&mut self, start: usize, bytes: &[u8], mut comment: &str) {
        for (row, offset) in bytes.chunks(8).zip((start..).step_by(8)) {
            let numbers = row.chunks(4).map(|number| (little_endian(number) as i32).to_string());
            let text = format!(".long   {}", numbers.collect::<Vec<_>>().join(", "));
            self.row(offset, row, &text, std::mem::take(&mut comment));
        }
    }
}
