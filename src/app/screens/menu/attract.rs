//! The battle behind the menus.

use crate::ai::{ComputerPlayers, Level};
use crate::app::camera::Camera;
use crate::app::clock::AnimationClock;
use crate::app::draw::{Pen, path};
use crate::app::playback::Playback;
use crate::app::screen::Scenery;
use crate::app::theme;

use crate::geometry::Vec2;
use crate::import::Shipped;
use crate::predict::Job;
use crate::record;
use crate::scenario::ShipId;
use crate::sim::{Orders, Tick};
use egui::Ui;

const MAP: Shipped = ("title", include_str!("../../../../maps/title.json"));
/// Turns from the start to the moment that it opens on, with the first broadsides in the air.
const OPENING: f32 = 0.27;
/// The share of true speed at which it runs.
const LEISURE: f32 = 0.45;

pub struct Attract {
    playback: Playback,
    thinking: Option<Job<Orders>>,
    camera: Camera,
    /// The point of the map that the view is drifting with.
    focus: Vec2,
    /// When it was last shown.
    seconds: Option<f32>,
}

impl Attract {
    pub fn new() -> Self {
        let mut game = record::open_shipped(MAP).expect("the title's map is valid");
        let steady = ComputerPlayers {
            steady: game.scenario().fleets().collect(),
            ..ComputerPlayers::default()
        };
        game.advance(steady.orders(&game.recent_turns()));
        let camera = Camera::new(game.scenario().map.size, Vec2::ZERO, 1.0);
        let mut playback = Playback::new(game);
        playback.seek(OPENING);
        Self { focus: middle(&playback), playback, thinking: None, camera, seconds: None }
    }

    pub fn backdrop(&self) -> Scenery<'_> {
        Scenery::of(&self.playback.game, self.playback.render_state(), &self.camera)
    }

    /// At low quality it is a still picture.
    pub fn show(&mut self, ui: &Ui, moving: bool) {
        let now = AnimationClock::of(ui.ctx()).seconds;
        let elapsed = self.seconds.replace(now).map_or(0.0, |then| (now - then).max(0.0));
        if moving && elapsed > 0.0 {
            self.advance(elapsed);
        }
        let room = ui.max_rect();
        let zoom = room.height() / 250.0;
        // The fight is kept to the right of the title's sheet.
        self.camera = Camera::new(
            self.playback.game.scenario().map.size,
            self.focus - Vec2::X * 190.0 / zoom,
            zoom,
        );
        self.camera.set_viewport(room);
        let moment = self.playback.render_state();
        let pen = Pen::new(ui, &self.camera, &moment);
        moment.draw_waters(&pen);
        if let Some(turn) = moment.playing {
            let flagship = ShipId(0);
            path::draw(&pen, [turn.tracks], flagship, path::Weight::Trial, theme::BRIGHT_PAPER);
        }
        moment.draw_figures(&pen);
        moment.draw_effects(&pen);
    }

    fn advance(&mut self, seconds: f32) {
        let game = &mut self.playback.game;
        if let Some(thought) = self.thinking.take_if(|job| job.is_done()) {
            game.advance(thought.result());
        }
        let (game, ahead) =
            (&self.playback.game, self.playback.length() - self.playback.position());
        if game.is_over() && ahead <= 0.0 {
            *self = Self::new();
        } else if !game.is_over() && self.thinking.is_none() && ahead < 1.0 {
            let captains = game.scenario().fleets().map(|team| (team, Level::Normal)).collect();
            self.thinking = Some(
                ComputerPlayers { captains, ..ComputerPlayers::default() }
                    .think(game.recent_turns()),
            );
        }
        self.playback.seek(self.playback.position() + seconds * LEISURE / Tick::LAST.seconds());
        self.focus = self.focus.lerp(middle(&self.playback), (seconds * 0.5).min(1.0));
    }
}

fn middle(playback: &Playback) -> Vec2 {
    let moment = playback.render_state();
    moment.scenario.ship_ids().map(|id| moment.pose(id).position).sum::<Vec2>()
        / moment.scenario.ships.len() as f32
}
