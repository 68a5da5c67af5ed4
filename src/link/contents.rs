//! What a link holds, and how it is written and read.

use super::address::{self, Kind};
use super::envelope;
use super::error::LinkError;
use super::invitation::LinkedInvitation;
use super::map::{LinkedMap, MapText, find_shipped};
use super::voyage::LinkedVoyage;
use crate::duel::{DuelError, Invitation, Packet};
use crate::fleets::Opposition;
use crate::import::atlas::Place;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// A shipped map, by its name.
    Shipped(String),
    /// A town of the atlas, by its name.
    Town(String),
    Place(Place, Opposition),
    Voyage(LinkedVoyage),
    Map(MapText),
    Invitation(Box<LinkedInvitation>),
    Code(Packet),
}

impl Link {
    /// Whether a text is meant as a link, though it may be a damaged one. A map's text may quote a link.
    pub fn is_in(text: &str) -> bool {
        let is_json = text.trim_start().starts_with('{');
        !is_json && (address::find(text).is_some() || address::is_address(text))
    }

    /// Reads a whole address or the part from its `#`, among any other words. A duel's bare code is
    /// taken too.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        let Some((kind, rest)) = address::find(text) else { return Self::read_bare_code(text) };
        let name = || address::read_name(kind, rest);
        let body = || envelope::open(kind, rest);
        Ok(match kind {
            Kind::Map => Self::Shipped(find_shipped(&name()?)?.0.to_owned()),
            Kind::Place => Self::Town(name()?),
            Kind::Coast => {
                let (place, opponent) = from_bytes(&body()?)?;
                Self::Place(place, opponent)
            }
            Kind::Voyage => Self::Voyage(from_bytes::<LinkedVoyage>(&body()?)?.checked()?),
            Kind::Chart => Self::Map(MapText::inflate(&body()?)?),
            Kind::Duel => LinkedInvitation::unpack(&from_bytes(&body()?)?)?.into(),
            Kind::Code => Self::Code(Packet::from_bytes(&body()?)?),
        })
    }

    fn read_bare_code(text: &str) -> Result<Self, LinkError> {
        let packet = match text.parse() {
            Ok(packet) => packet,
            Err(DuelError::Damaged) if Self::is_in(text) => return Err(LinkError::UnknownKind),
            Err(DuelError::Damaged) => return Err(LinkError::Absent),
            Err(other) => return Err(other.into()),
        };
        match Invitation::read(&packet) {
            Err(DuelError::NotInvitation) => Ok(Self::Code(packet)),
            invitation => Ok(LinkedInvitation::from(invitation?).into()),
        }
    }

    /// The link as it is copied, unless it would be too long for a chat. With no page it begins at its `#`.
    pub fn write(&self, page: Option<&str>) -> Option<String> {
        let sealed = |kind, body: &[u8]| Some((kind, envelope::seal(kind, body)?));
        let (kind, data) = match self {
            Self::Shipped(name) => (Kind::Map, address::write_name(name)),
            Self::Town(name) => (Kind::Place, address::write_name(name)),
            Self::Place(place, opponent) => sealed(Kind::Coast, &to_bytes(&(place, opponent)))?,
            Self::Voyage(voyage) => sealed(Kind::Voyage, &to_bytes(voyage))?,
            Self::Map(text) => sealed(Kind::Chart, &text.deflate()?)?,
            Self::Invitation(invitation) => sealed(Kind::Duel, &to_bytes(&invitation.pack()?))?,
            Self::Code(packet) => sealed(Kind::Code, packet.bytes())?,
        };
        Some(format!("{}#{}={data}", page.unwrap_or_default(), kind.key()))
    }

    /// The map on which this link begins a battle, if it names or holds one.
    pub fn map(&self) -> Option<LinkedMap> {
        match self {
            Self::Shipped(name) => Some(LinkedMap::Shipped(name.clone())),
            Self::Town(name) => Some(LinkedMap::Town(name.clone())),
            Self::Place(place, _) => Some(LinkedMap::Place(place.clone())),
            Self::Map(text) => Some(LinkedMap::Text(text.clone())),
            Self::Invitation(invitation) => invitation.map(),
            Self::Voyage(_) | Self::Code(_) => None,
        }
    }

    /// Whether the link can be followed only with the atlas at hand. It can always be read without.
    pub fn needs_atlas(&self) -> bool {
        match self {
            Self::Town(_) | Self::Place(..) | Self::Voyage(_) => true,
            Self::Invitation(linked) => linked.invitation.is_for_a_place(),
            Self::Shipped(_) | Self::Map(_) | Self::Code(_) => false,
        }
    }
}

impl From<LinkedInvitation> for Link {
    fn from(invitation: LinkedInvitation) -> Self {
        Self::Invitation(Box::new(invitation))
    }
}

/// The invitation or the turn's code in a text, whether it is bare or in a link.
pub fn packet_in(text: &str) -> Result<Packet, LinkError> {
    if !Link::is_in(text) {
        return Ok(text.parse()?);
    }
    match Link::read(text)? {
        Link::Invitation(linked) => Ok(linked.invitation.packet()),
        Link::Code(packet) => Ok(packet),
        _ => Err(LinkError::NotOfADuel),
    }
}

/// The invitation in a text, whether it is bare or in a link.
pub fn invitation_in(text: &str) -> Result<LinkedInvitation, LinkError> {
    match Link::read(text) {
        Ok(Link::Invitation(linked)) => Ok(*linked),
        Ok(Link::Code(_)) => Err(DuelError::NotInvitation.into()),
        Ok(_) => Err(LinkError::NotOfADuel),
        Err(LinkError::Absent) => Err(DuelError::Damaged.into()),
        Err(other) => Err(other),
    }
}

fn to_bytes(body: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(body).expect("a link is plain data")
}

/// The checksum has passed, so a body that cannot be read has a choice that this release lacks.
fn from_bytes<T: DeserializeOwned>(body: &[u8]) -> Result<T, LinkError> {
    postcard::from_bytes(body).map_err(|_| LinkError::Newer)
}
