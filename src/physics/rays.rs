//! Straight lines through the world, for shot. The engine's own bodies are too slow for it.

use super::piece::{Against, PieceId};
use super::world::World;
use crate::geometry::{Bounds, Segment, Vec2};
use crate::scenario::{PartId, Thing};

/// This many metres are allowed for rounding, and for the spin of a shape as a line passes just
/// outside it.
const SLACK: f32 = 0.25;

/// Given the fractions of a line between which to look, the first at which it is inside a shape.
pub type FirstInside<'a> = &'a dyn Fn([f32; 2]) -> Option<f32>;

/// A shape of a ship or a body that is near a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayCandidate(PieceId);

/// A bound on how far things may move, within which a list of candidates stays good.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leeway {
    metres: f32,
    /// What `Bodies::furthest` was when the leeway was taken.
    from: f32,
}

impl World {
    /// Takes a leeway that is enough for the last tick and, unless something speeds up, for so many
    /// more.
    pub fn leeway(&self, ticks: u16) -> Leeway {
        const SPEEDING_UP: f32 = 1.2;
        let stride = self.bodies.longest_stride * SPEEDING_UP;
        Leeway { metres: stride * f32::from(ticks + 1), from: self.bodies.furthest }
    }

    pub fn is_within(&self, leeway: Leeway) -> bool {
        self.blueprint.takes_short_cut
            && self.bodies.furthest - leeway.from + self.bodies.longest_stride <= leeway.metres
    }

    /// The shapes that can meet a line while the world is within a leeway that was just taken.
    pub fn candidates(
        &self,
        line: Segment,
        leeway: Leeway,
        except: Thing,
    ) -> impl Iterator<Item = RayCandidate> {
        let bounds = Bounds::around([line.a, line.b]);
        let margin = leeway.metres + SLACK;
        let moving = self.neighbourhood.within(bounds.grown(margin));
        let moving = moving.filter(move |&id| self.is_near(id, line, margin));
        let fixed = self.blueprint.static_pieces_within(bounds.grown(SLACK));
        let near = moving.chain(fixed.filter(move |&id| self.is_near(id, line, SLACK)));
        near.filter(move |&id| {
            self.blueprint[id].part.thing != except && self.blueprint[id].against != Against::Shore
        })
        .map(RayCandidate)
    }

    /// Visits a shape, if it is still near. The line is travelled in the last `seconds`, so it is
    /// followed as that moving shape saw it, and a thin one cannot slip past.
    pub fn follow(
        &self,
        line: Segment,
        seconds: f32,
        RayCandidate(id): RayCandidate,
        visit: &mut impl FnMut(PartId, FirstInside<'_>),
    ) {
        let piece = &self.blueprint[id];
        let body = &self.bodies[piece.slot];
        let from: Vec2 = line.a + body.kinetics.velocity_at(line.a) * seconds;
        if body.is_present && self.is_near(id, Segment::new(from, line.b), SLACK) {
            visit(piece.part, &|stretch| {
                piece.at(body.kinetics.pose).first_inside(Segment::new(from, line.b), stretch)
            });
        }
    }

    /// A hull fills little of its box on the map, and most of its box in its own frame.
    fn is_near(&self, id: PieceId, line: Segment, margin: f32) -> bool {
        let piece = &self.blueprint[id];
        let pose = self.bodies[piece.slot].kinetics.pose;
        Segment::new(pose.to_local(line.a), pose.to_local(line.b)).meets(piece.extent.grown(margin))
    }
}
