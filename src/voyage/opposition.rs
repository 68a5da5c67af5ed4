//! How strong the enemy of a battle is, who leads her, and who comes to join her.

use super::edition::Edition;
use super::events::Handicap;
use super::fight::ShipGroup;
use super::sea::DANGERS;
use super::state::Voyage;
use crate::ai::Level;
use crate::geometry::{Vec2, vec2};
use crate::map::NamedCaptain;
use crate::rules::ShipClass;
use std::sync::Arc;

/// The pursuer comes up astern, at this place in the fight's frame, as this turn begins.
const PURSUERS_PLACE: Vec2 = vec2(-130.0, -60.0);
const PURSUERS_TURN: u32 = 3;
/// A captain who comes back does so on the port bow. Each further one lies so far beyond the last.
const RETURNERS_PLACE: Vec2 = vec2(170.0, -200.0);
const RETURNERS_SPACING: Vec2 = vec2(55.0, 0.0);
const RETURNERS_TURN: u32 = 4;
/// She has had time to repair her hull only to so many per cent.
const RETURNERS_HULL: f32 = 70.0;
/// This share of the purse counts towards the fleet's strength, so that it does not pay to hoard.
const PURSE_SHARE: f32 = 0.5;
/// The player is told when the enemy is under this share of her full strength.
const LIGHT_ENEMY_SHARE: f32 = 0.7;

/// Who is to be met in a battle, besides what its fight's plan says.
pub struct EnemyForce<'a> {
    /// What the enemy's ships cost together in an even action.
    pub strength: f32,
    /// The named captain who leads the enemy's first squadron.
    pub leader: Option<&'a String>,
    /// The ships that join later, each with the turn in which she does.
    pub latecomers: Vec<(ShipGroup, u32)>,
}

impl Voyage {
    pub(super) fn opposition(&self, stage: usize, choice: usize) -> EnemyForce<'_> {
        let mut latecomers = Vec::new();
        if let Some(pursuer) = self.pursuer_in(stage, choice) {
            let ship = ShipGroup {
                at: PURSUERS_PLACE,
                heading: 15.0.into(),
                class: self.pursuers_class().map(|class| class.name.clone()),
                ..ShipGroup::default()
            };
            latecomers.push((self.led_by(pursuer, ship), PURSUERS_TURN));
        }
        for (index, escaped) in self.returning_at(stage).enumerate() {
            let ship = ShipGroup {
                at: RETURNERS_PLACE + RETURNERS_SPACING * index as f32,
                heading: 90.0.into(),
                class: Some(escaped.class.clone()),
                hull: Some(RETURNERS_HULL),
                ..ShipGroup::default()
            };
            latecomers.push((self.led_by(&escaped.captain, ship), RETURNERS_TURN));
        }
        EnemyForce {
            strength: self.enemy_strength(stage, choice),
            leader: self.route[stage][choice].captain.as_ref(),
            latecomers,
        }
    }

    /// The danger as it stands: a degree more for each captain who will join, and the gravest at the flagship.
    pub fn danger(&self, stage: usize, choice: usize) -> usize {
        if self.is_last_stage(stage) {
            return DANGERS - 1;
        }
        let is_caught = self.pursuer_in(stage, choice).is_some();
        let joining = self.returning_at(stage).count() + usize::from(is_caught);
        (self.route[stage][choice].danger + joining).min(DANGERS - 1)
    }

    /// The pursuer, if she joins a battle. That is known only of the present stage.
    fn pursuer_in(&self, stage: usize, choice: usize) -> Option<&String> {
        if stage == self.stage() { self.caught_by(choice) } else { None }
    }

    /// The same ships, with a named captain and her officer aboard the first.
    pub(super) fn led_by(&self, name: &str, mut group: ShipGroup) -> ShipGroup {
        if let Some(captain) = self.tables.captains.get(name) {
            group.captain = Some(NamedCaptain { name: name.to_owned(), habit: captain.habit });
            group.officers = vec![captain.officer.clone()];
        }
        group
    }

    /// The pursuer has that one of the sea's classes whose cost is nearest to her share of this stage's enemy.
    fn pursuers_class(&self) -> Option<Arc<ShipClass>> {
        let share = self.tables.numbers.pursuit?.share;
        let wanted = share * self.usual_strength(self.stage());
        let classes = self.sea.ships.iter().filter_map(|name| self.class(name).ok());
        classes.min_by(|a, b| (a.cost - wanted).abs().total_cmp(&(b.cost - wanted).abs()))
    }

    /// The enemy is so many times stronger, in return for showing her orders.
    pub(super) fn odds(&self) -> f32 {
        match self.edition {
            Edition::SealedOrders => 1.0,
            Edition::OpenOrders => self.sea.terms.odds,
        }
    }

    /// What the fleet costs, with the ships that a share of its purse would buy.
    pub(super) fn strength(&self) -> f32 {
        let classes = self.fleet.iter().filter_map(|ship| self.class(&ship.class).ok());
        let afloat: f32 = classes.map(|class| class.cost).sum();
        let to_buy = PURSE_SHARE * self.purse as f32 / self.sea.terms.prices.ship.max(1.0);
        afloat + to_buy
    }

    /// Whether the next battle's enemy is much the smaller for what she knows of the fleet.
    pub fn is_taken_lightly(&self) -> bool {
        self.usual_strength(self.stage()) < LIGHT_ENEMY_SHARE * self.full_strength(self.stage())
    }

    fn full_strength(&self, stage: usize) -> f32 {
        self.odds() * self.sea.at_stage(self.sea.terms.enemy, stage)
    }

    /// What a usual enemy of this stage costs. Short of the flagship, a weak fleet draws a smaller one.
    fn usual_strength(&self, stage: usize) -> f32 {
        let full = self.full_strength(stage);
        let ours = self.known_strength.unwrap_or_else(|| self.strength());
        match self.tables.numbers.most_odds {
            Some(most) if !self.is_last_stage(stage) => full.min(most * ours),
            _ => full,
        }
    }

    /// What the enemy's ships cost together in an even action.
    fn enemy_strength(&self, stage: usize, choice: usize) -> f32 {
        let terms = &self.sea.terms;
        let mut strength = self.usual_strength(stage)
            * terms.dangers[self.route[stage][choice].danger].enemy
            * terms.difficulties[self.difficulty as usize].enemy
            * self.tables.numbers.enemy;
        for handicap in &self.handicaps {
            if let Handicap::Enemy(percent) = *handicap {
                strength *= 1.0 + f32::from(percent) / 100.0;
            }
        }
        strength
    }

    pub(super) fn enemy_level(&self, stage: usize) -> Level {
        let [early, late] = self.sea.terms.difficulties[self.difficulty as usize].captains;
        let is_in_first_third = 3 * stage < self.route.len();
        let usual = if is_in_first_third { early } else { late };
        self.tables.numbers.enemy_level.unwrap_or(usual)
    }
}
