//! The fight between two crews whose ships are bound together. There are no dice in it.

use super::events::EventKind;
use super::snapshot::Snapshot;
use super::tick::Tick;
use super::turn::Turn;
use crate::scenario::{Scenario, ShipId};

/// The crews' losses are counted once in this time.
const ROUND: Tick = Tick(30);

/// The ship that threw a line, and the one that it holds.
type GrappledPair = [ShipId; 2];

/// How a boarding will end, if the ships stay bound and nothing else thins their crews.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub winner: ShipId,
    pub loser: ShipId,
    /// Seconds of fighting.
    pub seconds: f32,
}

impl Snapshot {
    pub fn are_bound(&self, a: ShipId, b: ShipId) -> bool {
        let holds = |by, to| self.ship(by).condition.grapnel.is_some_and(|line| line.to == to);
        holds(a, b) || holds(b, a)
    }

    /// Gives one prospect for each ship that will yield in the boardings that have begun, the soonest first.
    pub fn prospects(&self, scenario: &Scenario) -> Vec<Prospect> {
        let fights = scenario.ship_ids().filter_map(|id| self.pair_grappled_by(id));
        self.prospects_of(fights.collect(), scenario)
    }

    /// How the fight would end if one ship boarded another now, with no help for either.
    pub fn prospect(&self, by: ShipId, target: ShipId, scenario: &Scenario) -> Option<Prospect> {
        self.prospects_of(vec![[by, target]], scenario).pop()
    }

    fn pair_grappled_by(&self, id: ShipId) -> Option<GrappledPair> {
        Some([id, self.ship(id).condition.grapnel?.to])
    }

    fn prospects_of(&self, mut fights: Vec<GrappledPair>, scenario: &Scenario) -> Vec<Prospect> {
        let mut state = self.clone();
        let mut prospects = Vec::new();
        let mut seconds = 0.0;
        while !fights.is_empty() {
            state.fight_round(&fights, scenario);
            seconds += ROUND.seconds();
            while let Some([winner, loser]) = state.next_prize(&mut fights, scenario) {
                prospects.push(Prospect { winner, loser, seconds });
            }
        }
        prospects
    }

    /// How many of her men are left.
    pub fn men(&self, id: ShipId, scenario: &Scenario) -> f32 {
        scenario.ship(id).class.crew * self.ship(id).condition.crew()
    }

    /// The men that she has for each of her fights.
    fn men_in(&self, id: ShipId, fights: &[GrappledPair], scenario: &Scenario) -> f32 {
        self.men(id, scenario) / fights.iter().filter(|fight| fight.contains(&id)).count() as f32
    }

    /// Every crew strikes at once. Gives the shares of crew that each fight cost its two ships.
    fn fight_round(&mut self, fights: &[GrappledPair], scenario: &Scenario) -> Vec<[f32; 2]> {
        let rules = scenario.rules.choices.boarding;
        let toll = |of: ShipId, by: ShipId, edge: f32| {
            let felled = self.men_in(by, fights, scenario) * edge * rules.rate * ROUND.seconds();
            felled / scenario.ship(of).class.crew
        };
        // Neither defends, if each is boarding the other.
        let edge = |a, b| if self.ship(b).grapple == Some(a) { 1.0 } else { rules.defence };
        let mut losses: Vec<_> =
            fights.iter().map(|&[a, b]| [toll(a, b, edge(a, b)), toll(b, a, 1.0)]).collect();
        for (id, lost) in fights.iter().flatten().zip(losses.iter_mut().flatten()) {
            let condition = &mut self.ships[id.0].condition;
            *lost = lost.min(condition.crew());
            condition.crew_lost = (condition.crew_lost + *lost).min(1.0);
        }
        losses
    }

    /// Gives the winner and the loser, if a crew yields. Of two that are level, the one with the
    /// worse hull yields. All the loser's fights are then over.
    fn next_prize(
        &self,
        fights: &mut Vec<GrappledPair>,
        scenario: &Scenario,
    ) -> Option<[ShipId; 2]> {
        let foes = |id: ShipId| {
            let hers = fights.iter().filter(move |fight| fight.contains(&id));
            hers.map(move |&[first, second]| if first == id { second } else { first })
        };
        let men = |id| self.men_in(id, fights, scenario);
        let beaten = fights.iter().flatten().copied().filter(|&id| {
            self.ship(id).condition.crew() <= scenario.rules.choices.boarding.yields_at
                && self.men(id, scenario) <= foes(id).map(men).sum()
        });
        let loser = beaten.min_by(|&a, &b| {
            self.ship(a).condition.hull().total_cmp(&self.ship(b).condition.hull())
        })?;
        let winner = foes(loser).max_by(|&a, &b| men(a).total_cmp(&men(b)))?;
        fights.retain(|fight| !fight.contains(&loser));
        Some([winner, loser])
    }
}

impl Turn {
    pub(super) fn fight_boardings(&mut self) {
        if self.boarders.is_empty() || !self.now().0.is_multiple_of(ROUND.0) {
            return;
        }
        let scenario = self.stage.scenario.clone();
        let lines = self.boarders.iter().filter_map(|&id| self.state.pair_grappled_by(id));
        let mut fights: Vec<GrappledPair> =
            lines.filter(|&ships| self.gap(ships) <= scenario.rules.choices.boarding.gap).collect();
        for (&between, lost) in fights.iter().zip(self.state.fight_round(&fights, &scenario)) {
            let [a, b] = between.map(|id| self.kinetics(id).pose.position);
            self.announce(a.midpoint(b), EventKind::Boarding { between, lost });
            self.note_fighting(between.map(Into::into));
            for id in between {
                self.trim(id);
            }
        }
        while let Some([by, ship]) = self.state.next_prize(&mut fights, &scenario) {
            self.capture(ship, by, &scenario);
        }
        self.release_stale_grapnels();
    }

    fn capture(&mut self, ship: ShipId, by: ShipId, scenario: &Scenario) {
        let from = self.state.owner(ship, scenario);
        let team = self.state.owner(by, scenario);
        let is_retaken = team == scenario.ship(ship).first_team;
        self.state.open.void(ship);
        let prize = &mut self.state.ships[ship.0];
        prize.clear_orders();
        // Her new crew loads round shot, and a preview must not give her the old crew's.
        prize.condition.last_fired = prize.load;
        prize.condition.prize_of = if is_retaken { None } else { Some(team) };
        let picked_crew = scenario.ship(by).class.effects.prize_crew;
        prize.condition.crew_lost =
            1.0 - scenario.rules.choices.boarding.prize_crew.max(picked_crew);
        if picked_crew > 0.0 {
            prize.condition.load_guns();
        }
        self.trim(ship);
        let place = self.kinetics(ship).pose.position;
        self.announce(place, EventKind::Captured { ship, by, from, team });
    }
}
