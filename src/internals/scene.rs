//! Previews for the benchmark to time.

use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::geometry::{Motion, Vec2};
use crate::physics::{self, BareHandle, BareWorld};
use crate::predict::{Outlook, Predictor, Preview, RingQuestion, Slice};
use crate::record;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Orders};
use crate::text::{Source, Warnings};
use std::path::Path;
use std::time::{Duration, Instant};

pub const BUDGET: Duration = Slice::FRAME_SHARE;

/// A position, and everyone's orders for it.
pub struct Scene {
    game: Game,
    orders: Orders,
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
        Self { game, orders }
    }

    /// The position so far through a battle of `normal` captains on a shipped map, from 0 to 1.
    pub fn of_battle(map: &str, seed: u64, share: f32) -> Self {
        let mut game = record::open(Path::new(map), &Default::default(), &mut Warnings::default())
            .expect("a shipped map");
        let captains = game.scenario().fleets().map(|team| (team, Level::Normal)).collect();
        let computer = ComputerPlayers { captains, seed, ..ComputerPlayers::default() };
        while !game.is_over() {
            game.advance(computer.orders(&game.recent_turns()));
        }
        game.turns.truncate((game.turns_played() as f32 * share) as usize);
        Self { orders: computer.orders(&game.recent_turns()), game }
    }

    pub fn hulls(&self) -> impl Iterator<Item = BareHull> + '_ {
        let ships = self.game.scenario().ships.iter().zip(&self.game.snapshot().ships);
        ships.map(|(ship, state)| {
            let Motion { position, heading, velocity, .. } = state.motion;
            let heading_radians = heading.degrees().to_radians();
            BareHull { outline: ship.class.hull(), position, heading_radians, velocity }
        })
    }

    /// For each ship, a point far along the way that she goes in this turn.
    pub fn marks(&self) -> Vec<[f32; 2]> {
        let start = self.game.snapshot();
        let end =
            Predictor::new(&self.game.stage, start, &self.orders).complete(Slice::WHOLE_TURN).end;
        let ways = start.ships.iter().zip(&end.ships);
        ways.map(|(from, to)| from.motion.position.lerp(to.motion.position, 3.0).into()).collect()
    }

    /// Adds all else that is solid to a world of the bare engine, which has the hulls.
    pub fn add_surroundings(&self, world: &mut BareWorld, hulls: &[BareHandle]) {
        let scenario = self.game.scenario();
        let state = self.game.snapshot();
        let bodies =
            state.present_bodies(scenario).map(|id| (id, state.motion(id.into(), scenario)));
        physics::add_surroundings(world, hulls, scenario, bodies);
    }

    /// Works out the first ship's helm ring, with the enemy's replies.
    pub fn ring(&self) {
        let outlook = Outlook::new(&self.game.stage, self.game.snapshot(), self.orders.clone());
        let question = RingQuestion::alone(ShipId(0));
        std::hint::black_box(outlook.known_to(TeamId(0)).ring(&question));
    }

    /// Previews one whole turn: the restore, 180 ticks and every pose. Gives the number of shots.
    pub fn preview(&self) -> usize {
        let predictor = Predictor::new(&self.game.stage, self.game.snapshot(), &self.orders);
        predictor.complete(Slice::WHOLE_TURN).tracks.shots.len()
    }

    /// How long each frame's work takes, from a click until the path is whole.
    pub fn slices(&self, budget: Duration) -> Vec<Duration> {
        let mut preview = Preview::new(&self.game.stage, self.game.snapshot(), self.orders.clone());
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
        let outlook = Outlook::new(&self.game.stage, self.game.snapshot(), self.orders.clone())
            .known_to(TeamId(0));
        outlook.what_ifs(vec![outlook.orders.clone(); count]).len()
    }
}
