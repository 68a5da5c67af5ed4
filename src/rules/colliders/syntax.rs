//! The braces, words and quoted names of a `.set` file.

use crate::text::{Result, Source, limits};

/// A word, a quoted name, or a block of terms in braces.
#[derive(Debug)]
pub struct Term<'a> {
    /// Where the term begins, in bytes from the start of the file.
    pub offset: usize,
    pub kind: TermKind<'a>,
}

#[derive(Debug)]
pub enum TermKind<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Block(Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    /// A word or a quoted name.
    pub fn text(&self) -> Option<&'a str> {
        match self.kind {
            TermKind::Word(text) | TermKind::Quoted(text) => Some(text),
            TermKind::Block(_) => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.kind, TermKind::Word(text) if text.eq_ignore_ascii_case(word))
    }
}

/// Straight quotes, and those that a word processor puts in their place.
const QUOTES: [char; 3] = ['"', '“', '”'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// Old editors end a file with this.
const CTRL_Z: char = '\u{1a}';

pub fn parse(source: &Source) -> Result<Vec<Term<'_>>> {
    source.refuse_zero_bytes()?;
    // For each block that is still open, this has where it began and the terms before it.
    let mut open = Vec::new();
    let mut terms = Vec::new();
    let mut rest = source.text.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == CTRL_Z);
        let offset = source.text.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        let after = &rest[first.len_utf8()..];
        rest = match first {
            ';' => after.trim_start_matches(|c| !LINE_ENDS.contains(&c)),
            '{' if open.len() == limits::DEPTH => {
                return Err(source.diagnose(offset, limits::too_deep()));
            }
            '{' => {
                open.push((offset, std::mem::take(&mut terms)));
                after
            }
            '}' => {
                let (offset, before) =
                    open.pop().ok_or_else(|| source.diagnose(offset, "this } closes nothing"))?;
                let block = std::mem::replace(&mut terms, before);
                terms.push(Term { offset, kind: TermKind::Block(block) });
                after
            }
            _ => {
                let (term, after) = word_or_name(source, offset)?;
                terms.push(term);
                after
            }
        };
    }
    match open.pop() {
        Some((offset, _)) => Err(source.diagnose(offset, "this { is never closed")),
        None => Ok(terms),
    }
}

/// The word or the quoted name that begins at an offset, and the text after it.
fn word_or_name(source: &Source, offset: usize) -> Result<(Term<'_>, &str)> {
    let rest = &source.text[offset..];
    let (kind, after) = if let Some(quoted) = rest.strip_prefix(QUOTES) {
        match quoted.split_once(QUOTES) {
            Some((name, after)) if !name.contains(LINE_ENDS) => (TermKind::Quoted(name), after),
            _ => {
                // The closing quote may be a curly one in some other encoding.
                let line = rest.split(LINE_ENDS).next().unwrap_or(rest);
                require_decoded(source, offset, line)?;
                return Err(source.diagnose(offset, "this quote is never closed"));
            }
        }
    } else {
        let ends_word = |c: char| c.is_whitespace() || "{};".contains(c) || QUOTES.contains(&c);
        let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        (TermKind::Word(word.trim_end_matches(',')), after)
    };
    require_decoded(source, offset, &rest[..rest.len() - after.len()])?;
    Ok((Term { offset, kind }, after))
}

/// Refuses bytes that were not Unicode in the part of the text at an offset. Only comments may
/// have them, since these files are often kept in an older encoding.
fn require_decoded(source: &Source, offset: usize, part: &str) -> Result<()> {
    if source.first_undecoded.is_some()
        && let Some(within) = part.find(char::REPLACEMENT_CHARACTER)
    {
        return Err(source.not_unicode_at(offset + within));
    }
    Ok(())
}
