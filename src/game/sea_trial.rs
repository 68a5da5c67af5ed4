//! A trial that shows how a design sails.

use super::history::Game;
use crate::fleets;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::map::{MapFile, Weather};
use crate::predict::{Predictor, Slice};
use crate::rules::{Design, Material, Rules, ShipClass};
use crate::scenario::{ShipId, compile};
use crate::sim::{Course, Orders};
use crate::text::Checked;
use indexmap::IndexMap;
use std::sync::Arc;

/// One ship sails alone, for a turn on a beam reach, and then for three with her helm hard over.
pub struct SeaTrial {
    pub class: Arc<ShipClass>,
    /// Her pose after each tick, with her start as the origin.
    pub path: Vec<Pose>,
}

impl SeaTrial {
    /// `materials` are those of the map that her class is from.
    pub fn of(design: &Design, materials: &IndexMap<String, Material>) -> Checked<Self> {
        let start = Vec2::splat(1000.0);
        let east = Heading::from_degrees(90.0);
        let mut map = MapFile {
            wind: Weather::default(),
            materials: materials.clone(),
            ships: vec![fleets::ship(0, 0, &design.name, start, east)],
            ..MapFile::open_sea(String::new(), vec2(2000.0, 2000.0))
        };
        map.add_design(design);
        let game = Game::new(compile(map, Rules::shipped())?);
        let mut state = game.snapshot().clone();
        let mut path = Vec::new();
        for degrees in [90.0, 260.0, 270.0, 270.0] {
            let mut orders = Orders::default();
            orders.set_course(ShipId(0), Course::Steer(degrees.into()));
            let log = Predictor::new(&game.stage, &state, &orders).complete(Slice::WHOLE_TURN);
            for pose in log.tracks.path(ShipId(0)) {
                path.push(Pose { position: pose.position - start, ..pose });
            }
            state = log.end;
        }
        Ok(Self { class: game.scenario().ship(ShipId(0)).class.clone(), path })
    }
}
