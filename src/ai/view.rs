//! What one team knows as it plans: the sea as a player sees it, and where it wants to be.

use super::named_captain::Hunt;
use super::recent_turns::RecentTurns;
use super::rule_of_thumb::WAY_ROOM;
use super::sight::ships_in_sight;
use super::tuning::{Stance, Weights};
use crate::geometry::{CostField, Motion, Vec2, Waterways, angle_between};
use crate::scenario::{Goal, Scenario, ShipId, TeamId, Thing};
use crate::sim::{ShipState, Snapshot, Stage};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A way crosses land if it goes so many metres in. One that only starts or ends by the shore does not.
const INLAND: f32 = 3.0;
/// Metres that two ships may close in a turn.
pub const CLOSING: f32 = 110.0;
/// The [`movement`] in a turn below which a ship has lain still.
pub const STILL: f32 = 0.25;

pub struct TeamView<'a> {
    pub stage: &'a Arc<Stage>,
    pub waterways: &'a Waterways,
    pub team: TeamId,
    pub stance: Stance,
    pub weights: &'static Weights,
    /// The snapshot, without the other teams' sealed orders.
    pub now: Snapshot,
    /// The earlier states, the oldest first. They too are without those orders.
    pub past: Vec<Snapshot>,
    /// Our ships that are still in the fight.
    pub fleet: Vec<ShipId>,
    /// The way to the enemy, if there is one.
    pub to_enemy: Option<CostField<'a>>,
    /// The way to the map's goal, if it is ours to sail for.
    to_goal: Option<CostField<'a>>,
    /// The number of turns in a row, up to now, in which no ship lost hull or men.
    pub quiet_turns: usize,
    /// Our ships that a mortar may shell, and that land keeps from every enemy.
    pub cut_off: Vec<ShipId>,
    /// What each of our named captains is after.
    pub hunts: Vec<Hunt<'a>>,
}

impl<'a> TeamView<'a> {
    /// `is_open` says whether the team's own orders are open.
    pub fn new(
        known: &'a RecentTurns,
        waterways: &'a Waterways,
        team: TeamId,
        is_open: bool,
    ) -> Self {
        let scenario = &*known.stage.scenario;
        let in_sight = ships_in_sight(team, known.now(), scenario);
        let mut past = Vec::new();
        for state in &known.states {
            let mut seen = state.seen_by(team, scenario);
            seen.keep_only(&in_sight);
            past.push(seen);
        }
        let quiet_turns = quiet_turns(&past, &in_sight);
        let stance = if is_open {
            Stance::Open
        } else if reads_every_enemy(team, &past[past.len() - 1], scenario) {
            Stance::Reading
        } else {
            Stance::Guessing
        };
        Self::of_states(&known.stage, waterways, team, stance, past, quiet_turns)
    }

    /// The view that she would have, if the coming turn ended in `next`.
    pub fn after(&self, next: Snapshot) -> Self {
        let mut states = self.past.clone();
        states.extend([self.now.clone(), next]);
        Self::of_states(
            self.stage,
            self.waterways,
            self.team,
            self.stance,
            states,
            self.quiet_turns,
        )
    }

    /// The last of the states is the present.
    fn of_states(
        stage: &'a Arc<Stage>,
        waterways: &'a Waterways,
        team: TeamId,
        stance: Stance,
        mut past: Vec<Snapshot>,
        quiet_turns: usize,
    ) -> Self {
        let scenario = &*stage.scenario;
        let now = past.pop().expect("the recent turns end with the present");
        let fleet: Vec<_> =
            now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()).collect();
        let has_a_goal = fleet.iter().any(|&id| now.is_bound_for_zone(id, scenario));
        let to_goal = match scenario.zone() {
            Some(zone) if has_a_goal => Some(waterways.cost_field([(zone.centre, 0.0)], WAY_ROOM)),
            _ => None,
        };
        let mut view = Self {
            hunts: Vec::new(),
            to_enemy: None,
            cut_off: Vec::new(),
            to_goal,
            stage,
            waterways,
            team,
            stance,
            weights: stance.weights(),
            now,
            past,
            fleet,
            quiet_turns,
        };
        view.hunts = view.hunts_in(&view.now);
        view.to_enemy = view.find_way_to_enemy();
        view.cut_off = view.find_cut_off_ships();
        view
    }

    pub fn scenario(&self) -> &'a Scenario {
        &self.stage.scenario
    }

    /// What each of our named captains would be after in this state.
    pub fn hunts_in(&self, state: &Snapshot) -> Vec<Hunt<'a>> {
        let hunt = |&id: &ShipId| Hunt::of(id, state, self.scenario(), self.waterways);
        self.fleet.iter().filter_map(hunt).collect()
    }

    pub fn hunt(&self, id: ShipId) -> Option<&Hunt<'a>> {
        self.hunts.iter().find(|hunt| hunt.ship == id)
    }

    pub fn enemies(&self) -> impl Iterator<Item = ShipId> + '_ {
        let is_enemy = |&id: &ShipId| {
            self.now.owner(id, self.scenario()) != self.team && self.now.ship(id).is_fighting()
        };
        self.scenario().ship_ids().filter(is_enemy)
    }

    /// The enemies that this ship may trade shot with in the next two turns.
    pub fn enemies_near(&self, id: ShipId) -> impl Iterator<Item = Thing> + '_ {
        let scenario = self.scenario();
        let place = |thing| self.now.motion(thing, scenario).position;
        let foes = self.now.fighting(scenario).filter(|&(_, team)| team != self.team);
        let reach = scenario.ship(id).class.range + CLOSING;
        foes.map(|(foe, _)| foe).filter(move |&foe| place(foe).distance(place(id.into())) < reach)
    }

    pub fn is_in_action(&self, id: ShipId) -> bool {
        self.enemies_near(id).next().is_some()
    }

    /// The number of turns in a row, up to now, in which she neither went anywhere nor had a gun to
    /// reload.
    pub fn idle_turns(&self, id: ShipId) -> usize {
        let states: Vec<&ShipState> =
            self.past.iter().chain([&self.now]).map(|state| state.ship(id)).collect();
        let turns = states.array_windows().rev();
        let idle = turns.take_while(|[before, after]| {
            movement(before.motion, after.motion) < STILL && !after.condition.is_reloading()
        });
        idle.count()
    }

    /// The way to the goal, if this ship is one that can win by it.
    pub fn way_to_goal(&self, id: ShipId) -> Option<&CostField<'a>> {
        if self.now.is_bound_for_zone(id, self.scenario()) { self.to_goal.as_ref() } else { None }
    }

    /// The next point on this ship's way to the goal, or else to the enemy.
    pub fn next_waypoint(&self, id: ShipId) -> Option<Vec2> {
        let way = self.way_to_goal(id).or(self.to_enemy.as_ref())?;
        Some(way.lead(self.now.ship(id).motion.position, WAY_ROOM))
    }

    /// A ship that has a mortar of her own can answer one, and a ship with a goal has her own business.
    fn find_cut_off_ships(&self) -> Vec<ShipId> {
        let has_mortar = |id| self.scenario().ship(id).class.mortar.is_some();
        let Some(to_enemy) = &self.to_enemy else { return Vec::new() };
        if !self.enemies().any(has_mortar) {
            return Vec::new();
        }
        let is_cut_off = |&id: &ShipId| {
            let mut way = to_enemy.way(self.now.ship(id).motion.position);
            !has_mortar(id)
                && self.way_to_goal(id).is_none()
                && way.any(|point| self.waterways.clearance(point) < -INLAND)
        };
        self.fleet.iter().copied().filter(is_cut_off).collect()
    }

    /// A sound ship counts as further off than a hurt one, or one that the goal is about.
    fn find_way_to_enemy(&self) -> Option<CostField<'a>> {
        let handicap_metres = |id| {
            let for_no_key = if is_key(id, &self.now, self.scenario()) { 0.0 } else { 100.0 };
            for_no_key + 60.0 * self.now.ship(id).condition.hull()
        };
        let least = self.enemies().map(handicap_metres).reduce(f32::min)?;
        let goals =
            self.enemies().map(|id| (self.place_to_head_off(id), handicap_metres(id) - least));
        Some(self.waterways.cost_field(goals, WAY_ROOM))
    }

    /// The longer an enemy will take to reach, the further ahead of her this place is.
    fn place_to_head_off(&self, enemy: ShipId) -> Vec2 {
        let scenario = self.scenario();
        let Motion { position, velocity, .. } = self.now.ship(enemy).motion;
        let seconds_to_reach = |&ours: &ShipId| {
            let offset = position - self.now.ship(ours).motion.position;
            let oncoming_speed = -velocity.dot(offset.normalize_or_zero()).min(0.0);
            offset.length() / (scenario.ship(ours).class.speed + 2.0 * oncoming_speed)
        };
        let soonest = self.fleet.iter().map(seconds_to_reach).fold(f32::MAX, f32::min);
        let least_seconds = if is_runner(enemy, &self.now, scenario) { 5.0 } else { 2.0 };
        let seconds = (soonest / 2.0).clamp(least_seconds, 10.0);
        // She will not sail over land, so nearer places are tried too.
        for share in [1.0, 0.6, 0.3] {
            let place = position + velocity * seconds * share;
            if self.waterways.is_clear(position, place, 0.0) {
                return place;
            }
        }
        position
    }
}

/// Whether there is an open enemy, and none with sealed orders.
fn reads_every_enemy(team: TeamId, now: &Snapshot, scenario: &Scenario) -> bool {
    now.open.teams().any(|open| open != team) && now.is_foreseen_by(team, scenario)
}

/// Counts back from the last state, for as long as these ships lost next to no hull or men.
fn quiet_turns(states: &[Snapshot], ships: &BTreeSet<ShipId>) -> usize {
    let losses = |state: &Snapshot| {
        let conditions = ships.iter().map(|&id| state.ship(id).condition);
        conditions.map(|condition| condition.hull_lost + condition.crew_lost).sum::<f32>()
    };
    let turns = states.array_windows().rev();
    turns.take_while(|[before, after]| losses(after) < losses(before) + 0.02).count()
}

/// How much a ship has moved: 0 if she lay still, and 1 if she went 30 m or turned 60°.
pub fn movement(from: Motion, to: Motion) -> f32 {
    let turned = angle_between(from.heading.direction(), to.heading.direction()).abs();
    (from.position.distance(to.position) / 30.0 + turned.to_degrees() / 60.0).min(1.0)
}

/// Whether a ship wins by reaching a place.
pub fn is_runner(id: ShipId, state: &Snapshot, scenario: &Scenario) -> bool {
    matches!(scenario.goal, Some(Goal::Reach { .. })) && state.is_bound_for_zone(id, scenario)
}

/// Whether the map's goal is about this ship.
pub fn is_key(id: ShipId, state: &Snapshot, scenario: &Scenario) -> bool {
    is_runner(id, state, scenario)
        || scenario.goal.is_some_and(|goal| goal.quarry() == Some(id.into()))
}
