//! How well a trial went for each ship: what happened in it, and how it leaves her placed.

use super::judge::Judge;
use super::view::TeamView;
use crate::predict::RolloutResult;
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Line, Prospect};

/// The score of each of our ships, in the order of the view's fleet.
pub fn scores(view: &TeamView<'_>, RolloutResult { events, end, .. }: &RolloutResult) -> Vec<f32> {
    let (scenario, weights) = (view.scenario(), view.weights);
    let judge = Judge { view, scenario, end, weights };
    let mut ledger = vec![0.0; scenario.ships.len()];
    events.iter().for_each(|event| judge.enter(&event.what, &mut ledger));
    for Prospect { winner, loser, seconds } in end.prospects(scenario) {
        judge.enter_prize(loser, winner, judge.soon(seconds / 3.0), &mut ledger);
    }
    let verdict = match end.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) => (if winner == view.team { 1.0 } else { -1.0 }) * weights.victory,
        _ => 0.0,
    };
    let score = |&id: &ShipId| {
        let sails_on = end.outcome().is_none()
            && end.ship(id).is_fighting()
            && end.owner(id, scenario) == view.team;
        // Her consorts' plans share this trial, and their win must not excuse a blunder of hers.
        let has_a_hand = verdict < 0.0 || ledger[id.0] > 0.0 || scenario.goal.is_some();
        ledger[id.0]
            + f32::from(has_a_hand) * verdict * judge.cost(id.into())
            + if sails_on { judge.prospects(id) } else { 0.0 }
    };
    view.fleet.iter().map(score).collect()
}

impl Judge<'_> {
    fn enter(&self, what: &EventKind, ledger: &mut [f32]) {
        let weights = self.weights;
        for (target, share, by) in what.harms() {
            // A ship that must be taken whole is no better for being hurt.
            let is_prize =
                target.ship().is_some() && target.ship() == self.scenario.prize_for(self.view.team);
            self.enter_harm(target, if is_prize { -share / 2.0 } else { share }, by, ledger);
        }
        for toll in what.tolls() {
            self.enter_harm(
                toll.of,
                toll.share * self.toll_weight(toll.of, toll.is_crew),
                toll.by,
                ledger,
            );
        }
        let mut charge = |id: ShipId, weight: f32| ledger[id.0] -= weight * self.cost(id.into());
        match *what {
            EventKind::Collision { between: [Thing::Ship(id), other], .. } if other.is_shore() => {
                charge(id, weights.grounding)
            }
            EventKind::Collision { between: [Thing::Ship(a), Thing::Ship(b)], .. }
                if !self.view.now.are_enemies(a, b, self.scenario) =>
            {
                [a, b].into_iter().for_each(|id| charge(id, weights.fouling));
            }
            EventKind::Pickup { ship, .. } => charge(ship, -weights.pickup),
            EventKind::KegDropped { ship } => charge(ship, weights.keg),
            EventKind::Anchor { ship, line: Line::Fast } => charge(ship, weights.anchor),
            EventKind::Wrecked { thing, cause: Some(cause) } => {
                self.enter_harm(thing, weights.kill, cause.agent(), ledger)
            }
            EventKind::Captured { ship, by, .. } => self.enter_prize(ship, by, 1.0, ledger),
            _ => {}
        }
    }

    fn enter_prize(&self, ship: ShipId, by: ShipId, certainty: f32, ledger: &mut [f32]) {
        self.enter_harm(ship.into(), certainty * self.prize(ship), by.into(), ledger);
    }

    fn enter_harm(&self, target: Thing, share: f32, by: Thing, ledger: &mut [f32]) {
        if !self.scenario.is_armed(target) {
            return;
        }
        let worth = share * self.urgency(target);
        if let Thing::Ship(id) = target {
            let is_foe = self.view.now.are_enemies(id, by, self.scenario);
            ledger[id.0] -=
                worth * self.weights.caution / if is_foe { self.boldness() } else { 1.0 };
        }
        let is_ours = |thing| self.view.now.team_of(thing, self.scenario) == Some(self.view.team);
        if let Some(id) = self.scenario.ship_behind(by).filter(|&id| is_ours(id.into())) {
            ledger[id.0] += if is_ours(target) { -worth } else { worth };
        }
    }
}
