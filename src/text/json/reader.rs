//! The forgiving `serde` deserializer over [`Node`]s.

use super::node::Node;
use crate::text::diagnostic::{Diagnostic, Warnings};
use crate::text::names;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use std::cell::RefCell;
use std::collections::BTreeSet;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct ReadError {
    /// The place of the innermost value that the error passed through.
    offset: Option<usize>,
    cause: String,
    missing_key: Option<&'static str>,
    /// Whether the cause is the rest of a sentence that begins with the value's key.
    follows_key: bool,
}

impl ReadError {
    fn at(mut self, node: Node<'_>) -> Self {
        self.offset.get_or_insert(node.offset);
        self
    }

    /// If a key is missing, says which of its object's unknown keys may have been meant for it.
    fn suggesting_slip(mut self, unknown_keys: &[String]) -> Self {
        if let Some(missing) = self.missing_key.take()
            && let Some(slip) = names::closest(missing, unknown_keys.iter().map(String::as_str))
        {
            self.cause += &format!("; is \"{slip}\" a slip for it?");
        }
        self
    }
}

impl de::Error for ReadError {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self { offset: None, cause: cause.to_string(), missing_key: None, follows_key: false }
    }

    fn missing_field(key: &'static str) -> Self {
        Self { missing_key: Some(key), ..Self::custom(format!("\"{key}\" is missing")) }
    }
}

type Result<T, E = ReadError> = std::result::Result<T, E>;

#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    node: Node<'a>,
    /// This is told of each key that a struct does not have, and of the keys that it does have.
    on_unknown_key: &'a dyn Fn(Node<'_>, &[&str]),
}

impl<'a> NodeDeserializer<'a> {
    fn for_child(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    fn expected(self, what: &str) -> ReadError {
        ReadError::custom(format!("expected {what}, found {}", self.node.describe())).at(self.node)
    }

    /// Points an error at this value, unless it already points at one inside it.
    fn locate<T>(self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.node))
    }

    /// A number, in quotes or not.
    fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.node.text.trim_matches('"').trim().parse().ok()
    }

    fn whole_number<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let whole = |number: f64| (number.fract() == 0.0).then_some(number as i64);
        self.locate(match (self.number(), self.number().and_then(whole)) {
            (Some(unsigned), _) => visitor.visit_u64(unsigned),
            (None, Some(signed)) => visitor.visit_i64(signed),
            (None, None) => Err(self.expected("a whole number")),
        })
    }

    fn whole_number_within<'de, V: Visitor<'de>>(
        self,
        [least, most]: [i128; 2],
        visitor: V,
    ) -> Result<V::Value> {
        let whole = self.number::<f64>().filter(|number| number.fract() == 0.0);
        let number = self.number::<i128>().or(whole.map(|number| number as i128));
        match number {
            Some(number) if number < least || number > most => {
                let cause =
                    format!("is {}, but must be from {least} to {most}", self.node.describe());
                Err(ReadError { follows_key: true, ..ReadError::custom(cause) }.at(self.node))
            }
            _ => self.whole_number(visitor),
        }
    }

    /// An object's entries, checked to have no key twice.
    fn entries(self) -> Result<Vec<(Node<'a>, Node<'a>)>> {
        if !self.node.is_object() {
            return Err(self.expected("an object, in { and }"));
        }
        let mut seen = BTreeSet::new();
        let mut entries = Vec::new();
        for (key, value) in self.node.entries() {
            if !seen.insert(names::folded(&key.string())) {
                return Err(ReadError::custom(format!("{} is given twice", key.describe())).at(key));
            }
            entries.push((key, value));
        }
        Ok(entries)
    }
}

/// Finds a key or a choice however it is capitalised or joined: `sailTo` is `sail_to`.
fn recognise(node: Node<'_>, known: &'static [&'static str]) -> Option<&'static str> {
    let written = node.string();
    let exact = known.iter().find(|&&name| name == written);
    exact.or_else(|| known.iter().find(|name| names::same_key(name, &written))).copied()
}

impl<'a> IntoDeserializer<'a, ReadError> for NodeDeserializer<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        }
    )*};
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            self.whole_number_within([<$type>::MIN.into(), <$type>::MAX.into()], visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for NodeDeserializer<'a> {
    type Error = ReadError;

    whole_numbers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32);
    whole_numbers!(deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32);
    whole_numbers!(deserialize_u64: u64, deserialize_i64: i64);
    forward!(deserialize_string: deserialize_str deserialize_char deserialize_identifier);

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> bytes byte_buf unit unit_struct }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.node.text.as_bytes().first() {
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'"') => self.deserialize_string(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            Some(b'n') => self.locate(visitor.visit_unit()),
            _ if self.node.text.contains(['.', 'e', 'E']) => self.deserialize_f64(visitor),
            _ => self.whole_number(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match names::folded(&self.node.string()).as_str() {
            "true" | "1" => visitor.visit_bool(true),
            "false" | "0" => visitor.visit_bool(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Parses straight to `f32`, so that a stored value comes back bit for bit.
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.number::<f32>() {
            Some(number) if number.is_finite() => visitor.visit_f32(number),
            Some(_) => Err(self.expected("a number of a sensible size")),
            None => Err(self.expected("a number")),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let number = self.number::<f64>().filter(|number| number.is_finite());
        self.locate(visitor.visit_f64(number.ok_or_else(|| self.expected("a number"))?))
    }

    /// A bare number will do for a name.
    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if !self.node.is_string() && self.number::<f64>().is_none() {
            return Err(self.expected("text, in quotes"));
        }
        self.locate(visitor.visit_string(self.node.string()))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.node.is_null() {
            visitor.visit_none()
        } else {
            self.locate(visitor.visit_some(self))
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.locate(visitor.visit_newtype_struct(self))
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if !self.node.is_list() {
            return Err(self.expected("a list, in [ and ]"));
        }
        let items = self.node.items().map(|item| self.for_child(item));
        self.locate(visitor.visit_seq(SeqDeserializer::new(items)))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value> {
        if !self.node.is_list() {
            return Err(self.expected(&format!("a list of {length} values")));
        }
        let found = self.node.items().count();
        if found != length {
            let cause = format!("expected {length} values, found {found}");
            return Err(ReadError::custom(cause).at(self.node));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let entries =
            self.entries()?.into_iter().map(|(k, v)| (self.for_child(k), self.for_child(v)));
        self.locate(visitor.visit_map(MapDeserializer::new(entries)))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut known = Vec::new();
        let mut unknown = Vec::new();
        for (key, value) in self.entries()? {
            match recognise(key, fields) {
                Some(_) if value.is_null() => {}
                Some(field) => known.push((field, self.for_child(value))),
                None => {
                    (self.on_unknown_key)(key, fields);
                    if !is_remark(key) {
                        unknown.push(key.string());
                    }
                }
            }
        }
        let result = visitor.visit_map(MapDeserializer::new(known.into_iter()));
        self.locate(result.map_err(|error: ReadError| error.suggesting_slip(&unknown)))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let choose = |node: Node<'_>| {
            recognise(node, choices).ok_or_else(|| {
                let cause = names::unknown("choice", &node.string(), choices.iter().copied());
                ReadError::custom(cause).at(node)
            })
        };
        if self.node.is_string() {
            let choice = choose(self.node)?;
            return visitor.visit_enum(choice.into_deserializer()).map_err(|_: ReadError| {
                let cause = format!("\"{choice}\" needs a value, as in {{\"{choice}\": …}}");
                ReadError::custom(format!("{cause}; the choices are {}", choices.join(", ")))
                    .at(self.node)
            });
        }
        let Ok(&[(key, value)]) = self.entries().as_deref() else {
            return Err(self.expected(&format!("one of {}", choices.join(", "))));
        };
        let entry = MapDeserializer::new([(choose(key)?, self.for_child(value))].into_iter());
        self.locate(visitor.visit_enum(MapAccessDeserializer::new(entry)))
    }
}

/// Editors add "$schema", and people add "_comment".
fn is_remark(key: Node<'_>) -> bool {
    key.text.starts_with("\"$") || key.text.starts_with("\"_")
}

impl Node<'_> {
    /// The byte offsets of the keys that reading it passes over.
    pub fn unread_keys<T: DeserializeOwned>(self) -> BTreeSet<usize> {
        let offsets = RefCell::new(BTreeSet::new());
        let note = |key: Node<'_>, _: &[&str]| {
            offsets.borrow_mut().insert(key.offset);
        };
        // An error ends the reading, and the keys that were found before it still count.
        let _ = T::deserialize(NodeDeserializer { node: self, on_unknown_key: &note });
        offsets.into_inner()
    }

    /// `place` makes a message about the text at a byte offset.
    pub fn read<T: DeserializeOwned>(
        self,
        place: &dyn Fn(usize, String) -> Diagnostic,
        warnings: &mut Warnings,
    ) -> Result<T, Diagnostic> {
        let warnings = RefCell::new(warnings);
        let warn = |key: Node<'_>, known: &[&str]| {
            let cause = || names::unknown("key", &key.string(), known.iter().copied());
            if !is_remark(key) {
                warnings.borrow_mut().add(|| place(key.offset, cause()));
            }
        };
        T::deserialize(NodeDeserializer { node: self, on_unknown_key: &warn }).map_err(|error| {
            let offset = error.offset.unwrap_or(self.offset);
            if error.follows_key {
                place(offset, format!("{} {}", self.subject_at(offset), error.cause))
            } else {
                place(offset, error.cause)
            }
        })
    }

    /// What to call the value at a byte offset: the innermost key that it is under.
    fn subject_at(self, offset: usize) -> String {
        let key = self.path_to(offset).into_iter().rfind(|step| step.parse::<usize>().is_err());
        key.map_or("this number".to_owned(), |key| format!("\"{key}\""))
    }
}
