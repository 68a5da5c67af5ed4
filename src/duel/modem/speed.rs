//! How fast the modem chirps.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    #[default]
    Quick,
    /// Each tone lasts three times as long.
    Sturdy,
}
