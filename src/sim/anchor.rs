//! Anchoring under way, when she runs out her cable and it swings her round, and lying at a mooring.

use super::condition::{Cable, Side};
use super::drift::slowed;
use super::events::{EventKind, Line};
use super::sailing::{Rig, approach};
use super::snapshot::Snapshot;
use super::turn::Turn;
use crate::geometry::{Vec2, vec2};
use crate::physics::{Kinetics, TICK_SECONDS, Tie};
use crate::rules::{AnchorRules, ShipClass};
use crate::scenario::{Joint, Scenario, ShipId, Thing};

/// Where an anchor hangs on the starboard bow, in beams and lengths.
const ANCHOR_PLACE: Vec2 = vec2(0.4, -0.38);
/// Below this many m/s she has no way left to run out her cable with.
const STOPPED_SPEED: f32 = 2.0;

impl Cable {
    /// Her velocity and spin after one tick at anchor, with so many metres of cable to spare. Until
    /// it snubs her, she sheers towards the anchor's side.
    pub(super) fn ride(
        &mut self,
        rig: &Rig,
        ship: &Kinetics,
        slack: f32,
        rules: &AnchorRules,
    ) -> (Vec2, f32) {
        let speed = ship.velocity.length();
        self.snubbed |= slack < speed * TICK_SECONDS || speed < STOPPED_SPEED;
        if self.snubbed {
            return (
                ship.velocity * slowed(rules.swinging_drag),
                ship.spin * slowed(rules.spin_drag),
            );
        }
        let sheer = rules.sheer_deg.to_radians() * (speed / rig.steerage).min(1.0);
        let spin = approach(
            ship.spin,
            rig.turn_rate(speed).max(sheer).copysign(self.end.x),
            rig.spin_change.max(2.0 * sheer),
        );
        (ship.velocity * slowed(rules.running_drag), spin)
    }

    /// Whether a ship that can club-haul is reloaded in this tick. That happens once, as half her
    /// cable has run out, when the side that she has just fired may still bear.
    pub(super) fn reloads(&mut self, class: &ShipClass, slack: f32, rules: &AnchorRules) -> bool {
        let is_half_out = !self.snubbed && slack < class.length * rules.cable / 2.0;
        let reloads = class.effects.club_haul && is_half_out && !self.has_reloaded;
        self.has_reloaded |= reloads;
        reloads
    }
}

impl Snapshot {
    pub fn anchors_left(&self, id: ShipId, scenario: &Scenario) -> u8 {
        scenario.ship(id).class.anchors.saturating_sub(self.ship(id).condition.anchors_used)
    }

    /// Lets go the anchor on the side where her course lies, or else to starboard.
    pub(super) fn drop_anchor(&mut self, id: ShipId, scenario: &Scenario) -> Cable {
        let ship = &mut self.ships[id.0];
        let class = &scenario.ship(id).class;
        let pose = ship.motion.pose();
        // A course that is all but straight ahead lies on neither side.
        let bearing = ship
            .helm
            .bearing(pose.position)
            .map(|way| way.normalize_or_zero() + pose.starboard() * 0.02);
        let to_port = bearing.is_some_and(|way| Side::facing(pose, way) == Side::Port);
        let end = ANCHOR_PLACE * vec2(if to_port { -class.beam } else { class.beam }, class.length);
        ship.condition.anchors_used += 1;
        let cable = Cable { place: pose.to_map(end), end, snubbed: false, has_reloaded: false };
        ship.condition.cable = Some(cable);
        cable
    }
}

impl Turn {
    /// A mooring holds against anything, until an order slips it.
    pub(super) fn moor_ships(&mut self) {
        for id in self.stage.scenario.ship_ids() {
            if self.state.ship(id).condition.moored {
                self.world.pin(id.into());
            }
        }
    }

    pub(super) fn tie_cables(&mut self) {
        let scenario = &self.stage.scenario;
        for id in scenario.ship_ids() {
            if let Some(Cable { place, end, .. }) = self.state.ship(id).condition.cable {
                let length = scenario.ship(id).class.length * scenario.rules.choices.anchor.cable;
                let ends = [(id.into(), end), (Thing::Land, place)];
                self.world.tie(Tie::Cable(id), Joint { ends, rope: Some(length) });
            }
        }
    }

    pub(super) fn part_cable(&mut self, ship: ShipId, place: Vec2) {
        self.world.untie(Tie::Cable(ship));
        self.state.ships[ship.0].condition.cable = None;
        self.announce(place, EventKind::Anchor { ship, line: Line::Parted });
    }
}
