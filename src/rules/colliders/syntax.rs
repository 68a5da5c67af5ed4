//! The braces, words and quoted names of a `.set` file.

use crate::text::{Result, Source, limits};

#[derive(Debug)]
pub struct Item<'a> {
    /// Bytes from the start of the file.
    pub offset: usize,
    pub value: Value<'a>,
}

#[derive(Debug)]
pub enum Value<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Block(Vec<Item<'a>>),
}

impl<'a> Item<'a> {
    /// A word or a quoted name.
    pub fn text(&self) -> Option<&'a str> {
        match self.value {
            Value::Word(text) | Value::Quoted(text) => Some(text),
            Value::Block(_) => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.value, Value::Word(text) if text.eq_ignore_ascii_case(word))
    }
}

/// Straight quotes, and those that a word processor puts in their place.
const QUOTES: [char; 3] = ['"', '“', '”'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn parse(source: &Source) -> Result<Vec<Item<'_>>> {
    // The blocks still open: where each began, and the items before it.
    let mut open = Vec::new();
    let mut items = Vec::new();
    let mut rest = source.text.as_str();
    loop {
        // Old editors end a file with Ctrl+Z.
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == '\u{1a}');
        let offset = source.text.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        let after = &rest[first.len_utf8()..];
        rest = match first {
            ';' => after.trim_start_matches(|c| !LINE_ENDS.contains(&c)),
            '{' if open.len() == limits::DEPTH => {
                return Err(source.diagnose(offset, limits::too_deep()));
            }
            '{' => {
                open.push((offset, std::mem::take(&mut items)));
                after
            }
            '}' => {
                let (offset, before) =
                    open.pop().ok_or_else(|| source.diagnose(offset, "this } closes nothing"))?;
                let block = std::mem::replace(&mut items, before);
                items.push(Item { offset, value: Value::Block(block) });
                after
            }
            _ if QUOTES.contains(&first) => {
                let (name, after) = (after.split_once(QUOTES))
                    .filter(|(name, _)| !name.contains(LINE_ENDS))
                    .ok_or_else(|| source.diagnose(offset, "this quote is never closed"))?;
                items.push(Item { offset, value: Value::Quoted(name) });
                after
            }
            _ => {
                let ends = |c: char| c.is_whitespace() || "{};".contains(c) || QUOTES.contains(&c);
                let (word, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
                items.push(Item { offset, value: Value::Word(word.trim_end_matches(',')) });
                after
            }
        };
    }
    match open.pop() {
        Some((offset, _)) => Err(source.diagnose(offset, "this { is never closed")),
        None => Ok(items),
    }
}
