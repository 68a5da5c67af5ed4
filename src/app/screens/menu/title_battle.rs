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
/// The battle opens this many turns in, with the first broadsides in the air.
const OPENING: f32 = 0.27;
/// The share of true speed at which the battle runs.
const SPEED: f32 = 0.45;

pub struct TitleBattle {
    playback: Playback,
    thinking: Option<Job<Orders>>,
    camera: Camera,
    /// The point of the map that the view is drifting with.
    focus: Vec2,
    /// When the battle was last shown.
    last_shown: Option<f32>,
}

impl TitleBattle {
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
        Self {
            focus: middle_of_ships(&playback),
            playback,
            thinking: None,
            camera,
            last_shown: None,
        }
    }

    pub fn backdrop(&self) -> Scenery<'_> {
        Scenery::of(&self.playback.game, self.playback.render_state(), &self.camera)
    }

    /// At low quality `moving` is false, and the battle is a still picture.
    pub fn show(&mut self, ui: &Ui, moving: bool) {
        let now = AnimationClock::of(ui.ctx()).seconds;
        let elapsed = now - self.last_shown.unwrap_or(now);
        self.last_shown = Some(now);
        if moving && elapsed > 0.0 {
            self.advance(elapsed);
        }
        let room = ui.max_rect();
        let zoom = room.height() / 250.0;
        // The fight is kept to the right of the title's sheet.
        let centre = self.focus - Vec2::X * 190.0 / zoom;
        self.camera = Camera::new(self.playback.game.scenario().map.size, centre, zoom);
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
        if let Some(finished) = self.thinking.take_if(|job| job.is_done()) {
            self.playback.game.advance(finished.result());
        }
        let game = &self.playback.game;
        let turns_unshown = self.playback.length() - self.playback.position();
        if game.is_over() && turns_unshown <= 0.0 {
            *self = Self::new();
        } else if !game.is_over() && self.thinking.is_none() && turns_unshown < 1.0 {
            let captains = game.scenario().fleets().map(|team| (team, Level::Normal)).collect();
            let players = ComputerPlayers { captains, ..ComputerPlayers::default() };
            self.thinking = Some(players.think(game.recent_turns()));
        }
        self.playback.seek(self.playback.position() + seconds * SPEED / Tick::LAST.seconds());
        self.focus = self.focus.lerp(middle_of_ships(&self.playback), (seconds * 0.5).min(1.0));
    }
}

fn middle_of_ships(playback: &Playback) -> Vec2 {
    let moment = playback.render_state();
    moment.scenario.ship_ids().map(|id| moment.pose(id).position).sum::<Vec2>()
        / moment.scenario.ships.len() as f32
}
