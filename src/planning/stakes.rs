//! How one forecast differs from another, and what that is worth to a team.

use crate::predict::Forecast;
use crate::scenario::{Goal, Scenario, SecondAim, ShipId, TeamId, Thing};
use crate::sim::{AimState, Cause, EventKind, Snapshot};
use serde::{Deserialize, Serialize};

/// Something that a plan can change. They are listed in the order in which one leads to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stake {
    /// The share of her rigging that is cut.
    Rigging(Thing),
    /// The share of her crew that falls.
    Crew(Thing),
    /// Whether two friends run foul of each other.
    Fouling([ShipId; 2]),
    /// The share of her hull that is lost.
    Hull(Thing),
    Wreck(Thing),
    /// Whether she ends the forecast bound in a fight that she will lose.
    LosingFight(ShipId),
    Capture(ShipId),
    /// The metres from the goal at which she ends.
    DistanceToGoal(ShipId),
    /// The turns for which a team holds the zone.
    ZoneHeld(TeamId),
    /// This is 1 if the second aim is met, and -1 if it has failed.
    SecondAim,
    Defeat,
    Victory,
}

/// What a plan changes about one stake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub stake: Stake,
    /// The stake's amount without the plan, and with it.
    pub before: f32,
    pub after: f32,
    /// What adds most to the harm to a hull, or makes a wreck.
    pub cause: Option<Cause>,
    /// What the change is worth to the team, in hulls of a middling ship.
    pub gain: f32,
}

/// What one team stands to gain and lose in the turns that follow a state.
#[derive(Clone, Copy)]
pub struct Stakes<'a> {
    pub team: TeamId,
    pub start: &'a Snapshot,
    pub scenario: &'a Scenario,
}

impl Stake {
    /// The ship or fort whose harm this is.
    pub fn victim(self) -> Option<Thing> {
        match self {
            Self::Rigging(thing) | Self::Crew(thing) | Self::Hull(thing) | Self::Wreck(thing) => {
                Some(thing)
            }
            Self::LosingFight(ship) | Self::Capture(ship) => Some(ship.into()),
            _ => None,
        }
    }

    /// Whether the stake is the end of a ship or fort, and no mere harm to it.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::Wreck(_) | Self::LosingFight(_) | Self::Capture(_))
    }
}

impl Stakes<'_> {
    /// Everything in which the forecast `after` a change of plan differs from that `before` it.
    pub fn effects(self, before: &Forecast, after: &Forecast) -> Vec<Effect> {
        let mut effects = Vec::new();
        for stake in self.all([before, after]) {
            let [old, new] = [before, after].map(|forecast| self.amount(stake, forecast));
            if old != new {
                let cause = cause(stake, before, after);
                let gain = (new - old) * self.worth(stake);
                effects.push(Effect { stake, before: old, after: new, cause, gain });
            }
        }
        effects
    }

    fn all(self, forecasts: [&Forecast; 2]) -> Vec<Stake> {
        let mut stakes = vec![Stake::Victory, Stake::Defeat];
        if self.team == SecondAim::TEAM {
            stakes.push(Stake::SecondAim);
        }
        stakes.extend(self.scenario.fleets().map(Stake::ZoneHeld));
        for thing in self.scenario.things().filter(|&thing| self.scenario.is_armed(thing)) {
            let harms = [Stake::Rigging, Stake::Crew, Stake::Hull, Stake::Wreck];
            stakes.extend(harms.map(|stake| stake(thing)));
        }
        for id in self.scenario.ship_ids() {
            stakes.extend([Stake::LosingFight(id), Stake::Capture(id)]);
            if self.start.ship(id).is_fighting() && self.start.is_bound_for_zone(id, self.scenario)
            {
                stakes.push(Stake::DistanceToGoal(id));
            }
        }
        for event in forecasts.iter().flat_map(|forecast| &forecast.events) {
            stakes.extend(fouling(event.what));
        }
        stakes.sort();
        stakes.dedup();
        stakes
    }

    fn amount(self, stake: Stake, forecast: &Forecast) -> f32 {
        let end = forecast.end();
        let outcome = end.outcome();
        let events = || forecast.events.iter().map(|event| event.what);
        match stake {
            Stake::Rigging(thing) => forecast.loss(thing).toll.rigging,
            Stake::Crew(thing) => forecast.loss(thing).toll.crew,
            Stake::Fouling(_) => events().any(|what| fouling(what) == Some(stake)).into(),
            Stake::Hull(thing) => forecast.loss(thing).total(),
            Stake::Wreck(thing) => forecast.loss(thing).wrecked.into(),
            Stake::LosingFight(id) => {
                end.prospects(self.scenario).iter().any(|fight| fight.loser == id).into()
            }
            Stake::Capture(id) => forecast.loss(id.into()).captured.into(),
            Stake::DistanceToGoal(id) => self.scenario.zone().map_or(0.0, |zone| {
                (end.ship(id).motion.position.distance(zone.centre) - zone.radius).max(0.0)
            }),
            Stake::ZoneHeld(team) => {
                events().filter(|&what| what == EventKind::ZoneHeld { team }).count() as f32
            }
            Stake::SecondAim => match end.second_aim(self.scenario) {
                Some(AimState::Met) => 1.0,
                Some(AimState::Failed) => -1.0,
                Some(AimState::Open) | None => 0.0,
            },
            Stake::Defeat => outcome.is_some_and(|end| end.winner != Some(self.team)).into(),
            Stake::Victory => outcome.is_some_and(|end| end.winner == Some(self.team)).into(),
        }
    }

    /// What each unit of a stake is worth to the team.
    fn worth(self, stake: Stake) -> f32 {
        // A ship that must be taken whole is no better for being hurt.
        let prize = self.scenario.prize_for(self.team).map(Thing::Ship);
        match stake {
            Stake::Hull(thing) if Some(thing) == prize => 0.0,
            Stake::Rigging(thing) | Stake::Crew(thing) => 0.35 * self.worth_of_harm(thing),
            Stake::Fouling([first, second]) => {
                0.15 * (self.worth_of_harm(first.into()) + self.worth_of_harm(second.into()))
            }
            Stake::Hull(thing) => self.worth_of_harm(thing),
            Stake::Wreck(thing) => 0.5 * self.worth_of_harm(thing),
            Stake::LosingFight(id) => self.worth_of_harm(id.into()),
            Stake::Capture(id) => 1.5 * self.worth_of_harm(id.into()),
            Stake::DistanceToGoal(id) => {
                let is_a_race = matches!(self.scenario.goal, Some(Goal::Reach { .. }));
                let per_metre = if is_a_race { 0.005 } else { 0.002 };
                per_metre * self.worth_of_harm(id.into()).signum()
            }
            Stake::ZoneHeld(team) if team == self.team => 0.4,
            Stake::ZoneHeld(_) => -0.4,
            Stake::SecondAim => 0.5,
            Stake::Defeat => -10.0,
            Stake::Victory => 5.0,
        }
    }

    /// What it is worth to the team that a thing loses its whole hull. For its own, that is negative.
    fn worth_of_harm(self, thing: Thing) -> f32 {
        let scenario = self.scenario;
        let strengths: f32 = scenario.ships.iter().map(|ship| ship.class.strength).sum();
        let size =
            scenario.strength(thing).unwrap_or(0.0) * scenario.ships.len() as f32 / strengths;
        let is_the_point = scenario.starred() == Some(thing);
        let worth = if is_the_point { 2.0 * size.max(1.0) } else { size };
        if self.start.team_of(thing, scenario) == Some(self.team) { -worth } else { worth }
    }
}

fn cause(stake: Stake, before: &Forecast, after: &Forecast) -> Option<Cause> {
    match stake {
        Stake::Hull(thing) => {
            let earlier = before.harmers(thing);
            let increase = |&(cause, share): &(Cause, f32)| {
                let known = earlier.iter().find(|(known, _)| *known == cause);
                share - known.map_or(0.0, |&(_, share)| share)
            };
            let harmers = after.harmers(thing).into_iter();
            Some(harmers.max_by(|a, b| increase(a).total_cmp(&increase(b)))?.0)
        }
        Stake::Wreck(wreck) => after.events.iter().find_map(|event| match event.what {
            EventKind::Wrecked { thing, cause } if thing == wreck => cause,
            _ => None,
        }),
        _ => None,
    }
}

fn fouling(what: EventKind) -> Option<Stake> {
    let EventKind::Fouled { between: [a, b], .. } = what else { return None };
    Some(Stake::Fouling([a.min(b), a.max(b)]))
}
