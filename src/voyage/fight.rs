//! A kind of fight, as it is written. Places are metres ahead of the player's fleet and to its
//! starboard, along an axis that is laid on the real coast later. Headings are from that axis.

use crate::geometry::{Heading, Vec2};
use crate::map::GoalKind;
use crate::text::json::is_default;
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, ensure, every};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fight {
    pub briefing: String,
    /// Times the usual prize money.
    pub reward: f32,
    pub turn_limit: u32,
    /// The first stage that it may be at, from 1.
    pub from_stage: usize,
    /// It is the last stage's, and no other's.
    pub is_last: bool,
    /// The player's fleet's.
    #[serde(rename = "heading_deg")]
    pub heading: Heading,
    pub groups: Vec<Group>,
    pub forts: Vec<Emplacement>,
    pub goal: Option<Aim>,
}

/// Some ships in line abreast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub side: Side,
    pub at: Vec2,
    #[serde(rename = "heading_deg")]
    pub heading: Heading,
    /// One ship of this class, or else this share of the enemy's strength in the sea's own classes.
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<String>,
    pub share: f32,
    /// The goal is about her.
    pub is_named: bool,
    pub is_moored: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hull: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub rigging: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub crew: Option<f32>,
}

/// An enemy battery, on the shore nearest to a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Emplacement {
    pub at: Vec2,
    pub is_named: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub kind: GoalKind,
    /// Whose goal it is.
    pub side: Side,
    /// The middle of a ring.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Ours,
    #[default]
    Enemy,
}

impl Side {
    pub fn team(self) -> String {
        if self == Self::Ours { "red" } else { "blue" }.to_owned()
    }
}

impl Default for Fight {
    fn default() -> Self {
        let (briefing, is_last, heading, groups, forts, goal) = Default::default();
        Self {
            briefing,
            reward: 1.0,
            turn_limit: 40,
            from_stage: 1,
            is_last,
            heading,
            groups,
            forts,
            goal,
        }
    }
}

impl Fight {
    /// It stands in for one that cannot be laid out.
    pub fn plain() -> Self {
        let enemy =
            Group { at: Vec2::X * 350.0, heading: 180.0.into(), share: 1.0, ..Group::default() };
        let briefing = "This fight could not be laid out as its sea has it, so it is a plain action. Beat them.";
        Self { briefing: briefing.to_owned(), groups: vec![enemy], ..Self::default() }
    }

    /// `class` checks the name of one.
    pub fn check(&self, class: impl Fn(&str) -> Checked) -> Checked {
        let place = |at: Vec2| within("at", at.length(), 0.0..=1000.0);
        let group = |(index, group): (usize, &Group)| {
            let ships =
                group.class.as_deref().map_or(within("share", group.share, 0.05..=5.0), |name| {
                    class(name).under("class")
                });
            ships.also(place(group.at)).under(index).under("groups")
        };
        limits::at_most(self.groups.len() + self.forts.len(), 12, "groups and forts")?;
        ensure!(
            self.groups.iter().any(|group| group.side == Side::Enemy),
            "a fight needs a group of enemy ships"
        );
        let is_any_named = self.groups.iter().any(|group| group.is_named)
            || self.forts.iter().any(|fort| fort.is_named);
        match &self.goal {
            Some(Aim { kind: GoalKind::Wreck | GoalKind::Capture, .. }) => {
                ensure!(is_any_named, "this goal needs a group or a fort with \"is_named\": true");
            }
            Some(Aim { kind: GoalKind::Hold | GoalKind::Reach, at, .. }) => {
                ensure!(at.is_some(), "this goal needs \"at\", the middle of its ring");
            }
            _ => {}
        }
        let places = self
            .forts
            .iter()
            .map(|fort| fort.at)
            .chain(self.goal.as_ref().and_then(|goal| goal.at));
        (every(self.groups.iter().enumerate().map(group)).map(drop))
            .also(every(places.map(place)))
            .also(within("reward", self.reward, 0.0..=100.0))
            .also(within("turn_limit", self.turn_limit as f32, 1.0..=200.0))
    }
}
