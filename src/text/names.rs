//! Names that people type: any letter case will do, and a slip gets a suggestion.

use super::validation::{Checked, ValidationError, ensure};
use indexmap::IndexMap;

/// The spelling under which names are compared. Full-width letters count as ordinary ones.
pub fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    let narrow = |c| {
        if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
    };
    name.trim().chars().map(narrow).collect::<String>().to_lowercase()
}

pub fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.trim().eq_ignore_ascii_case(b.trim())
    } else {
        folded(a) == folded(b)
    }
}

/// Whether they are one key, however each is capitalised or joined.
pub fn same_key(a: &str, b: &str) -> bool {
    let letters = |name: &str| folded(name).replace(['_', '-', ' '], "");
    letters(a) == letters(b)
}

/// `SeaWalls_2` as `sea`, `walls`.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_lower_case && letter.is_uppercase()) {
            words.push(String::new());
        }
        after_lower_case = letter.is_lowercase();
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a word, or its singular, is in the list.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&word)
        || [word.strip_suffix('s'), word.strip_suffix("es")]
            .into_iter()
            .flatten()
            .any(|one| list.contains(&one))
}

/// The known name that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes time in the product of the lengths, and nobody mistypes a longer name.
    const LONGEST: usize = 64;
    let name = folded(name);
    let scored = known.into_iter().filter(|known| known.len().max(name.len()) <= LONGEST);
    scored
        .filter_map(|known| {
            let other = folded(known);
            let distance = strsim::osa_distance(&name, &other);
            let shorter = name.len().min(other.len());
            let abridged = shorter >= 3 && (other.starts_with(&name) || name.starts_with(&other));
            (abridged || distance <= name.len().max(other.len()).div_ceil(3))
                .then_some((distance, known))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, known)| known)
}

/// `unknown class "slop"; did you mean "sloop"?`, or a list of what is known.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 16;
    let known: Vec<_> = known.into_iter().collect();
    let hint = match closest(name, known.iter().copied()) {
        Some(closest) => format!("; did you mean \"{closest}\"?"),
        None if known.is_empty() || known.len() > LISTED => String::new(),
        None => format!("; the choices are {}", known.join(", ")),
    };
    format!("unknown {what} \"{name}\"{hint}")
}

/// Values looked up by name, in the order of their first mention.
#[derive(Clone, Debug)]
pub struct Register<T> {
    /// What an entry is called in messages.
    what: &'static str,
    /// An entry that was rejected has a name and no value.
    entries: IndexMap<String, (String, Option<T>)>,
}

impl<T> Register<T> {
    pub fn new(what: &'static str) -> Self {
        Self { what, entries: IndexMap::new() }
    }

    /// Adds an entry or replaces it. The first spelling is kept. `None` stands for an entry with
    /// a problem, so that naming it is not reported as a second one.
    pub fn insert(&mut self, name: &str, value: impl Into<Option<T>>) {
        self.entries.entry(folded(name)).or_insert((name.to_owned(), None)).1 = value.into();
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&folded(name))
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.entries.get(&folded(name))?.1.as_ref()
    }

    pub fn find(&self, name: &str) -> Checked<&T> {
        ensure!(self.has(name), "{}", unknown(self.what, name, self.names()));
        self.get(name).ok_or(ValidationError::CONSEQUENCE)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|(name, _)| name.as_str())
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values().flat_map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
