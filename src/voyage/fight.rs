//! A kind of fight, as it is written. Places are metres ahead of the player's fleet and to its
//! starboard, along an axis that is laid on the real coast later. Headings are from that axis.

use crate::geometry::{Heading, Vec2};
use crate::map::{GoalKind, NamedCaptain};
use crate::rules::ClassEntry;
use crate::scenario::TeamId;
use crate::text::json::is_default;
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, Problems, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The teams of the two sides in every battle, whose map lists the player's ships first.
pub const OURS: TeamId = TeamId(0);
pub const ENEMY: TeamId = TeamId(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightPlan {
    pub briefing: String,
    /// The usual prize money is multiplied by this.
    pub reward: f32,
    pub turn_limit: u32,
    /// The first stage that may have this fight, counted from 1.
    pub from_stage: usize,
    /// Whether this fight is for the last stage, and for no other.
    pub is_last: bool,
    /// The heading of the player's fleet.
    #[serde(rename = "heading_deg")]
    pub heading: Heading,
    pub groups: Vec<ShipGroup>,
    pub forts: Vec<EnemyFort>,
    pub goal: Option<FightGoal>,
    /// Classes that come with this fight, and that the whole sea then has.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: IndexMap<String, ClassEntry>,
}

/// Some ships in line abreast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShipGroup {
    pub side: FightSide,
    pub at: Vec2,
    #[serde(rename = "heading_deg")]
    pub heading: Heading,
    /// With a class, the group is one ship of that class.
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<String>,
    /// With no class, the group is this share of the enemy's strength, in the sea's own classes.
    pub share: f32,
    /// Whether the goal is about the group's first ship.
    pub is_named: bool,
    pub is_moored: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hull: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub rigging: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub crew: Option<f32>,
    /// The captain and the officers are aboard the group's first ship.
    #[serde(skip_serializing_if = "is_default")]
    pub captain: Option<NamedCaptain>,
    #[serde(skip_serializing_if = "is_default")]
    pub officers: Vec<String>,
}

/// An enemy battery, on the shore nearest to a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EnemyFort {
    pub at: Vec2,
    /// Whether the goal is about this fort.
    pub is_named: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FightGoal {
    pub kind: GoalKind,
    /// The side that has this goal.
    pub side: FightSide,
    /// The middle of the goal's ring, if it has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FightSide {
    Ours,
    #[default]
    Enemy,
}

impl FightSide {
    /// The name of this side's team on a battle's map.
    pub fn team(self) -> String {
        match self {
            Self::Ours => "red".to_owned(),
            Self::Enemy => "blue".to_owned(),
        }
    }
}

impl ShipGroup {
    /// Whether these are ordinary enemy ships, which a named captain may lead.
    pub fn is_squadron(&self) -> bool {
        self.side == FightSide::Enemy && self.class.is_none() && self.captain.is_none()
    }
}

impl Default for FightPlan {
    fn default() -> Self {
        Self {
            briefing: String::new(),
            reward: 1.0,
            turn_limit: 40,
            from_stage: 1,
            is_last: false,
            heading: Heading::default(),
            groups: Vec::new(),
            forts: Vec::new(),
            goal: None,
            classes: IndexMap::new(),
        }
    }
}

impl FightPlan {
    /// The plain fight that stands in for one that cannot be laid out.
    pub fn fallback() -> Self {
        let enemy = ShipGroup {
            at: Vec2::X * 350.0,
            heading: 180.0.into(),
            share: 1.0,
            ..ShipGroup::default()
        };
        let briefing = "This fight could not be laid out as its sea has it, so it is a plain action. Beat them.";
        Self { briefing: briefing.to_owned(), groups: vec![enemy], ..Self::default() }
    }

    /// The middle of the goal's ring, if there is one.
    pub fn ring_centre(&self) -> Option<Vec2> {
        self.goal.as_ref()?.at
    }

    /// The pairs of places that need open water between them. The player's fleet has a way to every
    /// group and ring. An enemy with a goal has one to that, or land would win the fight unaided.
    pub fn ways(&self) -> Vec<[Vec2; 2]> {
        let ends = self.groups.iter().map(|group| group.at).chain(self.ring_centre());
        let mut ways: Vec<_> = ends.map(|end| [Vec2::ZERO, end]).collect();
        let Some(goal) = self.goal.as_ref().filter(|goal| goal.side == FightSide::Enemy) else {
            return ways;
        };
        let named = self.groups.iter().find(|group| group.is_named);
        let enemies = self.groups.iter().filter(|group| group.side == FightSide::Enemy);
        match (goal.at, named) {
            (Some(ring), Some(runner)) => ways.push([runner.at, ring]),
            (Some(ring), None) => ways.extend(enemies.map(|group| [group.at, ring])),
            (None, Some(quarry)) if quarry.side == FightSide::Ours => {
                ways.extend(enemies.map(|group| [group.at, quarry.at]));
            }
            (None, _) => {}
        }
        ways
    }

    /// `check_class` checks the name of a ship's class.
    pub fn check(&self, check_class: impl Fn(&str) -> Checked) -> Checked {
        limits::at_most(self.groups.len() + self.forts.len(), 12, "groups and forts")?;
        ensure!(
            self.groups.iter().any(|group| group.side == FightSide::Enemy),
            "a fight needs a group of enemy ships"
        );
        self.check_goal()?;

        let mut problems = Problems::default();
        for (index, group) in self.groups.iter().enumerate() {
            let ships = match &group.class {
                Some(name) => check_class(name).under("class"),
                None => within("share", group.share, 0.05..=5.0),
            };
            problems.note(ships.also(check_place(group.at)).under(index).under("groups"));
        }
        for (index, fort) in self.forts.iter().enumerate() {
            problems.note(check_place(fort.at).under(index).under("forts"));
        }
        if let Some(centre) = self.ring_centre() {
            problems.note(check_place(centre).under("goal"));
        }
        problems.note(within("reward", self.reward, 0.0..=100.0));
        problems.note(within("turn_limit", self.turn_limit as f32, 1.0..=200.0));
        problems.finish()
    }

    fn check_goal(&self) -> Checked {
        let Some(goal) = &self.goal else { return Ok(()) };
        match goal.kind {
            GoalKind::Wreck | GoalKind::Capture => {
                let is_any_named = self.groups.iter().any(|group| group.is_named)
                    || self.forts.iter().any(|fort| fort.is_named);
                ensure!(is_any_named, "this goal needs a group or a fort with \"is_named\": true");
            }
            GoalKind::Hold | GoalKind::Reach => {
                ensure!(goal.at.is_some(), "this goal needs \"at\", the middle of its ring");
            }
            GoalKind::Survive => {}
        }
        Ok(())
    }
}

fn check_place(at: Vec2) -> Checked {
    within("at", at.length(), 0.0..=1000.0)
}
