//! The numbers of a fight, and the guns and powder that it is fought with.

use crate::geometry::cosine_of;
use crate::text::defect::Field;
use crate::text::limits::{field_within, within};
use crate::text::{Check, Checked, every};
use serde::{Deserialize, Serialize};

/// `resources/battle.json` gives each number's meaning and unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleRules {
    pub shot_speed: f32,
    pub gravity: f32,
    pub gun_height: f32,
    pub spread_deg: f32,
    pub skip_bounce: f32,
    pub skip_carry: f32,
    pub sink_below: f32,
    pub rake_deg: f32,
    pub stern_rake: f32,
    pub bow_rake: f32,
    pub rigging_wear: f32,
    pub gun_wear: f32,
    pub crippled_speed: f32,
    pub collision_damage: f32,
    pub repair: f32,
    pub quick_broadsides: u8,
    pub keg: Charge,
    pub beaten_share: f32,
    pub strike_after: u32,
    /// A match that was begun without either of these rules goes on without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hopeless: Option<Hopeless>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fouling: Option<Fouling>,
}

/// A fleet that falls below this share of the best enemy's worth gives up so many turns later.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hopeless {
    pub share: f32,
    pub turns: u32,
}

/// What befalls two friends that collide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fouling {
    /// They must close at so many m/s, or more.
    pub speed: f32,
    /// Each loses this share of her rigging.
    pub rigging: f32,
    /// Neither can fire for so many seconds.
    pub silence: f32,
}

impl BattleRules {
    /// The factor on a shot's damage, if it rakes. `along` is the cosine between its way and her heading.
    pub fn rake(&self, along: f32) -> Option<f32> {
        let end_on = cosine_of(self.rake_deg);
        let factor = if along > 0.0 { self.stern_rake } else { self.bow_rake };
        (along.abs() > end_on).then_some(factor)
    }

    pub fn check(&self) -> Checked {
        let mut ranges = vec![
            ("shot_speed", self.shot_speed, 10.0..=1000.0),
            ("gravity", self.gravity, 0.1..=100.0),
            ("gun_height", self.gun_height, 0.1..=100.0),
            ("spread_deg", self.spread_deg, 0.0..=45.0),
            ("skip_bounce", self.skip_bounce, 0.0..=0.9),
            ("skip_carry", self.skip_carry, 0.1..=1.0),
            ("sink_below", self.sink_below, 0.5..=100.0),
            ("rake_deg", self.rake_deg, 0.0..=90.0),
            ("stern_rake", self.stern_rake, 1.0..=10.0),
            ("bow_rake", self.bow_rake, 1.0..=10.0),
            ("rigging_wear", self.rigging_wear, 0.0..=10.0),
            ("gun_wear", self.gun_wear, 0.0..=10.0),
            ("crippled_speed", self.crippled_speed, 0.1..=1.0),
            ("collision_damage", self.collision_damage, 0.0..=10.0),
            ("repair", self.repair, 0.0..=1.0),
            ("beaten_share", self.beaten_share, 0.0..=1.0),
        ];
        if let Some(hopeless) = self.hopeless {
            ranges.push(("hopeless", hopeless.share, 0.0..=1.0));
        }
        if let Some(Fouling { speed, rigging, silence }) = self.fouling {
            ranges.push(("fouling", speed, 0.0..=100.0));
            ranges.push(("fouling", rigging, 0.0..=1.0));
            ranges.push(("fouling", silence, 0.0..=60.0));
        }
        let checks = ranges.into_iter().map(|(name, value, range)| within(name, value, range));
        self.keg.check().also(every(checks))
    }
}

/// The guns on one side of a ship, or in a fort.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battery {
    pub guns: u8,
    /// Points for each ball.
    pub damage: f32,
    /// Metres to the first splash, at most.
    pub range: f32,
    /// The seconds that it takes to reload.
    pub reload: f32,
}

/// Powder that goes off when a ship or a shot strikes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Charge {
    /// Points at its centre, falling to none at `radius` metres.
    pub damage: f32,
    pub radius: f32,
}

impl Charge {
    pub fn check(&self) -> Checked {
        field_within(Field::BlastDamage, self.damage, 0.0..=10_000.0).also(field_within(
            Field::BlastRadius,
            self.radius,
            1.0..=500.0,
        ))
    }
}

/// A mortar lobs one shell at a time, over land and all else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mortar {
    /// Points where the shell falls, and none at `radius` metres from there.
    pub damage: f32,
    pub radius: f32,
    /// The fewest metres that it throws.
    pub min_range: f32,
    /// The most metres that it throws.
    pub range: f32,
    /// The seconds that it takes to reload.
    pub reload: f32,
}

impl Mortar {
    pub fn shell(&self) -> Charge {
        Charge { damage: self.damage, radius: self.radius }
    }

    pub fn check(&self) -> Checked {
        within("range", self.range, 20.0..=2_000.0)
            .and_then(|()| within("min_range", self.min_range, 0.0..=self.range))
            .also(within("reload", self.reload, 0.5..=600.0))
            .also(self.shell().check())
    }
}
