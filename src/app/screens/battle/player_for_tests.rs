//! A player for tests, who works the battle screen with made-up input and no window.
//!
//! Her time is made up too, and stands still while the computer works. So a test sees the same
//! frames however busy the machine is, except that a route may come in the frame that asks for it.

use super::mode::Mode;
use super::screen::Battle;
use crate::ai::{ComputerPlayers, Level};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::game::Game;
use crate::geometry::Vec2;
use crate::predict::Forecast;
use crate::session::{Command, Session};
use crate::sim::Course;
use egui::epaint::ClippedShape;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Ui};
use std::time::Duration;

/// Any forecast is whole within a frame that may take this long.
const UNHURRIED: Duration = Duration::from_secs(3600);

pub struct Player {
    pub battle: Battle,
    pub context: AppContext,
    pub egui: egui::Context,
    pub seconds: f64,
    pub frame_rate: f64,
    pub window: egui::Vec2,
}

impl Player {
    /// Makes the first team's player, against a computer that is `easy`.
    pub fn new(game: Game) -> Self {
        let captains = game.scenario().fleets().skip(1).map(|team| (team, Level::Easy)).collect();
        Self::with_crew(game, ComputerPlayers { captains, ..ComputerPlayers::default() })
    }

    pub fn with_crew(game: Game, computer: ComputerPlayers) -> Self {
        Self::at(Session::against(computer, game, Default::default()))
    }

    /// The helm ring takes a hundred forecasts, which a test of many positions can do without.
    pub fn without_ring(game: Game, computer: ComputerPlayers) -> Self {
        let mut session = Session::against(computer, game, Default::default());
        session.apply(Command::ToggleRing);
        Self::at(session)
    }

    pub fn at(session: Session) -> Self {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        let mut player = Self {
            battle: Battle::new(session),
            context: AppContext::default(),
            egui,
            seconds: 0.0,
            frame_rate: 10.0,
            window: egui::vec2(1280.0, 720.0),
        };
        player.battle.forecast_budget = UNHURRIED;
        // The camera comes to rest.
        player.wait(2.0);
        player
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        // `paint` does not wait for the best moment, so that a test can hold it back.
        if let Mode::Encore(encore) = &mut self.battle.mode {
            while !encore.account.poll() {
                std::thread::yield_now();
            }
        }
        self.seconds += 1.0 / self.frame_rate;
        self.paint(events, |battle, ui, context| drop(battle.frame(ui, context)));
    }

    /// Runs the screen, or a part of it, with no time passing, and gives what it paints.
    pub fn paint(
        &mut self,
        events: Vec<Event>,
        part: impl Fn(&mut Battle, &mut Ui, &mut AppContext),
    ) -> Vec<ClippedShape> {
        self.battle.session.wait_for_jobs();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window));
        let input =
            RawInput { screen_rect, time: Some(self.seconds), events, ..RawInput::default() };
        let mut output =
            self.egui.run_ui(input, |ui| part(&mut self.battle, ui, &mut self.context));
        output.textures_delta.clear();
        output.shapes
    }

    /// Lets the nearest whole number of frames pass, and then waits for the forecast.
    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * self.frame_rate).round() as u32 {
            self.frame(Vec::new());
        }
        while self.battle.session.view().is_planning() && self.battle.session.view().is_busy() {
            self.frame(Vec::new());
        }
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2, modifiers: Modifiers) {
        let [from, to] = [from, to].map(|point| self.battle.camera.camera.to_screen(point));
        let button = |pos, pressed| left_button(pos, pressed, modifiers);
        self.frame(vec![button(from, true), Event::PointerMoved(to), button(to, false)]);
        self.wait(0.0);
    }

    pub fn click(&mut self, point: Vec2) {
        self.drag(point, point, Modifiers::NONE);
    }

    pub fn press(&mut self, key: Key) {
        self.frame(vec![key_event(key, true), key_event(key, false)]);
    }

    pub fn press_each(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(key);
        }
    }

    /// Waits for the helm ring, and whatever else is worked out on other threads.
    pub fn await_advice(&mut self) {
        self.frame(Vec::new());
        while self.battle.session.view().tools().is_waiting() || self.battle.next_ship_at.is_some()
        {
            self.frame(Vec::new());
        }
        self.wait(0.1);
    }

    pub fn forecast(&self) -> &Forecast {
        self.battle.session.view().planner().preview.forecast().unwrap()
    }

    pub fn course(&self) -> Option<Course> {
        let planner = self.battle.session.view().planner();
        planner.course(planner.selected()).cloned()
    }
}

pub fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

pub fn left_button(pos: Pos2, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
}
