//! A duel's invitation, with the map that its guest would otherwise need as a file.

use super::error::LinkError;
use super::map::{LinkedMap, MapText};
use crate::duel::{Invitation, Packet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct LinkedInvitation {
    pub invitation: Invitation,
    /// Only a custom map is enclosed, and only if it is small.
    pub enclosed: Option<MapText>,
}

/// A link stores these fields in this order.
#[derive(Serialize, Deserialize)]
pub(super) struct PackedInvitation {
    packet: Vec<u8>,
    deflated_map: Option<Vec<u8>>,
}

impl From<Invitation> for LinkedInvitation {
    fn from(invitation: Invitation) -> Self {
        Self { invitation, enclosed: None }
    }
}

impl LinkedInvitation {
    /// Gives nothing if the guest must find the map among her files.
    pub fn map(&self) -> Option<LinkedMap> {
        if self.invitation.is_for_custom_map() {
            self.enclosed.clone().map(LinkedMap::Text)
        } else {
            Some(LinkedMap::Invited(self.invitation.packet().to_string()))
        }
    }

    /// Gives nothing if the map is too large for a link.
    pub(super) fn pack(&self) -> Option<PackedInvitation> {
        let deflated_map = match &self.enclosed {
            Some(map) => Some(map.deflate()?),
            None => None,
        };
        Some(PackedInvitation { packet: self.invitation.packet().bytes().to_vec(), deflated_map })
    }

    pub(super) fn unpack(packed: &PackedInvitation) -> Result<Self, LinkError> {
        Ok(Self {
            invitation: Invitation::read(&Packet::from_bytes(&packed.packet)?)?,
            enclosed: packed.deflated_map.as_deref().map(MapText::inflate).transpose()?,
        })
    }
}
