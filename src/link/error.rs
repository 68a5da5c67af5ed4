//! Each reason for which a link cannot be read or written.

use crate::duel::DuelError;
use crate::text::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("there is no link in this text. Copy the whole link, with all that follows its #")]
    Absent,
    #[error(
        "this link is damaged, or is from a newer release. Ask for it again, or update Dead Reckoning"
    )]
    UnknownKind,
    #[error(
        "this link is cut short, as some chats do to a long one. Copy all of it, or ask for it by mail"
    )]
    CutShort,
    #[error("this link is damaged: part of it is missing or changed. Ask for it again")]
    Damaged,
    #[error("this link is from a newer release. Update Dead Reckoning to open it")]
    Newer,
    /// The words name what this release lacks, and what may have been meant.
    #[error("this link cannot be followed: {0}")]
    UnknownName(String),
    #[error("this link holds more than a link may. Ask for the map as a file")]
    TooLarge,
    #[error("this link is not a duel's. Paste it on the title screen")]
    NotOfADuel,
    #[error(transparent)]
    Duel(#[from] DuelError),
}

impl From<LinkError> for Diagnostic {
    fn from(error: LinkError) -> Self {
        Self::new(error)
    }
}
