//! What ships' effects do, in words.

use super::words::per_cent;
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Feat};

/// A feat's verb in each form that is needed.
struct Verb {
    stem: &'static str,
    present: &'static str,
    past: &'static str,
}

/// A feat as a sentence, whose verb is still to be chosen.
pub struct Telling {
    subject: String,
    verb: Verb,
    /// What follows the verb, with a space before it unless it is empty.
    rest: String,
    damage: f32,
}

impl Telling {
    /// Gives `None` for an event that is not a feat.
    pub fn of(what: &EventKind, name: impl Fn(Thing) -> String) -> Option<Self> {
        let EventKind::Effect { by, target, feat, damage } = *what else { return None };
        let ship = |id: ShipId| name(id.into());
        let (by, target) = (ship(by), name(target));
        let (subject, [stem, present, past], rest) = match feat {
            Feat::Shoved { .. } => (by, ["shove", "shoves", "shoved"], format!(" {target} aside")),
            Feat::Dragged { .. } => (by, ["drag", "drags", "dragged"], format!(" {target} closer")),
            Feat::Spun { .. } => (by, ["spin", "spins", "spun"], format!(" {target} round")),
            Feat::Jammed => (by, ["jam", "jams", "jammed"], format!(" {target}'s rudder")),
            Feat::Silenced => {
                (by, ["silence", "silences", "silenced"], format!(" {target}'s guns"))
            }
            Feat::Ignited => (by, ["set", "sets", "set"], format!(" {target} on fire")),
            Feat::Spread { from } => {
                (target, ["catch", "catches", "caught"], format!(" fire from {}", ship(from)))
            }
            Feat::Burned => (target, ["burn", "burns", "burned"], String::new()),
            Feat::BlownUp { .. } => (target, ["blow", "blows", "blew"], " up".to_owned()),
            Feat::Blasted => {
                let subject = "the wreck's blast".to_owned();
                (subject, ["catch", "catches", "caught"], format!(" {target}"))
            }
            Feat::SetOff { .. } => {
                (format!("{by}'s powder"), ["set", "sets", "set"], format!(" off {target}"))
            }
            Feat::Recoiled { .. } => {
                (by, ["recoil", "recoils", "recoiled"], " from her broadside".to_owned())
            }
            Feat::Reloaded => {
                (by, ["reload", "reloads", "reloaded"], " as she came round".to_owned())
            }
        };
        Some(Self { subject, verb: Verb { stem, present, past }, rest, damage })
    }

    /// Tells it as in "tern shoves skua aside", without its harm.
    pub fn present(&self) -> String {
        format!("{} {}{}", self.subject, self.verb.present, self.rest)
    }

    pub fn guess(&self) -> String {
        format!("{} may {}{}", self.subject, self.verb.stem, self.rest)
    }

    pub fn past(&self) -> String {
        format!("{} {}{}", self.subject, self.verb.past, self.rest)
    }

    /// The words " for 4%", or none if it does no harm.
    pub fn harm(&self) -> String {
        if self.damage > 0.0 { format!(" for {}", per_cent(self.damage)) } else { String::new() }
    }
}
