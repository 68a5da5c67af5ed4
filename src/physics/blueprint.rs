//! Everything physical that never changes in a match.

use super::kinetics::Kinetics;
use super::model::{Model, bowsprits_matter};
use super::piece::{Piece, PieceId, Slot};
use super::shapes;
use crate::geometry::{Bounds, Motion};
use crate::map::Mobility;
use crate::scenario::{BodyId, Encounter, JointId, Scenario, Thing};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

pub struct Blueprint {
    pub(super) scenario: Arc<Scenario>,
    pub(super) models: Vec<Model>,
    pieces: Vec<Piece>,
    /// The pieces of the static bodies, by their bounds on the map.
    fixtures: RTree<GeomWithData<Rectangle<[f32; 2]>, PieceId>>,
    /// Pairs that do not collide, in both orders.
    hinged: BTreeSet<[Slot; 2]>,
    /// Only a test goes without it: every gap is then measured at every tick, and the engine moves
    /// everything.
    pub(super) takes_short_cut: bool,
}

impl Blueprint {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let bodies = (0..scenario.bodies.len()).map(|index| Thing::Body(BodyId(index)));
        let things = scenario.ship_ids().map(Thing::Ship).chain(bodies);
        let (mut pieces, has_bowsprits) = (Vec::new(), bowsprits_matter(scenario));
        let model =
            |(index, thing)| Model::new(scenario, (Slot(index), thing), has_bowsprits, &mut pieces);
        let models = things.chain([Thing::Land, Thing::Edge]).enumerate().map(model).collect();
        for (index, piece) in pieces.iter_mut().enumerate() {
            piece.collider.user_data = index as u128;
        }
        let mut blueprint = Self {
            scenario: scenario.clone(),
            models,
            fixtures: fixtures(scenario, &pieces),
            pieces,
            hinged: BTreeSet::new(),
            takes_short_cut: true,
        };
        for (index, joint) in scenario.joints.iter().enumerate() {
            let [a, b] = blueprint.ends(JointId(index));
            [a, b].iter().for_each(|end| blueprint.models[end.0].joints.push(JointId(index)));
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

    pub(super) fn slot(&self, thing: Thing) -> Slot {
        Slot(match thing {
            Thing::Ship(id) => id.0,
            Thing::Body(id) => self.scenario.ships.len() + id.0,
            Thing::Land => self.models.len() - 2,
            Thing::Edge => self.models.len() - 1,
        })
    }

    pub(super) fn ends(&self, joint: JointId) -> [Slot; 2] {
        self.scenario.joint(joint).ends.map(|(thing, _)| self.slot(thing))
    }

    pub(super) fn pieces_of(&self, slot: Slot) -> impl Iterator<Item = PieceId> + Clone + use<> {
        self[slot].pieces.clone().map(PieceId)
    }

    pub(super) fn fixtures_within(&self, bounds: Bounds) -> impl Iterator<Item = PieceId> {
        self.fixtures.locate_in_envelope_intersecting(bounds.envelope()).map(|found| found.data)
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
        let can_give = || [a, b].iter().any(|piece| self[piece.slot].mobility == Mobility::Dynamic);
        match self.scenario.encounter(a.part, b.part) {
            Encounter::Collide if !can_give() || self.hinged.contains(&[a.slot, b.slot]) => {
                Encounter::Unused
            }
            encounter => encounter,
        }
    }
}

impl Index<Slot> for Blueprint {
    type Output = Model;

    fn index(&self, slot: Slot) -> &Model {
        &self.models[slot.0]
    }
}

impl Index<PieceId> for Blueprint {
    type Output = Piece;

    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[id.0]
    }
}

fn fixtures(
    scenario: &Scenario,
    pieces: &[Piece],
) -> RTree<GeomWithData<Rectangle<[f32; 2]>, PieceId>> {
    let fixture = |(index, piece): (usize, &Piece)| {
        let thing = piece.part.thing;
        (!thing.is_shore() && scenario.mobility(thing) == Mobility::Static).then(|| {
            let placed = piece.at(scenario.start(thing).pose());
            let bounds = shapes::bounds(placed.shape.compute_aabb(&placed.pose));
            GeomWithData::new(Rectangle::from_aabb(bounds.envelope()), PieceId(index))
        })
    };
    RTree::bulk_load(pieces.iter().enumerate().filter_map(fixture).collect())
}
