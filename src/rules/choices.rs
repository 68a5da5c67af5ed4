//! The numbers of the orders beyond the helm: sail, shot, anchors and boarding.

use crate::text::limits::within;
use crate::text::{Checked, every};
use serde::{Deserialize, Serialize};

/// How much canvas she carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Sail {
    /// Slower, with tighter turns and safer rigging.
    Battle,
    /// The speed and the turns that her class lists.
    #[default]
    Plain,
    /// Faster, with wider turns, and her rigging suffers more.
    Full,
}

/// What her guns fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Load {
    /// Harms a hull, at the guns' whole range.
    #[default]
    Round,
    /// Cuts rigging, so that she slows and turns badly.
    Chain,
    /// Thins a crew, at close quarters.
    Grape,
}

/// `resources/choices.json` gives each number's meaning and unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChoiceRules {
    battle_sail: SailRules,
    full_sail: SailRules,
    chain: LoadRules,
    grape: LoadRules,
    pub chained_turning: f32,
    pub change_load: f32,
    pub shorthanded: f32,
    pub anchor: AnchorRules,
    pub grapnel: GrapnelRules,
    pub boarding: BoardingRules,
    pub shell_flight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SailRules {
    pub speed: f32,
    pub turning: f32,
    pub wear: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadRules {
    pub range: f32,
    pub hull: f32,
    pub toll: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnchorRules {
    pub cable: f32,
    pub sheer_deg: f32,
    pub running_drag: f32,
    pub swinging_drag: f32,
    pub spin_drag: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrapnelRules {
    pub throw: f32,
    pub haul: f32,
    pub parts_at: f32,
    pub reload: f32,
    pub drive: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardingRules {
    pub gap: f32,
    pub rate: f32,
    pub defence: f32,
    pub yields_at: f32,
    pub prize_crew: f32,
}

impl Sail {
    pub(crate) const ALL: [Self; 3] = [Self::Battle, Self::Plain, Self::Full];
}

#[cfg(test)]
impl Load {
    pub(crate) const ALL: [Self; 3] = [Self::Round, Self::Chain, Self::Grape];
}

impl ChoiceRules {
    pub fn sail(&self, sail: Sail) -> SailRules {
        match sail {
            Sail::Battle => self.battle_sail,
            Sail::Plain => SailRules { speed: 1.0, turning: 1.0, wear: 1.0 },
            Sail::Full => self.full_sail,
        }
    }

    pub fn load(&self, load: Load) -> LoadRules {
        match load {
            Load::Round => LoadRules { range: f32::INFINITY, hull: 1.0, toll: 0.0 },
            Load::Chain => self.chain,
            Load::Grape => self.grape,
        }
    }

    /// The range of a load, in metres, from guns whose range with round shot is `round`.
    pub fn range(&self, load: Load, round: f32) -> f32 {
        round.min(self.load(load).range)
    }

    pub fn check(&self) -> Checked {
        let Self { anchor, grapnel, boarding, .. } = self;
        let sails = [self.battle_sail, self.full_sail].map(|sail| {
            [
                ("speed", sail.speed, 0.1..=2.0),
                ("turning", sail.turning, 0.1..=2.0),
                ("wear", sail.wear, 0.0..=10.0),
            ]
        });
        let loads = [self.chain, self.grape].map(|load| {
            [
                ("range", load.range, 20.0..=1000.0),
                ("hull", load.hull, 0.01..=1.0),
                ("toll", load.toll, 0.0..=100.0),
            ]
        });
        let others = [
            ("chained_turning", self.chained_turning, 0.1..=1.0),
            ("change_load", self.change_load, 0.0..=60.0),
            ("shorthanded", self.shorthanded, 1.0..=10.0),
            ("shell_flight", self.shell_flight, 1.0..=30.0),
            ("cable", anchor.cable, 0.1..=10.0),
            ("sheer_deg", anchor.sheer_deg, 0.0..=180.0),
            ("running_drag", anchor.running_drag, 0.0..=10.0),
            ("swinging_drag", anchor.swinging_drag, 0.0..=10.0),
            ("spin_drag", anchor.spin_drag, 0.0..=10.0),
            ("throw", grapnel.throw, 0.0..=100.0),
            ("haul", grapnel.haul, 0.0..=6.0),
            ("parts_at", grapnel.parts_at, 1.0..=1000.0),
            ("reload", grapnel.reload, 0.1..=600.0),
            ("drive", grapnel.drive, 0.0..=1.0),
            ("gap", boarding.gap, 2.0..=100.0),
            ("rate", boarding.rate, 0.01..=1.0),
            ("defence", boarding.defence, 0.1..=10.0),
            ("yields_at", boarding.yields_at, 0.01..=1.0),
            ("prize_crew", boarding.prize_crew, 0.0..=1.0),
        ];
        let ranges = sails.into_iter().chain(loads).flatten().chain(others);
        every(ranges.map(|(name, value, range)| within(name, value, range))).map(drop)
    }
}
