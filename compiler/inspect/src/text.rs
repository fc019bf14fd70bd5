//! Users' bytes as text that is safe to show.

/// Bytes that are not text, or that a terminal would obey, are shown as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter.is_control() && !"\n\t".contains(letter) {
                true => text.extend(letter.escape_default()),
                false => text.push(letter),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
