//! One engine for each part of the map in which things are touching.
//!
//! An engine rounds a place to 32 bits, four times in a tick. Far from its origin that stops a slow
//! thing dead, or hurries it. So each engine has an origin of its own, and the clusters near it.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::engine::Engine;
use super::kinetics::Kinetics;
use super::piece::ThingSlot;
use crate::geometry::Vec2;

/// An engine takes in clusters whose middles are up to this many metres from its origin, along each
/// axis. That far out, its rounding is worth at most 8 mm a second.
const REACH: f32 = 1024.0;

/// An engine's place in the list.
#[derive(Clone, Copy, PartialEq)]
pub struct EngineId(usize);

/// A thing that can move is in one engine at most. A fixed thing may be in many.
pub struct Engines {
    all: Vec<Engine>,
    /// For each slot, the engine that its thing last entered. It may have left since.
    last_entered: Vec<Option<EngineId>>,
}

impl Engines {
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { all: Vec::new(), last_entered: vec![None; blueprint.models.len()] }
    }

    /// The engine that a mover is in.
    pub fn home(&self, mover: ThingSlot) -> Option<EngineId> {
        self.last_entered[mover.0].filter(|id| self.all[id.0].has(mover))
    }

    /// An engine that can take in a cluster at a place. One is made if there is none.
    pub fn near(&mut self, place: Vec2, blueprint: &Blueprint) -> EngineId {
        let reaches = |engine: &Engine| (place - engine.origin).abs().max_element() < REACH;
        if let Some(index) = self.all.iter().position(reaches) {
            return EngineId(index);
        }
        self.all.push(Engine::new(blueprint, place.round()));
        EngineId(self.all.len() - 1)
    }

    /// Puts a thing into an engine, unless it is there. A mover leaves any other.
    pub fn admit(&mut self, id: EngineId, slot: ThingSlot, blueprint: &Blueprint, bodies: &Bodies) {
        if self.all[id.0].has(slot) {
            return;
        }
        if blueprint[slot].can_move() {
            self.release(slot);
            self.last_entered[slot.0] = Some(id);
        }
        self.all[id.0].admit(slot, blueprint, bodies);
    }

    /// Takes a thing out of every engine, with its joints.
    pub fn release(&mut self, slot: ThingSlot) {
        for engine in &mut self.all {
            engine.release(slot);
        }
    }

    pub fn get_mut(&mut self, id: EngineId) -> &mut Engine {
        &mut self.all[id.0]
    }

    /// The engines that have something to move.
    pub fn busy(&mut self) -> impl Iterator<Item = &mut Engine> {
        self.all.iter_mut().filter(|engine| engine.has_movers())
    }

    /// How a mover is moving, if it is in an engine.
    pub fn kinetics(&self, mover: ThingSlot) -> Option<Kinetics> {
        self.all[self.home(mover)?.0].kinetics(mover)
    }
}
