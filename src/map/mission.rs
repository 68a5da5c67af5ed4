//! What makes a map a mission or a lesson: a briefing, an opponent, a par and some coaching.

use crate::geometry::Vec2;
use crate::text::json::is_default;
use crate::text::{Checked, ensure, limits};
use serde::{Deserialize, Serialize};

/// The player has the map's first team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mission {
    /// What the player's stars are kept under.
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    /// The briefing of a person who takes the second side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_briefing: String,
    /// These words are the player's hint, in place of one that the computer would look for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hint: String,
    #[serde(default)]
    pub opponent: Opponent,
    /// The most turns in which a win earns a second star.
    pub par: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
}

impl Mission {
    pub fn advises_undoing_a_turn(&self) -> bool {
        let mut texts =
            self.steps.iter().flat_map(|step| [Some(&step.text), step.otherwise.as_ref()]);
        texts.any(|text| text.is_some_and(|text| text.contains("{undo_turn}")))
    }
}

/// Who commands every other fleet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// Holds course and fires at will, just as the preview assumes.
    Steady,
    Easy,
    #[default]
    Normal,
    Hard,
}

/// One piece of coaching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Step {
    /// An action's name in braces stands for its key.
    pub text: String,
    /// Without one, the step stays up for two turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<LessonTrigger>,
    /// A place on the chart to point at.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub at: Option<Vec2>,
    /// An order counts only if it is for somewhere within so many metres of `at`: a waypoint, the
    /// line that is steered, a point to fire at, or the place where the chosen ship began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<f32>,
    /// The words instead of `text`, once an order was not given in the turn that asked for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub otherwise: Option<String>,
}

/// Something that a player can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum LessonTrigger {
    /// Gives any course.
    Order,
    /// Gives a course with a waypoint, by hand or by asking for a route.
    Waypoint,
    Steer,
    /// Lays a broadside by hand.
    Aim,
    /// Plays a turn.
    Turn,
    /// Sees an enemy harmed.
    Hit,
    /// Selects an enemy.
    Study,
    /// Gives an enemy an order, as a guess. Against open orders the step is left out.
    Guess,
    /// Steers by the helm ring.
    Ring,
    Timeline,
    /// Selects more than one ship.
    Fleet,
    /// Names a target.
    Target,
    /// Chooses another shot.
    Load,
    Chain,
    Grape,
    /// Sets more sail, or less.
    Sail,
    FullSail,
    BattleSail,
    /// Lets go an anchor, or cuts its cable.
    Anchor,
    /// Orders a boarding.
    Grapple,
    /// Lays a mortar.
    Mortar,
    /// Drops a keg.
    Keg,
}

impl Step {
    pub fn check(&self) -> Checked {
        if let Some(at) = self.at {
            limits::check_point(at)?;
        }
        if let Some(within) = self.within {
            ensure!(self.at.is_some(), "\"within\" is measured from \"at\"; give both");
            limits::within("within", within, 1.0..=limits::MAP_SIDE)?;
        }
        Ok(())
    }
}

impl Mission {
    /// Whether either side has a briefing.
    pub fn is_briefed(&self) -> bool {
        !(self.briefing.is_empty() && self.second_briefing.is_empty())
    }

    /// Whether it is a lesson that the helm ring would only distract from.
    pub fn is_plain_lesson(&self) -> bool {
        let is_about_it = |step: &Step| step.until == Some(LessonTrigger::Ring);
        self.briefing.is_empty() && !self.steps.is_empty() && !self.steps.iter().any(is_about_it)
    }
}
