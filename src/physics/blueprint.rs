//! Everything physical that never changes in a match.

use super::kinetics::Kinetics;
use super::model::{Model, bowsprits_matter};
use super::piece::{CollisionPiece, PieceId, ThingSlot};
use super::shapes;
use crate::geometry::{Bounds, Motion};
use crate::map::Mobility;
use crate::scenario::{Encounter, JointId, Scenario, Thing};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

pub struct Blueprint {
    pub(super) scenario: Arc<Scenario>,
    pub(super) models: Vec<Model>,
    pieces: Vec<CollisionPiece>,
    /// The pieces of the static bodies, by their bounds on the map.
    static_pieces: RTree<GeomWithData<Rectangle<[f32; 2]>, PieceId>>,
    /// The pairs of things that a hinge keeps from colliding, in both orders.
    hinged: BTreeSet<[ThingSlot; 2]>,
    /// Only a test goes without the short cut: every gap is then measured at every tick, and the
    /// engine moves everything.
    pub(super) takes_short_cut: bool,
}

impl Blueprint {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let bodies = scenario.body_and_keg_ids().map(Thing::Body);
        let things = scenario.ship_ids().map(Thing::Ship).chain(bodies);
        let has_bowsprits = bowsprits_matter(scenario);
        let mut pieces = Vec::new();
        let mut models = Vec::new();
        for (index, thing) in things.chain([Thing::Land, Thing::Edge]).enumerate() {
            models.push(Model::new(scenario, ThingSlot(index), thing, has_bowsprits, &mut pieces));
        }
        for (index, piece) in pieces.iter_mut().enumerate() {
            piece.collider.user_data = index as u128;
        }
        let mut blueprint = Self {
            scenario: scenario.clone(),
            models,
            static_pieces: static_pieces(scenario, &pieces),
            pieces,
            hinged: BTreeSet::new(),
            takes_short_cut: true,
        };
        for (index, joint) in scenario.joints.iter().enumerate() {
            let [a, b] = blueprint.ends(JointId(index));
            for end in [a, b] {
                blueprint.models[end.0].joints.push(JointId(index));
            }
            if joint.stops_collisions() {
                blueprint.hinged.extend([[a, b], [b, a]]);
            }
        }
        blueprint
    }

    #[cfg(test)]
    pub fn without_short_cut(self) -> Self {
        Self { takes_short_cut: false, ..self }
    }

    pub(super) fn slot(&self, thing: Thing) -> ThingSlot {
        ThingSlot(match thing {
            Thing::Ship(id) => id.0,
            Thing::Body(id) => self.scenario.ships.len() + id.0,
            Thing::Land => self.models.len() - 2,
            Thing::Edge => self.models.len() - 1,
        })
    }

    pub(super) fn ends(&self, joint: JointId) -> [ThingSlot; 2] {
        self.scenario.joint(joint).ends.map(|(thing, _)| self.slot(thing))
    }

    pub(super) fn pieces_of(
        &self,
        slot: ThingSlot,
    ) -> impl Iterator<Item = PieceId> + Clone + use<> {
        self[slot].pieces.clone().map(PieceId)
    }

    pub(super) fn static_pieces_within(&self, bounds: Bounds) -> impl Iterator<Item = PieceId> {
        self.static_pieces
            .locate_in_envelope_intersecting(bounds.envelope())
            .map(|found| found.data)
    }

    /// How each thing lies before a snapshot is restored.
    pub(super) fn at_rest(&self) -> impl Iterator<Item = Kinetics> {
        self.models.iter().map(|model| {
            let Motion { position, heading, .. } = self.scenario.start(model.thing);
            Kinetics::new(Motion { position, heading, ..Motion::default() }, model.mass.local_com)
        })
    }

    /// What two pieces do when they meet, if the physics has any part in it.
    pub(super) fn encounter(&self, pair: [PieceId; 2]) -> Encounter {
        let [a, b] = pair.map(|id| &self[id]);
        if a.slot == b.slot || !a.is_for(b.part.thing) || !b.is_for(a.part.thing) {
            return Encounter::Unused;
        }
        let can_be_pushed =
            || [a, b].iter().any(|piece| self[piece.slot].mobility == Mobility::Dynamic);
        match self.scenario.encounter(a.part, b.part) {
            Encounter::Collide if !can_be_pushed() || self.hinged.contains(&[a.slot, b.slot]) => {
                Encounter::Unused
            }
            encounter => encounter,
        }
    }
}

impl Index<ThingSlot> for Blueprint {
    type Output = Model;

    fn index(&self, slot: ThingSlot) -> &Model {
        &self.models[slot.0]
    }
}

impl Index<PieceId> for Blueprint {
    type Output = CollisionPiece;

    fn index(&self, id: PieceId) -> &CollisionPiece {
        &self.pieces[id.0]
    }
}

fn static_pieces(
    scenario: &Scenario,
    pieces: &[CollisionPiece],
) -> RTree<GeomWithData<Rectangle<[f32; 2]>, PieceId>> {
    let mut entries = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let thing = piece.part.thing;
        if !thing.is_shore() && scenario.mobility(thing) == Mobility::Static {
            let placed = piece.at(scenario.start(thing).pose());
            let bounds = shapes::bounds(placed.shape.compute_aabb(&placed.pose));
            let rectangle = Rectangle::from_aabb(bounds.envelope());
            entries.push(GeomWithData::new(rectangle, PieceId(index)));
        }
    }
    RTree::bulk_load(entries)
}
