//! What a layer, an object or a tile says that it is, and how like land that sounds.

use super::element::{Element, Properties, is_true};
use crate::text::names::{is_among, words};

const SWITCHES: [&str; 8] =
    ["land", "solid", "collision", "collisions", "collide", "collides", "collidable", "blocked"];

const COLLISION: [&str; 11] = [
    "collision",
    "collider",
    "collide",
    "collidable",
    "solid",
    "obstacle",
    "blocking",
    "blocked",
    "physic",
    "hitbox",
    "barrier",
];

pub const LAND: [&str; 11] = [
    "land",
    "island",
    "isle",
    "coast",
    "coastline",
    "shore",
    "wall",
    "rock",
    "cliff",
    "reef",
    "border",
];

/// These rule a name out, whatever else it says.
pub const NEVER: [&str; 3] = ["trigger", "spawn", "water"];

const OTHER: [&str; 27] = [
    "sea",
    "ocean",
    "river",
    "lake",
    "background",
    "floor",
    "sky",
    "decor",
    "decoration",
    "event",
    "warp",
    "portal",
    "zone",
    "label",
    "ship",
    "goal",
    "start",
    "player",
    "enemy",
    "enemie",
    "entitie",
    "npc",
    "camera",
    "light",
    "sound",
    "path",
    "sensor",
];

const WATERS: [&str; 14] = [
    "water", "sea", "ocean", "lake", "river", "pond", "shallow", "wave", "agua", "eau", "mer",
    "wasser", "acqua", "woda",
];

const GROUNDS: [&str; 13] = [
    "sand", "beach", "grass", "dirt", "earth", "soil", "forest", "mountain", "hill", "desert",
    "snow", "stone", "road",
];

/// What is drawn over a map, and is no part of its ground.
const OVERLAYS: [&str; 12] = [
    "cloud", "fog", "mist", "shadow", "light", "lighting", "night", "weather", "overlay", "grid",
    "meta", "sky",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandOrWater {
    Land,
    Water,
}

/// What a layer, an object or a tile says that it is.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

/// From the least like land to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    NotLand,
    /// Named like something else. Only what is marked in such a layer is land.
    Scenery,
    Unclear,
    /// Named like land, but perhaps only its picture.
    Named,
    /// Marked as land, or named for collisions.
    Marked,
}

impl Metadata {
    pub fn of(element: &Element) -> Self {
        let name = element.attribute("name").unwrap_or_default().to_owned();
        Self { name, class: element.class().to_owned(), properties: element.properties() }
    }

    pub fn likeness(&self) -> Likeness {
        match SWITCHES.iter().find_map(|name| self.properties.get(name)) {
            Some(value) if is_true(value) => Likeness::Marked,
            Some(_) => Likeness::NotLand,
            None => match by_name(&self.class) {
                Likeness::Unclear => by_name(&self.name),
                Likeness::Named => Likeness::Marked,
                likeness => likeness,
            },
        }
    }

    /// What a tile's class or properties say that it shows: `water`, or `terrain` = `sand`.
    pub fn surface(&self) -> Option<LandOrWater> {
        let said = |(key, value): (&String, &String)| match key.as_str() {
            _ if is_true(value) => surface_by_name(key),
            "type" | "class" | "kind" | "name" | "terrain" | "surface" | "terrain_type"
            | "tile_type" => surface_by_name(value),
            _ => None,
        };
        surface_by_name(&self.class).or_else(|| self.properties.0.iter().find_map(said))
    }

    pub fn is_overlay(&self) -> bool {
        words(&self.name).iter().any(|word| is_among(word, &OVERLAYS))
    }

    /// Whether it is called land in so many words, rather than a wall or a border.
    pub fn is_island(&self) -> bool {
        [&self.name, &self.class]
            .into_iter()
            .flat_map(|name| words(name))
            .any(|word| is_among(&word, &LAND[..3]))
    }
}

/// The last word that is known decides: "sea wall" is a wall.
fn by_name(name: &str) -> Likeness {
    let words = words(name);
    if words.iter().any(|word| is_among(word, &NEVER) || ["no", "non"].contains(&word.as_str())) {
        return Likeness::NotLand;
    }
    let lists =
        [(&COLLISION[..], Likeness::Marked), (&LAND, Likeness::Named), (&OTHER, Likeness::Scenery)];
    let known = |word: &String| {
        lists.iter().find(|(list, _)| is_among(word, list)).map(|&(_, likeness)| likeness)
    };
    words.iter().rev().find_map(known).unwrap_or(Likeness::Unclear)
}

/// Nothing, for a name such as "Sea and island" or "Water edge" that may cover both.
pub fn surface_by_name(name: &str) -> Option<LandOrWater> {
    let words = words(name);
    let says = |list: &[&str]| words.iter().any(|word| is_among(word, list));
    match (says(&WATERS), says(&GROUNDS) || says(&LAND[..3])) {
        _ if says(&["no", "non", "not", "edge", "near", "under", "over", "above"])
            || says(&LAND[3..]) =>
        {
            None
        }
        (true, false) => Some(LandOrWater::Water),
        (false, true) => Some(LandOrWater::Land),
        _ => None,
    }
}
