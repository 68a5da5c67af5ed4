//! Previews for the benchmark to time.

use crate::game::Game;
use crate::predict::{Outlook, Predictor, Preview, Slice};
use crate::record;
use crate::scenario::{Scenario, TeamId};
use crate::sim::{Course, Orders};
use crate::text::{Source, Warnings};
use std::time::{Duration, Instant};

pub const BUDGET: Duration = Slice::FRAME_SHARE;

/// A map, with each ship ordered to a point.
pub struct Scene {
    game: Game,
    orders: Orders,
}

impl Scene {
    pub fn new(map: &str, marks: &[[f32; 2]]) -> Self {
        let game = record::open_source(
            Source::new("scene", map),
            &Default::default(),
            &mut Warnings::default(),
        )
        .expect("a valid map");
        let mut orders = Orders::default();
        game.scenario()
            .ship_ids()
            .zip(marks)
            .for_each(|(id, &mark)| orders.set_course(id, Course::sail_to(mark.into())));
        Self { game, orders }
    }

    /// Each ship's outline, position, heading in radians and velocity.
    pub fn hulls(
        &self,
    ) -> impl Iterator<Item = (Vec<glam::Vec2>, glam::Vec2, f32, glam::Vec2)> + '_ {
        let ships = self.game.scenario().ships.iter();
        ships.map(|ship| {
            (
                ship.class.hull(),
                ship.start.position,
                ship.start.heading.degrees().to_radians(),
                ship.start.velocity,
            )
        })
    }

    pub fn scenario(&self) -> &Scenario {
        self.game.scenario()
    }

    /// One whole previewed turn: the restore, 180 ticks and every pose. Gives the number of shots.
    pub fn preview(&self) -> usize {
        let predictor = Predictor::new(&self.game.stage, self.game.snapshot(), &self.orders);
        predictor.complete(Slice::WHOLE_TURN).tracks.shots.len()
    }

    /// How long each frame's work takes, from a click until the path is whole.
    pub fn slices(&self, budget: Duration) -> Vec<Duration> {
        let mut preview = Preview::new(&self.game.stage, self.game.snapshot(), self.orders.clone());
        let slice = || {
            let start = Instant::now();
            (!preview.is_complete())
                .then(|| preview.work(Slice::lasting(budget)))
                .map(|()| start.elapsed())
        };
        std::iter::from_fn(slice).collect()
    }

    pub fn what_ifs(&self, count: usize) -> usize {
        let outlook = Outlook::new(&self.game.stage, self.game.snapshot(), self.orders.clone())
            .known_to(TeamId(0));
        outlook.what_ifs(vec![outlook.orders.clone(); count]).len()
    }
}
