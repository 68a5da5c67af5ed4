//! Whether a polygon is land or water, going by what the file says of it.

use crate::text::names::{is_among, words};

/// A feature's properties, as keys and values.
pub type Tags = [(String, String)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AreaKind {
    #[default]
    Unsaid,
    /// A name such as "Lake Van" counts only among others like it: "Lake County" is land.
    NamedLikeWater,
    Water,
    Land,
    /// The area within a border is land only where the file has no coast.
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
/// These words match their plurals too, which is why some end in "ie".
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
const SEAS: [&str; 8] = ["sea", "bay", "gulf", "strait", "sound", "fjord", "mer", "mar"];
/// A file that is called after one of these inland waters may hold the land round it too.
const LAKES: [&str; 9] =
    ["river", "loch", "lough", "lac", "lago", "laguna", "see", "meer", "hydrography"];
const ISLANDS: [&str; 3] = ["island", "islet", "isle"];
const TRACKS: [&str; 8] = ["track", "tracklog", "route", "trail", "trip", "flight", "gps", "gpx"];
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
    /// What a feature's properties say that it is.
    pub fn of(tags: &Tags) -> Self {
        let mut found = Self::Unsaid;
        for (key, value) in tags {
            let key = words(key);
            let value_words = words(value);
            let gives_kind = KINDS.contains(&key.concat().as_str());
            let says_land = says(&value_words, &LANDS);
            let says_water = says_any_water(&value_words)
                || value_words.iter().any(|word| word.contains("fjord"));
            if gives_kind && says_land {
                return Self::Land;
            }
            let is_water_switch = key == ["water"]
                && !["no", "false", "n", "f", "0"].iter().any(|no| value.eq_ignore_ascii_case(no));
            let is_watery_name =
                says(&key, &["name"]) && !says_land && (says_water || says(&key, &["lake"]));
            if gives_kind && says_water || is_water_switch {
                found = Self::Water;
            } else if is_watery_name && found == Self::Unsaid {
                found = Self::NamedLikeWater;
            }
        }
        found
    }

    /// What the name of a file or a layer says that everything in it is.
    pub fn of_layer(name: &str) -> Self {
        let words = words(name);
        let is_only_sea = matches!(&words[..], [only] if is_among(only, &["sea"]));
        let is_water = says(&words, &WATERS) && !says(&words, &LANDS);
        if is_water || is_only_sea { Self::Water } else { Self::Unsaid }
    }
}

/// What the name of a shape, its layer or its file suggests, which is too little to settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameClue {
    Island,
    Land,
    Sea,
    Lake,
    Track,
    /// It is called a coast, and nothing else is said of it. Either side may be land.
    Coast,
}

impl NameClue {
    pub const ALL: [Self; 6] =
        [Self::Island, Self::Land, Self::Sea, Self::Lake, Self::Track, Self::Coast];

    /// The last word that is known decides: "Long Island Sound" is a sea, and "Lake County" is land.
    pub fn of(name: &str) -> Option<Self> {
        let lists = [
            // A coast may be that of a lake as well as of an island.
            (&["coast", "coastline"][..], None),
            (&ISLANDS, Some(Self::Island)),
            (&LANDS, Some(Self::Land)),
            (&SEAS, Some(Self::Sea)),
            (&LAKES, Some(Self::Lake)),
            (&TRACKS, Some(Self::Track)),
        ];
        words(name).iter().rev().find_map(|word| {
            lists.iter().find(|(list, _)| is_among(word, list)).and_then(|&(_, hint)| hint)
        })
    }
}

/// Whether a feature's own name says that it is land, and says nothing of water.
pub fn is_named_land(tags: &Tags) -> bool {
    let words = words(&name(tags).unwrap_or_default());
    says(&words, &ISLANDS) && !says_any_water(&words)
}

/// Whether a feature is a coast, as OpenStreetMap and Natural Earth mark one.
pub fn is_coast(tags: &Tags) -> bool {
    tags.iter().any(|(key, value)| {
        KINDS.contains(&words(key).concat().as_str())
            && says(&words(value), &["coastline", "shoreline", "coast"])
    })
}

/// Whether the name of a layer says that its lines are coasts.
pub fn is_coast_layer(name: &str) -> bool {
    says(&words(name), &["coastline", "shoreline"])
}

/// Whether the name of a layer says that it holds what stands on land, or lies across land and sea.
pub fn is_no_ground_layer(name: &str) -> bool {
    const THINGS: [&str; 13] = [
        "building",
        "road",
        "street",
        "highway",
        "railway",
        "railroad",
        "waterway",
        "landuse",
        "parcel",
        "traffic",
        "transport",
        "poi",
        "graticule",
    ];
    let words = words(name);
    says(&words, &THINGS) && !says(&words, &["land", "coastline", "shoreline", "water"])
}

/// Whether the name of a layer says that its polygons are land.
pub fn is_land_layer(name: &str) -> bool {
    says(&words(name), &LANDS)
}

/// Whether a feature is marked as something whose edge is no shore.
pub fn ignores_the_coast(tags: &Tags) -> bool {
    let others =
        ["boundary", "highway", "railway", "route", "waterway", "power", "barrier", "building"];
    tags.iter().any(|(key, _)| others.contains(&key.as_str()))
}

pub fn name(tags: &Tags) -> Option<String> {
    let name = ["name", "title", "label"].into_iter().find_map(|key| tag(tags, key))?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// The value under a key, in any letter case.
pub fn tag<'a>(tags: &'a Tags, wanted: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
    Some(value)
}

fn says_any_water(words: &[String]) -> bool {
    says(words, &WATERS) || says(words, &SEAS) || says(words, &LAKES)
}

fn says(words: &[String], list: &[&str]) -> bool {
    words.iter().any(|word| is_among(word, list))
}
