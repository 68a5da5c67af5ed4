//! Two ships of one side that run into each other lock their yards.

use super::condition::Side;
use super::events::EventKind;
use super::turn::Turn;
use crate::physics::Contact;
use crate::scenario::{Mishap, Thing};

impl Turn {
    /// If a collision is a hard one between friends, it tears the rigging of both, and calls their
    /// gunners away to clear it.
    pub(super) fn foul_friends(&mut self, contact: &Contact) {
        let scenario = self.stage.scenario.clone();
        let Some(rules) = scenario.rules.battle.fouling else { return };
        let [Thing::Ship(a), Thing::Ship(b)] = contact.between else { return };
        let are_friends = self.state.ship(a).is_fighting()
            && self.state.ship(b).is_fighting()
            && !self.state.are_enemies(a, b, &scenario);
        if !are_friends || contact.speed < rules.speed {
            return;
        }
        let mut torn = [0.0; 2];
        for (id, torn) in [a, b].into_iter().zip(&mut torn) {
            let condition = &mut self.state.ships[id.0].condition;
            *torn = rules.rigging.min(1.0 - condition.rigging_lost);
            condition.rigging_lost = (condition.rigging_lost + *torn).min(1.0);
            let ticks = condition.ticks_for(rules.silence, &scenario.rules.choices);
            for side in Side::armed(&scenario.ship(id).class) {
                condition.delay_guns(side, ticks);
            }
            self.trim(id);
            self.note_mishap(Mishap::Foul, id);
        }
        self.announce(contact.point, EventKind::Fouled { between: [a, b], torn });
    }
}
