//! Whether a polygon is land or water, going by what the file says of it.

use crate::text::json::Node;
use crate::text::names::{is_among, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AreaKind {
    #[default]
    Unsaid,
    /// Called "Lake Van", which counts only among others like it: "Lake County" is land.
    NamedLikeWater,
    Water,
    Land,
    /// A border, which is land only where the file has no coast.
    Boundary,
}

/// Properties whose values say what kind of thing a feature is.
const KINDS: [&str; 13] = [
    "natural",
    "water",
    "waterway",
    "place",
    "landuse",
    "landcover",
    "featurecla",
    "featureclass",
    "fclass",
    "ftype",
    "type",
    "class",
    "kind",
];
const WATERS: [&str; 9] = [
    "water",
    "waterbody",
    "waterbodie",
    "ocean",
    "lake",
    "reservoir",
    "lagoon",
    "pond",
    "riverbank",
];
/// A file is often called after one of these when it holds the land round it.
const SEAS: [&str; 15] = [
    "sea", "bay", "gulf", "strait", "sound", "fjord", "river", "loch", "lough", "lac", "lago",
    "laguna", "mer", "mar", "see",
];
const LANDS: [&str; 14] = [
    "land",
    "island",
    "islet",
    "isle",
    "coast",
    "coastline",
    "peninsula",
    "country",
    "countrie",
    "county",
    "district",
    "province",
    "region",
    "city",
];

impl AreaKind {
    /// Of a feature, by its properties.
    pub fn of(properties: Node<'_>) -> Self {
        let mut found = Self::Unsaid;
        for (key, value) in entries(properties) {
            let (key, words) = (words(&key), words(&value));
            let is_kind = KINDS.contains(&key.concat().as_str());
            let is_wet = says(&words, &WATERS)
                || says(&words, &SEAS)
                || words.iter().any(|word| word.contains("fjord"));
            match (is_wet, says(&words, &LANDS)) {
                (_, true) if is_kind => return Self::Land,
                (true, _) if is_kind => found = Self::Water,
                _ if key == ["water"] && !["no", "false"].contains(&&*value) => found = Self::Water,
                (is_wet, false)
                    if found == Self::Unsaid
                        && says(&key, &["name"])
                        && (is_wet || says(&key, &["lake"])) =>
                {
                    found = Self::NamedLikeWater
                }
                _ => {}
            }
        }
        found
    }

    /// Of everything in a file or a layer, by its name.
    pub fn of_layer(name: &str) -> Self {
        let words = words(name);
        if says(&words, &WATERS) && !says(&words, &LANDS) { Self::Water } else { Self::Unsaid }
    }
}

/// Whether a feature is a coast, as OpenStreetMap and Natural Earth mark one.
pub fn is_coast(properties: Node<'_>) -> bool {
    entries(properties).any(|(key, value)| {
        KINDS.contains(&words(&key).concat().as_str())
            && says(&words(&value), &["coastline", "shoreline", "coast"])
    })
}

/// Whether a feature is marked as something that is drawn across land and sea alike.
pub fn ignores_the_coast(properties: Node<'_>) -> bool {
    let others = ["boundary", "highway", "railway", "route", "waterway", "power", "barrier"];
    entries(properties).any(|(key, _)| others.contains(&&*key))
}

pub fn name(properties: Node<'_>) -> Option<String> {
    let named = |wanted| entries(properties).find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    let (_, name) = ["name", "title", "label"].into_iter().find_map(named)?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// Those that are text. Some converters put OpenStreetMap's under `tags`.
fn entries(properties: Node<'_>) -> impl Iterator<Item = (String, String)> {
    let tags = properties.child("tags").filter(|tags| tags.is_object());
    let all = properties.entries().chain(tags.into_iter().flat_map(Node::entries));
    all.filter(|(_, value)| value.is_string() || value.text == "true")
        .map(|(key, value)| (key.string(), value.string()))
}

fn says(words: &[String], list: &[&str]) -> bool {
    words.iter().any(|word| is_among(word, list))
}
