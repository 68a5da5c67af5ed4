//! When guns fire, and the shot that leaves them.

use super::aiming::Combatant;
use super::condition::Side;
use super::events::EventKind;
use super::gunners::{AimPoint, Gunners, NARROW_FAN};
use super::order::Fire;
use super::shot::{Shot, Trajectory};
use super::skimming::skims;
use super::turn::Turn;
use crate::geometry::{Heading, Vec2};
use crate::scenario::{ShipId, TeamId, Thing};

/// Gunners look for a target once in this many ticks.
const LOOK_EVERY: u16 = 6;

impl Turn {
    pub(super) fn fire_guns(&mut self) {
        if self.now().0 % LOOK_EVERY != 1 || !self.could_anyone_fire() {
            return;
        }
        let combatants = self.combatants();
        let at_peace = combatants.iter().all(|other| other.team == combatants[0].team);
        for &Combatant { thing, team, .. } in &combatants {
            let ship = thing.ship();
            let order = ship.map_or(Fire::Auto, |id| self.state.ship(id).fire);
            match (order, ship) {
                (Fire::Auto, _) if !at_peace => self.fire_at_will(thing, team, &combatants),
                (Fire::At(point), Some(id)) => self.fire_at_point(id, team, point),
                _ => {}
            }
        }
    }

    fn could_anyone_fire(&self) -> bool {
        self.stage.scenario.teams.len() > 1
            || self.state.ships.iter().any(|ship| matches!(ship.fire, Fire::At(_)))
    }

    /// Fires one broadside, if a loaded side bears on the point.
    fn fire_at_point(&mut self, id: ShipId, team: TeamId, point: Vec2) {
        for side in Side::ALL {
            if let Some(gunners) = self.gunners(id.into(), team, side)
                && gunners.can_bear_on(point)
            {
                self.state.ships[id.0].fire = Fire::Spent;
                let aim = AimPoint { point, target: None, height: 0.0, fan: NARROW_FAN };
                self.broadside(&gunners, aim);
                return;
            }
        }
    }

    fn fire_at_will(&mut self, by: Thing, team: TeamId, combatants: &[Combatant]) {
        for side in Side::ALL {
            if let Some(gunners) = self.gunners(by, team, side)
                && let Some(aim) = self.best_target(&gunners, combatants)
            {
                self.broadside(&gunners, aim);
            }
        }
    }

    fn broadside(&mut self, gunners: &Gunners, AimPoint { point, target, height, fan }: AimPoint) {
        /// Guns cannot be laid closer than this many metres.
        const POINT_BLANK: f32 = 12.0;
        let Gunners { by, side, pose, battery, load, .. } = *gunners;
        let rules = &self.stage.scenario.rules.battle;
        let Some(condition) = self.state.condition_mut(by) else { return };
        let reload = if condition.quick > 0 { battery.reload / 2.0 } else { battery.reload };
        *condition.reloading_mut(side) =
            condition.ticks_for(reload, &self.stage.scenario.rules.choices);
        condition.quick = condition.quick.saturating_sub(1);
        condition.last_fired = load;
        let guns = condition.guns(side, battery);

        let bearing = Heading::along(point - pose.position);
        let distance = point.distance(pose.position).min(battery.range).max(POINT_BLANK);
        let row = if side == Side::Bow { -pose.starboard() } else { pose.forward };
        // The row's positive end lies to the right of a port gun's aim, and to the left of any other.
        let fan_sign = if side == Side::Port { 1.0 } else { -1.0 };
        // A fort stands above the water, where no skipping shot would find it.
        let is_skimmed =
            skims(by, load, &self.stage.scenario) && !matches!(target, Some(Thing::Body(_)));
        let first_shot = self.state.shots_fired.wrapping_add(1);
        for gun in 0..guns {
            // A gun's place runs from -1 to 1 along the row, whose ends fan outwards.
            let place =
                if guns == 1 { 0.0 } else { f32::from(gun) / f32::from(guns - 1) * 2.0 - 1.0 };
            let fan_deg = place * fan * rules.spread_deg * fan_sign;
            let to = pose.position + bearing.turned(fan_deg).direction() * distance;
            let from = pose.position + row * place * gunners.half_row;
            let trajectory =
                Trajectory { from: from.extend(gunners.height), to: to.extend(height) };
            let trajectory = if is_skimmed { trajectory.first_hop() } else { trajectory };
            self.state.shots_fired = self.state.shots_fired.wrapping_add(1);
            let shot = Shot::laid(self.state.shots_fired, by, battery.damage, trajectory, rules);
            self.state.shots.push(Shot { load, ..shot });
        }
        self.announce(
            pose.position,
            EventKind::Fire { by, side, load, guns, bearing, first_shot, point, target },
        );
        self.recoil(by, bearing.direction());
    }
}
