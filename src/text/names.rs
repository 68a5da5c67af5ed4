//! Names that people type: any letter case will do, and a slip gets a suggestion.

use super::defect::{Defect, NameHint, NameKind};
use super::validation::{Checked, ValidationError};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The spelling under which names are compared. Full-width letters count as ordinary ones.
pub fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    name.trim().chars().map(to_ordinary_width).collect::<String>().to_lowercase()
}

fn to_ordinary_width(letter: char) -> char {
    /// How far the full-width forms lie beyond ASCII, whose order they keep.
    const OFFSET: u32 = 0xfee0;
    if ('！'..='～').contains(&letter) {
        char::from((u32::from(letter) - OFFSET) as u8)
    } else {
        letter
    }
}

pub fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.trim().eq_ignore_ascii_case(b.trim())
    } else {
        folded(a) == folded(b)
    }
}

/// The text with a capital for its first letter.
pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// Whether they are one key, however each is capitalised or joined.
pub fn same_key(a: &str, b: &str) -> bool {
    let letters = |name: &str| folded(name).replace(['_', '-', ' '], "");
    letters(a) == letters(b)
}

/// Splits `SeaWalls_2` into `sea`, `walls`.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_lower_case && letter.is_uppercase()) {
            words.push(String::new());
        }
        after_lower_case = letter.is_lowercase();
        if letter.is_alphabetic()
            && let Some(word) = words.last_mut()
        {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a word, or its singular, is in the list.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    let is_plural_with = |ending| word.strip_suffix(ending).is_some_and(|one| list.contains(&one));
    list.contains(&word) || is_plural_with("s") || is_plural_with("es")
}

/// The known name that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes time in the product of the lengths, and nobody mistypes a longer name.
    const LONGEST: usize = 64;
    let name = folded(name);
    let mut best = None;
    for candidate in known {
        if candidate.len().max(name.len()) <= LONGEST
            && let Some(distance) = slip_distance(&name, &folded(candidate))
            && best.is_none_or(|(least, _)| distance < least)
        {
            best = Some((distance, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The number of edits between two folded names, if one could be a slip for the other.
fn slip_distance(a: &str, b: &str) -> Option<usize> {
    let distance = strsim::osa_distance(a, b);
    let is_abridged = a.len().min(b.len()) >= 3 && (a.starts_with(b) || b.starts_with(a));
    let is_near = distance <= a.len().max(b.len()).div_ceil(3);
    (is_abridged || is_near).then_some(distance)
}

/// Says `unknown class "slop"; did you mean "sloop"?`, or else lists what is known.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown_name(NameKind::Other(what.to_owned()), name, known).to_string()
}

/// Looks a name up in a table, as it is spelt. `what` is the word for one of the entries.
pub fn find<'a, T>(what: &str, name: &str, table: &'a IndexMap<String, T>) -> Checked<&'a T> {
    let known = table.keys().map(String::as_str);
    table.get(name).ok_or_else(|| ValidationError::new(unknown(what, name, known)))
}

/// The defect of a name that is not among the known ones, with the best hint that they give.
pub fn unknown_name<'a>(
    kind: NameKind,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Defect {
    const MOST_LISTED: usize = 16;
    let known: Vec<_> = known.into_iter().collect();
    let hint = match closest(name, known.iter().copied()) {
        Some(closest) => NameHint::Closest(closest.to_owned()),
        None if known.is_empty() || known.len() > MOST_LISTED => NameHint::Nothing,
        None => NameHint::Choices(known.into_iter().map(str::to_owned).collect()),
    };
    Defect::UnknownName { kind, name: name.to_owned(), hint }
}

/// Values looked up by name, in the order of their first mention.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Register<T> {
    kind: NameKind,
    /// The entries, by their folded names.
    entries: IndexMap<String, RegisterEntry<T>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RegisterEntry<T> {
    /// The name as it was first spelled.
    name: String,
    /// An entry that was rejected has no value.
    value: Option<T>,
}

impl<T> Register<T> {
    /// `what` is the noun that messages call an entry by.
    pub fn new(what: &str) -> Self {
        Self::of(NameKind::Other(what.to_owned()))
    }

    pub fn of(kind: NameKind) -> Self {
        Self { kind, entries: IndexMap::new() }
    }

    /// Adds an entry or replaces it. The first spelling is kept. `None` stands for an entry with
    /// a problem, so that naming it is not reported as a second one.
    pub fn insert(&mut self, name: &str, value: impl Into<Option<T>>) {
        let blank = RegisterEntry { name: name.to_owned(), value: None };
        self.entries.entry(folded(name)).or_insert(blank).value = value.into();
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&folded(name))
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.entries.get(&folded(name))?.value.as_ref()
    }

    pub fn find(&self, name: &str) -> Checked<&T> {
        if !self.has(name) {
            return Err(unknown_name(self.kind.clone(), name, self.names()).into());
        }
        self.get(name).ok_or(ValidationError::CONSEQUENCE)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|entry| entry.name.as_str())
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values().filter_map(|entry| entry.value.as_ref())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
