//! The world's towns, by name and by place.

use super::globe::{beside, is_within};
use crate::import::geo::{Extent, Projection};
use crate::text::{Diagnostic, Result};
use glam::{DVec2, dvec2};
use std::fmt;
use std::io::Read;
use std::sync::LazyLock;

/// Stored places are in whole steps, of which a degree has so many.
const STEPS: f64 = 1000.0;
/// How many towns count as large. The least of them has about 50,000 people.
const LARGE: u32 = 9000;
/// How many towns are known the world over. The least of them has about 700,000 people.
const GREAT: u32 = 600;

/// Other names for some ports, each with the one that the data has.
const OTHER_NAMES: &str = "Antwerp=Antwerpen, Archangel=Arkhangel’sk, Bombay=Mumbai, Bruges=Brugge, \
    Cadiz=Cádiz, Hull=Kingston upon Hull, Calcutta=Kolkata, Canton=Guangzhou, Cologne=Köln, Corunna=A Coruña, \
    Dunkirk=Dunkerque, Elsinore=Helsingør, Flushing=Vlissingen, Geneva=Genève, \
    Gothenburg=Göteborg, Heraklion=Irákleion, Kiev=Kyiv, Leghorn=Livorno, \
    Madras=Chennai, Malta=Valletta, Marseilles=Marseille, Rangoon=Yangon, \
    Rhodes=Ródos, Saigon=Ho Chi Minh City, Seville=Sevilla, Syracuse=Siracusa, \
    Genova=Genoa, Napoli=Naples, Lisboa=Lisbon, København=Copenhagen, \
    Venezia=Venice, Roma=Rome, Den Haag=The Hague, Oostende=Ostend, \
    La Habana=Havana, Lake Victoria=Entebbe, Lake Superior=Thunder Bay, Lake Michigan=Chicago, \
    Lake Huron=Alpena, Lake Erie=Cleveland, Lake Ontario=Toronto, Lake Baikal=Severobaykal’sk, \
    Abu Qir=Aboukir, Aboukir Bay=Aboukir, Nile=Aboukir, Lepanto=Náfpaktos, Navarino=Pýlos, Midway=Midway Atoll";

pub struct Town {
    pub name: &'static str,
    /// Its country, after its state in the United States.
    pub area: &'static str,
    country_code: &'static str,
    pub at: DVec2,
    waterside: Waterside,
    /// How many towns are larger.
    pub(super) rank: u32,
    /// Its name as it is searched for.
    key: String,
}

/// The water that a town lies within a few kilometres of.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
enum Waterside {
    Sea,
    Lake,
    Inland,
}

impl Town {
    pub fn is_port(&self) -> bool {
        self.waterside != Waterside::Inland
    }
}

/// The towns as `scripts/atlas.py` writes them, with the largest town first.
#[derive(serde::Deserialize)]
struct Columns {
    areas: Vec<[String; 2]>,
    names: String,
    area: Vec<u16>,
    east: Vec<i32>,
    north: Vec<i32>,
    waterside: Vec<Waterside>,
}

static COLUMNS: LazyLock<Columns> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(super::data::towns())
        .read_to_end(&mut bytes)
        .expect("the towns are gzip");
    postcard::from_bytes(&bytes).expect("the towns are as scripts/atlas writes them")
});

pub(super) static TOWNS: LazyLock<Vec<Town>> = LazyLock::new(|| {
    let town = |(index, name): (usize, &'static str)| {
        let [country_code, area] = &COLUMNS.areas[usize::from(COLUMNS.area[index])];
        let degrees = dvec2(COLUMNS.east[index].into(), COLUMNS.north[index].into()) / STEPS;
        let at = Projection::Mercator.project(degrees);
        let waterside = COLUMNS.waterside[index];
        Town { name, area, country_code, at, waterside, rank: index as u32, key: key(name) }
    };
    COLUMNS.names.lines().enumerate().map(town).collect()
});

/// A town is handed to a job as its rank.
impl serde::Serialize for Town {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(self.rank)
    }
}

impl<'de> serde::Deserialize<'de> for &'static Town {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let town = TOWNS.get(usize::deserialize(from)?);
        town.ok_or_else(|| serde::de::Error::custom("no town has this rank"))
    }
}

/// A town prints as `Portland, ME, United States`, and a search for that finds it again.
impl fmt::Display for Town {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.name, self.area)
    }
}

/// A name as it is compared: without case, accents, spaces or punctuation, and with one spelling of Saint.
fn key(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_ascii_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric());
    words.map(|word| if word == "saint" { "st" } else { word }).collect()
}

/// How likely a town is to be the one that a name means, the likeliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    LargeSeaport,
    LargeLakePort,
    /// Nobody who types Madrid means the village in the Philippines.
    GreatInlandCity,
    SmallSeaport,
    ShortenedPort,
    SmallLakePort,
    Inland,
}

/// A town's name, and after commas where it lies.
struct Query {
    name: String,
    /// The name that the data has for it, if it is one of [`OTHER_NAMES`].
    other_name: Option<&'static str>,
    other_key: Option<String>,
    areas: Vec<String>,
}

impl Query {
    fn of(typed: &str) -> Self {
        let mut parts = typed.split(',').map(key);
        let country_code = |area: String| match &*area {
            "uk" | "england" | "scotland" | "wales" => "gb".to_owned(),
            "usa" => "us".to_owned(),
            _ => area,
        };
        let name = parts.next().unwrap_or_default();
        let mut others = OTHER_NAMES.split(',').filter_map(|pair| pair.split_once('='));
        let other_name = others.find(|(other, _)| key(other) == name).map(|(_, known)| known);
        let other_key = other_name.map(key);
        Self { name, other_name, other_key, areas: parts.map(country_code).collect() }
    }

    fn is_in_area(&self, town: &Town) -> bool {
        self.areas.iter().all(|wanted| {
            let mut areas = town.area.split(',').chain([town.country_code]).map(key);
            // Two letters are a code, and more are the start of a name.
            areas.any(
                |area| if wanted.len() == 2 { area == *wanted } else { area.starts_with(wanted) },
            )
        })
    }

    fn names(&self, town: &Town) -> bool {
        self.other_key.as_ref() == Some(&town.key)
            || town.key.strip_prefix(&self.name).is_some_and(|rest| ["", "city"].contains(&rest))
    }

    /// Whether the query is how people shorten a port's name: Cherbourg for Cherbourg-en-Cotentin.
    fn shortens(&self, town: &Town) -> bool {
        if !town.is_port() || self.name.len() < 4 || !town.key.starts_with(&self.name) {
            return false;
        }
        let mut short = ["-", " upon ", " on ", " de ", " del ", " di "]
            .into_iter()
            .filter_map(|link| town.name.split_once(link));
        short.any(|(first, _)| key(first) == self.name)
    }

    /// A town has a likelihood only if the query is one of its names.
    fn likelihood(&self, town: &Town) -> Option<Likelihood> {
        if !self.names(town) {
            return self.shortens(town).then_some(Likelihood::ShortenedPort);
        }
        Some(match town.waterside {
            Waterside::Sea if town.rank < LARGE => Likelihood::LargeSeaport,
            Waterside::Sea => Likelihood::SmallSeaport,
            Waterside::Lake if town.rank < LARGE => Likelihood::LargeLakePort,
            Waterside::Lake => Likelihood::SmallLakePort,
            Waterside::Inland if town.rank < GREAT => Likelihood::GreatInlandCity,
            Waterside::Inland => Likelihood::Inland,
        })
    }

    /// Every town of this name in this area, the likeliest first.
    fn namesakes(&self) -> Vec<&'static Town> {
        let is_meant = |town: &&Town| self.likelihood(town).is_some() && self.is_in_area(town);
        let mut towns: Vec<_> = TOWNS.iter().filter(is_meant).collect();
        towns.sort_by_key(|town| (self.likelihood(town), Some(town.name) != self.other_name));
        towns
    }
}

/// The towns that someone who has typed this may mean, the likeliest first.
pub fn search(typed: &str, most: usize) -> Vec<&'static Town> {
    let query = Query::of(typed);
    if query.name.is_empty() {
        return Vec::new();
    }
    let is_misspelt = |town: &Town| {
        town.key.len().abs_diff(query.name.len()) <= 2
            && strsim::osa_distance(&town.key, &query.name) <= query.name.len().min(8) / 4
    };
    let mut found = query.namesakes();
    found.truncate(most);
    let add = |found: &mut Vec<&'static Town>, test: &dyn Fn(&Town) -> bool| {
        for town in TOWNS.iter().filter(|town| test(town) && query.is_in_area(town)) {
            if found.len() == most {
                break;
            }
            if !found.iter().any(|&known| std::ptr::eq(known, town)) {
                found.push(town);
            }
        }
    };
    add(&mut found, &|town| town.key.starts_with(&query.name));
    add(&mut found, &|town| town.key.contains(&query.name));
    if found.is_empty() {
        add(&mut found, &is_misspelt);
    }
    match typed.split_once(',') {
        // The data knows countries and the codes of states, and no other areas.
        Some((name, _)) if found.is_empty() => search(name, most),
        _ => found,
    }
}

/// The likeliest town of just this name.
pub fn find_town(typed: &str) -> Result<&'static Town> {
    find_namesakes(typed).map(|towns| towns[0])
}

/// The one or more towns of just this name, the likeliest first. An error offers what else may be meant.
pub fn find_namesakes(typed: &str) -> Result<Vec<&'static Town>> {
    // A few names have a comma of their own.
    let whole = TOWNS.iter().find(|town| town.name.contains(',') && town.key == key(typed));
    let query = Query::of(typed);
    let towns = match whole {
        Some(town) => vec![town],
        None => query.namesakes(),
    };
    if !towns.is_empty() && !query.name.is_empty() {
        return Ok(towns);
    }
    let others: Vec<_> = search(typed, 3).iter().map(|town| format!("\"{town}\"")).collect();
    let advice = if others.is_empty() {
        "try a larger one nearby, or its English name".to_owned()
    } else {
        format!("did you mean {}?", others.join(" or "))
    };
    Err(Diagnostic::new(format!("the atlas has no town called \"{typed}\"; {advice}")))
}

/// The towns in a frame, the largest first. Each comes with its place on the frame's own side of the date line.
pub fn towns_within(frame: Extent) -> impl Iterator<Item = (&'static Town, DVec2)> {
    let within = TOWNS.iter().filter(move |town| is_within(town.at, frame));
    within.map(move |town| (town, beside(town.at, frame.centre())))
}
