//! What the constants that follow a function's code mean, going by the instructions that read them.

use iced_x86::{Instruction, MemorySize, Mnemonic};
use mlc_base::HashMap;
use mlc_codegen::Code;

pub struct Pool<'a> {
    code: &'a Code,
    /// By offset.
    meanings: HashMap<usize, String>,
}

impl<'a> Pool<'a> {
    pub fn new(code: &'a Code) -> Pool<'a> {
        Pool { code, meanings: HashMap::default() }
    }

    pub fn read_by(&mut self, instruction: &Instruction) -> Option<String> {
        let offset = instruction.ip_rel_memory_address() as usize;
        let size = instruction.memory_size();
        let is_word = instruction.is_ip_rel_memory_operand() && size.size() == 8;
        if !is_word || !self.code.constants.contains(&(offset as u32)) {
            return None;
        }
        let bytes = *self.code.bytes[offset..].first_chunk()?;
        let word = i64::from_le_bytes(bytes);
        let meaning = match text(&bytes) {
            _ if size == MemorySize::Float64 => {
                format!("the float {:?}", f64::from_le_bytes(bytes))
            }
            Some(text) if instruction.mnemonic() == Mnemonic::Cmp => format!("as text, {text:?}"),
            _ if word & 1 == 1 => format!("as a tagged integer, {}", word >> 1),
            _ => return None,
        };
        self.meanings.insert(offset, meaning.clone());
        Some(meaning)
    }

    pub fn meaning_at(&self, offset: usize) -> String {
        self.meanings.get(&offset).cloned().unwrap_or_default()
    }
}

/// A word of a string, if it looks like one. The last byte of a string counts its padding.
fn text(word: &[u8; 8]) -> Option<&str> {
    let (text, padding) = match word[7] {
        count @ 0..8 => word[..7].split_at(7 - usize::from(count)),
        _ => word.split_at(8),
    };
    let is_shown = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_text = text.iter().all(is_shown) && padding.iter().all(|&byte| byte == 0);
    str::from_utf8(text).ok().filter(|_| is_text)
}
