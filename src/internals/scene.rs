//! Previews for the benchmark to time.

use crate::geometry::{Motion, Vec2};
use crate::physics::{self, BareHandle, BareWorld};
use crate::predict::{Outlook, Predictor, Preview, RingQuestion, Slice};
use crate::record;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Orders, Snapshot, Stage};
use crate::text::{Source, Warnings};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const BUDGET: Duration = Slice::FRAME_SHARE;

/// A position, and everyone's orders for it.
pub struct Scene {
    pub(super) stage: Arc<Stage>,
    pub(super) snapshot: Snapshot,
    pub(super) orders: Orders,
    pub(super) marks: Vec<[f32; 2]>,
}

/// A ship as the bare engine is given her.
pub struct BareHull {
    pub outline: Vec<Vec2>,
    pub position: Vec2,
    pub heading_radians: f32,
    pub velocity: Vec2,
}

impl Scene {
    /// A map, with each ship ordered to a point.
    pub fn new(map: &str, marks: &[[f32; 2]]) -> Self {
        let game = record::open_source(
            Source::new("scene", map),
            &Default::default(),
            &mut Warnings::default(),
        )
        .expect("a valid map");
        let mut orders = Orders::default();
        for (id, &mark) in game.scenario().ship_ids().zip(marks) {
            orders.set_course(id, Course::sail_to(mark.into()));
        }
        let snapshot = game.snapshot().clone();
        Self { stage: game.stage, snapshot, orders, marks: marks.to_vec() }
    }

    pub fn hulls(&self) -> impl Iterator<Item = BareHull> + '_ {
        let ships = self.stage.scenario.ships.iter().zip(&self.snapshot.ships);
        ships.map(|(ship, state)| {
            let Motion { position, heading, velocity, .. } = state.motion;
            let heading_radians = heading.degrees().to_radians();
            BareHull { outline: ship.class.hull(), position, heading_radians, velocity }
        })
    }

    /// The point towards which the bare engine pushes each ship.
    pub fn marks(&self) -> &[[f32; 2]] {
        &self.marks
    }

    /// Adds all else that is solid to a world of the bare engine, which has the hulls.
    pub fn add_surroundings(&self, world: &mut BareWorld, hulls: &[BareHandle]) {
        let scenario = &self.stage.scenario;
        let state = &self.snapshot;
        let bodies =
            state.present_bodies(scenario).map(|id| (id, state.motion(id.into(), scenario)));
        physics::add_surroundings(world, hulls, scenario, bodies);
    }

    pub fn has_open_orders(&self) -> bool {
        self.snapshot.open.teams().next().is_some()
    }

    /// Works out the first ship's helm ring, as her own team knows the turn.
    pub fn ring(&self) {
        let outlook = Outlook::new(&self.stage, &self.snapshot, self.orders.clone());
        let question = RingQuestion::alone(ShipId(0));
        std::hint::black_box(outlook.known_to(TeamId(0)).ring(&question));
    }

    /// Previews one whole turn: the restore, 180 ticks and every pose. Gives the number of shots.
    pub fn preview(&self) -> usize {
        let predictor = Predictor::new(&self.stage, &self.snapshot, &self.orders);
        predictor.complete(Slice::WHOLE_TURN).tracks.shots.len()
    }

    /// How long each frame's work takes, from a click until the path is whole.
    pub fn slices(&self, budget: Duration) -> Vec<Duration> {
        let mut preview = Preview::new(&self.stage, &self.snapshot, self.orders.clone());
        let mut times = Vec::new();
        while !preview.is_complete() {
            let start = Instant::now();
            preview.work(Slice::lasting(budget));
            times.push(start.elapsed());
        }
        times
    }

    /// Plays the turn so many times in parallel. Gives the number played.
    pub fn what_ifs(&self, count: usize) -> usize {
        let outlook =
            Outlook::new(&self.stage, &self.snapshot, self.orders.clone()).known_to(TeamId(0));
        outlook.what_ifs(vec![outlook.orders.clone(); count]).len()
    }
}
