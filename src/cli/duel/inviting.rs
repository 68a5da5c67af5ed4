//! The start of a match, as `duel new` and `duel host` share it.

use crate::cli::opening;
use crate::duel::{Duel, MapReference, random};
use crate::text::{Diagnostic, Result};
use std::path::Path;

pub fn invite(map: &Path, import: &opening::Args) -> Result<Duel> {
    let game = import.open(map)?;
    let reference = MapReference::of(&game);
    let invited = Duel::invite(game, reference, Default::default(), [random()?, random()?]);
    invited.map_err(|refusal| Diagnostic::in_file(map.display(), refusal))
}
