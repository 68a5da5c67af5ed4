//! When turns may be played on without asking the player.

use super::notice::Halt;
use crate::game::Game;
use crate::scenario::{ShipId, TeamId, Thing};
use crate::sim::{Course, Event};

/// Metres that two ships can close in a turn.
const CLOSING: f32 = 90.0;

/// The first event that involves a ship. Ice may grind on ice all day.
pub fn first_notable_event(events: &[Event]) -> Option<Event> {
    events.iter().find(|event| event.what.involves_a_ship()).cloned()
}

impl Game {
    /// Whether a ship has just entered the battle, or one of a team's has just reached her mark or
    /// is nearly in range of an enemy.
    pub fn call_for_orders(&self, team: TeamId) -> Option<Halt> {
        let now = self.snapshot();
        let before = &self.after(self.turns_played().saturating_sub(1)).snapshot;
        let has_joined = |&id: &ShipId| now.is_at_sea(id) && !before.is_at_sea(id);
        if let Some(ship) = self.scenario().ship_ids().find(has_joined) {
            return Some(Halt::Joined(ship));
        }
        for ours in now.fleet(team, self.scenario()).filter(|&id| now.ship(id).is_fighting()) {
            if self.has_just_arrived(ours) {
                return Some(Halt::Arrived(ours));
            }
            if let Some(theirs) = self.enemy_near(ours, team) {
                return Some(Halt::EnemyNear { ours, theirs });
            }
        }
        None
    }

    fn has_just_arrived(&self, id: ShipId) -> bool {
        let ship = self.snapshot().ship(id);
        let Some(Course::SailTo { point, .. }) = ship.helm.course else { return false };
        let before = self.after(self.turns_played().saturating_sub(1)).snapshot.ship(id);
        let has_moved = before.motion.position.distance(ship.motion.position) > 1.0;
        has_moved && point.distance(ship.motion.position) < self.scenario().ship(id).class.length
    }

    fn enemy_near(&self, id: ShipId, team: TeamId) -> Option<Thing> {
        let scenario = self.scenario();
        let now = self.snapshot();
        let position = now.ship(id).motion.position;
        let reach = scenario.ship(id).class.range + CLOSING;
        let enemies = now.fighting(scenario).filter(|&(_, theirs)| theirs != team);
        enemies
            .map(|(enemy, _)| enemy)
            .find(|&enemy| now.motion(enemy, scenario).position.distance(position) < reach)
    }
}
