//! When turns may be played on without asking the player.

use super::notice::Halt;
use crate::game::Game;
use crate::geometry::Vec2;
use crate::scenario::TeamId;
use crate::sim::{Course, Event};

/// The first event that involves a ship. Ice may grind on ice all day.
pub fn first_notable_event(events: &[Event]) -> Option<Event> {
    events.iter().find(|event| event.what.involves_a_ship()).cloned()
}

impl Game {
    /// Whether one of a team's ships has just reached her mark, or will soon be in range of an enemy.
    pub fn call_for_orders(&self, team: TeamId) -> Option<Halt> {
        /// Metres that two ships can close in a turn.
        const CLOSING: f32 = 90.0;
        let (scenario, now) = (self.scenario(), self.snapshot());
        let before = &self.after(self.turns_played().saturating_sub(1)).snapshot;
        now.fleet(team, scenario).filter(|&id| now.ship(id).is_fighting()).find_map(|id| {
            let [was, is] = [before, now].map(|state| state.ship(id).motion.position);
            let class = &scenario.ship(id).class;
            let is_at = |point: Vec2| point.distance(is) < class.length && was.distance(is) > 1.0;
            let is_near =
                |enemy| now.motion(enemy, scenario).position.distance(is) < class.range + CLOSING;
            if matches!(now.ship(id).helm.course, Some(Course::SailTo { point, .. }) if is_at(point)) {
                return Some(Halt::Arrived(id));
            }
            let near = now.fighting(scenario).find(|&(other, theirs)| theirs != team && is_near(other));
            near.map(|(theirs, _)| Halt::EnemyNear { ours: id, theirs })
        })
    }
}
