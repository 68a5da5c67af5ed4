//! The plans and the scores that only a ship with effects has.

use super::plan::ShipPlan;
use super::rule_of_thumb::{collision_lead, nearest_enemy};
use super::scorer::Scorer;
use super::view::{CLOSING, TeamView};
use crate::geometry::Heading;
use crate::rules::{Blow, Effects};
use crate::scenario::ShipId;
use crate::sim::Order;

/// The plans that would put her effects to use. Captains of every level try them.
pub fn plans(view: &TeamView<'_>, id: ShipId) -> Vec<ShipPlan> {
    let (now, scenario) = (&view.now, view.scenario());
    let effects = &scenario.ship(id).class.effects;
    let Some(enemy) = nearest_enemy(now, scenario, id) else { return Vec::new() };
    if effects.is_empty() || !view.is_in_action(id) {
        return Vec::new();
    }
    let ours = now.ship(id).motion;
    let offset = now.ship(enemy).motion.position - ours.position;
    let holding = ShipPlan::steady(ours.heading);
    let engaging = ShipPlan::engaging(now, scenario, id);
    let mut plans = Vec::new();
    let mut add = |plan: &ShipPlan, order: Order| {
        if now.allows(id, &order, scenario) {
            plans.push(plan.clone().with(order));
        }
    };
    if offset.length() < CLOSING + effects.harpoon && effects.harpoon > 0.0 {
        add(&holding, Order::Grapple(Some(enemy)));
        add(&engaging, Order::Grapple(Some(enemy)));
    }
    if effects.club_haul {
        add(&holding, Order::Anchor(true));
    }
    if has_better_kegs(effects) && now.kegs_left(id, scenario) > 0 {
        add(&engaging, Order::Keg);
        add(&ShipPlan::steady(Heading::along(-offset)), Order::Keg);
    }
    if effects.iron_stem > 0.0 || effects.ram != Blow::default() {
        // She tries three leads, since the enemy may sail on, slow down or turn.
        let lead = collision_lead(now, scenario, id, enemy);
        for share in [1.0, 0.6, 0.2] {
            plans.push(ShipPlan::steady(Heading::along(offset + lead * share)));
        }
    }
    plans
}

fn has_better_kegs(effects: &Effects) -> bool {
    effects.keg_chain > 0.0 || effects.keg_chase > 0.0 || effects.blast != Blow::default()
}

impl Scorer<'_> {
    /// What her kegs that are still afloat may yet do, if effects make them worth leaving about.
    pub fn keg_promise(&self, id: ShipId) -> f32 {
        let Self { end, scenario, .. } = *self;
        let ship = scenario.ship(id);
        if !has_better_kegs(&ship.class.effects) {
            return 0.0;
        }
        let mut promise = 0.0;
        for &keg in ship.kegs.iter().filter(|&&keg| end.has(keg, scenario)) {
            let place = end.motion(keg.into(), scenario).position;
            let worth_against = |enemy: ShipId| {
                let nearness = 1.0 - self.next_place(enemy).distance(place) / CLOSING;
                let share = scenario.rules.battle.keg.damage / scenario.ship(enemy).class.strength;
                nearness * share * self.hull_worth(enemy.into())
            };
            let foes = self.view.enemies().filter(|&enemy| end.is_foe_of(id, enemy, scenario));
            promise += foes.map(worth_against).fold(0.0, f32::max);
        }
        self.weights.keg_afloat * promise
    }
}
