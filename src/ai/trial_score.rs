//! How well a trial went for each ship: what happened in it, and how it leaves her placed.

use super::scorer::Scorer;
use super::view::TeamView;
use crate::predict::RolloutResult;
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Line, Prospect, Snapshot};

/// The score of each of our ships, in the order of the view's fleet.
pub fn scores(view: &TeamView<'_>, trial: &RolloutResult) -> Vec<f32> {
    let scorer = Scorer::new(view, &trial.end);
    let ledger = Ledger::of(&scorer, trial);
    view.fleet.iter().map(|&id| scorer.total(id, ledger.by_ship[id.0])).collect()
}

/// The score of the whole fleet. It also has the harm that the enemy does to herself, which no one
/// ship of ours has earned.
pub fn fleet_score(view: &TeamView<'_>, trial: &RolloutResult) -> f32 {
    let scorer = Scorer::new(view, &trial.end);
    let ledger = Ledger::of(&scorer, trial);
    let ships = view.fleet.iter().map(|&id| scorer.total(id, ledger.by_ship[id.0]));
    ships.sum::<f32>() + ledger.windfall
}

impl Scorer<'_> {
    /// Adds the result of the match, or else her position, to what a ship earned by the events.
    fn total(&self, id: ShipId, earned: f32) -> f32 {
        let result = self.match_result();
        // Her consorts' plans share this trial, and their win must not excuse a blunder of hers.
        let shares_result = result < 0.0 || earned > 0.0 || self.scenario.goal.is_some();
        let sails_on = self.end.outcome().is_none()
            && self.end.ship(id).is_fighting()
            && self.end.owner(id, self.scenario) == self.view.team;
        let position = if sails_on { self.position_score(id) } else { 0.0 };
        earned + f32::from(shares_result) * result * self.cost(id.into()) + position
    }

    /// What it is worth that the match is won or lost, for each unit of a ship's cost.
    fn match_result(&self) -> f32 {
        match self.end.outcome().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == self.view.team => self.weights.victory,
            Some(_) => -self.weights.victory,
            None => 0.0,
        }
    }
}

/// What each ship has gained and lost by a trial's events.
struct Ledger<'a> {
    scorer: &'a Scorer<'a>,
    by_ship: Vec<f32>,
    /// What the enemy has lost through no ship of ours.
    windfall: f32,
}

impl<'a> Ledger<'a> {
    fn of(scorer: &'a Scorer<'a>, trial: &RolloutResult) -> Self {
        let by_ship = vec![0.0; scorer.scenario.ships.len()];
        let mut ledger = Self { scorer, by_ship, windfall: 0.0 };
        for event in &trial.events {
            ledger.enter_event(event.what);
        }
        for Prospect { winner, loser, seconds } in trial.end.prospects(scorer.scenario) {
            ledger.enter_prize(loser, winner, scorer.discount(seconds / 3.0));
        }
        ledger.enter_fires(&trial.end);
        ledger
    }

    /// Enters the harm that each fire has still to do as the trial ends.
    fn enter_fires(&mut self, end: &Snapshot) {
        let scenario = self.scorer.scenario;
        for (thing, _) in end.fighting(scenario) {
            if let Some(condition) = end.condition(thing)
                && let Some(fire) = condition.burning
                && let Some(strength) = scenario.strength(thing)
            {
                let share = (fire.points_to_come() / strength).min(condition.hull());
                self.enter_harm(thing, share, fire.by.into());
            }
        }
    }

    fn enter_event(&mut self, what: EventKind) {
        let scorer = self.scorer;
        let Scorer { view, scenario, weights, .. } = *scorer;
        for (target, share, by) in what.harms() {
            // A ship that must be taken whole is no better for being hurt.
            let is_prize =
                target.ship().is_some_and(|id| scenario.prize_for(view.team) == Some(id));
            self.enter_harm(target, if is_prize { -share / 2.0 } else { share }, by);
        }
        for toll in what.tolls() {
            let share = toll.share * scorer.toll_weight(toll.of, toll.is_crew);
            self.enter_harm(toll.of, share, toll.by);
        }
        match what {
            EventKind::Collision { between: [Thing::Ship(id), other], .. } if other.is_shore() => {
                self.charge(id, weights.grounding);
            }
            EventKind::Collision { between: [Thing::Ship(a), Thing::Ship(b)], .. }
                if !view.now.are_enemies(a, b, scenario) =>
            {
                self.charge(a, weights.fouling);
                self.charge(b, weights.fouling);
            }
            EventKind::Pickup { ship, .. } => self.charge(ship, -weights.pickup),
            EventKind::KegDropped { ship } => self.charge(ship, weights.keg),
            EventKind::Anchor { ship, line: Line::Fast } => self.charge(ship, weights.anchor),
            EventKind::Wrecked { thing, cause: Some(cause) } => {
                self.enter_harm(thing, weights.kill, cause.agent());
            }
            EventKind::Captured { ship, by, .. } => self.enter_prize(ship, by, 1.0),
            _ => {}
        }
    }

    /// Takes a share of her own cost from a ship's score.
    fn charge(&mut self, id: ShipId, share: f32) {
        self.by_ship[id.0] -= share * self.scorer.cost(id.into());
    }

    fn enter_prize(&mut self, ship: ShipId, by: ShipId, certainty: f32) {
        self.enter_harm(ship.into(), certainty * self.scorer.prize_worth(ship), by.into());
    }

    /// Charges a lost share of hull to the target. If a ship of ours is behind it, she is credited
    /// with it, or charged too if the target is a friend.
    fn enter_harm(&mut self, target: Thing, share: f32, by: Thing) {
        let scorer = self.scorer;
        let Scorer { view, scenario, weights, .. } = *scorer;
        if !scenario.is_armed(target) {
            return;
        }
        let worth = share * scorer.hull_worth(target);
        if let Thing::Ship(id) = target {
            let is_by_enemy = view.now.are_enemies(id, by, scenario);
            let boldness = if is_by_enemy { scorer.boldness() } else { 1.0 };
            self.by_ship[id.0] -= worth * weights.caution / boldness;
        }
        let is_ours = |thing| view.now.team_of(thing, scenario) == Some(view.team);
        if let Some(id) = scenario.ship_behind(by)
            && is_ours(id.into())
        {
            self.by_ship[id.0] += if is_ours(target) { -worth } else { worth };
        } else if !is_ours(target) {
            self.windfall += worth;
        }
    }
}
