//! What starts a duel: a secret, and enough to tell that both players have the same game.

use super::crypto::digest;
use super::error::DuelError;
use super::packet::Packet;
use crate::fleets::Setup;
use crate::game::Game;
use crate::generate::Waters;
use crate::import::Shelf;
use crate::import::atlas::Place;
use crate::map::MapFile;
use crate::{record, sim};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The first byte of an invitation. A message's first byte has a lower value.
pub(super) const MARK: u8 = 0xd0;
const PROTOCOL: u8 = 1;

/// The versions come first, so that any release can read them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    protocol: u8,
    /// The version that the match began with. It goes on under any later one.
    pub(super) simulation: u32,
    pub(super) secret: [u8; 16],
    rules: [u8; 4],
    map: [u8; 8],
    reference: MapReference,
    /// The setup and the map's name follow the other fields, unless both have their defaults.
    #[serde(skip)]
    setup: Setup,
    /// What a custom map is called. It is never taken for a path.
    #[serde(skip)]
    map_name: String,
}

/// Where the guest can find the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapReference {
    Custom,
    Shipped(String),
    /// `waters` is a place in [`Waters::ALL`].
    Generated {
        seed: u64,
        waters: u8,
    },
    Place(Place),
}

impl MapReference {
    /// A shipped map is known by what is in it, whatever file it came from.
    pub fn of(game: &Game) -> Self {
        let quoted_title = serde_json::Value::from(game.scenario().title()).to_string();
        for (name, text) in Shelf::all_maps() {
            if text.contains(&quoted_title)
                && shipped(name).is_some_and(|map| Fingerprints::of(&map) == Fingerprints::of(game))
            {
                return Self::Shipped(name.to_owned());
            }
        }
        Self::Custom
    }
}

impl Invitation {
    pub(super) fn new(
        game: &Game,
        reference: MapReference,
        setup: Setup,
        secret: [u8; 16],
    ) -> Self {
        let Fingerprints { rules, map } = Fingerprints::of(game);
        let map_name =
            if reference == MapReference::Custom { name_of(game) } else { String::new() };
        Self {
            protocol: PROTOCOL,
            simulation: sim::VERSION,
            secret,
            rules,
            map,
            reference,
            setup,
            map_name,
        }
    }

    pub fn read(packet: &Packet) -> Result<Self, DuelError> {
        let Some((&MARK, body)) = packet.body().split_first() else {
            return Err(DuelError::NotInvitation);
        };
        let (protocol, _) =
            postcard::take_from_bytes::<u8>(body).map_err(|_| DuelError::Damaged)?;
        same_version("protocol", protocol.into(), PROTOCOL.into())?;
        let (invitation, rest) = postcard::take_from_bytes(body).map_err(|_| DuelError::Damaged)?;
        if rest.is_empty() {
            return Ok(invitation);
        }
        let (setup, rest) = postcard::take_from_bytes(rest).map_err(|_| DuelError::Damaged)?;
        let map_name = postcard::from_bytes(rest).unwrap_or_default();
        Ok(Self { setup, map_name, ..invitation })
    }

    pub fn packet(&self) -> Packet {
        let mut body = vec![MARK];
        body.extend(bytes_of(self));
        if self.setup != Setup::default() || !self.map_name.is_empty() {
            body.extend(bytes_of(&self.setup));
        }
        if !self.map_name.is_empty() {
            body.extend(bytes_of(&self.map_name));
        }
        Packet::new(body)
    }

    /// Whether a file is called what the inviter's custom map is.
    pub fn names_file(&self, path: &Path) -> bool {
        let file = format!("{:.40}", path.file_name().unwrap_or_default().to_string_lossy());
        self.map_name == file || self.map_name.ends_with(&format!("({file})"))
    }

    /// Whether the guest's own copy of the game cannot supply the map.
    pub fn is_for_custom_map(&self) -> bool {
        self.reference == MapReference::Custom
    }

    /// Whether the map is made from the atlas.
    pub fn is_for_a_place(&self) -> bool {
        matches!(self.reference, MapReference::Place(_))
    }

    /// The custom map that the guest needs, as in `the map "Oban" (oban.json)`.
    pub fn needed_map(&self) -> String {
        match self.map_name.as_str() {
            "" => "a custom map".to_owned(),
            name => format!("the map {name:.100}"),
        }
    }

    /// The map, if the guest's own copy of the game has it.
    pub fn find_map(&self) -> Result<Game, DuelError> {
        same_version("simulation", self.simulation, sim::VERSION)?;
        match &self.reference {
            MapReference::Custom => Err(DuelError::NeedsMap(self.needed_map())),
            MapReference::Shipped(name) => shipped(name).ok_or(DuelError::OtherMap),
            MapReference::Generated { seed, waters } => {
                let waters = *Waters::ALL.get(usize::from(*waters)).ok_or(DuelError::OtherMap)?;
                Game::generated(*seed, waters).map_err(|_| DuelError::OtherMap)
            }
            MapReference::Place(place) => {
                place.battle().map(Game::new).map_err(|_| DuelError::OtherMap)
            }
        }
    }

    /// Whether this is the inviter's map, whatever it is called.
    pub fn is_for(&self, map: Game) -> bool {
        self.game_on(map).is_ok()
    }

    /// The game of this duel, made from the map as it is charted or as the host sent it.
    pub(super) fn game_on(&self, map: Game) -> Result<Game, DuelError> {
        let mut game = map;
        let needs_setup = Fingerprints::of(&game).map != self.map;
        if needs_setup && let Ok(Some(set_up)) = game.set_up(&self.setup) {
            game = set_up;
        }
        self.check(&game)?;
        Ok(game)
    }

    pub(super) fn check(&self, game: &Game) -> Result<(), DuelError> {
        same_version("simulation", self.simulation, sim::VERSION)?;
        let fingerprints = Fingerprints::of(game);
        if fingerprints.map != self.map {
            return Err(DuelError::OtherMap);
        }
        if fingerprints.rules != self.rules {
            return Err(DuelError::OtherRules);
        }
        Ok(())
    }
}

fn bytes_of(part: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(part).expect("an invitation is plain data")
}

/// The map's title and its file's name, or only the latter if that says as much. Every letter
/// makes the invitation longer.
fn name_of(game: &Game) -> String {
    let title = game.scenario().title();
    let Some((path, _)) = &game.assets.origin else { return format!("\"{title:.40}\"") };
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if game.scenario().map.name.is_empty() || stem.eq_ignore_ascii_case(title) {
        format!("{file:.40}")
    } else {
        format!("\"{title:.40}\" ({file:.40})")
    }
}

/// The name is only ever looked up among the shipped maps, and never taken for a path.
fn shipped(name: &str) -> Option<Game> {
    record::open_shipped(Shelf::all_maps().find(|&(known, _)| known == name)?).ok()
}

/// The hashes by which two players know that they have the same game.
#[derive(PartialEq)]
struct Fingerprints {
    rules: [u8; 4],
    /// This hash covers the map and its start. The map's title is left out, because an imported map
    /// takes it from its file's name. So is the text of its rules, which only a copy that was sent has.
    map: [u8; 8],
}

impl Fingerprints {
    fn of(game: &Game) -> Self {
        let scenario = game.scenario();
        let map = MapFile { name: String::new(), colliders_text: None, ..scenario.map.clone() };
        let rules = serde_json::to_vec(&scenario.rules).expect("rules are plain data");
        let start = game.start.hash.to_string();
        Self {
            rules: digest("rules", &[&rules]),
            map: digest("map", &[map.to_json().as_bytes(), start.as_bytes()]),
        }
    }
}

fn same_version(what: &'static str, theirs: u32, ours: u32) -> Result<(), DuelError> {
    if theirs == ours { Ok(()) } else { Err(DuelError::OtherVersion { what, theirs, ours }) }
}
