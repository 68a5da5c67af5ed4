//! Runs of the real window that count its frames, for the benchmark. A process can make only one.

use super::context::AppContext;
use super::router::Router;
use super::screen::{Destination, Scenery, Screen};
use super::screens::{Battle, Editor};
use super::settings::Quality;
use super::shell;
use crate::ai::ComputerPlayers;
use crate::editor::EditedMap;
use crate::geometry::Vec2;
use crate::record;
use crate::rules::Rules;
use crate::session::Session;
use crate::text::Source;
use egui::{Event, Key, PointerButton, Rect, Ui};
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
        if seconds > 0.0 {
            self.frames += 1;
        }
        let is_done = seconds > COUNTED;
        if is_done {
            println!("{}", f64::from(self.frames) / seconds);
        }
        is_done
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

/// Runs a ggez window that only clears itself.
pub fn empty() {
    let (mut ggez, events) = shell::desktop::window::open().expect("a display");
    shell::desktop::window::show(&mut ggez, None);
    ggez::event::run(ggez, events, Counter::default()).expect("a working window");
}

/// Runs a battle on a map, in which these keys take turns at being pressed, each for a second.
pub fn battle(map: &str, high_quality: bool, keys: &[&str]) {
    let keys: Vec<_> = keys.iter().filter_map(|name| Key::from_name(name)).collect();
    let press = move |seconds: f64, _| Event::Key {
        key: keys[seconds as usize % keys.len()],
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    run(battle_on(map), if high_quality { Quality::High } else { Quality::Low }, Box::new(press));
}

/// Runs a battle at low quality, in which the first ship's mark is dragged to a new place in every frame.
pub fn drag(map: &str) {
    run(battle_on(map), Quality::Low, dragging([0.7, 0.15]));
}

/// Runs the editor at low quality, in which whatever is at a place on the map is dragged about without end.
pub fn edit(map: &str, place: Vec2) {
    let map = serde_json::from_str(map).expect("a map");
    let editor = Editor::new(EditedMap::of(map, Rules::shipped()));
    let mut editor = editor.expect("a map within the limits");
    editor.close_in_on(place);
    run(Box::new(editor), Quality::Low, dragging([0.5, 0.5]));
}

/// The drag begins at a place, in shares of the chart.
fn dragging([x, y]: [f32; 2]) -> InputScript {
    let mut is_down = false;
    let drag = move |seconds: f64, chart: Rect| {
        let sway = if is_down { 0.2 * (seconds - WARM_UP / 2.0).sin() as f32 } else { 0.0 };
        let pos = chart.lerp_inside([x + sway, y]);
        if is_down || seconds < WARM_UP / 2.0 {
            return Event::PointerMoved(pos);
        }
        is_down = true;
        let button = PointerButton::Primary;
        Event::PointerButton { pos, button, pressed: true, modifiers: Default::default() }
    };
    Box::new(drag)
}

/// What the player does in a frame, given the time and where the chart is.
type InputScript = Box<dyn FnMut(f64, Rect) -> Event>;

fn battle_on(map: &str) -> Box<dyn Screen> {
    let source = Source::new("trial", map);
    let game = record::open_source(source, &Default::default(), &mut Default::default())
        .expect("a valid map");
    let computer = ComputerPlayers {
        steady: game.scenario().fleets().skip(1).collect(),
        ..ComputerPlayers::default()
    };
    Box::new(Battle::new(Session::against(computer, game, Default::default())))
}

fn run(screen: Box<dyn Screen>, quality: Quality, script: InputScript) {
    let counted = CountedRun { screen, quality, script, counter: Counter::default() };
    shell::desktop::run(|_| Router::showing(Box::new(counted))).expect("a working window");
}

struct CountedRun {
    screen: Box<dyn Screen>,
    quality: Quality,
    script: InputScript,
    counter: Counter,
}

impl Screen for CountedRun {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        context.settings.quality = self.quality;
        let chart = self.screen.backdrop()?.camera.viewport();
        let event = (self.script)(ui.input(|input| input.time), chart);
        ui.input_mut(|input| input.events.push(event));
        if self.counter.is_done() {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        ui.ctx().request_repaint();
        self.screen.frame(ui, context)
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        self.screen.backdrop()
    }
}
