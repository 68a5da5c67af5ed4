//! One team's planning of the coming turn: which ships are selected, their orders, guesses at the
//! enemy's, and the preview of it all.

use super::upset::{Comparison, Upset};
use crate::game::Game;
use crate::geometry::{Heading, Pose, Vec2};
use crate::predict::{Forecast, Outlook, Preview};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Fire, Order, Orders, ShipOrders, Snapshot, Stage, Tick, TurnLog};
use crate::text::limits;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Metres from her forecast at which an enemy is pointed out.
const SURPRISE: f32 = 10.0;

pub struct Planner {
    pub team: TeamId,
    pub preview: Preview,
    pub(super) stage: Arc<Stage>,
    /// The sea as the team sees it, so that nothing here can use another's secret orders.
    pub(super) seen: Snapshot,
    /// Each ship's standing course, as far as the team knows it.
    courses: Vec<Option<Course>>,
    /// Whether the enemy's standing orders are known, as they are in a duel.
    pub sees_played_orders: bool,
    /// The teams that have neither a person nor a captain to think for them.
    pub(super) steady: Vec<TeamId>,
    /// If the selected ship is an enemy whose orders are sealed, orders for her are guesses.
    selected: ShipId,
    /// The other ships that take the same orders as the selected one, who is never among them.
    company: BTreeSet<ShipId>,
    /// Entries for other teams' ships are guesses. They are previewed, and never played.
    pub(super) draft: Orders,
    pub(super) tried: Option<TriedOrder>,
    /// These drafts can be undone back to, or redone.
    history: Vec<Orders>,
    /// The draft that was last settled has this place in the history.
    settled: usize,
}

/// An order that is being pointed at. It is previewed with the draft, and never played.
pub struct TriedOrder {
    pub order: Order,
    /// The courses that would be given with it, as far as they are known.
    pub(super) courses: Orders,
}

/// Which way to go through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

impl Planner {
    /// Starts from those of `orders` that are for this team. Guns that were silenced by a broadside
    /// laid by hand fire at will again.
    pub fn new(game: &Game, team: TeamId, orders: &Orders) -> Self {
        let scenario = game.scenario();
        let mut seen = game.planning_view(team);
        // A duellist can see an enemy's spent broadside, whose owner's planner will have her fire at will again.
        for id in scenario.ship_ids() {
            if seen.is_sealed_from(id, team, scenario) && seen.ship(id).fire == Fire::Spent {
                seen.ships[id.0].fire = Fire::Auto;
            }
        }
        let mut draft = seen.orders_to_resume_fire().only(team, &seen, scenario);
        draft.amend(&orders.only(team, &seen, scenario));

        Self {
            team,
            preview: Preview::new(&game.stage, &seen, draft.known_to(team, &seen, scenario)),
            stage: game.stage.clone(),
            selected: seen
                .fleet(team, scenario)
                .min_by_key(|&id| !seen.ship(id).is_fighting())
                .unwrap_or(ShipId(0)),
            courses: seen.ships.iter().map(|ship| ship.helm.whole_course()).collect(),
            sees_played_orders: game.duel.is_some(),
            steady: game.computer.iter().flat_map(|computer| computer.steady.clone()).collect(),
            company: BTreeSet::new(),
            history: vec![draft.clone()],
            settled: 0,
            draft,
            seen,
            tried: None,
        }
    }

    /// Begins another plan. The team keeps a selection of its own ships that are still in the fight.
    pub fn renew(&mut self, game: &Game, team: TeamId, orders: &Orders) {
        let old = std::mem::replace(self, Self::new(game, team, orders));
        let was_ours = old.team == team && self.is_ours(old.selected);
        if was_ours && self.seen.ship(old.selected).is_fighting() {
            self.company =
                self.fleet_in_the_fight().filter(|id| old.company.contains(id)).collect();
            self.selected = old.selected;
        }
    }

    pub fn selected(&self) -> ShipId {
        self.selected
    }

    /// A ship that has yet to arrive cannot be selected.
    pub fn select(&mut self, ship: ShipId) {
        if self.seen.is_at_sea(ship) {
            self.selected = ship;
        }
        self.company.clear();
    }

    /// Selects the next ship in the fight for which `is_wanted` holds.
    pub fn select_next(&mut self, direction: Direction, is_wanted: impl Fn(&Self, ShipId) -> bool) {
        let is_eligible = |id| id == self.selected || self.seen.ship(id).is_fighting();
        let all = self.stage.scenario.ship_ids();
        let ships: Vec<_> = all.filter(|&id| is_wanted(self, id) && is_eligible(id)).collect();
        let next = match (ships.iter().position(|&id| id == self.selected), direction) {
            (Some(place), Direction::Forwards) => ships[(place + 1) % ships.len()],
            (Some(place), Direction::Backwards) => ships[(place + ships.len() - 1) % ships.len()],
            (None, _) => ships.first().copied().unwrap_or(self.selected),
        };
        self.select(next);
    }

    pub fn has_new_course(&self, ship: ShipId) -> bool {
        self.draft.course(ship).is_some()
    }

    /// Our ships that are at sea, and have neither been wrecked nor struck.
    pub fn fleet_in_the_fight(&self) -> impl Iterator<Item = ShipId> + '_ {
        let fleet = self.seen.fleet(self.team, &self.stage.scenario);
        fleet.filter(|&id| self.seen.ship(id).is_fighting())
    }

    /// Adds one of our ships to those that take the same orders, or takes her out. Any other is selected.
    pub fn toggle_company(&mut self, ship: ShipId) {
        if !(self.is_ours(ship) && self.is_ours(self.selected)) {
            self.select(ship);
        } else if self.company.contains(&ship) {
            self.company.remove(&ship);
        } else if ship != self.selected && self.seen.ship(ship).is_fighting() {
            self.company.insert(ship);
        }
    }

    /// Has the whole fleet take the same orders, or only the selected ship again.
    pub fn toggle_fleet(&mut self) {
        if self.company.is_empty() && self.is_ours(self.selected) {
            self.company = self.fleet_in_the_fight().filter(|&id| id != self.selected).collect();
        } else {
            self.company.clear();
        }
    }

    pub fn has_company(&self) -> bool {
        !self.company.is_empty()
    }

    /// The selected ship, and any others that take the same orders.
    pub fn commanded(&self) -> impl Iterator<Item = ShipId> + '_ {
        [self.selected].into_iter().chain(self.company.iter().copied())
    }

    pub fn is_ours(&self, ship: ShipId) -> bool {
        self.seen.owner(ship, &self.stage.scenario) == self.team
    }

    /// Whether her orders are a secret, which the player may guess at.
    pub fn is_sealed(&self, ship: ShipId) -> bool {
        self.seen.is_sealed_from(ship, self.team, &self.stage.scenario)
    }

    /// Whether every enemy's orders are open, so that the forecast is the future.
    pub fn is_foreseen(&self) -> bool {
        self.seen.is_foreseen_by(self.team, &self.stage.scenario)
    }

    pub fn is_guessed(&self, ship: ShipId) -> bool {
        !self.is_ours(ship) && self.draft.of(ship).iter().next().is_some()
    }

    pub fn has_guesses(&self) -> bool {
        self.stage.scenario.ship_ids().any(|id| self.is_guessed(id))
    }

    /// The orders to be played, which are without the guesses.
    pub fn orders(&self) -> Orders {
        self.draft.only(self.team, &self.seen, &self.stage.scenario)
    }

    /// Everyone's orders, as the preview assumes them.
    pub fn assumed(&self) -> Orders {
        let Some(tried) = &self.tried else { return self.planned() };
        let mut assumed = self.with_order(self.planned(), &tried.order);
        assumed.amend(&tried.courses);
        assumed
    }

    /// The assumed orders, without one that is only being tried.
    pub(super) fn planned(&self) -> Orders {
        let mut planned = self.draft.known_to(self.team, &self.seen, &self.stage.scenario);
        planned.amend(&self.draft);
        planned
    }

    /// A ship's orders for this turn: those that she has fixed in the open, or else the draft's.
    pub(super) fn new_orders(&self, ship: ShipId) -> &ShipOrders {
        let fixed = self.seen.open.turns(self.seen.owner(ship, &self.stage.scenario));
        fixed.first().map_or(self.draft.of(ship), |orders| orders.of(ship))
    }

    /// The forecast, if it is for the orders as they stand.
    pub fn whole_forecast(&self) -> Option<&Forecast> {
        if self.preview.is_complete() { self.preview.forecast() } else { None }
    }

    pub fn outlook(&self) -> Outlook {
        Outlook::new(&self.stage, &self.seen, self.assumed())
    }

    /// A ship's new, fixed or guessed course, or else her standing one if that is known.
    pub fn course(&self, ship: ShipId) -> Option<&Course> {
        self.new_orders(ship).course().or(self.courses[ship.0].as_ref())
    }

    /// A ship's new or standing order for her guns, as far as it is known or guessed.
    pub fn fire(&self, ship: ShipId) -> Fire {
        self.new_orders(ship).fire().unwrap_or(self.seen.ship(ship).fire)
    }

    /// The selected ship's waypoints, then her mark.
    pub fn stops(&self) -> Vec<Vec2> {
        self.course(self.selected).map(Course::stops).unwrap_or_default()
    }

    /// The heading that the selected ship is to steer. She has none while she lies at her mark or at anchor.
    pub fn ordered_heading(&self) -> Option<Heading> {
        if self.is_at_anchor() && self.has(&Order::Anchor(true)) {
            return None;
        }
        if let Some(Course::Steer(heading)) = self.course(self.selected()) {
            return Some(*heading);
        }
        let pose = self.pose();
        let Some(&stop) = self.stops().first() else { return Some(pose.heading()) };
        let length = self.stage.scenario.ship(self.selected()).class.length;
        let is_there = stop.distance(pose.position) <= length / 2.0;
        if is_there { None } else { Some(Heading::along(stop - pose.position)) }
    }

    /// Where the selected ship is.
    pub fn pose(&self) -> Pose {
        self.seen.ship(self.selected).motion.pose()
    }

    /// Where her forecast ends.
    pub fn ghost(&self) -> Pose {
        self.preview
            .forecast()
            .map_or(self.pose(), |forecast| forecast.first().tracks.pose(self.selected, Tick::LAST))
    }

    /// Adds a course for every commanded ship. They keep their stations on the selected one.
    pub fn with_course(&self, mut orders: Orders, course: &Course) -> Orders {
        for id in self.commanded() {
            let mut course = course.clone();
            if let Course::SailTo { point, via } = &mut course {
                let station = self.seen.ship(id).motion.position - self.pose().position;
                for stop in via.iter_mut().chain([point]) {
                    *stop += station;
                }
            }
            orders.set_course(id, course);
        }
        orders
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Orders)) {
        change(&mut self.draft);
        self.request_preview();
    }

    pub(super) fn request_preview(&mut self) {
        self.preview.request(self.assumed());
    }

    pub fn give_course(&mut self, course: &Course) {
        self.draft = self.with_course(self.draft.clone(), course);
        self.request_preview();
    }

    /// The last stop is her mark. With none, nothing changes.
    pub fn order_stops(&mut self, mut via: Vec<Vec2>) {
        if let Some(point) = via.pop() {
            via.truncate(limits::WAYPOINTS);
            self.give_course(&Course::SailTo { point, via });
        }
    }

    pub fn remove_stop(&mut self, index: usize) {
        let mut stops = self.stops();
        if index < stops.len() {
            stops.remove(index);
        }
        self.order_stops(stops);
    }

    /// Steers so many degrees to starboard of where she is bound.
    pub fn nudge(&mut self, degrees: f32) {
        let heading = match self.course(self.selected) {
            Some(Course::Steer(heading)) => *heading,
            _ => {
                // The same key must give the same heading, however far the forecast has got.
                self.complete_forecast();
                self.ghost().heading().rounded()
            }
        };
        self.give_course(&Course::Steer(heading.turned(degrees)));
    }

    pub fn clear_guesses(&mut self) {
        self.draft = self.orders();
        self.request_preview();
    }

    /// Makes the changes since the last call one step to undo.
    pub fn settle(&mut self) {
        if self.has_unsettled_changes() {
            self.history.truncate(self.settled + 1);
            self.history.push(self.draft.clone());
            self.settled += 1;
        }
    }

    pub fn has_unsettled_changes(&self) -> bool {
        self.history[self.settled] != self.draft
    }

    pub fn can_undo(&self) -> bool {
        self.settled > 0
    }

    pub fn can_redo(&self) -> bool {
        self.settled + 1 < self.history.len()
    }

    /// Undoes a step, or redoes one.
    pub fn step(&mut self, direction: Direction) {
        self.settle();
        self.settled = match direction {
            Direction::Backwards => self.settled.saturating_sub(1),
            Direction::Forwards => (self.settled + 1).min(self.history.len() - 1),
        };
        self.draft = self.history[self.settled].clone();
        self.request_preview();
    }

    /// Finishes the forecast for the orders as they stand, except in a crowd, where that would stall
    /// the window.
    pub fn complete_forecast(&mut self) {
        self.try_out(None);
        if !self.preview.is_crowded() {
            self.preview.catch_up();
        }
    }

    /// What most defied this plan in the turn that was played with it. Open orders defy none.
    pub fn upset(&self, played: &TurnLog) -> Option<Upset> {
        if self.is_foreseen() {
            return None;
        }
        let forecast = self.whole_forecast()?;
        let scenario = &self.stage.scenario;
        Comparison { team: self.team, start: &self.seen, forecast, played, scenario }.worst_upset()
    }

    /// The enemies that ended the turn some way from where the preview had them, and where that was.
    pub fn surprises(&self, end: &Snapshot) -> Vec<(ShipId, Pose)> {
        let Some(forecast) = self.preview.forecast() else { return Vec::new() };
        let enemies = self
            .stage
            .scenario
            .ship_ids()
            .filter(|&id| self.is_sealed(id) && end.ship(id).is_fighting());
        let foreseen = enemies.map(|id| (id, forecast.first().tracks.pose(id, Tick::LAST)));
        foreseen
            .filter(|&(id, pose)| pose.position.distance(end.ship(id).motion.position) > SURPRISE)
            .collect()
    }
}
