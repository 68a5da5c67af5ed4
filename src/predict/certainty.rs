//! Whether a part of a forecast is a fact.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Certainty {
    /// It happens, unless the player changes her own orders.
    #[default]
    Sure,
    /// It depends on orders that are sealed, or are not yet fixed.
    Guess,
}

impl Certainty {
    pub fn sure_if(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::Guess }
    }

    pub fn is_guess(self) -> bool {
        self == Self::Guess
    }

    /// Picks the wording, or the look, that fits.
    pub fn choose<T>(self, fact: T, guess: T) -> T {
        if self.is_guess() { guess } else { fact }
    }
}
