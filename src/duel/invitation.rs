//! What starts a duel: a secret, and enough to tell that both players have the same game.

use super::crypto::digest;
use super::error::DuelError;
use super::packet::Packet;
use crate::game::Game;
use crate::import::generate::Waters;
use crate::import::{Setup, Shelf};
use crate::map::MapFile;
use crate::{record, sim};
use serde::{Deserialize, Serialize};

/// The first byte of an invitation. A message's has a lower value.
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
    /// It follows the rest, unless it is the default.
    #[serde(skip)]
    setup: Setup,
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
}

impl MapReference {
    /// A shipped map is known by what is in it, whatever file it came from.
    pub fn of(game: &Game) -> Self {
        let is_it = |name: &&str| shipped(name).is_some_and(|other| prints(&other) == prints(game));
        let title = serde_json::Value::from(game.scenario().title()).to_string();
        let namesakes = Shelf::all_maps().filter(|(_, text)| text.contains(&title));
        namesakes
            .map(|(name, _)| name)
            .find(is_it)
            .map_or(Self::Custom, |name| Self::Shipped(name.to_owned()))
    }
}

impl Invitation {
    pub(super) fn new(
        game: &Game,
        reference: MapReference,
        setup: Setup,
        secret: [u8; 16],
    ) -> Self {
        let (rules, map) = prints(game);
        Self { protocol: PROTOCOL, simulation: sim::VERSION, secret, rules, map, reference, setup }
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
        Ok(Self {
            setup: postcard::from_bytes(rest).map_err(|_| DuelError::Damaged)?,
            ..invitation
        })
    }

    pub fn packet(&self) -> Packet {
        let body = postcard::to_extend(self, vec![MARK]).and_then(|body| {
            match self.setup == Setup::default() {
                true => Ok(body),
                false => postcard::to_extend(&self.setup, body),
            }
        });
        Packet::new(body.expect("an invitation is plain data"))
    }

    /// The map, if the guest's own copy of the game has it.
    pub fn find_map(&self) -> Result<Game, DuelError> {
        same_version("simulation", self.simulation, sim::VERSION)?;
        match &self.reference {
            MapReference::Custom => Err(DuelError::NeedsMap),
            MapReference::Shipped(name) => shipped(name).ok_or(DuelError::OtherMap),
            MapReference::Generated { seed, waters } => {
                let waters = *Waters::ALL.get(usize::from(*waters)).ok_or(DuelError::OtherMap)?;
                Game::generated(*seed, waters).map_err(|_| DuelError::OtherMap)
            }
        }
    }

    /// The game that it invites to, made from the map as it is charted or as the host sent it.
    pub(super) fn game_on(&self, map: Game) -> Result<Game, DuelError> {
        let game = match prints(&map).1 == self.map {
            true => map,
            false => map.set_up(&self.setup).ok().flatten().unwrap_or(map),
        };
        self.check(&game).map(|()| game)
    }

    pub(super) fn check(&self, game: &Game) -> Result<(), DuelError> {
        same_version("simulation", self.simulation, sim::VERSION)?;
        match prints(game) {
            (_, map) if map != self.map => Err(DuelError::OtherMap),
            (rules, _) if rules != self.rules => Err(DuelError::OtherRules),
            _ => Ok(()),
        }
    }
}

/// The name is only ever looked up among the shipped maps, and never taken for a path.
fn shipped(name: &str) -> Option<Game> {
    record::open_shipped(Shelf::all_maps().find(|&(known, _)| known == name)?).ok()
}

/// Fingerprints of the rules, and of the map with its start. The map's title is left out, because
/// an imported map takes it from its file's name.
fn prints(game: &Game) -> ([u8; 4], [u8; 8]) {
    let scenario = game.scenario();
    let map = MapFile { name: String::new(), ..scenario.map.clone() };
    let rules = serde_json::to_vec(&scenario.rules).expect("rules are plain data");
    let start = game.start.hash.to_string();
    (digest("rules", &[&rules]), digest("map", &[map.to_json().as_bytes(), start.as_bytes()]))
}

fn same_version(what: &'static str, theirs: u32, ours: u32) -> Result<(), DuelError> {
    if theirs == ours { Ok(()) } else { Err(DuelError::OtherVersion { what, theirs, ours }) }
}
