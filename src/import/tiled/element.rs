//! A Tiled file as a tree in the shape of its XML, whichever syntax it came in.

use crate::geometry::{Vec2, vec2};
use crate::text::{Result, Source, limits, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The most elements in one file, not counting a layer's cells.
pub const MOST_ELEMENTS: usize = 2_000_000;

/// The name of the element for a layer in JSON whose `type` is none of Tiled's.
pub const UNKNOWN_LAYER: &str = "unknown layer";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Element {
    pub name: String,
    /// Where the element is written, in bytes from the start of the file.
    pub offset: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(is_true)
    }

    pub fn is_visible(&self) -> bool {
        self.attribute("visible").is_none_or(is_true)
    }

    /// The attribute `class` was `type` before Tiled 1.9, and for some things is again.
    pub fn class(&self) -> &str {
        self.attribute("class")
            .filter(|class| !class.is_empty())
            .or(self.attribute("type"))
            .unwrap_or_default()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn number(&self, source: &Source, name: &str) -> Result<Option<f32>> {
        let Some(text) = self.attribute(name) else { return Ok(None) };
        let number = pixels(text).ok_or_else(|| {
            source.diagnose(
                self.offset,
                format!("{name} is \"{text:.40}\", not a number of a sensible size"),
            )
        });
        number.map(Some)
    }

    pub fn whole(&self, source: &Source, name: &str) -> Result<Option<u32>> {
        let Some(text) = self.attribute(name) else { return Ok(None) };
        let number = text.trim().trim_end_matches(".0").parse();
        number.map(Some).map_err(|_| {
            source.diagnose(self.offset, format!("{name} is \"{text:.40}\", not a whole number"))
        })
    }

    /// Two numbers, each 0 if it is left out.
    pub fn pair(&self, source: &Source, x: &str, y: &str) -> Result<Vec2> {
        Ok(vec2(self.number(source, x)?.unwrap_or(0.0), self.number(source, y)?.unwrap_or(0.0)))
    }

    pub fn properties(&self) -> Properties {
        let all = self.all("properties").flat_map(|list| list.all("property"));
        let entry = |property: &Self| {
            let value = match property.value() {
                Value::String(text) => text,
                other => other.to_string(),
            };
            Some((Properties::key(property.attribute("name")?), value))
        };
        Properties(all.filter_map(entry).collect())
    }

    /// The value of a property or of a list's item. A class or a list is read as the same thing in JSON.
    fn value(&self) -> Value {
        let members = self.all("properties").flat_map(|list| list.all("property"));
        let members: Map<_, _> = members
            .filter_map(|member| Some((Properties::key(member.attribute("name")?), member.value())))
            .collect();
        if !members.is_empty() {
            Value::Object(members)
        } else if self.child("item").is_some() {
            self.all("item").map(Self::value).collect()
        } else {
            self.attribute("value").unwrap_or(&self.text).into()
        }
    }
}

/// Reads a number, unless it is too large to be a length.
pub fn pixels(text: &str) -> Option<f32> {
    text.trim().parse::<f32>().ok().filter(|number| number.abs() <= 1e3 * limits::COORDINATE)
}

/// Reads a colour that is written `#rrggbb`, with or without the `#` or an alpha before it.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let [_, rgb @ ..] =
        u32::from_str_radix(text.trim().trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some(rgb)
}

pub fn is_true(text: &str) -> bool {
    matches!(names::folded(text).as_str(), "1" | "true" | "yes")
}

/// Custom properties, under names in `snake_case`.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub IndexMap<String, String>);

impl Properties {
    /// The properties of these names and values.
    pub fn of<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(pairs.map(|(name, value)| (Self::key(name), value.to_owned())).collect())
    }

    fn key(name: &str) -> String {
        names::words(name).join("_")
    }

    /// A property's value, unless that is blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).filter(|value| !value.trim().is_empty())
    }

    /// Takes from `other` whatever is not set here.
    pub fn inherit(&mut self, other: &Self) {
        for (name, value) in &other.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}
