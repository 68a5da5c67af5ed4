//! The state that a ship or a fort is in, which anyone can see: her harm, her guns and her gear.

use crate::geometry::{Pose, Vec2};
use crate::physics::TICK_SECONDS;
use crate::rules::{Battery, BattleRules, ChoiceRules, Load, Sail, ShipClass};
use crate::scenario::{ShipId, TeamId};
use crate::text::json::is_default;
use crate::text::{Checked, ensure, limits};
use serde::{Deserialize, Serialize};

/// Where a battery is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Port,
    Starboard,
    Bow,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Port, Self::Starboard, Self::Bow];

    /// The unit vector along which this side's guns point.
    pub fn outward(self, pose: Pose) -> Vec2 {
        match self {
            Self::Port => -pose.starboard(),
            Self::Starboard => pose.starboard(),
            Self::Bow => pose.forward,
        }
    }

    pub fn battery(self, class: &ShipClass) -> Battery {
        let guns = if self == Self::Bow { class.bow_guns } else { class.guns };
        Battery { guns, ..class.battery() }
    }

    /// The sides on which a class has guns.
    pub fn armed(class: &ShipClass) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|side| side.battery(class).guns > 0)
    }

    /// Port or starboard, whichever faces along `direction`.
    pub fn facing(pose: Pose, direction: Vec2) -> Self {
        if direction.dot(pose.starboard()) < 0.0 { Self::Port } else { Self::Starboard }
    }
}

/// Harm is in shares of the whole, from 0 to 1. Pairs are for port, then starboard; a fort has
/// only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    #[serde(skip_serializing_if = "is_default")]
    pub hull_lost: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub rigging_lost: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub guns_lost: [f32; 2],
    /// Ticks until each side is loaded.
    #[serde(skip_serializing_if = "is_default")]
    pub reloading: [u16; 2],
    /// Broadsides to come that reload in half the time.
    #[serde(skip_serializing_if = "is_default")]
    pub quick: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub kegs_dropped: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub crew_lost: f32,
    /// The share of her rigging that chain shot has cut.
    #[serde(skip_serializing_if = "is_default")]
    pub chained: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub bow_reloading: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub mortar_reloading: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub grapnel_reloading: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub sail: Sail,
    /// What her present crew's last broadside was, which everyone saw.
    #[serde(skip_serializing_if = "is_default")]
    pub last_fired: Load,
    #[serde(skip_serializing_if = "is_default")]
    pub anchors_used: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub cable: Option<Cable>,
    /// She lies at the mooring at which her map put her.
    #[serde(skip_serializing_if = "is_default")]
    pub moored: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub grapnel: Option<Grapnel>,
    /// The team that holds her, unless it is her first.
    #[serde(skip_serializing_if = "is_default")]
    pub prize_of: Option<TeamId>,
    /// Ticks until her keel bites again, after a shove.
    #[serde(skip_serializing_if = "is_default")]
    pub skidding: u16,
    /// Ticks until she can steer again.
    #[serde(skip_serializing_if = "is_default")]
    pub jammed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub burning: Option<Burning>,
}

/// A fire aboard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burning {
    /// The ship that lit it, or that lit the fire from which it spread.
    pub by: ShipId,
    /// Ticks until it burns out.
    pub ticks: u16,
}

/// What an anchored ship rides to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cable {
    /// The anchor, on the map.
    pub place: Vec2,
    /// Where the cable leaves her bow, in her own frame.
    pub end: Vec2,
    /// Whether the cable has stopped her, so that she swings freely.
    pub snubbed: bool,
    /// Whether this swing has reloaded her, as it does for a ship that can club-haul.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_reloaded: bool,
}

/// A line that she has thrown aboard another ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grapnel {
    pub to: ShipId,
    /// Where the line is made fast in her own frame, and in the other ship's.
    pub ends: [Vec2; 2],
    /// The line's length in metres.
    pub length: f32,
}

impl Condition {
    pub fn is_wrecked(&self) -> bool {
        self.hull_lost >= 1.0
    }

    /// Whether she rides to her anchor or lies at a mooring. A new course would set her free.
    pub fn is_anchored(&self) -> bool {
        self.cable.is_some() || self.moored
    }

    /// The share of her hull that is left.
    pub fn hull(&self) -> f32 {
        1.0 - self.hull_lost
    }

    /// The share of her crew that is left.
    pub fn crew(&self) -> f32 {
        1.0 - self.crew_lost
    }

    /// The share of her speed that her rigging still gives.
    pub fn drive(&self, rules: &BattleRules) -> f32 {
        1.0 - self.rigging_lost * (1.0 - rules.crippled_speed)
    }

    /// How many times as long her work takes as it would with a whole crew.
    pub fn slowness(&self, rules: &ChoiceRules) -> f32 {
        1.0 + self.crew_lost * (rules.shorthanded - 1.0)
    }

    /// The ticks that her crew takes over so many seconds of a whole crew's work.
    pub(super) fn ticks_for(&self, seconds: f32, rules: &ChoiceRules) -> u16 {
        (seconds * self.slowness(rules) / TICK_SECONDS).round() as u16
    }

    pub fn is_reloading(&self) -> bool {
        self.mortar_reloading > 0 || Side::ALL.into_iter().any(|side| self.reloading(side) > 0)
    }

    /// The guns that still fire on one side. The last is never lost, nor any in the bow.
    pub fn guns(&self, side: Side, battery: Battery) -> u8 {
        let lost = self.guns_lost.get(side as usize).copied().unwrap_or(0.0);
        let left = (f32::from(battery.guns) * (1.0 - lost)).round() as u8;
        left.max(1).min(battery.guns)
    }

    /// Ticks until these guns are loaded.
    pub fn reloading(&self, side: Side) -> u16 {
        self.reloading.get(side as usize).copied().unwrap_or(self.bow_reloading)
    }

    pub(super) fn reloading_mut(&mut self, side: Side) -> &mut u16 {
        self.reloading.get_mut(side as usize).unwrap_or(&mut self.bow_reloading)
    }

    /// Keeps these guns from firing for at least so many ticks.
    pub(super) fn delay_guns(&mut self, side: Side, ticks: u16) {
        *self.reloading_mut(side) = self.reloading(side).max(ticks);
    }

    pub fn is_loaded(&self, side: Side) -> bool {
        self.reloading(side) == 0
    }

    /// Lets so many ticks pass, for her reloads and for all that wears off.
    #[inline]
    pub(super) fn wait(&mut self, ticks: u16) {
        self.reload_for(ticks);
        self.skidding = self.skidding.saturating_sub(ticks);
        self.jammed = self.jammed.saturating_sub(ticks);
        if let Some(fire) = &mut self.burning {
            fire.ticks = fire.ticks.saturating_sub(ticks);
            if fire.ticks == 0 {
                self.burning = None;
            }
        }
    }

    /// Loads her broadsides and her bow guns at once.
    pub(super) fn load_guns(&mut self) {
        self.reloading = [0; 2];
        self.bow_reloading = 0;
    }

    /// Goes on with every reload for so many ticks.
    pub(super) fn reload_for(&mut self, ticks: u16) {
        let [port, starboard] = &mut self.reloading;
        let others =
            [&mut self.bow_reloading, &mut self.mortar_reloading, &mut self.grapnel_reloading];
        for left in [port, starboard].into_iter().chain(others) {
            *left = left.saturating_sub(ticks);
        }
    }

    /// Makes good this share of her hull, rigging and guns. Nothing makes good a crew.
    pub fn repair(&mut self, share: f32) {
        let [port, starboard] = &mut self.guns_lost;
        for lost in
            [&mut self.hull_lost, &mut self.rigging_lost, &mut self.chained, port, starboard]
        {
            *lost = (*lost - share).max(0.0);
        }
    }

    pub fn check(&self) -> Checked {
        /// No ship is this many metres long.
        const ABOARD: f32 = 250.0;
        let shares = [self.hull_lost, self.rigging_lost, self.chained, self.crew_lost];
        ensure!(
            shares.iter().chain(&self.guns_lost).all(|share| (0.0..=1.0).contains(share)),
            "harm must be from 0 to 1"
        );
        let is_aboard = |end: Vec2| end.length() < ABOARD;
        let is_grapnel_sound = self.grapnel.is_none_or(|grapnel| {
            grapnel.ends.into_iter().all(is_aboard)
                && (0.1..limits::MAP_SIDE).contains(&grapnel.length)
        });
        let is_cable_sound = self.cable.is_none_or(|cable| is_aboard(cable.end));
        ensure!(is_grapnel_sound && is_cable_sound, "a line is not made fast to its ship");
        if let Some(cable) = self.cable {
            limits::check_point(cable.place)?;
        }
        Ok(())
    }
}
