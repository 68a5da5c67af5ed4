//! When guns fire, and the shot that leaves them.

use super::aiming::Combatant;
use super::condition::Side;
use super::events::EventKind;
use super::gunners::{Gunners, Mark, NARROW_FAN};
use super::order::Fire;
use super::shot::{Aim, Shot};
use super::turn::Turn;
use crate::geometry::Heading;
use crate::scenario::Thing;

/// Gunners look for a target once in this many ticks.
const LOOK_EVERY: u16 = 6;

impl Turn {
    pub(super) fn fire_guns(&mut self) {
        self.state.conditions_mut().for_each(|condition| condition.reload_for(1));
        let has_cause = || {
            self.stage.scenario.teams.len() > 1
                || self.state.ships.iter().any(|ship| matches!(ship.fire, Fire::At(_)))
        };
        if self.now().0 % LOOK_EVERY != 1 || !has_cause() {
            return;
        }
        let combatants = self.combatants();
        let at_peace = combatants.iter().all(|other| other.team == combatants[0].team);
        for &Combatant { thing, team, .. } in &combatants {
            let order =
                if let Thing::Ship(id) = thing { self.state.ship(id).fire } else { Fire::Auto };
            if matches!(order, Fire::Hold | Fire::Spent) || (order == Fire::Auto && at_peace) {
                continue;
            }
            for side in Side::ALL {
                let Some(gunners) = self.gunners(thing, team, side) else { continue };
                match (order, thing) {
                    (Fire::At(point), Thing::Ship(id)) if gunners.bear_on(point) => {
                        self.state.ships[id.0].fire = Fire::Spent;
                        self.broadside(
                            &gunners,
                            Mark { point, target: None, height: 0.0, fan: NARROW_FAN },
                        );
                        break;
                    }
                    (Fire::Auto, _) => {
                        if let Some(mark) = self.best_target(&gunners, &combatants) {
                            self.broadside(&gunners, mark);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn broadside(&mut self, gunners: &Gunners, Mark { point, target, height, fan }: Mark) {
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

        let (bearing, distance) =
            (Heading::along(point - pose.position), point.distance(pose.position));
        let row = if side == Side::Bow { -pose.starboard() } else { pose.forward };
        let first_shot = self.state.shots_fired.wrapping_add(1);
        for gun in 0..guns {
            // From -1 to 1 along the row, whose ends fan outwards.
            let place =
                if guns == 1 { 0.0 } else { f32::from(gun) / f32::from(guns - 1) * 2.0 - 1.0 };
            let fan = place * fan * rules.spread_deg * if side == Side::Port { 1.0 } else { -1.0 };
            let to = pose.position
                + bearing.turned(fan).direction() * distance.min(battery.range).max(POINT_BLANK);
            let from = pose.position + row * place * gunners.half_row;
            let aim = Aim { from: from.extend(gunners.height), to: to.extend(height) };
            self.state.shots_fired = self.state.shots_fired.wrapping_add(1);
            let shot = Shot::laid(self.state.shots_fired, by, battery.damage, aim, rules);
            self.state.shots.push(Shot { load, ..shot });
        }
        self.announce(
            pose.position,
            EventKind::Fire { by, side, load, guns, bearing, first_shot, point, target },
        );
    }
}
