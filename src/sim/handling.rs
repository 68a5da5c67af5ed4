//! Ships under way: the helm's demands, met by the rig in the water that she is in.

use super::condition::Condition;
use super::drift::slowed;
use super::feat::Feat;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::physics::{Contact, Kinetics, Tie};
use crate::scenario::{ShipId, Thing};
use std::collections::BTreeMap;

/// How fast a shoved ship's slide slows, per second, and the swing of one that cannot steer.
const SKID_DRAG: f32 = 0.5;
const SWING_DRAG: f32 = 0.7;

impl Condition {
    /// Takes from what her rig would do whatever her keel or her rudder cannot do for now.
    fn hinder(&self, ship: &Kinetics, (mut velocity, mut spin): (Vec2, f32)) -> (Vec2, f32) {
        if self.skidding > 0 {
            let starboard = ship.pose.starboard();
            let slide = ship.velocity.dot(starboard) * slowed(SKID_DRAG);
            velocity += starboard * (slide - velocity.dot(starboard));
        }
        if self.jammed > 0 {
            spin = ship.spin * slowed(SWING_DRAG);
        }
        (velocity, spin)
    }
}

impl Turn {
    pub(super) fn sail_ships(&mut self) {
        let scenario = &self.stage.scenario;
        let mut club_hauled = Vec::new();
        for (id, ship) in scenario.ship_ids().zip(&mut self.state.ships) {
            if !ship.is_at_sea() || ship.condition.moored {
                continue;
            }
            let rig = &mut self.rigs[id.0];
            let flow = self.world.flow(id);
            let kinetics = self.world.kinetics(id).through(flow.current);
            let (velocity, spin) = match &mut ship.condition.cable {
                Some(cable) => {
                    let slack = -self.world.stretch(Tie::Cable(id));
                    let rules = &scenario.rules.choices.anchor;
                    if cable.reloads(&rig.class, slack, rules) {
                        club_hauled.push(id);
                    }
                    cable.ride(rig, &kinetics, slack, rules)
                }
                None => {
                    let demand = ship.helm.demand(rig, &kinetics, self.kept_ways[id.0], scenario);
                    let tows = ship.condition.grapnel.is_some() && rig.class.effects.harpoon > 0.0;
                    let is_bound = self.world.is_grappled(id.into()) && !tows;
                    let drive = if is_bound { scenario.rules.choices.grapnel.drive } else { 1.0 };
                    ship.condition.hinder(&kinetics, rig.sail(&kinetics, demand, drive))
                }
            };
            self.world.set_velocity(id, velocity * slowed(flow.drag) + flow.current, spin);
        }
        for id in club_hauled {
            if self.state.ship(id).is_fighting() {
                self.state.ships[id.0].condition.load_guns();
                self.announce_feat(id, id.into(), Feat::Reloaded);
            }
        }
    }

    /// This must be called whenever her rigging or her crew has changed.
    pub(super) fn trim(&mut self, id: ShipId) {
        self.rigs[id.0].trim(&self.state.ship(id).condition, &self.stage.scenario.rules);
    }

    /// Tells each ship's helm which way she was pushed in this tick, and whether she is aground.
    pub(super) fn tell_helms_of_pushes(&mut self, contacts: &[Contact]) {
        if contacts.is_empty() {
            return;
        }
        let mut pushes = BTreeMap::<ShipId, (Vec2, bool)>::new();
        for contact in contacts.iter().flat_map(|contact| contact.both_ways()) {
            if let [Thing::Ship(id), other] = contact.between {
                let (push, aground) = pushes.entry(id).or_default();
                *push -= contact.normal;
                *aground |= self.stage.scenario.mobility(other) == Mobility::Static;
            }
        }
        for (id, (push, aground)) in pushes {
            let helm = &mut self.state.ships[id.0].helm;
            helm.note_push(
                &self.rigs[id.0],
                self.world.kinetics(id),
                push.clamp_length_max(1.0),
                aground,
            );
        }
    }
}
