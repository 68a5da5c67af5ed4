//! Finding, among the autosaves, the duel that an invitation or a code belongs to.

use super::state::Session;
use crate::duel::{GUEST, Invitation, Packet, sender_of};
use crate::record::{self, autosave};
use crate::scenario::TeamId;
use crate::text::{Diagnostic, Result};
use serde::Deserialize;
use std::path::PathBuf;

/// One player's side of a duel.
struct SavedDuel {
    path: PathBuf,
    team: TeamId,
    invitation: Invitation,
}

/// Only this much of each record is read, since to open them all would take long.
#[derive(Deserialize)]
struct RecordOfDuel {
    duel: StoredSide,
}

#[derive(Deserialize)]
struct StoredSide {
    team: TeamId,
    invitation: String,
}

impl SavedDuel {
    /// The last played comes first.
    fn all() -> impl Iterator<Item = Self> {
        autosave::all().into_iter().filter_map(Self::at)
    }

    fn at(path: PathBuf) -> Option<Self> {
        let source = record::read_source(&path).ok()?;
        if !source.text.contains("\"invitation\"") {
            return None;
        }
        let RecordOfDuel { duel } = serde_json::from_str(&source.text).ok()?;
        let invitation = Invitation::read(&duel.invitation.parse().ok()?).ok()?;
        Some(Self { path, team: duel.team, invitation })
    }
}

impl Session {
    /// The match that this user has already joined with an invitation. Joining it again would give
    /// her two sides that could send different orders for one turn.
    pub fn already_joined(invitation: &Invitation) -> Option<Result<Self>> {
        let joined =
            SavedDuel::all().find(|duel| duel.invitation == *invitation && duel.team == GUEST)?;
        Some(Self::resume(&joined.path))
    }

    /// The match that this user has joined with an invitation, or else the one that she made it for.
    pub fn of_invitation(invitation: &Invitation) -> Option<Result<Self>> {
        let sides = SavedDuel::all().filter(|duel| duel.invitation == *invitation);
        // `false` is the least, so a guest's side comes before an inviter's.
        let duel = sides.min_by_key(|duel| duel.team != GUEST)?;
        Some(Self::resume(&duel.path))
    }

    /// The match that a code belongs to. If both of its sides are saved here, this is the one that the
    /// code is for.
    pub fn of_code(code: &Packet) -> Result<Self> {
        let sender = |duel: &SavedDuel| sender_of(code, &duel.invitation);
        let sides = SavedDuel::all().filter(|duel| sender(duel).is_some());
        let is_the_senders = |duel: &SavedDuel| sender(duel) == Some(duel.team);
        let Some(duel) = sides.min_by_key(is_the_senders) else {
            return Err(Diagnostic::new(
                "this is a code for a duel that is not saved here. Open it in the browser or the \
                 game where you play that duel. If you have yet to join, open the invitation first",
            ));
        };
        Self::resume(&duel.path)
    }
}
