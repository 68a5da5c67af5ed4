//! Lets hand-written JSON through: comments and trailing commas become spaces.

use crate::text::diagnostic::Result;
use crate::text::limits;
use crate::text::source::Source;

/// Blanks what strict JSON forbids, leaving every other character at its line and column, and
/// refuses nesting past the limit.
pub fn blank_extras(source: &mut Source) -> Result<()> {
    let text = &source.text;
    let bytes = text.as_bytes();
    let mut blanks = Vec::new();
    let mut depth = 0_usize;
    let mut pending_comma = None;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let comment_length = match bytes[at..] {
            [b'/', b'/', ..] => Some(text[at..].find(['\n', '\r']).unwrap_or(text.len() - at)),
            [b'/', b'*', ..] => match text[at + 2..].find("*/") {
                Some(length) => Some(length + 4),
                None => return Err(source.diagnose(at, "this comment is never closed")),
            },
            _ => None,
        };
        if let Some(length) = comment_length {
            blanks.push(at..at + length);
            at += length;
            continue;
        }
        match byte {
            b'"' => at = closing_quote(bytes, at),
            b'[' | b'{' if depth == limits::DEPTH => {
                return Err(source.diagnose(at, limits::too_deep()));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = pending_comma {
                    blanks.push(comma..comma + 1);
                }
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            pending_comma = (byte == b',').then_some(at);
        }
        at += 1;
    }
    if !blanks.is_empty() {
        blanks.sort_by_key(|blank| blank.start);
        source.text = blanked(text, &blanks);
    }
    Ok(())
}

fn closing_quote(bytes: &[u8], opening: usize) -> usize {
    let mut at = opening + 1;
    while bytes.get(at).is_some_and(|&byte| byte != b'"') {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at
}

fn blanked(text: &str, blanks: &[std::ops::Range<usize>]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for blank in blanks {
        result.push_str(&text[copied..blank.start]);
        for letter in text[blank.clone()].chars() {
            result.push(if matches!(letter, '\r' | '\n') { letter } else { ' ' });
        }
        copied = blank.end;
    }
    result + &text[copied..]
}
