//! Runs of the real window that count its frames, for the benchmark. A process can make only one.

use super::camera::Camera;
use super::context::AppContext;
use super::router::Router;
use super::screen::{Destination, Screen};
use super::screens::Battle;
use super::settings::Quality;
use super::shell;
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::record;
use crate::session::Session;
use crate::text::Source;
use egui::{Event, Key, Ui};
use ggez::graphics::{Canvas, Color};
use std::time::Instant;

/// Seconds before the counting starts, and of counting.
const WARM_UP: f64 = 2.5;
const COUNTED: f64 = 6.0;

#[derive(Default)]
struct Counter {
    first: Option<Instant>,
    frames: u32,
}

impl Counter {
    /// Counts a frame. When it is the last, prints the frames a second and says so.
    fn is_done(&mut self) -> bool {
        let seconds = self.first.get_or_insert_with(Instant::now).elapsed().as_secs_f64() - WARM_UP;
        self.frames += u32::from(seconds > 0.0);
        (seconds > COUNTED).then(|| println!("{}", f64::from(self.frames) / seconds)).is_some()
    }
}

impl ggez::event::EventHandler for Counter {
    fn update(&mut self, ggez: &mut ggez::Context) -> ggez::GameResult {
        if self.is_done() {
            ggez.request_quit();
        }
        Ok(())
    }

    fn draw(&mut self, ggez: &mut ggez::Context) -> ggez::GameResult {
        Canvas::from_frame(ggez, Color::BLACK).finish(ggez)
    }
}

/// A ggez window that only clears itself.
pub fn empty() {
    let (ggez, events) = shell::open_window().expect("a display");
    ggez::event::run(ggez, events, Counter::default()).expect("a working window");
}

/// A battle on a map, in which these keys take turns at being pressed, each for a second.
pub fn battle(map: &str, high_quality: bool, keys: &[&str]) {
    let source = Source::new("trial", map);
    let game = record::open_source(source, &Default::default(), &mut Default::default())
        .expect("a valid map");
    let computer = ComputerPlayers {
        steady: game.scenario().fleets().skip(1).collect(),
        ..ComputerPlayers::default()
    };
    let trial = Trial {
        battle: Battle::new(Session::against(computer, game, Default::default()), None),
        quality: if high_quality { Quality::High } else { Quality::Low },
        keys: keys.iter().filter_map(|name| Key::from_name(name)).collect(),
        counter: Counter::default(),
    };
    shell::run(Router::showing(Box::new(trial))).expect("a working window");
}

struct Trial {
    battle: Battle,
    quality: Quality,
    keys: Vec<Key>,
    counter: Counter,
}

impl Screen for Trial {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        context.settings.quality = self.quality;
        let key = self.keys[ui.input(|input| input.time) as usize % self.keys.len()];
        let press = Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        ui.input_mut(|input| input.events.push(press));
        if self.counter.is_done() {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        ui.ctx().request_repaint();
        self.battle.frame(ui, context)
    }

    fn backdrop(&self) -> Option<(&Game, &Camera)> {
        self.battle.backdrop()
    }
}
